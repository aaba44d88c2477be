//! A sketch that was drawn elsewhere: on paper, in a paint program or as an SVG.
//!
//! The picture is evened out into a page, its cells are sorted by colour, and each colour is taken apart
//! into shapes. Only the last step, from shapes to strokes, depends on what the colours stand for.

mod colour;
mod ink;
mod legend;
mod page;
mod regions;
mod ruling;
mod shapes;
mod skeleton;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use ridgeline_document::{Point, Settings, Sketch, Stroke, StrokeKind, limits};
use ridgeline_formats::Artwork;
use ridgeline_terrain::Grid;

pub use self::colour::Colour;
use self::ink::Inked;
pub use self::legend::Meaning;
use self::legend::OtherColours;
use self::regions::inset;
use self::shapes::{Areas, MOST_LINES, Marks};

/// A stroke has a point every so far, as a share of the longer side.
const POINT_SPACING: f32 = 0.01;
/// The shore of a smaller island or sea is a gap in the paint.
const SMALLEST_SHORE: f32 = 0.02;

/// What each colour of a drawing stands for.
pub type Legend = BTreeMap<Colour, Meaning>;

/// The shapes in a picture, colour by colour.
pub struct Drawing {
    layers: Vec<ColourPlane>,
    paper: Colour,
    /// From 0 to 1 along the longer side.
    shape: Vec2,
    looks_drawn: bool,
}

/// All that is in one colour.
struct ColourPlane {
    colour: Colour,
    ink: Grid<bool>,
    areas: Areas,
    marks: Marks,
}

impl Drawing {
    /// Nothing, if it has more lines than anyone would draw.
    pub(crate) fn of(Artwork { pixels, vectors }: &Artwork) -> Option<Self> {
        let Inked { colours, paper, is_photographed, looks_drawn } =
            Inked::of(vectors.as_ref().map_or(pixels, |it| &it.fills));
        let sides_px = Vec2::new(pixels.width() as f32, pixels.height() as f32);
        let paths = || vectors.iter().flat_map(|it| &it.lines);
        let colour_of = |rgb: &[u8; 3]| Colour::of(Vec3::from(rgb.map(f32::from)));
        let is_used = |&colour: &Colour| {
            colours.cells().contains(&Some(colour)) || paths().any(|(rgb, _)| colour_of(rgb) == colour)
        };
        let is_bare_paper = |colour| colour == paper && matches!(paper, Colour::White | Colour::Black);

        let layer = |colour| {
            let ink = colours.map(|it| it == Some(colour));
            let areas = if is_bare_paper(colour) { Areas::of(&ink.map(|_| false)) } else { Areas::of(&ink) };
            ColourPlane { colour, ink, areas, marks: Marks::default() }
        };
        let mut layers: Vec<_> = Colour::ALL.into_iter().filter(is_used).map(layer).collect();
        let mut is_mark = colours.map(|colour| !colour.is_some_and(is_bare_paper));
        layers
            .iter()
            .for_each(|layer| is_mark.update(&layer.areas.large, |is_mark, is_area| is_mark && !is_area));
        for ColourPlane { colour, ink, areas, marks } in
            layers.iter_mut().filter(|it| !is_bare_paper(it.colour))
        {
            let is_covered = is_mark.zip(ink, |is_mark, is_own| is_mark && !is_own);
            *marks = Marks::of(ink, areas, &is_covered, colour.is_watery(), is_photographed)?;
            let own_paths = || paths().filter(|(rgb, _)| colour_of(rgb) == *colour);
            if own_paths().count() > MOST_LINES {
                return None;
            }
            for (_, path) in own_paths() {
                marks.add(
                    path.iter().map(|&at_px| at_px / sides_px * ink.span()).collect(),
                    ink.span().max_element(),
                );
            }
        }
        layers.retain(|it| {
            it.colour == paper || it.large_cells() + it.marks.lines.len() + it.marks.dots.len() > 0
        });
        let shape = (sides_px - 1.0) / (sides_px.max_element() - 1.0);
        Some(Self { layers, paper, shape, looks_drawn: looks_drawn || vectors.is_some() })
    }

