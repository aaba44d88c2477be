//! The coarse grid that the generator works on.

use glam::Vec2;
use ridgeline_document::{COARSE_SAMPLES, Settings};
use ridgeline_terrain::{Field, Seed, size_for, vectorised};

use super::country::Landtype;
use super::stamp;

/// Smooth noise on `size` samples, with independent values about `apart` samples from each other.
pub(super) fn smooth_noise(seed: Seed, size: [usize; 2], apart: usize) -> Field {
    seed.white_noise(size.map(|samples| samples / apart + 2)).resampled(size)
}

/// A map's settings, in the generator's terms.
#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    pub(crate) size: [usize; 2],
    /// The cells before and after the sketch's rectangle, as a ground has them.
    pub(crate) margins: [[usize; 2]; 2],
    pub(crate) cell_m: f32,
    /// The rise across a cell that counts as a slope of 1. It is less on a continent, whose cells hide their slopes.
    pub(super) step_m: f32,
    pub(crate) sea_level_m: f32,
    /// From the sea to the tallest peak. Every height that the generator picks is a share of this.
    pub(crate) relief_m: f32,
    pub(super) seed: Seed,
    /// That of the land outside any region.
    pub(super) country: Landtype,
}

impl Canvas {
    pub(crate) fn of(settings: &Settings, margins: [[usize; 2]; 2]) -> Self {
        let own = size_for(settings.extent_m, COARSE_SAMPLES);
        Self {
            size: [0, 1].map(|axis| margins[0][axis] + own[axis] + margins[1][axis]),
            margins,
            cell_m: settings.cell_m(),
            step_m: settings.cell_m() * settings.steepness(),
            sea_level_m: settings.sea_level_m,
            relief_m: (settings.peak_height_m() - settings.sea_level_m).max(1.0),
            seed: Seed::new(settings.seed),
            country: Landtype::of(settings),
        }
    }

    pub(super) fn span(&self) -> Vec2 {
        Vec2::from(self.size.map(|samples| (samples - 1) as f32))
    }

    /// The north-west corner of the sketch's rectangle.
    pub(crate) fn origin(&self) -> Vec2 {
        Vec2::from(self.margins[0].map(|cells| cells as f32))
    }

    /// The sides of that rectangle.
    pub(crate) fn own_span(&self) -> Vec2 {
        self.span() - self.origin() - Vec2::from(self.margins[1].map(|cells| cells as f32))
    }

    /// A sketch's position in cells.
    pub(crate) fn cells_at(&self, position: Vec2) -> Vec2 {
        self.origin() + position * self.own_span()
    }

    /// How far inside the map a position is: negative outside.
    pub(super) fn inset_cells(&self, position: Vec2) -> f32 {
        position.min(self.span() - position).min_element()
    }

    /// Adds `change_m` to `heights_m`, easing off near sea level so that no shore moves.
    pub(crate) fn shift(&self, heights_m: &mut Field, change_m: &Field) {
        let sea_level_m = self.sea_level_m;
        let shifted = move |height_m: f32, change_m: f32| {
            let above_m = height_m - sea_level_m;
            let (toward_sea_m, half_way_m) = (-change_m * 1.0_f32.copysign(above_m), 0.5 * above_m.abs());
            let share = half_way_m / toward_sea_m;
            let eased_m = sea_level_m + 0.5 * above_m * share * share.sqrt();
            if toward_sea_m <= half_way_m { height_m + change_m } else { eased_m }
        };
        vectorised(
            #[inline(always)]
            || heights_m.update(change_m, shifted),
        );
    }

    /// The size of a grid with a quarter of the samples each way.
    pub(super) fn quarter_size(&self) -> [usize; 2] {
        self.size.map(|samples| samples.div_ceil(4))
    }

    /// Scales a position in cells to one on a grid of [`Canvas::quarter_size`].
    pub(super) fn quarter_scale(&self) -> Vec2 {
        Vec2::from(self.quarter_size().map(|samples| (samples - 1) as f32)) / self.span()
    }

    /// How far each sample of that grid is from `positions`, in its own samples, up to `reach`.
    pub(super) fn quarter_distances(&self, positions: impl Iterator<Item = Vec2>, reach: usize) -> Field {
        let scale = self.quarter_scale();
        stamp::marks(self.quarter_size(), positions.map(|position| position * scale)).distance_cells(reach)
    }
}
