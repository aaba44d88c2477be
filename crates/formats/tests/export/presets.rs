//! What each engine is given.

use super::*;

#[test]
fn a_preset_emits_only_its_own_sizes() {
    let near = |preset: Preset, wanted, tiles| {
        let export = Export { tiles, ..Export::new(format!("map.{}", preset.extensions()[0]), Some(preset)) };
        export.tiling_near(wanted).map(|tiling| (tiling.size(), tiling.tile_size))
    };
    for (preset, wanted, side) in [
        (Preset::Unreal, [1025, 1025], 1009),
        (Preset::Unreal, [8193, 2000], 8129),
        (Preset::Unity, [8193, 8193], 4097),
        (Preset::Unity, [2, 2], 33),
        (Preset::Godot, [1024, 1024], 1024),
        (Preset::Godot, [1025, 513], 1025),
        (Preset::Godot, [33, 33], 32),
        (Preset::Godot, [8193, 8193], 8192),
        (Preset::Skylines, [65, 65], 1081),
        (Preset::Skylines2, [65, 65], 4096),
        (Preset::Blender, [777, 777], 777),
    ] {
        assert_eq!(near(preset, wanted, [1, 1]).unwrap(), ([side; 2], [side; 2]));
    }
    assert_eq!(near(Preset::Unreal, [2017, 1009], [4, 2]).unwrap(), ([2020, 1010], [505; 2]));
    assert_eq!(near(Preset::Godot, [2048; 2], [2, 2]).unwrap(), ([2048; 2], [1024; 2]));
    assert_eq!(near(Preset::Godot, [2049; 2], [2, 2]).unwrap(), ([2049; 2], [1025; 2]));
    assert_eq!(near(Preset::Godot, [1024; 2], [3, 3]).unwrap(), ([768; 2], [256; 2]));
    assert!(matches!(near(Preset::Unreal, [8193; 2], [33, 1]), Err(PlanError::TooManyTiles(_))));
    assert!(matches!(near(Preset::Skylines, [1081; 2], [2, 2]), Err(PlanError::NoTiles(_))));
    assert!(matches!(Export::new("map.png", Some(Preset::Godot)).format(), Err(PlanError::WrongFormat(..))));
    assert!(matches!(Export::new("map.glb", None).size_near([4098; 2]), Err(PlanError::MeshTooLarge)));
}

#[test]
fn the_f_keeps_its_orientation_in_every_preset() {
    for preset in Preset::ALL {
        let (folder, name) = (Folder::new(), format!("f.{}", preset.extensions()[0]));
        let summary = write(&folder.plan(&name, Some(preset)), &letter());
        let heights_m = read_map(&folder.path(&name)).unwrap().heightfield().heights_m;
        assert!(shows_the_f(&heights_m), "{preset:?}");
        assert!((heights_m[0] + 30.0).abs() < 0.1, "{preset:?} moved a corner");
        let json = folder.json("f.json");
        assert_near(&json["extent_m"], 6400.0);
        assert_near(&json["min_m"], summary.range_m[0].into());
        assert_near(&json["max_m"], summary.range_m[1].into());
        assert!(!summary.numbers.is_empty() && summary.files.iter().all(|file| file.is_file()));
    }
}

#[test]
fn unreal_gets_its_scales_and_layers_that_sum_to_255() {
    let folder = Folder::new();
    let export = Export {
        extras: vec![Extra::Layers, Extra::Picture(Picture::Splat), Extra::Picture(Picture::Normal)],
        ..folder.plan("map.png", Some(Preset::Unreal))
    };
    let mut terrain = hills();
    let points_m = [1500.0, 3000.0].map(|east_m| Vec3::new(east_m, 0.0, 1500.0)).into();
    terrain.dressing.roads.push(Roadway {
        points_m,
        bridges: Vec::new(),
        width_m: 100.0,
        texture: Texture::Road,
        steepest_grade: 0.25,
        grades: vec![0.0; 1],
        waypoints: None,
    });
    let [min_m, max_m] = write(&export, &terrain).range_m.map(f64::from);
    let json = folder.json("map.json");
    assert_eq!(json["bpp"], 16);
    assert_near(&json["z_scale"], (max_m - min_m) * 100.0 / 512.0);
    assert_near(&json["z_location"], 50.0 * (min_m + max_m));
    assert_near(&json["x_scale"], 100.0 * 3200.0 / 504.0);
    assert_near(&json["y_scale"], 100.0 * 1600.0 / 504.0);

    let layers = ["grass", "forest", "sand", "rock", "snow", "road"]
        .map(|name| folder.picture(&format!("map_{name}.png")));
    assert!(layers.iter().all(|layer| layer.color() == ColorType::L8 && layer.width() == 505));
    assert!(
        (0..505 * 505)
            .all(|at| layers.iter().map(|layer| u32::from(layer.as_bytes()[at])).sum::<u32>() == 255)
    );
    assert_eq!(layers.each_ref().map(|layer| layer.as_bytes()[472 * 505 + 315]), [0, 0, 0, 0, 0, 255]);
    let [splat, second] = ["map_splat.png", "map_splat2.png"].map(|name| folder.picture(name).into_rgba8());
    let sum = |pixel: &image::Rgba<u8>| pixel.0.map(u32::from).iter().sum::<u32>();
    assert!(splat.pixels().zip(second.pixels()).all(|(first, second)| sum(first) + sum(second) == 255));
    assert!(
        folder.picture("map_normal.png").into_rgb8().pixels().all(|pixel| pixel[1] < 128),
        "north faces are dark"
    );
}

