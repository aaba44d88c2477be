//! A landform that is worked out once on a chart of smooth fields, and then given its sharp shapes at any size.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::Pond;
use super::pond::SHORE_M;
use crate::{Field, Footprint, Patch, River, RiverKind, Seed, Waves, mix, smoothstep};

/// A river that it would dam keeps a gorge through it, whose walls have this slope.
const GORGE_SLOPE: f32 = 0.9;
/// A river is left to settle a smaller rise by itself.
const LEAST_DAM_M: f32 = 0.3;
/// A river cuts up to this far into sand.
const DEEPEST_BED_M: f32 = 1.2;
/// The doublings spread a change over about this many cells of the level where it is made.
const SPREAD_CELLS: f32 = 44.0;
/// It is read by the levels that have this many cells to its size, and by none that is coarser than its chart.
const JOINING_CELLS: f32 = 60.0;
/// A chart has the first of these many samples along its longer side, and at most the others along that and in all.
const FEWEST_SAMPLES: f32 = 48.0;
const MOST_SAMPLES_ALONG: f32 = 8192.0;
const MOST_SAMPLES: f32 = 1e6;
const MARGIN_CELLS: f32 = 12.0;

pub(super) static SHAPES: LazyLock<Waves> = LazyLock::new(|| Seed::new(0).named("reliefs").waves());

/// The land that a [`Relief`] is made for.
pub struct Surroundings<'a> {
    /// Its heights on any footprint.
    pub land: &'a dyn Fn(Footprint) -> Patch,
    /// Those whose beds are cut.
    pub rivers: &'a [River],
    /// Whether streams keep their way through the relief, as drawn rivers always do.
    pub spares_streams: bool,
    /// Its lakes, as heights that say how much of each sample is lake.
    pub lakes: Option<&'a Patch>,
    /// The beaches that may lie on a footprint.
    pub beaches: &'a dyn Fn(&Footprint) -> Vec<Arc<Relief>>,
    /// Ground at or below this height is under the sea.
    pub sea_level_m: f32,
    /// No chart need be finer than this.
    pub finest_cell_m: f32,
}

impl Surroundings<'_> {
    /// `samples` along the longer side, over `margin_m` around the rectangle between two corners. A long, thin one has
    /// more, so that its margin still has a shape.
    pub(super) fn chart(&self, [least_m, most_m]: [Vec2; 2], margin_m: f32, samples: f32) -> Footprint {
        let sides_m = most_m - least_m + 2.0 * margin_m;
        let side_m = sides_m.max_element();
        let affordable_m = (sides_m.element_product() / MOST_SAMPLES).sqrt().max(side_m / MOST_SAMPLES_ALONG);
        let spacing_m = (side_m / samples).min((margin_m / MARGIN_CELLS).max(affordable_m));
        let spacing_m = spacing_m.max(self.finest_cell_m.min(side_m / FEWEST_SAMPLES));
        Footprint::around([least_m - margin_m, most_m + margin_m].map(|it| it.as_dvec2()), spacing_m.into())
    }

    /// How much of each sample of `chart` is beach.
    pub(super) fn sand(&self, chart: &Footprint) -> Field {
        let mut sand = Field::filled(chart.size, 0.0);
        for beach in (self.beaches)(chart) {
            if let Some((cover, (corner, part))) = beach.cover.as_ref().zip(beach.part_of(chart)) {
                sand.update_part(corner, &cover.shares.carried_bounded(&beach.chart, &part), f32::max);
            }
        }
        sand
    }

    /// The rivers that keep their way through the relief. Any other ends at it.
    pub(super) fn spared_rivers(&self) -> impl Iterator<Item = &River> {
        self.rivers.iter().filter(|river| self.spares_streams || river.kind == RiverKind::Drawn)
    }
}

/// The rise at a position, from the fields there, on cells of some width.
type RiseFn = dyn Fn(Vec2, Vec3, f32) -> f32 + Send + Sync;

