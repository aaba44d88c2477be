//! The noise that breaks up the edges between materials.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use glam::Vec2;
use ridgeline_terrain::{Grid, Seed, lerp};

const SIDE: usize = 256;
/// Each octave's lattice cells across the tile, and its weight. With no common factor, they never line up.
const OCTAVES: [(usize, f32); 5] = [(7, 0.75), (13, 0.55), (29, 0.38), (53, 0.24), (97, 0.15)];

/// Two unrelated fractals, from about −1 to 1, on a square that wraps, which the `noise` crate's do not.
/// They leave out the octaves that have `most_cells` or more across it.
pub fn fractals(most_cells: f32) -> Grid<Vec2> {
    let mut tile = Grid::filled([SIDE; 2], Vec2::ZERO);
    for (period, weight) in OCTAVES.into_iter().filter(|&(period, _)| (period as f32) < most_cells) {
        let lattices =
            ["first", "second"].map(|name| gradients(period, Seed::new(period as u64).named(name)));
        for cell in 0..SIDE * SIDE {
            let position = (tile.position_of(cell) + 0.5) / SIDE as f32 * period as f32;
            tile[cell] += weight * Vec2::from(lattices.each_ref().map(|lattice| perlin(lattice, position)));
        }
    }
    tile
}

/// The [`fractals`], repeated over the map.
#[derive(Clone)]
pub(crate) struct Mottle {
    tile: &'static Grid<Vec2>,
    /// Turns a position on the map and scales it to tiles.
    to_tiles: Vec2,
}

impl Mottle {
    /// Repeats `repeats` times along a map, turned by the unit vector `turn`. It leaves out the octaves that
    /// a map of `samples` would show as specks.
    pub(crate) fn new(repeats: f32, turn: [f32; 2], samples: usize) -> Self {
        static TILES: [OnceLock<Grid<Vec2>>; OCTAVES.len() + 1] = [const { OnceLock::new() }; _];
        let most_cells = 0.25 * samples as f32 / repeats;
        let octaves = OCTAVES.iter().filter(|&&(period, _)| (period as f32) < most_cells).count();
        Self {
            tile: TILES[octaves].get_or_init(|| fractals(most_cells)),
            to_tiles: repeats * Vec2::from(turn),
        }
    }

    /// The values at a position in lengths of the map's longer side.
    pub(crate) fn at(&self, position: Vec2) -> Vec2 {
        // Whole tiles are added so that the position is positive, and truncating it rounds down.
        let texels = (self.to_tiles.rotate(position) + 128.0) * SIDE as f32 - 0.5;
        let (x, y) = (texels.x as u32 as usize, texels.y as u32 as usize);
        let along = |y: usize| {
            let row = self.tile.row(y % SIDE);
            row[x % SIDE].lerp(row[(x + 1) % SIDE], texels.x - x as f32)
        };
        along(y).lerp(along(y + 1), texels.y - y as f32)
    }
}

/// A lattice whose last row and column repeat its first.
fn gradients(period: usize, seed: Seed) -> Grid<Vec2> {
    Grid::from_fn([period + 1; 2], |x, y| {
        Vec2::from_angle(TAU * seed.nth(4 * (y % period * period + x % period) as u64).uniform())
    })
}

fn perlin(gradients: &Grid<Vec2>, position: Vec2) -> f32 {
    let (x, y) = (position.x as usize, position.y as usize);
    let within = position - Vec2::new(x as f32, y as f32);
    let ease = within * within * (3.0 - 2.0 * within);
    let corner = |east: usize, south: usize| {
        gradients[(x + east, y + south)].dot(within - Vec2::new(east as f32, south as f32))
    };
    let along = |south| lerp(corner(0, south), corner(1, south), ease.x);
    lerp(along(0), along(1), ease.y)
}