#[test]
fn unity_and_godot_get_their_sizes_and_godot_gets_rgb_metres() {
    let folder = Folder::new();
    write(&folder.plan("unity.raw", Some(Preset::Unity)), &letter());
    let json = folder.json("unity.json");
    for (key, expected) in [
        ("terrain_width", 6400.0),
        ("terrain_length", 6400.0),
        ("terrain_height", 2022.0),
        ("position_y", -30.0),
    ] {
        assert_near(&json[key], expected);
    }
    assert_eq!(folder.picture("unity_splat.png").width(), 64);
    write(&folder.plan("godot.exr", Some(Preset::Godot)), &letter());
    assert_near(&folder.json("godot.json")["vertex_spacing"], 100.0);
    let image = exr::prelude::read_first_flat_layer_from_file(folder.path("godot.exr")).unwrap();
    let expected = exr::prelude::FlatSamples::F32(letter().ground.heights_m.into_cells());
    let channels =
        image.layer_data.channel_data.list.iter().filter(|channel| channel.sample_data == expected);
    assert_eq!(channels.map(|channel| channel.name.to_string()).collect::<String>(), "BGR");
}

#[test]
fn terrain_3d_gets_a_spacing_that_it_takes_a_position_and_a_far_distance() {
    let folder = Folder::new();
    let export = folder.plan("land.exr", Some(Preset::Godot));
    let summary = export.write(&letter(), [32; 2], &Progress::default()).unwrap();
    let (json, shown) = (folder.json("land.json"), 100.0 * 31.0 / 6400.0);
    for (key, expected) in [
        ("vertex_spacing", 100.0),
        ("import_scale", shown),
        ("import_position", 0.0),
        ("camera_far", 12_400.0),
    ] {
        assert_near(&json[key], expected);
    }
    assert!(summary.notes[0].contains("48%"), "{:?}", summary.notes);
    assert_eq!(
        [100.0, 16e3, 4e5].map(|side_m| export.usual_samples(glam::Vec2::splat(side_m))),
        [256, 1024, 4096]
    );
}

#[test]
fn unreals_tiles_lie_a_cell_apart() {
    let folder = Folder::new();
    let export =
        Export { tiles: [2, 1], extras: Vec::new(), ..folder.plan("land.png", Some(Preset::Unreal)) };
    let heights_m = Field::from_fn([1010, 505], |x, _| x as f32);
    write(&export, &Terrain::new(Heightfield { heights_m, cell_m: 2.0 }, 0.0));
    let ends_m =
        ["land_x0_y0.png", "land_x1_y0.png"].map(|name| read_map(&folder.path(name)).unwrap().facts());
    assert_eq!(ends_m.map(|facts| [facts.min.round(), facts.max.round()]), [[0.0, 504.0], [505.0, 1009.0]]);
    assert_near(&folder.json("land.json")["xy_scale"], 200.0);
}

#[test]
fn skylines_has_its_sea_at_40_m_in_steps_of_a_64th_and_clips_only_if_asked() {
    let folder = Folder::new();
    let export = folder.plan("city.png", Some(Preset::Skylines));
    let clips = |summary: Summary| summary.notes.iter().any(|note| note.contains("clipped"));
    let levels = || channel(&folder.picture("city.png"), 0);
    let ramp = |high_m| {
        let heights_m = Field::from_fn([1081; 2], |x, _| if x < 500 { 100.0 } else { high_m });
        Terrain::new(Heightfield { heights_m, cell_m: 16.0 }, 100.0)
    };
    assert!(write(&export, &ramp(600.5)).notes.is_empty());
    assert_eq!(levels().range(), (40.0 * 64.0, 540.5 * 64.0));
    assert!(clips(write(&Export { fit: Fit::Clip, ..export.clone() }, &ramp(3000.0))));
    assert!(!clips(write(&export, &ramp(3000.0))) && folder.json("city.json")["notes"][0].is_string());
    assert_eq!(levels().range(), (40.0 * 64.0, 65_535.0));
}
