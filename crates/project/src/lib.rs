//! Opening and saving projects, reading sketches and real places into them, and exporting their land.

mod disk;
mod drawing;
mod export;
mod file_error;
mod files;
mod height_range;
mod place;
mod script;
mod stamp;

pub use drawing::{Colour, Drawing, Found, Legend, Meaning};
pub use export::{export, export_document, export_map, steep_roads};
pub use file_error::FileError;
pub use files::{
    Opened, PROJECT_EXTENSION, PROJECT_EXTENSIONS, holds_work, is_project_path, open, open_with,
    read_drawing, save_project, stored,
};
pub use height_range::height_range_m;
pub use place::{Location, Place, PlaceError, TileSource};
pub use script::{SCRIPT_EXTENSIONS, ScriptFile, save_script};
pub use stamp::{StampShelf, part_of, read_place, read_stamp, stamp_files, stamp_of};
