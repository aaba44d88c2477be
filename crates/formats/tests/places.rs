//! A survey's units and its place: from the files beside it, and through an export.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use glam::DVec2;
use ridgeline_formats::{
    Export, Extra, Hints, LengthUnit, Map, MapUnit, Note, Preset, Question, read_map, read_map_with,
    read_tiles,
};
use ridgeline_terrain::{Field, Heightfield, Progress, Terrain};
use serde_json::Value;
use tempfile::TempDir;

const WGS_84: &str = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;
const ARC_INFO_UTM: &str = "Projection UTM\nZone 10\nDatum NAD83\nUnits METERS\nParameters";
const METRE: &str = r#"UNIT["Meter",1.0]"#;
const FOOT: &str = r#"UNIT["Foot",0.3048]"#;

fn projected(projection: &str, meridian_deg: f64, false_easting: f64, unit: &str) -> String {
    format!(
        r#"PROJCS["A grid",{WGS_84},PROJECTION["{projection}"],PARAMETER["False_Easting",{false_easting}],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",{meridian_deg}],{unit}]"#
    )
}

/// A valley of 41×21 samples from 1000 up, with its south-west corner at `corner`, and a `.prj` if there is text for one.
fn survey(corner: [f64; 2], step: f64, prj: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let header =
        format!("ncols 41\nnrows 21\nxllcenter {}\nyllcenter {}\ncellsize {step}\n", corner[0], corner[1]);
    let heights =
        (0..41 * 21_usize).map(|cell| format!("{} ", 1000 + 9 * (cell / 41).abs_diff(10) + cell % 41));
    let path = folder.path().join("map.asc");
    fs::write(&path, header + &heights.collect::<String>()).unwrap();
    if !prj.is_empty() {
        fs::write(path.with_extension("prj"), prj).unwrap();
    }
    (folder, path)
}

