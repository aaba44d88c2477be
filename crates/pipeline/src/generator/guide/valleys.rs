//! The valleys of rivers whose widths are set. One of natural width is left to the membrane.

use ridgeline_terrain::{Field, Grid, lerp, levelled_off, smoothstep};

use super::beds::Riverbed;
use crate::generator::canvas::Canvas;
use crate::generator::line::Line;
use crate::generator::stamp;

/// From a river to its rim, at most.
pub(crate) const WIDEST_VALLEY_CELLS: f32 = 66.0;
/// The share of that which is floor.
const FLOOR: f32 = 0.15;
/// The rim comes in by up to this share, in bays of this many radii.
const BAYS: [f32; 2] = [0.22, 5.0];
/// A valley starts with this share of its width, and has it all after this many radii.
const HEAD: [f32; 2] = [0.35, 1.5];
/// It has its own shape in full once its width is this many times the natural one, or as many times less.
const UNNATURAL: f32 = 1.8;
/// Where its heights are set, it is at least this share of its width deep, which levels off at this share of the relief.
const DEPTH: [f32; 2] = [0.08, 0.15];
/// The blur that hides where one pin takes over from the next.
const BLUR_CELLS: f32 = 1.5;

/// The valley that a cell is deepest in.
#[derive(Clone, Copy)]
struct Inside {
    /// From 0 on the river to 1 at the rim.
    across: f32,
    bed_m: f32,
    strength: f32,
}

impl Inside {
    fn cut_m(self, height_m: f32) -> f32 {
        self.strength * (height_m - self.bed_m).max(0.0) * smoothstep(1.0, FLOOR, self.across)
    }
}

/// How far the land stands over `river` where that is set to `bed_m`. Level with it, the land would drain away from it.
pub(super) fn depth_m(river: &Line, bed_m: f32, canvas: &Canvas) -> f32 {
    let width_m = river.width_cells.unwrap_or(0.0) * canvas.step_m;
    let natural_m = canvas.country.river_depth * (bed_m - canvas.sea_level_m).max(0.0);
    levelled_off(natural_m.max(strength(river.bulk) * DEPTH[0] * width_m), DEPTH[1] * canvas.relief_m)
}

/// From 0 for a river of natural `bulk` to 1 for one that is far from it.
fn strength(bulk: f32) -> f32 {
    smoothstep(0.0, UNNATURAL.ln(), bulk.ln().abs())
}

/// How far the valleys of `rivers` lower `heights_m`, if any has a width. The beds that cross them sink with the land,
/// unless their heights are set.
pub(super) fn cut_m(heights_m: &Field, rivers: &mut [Riverbed], canvas: &Canvas) -> Option<Field> {
    let (mut valleys, bays) = (None, canvas.seed.named("rims").waves());
    for (river, width_cells) in rivers.iter().filter_map(|river| Some((river, river.width_cells?))) {
        let valleys = valleys.get_or_insert_with(|| {
            Grid::filled(canvas.size, Inside { across: 1.0, bed_m: 0.0, strength: 0.0 })
        });
        let full_cells = (0.5 * width_cells).min(WIDEST_VALLEY_CELLS);
        let strength = strength(river.bulk);
        for pin in river.bed.iter().step_by(1 + (0.1 * full_cells) as usize) {
            let from_source = pin.position.distance(river.bed[0].position) / full_cells;
            let bay = smoothstep(-1.5, 1.5, bays.at(pin.position - canvas.origin(), BAYS[1] * full_cells, 2));
            let radius_cells = full_cells
                * (1.0 - BAYS[0] * bay)
                * lerp(HEAD[0], 1.0, smoothstep(0.0, HEAD[1], from_source));
            stamp::disc(valleys, pin.position, radius_cells, |inside, distance| {
                let across = distance / radius_cells;
                if across < inside.across {
                    *inside = Inside { across, bed_m: pin.value, strength };
                }
            });
        }
    }
    let valleys = valleys?;
    for river in rivers.iter_mut().filter(|river| !river.has_heights) {
        let mut level_m = f32::MAX;
        for pin in &mut river.bed {
            level_m = level_m.min(pin.value - valleys[valleys.cell_at(pin.position)].cut_m(pin.value));
            pin.value = level_m;
        }
    }
    Some(heights_m.zip(&valleys, |height_m, inside| inside.cut_m(height_m)).blurred(BLUR_CELLS))
}
