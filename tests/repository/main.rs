//! What the repository's pages say of it is true.
#![expect(clippy::unwrap_used, reason = "a test's helpers may fail it too")]

mod architecture;
mod links;

use std::path::Path;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}
