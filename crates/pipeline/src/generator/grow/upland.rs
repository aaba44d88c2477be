//! The upland: the surface that valleys are cut into. It lies over the guide, which is the land's mean height.

use ridgeline_terrain::{Field, Grid, Pin, lerp, levelled_off, smoothstep};

use crate::generator::canvas::{Canvas, smooth_noise};
use crate::generator::{Bedrock, Guide, stamp};

/// Land by the sea has no room for deep valleys, so uplift levels off at this share of the height over it.
const MOST_UPLIFT: f32 = 0.62;
/// Valleys wear a slope back, so the upland stands this much further out.
const SETBACK_CELLS: f32 = 7.0;
/// The upland falls from a crest by this much of the roughness in each sample, and is free again between these distances.
const FLANK_FALL: f32 = 0.92;
const FLANK_SAMPLES: [f32; 2] = [3.4, 7.0];
/// A river's terrace stands this share of the way up to the plain.
const TERRACE_HEIGHT: f32 = 0.35;
/// Its usual width, how far that varies, and the length of river over which it does.
const TERRACE_SAMPLES: [f32; 2] = [3.0, 1.7];
const TERRACE_STRETCH_SAMPLES: usize = 6;
/// Rivers have terraces where the steepness is under the first of these, and none where it is over the second.
const TERRACE_STEEPNESS: [f32; 2] = [-0.5, 0.1];
/// No crest and no river shapes the upland from further off.
const FARTHEST_SAMPLES: f32 = 8.0;

/// The nearest of some pins: how far off it is, and its height.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub(super) samples: f32,
    height_m: f32,
}

/// How far it stands over the guide, where the rock alone would have it at `own_m`. `fall_m` is the guide's, blurred.
pub(super) fn uplift_m(
    guide: &Guide,
    bedrock: &Bedrock,
    [own_m, fall_m, tableland]: [&Field; 3],
    crests: &Grid<Nearest>,
) -> Field {
    let canvas = &guide.canvas;
    // A tracing's rivers have the valleys that were traced.
    let rivers = nearest(guide.rivers.iter().flatten().copied().filter(|_| !guide.is_traced), canvas);
    let widths = smooth_noise(canvas.seed.named("terraces"), own_m.size(), TERRACE_STRETCH_SAMPLES);
    let uplift_m = Field::par_from_fn(own_m.size(), |x, y| {
        let (at, guide_m) = ((x, y), guide.coarse_m[(x, y)]);
        let most_m = MOST_UPLIFT * (guide.uncut_m[at] - canvas.sea_level_m);
        let natural_m = own_m[at] + SETBACK_CELLS * fall_m[at];
        let [own_m, natural_m] = [own_m[at], natural_m].map(|uplift_m| levelled_off(uplift_m, most_m));

        let (river, valley_m) = (rivers[at], (guide.uncut_m[at] - guide_m).max(0.0));
        let edge_samples = TERRACE_SAMPLES[0] + TERRACE_SAMPLES[1] * widths[at];
        let (plain_m, on_terrace) = (own_m + valley_m, smoothstep(0.5, -0.5, river.samples - edge_samples));
        let terraced_m = lerp(plain_m, lerp(river.height_m - guide_m, plain_m, TERRACE_HEIGHT), on_terrace);
        let by_lowland_river = smoothstep(TERRACE_STEEPNESS[1], TERRACE_STEEPNESS[0], bedrock.steepness[at])
            * smoothstep(FARTHEST_SAMPLES, FARTHEST_SAMPLES - 2.0, river.samples);
        let free_m = lerp(natural_m, terraced_m, by_lowland_river);
        // A tableland's top is one level bed, right up to its rivers.
        let free_m = lerp(free_m, valley_m, tableland[at]);

        let crest = crests[at];
        let under_crest_m = crest.height_m - guide_m - FLANK_FALL * bedrock.roughness_m[at] * crest.samples;
        lerp(
            free_m.min(under_crest_m.max(0.0)),
            free_m,
            smoothstep(FLANK_SAMPLES[0], FLANK_SAMPLES[1], crest.samples),
        )
    });
    uplift_m.blurred(0.5)
}

/// The nearest of `pins` to each sample, at a quarter of the canvas's size.
pub(super) fn nearest(pins: impl Iterator<Item = Pin>, canvas: &Canvas) -> Grid<Nearest> {
    let mut nearest =
        Grid::filled(canvas.quarter_size(), Nearest { samples: FARTHEST_SAMPLES, height_m: 0.0 });
    for Pin { position, value: height_m } in pins {
        let position = position * canvas.quarter_scale();
        // One pin to a sample gives nearly the same as all of them, and bounds the work.
        if nearest[nearest.cell_at(position)].samples > 0.7 {
            stamp::disc(&mut nearest, position, FARTHEST_SAMPLES, |nearest, samples| {
                *nearest = if samples < nearest.samples { Nearest { samples, height_m } } else { *nearest };
            });
        }
    }
    nearest
}
