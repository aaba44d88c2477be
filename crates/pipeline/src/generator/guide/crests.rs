//! Ridges and peaks: their heights, and the ranges that they stand on.

use glam::Vec2;
use rayon::prelude::*;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Pin, lerp, mix, smoothstep};

use super::plain;
use super::skirts::{Cone, add_foothills, envelope, folds, spur, spur_roots};
use crate::generator::canvas::Canvas;
use crate::generator::countries::Countries;
use crate::generator::line::{Line, wander};

/// A ridge climbs or falls by six tenths of the relief in this distance, from a set height to its own.
const EASING_CELLS: f32 = 45.0;
/// By this many, the map is all crests, and more would only take time.
const MOST_SPUR_CELLS: usize = 30_000;

/// One cell's length of a ridge, or a peak.
#[derive(Clone, Copy)]
pub(in crate::generator) struct Crest {
    pub(in crate::generator) pin: Pin,
    pub(in crate::generator) kind: CrestKind,
    /// Whether the user set its height.
    pub(in crate::generator) is_given: bool,
}

/// What put a [`Crest`] there.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::generator) enum CrestKind {
    Ridge,
    Peak,
    Spur,
}

impl Crest {
    /// Whether its height must be met, and not only reached.
    pub(in crate::generator) fn is_exact(&self) -> bool {
        self.is_given || self.is_peak()
    }

    pub(in crate::generator) fn is_peak(&self) -> bool {
        self.kind == CrestKind::Peak
    }
}

/// The crests of `lines`, and the plain with their skirts on it at a quarter of the size, each part as its country has them.
pub(super) fn ranges(lines: &[Line], countries: &Countries, canvas: &Canvas) -> (Vec<Crest>, Field) {
    let scale = canvas.quarter_scale();
    let of_country = |country| {
        let canvas = &Canvas { country, ..*canvas };
        let (mut crests, ranges_m) = raise(lines, false, &plain::under(lines, canvas), canvas);
        if lines.iter().all(|line| line.rise_m.is_none()) {
            return (crests, ranges_m);
        }
        let (risen, stacked_m) = raise(lines, true, &ranges_m, canvas);
        crests.extend(risen);
        (crests, stacked_m)
    };
    countries.regions.iter().fold(of_country(canvas.country), |outside, (country, shares)| {
        let inside = of_country(*country);
        let mut mixed_m = outside.1.clone();
        mixed_m.update(
            &inside.1.zip(shares, |inside_m, share| (inside_m, share)),
            |outside_m, (inside_m, share)| mix(outside_m, inside_m, share),
        );
        let mut crests = Vec::new();
        for (is_inside, (own, own_m)) in [(false, outside), (true, inside)] {
            for mut crest in
                own.into_iter().filter(|it| (shares.sample(it.pin.position * scale) >= 0.5) == is_inside)
            {
                let at = crest.pin.position * scale;
                if !crest.is_exact() {
                    crest.pin.value += mixed_m.sample(at) - own_m.sample(at);
                }
                crests.push(crest);
            }
        }
        (crests, mixed_m)
    })
}

/// The crests of those `lines` that have a rise, or of those that have none, and `plain_m` with their skirts on it.
fn raise(lines: &[Line], have_rises: bool, plain_m: &Field, canvas: &Canvas) -> (Vec<Crest>, Field) {
    let scale = canvas.quarter_scale();
    let floor_m = |position: Vec2| plain_m.sample(position * scale);
    let distances = |wanted: fn(&&Line) -> bool| {
        canvas.quarter_distances(lines.iter().filter(wanted).flat_map(Line::positions), 8)
    };
    let (to_survey, to_river) =
        (distances(|line| line.is_surveyed), distances(|line| line.kind == StrokeKind::River));
    // Among surveyed lines the plain has risen to meet the crests already, so there they need no skirts.
    let stands_alone = |cone: &Cone| to_survey.sample(cone.position * scale) > 7.0;
    let is_dry = |cone: &Cone| to_river.sample(cone.position * scale) > 3.0;

    let first_peak = lines.iter().position(|line| line.kind == StrokeKind::Peak && line.rise_m.is_none());
    let range_of = |&(index, line): &(usize, &Line), most_spurs: usize| {
        let crests = match line.kind {
            StrokeKind::Ridge => ridge(line, canvas, floor_m),
            StrokeKind::Peak => vec![peak(line, canvas, first_peak != Some(index), floor_m)],
            _ => return None,
        };
        let skirts = skirts(line, &crests, canvas, floor_m);
        // A width that was set bounds the spurs too, and a lone peak has no range to send them far.
        let longest = canvas.country.spur.min(match (line.width_cells, line.kind) {
            (Some(_), _) => 0.8,
            (None, StrokeKind::Peak) => 1.0,
            _ => f32::MAX,
        });
        let roots = spur_roots(line, &skirts).into_iter().filter(|(root, ..)| stands_alone(root));
        let grown =
            roots.flat_map(|(root, heading, seed)| spur(root, heading, longest, seed).take_while(is_dry));
        let folded = folds(line, &skirts, canvas).filter(|cone| is_dry(cone) && stands_alone(cone));
        let spurs: Vec<_> = grown.chain(folded).take(most_spurs).collect();
        Some((crests, skirts, spurs))
    };
    let own: Vec<_> =
        lines.iter().enumerate().filter(|(_, line)| line.rise_m.is_some() == have_rises).collect();
    let (mut crests, mut cones, mut spurs) = (Vec::new(), Vec::new(), Vec::new());
    // A few at a time, so that no more spurs grow once there are enough.
    for some in own.chunks(16) {
        let ranges: Vec<_> =
            some.par_iter().filter_map(|line| range_of(line, MOST_SPUR_CELLS - spurs.len())).collect();
        for (own_crests, skirts, own_spurs) in ranges {
            crests.extend(own_crests);
            cones.extend(skirts.into_iter().filter(stands_alone));
            spurs.extend(own_spurs.into_iter().take(MOST_SPUR_CELLS - spurs.len()));
        }
    }
    cones.extend(&spurs);
    let mut rise_m = envelope(&cones, canvas);
    let given = crests.iter().filter(|crest| crest.is_given && !crest.is_peak()).map(|crest| crest.pin);
    let passes = given.map(|pin| Pin { value: pin.value - floor_m(pin.position), ..pin });
    add_foothills(&mut rise_m, &cones, passes, canvas);
    // A spur is a crest of its own only where it stands out of the range, and well above the plain.
    spurs.retain(|spur| spur.rise_m >= rise_m.sample(spur.position * scale).max(0.04 * canvas.relief_m));
    crests.extend(spurs.iter().map(|&Cone { position, rise_m, .. }| Crest {
        pin: Pin { position, value: floor_m(position) + rise_m },
        kind: CrestKind::Spur,
        is_given: false,
    }));
    (crests, plain_m + &rise_m)
}

