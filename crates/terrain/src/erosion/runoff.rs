//! Where rain gathers within a short run of where it falls.
//!
//! Drops roll down the true gradient, between the samples. Routing from cell to cell would know only
//! eight directions, and cut every gully along one of them.

use glam::{Vec2, Vec4, Vec4Swizzles};
use rayon::prelude::*;

use super::slopes::gradients;
use crate::{Cancelled, Field, Grid, Progress};

/// How far a drop runs, a cell at a time.
const RUN_CELLS: usize = 10;
/// The share of its velocity that a drop keeps, which carries it over small bumps.
const INERTIA: f32 = 0.3;
/// Adding this rounds a step so that it is exact from any sample. A drop then takes one path wherever the map begins.
const STEP_ROUNDING: f32 = 3072.0;
/// Drops from this far outside a band reach it, and they may roll as far again the other way.
const HALO_CELLS: usize = RUN_CELLS + 1;
const MARGIN_CELLS: usize = 2 * HALO_CELLS + 1;
/// Rows in one task. Each rolls every drop that reaches it, so there are no seams between them.
const BAND_ROWS: usize = 128;

/// The water that passes each sample, if `rain(cell)` falls on each. On a plane, it equals the rain.
pub(super) fn runoff(
    heights: &Field,
    rain: impl Fn(usize) -> f32 + Sync,
    progress: &Progress,
) -> Result<Field, Cancelled> {
    let columns = heights.columns();
    let mut water = Field::filled(heights.size(), 0.0);
    water.cells_mut().par_chunks_mut(BAND_ROWS * columns).enumerate().try_for_each(|(index, out)| {
        let mut band = Strip::new(heights, index * BAND_ROWS, out.len() / columns);
        band.shower(&rain, progress)?;
        out.chunks_mut(columns).enumerate().for_each(|(y, row)| band.read_water(y, row));
        Ok(())
    })?;
    Ok(water)
}

/// Some rows of a map with a margin all round, in which the map's edge slopes on as it was.
struct Strip<'a> {
    heights: &'a Field,
    north: usize,
    /// At most one cell long.
    downhill: Grid<Vec2>,
    /// What the drops in each cell gave to its north-west, north-east, south-west and south-east corners.
    water: Grid<Vec4>,
}

struct Raindrop {
    position: Vec2,
    velocity: Vec2,
    volume: f32,
}

impl<'a> Strip<'a> {
    fn new(heights: &'a Field, north: usize, rows: usize) -> Self {
        let size = [heights.columns(), rows].map(|samples| samples + 2 * MARGIN_CELLS);
        let mut downhill = Vec::with_capacity(size[0] * size[1]);
        for y in north..north + size[1] {
            let mut row = gradients(heights, on_map(y, heights.rows()));
            row.iter_mut().for_each(|gradient| *gradient /= -(gradient.length() + 1e-12));
            downhill.extend([row[0]; MARGIN_CELLS]);
            downhill.extend(&row);
            downhill.extend([row[row.len() - 1]; MARGIN_CELLS]);
        }
        Self { heights, north, downhill: Grid::new(size, downhill), water: Grid::filled(size, Vec4::ZERO) }
    }

    fn shower(&mut self, rain: impl Fn(usize) -> f32, progress: &Progress) -> Result<(), Cancelled> {
        let [columns, rows] = self.water.size().map(|samples| HALO_CELLS + 1..samples - HALO_CELLS - 1);
        let mut drops = Vec::new();
        for y in rows {
            progress.check()?;
            let first = on_map(self.north + y, self.heights.rows()) * self.heights.columns();
            let drop = |x| Raindrop {
                position: Vec2::new(x as f32, y as f32),
                velocity: self.downhill[(x, y)],
                volume: rain(first + on_map(x, self.heights.columns())) / RUN_CELLS as f32,
            };
            drops.clear();
            drops.extend(columns.clone().map(drop).filter(|drop| drop.volume > 0.0));
            // A step of every drop in turn, since each step of one drop must wait for the last.
            (0..RUN_CELLS).for_each(|_| self.roll(&mut drops));
        }
        Ok(())
    }

    fn roll(&mut self, drops: &mut [Raindrop]) {
        let columns = self.water.columns();
        let (downhill, water) = (self.downhill.cells(), self.water.cells_mut());
        for Raindrop { position, velocity, volume } in drops {
            *position += (*velocity + STEP_ROUNDING) - STEP_ROUNDING;
            let (x, y) = (position.x as i32, position.y as i32);
            let within = *position - Vec2::new(x as f32, y as f32);
            let sides = Vec4::from((1.0 - within, within));
            let corners = sides.xzxz() * sides.yyww();
            let cell = y as usize * columns + x as usize;
            // A drop that has come to rest in a hollow does no work there.
            water[cell] += corners * (*volume * velocity.length_squared());
            let pair = |cell: usize| Vec4::from((downhill[cell], downhill[cell + 1]));
            let pulls = pair(cell) * corners.xxyy() + pair(cell + columns) * corners.zzww();
            *velocity = (pulls.xy() + pulls.zw()) * (1.0 - INERTIA) + *velocity * INERTIA;
        }
    }

    /// The water at the samples of the band's own row `y`, from the four cells around each.
    fn read_water(&self, y: usize, out: &mut [f32]) {
        let [north, south] = [y + MARGIN_CELLS - 1, y + MARGIN_CELLS]
            .map(|y| self.water.row(y)[MARGIN_CELLS - 1..].array_windows());
        for (out, ([north_west, north_east], [south_west, south_east])) in
            out.iter_mut().zip(north.zip(south))
        {
            *out = north_west.w + north_east.z + south_west.y + south_east.x;
        }
    }
}

/// The nearest of a map's `count` rows or columns to one that is counted from the margin.
fn on_map(at: usize, count: usize) -> usize {
    at.saturating_sub(MARGIN_CELLS).min(count - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wetted(heights: &Field) -> Field {
        runoff(heights, |_| 1.0, &Progress::default()).unwrap()
    }

    #[test]
    fn a_plane_is_evenly_wet_whichever_way_it_faces() {
        for degrees in [0.0_f32, 17.0, 45.0, 200.0] {
            let fall = Vec2::from_angle(degrees.to_radians());
            let plane =
                Field::from_fn([40, 2 * BAND_ROWS + 3], |x, y| fall.dot(Vec2::new(x as f32, y as f32)));
            let (least, most) = wetted(&plane).range();
            assert!(least > 0.999 && most < 1.001, "{degrees}°: {least} to {most}");
        }
    }

    #[test]
    fn water_leaves_a_spur_and_gathers_in_a_gully() {
        let water = wetted(&Field::from_fn([41, 41], |x, y| (x % 20).abs_diff(10) as f32 - 2.0 * y as f32));
        assert!(water[(19, 20)] < 0.5 && water[(10, 20)] > 2.0);
    }
}
