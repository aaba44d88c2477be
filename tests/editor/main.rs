//! The editor, driven as a user drives it: by pointer, keys and the names of its controls.
//!
//! These need a graphics adapter. Mesa's software Vulkan will do.

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail it too")]

mod basics;
mod detail;
mod habits;
mod map;
mod real_ground;
mod strokes;
mod user;
mod view_3d;
