//! Keeping rivers running downhill when finished heights are changed: brushed, or stretched.

use std::borrow::Cow;

use glam::Vec2;

use super::course::{Course, FEWEST_STATIONS};
use crate::{Field, Grid, Terrain, lerp, size_for};

/// The distance from the rivers is measured on this many samples along the longer side, whatever the
/// terrain's size, so that a gap through raised ground has one shape in the preview and in an export.
const GAP_SAMPLES: usize = 512;
/// The half-width of its floor, in cells of that grid, and the slope of its sides (31°).
const GAP_FLOOR_CELLS: f32 = 1.6;
const GAP_SLOPE: f32 = 0.6;
/// A line that cannot go on down to one of its next points, this many of them, ends.
const LONGEST_LEAP: usize = 8;

impl Terrain {
    /// The heights on `[columns, rows]` samples, with no new detail. A bed is only a sample wide, so
    /// resampling alone would dam it.
    pub fn heights_on(&self, size: [usize; 2]) -> Cow<'_, Field> {
        let heights_m = &self.ground.heights_m;
        if heights_m.size() == size {
            return Cow::Borrowed(heights_m);
        }
        let mut resampled_m = heights_m.resampled_bounded(size);
        let span = resampled_m.span();
        let mut beds = Vec::new();
        for line in self.rivers.iter().filter(|line| is_bed(line, heights_m)) {
            let mut bed = Vec::new();
            for &[from, to] in line.array_windows() {
                let [from_m, to_m] = [from, to].map(|position| level_m(heights_m, position));
                let pieces = ((to - from) * span).length().ceil().max(1.0) as usize;
                for share in (0..=pieces).map(|piece| piece as f32 / pieces as f32) {
                    let cell = resampled_m.cell_at(from.lerp(to, share) * span);
                    resampled_m[cell] = lerp(from_m, to_m, share);
                    bed.push(cell);
                }
            }
            beds.push(bed);
        }
        cut(&beds, &mut resampled_m);
        Cow::Owned(resampled_m)
    }

    /// Opens a gap for each river through whatever has been raised above `before_m`. A river whose bed has
    /// been lowered ends in that hollow, and starts again beyond it.
    pub fn reopen_rivers(&mut self, before_m: &Field) {
        let extent_m = self.ground.extent_m();
        let heights_m = &mut self.ground.heights_m;
        let rises_m = heights_m.cells().iter().zip(before_m.cells()).map(|(now_m, was_m)| now_m - was_m);
        let room_m = room_m(&self.rivers, extent_m, rises_m.fold(0.0, f32::max));
        let scale = room_m.span() / heights_m.span().max(Vec2::ONE);
        for (cell, &was_m) in before_m.cells().iter().enumerate() {
            if heights_m[cell] > was_m {
                let most_m = was_m + room_m.sample(heights_m.position_of(cell) * scale);
                heights_m[cell] = heights_m[cell].min(most_m);
            }
        }
        // On a small grid, the sample nearest to a river may lie beyond the gap's floor.
        for &position in self.rivers.iter().flatten() {
            let cell = heights_m.cell_at(position * heights_m.span());
            heights_m[cell] = heights_m[cell].min(before_m[cell]);
        }
        self.rivers = self.rivers.iter().flat_map(|line| downhill_parts(line, heights_m)).collect();
    }
}

/// How far the ground may rise beside `lines`. Far from them, that is more than `highest_rise_m`.
fn room_m(lines: &[Vec<Vec2>], extent_m: Vec2, highest_rise_m: f32) -> Field {
    let mut is_river = Grid::filled(size_for(extent_m, GAP_SAMPLES), false);
    let (span, cell_m) = (is_river.span(), extent_m.max_element() / (GAP_SAMPLES - 1) as f32);
    for station in lines.iter().flat_map(|line| Course::through(line).spaced(span).0) {
        let cell = is_river.cell_at(station.position * span);
        is_river[cell] = true;
    }
    let reach_cells = GAP_FLOOR_CELLS + highest_rise_m / (GAP_SLOPE * cell_m) + 4.0;
    // The blur takes out the steps of a line of cells, which would rib the sides.
    let distances = is_river.distance_cells(reach_cells as usize).blurred(1.0);
    distances.map(|cells| GAP_SLOPE * cell_m * (cells - GAP_FLOOR_CELLS).max(0.0))
}

/// The parts of `line` that run down `heights_m`, without the points at which it would rise.
pub(super) fn downhill_parts(line: &[Vec2], heights_m: &Field) -> Vec<Vec<Vec2>> {
    let (mut parts, mut rest) = (Vec::new(), line);
    while !rest.is_empty() {
        let (mut part, mut next) = (Vec::new(), Some(0));
        while let Some(index) = next {
            let here_m = level_m(heights_m, rest[index]);
            part.push(rest[index]);
            rest = &rest[index + 1..];
            next = rest.iter().take(LONGEST_LEAP).position(|&ahead| level_m(heights_m, ahead) <= here_m);
        }
        if part.len() >= FEWEST_STATIONS.min(line.len()) {
            parts.push(part);
        }
    }
    parts
}

/// Cuts whatever rises along `beds`, which are the cells of each river from its source.
pub(super) fn cut(beds: &[Vec<usize>], heights_m: &mut Field) {
    // Cutting one river may lower another where they cross.
    let mut has_cut = true;
    while std::mem::take(&mut has_cut) {
        for &[above, below] in beds.iter().flat_map(|bed| bed.array_windows()) {
            if heights_m[below] > heights_m[above] {
                (heights_m[below], has_cut) = (heights_m[above], true);
            }
        }
    }
}

/// Whether `line` runs down from sample to sample, but for a few leaps. One that was traced from a survey only
/// lies near its bed, and has its points much further apart.
fn is_bed(line: &[Vec2], heights_m: &Field) -> bool {
    let steps = || line.array_windows();
    let length_cells: f32 = steps().map(|&[from, to]| ((to - from) * heights_m.span()).length()).sum();
    length_cells < 2.0 * line.len() as f32
        && steps().all(|&[from, to]| level_m(heights_m, to) <= level_m(heights_m, from))
}

fn level_m(heights_m: &Field, position: Vec2) -> f32 {
    heights_m[heights_m.cell_at(position * heights_m.span())]
}
