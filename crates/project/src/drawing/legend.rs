//! What each colour stands for, and the strokes that it then makes.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{bounds, line_length};

use super::shapes::{Marks, is_frame, is_loop, middle, outer_outlines, size};
use super::{Colour, ColourPlane, skeleton};

// Each of these is a share of the longer side.
/// A line of peaks has one every so far.
const PEAK_SPACING: f32 = 0.08;
/// A smaller loop rings a summit, and is no island.
const SMALLEST_ISLAND: f32 = 0.08;
/// A line with both ends this near the edge crosses the map.
const EDGE: f32 = 0.04;

/// A smaller hole in a painted lake is a gap in the paint.
const FEWEST_ISLAND_POINTS: usize = 24;

/// What a colour stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Lines are ridges, and dots are peaks.
    Ridge,
    /// Lines are rivers, loops and patches are lakes, and what is painted off the edge is sea.
    River,
    /// A summit at each dot, and a row of them along a line.
    Peak,
    /// Standing water.
    Lake,
    /// Level ground.
    Basin,
    /// Lines and outlines are shores.
    Coast,
    /// What it covers is dry.
    Land,
    /// What it covers is sea.
    Sea,
    /// Loops are coasts, other lines are ridges, and dots are peaks.
    ByShape,
    /// It is left out.
    Nothing,
}

impl Meaning {
    /// Every meaning.
    pub const ALL: [Self; 10] = [
        Self::Ridge,
        Self::River,
        Self::Peak,
        Self::Lake,
        Self::Basin,
        Self::Coast,
        Self::Land,
        Self::Sea,
        Self::ByShape,
        Self::Nothing,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        ["ridge", "river", "peak", "lake", "basin", "coast", "land", "sea", "shape", "nothing"][self as usize]
    }
}

/// What the other colours give.
#[derive(Clone, Copy)]
pub(super) struct OtherColours {
    /// If so, a line right across the map is likelier a coast than one more ridge.
    pub(super) has_ridges: bool,
    /// If so, a loop only outlines what is painted.
    pub(super) has_shores: bool,
}

impl ColourPlane {
    /// What its colour usually stands for, among `all` those of a picture on `paper`.
    pub(super) fn usual_meaning(&self, all: &[Self], paper: Colour) -> Meaning {
        let is_sea = |layer: &Self| layer.colour.is_watery() && layer.is_open();
        let largest_dry = all.iter().filter(|it| !it.colour.is_watery()).max_by_key(|it| it.large_cells());
        let has_sea = all.iter().any(is_sea);
        let is_island = has_sea && largest_dry.is_some_and(|it| it.colour == self.colour);
        let is_painted = self.large_cells() > 0;
        let is_only_pen = !is_painted && all.iter().all(|it| it.colour == self.colour || it.colour == paper);
        match self.colour {
            // Whoever has only one pen draws the coast with it too.
            _ if is_only_pen && self.colour != Colour::Red && self.rings_other_marks() => Meaning::ByShape,
            Colour::Blue | Colour::Cyan => Meaning::River,
            Colour::Black | Colour::White if self.colour == paper => Meaning::Nothing,
            Colour::Yellow if has_sea => Meaning::Land,
            Colour::Green | Colour::Yellow if self.large_cells() > self.ink.cells().len() / 25 => {
                Meaning::Land
            }
            _ if is_painted && is_island => Meaning::Land,
            // In a mask, white is land unless it is all round.
            Colour::White if is_painted && self.edge_share() < 0.98 => Meaning::Land,
            Colour::White | Colour::Black if self.is_open() => Meaning::Sea,
            Colour::Black if is_painted && all.len() == 2 => Meaning::Land,
            Colour::White | Colour::Black => Meaning::ByShape,
            Colour::Red | Colour::Orange | Colour::Purple => Meaning::Ridge,
            Colour::Green => Meaning::Peak,
            Colour::Yellow => Meaning::Basin,
        }
    }

