//! What is drawn in one colour: lines, loops, dots and painted areas. All lengths are in cells.

use glam::Vec2;
use ridgeline_terrain::{Field, Grid, bounds, quantile, signed_area, steadied};

use super::regions::{blobs, grown, inset, mask_of};
use super::skeleton::{lines, thinned};

// Each of these is a share of the longer side.
/// Half the width of the narrowest area, and of the widest pen.
const HALF_WIDTHS: [f32; 2] = [0.011, 0.025];
/// The radius of the largest dot.
const LARGEST_DOT: f32 = 0.045;
/// The widest blot of another colour that a line is followed under.
const WIDEST_GAP: f32 = 0.08;
/// A pen may skip this far, and a loop may miss its start by twice as much.
const SKIP: f32 = 0.011;
/// A shorter line is a mark, or what is left at the corner of something else.
const SHORTEST_LINE: f32 = 0.035;
/// An area that takes up this share of the picture's edge goes on beyond it.
const LEAST_EDGE_SHARE: f32 = 0.1;
/// More than this is no drawing.
pub(super) const MOST_LINES: usize = 2000;

/// The parts of one colour that are too wide to be lines.
pub(super) struct Areas {
    /// Those that run off the picture.
    pub(super) open: Grid<bool>,
    /// The others, dots among them.
    pub(super) closed: Grid<bool>,
    /// Those of both that are not dots.
    pub(super) large: Grid<bool>,
    dots: Vec<Vec2>,
    pen_radius: f32,
}

impl Areas {
    pub(super) fn of(ink: &Grid<bool>) -> Self {
        let longer = ink.span().max_element();
        let [narrowest, widest] = HALF_WIDTHS.map(|share| (share * longer).max(2.0));
        let depths = ink.map(|inked| !inked).distance_cells((2.0 * LARGEST_DOT * longer) as usize + 3);
        let is_painted = depths.range().1 > 1.4 * LARGEST_DOT * longer;
        let skeleton = thinned(ink.zip(&depths, |inked, depth| inked && (!is_painted || depth < narrowest)));
        let on_skeleton =
            depths.cells().iter().zip(skeleton.cells()).filter_map(|(&depth, &is_on)| is_on.then_some(depth));
        let pen_radius = quantile(on_skeleton, 0.5).min(widest);
        let least = if is_painted { narrowest } else { narrowest.max(1.7 * pen_radius) };
        let mut wide = grown(&depths.map(|depth| depth > least), 1.4 * least + 1.0)
            .zip(ink, |near, inked| near && inked);
        // The narrow end of an area is still part of it.
        let to_wide = wide.distance_cells((SHORTEST_LINE * longer) as usize + 2);
        let is_tip = |rest: &Vec<usize>| {
            rest.iter().all(|&cell| to_wide[cell] < SHORTEST_LINE * longer)
                && rest.iter().any(|&cell| to_wide[cell] < 1.5)
        };
        blobs(&ink.zip(&wide, |inked, wide| inked && !wide))
            .into_iter()
            .filter(is_tip)
            .flatten()
            .for_each(|cell| wide[cell] = true);

        let none = || ink.map(|_| false);
        let mut areas = Self {
            open: none(),
            closed: none(),
            large: none(),
            dots: Vec::new(),
            pen_radius: pen_radius.min(least),
        };
        for area in blobs(&wide) {
            let deepest =
                area.iter().copied().max_by(|&a, &b| depths[a].total_cmp(&depths[b])).unwrap_or_default();
            let on_the_edge = area.iter().filter(|&&cell| inset(ink, cell) == 0.0).count();
            let is_open = on_the_edge as f32 > LEAST_EDGE_SHARE * 2.0 * ink.span().element_sum();
            let is_dot = !is_open
                && depths[deepest] < LARGEST_DOT * longer
                && (area.len() as f32) < 8.0 * depths[deepest].powi(2);
            areas.dots.extend(is_dot.then(|| middle(area.iter().map(|&cell| ink.position_of(cell)))));
            for cell in area {
                (areas.open[cell], areas.closed[cell], areas.large[cell]) = (is_open, !is_open, !is_dot);
            }
        }
        areas
    }
}

