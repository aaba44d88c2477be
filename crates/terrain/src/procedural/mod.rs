//! The classic generators: fault formation, midpoint displacement and fractal noise.
//!
//! They use only arithmetic that IEEE 754 rounds exactly, with no `sin`, `exp` or `powf`, so that a seed
//! gives the same bits on every platform. Lengths are shares of the map's longer side, so that a small
//! preview shows the land of the full map.

mod fault;
mod filter;
mod fractal;
mod midpoint;
mod parameter;
mod preset;
#[cfg(test)]
mod tests;
mod worley;

use glam::Vec2;

pub use self::parameter::{Parameter, ParameterError};
pub use self::preset::LandPreset;
use crate::grid::rows::fill_rows;
use crate::{Field, Heightfield, Seed, Terrain, lerp, smoothstep};

/// An algorithm that makes heights from a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Random straight faults, each of which lifts one side.
    Fault,
    /// Diamond-square.
    Midpoint,
    /// Octaves of gradient noise on a square lattice.
    Perlin,
    /// Octaves of gradient noise on a triangular lattice.
    Simplex,
    /// Octaves of interpolated random heights.
    Value,
    /// Octaves of the distance to scattered points.
    Worley,
    /// Octaves of Perlin noise, folded into crests.
    Ridged,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 7] =
        [Self::Fault, Self::Midpoint, Self::Perlin, Self::Simplex, Self::Value, Self::Worley, Self::Ridged];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::Midpoint => "midpoint",
            Self::Perlin => "perlin",
            Self::Simplex => "simplex",
            Self::Value => "value",
            Self::Worley => "worley",
            Self::Ridged => "ridged",
        }
    }
}

/// A method with a value for each of its parameters, all of them within their ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Procedure {
    method: Method,
    values: [f32; Parameter::ALL.len()],
}

impl Procedure {
    /// The settings with which `method` makes `preset`'s kind of land.
    pub fn new(method: Method, preset: LandPreset) -> Self {
        Self { method, values: Parameter::ALL.map(|parameter| preset.value(method, parameter)) }
    }

    /// The same with some values changed.
    pub fn with(mut self, changes: &[(Parameter, f32)]) -> Result<Self, ParameterError> {
        for &(parameter, value) in changes {
            parameter.check(self.method, value)?;
            self.values[parameter as usize] = value;
        }
        Parameter::check_order(|parameter| self.get(parameter)).map(|()| self)
    }

    /// The algorithm.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The value of a parameter.
    pub fn get(&self, parameter: Parameter) -> f32 {
        self.values[parameter as usize]
    }

    /// The land of `seed` on `[columns, rows]` samples, at least two of each. Its sea is at 0 m.
    pub fn terrain(&self, seed: u64, size: [usize; 2]) -> Terrain {
        let seed = Seed::new(seed).named(self.method.name());
        let mut shape = match self.method {
            Method::Fault => fault::heights(self, seed, size),
            Method::Midpoint => midpoint::heights(self, seed, size),
            _ => fractal::heights(self, seed, size),
        };
        filter::smooth(&mut shape, self.get(Parameter::Smoothing));
        stretch(&mut shape, [0.0, 1.0]);
        let mut heights_m = shaped(&shape, self.get(Parameter::Valleys), self.get(Parameter::Island));
        stretch(&mut heights_m, [Parameter::LowestM, Parameter::HighestM].map(|end| self.get(end)));
        let cell_m = self.get(Parameter::ExtentM) / longer_side_cells(size);
        Terrain::new(Heightfield { heights_m, cell_m }, 0.0)
    }
}

fn longer_side_cells([columns, rows]: [usize; 2]) -> f32 {
    (columns.max(rows) - 1) as f32
}

/// Gives `field` this least and greatest value. A level field gets the least.
fn stretch(field: &mut Field, [least, greatest]: [f32; 2]) {
    let (from, to) = field.range();
    let range = (to - from).max(f32::MIN_POSITIVE);
    for value in field.cells_mut() {
        *value = lerp(least, greatest, (*value - from) / range);
    }
}

/// Heights from 0 to 1, with their low ground widened and their edges lowered.
fn shaped(heights: &Field, valleys: f32, island: f32) -> Field {
    fill_rows(heights.size(), |y, out| {
        for (x, (out, &height)) in out.iter_mut().zip(heights.row(y)).enumerate() {
            let from_centre = (2.0 * Vec2::new(x as f32, y as f32) / heights.span() - 1.0).length();
            let height = lerp(height, height * height, valleys);
            *out = lerp(height, (height + 0.1) * (1.0 - smoothstep(0.35, 1.1, from_centre)), island);
        }
    })
}
