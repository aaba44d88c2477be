//! The upland: the surface that valleys are cut into. It lies over the guide, which is the land's mean height.

use ridgeline_terrain::{Field, Pin, lerp, levelled_off, smoothstep};

use crate::generator::canvas::{Canvas, smooth_noise};
use crate::generator::nearest::Nearest;
use crate::generator::{Bedrock, Guide};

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

/// The nearest crest and the nearest river to each sample, at a quarter of the canvas's size.
pub(super) struct Bounds {
    pub(super) crests: Nearest,
    rivers: Nearest,
}

impl Bounds {
    pub(super) fn of(guide: &Guide) -> Self {
        // A tracing's rivers have the valleys that were traced.
        let rivers = guide.rivers.iter().flatten().copied().filter(|_| !guide.is_traced);
        let crests = guide.crests.iter().map(|crest| crest.pin);
        Self { crests: nearest(crests, &guide.canvas), rivers: nearest(rivers, &guide.canvas) }
    }
}

/// How far it stands over the guide, where the rock alone would have it at `own_m`. `fall_m` is the guide's, blurred.
pub(super) fn uplift_m(
    guide: &Guide,
    bedrock: &Bedrock,
    [own_m, fall_m, tableland]: [&Field; 3],
    Bounds { crests, rivers }: &Bounds,
) -> Field {
    let canvas = &guide.canvas;
    let widths = smooth_noise(canvas.seed.named("terraces"), own_m.size(), TERRACE_STRETCH_SAMPLES);
    let uplift_m = Field::par_from_fn(own_m.size(), |x, y| {
        let (at, guide_m) = ((x, y), guide.coarse_m[(x, y)]);
        let most_m = MOST_UPLIFT * (guide.uncut_m[at] - canvas.sea_level_m);
        let natural_m = own_m[at] + SETBACK_CELLS * fall_m[at];
        let [own_m, natural_m] = [own_m[at], natural_m].map(|uplift_m| levelled_off(uplift_m, most_m));

        let (to_river, valley_m) = (rivers.distances[at], (guide.uncut_m[at] - guide_m).max(0.0));
        let edge_samples = TERRACE_SAMPLES[0] + TERRACE_SAMPLES[1] * widths[at];
        let (plain_m, on_terrace) = (own_m + valley_m, smoothstep(0.5, -0.5, to_river - edge_samples));
        let terraced_m =
            lerp(plain_m, lerp(rivers.heights_m[at] - guide_m, plain_m, TERRACE_HEIGHT), on_terrace);
        let by_lowland_river = smoothstep(TERRACE_STEEPNESS[1], TERRACE_STEEPNESS[0], bedrock.steepness[at])
            * smoothstep(FARTHEST_SAMPLES, FARTHEST_SAMPLES - 2.0, to_river);
        let free_m = lerp(natural_m, terraced_m, by_lowland_river);
        // A tableland's top is one level bed, right up to its rivers.
        let free_m = lerp(free_m, valley_m, tableland[at]);

        let to_crest = crests.distances[at];
        let under_crest_m = crests.heights_m[at] - guide_m - FLANK_FALL * bedrock.roughness_m[at] * to_crest;
        lerp(
            free_m.min(under_crest_m.max(0.0)),
            free_m,
            smoothstep(FLANK_SAMPLES[0], FLANK_SAMPLES[1], to_crest),
        )
    });
    uplift_m.blurred(0.5)
}

fn nearest(pins: impl Iterator<Item = Pin>, canvas: &Canvas) -> Nearest {
    let (mut nearest, scale) =
        (Nearest::new(canvas.quarter_size(), FARTHEST_SAMPLES), canvas.quarter_scale());
    for pin in pins.map(|pin| Pin { position: pin.position * scale, ..pin }) {
        // One pin to a sample gives nearly the same as all of them, and bounds the work.
        if nearest.distances[nearest.distances.cell_at(pin.position)] > 0.7 {
            nearest.add(pin, FARTHEST_SAMPLES);
        }
    }
    nearest
}