fn export(map: &Map, export: Export, size: [usize; 2]) -> Vec<PathBuf> {
    let export = Export { georeference: map.georeference().cloned(), ..export };
    export.write(&map.terrain(), size, &Progress::default()).unwrap().files
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_prj_gives_the_units_the_planet_and_the_stretch_of_the_projection() {
    let in_feet = projected("Transverse_Mercator", -120.0, 0.0, FOOT);
    let at_71_south = format!(r#"PARAMETER["Standard_Parallel_1",-71.0],{METRE}"#);
    let heights_in = |unit| format!(r#",VERTCS["Heights",VDATUM["A datum"],{unit}]"#);
    for (corner, step, prj, cell_m, lowest_m) in [
        ([1e5, 7e5], 10.0, in_feet.clone(), 3.048, 304.8),
        ([1e5, 7e5], 10.0, in_feet + &heights_in(METRE), 3.048, 1000.0),
        ([1e5, 7e5], 10.0, projected("Unheard_Of", 0.0, 0.0, METRE) + &heights_in(FOOT), 10.0, 304.8),
        ([1e5, 7e5], 10.0, "Projection STATEPLANE\r\nZunits FEET\r\nUnits METERS\r\n".into(), 10.0, 304.8),
        ([1e6, 8_399_138.0], 60.0, projected("Mercator_Auxiliary_Sphere", 0.0, 0.0, METRE), 30.0, 1000.0),
        ([1e5, 1e5], 30.0, projected("Stereographic_South_Pole", 0.0, 0.0, &at_71_south), 30.73, 1000.0),
        ([7.0, -0.5], 0.05, WGS_84.into(), 5559.7, 1000.0),
        (
            [7.0, -0.1],
            0.01,
            WGS_84.replace("WGS_1984", "Moon").replace("6378137.0,298.257223563", "1737400,0"),
            303.2,
            1000.0,
        ),
    ] {
        let (_folder, path) = survey(corner, step, &prj);
        let map = read_map(&path).unwrap();
        let ground = map.heightfield();
        assert!((ground.cell_m / cell_m - 1.0).abs() < 1e-3, "{} m in {prj}", ground.cell_m);
        assert!((ground.heights_m.range().0 - lowest_m).abs() < 0.01 && map.questions().is_empty(), "{prj}");
        assert_eq!(map.notes().contains(&Note::UnknownStretch), prj.contains("Unheard_Of"), "{prj}");
    }
}

#[test]
fn units_that_no_file_gives_are_assumed_in_the_open_or_asked_for_and_can_be_overruled() {
    let metres = MapUnit::Length(LengthUnit::Metre);
    for (corner, step, assumed) in [
        ([5e5, 5e6], 0.5, Some(metres)),
        ([0.0, 0.0], 0.5, Some(metres)),
        ([7.0, 45.0], 1.0 / 24.0, Some(MapUnit::Degree)),
        ([7.0, 45.0], 0.001, Some(MapUnit::Degree)),
        ([7.0, 45.0], 0.25, None),
    ] {
        let (_folder, path) = survey(corner, step, "");
        let map = read_map(&path).unwrap();
        match assumed {
            Some(unit) => assert_eq!(map.notes(), [Note::AssumedMapUnit(unit), Note::AssumedMetres]),
            None => assert_eq!(map.questions(), [Question::DegreesOrMetres(step)]),
        }
        let hints = Hints {
            map_unit: Some(MapUnit::Length(LengthUnit::Kilometre)),
            height_unit: Some(LengthUnit::Decimetre),
            ..Hints::default()
        };
        let map = read_map_with(&path, hints).unwrap();
        assert!(map.notes().is_empty() && map.questions().is_empty());
        assert_eq!((map.heightfield().cell_m, map.facts().min), (1000.0 * step as f32, 100.0));
    }
}

#[test]
fn a_world_file_places_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    image::GrayImage::new(9, 5).save(folder.path().join("map.png")).unwrap();
    fs::write(folder.path().join("map.PGW"), "5\r\n0\r\n0\r\n-5\r\n500002,5\r\n4000000\r\n").unwrap();
    let map = read_map(&folder.path().join("map.png")).unwrap();
    assert_eq!((map.extent_m(), map.georeference().unwrap().corners[1]), (40.0, DVec2::new(500_042.5, 4e6)));

    // Sixteen bits with a place on the Earth are whole metres.
    let path = folder.path().join("map.png");
    image::ImageBuffer::from_pixel(9, 5, image::Luma([2345_u16])).save(&path).unwrap();
    fs::write(path.with_extension("prj"), ARC_INFO_UTM).unwrap();
    let map = read_tiles(&[path.with_extension("prj"), path.clone()], Hints::default()).unwrap();
    assert_eq!(map.heightfield().heights_m.range(), (2345.0, 2345.0));

    // It was made for the file that an export then replaced, until the user writes it again.
    let world = fs::File::options().write(true).open(path.with_extension("PGW")).unwrap();
    world.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let summary = Export::new(&path, None).write(&map.terrain(), [9, 5], &Progress::default()).unwrap();
    assert!(summary.notes[0].contains("earlier file") && read_map(&path).unwrap().georeference().is_none());
    world.set_modified(SystemTime::now()).unwrap();
    assert_eq!(read_map(&path).unwrap().georeference(), map.georeference());
}

#[test]
fn a_damaged_file_beside_a_map_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    image::GrayImage::new(9, 5).save(&path).unwrap();
    for (name, text) in [("map.pgw", "5\n0\n0\n"), ("map.png.aux.xml", "<PAMDataset><SRS>")] {
        let note = Note::IgnoredCompanion(name.into());
        assert!(!read_map(&path).unwrap().notes().contains(&note));
        fs::write(folder.path().join(name), text).unwrap();
        assert!(read_map(&path).unwrap().notes().contains(&note));
    }
}

#[test]
fn arc_infos_utm_is_kept_and_an_unknown_projection_is_told() {
    let (folder, path) = survey([500_000.0, 4e6], 30.0, ARC_INFO_UTM);
    let rivers = Export { extras: vec![Extra::Rivers], ..Export::new(folder.path().join("out.tif"), None) };
    let files = export(&read_map(&path).unwrap(), rivers, [41, 21]);
    let longitude_deg = json(&files[1])["features"][0]["geometry"]["coordinates"][0][0].as_f64().unwrap();
    assert!((longitude_deg + 123.0).abs() < 0.02);
    fs::write(path.with_extension("prj"), "Projection STATEPLANE\nUnits FEET").unwrap();
    assert!(read_map(&path).unwrap().notes().contains(&Note::UnknownSystem));
}

#[test]
fn an_islands_tiles_are_joined_the_right_way_up_whichever_way_y_runs() {
    let level = |x: u32, y: u32| (240.0 - 9.0 * (x as f32 - 30.0).hypot(y as f32 - 35.0)) as u8;
    for rows in [[0, 1], [1, 0]] {
        let folder = tempfile::tempdir().unwrap();
        let paths = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[column, row]: [u32; 2]| {
            let path = folder.path().join(format!("isle_x{column}_y{}.png", rows[row as usize]));
            image::GrayImage::from_fn(32, 32, |x, y| [level(32 * column + x, 32 * row + y)].into())
                .save(&path)
                .unwrap();
            path
        });
        let map = read_tiles(&paths, Hints::default()).unwrap().with_range_m([0.0, 255.0]);
        let heights_m = map.heightfield().heights_m;
        assert_eq!((heights_m.size(), heights_m[(30, 35)].round()), ([64; 2], 240.0), "{rows:?}");
    }
}

