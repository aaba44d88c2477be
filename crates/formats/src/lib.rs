//! Heightmaps and meshes in and out, and what each game engine expects of them.
//!
//! [`read_map`] recognises a file by its content and hands it to the module of that format. An [`Export`]
//! cuts a terrain into sheets and hands each to the same modules. No file is replaced until all are written.

mod archive;
mod ascii_grid;
mod atomic;
mod draft_folder;
mod encoding;
mod error;
mod export;
mod exr;
mod geo;
mod geojson;
mod glb;
mod hgt;
mod levels;
mod map;
mod memory;
mod note;
mod obj;
mod picture;
mod placements;
mod png;
mod raw;
mod read;
mod scale;
mod sink;
mod size;
mod terrain_party;
mod tiff;
mod voids;

pub use atomic::write_whole;
pub use encoding::Encoding;
pub use error::{Problem, ReadError, WriteError};
pub use export::{
    EXPORT_SAMPLES, Export, ExportError, ExportFormat, Extra, Number, Picture, PlanError, Preset, Summary,
};
pub use map::{Facts, Map, Unit};
pub use note::Note;
pub use raw::ByteOrder;
pub use read::{Hints, MAP_EXTENSIONS, read_map, read_map_with, read_picture, read_terrarium_tile};
pub use sink::Sink;
pub use size::IMPORT_SAMPLES;

pub use crate::png::write_picture;
