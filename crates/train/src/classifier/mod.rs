//! Training and measuring the feature network.

mod evaluation;
mod examples;
mod fit;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
pub use evaluation::ClassifierEvaluation;
use ridgeline_formats::write_whole;

use crate::atlas::Atlas;

/// How much to train the classifier.
#[derive(Clone, Copy, Debug)]
pub struct ClassifierPlan {
    /// Windows to draw from the maps.
    pub examples: usize,
    /// Steps of the optimiser.
    pub steps: usize,
    /// Decides the windows, the first weights and the batches.
    pub seed: u64,
}

impl ClassifierPlan {
    /// The plan behind the weights that ship.
    pub const SHIPPED: Self = Self { examples: 60_000, steps: 10_000, seed: 1 };

    /// Trains on the maps in `folder`, and writes the weights to `output`.
    pub fn train(self, folder: &Path, output: &Path) -> Result<()> {
        ensure!(self.examples > 0, "training needs at least one example");
        let maps: Vec<_> = Atlas::load(folder)?.surveys.into_iter().map(|survey| survey.ground).collect();
        eprintln!("measuring {} windows of {} maps", self.examples, maps.len());
        let (features, classes) = examples::draw(&maps, self.examples, self.seed);
        let weights = fit::fit(&features, &classes, self.steps, self.seed).to_bytes()?;
        Ok(write_whole(output, |out| out.write_all(&weights))?)
    }
}
