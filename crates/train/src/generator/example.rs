//! What training needs of one patch of real ground.

use ridgeline_nets::Channels;
use ridgeline_pipeline::stages::{Guide, Ink, Manner, Outline, prepared};
use ridgeline_terrain::{Field, Grid, Seed, soft_clamped};

use super::sites::SketchedSurvey;

/// The height of a radar survey's noise.
const SPECKLE_M: f32 = 1.0;
/// A patch with more water than this is not grown, since its tracing has no coast.
const MOST_WATER_SHARE: f32 = 0.01;
/// The share of grown ground whose sketch is a few strokes without heights, and not a tracing.
const FREEHAND_SHARE: f32 = 0.35;

/// Ground, and the network's view of it.
pub(super) struct Viewed {
    pub(super) channels: Channels,
    pub(super) heights_m: Field,
    pub(super) smooth_m: Field,
    pub(super) unit_m: Field,
    pub(super) on_stroke: Field,
}

pub(super) struct Example {
    /// The answer to this is known cell by cell.
    pub(super) surveyed: Viewed,
    /// As in use. Only the broad shape of the answer is known, and that it should pass for a survey.
    pub(super) grown: Option<Viewed>,
}

impl Example {
    pub(super) fn of(site: &SketchedSurvey, is_grown_too: bool, seed: Seed) -> Self {
        let SketchedSurvey { ground, sketch } = site;
        let (real_m, water) = (despeckled(&ground.heights_m), site.water());
        let is_dry = water.map(f32::from).mean() < MOST_WATER_SHARE;
        let guide = Guide::of(sketch);
        let mut ink = Ink::of(&guide);
        ink.water = Some(water);
        let manners = Grid::filled(real_m.quarter_size(), Manner::of(sketch.settings.style));

        let grown = |guide: &Guide| Viewed::new(prepared(guide), &Ink::of(guide));
        let grown = (is_grown_too && is_dry).then(|| {
            if seed.named("freehand").uniform() < FREEHAND_SHARE {
                grown(&Guide::of(&site.freehand(seed)))
            } else {
                grown(&guide)
            }
        });
        let surveyed = Viewed::new(Outline::of(real_m, ground.cell_m, &ink, &manners), &ink);
        Self { surveyed, grown }
    }
}

impl Viewed {
    fn new(Outline { channels, heights_m, smooth_m, unit_m }: Outline, ink: &Ink) -> Self {
        Self { channels, heights_m, smooth_m, unit_m, on_stroke: ink.on_stroke() }
    }

    /// The square of `side` cells from `corner`, which are multiples of four.
    pub(super) fn cropped(&self, corner: [usize; 2], side: usize) -> Self {
        let Channels { fine, context } = &self.channels;
        let context = context.cropped(corner.map(|cells| cells / 4), [side / 4; 2]);
        let [heights_m, smooth_m, unit_m, on_stroke] =
            [&self.heights_m, &self.smooth_m, &self.unit_m, &self.on_stroke]
                .map(|field| field.cropped(corner, [side; 2]));
        let channels = Channels { fine: fine.cropped(corner, [side; 2]), context };
        Self { channels, heights_m, smooth_m, unit_m, on_stroke }
    }
}

/// Takes out the speckle, which the network would imitate, and keeps sharp crests.
fn despeckled(heights_m: &Field) -> Field {
    heights_m.zip(&heights_m.detail(0.8), |height_m, detail_m| height_m - soft_clamped(detail_m, SPECKLE_M))
}
