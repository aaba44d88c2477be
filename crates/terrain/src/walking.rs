//! Where a player can go on foot.

use glam::Vec2;

use crate::{Field, Grid, Patch};

/// How steep each sample of `ground` is.
pub fn slopes_deg(Patch { footprint, heights_m }: &Patch) -> Field {
    let spacing_m = footprint.spacing_m.as_vec2();
    Field::from_fn(footprint.size, |x, y| (heights_m.gradient(x, y) / spacing_m).length().atan().to_degrees())
}

/// The samples that can be walked to from `start_m`, over none that `is_water` or is steeper than `steepest_deg`.
pub fn reached_on_foot(
    ground: &Patch,
    is_water: &Grid<bool>,
    start_m: Vec2,
    steepest_deg: f32,
) -> Grid<bool> {
    let is_open =
        slopes_deg(ground).zip(is_water, |slope_deg, is_water| slope_deg <= steepest_deg && !is_water);
    let ([columns, rows], mut reached) = (is_open.size(), is_open.map(|_| false));
    let mut waiting = vec![is_open.cell_at(ground.footprint.cells_at(start_m))];
    while let Some(cell) = waiting.pop() {
        if is_open[cell] && !std::mem::replace(&mut reached[cell], true) {
            let (x, y) = (cell % columns, cell / columns);
            // No diagonal steps, which would slip through a thin wall.
            let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            waiting.extend(
                beside.into_iter().filter(|&(x, y)| x < columns && y < rows).map(|(x, y)| y * columns + x),
            );
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_stops_a_walker_until_it_has_a_ramp() {
        let reaches_top = |has_ramp: bool| {
            let height_m = |x: usize, y| match x as f32 {
                east_m if has_ramp && (40..50).contains(&y) => (0.4 * (east_m - 25.0)).clamp(0.0, 20.0),
                east_m => (5.0 * (east_m - 50.0)).clamp(0.0, 20.0),
            };
            let ground = Patch::whole(Vec2::splat(100.0), Field::from_fn([101; 2], height_m));
            reached_on_foot(&ground, &Grid::filled([101; 2], false), Vec2::splat(5.0), 30.0)[(95, 95)]
        };
        assert!(!reaches_top(false) && reaches_top(true));
    }
}
