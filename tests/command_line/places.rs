//! `ridgeline place`, against servers on loopback.

use std::fs;

use ridgeline_formats::read_map;
use ridgeline_terrain::Field;

use crate::Folder;
use crate::tile_server::{Answer, TileServer, height_m};

fn place(server: &TileServer, rest: &str) -> String {
    format!("place --address {} --cache cache --size 65 {rest}", server.address)
}

#[test]
fn a_place_has_its_true_size_and_heights_in_every_quarter_of_the_world() {
    let (folder, server) = (Folder::new(), TileServer::start(|_| Answer::Tile));
    for (latitude_deg, longitude_deg) in [(46.0_f64, 7.6), (-33.0, -70.1), (65.0, 179.99)] {
        folder
            .run(&place(&server, &format!("{latitude_deg},{longitude_deg} --width-m 6400 -o place.tif")), 0);
        let ground = read_map(&folder.path("place.tif")).unwrap().heightfield();
        assert!((ground.cell_m - 100.0).abs() < 0.01);
        let (degrees_north, degrees_east) =
            (100.0 / 111_319.5, 100.0 / 111_319.5 / latitude_deg.to_radians().cos());
        for (x, y) in [(32, 32), (4, 4), (60, 10), (20, 60)] {
            let expected_m = height_m(
                latitude_deg - (y as f64 - 32.0) * degrees_north,
                longitude_deg + (x as f64 - 32.0) * degrees_east,
            );
            let found_m = f64::from(ground.heights_m[(x, y)]);
            assert!((found_m - expected_m).abs() < 25.0, "{found_m} m is not {expected_m} m");
        }
    }
}

#[test]
fn the_credit_and_the_place_stay_with_the_project_and_its_exports() {
    let (folder, mut server) = (Folder::new(), TileServer::start(|_| Answer::Tile));
    let (_, said) = folder.run(&place(&server, "46,7.6 -o alps.ridge"), 0);
    assert!(said.contains("tiles from 127.0.0.1") && !said.contains("Mapzen"), "{said}");
    server.address = server.address.replace("{z}", "elevation-tiles-prod/{z}");
    assert!(folder.run(&place(&server, "46,7.6 -o alps.ridge"), 0).1.contains("Geological Survey"));
    folder.run("generate alps.ridge -o alps.raw --preset unity", 0);
    assert!(folder.sidecar("alps.json")["attribution"].as_str().unwrap().contains("© Kartverket"));

    folder.run("generate alps.ridge -o alps.tif", 0);
    let middle = read_map(&folder.path("alps.tif")).unwrap().georeference().unwrap().at([0.5; 2].into());
    assert!(middle.abs_diff_eq([846_028.0, 5_780_349.0].into(), 200.0), "{middle} in Web Mercator");
}

#[test]
fn a_window_crops_the_project_of_a_place() {
    let (folder, server) = (Folder::new(), TileServer::start(|_| Answer::Tile));
    folder.run(&place(&server, "46,7.6 -o alps.ridge --window 0,0,4000,2000"), 0);
    folder.run("generate alps.ridge -o alps.tif --size 65", 0);
    assert_eq!(folder.heights_m("alps.tif").size(), [65, 33]);
}

#[test]
fn other_encodings_flaws_and_a_missing_tile_give_the_same_ground_and_no_flaw_is_cached() {
    let open = |answer: fn(usize) -> Answer| {
        let (folder, server) = (Folder::new(), TileServer::start(answer));
        let line = place(&server, "46,7.6 --width-m 3000 -o place.tif").replace("--size 65", "--size 513");
        let (_, said) = folder.run(&line, 0);
        let cached = fs::read_dir(folder.path("cache")).map_or(0, Iterator::count);
        (folder.heights_m("place.tif"), said.contains("no-data"), server.requests() - cached)
    };
    let (sound_m, _, uncached) = open(|_| Answer::Tile);
    let off_m = |heights_m: &Field| heights_m.zip(&sound_m, |a, b| (a - b).abs()).range().1;
    assert!(uncached == 0 && off_m(&open(|_| Answer::LargeRgbTile).0) < 0.2);
    let (flawed_m, is_told, uncached) = open(|_| Answer::FlawedTile);
    assert!(off_m(&flawed_m) < 5.0 && is_told && uncached > 1);
    let (holed_m, is_told, uncached) =
        open(|request| if request == 1 { Answer::Status(403) } else { Answer::Tile });
    assert!(off_m(&holed_m) < 300.0 && is_told && uncached == 1);
}

#[test]
fn tiles_are_tried_again_then_cached_and_a_damaged_one_is_replaced() {
    let folder = Folder::new();
    let server = TileServer::start(|request| {
        *[Answer::Status(503), Answer::HangUp].get(request).unwrap_or(&Answer::Tile)
    });
    let open = || {
        folder.run(&place(&server, "46,7.6 -o place.tif"), 0);
        (folder.read("place.tif"), server.requests())
    };
    let (first, requests) = open();
    assert!(open() == (first.clone(), requests));
    fs::write(fs::read_dir(folder.path("cache")).unwrap().next().unwrap().unwrap().path(), "cut").unwrap();
    assert!(open() == (first, requests + 1));
}

#[test]
fn a_server_that_gives_no_tiles_is_explained() {
    let folder = Folder::new();
    for (answer, cause) in [
        (Answer::HangUp, "you may be offline"),
        (Answer::Silence, "did not answer in time"),
        (Answer::Status(404), "error 404"),
        (Answer::Page, "not an elevation tile"),
        (Answer::StreetMap, "not an elevation tile"),
    ] {
        let server = TileServer::start(move |_| answer);
        folder.refuses(&place(&server, "46,7.6 -o place.tif --timeout 1"), 1, &["127.0.0.1", cause]);
    }
    let server = TileServer::start(|_| Answer::Tile);
    folder.refuses(&place(&server, "89,0 -o place.tif"), 1, &["85°"]);
    folder.refuses(&place(&server, "120,45 -o place.tif"), 2, &["latitude comes first"]);
    folder.refuses(&place(&server, "46,7.6 -o place.jpg"), 2, &[".png"]);
    folder.refuses(&place(&server, "46,7.6 -o place.tif").replace("{z}", "9"), 2, &["{z}"]);
    for option in ["--preset unity", "--maps all", "--tiles 2x2", "--bits 8", "--climate arid", "--amplify"] {
        let name = option.split(' ').next().unwrap();
        folder.refuses(
            &place(&server, &format!("46,7.6 -o place.ridge {option}")),
            2,
            &["is a project", name],
        );
    }
    assert_eq!(server.requests(), 0);
}
