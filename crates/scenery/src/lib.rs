//! What covers the ground. No files, no windows.

mod climate;

pub use climate::{Bands, Climate, Palette};
