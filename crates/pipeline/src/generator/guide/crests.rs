//! Ridges and peaks: their heights, their spurs, and the skirts that fall from them to the plain.

use std::f32::consts::TAU;

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Grid, Pin, Seed, lerp, smoothstep};

use crate::generator::canvas::Canvas;
use crate::generator::country::Profile;
use crate::generator::line::{Line, wander};
use crate::generator::stamp;

const SPUR_SPACING_CELLS: usize = 30;
/// A ridge climbs or falls by six tenths of the relief in this distance, from a set height to its own.
const EASING_CELLS: f32 = 45.0;
/// By this many, the map is all crests, and more would only take time.
const MOST_SPUR_CELLS: usize = 30_000;

/// One cell's length of a ridge, or a peak.
#[derive(Clone, Copy)]
pub(in crate::generator) struct Crest {
    pub(in crate::generator) pin: Pin,
    pub(in crate::generator) origin: Origin,
    /// Whether the user set its height.
    pub(in crate::generator) is_given: bool,
}

/// What put a [`Crest`] there.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::generator) enum Origin {
    Ridge,
    Peak,
    Spur,
}

impl Crest {
    pub(in crate::generator) fn is_peak(&self) -> bool {
        self.origin == Origin::Peak
    }
}

/// A round hill.
#[derive(Clone, Copy)]
struct Cone {
    position: Vec2,
    rise_m: f32,
    radius_cells: f32,
}

/// The crests of those `lines` that have a rise, or of those that have none, and `plain_m` with their skirts on it.
pub(super) fn raise(
    lines: &[Line],
    have_rises: bool,
    plain_m: &Field,
    canvas: &Canvas,
) -> (Vec<Crest>, Field) {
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

    let (mut crests, mut cones, mut spurs) = (Vec::new(), Vec::new(), Vec::new());
    let first_peak = lines.iter().position(|line| line.kind == StrokeKind::Peak && line.rise_m.is_none());
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.rise_m.is_some() == have_rises) {
        let added = match line.kind {
            StrokeKind::Ridge => ridge(line, canvas, floor_m),
            StrokeKind::Peak => peaks(line, canvas, first_peak != Some(index), floor_m),
            _ => continue,
        };
        let rise_m = |pin: &Pin| (pin.value - floor_m(pin.position)).max(0.0);
        let greatest_m = added.iter().map(|crest| rise_m(&crest.pin)).fold(f32::MIN_POSITIVE, f32::max);
        let skirt = |Crest { pin, .. }: &Crest| {
            let radius_cells = match line.width_cells {
                Some(width_cells) => 0.5 * width_cells * (rise_m(pin) / greatest_m).sqrt(),
                None => canvas.country.skirt_cells * (rise_m(pin) / canvas.relief_m).sqrt(),
            };
            Cone {
                position: pin.position,
                rise_m: rise_m(pin),
                radius_cells: radius_cells.clamp(14.0, 130.0),
            }
        };
        let skirts: Vec<_> = added.iter().map(skirt).collect();
        let roots = spur_roots(line, &skirts).into_iter().filter(|(root, ..)| stands_alone(root));
        // A width that was set bounds the spurs too.
        let longest = canvas.country.spur.min(if line.width_cells.is_some() { 0.8 } else { f32::MAX });
        let grown =
            roots.flat_map(|(root, heading, seed)| spur(root, heading, longest, seed).take_while(is_dry));
        spurs.extend(grown.take(MOST_SPUR_CELLS - spurs.len()));
        cones.extend(skirts.into_iter().filter(stands_alone));
        crests.extend(added);
    }
    let rise_m = envelope(cones.iter().chain(&spurs), canvas);
    // A spur is a crest of its own only where it stands out of the range, and well above the plain.
    spurs.retain(|spur| spur.rise_m >= rise_m.sample(spur.position * scale).max(0.04 * canvas.relief_m));
    crests.extend(spurs.iter().map(|&Cone { position, rise_m, .. }| Crest {
        pin: Pin { position, value: floor_m(position) + rise_m },
        origin: Origin::Spur,
        is_given: false,
    }));
    (crests, plain_m + &rise_m)
}

/// A ridge rises from its ends, through summits and saddles, unless its heights are set.
fn ridge(line: &Line, canvas: &Canvas, floor_m: impl Fn(Vec2) -> f32) -> Vec<Crest> {
    let mut knots = line.knots.clone();
    if !line.is_surveyed {
        // Any further from the ink, and the ground there would miss a height that was set.
        wander(&mut knots, canvas, 30.0, if line.has_heights() { 2.0 } else { 3.4 });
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
                // The ink lies a little down the flank from a crest that wanders.
                value += 0.012 * (value - floor_m(position)).max(0.0);
            }
        }
        Crest {
            pin: Pin { position, value },
            origin: Origin::Ridge,
            is_given: knots[index].given_m.is_some(),
        }
    };
    (0..knots.len()).map(crest).collect()
}

