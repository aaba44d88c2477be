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

/// A shape that fills a cube of side 1, standing on the origin. Objects of one form share a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// A ball.
    Sphere,
    /// A ring that lies flat.
    Torus {
        /// The width of its hole, out of its own.
        hole_percent: u8,
    },
    /// An upright drum.
    Cylinder,
    /// A box with equal sides.
    Cube,
    /// An upright cone, which may be cut off.
    Conical {
        /// The width of its top, out of its own.
        top_percent: u8,
        /// Likewise, of its bottom.
        bottom_percent: u8,
    },
    /// A box.
    Cuboid,
    /// On a square base.
    Pyramid,
    /// Its ridge runs east, its door faces south, and its footings reach below its base.
    House,
    /// A trunk and a crown.
    Tree(Species),
}

impl Form {
    /// What exported files call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sphere => "sphere",
            Self::Torus { .. } => "torus",
            Self::Cylinder => "cylinder",
            Self::Cube => "cube",
            Self::Conical { .. } => "conical",
            Self::Cuboid => "cuboid",
            Self::Pyramid => "pyramid",
            Self::House => "house",
            Self::Tree(species) => species.name(),
        }
    }

    /// Whether it is a tree of any species.
    pub fn is_tree(self) -> bool {
        matches!(self, Self::Tree(_))
    }
}
