//! Ridgeline's burn networks and their fast kernels.
//!
//! [`Sculptor`] and [`Detailer`] are all that making terrain needs. The items with burn's types in their
//! signatures are for training.

mod classifier;
mod cnn;
mod critic;
mod detail;
mod extension;
mod filters;
mod kernels;
mod layer;
mod ops;
mod patch_gan;
mod perceptron;
mod processor;
mod quantised;
mod sculptor;
mod tensors;
mod unet;
mod variant;
mod weights;

pub use classifier::Classifier;
pub use cnn::Cnn;
pub use critic::Critic;
pub use detail::{DetailGan, DetailNet, Detailer, Judgement};
pub use filters::{blurred, derivatives, halved, stencils, without_checkerboard};
pub use ops::Kernels;
pub use patch_gan::PatchGan;
pub use perceptron::Perceptron;
pub use processor::Processor;
pub use sculptor::{Sculptor, SculptorError};
pub use tensors::images;
pub use unet::{Channels, Context, Fine, Input, UNet};
pub use variant::Variant;
pub use weights::WeightsError;
