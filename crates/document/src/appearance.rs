//! How a project's land is shown, which changes none of its heights.

use ridgeline_scenery::{Climate, Look, Palette};

use crate::{Document, Style};

/// The light and the colours that the user has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Appearance {
    /// The sun and the exaggeration.
    pub look: Look,
    /// Without one, the style picks.
    pub palette: Option<Palette>,
}

impl Style {
    /// What covers this kind of country.
    pub fn climate(self) -> Climate {
        match self {
            Self::Natural | Self::Alpine => Climate::Temperate,
            Self::Hills => Climate::Lush,
            Self::Desert | Self::Canyon => Climate::Arid,
        }
    }
}

impl Document {
    /// The colours and height bands of the 3D view, and of the exported maps.
    pub fn palette(&self) -> Palette {
        self.appearance.palette.unwrap_or_else(|| self.sketch.settings.style.climate().palette())
    }
}
