//! Heightmaps in and out.
//!
//! [`read_map`] recognises a file by its content and hands it to the module of that format. Every
//! writer goes through [`write_whole`].

mod archive;
mod atomic;
mod error;
mod geo;
mod hgt;
mod map;
mod picture;
mod png;
mod read;
mod tiff;
mod voids;

pub use atomic::write_whole;
pub use error::{Problem, ReadError, WriteError};
pub use map::{Facts, Map, Note, Unit};
pub use read::{MAP_EXTENSIONS, read_map, read_picture};

pub use crate::png::{write_picture, write_png};
pub use crate::tiff::write_tiff;