    /// Whether it has strokes, and is not more like a heightmap.
    pub(crate) fn is_likely(&self) -> bool {
        self.looks_drawn && !self.sketch(&self.legend(&[])).strokes.is_empty()
    }

    /// Its colours with their usual meanings, but for those that are `given`.
    pub fn legend(&self, given: &[(Colour, Meaning)]) -> Legend {
        let says_where_land_is =
            given.iter().any(|(_, meaning)| matches!(meaning, Meaning::Land | Meaning::Sea));
        let meaning = |layer: &ColourPlane| {
            // People call cyan blue.
            let is_kin = |colour: Colour| colour.is_watery() && layer.colour.is_watery() && !self.has(colour);
            let said = given
                .iter()
                .rfind(|(it, _)| *it == layer.colour)
                .or(given.iter().rfind(|(it, _)| is_kin(*it)));
            match (said, layer.usual_meaning(&self.layers, self.paper)) {
                (Some(&(_, meaning)), _) => meaning,
                (None, Meaning::Land | Meaning::Sea) if says_where_land_is => Meaning::Nothing,
                (None, usual) => usual,
            }
        };
        self.layers.iter().map(|layer| (layer.colour, meaning(layer))).collect()
    }

    fn has(&self, colour: Colour) -> bool {
        self.layers.iter().any(|layer| layer.colour == colour)
    }

    /// Whether anything in it would be called `colour`.
    pub fn shows(&self, colour: Colour) -> bool {
        self.has(colour) || colour.is_watery() && self.layers.iter().any(|layer| layer.colour.is_watery())
    }

    /// Its strokes, on a map of its shape.
    pub fn sketch(&self, legend: &Legend) -> Sketch {
        let mut strokes: Vec<_> = self.found(legend).into_iter().flat_map(|found| found.strokes).collect();
        // A dot in a lake is meant as an island, and a lake drowns only what comes before it.
        strokes.sort_by_key(|stroke| stroke.kind == StrokeKind::Peak);
        let extent_m =
            (Settings::default().extent_m * self.shape).max(Settings::default().extent_m / limits::ASPECT);
        Sketch { settings: Settings { extent_m, ..Settings::default() }, strokes, base: None }
    }

    /// The strokes of each colour. The shores of painted land and sea go with the first colour that makes them.
    pub fn found(&self, legend: &Legend) -> Vec<Found> {
        let meaning = |layer: &ColourPlane| legend.get(&layer.colour).copied().unwrap_or(Meaning::Nothing);
        let has_ridges = legend.values().any(|&meaning| meaning == Meaning::Ridge);
        let mut shores = self.land(meaning).map(|land| shores(&land));
        let context = OtherColours { has_ridges, has_shores: shores.is_some() };
        let found = |layer: &ColourPlane| {
            let (meaning, span) = (meaning(layer), layer.ink.span());
            let stroke = |(kind, line): (StrokeKind, Vec<Vec2>)| {
                let line = if kind == StrokeKind::Peak {
                    line
                } else {
                    thinned_out(&line, POINT_SPACING * span.max_element())
                };
                let inside = |at: Vec2| {
                    (at / span)
                        .clamp(Vec2::splat(*limits::POSITION.start()), Vec2::splat(*limits::POSITION.end()))
                };
                Stroke {
                    kind,
                    points: line.into_iter().map(|at| Point::rounded(inside(at), None)).collect(),
                    ..Stroke::new(kind, Vec::new())
                }
            };
            let makes_shores = matches!(meaning, Meaning::Land | Meaning::Sea)
                || meaning == Meaning::River && layer.is_open();
            let shores = shores.take_if(|_| makes_shores).into_iter().flatten();
            let strokes =
                layer.strokes(meaning, context).into_iter().map(stroke).chain(shores).map(Arc::new).collect();
            Found { colour: layer.colour, meaning, strokes }
        };
        self.layers.iter().map(found).collect()
    }

