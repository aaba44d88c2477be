//! What an export may replace or remove.

use super::*;

#[test]
fn the_numbers_replace_only_an_earlier_exports() {
    let folder = Folder::new();
    let export = Export { extras: Vec::new(), ..folder.plan("package.exr", Some(Preset::Blender)) };
    write(&export, &hills());
    export.check_files().unwrap();
    fs::write(folder.path("package.json"), r#"{"name": "game"}"#).unwrap();
    assert!(
        export.check_files().unwrap_err().to_string().contains("package.json: it is not from an earlier")
    );
}

#[test]
fn a_file_that_no_export_wrote_or_that_was_painted_on_is_not_replaced() {
    let folder = Folder::new();
    let export = Export { extras: vec![Extra::Layers], ..folder.plan("land.png", None) };
    for is_after_an_export in [false, true] {
        fs::write(folder.path("land_rock.png"), "the user's own").unwrap();
        let before = folder.contents();
        let error = export.write(&letter(), [65; 2], &Progress::default()).unwrap_err();
        assert!(
            error.to_string().contains("land_rock.png: it is not from an earlier export"),
            "{is_after_an_export}"
        );
        assert!(export.check_files().is_err() && folder.contents() == before);
        write(&Export { is_forced: true, ..export.clone() }, &letter());
        write(&export, &hills());
    }
}

#[test]
fn a_new_export_leaves_nothing_stale_and_removes_nothing_else() {
    let folder = Folder::new();
    let names = || {
        folder.contents().into_iter().map(|(path, _)| path.file_name().unwrap().to_str().unwrap().to_owned())
    };
    write(&folder.plan("land.r32", None), &letter());
    write(&folder.plan("land.png", None), &letter());
    write(&Export { tiles: [4, 4], extras: vec![Extra::Rivers], ..folder.plan("land.png", None) }, &letter());
    write(&Export { tiles: [2, 2], ..folder.plan("land.png", None) }, &letter());
    assert_eq!(names().filter(|name| name.starts_with("land_")).count(), 4);
    assert!(!folder.path("land.png").exists());

    write(&folder.plan("land.png", Some(Preset::Unreal)), &letter());
    fs::write(folder.path("land_sand.png"), "painted").unwrap();
    fs::copy(folder.path("land.json"), folder.path("copy.json")).unwrap();
    fs::copy(folder.path("land.json"), folder.path("land.old.json")).unwrap();
    write(&Export { is_forced: true, ..folder.plan("copy.png", Some(Preset::Skylines)) }, &letter());
    assert!(folder.path("land.png").exists());
    let summary = write(&folder.plan("land.png", None), &letter());
    assert_eq!(
        names().collect::<Vec<_>>(),
        ["copy.json", "copy.png", "land.old.json", "land.png", "land.r32", "land.r32.json", "land_sand.png"]
    );
    assert!(summary.notes[0].starts_with("removed ") && summary.notes[1].contains("land_sand.png"));
}

#[test]
fn the_files_of_a_json_without_checksums_are_replaced_and_removed() {
    let folder = Folder::new();
    write(&Export { tiles: [2, 1], ..folder.plan("land.raw", Some(Preset::Unity)) }, &letter());
    let mut json = folder.json("land.json");
    json.as_object_mut()
        .unwrap()
        .retain(|key, _| !["checksums", "tiles_share_edges"].contains(&key.as_str()));
    fs::write(folder.path("land.json"), json.to_string()).unwrap();
    assert_eq!(read_map(&folder.path("land_x1_y0.raw")).unwrap().unit(), Unit::Metres);
    let summary = write(&Export { tiles: [1, 2], ..folder.plan("land.raw", Some(Preset::Unity)) }, &letter());
    assert_eq!(folder.contents().len(), summary.files.len());
}

#[test]
fn a_failed_or_cancelled_export_changes_no_file() {
    let folder = Folder::new();
    for extension in ridgeline_formats::ExportFormat::EXTENSIONS {
        let export = Export { tiles: [2, 1], ..folder.plan(&format!("map.{extension}"), None) };
        write(&export, &hills());
        let (before, progress) = (folder.contents(), Progress::default());
        progress.cancel();
        assert!(matches!(export.write(&letter(), [65; 2], &progress), Err(ExportError::Cancelled)));
        assert!(folder.contents() == before);
    }
    fs::create_dir(folder.path("map_slope_x1_y0.png")).unwrap();
    let (before, export) = (
        folder.contents(),
        Export {
            tiles: [2, 1],
            extras: vec![Extra::Picture(Picture::Slope)],
            ..folder.plan("map.png", None)
        },
    );
    let error = export.write(&letter(), [65; 2], &Progress::default()).unwrap_err();
    assert!(
        error.to_string().contains("map_slope_x1_y0.png: it is a folder") && export.check_files().is_err()
    );
    assert!(folder.contents() == before);
}
