//! The guide: a smooth surface with every stroke at its height, for sketches of any density.
//!
//! Crests stand on a plain, each with a skirt. Shores and rivers cut into that, and a membrane then
//! pulls the surface through the strokes. In a sparse sketch the skirts do most of the work; in a dense
//! one, the membrane does.

mod basins;
mod beds;
mod coast;
mod crests;
mod flat;
mod gaps;
mod hollows;
mod inlets;
mod islands;
mod kept;
mod low_island;
mod plain;
mod rivers;
mod shore;
mod skirts;
mod valleys;

use ridgeline_document::{Sketch, StrokeKind};
use ridgeline_terrain::{Field, Grid, Pin, membrane};

pub(super) use self::crests::{Crest, CrestKind};
pub(super) use self::flat::{Flat, flatten};
pub(crate) use self::kept::Kept;
use self::low_island::LowIsland;
use self::shore::Shore;
pub(crate) use self::valleys::WIDEST_VALLEY_CELLS;
use super::canvas::Canvas;
use super::countries::Countries;
use super::line::Line;
use super::stamp;

/// How far a stroke's height is felt, beyond its skirt.
const REACH_CELLS: f32 = 6.0;
/// The steepest that a river bank or a shore climbs: the whole relief over this distance.
pub(super) const STEEPEST_CLIMB_CELLS: f32 = 42.0;

/// A river ends where the sea is this deep, as a share of the relief.
const MOUTH_DEPTH: f32 = 0.003;

/// The sketch as a surface, with the heights that its strokes were given.
pub struct Guide {
    /// The surface.
    pub heights_m: Field,
    /// The same at a quarter of the size.
    pub(super) coarse_m: Field,
    /// At that size: how far it falls across a cell, and what it was before rivers and lakes cut into it.
    pub(super) fall_m: Field,
    pub(super) uncut_m: Field,
    pub(crate) canvas: Canvas,
    pub(super) countries: Countries,
    pub(super) shore: Option<Shore>,
    pub(super) crests: Vec<Crest>,
    /// Each from source to mouth, never rising.
    pub(super) rivers: Vec<Vec<Pin>>,
    /// The level ground of basins and lakes, if there are any.
    pub(super) flats: Option<Grid<Option<Flat>>>,
    rims: Vec<Pin>,
    pub(super) low_islands: Vec<LowIsland>,
    pub(super) is_traced: bool,
    /// False for a tracing, whose ground rises between its lines, and where hills are stacked by their rises.
    pub(super) has_ceiling: bool,
    /// Where water may end besides the border, if anywhere.
    pub(crate) sinks: Option<Grid<bool>>,
}

impl Guide {
    /// The guide for `sketch`.
    pub fn of(sketch: &Sketch) -> Self {
        Self::over(sketch, Canvas::of(&sketch.settings, [[0; 2]; 2]), None)
    }

