//! The JSON that lets our own files reopen in metres.

use std::io;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Map;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scale {
    /// The heights of black and of white; in a file of floats, its lowest and its highest.
    pub(crate) min_m: f32,
    pub(crate) max_m: f32,
    pub(crate) extent_m: Extent,
    pub(crate) sea_level_m: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) attribution: Option<String>,
}

/// Written as in a project file.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Extent {
    Square(f32),
    Oblong([f32; 2]),
}

impl Extent {
    pub(crate) fn new(sides_m: Vec2) -> Self {
        let [width_m, height_m] = sides_m.to_array().map(|side_m| tidy(side_m.into()) as f32);
        if width_m == height_m { Self::Square(width_m) } else { Self::Oblong([width_m, height_m]) }
    }

    pub(crate) fn sides_m(self) -> Vec2 {
        match self {
            Self::Square(side_m) => Vec2::splat(side_m),
            Self::Oblong(sides_m) => sides_m.into(),
        }
    }
}

/// To seven figures, which drops the noise in an `f32`'s last bit.
pub(crate) fn tidy(number: f64) -> f64 {
    format!("{number:.6e}").parse().unwrap_or(number)
}

impl Scale {
    pub(crate) fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok().filter(Self::is_sound)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let (sides_m, range_m) = (self.extent_m.sides_m(), self.max_m - self.min_m);
        let has_size = sides_m.min_element() > 1e-3 && sides_m.max_element() < 1e9;
        has_size && (0.0..1e10).contains(&range_m) && self.sea_level_m.is_finite()
    }

    /// PNG, TIFF and EXR each allow little more than ASCII in a header.
    pub(crate) fn to_ascii_json(&self) -> io::Result<String> {
        let escaped = |unit: u16| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        Ok(serde_json::to_string(self)?.encode_utf16().map(escaped).collect())
    }

    /// Whole numbers run from black to white. Our floats are metres already.
    pub(crate) fn apply(self, map: Map) -> Map {
        let spacing_m = Some((self.extent_m.sides_m() / map.samples.span()).to_array());
        let levels = map.levels.filter(|levels| levels.are_whole_numbers());
        Map { levels, spacing_m, sea_level_m: self.sea_level_m, attribution: self.attribution, ..map }
            .with_range_m([self.min_m, self.max_m])
    }
}
