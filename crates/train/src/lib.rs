//! Data sets, training and evaluation for Ridgeline's networks.

mod atlas;
mod classifier;
mod generator;
mod progress;

pub use classifier::{ClassifierEvaluation, ClassifierPlan};
pub use generator::{GeneratorEvaluation, GeneratorRun, Recipe};