/// The first peak on a map is the tallest; later ones fall a little short of it.
fn peaks(line: &Line, canvas: &Canvas, follows_another: bool, floor_m: impl Fn(Vec2) -> f32) -> Vec<Crest> {
    let peak = |index: usize| {
        let knot = line.knots[index];
        let shortfall =
            if follows_another || index > 0 { 0.14 * line.seed.nth(index as u64).uniform() } else { 0.0 };
        let natural_m = canvas.sea_level_m + canvas.relief_m * (1.0 - shortfall) * line.bulk.sqrt().min(1.0);
        let risen_m = line.rise_m.map(|rise_m| floor_m(knot.position) + rise_m);
        let pin = Pin { position: knot.position, value: knot.given_m.or(risen_m).unwrap_or(natural_m) };
        let is_tallest = shortfall == 0.0 && line.bulk >= 1.0 && risen_m.is_none();
        Crest { pin, origin: Origin::Peak, is_given: knot.given_m.is_some() || is_tallest }
    };
    (0..line.knots.len()).map(peak).collect()
}

/// Where spurs leave a line, and which way: from both sides of a ridge, and all round a peak.
fn spur_roots(line: &Line, cones: &[Cone]) -> Vec<(Cone, Vec2, Seed)> {
    let mut roots = Vec::new();
    if line.kind == StrokeKind::Peak {
        for (index, &cone) in cones.iter().enumerate() {
            let seed = line.seed.named("spurs").nth(index as u64);
            let heading = |spur: u64| Vec2::from_angle(TAU * (seed.uniform() + spur as f32 / 5.0));
            roots.extend((0..5).map(|spur| (cone, heading(spur), seed.nth(spur))));
        }
        return roots;
    }
    let along = |from: usize, to: usize| {
        (cones[to.min(cones.len() - 1)].position - cones[from].position).normalize_or(Vec2::X)
    };
    for (count, start) in (0..cones.len()).step_by(SPUR_SPACING_CELLS / 2).enumerate() {
        let seed = line.seed.named("spurs").nth(count as u64);
        let index = start + (seed.uniform() * 0.6 * SPUR_SPACING_CELLS as f32) as usize;
        if let Some(&cone) = cones.get(index) {
            let side = if count % 2 == 0 { 1.0 } else { -1.0 };
            roots.push((cone, side * along(index.saturating_sub(6), index + 6).perp(), seed));
        }
    }
    let last = cones.len() - 1;
    roots.push((cones[0], -along(0, 8), line.seed.named("first end")));
    roots.push((cones[last], along(last.saturating_sub(8), last), line.seed.named("last end")));
    roots
}

/// A lesser crest that winds down from `root`, a cone to each cell.
fn spur(root: Cone, heading: Vec2, length_in_skirts: f32, seed: Seed) -> impl Iterator<Item = Cone> {
    let length_cells =
        root.radius_cells * length_in_skirts * lerp(0.55, 1.25, seed.named("length").uniform());
    let (waves, lean) = (seed.waves(), 0.9 * (seed.named("lean").uniform() - 0.5));
    let mut position = root.position;
    (1..length_cells as usize).map(move |step| {
        let [bend, knoll] = [0.0, 99.0].map(|track| waves.at(Vec2::new(step as f32, track), 40.0, 2));
        position += Vec2::from_angle(lean + 0.4 * bend).rotate(heading);
        let gone = step as f32 / length_cells;
        let height = (1.0 - gone) * (1.0 + 0.2 * gone * knoll);
        let radius_cells = (0.7 * root.radius_cells * height.sqrt()).max(12.0);
        Cone { position, rise_m: root.rise_m * height, radius_cells }
    })
}

/// The highest of `cones` at each sample, at a quarter of the canvas's size.
fn envelope<'a>(cones: impl Iterator<Item = &'a Cone>, canvas: &Canvas) -> Field {
    let (size, scale) = (canvas.quarter_size(), canvas.quarter_scale());
    // One cone for every few cells looks the same as all of them, and bounds the work.
    let mut tallest = Grid::filled(size.map(|samples| 2 * samples), None::<Cone>);
    for &cone in cones {
        let cell = tallest.cell_at(2.0 * cone.position * scale);
        if tallest[cell].is_none_or(|known| known.rise_m < cone.rise_m) {
            tallest[cell] = Some(cone);
        }
    }
    // With a loop of its own for each profile, it vectorises.
    let stamped = |cones: &[Cone]| match canvas.country.profile {
        Profile::Concave => highest(cones, canvas, concave),
        Profile::Rounded { top } => highest(cones, canvas, |distance| smoothstep(1.0, top, distance)),
        Profile::Fan => {
            highest(cones, canvas, |distance| 0.3 * concave(distance) + 0.7 * concave(2.8 * distance))
        }
    };
    let cones: Vec<_> = tallest.into_cells().into_iter().flatten().collect();
    let (north, south) = cones.split_at(cones.len() / 2);
    let (north_m, south_m) = rayon::join(|| stamped(north), || stamped(south));
    north_m.zip(&south_m, f32::max)
}

/// `profile` is a cone's height, from 1 at distance 0 to 0 at distance 1.
fn highest(cones: &[Cone], canvas: &Canvas, profile: impl Fn(f32) -> f32 + Copy) -> Field {
    let (mut highest_m, scale) = (Field::filled(canvas.quarter_size(), 0.0), canvas.quarter_scale());
    for &Cone { position, rise_m, radius_cells } in cones {
        let radius = radius_cells * scale.x;
        stamp::disc(&mut highest_m, position * scale, radius, move |highest_m, distance| {
            *highest_m = highest_m.max(rise_m * profile(distance / radius));
        });
    }
    highest_m
}

fn concave(distance: f32) -> f32 {
    (1.0 - distance).max(0.0).powi(2)
}
