//! How the land is shown, which changes nothing about the land.

use std::ops::RangeInclusive;

use crate::{Climate, Palette};

/// What the ground is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Materials, water and haze.
    #[default]
    Natural,
    /// One matt colour, which shows the shapes alone.
    Clay,
    /// Tints and lines of equal height.
    Contours,
    /// The edges of the mesh's triangles.
    Wireframe,
}

impl Mode {
    /// Every mode, the default first.
    pub const ALL: [Self; 4] = [Self::Natural, Self::Clay, Self::Contours, Self::Wireframe];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Natural => "natural",
            Self::Clay => "clay",
            Self::Contours => "contours",
            Self::Wireframe => "wireframe",
        }
    }
}

/// Everything besides the terrain that a [`Scene`](crate::Scene) is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// What the ground is drawn with.
    pub mode: Mode,
    /// The colours and the height bands of [`Mode::Natural`].
    pub palette: Palette,
    /// How many times their true size heights are shown.
    pub exaggeration: f32,
}

impl Look {
    /// The values that [`Look::exaggeration`] may take.
    pub const EXAGGERATIONS: RangeInclusive<f32> = 0.25..=8.0;
}

/// Natural and true to scale.
impl From<Climate> for Look {
    fn from(climate: Climate) -> Self {
        Self { mode: Mode::Natural, palette: climate.palette(), exaggeration: 1.0 }
    }
}
