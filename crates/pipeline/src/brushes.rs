//! The flatten and smooth brushes, on any part of the land.

use glam::Vec2;
use ridgeline_document::{Document, Effect, Retouch};
use ridgeline_terrain::{
    Cancelled, Field, Footprint, Grid, Patch, Progress, River, RiverKind, Station, bounds, mix, share_along,
    smoothstep,
};

use crate::vicinity::Vicinity;

/// A flatten and a smooth have all of their effect within the first of these radii, and none beyond the second.
const FLATTEN_RADII: [f32; 2] = [1.0, 2.5];
const SMOOTH_RADII: [f32; 2] = [0.6, 1.6];
/// The blur that a smooth moves the ground toward, in radii.
const SMOOTH_SIGMA: f32 = 0.35;
/// A smooth that is narrower than this many cells of the plan reads the finished land, on as many to its radius.
const SMOOTH_CELLS: f32 = 5.0;
const MOST_SMOOTH_CELLS: f32 = 512.0;
/// The distance from the rivers is measured on this many cells along the longer side, so that a gap
/// through raised ground has one shape at every size.
const GAP_CELLS: f64 = 512.0;
/// The half-width of its floor, in cells of that grid, and the slope of its sides (31°).
const GAP_FLOOR_CELLS: f32 = 2.2;
const GAP_SLOPE: f32 = 0.6;
/// A river whose bed has been dug away by more than this ends there, and starts again beyond.
const HIGHEST_SILL_M: f32 = 1.5;

/// The brushes of a map, in order.
#[derive(Default)]
pub(crate) struct Brushes {
    all: Vec<Brush>,
    /// How far the ground may rise beside the drawn rivers, and beside any river.
    room: [Option<Patch>; 2],
}

struct Brush {
    path_m: Vec<Vec2>,
    /// Its whole effect reaches to the first, and none to the second.
    radii_m: [f32; 2],
    /// The corners of what it reaches.
    bounds_m: [Vec2; 2],
    target: Target,
}

enum Target {
    Level(f32),
    /// The blurred plan under the brush.
    Smooth(Patch),
}

impl Brushes {
    /// Those of `document`, and what they leave of `rivers`. They are applied to `plan`. `unbrushed` gives finer ground.
    pub(crate) fn on(
        plan: &mut Patch,
        lakes: Option<&Patch>,
        rivers: Vec<River>,
        document: &Document,
        unbrushed: impl Fn(Footprint) -> Result<Patch, Cancelled>,
        progress: &Progress,
    ) -> Result<(Self, Vec<River>), Cancelled> {
        let (extent_m, before_m) = (document.sketch.settings.extent_m, plan.heights_m.clone());
        let (mut brushes, lakes) =
            (Self::default(), lakes.map(|lakes| lakes.resampled(plan.footprint).heights_m));
        for retouch in &document.retouches {
            progress.check()?;
            let finer = |footprint| {
                let mut ground = unbrushed(footprint)?;
                brushes.brush(&mut ground, None, progress).map(|()| ground)
            };
            if let Some(brush) = Brush::of(retouch, extent_m, plan, finer)? {
                brush.apply(plan, lakes.as_ref(), None);
                brushes.all.push(brush);
            }
        }
        if brushes.all.is_empty() {
            return Ok((brushes, rivers));
        }
        // A drawn river keeps its bed. A stream passes under levelled ground.
        let is_levelled = |station: &Station| {
            let mut flattens = brushes.all.iter().filter(|brush| matches!(brush.target, Target::Level(_)));
            flattens.any(|brush| brush.share_at(station.position_m) > 0.0)
        };
        let brushed_m = |station: &Station| {
            brushes.all.iter().fold(station.brink_m, |height_m, brush| {
                match brush.share_at(station.position_m) {
                    0.0 => height_m,
                    share => mix(height_m, brush.target_m(station.position_m), share),
                }
            })
        };
        let parts = rivers.iter().flat_map(|river| {
            river.parts(|station| river.kind != RiverKind::Stream || !is_levelled(station))
        });
        let rivers: Vec<_> = parts.flat_map(|river| river.over(brushed_m, HIGHEST_SILL_M)).collect();
        let (lowest_m, highest_m) = before_m.range();
        let highest_rise_m = (highest_m - lowest_m).max((&plan.heights_m - &before_m).range().1);
        let drawn = rivers.iter().filter(|river| river.kind == RiverKind::Drawn);
        let lattice =
            Footprint::around(plan.footprint.corners_m(), f64::from(extent_m.max_element()) / GAP_CELLS);
        brushes.room = [room(drawn, lattice, highest_rise_m), room(rivers.iter(), lattice, highest_rise_m)];
        plan.heights_m = before_m;
        brushes.brush(plan, lakes.as_ref(), progress)?;
        Ok((brushes, rivers))
    }

