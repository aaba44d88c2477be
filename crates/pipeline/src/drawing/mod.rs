//! A sketch drawn in another program: red ridges, blue rivers and green peaks on a plain background.

mod skeleton;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::Vec2;
use image::{Rgba, RgbaImage};
use ridgeline_document::{Point, Settings, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Grid, steadied};

/// What red, green and blue stand for.
const KINDS: [StrokeKind; 3] = [StrokeKind::Ridge, StrokeKind::Peak, StrokeKind::River];
/// A larger picture is read at this size, which is twice what the generator can tell apart.
const MOST_CELLS: u32 = 512;
/// How far a channel must stand above the weakest, of 255, to be ink.
const LEAST_INK: u32 = 56;
/// A picture with more ink than this, or with a less even background, is a coloured heightmap.
const MOST_INK_SHARE: f32 = 0.4;
const LEAST_PAPER_SHARE: f32 = 0.8;
const MOST_LINES: usize = 2000;
/// The widest blot of another colour that a line is followed under, as a share of the longer side.
const WIDEST_GAP: f32 = 0.08;
/// A green line is a row of peaks this far apart, as a share of the longer side.
const PEAK_SPACING: f32 = 0.08;

/// Whether a pixel has red, green and blue ink.
type Inks = [bool; 3];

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

/// The inks of `picture`, if it has some and the rest of it is plain.
fn ink_on_paper(picture: &RgbaImage) -> Option<Grid<Inks>> {
    let sides = [picture.width(), picture.height()];
    let px_per_cell = sides[0].max(sides[1]).div_ceil(MOST_CELLS);
    let size = sides.map(|side| side.div_ceil(px_per_cell).max(2) as usize);
    let mut cells = Grid::filled(size, Inks::default());
    let (mut inked, mut paper_by_tone) = (0, [0_usize; 16]);
    for (x, y, &pixel) in picture.enumerate_pixels() {
        let inks = inks_of(pixel);
        if inks == Inks::default() {
            // What is transparent counts as white.
            paper_by_tone[15 - usize::from(255 - pixel[1]) * usize::from(pixel[3]) / (255 * 16)] += 1;
        } else {
            inked += 1;
            // Any ink in a cell marks it, so that a hairline survives.
            let cell = &mut cells
                [(x as usize * size[0] / sides[0] as usize, y as usize * size[1] / sides[1] as usize)];
            *cell = std::array::from_fn(|channel| cell[channel] || inks[channel]);
        }
    }
    let paper: usize = paper_by_tone.iter().sum();
    let plain = paper_by_tone.windows(2).map(|tones| tones[0] + tones[1]).max()?;
    let is_sparse = inked > 0 && (inked as f32) < MOST_INK_SHARE * (inked + paper) as f32;
    (is_sparse && plain as f32 >= LEAST_PAPER_SHARE * paper as f32).then_some(cells)
}

/// Blending with black, white or nothing all leave a channel as far above the weakest as the pen covers.
fn inks_of(Rgba([red, green, blue, alpha]): Rgba<u8>) -> Inks {
    let weakest = red.min(green).min(blue);
    let strengths = [red, green, blue].map(|level| u32::from(level - weakest) * u32::from(alpha) / 255);
    let strongest = strengths[0].max(strengths[1]).max(strengths[2]);
    // Two channels that are nearly equal are two inks that were added.
    strengths.map(|strength| strength >= LEAST_INK && 8 * strength >= 7 * strongest)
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
