//! Ten times the usual input, in little memory.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use image::{ImageBuffer, Luma};
use ridgeline_document::{Project, Sketch, Stroke, StrokeKind};
use ridgeline_formats::{IMPORT_SAMPLES, read_map};
use ridgeline_terrain::Seed;

use crate::program::{limited, outcome};

/// Runs `line` with at most `cap_gb` of memory, and returns whether it worked. If not, it must say so.
fn works(cap_gb: usize, folder: &Path, line: &str) -> bool {
    let said = outcome(&mut limited(&format!("-d {}", cap_gb << 20), folder, line));
    println!("{cap_gb} GB, {line}: {}", said.as_ref().map_or_else(|refusal| refusal.trim(), |_| "works"));
    said.map_err(|refusal| assert!(refusal.contains("of memory"), "{refusal}")).is_ok()
}

#[test]
fn a_map_that_memory_cannot_hold_is_refused() {
    let (home, side) = (tempfile::tempdir().unwrap(), *IMPORT_SAMPLES.end() as u64);
    File::create(home.path().join("map.r16")).unwrap().set_len(2 * side * side).unwrap();
    assert!(!works(1, home.path(), "convert map.r16 -o small.png"));
}

#[test]
#[ignore = "long"]
fn the_largest_map_works_or_is_refused_under_any_cap() {
    let (home, side) = (tempfile::tempdir().unwrap(), *IMPORT_SAMPLES.end() as u32);
    let wave: Vec<_> = (0..2 * side).map(|step| 9000.0 * (0.002 * step as f32).sin()).collect();
    let level = |x: u32, y: u32| 30_000.0 + wave[x as usize] + wave[y as usize] + wave[(x + y) as usize];
    let picture = ImageBuffer::from_fn(side, side, |x, y| Luma([level(x, y) as u16]));
    picture.save(home.path().join("map.png")).unwrap();
    drop(picture);
    for line in ["info map.png", "score map.png", "convert map.png -o out.tif", "trace map.png -o out.ridge"]
    {
        let least_gb = [1, 3, 5, 6].into_iter().find(|&cap_gb| works(cap_gb, home.path(), line));
        assert!(least_gb.is_some(), "{line}");
    }
    assert_eq!(read_map(&home.path().join("out.tif")).unwrap().facts().width, 8193);
}

#[test]
#[ignore = "long"]
fn five_thousand_strokes_give_land() {
    let home = tempfile::tempdir().unwrap();
    let stroke = |number: usize, kind: StrokeKind| {
        let chance = |index| Seed::new(number as u64).nth(index).uniform();
        let (centre, radius, start) = ([chance(0), chance(1)], 0.01 + 0.1 * chance(2), 7.0 * chance(3));
        let is_loop = matches!(kind, StrokeKind::Basin | StrokeKind::Lake | StrokeKind::Coast);
        let point = |step: u8| {
            let angle = start + f32::from(step % 39) * if is_loop { 0.161 } else { 0.04 };
            [centre[0] + radius * angle.cos(), centre[1] + radius * angle.sin()]
        };
        let steps = match kind {
            StrokeKind::Peak => 1,
            _ => 39 + u8::from(is_loop),
        };
        Arc::new(Stroke::through(kind, (0..steps).map(point)))
    };
    for kinds in StrokeKind::GENERATED.chunks(1).chain([&StrokeKind::GENERATED[..]]) {
        let strokes = (0..5000).map(|number| stroke(number, kinds[number % kinds.len()])).collect();
        let project =
            Project { document: Sketch { strokes, ..Sketch::default() }.into(), ..Project::default() };
        let name = if let [kind] = kinds { kind.name() } else { "mixed" };
        fs::write(home.path().join(name).with_extension("ridge"), project.to_json()).unwrap();
        assert!(works(1, home.path(), &format!("generate {name}.ridge -o out.tif")));
        let facts = read_map(&home.path().join("out.tif")).unwrap().facts();
        // So many basins or lakes cover the whole map, and level it.
        let may_be_level = kinds.contains(&StrokeKind::Basin) || kinds.contains(&StrokeKind::Lake);
        assert!(facts.nodata_count == 0 && (may_be_level || facts.min < facts.max), "{facts:?}");
    }
}
