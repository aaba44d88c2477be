//! The smoothest surface through scattered heights.

use glam::Vec2;

use crate::{Field, vectorised};

/// A value at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    /// In cells from the north-west corner.
    pub position: Vec2,
    /// What the surface must be there.
    pub value: f32,
}

/// A sheet stretched over `pins`, which sinks back to zero by a factor of e every `reach_cells`.
///
/// It solves the screened Laplace equation from coarse to fine. Pins off the grid are ignored.
pub fn membrane(size: [usize; 2], pins: &[Pin], reach_cells: f32) -> Field {
    solve(size, pins, Vec2::ONE, reach_cells, 6)
}

fn solve(size: [usize; 2], pins: &[Pin], scale: Vec2, reach_cells: f32, sweeps: usize) -> Field {
    let (mut count, mut sum) = (Field::filled(size, 0.0), Field::filled(size, 0.0));
    let span = count.span();
    for pin in pins {
        let position = pin.position * scale;
        if position.cmpge(Vec2::splat(-0.5)).all() && position.cmple(span + 0.5).all() {
            let cell = count.cell_at(position);
            count[cell] += 1.0;
            sum[cell] += pin.value;
        }
    }
    let held = sum.zip(&count, |sum, count| sum / count.max(1.0));
    let share = 1.0 / (5.0 + 1.0 / (reach_cells * reach_cells));
    let shares = count.map(|count| if count > 0.0 { 0.0 } else { share });

    let mut sheet = if reach_cells > 3.0 && span.min_element() > 4.0 {
        let half = size.map(|samples| samples / 2 + 1);
        let shrink = Vec2::from(half.map(|samples| (samples - 1) as f32)) / span;
        solve(half, pins, scale * shrink, reach_cells / 2.0, sweeps * 2).resampled(size)
    } else {
        held.clone()
    };
    let mut next = sum;
    for _ in 0..sweeps {
        vectorised(
            #[inline(always)]
            || relax(&sheet, &shares, &held, &mut next),
        );
        std::mem::swap(&mut sheet, &mut next);
    }
    sheet
}

/// One damped Jacobi sweep: `next = held + shares × (the cell and its four neighbours)`.
#[inline(always)]
fn relax(sheet: &Field, shares: &Field, held: &Field, next: &mut Field) {
    let [columns, rows] = sheet.size();
    let mut padded = vec![0.0; columns + 2];
    for (y, next) in next.cells_mut().chunks_exact_mut(columns).enumerate() {
        let here = sheet.row(y);
        padded[1..=columns].copy_from_slice(here);
        (padded[0], padded[columns + 1]) = (here[0], here[columns - 1]);
        let (west, east) = (&padded[..columns], &padded[2..][..columns]);
        let (north, south) = (sheet.row(y.saturating_sub(1)), sheet.row((y + 1).min(rows - 1)));
        let (shares, held) = (shares.row(y), held.row(y));
        for x in 0..columns {
            next[x] = held[x] + shares[x] * (here[x] + west[x] + east[x] + north[x] + south[x]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wall(x: f32, value: f32) -> impl Iterator<Item = Pin> {
        (0..65).map(move |y| Pin { position: Vec2::new(x, y as f32), value })
    }

    #[test]
    fn it_is_a_ramp_between_two_walls() {
        let pins: Vec<_> = wall(16.0, 10.0).chain(wall(48.0, 30.0)).collect();
        let sheet = membrane([65, 65], &pins, 1000.0);
        assert_eq!(sheet[(16, 9)], 10.0);
        assert!((sheet[(24, 30)] - 15.0).abs() < 0.5, "{}", sheet[(24, 30)]);
    }

    #[test]
    fn it_sinks_back_over_its_reach() {
        let sheet = membrane([129, 65], &wall(32.0, 1.0).collect::<Vec<_>>(), 8.0);
        assert!((sheet[(40, 30)] - (-1.0_f32).exp()).abs() < 0.05);
        assert!(sheet[(128, 30)].abs() < 1e-4);
    }
}
