//! Data sets, training and evaluation for Ridgeline's networks.

mod amplifier;
mod atlas;
mod classifier;
mod generator;
mod progress;

pub use amplifier::AmplifierEvaluation;
pub use classifier::{ClassifierEvaluation, ClassifierPlan};
pub use generator::{GeneratorEvaluation, GeneratorRun, Recipe};
