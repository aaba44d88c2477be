//! ESRI ASCII grids: a header of keys and values, then the heights, north row first.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};

use glam::{DAffine2, DVec2};
use ridgeline_terrain::Field;

use crate::raster::{Numbers, Raster};
use crate::size::checked_size;
use crate::text::{Numerals, decoded};
use crate::{Problem, geo};

const FORMAT: &str = "ESRI ASCII";
const KEYS: [&str; 12] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "xllcentre",
    "yllcentre",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const LONGEST_TITLE_WORDS: usize = 100;
const LONGEST_WORD: usize = 400;

/// Whether a file that begins with `start` is such a grid.
pub(crate) fn starts(start: &[u8]) -> bool {
    let mut words = Words::new(decoded(start));
    words.advance().is_ok() && words.key().is_some()
}

/// Whether such a header comes in `start`, perhaps under a title.
pub(crate) fn has_a_header(start: &[u8]) -> bool {
    let mut words = Words::new(decoded(start));
    words.pass_title().is_ok() && words.key().is_some()
}

pub(crate) fn read(file: impl Read, bytes: u64) -> Result<Raster, Problem> {
    let (mut words, mut header) = (Words::new(decoded(file)), HashMap::new());
    words.pass_title()?;
    while let Some(key) = words.key() {
        words.advance()?;
        // Programs write the header with points and the heights with commas.
        header.insert(key, words.number(&mut Numerals::default())?);
        words.advance()?;
    }
    let side = |key: &str| match header.get(key) {
        Some(side) if side.fract() == 0.0 => Ok(*side as u32),
        _ => Err(words.complain(format!("the header gives no whole number for {key}"))),
    };
    let size @ [columns, rows] = checked_size(side("ncols")?, side("nrows")?)?;

    // A header is not trusted with more memory than its file could fill.
    let (mut heights, mut numerals) =
        (Vec::with_capacity((columns * rows).min(bytes as usize / 2)), Numerals::default());
    while !words.word.is_empty() {
        let height = words.number(&mut numerals)? as f32;
        if heights.len() == columns * rows {
            return Err(words.complain(format!("there are more than the header's {columns}×{rows} heights")));
        }
        heights.push(height);
        words.advance()?;
    }
    if heights.len() < columns * rows {
        let count = heights.len();
        return Err(Problem::damaged(FORMAT, format_args!("it has {count} of {columns}×{rows} heights")));
    }
    Ok(Raster {
        marker: header.get("nodata_value").map(|&marker| marker as f32),
        transform: transform(|key| header.get(key).copied(), rows),
        ..Raster::new(Field::new(size, heights), Numbers::Heights)
    })
}

/// Where the `value` of each key of such a header puts the samples.
pub(crate) fn transform(value: impl Fn(&str) -> Option<f64>, rows: usize) -> Option<DAffine2> {
    let step = DVec2::new(value("dx").or(value("cellsize"))?, value("dy").or(value("cellsize"))?);
    let first = |axis: char, step: f64| {
        let at = |place: &str| value(&format!("{axis}ll{place}"));
        at("center").or(at("centre")).unwrap_or_else(|| at("corner").unwrap_or(0.0) + step / 2.0)
    };
    let north = first('y', step.y) + step.y * (rows - 1) as f64;
    Some(geo::north_up(DVec2::new(first('x', step.x), north), step))
}

/// The words of a text with any line ending.
struct Words<R> {
    bytes: io::Bytes<R>,
    /// Empty at the end of the file.
    word: Vec<u8>,
    /// The line of `word`, and that of the next byte.
    line: usize,
    next_line: usize,
    last_byte: u8,
}

impl<R: BufRead> Words<R> {
    fn new(text: R) -> Self {
        Self { bytes: text.bytes(), word: Vec::new(), line: 1, next_line: 1, last_byte: 0 }
    }

    fn advance(&mut self) -> Result<(), Problem> {
        self.word.clear();
        let mut in_comment = false;
        while self.word.len() <= LONGEST_WORD
            && let Some(byte) = self.bytes.next()
        {
            let mut byte = byte.map_err(Problem::Io)?;
            // A web page's no-break space.
            if byte == 0xa0 {
                self.word.pop_if(|lead| *lead == 0xc2);
                byte = b' ';
            }
            let last_byte = std::mem::replace(&mut self.last_byte, byte);
            let ends_line = byte == b'\r' || (byte == b'\n' && last_byte != b'\r');
            self.next_line += usize::from(ends_line);
            in_comment = !ends_line && (in_comment || (byte == b'#' && self.word.is_empty()));
            let is_gap = byte <= b' ' || b";\"=".contains(&byte) || (byte == b',' && self.word.is_empty());
            if !in_comment && !is_gap {
                self.word.push(byte);
                self.line = self.next_line;
            } else if !self.word.is_empty() {
                break;
            }
        }
        // A comma before a space parts two numbers.
        self.word.pop_if(|last| *last == b',');
        Ok(())
    }

    /// Goes to the first key, if one comes soon.
    fn pass_title(&mut self) -> Result<(), Problem> {
        for _ in 0..LONGEST_TITLE_WORDS {
            self.advance()?;
            if self.key().is_some() {
                break;
            }
        }
        Ok(())
    }

    fn key(&self) -> Option<&'static str> {
        KEYS.into_iter().find(|key| key.as_bytes().eq_ignore_ascii_case(&self.word))
    }

    fn number(&self, numerals: &mut Numerals) -> Result<f64, Problem> {
        if self.word.is_empty() {
            return Err(Problem::damaged(FORMAT, "it ends in its header"));
        }
        numerals.read(&String::from_utf8_lossy(&self.word)).map_err(|complaint| self.complain(complaint))
    }

    fn complain(&self, complaint: String) -> Problem {
        Problem::Text { line: self.line, complaint }
    }
}
