//! Paths as people and old archives have them.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use ridgeline_formats::{Unit, read_map};

use crate::program::{outcome, ridgeline, write_survey};

const NAMES: [&[u8]; 5] = [
    b" two  words & 'quotes' $HOME %20 *",
    "山の地図 Ελλάδα جبل e\u{301} 🏔".as_bytes(),
    b"v1.2_x3.final",
    b"new\nline \"\\",
    b"Latin-1 H\xf6he \xff",
];

#[test]
fn any_name_is_written_and_reopens_at_its_scale() {
    let home = tempfile::tempdir().unwrap();
    for name in NAMES.map(OsStr::from_bytes) {
        let folder = home.path().join(name);
        let named = |ending: &str| folder.join([name, ending.as_ref()].join(OsStr::new("")));
        fs::create_dir(&folder).unwrap();
        write_survey(&named(".tif"), 65, 1);
        let run = |line, from, to| {
            outcome(ridgeline(home.path(), line).arg(named(from)).arg("-o").arg(named(to))).unwrap();
        };
        run("trace", ".tif", ".ridge");
        run("generate --stage guide --tiles 2", ".ridge", ".r16");
        run("convert --preset unity", ".tif", ".raw");
        run("convert --preset blender", ".raw", ".exr");
        for (ending, extent_m) in [("_x1_y1.r16", 960.0), (".raw", 1920.0), (".exr", 1920.0)] {
            let map = read_map(&named(ending)).unwrap();
            assert_eq!((map.unit(), map.extent_m()), (Unit::Metres, extent_m), "{name:?}{ending}");
        }
    }
}

#[test]
fn a_name_that_cannot_be_is_refused_with_the_cause() {
    let home = tempfile::tempdir().unwrap();
    write_survey(&home.path().join("survey.tif"), 9, 1);
    let convert = |name: &str| outcome(ridgeline(home.path(), "convert survey.tif -o").arg(name));
    let longest = "x".repeat(251);
    convert(&format!("{longest}.png")).unwrap();
    // This one leaves no room for the name of its JSON.
    assert!(convert(&format!("{longest}.r16")).unwrap_err().contains("its name is too long"));
    assert_eq!(fs::read_dir(&home).unwrap().count(), 2);
}
