//! One narrow stroke in metres, and what each kind of landform must say about it.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use ridgeline_document::{Settings, Stroke, StrokeKind};
use ridgeline_terrain::{
    Footprint, Gorge, GorgeSite, Hill, Hills, Patch, Pond, Relief, River, bounds, gap, lerp, line_length,
    share_along,
};

/// No hill, valley or level place is felt further from its line than this many widths, however faintly.
pub(super) const FAINTEST_REACH: f32 = 3.2;
/// The ground under a landform is read on this many cells to its width, in parts of at most the next.
pub(super) const READING_CELLS: f32 = 8.0;
pub(super) const PART_CELLS: f32 = 128.0;
/// A long, thin one is read on wider cells, so that it has no more than this many along it.
const MOST_CELLS: f32 = 1500.0;

/// The land that landforms are laid on.
pub(crate) trait Substrate: Sync {
    /// Its heights on `footprint`, with `hills` on them.
    fn with_hills(&self, footprint: Footprint, hills: &Hills) -> Patch;

    /// Its coarse ground, which is quick to read and the same at every size.
    fn plan(&self) -> &Patch;

    /// The rivers whose beds are cut into it.
    fn beds(&self) -> &[River];

    /// Its lakes, as heights that say how much of each sample is lake.
    fn lakes(&self) -> Option<&Patch>;

    /// Whether their shores have headlands that those samples do not show.
    fn has_frayed_lakes(&self) -> bool;

    /// Finer cells than these would show no more of it.
    fn finest_cell_m(&self) -> f32;
}

/// The order in which landforms are laid, each on all those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stratum {
    Hills,
    Beaches,
    Reliefs,
    Valleys,
    Flats,
}

/// The ends and the half-width of each stretch of some water.
pub(super) type WaterSegments = Vec<([Vec2; 2], f32)>;

/// One kind of landform.
pub(super) struct LandformKind {
    pub(super) layer: Stratum,
    /// How far from its line it changes the land.
    pub(super) reach_m: fn(&Landform) -> f32,
    /// How far it is felt at all, in widths.
    pub(super) faintest_reach: f32,
    pub(super) water: fn(&Landform) -> WaterSegments,
    /// The shape that it asks for over the land that is there.
    pub(super) shape: fn(&Landform, &ShapeContext<'_>) -> LandformShape,
}

/// What a landform is laid on.
pub(super) struct ShapeContext<'a> {
    pub(super) bedrock: &'a dyn Substrate,
    /// The land with the layers before its own.
    pub(super) land: &'a dyn Fn(Footprint) -> Patch,
    /// The reliefs among those layers.
    pub(super) reliefs: &'a dyn Fn(&Footprint) -> Vec<Arc<Relief>>,
    /// Every valley of the map, and the corners within which another may end on it.
    pub(super) valleys: &'a [([Vec2; 2], Arc<Landform>)],
}

pub(super) enum LandformShape {
    Hills(Vec<Arc<Hill>>),
    Reliefs(Vec<Arc<Relief>>),
    Gorge(Gorge),
    /// With its level.
    Pond(Pond, f32),
    /// A river of no length.
    Nothing,
}

pub(super) struct Landform {
    pub(super) kind: &'static LandformKind,
    pub(super) stroke: Arc<Stroke>,
    pub(super) settings: Settings,
    pub(super) line_m: Vec<Vec2>,
    pub(super) bounds_m: [Vec2; 2],
    /// A loop of level ground is as wide as it is drawn.
    pub(super) width_m: f32,
    pub(super) is_loop: bool,
    /// It is worked out when it is first needed.
    pub(super) shape: OnceLock<LandformShape>,
    /// The land along a valley, which its tributaries need too.
    pub(super) course: OnceLock<Vec<GorgeSite>>,
}