    /// That on `canvas`, with its water at the levels of any land that is `kept`.
    pub(crate) fn over(sketch: &Sketch, canvas: Canvas, kept: Option<&Kept>) -> Self {
        let mut lines = Line::all_of(sketch, &canvas);
        let land = coast::land(&lines, &canvas, kept);
        islands::fit(&mut lines, land.as_ref(), &canvas);
        let countries = Countries::of(sketch, &canvas);
        let (mut crests, ranges_m) = crests::ranges(&lines, &countries, &canvas);
        let have_rises = lines.iter().any(|line| line.rise_m.is_some());
        let mut heights_m = ranges_m.resampled(canvas.size);
        for crest in crests.iter_mut().filter(|crest| !crest.is_given) {
            // Where crests meet, the lower climbs onto the higher.
            crest.pin.value = crest.pin.value.max(heights_m.sample(crest.pin.position));
        }
        let skirted_m = heights_m.clone();

        let mut low_islands = Vec::new();
        let shore = land.map(|mut land| {
            low_islands
                .extend(lines.iter().filter_map(|line| islands::raise_from_sea(&mut land, line, &canvas)));
            coast::flood(&mut heights_m, &land, &lines, &canvas, kept)
        });
        let mut uncut_m = if shore.is_some() { heights_m.resampled(canvas.quarter_size()) } else { ranges_m };
        let sea = shore.as_ref().map(Shore::sea);
        let flats = basins::level(&lines, &heights_m, &mut low_islands, &canvas, kept);
        let rims = flats.as_ref().map(basins::rims).unwrap_or_default();
        basins::embank(&mut heights_m, &rims, &canvas);
        let mut water_m = water_levels(sea.as_ref(), flats.as_ref(), &canvas);
        let depths = countries.field(|country| country.river_depth);
        let mut rivers =
            rivers::lay(&lines, [&heights_m, &depths], &mut water_m, flats.as_ref(), &canvas, kept);
        if let Some(cut_m) = valleys::cut_m(&heights_m, &mut rivers, &canvas) {
            canvas.shift(&mut heights_m, &cut_m.map(|cut_m| -cut_m));
            // Or a ridge with set heights would stand across it as a wall, and the upland would fill it again.
            for crest in crests.iter_mut().filter(|crest| crest.is_given && !crest.is_peak()) {
                crest.pin.value -= cut_m.sample(crest.pin.position);
            }
            uncut_m = &uncut_m - &cut_m.resampled(canvas.quarter_size());
        }
        let perched = beds::perched(&rivers, &heights_m, &canvas);
        basins::embank(&mut heights_m, &perched, &canvas);
        beds::open_valleys(&mut heights_m, &rivers, &rims, &canvas);
        gaps::open(&mut crests, &rivers, &canvas);
        let mut rivers: Vec<_> = rivers.into_iter().map(|river| river.bed).collect();
        if sea.is_some() {
            // A bed at sea level would be a dyke on the floor of the sea.
            let offshore_m = canvas.sea_level_m - MOUTH_DEPTH * canvas.relief_m;
            rivers.iter_mut().for_each(|bed| bed.retain(|pin| heights_m.sample(pin.position) > offshore_m));
        }
        hollows::drain(&mut heights_m, &water_m, &canvas);

        let low_islands = LowIsland::crowned(low_islands, &lines, &mut crests, &canvas);
        low_islands.iter().for_each(|island| island.lower(&mut heights_m));

        // Water wins over any crest that has no island.
        let to_river =
            stamp::marks(canvas.size, rivers.iter().flatten().map(|pin| pin.position)).distance_cells(4);
        crests.retain_mut(|Crest { pin, is_given, kind }| {
            if !*is_given {
                pin.value -= skirted_m.sample(pin.position) - heights_m.sample(pin.position);
            }
            let cell = heights_m.cell_at(pin.position);
            canvas.inset_cells(pin.position) > -0.5
                && to_river[cell] > 3.0
                && (*kind != CrestKind::Spur || pin.value > canvas.sea_level_m)
                && flats.as_ref().is_none_or(|flats| flats[cell].is_none())
        });

        let is_traced = plain::is_traced(&lines);
        let rivers_and_rims = rivers.iter().flatten().chain(&rims).copied();
        let pins = crests.iter().map(|crest| crest.pin).chain(rivers_and_rims);
        pull_through(&mut heights_m, pins, sea.as_ref(), &canvas);
        flatten(&mut heights_m, flats.as_ref());
        Self {
            coarse_m: heights_m.resampled(canvas.quarter_size()),
            fall_m: heights_m.steepness().resampled(canvas.quarter_size()).map(|fall_m| fall_m.max(0.0)),
            sinks: sinks(&heights_m, flats.as_ref(), &canvas),
            heights_m,
            uncut_m,
            is_traced,
            canvas,
            countries,
            shore,
            crests,
            rivers,
            flats,
            rims,
            low_islands,
            has_ceiling: !(have_rises || is_traced),
        }
    }

