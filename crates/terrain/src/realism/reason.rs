//! What can be wrong with a terrain.

use crate::Grid;

/// A place's texture is judged over about this distance.
pub(super) const NEIGHBOURHOOD_CELLS: f32 = 6.0;

/// A way in which a terrain is unlike real ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Hollows with no outlet.
    Undrained,
    /// Valleys that are no better joined up than the crests.
    Uncarved,
    /// Too little fine detail.
    Smooth,
    /// Too much fine detail.
    Rough,
    /// The same texture everywhere.
    Uniform,
    /// Rugged places next to bare ones.
    Patchy,
    /// Sharp lines or points in smoother ground.
    Creased,
    /// Level steps.
    Terraced,
    /// No measure stands out, but real ground does not combine them so.
    Artificial,
    /// No shape at all.
    Flat,
    /// Too few samples.
    TooSmall,
}

impl Flaw {
    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Undrained => "undrained",
            Self::Uncarved => "uncarved",
            Self::Smooth => "smooth",
            Self::Rough => "rough",
            Self::Uniform => "uniform",
            Self::Patchy => "patchy",
            Self::Creased => "creased",
            Self::Terraced => "terraced",
            Self::Artificial => "artificial",
            Self::Flat => "flat",
            Self::TooSmall => "too-small",
        }
    }

    pub(super) fn everywhere(self, words: String) -> Reason {
        Reason { flaw: self, words, places: None }
    }
}

/// A flaw that a terrain has.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// Its kind.
    pub flaw: Flaw,
    /// For the user, such as "12% of the land does not drain".
    pub words: String,
    /// Where it is, on a grid that spans the map, unless it belongs to the map as a whole.
    pub places: Option<Grid<bool>>,
}

impl Reason {
    /// The share of the map that has the flaw.
    pub fn share(&self) -> f32 {
        self.places.as_ref().map_or(1.0, |places| places.map(f32::from).mean())
    }

    /// Where the flaw is thickest, from the west and the north edge, 0 to 1.
    pub fn worst_place(&self) -> Option<glam::Vec2> {
        let places = self.places.as_ref()?;
        let density = places.map(f32::from).blurred(NEIGHBOURHOOD_CELLS);
        let flawed = (0..places.cells().len()).filter(|&cell| places[cell]);
        let worst = flawed.max_by(|&a, &b| density[a].total_cmp(&density[b]))?;
        Some(places.position_of(worst) / places.span())
    }
}
