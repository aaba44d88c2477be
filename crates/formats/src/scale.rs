//! The JSON that lets our own files reopen in metres.

use std::io;

use glam::{DAffine2, Vec2};
use ridgeline_terrain::Georeference;
use serde::{Deserialize, Serialize};

use crate::geo::{self, Crs};
use crate::levels::Levels;
use crate::raster::{Numbers, Ours, Raster};
use crate::{LengthUnit, Note, Question};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scale {
    /// The heights of black and of white; in a file of floats, its lowest and its highest.
    pub(crate) min_m: f32,
    pub(crate) max_m: f32,
    pub(crate) extent_m: Extent,
    pub(crate) sea_level_m: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) attribution: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) georeference: Option<Georeference>,
    /// The `[columns, rows]` that it was written with. Picture editors keep it when they crop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) size: Option<[usize; 2]>,
    /// In a tile, whether its neighbours repeat its edges.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shares_edges: Option<bool>,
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

    /// Gives `raster` all that this says of it.
    pub(crate) fn apply(self, raster: &mut Raster) {
        let size = raster.samples.size();
        let (spacing_m, is_whole) = self.spacing_m(raster);
        raster.spacing_m = Some(spacing_m.to_array());
        if let Some(georeference) = self.georeference.as_ref().filter(|_| is_whole) {
            let ([north_west, north_east, south_west], span) = (georeference.corners, geo::span(size));
            let [east, south] = [(north_east - north_west) / span.x, (south_west - north_west) / span.y];
            (raster.transform, raster.crs) =
                (Some(DAffine2::from_cols(east, south, north_west)), Crs::of(georeference));
        }
        self.apply_to_heights(raster);
    }

    /// Whole numbers run from black to white. Our floats are metres already.
    pub(crate) fn apply_to_heights(self, raster: &mut Raster) {
        let ranged = |levels| Numbers::Levels(Levels { range_m: Some([self.min_m, self.max_m]), ..levels });
        match raster.numbers {
            Numbers::Levels(levels) => raster.numbers = ranged(levels),
            Numbers::Unsigned { white } => raster.numbers = ranged(Levels::up_to(white)),
            Numbers::Floats | Numbers::Heights => _ = raster.height_unit.get_or_insert(Ok(LengthUnit::Metre)),
        }
        let Self { sea_level_m, attribution, georeference, shares_edges, .. } = self;
        raster.ours =
            Some(Ours { sea_level_m, attribution, shares_edges, is_georeferenced: georeference.is_some() });
    }

    /// The spacing of `raster`, which another program may have cropped or resized, and whether it is all there.
    fn spacing_m(&self, raster: &mut Raster) -> (Vec2, bool) {
        let (size, span, sides_m) = (raster.samples.size(), raster.samples.span(), self.extent_m.sides_m());
        let has_shape = |shape: Vec2| (span - shape * (span / shape).min_element()).max_element() <= 1.0;
        let Some(written) = self.size else {
            // Files without a size have square cells, unless an engine wanted a square of an oblong map.
            if has_shape(sides_m) || size[0] == size[1] {
                return (sides_m / span, true);
            }
            raster.notes.push(Note::Cropped);
            return (Vec2::splat((sides_m / span).min_element()), false);
        };
        let written_span = geo::span(written).as_vec2().max(Vec2::ONE);
        let has_grown = span.cmpgt(written_span).any();
        if size == written || has_grown && has_shape(written_span) {
            (sides_m / span, true)
        } else if has_shape(written_span) {
            raster.questions.push(Question::CroppedOrShrunk);
            (sides_m / span, false)
        } else {
            raster.notes.push(Note::Cropped);
            (sides_m / written_span, false)
        }
    }
}