#[test]
fn a_survey_keeps_its_place_and_its_metres_in_every_format_and_in_tiles() {
    for (corner, step, prj) in [
        ([1e5, 7e5], 10.0, projected("Transverse_Mercator", -120.0, 0.0, FOOT)),
        ([7.0, 60.0], 0.001, WGS_84.into()),
    ] {
        let (folder, path) = survey(corner, step, &prj);
        let map = read_map(&path).unwrap();
        let (source, size) = (map.georeference().unwrap(), map.heightfield().heights_m.size());
        for (name, tiles) in
            [("a.tif", [1, 1]), ("b.png", [1, 1]), ("c.exr", [1, 1]), ("d.r16", [2, 2]), ("e.tif", [2, 1])]
        {
            let mut files =
                export(&map, Export { tiles, ..Export::new(folder.path().join(name), None) }, size);
            files.retain(|file| file.extension().unwrap() != "json");
            let again = read_tiles(&files, Hints::default()).unwrap();
            let place = again.georeference().unwrap();
            assert_eq!(
                place.geokeys.iter().filter(|it| source.geokeys.contains(it)).count(),
                source.geokeys.len()
            );
            assert!(
                (0..3).all(|it| place.corners[it].abs_diff_eq(source.corners[it], 1e-6)),
                "{name}: {place:?}"
            );
            assert!((again.extent_m() / map.extent_m() - 1.0).abs() < 0.03, "{name}");
            assert!((again.facts().min - map.heightfield().heights_m.range().0).abs() < 0.5, "{name}");
        }
    }
}

#[test]
fn rivers_are_in_degrees_on_the_earth_and_name_their_frame_elsewhere() {
    let (folder, path) =
        survey([500_000.0, 0.0], 100.0, &projected("Transverse_Mercator", 9.0, 500_000.0, METRE));
    let (map, rivers) = (read_map(&path).unwrap(), folder.path().join("out_rivers.geojson"));
    let plan = Export { extras: vec![Extra::Rivers], ..Export::new(folder.path().join("out.tif"), None) };
    export(&map, plan.clone(), [41, 21]);
    let (placed, river) = (json(&rivers), |all: &Value| all["features"][0].clone());
    let [mouth, on_the_map] =
        [&river(&placed)["geometry"]["coordinates"], &river(&placed)["properties"]["points_m"]]
            .map(|line| [0, 1].map(|axis| line.as_array().unwrap().last().unwrap()[axis].as_f64().unwrap()));
    let expected = [9.0 + on_the_map[0] / 111_319.5, on_the_map[1] / 110_574.3];
    assert!(placed["crs"].is_null() && DVec2::from(mouth).abs_diff_eq(expected.into(), 1e-6), "{mouth:?}");

    plan.write(&map.terrain(), [41, 21], &Progress::default()).unwrap();
    assert!(json(&rivers)["crs"]["properties"]["name"].as_str().unwrap().starts_with("LOCAL_CS"));
    assert_eq!(river(&json(&rivers))["geometry"]["coordinates"], river(&placed)["properties"]["points_m"]);
}

#[test]
fn tiles_with_no_place_are_joined_by_their_names() {
    let heights_m = Field::from_fn([65, 65], |x, y| (3 * x + y * y / 8) as f32);
    let (terrain, folder) =
        (Terrain::new(Heightfield { heights_m, cell_m: 10.0 }, 0.0), tempfile::tempdir().unwrap());
    for (name, preset, samples) in [("a.png", None, 65), ("b.png", Some(Preset::Unreal), 1010)] {
        let plan =
            Export { tiles: [2, 2], extras: Vec::new(), ..Export::new(folder.path().join(name), preset) };
        let files = plan.write(&terrain, [samples; 2], &Progress::default()).unwrap().files;
        let ground = read_tiles(&[&files[3], &files[0], &files[2], &files[1]], Hints::default())
            .unwrap()
            .heightfield();
        assert!(
            ground.heights_m.size() == [samples; 2] && (ground.extent_m().x - 640.0).abs() < 0.01,
            "{name}"
        );
        assert!(
            (&ground.heights_m - &terrain.ground.heights_m.resampled_bounded([samples; 2])).rms() < 0.01,
            "{name}"
        );
    }
}

#[test]
fn an_export_that_was_cropped_elsewhere_keeps_its_cells() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    let resaved = |[columns, rows]: [u32; 2], size: &str| {
        let mut encoder = png::Encoder::new(fs::File::create(&path).unwrap(), columns, rows);
        let scale = format!(r#"{{"min_m": 0, "max_m": 90, "extent_m": 640, "sea_level_m": 0{size}}}"#);
        encoder.add_text_chunk("Ridgeline".into(), scale).unwrap();
        encoder.write_header().unwrap().write_image_data(&vec![9; (columns * rows) as usize]).unwrap();
        read_map(&path).unwrap()
    };
    let sized = r#", "size": [65, 65]"#;
    for (size, recorded, extent_m) in
        [([65, 17], "", [640.0, 160.0]), ([33, 17], sized, [320.0, 160.0]), ([129; 2], sized, [640.0; 2])]
    {
        let map = resaved(size, recorded);
        assert!(
            map.questions().is_empty() && map.heightfield().extent_m().to_array() == extent_m,
            "{size:?}"
        );
    }
    assert_eq!(resaved([33; 2], sized).questions(), [Question::CroppedOrShrunk]);
}
