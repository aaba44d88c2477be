//! Measures of fine detail, for comparing made ground with real ground.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::{Field, Grid};

/// The side of the squares whose spectra are summed.
const WINDOW: usize = 32;

/// What the finest detail of a map is like.
#[derive(Clone, Copy, Debug)]
pub struct Fidelity {
    /// The power at wavelengths of 4 to 8 cells, and of 2 to 4, in decibels over 1 m².
    pub octaves_db: [f32; 2],
    /// How much more of the power at 2 to 8 cells lies along the grid's axes and diagonals than between them.
    pub grid_db: f32,
    /// The share of the land that lies in a hollow, and so would flood before it drained.
    pub flooded_share: f32,
}

impl Fidelity {
    /// Measures `heights_m`, if it is at least 32 samples each way and has land above `sea_level_m`.
    pub fn of(heights_m: &Field, sea_level_m: f32) -> Option<Self> {
        let sea = heights_m.map(|height_m| height_m <= sea_level_m);
        let land_cells = sea.cells().iter().filter(|is_sea| !**is_sea).count();
        if land_cells == 0 || heights_m.columns().min(heights_m.rows()) < WINDOW {
            return None;
        }
        let flooded_cells =
            heights_m.pond_depths(Some(&sea)).into_cells().into_iter().filter(|&depth_m| depth_m > 0.0);

        let (mut octaves, mut bearings) = ([0.0_f32; 2], [Vec2::ZERO; 2]);
        let spectrum = spectrum(heights_m);
        for (cell, &power) in spectrum.cells().iter().enumerate() {
            let wave = spectrum.position_of(cell) - (WINDOW / 2) as f32;
            let wavelength_cells = WINDOW as f32 / wave.length();
            if (2.0..8.0).contains(&wavelength_cells) {
                octaves[usize::from(wavelength_cells < 4.0)] += power;
                // Whitening gives every wavelength a like say.
                let is_aligned = (8.0 * wave.to_angle()).cos() > 0.0;
                bearings[usize::from(is_aligned)] += Vec2::new(power * wave.length_squared().powi(2), 1.0);
            }
        }
        let decibels = |power: f32| 10.0 * power.max(f32::MIN_POSITIVE).log10();
        let [between_db, aligned_db] = bearings.map(|sum| decibels(sum.x / sum.y));
        Some(Self {
            octaves_db: octaves.map(decibels),
            grid_db: aligned_db - between_db,
            flooded_share: flooded_cells.count() as f32 / land_cells as f32,
        })
    }
}

/// The mean power of Hann-windowed squares by wave number, with the longest waves in the middle.
fn spectrum(heights_m: &Field) -> Field {
    // The slope and the large landforms would leak through the window into every wavelength.
    let fine_m = heights_m.detail(3.0);
    let waves = Grid::from_fn([WINDOW; 2], |at, wave| {
        let (turn, cycles) = (TAU * (at as f32 + 0.5) / WINDOW as f32, wave as f32 - (WINDOW / 2) as f32);
        Vec2::from_angle(turn * cycles) * (1.0 - turn.cos()) / (WINDOW as f32 * 1.5_f32.sqrt())
    });
    // Transforms the rows and turns them into columns, so that twice is the whole transform.
    let transformed = |square: &Grid<Vec2>| {
        Grid::from_fn([WINDOW; 2], |y, wave| {
            square.row(y).iter().zip(waves.row(wave)).map(|(value, wave)| value.rotate(*wave)).sum::<Vec2>()
        })
    };
    let [columns, rows] = heights_m.size().map(|samples| samples / WINDOW);
    let mut power = Field::filled([WINDOW; 2], 0.0);
    for index in 0..columns * rows {
        let square = fine_m.cropped([index % columns, index / columns].map(|at| at * WINDOW), [WINDOW; 2]);
        let amplitudes = transformed(&transformed(&square.map(|height_m| Vec2::X * height_m)));
        power.update(&amplitudes, |power, amplitude| {
            power + amplitude.length_squared() / (columns * rows) as f32
        });
    }
    power
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ripples(wavelength_cells: f32, degrees: f32) -> Fidelity {
        let wave = Vec2::from_angle(degrees.to_radians()) * TAU / wavelength_cells;
        let height_m = |x, y| 50.0 + 2.0_f32.sqrt() * wave.dot(Vec2::new(x as f32, y as f32)).sin();
        Fidelity::of(&Field::from_fn([128, 96], height_m), 0.0).unwrap()
    }

    #[test]
    fn a_ripple_has_its_power_in_its_own_octave() {
        let ([long_db, leak_db], [_, short_db]) =
            (ripples(5.5, 30.0).octaves_db, ripples(2.8, 30.0).octaves_db);
        assert!(
            long_db.abs() < 0.3 && short_db.abs() < 0.3 && leak_db < -20.0,
            "{long_db} {short_db} {leak_db}"
        );
    }

    #[test]
    fn ripples_along_the_grid_are_told_from_others() {
        assert!(ripples(3.0, 0.0).grid_db > 6.0 && ripples(3.0, 45.0).grid_db > 6.0);
        assert!(ripples(3.0, 22.0).grid_db < -6.0);
    }

    #[test]
    fn only_land_in_a_hollow_counts_as_flooded() {
        let mut slope_m = Field::from_fn([40, 50], |_, y| y as f32 - 24.0);
        slope_m[(9, 40)] = 1.0;
        assert_eq!(Fidelity::of(&slope_m, 0.0).unwrap().flooded_share, 0.001);
    }
}
