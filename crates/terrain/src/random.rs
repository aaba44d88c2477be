//! Randomness that depends only on a seed and a place, so that an edit reshuffles nothing elsewhere.

use glam::Vec2;
use noise::{NoiseFn, Perlin};

use crate::grid::rows::fill_rows;
use crate::{Field, Footprint, vectorised};

/// A source of random values that are the same on every platform.
#[derive(Clone, Copy, Debug)]
pub struct Seed(u64);

impl Seed {
    /// The source for a user's seed.
    pub fn new(seed: u64) -> Self {
        Self(0).nth(seed)
    }

    /// An independent source for one purpose.
    pub fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |seed, byte| seed.nth(byte.into()))
    }

    /// The `index`th of many independent sources, by SplitMix64.
    pub fn nth(self, index: u64) -> Self {
        let mut bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// This source's value, from 0 to 1.
    pub fn uniform(self) -> f32 {
        (self.0 >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// This source's value, as one of `0..count`.
    pub fn below(self, count: usize) -> usize {
        ((u128::from(self.0) * count as u128) >> 64) as usize
    }

    /// Four independent values with mean 0 and variance 1, for a point of a lattice.
    pub fn noise_at(self, [x, y]: [isize; 2]) -> [f32; 4] {
        let bits = self.nth(u64::from(y as u32) << 32 | u64::from(x as u32)).0;
        [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as i16) * (3.0_f32.sqrt() / 32_768.0))
    }

    /// Independent uniform values with mean 0 and variance 1.
    pub fn white_noise(self, size: [usize; 2]) -> Field {
        fill_rows(size, |y, row| {
            vectorised(
                #[inline(always)]
                || {
                    for (x, noise) in row.iter_mut().enumerate() {
                        *noise = (self.nth((y << 32 | x) as u64).uniform() - 0.5) * 12.0_f32.sqrt();
                    }
                },
            );
        })
    }

    /// Smooth noise on `footprint`, with independent values `grain_cells` apart. It is fixed to the world, so
    /// any two parts of one lattice agree.
    pub fn grains(self, footprint: &Footprint, grain_cells: f64) -> Field {
        let lattice =
            Footprint::around(footprint.corners_m(), grain_cells * footprint.spacing_m.max_element());
        let [west, north] = lattice.corner();
        Field::from_fn(lattice.size, |x, y| self.noise_at([west + x as isize, north + y as isize])[0])
            .carried(&lattice, footprint)
    }

    /// Smooth noise that can be read at any position.
    pub fn waves(self) -> Waves {
        Waves(Perlin::new(self.0 as u32))
    }
}

/// Smooth fractal noise with mean 0 and a standard deviation near 1.
pub struct Waves(Perlin);

impl Waves {
    /// The sum of `octaves` at `position`, the first with crests `wavelength` apart.
    pub fn at(&self, position: Vec2, wavelength: f32, octaves: u32) -> f32 {
        // Perlin noise is zero on its lattice; turning and shifting each octave hides that.
        let turn = Vec2::new(1.72, 1.02);
        let (mut at, mut amplitude, mut sum) = (position / wavelength, 2.6, 0.0);
        for _ in 0..octaves {
            at = turn.rotate(at) + 7.31;
            sum += amplitude * self.0.get([at.x.into(), at.y.into()]) as f32;
            amplitude *= 0.5;
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_noise_has_unit_variance_and_ignores_the_size() {
        let noise = Seed::new(1).white_noise([100, 100]);
        assert!(noise.mean().abs() < 0.03 && (noise.map(|value| value * value).mean() - 1.0).abs() < 0.03);
        assert_eq!(Seed::new(1).white_noise([7, 5]), noise.cropped([0, 0], [7, 5]));
        assert_ne!(Seed::new(1).named("other").white_noise([100, 100]), noise);
    }
}