/// The parts of one colour that a pen made.
#[derive(Default)]
pub(super) struct Marks {
    /// One that is a loop ends with its first point.
    pub(super) lines: Vec<Vec<Vec2>>,
    pub(super) dots: Vec<Vec2>,
}

impl Marks {
    /// Those of `ink` outside its `areas`, which may pass under what `is_covered`. Nothing, if there are too many.
    pub(super) fn of(
        ink: &Grid<bool>,
        areas: &mut Areas,
        is_covered: &Grid<bool>,
        drains: bool,
        may_skip: bool,
    ) -> Option<Self> {
        let longer = ink.span().max_element();
        let mut taken = areas.open.zip(&areas.closed, |open, closed| open || closed);
        let mut marks = Self { lines: Vec::new(), dots: areas.dots.clone() };
        let left = |taken: &Grid<bool>| ink.zip(taken, |inked, taken| inked && !taken);
        // An island, a lake in it, and an island in that.
        for _ in 0..3 {
            let loops = loops(&left(&taken), is_covered, areas.pen_radius);
            let on_loops = mask_of(ink, loops.iter().flatten().map(|&at| ink.cell_at(at)));
            taken.update(&grown(&on_loops, areas.pen_radius + 0.5 * SKIP * longer + 2.0), |taken, near| {
                taken || near
            });
            if loops.is_empty() {
                break;
            }
            marks.lines.extend(loops);
        }

        let reach = 2.0 * areas.pen_radius + 3.0;
        let (is_by_taken, is_by_sea) = (grown(&taken, reach), grown(&areas.open, reach));
        let to_outlet = Field::from_fn(ink.size(), |x, y| {
            if is_by_sea[(x, y)] { -1.0 } else { inset(ink, y * ink.columns() + x) }
        });
        let mut found = lines(&left(&taken), drains.then_some(&to_outlet));
        if found.len() > MOST_LINES {
            return None;
        }
        join(
            &mut found,
            ink,
            is_covered,
            if may_skip { SKIP * longer + 2.0 * areas.pen_radius } else { 0.0 },
        );
        for line in found {
            let (ends, size) = ([line[0], line[line.len() - 1]], size(&line));
            if ends.iter().all(|&end| is_by_sea[ink.cell_at(end)]) {
                // A strait, too narrow to have been taken for sea.
                let strait = grown(&mask_of(ink, line.iter().map(|&at| ink.cell_at(at))), reach);
                areas
                    .open
                    .update(&strait.zip(ink, |near, inked| near && inked), |open, strait| open || strait);
            } else if size > SHORTEST_LINE * longer {
                marks.lines.push(closed_if_nearly(steadied(&line)));
            } else if !ends.iter().any(|&end| is_by_taken[ink.cell_at(end)]) && marks.is_clear_at(ends, reach)
            {
                marks.dots.push(middle(line.into_iter()));
            }
        }
        Some(marks)
    }

    /// Whether a short mark with these `ends` stands alone, and is no spur of a line or of a dot.
    fn is_clear_at(&self, ends: [Vec2; 2], reach: f32) -> bool {
        let mut earlier = self.lines.iter().flatten().chain(&self.dots);
        !earlier.any(|at| ends.iter().any(|end| end.distance(*at) < reach))
    }

    /// Adds a line that is known exactly, on a picture whose longer side is `longer`.
    pub(super) fn add(&mut self, line: Vec<Vec2>, longer: f32) {
        if size(&line) > SHORTEST_LINE * longer {
            self.lines.push(closed_if_nearly(line));
        } else {
            self.dots.push(middle(line.into_iter()));
        }
    }
}

