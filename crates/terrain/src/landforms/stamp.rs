//! Another heightmap, blended into the land.

use glam::Vec2;

use super::relief::charted;
use super::{Relief, Surroundings};
use crate::{Heightfield, smoothstep};

const CHART_SAMPLES: [f32; 2] = [128.0, 640.0];
/// It gives way to the land from this share of the way to its edge.
const CORE: f32 = 0.55;

impl Relief {
    /// `map` around `middle_m`, with its longer side `width_m` long and its north turned clockwise to `bearing_deg`.
    /// It has `relief_m` from its lowest to its highest, or else its own slopes.
    pub fn stamp(
        map: &Heightfield,
        middle_m: Vec2,
        width_m: f32,
        bearing_deg: f32,
        relief_m: Option<f32>,
        around: &Surroundings<'_>,
    ) -> Self {
        let span = map.heights_m.span();
        let chart = around.chart(
            [middle_m; 2],
            0.62 * width_m,
            (1.24 * span.max_element()).clamp(CHART_SAMPLES[0], CHART_SAMPLES[1]),
        );
        let to_map = Vec2::from_angle(-bearing_deg.to_radians()) * span.max_element() / width_m;
        let from_middle = |at_m: Vec2| to_map.rotate(at_m - middle_m);
        let shares = charted(&chart, |at_m, _| {
            let out = (2.0 * from_middle(at_m) / span).powf(4.0).element_sum().powf(0.25);
            smoothstep(1.0, CORE, out)
        });
        let (lowest_m, highest_m) = map.heights_m.range();
        let scale = relief_m.map_or(width_m / map.extent_m().max_element(), |relief_m| {
            relief_m / (highest_m - lowest_m).max(1e-3)
        });
        let stamp_m = charted(&chart, |at_m, _| {
            scale * (map.heights_m.sample_cubic(from_middle(at_m) + 0.5 * span) - lowest_m)
        });

        // It takes the place of the land's smaller shapes, and its rim lies at about the land's height.
        let rim = shares.map(|share| share * (1.0 - share) * (1.0 - share));
        let datum_m = 0.5 * (&stamp_m * &rim).mean() / rim.mean().max(f32::MIN_POSITIVE);
        let bumps_m = (around.land)(chart).heights_m.detail(0.03 * width_m / chart.cell_m());
        let rise_m = charted(&chart, |_, at| shares[at] * (stamp_m[at] - datum_m - bumps_m[at]));
        Self::new(chart, 0.5 * width_m, vec![rise_m], around, |_, values, _| values.x).filling_lakes()
    }
}
