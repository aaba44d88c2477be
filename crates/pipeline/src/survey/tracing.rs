//! From a map to strokes.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::limits::{self, LimitError};
use ridgeline_document::{Base, Identity, Origin, Point, Settings, Sketch, StoredMap, Stroke, StrokeKind};
use ridgeline_terrain::{Heightfield, Tracing, size_for};

use crate::COARSE_SAMPLES;

/// A river that drains less of the coarse grid than this is not worth a stroke to edit.
const LEAST_CATCHMENT_CELLS: f32 = 300.0;
const MOST_PEAKS: usize = 12;

/// A sketch with `map` as its base, and its rivers, ridges and peaks as strokes. Until they are edited,
/// it builds into exactly the map. It fails if the map's extent or heights are past a project's limits.
pub fn trace(name: impl Into<String>, map: Arc<StoredMap>, sea_level_m: f32) -> Result<Sketch, LimitError> {
    let extent_m = map.extent_m();
    let mut settings = Settings { extent_m, sea_level_m, ..Settings::default() };
    settings.check()?;
    let coarse = Heightfield::spanning(extent_m, map.resampled(size_for(extent_m, COARSE_SAMPLES)));
    // A new peak should stand a little over those that are there, and be a hill even on a plain.
    let (lowest_m, highest_m) = map.heights_m.range();
    let headroom_m = (0.1 * (highest_m - lowest_m)).max(0.05 * (settings.peak_height_m() - sea_level_m));
    settings.tallest_peak_m =
        Some((highest_m.max(sea_level_m) + headroom_m).ceil().min(*limits::HEIGHT_M.end()));

    let strokes = traced_sketch(&coarse, LEAST_CATCHMENT_CELLS, MOST_PEAKS).strokes;
    let traced: Vec<_> = strokes.iter().flat_map(|stroke| on_land(stroke, &map, sea_level_m)).collect();
    let base = Base { name: name.into(), map, traced: traced.clone() };
    let sketch = Sketch { settings, strokes: traced, base: Some(Arc::new(base)) };
    sketch.check().map(|()| sketch)
}

/// The rivers that drain at least `least_catchment_cells` of `ground`, the ridges to match, and the most
/// prominent peaks, all with their heights. This is the kind of sketch that the network learns from.
pub fn traced_sketch(ground: &Heightfield, least_catchment_cells: f32, most_peaks: usize) -> Sketch {
    let heights_m = &ground.heights_m;
    let Tracing { rivers, ridges, peaks } = Tracing::of(heights_m, least_catchment_cells);
    let stroke = |kind, line: &[Vec2]| {
        let point =
            |&at: &Vec2| Point { position: at / heights_m.span(), height_m: Some(heights_m.sample(at)) };
        let points = line.iter().step_by(4).chain(line[1..].last()).map(point).collect();
        Arc::new(Stroke { origin: Origin::Traced, ..Stroke::new(kind, points) })
    };
    let strokes = (rivers.iter().map(|line| stroke(StrokeKind::River, line)))
        .chain(ridges.iter().map(|line| stroke(StrokeKind::Ridge, line)))
        .chain(peaks.iter().take(most_peaks).map(|&peak| stroke(StrokeKind::Peak, &[peak])));
    let settings = Settings {
        extent_m: ground.extent_m(),
        sea_level_m: (heights_m.range().0 - 1.0).min(0.0),
        ..Settings::default()
    };
    Sketch { settings, strokes: strokes.collect(), base: None }
}

/// The stretches of `stroke` above the sea, in numbers that read well in the project file.
fn on_land(stroke: &Stroke, map: &Heightfield, sea_level_m: f32) -> Vec<Arc<Stroke>> {
    let mut points: Vec<_> =
        stroke.points.iter().map(|point| Point::rounded(point.position, point.height_m)).collect();
    points.dedup();
    let is_sea = |point: &Point| map.height_at_m(point.position * map.extent_m()) <= sea_level_m;
    let least_points = if stroke.kind == StrokeKind::Peak { 1 } else { 3 };
    let stretches = points.split(is_sea).filter(|points| points.len() >= least_points);
    stretches
        .map(|points| {
            Arc::new(Stroke { points: points.into(), identity: Identity::fresh(), ..stroke.clone() })
        })
        .collect()
}
