//! What stands on finished land.

mod kinds;

pub use kinds::{Species, Texture};
