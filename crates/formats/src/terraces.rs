//! Taking the terraces out of heights that were rounded to a few levels.

use ridgeline_terrain::{Field, lerp, rounded_lakes};

use crate::voids;

/// The mean square error that rounding leaves, in levels.
const ROUNDING_VARIANCE: f32 = 1.0 / 12.0;
/// Just under half a level, so that the surface still rounds to its samples.
const MOST_MOVED_LEVELS: f32 = 0.49;
const SIGMAS_CELLS: [f32; 6] = [16.0, 8.0, 4.0, 2.0, 1.0, 0.7];

/// A smooth surface that rounds to `levels`. It is drawn toward ever finer fits, each as far as rounding alone could explain
/// the misfit there, so crests keep their shape. Lakes stay flat, as does the lowest level, which is usually the sea. Voids stay
/// voids.
pub(crate) fn smoothed(levels: &Field) -> Field {
    let (lowest, _) = levels.range();
    let is_lake = rounded_lakes(levels, lowest);
    let mut surface = levels.clone();
    voids::fill(&mut surface);
    for sigma_cells in SIGMAS_CELLS {
        let fit = fitted(&surface, sigma_cells);
        let squared_error = |level: f32, fit: f32| if level.is_nan() { 0.0 } else { (level - fit).powi(2) };
        let misfit = levels.zip(&fit, squared_error).blurred(sigma_cells.max(2.0));
        for (cell, height) in surface.cells_mut().iter_mut().enumerate() {
            let level = levels[cell];
            if level > lowest && !is_lake[cell] {
                let trust = ROUNDING_VARIANCE / misfit[cell].max(ROUNDING_VARIANCE);
                *height = lerp(*height, fit[cell], trust)
                    .clamp(level - MOST_MOVED_LEVELS, level + MOST_MOVED_LEVELS);
            }
        }
    }
    surface.update(levels, |height, level| if level.is_nan() { level } else { height });
    surface
}

/// A blur with what it took away blurred and put back, which does not shave crests or fill valleys as a plain one does.
fn fitted(surface: &Field, sigma_cells: f32) -> Field {
    let mut fit = surface.blurred(sigma_cells);
    let lost = (surface - &fit).blurred(sigma_cells);
    fit.update(&lost, |fit, lost| fit + lost);
    fit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hills_of_any_steepness_come_nearer_to_what_was_rounded() {
        for (relief, wavelength_cells) in [(4.0, 90.0), (30.0, 60.0), (60.0, 25.0)] {
            let wave = |along: usize| (std::f32::consts::TAU * along as f32 / wavelength_cells).sin();
            let truth = Field::from_fn([128; 2], |x, y| 100.0 + relief * wave(x) * wave(y) + 0.07 * y as f32);
            let rounded = truth.map(f32::round);
            let smooth = smoothed(&rounded);
            let [before, after] = [&rounded, &smooth].map(|heights| (heights - &truth).rms());
            assert!(after < 0.8 * before, "{before} became {after} at a relief of {relief}");
            assert_eq!(smooth.map(f32::round), rounded);
        }
    }

    #[test]
    fn a_lake_stays_level_and_its_slopes_lose_their_steps() {
        let bowl = |x: usize, y: usize| 40.0 + 0.2 * (x as f32 - 48.0).hypot(y as f32 - 48.0).max(20.0);
        let levels = Field::from_fn([96; 2], |x, y| if x == 0 { 0.0 } else { bowl(x, y).round() });
        let smooth = smoothed(&levels);
        assert_eq!(smooth.cropped([36; 2], [24; 2]).range(), (44.0, 44.0));
        assert!(smooth.row(48)[74..90].is_sorted_by(|inner, outer| inner < outer));
    }

    #[test]
    fn smoothing_passes_round_the_voids_of_a_sparse_file() {
        let steps = Field::from_fn([40, 9], |x, y| if y == 4 { f32::NAN } else { (x / 8) as f32 });
        let smooth = smoothed(&steps);
        assert_eq!(smooth.map(f32::is_nan), steps.map(f32::is_nan));
        assert!(smooth[(17, 3)] < smooth[(22, 3)] && (smooth[(17, 3)] - 2.0).abs() <= 0.5);
    }
}
