//! What the network only nearly gets right, made exact: heights, river beds, flats and drainage.

use ridgeline_terrain::{Drainage, Field, Pin, lerp, levelled_off, membrane, smoothstep};

use super::banks::Banks;
use super::canvas::Canvas;
use super::country::SkirtProfile;
use super::guide::{Crest, CrestKind, Guide};
use super::stamp;

/// How far a ridge may stray from its height, as a share of the guide's range.
const RIDGE_TOLERANCE: f32 = 0.012;
/// How far from a stroke the ground moves with it.
const LIFT_REACH_CELLS: f32 = 12.0;
/// Meeting the strokes lifts ground that is above the highest of them by at most this share of the guide's range.
const OVERSHOOT: f32 = 0.1;
const SUMMIT_CELLS: f32 = 5.0;
const DOME_CELLS: f32 = 30.0;
const HORN_CELLS: f32 = 24.0;
/// The land stays this share of the relief, and of a cell, under the tallest peak, which leaves room for its detail.
const HEADROOM: f32 = 0.02;
const HEADROOM_CELLS: f32 = 0.06;
/// What would be higher is fitted into this share of the relief below that.
const SQUEEZED: f32 = 0.22;

/// A dam higher than this share of the relief is cut through wherever it stands.
const HIGH_DAM: f32 = 0.04;
/// Spreading a cut makes it shallower, and this gives its depth back.
const VALLEY_GAIN: f32 = 1.8;
/// Silted hollows get this slope, so that water crosses them.
const SILT_SLOPE: f32 = 1e-4;

/// `heights_m` at the strokes' heights, with every cell draining.
pub(super) fn repaired(guide: &Guide, heights_m: Field) -> Field {
    let (mut heights_m, banks) = rayon::join(|| at_strokes(guide, heights_m), || Banks::of(guide));
    banks.shape(&mut heights_m, guide);
    drained(guide, heights_m, &banks.freedom)
}

fn at_strokes(guide: &Guide, mut heights_m: Field) -> Field {
    let floor_m = guide.stroke_pins().map(|pin| pin.value).fold(heights_m.range().0, f32::min);
    let ceiling_m = ceiling_m(guide);
    ceiling_m.into_iter().for_each(|ceiling_m| squeeze(&mut heights_m, &guide.canvas, ceiling_m));
    guide.low_islands.iter().for_each(|island| island.lower(&mut heights_m));
    raise_summits(guide, &mut heights_m);
    lift_to_strokes(guide, &mut heights_m);
    guide.shore.iter().for_each(|shore| shore.shape(&mut heights_m, guide));
    sharpen_summits(guide, &mut heights_m);
    // A low stroke beside a high one would drag its far side into a pit, and a peak would lift its neighbours past it.
    let excess_m = |height_m: f32| ceiling_m.map_or(0.0, |ceiling_m| (height_m - ceiling_m).max(0.0));
    heights_m.map(|height_m| (height_m - 2.0 * excess_m(height_m)).max(floor_m))
}

/// The tallest peak's height, or any greater one that was asked for.
fn ceiling_m(guide: &Guide) -> Option<f32> {
    let Canvas { sea_level_m, relief_m, .. } = guide.canvas;
    let given = guide.crests.iter().filter(|crest| crest.is_given).map(|crest| crest.pin);
    let tallest_m =
        given.chain(guide.water_pins()).map(|pin| pin.value).fold(sea_level_m + relief_m, f32::max);
    let has_summit = guide.crests.iter().any(|crest| crest.is_peak() && crest.pin.value == tallest_m);
    let is_natural = tallest_m == sea_level_m + relief_m;
    (guide.has_ceiling && (has_summit || is_natural)).then_some(tallest_m)
}

/// Eases the highest land down, so that it all stays under `ceiling_m`.
fn squeeze(heights_m: &mut Field, canvas: &Canvas, ceiling_m: f32) {
    let relief_m = ceiling_m - canvas.sea_level_m;
    let headroom_m = (HEADROOM * relief_m + HEADROOM_CELLS * canvas.cell_m).min(SQUEEZED * relief_m);
    level_off_above(heights_m, ceiling_m - headroom_m - SQUEEZED * relief_m, SQUEEZED * relief_m);
}

/// Fits all that is higher than `knee_m` into `room_m` above it.
pub(super) fn level_off_above(heights_m: &mut Field, knee_m: f32, room_m: f32) {
    for height_m in heights_m.cells_mut().iter_mut().filter(|height_m| **height_m > knee_m) {
        *height_m = knee_m + levelled_off(*height_m - knee_m, room_m);
    }
}

