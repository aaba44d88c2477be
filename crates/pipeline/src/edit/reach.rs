//! How far a change of strokes is felt on the coarse ground.

use glam::Vec2;
use ridgeline_document::{Ground, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Field, Footprint, Grid, Pyramid, smoothstep};

use super::backwater;
use crate::changes::{Changes, Stretch};
use crate::generator::{CANYON_CELLS, Canvas, Kept, WIDEST_VALLEY_CELLS, land_of, stamp, tableland};

/// The new land gives way to the kept over the last of this many cells.
const FADE_CELLS: f32 = 11.0;
/// From a crest, at least and at most.
const CREST_CELLS: [f32; 2] = [22.0, 84.0];
/// From a river of natural width, from one that a set level raises or lowers, from level ground, and from what has become sea or land.
const RIVER_CELLS: f32 = 27.0;
const BACKWATER_CELLS: f32 = 36.0;
const FLAT_CELLS: f32 = 28.0;
const SHORE_CELLS: f32 = 46.0;
/// A survey's edits end of themselves within this distance.
const SURVEY_CELLS: f32 = 60.0;
/// A river's bed lies within this distance of its stroke.
const BED_CELLS: f32 = 5.0;
/// The detail carries a change of the coarse ground up to this much further: on most maps, and on one that is
/// dissected. The strongest erosion adds the next.
const DETAIL_CELLS: [f32; 2] = [20.0, 36.0];
const EROSION_CELLS: f32 = 28.0;

pub(super) struct Reach {
    /// How much of each sample is the new ground's, from 0 to 1.
    pub(super) shares: Field,
    /// Where a river's line has come or gone, whether or not the ground changes.
    pub(super) near_rivers: Grid<bool>,
}

impl Reach {
    /// From `before` to the `new` sketch. `footprint` is that of `canvas`.
    pub(super) fn between(
        before: &Ground,
        new: &Sketch,
        canvas: &Canvas,
        footprint: &Footprint,
        kept: &Kept,
    ) -> Self {
        let old = &before.sketch;
        // A traced line that only loses its heights does change the ground that was made with them.
        let changes = Changes::between([&old.strokes, &new.strokes], &new.settings, canvas.own_span(), false);
        let is_survey = new.base.is_some();
        let least_cells = if is_survey { SURVEY_CELLS } else { 0.0 };
        // How far each sample is inside the reach.
        let mut inside_cells =
            kept.heights_m.map(|height_m| height_m.is_some()).distance_cells(FADE_CELLS as usize + 1);
        let mut spread = |marks: &Grid<bool>, radius_cells: f32| {
            let radius_cells = radius_cells.max(least_cells).ceil();
            inside_cells.update(&marks.distance_cells(radius_cells as usize), |inside, cells| {
                inside.max(radius_cells - cells)
            });
        };

        let stretches: Vec<_> = changes.removed.iter().chain(&changes.added).collect();
        if stretches.iter().any(|stretch| stretch.kind == StrokeKind::Coast) {
            let [was_land, is_land] = [old, new].map(|sketch| land_of(sketch, canvas, kept));
            spread(&was_land.zip(&is_land, |was, is| was != is), SHORE_CELLS);
        }
        // Level ground changes as a whole, since its level may.
        let [gone, drawn] =
            [[old, new], [new, old]].map(|[these, those]| Stroke::lacking(&these.strokes, &those.strokes));
        let changed = || gone.iter().chain(&drawn);
        let mut flats = None::<Grid<bool>>;
        for flat in changed().filter(|stroke| stroke.kind.is_flat() && stroke.is_loop(new.settings.extent_m))
        {
            let outline: Vec<_> = flat.points.iter().map(|point| canvas.cells_at(point.position)).collect();
            let inside = stamp::enclosed(canvas.size, &outline);
            flats.get_or_insert_with(|| inside.clone()).update(&inside, |a, b| a || b);
        }
        flats.iter().for_each(|flats| spread(flats, FLAT_CELLS));

        if let Some(waters) = before.waters.as_ref().filter(|_| !is_survey)
            && let Some(beds) = backwater::regraded(
                [&gone, &drawn],
                &changes,
                (&waters.rivers, footprint),
                &new.settings,
                canvas,
                kept,
            )
        {
            spread(&beds, BACKWATER_CELLS);
        }

        let regions =
            changed().map(AsRef::as_ref).filter(|stroke: &&Stroke| stroke.kind == StrokeKind::Region);
        for region in regions.chain(new.reordered_regions(old)) {
            let outline_m = region.outline_m(&new.settings);
            let outline: Vec<_> =
                outline_m.iter().map(|at_m| canvas.cells_at(at_m / new.settings.extent_m)).collect();
            let border_cells = (0.5 * region.width_on_m(&new.settings) / canvas.cell_m).min(CREST_CELLS[1]);
            spread(&stamp::enclosed(canvas.size, &outline), border_cells + FADE_CELLS);
        }

        let mut near_rivers = Grid::filled(canvas.size, false);
        // One disc in every few cells gives the same outline as all of them, and bounds the work.
        let mut widest = std::collections::HashMap::<_, (Vec2, f32)>::new();
        let tableland = tableland(new, canvas);
        for stretch in stretches {
            let own_cells = radius_cells(stretch, new, canvas).max(least_cells);
            for position in stretch.path.iter().map(|position| position + canvas.origin()) {
                let has_canyon = stretch.kind == StrokeKind::River && !is_survey;
                let radius_cells = own_cells.max(f32::from(has_canyon) * CANYON_CELLS * tableland(position));
                let known =
                    widest.entry((position / 3.0).floor().to_array().map(|at| at as i32)).or_default();
                *known = if radius_cells > known.1 { (position, radius_cells) } else { *known };
                if stretch.kind == StrokeKind::River {
                    stamp::disc(&mut near_rivers, position, BED_CELLS, |is_near, _| *is_near = true);
                }
            }
        }
        for (position, radius_cells) in widest.into_values() {
            stamp::disc(&mut inside_cells, position, radius_cells, |inside, cells| {
                *inside = inside.max(radius_cells - cells)
            });
        }
        Self { shares: inside_cells.map(|cells| smoothstep(0.0, FADE_CELLS, cells)), near_rivers }
    }
}

