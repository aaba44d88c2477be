//! Heightmaps and meshes in and out, and what each game engine expects of them.
//!
//! [`read_map`] recognises a file by its content and hands it to the module of that format, which reports
//! only what the file states. One place then settles what is left unsaid, and notes it. An [`Export`] cuts a
//! terrain into sheets and hands each to the same modules. No file is replaced until all are written.

mod artwork;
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
mod godot;
mod hgt;
mod hints;
mod levels;
mod limits;
mod logged;
mod map;
mod markers;
mod note;
mod obj;
mod path;
mod picture;
mod placements;
mod png;
mod raster;
mod raw;
mod read;
mod scale;
mod shades;
mod sheet;
mod sidecar;
mod sink;
mod size;
mod spikes;
mod svg;
mod terraces;
mod text;
mod tiff;
mod tiling;
mod voids;
mod xyz;

pub use artwork::{Artwork, PICTURE_EXTENSIONS, read_artwork, unpack_picture};
pub use atomic::{write_expendable, write_whole};
pub use encoding::Encoding;
pub use error::{Problem, ReadError, WriteError};
pub use export::{
    EXPORT_SAMPLES, Export, ExportError, ExportFormat, Extra, Fit, Number, Picture, PlanError, Preset,
    Summary, TILED_SAMPLES, holding, roomy,
};
pub use geo::{LengthUnit, MapUnit};
pub use hints::{ByteOrder, Hints, NoData, SampleType};
pub use limits::IMPORT_SAMPLES;
pub use logged::log_failure;
pub use map::{Facts, Map, Unit};
pub use note::{Note, Question};
pub use path::extension;
pub use read::{MAP_EXTENSIONS, is_companion, read_elevation_tile, read_map, read_map_with, read_tiles};
pub use sink::Sink;
pub use spikes::Spikes;
pub use svg::Vectors;
pub use tiling::Tiling;

pub use crate::png::write_picture;
