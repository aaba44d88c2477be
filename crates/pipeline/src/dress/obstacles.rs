//! Lines and discs to keep clear of, sorted into squares so that a question looks only at its neighbours.

use glam::Vec2;
use ridgeline_terrain::{Footprint, Grid, segment_distance};

const MOST_SQUARES: f32 = 256.0;
const LEAST_SQUARE_M: f32 = 24.0;

#[derive(Clone)]
pub(super) struct Obstacles {
    /// The ends and the radius of each.
    capsules: Vec<([Vec2; 2], f32)>,
    origin_m: Vec2,
    square_m: f32,
    /// The capsules that may reach into each.
    squares: Grid<Vec<u32>>,
}

impl Obstacles {
    pub(super) fn new(footprint: &Footprint) -> Self {
        let (origin_m, extent_m) = (footprint.origin_m.as_vec2(), footprint.extent_m());
        let square_m = (extent_m.max_element() / MOST_SQUARES).max(LEAST_SQUARE_M);
        let size = (extent_m / square_m).to_array().map(|squares| squares as usize + 1);
        Self { capsules: Vec::new(), origin_m, square_m, squares: Grid::filled(size, Vec::new()) }
    }

    pub(super) fn add(&mut self, ends_m @ [from_m, to_m]: [Vec2; 2], radius_m: f32) {
        for square in self.squares_over(from_m.min(to_m) - radius_m, from_m.max(to_m) + radius_m) {
            self.squares[square].push(self.capsules.len() as u32);
        }
        self.capsules.push((ends_m, radius_m));
    }

    pub(super) fn is_near(&self, place_m: Vec2, margin_m: f32) -> bool {
        let squares = self.squares_over(place_m - margin_m, place_m + margin_m);
        squares.flat_map(|square| &self.squares[square]).any(|&index| {
            let ([from_m, to_m], radius_m) = self.capsules[index as usize];
            segment_distance(from_m, to_m, place_m) < radius_m + margin_m
        })
    }

    fn squares_over(&self, least_m: Vec2, most_m: Vec2) -> impl Iterator<Item = (usize, usize)> + use<> {
        let [[west, north], [east, south]] = [least_m, most_m].map(|corner_m| {
            ((corner_m - self.origin_m) / self.square_m)
                .min(self.squares.span())
                .to_array()
                .map(|at| at as usize)
        });
        (north..=south).flat_map(move |y| (west..=east).map(move |x| (x, y)))
    }
}
