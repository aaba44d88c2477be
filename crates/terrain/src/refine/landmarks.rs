//! What new detail and erosion must leave as it was.

use glam::Vec2;

use super::disc;
use super::rivers::Rivers;
use super::shores::Shores;
use crate::{Field, Grid, Heightfield, Pin, lerp, smoothstep};

/// A hollow is a landform, and not a flaw, if it is deeper than the fall across this many cells around it
const HOLLOW_CELLS: f32 = 2.0;
/// and than this share of the relief.
const HOLLOW_SHARE: f32 = 0.01;

/// Positions are from the west and the north edge, 0 to 1, so that they hold at any size.
pub(super) struct Landmarks {
    pub(super) rivers: Rivers,
    pub(super) sea_level_m: f32,
    /// The ground as it was, if it has a coast.
    coast_m: Option<Field>,
    shores: Option<Shores>,
    set_heights: Vec<Pin>,
    /// The lowest points of craters and other closed basins, which stay undrained.
    hollows: Vec<Vec2>,
}

impl Landmarks {
    pub(super) fn of(
        heights_m: &Field,
        sea_level_m: f32,
        is_generated: bool,
        rivers: Rivers,
        set_heights: &[Vec2],
    ) -> Self {
        let pin = |&position: &Vec2| Pin { position, value: heights_m.sample(position * heights_m.span()) };
        let on_map =
            set_heights.iter().filter(|&&position| position == position.clamp(Vec2::ZERO, Vec2::ONE));
        let (shores, set_heights) =
            (Shores::of(heights_m, sea_level_m, is_generated), on_map.map(pin).collect());
        let (lowest_m, highest_m) = heights_m.range();
        let coast_m = (lowest_m..highest_m).contains(&sea_level_m).then(|| heights_m.clone());
        let mut landmarks = Self { rivers, sea_level_m, coast_m, shores, set_heights, hollows: Vec::new() };
        landmarks.hollows = hollows(heights_m, &landmarks.sinks(heights_m));
        landmarks
    }

    /// The samples of `heights_m` where water may end.
    pub(super) fn sinks(&self, heights_m: &Field) -> Grid<bool> {
        let mut sinks = heights_m.map(|height_m| height_m <= self.sea_level_m);
        if let Some(shores) = &self.shores {
            sinks.update(&shores.cover(heights_m.size()), |is_sea, cover| is_sea || cover >= 0.5);
        }
        let hollows = self.hollows.iter().map(|&hollow| heights_m.cell_at(hollow * heights_m.span()));
        hollows.chain(self.rivers.cells(heights_m)).for_each(|cell| sinks[cell] = true);
        sinks
    }

    /// Adds `change_m` to `heights_m`, easing off toward sea level so that no coast moves.
    pub(super) fn shift(&self, heights_m: &mut Field, change_m: Field) {
        heights_m.update(&change_m, |height_m, change_m| {
            let room_m = 0.9 * (height_m - self.sea_level_m).abs();
            height_m + change_m * room_m / (room_m * room_m + change_m * change_m + f32::MIN_POSITIVE).sqrt()
        });
    }

    /// Puts everything back on `ground`, easing set heights in over `reach_cells`.
    pub(super) fn restore(&mut self, ground: &mut Heightfield, reach_cells: f32) {
        let heights_m = &mut ground.heights_m;
        let (size, span) = (heights_m.size(), heights_m.span());
        for Pin { position, value } in &self.set_heights {
            let shortfall_m = value - heights_m.sample(position * span);
            for (at, distance) in disc(size, position * span, reach_cells) {
                heights_m[at] += shortfall_m * smoothstep(reach_cells, 0.0, distance);
            }
        }
        if let Some(coast_m) = &self.coast_m {
            // Even samples that keep their side of sea level move the line between them.
            heights_m.update(&coast_m.resampled(size), |height_m, was_m| {
                let limit_m = lerp(self.sea_level_m, was_m, 0.1);
                if was_m > self.sea_level_m { height_m.max(limit_m) } else { height_m.min(limit_m) }
            });
        }
        self.rivers.follow(heights_m);
        self.rivers.lay(ground, self.sea_level_m);
        let heights_m = &mut ground.heights_m;
        if let Some(shores) = &self.shores {
            shores.lay(heights_m);
        }
        self.rivers.cut(heights_m);
        for hollow in &mut self.hollows {
            let around = disc(size, *hollow * span, 2.5).map(|(at, _)| at);
            if let Some((x, y)) = around.min_by(|&a, &b| heights_m[a].total_cmp(&heights_m[b])) {
                *hollow = Vec2::new(x as f32, y as f32) / span;
            }
        }
    }
}

fn hollows(heights_m: &Field, sinks: &Grid<bool>) -> Vec<Vec2> {
    let depths_m = heights_m.pond_depths(Some(sinks));
    let (fall_m, (lowest_m, highest_m)) = (heights_m.steepness().blurred(2.0), heights_m.range());
    let is_deep = |&cell: &usize| {
        depths_m[cell] > (HOLLOW_CELLS * fall_m[cell]).max(HOLLOW_SHARE * (highest_m - lowest_m))
    };
    let is_lowest = |&cell: &usize| {
        disc(heights_m.size(), heights_m.position_of(cell), 1.5)
            .all(|(at, _)| heights_m[at] >= heights_m[cell])
    };
    let cells = (0..heights_m.cells().len()).filter(is_deep).filter(is_lowest);
    cells.map(|cell| heights_m.position_of(cell) / heights_m.span()).collect()
}
