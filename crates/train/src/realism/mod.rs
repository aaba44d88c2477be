//! Training and measuring the realism score.

mod evaluation;
mod examples;
mod imitation;
mod made;

use std::path::Path;

use anyhow::{Context, Result};
use ridgeline_nets::Critic;
use ridgeline_terrain::{Class, Field, Norms};

pub use self::evaluation::RealismEvaluation;
use self::examples::MeasuredWindow;
use crate::atlas::Atlas;
use crate::fit::Supervised;
use crate::progress::say;
use crate::roc::Roc;
use crate::{TrainingPlan, regions};

/// One fold of this many is held back for validation.
const FOLDS: usize = 4;
const LEAST_LAND_SHARE: f32 = 0.05;
const MOST_VOID_SHARE: f32 = 0.05;

/// Trains on most of the regions to report on the rest, and then on them all.
pub(crate) fn train(plan: TrainingPlan, folder: &Path) -> Result<Critic> {
    let surveys = Atlas::load_as_surveyed(folder)?.surveys;
    let folds = regions::folds(folder, &surveys, FOLDS)?;
    say(format!("measuring {} real and made-up windows of {} maps", plan.examples, surveys.len()));
    let examples = examples::draw(&surveys, plan.examples, plan.seed);

    let (held_back, kept): (Vec<_>, Vec<_>) = examples.iter().partition(|example| folds[example.survey] == 0);
    if let Some(critic) = fit(&kept, plan) {
        let scored = |example: &&MeasuredWindow| {
            let classes = Class::ALL.map(|class| f32::from(class == example.class));
            (critic.evidence(&example.measures, classes), example.imitation.is_none())
        };
        if let Some(roc) = Roc::of(held_back.iter().map(scored)) {
            say(format!("AUC on regions held back: {:.4}; now training on every region", roc.area()));
        }
    }
    let all: Vec<_> = examples.iter().collect();
    fit(&all, plan)
        .with_context(|| format!("the maps in {} have too little land to learn from", folder.display()))
}

/// None without real examples.
fn fit(examples: &[&MeasuredWindow], plan: TrainingPlan) -> Option<Critic> {
    let norms = |class: Option<Class>| {
        let real = examples
            .iter()
            .filter(|it| it.imitation.is_none() && class.is_none_or(|class| it.class == class));
        Norms::of(&real.map(|example| example.measures).collect::<Vec<_>>())
    };
    let of_any_class = norms(None)?;
    let (rows, labels): (Vec<_>, Vec<_>) = examples
        .iter()
        .map(|example| (&example.measures.values()[..], usize::from(example.imitation.is_none())))
        .unzip();
    let fit = Supervised {
        smoothing: Some(0.02),
        weight_decay: Some(1.5e-4),
        ..Supervised::new(plan.steps, plan.seed)
    };
    let network = fit.perceptron(&rows, &labels, Critic::HIDDEN, 2);
    Some(Critic::new(network, &Class::ALL.map(|class| norms(Some(class)).unwrap_or(of_any_class))))
}

/// Whether a window has enough surveyed land to stand for real ground.
fn is_usable(heights_m: &Field, void_share: f32) -> bool {
    void_share <= MOST_VOID_SHARE
        && heights_m.map(|height_m| f32::from(height_m > 0.5)).mean() >= LEAST_LAND_SHARE
}