/// A rise over the land: a cliff, a plateau, a volcano, dunes, a shore or a stamp.
pub struct Relief {
    chart: Footprint,
    /// Up to three.
    fields: Vec<Field>,
    form: Box<RiseFn>,
    joining_cell_m: f32,
    /// Whether it is as high as the highest where it meets others, and does not stand on them.
    unites: bool,
    cover: Option<Blanket>,
    /// Beside the rivers that it would dam, the most that it may rise.
    ceiling: Option<Ceiling>,
    /// How much of each sample is lake, which stays level.
    lakes: Option<Field>,
    /// Whether it stands in a lake, and takes its place.
    is_island: bool,
    /// As its surroundings had it.
    pub spares_streams: bool,
    /// Those under its waterfalls, each with its level.
    pub pools: Vec<(Pond, f32)>,
}

/// A smooth surface that takes the place of the land, as sand does.
struct Blanket {
    surface_m: Field,
    shares: Field,
    /// How far that moves the land.
    rise_m: Field,
}

/// Heights with no upper bound, squeezed between −1 and 1 so that a smooth curve can be drawn through them.
struct Ceiling(Field);

impl Ceiling {
    /// The height that becomes a half.
    const KNEE_M: f32 = 100.0;

    fn of(heights_m: &Field) -> Self {
        Self(heights_m.map(|height_m| height_m / (height_m.abs() + Self::KNEE_M)))
    }

    fn at_m(&self, position: Vec2) -> f32 {
        let squeezed = self.0.sample_cubic(position);
        Self::KNEE_M * squeezed / (1.0 - squeezed.abs()).max(1e-6)
    }
}

/// `value` at each position of `chart`.
pub(super) fn charted(chart: &Footprint, value: impl Fn(Vec2, (usize, usize)) -> f32 + Sync) -> Field {
    let mut field = Field::filled(chart.size, 0.0);
    field.cells_mut().par_chunks_mut(chart.size[0]).enumerate().for_each(|(y, row)| {
        row.iter_mut().enumerate().for_each(|(x, out)| *out = value(chart.position_m((x, y)), (x, y)));
    });
    field
}

/// The rise where those that stand on each other have `stacked_m`, and the highest of the others `united_m`.
fn united(stacked_m: f32, united_m: f32) -> f32 {
    stacked_m.min(0.0) + stacked_m.max(united_m)
}

fn dryness(lake: f32) -> f32 {
    smoothstep(0.35, 0.0, lake)
}

impl Relief {
    /// One that is about `size_m` across, and has no rise at the edges of its `chart`.
    pub(super) fn new(
        chart: Footprint,
        size_m: f32,
        fields: Vec<Field>,
        around: &Surroundings<'_>,
        form: impl Fn(Vec2, Vec3, f32) -> f32 + Send + Sync + 'static,
    ) -> Self {
        let lakes = around.lakes.map(|lakes| lakes.heights_m.carried(&lakes.footprint, &chart));
        let mut relief = Self {
            chart,
            fields,
            form: Box::new(form),
            joining_cell_m: (1.4 * chart.cell_m()).min(size_m / JOINING_CELLS),
            unites: false,
            cover: None,
            ceiling: None,
            lakes: lakes
                .filter(|lakes| lakes.range().1 > 0.0)
                .map(|lakes| lakes.zip(&lakes.blurred(4.0), |lake, near| lake.max(near))),
            is_island: false,
            spares_streams: around.spares_streams,
            pools: Vec::new(),
        };
        relief.ceiling = relief.gorges(around).as_ref().map(Ceiling::of);
        relief
    }

    /// How much further than its own shape the detail carries one that is `size_m` across.
    pub fn spread_m(size_m: f32) -> f32 {
        SPREAD_CELLS * size_m / JOINING_CELLS
    }

    /// As high as the highest where it meets others that unite, if it `unites`.
    #[must_use]
    pub fn uniting(self, unites: bool) -> Self {
        Self { unites, ..self }
    }

