//! Which samples of the world are wanted.

use glam::{DVec2, Vec2};

use crate::gap;

/// Rows and columns of samples, placed in metres east and south of the map's north-west corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// The north-west sample.
    pub origin_m: DVec2,
    /// Between columns, and between rows.
    pub spacing_m: DVec2,
    /// `[columns, rows]`.
    pub size: [usize; 2],
}

impl Footprint {
    /// `size` samples from one corner to the other.
    pub fn between([north_west_m, south_east_m]: [DVec2; 2], size: [usize; 2]) -> Self {
        let cells = DVec2::from(size.map(|samples| (samples.max(2) - 1) as f64));
        Self { origin_m: north_west_m, spacing_m: (south_east_m - north_west_m) / cells, size }
    }

    /// `size` samples over all of a map.
    pub fn whole(extent_m: Vec2, size: [usize; 2]) -> Self {
        Self::between([DVec2::ZERO, extent_m.as_dvec2()], size)
    }

    /// `size` samples of the same lattice, from its sample `corner`.
    #[must_use]
    pub fn part(&self, corner: [isize; 2], size: [usize; 2]) -> Self {
        let origin_m = self.origin_m + DVec2::from(corner.map(|at| at as f64)) * self.spacing_m;
        Self { origin_m, size, ..*self }
    }

    /// The least part of its lattice, which runs on past its edges, that covers the rectangle between two
    /// corners and starts at a multiple of `step` samples.
    #[must_use]
    pub fn covering(&self, corners_m: [DVec2; 2], step: isize) -> Self {
        // A corner that misses a sample only by rounding is on it.
        let [first, last] = corners_m.map(|corner_m| (corner_m - self.origin_m) / self.spacing_m);
        let corner = (first + 1e-4).floor().to_array().map(|at| (at as isize).div_euclid(step) * step);
        let last = (last - 1e-4).ceil();
        self.part(corner, [0, 1].map(|axis| (last[axis] as isize - corner[axis]).max(1) as usize + 1))
    }

    /// The [covering](Self::covering) part of the lattice of `spacing_m` that is fixed to the world, with
    /// room around it for smooth resampling.
    pub fn around([north_west_m, south_east_m]: [DVec2; 2], spacing_m: f64) -> Self {
        let lattice = Self { origin_m: DVec2::ZERO, spacing_m: DVec2::splat(spacing_m), size: [1, 1] };
        lattice.covering([north_west_m - 3.0 * spacing_m, south_east_m + 3.0 * spacing_m], 1)
    }

    /// Its north-west and its south-east sample.
    pub fn corners_m(&self) -> [DVec2; 2] {
        let span = DVec2::from(self.size.map(|samples| (samples - 1) as f64));
        [self.origin_m, self.origin_m + span * self.spacing_m]
    }

    /// How many of its cells its north-west sample lies from the world's origin.
    pub fn corner(&self) -> [isize; 2] {
        (self.origin_m / self.spacing_m).round().to_array().map(|at| at as isize)
    }

    /// The nearest position in its rectangle.
    pub fn nearest_m(&self, position_m: Vec2) -> Vec2 {
        let [north_west_m, south_east_m] = self.corners_m().map(|corner_m| corner_m.as_vec2());
        position_m.clamp(north_west_m, south_east_m)
    }

    /// Whether its rectangle comes within `margin_m` of the one between two corners.
    pub fn nears(&self, [north_west_m, south_east_m]: [Vec2; 2], margin_m: f32) -> bool {
        let [first_m, last_m] = self.corners_m().map(|corner_m| corner_m.as_vec2());
        gap([first_m, last_m], [north_west_m, south_east_m]) <= margin_m
    }

    /// Its samples within `margin_m` of the rectangle between two corners, if any, and the first of them.
    pub fn clipped(
        &self,
        [north_west_m, south_east_m]: [Vec2; 2],
        margin_m: f32,
    ) -> Option<([usize; 2], Self)> {
        let [first, last] =
            [north_west_m.as_dvec2() - f64::from(margin_m), south_east_m.as_dvec2() + f64::from(margin_m)]
                .map(|corner_m| (corner_m - self.origin_m) / self.spacing_m);
        let corner = first.ceil().to_array().map(|at| at as usize);
        let size = [0, 1]
            .map(|axis| ((last[axis] + 1.0) as usize).min(self.size[axis]).saturating_sub(corner[axis]));
        (!size.contains(&0)).then(|| (corner, self.part(corner.map(|at| at as isize), size)))
    }

