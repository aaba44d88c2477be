//! The low ground that everything else stands on.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Pin, lerp, membrane};

use super::valleys;
use crate::generator::canvas::Canvas;
use crate::generator::line::{Knot, Line};
use crate::generator::stamp;

/// A height that was set lifts or lowers the plain out to about this far.
const INFLUENCE_CELLS: f32 = 130.0;
/// Between traced crests the land has this share of their height, which it keeps over about this reach.
const CREST_SHARE: f32 = 0.91;
const UPLAND_REACH_CELLS: f32 = 60.0;
/// How far to either side of a river its basin reaches.
const BASIN_CELLS: f32 = 104.0;
/// A tableland stands at least this share of the relief over a river whose height is set.
const LEAST_CANYON: f32 = 0.15;
const MOST_SAMPLES: usize = 200;

/// Gently rolling land at a quarter of the canvas's size, which follows any rivers that have heights.
pub(super) fn under(lines: &[Line], canvas: &Canvas) -> Field {
    let samples = given_low_ground(lines, canvas);
    let waves = canvas.seed.named("plain").waves();
    let size = canvas.size.map(|samples| samples.div_ceil(8) + 1);
    let cells_per_sample = canvas.span() / Vec2::from(size.map(|samples| (samples - 1) as f32));
    let plain_m = Field::par_from_fn(size, |x, y| {
        let position = Vec2::new(x as f32, y as f32) * cells_per_sample;
        // A dome sends water out by the nearest edge, so that a new range dams nothing far away.
        // It falls on past the sketch's rectangle, so that land which is added there dams nothing either.
        let own = position - canvas.origin();
        let from_centre = (2.0 * own / canvas.own_span() - 1.0).length();
        let swell = canvas.country.swell * (0.7 * (0.7 - from_centre) + 0.2 * waves.at(own, 190.0, 3));
        let natural_m = canvas.sea_level_m + canvas.relief_m * canvas.country.plain * swell.exp();
        let (mut sum_m, mut total) = (natural_m, 1.0);
        for sample in &samples {
            let weight =
                (INFLUENCE_CELLS.powi(2) / (sample.position.distance_squared(position) + 900.0)).powi(3);
            sum_m += weight * sample.value;
            total += weight;
        }
        sum_m / total
    });
    let mut plain_m = plain_m.resampled(canvas.quarter_size());
    dip_to_rivers(&mut plain_m, lines, canvas);
    if is_traced(lines) {
        let scale = canvas.quarter_scale();
        let share = |line: &Line| {
            if line.kind == StrokeKind::River { 1.0 } else { CREST_SHARE }
        };
        let knots = lines
            .iter()
            .filter(|line| matches!(line.kind, StrokeKind::Ridge | StrokeKind::River | StrokeKind::Peak))
            .flat_map(|line| line.knots.iter().map(move |knot| (knot, share(line))));
        let above_plain = |(knot, share): (&Knot, f32)| {
            let position = knot.position * scale;
            Some(Pin { position, value: share * (knot.given_m? - plain_m.sample(position)) })
        };
        let pins: Vec<_> = knots.filter_map(above_plain).collect();
        let upland_m = membrane(plain_m.size(), &pins, UPLAND_REACH_CELLS * scale.x).blurred(0.8);
        plain_m = &plain_m + &upland_m;
    }
    plain_m
}

/// Tilts `plain_m` toward each drawn river, by a share of its height over the river's bed or else the sea.
fn dip_to_rivers(plain_m: &mut Field, lines: &[Line], canvas: &Canvas) {
    if canvas.country.basin == 0.0 {
        return;
    }
    let mut beds = Vec::new();
    for river in lines.iter().filter(|line| line.kind == StrokeKind::River && !line.is_surveyed) {
        let unset_m = river.knots.iter().filter_map(|knot| knot.given_m).fold(canvas.sea_level_m, f32::max);
        beds.extend(river.knots.iter().map(|knot| (knot.position, knot.given_m.unwrap_or(unset_m))));
    }
    let (scale, mut dip_m) = (canvas.quarter_scale(), Field::filled(plain_m.size(), 0.0));
    let radius = BASIN_CELLS * scale.x;
    for &(position, bed_m) in beds.iter().step_by(beds.len().div_ceil(MOST_SAMPLES).max(4)) {
        let position = position * scale;
        let depth_m = plain_m.sample(position) - bed_m;
        stamp::disc(&mut dip_m, position, radius, |dip_m, distance| {
            let nearness = (1.0 - distance / radius).max(0.0);
            *dip_m = dip_m.max(canvas.country.basin * depth_m * nearness * nearness.sqrt());
        });
    }
    canvas.shift(plain_m, &dip_m.map(|dip_m| -dip_m));
}

/// Whether the sketch is a tracing. Then its crests bound their valleys, and stand on no plain.
pub(super) fn is_traced(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.is_surveyed)
}

/// Heights that the plain must come to: those of rivers or of their rims, and just under crests that would lie below it.
fn given_low_ground(lines: &[Line], canvas: &Canvas) -> Vec<Pin> {
    let usual_m = canvas.sea_level_m + canvas.country.plain * canvas.relief_m;
    let is_traced = is_traced(lines);
    let mut samples = Vec::new();
    for line in lines {
        samples.extend(line.knots.iter().step_by(8).filter_map(|knot| {
            let given_m = knot.given_m?;
            let value = match line.kind {
                StrokeKind::River if line.is_surveyed => given_m,
                StrokeKind::River => {
                    let rim_m = given_m + valleys::depth_m(line, given_m, canvas);
                    lerp(
                        rim_m,
                        rim_m.max(usual_m).max(given_m + LEAST_CANYON * canvas.relief_m),
                        canvas.country.tableland,
                    )
                }
                StrokeKind::Ridge | StrokeKind::Peak
                    if !is_traced
                        && line.island_cells.is_none()
                        && given_m < 2.0 * usual_m - canvas.sea_level_m =>
                {
                    given_m - 0.6 * (given_m - canvas.sea_level_m).abs()
                }
                _ => return None,
            };
            Some(Pin { position: knot.position, value })
        }));
    }
    let stride = samples.len().div_ceil(MOST_SAMPLES).max(1);
    samples.into_iter().step_by(stride).collect()
}
