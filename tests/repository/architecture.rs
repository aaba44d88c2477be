//! The crates depend on each other, and on the large libraries, only as `ARCHITECTURE.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

const PREFIX: &str = "ridgeline-";

type Names = BTreeSet<String>;
/// Our crates go by the names of their folders.
type Graph = BTreeMap<String, Names>;

/// The first and the last column of the table that starts with `heading`.
fn table(heading: &str) -> Graph {
    let page = std::fs::read_to_string(crate::root().join("ARCHITECTURE.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |"))).skip(2);
    let row = |line: &str| {
        let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
        let names = cells[cells.len() - 1].split(", ").filter(|name| !name.is_empty());
        (cells[0].trim_matches('`').trim_start_matches("crates/").into(), names.map(String::from).collect())
    };
    let table: Graph = rows.take_while(|line| line.starts_with('|')).map(row).collect();
    assert!(!table.is_empty(), "ARCHITECTURE.md has no table that starts with {heading}");
    table
}

/// Each crate's direct dependencies, of those that `counts`.
fn manifests(counts: impl Fn(&Value) -> bool) -> Graph {
    let arguments = ["metadata", "--format-version=1", "--no-deps", "--offline"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(crate::root()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |package: &Value| package["name"].as_str().unwrap().trim_start_matches(PREFIX).to_owned();
    let entry = |package: &Value| {
        let dependencies = package["dependencies"].as_array().unwrap();
        (name(package), dependencies.iter().filter(|dependency| counts(dependency)).map(name).collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(entry).collect()
}

/// All that `name` uses, directly or through others.
fn reach(graph: &Graph, name: &str) -> Names {
    graph[name].iter().flat_map(|used| reach(graph, used).into_iter().chain([used.clone()])).collect()
}

#[test]
fn each_crate_uses_the_crates_in_its_row_and_nothing_beyond_them() {
    let (stated, actual) = (table("Folder"), manifests(|dependency| dependency["path"].is_string()));
    assert_eq!(Vec::from_iter(stated.keys()), Vec::from_iter(actual.keys()), "each crate has a row");
    for (name, used) in &actual {
        let allowed = reach(&stated, name);
        assert!(
            used.is_subset(&allowed),
            "{name} may not use {:?}",
            used.difference(&allowed).collect::<Vec<_>>()
        );
        assert!(stated[name].is_subset(used), "{name} does not use all of {:?}", stated[name]);
    }
}

#[test]
fn each_large_library_stays_in_the_crates_in_its_row() {
    // Tests may drive the editor from any crate.
    let actual = manifests(|dependency| dependency["kind"] != "dev");
    for (library, stated) in table("Library") {
        let users = actual.iter().filter(|(_, used)| used.contains(&library)).map(|(name, _)| name.clone());
        assert_eq!(users.collect::<Names>(), stated, "the crates that use {library}");
    }
}
