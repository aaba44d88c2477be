//! Ridgeline's trained weights and example projects.

mod examples;

pub use examples::{EXAMPLES, Example, SCRIPT_EXAMPLES, ScriptExample};

/// The program's icon, as a PNG.
pub const ICON: &[u8] = include_bytes!("../icon.png");

/// The generator's U-Net. `generator/README.md` is its model card.
pub const GENERATOR_WEIGHTS: &[u8] = include_bytes!("../generator/generator.weights");

/// The detail network. `detail/README.md` is its model card.
pub const DETAIL_WEIGHTS: &[u8] = include_bytes!("../detail/detail.weights");

/// The feature network that scores terrain. `classifier/README.md` is its model card.
pub const CLASSIFIER_WEIGHTS: &[u8] = include_bytes!("../classifier/classifier.weights");

/// The convolutional classifier. It shares the feature network's model card.
pub const CNN_WEIGHTS: &[u8] = include_bytes!("../classifier/cnn.weights");

/// The network and the norms behind the realism score. It shares the feature network's model card.
pub const REALISM_WEIGHTS: &[u8] = include_bytes!("../classifier/realism.weights");
