//! The `ridgeline` binary on a bad day. `docs/stress.md` has the commands for the long runs.
#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

mod disks;
mod kills;
mod large;
mod names;
mod program;