/// Raises the whole top of each mountain toward its peak, which would otherwise stand on it as a pimple. A round hill gets a
/// dome, and any other a horn.
fn raise_summits(guide: &Guide, heights_m: &mut Field) {
    let roundness = guide.countries.field(|it| f32::from(matches!(it.profile, SkirtProfile::Rounded { .. })));
    let mut raised_m = heights_m.clone();
    for Crest { pin, .. } in guide.crests.iter().filter(|crest| crest.is_peak()) {
        let roundness = roundness.sample(pin.position * guide.canvas.quarter_scale());
        let shortfall_m = pin.value - raised_m.sample(pin.position);
        stamp::disc(&mut raised_m, pin.position, DOME_CELLS, |height_m, distance| {
            let horn = (1.0 - distance / HORN_CELLS).max(0.0).powi(2);
            let share = lerp(horn, smoothstep(DOME_CELLS, 0.0, distance), roundness);
            let is_land = *height_m > guide.canvas.sea_level_m;
            *height_m += f32::from(is_land) * share * shortfall_m.min(pin.value - *height_m).max(0.0);
        });
    }
    guide.canvas.shift(heights_m, &(&raised_m - heights_m));
}

fn lift_to_strokes(guide: &Guide, heights_m: &mut Field) {
    let (lowest_m, highest_m) = guide.heights_m.range();
    let ridge_tolerance_m = RIDGE_TOLERANCE * (highest_m - lowest_m);
    let shortfall = |pin: Pin, tolerance_m: f32| {
        let shortfall_m = pin.value - heights_m.sample(pin.position);
        Pin { value: shortfall_m - shortfall_m.clamp(-tolerance_m, tolerance_m), ..pin }
    };
    let crests = guide.crests.iter().filter(|crest| crest.kind != CrestKind::Spur).map(|crest| {
        let pin = shortfall(crest.pin, if crest.is_peak() { 0.0 } else { ridge_tolerance_m });
        // A ridge with no set height may stand as high as it grew.
        if crest.is_exact() { pin } else { Pin { value: pin.value.max(0.0), ..pin } }
    });
    let pins: Vec<_> = crests.chain(guide.water_pins().map(|pin| shortfall(pin, 0.0))).collect();
    if !pins.is_empty() {
        let mut lift_m = membrane(guide.canvas.size, &pins, LIFT_REACH_CELLS).blurred(1.0);
        let highest_pin_m = guide.stroke_pins().map(|pin| pin.value).fold(f32::MIN, f32::max);
        let overshoot_m = OVERSHOOT * (highest_m - lowest_m);
        lift_m.update(heights_m, |lift_m, height_m| {
            let free_m = lift_m.min((highest_pin_m - height_m).max(0.0));
            // Lifting the sea's bed would leave a bar off the shore.
            (free_m + levelled_off(lift_m - free_m, overshoot_m))
                * f32::from(height_m > guide.canvas.sea_level_m)
        });
        guide.canvas.shift(heights_m, &lift_m);
    }
}

/// A smoothed membrane stops short of the very top of a peak. Nothing beside it is raised past it.
fn sharpen_summits(guide: &Guide, heights_m: &mut Field) {
    for Crest { pin, .. } in guide.crests.iter().filter(|crest| crest.is_peak()) {
        let summit = heights_m.cell_at(pin.position);
        let (position, shortfall_m) = (heights_m.position_of(summit), pin.value - heights_m[summit]);
        stamp::disc(heights_m, position, SUMMIT_CELLS, |height_m, distance| {
            let is_land = *height_m > guide.canvas.sea_level_m || distance < 1.0;
            let rise_m = shortfall_m.min((pin.value - *height_m).max(0.0));
            *height_m += f32::from(is_land) * rise_m * smoothstep(SUMMIT_CELLS, 0.0, distance);
        });
    }
}

/// Cuts into dams, spreading each cut into a valley in place of a trench, and silts up what is left.
fn drained(guide: &Guide, mut heights_m: Field, freedom: &Field) -> Field {
    let (drainage, fall_m) =
        rayon::join(|| Drainage::of(&heights_m, guide.sinks.as_ref()), || heights_m.steepness().blurred(2.0));
    let mut cut_m = &heights_m - &drainage.breached(heights_m.clone());
    // On a plain even a shallow trench is a scar, so there a low dam is left to hold its silt.
    let high_dam_m = HIGH_DAM * guide.canvas.relief_m;
    cut_m.update(&fall_m, |cut_m, fall_m| cut_m.min(2.0 * fall_m + (cut_m - high_dam_m).max(0.0)));
    let valleys_m = cut_m.blurred(1.1).zip(freedom, |cut_m, freedom| -VALLEY_GAIN * cut_m * freedom);
    guide.canvas.shift(&mut heights_m, &valleys_m);
    drainage.filled(heights_m, SILT_SLOPE * guide.canvas.cell_m)
}
