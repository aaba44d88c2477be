//! The grid that a set of points lies on.

use glam::{DAffine2, DVec2};
use ridgeline_terrain::Field;

use crate::size::checked_size;
use crate::{Problem, geo};

/// How far a rounded coordinate may be from its grid line, in cells.
const SLACK_CELLS: f64 = 0.2;
/// Points that fill less of their grid than this are scattered ones with rounded coordinates.
const LEAST_FILLED: f64 = 0.05;

/// The heights of `points`, with NaN where there is none, and where those samples lie.
pub(super) fn gridded(points: &[(DVec2, f32)]) -> Result<(Field, DAffine2), Problem> {
    let [(west, columns, across), (south, rows, down)] =
        [0, 1].map(|axis| lines(points.iter().map(|(at, _)| at[axis]).collect()));
    if (points.len() as f64) < LEAST_FILLED * columns * rows {
        return Err(Problem::NotAGrid);
    }
    let size = checked_size(columns as usize, rows as usize)?;
    let (north_west, step) = (DVec2::new(west, south + down * (rows - 1.0)), DVec2::new(across, down));
    let mut samples = Field::filled(size, f32::NAN);
    for &(at, height) in points {
        let position = ((at - north_west) / step).abs();
        let cell = samples.cell_at(position.as_vec2());
        let is_taken = !samples[cell].is_nan() && samples[cell] != height;
        if is_taken || !position.abs_diff_eq(position.round(), SLACK_CELLS) {
            return Err(Problem::NotAGrid);
        }
        samples[cell] = height;
    }
    Ok((samples, geo::north_up(north_west, step)))
}

/// The first of the evenly spaced lines that `coordinates` lie on, their number, and their spacing.
fn lines(mut coordinates: Vec<f64>) -> (f64, f64, f64) {
    coordinates.sort_unstable_by(f64::total_cmp);
    // The same line may be written with noise in its last digits.
    coordinates.dedup_by(|next, kept| *next - *kept <= 1e-11 * kept.abs());
    let mut gaps: Vec<_> = coordinates.array_windows().map(|[from, to]| to - from).collect();
    gaps.sort_unstable_by(f64::total_cmp);
    let Some(usual) = gaps.get(gaps.len().saturating_sub(1) / 2) else { return (0.0, 1.0, 1.0) };
    // Gap by gap, so that the rounding of each does not add up.
    let cells: f64 = gaps.iter().map(|gap| (gap / usual).round()).sum();
    (coordinates[0], cells + 1.0, (coordinates[coordinates.len() - 1] - coordinates[0]) / cells)
}
