//! ESRI ASCII grids: a header of keys and values, then the heights, north row first.

use std::collections::HashMap;
use std::io::{self, BufRead};

use ridgeline_terrain::Field;

use crate::size::checked_size;
use crate::{Map, Problem, geo, voids};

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
const LONGEST_WORD: usize = 400;

/// Whether a file that begins with `start` is such a grid.
pub(crate) fn starts(start: &[u8]) -> bool {
    let mut words = Words::new(start);
    words.advance().is_ok() && words.key().is_some()
}

pub(crate) fn read(file: impl BufRead, bytes: u64) -> Result<Map, Problem> {
    let (mut words, mut header) = (Words::new(file), HashMap::new());
    words.advance()?;
    while let Some(key) = words.key() {
        words.advance()?;
        header.insert(key, words.number()?);
        // Programs write the header with points and the heights with commas.
        words.decimal_mark = None;
        words.advance()?;
    }
    let side = |key: &str| match header.get(key) {
        Some(side) if side.fract() == 0.0 => Ok(*side as u32),
        _ => Err(words.complain(format!("the header gives no whole number for {key}"))),
    };
    let size @ [columns, rows] = checked_size(side("ncols")?, side("nrows")?)?;
    let no_data = header.get("nodata_value").map(|&marker| [marker as f32]);
    let markers = no_data.as_ref().map_or(&voids::USUAL_MARKERS[..], |marker| marker);

    // A header is not trusted with more memory than its file could fill.
    let mut heights_m = Vec::with_capacity((columns * rows).min(bytes as usize / 2));
    while !words.word.is_empty() {
        let height_m = words.number()? as f32;
        if heights_m.len() == columns * rows {
            return Err(words.complain(format!("there are more than the header's {columns}×{rows} heights")));
        }
        heights_m.push(voids::known(height_m, markers));
        words.advance()?;
    }
    if heights_m.len() < columns * rows {
        let count = heights_m.len();
        return Err(Problem::damaged(FORMAT, format_args!("it has {count} of {columns}×{rows} heights")));
    }
    Ok(Map::in_metres(Field::new(size, heights_m), spacing_m(&header, rows)))
}

fn spacing_m(header: &HashMap<&str, f64>, rows: usize) -> Option<[f32; 2]> {
    let first_of = |keys: &[&str]| keys.iter().find_map(|&key| header.get(key).copied());
    let step = [first_of(&["dx", "cellsize"])?, first_of(&["dy", "cellsize"])?];
    let south = first_of(&["yllcorner", "yllcenter", "yllcentre"]).unwrap_or(0.0);
    let middle = south + step[1] * rows as f64 / 2.0;
    let in_degrees = geo::looks_like_degrees(step[1], middle);
    let spacing_m = if in_degrees { geo::spacing_m(step, middle) } else { step.map(|step| step as f32) };
    Some(spacing_m).filter(geo::is_plausible)
}

/// The words of a text however it was saved: with any line ending, a byte-order mark, or as UTF-16.
struct Words<R> {
    bytes: io::Bytes<R>,
    /// Empty at the end of the file.
    word: Vec<u8>,
    /// The line of `word`, and that of the next byte.
    line: usize,
    next_line: usize,
    last_byte: u8,
    /// The first that a number has used.
    decimal_mark: Option<char>,
}

impl<R: BufRead> Words<R> {
    fn new(text: R) -> Self {
        Self {
            bytes: text.bytes(),
            word: Vec::new(),
            line: 1,
            next_line: 1,
            last_byte: 0,
            decimal_mark: None,
        }
    }

    fn advance(&mut self) -> Result<(), Problem> {
        self.word.clear();
        let mut in_comment = false;
        while self.word.len() <= LONGEST_WORD
            && let Some(byte) = self.bytes.next()
        {
            let byte = byte.map_err(Problem::Io)?;
            // The zeros of UTF-16, and the bytes of every byte-order mark.
            if byte == 0 || (self.next_line == 1 && b"\xef\xbb\xbf\xfe\xff".contains(&byte)) {
                continue;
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

    fn key(&self) -> Option<&'static str> {
        KEYS.into_iter().find(|key| key.as_bytes().eq_ignore_ascii_case(&self.word))
    }

    fn number(&mut self) -> Result<f64, Problem> {
        let word = String::from_utf8_lossy(&self.word);
        let mark = word.chars().find(|letter| matches!(letter, '.' | ','));
        let number = word.parse().or_else(|_| word.replace(',', ".").replace('−', "-").parse());
        match (number, mark, self.decimal_mark) {
            _ if word.is_empty() => Err(Problem::damaged(FORMAT, "it ends in its header")),
            (Err(_), ..) => Err(self.complain(format!("“{word:.24}” is not a number"))),
            // The comma may then group thousands, or part two numbers.
            (_, Some(mark), Some(earlier)) if mark != earlier => Err(self
                .complain(format!("“{word:.24}” has a “{mark}” where earlier heights have a “{earlier}”"))),
            (Ok(number), ..) => {
                self.decimal_mark = self.decimal_mark.or(mark);
                Ok(number)
            }
        }
    }

    fn complain(&self, complaint: String) -> Problem {
        Problem::Text { line: self.line, complaint }
    }
}
