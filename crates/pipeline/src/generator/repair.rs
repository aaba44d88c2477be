//! What the network only nearly gets right, made exact: heights, river beds, flats and drainage.

use ridgeline_terrain::{Drainage, Field, Pin, membrane, smoothstep};

use super::canvas::Canvas;
use super::guide::{Crest, Guide};
use super::{knob, stamp};

/// How far a ridge may stray from a height that was set, as a share of the guide's range.
const RIDGE_TOLERANCE: f32 = 0.015;
/// Half the width of a river's bed.
const BED_CELLS: f32 = 0.8;
/// Out to this far from water, the ground rises at least at [`BANK_SLOPE`].
const BANK_CELLS: f32 = 14.0;
const BANK_SLOPE: f32 = 0.008;
/// Every cell is at least this slope above the one that it drains to.
const LEAST_SLOPE: f32 = 2e-4;

/// The guide plus `change_m`, held back so that it moves no shore.
pub(super) fn within_shores(guide: &Guide, change_m: &Field) -> Field {
    let sea_level_m = guide.canvas.sea_level_m;
    guide.heights_m.zip(change_m, |guide_m, change_m| {
        let above_m = guide_m - sea_level_m;
        // The sea bed is calmer than land, having no rivers.
        let change_m = if above_m < 0.0 { 0.3 * change_m } else { change_m };
        if above_m * change_m < 0.0 || above_m == 0.0 {
            guide_m + change_m * above_m.abs() / (change_m * change_m + above_m * above_m + 1e-9).sqrt()
        } else {
            guide_m + change_m
        }
    })
}

/// `heights_m` at the strokes' heights, with every cell draining.
pub(super) fn repaired(guide: &Guide, mut heights_m: Field) -> Field {
    meet_strokes(guide, &mut heights_m);
    set_water(guide, &mut heights_m);
    drained(guide, heights_m)
}

fn meet_strokes(guide: &Guide, heights_m: &mut Field) {
    let (lowest_m, highest_m) = guide.heights_m.range();
    let tolerance_m = RIDGE_TOLERANCE * (highest_m - lowest_m);
    let shortfall = |pin: Pin, tolerance_m: f32| {
        let shortfall_m = pin.value - heights_m.sample(pin.position);
        Pin { value: shortfall_m - shortfall_m.clamp(-tolerance_m, tolerance_m), ..pin }
    };
    let held = guide.crests.iter().filter(|crest| crest.is_given || crest.is_peak);
    let crests = held.map(|crest| shortfall(crest.pin, if crest.is_peak { 0.0 } else { tolerance_m }));
    let pins: Vec<_> = crests.chain(guide.water_pins().map(|pin| shortfall(pin, 0.0))).collect();
    if !pins.is_empty() {
        let lift_m = membrane(guide.canvas.size, &pins, 7.0).blurred(1.2);
        let floor_m = lowest_m.min(guide.canvas.sea_level_m);
        heights_m
            .update(&lift_m, |height_m, lift_m| height_m + lift_m.max(-0.9 * (height_m - floor_m).abs()));
    }
    // A membrane rounds off the very summit.
    for Crest { pin, .. } in guide.crests.iter().filter(|crest| crest.is_peak) {
        let shortfall_m = pin.value - heights_m[heights_m.cell_at(pin.position)];
        let summit = heights_m.position_of(heights_m.cell_at(pin.position));
        stamp::disc(heights_m, summit, 5.0, |height_m, distance| {
            *height_m += shortfall_m * smoothstep(5.0, 0.0, distance)
        });
    }
}

/// Levels the flats and the river beds, and raises any bank that is lower than its water.
fn set_water(guide: &Guide, heights_m: &mut Field) {
    let Canvas { cell_m, sea_level_m, .. } = guide.canvas;
    let mut nearest = heights_m.map(|_| (BANK_CELLS, 0.0));
    for (index, pin) in guide.water_pins().enumerate() {
        // Far from the water, a few of its pins give the same distances as all of them.
        let radius_cells = if index % 6 == 0 { BANK_CELLS } else { 3.0 };
        stamp::disc(&mut nearest, pin.position, radius_cells, |nearest, distance| {
            *nearest = if distance < nearest.0 { (distance, pin.value) } else { *nearest };
        });
    }
    heights_m.update(&nearest, |height_m, (distance, level_m)| {
        if height_m <= sea_level_m && level_m >= sea_level_m {
            height_m
        } else if distance < BED_CELLS {
            level_m
        } else {
            let shortfall_m = (level_m + BANK_SLOPE * cell_m * distance - height_m).max(0.0);
            height_m + shortfall_m * smoothstep(BANK_CELLS, knob("BANK", 8.0), distance)
        }
    });
}

/// Cuts through dams, spreads each cut into a valley, and fills what hollows that leaves.
fn drained(guide: &Guide, mut heights_m: Field) -> Field {
    let drainage = Drainage::of(&heights_m, guide.sinks.as_ref());
    let cut_m = heights_m.zip(&drainage.breached(heights_m.clone()), |before_m, after_m| before_m - after_m);
    let gain = knob("CUT", 1.8);
    let mut widened_m = cut_m.blurred(1.1).map(|cut_m| gain * cut_m);
    for pin in guide.water_pins() {
        stamp::disc(&mut widened_m, pin.position, 4.0, |cut_m, distance| *cut_m *= f32::from(distance > 4.0));
    }
    heights_m.update(&widened_m, |height_m, cut_m| height_m - cut_m);
    drainage.filled(heights_m, LEAST_SLOPE * guide.canvas.cell_m * knob("FALL", 0.0))
}
