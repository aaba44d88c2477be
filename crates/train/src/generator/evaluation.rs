//! Tracing real ground, generating it again from the tracing, and comparing the two.

use std::fmt;
use std::path::Path;

use glam::Vec2;
use rayon::prelude::*;
use ridgeline_document::{Sketch, StrokeKind};
use ridgeline_formats::write_picture;
use ridgeline_pipeline::{Generator, Stage};
use ridgeline_terrain::{Field, Seed};
use serde::Serialize;

use super::sheet::{SHEET_SITES, sheet};
use super::{Sites, SketchedSurvey};
use crate::atlas::Atlas;

/// The blurs between which the octaves of relief lie.
const OCTAVE_BLURS_CELLS: [f32; 5] = [0.75, 1.5, 3.0, 6.0, 12.0];

/// Means over the patches.
#[derive(Debug, Serialize)]
pub struct GeneratorEvaluation {
    patches: usize,
    /// The RMS distance from the real ground, as a share of its range.
    height_error: f32,
    /// The RMS difference between two seeds, as a share of the real ground's range.
    variety: f32,
    /// For each octave, finest first, how much stronger it is than in the real ground.
    octaves_db: [f32; 4],
    made: Traits,
    real: Traits,
}

/// What can be measured of one map without its twin.
#[derive(Debug, Serialize)]
struct Traits {
    /// The share of ridge and river that stands above, or lies below, the ground 8 cells to both sides.
    strokes_kept: f32,
    /// The share of the map that would flood.
    undrained: f32,
    /// The skewness of the relief at 3 to 6 cells: negative where valleys are sharper than crests.
    skewness: f32,
    /// The mean slope.
    slope: f32,
}

impl GeneratorEvaluation {
    /// Measures `generator` on `patches` from the maps in `folder`, and draws some at `sheet_path`.
    pub fn of(
        generator: &Generator,
        stage: Stage,
        folder: &Path,
        patches: usize,
        sheet_path: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let sites = Sites::new(Atlas::load(folder)?, None)?;
        let site = |index: usize| sites.get(Seed::new(index as u64).named("evaluation"));
        if let Some(path) = sheet_path {
            write_picture(
                &sheet(generator, stage, &(0..patches.min(SHEET_SITES)).map(site).collect::<Vec<_>>())?,
                path,
            )?;
        }
        let each: Vec<_> =
            (0..patches).into_par_iter().map(|index| Self::of_one(generator, stage, site(index))).collect();
        let mean = |measure: &dyn Fn(&Self) -> f32| each.iter().map(measure).sum::<f32>() / patches as f32;
        let traits = |of: fn(&Self) -> &Traits| Traits {
            strokes_kept: mean(&|one| of(one).strokes_kept),
            undrained: mean(&|one| of(one).undrained),
            skewness: mean(&|one| of(one).skewness),
            slope: mean(&|one| of(one).slope),
        };
        Ok(Self {
            patches,
            height_error: mean(&|one| one.height_error),
            variety: mean(&|one| one.variety),
            octaves_db: std::array::from_fn(|octave| mean(&|one| one.octaves_db[octave])),
            made: traits(|one| &one.made),
            real: traits(|one| &one.real),
        })
    }

    fn of_one(
        generator: &Generator,
        stage: Stage,
        SketchedSurvey { ground, mut sketch }: SketchedSurvey,
    ) -> Self {
        let (real_m, made_m) = (&ground.heights_m, &generator.ground(&sketch, stage).heights_m);
        sketch.settings.seed += 1;
        let (lowest_m, highest_m) = real_m.range();
        let distance = |other_m: &Field| (made_m - other_m).rms() / (highest_m - lowest_m).max(1.0);
        let strength_db = |heights_m, index| 20.0 * octave(heights_m, index).rms().max(1e-3).log10();
        Self {
            patches: 1,
            height_error: distance(real_m),
            variety: distance(&generator.ground(&sketch, stage).heights_m),
            octaves_db: std::array::from_fn(|index| strength_db(made_m, index) - strength_db(real_m, index)),
            made: Traits::of(made_m, ground.cell_m, &sketch),
            real: Traits::of(real_m, ground.cell_m, &sketch),
        }
    }
}

impl Traits {
    fn of(heights_m: &Field, cell_m: f32, sketch: &Sketch) -> Self {
        let relief_m = octave(heights_m, 2);
        Self {
            strokes_kept: strokes_kept(heights_m, sketch),
            undrained: heights_m.pond_depths(None).map(|depth_m| f32::from(depth_m > 0.1)).mean(),
            skewness: relief_m.map(|relief_m| relief_m.powi(3)).mean() / relief_m.rms().max(1e-3).powi(3),
            slope: heights_m.steepness().mean() / cell_m,
        }
    }
}

fn strokes_kept(heights_m: &Field, sketch: &Sketch) -> f32 {
    let (mut kept, mut count) = (0, 0);
    for stroke in &sketch.strokes {
        let upward = if stroke.kind == StrokeKind::River { -1.0 } else { 1.0 };
        for [from, to] in stroke.points.array_windows() {
            let [from, to] = [from, to].map(|point| point.position * heights_m.span());
            let aside = 8.0 * (to - from).normalize_or(Vec2::X).perp();
            let stands_out =
                |side: Vec2| upward * (heights_m.sample(from) - heights_m.sample(from + side)) > 0.0;
            kept += usize::from(stands_out(aside) && stands_out(-aside));
            count += 1;
        }
    }
    if count == 0 { 1.0 } else { kept as f32 / count as f32 }
}

fn octave(heights_m: &Field, index: usize) -> Field {
    let [fine_m, coarse_m] = [index, index + 1].map(|blur| heights_m.blurred(OCTAVE_BLURS_CELLS[blur]));
    &fine_m - &coarse_m
}

impl fmt::Display for GeneratorEvaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { patches, height_error, variety, octaves_db, made, real } = self;
        writeln!(out, "patches       {patches}")?;
        writeln!(out, "height error  {height_error:.3} of the range")?;
        writeln!(out, "variety       {variety:.3} of the range")?;
        writeln!(
            out,
            "octaves       {} dB, finest first",
            octaves_db.map(|db| format!("{db:+.1}")).join(" ")
        )?;
        writeln!(out, "\n{:14}{:>7}{:>7}", "", "made", "real")?;
        let rows = [
            ("strokes kept", made.strokes_kept, real.strokes_kept),
            ("undrained", made.undrained, real.undrained),
            ("skewness", made.skewness, real.skewness),
            ("slope", made.slope, real.slope),
        ];
        rows.iter().try_for_each(|(name, made, real)| writeln!(out, "{name:14}{made:7.3}{real:7.3}"))
    }
}
