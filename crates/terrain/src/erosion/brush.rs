//! Rain on one small patch of ground.

use crate::{Drainage, Field, Link, Patch, Seed};

const STORMS: usize = 6;
const ERODIBILITY: f32 = 0.07;
/// Past this catchment a gully cuts no faster.
const LARGEST_CATCHMENT_CELLS: f32 = 150.0;
/// The bumps that gullies wind between: their sizes in cells, and their heights against the fall across a cell. On an
/// even slope they would run straight along the grid.
const BUMPS: [(f64, f32); 2] = [(1.5, 0.7), (4.5, 1.9)];
/// The share of the soil that is spread over the ground around again.
const SETTLING: f32 = 0.7;

/// How far running water moves each sample of `ground`: down in its gullies, and up between and below them.
pub fn rain_cut_m(Patch { footprint, heights_m }: &Patch) -> Field {
    let [small, large] =
        BUMPS.map(|(cells, falls)| Seed::new(cells.to_bits()).grains(footprint, cells).map(|it| falls * it));
    let bumps_m = &(&small + &large) * &heights_m.steepness().blurred(2.0);
    let mut worn_m = heights_m.clone();
    for _ in 0..STORMS {
        let drainage = Drainage::of(&(&worn_m + &bumps_m), None);
        let (catchment_cells, mut cut_m) = (drainage.catchment_cells(), worn_m.clone());
        for link @ Link { from, to } in drainage.downstream().rev() {
            let power = ERODIBILITY * catchment_cells[from].min(LARGEST_CATCHMENT_CELLS).sqrt();
            let power = power / drainage.length_cells(link);
            cut_m[from] = cut_m[from].min((cut_m[from] + power * cut_m[to]) / (1.0 + power));
        }
        let lost_m = (&worn_m - &cut_m).blurred(0.7);
        worn_m.update(
            &lost_m.zip(&lost_m.blurred(5.0), |lost_m, spread_m| lost_m - SETTLING * spread_m),
            |height_m, lost_m| height_m - lost_m,
        );
    }
    &worn_m - heights_m
}
