//! The names of things.

use std::ops::RangeInclusive;

/// What a surface is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Texture {
    /// Turf.
    Grass,
    /// A furrowed trunk.
    Bark,
    /// Leaves.
    Branch,
    /// Drifted snow.
    Snow,
    /// Asphalt.
    Road,
    /// A plastered wall with a window on each storey.
    Apartment,
    /// Ripples.
    Water,
    /// Packed earth.
    Dirt,
    /// Courses of red brick.
    Brick,
    /// Clay tiles.
    Roof,
    /// Masonry.
    Stone,
}

impl Texture {
    /// Every texture.
    pub const ALL: [Self; 11] = {
        use Texture::*;
        [Grass, Bark, Branch, Snow, Road, Apartment, Water, Dirt, Brick, Roof, Stone]
    };

    /// What scripts and files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grass => "grass",
            Self::Bark => "bark",
            Self::Branch => "branch",
            Self::Snow => "snow",
            Self::Road => "road",
            Self::Apartment => "apartment",
            Self::Water => "water",
            Self::Dirt => "dirt",
            Self::Brick => "brick",
            Self::Roof => "roof",
            Self::Stone => "stone",
        }
    }
}

/// A kind of tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Species {
    /// A broad, round crown.
    Oak,
    /// A conifer: dark tiers up to a point.
    Pine,
    /// A white trunk under a slender, pale crown.
    Birch,
    /// Fronds on a bare, leaning stem.
    Palm,
}

impl Species {
    /// Every species.
    pub const ALL: [Self; 4] = [Self::Oak, Self::Pine, Self::Birch, Self::Palm];

    /// What scripts and files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Oak => "oak",
            Self::Pine => "pine",
            Self::Birch => "birch",
            Self::Palm => "palm",
        }
    }

    /// How tall it usually stands in a wood.
    pub fn heights_m(self) -> RangeInclusive<f32> {
        match self {
            Self::Oak => 12.0..=24.0,
            Self::Pine => 15.0..=30.0,
            Self::Birch => 11.0..=21.0,
            Self::Palm => 9.0..=18.0,
        }
    }
}
