//! Filling no-data with a smooth surface.

use ridgeline_terrain::Field;

/// Enough at each scale, because the coarser one has already settled the broad shape.
const RELAXATIONS: usize = 24;

/// Replaces every NaN with a membrane stretched over the rim of its hole. Other samples stay as they are.
pub(crate) fn fill(heights: &mut Field) {
    let [columns, rows] = heights.size();
    let runs = runs_of_voids(heights);
    let holes = || runs.iter().flat_map(|&[start, end]| start as usize..end as usize);
    if runs.is_empty() || holes().count() == columns * rows {
        return;
    }
    let mut coarse = halved(heights);
    fill(&mut coarse);
    for cell in holes() {
        heights[cell] = coarse.sample((heights.position_of(cell) - 0.5) / 2.0);
    }
    for _ in 0..RELAXATIONS {
        for cell in holes() {
            let (x, y) = (cell % columns, cell / columns);
            let across = heights[(x.saturating_sub(1), y)] + heights[((x + 1).min(columns - 1), y)];
            let down = heights[(x, y.saturating_sub(1))] + heights[(x, (y + 1).min(rows - 1))];
            heights[cell] = (across + down) / 4.0;
        }
    }
}

/// The first cell of each run and the one after its last. A list of cells would outweigh a map of mostly sea.
fn runs_of_voids(heights: &Field) -> Vec<[u32; 2]> {
    let mut runs: Vec<[u32; 2]> = Vec::new();
    for (cell, _) in (0..).zip(heights.cells()).filter(|(_, height)| height.is_nan()) {
        match runs.last_mut() {
            Some([_, end]) if *end == cell => *end += 1,
            _ => runs.push([cell, cell + 1]),
        }
    }
    runs
}

/// The mean of the known samples in each 2×2 block, which is NaN where there are none.
fn halved(heights: &Field) -> Field {
    let [columns, rows] = heights.size();
    Field::from_fn([columns.div_ceil(2), rows.div_ceil(2)], |x, y| {
        let (east, south) = ((2 * x + 1).min(columns - 1), (2 * y + 1).min(rows - 1));
        let block = [(2 * x, 2 * y), (east, 2 * y), (2 * x, south), (east, south)].map(|at| heights[at]);
        let known = block.into_iter().filter(|height| !height.is_nan());
        known.clone().sum::<f32>() / known.count() as f32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hole_in_a_slope_is_filled_with_the_slope() {
        let slope = Field::from_fn([90, 71], |x, y| 3.0 * x as f32 + y as f32);
        let in_hole = |x, y| (20..60).contains(&x) && (15..50).contains(&y);
        let mut holed = Field::from_fn([90, 71], |x, y| if in_hole(x, y) { f32::NAN } else { slope[(x, y)] });
        fill(&mut holed);
        assert!(holed.zip(&slope, |filled, truth| (filled - truth).abs() < 1.5).cells().iter().all(|&ok| ok));
        assert_eq!(holed.row(14), slope.row(14));
    }

    #[test]
    fn one_known_sample_is_enough() {
        let mut heights = Field::from_fn([37, 2], |x, y| if (x, y) == (36, 1) { 7.0 } else { f32::NAN });
        fill(&mut heights);
        assert_eq!(heights, Field::filled([37, 2], 7.0));
    }
}
