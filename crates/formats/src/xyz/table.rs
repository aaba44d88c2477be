//! Finding x, y and z in the rows of a table, as programs and spreadsheets write them.

use glam::DVec2;

use crate::text::{Numerals, number};
use crate::{LengthUnit, MapUnit};

/// A comma is tried last, as it may be a decimal mark. A space stands for any run of white space.
const SEPARATORS: [char; 5] = [';', '\t', '|', ' ', ','];
/// What headers call x, y and z, the likeliest first.
const NAMES: [&[&str]; 3] = [
    &["x", "easting", "east", "lon", "long", "longitude", "lng", "e"],
    &["y", "northing", "north", "lat", "latitude", "n"],
    &["z", "elevation", "elev", "height", "altitude", "alt", "h", "value"],
];

/// How the rows of one table are laid out.
pub(super) struct Columns {
    separator: char,
    /// Those of x, y and z.
    columns: [usize; 3],
    /// The fields of the first row, less any empty ones at its end.
    width: usize,
    pub(super) is_all_numbers: bool,
    /// Whether there are more than three columns of numbers and nothing names them, or the names do not fit.
    pub(super) is_guessed: bool,
    pub(super) map_unit: Option<MapUnit>,
    pub(super) height_unit: Option<LengthUnit>,
}

impl Columns {
    /// That of `line`, which follows the lines of `head`, if it is a row of points.
    pub(super) fn of(line: &str, head: &[String]) -> Option<Self> {
        SEPARATORS.into_iter().filter(|_| !is_remark(line)).find_map(|separator| {
            let row = fields(line, separator);
            let numeric: Vec<_> = (0..row.len()).filter(|&column| number(row[column]).is_some()).collect();
            let first_three = *numeric.first_chunk().filter(|_| 2 * numeric.len() >= row.len())?;
            let header = head.iter().enumerate().rev().find_map(|(index, line)| {
                let names =
                    with_units(fields(line.trim_start_matches(['#', '/', '%']), separator), row.len());
                Some((index, named_columns(&names)?, names))
            });
            let mut layout = Self {
                separator,
                columns: first_three,
                width: row.len(),
                is_all_numbers: numeric.len() == row.len(),
                is_guessed: numeric.len() > 3 || header.is_some(),
                map_unit: None,
                height_unit: None,
            };
            if let Some((index, columns, names)) = header.filter(|(.., names)| names.len() == row.len()) {
                // Units may have a row of their own.
                let units = head.get(index + 1).map(|line| fields(line, separator)).unwrap_or_default();
                let [x, _, z] = columns.map(|it| format!("{} {}", names[it], units.get(it).unwrap_or(&"")));
                let is_degrees = ["lon", "lng", "deg"].iter().any(|word| x.to_lowercase().contains(word));
                layout.map_unit =
                    is_degrees.then_some(MapUnit::Degree).or(LengthUnit::named(&x).map(MapUnit::Length));
                (layout.columns, layout.is_guessed, layout.height_unit) =
                    (columns, false, LengthUnit::named(&z));
            }
            Some(layout)
        })
    }

    pub(super) fn could_be_a_row(&self, line: &str) -> bool {
        let row = fields(line, self.separator);
        self.columns.iter().filter(|&&column| row.get(column).and_then(|it| number(it)).is_some()).count()
            >= 2
    }

    /// The point in `line`, nothing if that is blank or a comment, or else what is wrong with it.
    pub(super) fn point(&self, line: &str, numerals: &mut Numerals) -> Result<Option<(DVec2, f32)>, String> {
        let row = fields(line, self.separator);
        if row.is_empty() || is_remark(line) {
            return Ok(None);
        }
        // A space or a comma may also stand inside a number, which would shift the columns.
        if self.separator == ' ' && row.len() != self.width || self.separator == ',' && row.len() > self.width
        {
            return Err(format!(
                "it has {} fields where the first row has {}, so a number is missing or has a gap in it",
                row.len(),
                self.width
            ));
        }
        let [x, y, z] = self.columns.map(|column| match row.get(column) {
            None | Some(&"") => Ok(f64::NAN),
            Some(field)
                if self.separator == ','
                    && field.split_once(',').is_some_and(|(_, after)| after.len() == 3) =>
            {
                Err(format!("the comma in “{field:.24}” may group thousands or be a decimal mark"))
            }
            Some(field) => numerals.read(field),
        });
        let at = DVec2::new(x?, y?);
        if at.is_finite() { Ok(Some((at, z? as f32))) } else { Err("its x or its y is missing".into()) }
    }
}

pub(super) fn is_remark(line: &str) -> bool {
    let line = line.trim_matches(|letter: char| letter.is_whitespace() || letter.is_control());
    line.is_empty() || line.starts_with(['#', '/', '%']) && !line.starts_with("#N/A")
}

/// Without their quotes and spaces, and without empty ones at the end.
fn fields(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let parts = line.split(|letter: char| {
        is_quoted ^= letter == '"';
        // A spreadsheet that took a row of spaces for one cell quotes it whole.
        if separator == ' ' { letter.is_whitespace() } else { letter == separator && !is_quoted }
    });
    let trimmed = parts.map(|field| field.trim().trim_matches('"').trim());
    let mut fields: Vec<_> = if separator == ' ' {
        trimmed.map(|field| field.trim_end_matches(',')).filter(|field| !field.is_empty()).collect()
    } else {
        trimmed.collect()
    };
    while fields.pop_if(|last| last.is_empty()).is_some() {}
    fields
}

/// The names in a header. If there are more `words` than columns, units such as "(ft)" go with the word before.
fn with_units(words: Vec<&str>, column_count: usize) -> Vec<String> {
    let is_unit = |word: &str| {
        word.starts_with(['(', '['])
            || word.ends_with([')', ']'])
            || word == "in"
            || LengthUnit::named(word).is_some()
    };
    let is_name = |word: &str| NAMES.iter().flat_map(|names| *names).any(|name| has_word(word, name));
    let is_joined = |_: &&str, next: &&str| words.len() > column_count && is_unit(next) && !is_name(next);
    words.chunk_by(is_joined).map(|name| name.join(" ")).collect()
}

fn has_word(field: &str, word: &str) -> bool {
    field.split(|letter: char| !letter.is_alphabetic()).any(|it| it.eq_ignore_ascii_case(word))
}

fn named_columns(header: &[String]) -> Option<[usize; 3]> {
    let [x, y, z] = NAMES
        .map(|names| names.iter().find_map(|name| header.iter().position(|field| has_word(field, name))));
    Some([x?, y?, z?]).filter(|[x, y, z]| x != y && y != z && z != x)
}
