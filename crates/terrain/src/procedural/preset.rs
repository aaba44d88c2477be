//! Settings to start from.

use super::{Method, Parameter};
use crate::Class;

/// A kind of land that every method can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandPreset {
    /// High and rough.
    Mountain,
    /// Low and gently rolling.
    Plain,
    /// Hills with the sea all round.
    Island,
}

impl LandPreset {
    /// Every preset.
    pub const ALL: [Self; 3] = [Self::Mountain, Self::Plain, Self::Island];

    /// The one whose land is of `class`.
    pub fn for_class(class: Class) -> Self {
        match class {
            Class::Mountain => Self::Mountain,
            Class::Lowland => Self::Plain,
            Class::Sealevel => Self::Island,
        }
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["mountain", "plain", "island"][self as usize]
    }

    pub(super) fn value(self, method: Method, parameter: Parameter) -> f32 {
        let mountain_plain_island = match (parameter, method) {
            (Parameter::Iterations, Method::Midpoint) => [13.0; 3],
            (Parameter::Iterations | Parameter::Falloff, _) => [2000.0, 1000.0, 1500.0],
            (Parameter::GreatestDisplacement, _) => [100.0; 3],
            (Parameter::LeastDisplacement, _) => [10.0, 40.0, 20.0],
            (Parameter::Filter, _) => [0.3, 0.6, 0.4],
            (Parameter::Roughness, _) => [0.62, 0.52, 0.64],
            (Parameter::Octaves, Method::Worley) => [7.0; 3],
            (Parameter::Octaves, _) => [8.0, 7.0, 8.0],
            (Parameter::Persistence, Method::Ridged | Method::Worley) => [0.42, 0.42, 0.45],
            (Parameter::Persistence, _) => [0.47, 0.45, 0.5],
            (Parameter::Lacunarity, _) => [2.0; 3],
            (Parameter::Zoom, Method::Value) => [0.25, 0.3, 0.17],
            (Parameter::Zoom, Method::Ridged | Method::Simplex) => [0.55, 0.6, 0.4],
            (Parameter::Zoom, _) => [0.36, 0.45, 0.27],
            (Parameter::Smoothing, Method::Midpoint) => [0.7, 0.8, 0.9],
            (Parameter::Smoothing, _) => [0.0; 3],
            (Parameter::Valleys, _) => [0.6, 0.3, 0.2],
            (Parameter::Island, _) => [0.0, 0.0, 1.0],
            (Parameter::LowestM, _) => [200.0, 20.0, -130.0],
            (Parameter::HighestM, _) => [2200.0, 160.0, 270.0],
            (Parameter::ExtentM, _) => [16_000.0, 8000.0, 6000.0],
        };
        mountain_plain_island[self as usize]
    }
}
