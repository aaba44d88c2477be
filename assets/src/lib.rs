//! Ridgeline's trained weights and example projects.
//!
//! The files are statics, since every crate that used a constant would get a copy of it.

mod examples;

pub use examples::{EXAMPLES, Example, SCRIPT_EXAMPLES, ScriptExample};

/// The program's icon, as a PNG.
pub static ICON: &[u8] = include_bytes!("../icon.png");

/// The generator's U-Net. `generator/README.md` is its model card.
pub static GENERATOR_WEIGHTS: &[u8] = include_bytes!("../generator/generator.weights");

/// The detail network. `detail/README.md` is its model card.
pub static DETAIL_WEIGHTS: &[u8] = include_bytes!("../detail/detail.weights");

/// The feature network that scores terrain. `classifier/README.md` is its model card.
pub static CLASSIFIER_WEIGHTS: &[u8] = include_bytes!("../classifier/classifier.weights");

/// The convolutional classifier. It shares the feature network's model card.
pub static CNN_WEIGHTS: &[u8] = include_bytes!("../classifier/cnn.weights");

/// The network and the norms behind the realism score. It shares the feature network's model card.
pub static REALISM_WEIGHTS: &[u8] = include_bytes!("../classifier/realism.weights");
