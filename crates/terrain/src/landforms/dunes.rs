//! Waves of sand, which climb gently from the wind and slip steeply away from it.

use glam::{Vec2, Vec3};

use super::relief::{SHAPES, charted};
use super::{Relief, Surroundings};
use crate::zone::inside_m;
use crate::{bounds, lerp, smoothstep, soft_clamped};

const CHART_SAMPLES: f32 = 200.0;
/// From crest to crest, in heights.
const WAVELENGTH: f32 = 8.0;
/// Dry sand's angle of repose, less what bent crests add: 28°.
const SLIP_SLOPE: f32 = 0.54;
/// How far a crest strays, in wavelengths.
const SINUOSITY: f32 = 0.15;

impl Relief {
    /// Dunes of up to `height_m` inside `outline_m`, under a wind from `bearing_deg`, clockwise from north.
    pub fn dunes(outline_m: &[Vec2], height_m: f32, bearing_deg: f32, around: &Surroundings<'_>) -> Self {
        let corners_m @ [least_m, most_m] = bounds(outline_m.iter().copied());
        let (across_m, wavelength_m) =
            ((most_m - least_m).max_element().max(height_m), WAVELENGTH * height_m);
        let chart = around.chart(corners_m, 0.05 * across_m, CHART_SAMPLES);
        let fringe_m = (2.0 * wavelength_m).min(0.3 * across_m).max(2.0 * chart.cell_m());
        let inside_m = inside_m(&[outline_m, &outline_m[..1]].concat(), &chart, fringe_m);
        let ground_m = (around.land)(chart).heights_m;
        let shore_m = around.sea_level_m;
        let sand = charted(&chart, |at_m, at| {
            // Sand thins out in tongues, with bare ground between them.
            let bare_m = fringe_m * 0.6 * smoothstep(-1.2, 1.5, SHAPES.at(at_m - least_m, 1.6 * fringe_m, 3));
            smoothstep(bare_m, bare_m + 0.4 * fringe_m, inside_m[at])
                * smoothstep(0.0, 0.2 * height_m, ground_m[at] - shore_m)
        })
        .blurred(1.0);
        // Sand buries the small shapes of the ground.
        let buried_m = ground_m.blurred((0.3 * wavelength_m / chart.cell_m()).clamp(1.0, 12.0));

        let downwind = Vec2::from_angle(bearing_deg.to_radians()).rotate(Vec2::Y);
        let form = move |at_m: Vec2, Vec3 { x: sand, .. }, cell_m: f32| {
            if sand <= 0.0 {
                return 0.0;
            }
            let at =
                Vec2::new((at_m - least_m).dot(downwind), (at_m - least_m).perp_dot(downwind)) / wavelength_m;
            // Two trains that overtake each other make crests that fork and end.
            let train = |(shift, spacing): (f32, f32)| {
                // Noise that changes mostly along the crests bends them, and leaves their slopes.
                let noise = |wavelength| {
                    soft_clamped(SHAPES.at(Vec2::new(0.35, 1.0) * at + 31.0 * shift, wavelength, 1), 2.5)
                };
                let phase = (at.x / spacing
                    + shift
                    + SINUOSITY * (0.25 * noise(1.3) + noise(4.2) + 1.6 * noise(10.0)))
                .rem_euclid(1.0);
                let top_m = height_m * sand * lerp(0.45, 1.1, smoothstep(-1.3, 1.0, noise(5.3)));
                let (stoss_m, slip_m) = (
                    top_m * smoothstep(-0.05, 1.0, phase),
                    SLIP_SLOPE * spacing * wavelength_m * (1.0 - phase),
                );
                let round_m = SLIP_SLOPE * cell_m + 0.01 * height_m;
                let meeting = (1.0 - (stoss_m - slip_m).abs() / round_m).max(0.0);
                (stoss_m.min(slip_m) - 0.25 * round_m * meeting * meeting).max(0.0)
            };
            let dunes_m = train((0.0, 1.0)).max(0.7 * train((0.5, 1.0)));
            // Cells that are too wide for them show their mean.
            lerp(dunes_m, 0.35 * height_m * sand, smoothstep(0.15, 0.4, cell_m / wavelength_m))
        };
        Self::new(chart, across_m, vec![sand.clone()], around, form)
            .covering(&ground_m, buried_m, sand, around)
    }
}