    /// Standing in any lake, which would otherwise leave a pit in it.
    pub(super) fn filling_lakes(self) -> Self {
        Self { is_island: self.lakes.is_some(), lakes: None, ..self }
    }

    /// Takes what it stands on out of `lakes`, which is how much of each sample of `footprint` is lake.
    pub(super) fn drain(&self, lakes: &mut Field, footprint: &Footprint) {
        if let Some((corner, part)) = self.part_of(footprint).filter(|_| self.is_island) {
            lakes.update_part(corner, &self.rise_on(&part), |lake, rise_m| {
                lake * smoothstep(SHORE_M, 0.0, rise_m.abs())
            });
        }
    }

    /// With `shares` of `surface_m` in place of `ground_m`, but in lakes and in the beds of rivers.
    pub(super) fn covering(
        self,
        ground_m: &Field,
        mut surface_m: Field,
        mut shares: Field,
        around: &Surroundings<'_>,
    ) -> Self {
        let unspared_m = surface_m.clone();
        for &[from, to] in around.spared_rivers().flat_map(|river| river.stations.array_windows()) {
            let bed_m = 0.5 * to.width_m + self.chart.cell_m();
            for (at, way_m, _) in self.chart.samples_near([from.position_m, to.position_m], 2.0 * bed_m) {
                let floor_m = ground_m[at].min(unspared_m[at] - (to.brink_m - to.level_m).min(DEEPEST_BED_M));
                let spared_m =
                    mix(unspared_m[at], floor_m, smoothstep(2.0 * bed_m, 0.7 * bed_m, way_m.length()));
                surface_m[at] = surface_m[at].min(spared_m);
            }
        }
        self.lakes.iter().for_each(|lakes| shares.update(lakes, |share, lake| share * dryness(lake)));
        let rise_m = &(&surface_m - ground_m) * &shares;
        Self { cover: Some(Blanket { surface_m, shares, rise_m }), ..self }
    }

    /// The most that it may rise if no river is to climb.
    fn gorges(&self, around: &Surroundings<'_>) -> Option<Field> {
        let mut most_m = None::<Field>;
        for river in around.spared_rivers() {
            let mut lowest_m = f32::MAX;
            for &[from, to] in river.stations.array_windows() {
                let rise_m = self.rise_at_m(from.position_m);
                lowest_m = lowest_m.max(from.level_m).min(from.level_m + rise_m);
                let lift_m = lowest_m - from.level_m;
                if rise_m - lift_m > LEAST_DAM_M {
                    let most_m = most_m.get_or_insert_with(|| Field::filled(self.chart.size, f32::MAX));
                    let floor_m = from.width_m + 1.5 * self.chart.cell_m();
                    let reach_m = floor_m + 2.5 * (rise_m - lift_m) / GORGE_SLOPE + 4.0 * self.chart.cell_m();
                    for (at, way_m, _) in self.chart.samples_near([from.position_m, to.position_m], reach_m) {
                        // The wall steepens without bound, so that nothing shows where it ends.
                        let wall_m = GORGE_SLOPE * (way_m.length() - floor_m).max(0.0);
                        most_m[at] = most_m[at]
                            .min(lift_m + wall_m / (1.0 - way_m.length() / reach_m).max(0.02).sqrt());
                    }
                }
            }
        }
        most_m
    }

    /// How far `all` of some move the land at one place.
    pub fn rise_of_m(all: &[Arc<Self>], position_m: Vec2) -> f32 {
        let (mut covered_m, mut stacked_m, mut united_m) = (0.0, 0.0, 0.0_f32);
        for relief in all.iter().filter(|relief| relief.chart.contains(position_m, 0.0)) {
            if let Some(Blanket { shares, rise_m, .. }) = &relief.cover {
                let at = relief.chart.cells_at(position_m);
                covered_m = covered_m * (1.0 - shares.sample(at)) + rise_m.sample(at);
            }
            match relief.unites {
                true => united_m = united_m.max(relief.rise_at_m(position_m)),
                false => stacked_m += relief.rise_at_m(position_m),
            }
        }
        covered_m + united(stacked_m, united_m)
    }