pub(super) fn is_loop(line: &[Vec2]) -> bool {
    line.len() > 3 && line[0] == line[line.len() - 1]
}

/// The longer side of the box round `line`.
pub(super) fn size(line: &[Vec2]) -> f32 {
    let [least, most] = bounds(line.iter().copied());
    (most - least).max_element()
}

/// Whether `line` is a ruled border round most of a page of this `span`.
pub(super) fn is_frame(line: &[Vec2], span: Vec2) -> bool {
    let [least, most] = bounds(line.iter().copied());
    let sides = most - least;
    is_loop(line) && sides.cmpgt(0.7 * span).all() && signed_area(line).abs() > 0.95 * sides.element_product()
}

pub(super) fn middle(points: impl ExactSizeIterator<Item = Vec2>) -> Vec2 {
    let count = points.len() as f32;
    points.sum::<Vec2>() / count
}

/// The lines round the outside of each part of `mask`.
pub(super) fn outer_outlines(mask: &Grid<bool>) -> Vec<Vec<Vec2>> {
    mask.outlines().into_iter().filter(|line| signed_area(line) > 0.0).collect()
}

/// A hand seldom ends a loop just where it began.
fn closed_if_nearly(mut line: Vec<Vec2>) -> Vec<Vec2> {
    if line.len() > 3 && !is_loop(&line) && line[0].distance(line[line.len() - 1]) < 0.2 * size(&line) {
        line.push(line[0]);
    }
    line
}

/// The outermost loops of `ink`, found from what they enclose, so that other lines may meet and cross them.
fn loops(ink: &Grid<bool>, is_covered: &Grid<bool>, pen_radius: f32) -> Vec<Vec<Vec2>> {
    let longer = ink.span().max_element();
    let skip = SKIP * longer;
    let bridged =
        grown(ink, 3.0 * skip).zip(is_covered, |near, covered| near && covered).zip(ink, |a, b| a || b);
    let is_enclosed = |space: &Vec<usize>| {
        space.len() as f32 > (SHORTEST_LINE * longer).powi(2)
            && space.iter().all(|&cell| inset(ink, cell) > 0.0)
    };
    let spaces = blobs(&grown(&bridged, skip).map(|is_wall| !is_wall)).into_iter().filter(is_enclosed);
    // Grown past the walls, so that spaces which share one become one, and then back to the middle of the outer wall.
    let merged = grown(&mask_of(ink, spaces.flatten()), skip + 2.0 * pen_radius + 1.0);
    outer_outlines(
        &grown(&merged.map(|is_inside| !is_inside), pen_radius + 1.0).map(|is_outside| !is_outside),
    )
}

/// Mends the lines that a peak or a crossing line was painted over, or where the pen skipped `skip` cells.
fn join(lines: &mut Vec<Vec<Vec2>>, ink: &Grid<bool>, is_covered: &Grid<bool>, skip: f32) {
    // Where two hairlines cross, their blend may be no ink at all.
    let (near_ink, near_cover) = (grown(ink, 1.5), grown(is_covered, 1.5));
    let is_gap = |from: Vec2, to: Vec2| {
        let length = from.distance(to);
        let way = || (0..=length as usize).map(|step| ink.cell_at(from.move_towards(to, step as f32)));
        length < skip
            || length < WIDEST_GAP * ink.span().max_element()
                && way().all(|cell| near_ink[cell] || near_cover[cell])
                && way().any(|cell| near_cover[cell])
    };
    let ends = |line: &[Vec2]| [line[0], line[line.len() - 1]];
    let mut index = 0;
    while index < lines.len() {
        let own = ends(&lines[index]);
        let pairs = (index + 1..lines.len())
            .flat_map(|other| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|pair| (other, pair)));
        let gaps = pairs.map(|(other, pair)| (other, pair, own[pair.0], ends(&lines[other])[pair.1]));
        let narrowest = gaps
            .filter(|&(.., from, to)| is_gap(from, to))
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
