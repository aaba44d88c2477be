//! Building land at the size that an export needs, and writing it.

use std::path::Path;

use glam::Vec2;
use ridgeline_document::{Document, Ground};
use ridgeline_formats::{Export, ExportError, Summary};
use ridgeline_terrain::{Heightfield, Progress, Terrain, size_for};

use crate::{amplify, build_with};

/// Writes the heights as they are, in the format of the extension, whole or not at all.
pub fn export(terrain: &Terrain, path: &Path) -> Result<Summary, ExportError> {
    Export::new(path, None).write(terrain, terrain.ground.heights_m.size(), &Progress::default())
}

/// Builds `document` at the [size near](Export::size_near) `wanted`, and writes it with its survey's credit and place.
pub fn export_document(
    export: &Export,
    document: &Document,
    ground: &Ground,
    wanted: [usize; 2],
    progress: &Progress,
) -> Result<Summary, ExportError> {
    let survey = document.sketch.base.as_ref().map(|base| &base.map);
    let export = &Export {
        attribution: survey.and_then(|map| map.attribution.clone()),
        georeference: survey.and_then(|map| map.georeference.clone()),
        ..export.clone()
    };
    let [building, writing] = stages(export, progress);
    let size = size_to_build(export, document.sketch.settings.extent_m, wanted)?;
    export.write(&build_with(document, ground, size, &building)?, wanted, &writing)
}

/// Writes a map at the [size near](Export::size_near) `wanted`. If it `amplifies`, it gains detail
/// where that enlarges it.
pub fn export_map(
    export: &Export,
    mut terrain: Terrain,
    wanted: [usize; 2],
    amplifies: bool,
    progress: &Progress,
) -> Result<Summary, ExportError> {
    let ([building, writing], extent_m) = (stages(export, progress), terrain.ground.extent_m());
    let size = size_to_build(export, extent_m, wanted)?;
    if amplifies {
        terrain = amplify(&terrain, size, &building)?;
    } else if size != terrain.ground.heights_m.size() {
        terrain.ground = Heightfield::spanning(extent_m, terrain.ground.heights_m.resampled_bounded(size));
    }
    export.write(&terrain, wanted, &writing)
}

/// Land is built on square cells, even for an engine that takes only square grids.
fn size_to_build(export: &Export, extent_m: Vec2, wanted: [usize; 2]) -> Result<[usize; 2], ExportError> {
    let size @ [columns, rows] = export.size_near(wanted)?;
    export.check_files()?;
    Ok(if size == wanted && export.takes_any_shape() { size } else { size_for(extent_m, columns.max(rows)) })
}

fn stages(export: &Export, progress: &Progress) -> [Progress; 2] {
    let built = 1.0 / (1.15 + 0.2 * export.extras.len() as f32);
    [progress.part(0.0..built), progress.part(built..1.0)]
}
