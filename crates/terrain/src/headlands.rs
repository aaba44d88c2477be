//! The headlands and coves that the shores of a wide map have between the samples of its coarse ground.

use std::sync::LazyLock;

use glam::Vec2;

use crate::{Field, Footprint, Seed, Waves, soft_clamped};

/// The first wavelength of their noise, and the share that each octave has of the last.
const WAVELENGTH_CELLS: f32 = 4.0;
const PERSISTENCE: f32 = 0.62;
const OCTAVES: i32 = 6;
/// They move the cover of a lake by up to this much at its shore. Nothing is built where that is over 0.3.
const COVER_SWING: f32 = 0.24;

static HEADLANDS: LazyLock<Waves> = LazyLock::new(|| Seed::new(0).named("headlands").waves());

/// From 0 in a cove to 1 at the tip of a headland, where the coarse ground has cells of `cell_m`.
pub(crate) fn headland(position_m: Vec2, cell_m: f32) -> f32 {
    let wavelength_m = |index| WAVELENGTH_CELLS * cell_m * 0.5_f32.powi(index);
    let octave = |index| PERSISTENCE.powi(index) * HEADLANDS.at(position_m, wavelength_m(index), 1);
    0.5 + 0.5 * soft_clamped((0..OCTAVES).map(octave).sum::<f32>() / 1.4, 1.0)
}

/// Gives them to `cover`, which is how much of each sample of `footprint` is lake on coarse cells of `cell_m`.
pub fn fray(cover: &mut Field, footprint: &Footprint, cell_m: f32) {
    let columns = cover.columns();
    for (cell, cover) in cover.cells_mut().iter_mut().enumerate().filter(|(_, it)| (0.01..0.99).contains(*it))
    {
        // Shorter than a coast's, since they have less room.
        let headland = headland(footprint.position_m((cell % columns, cell / columns)), 0.5 * cell_m);
        *cover += COVER_SWING * 4.0 * *cover * (1.0 - *cover) * (1.0 - 2.0 * headland);
    }
}
