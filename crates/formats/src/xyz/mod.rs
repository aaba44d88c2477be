//! XYZ: a table with a row for each point of a grid, in any order.

mod lattice;
mod table;

use std::io::{self, BufRead, Read};

use glam::{DVec2, Vec2Swizzles};

use self::table::{Columns, is_remark};
use crate::geo::{Crs, FINEST_CELL_M};
use crate::limits::MOST_SAMPLES;
use crate::raster::{Numbers, Raster};
use crate::text::{Numerals, decoded};
use crate::{Note, Problem};

/// Titles, headers and comments may take this many lines.
const MOST_HEAD_LINES: usize = 200;
const LONGEST_LINE: usize = 1 << 16;

/// Whether a file that begins with `start` is such a table.
pub(crate) fn starts(start: &[u8]) -> bool {
    let lines: Vec<_> = lines(decoded(start)).map_while(Result::ok).filter(|line| !is_remark(line)).collect();
    // The last may be cut short.
    let last_whole = || lines.iter().rev().skip(1).take(3);
    last_whole().count() == 3
        && last_whole().all(|line| Columns::of(line, &[]).is_some_and(|it| it.is_all_numbers))
}

pub(crate) fn read(file: impl Read) -> Result<Raster, Problem> {
    let (mut lines, mut head) = ((1..).zip(lines(decoded(file))), Vec::<String>::new());
    let (layout, first) = loop {
        let Some((number, line)) = lines.next().filter(|_| head.len() < MOST_HEAD_LINES) else {
            let first_with_digits =
                (1..).zip(&head).find(|(_, line)| line.contains(|it: char| it.is_ascii_digit()));
            return Err(match first_with_digits {
                Some((line, text)) => {
                    let complaint = format!(
                        "“{text:.48}” is not three plain numbers, an x, a y and a z, and no later line is"
                    );
                    Problem::Text { line, complaint }
                }
                None => Problem::Text { line: head.len(), complaint: "the table ends with no points".into() },
            });
        };
        let line = line.map_err(Problem::Io)?;
        match Columns::of(&line, &head) {
            Some(layout) => break (layout, (number, Ok(line))),
            None => head.push(line),
        }
    };
    let (mut points, mut numerals) = (Vec::<(DVec2, f32)>::new(), Numerals::default());
    // A row that is nearly all numbers is a damaged one, and no title.
    let early = (1..).zip(&head).filter(|(_, line)| layout.could_be_a_row(line));
    for (number, line) in early.map(|(number, line)| (number, Ok(line.clone()))).chain([first]).chain(lines) {
        let line = line.map_err(Problem::Io)?;
        let point = layout.point(&line, &mut numerals);
        points.extend(point.map_err(|complaint| Problem::Text { line: number, complaint })?);
        if points.len() > MOST_SAMPLES * MOST_SAMPLES {
            return Err(Problem::TooLarge(MOST_SAMPLES + 1, MOST_SAMPLES + 1));
        }
    }
    let is_latitude_first = layout.map_unit.is_none() && is_latitude_first(&points);
    if is_latitude_first {
        points.iter_mut().for_each(|(at, _)| *at = at.yx());
    }
    let (samples, transform) = lattice::gridded(&points)?;
    let notes = [
        layout.is_guessed.then(|| Note::Picked("its third column".into())),
        is_latitude_first.then_some(Note::LatitudeFirst),
    ];
    Ok(Raster {
        transform: Some(transform),
        crs: layout.map_unit.map(Crs::in_unit).unwrap_or_default(),
        height_unit: layout.height_unit.map(Ok),
        notes: notes.into_iter().flatten().collect(),
        ..Raster::new(samples, Numbers::Heights)
    })
}

/// Whether `points` lie too close to be in metres, and fit on a globe only with their x and y swapped.
fn is_latitude_first(points: &[(DVec2, f32)]) -> bool {
    let sizes = || points.iter().map(|(at, _)| at.abs());
    let (least, most) = (sizes().fold(DVec2::MAX, DVec2::min), sizes().fold(DVec2::ZERO, DVec2::max));
    let cell = ((most - least).element_product() / points.len() as f64).sqrt();
    cell < FINEST_CELL_M && most.x <= 90.0 && (91.0..=360.0).contains(&most.y)
}

/// With any line ending.
fn lines(text: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut bytes = text.bytes().peekable();
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        bytes.peek()?;
        while line.len() < LONGEST_LINE {
            match bytes.next() {
                None | Some(Ok(b'\n')) => break,
                Some(Ok(b'\r')) => {
                    bytes.next_if(|next| matches!(next, Ok(b'\n')));
                    break;
                }
                Some(Ok(byte)) => line.push(byte),
                Some(Err(error)) => return Some(Err(error)),
            }
        }
        Some(Ok(String::from_utf8_lossy(&line).into()))
    })
}
