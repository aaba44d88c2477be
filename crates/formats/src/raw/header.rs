//! Samples that a `.hdr` file beside them describes: ESRI's BIL and GridFloat, and ENVI's.

use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom};

use glam::{DAffine2, DVec2};
use ridgeline_terrain::Field;

use super::samples::Samples;
use crate::SampleType::{F32, F64, I16, I32, U8, U16, U32};
use crate::geo::{self, Crs};
use crate::raster::{Numbers, Raster};
use crate::size::checked_size;
use crate::text::number;
use crate::{ByteOrder, Hints, LengthUnit, MapUnit, Note, Problem, SampleType, ascii_grid};

const FORMAT: &str = "BIL";

/// The values of a `.hdr` file, by their keys in lower case.
pub(crate) struct Header(HashMap<String, String>);

impl Header {
    /// Nothing, unless `text` gives a size.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut is_in_braces = false;
        let entries = text.split(|letter| {
            is_in_braces = letter == '{' || is_in_braces && letter != '}';
            !is_in_braces && matches!(letter, '\n' | '\r')
        });
        let pairs = entries
            .filter_map(|entry| entry.split_once('=').or(entry.trim().split_once(char::is_whitespace)));
        let tidy = |value: &str| value.trim().trim_matches(['{', '}']).trim().to_owned();
        let header = Self(pairs.map(|(key, value)| (key.trim().to_lowercase(), tidy(value))).collect());
        header.count(&["ncols", "samples"]).is_some().then_some(header)
    }

    fn text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|&key| self.0.get(key)).map(String::as_str)
    }

    fn word(&self, keys: &[&str]) -> String {
        self.text(keys).unwrap_or_default().to_lowercase()
    }

    /// The first of a list, which is the first band's.
    fn number(&self, keys: &[&str]) -> Option<f64> {
        let text = self.text(keys)?;
        number(text).or_else(|| number(text.split(',').next()?.trim()))
    }

    fn count(&self, keys: &[&str]) -> Option<usize> {
        self.number(keys).filter(|count| (0.0..1e9).contains(count)).map(|count| count as usize)
    }

    pub(crate) fn read(
        &self,
        mut file: impl Read + Seek,
        bytes: u64,
        hints: Hints,
    ) -> Result<Raster, Problem> {
        let [columns, rows] =
            [&["ncols", "samples"], &["nrows", "lines"]].map(|keys| self.count(keys).unwrap_or(0));
        let (size, bands) =
            (checked_size(columns, rows)?, self.count(&["nbands", "bands"]).unwrap_or(1).clamp(1, 1 << 16));
        let skipped = self.count(&["skipbytes", "header offset"]).unwrap_or(0);
        let stored_bytes = (bytes as usize).saturating_sub(skipped);
        let (kind, is_sure) = match hints.raw_type {
            Some(kind) => (kind, true),
            None => self.kind(stored_bytes.div_ceil(columns * rows * bands))?,
        };
        let (sample_step, least_row_step) = match self.word(&["layout", "interleave"]).as_str() {
            "bip" => (bands * kind.bytes(), bands * columns * kind.bytes()),
            "bsq" => (kind.bytes(), columns * kind.bytes()),
            _ => (kind.bytes(), bands * columns * kind.bytes()),
        };
        let row_step = self.count(&["totalrowbytes"]).filter(|_| bands == 1).unwrap_or(0).max(least_row_step);
        let needed = (rows - 1) * row_step + (columns - 1) * sample_step + kind.bytes();
        if stored_bytes < needed {
            return Err(Problem::damaged(
                FORMAT,
                format_args!("it has {stored_bytes} of the {needed} bytes that its .hdr gives"),
            ));
        }
        file.seek(SeekFrom::Start(skipped as u64)).map_err(Problem::Io)?;
        let contents = super::contents(file, needed)?;
        let is_big = matches!(self.word(&["byteorder", "byte order"]).chars().next(), Some('m' | '1'));
        let order = hints.byte_order.unwrap_or(if is_big { ByteOrder::Big } else { ByteOrder::Little });
        let samples = Samples { contents: &contents, kind, order };
        let samples = match kind {
            _ if is_sure => samples,
            F32 if samples.is_absurd() => Samples { kind: I32, ..samples },
            _ => samples.signed_if_it_wraps(),
        };

        let numbers = match samples.kind {
            U8 => Numbers::Unsigned { white: u8::MAX.into() },
            U16 => Numbers::Unsigned { white: u16::MAX.into() },
            _ => Numbers::Heights,
        };
        let [gain, offset] = ["data gain values", "data offset values"].map(|key| self.number(&[key]));
        let mut raster = Raster {
            marker: self.number(&["nodata", "nodata_value", "data ignore value"]).map(|marker| marker as f32),
            calibration: Some([gain.unwrap_or(1.0) as f32, offset.unwrap_or(0.0) as f32]),
            transform: self.transform(rows),
            crs: self.crs().unwrap_or_default(),
            notes: (bands > 1)
                .then(|| Note::Picked(format!("the first of its {bands} bands")))
                .into_iter()
                .collect(),
            ..Raster::new(
                Field::from_fn(size, |x, y| samples.at_byte(y * row_step + x * sample_step)),
                numbers,
            )
        };
        raster.name_height_unit(self.text(&["zunits", "z units", "data units"]).unwrap_or_default());
        Ok(raster)
    }

    /// The type of samples that have `room` bytes each, and whether the header leaves no doubt of it.
    fn kind(&self, room: usize) -> Result<(SampleType, bool), Problem> {
        let unsupported =
            |what: String| Err(Problem::unsupported(FORMAT, format_args!("its samples are {what}")));
        let pixel_type = self.word(&["pixeltype"]);
        let is_signed = pixel_type.starts_with("signed")
            || self.number(&["nodata", "nodata_value"]).is_some_and(|it| it < 0.0);
        // GridFloat's header is that of an ASCII grid, which has no word for the depth.
        let room = if self.text(&["cellsize"]).is_some() { room.max(4) } else { room };
        let kind = match (self.count(&["data type"]), self.count(&["nbits"]).unwrap_or(8 * room)) {
            (Some(1), _) | (None, 8) => U8,
            (Some(2), _) => I16,
            (Some(3), _) => I32,
            (Some(4), _) => F32,
            (Some(5), _) | (None, 64) => F64,
            (Some(12), _) => U16,
            (Some(13), _) => U32,
            (Some(code), _) => return unsupported(format!("of ENVI's type {code}")),
            (None, 16) if is_signed => I16,
            (None, 16) => return Ok((U16, !pixel_type.is_empty())),
            (None, 32) if pixel_type.contains("int") => I32,
            (None, 32) => return Ok((F32, !pixel_type.is_empty())),
            (None, bits) => return unsupported(format!("of {bits} bits")),
        };
        Ok((kind, true))
    }

    /// ENVI's: a projection, a column and a row from 1, their x and y, the two steps, and the rest.
    fn map_info(&self) -> Vec<&str> {
        self.text(&["map info"]).map(|info| info.split(',').map(str::trim).collect()).unwrap_or_default()
    }

    fn transform(&self, rows: usize) -> Option<DAffine2> {
        let pair = |x, y| Some(DVec2::new(self.number(&[x])?, self.number(&[y])?));
        let info: Vec<_> = self.map_info().into_iter().skip(1).map_while(number).collect();
        if let [column, row, x, y, across, down, ..] = info[..] {
            let tied = geo::north_up(DVec2::new(x, y), DVec2::new(across, down));
            return Some(geo::centred(tied * DAffine2::from_translation(1.0 - DVec2::new(column, row))));
        }
        match pair("xdim", "ydim") {
            Some(step) if self.text(&["xllcorner", "xllcenter"]).is_none() => Some(geo::north_up(
                pair("ulxmap", "ulymap").unwrap_or(step * DVec2::Y * (rows - 1) as f64),
                step,
            )),
            _ => ascii_grid::transform(
                |key| self.number(&[key, &key.replace("dx", "xdim").replace("dy", "ydim")]),
                rows,
            ),
        }
    }

    fn crs(&self) -> Option<Crs> {
        let stated = self.text(&["coordinate system string"]).and_then(Crs::parse);
        stated.or_else(|| {
            let info = self.map_info();
            let unit = info.iter().find_map(|item| LengthUnit::named(item.strip_prefix("units")?));
            match info.first()?.to_lowercase().as_str() {
                name if name.starts_with("geographic") => Some(Crs::in_unit(MapUnit::Degree)),
                "utm"
                    if unit.is_none_or(|unit| unit == LengthUnit::Metre)
                        && info.get(9) == Some(&"WGS-84") =>
                {
                    Crs::utm(info.get(7)?.parse().ok()?, info.get(8)?.eq_ignore_ascii_case("south"))
                }
                _ => unit.map(|unit| Crs::in_unit(MapUnit::Length(unit))),
            }
        })
    }
}
