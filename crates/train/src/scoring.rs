//! Training the networks that score terrain.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use ridgeline_formats::write_whole;

use crate::{TrainingPlan, classifier, realism};

/// A network behind the score.
#[derive(Clone, Copy, Debug)]
pub enum ScoringNetwork {
    /// The feature network.
    Classifier,
    /// The convolutional classifier.
    Cnn,
    /// The critic of realism.
    Realism,
}

impl ScoringNetwork {
    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classifier => "classifier",
            Self::Cnn => "cnn",
            Self::Realism => "realism",
        }
    }

    /// The plan behind the weights that ship.
    pub fn shipped_plan(self) -> TrainingPlan {
        let (examples, steps) = match self {
            Self::Classifier => (60_000, 10_000),
            Self::Cnn => (40_000, 4000),
            Self::Realism => (12_000, 12_000),
        };
        TrainingPlan { examples, steps, seed: 1 }
    }

    /// Trains on the maps in `folder`, and writes the weights to `output`.
    pub fn train(self, plan: TrainingPlan, folder: &Path, output: &Path) -> Result<()> {
        ensure!(plan.examples > 0, "training needs at least one example");
        let weights = match self {
            Self::Classifier => classifier::train_on_features(plan, folder)?.to_bytes()?,
            Self::Cnn => classifier::train_on_thumbnails(plan, folder)?.to_bytes()?,
            Self::Realism => realism::train(plan, folder)?.to_bytes()?,
        };
        Ok(write_whole(output, |out| out.write_all(&weights))?)
    }
}