    /// The same ground with its spacing halved `times` times.
    #[must_use]
    pub fn doubled(&self, times: u32) -> Self {
        let size = self.size.map(|samples| ((samples - 1) << times) + 1);
        Self { spacing_m: self.spacing_m / f64::from(1 << times), size, ..*self }
    }

    /// Nearly equal parts that cover it once, of at most `side` samples a side, each with its corner.
    pub fn blocks(self, side: usize) -> impl Iterator<Item = ([usize; 2], Self)> + Clone {
        let runs = move |samples: usize| {
            let length = samples.div_ceil(samples.div_ceil(side));
            (0..samples).step_by(length).map(move |first| (first, length.min(samples - first)))
        };
        runs(self.size[1]).flat_map(move |(north, rows)| {
            runs(self.size[0]).map(move |(west, columns)| {
                ([west, north], self.part([west as isize, north as isize], [columns, rows]))
            })
        })
    }

    /// From the first sample to the last.
    pub fn extent_m(&self) -> Vec2 {
        (DVec2::from(self.size.map(|samples| (samples - 1) as f64)) * self.spacing_m).as_vec2()
    }

    /// The wider of its spacings.
    pub fn cell_m(&self) -> f32 {
        self.spacing_m.max_element() as f32
    }

    /// Where a sample lies.
    pub fn position_m(&self, (x, y): (usize, usize)) -> Vec2 {
        (self.origin_m + DVec2::new(x as f64, y as f64) * self.spacing_m).as_vec2()
    }

    /// A position in its cells.
    #[inline]
    pub fn cells_at(&self, position_m: Vec2) -> Vec2 {
        ((position_m.as_dvec2() - self.origin_m) / self.spacing_m).as_vec2()
    }

    /// Whether a position is within `margin_m` of its rectangle.
    pub fn contains(&self, position_m: Vec2, margin_m: f32) -> bool {
        let within_m = (position_m.as_dvec2() - self.origin_m).as_vec2();
        within_m.cmpge(Vec2::splat(-margin_m)).all() && within_m.cmple(self.extent_m() + margin_m).all()
    }

    /// Each sample within `reach_m` of a straight line, with the way from it to the line's nearest point and
    /// how far along that lies, from 0 to 1.
    pub fn samples_near(
        &self,
        [from_m, to_m]: [Vec2; 2],
        reach_m: f32,
    ) -> impl Iterator<Item = ((usize, usize), Vec2, f32)> + use<> {
        // Measured from the line's start, so that a continent's distances are as exact as a garden's.
        let (start_m, along_m, spacing_m) =
            (from_m.as_dvec2() - self.origin_m, to_m - from_m, self.spacing_m);
        let [first, last] = [along_m.min(Vec2::ZERO) - reach_m, along_m.max(Vec2::ZERO) + reach_m]
            .map(|corner_m| (start_m + corner_m.as_dvec2()) / spacing_m);
        let [columns, rows] = [0, 1]
            .map(|axis| first[axis].ceil() as usize..((last[axis] + 1.0) as usize).min(self.size[axis]));
        let rows = if columns.is_empty() { 0..0 } else { rows };
        let per_length = along_m / along_m.length_squared().max(f32::MIN_POSITIVE);
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y))).filter_map(move |(x, y)| {
            let place_m = (DVec2::new(x as f64, y as f64) * spacing_m - start_m).as_vec2();
            let share = place_m.dot(per_length).clamp(0.0, 1.0);
            let way_m = along_m * share - place_m;
            (way_m.length_squared() < reach_m * reach_m).then_some(((x, y), way_m, share))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    #[test]
    fn blocks_cover_a_footprint_once() {
        let footprint = Footprint::whole(Vec2::new(900.0, 400.0), [91, 41]);
        let mut visits = Grid::filled(footprint.size, 0);
        for ([west, north], block) in footprint.blocks(32) {
            assert_eq!(block.position_m((0, 0)), footprint.position_m((west, north)));
            let cells =
                (0..block.size[1]).flat_map(|y| (0..block.size[0]).map(move |x| (west + x, north + y)));
            cells.for_each(|at| visits[at] += 1);
        }
        assert!(visits.cells().iter().all(|&count| count == 1));
    }
}
