//! The printed lines of ruled and squared paper.

use ridgeline_terrain::{Field, Grid, quantile};

/// The faintest line that could be taken for ink, of 255.
const FAINTEST: f32 = 16.0;
/// The page may lie this far askew, as a slope.
const MOST_SKEW: f32 = 0.22;
const FEWEST_LINES: usize = 6;
/// How much of the way across the picture a line runs.
const LEAST_LENGTH: f32 = 0.55;

/// The cells that hold only ruling.
pub(super) fn ruling(strengths: &Field, pen: f32) -> Option<Grid<bool>> {
    let families = [0, 1].map(|axis| straight_lines(strengths, axis));
    let usual = quantile(families.iter().flatten().map(|line| line.strength), 0.6);
    // Straight lines that are as bold as anything on the page were drawn.
    if families.iter().all(|lines| lines.len() < FEWEST_LINES) || usual > 0.75 * pen {
        return None;
    }
    // A page that curls bends its lines, which are then known only by being faint.
    let mut is_ruling =
        strengths.map(|strength| (FAINTEST..(1.3 * usual + 6.0).min(0.8 * pen)).contains(&strength));
    for line in families.iter().flatten() {
        for cell in line.cells(strengths, 2).flatten() {
            is_ruling[cell] |=
                (FAINTEST..(1.25 * line.strength + 6.0).min(0.9 * pen)).contains(&strengths[cell]);
        }
    }
    Some(is_ruling)
}

/// One that runs roughly along an `axis`, and passes the picture's middle at `offset` on the other.
struct RuledLine {
    axis: usize,
    offset: f32,
    slope: f32,
    strength: f32,
}

impl RuledLine {
    /// At each step along it, the cells within `reach` on either side.
    fn cells(&self, grid: &Field, reach: i32) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let (along, across) = (glam::Vec2::AXES[self.axis], glam::Vec2::AXES[1 - self.axis]);
        (0..grid.size()[self.axis]).map(move |step| {
            let offset = self.offset + self.slope * (step as f32 - grid.span()[self.axis] / 2.0);
            (-reach..=reach)
                .map(move |aside| grid.cell_at(step as f32 * along + (offset + aside as f32) * across))
        })
    }
}

/// By Hough's transform: each marked cell votes for every line through it.
fn straight_lines(strengths: &Field, axis: usize) -> Vec<RuledLine> {
    const CLEAR_CELLS: usize = 4;
    let (length, count) = (strengths.size()[axis] as f32, strengths.size()[1 - axis]);
    let marks = (0..strengths.cells().len()).filter(|&cell| strengths[cell] > FAINTEST);
    let marks: Vec<_> = marks.map(|cell| strengths.position_of(cell)).collect();
    let (mut best, steps) = (vec![(0, 0.0); count], (MOST_SKEW * length / 2.0) as i32);
    for slope in (-steps..=steps).map(|step| 2.0 * step as f32 / length) {
        let mut votes = vec![0_usize; count];
        for mark in &marks {
            let offset = mark[1 - axis] - slope * (mark[axis] - (length - 1.0) / 2.0) + 0.5;
            votes
                .get_mut(offset as usize)
                .filter(|_| offset >= 0.0)
                .into_iter()
                .for_each(|votes| *votes += 1);
        }
        for offset in 0..count {
            // A painted area gets as many votes, but so do the lines beside it.
            let aside = [offset.wrapping_sub(CLEAR_CELLS), offset + CLEAR_CELLS]
                .map(|it| *votes.get(it).unwrap_or(&0));
            if votes[offset] > best[offset].0 && 3 * aside[0].max(aside[1]) < 2 * votes[offset] {
                best[offset] = (votes[offset], slope);
            }
        }
    }
    let is_line = |&offset: &usize| {
        let rivals = offset.saturating_sub(CLEAR_CELLS - 1)..(offset + CLEAR_CELLS).min(count);
        best[offset].0 as f32 > LEAST_LENGTH * length && rivals.max_by_key(|&it| best[it].0) == Some(offset)
    };
    let line = |offset: usize| {
        let line = RuledLine { axis, offset: offset as f32, slope: best[offset].1, strength: 0.0 };
        let boldest =
            line.cells(strengths, 1).map(|cells| cells.map(|cell| strengths[cell]).fold(0.0, f32::max));
        RuledLine { strength: quantile(boldest, 0.7), ..line }
    };
    (0..count).filter(is_line).map(line).collect()
}
