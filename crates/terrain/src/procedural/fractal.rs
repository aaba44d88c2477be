//! Fractional Brownian motion: octaves of the `noise` crate's functions, summed.

use noise::Vector2;
use noise::core::perlin::perlin_2d;
use noise::core::simplex::simplex_2d;
use noise::core::value::value_2d;
use noise::core::worley::{ReturnType, distance_functions, worley_2d};
use noise::permutationtable::{NoiseHasher, PermutationTable};

use super::{Method, Parameter, Procedure, longer_side_cells};
use crate::rows::fill_rows;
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
    match procedure.method {
        Method::Simplex => sum(&octaves, size, |at, table| simplex_2d(at, table).0),
        Method::Value => sum(&octaves, size, value_2d),
        Method::Worley => sum(&octaves, size, |at, table| {
            // Squared distances let the crate rule out more neighbours. It returns twice the least, less one.
            (worley_2d(table, distance_functions::euclidean_squared, ReturnType::Distance, at) + 1.0).sqrt()
        }),
        Method::Ridged => sum(&octaves, size, |at, table| {
            let crest = 1.0 - perlin_2d(at, table).abs();
            crest * crest
        }),
        _ => sum(&octaves, size, perlin_2d),
    }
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

fn sum(octaves: &[Octave], size: [usize; 2], noise: impl Fn(Vector2<f64>, &Table) -> f64 + Sync) -> Field {
    fill_rows(size, |y, row| {
        for Octave { table, origin, east, amplitude } in octaves {
            let west = *origin + quarter_turned(*east) * y as f64;
            for (x, height) in row.iter_mut().enumerate() {
                *height += amplitude * noise(west + *east * x as f64, table) as f32;
            }
        }
    })
}
