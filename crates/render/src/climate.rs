//! The colours of the land.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use ridgeline_terrain::Heightfield;

/// What grows on the land, and whether snow lies on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Climate {
    /// Meadows, then forest, bare rock and snow.
    #[default]
    Temperate,
    /// Green to the summits.
    Lush,
    /// Sand, scrub and banded red rock.
    Arid,
}

/// The heights between which a map's colours run from lowland to summit.
#[derive(Clone, Copy, Debug)]
pub struct Bands {
    pub(crate) floor_m: f32,
    pub(crate) summit_m: f32,
}

impl Bands {
    /// From the lowest dry land up. Low hills keep to the low bands, so not every map is capped with snow.
    pub fn of(ground: &Heightfield, sea_level_m: f32) -> Self {
        let (lowest_m, highest_m) = ground.heights_m.range();
        let floor_m = lowest_m.max(sea_level_m);
        let least_relief_m = (0.09 * ground.extent_m().max_element()).min(2400.0);
        Self { floor_m, summit_m: highest_m.max(floor_m + least_relief_m) }
    }

    /// 0 at the floor and 1 at the summit.
    pub fn altitude(self, height_m: f32) -> f32 {
        (height_m - self.floor_m) / (self.summit_m - self.floor_m)
    }
}

/// Linear colours, laid out as the shader reads them.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Colours {
    meadow: Vec4,
    upland: Vec4,
    forest: Vec4,
    rock: Vec4,
    strata: Vec4,
    sand: Vec4,
}

/// A climate's look. The lines are altitudes from 0, the lowest dry land, to 1, the summit.
pub(crate) struct Palette {
    pub(crate) colours: Colours,
    pub(crate) tree_line: f32,
    pub(crate) snow_line: f32,
    /// How strongly the beds of rock show.
    pub(crate) banding: f32,
}

const NO_SNOW: f32 = 9.0;

impl Climate {
    pub(crate) fn palette(self) -> Palette {
        let colours = |hex: [u32; 6]| {
            let [meadow, upland, forest, rock, strata, sand] = hex.map(linear);
            Colours { meadow, upland, forest, rock, strata, sand }
        };
        match self {
            Self::Temperate => Palette {
                colours: colours([0x4e6436, 0x676644, 0x283c26, 0x45474a, 0x6c6962, 0xbcac88]),
                tree_line: 0.36,
                snow_line: 0.58,
                banding: 0.35,
            },
            Self::Lush => Palette {
                colours: colours([0x527234, 0x60743a, 0x284a24, 0x56504a, 0x786c5c, 0xd0c098]),
                tree_line: 0.72,
                snow_line: NO_SNOW,
                banding: 0.2,
            },
            Self::Arid => Palette {
                colours: colours([0x98835f, 0x947454, 0x6c6848, 0x785038, 0x9c7c5c, 0xc8b08a]),
                tree_line: 0.1,
                snow_line: NO_SNOW,
                banding: 1.3,
            },
        }
    }
}

fn linear(hex: u32) -> Vec4 {
    let [_, red, green, blue] = hex.to_be_bytes().map(|level| (f32::from(level) / 255.0).powf(2.2));
    Vec4::new(red, green, blue, 1.0)
}