    /// Whether it has a loop as large as an island, with more drawn inside.
    fn rings_other_marks(&self) -> bool {
        let Marks { lines, dots } = &self.marks;
        let mut rings =
            lines.iter().filter(|it| is_loop(it) && size(it) > 0.4 * self.ink.span().max_element());
        rings.any(|ring| {
            let [least, most] = bounds(ring.iter().copied());
            let is_inside = |at: &Vec2| at.cmpgt(least).all() && at.cmplt(most).all();
            dots.iter().any(is_inside) || lines.iter().any(|line| line.iter().all(is_inside))
        })
    }

    /// Its strokes, in cells, but for the shores of painted land and sea.
    pub(super) fn strokes(
        &self,
        meaning: Meaning,
        OtherColours { has_ridges, has_shores }: OtherColours,
    ) -> Vec<(StrokeKind, Vec<Vec2>)> {
        use StrokeKind::{Basin, Coast, Lake, Peak, Ridge, River};
        let (span, longer) = (self.ink.span(), self.ink.span().max_element());
        let at_the_edge = |at: Vec2| at.min(span - at).min_element() < EDGE * longer;
        let of_line = |line: &Vec<Vec2>| match meaning {
            _ if is_frame(line, span) => None,
            Meaning::ByShape if is_loop(line) && size(line) < SMALLEST_ISLAND * longer => {
                Some((Peak, vec![middle(line.iter().copied())]))
            }
            Meaning::ByShape
                if is_loop(line)
                    || has_ridges && at_the_edge(line[0]) && at_the_edge(line[line.len() - 1]) =>
            {
                (!has_shores).then(|| (Coast, line.clone()))
            }
            Meaning::Ridge | Meaning::ByShape => Some((Ridge, line.clone())),
            Meaning::River => Some((if is_loop(line) { Lake } else { River }, line.clone())),
            Meaning::Peak if is_loop(line) => Some((Peak, vec![middle(line.iter().copied())])),
            Meaning::Peak => Some((Peak, summits(line, PEAK_SPACING * longer))),
            Meaning::Lake => Some((Lake, line.clone())),
            Meaning::Basin => Some((Basin, line.clone())),
            Meaning::Coast => Some((Coast, line.clone())),
            Meaning::Land | Meaning::Sea | Meaning::Nothing => None,
        };
        let all = |kind, lines: Vec<Vec<Vec2>>| lines.into_iter().map(move |line| (kind, line));
        let dots = || self.marks.dots.iter().map(|&dot| vec![dot]);
        // A dot that is large enough to have an outline has been counted among the areas.
        let small_dots = || dots().filter(|dot| !self.areas.closed[self.ink.cell_at(dot[0])]);
        let areas = || self.areas.closed.zip(&self.areas.open, |closed, open| closed || open);
        let painted = || areas().keyholed_outlines(FEWEST_ISLAND_POINTS);
        let spines = || skeleton::lines(&self.areas.large, None).into_iter();

        let mut strokes: Vec<_> = self.marks.lines.iter().filter_map(of_line).collect();
        match meaning {
            Meaning::Ridge | Meaning::ByShape => {
                strokes.extend(all(Ridge, spines().collect()).chain(all(Peak, dots().collect())))
            }
            Meaning::Peak => strokes.extend(all(
                Peak,
                spines().map(|it| summits(&it, PEAK_SPACING * longer)).chain(dots()).collect(),
            )),
            Meaning::River => {
                strokes.extend(all(Lake, self.areas.closed.keyholed_outlines(FEWEST_ISLAND_POINTS)))
            }
            Meaning::Lake => strokes.extend(all(Lake, painted().into_iter().chain(small_dots()).collect())),
            Meaning::Basin => strokes.extend(all(Basin, painted().into_iter().chain(small_dots()).collect())),
            Meaning::Coast => strokes.extend(all(Coast, outer_outlines(&areas()))),
            Meaning::Land | Meaning::Sea | Meaning::Nothing => {}
        }
        strokes
    }
}

/// The middle of each `spacing_cells` of a line.
fn summits(line: &[Vec2], spacing_cells: f32) -> Vec<Vec2> {
    let length = line_length(line);
    let count = (length / spacing_cells).round().clamp(1.0, line.len() as f32) as usize;
    (0..count).map(|summit| line[(2 * summit + 1) * line.len() / (2 * count)]).collect()
}
