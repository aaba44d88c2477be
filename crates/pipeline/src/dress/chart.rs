//! Land that is made once, however many roads look at it.

use std::cell::RefCell;
use std::collections::HashMap;

use ridgeline_terrain::{Field, Footprint, Patch};

const TILE_SAMPLES: usize = 64;
/// 32 MB of them.
const MOST_TILES: usize = 2048;

/// Tiles of some land, on cells that are a power of two metres wide.
pub(super) struct Chart<'a> {
    land: &'a dyn Fn(Footprint) -> Patch,
    /// By that power and by their corners.
    tiles: RefCell<HashMap<(i32, [isize; 2]), Field>>,
}

impl<'a> Chart<'a> {
    pub(super) fn of(land: &'a dyn Fn(Footprint) -> Patch) -> Self {
        Self { land, tiles: RefCell::default() }
    }

    /// `footprint` of the land, from cells that are no wider than its own.
    pub(super) fn patch(&self, footprint: Footprint) -> Patch {
        let (power, mut tiles) = (footprint.cell_m().log2().floor() as i32, self.tiles.borrow_mut());
        if tiles.len() > MOST_TILES {
            tiles.clear();
        }
        let around = Footprint::around(footprint.corners_m(), 2_f64.powi(power));
        let [west, north] = around.corner();
        let starts = |first: isize, samples: usize| {
            (first - first.rem_euclid(TILE_SAMPLES as isize)..first + samples as isize).step_by(TILE_SAMPLES)
        };
        let mut heights_m = Field::filled(around.size, 0.0);
        for y in starts(north, around.size[1]) {
            for x in starts(west, around.size[0]) {
                let corner = [x - west, y - north];
                let make = || (self.land)(around.part(corner, [TILE_SAMPLES; 2])).heights_m;
                heights_m.paste(corner, tiles.entry((power, [x, y])).or_insert_with(make));
            }
        }
        Patch { footprint: around, heights_m }.resampled(footprint)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use glam::{DVec2, Vec2};

    use super::*;

    #[test]
    fn a_second_look_at_a_place_makes_no_more_land_and_both_see_it_as_it_is() {
        let height_m = |at_m: Vec2| 0.3 * at_m.x - 0.1 * at_m.y;
        let slope = |footprint: Footprint| {
            Field::from_fn(footprint.size, |x, y| height_m(footprint.position_m((x, y))))
        };
        let made = Cell::new(0);
        let land = |footprint| {
            made.update(|tiles| tiles + 1);
            Patch { footprint, heights_m: slope(footprint) }
        };
        let chart = Chart::of(&land);
        let tiles = [(300.0, 3.1), (250.0, 2.4)].map(|(reach_m, spacing_m)| {
            let footprint = Footprint::around([-reach_m, reach_m].map(DVec2::splat), spacing_m);
            assert!((&chart.patch(footprint).heights_m - &slope(footprint)).map(f32::abs).range().1 < 0.01);
            made.get()
        });
        assert_eq!(tiles, [36, 36]);
    }
}
