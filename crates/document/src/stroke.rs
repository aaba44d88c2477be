//! What the user draws.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::{Grid, Likeness, bounds, lerp, levelled_off};
use xxhash_rust::xxh3::Xxh3;

use crate::{Country, Identity, Settings, StoredMap, StrokeKind, Tag, limits};

/// On fewer cells of the coarse ground than these, the generator cannot shape a hill, a valley, level ground
/// along a line, or the inside of a loop.
const LEAST_HILL_CELLS: f32 = 28.0;
const LEAST_VALLEY_CELLS: f32 = 5.9;
const LEAST_FLAT_CELLS: f32 = 3.4;
const LEAST_LOOP_CELLS: f32 = 12.0;

/// Where a stroke came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The user's hand, or a picture.
    #[default]
    Drawn,
    /// The survey that it describes.
    Traced,
    /// The script. Its [id](Stroke::id) says which of the script's strokes it was, whatever the user has done to it.
    Scripted,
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
    /// A point of a line that is as broad as the map, rounded so that it reads well in the project file.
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
    /// From foot to foot, or from rim to rim. Without it, what is natural for the map.
    pub width_m: Option<f32>,
    /// Its height over the ground around it, where its points have none.
    pub rise_m: Option<f32>,
    /// Clockwise from north: where the wind over dunes comes from, or where the north of a stamp is turned to.
    pub bearing_deg: Option<f32>,
    /// What a stamp lays down.
    pub map: Option<Arc<StoredMap>>,
    /// What a region is like.
    pub country: Country,
    /// Its name.
    pub tag: Tag,
    /// What a script, or whoever wrote the file, knows it by.
    pub id: Option<u32>,
    /// Where it came from.
    pub origin: Origin,
    /// Which one it is.
    pub identity: Identity,
}

impl Stroke {
    /// A drawn stroke of natural width.
    pub fn new(kind: StrokeKind, points: Vec<Point>) -> Self {
        Self {
            kind,
            points,
            width_m: None,
            rise_m: None,
            bearing_deg: None,
            map: None,
            country: Country::default(),
            tag: Tag::default(),
            id: None,
            origin: Origin::Drawn,
            identity: Identity::fresh(),
        }
    }

    /// One through `positions`, with no heights.
    pub fn through(kind: StrokeKind, positions: impl IntoIterator<Item = [f32; 2]>) -> Self {
        Self::new(
            kind,
            positions.into_iter().map(|at| Point { position: at.into(), height_m: None }).collect(),
        )
    }

    /// Its own width, or else the natural one.
    pub fn width_on_m(&self, settings: &Settings) -> f32 {
        self.width_m.unwrap_or_else(|| settings.natural_width_m(self.kind))
    }

    /// How wide it is as a landform. An area is as wide as it is drawn.
    pub fn across_m(&self, settings: &Settings) -> f32 {
        if !self.kind.is_area() {
            return self.width_on_m(settings);
        }
        let [least_m, most_m] = self.bounds_m(settings);
        (most_m - least_m).max_element()
    }

    /// The corners of the rectangle around its line, or around the area that it fills.
    pub fn bounds_m(&self, settings: &Settings) -> [Vec2; 2] {
        match self.kind.is_area() {
            true => bounds(self.outline_m(settings)),
            false => bounds(self.points.iter().map(|point| point.position * settings.extent_m)),
        }
    }

    /// The corners of the area that it fills. A dot stands for a circle of its width, and two for one between them.
    pub fn outline_m(&self, settings: &Settings) -> Vec<Vec2> {
        const CORNERS: usize = 24;
        let line_m: Vec<_> = self.points.iter().map(|point| point.position * settings.extent_m).collect();
        let [least_m, most_m] = bounds(line_m.iter().copied());
        let radius_m = match least_m.distance(most_m) {
            ..1.0 => 0.5 * self.width_on_m(settings),
            across_m if line_m.len() == 2 => 0.5 * across_m,
            _ => return line_m,
        };
        let way = |corner| Vec2::from_angle(corner as f32 * std::f32::consts::TAU / CORNERS as f32);
        (0..CORNERS).map(|corner| least_m.midpoint(most_m) + radius_m * way(corner)).collect()
    }

    /// The rise of a [relief](StrokeKind::RELIEFS): its own, or one that suits its width and levels off as the map's hills do.
    pub fn rise_on_m(&self, settings: &Settings) -> f32 {
        const LEAST_M: f32 = 0.1;
        let (of_width, of_relief) = match self.kind {
            StrokeKind::Volcano | StrokeKind::Stamp => (0.26, 1.6),
            StrokeKind::Plateau => (0.15, 0.5),
            StrokeKind::Dunes => (0.016, 0.06),
            StrokeKind::Rocks => (0.06, 0.1),
            _ => (0.1, 0.35),
        };
        let natural_m = of_width * self.across_m(settings);
        let most_m = of_relief * (settings.peak_height_m() - settings.sea_level_m);
        self.rise_m.unwrap_or(levelled_off(natural_m, most_m)).max(LEAST_M)
    }

    /// The highest of the heights that are set.
    pub fn top_m(&self) -> Option<f32> {
        self.points.iter().filter_map(|point| point.height_m).reduce(f32::max)
    }