    /// Where the land is, if any is painted or any sea.
    fn land(&self, meaning: impl Fn(&ColourPlane) -> Meaning) -> Option<Grid<bool>> {
        let is_sea = |layer: &ColourPlane| {
            meaning(layer) == Meaning::Sea || meaning(layer) == Meaning::River && layer.is_open()
        };
        let has_sea = self.layers.iter().any(is_sea);
        let painted = self.layers.iter().find(|layer| is_sea(layer) || meaning(layer) == Meaning::Land)?;
        let [mut land, mut sea] = [(); 2].map(|()| painted.ink.map(|_| false));
        for layer in &self.layers {
            let add = |to: &mut Grid<bool>, more: &Grid<bool>| to.update(more, |was, more| was || more);
            match meaning(layer) {
                Meaning::Sea => add(&mut sea, &layer.ink),
                Meaning::Land => add(&mut land, &layer.ink),
                Meaning::Nothing if layer.colour == self.paper => {
                    add(if has_sea { &mut land } else { &mut sea }, &layer.ink)
                }
                Meaning::Nothing => add(if has_sea { &mut land } else { &mut sea }, &layer.areas.large),
                Meaning::River => {
                    add(&mut sea, &layer.areas.open);
                    add(&mut land, &layer.areas.closed);
                }
                _ => add(&mut land, &layer.areas.large),
            }
        }
        // A line is whatever it was drawn over.
        let land = land
            .distance_cells(24)
            .zip(&sea.distance_cells(24), |to_land, to_sea| f32::from(to_land <= to_sea));
        Some(land.blurred(1.0).map(|share| share > 0.5))
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Drawing").field(&self.legend(&[])).finish()
    }
}

impl ColourPlane {
    fn is_open(&self) -> bool {
        self.areas.open.cells().contains(&true)
    }

    fn large_cells(&self) -> usize {
        self.areas.large.cells().iter().filter(|&&is_large| is_large).count()
    }

    /// How much of the picture's edge it takes up.
    fn edge_share(&self) -> f32 {
        let on_the_edge =
            (0..self.ink.cells().len()).filter(|&cell| self.ink[cell] && inset(&self.ink, cell) == 0.0);
        on_the_edge.count() as f32 / (2.0 * self.ink.span().element_sum())
    }
}

/// The strokes of one colour.
pub struct Found {
    /// The colour.
    pub colour: Colour,
    /// What it stands for.
    pub meaning: Meaning,
    /// What it makes.
    pub strokes: Vec<Arc<Stroke>>,
}

/// Such as "2 ridges, 1 peak".
impl fmt::Display for Found {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |kind: StrokeKind| match self.strokes.iter().filter(|it| it.kind == kind).count() {
            0 => None,
            1 => Some(format!("1 {}", kind.name())),
            count => Some(format!("{count} {}s", kind.name())),
        };
        let counts: Vec<_> = StrokeKind::GENERATED.into_iter().filter_map(counted).collect();
        out.write_str(&if counts.is_empty() { "no strokes".into() } else { counts.join(", ") })
    }
}

fn shores(land: &Grid<bool>) -> Vec<Stroke> {
    let is_shore = |coast: &Stroke| shapes::size(&coast.path()) > SMALLEST_SHORE;
    let has_sea = land.cells().contains(&false);
    Stroke::coasts(land).into_iter().filter(|coast| has_sea && is_shore(coast)).collect()
}

/// The first and the last point, and those between that are at least `spacing` apart.
fn thinned_out(line: &[Vec2], spacing: f32) -> Vec<Vec2> {
    let mut kept = line[..line.len() - 1].to_vec();
    kept.dedup_by(|next, last| next.distance(*last) < spacing);
    kept.push(line[line.len() - 1]);
    kept
}
