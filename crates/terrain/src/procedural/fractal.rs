//! Fractional Brownian motion: octaves of the `noise` crate's functions, summed.

use noise::Vector2;
use noise::core::perlin::perlin_2d;
use noise::core::simplex::simplex_2d;
use noise::core::value::value_2d;
use noise::permutationtable::{NoiseHasher, PermutationTable};

use super::{Method, Parameter, Procedure, longer_side_cells, worley};
use crate::grid::rows::fill_rows;
use crate::{Field, Seed};

/// The cosine and the sine by which each octave is turned, so that no two lattices line up.
const TURN: [f64; 2] = [0.936, 0.352];

struct Octave {
    table: Table,
    origin: Vector2<f64>,
    /// The step in the noise for one cell eastward.
    east: Vector2<f64>,
    amplitude: f32,
}

/// The crate's permutation table, for two dimensions. Its own is not inlined, and costs more than the noise.
struct Table([u8; 256]);

impl Table {
    fn new(seed: Seed) -> Self {
        let table = PermutationTable::new(seed.below(u32::MAX as usize) as u32);
        Self(std::array::from_fn(|index| table.hash(&[index as isize]) as u8))
    }
}

impl NoiseHasher for Table {
    #[inline]
    fn hash(&self, cell: &[isize]) -> usize {
        let permuted = |index: u8| self.0[usize::from(index)];
        permuted(permuted(cell[0] as u8) ^ cell[1] as u8).into()
    }
}

pub(super) fn heights(procedure: &Procedure, seed: Seed, size: [usize; 2]) -> Field {
    let octaves = octaves(procedure, seed, size);
    fill_rows(size, |y, row| {
        let mut noise = vec![0.0; row.len()];
        for &Octave { ref table, origin, east, amplitude } in &octaves {
            let west = origin + quarter_turned(east) * y as f64;
            let at = |x: usize| west + east * x as f64;
            match procedure.method {
                Method::Simplex => fill(&mut noise, |x| simplex_2d(at(x), table).0),
                Method::Value => fill(&mut noise, |x| value_2d(at(x), table)),
                Method::Worley => worley::fill_row(&mut noise, table, west, east),
                Method::Ridged => fill(&mut noise, |x| {
                    let crest = 1.0 - perlin_2d(at(x), table).abs();
                    crest * crest
                }),
                _ => fill(&mut noise, |x| perlin_2d(at(x), table)),
            }
            row.iter_mut().zip(&noise).for_each(|(height, &noise)| *height += amplitude * noise as f32);
        }
    })
}

fn fill(row: &mut [f64], noise: impl Fn(usize) -> f64) {
    row.iter_mut().enumerate().for_each(|(x, value)| *value = noise(x));
}

/// The first octave, and those after it that the samples are close enough to show.
fn octaves(procedure: &Procedure, seed: Seed, size: [usize; 2]) -> Vec<Octave> {
    let lacunarity = f64::from(procedure.get(Parameter::Lacunarity));
    let mut east = Vector2::from(TURN) / f64::from(procedure.get(Parameter::Zoom) * longer_side_cells(size));
    let (mut octaves, mut amplitude) = (Vec::new(), 1.0);
    for index in 0..procedure.get(Parameter::Octaves) as u64 {
        if index > 0 && east.magnitude_squared() > 1.0 {
            break;
        }
        let seed = seed.nth(index);
        let [x, y] = ["x", "y"].map(|axis| 256.0 * f64::from(seed.named(axis).uniform()));
        let table = Table::new(seed);
        octaves.push(Octave { table, origin: Vector2::new(x, y), east, amplitude });
        east = (east * TURN[0] + quarter_turned(east) * TURN[1]) * lacunarity;
        amplitude *= procedure.get(Parameter::Persistence);
    }
    octaves
}

fn quarter_turned(step: Vector2<f64>) -> Vector2<f64> {
    Vector2::new(-step.y, step.x)
}
