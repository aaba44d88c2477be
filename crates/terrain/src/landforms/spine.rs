//! The line that a landform follows, and how the land around lies to it.

use std::ops::Range;

use glam::{Vec2, Vec4};

use crate::{Footprint, Grid, bounds, gap, lerp, share_along};

/// One place is held against runs of this many segments, before their own.
const RUN_SEGMENTS: usize = 64;

/// A line with a number at each of its points. It may be a single point.
#[derive(Clone)]
pub(super) struct Spine {
    pub(super) points: Vec<(Vec2, f32)>,
    pub(super) bounds_m: [Vec2; 2],
    /// The same for each run.
    runs_m: Vec<[Vec2; 2]>,
}

/// How a place lies to a [`Spine`].
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    pub(super) distance_m: f32,
    /// From the place to the nearby line, and the line's number there. Both are blended along the line,
    /// since those of the nearest point alone would jump inside every bend.
    pub(super) way_m: Vec2,
    pub(super) value: f32,
}

impl Spine {
    pub(super) fn new(points: Vec<(Vec2, f32)>) -> Self {
        let of = |points: &[(Vec2, f32)]| bounds(points.iter().map(|point| point.0));
        let run = |first: usize| of(&points[first..points.len().min(first + RUN_SEGMENTS + 1)]);
        Self {
            bounds_m: of(&points),
            runs_m: (0..points.len()).step_by(RUN_SEGMENTS).map(run).collect(),
            points,
        }
    }

    /// Each sample of `footprint` that is within `reach_m`.
    pub(super) fn bearings(&self, footprint: &Footprint, reach_m: f32) -> Vec<((usize, usize), Bearing)> {
        let Some(([west, north], part)) = footprint.clipped(self.bounds_m, reach_m) else {
            return Vec::new();
        };
        let mut blends = Grid::filled(part.size, Blend::EMPTY);
        for (ends_m, [from, to]) in self.segments(0..usize::MAX) {
            for (at, way_m, along) in part.samples_near(ends_m, reach_m) {
                blends[at].add(way_m, lerp(from, to, along), reach_m);
            }
        }
        let bearing = |(cell, blend): (usize, &Blend)| {
            Some(((west + cell % part.size[0], north + cell / part.size[0]), blend.bearing(self.datum())?))
        };
        blends.cells().iter().enumerate().filter_map(bearing).collect()
    }

    /// That of one place, if it is within `reach_m`.
    pub(super) fn bearing(&self, position_m: Vec2, reach_m: f32) -> Option<Bearing> {
        let is_near = |bounds_m: &[Vec2; 2]| gap(*bounds_m, [position_m; 2]) < reach_m;
        if !is_near(&self.bounds_m) {
            return None;
        }
        let mut blend = Blend::EMPTY;
        let runs = (0..).step_by(RUN_SEGMENTS).zip(&self.runs_m).filter(|(_, run_m)| is_near(run_m));
        for ([from_m, to_m], [from, to]) in
            runs.flat_map(|(first, _)| self.segments(first..first + RUN_SEGMENTS))
        {
            let along = share_along(from_m, to_m, position_m);
            let way_m = from_m.lerp(to_m, along) - position_m;
            if way_m.length_squared() < reach_m * reach_m {
                blend.add(way_m, lerp(from, to, along), reach_m);
            }
        }
        blend.bearing(self.datum())
    }

    /// Numbers are summed from this, which keeps the sums exact on a high map.
    fn datum(&self) -> f32 {
        self.points[0].1
    }

    /// The ends of each of those that it has of `wanted`, and their numbers over the datum.
    fn segments(&self, wanted: Range<usize>) -> impl Iterator<Item = ([Vec2; 2], [f32; 2])> {
        let last = self.points.len() - 1;
        (wanted.start..wanted.end.min(last.max(1))).map(move |index| {
            let ends = [self.points[index], self.points[(index + 1).min(last)]];
            (ends.map(|end| end.0), ends.map(|end| end.1 - self.datum()))
        })
    }
}

/// A [`Bearing`] while segments are added to it.
#[derive(Clone, Copy)]
struct Blend {
    nearest_m: f32,
    /// The weighted sums of the way, the number and 1.
    sums: Vec4,
}

impl Blend {
    const EMPTY: Self = Self { nearest_m: f32::MAX, sums: Vec4::ZERO };

    fn add(&mut self, way_m: Vec2, value: f32, reach_m: f32) {
        let distance_m = way_m.length();
        let weight = ((reach_m - distance_m) / (distance_m + 0.1 * reach_m)).powi(4) + 1e-20;
        self.nearest_m = self.nearest_m.min(distance_m);
        self.sums += weight * Vec4::new(way_m.x, way_m.y, value, 1.0);
    }

    fn bearing(&self, datum: f32) -> Option<Bearing> {
        let [east_m, south_m, value, _] = (self.sums / self.sums.w).to_array();
        let way_m = Vec2::new(east_m, south_m);
        (self.sums.w > 0.0).then_some(Bearing { distance_m: self.nearest_m, way_m, value: datum + value })
    }
}
