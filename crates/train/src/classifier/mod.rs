//! Training and measuring the two classifiers.

mod confusion;
mod cross_validation;
mod evaluation;
mod examples;
mod pictures;

use std::path::Path;

use anyhow::Result;
use ridgeline_nets::{Classifier, Cnn, images};
use ridgeline_terrain::{Class, FeatureSet, Label, Terrain};

pub use self::cross_validation::CrossValidation;
pub use self::evaluation::ClassifierEvaluation;
use crate::TrainingPlan;
use crate::atlas::{Atlas, Survey};
use crate::fit::Supervised;
use crate::progress::say;

pub(crate) fn train_on_features(plan: TrainingPlan, folder: &Path) -> Result<Classifier> {
    let surveys = Atlas::load(folder)?.surveys;
    say(format!("measuring {} windows of {} maps", plan.examples, surveys.len()));
    let (rows, labels): (Vec<_>, Vec<_>) = examples::features(&surveys, plan.examples, plan.seed)
        .iter()
        .map(|example| (Classifier::input(&example.input, FeatureSet::BEST), example.class as usize))
        .unzip();
    let rows: Vec<_> = rows.iter().map(Vec::as_slice).collect();
    Ok(Classifier(Supervised::new(plan.steps, plan.seed).perceptron(
        &rows,
        &labels,
        Classifier::HIDDEN,
        Class::ALL.len(),
    )))
}

pub(crate) fn train_on_thumbnails(plan: TrainingPlan, folder: &Path) -> Result<Cnn> {
    let surveys = Atlas::load(folder)?.surveys;
    say(format!("cutting {} windows of {} maps", plan.examples, surveys.len()));
    let examples = examples::thumbnails(&surveys, plan.examples, plan.seed);
    let labels: Vec<_> = examples.iter().map(|example| example.class as usize).collect();
    let fit = Supervised { batch: 48, first_rate: 0.003, ..Supervised::new(plan.steps, plan.seed) };
    let device = fit.device();
    Ok(fit.run(Cnn::new(&device), &labels, |cnn, batch| {
        cnn.forward(images(batch.iter().map(|&example| &examples[example].input.0), &device))
    }))
}

/// The unchanged ground that classifiers are tested on. Open sea is too easy to count.
fn test_patches(survey: &Survey) -> impl Iterator<Item = (Terrain, Label)> {
    survey.patches().filter_map(|patch| {
        let label = Label::of(&patch.ground.heights_m, 0.0);
        (label.sea_share < 1.0).then(|| (Terrain::new(patch.ground, 0.0), label))
    })
}
