//! The `look` field: the light and the palette.

use std::fmt::{Formatter, Result};

use ridgeline_scenery::{Look, Palette};
use serde::Deserialize;

use crate::{Appearance, Style};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LookRecord {
    exaggeration: Option<f32>,
    sun_bearing_deg: Option<f32>,
    sun_height_deg: Option<f32>,
    palette: Option<PaletteRecord>,
}

#[derive(Deserialize)]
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
    pub(super) fn into_appearance(self, style: Style) -> Appearance {
        let usual = Look::default();
        let look = Look {
            exaggeration: self.exaggeration.unwrap_or(usual.exaggeration),
            sun_bearing_deg: self.sun_bearing_deg.unwrap_or(usual.sun_bearing_deg),
            sun_height_deg: self.sun_height_deg.unwrap_or(usual.sun_height_deg),
        };
        Appearance { look, palette: self.palette.map(|record| record.over(style.climate().palette())) }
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

pub(super) fn write_look(out: &mut Formatter<'_>, Appearance { look, palette }: Appearance) -> Result {
    let Look { exaggeration, sun_bearing_deg, sun_height_deg } = look;
    write!(out, ",\n  \"look\": {{\n    \"exaggeration\": {exaggeration}, ")?;
    write!(out, "\"sun_bearing_deg\": {sun_bearing_deg}, \"sun_height_deg\": {sun_height_deg}")?;
    if let Some(palette) = palette {
        let Palette { meadow, upland, forest, rock, strata, sand, .. } = palette;
        let Palette { tree_line, snow_line, banding, woodland, tree_height_m, .. } = palette;
        writeln!(out, ",\n    \"palette\": {{")?;
        writeln!(out, "      \"meadow\": {meadow:?}, \"upland\": {upland:?}, \"forest\": {forest:?},")?;
        writeln!(out, "      \"rock\": {rock:?}, \"strata\": {strata:?}, \"sand\": {sand:?},")?;
        writeln!(
            out,
            "      \"tree_line\": {tree_line}, \"snow_line\": {snow_line}, \"banding\": {banding},"
        )?;
        write!(out, "      \"woodland\": {woodland}, \"tree_height_m\": {tree_height_m}\n    }}")?;
    }
    write!(out, "\n  }}")
}
