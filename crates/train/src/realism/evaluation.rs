//! How well the realism score ranks real ground above imitations of it.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use ridgeline_pipeline::{Score, Scorer};
use ridgeline_terrain::{Class, Heightfield, Label, Terrain};
use serde::Serialize;

use super::imitation::Imitation;
use super::is_usable;
use crate::atlas::{Atlas, Survey};
use crate::chance::rng_for;
use crate::roc::Roc;

/// The realism of a set of maps, and of imitations with the same heights.
#[derive(Debug, Serialize)]
pub struct RealismEvaluation {
    patches: usize,
    classes: [&'static str; 3],
    real: Spread,
    imitations: Vec<Ranking>,
}

#[derive(Debug, Serialize)]
struct Spread {
    median: f32,
    /// The share that scores [`Score::CONVINCING`] or more.
    convincing: f32,
}

#[derive(Debug, Serialize)]
struct Ranking {
    kind: &'static str,
    trained_on: bool,
    #[serde(flatten)]
    spread: Spread,
    /// The chance that a real patch outscores one of these.
    auc: Option<f32>,
    auc_by_class: [Option<f32>; 3],
}

/// The scores of one patch and of each of its imitations.
struct Trial {
    class: Class,
    real: f32,
    imitations: [f32; Imitation::TESTED.len()],
}

impl RealismEvaluation {
    /// Scores half-overlapping patches of each map in `folder`, on its own cells.
    pub fn of(scorer: &Scorer, folder: &Path) -> Result<Self> {
        let surveys = Atlas::load_as_surveyed(folder)?.surveys;
        let trials: Vec<_> = surveys
            .par_iter()
            .enumerate()
            .flat_map_iter(|(index, survey)| trials(scorer, survey, index))
            .collect();
        ensure!(!trials.is_empty(), "the maps in {} have too little land to measure", folder.display());
        let ranking = |(kind, imitation): (usize, &Imitation)| {
            let auc = |class: Option<Class>| {
                let trials = trials.iter().filter(|trial| class.is_none_or(|class| trial.class == class));
                Roc::of(trials.flat_map(|trial| [(trial.real, true), (trial.imitations[kind], false)]))
                    .map(|roc| roc.area())
            };
            Ranking {
                kind: imitation.name(),
                trained_on: imitation.is_trained_on(),
                spread: Spread::of(trials.iter().map(|trial| trial.imitations[kind]).collect()),
                auc: auc(None),
                auc_by_class: Class::ALL.map(Some).map(auc),
            }
        };
        Ok(Self {
            patches: trials.len(),
            classes: Class::ALL.map(Class::name),
            real: Spread::of(trials.iter().map(|trial| trial.real).collect()),
            imitations: Imitation::TESTED.iter().enumerate().map(ranking).collect(),
        })
    }
}

fn trials(scorer: &Scorer, survey: &Survey, index: usize) -> impl Iterator<Item = Trial> {
    let mut rng = rng_for(0, index);
    survey.patches().filter(|patch| is_usable(&patch.ground.heights_m, patch.void_share)).map(move |patch| {
        let Heightfield { heights_m, cell_m } = patch.ground;
        let realism = |heights_m| scorer.score(&Terrain::new(Heightfield { heights_m, cell_m }, 0.0)).realism;
        Trial {
            class: Label::of(&heights_m, 0.0).class(),
            imitations: Imitation::TESTED.map(|imitation| realism(imitation.of(&heights_m, &mut rng))),
            real: realism(heights_m),
        }
    })
}

impl Spread {
    fn of(mut scores: Vec<f32>) -> Self {
        scores.sort_by(f32::total_cmp);
        let convincing = scores.iter().filter(|&&score| score >= Score::CONVINCING).count();
        Self { median: scores[scores.len() / 2], convincing: convincing as f32 / scores.len() as f32 }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:>8.3}{:>11.1}%", self.median, 100.0 * self.convincing)
    }
}

impl fmt::Display for RealismEvaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |auc: Option<f32>| auc.map_or(format!("{:>10}", "none"), |auc| format!("{auc:>10.4}"));
        let classes = self.classes.map(|class| format!("{class:>10}")).concat();
        writeln!(
            out,
            "{} patches of each kind\n{:10}  median  convincing{:>10}{classes}",
            self.patches, "", "AUC"
        )?;
        writeln!(out, "{:<10}{}", "real", self.real)?;
        for Ranking { kind, trained_on, spread, auc, auc_by_class } in &self.imitations {
            let remark = if *trained_on { "" } else { "  never trained on" };
            writeln!(out, "{kind:<10}{spread}{}{}{remark}", cell(*auc), auc_by_class.map(cell).concat())?;
        }
        Ok(())
    }
}
