//! What the detail network is told of the ground that it doubles. Training and use share this code.
//!
//! All of it comes from differences between neighbours, so a summit has the precision of a shore.

use glam::Vec2;

use crate::grid::rows::fill_rows;
use crate::{Field, Grid, Seed, mix};

/// The blur over which roughness is measured.
const WINDOW_CELLS: f32 = 3.0;
/// Smoother ground than this is a survey's rounding, or water.
const LEAST_ROUGHNESS: f32 = 0.001;
/// The network has seen cells between these sizes, and takes any other for the nearest.
const KNOWN_CELLS_M: [f32; 2] = [2.5, 400.0];

/// How much of the ground is of each kind. With none of any, the network judges by the ground's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kinds {
    /// Crags, ledges and boulders.
    pub rock: f32,
    /// Cut by running water.
    pub gullied: f32,
    /// Rounded by creep.
    pub soil: f32,
}

impl Kinds {
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let mixed = |kind: fn(Self) -> f32| mix(kind(self), kind(other), share);
        Self { rock: mixed(|it| it.rock), gullied: mixed(|it| it.gullied), soil: mixed(|it| it.soil) }
    }
}

/// Predicts the log of the next octave's roughness, as a weighted sum of [`Cues::readings`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gauge(pub [f32; Cues::READINGS]);

/// The slopes and the bending of some ground, with its heights in cells.
pub struct Cues {
    cell_m: f32,
    /// Toward the east and the south.
    slopes: [Field; 2],
    mean_slopes: [Field; 2],
    /// The Laplacian, as it is and blurred.
    bend: Field,
    wider_bend: Field,
}

impl Cues {
    /// The network's inputs for each sample.
    pub const CHANNELS: usize = 16;
    /// The terms of a [`Gauge`].
    pub const READINGS: usize = 8;
    /// Nothing here depends on ground that is further away.
    pub const REACH_CELLS: usize = 16;

    /// Those of `heights_m`. They are right from [`Cues::REACH_CELLS`] inside its edges.
    pub fn of(heights_m: &Field, cell_m: f32) -> Self {
        let slopes = [
            stencil(heights_m, |[_, [west, _, east], _]| (east - west) * (0.5 / cell_m)),
            stencil(heights_m, |[[_, north, _], _, [_, south, _]]| (south - north) * (0.5 / cell_m)),
        ];
        let bend = stencil(heights_m, |[[a, north, b], [west, here, east], [c, south, d]]| {
            let rise = |around: [f32; 4]| around.iter().map(|beside| beside - here).sum::<f32>();
            (4.0 * rise([north, west, east, south]) + rise([a, b, c, d])) * (1.0 / (6.0 * cell_m))
        });
        let mean_slopes = slopes.each_ref().map(|slope| slope.blurred(1.5));
        Self { cell_m, slopes, mean_slopes, wider_bend: bend.blurred(1.0), bend }
    }

    /// The rise for each metre at each sample, toward the east and the south, without the bumps.
    pub fn mean_slopes(&self) -> Grid<Vec2> {
        self.mean_slopes[0].zip(&self.mean_slopes[1], Vec2::new)
    }

    /// The roughness of an octave of `relief` in cells, at the size that the ground had before it.
    pub fn roughness_of(relief: &Field) -> Field {
        let power = (relief * relief).halved().blurred(WINDOW_CELLS);
        power.map(|power| power.max(0.0).sqrt() + LEAST_ROUGHNESS)
    }

    /// What foretells the next octave's roughness.
    pub fn readings(&self) -> [Field; Self::READINGS] {
        let log = |field: Field, floor: f32| field.map(|value| (value + floor).ln());
        let log_rms = |bend: &Field, sigma_cells| {
            log((bend * bend).blurred(sigma_cells), (2.0 * LEAST_ROUGHNESS).powi(2))
        };
        // What differs from sample to sample is mostly noise, which must not be fed back from level to level.
        let finest = self.bend.blurred(0.6);
        let even = |value| Field::filled(self.bend.size(), value);
        [
            even(1.0),
            even(self.scale()),
            log_rms(&finest, 0.5 * WINDOW_CELLS),
            log_rms(&finest, WINDOW_CELLS),
            log(finest.map(f32::abs).blurred(WINDOW_CELLS), 2.0 * LEAST_ROUGHNESS),
            log_rms(&self.wider_bend, WINDOW_CELLS),
            log_rms(&self.wider_bend.blurred(1.5), WINDOW_CELLS),
            log(self.mean_slopes().map(Vec2::length).blurred(WINDOW_CELLS), 0.03),
        ]
    }

    /// How rough `gauge` expects the next octave to be: its RMS height in these cells.
    pub fn roughness(&self, Gauge(weights): &Gauge) -> Field {
        let mut log = Field::filled(self.bend.size(), 0.0);
        for (reading, weight) in self.readings().iter().zip(weights) {
            log.update(reading, |sum, reading| sum + weight * reading);
        }
        log.map(|log| log.exp().max(LEAST_ROUGHNESS))
    }

    /// The network's inputs for the part of `size` from `corner`, which is `origin` on the noise's lattice.
    pub fn channels(
        &self,
        roughness: &Field,
        kinds: &Grid<Kinds>,
        (seed, origin): (Seed, [isize; 2]),
        (corner, size): ([usize; 2], [usize; 2]),
    ) -> Grid<[f32; Self::CHANNELS]> {
        let scale = self.scale();
        let limited = |value: f32| value.clamp(-6.0, 6.0);
        Grid::from_fn(size, |x, y| {
            let at = (corner[0] + x, corner[1] + y);
            let (per_unit, Kinds { rock, gullied, soil }) = (roughness[at].recip(), kinds[at]);
            let [slope, mean] =
                [&self.slopes, &self.mean_slopes].map(|[east, south]| Vec2::new(east[at], south[at]));
            let (bumps, steepness) = (0.35 * per_unit * (slope - mean), mean.length());
            let uphill = 1.4 * mean / (steepness + 0.05);
            let [a, b, c, d] = seed.noise_at([origin[0] + x as isize, origin[1] + y as isize]);
            [
                limited(0.2 * per_unit * self.bend[at]),
                limited(0.4 * per_unit * self.wider_bend[at]),
                limited(bumps.x),
                limited(bumps.y),
                uphill.x,
                uphill.y,
                5.0 * steepness / (steepness + 1.0) - 1.3,
                (roughness[at].ln() + 3.8) / 1.2,
                scale,
                rock,
                gullied,
                soil,
                a,
                b,
                c,
                d,
            ]
        })
    }

    fn scale(&self) -> f32 {
        (self.cell_m.clamp(KNOWN_CELLS_M[0], KNOWN_CELLS_M[1]).log2() - 4.0) / 2.5
    }
}

/// `value` of the three rows of three around each sample. The border gets 0.
#[inline(always)]
fn stencil(field: &Field, value: impl Fn([[f32; 3]; 3]) -> f32 + Sync) -> Field {
    fill_rows(field.size(), |y, out| {
        if (1..field.rows() - 1).contains(&y) {
            let [north, here, south] = [y - 1, y, y + 1].map(|y| field.row(y).array_windows());
            for (out, ((north, here), south)) in out[1..].iter_mut().zip(north.zip(here).zip(south)) {
                *out = value([*north, *here, *south]);
            }
        }
    })
}
