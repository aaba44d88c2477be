//! What the user draws.

use glam::Vec2;
use ridgeline_terrain::Grid;
use serde::Deserialize;

/// The landform that a stroke asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StrokeKind {
    /// A crest along the line.
    Ridge,
    /// A valley along the line, whose bed never rises. It may be drawn from either end.
    River,
    /// A summit at each point.
    Peak,
    /// Dry, level ground inside a loop, or along a line.
    Basin,
    /// A basin that holds water.
    Lake,
    /// A shore. A loop is an island; a line from edge to edge has the sea on its emptier side.
    Coast,
}

impl StrokeKind {
    /// Every kind.
    pub const ALL: [Self; 6] = [Self::Ridge, Self::River, Self::Peak, Self::Basin, Self::Lake, Self::Coast];

    /// What the project file calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ridge => "ridge",
            Self::River => "river",
            Self::Peak => "peak",
            Self::Basin => "basin",
            Self::Lake => "lake",
            Self::Coast => "coast",
        }
    }
}

/// A place on a stroke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// From the west and the north edge, 0 to 1. A stroke may run off the map.
    pub position: Vec2,
    /// The height that the ground must have here; without one, the generator picks.
    pub height_m: Option<f32>,
}

impl Point {
    /// A point rounded to finer than any hand can draw, so that it reads well in the project file.
    pub fn rounded(position: Vec2, height_m: Option<f32>) -> Self {
        Self {
            position: (position * 1e4).round() / 1e4,
            height_m: height_m.map(|height_m| (height_m * 10.0).round() / 10.0),
        }
    }
}

/// One gesture of a brush, kept as a line so that it builds at any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// What grows there.
    pub kind: StrokeKind,
    /// At least one point.
    pub points: Vec<Point>,
    /// How wide the landform is, as a multiple of its natural width.
    pub size: f32,
}

impl Stroke {
    /// The values that [`Stroke::size`] may take.
    pub const SIZES: std::ops::RangeInclusive<f32> = 0.25..=3.0;

    /// A stroke of natural size through `positions`, with no heights.
    pub fn through(kind: StrokeKind, positions: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let points = positions.into_iter().map(|at| Point { position: at.into(), height_m: None }).collect();
        Self { kind, points, size: 1.0 }
    }

    /// A coast round each island and each inland sea, where `land` spans the map.
    pub fn coasts(land: &Grid<bool>) -> Vec<Self> {
        /// A shorter shore is that of a rock or a puddle.
        const FEWEST_POINTS: usize = 10;
        /// Where land runs off the map, its outline passes this far outside, as a share of the map.
        const OFF_THE_MAP: f32 = 0.3;
        let clear_of_edge =
            |at: f32| if (0.0..=1.0).contains(&at) { at } else { at + OFF_THE_MAP.copysign(at) };
        let point = |corner: Vec2| Point::rounded((corner / land.span()).map(clear_of_edge), None);
        let shores = land.outlines().into_iter().filter(|shore| shore.len() >= FEWEST_POINTS);
        let coast = |shore: Vec<_>| shore.into_iter().map(point).collect();
        shores.map(|shore| Self { kind: StrokeKind::Coast, points: coast(shore), size: 1.0 }).collect()
    }
}
