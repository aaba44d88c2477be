//! The `ridgeline` binary.
fn main() {}
