//! The tiles that give materials their detail. As textures they are cheap, and their mipmaps fade
//! them out with distance instead of letting them sparkle.

use std::sync::LazyLock;

use glam::{Vec2, Vec4, Vec4Swizzles};
use ridgeline_scenery::fractals;
use ridgeline_terrain::{Field, Grid, Seed, smoothstep};

use crate::groves::GROVE_TREES;
use crate::texture::{Texel, mipmaps, texel};

const SIDE: usize = 512;

/// The shader's `noise_tile`, `rock_tile`, `crown_tile` and `grove`, each with its mipmaps.
pub(crate) static PATTERNS: LazyLock<[Vec<Grid<Texel>>; 4]> = LazyLock::new(|| {
    let both = fractals(f32::INFINITY);
    let fractals = [both.map(|values| values.x), both.map(|values| values.y)];
    let grove = Lattice::new(GROVE_TREES, Seed::new(0).named("grove"));
    [noise_tile(&fractals), rock_tile(&fractals), crown_tile(&grove), grove.0.map(texel)].map(mipmaps)
});

/// Four random values from 0 to 1 in each cell of a square that wraps.
struct Lattice(Grid<Vec4>);

impl Lattice {
    fn new(period: usize, seed: Seed) -> Self {
        let values = |cell: usize| [0, 1, 2, 3].map(|index| seed.nth((4 * cell + index) as u64).uniform());
        Self(Grid::from_fn([period; 2], |x, y| values(y * period + x).into()))
    }

    fn period(&self) -> f32 {
        self.0.columns() as f32
    }

    /// `cell` is whole, and at most one period outside.
    fn at(&self, cell: Vec2) -> Vec4 {
        let period = self.0.columns() as i32;
        let wrapped =
            |along: i32| (along + period * (i32::from(along < 0) - i32::from(along >= period))) as usize;
        self.0[(wrapped(cell.x as i32), wrapped(cell.y as i32))]
    }

    /// The values of the nine cells around a place, each with the way from the point that its first two give.
    fn around(&self, across: Vec2) -> impl Iterator<Item = (Vec2, Vec4)> {
        let position = across * self.period();
        let first = position.floor() - 1.0;
        (0..9).map(move |index| {
            let cell = first + Vec2::new((index % 3) as f32, (index / 3) as f32);
            let values = self.at(cell);
            (position - cell - values.xy(), values)
        })
    }
}

fn across(x: usize, y: usize) -> Vec2 {
    (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32
}

fn noise_tile([first, second]: &[Field; 2]) -> Grid<Texel> {
    let side = first.columns();
    Grid::from_fn([side; 2], |x, y| {
        let at = |east: usize, south: usize| first[((x + east) % side, (y + south) % side)];
        let slope = 3.0 * Vec2::new(at(1, 0) - at(side - 1, 0), at(0, 1) - at(0, side - 1));
        texel(0.5 + 0.5 * Vec4::new(slope.x, slope.y, first[(x, y)], second[(x, y)]))
    })
}

/// Blocks within blocks, each with a flat face of its own tilt, and cracks between some of them.
fn rock_tile(fractals: &[Field; 2]) -> Grid<Texel> {
    let sizes = [(9, 0.5), (22, 0.42), (53, 0.34)]
        .map(|(period, weight)| (Lattice::new(period, Seed::new(period as u64).named("rock")), weight));
    let waves = fractals.each_ref().map(|fractal| fractal.resampled([SIDE; 2]));
    Grid::from_fn([SIDE; 2], |x, y| {
        let wave = Vec2::from(waves.each_ref().map(|wave| wave[(x, y)]));
        let block = |(lattice, weight): &(Lattice, f32)| {
            let (mut nearest, mut next) = ((f32::MAX, Vec2::ZERO, Vec4::ZERO), f32::MAX);
            for (way, values) in lattice.around(across(x, y) + wave * 0.45 / lattice.period()) {
                let squared = way.length_squared();
                next = next.min(squared.max(nearest.0));
                if squared < nearest.0 {
                    nearest = (squared, way, values);
                }
            }
            let (squared, way, values) = nearest;
            let crack = smoothstep(0.12, 0.0, next - squared) * smoothstep(0.3, 0.9, values.z + wave.x);
            let slope = 2.0 * values.zw() - 1.0 - 0.7 * way;
            *weight * Vec4::new(slope.x, slope.y, 0.08 - 1.5 * crack, 2.0 * (7.0 * values.w).fract() - 1.0)
        };
        texel(0.5 + 0.5 * sizes.iter().map(block).sum::<Vec4>())
    })
}

/// The highest of the domes over each place. Between them the rank is still the nearest one's.
fn crown_tile(grove: &Lattice) -> Grid<Texel> {
    Grid::from_fn([SIDE; 2], |x, y| {
        let crowns = grove.around(across(x, y)).map(|(way, tree)| (way / (0.5 + 0.3 * tree.z), tree.w));
        let (way, rank) =
            crowns.min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared())).unwrap_or_default();
        let slope = 0.5 - 0.5 * way.clamp_length_max(1.0);
        texel(Vec4::new(slope.x, slope.y, 1.0 - way.length_squared(), rank))
    })
}
