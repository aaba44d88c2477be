//! `check`, and scripts as the input of other commands.

use crate::Folder;

const COAST: &str = "$screen_size:400,200
entity:occean
    start:(0,0)
    end:(100,200)
entity:hill
    start:(280,30)
    end:(320,70)
    height:500
";

#[test]
fn check_lists_places_and_fails_only_for_errors() {
    let folder = Folder::new();
    folder.write("coast.tdl", COAST);
    let (listing, _) = folder.run("check coast.tdl", 0);
    assert!(listing.starts_with("coast.tdl:2:8: warning: unknown entity `occean`; did you mean `ocean`?"));

    folder.write("bad.tdl", format!("{COAST}entity:tree\nstart:(9,9)\nend:(9,9)\n"));
    assert!(folder.run("check bad.tdl", 1).0.contains("bad.tdl:9:1: error: this tree cannot be inside"));
    folder.refuses("generate bad.tdl -o land.png", 1, &["bad.tdl", "line 9, column 1", "island"]);
    folder.refuses("check missing.tdl", 1, &["missing.tdl"]);
    folder.refuses("info coast.tdl", 1, &["is a script"]);
}

#[test]
fn tdl_puts_things_where_it_says_and_its_xml_gives_the_same_land() {
    let folder = Folder::new();
    folder.write("coast.tdl", COAST);
    folder.run("check coast.tdl -o coast.xml", 0);
    folder.run("generate coast.tdl -o text.tif --size 401", 0);
    folder.run("generate coast.xml -o xml.tif --size 401", 0);
    let heights_m = folder.heights_m("text.tif");
    assert_eq!((heights_m.size(), &heights_m), ([401, 201], &folder.heights_m("xml.tif")));
    assert!((heights_m[(300, 50)] - 500.0).abs() < 20.0, "{}", heights_m[(300, 50)]);
    assert!(heights_m[(40, 100)] < 0.0 && heights_m[(200, 100)] > 0.0);
}

#[test]
fn close_mountains_make_a_range_and_a_river_runs_down_from_either_end() {
    let folder = Folder::new();
    let mountains = "map 5100\nmountain 1500 1000 800 1300\nmountain 3300 1000 700 1300\n";
    folder.write("Models.txt", format!("{mountains}road 2400 5100 2400 1900 water\n"));
    folder.run("generate Models.txt -o land.tif --size 256", 0);
    let heights_m = folder.heights_m("land.tif");
    assert!((heights_m[(75, 50)] - 800.0).abs() < 10.0 && (heights_m[(165, 50)] - 700.0).abs() < 10.0);
    let crest_m = |x: usize| (35..65).map(|y| heights_m[(x, y)]).fold(0.0, f32::max);
    assert!((75..165).all(|x| crest_m(x) > 400.0));
    let bed_m = |y: usize| (90..150).map(|x| heights_m[(x, y)]).fold(f32::MAX, f32::min);
    assert!([110, 150, 200, 255].map(bed_m).is_sorted_by(|upper, lower| upper > lower));
}

#[test]
fn a_script_that_is_changed_inside_a_project_is_built_again() {
    let folder = Folder::new();
    let script = r#"{"text": ["map 5100", "mountain 1500 1000 800 1300"]}"#;
    folder.write("land.ridge", format!(r#"{{"version": 1, "script": {script}}}"#));
    folder.run("generate land.ridge -o land.tif --size 256", 0);
    assert!((folder.heights_m("land.tif")[(75, 50)] - 800.0).abs() < 10.0);
}

#[test]
fn the_village_example_renders_and_scores() {
    let folder = Folder::new();
    folder.write("village.txt", ridgeline_assets::SCRIPT_EXAMPLES[0].text);
    assert!(!folder.run("check village.txt", 0).0.contains("warning"));
    folder.run("render village.txt -o village.png --size 160x90", 0);
    assert_eq!(image::image_dimensions(folder.path("village.png")).unwrap(), (160, 90));
    assert!(folder.json("score village.txt")["realism"].is_number());
}

#[test]
fn a_stamp_is_read_beside_its_script_and_stays_in_the_project() {
    let folder = Folder::new();
    let row = |y: i32| {
        (0..21).map(|x: i32| format!("{} ", 10 - (x - 10).abs().max((y - 10).abs()))).collect::<String>()
    };
    let header = "ncols 21\nnrows 21\nxllcorner 0\nyllcorner 0\ncellsize 2\n";
    folder.write("pyramid.asc", header.to_owned() + &(0..21).map(|y| row(y) + "\n").collect::<String>());
    let plain = "$screen_size:400,400\nentity:tree\nstart:(9,9)\nend:(9,9)\n";
    let stamp = "entity:stamp\nstart:(180,180)\nend:(220,220)\nrise:90\nturn:45\n";
    folder.write("plain.tdl", plain);
    folder.write("nameless.tdl", format!("{plain}{stamp}"));
    folder.write("stamp.tdl", format!("{plain}{stamp}map:\"pyramid.asc\"\n"));
    folder.refuses("generate nameless.tdl -o land.tif", 1, &["mandatory attribute `map`"]);
    folder.run("convert pyramid.asc -o copy.tif", 0);
    folder.write("copy.tdl", format!("{plain}{stamp}map:copy.tif\n"));
    folder.refuses("generate copy.tdl -o copy.tif", 1, &["it is the input"]);
    folder.run("check stamp.tdl -o stamp.xml", 0);
    folder.run("generate stamp.xml -o kept.ridge", 0);

    std::fs::remove_file(folder.path("pyramid.asc")).unwrap();
    folder.refuses("generate stamp.tdl -o land.tif", 1, &["line 10", "pyramid.asc"]);
    folder.run("generate plain.tdl -o plain.tif --size 401", 0);
    folder.run("generate kept.ridge -o kept.tif --size 401", 0);
    let rise_m = &folder.heights_m("kept.tif") - &folder.heights_m("plain.tif");
    assert!((rise_m[(200, 200)] - 90.0).abs() < 12.0, "{}", rise_m[(200, 200)]);
    assert!(rise_m[(100, 200)].abs() < 0.01);
}
