//! Killing the editor while it saves, autosaves and exports.
//!
//! The editor runs in a second copy of this test program, which takes its orders on standard input.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use ridgeline_terrain::Seed;

use crate::user::User;

/// Names the user's folder, in the process that is to be the editor.
const HOME: &str = "RIDGELINE_HOME_OF_KILLED_EDITOR";
const ANSWER: &str = "the editor answers: ";
const PROJECT: &str = "project/land.ridge";
const EXPORT: &str = "export/land.png";
/// Each makes one version of the work, whatever the version before it.
const STYLES: [&str; 3] = ["Alpine", "Forested hills", "Desert range"];
const SIGKILL: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Writing {
    FirstCopy,
    LaterCopy,
    Project,
    Export,
}

const WRITINGS: [Writing; 4] = [Writing::FirstCopy, Writing::LaterCopy, Writing::Project, Writing::Export];

#[test]
fn a_few_kills_lose_no_work() {
    match std::env::var_os(HOME) {
        Some(home) => take_orders(User::at_home(home.into(), Harness::builder())),
        None => _ = kill(WRITINGS.len()),
    }
}

#[test]
#[ignore = "long"]
fn a_hundred_kills_lose_no_work() {
    assert!(kill(100) >= 40, "too few kills fell inside a write to prove much");
}

/// Returns how many of the kills left a draft, and so fell inside a write.
fn kill(times: usize) -> usize {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    ["project", "export"].iter().for_each(|folder| fs::create_dir(home.join(folder)).unwrap());
    let sketch = r#"{"version": 1, "strokes": [{"kind": "ridge", "points": [[0.2, 0.3], [0.8, 0.6]]}]}"#;
    fs::write(home.join(PROJECT), sketch).unwrap();
    let mut editor = Process::start(home);
    editor.ask("resume");
    let versions = STYLES.map(|style| {
        [style, "save", "export"].iter().for_each(|order| _ = editor.ask(order));
        Files::in_home(home)
    });
    let saved = || {
        let project = fs::read(home.join(PROJECT)).unwrap();
        versions.iter().position(|version| version.project == project).expect("the project is whole")
    };

    let (mut longest_delays, mut tally) = ([Duration::from_millis(2); WRITINGS.len()], BTreeMap::new());
    for round in 0..times {
        let (writing, before, old) = (WRITINGS[round % WRITINGS.len()], Files::in_home(home), saved());
        let mut others = [1, 2].map(|step| (old + step) % STYLES.len());
        others.sort_by_key(|&version| versions[version].export == before.export);
        let [new, between] = others;
        // `safe` is the newest version that was on the disk before the write began.
        let (safe, order, folder) = match writing {
            Writing::FirstCopy => (old, STYLES[new], "autosave"),
            Writing::LaterCopy => (between, STYLES[new], "autosave"),
            Writing::Project => (new, "save", "project"),
            Writing::Export => (new, "export", "export"),
        };
        if safe != old {
            editor.ask(STYLES[safe]);
        }
        let longest_delay = &mut longest_delays[writing as usize];
        let delay = longest_delay.mul_f32(Seed::new(1).nth(round as u64).uniform());
        let was_inside = editor.kill_while_writing(order, &home.join(folder), delay);
        // Disks differ, so the delays find the length of a write for themselves.
        *longest_delay = longest_delay.mul_f32(if was_inside { 1.3 } else { 0.5 });

        let (left, on_disk) = (Files::in_home(home), saved());
        assert!(on_disk == old || (writing == Writing::Project && on_disk == new), "{round}");
        assert!(left.export.keys().eq(before.export.keys()), "{round}");
        for (name, bytes) in &left.export {
            assert!(
                *bytes == before.export[name] || *bytes == versions[new].export[name],
                "{round}: {name:?}"
            );
        }
        for folder in ["project", "export", "autosave"] {
            assert!(drafts(&home.join(folder)).len() <= 1, "{round}: drafts pile up in {folder}");
        }

        editor = Process::start(home);
        let was_offered = editor.ask("resume") == "recovered";
        editor.ask("save");
        let resumed = saved();
        assert!(
            [safe, new].contains(&resumed) && (was_offered || resumed == on_disk),
            "{round}: work was lost"
        );
        assert!(
            entries(&home.join("autosave")).is_empty() && drafts(&home.join("project")).is_empty(),
            "{round}"
        );

        let is_new = match writing {
            Writing::FirstCopy | Writing::LaterCopy => resumed == new,
            Writing::Project => on_disk == new,
            Writing::Export => left.export == versions[new].export,
        };
        let is_mixed = !is_new && left.export != before.export;
        let found = if is_mixed {
            "some of each"
        } else if is_new {
            "the new files"
        } else {
            "the earlier files"
        };
        *tally.entry((writing, was_inside, found, was_offered)).or_insert(0) += 1;
    }
    for ((writing, was_inside, found, was_offered), kills) in &tally {
        println!(
            "{kills:3} {writing:?}: inside the write {was_inside}, left {found}, work offered {was_offered}"
        );
    }
    tally.iter().filter(|((_, was_inside, ..), _)| *was_inside).map(|(_, kills)| kills).sum()
}