/// The cone under each of the `crests` of `line`.
fn skirts(line: &Line, crests: &[Crest], canvas: &Canvas, floor_m: impl Fn(Vec2) -> f32) -> Vec<Cone> {
    let rise_m = |pin: &Pin| (pin.value - floor_m(pin.position)).max(0.0);
    let greatest_m = crests.iter().map(|crest| rise_m(&crest.pin)).fold(f32::MIN_POSITIVE, f32::max);
    let skirt = |Crest { pin, .. }: &Crest| {
        let radius_cells = match line.width_cells {
            Some(width_cells) => 0.5 * width_cells * (rise_m(pin) / greatest_m).sqrt(),
            None => canvas.country.skirt_cells * (rise_m(pin) / canvas.relief_m).sqrt(),
        };
        Cone {
            position: pin.position,
            rise_m: rise_m(pin),
            radius_cells: radius_cells.clamp(14.0, 130.0),
            has_foothills: line.width_cells.is_none() && line.rise_m.is_none(),
        }
    };
    crests.iter().map(skirt).collect()
}

/// A ridge rises from its ends, through summits and saddles, unless its heights are set.
fn ridge(line: &Line, canvas: &Canvas, floor_m: impl Fn(Vec2) -> f32) -> Vec<Crest> {
    let mut knots = line.knots.clone();
    if !line.is_surveyed {
        // Any further from the ink, and the ground there would miss a height that was set.
        wander(&mut knots, canvas, 30.0, if line.has_heights() { 1.2 } else { 3.4 });
    }
    let summits = canvas.seed.named("summits").waves();
    let top_m = canvas.sea_level_m + canvas.relief_m;
    let given: Vec<_> =
        knots.iter().enumerate().filter_map(|(index, knot)| Some((index, knot.given_m?))).collect();
    let crest = |index: usize| {
        let position = knots[index].position;
        let from_end_cells = index.min(knots.len() - 1 - index) as f32;
        let arch = lerp(0.5, 1.0, smoothstep(-12.0, 42.0, from_end_cells));
        let share =
            canvas.country.ridge * line.bulk.sqrt() * arch * (1.0 + 0.11 * summits.at(position, 75.0, 3));
        let mut value = lerp(floor_m(position), top_m, share.min(0.86 + 0.08 * share).min(0.97));
        if let Some(rise_m) = line.rise_m {
            value = floor_m(position) + rise_m * (arch / 0.8).min(1.0);
        }
        // The skyline is its own again a little way from any height that is set.
        let after = given.partition_point(|&(at, _)| at < index);
        let beside = given[after.saturating_sub(1)..(after + 1).min(given.len())].iter();
        if let Some(&(nearest, nearest_m)) = beside.min_by_key(|(at, _)| at.abs_diff(index)) {
            let easing_cells = EASING_CELLS * (0.4 + (nearest_m - value).abs() / canvas.relief_m);
            value = lerp(nearest_m, value, smoothstep(0.0, easing_cells, index.abs_diff(nearest) as f32));
            if !line.is_surveyed {
                // The ink lies a little down the flank from the samples of a sharp crest.
                value += 0.018 * (value - floor_m(position)).max(0.0);
            }
        }
        Crest {
            pin: Pin { position, value },
            kind: CrestKind::Ridge,
            is_given: knots[index].given_m.is_some(),
        }
    };
    (0..knots.len()).map(crest).collect()
}

/// The first peak on a map is the tallest; later ones fall a little short of it.
fn peak(line: &Line, canvas: &Canvas, follows_another: bool, floor_m: impl Fn(Vec2) -> f32) -> Crest {
    let knot = line.knots[0];
    let shortfall = if follows_another { 0.14 * line.seed.nth(0).uniform() } else { 0.0 };
    let natural_m = canvas.sea_level_m + canvas.relief_m * (1.0 - shortfall) * line.bulk.sqrt().min(1.0);
    let risen_m = line.rise_m.map(|rise_m| floor_m(knot.position) + rise_m);
    let pin = Pin { position: knot.position, value: knot.given_m.or(risen_m).unwrap_or(natural_m) };
    let is_tallest = shortfall == 0.0 && line.bulk >= 1.0 && risen_m.is_none();
    Crest { pin, kind: CrestKind::Peak, is_given: knot.given_m.is_some() || is_tallest }
}