    /// Flattens and smooths `ground`, without damming its rivers. `lakes` gives those on it.
    pub(crate) fn apply(
        &self,
        ground: &mut Patch,
        lakes: impl FnOnce() -> Option<Field>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if self.all.iter().any(|brush| ground.footprint.nears(brush.bounds_m, ground.footprint.cell_m())) {
            self.brush(ground, lakes().as_ref(), progress)?;
        }
        Ok(())
    }

    /// `lakes` on `footprint`, without what has been flattened.
    pub(crate) fn drained(&self, mut lakes: Field, footprint: &Footprint) -> Field {
        for brush in self.all.iter().filter(|brush| matches!(brush.target, Target::Level(_))) {
            // Its bank fills a lake as far as it reaches, so that what is left of that is level.
            let [dry_m, wet_m] = [0.0, 1.0].map(|cells| brush.radii_m[1] + cells * footprint.cell_m());
            for (at, distance_m) in
                Vicinity::on(footprint, &brush.path_m, wet_m).iter().flat_map(Vicinity::samples)
            {
                lakes[at] *= smoothstep(dry_m, wet_m, distance_m);
            }
        }
        lakes
    }

    fn brush(&self, ground: &mut Patch, lakes: Option<&Field>, progress: &Progress) -> Result<(), Cancelled> {
        let [beside_drawn, beside_any] = self
            .room
            .each_ref()
            .map(|room| room.as_ref().map(|room| room.resampled(ground.footprint).heights_m));
        let highest_m = beside_drawn.map(|room_m| &ground.heights_m + &room_m);
        for brush in &self.all {
            progress.check()?;
            brush.apply(ground, lakes, beside_any.as_ref());
        }
        highest_m.iter().for_each(|highest_m| ground.heights_m.update(highest_m, f32::min));
        Ok(())
    }
}

impl Brush {
    /// That of `retouch`, unless it is a lock or off the map. The brushes before it have left `plan`, and the
    /// ground that `finer` gives.
    fn of(
        retouch: &Retouch,
        extent_m: Vec2,
        plan: &Patch,
        finer: impl FnOnce(Footprint) -> Result<Patch, Cancelled>,
    ) -> Result<Option<Self>, Cancelled> {
        let (whole, radius_m) = (plan.footprint, retouch.radius_m);
        let path_m: Vec<_> = retouch.path.iter().map(|&at| at * extent_m).collect();
        let around_m = |reach_m: f32| {
            let [least_m, most_m] = bounds(path_m.iter().copied());
            [least_m - reach_m, most_m + reach_m]
        };
        let (radii, target) = match retouch.effect {
            Effect::Lock(_) => return Ok(None),
            Effect::Flatten { height_m } => (FLATTEN_RADII, Target::Level(height_m)),
            Effect::Smooth => {
                // The blur needs land beyond the last that it changes.
                let read_m @ [least_m, most_m] = around_m((SMOOTH_RADII[1] + 1.0) * radius_m);
                let Some((corner, footprint)) = whole.clipped(read_m, 3.0 * whole.cell_m()) else {
                    return Ok(None);
                };
                let spacing_m =
                    (radius_m / SMOOTH_CELLS).max((most_m - least_m).max_element() / MOST_SMOOTH_CELLS);
                let mut ground = if spacing_m < 0.5 * whole.cell_m() {
                    finer(Footprint::around(
                        read_m.map(|at_m| whole.nearest_m(at_m).as_dvec2()),
                        spacing_m.into(),
                    ))?
                } else {
                    Patch { footprint, heights_m: plan.heights_m.cropped(corner, footprint.size) }
                };
                ground.heights_m =
                    ground.heights_m.blurred(SMOOTH_SIGMA * radius_m / ground.footprint.cell_m());
                (SMOOTH_RADII, Target::Smooth(ground))
            }
        };
        let radii_m = radii.map(|radii| radii * radius_m);
        Ok(Some(Self { bounds_m: around_m(radii_m[1]), path_m, radii_m, target }))
    }

