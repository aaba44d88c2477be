//! The colours of the land.

use std::ops::RangeInclusive;

use glam::{Vec3, Vec4};
use ridgeline_terrain::lerp;
use serde::{Deserialize, Serialize};

/// What grows on the land, and whether snow lies on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Climate {
    /// Meadows, then forest, bare rock and snow.
    #[default]
    Temperate,
    /// Green to the summits.
    Lush,
    /// Sand, scrub and banded red rock.
    Arid,
    /// Snow down to the plains, and dark conifers.
    Snowy,
}

/// The materials' colours, in sRGB, and the bands that they lie in. Start from [`Climate::palette`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// Low, moist, open ground.
    pub meadow: [u8; 3],
    /// High or dry open ground.
    pub upland: [u8; 3],
    /// Trees or scrub.
    pub forest: [u8; 3],
    /// The darker beds of cliffs.
    pub rock: [u8; 3],
    /// The lighter beds of cliffs.
    pub strata: [u8; 3],
    /// Beaches.
    pub sand: [u8; 3],
    /// Where forest ends, as a [`Bands::altitude`](ridgeline_terrain::Bands::altitude) in [`Palette::LINES`].
    pub tree_line: f32,
    /// Where snow starts, likewise. At the top of the range there is none.
    pub snow_line: f32,
    /// How strongly the beds of rock show, in [`Palette::BANDINGS`].
    pub banding: f32,
    /// How much of the land below the tree line is wooded, from 0 to 1.
    pub woodland: f32,
    /// The height of its trees, in [`Palette::TREE_HEIGHTS_M`].
    pub tree_height_m: f32,
}

impl Palette {
    /// The values that the tree line and the snow line may take.
    pub const LINES: RangeInclusive<f32> = 0.0..=NO_SNOW;
    /// From plain cliffs to boldly striped ones.
    pub const BANDINGS: RangeInclusive<f32> = 0.0..=1.5;
    /// From none, through scrub, to tall forest.
    pub const TREE_HEIGHTS_M: RangeInclusive<f32> = 0.0..=25.0;

    /// Linear, in the order that the shader reads them.
    pub fn colours(&self) -> [Vec4; 6] {
        [self.meadow, self.upland, self.forest, self.rock, self.strata, self.sand]
            .map(|it| linear(it).extend(1.0))
    }

    /// With its bands, and not its colours, a `share` of the way to those of `other`.
    pub(crate) fn banded_toward(self, other: &Self, share: f32) -> Self {
        Self {
            tree_line: lerp(self.tree_line, other.tree_line, share),
            snow_line: lerp(self.snow_line, other.snow_line, share),
            banding: lerp(self.banding, other.banding, share),
            woodland: lerp(self.woodland, other.woodland, share),
            tree_height_m: lerp(self.tree_height_m, other.tree_height_m, share),
            ..self
        }
    }
}

/// An sRGB colour as light.
pub(crate) fn linear(levels: [u8; 3]) -> Vec3 {
    Vec3::from(levels.map(|level| (f32::from(level) / 255.0).powf(2.2)))
}

/// High enough that no cold hollow on a summit holds any.
const NO_SNOW: f32 = 1.4;

impl Climate {
    /// Every climate, the default first.
    pub const ALL: [Self; 4] = [Self::Temperate, Self::Lush, Self::Arid, Self::Snowy];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Temperate => "temperate",
            Self::Lush => "lush",
            Self::Arid => "arid",
            Self::Snowy => "snowy",
        }
    }

    /// Its colours and bands.
    pub fn palette(self) -> Palette {
        let (colours, [tree_line, snow_line, banding, woodland, tree_height_m]) = match self {
            Self::Temperate => {
                ([0x4c6436, 0x626440, 0x2c4228, 0x4c4a46, 0x767066, 0x9c9076], [0.38, 0.6, 0.3, 0.55, 19.0])
            }
            Self::Lush => (
                [0x507034, 0x64743c, 0x2c4826, 0x4c4842, 0x706858, 0xa89874],
                [0.8, NO_SNOW, 0.2, 0.62, 18.0],
            ),
            Self::Arid => {
                ([0x747048, 0x927452, 0x444a2e, 0x7c4a32, 0xa27e5c, 0xac9470], [1.2, NO_SNOW, 1.3, 0.15, 4.5])
            }
            Self::Snowy => {
                ([0x565c44, 0x66644e, 0x24362a, 0x44464a, 0x6c6c6e, 0x8a867c], [0.32, 0.0, 0.3, 0.36, 16.0])
            }
        };
        let [meadow, upland, forest, rock, strata, sand] =
            colours.map(|hex: u32| [16, 8, 0].map(|shift| (hex >> shift) as u8));
        Palette {
            meadow,
            upland,
            forest,
            rock,
            strata,
            sand,
            tree_line,
            snow_line,
            banding,
            woodland,
            tree_height_m,
        }
    }
}
