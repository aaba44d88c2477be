//! What must hold for any input. Each file in `examples` feeds one parser, and makes its own seeds.
//!
//! They are not binaries because `cargo install --git` would then not know which package is meant.

use std::path::Path;
use std::sync::Arc;
use std::{env, fs};

use ridgeline_document::{Document, Project, World};
use ridgeline_formats::{Hints, read_map_with};
use ridgeline_script::{Compiled, Language, Severity, completion, highlights};

/// Larger maps are read but not made into ground, which would take the time of thousands of inputs.
const MOST_GROUND_SAMPLES: usize = 1201 * 1201;

/// Fills the corpus that `fuzz/run` names, if it is empty.
pub fn sow(seeds: fn() -> Vec<Vec<u8>>) {
    let Some(corpus) = env::var_os("RIDGELINE_CORPUS") else { return };
    if fs::read_dir(&corpus).unwrap().next().is_none() {
        for (number, seed) in seeds().iter().enumerate() {
            fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).unwrap();
        }
    }
}

/// The examples on a page of the manual.
pub fn code_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| Some(block.split_once('\n')?.1))
}

/// The first of `files`, with the others beside it, is refused with a cause or gives finite ground.
pub fn check_map(files: &[(&str, &[u8])], hints: Hints) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let map = match read_map_with(&folder.path().join(files[0].0), hints) {
        Ok(map) => map,
        Err(error) => return assert!(!error.problem.to_string().is_empty()),
    };
    let facts = map.facts();
    assert!([facts.min, facts.mean, facts.max].iter().all(|height| height.is_finite()), "{facts:?}");
    assert!(map.extent_m().is_finite() && map.extent_m() > 0.0);
    if facts.width * facts.height <= MOST_GROUND_SAMPLES {
        let ground = map.smoothed().heightfield();
        assert!(ground.cell_m.is_finite() && ground.cell_m > 0.0);
        assert!(ground.heights_m.cells().iter().all(|height_m| height_m.is_finite()));
    }
}

/// A script gives errors at real places, or a world that can be saved and opened again.
pub fn check_compiled(text: &str, Compiled { world, diagnostics }: Compiled) -> Option<Arc<World>> {
    assert_eq!(world.is_none(), diagnostics.iter().any(|found| found.severity == Severity::Error));
    for found in diagnostics {
        assert!(text.get(found.span.clone()).is_some() && found.line > 0, "{found:?}");
    }
    let world = Arc::new(world?);
    let document = Document::of_script(text.into(), Some(Arc::clone(&world)));
    document.check().unwrap();
    let project = Project { document, ..Project::default() };
    let reopened = Project::from_json(project.to_json().as_bytes()).unwrap();
    assert_eq!(reopened.document.sketch, project.document.sketch);
    Some(world)
}

/// The colours and the completions of a script lie on whole characters.
pub fn check_assistance(text: &str, language: Language) {
    assert!(highlights(text).all(|(span, _)| text.get(span).is_some()));
    for cursor in [text.len() / 2, text.len()] {
        assert!(text.get(completion(text, cursor, language).replaces).is_some());
    }
}
