//! What a shell sees: exit codes, messages, closed pipes and completions.

use std::fs;

use crate::folder::{Folder, VALLEY};

#[test]
fn bad_input_exits_with_1_and_names_the_file_and_the_cause() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o land.png --size 65", 0);
    folder.write("cut.png", &folder.read("land.png")[..500]);
    folder.write("empty.tif", "");
    folder.write("page.png", "<html>Not found</html>");
    folder.write("N46E007.hgt", [0; 20_000]);
    folder.write("cut.ridge", &VALLEY[..100]);
    folder.write("future.ridge", r#"{"version": 99}"#);
    folder.write("typo.ridge", VALLEY.replace("river", "rivr"));
    folder.write("comment.ridge", VALLEY.replacen('\n', " // a valley\n", 1));
    fs::create_dir(folder.path("folder.png")).unwrap();
    for (file, cause) in [
        ("missing.ridge", "no such file"),
        ("cut.png", "cut short"),
        ("empty.tif", "empty"),
        ("page.png", "not a PNG"),
        ("N46E007.hgt", "1201"),
        ("cut.ridge", "cut short"),
        ("future.ridge", "version 99"),
        ("typo.ridge", "rivr"),
        ("comment.ridge", "line 1 has a comment"),
    ] {
        for command in ["info", "score", "generate -o out.png", "render -o out.png"] {
            folder.refuses(&format!("{command} {file}"), 1, &[file, cause]);
        }
    }
    folder.refuses("missing.ridge", 1, &["missing.ridge", "no such file"]);
    folder.refuses("info valley.ridge", 1, &["valley.ridge", "generate"]);
    folder.refuses("score land.png --range-m 0,100", 1, &["land.png", "already in metres"]);
    folder.refuses("generate land.png -o out.png", 1, &["land.png", "is a heightmap"]);
    folder.refuses("generate valley.ridge -o nowhere/out.png", 1, &["out.png", "folder does not exist"]);
    folder.refuses("generate valley.ridge -o folder.png --size 9", 1, &["folder.png", "is a folder"]);
    folder.refuses("render land.png -o ./land.png", 1, &["land.png", "is the input"]);
}

#[test]
fn bad_usage_exits_with_2_and_says_what_is_allowed() {
    let folder = Folder::new();
    for size in ["0", "1", "32770", "64x", "9x99999999999999999999", "big"] {
        folder.refuses(&format!("generate valley.ridge -o out.png --size {size}"), 2, &["2 to 32769"]);
    }
    folder.refuses("generate valley.ridge", 2, &["--output"]);
    folder.refuses("generate valley.ridge -o out.jpg", 2, &[".png", ".tif"]);
    folder.refuses("generate valley.ridge -o out.png --stage last", 2, &["guide, grown, network"]);
    folder.refuses("render valley.ridge -o out.jpg", 2, &[".png"]);
    folder.refuses("score valley.ridge --extent-m NaN", 2, &["from 100 to 2000000"]);
    folder.refuses("genrate", 2, &["neither a command nor a file"]);
}

#[test]
fn a_reader_that_has_gone_stops_no_command() {
    let folder = Folder::new();
    for (line, code) in [
        ("procedural value -o land.png --size 33 --until lowland", 0),
        ("convert land.png -o land --preset unity --size 40", 0),
        ("info land.png", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("info missing.png", 1),
        ("procedural value -o land.png --octaves 0", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let status =
            folder.command(line).stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!(status.code(), Some(code), "{line}");
    }
    assert!(folder.path("land.raw").exists());
}

#[test]
fn every_shell_can_complete_commands_and_options() {
    let folder = Folder::empty();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (script, _) = folder.run(&format!("completions {shell}"), 0);
        assert!(
            ["procedural", "least-realism", "lacunarity"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
    folder.refuses("completions cmd", 2, &["bash"]);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_editor_says_so() {
    Folder::new().refuses("valley.ridge", 1, &["cannot open a window", "DISPLAY"]);
}
