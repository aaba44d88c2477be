//! The beds of drawn rivers, and the flood plains beside them.

use glam::Vec2;

use super::course::Course;
use super::disc;
use crate::{Field, Grid, Heightfield, lerp, share_along, size_for, smoothstep};

/// The half-widths of a bed and of its banks, at any size.
const BED_CELLS: f32 = 0.75;
const BANK_CELLS: f32 = 2.2;
/// The slope of a flood plain toward its river.
const CROSS_SLOPE: f32 = 0.012;
/// In half-widths of the plain: it is level out to the first, and changes nothing beyond the second.
const LEVEL: f32 = 0.3;
const REACH: f32 = 1.5;
/// The plains' levels are worked out on a grid with this many cells to that reach.
const CELLS_PER_REACH: f32 = 4.0;

/// Lays `courses` on the ground, in plains whose half-width is `plain_share` of its longer side.
pub(super) fn lay(
    courses: &[Course],
    plain_share: f32,
    Heightfield { heights_m, cell_m }: &mut Heightfield,
    sea_level_m: f32,
) {
    let span = heights_m.span();
    let plain_cells = (plain_share * span.max_element()).max(BANK_CELLS);
    let reach_cells = REACH * plain_cells;
    let levels_m = eased_levels_m(
        courses,
        size_for(span, (span.max_element() * CELLS_PER_REACH / reach_cells) as usize + 1),
    );
    let scale = levels_m.span() / span;
    for (cell, &(distance, bed_m)) in nearest_beds(courses, heights_m, reach_cells).cells().iter().enumerate()
    {
        let height_m = heights_m[cell];
        if distance >= reach_cells || height_m <= sea_level_m {
            continue;
        }
        let level_m = levels_m.sample(heights_m.position_of(cell) * scale).max(sea_level_m);
        // The plain stands as high over the bed as it rises from there to its edge.
        let floor_m = level_m + CROSS_SLOPE * *cell_m * (plain_cells + distance);
        // Ground below the plain is built up to it all the way across, and ground above only worn back.
        let start_cells = if height_m < floor_m { plain_cells } else { LEVEL * plain_cells };
        let bank_m = lerp(floor_m, height_m, smoothstep(start_cells, reach_cells, distance));
        heights_m[cell] = lerp(bed_m.min(level_m), bank_m, smoothstep(BED_CELLS, BANK_CELLS, distance));
    }
}

/// The mean level of the rivers around each sample. That of the nearest would jump inside every bend, and
/// leave benches across the plain.
fn eased_levels_m(courses: &[Course], size: [usize; 2]) -> Field {
    let (mut sums, radius_cells) = (Grid::filled(size, (0.0, 0.0)), CELLS_PER_REACH + 2.0);
    let span = sums.span();
    for station in courses.iter().flat_map(|course| course.spaced(span).0) {
        for (at, distance) in disc(size, station.position * span, radius_cells) {
            let weight = smoothstep(radius_cells, 0.0, distance).powi(2);
            let (sum_m, total) = &mut sums[at];
            *sum_m += weight * station.level_m;
            *total += weight;
        }
    }
    sums.map(|(sum_m, total): (f32, f32)| sum_m / total.max(f32::MIN_POSITIVE))
}

/// For each sample of `grid`, the distance to a river up to `reach_cells`, and the level of its bed there.
fn nearest_beds(courses: &[Course], grid: &Field, reach_cells: f32) -> Grid<(f32, f32)> {
    let (size, span) = (grid.size(), grid.span());
    let mut nearest = Grid::filled(size, (reach_cells, 0.0));
    for course in courses {
        // Far from the river, longer pieces give the same distances for much less work.
        for (stride, radius_cells) in [(1, 3.0), (reach_cells as usize / 4 + 1, reach_cells)] {
            let ends: Vec<_> = course.0.iter().step_by(stride).chain(course.0.last()).collect();
            for [from, to] in ends.array_windows() {
                let [start, end] = [from, to].map(|station| station.position * span);
                for (at @ (x, y), _) in
                    disc(size, start.midpoint(end), radius_cells + 0.5 * start.distance(end))
                {
                    let position = Vec2::new(x as f32, y as f32);
                    let share = share_along(start, end, position);
                    let distance = position.distance(start.lerp(end, share));
                    if distance < nearest[at].0 && (stride == 1 || nearest[at].0 > 3.0) {
                        nearest[at] = (distance, lerp(from.level_m, to.level_m, share));
                    }
                }
            }
        }
    }
    nearest
}
