//! The `ridgeline` binary, run as a user runs it.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

mod edits;
mod exports;
mod folder;
mod generate;
mod places;
mod scores;
mod scripts;
mod shell;
#[path = "../tile_server.rs"]
mod tile_server;
mod training;
mod views;
mod windows;

use self::folder::Folder;