    /// The height of every river bed, and of the rim of every flat.
    pub(super) fn water_pins(&self) -> impl Iterator<Item = Pin> {
        self.rivers.iter().flatten().chain(&self.rims).copied()
    }

    /// Those, and the height of every crest.
    pub(super) fn stroke_pins(&self) -> impl Iterator<Item = Pin> {
        self.crests.iter().map(|crest| crest.pin).chain(self.water_pins())
    }

    /// The heights that were set or must be met exactly: those of water, of peaks, and of given crests.
    pub(crate) fn exact_pins(&self) -> impl Iterator<Item = Pin> {
        let held = self.crests.iter().filter(|crest| crest.is_exact());
        held.map(|crest| crest.pin).chain(self.water_pins())
    }

    /// How far each cell is from a crest whose height is exact, up to `reach_cells`.
    pub(super) fn to_exact_crest_cells(&self, reach_cells: usize) -> Field {
        let exact = self.crests.iter().filter(|crest| crest.is_exact());
        stamp::marks(self.canvas.size, exact.map(|crest| crest.pin.position)).distance_cells(reach_cells)
    }

    /// How much of each sample is a lake, or how much is a basin, if any is.
    pub(crate) fn cover_of(&self, kind: StrokeKind) -> Option<Field> {
        let cover = self.flats.as_ref()?.map(|flat| f32::from(flat.is_some_and(|flat| flat.kind == kind)));
        cover.cells().contains(&1.0).then(|| cover.blurred(0.7))
    }

    /// The level of the lake or the basin in `cell`.
    pub(crate) fn flat_m(&self, cell: usize) -> Option<f32> {
        Some(self.flats.as_ref()?[cell]?.level_m)
    }
}

/// Brings `heights_m` through `pins`, and leaves the bed of the `sea` where it is.
fn pull_through(
    heights_m: &mut Field,
    pins: impl Iterator<Item = Pin>,
    sea: Option<&Grid<bool>>,
    canvas: &Canvas,
) {
    let sea_cells = sea.iter().flat_map(|sea| sea.cells()).enumerate().filter(|(_, is_sea)| **is_sea);
    let sea_bed = sea_cells.map(|(cell, _)| Pin { position: heights_m.position_of(cell), value: 0.0 });
    let shortfall = |pin: Pin| Pin { value: pin.value - heights_m.sample(pin.position), ..pin };
    let pins: Vec<_> = pins.map(shortfall).chain(sea_bed).collect();
    canvas.shift(heights_m, &membrane(canvas.size, &pins, REACH_CELLS).blurred(0.9));
}

/// The sea and the `flats`, if there are any.
fn sinks(heights_m: &Field, flats: Option<&Grid<Option<Flat>>>, canvas: &Canvas) -> Option<Grid<bool>> {
    let mut sinks = heights_m.map(|height_m| height_m <= canvas.sea_level_m);
    if let Some(flats) = flats {
        sinks.update(flats, |is_sea, flat| is_sea || flat.is_some());
    }
    sinks.cells().contains(&true).then_some(sinks)
}

/// The land inside the coasts of `sketch`, which is all of `canvas` if it has none.
pub(crate) fn land_of(sketch: &Sketch, canvas: &Canvas, kept: &Kept) -> Grid<bool> {
    coast::land(&Line::all_of(sketch, canvas), canvas, Some(kept))
        .unwrap_or_else(|| Grid::filled(canvas.size, true))
}

/// The level of the sea, lake or basin in each cell that has one.
fn water_levels(
    sea: Option<&Grid<bool>>,
    flats: Option<&Grid<Option<Flat>>>,
    canvas: &Canvas,
) -> Grid<Option<f32>> {
    Grid::from_fn(canvas.size, |x, y| {
        let flat_m = flats.and_then(|flats| flats[(x, y)]).map(|flat| flat.level_m);
        flat_m.or(sea.is_some_and(|sea| sea[(x, y)]).then_some(canvas.sea_level_m))
    })
}
