//! The repository agrees with itself: its pages with its code, and its shaders with its exports.
#![expect(clippy::unwrap_used, reason = "a test's helpers may fail it too")]

mod architecture;
mod cycles;
mod links;

use std::path::Path;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}
