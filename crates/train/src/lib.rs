//! Data sets, training and evaluation for Ridgeline's networks.
#![warn(clippy::print_stderr, reason = "it panics on a closed pipe; use `progress::say`")]

mod amplifier;
mod atlas;
mod chance;
mod checkpoint;
mod classifier;
mod detail;
mod fit;
mod gan;
mod generator;
mod losses;
mod plan;
mod progress;
mod realism;
mod regions;
mod roc;
mod scoring;
mod table;

pub use amplifier::AmplifierEvaluation;
pub use classifier::{ClassifierEvaluation, CrossValidation};
pub use detail::{DetailEvaluation, DetailRecipe, DetailRun};
pub use generator::{GeneratorEvaluation, GeneratorRun, Recipe};
pub use plan::TrainingPlan;
pub use realism::RealismEvaluation;
pub use scoring::ScoringNetwork;
