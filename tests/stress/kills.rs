//! Being killed in the middle of a save or an export.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use ridgeline_terrain::Seed;

use crate::program::{contents, outcome, ridgeline, write_survey};

/// Each is followed by a survey. `trace` saves with the editor's own function.
const JOBS: [&str; 4] = [
    "trace -o out/land.ridge",
    "convert -o out/land.png --size 513",
    "trace -o out/land.ridge",
    "convert -o out/land.r16 --tiles 3x3 --maps normal",
];

#[test]
fn a_few_kills_leave_whole_files_and_no_litter() {
    kill(JOBS.len());
}

#[test]
#[ignore = "long"]
fn a_hundred_kills_leave_whole_files_and_no_litter() {
    kill(100);
}

fn kill(times: usize) {
    let (home, mut tally) = (tempfile::tempdir().unwrap(), BTreeMap::new());
    let (home, out) = (home.path(), &home.path().join("out"));
    write_survey(&home.join("earlier.tif"), 129, 1);
    write_survey(&home.join("later.tif"), 129, 2);
    let mut chances = (0..).map(|index| Seed::new(1).nth(index).uniform());
    for job in JOBS {
        fs::create_dir(out).unwrap();
        let start_writing = || {
            let mut child = ridgeline(home, job).arg("later.tif").stderr(Stdio::null()).spawn().unwrap();
            while child.try_wait().unwrap().is_none() && !is_writing(out) {
                sleep(Duration::from_micros(100));
            }
            child
        };
        let writing = time_to_end(start_writing());
        let later = contents(out);
        outcome(ridgeline(home, job).arg("earlier.tif")).unwrap();
        let earlier = contents(out);
        assert!(earlier != later && earlier.keys().eq(later.keys()));

        let mut kills = 0;
        while kills < times / JOBS.len() {
            let mut child = start_writing();
            sleep(writing.mul_f32(chances.next().unwrap()));
            child.kill().unwrap();
            // A run that ended first does not count.
            if child.wait().unwrap().signal().is_some() {
                kills += 1;
                let left = contents(out);
                let is = |whole: &BTreeMap<_, _>, name| left.get(name) == whole.get(name);
                assert!(earlier.keys().all(|name| is(&earlier, name) || is(&later, name)), "{job}");
                let found = match [&earlier, &later].map(|whole| whole.keys().all(|name| is(whole, name))) {
                    [true, _] => "the earlier files",
                    [_, true] => "the new files",
                    _ => "some of each",
                };
                *tally.entry((job, found, "drafts left", locked_drafts(out).count())).or_insert(0) += 1;
            }
            outcome(ridgeline(home, job).arg("earlier.tif")).unwrap();
            assert_eq!(locked_drafts(out).count(), 0, "{job}");
        }
        fs::remove_dir_all(out).unwrap();
    }
    tally.iter().for_each(|(what, kills)| println!("{kills:3} {what:?}"));
}

fn time_to_end(mut child: Child) -> Duration {
    let start = Instant::now();
    assert!(child.wait().unwrap().success());
    start.elapsed()
}

/// A folder that was cut off just as it was made or removed has no lock, and is only swept once it is old.
fn locked_drafts(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.join("lock").exists())
}

fn is_writing(folder: &Path) -> bool {
    locked_drafts(folder).any(|drafts| fs::read_dir(drafts).is_ok_and(|files| files.count() > 1))
}