    fn share_at(&self, position_m: Vec2) -> f32 {
        if position_m != position_m.clamp(self.bounds_m[0], self.bounds_m[1]) {
            return 0.0;
        }
        let distance_m =
            |&[from, to]: &[Vec2; 2]| position_m.distance(from.lerp(to, share_along(from, to, position_m)));
        let nearest_m =
            self.path_m.array_windows().map(distance_m).fold(position_m.distance(self.path_m[0]), f32::min);
        self.share(nearest_m)
    }

    fn share(&self, distance_m: f32) -> f32 {
        smoothstep(self.radii_m[1], self.radii_m[0], distance_m)
    }

    fn target_m(&self, position_m: Vec2) -> f32 {
        match &self.target {
            Target::Level(height_m) => *height_m,
            Target::Smooth(smooth) => smooth.smooth_height_at_m(position_m),
        }
    }

    /// A smooth spares `lakes`, and raises no sample by more than `room_m`.
    fn apply(
        &self,
        Patch { footprint, heights_m }: &mut Patch,
        lakes: Option<&Field>,
        room_m: Option<&Field>,
    ) {
        let Some(vicinity) = Vicinity::on(footprint, &self.path_m, self.radii_m[1]) else { return };
        let shares = vicinity.samples().map(|(at, distance_m)| (at, self.share(distance_m)));
        match &self.target {
            Target::Level(level_m) => {
                shares.for_each(|(at, share)| heights_m[at] = mix(heights_m[at], *level_m, share))
            }
            Target::Smooth(smooth) => {
                let part = footprint.part(vicinity.corner().map(|at| at as isize), vicinity.size());
                for ((at, share), &smooth_m) in
                    shares.zip(smooth.heights_m.carried(&smooth.footprint, &part).cells())
                {
                    let dryness = lakes.map_or(1.0, |lakes| smoothstep(0.45, 0.0, lakes[at]));
                    let highest_m = room_m.map_or(f32::MAX, |room_m| heights_m[at] + room_m[at]);
                    heights_m[at] = mix(heights_m[at], smooth_m, dryness * share).min(highest_m);
                }
            }
        }
    }
}

