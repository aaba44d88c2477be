//! The options that several commands share.

pub(crate) mod heightmap;
pub(crate) mod ink;
pub(crate) mod input;
pub(crate) mod network;
pub(crate) mod target;
pub(crate) mod until;
pub(crate) mod values;
mod window;

use std::fmt::Display;

use clap::error::ErrorKind;

/// Bad usage that clap cannot see for itself, such as two values that do not go together.
pub(crate) fn misuse(message: impl Display) -> anyhow::Error {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{message}\n")).into()
}
