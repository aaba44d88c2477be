//! The coarse grid that the generator works on.

use glam::Vec2;
use ridgeline_document::Settings;
use ridgeline_terrain::{Field, Seed, size_for};

use super::landforms::Landforms;
use super::stamp;

/// Samples along the longer side of the coarse ground, whatever the map's extent.
pub const COARSE_SAMPLES: usize = 256;

/// A map's settings, in the generator's terms.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub(super) size: [usize; 2],
    pub(super) cell_m: f32,
    pub(super) sea_level_m: f32,
    /// From the sea to the tallest peak. Every height that the generator picks is a share of this.
    pub(super) relief_m: f32,
    pub(super) seed: Seed,
    pub(super) landforms: Landforms,
}

impl Canvas {
    pub(super) fn of(settings: &Settings) -> Self {
        Self {
            size: size_for(settings.extent_m, COARSE_SAMPLES),
            cell_m: settings.extent_m.max_element() / (COARSE_SAMPLES - 1) as f32,
            sea_level_m: settings.sea_level_m,
            relief_m: (settings.peak_height_m() - settings.sea_level_m).max(1.0),
            seed: Seed::new(settings.seed),
            landforms: Landforms::of(settings.style),
        }
    }

    pub(super) fn span(&self) -> Vec2 {
        Vec2::from(self.size.map(|samples| (samples - 1) as f32))
    }

    /// How far inside the map a position is: negative outside.
    pub(super) fn inset_cells(&self, position: Vec2) -> f32 {
        position.min(self.span() - position).min_element()
    }

    /// Adds `change_m` to `heights_m`, easing off near sea level so that no shore moves.
    pub(super) fn shift(&self, heights_m: &mut Field, change_m: &Field) {
        heights_m.update(change_m, |height_m, change_m| {
            let above_m = height_m - self.sea_level_m;
            let (toward_sea_m, half_way_m) = (-change_m * above_m.signum(), 0.5 * above_m.abs());
            if toward_sea_m <= half_way_m {
                return height_m + change_m;
            }
            let share = half_way_m / toward_sea_m;
            self.sea_level_m + 0.5 * above_m * share * share.sqrt()
        });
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