/// The project, and each file of the export.
struct Files {
    project: Vec<u8>,
    export: BTreeMap<PathBuf, Vec<u8>>,
}

impl Files {
    fn in_home(home: &Path) -> Self {
        let files = entries(&home.join("export")).into_iter().filter(|path| path.is_file());
        let export = files.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
        Self { project: fs::read(home.join(PROJECT)).unwrap(), export }
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// The folders of drafts, at any depth, that hold a lock and a file that is not yet in its place.
fn drafts(folder: &Path) -> BTreeSet<PathBuf> {
    let within = entries(folder);
    let is_drafts = folder.file_name().unwrap().as_encoded_bytes().starts_with(b".ridgeline-drafts-");
    if is_drafts && within.len() > 1 && within.contains(&folder.join("lock")) {
        return [folder.into()].into();
    }
    within.iter().flat_map(|path| drafts(path)).collect()
}

struct Process {
    child: Child,
    answers: Receiver<String>,
}

impl Process {
    fn start(home: &Path) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "kills::a_few_kills_lose_no_work", "--nocapture"]).env(HOME, home);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, answers)) = (BufReader::new(child.stdout.take().unwrap()).lines(), channel());
        let answer = |line: String| Some(line.split_once(ANSWER)?.1.to_owned());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).filter_map(answer).try_for_each(|it| sender.send(it))
        });
        Self { child, answers }
    }

    fn tell(&mut self, order: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{order}").unwrap();
    }

    fn ask(&mut self, order: &str) -> String {
        self.tell(order);
        self.answers.recv().expect("the editor is running")
    }

    /// Kills it `delay` after `order` has begun a draft in `folder`. Returns whether that draft is still there.
    fn kill_while_writing(mut self, order: &str, folder: &Path, delay: Duration) -> bool {
        let earlier = drafts(folder);
        let has_draft = || !drafts(folder).is_subset(&earlier);
        self.tell(order);
        // A write can be over between two looks.
        while !has_draft()
            && self.answers.recv_timeout(Duration::from_micros(200)) == Err(RecvTimeoutError::Timeout)
        {
        }
        std::thread::sleep(delay);
        self.child.kill().unwrap();
        assert_eq!(self.child.wait().unwrap().signal(), Some(SIGKILL));
        has_draft()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Answers each order once all that it set going is finished.
fn take_orders(mut user: User<PathBuf>) {
    for order in std::io::stdin().lines().map(Result::unwrap) {
        let is_offered = user.sees("Recover unsaved work?");
        match &*order {
            "resume" if is_offered => user.click("Recover"),
            "resume" => user.file_action(Key::O, PROJECT),
            "save" => user.press(Modifiers::COMMAND, Key::S),
            "export" => {
                user.press(Modifiers::COMMAND, Key::E);
                user.click("513");
                user.retype_path(EXPORT);
                if user.sees("Replace") {
                    user.click("Replace");
                }
            }
            style => user.choose("Style", style),
        }
        assert!(!user.sees("Dismiss") && !user.sees("Cancel"), "a problem or a question follows {order}");
        println!("{ANSWER}{}", if is_offered { "recovered" } else { "done" });
    }
}
