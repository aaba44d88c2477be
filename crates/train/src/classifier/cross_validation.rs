//! Ten-fold cross-validation of the feature network, and the paper's table of feature sets.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use burn::tensor::Device;
use indicatif::ProgressIterator;
use ridgeline_nets::Classifier;
use ridgeline_terrain::{Class, FeatureSet, Features, Label};
use serde::Serialize;

use super::confusion::{Tally, percent};
use super::examples::{self, Labelled};
use super::test_patches;
use crate::atlas::Atlas;
use crate::fit::{Supervised, matrix};
use crate::{TrainingPlan, regions};

const FOLDS: usize = 10;
const HIDDEN: [usize; 4] = [10, 20, 30, 40];
/// The table has 44 cells of ten networks each, so each gets this share of the steps.
const TABLE_HASTE: usize = 10;

/// How networks that are trained on all regions but some do on those.
#[derive(Debug, Serialize)]
pub struct CrossValidation {
    folds: usize,
    /// Of the design that ships.
    #[serde(flatten)]
    tally: Tally,
    hidden_neurons: [usize; 4],
    feature_sets: Vec<Ablation>,
}

#[derive(Debug, Serialize)]
struct Ablation {
    left_out: Vec<&'static str>,
    inputs: usize,
    /// Over all patches, for each number of hidden neurons.
    accuracy: [Option<f32>; 4],
}

/// Features, measured once for every network.
struct Folds {
    fold_of_survey: Vec<usize>,
    examples: Vec<Labelled<Features>>,
    /// The test patches of each fold.
    patches: Vec<Vec<(Features, Label)>>,
}

impl CrossValidation {
    /// The plan behind the figures in the model card.
    pub const PLAN: TrainingPlan = TrainingPlan { examples: 15_000, steps: 3000, seed: 1 };

    /// Trains and tests on the maps in `folder`, split by region.
    pub fn of(plan: TrainingPlan, folder: &Path) -> Result<Self> {
        let folds = Folds::new(plan, folder)?;
        let fit = Supervised { shows_progress: false, ..Supervised::new(plan.steps, plan.seed) };
        let [tally] = folds.tallies(FeatureSet::BEST, [Classifier::HIDDEN], fit);
        let hasty =
            Supervised { steps: plan.steps.div_ceil(TABLE_HASTE), batch: 128, first_rate: 0.04, ..fit };
        let row = |set: FeatureSet| Ablation {
            left_out: set.left_out(),
            inputs: set.count(),
            accuracy: folds.tallies(set, HIDDEN, hasty).map(|tally| tally.all.accuracy()),
        };
        let feature_sets = FeatureSet::COMPARED.into_iter().progress().map(row).collect();
        Ok(Self { folds: folds.patches.len(), tally, hidden_neurons: HIDDEN, feature_sets })
    }
}

impl Folds {
    fn new(plan: TrainingPlan, folder: &Path) -> Result<Self> {
        let surveys = Atlas::load(folder)?.surveys;
        let fold_of_survey = regions::folds(folder, &surveys, FOLDS)?;
        let count = fold_of_survey.iter().max().map_or(0, |last| last + 1);
        ensure!(count > 1, "{} has one region; cross-validation needs maps of two or more", folder.display());
        let mut patches = vec![Vec::new(); count];
        for (survey, &fold) in surveys.iter().zip(&fold_of_survey) {
            let measured = test_patches(survey)
                .map(|(terrain, label)| (Features::of(&terrain.ground.heights_m, 0.0), label));
            patches[fold].extend(measured);
        }
        let examples = examples::features(&surveys, plan.examples.max(surveys.len()), plan.seed);
        Ok(Self { fold_of_survey, examples, patches })
    }

    /// For each width, the answers on every fold of a network that was trained on the others.
    fn tallies<const N: usize>(&self, set: FeatureSet, widths: [usize; N], fit: Supervised) -> [Tally; N] {
        let inputs: Vec<_> =
            self.examples.iter().map(|example| Classifier::input(&example.input, set)).collect();
        let mut tallies = widths.map(|_| Tally::default());
        for (fold, patches) in self.patches.iter().enumerate().filter(|(_, patches)| !patches.is_empty()) {
            let (rows, labels): (Vec<_>, Vec<_>) = (self.examples.iter().zip(&inputs))
                .filter(|(example, _)| self.fold_of_survey[example.survey] != fold)
                .map(|(example, input)| (input.as_slice(), example.class as usize))
                .unzip();
            let tests: Vec<_> =
                patches.iter().map(|(features, _)| Classifier::input(features, set)).collect();
            let tests = matrix(&tests.iter().map(Vec::as_slice).collect::<Vec<_>>(), &Device::flex());
            for (tally, hidden) in tallies.iter_mut().zip(widths) {
                let network = fit.perceptron(&rows, &labels, hidden, Class::ALL.len());
                let answers = network.forward(tests.clone()).argmax(1).into_data();
                for (&(_, label), answer) in patches.iter().zip(answers.iter::<i64>()) {
                    tally.count(label, Class::ALL[answer as usize]);
                }
            }
        }
        tallies
    }
}

impl fmt::Display for CrossValidation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "Feature network, in {} folds by region\n{}", self.folds, self.tally)?;
        let widths = self.hidden_neurons.map(|hidden| format!("{hidden:>9}")).concat();
        writeln!(out, "Accuracy over all patches, by hidden neurons\ninputs{widths}  left out")?;
        for Ablation { left_out, inputs, accuracy } in &self.feature_sets {
            let cells = accuracy.map(|accuracy| format!("{:>9}", percent(accuracy))).concat();
            let left_out = if left_out.is_empty() { "nothing".into() } else { left_out.join(", ") };
            writeln!(out, "{inputs:>6}{cells}  {left_out}")?;
        }
        Ok(())
    }
}
