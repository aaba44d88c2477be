//! Running water as maps.

use ridgeline_terrain::{Drainage, Field, Footprint, Grid, River, Terrain, smoothstep};

use crate::{above_sea_cells, within};

/// Along the longer side of the copy that the lie of the land is judged on, which bounds its time and memory.
const MOST_SAMPLES: usize = 2049;
/// How far from a river its damp ground reaches, as a share of the map's longer side.
const DAMP: f32 = 0.011;

/// Where the rain on a terrain gathers.
pub struct Runoff {
    /// The copy of the ground that it was routed on, as [`above_sea_cells`] gives it.
    pub above_sea_cells: Field,
    /// Where that lies.
    pub footprint: Footprint,
    pub(crate) catchment_cells: Field,
}

impl Runoff {
    /// Routes the water on `terrain`.
    pub fn of(terrain: &Terrain) -> Self {
        let above_sea_cells = above_sea_cells(terrain, &within(MOST_SAMPLES, &terrain.ground.heights_m));
        let surface_cells = above_sea_cells.map(|height| height.max(0.0));
        let drainage = Drainage::of(&surface_cells, Some(&surface_cells.map(|height| height <= 0.0)));
        let footprint = Footprint::whole(terrain.ground.extent_m(), above_sea_cells.size());
        Self { above_sea_cells, footprint, catchment_cells: drainage.catchment_cells() }
    }

    /// How far from a river its damp ground reaches.
    pub fn damp_m(&self) -> f32 {
        (DAMP * self.footprint.extent_m().max_element()).max(2.0 * self.footprint.cell_m())
    }

    /// From 255 on `rivers` to 0 beyond their damp ground.
    pub(crate) fn riverside(&self, rivers: &[River]) -> Grid<u8> {
        let share = |distance_m, reach_m| 0.8 * smoothstep(reach_m, 0.0, distance_m);
        painted(rivers, &self.footprint, |_| self.damp_m(), share)
    }
}

/// The logarithm of the area that drains through each place: 0 on a crest, 1 where the whole map would.
pub fn flow(heights_m: &Field, sea_level_m: f32) -> Field {
    let is_sea = heights_m.map(|height_m| height_m <= sea_level_m);
    let mut flow = Drainage::of(heights_m, Some(&is_sea)).catchment_cells();
    let whole = (flow.cells().len() as f32).ln();
    flow.update(&is_sea, |cells, is_sea| if is_sea { 0.0 } else { cells.ln() / whole });
    flow
}

/// How much of each sample of `footprint` the `rivers` cover, up to 255.
pub(crate) fn water(rivers: &[River], footprint: &Footprint) -> Grid<u8> {
    let cell_m = footprint.cell_m();
    let radius_m = |width_m: f32| (0.5 * width_m).max(0.6 * cell_m) + 0.5 * cell_m;
    painted(rivers, footprint, radius_m, |distance_m, radius_m| (radius_m - distance_m) / cell_m)
}

/// The greatest `share(distance_m, radius_m(width_m))` at each sample.
fn painted(
    rivers: &[River],
    footprint: &Footprint,
    radius_m: impl Fn(f32) -> f32,
    share: impl Fn(f32, f32) -> f32,
) -> Grid<u8> {
    let mut paint = Grid::filled(footprint.size, 0_u8);
    for ends in rivers.iter().flat_map(|river| river.stations.array_windows::<2>()) {
        let radius_m = radius_m(ends[0].width_m);
        footprint.samples_near(ends.map(|end| end.position_m), radius_m).for_each(|(at, way_m, _)| {
            paint[at] = paint[at].max((255.0 * share(way_m.length(), radius_m)) as u8);
        });
    }
    paint
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flow_gathers_down_a_valley_and_ends_at_the_sea() {
        let heights_m = Field::from_fn([129, 129], |x, y| 3.0 * x.abs_diff(64) as f32 + 100.0 - y as f32);
        let flow = flow(&heights_m, 0.0);
        assert!(flow[(64, 90)] > 0.9 && flow[(30, 90)] < 0.5 && flow[(64, 120)] == 0.0);
    }
}
