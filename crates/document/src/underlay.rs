//! A picture that the user traces by hand.

use std::sync::Arc;

/// A picture shown under the strokes. The project keeps a copy, so its file may be moved or deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct Underlay {
    /// The name of the file that it came from.
    pub name: String,
    /// A PNG or a JPEG.
    pub picture: Arc<Vec<u8>>,
    /// How much it hides the generated land, from 0 to 1.
    pub opacity: f32,
}

impl Underlay {
    /// The opacity of a picture that was just laid down.
    pub const DEFAULT_OPACITY: f32 = 0.5;
}
