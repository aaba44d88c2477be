//! How long an edit takes, on a map with few edits and on one with thousands.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{COARSE_SAMPLES, Document, Effect, Ground, Project, Retouch, Stroke, StrokeKind};
use ridgeline_pipeline::{Generator, TileCache, build_whole, narrow_reach_m};
use ridgeline_terrain::{Cancelled, Progress, Seed};
use serde::Serialize;

use super::{median_ms, ten_strokes};

const COUNTS: [usize; 2] = [5, 5000];
const DAB_RADIUS_M: f32 = 100.0;

/// Medians, on a map that has this many `strokes`, or dabs.
#[derive(Serialize)]
pub(super) struct Edits {
    strokes: usize,
    /// From a small stroke's move to the ground around it: at full view, and on cells of half a metre.
    draft_ms: [f64; 2],
    /// To the whole 256² map, for that move and for a wide stroke's.
    preview_ms: [f64; 2],
    /// To the text of the project.
    save_ms: f64,
    /// The same draft for a dab among other dabs.
    dab_draft_ms: f64,
    /// From that dab to the whole map as the views show it at rest.
    dab_ms: f64,
}

impl fmt::Display for Edits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            strokes,
            draft_ms: [far_ms, near_ms],
            preview_ms: [narrow_ms, wide_ms],
            save_ms,
            dab_draft_ms,
            dab_ms,
        } = self;
        writeln!(
            out,
            "{:26}{far_ms:7.2} ms, or {near_ms:.2} zoomed in; preview {narrow_ms:.0} ms, or {wide_ms:.0} for a wide stroke; save {save_ms:.0} ms",
            format!("draft among {strokes} strokes")
        )?;
        writeln!(
            out,
            "{:26}{dab_draft_ms:7.2} ms; at rest {dab_ms:.0} ms",
            format!("draft among {strokes} dabs")
        )
    }
}

pub(super) fn timed(generator: &Generator) -> Result<Vec<Edits>, Cancelled> {
    COUNTS.into_iter().map(|count| edits_among(count, generator)).collect()
}

fn place(index: u64) -> Vec2 {
    Vec2::from([0, 1].map(|axis| Seed::new(index).nth(axis).uniform()))
}

/// Five of the strokes are wide, and the rest are small peaks, ridges and rivers.
fn edits_among(strokes: usize, generator: &Generator) -> Result<Edits, Cancelled> {
    let small = |index: u64, middle: Vec2, width_m: f32| {
        let kind = [StrokeKind::Peak, StrokeKind::Ridge, StrokeKind::River][index as usize % 3];
        let path = [middle, middle + 2.0 * width_m / 16_000.0]
            .into_iter()
            .take(if kind == StrokeKind::Peak { 1 } else { 2 });
        Arc::new(Stroke { width_m: Some(width_m), ..Stroke::through(kind, path.map(Into::into)) })
    };
    let mut document = Document::from(ten_strokes());
    document.sketch.strokes.truncate(5);
    document.sketch.strokes.extend((5..strokes as u64).map(|index| small(index, place(index), 100.0)));
    let (ground, progress) = (generator.follow(&document, None), Progress::default());

    let tiles = RefCell::new(TileCache::new(&document, &ground, [1025; 2], &progress)?);
    let draft_ms = [(0, 800.0), (5, 25.0)].map(|(depth, width_m)| {
        let stroke = small(1, Vec2::splat(0.6), width_m);
        let reach_m = narrow_reach_m(&stroke, &document.sketch.settings);
        let corners_m = [9600.0 - reach_m, 9600.0 + 2.0 * width_m + reach_m].map(Vec2::splat);
        median_ms(|| {
            tiles.borrow_mut().draft(depth, corners_m, std::slice::from_ref(&stroke), &[], &progress)
        })
    });
    let preview_ms = [800.0, 6000.0].map(|width_m| {
        let mut edited = document.clone();
        edited.sketch.strokes.push(small(0, Vec2::splat(0.6), width_m));
        median_ms(|| build_whole(&edited, &generator.follow(&edited, Some(&ground)), [COARSE_SAMPLES; 2]))
    });
    let [dab_draft_ms, dab_ms] = dab_among(strokes, &ground)?;
    let project = Project { document, ground: Some(ground), detail: None };
    Ok(Edits {
        strokes,
        draft_ms,
        preview_ms,
        dab_draft_ms,
        dab_ms,
        save_ms: median_ms(|| project.to_json()),
    })
}

/// The others are of four kinds, all over the map.
fn dab_among(dabs: usize, ground: &Arc<Ground>) -> Result<[f64; 2], Cancelled> {
    let effects =
        [Effect::Raise { rise_m: 5.0 }, Effect::Smooth, Effect::Terrace { step_m: 5.0 }, Effect::Roughen];
    let dab = |index: usize, middle| {
        Arc::new(Retouch::new(effects[index % effects.len()].clone(), vec![middle], DAB_RADIUS_M))
    };
    let (mut document, progress) = (Document::from(ground.sketch.clone()), Progress::default());
    document.sketch.strokes.truncate(5);
    document.retouches = (0..dabs).map(|index| dab(index, place(index as u64))).collect();
    let tiles = RefCell::new(TileCache::new(&document, ground, [1025; 2], &progress)?);
    tiles.borrow_mut().whole(&progress)?;

    let corners_m = [-2.0, 2.0].map(|radii| Vec2::splat(9600.0 + radii * DAB_RADIUS_M));
    let draft_ms =
        median_ms(|| tiles.borrow_mut().draft(0, corners_m, &[], &[dab(0, Vec2::splat(0.6))], &progress));
    let moves = Cell::new(0.0);
    let rest_ms = median_ms(|| {
        let mut edited = document.clone();
        edited.retouches.push(dab(0, Vec2::splat(0.6 + moves.replace(moves.get() + 1e-5))));
        let mut tiles = tiles.borrow_mut();
        tiles.follow(&edited, ground, &progress).and_then(|()| tiles.whole(&progress))
    });
    Ok([draft_ms, rest_ms])
}
