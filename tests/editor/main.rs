//! The editor, driven as a user drives it: by pointer, keys and the names of its controls.
//!
//! These need a graphics adapter. Mesa's software Vulkan will do.

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail it too")]

mod basics;
mod detail;
mod dressing;
mod edits;
mod files;
mod habits;
#[cfg(unix)]
mod kills;
mod level;
mod map;
mod random;
mod real_ground;
mod scores;
mod scripts;
mod snapshots;
mod strokes;
#[path = "../tile_server.rs"]
#[expect(dead_code, reason = "the command line's tests use the rest")]
mod tile_server;
mod user;
mod view_3d;
