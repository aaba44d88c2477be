//! Midpoint displacement, by the diamond-square algorithm.

use super::{Parameter, Procedure};
use crate::grid::rows::fill_rows;
use crate::{Field, Seed};

pub(super) fn heights(procedure: &Procedure, seed: Seed, size: [usize; 2]) -> Field {
    let side = size[0].max(size[1]);
    let mut grid = Field::from_fn([2, 2], |x, y| offset(seed.nth(0), x, y));
    let mut displacement = 1.0;
    for iteration in 1..=procedure.get(Parameter::Iterations) as u64 {
        if grid.columns() >= side {
            break;
        }
        grid = subdivided(&grid, |x, y| displacement * offset(seed.nth(iteration), x, y));
        displacement *= procedure.get(Parameter::Roughness);
    }
    grid.resampled([side; 2]).cropped([0, 0], size)
}

/// From −1 to 1.
fn offset(seed: Seed, x: usize, y: usize) -> f32 {
    2.0 * seed.nth(y as u64).nth(x as u64).uniform() - 1.0
}

/// A square grid with twice the cells. Each new sample is the mean of its neighbours, displaced.
fn subdivided(corners: &Field, displacement: impl Fn(usize, usize) -> f32 + Sync) -> Field {
    let cells = corners.columns() - 1;
    let centres = fill_rows([cells; 2], |y, row| {
        for (x, centre) in row.iter_mut().enumerate() {
            let sum = corners[(x, y)] + corners[(x + 1, y)] + corners[(x, y + 1)] + corners[(x + 1, y + 1)];
            *centre = sum / 4.0 + displacement(2 * x + 1, 2 * y + 1);
        }
    });
    let last = 2 * cells;
    let known = |x: usize, y: usize| {
        if x.is_multiple_of(2) { corners[(x / 2, y / 2)] } else { centres[(x / 2, y / 2)] }
    };
    fill_rows([last + 1; 2], |y, row| {
        for (x, height) in row.iter_mut().enumerate() {
            *height = if x % 2 == y % 2 {
                known(x, y)
            } else {
                // On the border, a diamond has only three corners.
                let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
                let inside = around.into_iter().filter(|&(x, y)| x <= last && y <= last);
                let (sum, count) =
                    inside.fold((0.0, 0.0), |(sum, count), (x, y)| (sum + known(x, y), count + 1.0));
                sum / count + displacement(x, y) * std::f32::consts::FRAC_1_SQRT_2
            };
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_centre_is_the_mean_of_its_square_and_an_edge_of_its_diamond() {
        let grid = subdivided(&Field::new([2, 2], vec![0.0, 6.0, 12.0, 18.0]), |_, _| 0.0);
        assert_eq!(grid.cells(), [0.0, 5.0, 6.0, 7.0, 9.0, 11.0, 12.0, 13.0, 18.0]);
    }
}
