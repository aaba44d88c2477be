//! A sketch drawn in another program: red ridges, blue rivers and green peaks on a plain background.

mod ink;
mod skeleton;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::Vec2;
use image::RgbaImage;
use ridgeline_document::{Point, Settings, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Grid, steadied};

use self::ink::{Inks, ink_on_paper};

/// What red, green and blue stand for.
const KINDS: [StrokeKind; 3] = [StrokeKind::Ridge, StrokeKind::Peak, StrokeKind::River];
const MOST_LINES: usize = 2000;
/// The widest blot of another colour that a line is followed under, as a share of the longer side.
const WIDEST_GAP: f32 = 0.08;
/// A green line is a row of peaks this far apart, as a share of the longer side.
const PEAK_SPACING: f32 = 0.08;

/// The strokes in `picture`, on a map of its shape, unless it is no sketch.
pub(crate) fn sketch_in(picture: &RgbaImage) -> Option<Sketch> {
    let inks = ink_on_paper(picture)?;
    let longer_cells = inks.span().max_element();
    let mut strokes = Vec::new();
    for (channel, kind) in KINDS.into_iter().enumerate() {
        let mut lines = skeleton::lines(&inks.map(|inks| inks[channel]), kind == StrokeKind::River);
        if lines.len() > MOST_LINES {
            return None;
        }
        join_under_other_ink(&mut lines, &inks, channel);
        for line in lines {
            let positions = match kind {
                StrokeKind::Peak => summits(&line, PEAK_SPACING * longer_cells),
                _ => corners(&steadied(&line), (longer_cells / 100.0).ceil() as usize),
            };
            let points = positions.into_iter().map(|at| Point::rounded(at / inks.span(), None)).collect();
            strokes.push(Arc::new(Stroke { kind, points, size: 1.0 }));
        }
    }
    let sides = Vec2::new(picture.width() as f32, picture.height() as f32) - 1.0;
    let extent_m = Settings::default().extent_m * sides / sides.max_element();
    Some(Sketch { settings: Settings { extent_m, ..Settings::default() }, strokes, base: None })
}

/// Mends the lines that a peak or a crossing line was painted over.
fn join_under_other_ink(lines: &mut Vec<Vec<Vec2>>, inks: &Grid<Inks>, channel: usize) {
    // Where two hairlines cross, their blend may be no ink at all.
    let near = |at: Vec2| {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|step| inks[inks.cell_at(at + step)])
    };
    let is_covered_gap = |from: Vec2, to: Vec2| {
        let length = from.distance(to);
        let way = || (0..=length as usize).map(|step| near(from.move_towards(to, step as f32)));
        length < WIDEST_GAP * inks.span().max_element()
            && way().all(|near| near != [Inks::default(); 5])
            && way().flatten().any(|inks| inks.contains(&true) && !inks[channel])
    };
    let ends = |line: &[Vec2]| [line[0], line[line.len() - 1]];
    let mut index = 0;
    while index < lines.len() {
        let own = ends(&lines[index]);
        let pairs = (index + 1..lines.len())
            .flat_map(|other| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|pair| (other, pair)));
        let gaps = pairs.map(|(other, pair)| (other, pair, own[pair.0], ends(&lines[other])[pair.1]));
        let narrowest = gaps
            .filter(|&(.., from, to)| is_covered_gap(from, to))
            .min_by(|a, b| a.2.distance(a.3).total_cmp(&b.2.distance(b.3)));
        let Some((other, (own_end, other_end), ..)) = narrowest else {
            index += 1;
            continue;
        };
        let mut rest = lines.remove(other);
        if own_end == other_end {
            rest.reverse();
        }
        let at = own_end * lines[index].len();
        lines[index].splice(at..at, rest);
    }
}

/// The middle of a dot, or of each `spacing_cells` of a line.
fn summits(line: &[Vec2], spacing_cells: f32) -> Vec<Vec2> {
    let count = (line.len() as f32 / spacing_cells).round().clamp(1.0, line.len() as f32) as usize;
    (0..count).map(|summit| line[(2 * summit + 1) * line.len() / (2 * count)]).collect()
}

/// Every `stride`th position, and the last.
fn corners(line: &[Vec2], stride: usize) -> Vec<Vec2> {
    let (last, before) = (line[line.len() - 1], &line[..line.len() - 1]);
    before.iter().copied().step_by(stride).chain([last]).collect()
}
