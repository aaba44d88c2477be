//! The noise that gives materials their detail. As a texture it is cheap, and its mipmaps fade it
//! out with distance instead of letting it sparkle.

use glam::{Vec2, Vec4};
use ridgeline_terrain::{Field, Grid, lerp};

use crate::texture::{Texel, texel};

const SIDE: usize = 256;

/// A square that tiles: a fractal's slope in x and y, its value, and another fractal's value.
pub(crate) fn noise_tile() -> Grid<Texel> {
    let [first, second] = [0, 100].map(|seed| Field::from_fn([SIDE; 2], |x, y| fractal(x, y, seed)));
    Grid::from_fn([SIDE; 2], |x, y| {
        let at = |east: usize, south: usize| first[((x + east) % SIDE, (y + south) % SIDE)];
        let slope = 3.0 * Vec2::new(at(1, 0) - at(SIDE - 1, 0), at(0, 1) - at(0, SIDE - 1));
        texel(0.5 + 0.5 * Vec4::new(slope.x, slope.y, first[(x, y)], second[(x, y)]))
    })
}

fn fractal(x: usize, y: usize, seed: u32) -> f32 {
    let across = Vec2::new(x as f32, y as f32) / SIDE as f32;
    // Periods with no common factor, so that the octaves' lattices never line up.
    let octaves = [(7, 0.75), (13, 0.55), (29, 0.38), (53, 0.24), (97, 0.15)];
    octaves.into_iter().map(|(period, weight)| weight * gradient_noise(across, period, seed + period)).sum()
}

/// Perlin's noise on a lattice that wraps after `period` cells, which the `noise` crate's does not.
fn gradient_noise(across: Vec2, period: u32, seed: u32) -> f32 {
    let position = across * period as f32;
    let within = position.fract();
    let corner = |east, south| {
        let offset = Vec2::new(east, south);
        let [x, y] = (position.floor() + offset).to_array().map(|along| along as u32 % period);
        let hash = [x, y, seed].into_iter().fold(0x811c_9dc5_u32, |hash, part| {
            let mixed = (hash ^ part).wrapping_mul(0x9e37_79b1);
            mixed ^ (mixed >> 15)
        });
        Vec2::from_angle((hash % 6283) as f32 / 1000.0).dot(within - offset)
    };
    let ease = within * within * (3.0 - 2.0 * within);
    lerp(
        lerp(corner(0.0, 0.0), corner(1.0, 0.0), ease.x),
        lerp(corner(0.0, 1.0), corner(1.0, 1.0), ease.x),
        ease.y,
    )
}
