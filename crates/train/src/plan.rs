//! How much to train a network that scores.

/// How much to train.
#[derive(Clone, Copy, Debug)]
pub struct TrainingPlan {
    /// Windows to draw from the maps.
    pub examples: usize,
    /// Steps of the optimiser.
    pub steps: usize,
    /// Decides the windows, the first weights and the batches.
    pub seed: u64,
}
