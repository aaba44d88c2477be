//! The files beside a map that give its place, its units or its mask.

use std::path::{Path, PathBuf};

use glam::DAffine2;

use super::format::extension;
use super::open;
use crate::geo::{self, Crs};
use crate::raster::Raster;
use crate::text::{number, text_of};
use crate::tiff;

/// GDAL's `.aux.xml` may hold histograms. The others are a few lines.
const MOST_BYTES: u64 = 1 << 20;

/// Fills in what `raster` does not say itself, unless it is ours.
pub(super) fn read(path: &Path, raster: &mut Raster) {
    if raster.ours.is_some() {
        return;
    }
    let added = |ending: &str| path.with_added_extension(ending);
    if let Some(xml) = text_of(&added("aux.xml"), MOST_BYTES) {
        read_gdal_xml(&xml, raster);
    }
    raster.transform = raster.transform.or_else(|| world_file(path));
    if raster.transform.is_some()
        && !raster.crs.has_a_place()
        && let Some(crs) = text_beside(path, "prj").and_then(|text| Crs::parse(&text))
    {
        raster.crs = crs;
    }
    if let Ok(mask) = open(&added("msk")).and_then(|file| tiff::read(file, None)) {
        tiff::hide(&mut raster.samples, &mask.samples);
    }
}

/// The text of the file that is named as `path` is, but for its `extension` in either case.
pub(super) fn text_beside(path: &Path, extension: &str) -> Option<String> {
    let paths: [PathBuf; 2] =
        [extension.into(), extension.to_uppercase()].map(|it: String| path.with_extension(it));
    paths.iter().find_map(|path| text_of(path, MOST_BYTES))
}

/// For a `.tif`, that is a `.tfw`, a `.tifw` or a `.wld`.
fn world_file(path: &Path) -> Option<DAffine2> {
    let own = extension(path);
    let short: String = own.chars().take(1).chain(own.chars().last()).chain(['w']).collect();
    let text =
        [&short, &format!("{own}w"), "wld"].into_iter().find_map(|extension| text_beside(path, extension))?;
    let numbers = text.split_whitespace().map(number).collect::<Option<Vec<_>>>()?;
    numbers.first_chunk().map(DAffine2::from_cols_array)
}

/// What GDAL and ArcGIS keep beside a file that has no room for it.
fn read_gdal_xml(xml: &str, raster: &mut Raster) {
    let Ok(document) = roxmltree::Document::parse(xml) else { return };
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
}
