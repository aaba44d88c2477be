//! A cone with a crater, and gullies down its sides.

use glam::{Vec2, Vec3};

use super::relief::{SHAPES, charted};
use super::{Relief, Surroundings};
use crate::{lerp, smoothstep};

const CHART_SAMPLES: f32 = 256.0;
/// The radius of the rim, in radii, and the depth of the crater, in heights.
const CRATER: f32 = 0.16;
const CRATER_DEPTH: f32 = 0.24;
/// The power of the flanks' curve. They are steepest at the rim.
const SWEEP: f32 = 1.65;
/// From one large gully to the next like it, as an angle, and their depth in heights.
const GULLY_RAD: f32 = 1.0;
const GULLY_DEPTH: f32 = 0.042;

impl Relief {
    /// A volcano that is `width_m` from foot to foot, with its rim `rise_m` over the land.
    pub fn volcano(middle_m: Vec2, width_m: f32, rise_m: f32, around: &Surroundings<'_>) -> Self {
        let (chart, radius_m) = (around.chart([middle_m; 2], 0.5 * width_m, CHART_SAMPLES), 0.5 * width_m);
        // Noise that is read on a ring changes only around the cone, so its creases run down as gullies.
        let on_ring = |way: Vec2, ring: f32, angle_rad: f32| {
            SHAPES.at(ring * way + 40.0, angle_rad, 1).clamp(-2.0, 2.0)
        };
        let way_to = |at_m: Vec2| (at_m - middle_m).normalize_or(Vec2::X);
        let out = charted(&chart, |at_m, _| {
            let out = at_m.distance(middle_m) / radius_m;
            // Its rim is broken, and its foot has lobes.
            let rim = 0.07
                * smoothstep(3.0 * CRATER, CRATER, out)
                * SHAPES.at(at_m, 0.4 * radius_m, 3).clamp(-2.0, 2.0);
            out * (1.09 + 0.04 * on_ring(way_to(at_m), 1.0, 2.6) + rim)
        });
        let gullies = charted(&chart, |at_m, at| {
            let sway = 0.022 * smoothstep(CRATER, 0.5, out[at]) * SHAPES.at(at_m, 0.7 * radius_m, 3);
            let (way, ring) = (Vec2::from_angle(sway).rotate(way_to(at_m)), 1.0 + 0.9 * out[at]);
            let [large, small] =
                [1.3, 0.5].map(|size| 1.0 - on_ring(way, ring, size * GULLY_RAD).abs() / 1.6);
            let depth =
                large * smoothstep(CRATER, 0.4, out[at]) + 0.45 * small * smoothstep(0.2, 0.5, out[at]);
            GULLY_DEPTH * depth * smoothstep(1.0, 0.3, out[at])
                + 0.028
                    * (on_ring(way, 1.0, 1.3) + 1.0).max(0.0)
                    * smoothstep(0.4, CRATER, out[at])
                    * smoothstep(0.0, CRATER, out[at])
        });
        let form = move |_, Vec3 { x: out, y: gully, .. }, cell_m: f32| {
            let flank = ((1.0 - out) / (1.0 - CRATER)).max(0.0).powf(SWEEP);
            let bowl = lerp(1.0 - CRATER_DEPTH, 1.0, ((out / CRATER - 0.3) / 0.7).max(0.0).powf(1.5));
            // The two meet in a rim that is as sharp as the cells can show.
            let round = 0.01 + 2.0 * cell_m / radius_m;
            let meeting = (1.0 - (flank - bowl).abs() / round).max(0.0);
            rise_m * (flank.min(bowl) - 0.25 * round * meeting * meeting - gully).max(0.0)
        };
        Self::new(chart, 0.5 * width_m, vec![out, gullies], around, form).filling_lakes()
    }
}
