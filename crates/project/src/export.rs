//! Making land ready for an export, and writing it.

use std::path::Path;

use ridgeline_document::{Document, Ground};
use ridgeline_formats::{Export, ExportError, Summary};
use ridgeline_pipeline::{Landscape, detailer};
use ridgeline_terrain::{Dressing, Land, Progress, Pyramid, Terrain};

use crate::height_range_m;

/// The share of an export's time that goes to what is settled for the whole map.
const SETTLING: f32 = 0.05;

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
    let ([north_west, south_east], kept_m) =
        (document.frame_corners().map(|it| it.as_dvec2()), document.height_range_m);
    let place = survey.and_then(|map| map.georeference.as_ref());
    let mut credits: Vec<_> =
        document.stamps().iter().chain(survey).filter_map(|map| map.attribution.clone()).collect();
    credits.sort();
    credits.dedup();
    let export = &Export {
        attribution: (!credits.is_empty()).then(|| credits.join(" ")),
        georeference: place.map(|place| {
            if document.frame.is_some() { place.part(north_west, south_east) } else { place.clone() }
        }),
        range_m: export.preset.map(|_| height_range_m(document, ground)),
        ..export.clone()
    };
    let footprint = export.footprint(document.extent_m(), wanted)?;
    export.check_files()?;
    let landscape = Landscape::new(document, ground, footprint.spacing_m, &progress.part(0.0..SETTLING))?;
    let mut summary = export.write(&landscape, wanted, &progress.part(SETTLING..1.0))?;
    if let Some([black_m, white_m]) =
        kept_m.filter(|&kept_m| export.keeps_range() && summary.range_m != kept_m)
    {
        let [least_m, most_m] = summary.range_m;
        summary.notes.push(format!(
            "the land has outgrown the project's height range of {black_m} to {white_m} m, so this export has {least_m} to {most_m} m; \
             type the new numbers into the engine"
        ));
    }
    summary.notes.extend(steep_roads(&landscape.dressing_on(&footprint)));
    Ok(summary)
}

/// Says where the steepest of the roads that break their grades does so.
pub fn steep_roads(dressing: &Dressing) -> Option<String> {
    let runs =
        dressing.roads.iter().flat_map(|road| road.too_steep().into_iter().map(move |run| (road, run)));
    let (road, (run, grade)) = runs.max_by(|(_, (_, a)), (_, (_, b))| a.total_cmp(b))?;
    let (place_m, [grade, allowed]) =
        (road.points_m[run.start().midpoint(*run.end())], [grade, road.steepest_grade].map(|it| 100.0 * it));
    Some(format!(
        "a road climbs at {grade:.0}%, past its {allowed:.0}%, {:.0} m east and {:.0} m south of the north-west corner",
        place_m.x, place_m.z
    ))
}

/// Writes a map at the [size near](Export::size_near) `wanted`. If it `amplifies`, it gains detail
/// where that enlarges it.
pub fn export_map(
    export: &Export,
    map: Terrain,
    wanted: [usize; 2],
    amplifies: bool,
    progress: &Progress,
) -> Result<Summary, ExportError> {
    let footprint = export.footprint(map.ground.extent_m(), wanted)?;
    export.check_files()?;
    if amplifies && Pyramid::adds_to(&map.ground.footprint(), &footprint) {
        export.write(&Landscape::amplifying(map, detailer()), wanted, progress)
    } else {
        export.write(&map, wanted, progress)
    }
}
