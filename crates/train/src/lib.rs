//! Data sets, training and evaluation for Ridgeline's networks.

mod atlas;
mod generator;
mod progress;

pub use generator::{GeneratorRun, Recipe};
