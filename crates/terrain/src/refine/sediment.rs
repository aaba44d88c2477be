//! Opening dams, silting up hollows and laying valley floors, after which every sample drains.

use crate::{Cancelled, Drainage, Field, Grid, Heightfield, Link, Progress, lerp, smoothstep};

/// Silt lies at this slope, so that water crosses it.
const SILT_SLOPE: f32 = 1e-4;
/// Spreading a cut makes it shallower, and this gives its depth back.
const CUT_GAIN: f32 = 1.5;
/// A stream drops its load below the first of these slopes, and none above the second.
const FLOOD_PLAIN_SLOPES: [f32; 2] = [0.03, 0.12];
/// Streams start to leave silt when they drain the first area, and leave most from the second, in cells of
/// the map that is being amplified.
const FLOOD_PLAIN_CATCHMENTS_CELLS: [f32; 2] = [30.0, 240.0];
/// The length of stream over which its slope is measured, and its silt thickens or thins.
const REACH_CELLS: usize = 12;
/// The blur that smooths it.
const RAKE_CELLS: f32 = 1.6;

/// What the streams leave on their floors at one doubling.
pub(super) struct Silt {
    /// The fall across a cell on the slopes around, and so its depth under a large, slow stream. Any size.
    pub(super) fall_m: Field,
    pub(super) cells_per_source_cell: f32,
}

/// Makes all of `ground` drain to the border or to `sinks`, which stay as they are. None of it is cut
/// down to the sea.
pub(super) fn settle(
    Heightfield { heights_m, cell_m }: &mut Heightfield,
    sinks: &Grid<bool>,
    sea_level_m: f32,
    silt: Option<&Silt>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let drainage = Drainage::of(heights_m, Some(sinks));
    progress.reach(0.45)?;
    // A smaller fall would be lost in rounding.
    let (lowest_m, highest_m) = heights_m.range();
    let least_fall_m = (SILT_SLOPE * *cell_m).max(highest_m.max(-lowest_m) * f32::EPSILON);
    let filled = |mut changed_m: Field| {
        for ((changed_m, &height_m), &is_sink) in
            changed_m.cells_mut().iter_mut().zip(heights_m.cells()).zip(sinks.cells())
        {
            *changed_m = if is_sink { height_m } else { changed_m.max(lerp(sea_level_m, height_m, 0.1)) };
        }
        drainage.filled(changed_m, least_fall_m)
    };

    let bare_m = opened(heights_m, &drainage);
    progress.reach(0.6)?;
    let mut silted_m =
        silt.map_or_else(|| bare_m.map(|_| 0.0), |silt| silt.in_beds(&drainage, heights_m, *cell_m));
    silted_m.update(&bare_m, |silt_m, bare_m| bare_m + silt_m);
    // Filling spreads the silt from each stream's bed to the foot of the slopes.
    let silted_m = filled(silted_m);
    progress.reach(0.8)?;
    *heights_m = filled(raked(&silted_m, bare_m));
    progress.reach(1.0)
}

/// `heights_m` with its dams cut, each cut spread from a trench one cell wide into a valley.
fn opened(heights_m: &Field, drainage: &Drainage) -> Field {
    let mut cut_m = drainage.breached(heights_m.clone());
    cut_m.update(heights_m, |breached_m, height_m| height_m - breached_m);
    let mut opened_m = cut_m.blurred(0.8);
    opened_m.update(heights_m, |cut_m, height_m| height_m - CUT_GAIN * cut_m);
    opened_m
}

/// `silted_m` smoothed where it is above `bare_m`, since filling leaves steps along the grid.
fn raked(silted_m: &Field, mut bare_m: Field) -> Field {
    bare_m.update(silted_m, |bare_m, silted_m| f32::from(silted_m > bare_m));
    let cover = bare_m.blurred(RAKE_CELLS);
    // Only the silt is averaged: the valley's sides would lift its edges, and dam the stream.
    bare_m.update(silted_m, |is_silt, silted_m| is_silt * silted_m);
    let mut raked_m = bare_m.blurred(RAKE_CELLS);
    for ((raked_m, &silted_m), &cover) in
        raked_m.cells_mut().iter_mut().zip(silted_m.cells()).zip(cover.cells())
    {
        *raked_m = lerp(silted_m, *raked_m / cover.max(0.1), smoothstep(0.35, 0.7, cover));
    }
    raked_m
}

impl Silt {
    /// Its depth in the beds of the streams. That changes gradually, and is nothing at their mouths.
    fn in_beds(&self, drainage: &Drainage, heights_m: &Field, cell_m: f32) -> Field {
        let catchment_cells = drainage.catchment_cells();
        let [least_cells, full_cells] =
            FLOOD_PLAIN_CATCHMENTS_CELLS.map(|area| area * self.cells_per_source_cell);
        let scale = self.fall_m.span() / heights_m.span();
        let mut depth_m = Field::filled(heights_m.size(), 0.0);
        for Link { from, to } in
            drainage.downstream().rev().filter(|link| catchment_cells[link.from] > least_cells)
        {
            let below = (1..REACH_CELLS).fold(to, |cell, _| drainage.receiver(cell).unwrap_or(cell));
            let slope = (heights_m[from] - heights_m[below]) / (REACH_CELLS as f32 * cell_m);
            let share = smoothstep(least_cells, full_cells, catchment_cells[from])
                * smoothstep(FLOOD_PLAIN_SLOPES[1], FLOOD_PLAIN_SLOPES[0], slope);
            let wanted_m = share * self.fall_m.sample(heights_m.position_of(from) * scale);
            depth_m[from] = lerp(depth_m[to], wanted_m, 1.0 / REACH_CELLS as f32);
        }
        depth_m
    }
}