/// How far the ground may rise beside `rivers`, if there are any. Far from them, that is more than `highest_rise_m`.
fn room<'a>(
    rivers: impl Iterator<Item = &'a River>,
    footprint: Footprint,
    highest_rise_m: f32,
) -> Option<Patch> {
    let (mut is_river, cell_m) = (Grid::filled(footprint.size, false), footprint.cell_m());
    for station in rivers.flat_map(|river| &river.stations) {
        let cell = is_river.cell_at(footprint.cells_at(station.position_m));
        is_river[cell] = true;
    }
    is_river.cells().contains(&true).then(|| {
        let reach_cells = GAP_FLOOR_CELLS + highest_rise_m / (GAP_SLOPE * cell_m) + 4.0;
        // The blur takes out the steps of a line of cells, which would rib the sides.
        let distances =
            is_river.distance_cells((reach_cells as usize).min(2 * GAP_CELLS as usize)).blurred(1.0);
        Patch {
            footprint,
            heights_m: distances.map(|cells| GAP_SLOPE * cell_m * (cells - GAP_FLOOR_CELLS).max(0.0)),
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ridgeline_document::{Ground, Lock};
    use ridgeline_terrain::Seed;

    use super::*;
    use crate::build_whole;

    const PATH: [Vec2; 2] = [Vec2::new(0.3, 0.5), Vec2::new(0.5, 0.5)];

    fn hills(seed: u64) -> Ground {
        let waves = Seed::new(seed).waves();
        let height_m = |x, y| 300.0 * seed as f32 + 80.0 * waves.at(Vec2::new(x as f32, y as f32), 30.0, 3);
        Ground::new(Default::default(), Field::from_fn([256, 256], height_m), "test")
    }

    fn built(ground: &Ground, effects: &[Effect], samples: usize) -> Field {
        let retouch = |effect: &Effect| {
            Arc::new(Retouch { effect: effect.clone(), path: PATH.into(), radius_m: 800.0 })
        };
        let document = Document { retouches: effects.iter().map(retouch).collect(), ..Document::default() };
        build_whole(&document, ground, [samples; 2]).ground.heights_m
    }

    /// The samples whose distance from [`PATH`] is in `distances`.
    fn ring(field: &Field, distances: std::ops::Range<f32>) -> Vec<f32> {
        let distance = |at: Vec2| at.distance(at.clamp(PATH[0], PATH[1]));
        let cells = (0..field.cells().len())
            .filter(|&cell| distances.contains(&distance(field.position_of(cell) / field.span())));
        cells.map(|cell| field[cell]).collect()
    }

    #[test]
    fn flattened_land_is_exactly_level_at_any_size() {
        for samples in [65, 256, 513] {
            let flat = built(&hills(1), &[Effect::Flatten { height_m: 333.3 }], samples);
            assert!(ring(&flat, 0.0..0.0499).iter().all(|&height_m| height_m == 333.3));
            assert!(ring(&flat, 0.126..2.0) == ring(&built(&hills(1), &[], samples), 0.126..2.0));
        }
    }

    #[test]
    fn smoothing_wears_down_only_the_land_under_it() {
        let [rough, smooth] = [&[][..], &[Effect::Smooth]].map(|effects| built(&hills(1), effects, 513));
        let bumps = |field: &Field| ring(&field.detail(2.0).map(f32::abs), 0.0..0.03).iter().sum::<f32>();
        assert!(bumps(&smooth) < 0.3 * bumps(&rough));
        assert!(ring(&smooth, 0.081..2.0) == ring(&rough, 0.081..2.0));
    }

    #[test]
    fn locked_land_survives_new_ground_without_a_seam() {
        let locks =
            [1, 3].map(|seed| Effect::Lock(Lock { ground: Arc::new(hills(seed)), strokes: Vec::new() }));
        for samples in [256, 700] {
            let [old, new] = [1, 2].map(|seed| built(&hills(seed), &[], samples));
            let locked = built(&hills(2), &locks[..1], samples);
            // Streams cut their way out of these hills' basins, and where they go depends on land beyond the lock.
            let tolerance_m = if samples == 256 { 0.0 } else { 2.0 };
            let gap_m = |a: &Field, b: &Field, distances| {
                let gaps_m = ring(&(a - b).map(f32::abs), distances);
                gaps_m.iter().sum::<f32>() / gaps_m.len() as f32
            };
            assert!(gap_m(&locked, &old, 0.0..0.05) <= tolerance_m);
            assert!(gap_m(&locked, &new, 0.18..2.0) <= tolerance_m);
            assert!(locked.steepness().range().1 < 1.5 * new.steepness().range().1);
            assert!(gap_m(&built(&hills(2), &locks, samples), &old, 0.0..0.05) <= tolerance_m);
        }
    }

    #[test]
    fn a_brush_off_the_map_or_between_samples_does_nothing() {
        let ground = hills(1);
        for effect in [
            Effect::Smooth,
            Effect::Flatten { height_m: 0.0 },
            Effect::Lock(Lock { ground: Arc::new(hills(2)), strokes: Vec::new() }),
        ] {
            for at in [-1.0, 0.5, 2.0] {
                let retouch = Retouch { effect: effect.clone(), path: vec![Vec2::splat(at)], radius_m: 32.0 };
                let document = Document { retouches: vec![Arc::new(retouch)], ..Document::default() };
                let change_m =
                    build_whole(&document, &ground, [2, 2]).ground.heights_m[0] - built(&ground, &[], 2)[0];
                assert!(change_m.abs() < 5.0);
            }
        }
    }
}