    /// Whether it takes the place of the land at a position.
    pub fn covers(&self, position_m: Vec2) -> bool {
        let cover = self.cover.as_ref().filter(|_| self.chart.contains(position_m, 0.0));
        cover.is_some_and(|cover| cover.shares.sample(self.chart.cells_at(position_m)) > 0.5)
    }

    /// Its own rise at one place.
    pub(super) fn rise_at_m(&self, position_m: Vec2) -> f32 {
        if !self.chart.contains(position_m, 0.0) {
            return 0.0;
        }
        let at = self.chart.cells_at(position_m);
        let mut values = Vec3::ZERO;
        self.fields.iter().enumerate().for_each(|(index, field)| values[index] = field.sample_cubic(at));
        self.spared((self.form)(position_m, values, 0.0), position_m)
    }

    /// As much of `rise_m` as the water at a position allows.
    fn spared(&self, rise_m: f32, position_m: Vec2) -> f32 {
        if rise_m == 0.0 || (self.ceiling.is_none() && self.lakes.is_none()) {
            return rise_m;
        }
        let at = self.chart.cells_at(position_m);
        let dry = self.lakes.as_ref().map_or(1.0, |lakes| dryness(lakes.sample(at)));
        self.ceiling.as_ref().map_or(rise_m, |ceiling| rise_m.min(ceiling.at_m(at))) * dry
    }

    /// Whether the doubling of cells of `cell_m` gives it detail of its own.
    pub(crate) fn has_joined(&self, cell_m: f32) -> bool {
        cell_m <= self.joining_cell_m
    }

    fn part_of(&self, footprint: &Footprint) -> Option<([usize; 2], Footprint)> {
        footprint.clipped(self.chart.corners_m().map(|corner_m| corner_m.as_vec2()), 0.0)
    }

    /// Lays `all` of some on `ground`.
    pub fn lay<'a>(all: impl Iterator<Item = &'a Arc<Self>>, Patch { footprint, heights_m }: &mut Patch) {
        let mut rises_m = None::<[Field; 2]>;
        for (relief, (corner, part)) in all.filter_map(|relief| Some((relief, relief.part_of(footprint)?))) {
            if let Some(Blanket { surface_m, shares, .. }) = &relief.cover {
                let cover = surface_m
                    .carried(&relief.chart, &part)
                    .zip(&shares.carried_bounded(&relief.chart, &part), |a, b| (a, b));
                heights_m.update_part(corner, &cover, |height_m, (surface_m, share)| {
                    mix(height_m, surface_m, share)
                });
            }
            let [stacked_m, united_m] =
                rises_m.get_or_insert_with(|| [(); 2].map(|()| heights_m.map(|_| 0.0)));
            match relief.unites {
                true => united_m.update_part(corner, &relief.rise_on(&part), f32::max),
                false => {
                    stacked_m.update_part(corner, &relief.rise_on(&part), |under_m, rise_m| under_m + rise_m)
                }
            }
        }
        if let Some([stacked_m, united_m]) = rises_m {
            heights_m.update(&stacked_m.zip(&united_m, united), |height_m, rise_m| height_m + rise_m);
        }
    }

    fn rise_on(&self, footprint: &Footprint) -> Field {
        let fields: Vec<_> = self.fields.iter().map(|field| field.carried(&self.chart, footprint)).collect();
        charted(footprint, |position_m, at| {
            let mut values = Vec3::ZERO;
            fields.iter().enumerate().for_each(|(index, field)| values[index] = field[at]);
            self.spared((self.form)(position_m, values, footprint.cell_m()), position_m)
        })
    }
}

#[cfg(test)]
mod tests;
