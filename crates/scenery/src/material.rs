//! The kinds of ground.

/// A layer to paint in an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    /// Meadow and open upland.
    Grass,
    /// Trees or scrub.
    Forest,
    /// Beaches, and the beds of all water.
    Sand,
    /// Cliffs, scree and bare summits.
    Rock,
    /// What lies above the snow line.
    Snow,
    /// Paving, which covers all the rest.
    Road,
}

impl Material {
    /// Every material, in the order of their weights.
    pub const ALL: [Self; 6] = [Self::Grass, Self::Forest, Self::Sand, Self::Rock, Self::Snow, Self::Road];

    /// What its file is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grass => "grass",
            Self::Forest => "forest",
            Self::Sand => "sand",
            Self::Rock => "rock",
            Self::Snow => "snow",
            Self::Road => "road",
        }
    }
}