impl Landform {
    pub(super) fn new(kind: &'static LandformKind, stroke: &Arc<Stroke>, settings: Settings) -> Self {
        let line_m: Vec<_> = match stroke.kind.is_area() {
            true => stroke.outline_m(&settings),
            false => stroke.points.iter().map(|point| point.position * settings.extent_m).collect(),
        };
        let (bounds_m, is_loop) = (
            bounds(line_m.iter().copied()),
            kind.layer == Stratum::Flats && stroke.is_loop(settings.extent_m),
        );
        let width_m =
            if is_loop { (bounds_m[1] - bounds_m[0]).max_element() } else { stroke.across_m(&settings) };
        // Its foot must fit in its reach, and a cliff in its charts.
        let width_m = match stroke.kind {
            StrokeKind::Cliff => width_m
                .max(2.0 * stroke.rise_on_m(&settings))
                .max(line_length(&line_m) / Relief::LONGEST_CLIFF_WIDTHS),
            StrokeKind::SeaCliff => width_m.max(2.0 * stroke.rise_on_m(&settings)),
            kind if kind.is_area() => width_m.max(stroke.rise_on_m(&settings)),
            _ => width_m,
        };
        Self {
            kind,
            stroke: Arc::clone(stroke),
            settings,
            line_m,
            bounds_m,
            width_m,
            is_loop,
            shape: OnceLock::new(),
            course: OnceLock::new(),
        }
    }

    /// Whether it keeps anything that it has read from the land.
    pub(super) fn has_read(&self) -> bool {
        self.shape.get().is_some() || self.course.get().is_some()
    }

    pub(super) fn faintest_reach_m(&self) -> f32 {
        self.kind.faintest_reach * self.width_m
    }

    /// It is left out of ground whose cells are wider than it is.
    pub(super) fn shows_on(&self, footprint: &Footprint) -> bool {
        footprint.cell_m() <= self.width_m
            && footprint.nears(self.bounds_m, self.faintest_reach_m() + 8.0 * footprint.cell_m())
    }

    /// Those that it has been worked out as.
    pub(super) fn reliefs(&self) -> &[Arc<Relief>] {
        if let Some(LandformShape::Reliefs(reliefs)) = self.shape.get() { reliefs } else { &[] }
    }

    /// Those of a peak or a ridge, once they are worked out.
    pub(super) fn hills(&self) -> &[Arc<Hill>] {
        if let Some(LandformShape::Hills(hills)) = self.shape.get() { hills } else { &[] }
    }

    /// That of a valley, once it is worked out.
    pub(super) fn gorge(&self) -> Option<&Gorge> {
        if let Some(LandformShape::Gorge(gorge)) = self.shape.get() { Some(gorge) } else { None }
    }

    pub(super) fn touches(&self, other: &Self) -> bool {
        gap(self.bounds_m, other.bounds_m) < self.faintest_reach_m() + other.faintest_reach_m()
    }

    /// The height that is set beside each of `places_m`, which lie evenly along its line.
    pub(super) fn set_heights_m(&self, places_m: &[Vec2]) -> Vec<Option<f32>> {
        let (points, walked_m) =
            (self.stroke.bridged(self.settings.extent_m), self.stroke.walked(self.settings.extent_m));
        let (last, step_m) =
            (points.len() - 1, walked_m[points.len() - 1] / (places_m.len().max(2) - 1) as f32);
        let height_m = |index: usize| {
            let here_m = step_m * index as f32;
            let to = walked_m.partition_point(|&there_m| there_m < here_m).max(1).min(last);
            let from = to.saturating_sub(1);
            let share = share_along(self.line_m[from], self.line_m[to], places_m[index]);
            let between_m = points[from]
                .height_m
                .zip(points[to].height_m)
                .map(|(from_m, to_m)| lerp(from_m, to_m, share));
            let lone_m =
                |end: usize| points[end].height_m.filter(|_| (walked_m[end] - here_m).abs() <= 0.5 * step_m);
            between_m.or(lone_m(from)).or(lone_m(to))
        };
        (0..places_m.len()).map(height_m).collect()
    }
}

/// The height at each of `places_m`, which lie along a line, on ground that `patch` gives on cells of `spacing_m`.
pub(crate) fn heights_along(
    places_m: &[Vec2],
    spacing_m: f32,
    patch: impl Fn(Footprint) -> Patch,
) -> Vec<f32> {
    let length_m = line_length(places_m);
    let spacing_m = spacing_m.max(length_m / MOST_CELLS);
    let (mut heights_m, mut rest_m) = (Vec::new(), places_m);
    while let Some(&first_m) = rest_m.first() {
        let count =
            rest_m.iter().take_while(|at_m| at_m.distance(first_m) < PART_CELLS * spacing_m).count().max(1);
        let corners_m = bounds(rest_m[..count].iter().copied()).map(|corner_m| corner_m.as_dvec2());
        let ground = patch(Footprint::around(corners_m, spacing_m.into()));
        heights_m.extend(rest_m[..count].iter().map(|&at_m| ground.height_at_m(at_m)));
        rest_m = &rest_m[count..];
    }
    heights_m
}
