//! Parts of a map: `--window`, and tiles.

use serde_json::Value;

use crate::Folder;

#[test]
fn a_window_equals_that_part_of_the_whole_export_with_its_materials() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o whole.tif --size 1021 --maps layers", 0);
    folder
        .run("generate valley.ridge -o part.tif --size 201 --maps layers --window=6750,9000,11250,12375", 0);
    let (whole_m, part_m) = (folder.heights_m("whole.tif"), folder.heights_m("part.tif"));
    assert_eq!(part_m.size(), [201, 151]);
    assert!((&part_m - &whole_m.cropped([300, 400], [201, 151])).map(f32::abs).range().1 < 0.01);

    let [whole, part] =
        ["whole_rock.png", "part_rock.png"].map(|name| image::open(folder.path(name)).unwrap().into_luma8());
    let inside = || (0..151).flat_map(|y| (0..201).map(move |x| (x, y)));
    assert!(inside().all(|(x, y)| part[(x, y)][0].abs_diff(whole[(300 + x, 400 + y)][0]) <= 2));
    assert!(inside().any(|at| part[at][0] > 200));
}

#[test]
fn a_window_of_a_heightmap_keeps_its_samples() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o map.tif --size 256", 0);
    folder.run("convert map.tif -o part.tif --window 900,1800,4500,2700", 0);
    assert!(folder.heights_m("part.tif") == folder.heights_m("map.tif").cropped([10, 20], [41, 11]));
}

#[test]
fn a_window_that_cannot_be_had_is_refused() {
    let folder = Folder::new();
    for (window, words) in [
        ("1,2,3", "four numbers"),
        ("0,0,nan,5", "four numbers"),
        ("500,0,100,100", "more than X0"),
        ("-5,0,100,100", "0,0 to 22950,22950"),
        ("0,0,100,30000", "not all on the map"),
    ] {
        folder.refuses(&format!("generate valley.ridge -o out.png --window {window}"), 2, &[words]);
    }
}

#[test]
fn a_map_too_large_for_one_file_asks_for_tiles() {
    let folder = Folder::new();
    folder.refuses("generate valley.ridge -o out.r16 --size 20000", 2, &["at least 3x3 tiles"]);
    folder.refuses("generate valley.ridge -o out.r16 --size 32770 --tiles 8", 2, &["32769"]);
    folder.run("generate valley.ridge -o strip.r32 --size 16385x3 --tiles 2x1 --window 0,9000,8192,9001", 0);
    let [west_m, east_m] = ["strip_x0_y0.r32", "strip_x1_y0.r32"].map(|name| folder.read(name));
    assert!(west_m.len() == 4 * 8193 * 3 && west_m[4 * 8192..][..4] == east_m[..4]);
}

#[test]
fn a_project_records_its_detail_and_one_with_other_detail_says_so() {
    let folder = Folder::new();
    let says_so =
        |name: &str| folder.run(&format!("generate {name} -o out.png --size 33"), 0).1.contains("old detail");
    folder.run("generate valley.ridge -o saved.ridge", 0);
    assert!(!says_so("valley.ridge") && !says_so("saved.ridge"));

    let mut project: Value = folder.sidecar("saved.ridge");
    assert!(project.as_object_mut().unwrap().remove("detail").is_some());
    folder.write("old.ridge", project.to_string());
    assert!(says_so("old.ridge"));
}
