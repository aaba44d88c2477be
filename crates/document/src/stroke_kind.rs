//! The kinds of stroke.

use serde::{Deserialize, Serialize};

/// The landform that a stroke asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrokeKind {
    /// A crest along the line.
    Ridge,
    /// A valley along the line, whose bed never rises. It may be drawn from either end.
    River,
    /// A summit at each point.
    Peak,
    /// Dry, level ground inside a loop, or along a line.
    Basin,
    /// A basin that holds water.
    Lake,
    /// A shore. A loop is an island; a line from edge to edge has the sea on its emptier side.
    Coast,
    /// A face of rock, with its high side on the left of the line.
    Cliff,
    /// High, nearly level ground inside a loop.
    Plateau,
    /// A cone with a crater at each point.
    Volcano,
    /// Waves of sand inside a loop.
    Dunes,
    /// Sand along the sea's shore near the line.
    Beach,
    /// Crags along that shore.
    Rocks,
    /// A cliff along that shore.
    SeaCliff,
    /// Another heightmap at each point.
    Stamp,
    /// Other country inside a loop. The file has a list of its own for these.
    #[serde(skip)]
    Region,
}

impl StrokeKind {
    /// Those that the generator makes land from.
    pub const GENERATED: [Self; 6] =
        [Self::Ridge, Self::River, Self::Peak, Self::Basin, Self::Lake, Self::Coast];
    /// Those that are too sharp for it, and are laid on its land.
    pub const RELIEFS: [Self; 8] = {
        use StrokeKind::*;
        [Cliff, Plateau, Volcano, Dunes, Beach, Rocks, SeaCliff, Stamp]
    };

    /// What the project file calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ridge => "ridge",
            Self::River => "river",
            Self::Peak => "peak",
            Self::Basin => "basin",
            Self::Lake => "lake",
            Self::Coast => "coast",
            Self::Cliff => "cliff",
            Self::Plateau => "plateau",
            Self::Volcano => "volcano",
            Self::Dunes => "dunes",
            Self::Beach => "beach",
            Self::Rocks => "rocks",
            Self::SeaCliff => "sea_cliff",
            Self::Stamp => "stamp",
            Self::Region => "region",
        }
    }

    /// Whether it is a lake or a basin.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Lake | Self::Basin)
    }

    /// Whether it is a ridge or a peak.
    pub fn is_crest(self) -> bool {
        matches!(self, Self::Ridge | Self::Peak)
    }

    /// Whether it is one of [`Self::RELIEFS`].
    pub fn is_relief(self) -> bool {
        Self::RELIEFS.contains(&self)
    }

    /// Whether its points may have heights. The other reliefs follow the land.
    pub fn takes_heights(self) -> bool {
        !self.is_relief() || matches!(self, Self::Plateau | Self::Volcano)
    }

    /// Whether each of its points stands alone.
    pub fn is_dotted(self) -> bool {
        matches!(self, Self::Peak | Self::Volcano | Self::Stamp)
    }

    /// Whether it fills its line, closed or not.
    pub fn is_area(self) -> bool {
        matches!(self, Self::Plateau | Self::Dunes | Self::Region)
    }

    /// The power of a landform's bulk that its width goes with. A hill also grows higher.
    pub(crate) fn widening(self) -> f32 {
        if self.is_crest() { 0.75 } else { 1.0 }
    }
}
