//! The `look` field: the light and the palette.

use ridgeline_scenery::{Look, Palette};
use serde::{Deserialize, Serialize};

use crate::{Appearance, Style};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LookRecord {
    exaggeration: Option<f32>,
    sun_bearing_deg: Option<f32>,
    sun_height_deg: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    palette: Option<PaletteRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PaletteRecord {
    meadow: Option<[u8; 3]>,
    upland: Option<[u8; 3]>,
    forest: Option<[u8; 3]>,
    rock: Option<[u8; 3]>,
    strata: Option<[u8; 3]>,
    sand: Option<[u8; 3]>,
    tree_line: Option<f32>,
    snow_line: Option<f32>,
    banding: Option<f32>,
    woodland: Option<f32>,
    tree_height_m: Option<f32>,
}

impl LookRecord {
    /// What a palette leaves out is the `style`'s.
    pub(super) fn read(self, style: Style) -> Appearance {
        let usual = Look::default();
        let look = Look {
            exaggeration: self.exaggeration.unwrap_or(usual.exaggeration),
            sun_bearing_deg: self.sun_bearing_deg.unwrap_or(usual.sun_bearing_deg),
            sun_height_deg: self.sun_height_deg.unwrap_or(usual.sun_height_deg),
        };
        Appearance { look, palette: self.palette.map(|record| record.over(style.climate().palette())) }
    }

    pub(super) fn write(Appearance { look, palette }: Appearance) -> Self {
        Self {
            exaggeration: Some(look.exaggeration),
            sun_bearing_deg: Some(look.sun_bearing_deg),
            sun_height_deg: Some(look.sun_height_deg),
            palette: palette.map(PaletteRecord::from),
        }
    }
}

impl PaletteRecord {
    fn over(self, usual: Palette) -> Palette {
        Palette {
            meadow: self.meadow.unwrap_or(usual.meadow),
            upland: self.upland.unwrap_or(usual.upland),
            forest: self.forest.unwrap_or(usual.forest),
            rock: self.rock.unwrap_or(usual.rock),
            strata: self.strata.unwrap_or(usual.strata),
            sand: self.sand.unwrap_or(usual.sand),
            tree_line: self.tree_line.unwrap_or(usual.tree_line),
            snow_line: self.snow_line.unwrap_or(usual.snow_line),
            banding: self.banding.unwrap_or(usual.banding),
            woodland: self.woodland.unwrap_or(usual.woodland),
            tree_height_m: self.tree_height_m.unwrap_or(usual.tree_height_m),
        }
    }
}

impl From<Palette> for PaletteRecord {
    fn from(palette: Palette) -> Self {
        Self {
            meadow: Some(palette.meadow),
            upland: Some(palette.upland),
            forest: Some(palette.forest),
            rock: Some(palette.rock),
            strata: Some(palette.strata),
            sand: Some(palette.sand),
            tree_line: Some(palette.tree_line),
            snow_line: Some(palette.snow_line),
            banding: Some(palette.banding),
            woodland: Some(palette.woodland),
            tree_height_m: Some(palette.tree_height_m),
        }
    }
}
