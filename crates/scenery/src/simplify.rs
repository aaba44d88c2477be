//! Fewer triangles for the same ground, by Garland and Heckbert's greedy insertion.

use std::collections::HashMap;

use glam::DVec2;
use rayon::prelude::*;
use ridgeline_terrain::{Cancelled, Field, Grid, Progress};

/// The side of what is simplified in one go, which bounds the memory and shares the work between cores.
const BLOCK_CELLS: usize = 512;
/// `delatin` cannot be told to keep a sample, so it is shown a pinned one on a bowl of this depth. No triangle can
/// stand in for a point of a bowl.
const PIN_M: f64 = 1e9;

/// A triangulated irregular network: triangles between some of a grid's samples.
pub(crate) struct Tin {
    /// The number of the sample at each vertex, rising.
    pub(crate) samples: Vec<u32>,
    /// The numbers of their vertices, counter-clockwise from above.
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Tin {
    /// One that passes within `error_m` of all `heights_m`, and through each that `is_pinned`.
    pub(crate) fn of(
        heights_m: &Field,
        error_m: f32,
        is_pinned: &Grid<bool>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let size @ [columns, rows] = heights_m.size();
        let firsts = |samples: usize| (0..samples - 1).step_by(BLOCK_CELLS);
        let corners: Vec<_> =
            firsts(rows).flat_map(|north| firsts(columns).map(move |west| [west, north])).collect();
        let simplify = |corner @ [west, north]: [usize; 2]| {
            let [width, length] = [0, 1].map(|axis| (size[axis] - corner[axis]).min(BLOCK_CELLS + 1));
            let is_seam =
                |at: usize, samples: usize| at.is_multiple_of(BLOCK_CELLS) && (1..samples - 1).contains(&at);
            let shown_m = Grid::from_fn([width, length], |x, y| {
                let at = (west + x, north + y);
                let is_kept = is_pinned[at] || is_seam(at.0, columns) || is_seam(at.1, rows);
                if is_kept { PIN_M * (1 + x * x + y * y) as f64 } else { heights_m[at].into() }
            });
            let (points, triangles) =
                delatin::triangulate(shown_m.cells(), (width, length), delatin::Error(error_m.into()))
                    .expect("a block has at least one cell, and a height for each sample");
            let sample = |point: usize| ((north + points[point].1) * columns + west + points[point].0) as u32;
            with_the_grids_diagonals(
                triangles.into_iter().map(|(a, b, c)| [a, b, c].map(sample)).collect(),
                columns as u32,
            )
        };
        let blocks: Vec<_> = corners
            .into_par_iter()
            .map(|corner| progress.check().map(|()| simplify(corner)))
            .collect::<Result<_, _>>()?;

        let mut samples: Vec<_> = blocks.iter().flatten().flatten().copied().collect();
        samples.par_sort_unstable();
        samples.dedup();
        let vertex = |sample| samples.partition_point(|&other| other < sample) as u32;
        let triangles = blocks.into_par_iter().flatten_iter().map(|triangle| triangle.map(vertex)).collect();
        Ok(Self { samples, triangles })
    }

    /// Moves the `heights_m` that it was made of onto its triangles.
    pub(crate) fn flatten(&self, heights_m: &mut Field) {
        let columns = heights_m.columns();
        for triangle in &self.triangles {
            let samples = triangle.map(|vertex| self.samples[vertex as usize] as usize);
            let [a, b, c] =
                samples.map(|sample| DVec2::new((sample % columns) as f64, (sample / columns) as f64));
            let (corners_m, least, most) =
                (samples.map(|sample| f64::from(heights_m[sample])), a.min(b).min(c), a.max(b).max(c));
            let between = |axis: usize| least[axis] as u32..=most[axis] as u32;
            for at in between(1).flat_map(|y| between(0).map(move |x| DVec2::new(x.into(), y.into()))) {
                let areas = [[b, c], [c, a], [a, b]].map(|[from, to]| (at - from).perp_dot(to - from));
                if areas.iter().all(|&area| area >= 0.0) {
                    let sum_m: f64 =
                        areas.iter().zip(corners_m).map(|(area, corner_m)| area * corner_m).sum();
                    heights_m[(at.x as usize, at.y as usize)] = (sum_m / areas.iter().sum::<f64>()) as f32;
                }
            }
        }
    }
}

/// Splits each whole cell from north-east to south-west, as the surface that roads and rivers are laid on does.
fn with_the_grids_diagonals(mut triangles: Vec<[u32; 3]>, columns: u32) -> Vec<[u32; 3]> {
    let mut halves = HashMap::new();
    for index in 0..triangles.len() {
        let mut corners = triangles[index];
        corners.sort_unstable();
        let [first, middle, last] = corners;
        let is_half = last == first + columns + 1
            && [first + 1, last - 1].contains(&middle)
            && !last.is_multiple_of(columns);
        if is_half && let Some(other) = halves.insert(first, index) {
            (triangles[other], triangles[index]) =
                ([first, last - 1, first + 1], [first + 1, last - 1, last]);
        }
    }
    triangles
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use glam::Vec2;
    use ridgeline_terrain::Seed;

    use super::*;

    #[test]
    fn it_keeps_to_its_error_and_its_pins_and_has_no_crack_between_blocks() {
        let (size @ [columns, rows], waves) = ([BLOCK_CELLS + 90, 70], Seed::new(3).waves());
        let heights_m =
            Field::from_fn(size, |x, y| 900.0 + 20.0 * waves.at(Vec2::new(x as f32, y as f32), 300.0, 4));
        let is_pinned = Grid::from_fn(size, |x, y| x == 0 || (30..34).contains(&y) && x < 100);
        let tin = Tin::of(&heights_m, 1.0, &is_pinned, &Progress::default()).unwrap();
        assert!(tin.samples.len() < columns * rows / 5, "{}", tin.samples.len());
        assert!(
            (0..columns * rows)
                .all(|sample| !is_pinned[sample] || tin.samples.binary_search(&(sample as u32)).is_ok())
        );

        let has_edge = |ends: [usize; 2]| {
            let samples =
                tin.triangles.iter().map(|it| it.map(|vertex| tin.samples[vertex as usize] as usize));
            samples.into_iter().any(|corners| ends.iter().all(|end| corners.contains(end)))
        };
        assert!((30 * columns..30 * columns + 99).all(|cell| has_edge([cell + 1, cell + columns])));

        let mut surface_m = heights_m.clone();
        tin.flatten(&mut surface_m);
        let worst_m = (&surface_m - &heights_m).map(f32::abs).range().1;
        assert!((0.9..=1.001).contains(&worst_m), "{worst_m} m");

        let edges: BTreeSet<_> =
            tin.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        for &[from, to] in edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from])) {
            let [(x, y), (other_x, other_y)] =
                [from, to].map(|it| tin.samples[it as usize] as usize).map(|it| (it % columns, it / columns));
            assert!(
                x == other_x && [0, columns - 1].contains(&x) || y == other_y && [0, rows - 1].contains(&y)
            );
        }
    }
}
