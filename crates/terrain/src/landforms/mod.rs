//! Landforms that are too narrow or too sharp for the coarse ground. Each is a shape in metres over whatever ground is
//! there, and changes nothing beyond its reach.

mod dunes;
mod gorge;
mod hill;
mod pond;
mod relief;
mod scarp;
mod shore;
mod stamp;
mod volcano;

use glam::{Vec2, Vec4};

pub use self::gorge::Gorge;
pub use self::hill::{Hill, Hills};
pub use self::pond::Pond;
pub use self::relief::{Relief, Surroundings};
use crate::{Footprint, Grid, bounds, lerp};

/// A line with a number at each of its points. It may be a single point.
#[derive(Clone)]
struct Spine {
    points: Vec<(Vec2, f32)>,
    bounds_m: [Vec2; 2],
}

/// How a sample lies to a [`Spine`].
#[derive(Clone, Copy)]
struct Bearing {
    distance_m: f32,
    /// From the sample to the nearby line, and the line's number there. Both are blended along the line,
    /// since those of the nearest point alone would jump inside every bend.
    way_m: Vec2,
    value: f32,
}

impl Spine {
    fn new(points: Vec<(Vec2, f32)>) -> Self {
        Self { bounds_m: bounds(points.iter().map(|point| point.0)), points }
    }

    /// Each sample of `footprint` that is within `reach_m`.
    fn bearings(&self, footprint: &Footprint, reach_m: f32) -> Vec<((usize, usize), Bearing)> {
        let Some(([west, north], part)) = footprint.clipped(self.bounds_m, reach_m) else {
            return Vec::new();
        };
        let mut nearby = Grid::filled(part.size, (f32::MAX, Vec4::ZERO));
        let datum = self.points[0].1;
        for (index, &(from_m, from)) in self.points[..(self.points.len() - 1).max(1)].iter().enumerate() {
            let (to_m, to) = self.points[(index + 1).min(self.points.len() - 1)];
            for (at, way_m, along) in part.samples_near([from_m, to_m], reach_m) {
                let (distance_m, (nearest_m, sums)) = (way_m.length(), &mut nearby[at]);
                let weight = ((reach_m - distance_m) / (distance_m + 0.1 * reach_m)).powi(4) + 1e-20;
                *nearest_m = nearest_m.min(distance_m);
                *sums += weight * Vec4::new(way_m.x, way_m.y, lerp(from - datum, to - datum, along), 1.0);
            }
        }
        let samples = nearby.cells().iter().enumerate().filter(|(_, (_, sums))| sums.w > 0.0);
        let bearing = |(cell, &(distance_m, sums)): (usize, &(f32, Vec4))| {
            let [east_m, south_m, value, _] = (sums / sums.w).to_array();
            let at = (west + cell % part.size[0], north + cell / part.size[0]);
            (at, Bearing { distance_m, way_m: Vec2::new(east_m, south_m), value: datum + value })
        };
        samples.map(bearing).collect()
    }
}
