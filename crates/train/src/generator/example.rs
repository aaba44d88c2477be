//! What training needs of one patch of real ground.

use ridgeline_document::Settings;
use ridgeline_nets::Channels;
use ridgeline_pipeline::stages::{Guide, Outline};
use ridgeline_terrain::{Drainage, Field, Grid, Link, Seed, soft_clamped};

use super::SketchedSurvey;

/// The height of a radar survey's noise.
const SPECKLE_M: f32 = 0.8;
/// The share of dry patches whose sketch is a tracing. The rest get a few strokes without heights.
const TRACED_SHARE: f32 = 0.6;
/// Streams that drain this many cells must still run downhill once the network is done.
const HELD_CATCHMENT_CELLS: f32 = 120.0;

/// A survey, and the ground that grows on a sketch of it. Heights are in cells.
pub(super) struct Example {
    pub(super) channels: Channels,
    /// These three are as in an [`Outline`].
    pub(super) grown: Field,
    pub(super) smooth: Field,
    pub(super) unit: Field,
    pub(super) real: Field,
    /// Which of its 3×3 neighbours each cell of a large stream drains to, in reading order.
    pub(super) outflow: Grid<Option<u8>>,
}

impl Example {
    pub(super) fn of(site: &SketchedSurvey, seed: Seed) -> Self {
        // A tracing has no coast.
        let is_traced = !site.has_water() && seed.named("traced").uniform() < TRACED_SHARE;
        let sketch = if is_traced { site.thinned(seed) } else { site.drawing(seed) };
        let Outline { channels, grown_m, smooth_m, unit_m, drainage } = Outline::of(&Guide::of(&sketch));
        let in_cells = |heights_m: Field, settings: &Settings| {
            let per_m = (settings.cell_m() * settings.steepness()).recip();
            heights_m.map(|height_m| height_m * per_m)
        };
        let [grown, smooth, unit] = [grown_m, smooth_m, unit_m].map(|it| in_cells(it, &sketch.settings));
        let real = in_cells(despeckled(&site.ground.heights_m), &site.sketch.settings);
        Self { channels, grown, smooth, unit, real, outflow: outflow(&drainage) }
    }

    /// The square of `side` cells from `corner`, which are multiples of four.
    pub(super) fn cropped(&self, corner: [usize; 2], side: usize) -> Self {
        let Channels { fine, context } = &self.channels;
        let context = context.cropped(corner.map(|cells| cells / 4), [side / 4; 2]);
        let [grown, smooth, unit, real] =
            [&self.grown, &self.smooth, &self.unit, &self.real].map(|field| field.cropped(corner, [side; 2]));
        let channels = Channels { fine: fine.cropped(corner, [side; 2]), context };
        Self { channels, grown, smooth, unit, real, outflow: self.outflow.cropped(corner, [side; 2]) }
    }
}

fn outflow(drainage: &Drainage) -> Grid<Option<u8>> {
    let catchment = drainage.catchment_cells();
    let mut outflow = Grid::filled(catchment.size(), None);
    for Link { from, to } in drainage.downstream().filter(|link| catchment[link.from] >= HELD_CATCHMENT_CELLS)
    {
        let step = catchment.position_of(to) - catchment.position_of(from) + 1.0;
        outflow[from] = Some((3.0 * step.y + step.x) as u8);
    }
    outflow
}

/// Takes out the speckle, which the network would imitate, and keeps sharp crests.
fn despeckled(heights_m: &Field) -> Field {
    heights_m.zip(&heights_m.detail(0.8), |height_m, detail_m| height_m - soft_clamped(detail_m, SPECKLE_M))
}
