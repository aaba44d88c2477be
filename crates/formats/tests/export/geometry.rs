//! Meshes and rivers.

use super::*;

#[test]
fn meshes_are_in_metres_with_y_up_and_faces_that_look_up() {
    let (folder, terrain) = (Folder::new(), hills());
    write(&folder.plan("land.obj", None), &terrain);
    let text = fs::read_to_string(folder.path("land.obj")).unwrap();
    let numbers = |tag: &'static str| {
        let number = |word: &str| word.split('/').next().unwrap().parse().unwrap();
        text.lines()
            .filter_map(move |line| line.strip_prefix(tag))
            .flat_map(move |line| line.split(' ').map(number))
    };
    let obj: (Vec<f32>, Vec<usize>) =
        (numbers("v ").collect(), numbers("f ").map(|corner: f32| corner as usize - 1).collect());

    write(&folder.plan("land.glb", None), &terrain);
    let bytes = fs::read(folder.path("land.glb")).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
    assert_eq!((&bytes[..4], word(8) as usize), (&b"glTF"[..], bytes.len()));
    let json: Value = serde_json::from_slice(&bytes[20..][..word(12) as usize]).unwrap();
    let view = |index: usize| {
        28 + word(12) as usize + json["bufferViews"][index]["byteOffset"].as_u64().unwrap_or(0) as usize
    };
    let positions =
        (view(1)..view(2)).step_by(32).flat_map(|at| [0, 4, 8].map(|axis| f32::from_bits(word(at + axis))));
    let glb = (positions.collect(), (view(2)..view(3)).step_by(4).map(|at| word(at) as usize).collect());
    assert_eq!(image::load_from_memory(&bytes[view(0)..]).unwrap().width(), 257);

    assert!(obj == glb);
    let at = |vertex: usize| Vec3::from_slice(&obj.0[3 * vertex..]);
    assert_eq!(at(65 * 33 - 1), Vec3::new(3200.0, terrain.ground.heights_m[(64, 32)], 1600.0));
    assert_eq!(obj.1.len(), 6 * 64 * 32);
    assert!(obj.1.as_chunks().0.iter().all(|&[a, b, c]| (at(b) - at(a)).cross(at(c) - at(a)).y > 0.0));
}

#[test]
fn rivers_are_lines_in_the_frame_of_the_geotiff_or_of_its_window() {
    let (folder, mut terrain) = (Folder::new(), hills());
    let station = |south_m| Station {
        position_m: Vec2::new(800.0, south_m),
        level_m: south_m,
        brink_m: south_m,
        width_m: 9.0,
    };
    terrain.rivers =
        vec![River { kind: RiverKind::Drawn, stations: [1600.0, 1000.0, 400.0].map(station).into() }];
    let window_m = Some([DVec2::new(500.0, 300.0), DVec2::new(2500.0, 1300.0)]);
    for (window_m, last) in [(None, [800.0, 1200.0, 400.0]), (window_m, [300.0, 900.0, 400.0])] {
        write(&Export { extras: vec![Extra::Rivers], window_m, ..folder.plan("map.tif", None) }, &terrain);
        let river = &folder.json("map_rivers.geojson")["features"][0];
        let line = river["geometry"]["coordinates"].as_array().unwrap();
        assert!(river["properties"]["drawn"] == true && line.len() == 3);
        line[line.len() - 1]
            .as_array()
            .unwrap()
            .iter()
            .zip(last)
            .for_each(|(number, expected)| assert_near(number, expected));
    }
}

#[test]
fn a_maps_own_streams_never_rise_and_are_not_called_drawn() {
    let folder = Folder::new();
    write(&Export { extras: vec![Extra::Rivers], ..folder.plan("map.tif", None) }, &hills());
    let rivers = folder.json("map_rivers.geojson")["features"].as_array().unwrap().clone();
    assert!(!rivers.is_empty());
    for river in rivers {
        let line = river["geometry"]["coordinates"].as_array().unwrap();
        assert!(
            river["properties"]["drawn"] == false && line.is_sorted_by(|a, b| a[2].as_f64() >= b[2].as_f64())
        );
    }
}