    /// How much there is of it, against a landform of natural width.
    pub fn bulk(&self, settings: &Settings) -> f32 {
        (self.width_on_m(settings) / settings.natural_width_m(self.kind)).powf(self.kind.widening().recip())
    }

    /// The same with that [bulk](Self::bulk).
    #[must_use]
    pub fn with_bulk(self, bulk: f32, settings: &Settings) -> Self {
        let width_m = settings.natural_width_m(self.kind) * bulk.powf(self.kind.widening());
        Self { width_m: (bulk != 1.0).then_some((10.0 * width_m).round() / 10.0), ..self }
    }

    /// Whether it comes back near enough to its start to be meant as a loop.
    pub fn is_loop(&self, extent_m: Vec2) -> bool {
        let gap = self.points[0].position - self.points[self.points.len() - 1].position;
        (gap * extent_m).length() < 0.3 * self.walked(extent_m)[self.points.len() - 1]
    }

    /// Whether it is too small or too sharp for the coarse ground, and so joins the land at a finer level.
    pub fn is_narrow(&self, settings: &Settings) -> bool {
        let cells = |length_m: f32| length_m / settings.cell_m();
        let least_cells = match self.kind {
            StrokeKind::Basin | StrokeKind::Lake if self.is_loop(settings.extent_m) => {
                let [least, most] = bounds(self.points.iter().map(|point| point.position));
                return cells(((most - least) * settings.extent_m).max_element()) < LEAST_LOOP_CELLS;
            }
            StrokeKind::Basin | StrokeKind::Lake => LEAST_FLAT_CELLS,
            StrokeKind::River => LEAST_VALLEY_CELLS,
            StrokeKind::Ridge | StrokeKind::Peak => LEAST_HILL_CELLS,
            kind => return kind.is_relief(),
        };
        self.width_m.is_some_and(|width_m| cells(width_m) < least_cells)
    }

    /// Its points, with heights on a straight line between any two that have one. A ridge has its own
    /// skyline between two that are many points apart.
    pub fn bridged(&self, extent_m: Vec2) -> Vec<Point> {
        const LONGEST_RIDGE_GAP: usize = 8;
        let (mut points, walked_m) = (self.points.clone(), self.walked(extent_m));
        let given: Vec<_> =
            (0..points.len()).filter_map(|index| Some((index, points[index].height_m?))).collect();
        for &[(first, from_m), (last, to_m)] in given.array_windows().filter(|_| self.is_line()) {
            if self.kind != StrokeKind::Ridge || last - first <= LONGEST_RIDGE_GAP {
                let length_m = (walked_m[last] - walked_m[first]).max(f32::EPSILON);
                for index in first + 1..last {
                    points[index].height_m =
                        Some(lerp(from_m, to_m, (walked_m[index] - walked_m[first]) / length_m));
                }
            }
        }
        points
    }

    /// A hash of all that it asks of the land.
    pub fn shape_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        hasher.update(self.kind.name().as_bytes());
        let points =
            self.points.iter().flat_map(|it| [Some(it.position.x), Some(it.position.y), it.height_m]);
        for number in [self.width_m, self.rise_m].into_iter().chain(points) {
            // Adding zero turns −0 into 0, as many JSON tools do.
            hasher.update(&number.map_or(u32::MAX, |number| (number + 0.0).to_bits()).to_le_bytes());
        }
        if let Some(bearing_deg) = self.bearing_deg {
            hasher.update(&(bearing_deg + 0.0).to_le_bytes());
        }
        self.map.iter().for_each(|map| hasher.update(&map.digest().to_le_bytes()));
        self.country.style.iter().for_each(|style| hasher.update(style.name().as_bytes()));
        self.country
            .ruggedness
            .iter()
            .for_each(|ruggedness| hasher.update(&(ruggedness + 0.0).to_le_bytes()));
        for (deviations, slopes) in self.country.like.iter().map(Likeness::numbers) {
            deviations.iter().chain(&slopes).for_each(|number| hasher.update(&(number + 0.0).to_le_bytes()));
        }
        hasher.digest()
    }

    /// Those of `these` whose shapes are not among `those`.
    pub fn lacking(these: &[Arc<Self>], those: &[Arc<Self>]) -> Vec<Arc<Self>> {
        // Most edits leave both ends of the list as they were.
        let head = these.iter().zip(those).take_while(|(a, b)| a == b).count();
        let tail =
            these[head..].iter().rev().zip(those[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let known: HashSet<_> = those[head..those.len() - tail].iter().map(|it| it.shape_hash()).collect();
        these[head..these.len() - tail]
            .iter()
            .filter(|it| !known.contains(&it.shape_hash()))
            .cloned()
            .collect()
    }

    /// Whether `these` and `those` have the same shapes, in any order.
    pub fn have_same_shapes(these: &[Arc<Self>], those: &[Arc<Self>]) -> bool {
        Self::lacking(these, those).is_empty() && Self::lacking(those, these).is_empty()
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
        shores.map(|shore| Self::new(StrokeKind::Coast, coast(shore))).collect()
    }

    /// The coast of a map that is all sea. A sea is told by its coast, so this is an islet as far off the map as any
    /// stroke may lie.
    pub fn open_sea() -> Self {
        let (far, near) = (*limits::POSITION.start(), *limits::POSITION.start() + 0.03);
        Self::through(StrokeKind::Coast, [[near, near], [far, near], [far, far], [near, far], [near, near]])
    }
}
