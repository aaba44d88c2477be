//! How the shape of a terrain differs from that of real ground.
//!
//! Every measure is a ratio of lengths in cells or of heights, so none depends on the map's extent, its
//! altitude or its relief.

mod flaws;
mod hollows;
mod norms;
mod reason;
mod surface;
#[cfg(test)]
mod tests;
mod texture;
mod windows;

use self::hollows::Hollows;
pub use self::norms::Norms;
pub use self::reason::{Flaw, Reason};
use self::surface::MeasuredGround;
pub use self::windows::{WINDOW_SAMPLES, Window};
use crate::Field;

/// A terrain's measures, and what is needed to say where each one arises.
pub struct Shape {
    surface: MeasuredGround,
    hollows: Hollows,
    measures: Measures,
}

/// The numbers that realism is judged by. Most are logarithms of ratios.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures([f32; Self::COUNT]);

/// The measures that have a meaning in plain words. They come first in [`Measures`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aspect {
    /// The share of the land that lies in hollows.
    Undrained,
    /// How much better the land drains than it would upside down.
    Carving,
    /// Fine detail, over that of whole slopes.
    Roughness,
    /// How much the roughness differs from place to place.
    Variety,
    /// How much of the detail is in a few sharp places.
    Creasing,
    /// The share of the land that is level treads between steps.
    Terracing,
}

impl Aspect {
    const ALL: [Self; 6] =
        [Self::Undrained, Self::Carving, Self::Roughness, Self::Variety, Self::Creasing, Self::Terracing];
}

impl Shape {
    /// Measures the land in `heights_m`, or says why it has no shape to measure.
    pub fn of(heights_m: &Field, sea_level_m: f32) -> Result<Self, Reason> {
        let surface = MeasuredGround::of(heights_m, sea_level_m)?;
        let hollows = Hollows::of(&surface);
        let aspects = Aspect::ALL.map(|aspect| match aspect {
            Aspect::Undrained => hollows.share.sqrt(),
            Aspect::Carving => hollows.carving,
            Aspect::Roughness => texture::roughness(&surface),
            Aspect::Variety => texture::variety(&surface, 1),
            Aspect::Creasing => texture::creasing(&surface, 0),
            Aspect::Terracing => surface.mean(&surface.treads.map(f32::from)),
        });
        let all = [&aspects[..], &hollows.measures, &texture::measures(&surface)].concat();
        debug_assert_eq!(all.len(), Measures::COUNT);
        Ok(Self { measures: Measures(std::array::from_fn(|index| all[index])), surface, hollows })
    }

    /// What was measured.
    pub fn measures(&self) -> &Measures {
        &self.measures
    }
}

impl Measures {
    /// How many there are.
    pub const COUNT: usize = Aspect::ALL.len() + hollows::MEASURES + texture::MEASURES;

    /// Each in turn.
    pub fn values(&self) -> &[f32; Self::COUNT] {
        &self.0
    }
}

/// The logarithm of `a / b`, which stays finite when either is zero.
fn log_ratio(a: f32, b: f32) -> f32 {
    let floor = 1e-3 * (a + b) + f32::MIN_POSITIVE;
    ((a + floor) / (b + floor)).ln()
}
