//! The JSON that gives an export its scale.

use super::*;

#[test]
fn unitys_file_reopens_north_up_when_its_size_is_given_and_after_another_preset_takes_its_json() {
    let folder = Folder::new();
    let reopened = |raw_size| {
        let hints = Hints { raw_size, ..Hints::default() };
        read_map_with(&folder.path("f.raw"), hints).unwrap().heightfield()
    };
    write(&folder.plan("f.raw", Some(Preset::Unity)), &letter());
    let ground = reopened(None);
    assert!(shows_the_f(&ground.heights_m) && reopened(Some([65; 2])) == ground);

    write(&folder.plan("f.exr", Some(Preset::Godot)), &hills());
    assert!(folder.json("f.json")["preset"] == "godot" && reopened(None) == ground);
}

#[test]
fn the_longest_json_that_an_export_can_have_still_gives_its_scale() {
    let folder = Folder::new();
    write(&folder.plan("f.raw", Some(Preset::Unity)), &letter());
    let mut json = folder.json("f.json");
    json["maps"] = vec!["n".repeat(255); 32 * 32 * (1 + Extra::ALL.len())].into();
    fs::write(folder.path("f.json"), format!("{json:#}")).unwrap();
    assert_eq!(read_map(&folder.path("f.raw")).unwrap().heightfield().cell_m, 100.0);
}

#[test]
fn only_one_json_describes_a_raw_file_or_it_is_refused() {
    let folder = Folder::new();
    let reopened = || read_map(&folder.path("f.raw")).map(|map| map.heightfield().heights_m);
    write(&folder.plan("f.raw", Some(Preset::Unity)), &letter());
    let unitys = fs::read(folder.path("f.json")).unwrap();
    for preset in [None, Some(Preset::Unity), None] {
        write(&folder.plan("f.raw", preset), &letter());
        assert!(shows_the_f(&reopened().unwrap()), "{preset:?}");
    }
    write(&folder.plan("f.exr", Some(Preset::Godot)), &hills());
    assert!(shows_the_f(&reopened().unwrap()));

    // The same file by its checksum, and upside down.
    let mut other = folder.json("f.raw.json");
    other["south_row_first"] = true.into();
    fs::write(folder.path("f.json"), unitys).unwrap();
    assert!(shows_the_f(&reopened().unwrap()));
    fs::write(folder.path("f.json"), other.to_string()).unwrap();
    assert!(reopened().unwrap_err().to_string().contains("f.json and f.raw.json give it different scales"));
}