fn radius_cells(stretch: &Stretch, sketch: &Sketch, canvas: &Canvas) -> f32 {
    let width_m = Stroke::new(stretch.kind, Vec::new())
        .with_bulk(stretch.bulk, &sketch.settings)
        .width_on_m(&sketch.settings);
    let half_cells = 0.5 * width_m / canvas.cell_m;
    match stretch.kind {
        StrokeKind::Ridge | StrokeKind::Peak => {
            // Without a width of its own, a lower hill is a narrower one.
            let top_m = stretch
                .given_m
                .iter()
                .map(|given_m| given_m.map_or(canvas.relief_m, |it| it - canvas.sea_level_m));
            let height = stretch.rise_m.unwrap_or(top_m.fold(0.0, f32::max)) / canvas.relief_m;
            let spread = if stretch.bulk == 1.0 { (1.3 * height.max(0.0).sqrt()).min(1.0) } else { 1.0 };
            (spread * half_cells + FADE_CELLS).clamp(CREST_CELLS[0], CREST_CELLS[1])
        }
        StrokeKind::River => {
            let natural_cells = (RIVER_CELLS - FADE_CELLS) * stretch.bulk.sqrt().min(2.0);
            FADE_CELLS + natural_cells.max(half_cells.min(WIDEST_VALLEY_CELLS))
        }
        StrokeKind::Basin | StrokeKind::Lake => FLAT_CELLS + half_cells.min(21.0),
        _ => FADE_CELLS,
    }
}

/// Closed lines of positions around all the finished land that differs between two grounds of one map.
pub fn reach_outlines(before: &Ground, after: &Ground) -> Vec<Vec<Vec2>> {
    if (before.margins, before.heights_m.size()) != (after.margins, after.heights_m.size()) {
        return Vec::new();
    }
    let changed = before.heights_m.zip(&after.heights_m, |was_m, is_m| was_m != is_m);
    let erosion =
        after.waters.as_ref().map_or(0.0, |waters| waters.erosion.thermal.max(waters.erosion.hydraulic));
    let is_wide = Pyramid::dissects(after.sketch.settings.extent_m);
    let spread_cells = (DETAIL_CELLS[usize::from(is_wide)] + EROSION_CELLS * erosion.sqrt()).round();
    let outlines = changed.distance_cells(spread_cells as usize).map(|cells| cells < spread_cells).outlines();
    let footprint = after.footprint(Vec2::ONE);
    let position = |cells: Vec2| (footprint.origin_m + cells.as_dvec2() * footprint.spacing_m).as_vec2();
    outlines.into_iter().map(|outline| outline.into_iter().map(position).collect()).collect()
}
