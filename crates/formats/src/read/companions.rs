//! The files beside a map that give its place, its units or its mask.

use std::path::{Path, PathBuf};

use glam::DAffine2;

use super::{extension, name_of, open};
use crate::geo::{self, Crs};
use crate::raster::Raster;
use crate::text::{number, text_of};
use crate::{Note, tiff};

/// GDAL's `.aux.xml` may hold histograms. The others are a few lines.
const MOST_BYTES: u64 = 1 << 20;

/// Whether a file of this name only goes with a map, and is none itself.
pub fn is_companion(path: &Path) -> bool {
    let own = extension(path);
    ["hdr", "prj", "stx", "msk", "ovr", "wld", "tfw", "tifw", "pgw", "pngw", "jgw", "bpw", "blw"]
        .contains(&&*own)
        || own == "xml" && path.with_extension("").extension().is_some()
}

/// The files that other programs have put beside the map at `path`, and would go on believing if it were replaced.
pub(crate) fn describing(path: &Path) -> impl Iterator<Item = PathBuf> {
    let added = ["aux.xml", "ovr", "msk"].map(|ending| path.with_added_extension(ending));
    added.into_iter().filter(|file| file.is_file()).chain(world_file_of(path))
}

/// Fills in what `raster` does not say itself.
pub(super) fn read(path: &Path, raster: &mut Raster) {
    match &raster.ours {
        Some(ours) if ours.is_georeferenced => {}
        Some(_) => place_export(path, raster),
        None => {
            let gdal_xml = Some(path.with_added_extension("aux.xml")).filter(|file| file.is_file());
            if let Some(file) = gdal_xml.filter(|file| read_gdal_xml(file, raster).is_none()) {
                raster.notes.push(Note::IgnoredCompanion(name_of(&file)));
            }
            if let Some(file) = world_file_of(path).filter(|_| raster.transform.is_none()) {
                raster.transform = world_transform(&file);
                raster
                    .notes
                    .extend(raster.transform.is_none().then(|| Note::IgnoredCompanion(name_of(&file))));
            }
            read_system(path, raster);
            let mask = open(&path.with_added_extension("msk")).and_then(|file| tiff::read(file, None));
            mask.into_iter().for_each(|mask| tiff::hide(&mut raster.samples, &mask.samples));
        }
    }
}

/// Gives one of our own maps the place that the user has given it since. An older world file is another map's.
fn place_export(path: &Path, raster: &mut Raster) {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let later = world_file_of(path).filter(|file| modified(file) >= modified(path));
    if let (Some(transform), Some(ours)) = (later.and_then(|file| world_transform(&file)), &mut raster.ours) {
        (raster.transform, raster.spacing_m, ours.is_georeferenced) = (Some(transform), None, true);
        read_system(path, raster);
    }
}

fn read_system(path: &Path, raster: &mut Raster) {
    if raster.transform.is_some()
        && !raster.crs.has_a_place()
        && let Some(text) = text_beside(path, "prj")
    {
        raster.crs = Crs::parse(&text).unwrap_or_else(|| raster.crs.clone());
        raster.notes.extend((!raster.crs.has_a_place()).then_some(Note::UnknownSystem));
    }
}

/// The file that is named as `path` is, but for its `extension` in either case.
fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    [extension, &extension.to_uppercase()]
        .map(|it| path.with_extension(it))
        .into_iter()
        .find(|it| it.is_file())
}

pub(super) fn text_beside(path: &Path, extension: &str) -> Option<String> {
    text_of(&beside(path, extension)?, MOST_BYTES)
}

/// For a `.tif`, that is a `.tfw`, a `.tifw` or a `.wld`.
fn world_file_of(path: &Path) -> Option<PathBuf> {
    let own = extension(path);
    let short: String = own.chars().take(1).chain(own.chars().last()).chain(['w']).collect();
    [&short, &format!("{own}w"), "wld"].into_iter().find_map(|extension| beside(path, extension))
}

fn world_transform(world_file: &Path) -> Option<DAffine2> {
    let text = text_of(world_file, MOST_BYTES)?;
    let numbers = text.split_whitespace().map(number).collect::<Option<Vec<_>>>()?;
    numbers.first_chunk().map(DAffine2::from_cols_array)
}

/// What GDAL and ArcGIS keep beside a file that has no room for it. `None` if `file` is not XML.
fn read_gdal_xml(file: &Path, raster: &mut Raster) -> Option<()> {
    let xml = text_of(file, MOST_BYTES)?;
    let document = roxmltree::Document::parse(&xml).ok()?;
    let text =
        |name: &str| document.descendants().find(|node| node.has_tag_name(name))?.text().map(str::trim);
    let value = |name: &str| text(name).and_then(number).map(|value| value as f32);
    let terms: Vec<_> =
        text("GeoTransform").unwrap_or_default().split(',').filter_map(|it| number(it.trim())).collect();
    if let (None, &[x, x_by_column, x_by_row, y, y_by_column, y_by_row]) = (raster.transform, &terms[..]) {
        let terms = [x_by_column, y_by_column, x_by_row, y_by_row, x, y];
        raster.transform = Some(geo::centred(DAffine2::from_cols_array(&terms)));
    }
    if let Some(crs) = text("SRS").or(text("WKT")).filter(|_| !raster.crs.has_a_place()).and_then(Crs::parse)
    {
        raster.crs = crs;
    }
    raster.marker = raster.marker.or(value("NoDataValue"));
    if let [scale @ Some(_), offset] | [scale, offset @ Some(_)] = ["Scale", "Offset"].map(value) {
        raster.calibration = Some([scale.unwrap_or(1.0), offset.unwrap_or(0.0)]);
    }
    if raster.height_unit.is_none() {
        raster.name_height_unit(text("UnitType").unwrap_or_default());
    }
    Some(())
}
