//! What landforms do to the running water that meets them.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use ridgeline_terrain::{Footprint, Progress, Relief, River, RiverKind, Station, bounds, gap};

use super::landform::{Landform, LandformShape, Stratum};
use super::{Landforms, Substrate};

/// What is left of one is a puddle if it is shorter.
const FEWEST_STATIONS: usize = 12;
/// A river and a line are held against each other in stretches of this many points.
const STRETCH_POINTS: usize = 16;
/// A brook matters to a footprint within this many of its cells and of its own valley's widths.
const NEAR_CELLS: f32 = 16.0;
const NEAR_WIDTHS: f32 = 2.0;

impl Landforms {
    /// What becomes of `rivers`.
    pub(crate) fn rivers<'a>(
        &self,
        rivers: impl IntoIterator<Item = &'a River>,
        bedrock: &dyn Substrate,
    ) -> Vec<River> {
        let mut all = Vec::new();
        for river in rivers {
            // A drawn river has a gap through every hill, and a stream has one through any ridge that it does not rise in.
            let rises_in = |it: &Landform| gap(it.bounds_m, [river.stations[0].position_m; 2]) < it.width_m;
            let is_spared = |it: &Landform| river.kind.is_stroke() || it.stroke.is_line() && !rises_in(it);
            let near = self.met_by(river, |it| it.kind.layer != Stratum::Hills || !is_spared(it), bedrock);
            let parts = over_reliefs(river, &reliefs_of(&near), bedrock);
            for part in parts.into_iter().flat_map(|part| around_hills(part, &near)) {
                all.extend(part.sunk(|station| hollowed_m(&near, station.position_m, station.level_m)));
            }
        }
        all
    }

    /// The stretches of drawn rivers that lie under the reliefs that they go over, since they cannot climb. Each relief
    /// leaves a way of its own, but several together may not.
    pub(super) fn slots(&self, bedrock: &dyn Substrate) -> &[River] {
        let slots_of = |river: &River| {
            let reliefs = reliefs_of(&self.met_by(river, is_relief, bedrock));
            if reliefs.is_empty() {
                Vec::new()
            } else {
                river.lifted(|at_m| Relief::rise_of_m(&reliefs, at_m)).dammed(River::BURIED_M)
            }
        };
        // Outside `get_or_init`, as for a landform's shape.
        if self.slots.get().is_none() {
            let drawn = bedrock.beds().iter().filter(|river| river.kind == RiverKind::Drawn);
            _ = self.slots.set(drawn.flat_map(slots_of).collect());
        }
        self.slots.get().map_or(&[], Vec::as_slice)
    }

    /// The parts of `river` that are clear of valleys and ponds, or that are `locked`. The rest has no bed of its own to
    /// keep, which would be a pit on cells that are too wide to show the hollow.
    pub(crate) fn beds(
        &self,
        river: &River,
        locked: impl Fn(Vec2) -> bool,
        bedrock: &dyn Substrate,
    ) -> Vec<River> {
        /// Any hollow lowers this.
        const SKY_M: f32 = 1e5;
        let near = self.met_by(river, |it| it.kind.layer > Stratum::Hills, bedrock);
        river.parts(|it| hollowed_m(&near, it.position_m, SKY_M) == SKY_M || locked(it.position_m)).collect()
    }

    /// Those that are `wanted` and may change `river`, in their order and with their shapes worked out.
    fn met_by(
        &self,
        river: &River,
        wanted: impl Fn(&Landform) -> bool,
        bedrock: &dyn Substrate,
    ) -> Vec<&Landform> {
        let line_m: Vec<_> = river.stations.iter().map(|station| station.position_m).collect();
        let (corners_m, own_m) = (bounds(line_m.iter().copied()), Vec::from_iter(stretches_m(&line_m)));
        // There may be thousands of hills and hollows, and to shape one takes long.
        let is_met = |it: &Landform| {
            let reach_m = (it.kind.reach_m)(it);
            stretches_m(&it.line_m)
                .any(|stretch_m| own_m.iter().any(|&own_m| gap(own_m, stretch_m) < reach_m))
        };
        let is_near = |it: &&Arc<Landform>| {
            wanted(it) && gap(it.bounds_m, corners_m) < it.faintest_reach_m() && (is_relief(it) || is_met(it))
        };
        let mut near: Vec<_> = self.all.iter().filter(is_near).collect();
        near.sort_by_key(|it| it.kind.layer);
        for layer in near.chunk_by(|a, b| a.kind.layer == b.kind.layer) {
            _ = self.shape(layer.iter().copied(), bedrock, &Progress::default());
        }
        near.into_iter().map(Arc::as_ref).collect()
    }
}

/// The brooks of `valleys`. Near `footprint`, each runs down into any deeper one that it meets.
pub(super) fn brooks(valleys: &[&Landform], footprint: &Footprint) -> Vec<River> {
    let mut from_west = valleys.to_vec();
    from_west.sort_by(|a, b| a.bounds_m[0].x.total_cmp(&b.bounds_m[0].x));
    let span_m = |it: &&Landform| it.bounds_m[1].x - it.bounds_m[0].x + 2.0 * it.width_m;
    let widest_m = valleys.iter().map(span_m).fold(0.0, f32::max);
    let parts = |&own: &&Landform| {
        let [first, end] = [own.bounds_m[0].x - widest_m, own.bounds_m[1].x + widest_m]
            .map(|east_m| from_west.partition_point(|it| it.bounds_m[0].x < east_m));
        let is_near = |it: &&Landform| {
            !std::ptr::eq(*it, own) && gap(it.bounds_m, own.bounds_m) < it.width_m + own.width_m
        };
        let others: Vec<_> = from_west[first..end].iter().copied().filter(is_near).collect();
        let margin_m = NEAR_CELLS * footprint.cell_m() + NEAR_WIDTHS * own.width_m;
        let level_m = |&Station { position_m, level_m, .. }: &Station| {
            if footprint.nears([position_m; 2], margin_m) {
                hollowed_m(&others, position_m, level_m)
            } else {
                level_m
            }
        };
        let brooks = own.gorge().into_iter().flat_map(|gorge| &gorge.brooks);
        brooks.flat_map(|brook| brook.clone().sunk(level_m)).collect::<Vec<_>>()
    };
    valleys.par_iter().flat_map_iter(parts).collect()
}

fn is_relief(landform: &Landform) -> bool {
    matches!(landform.kind.layer, Stratum::Beaches | Stratum::Reliefs)
}

fn reliefs_of(landforms: &[&Landform]) -> Vec<Arc<Relief>> {
    landforms.iter().flat_map(|it| it.reliefs()).cloned().collect()
}

/// The corners of each stretch of a line.
fn stretches_m(line_m: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    let stretch_m = |first| bounds(line_m[first..].iter().copied().take(STRETCH_POINTS + 1));
    (0..line_m.len()).step_by(STRETCH_POINTS).map(stretch_m)
}

/// What the valleys and the level places among `landforms` make of `height_m` at a position.
fn hollowed_m(landforms: &[&Landform], position_m: Vec2, height_m: f32) -> f32 {
    landforms.iter().fold(height_m, |height_m, it| match it.shape.get() {
        Some(LandformShape::Gorge(gorge)) => gorge.height_at_m(position_m, height_m, it.settings.sea_level_m),
        Some(LandformShape::Pond(pond, level_m)) => pond.height_at_m(position_m, height_m, *level_m),
        _ => height_m,
    })
}

/// A drawn `river` goes over `reliefs`, and any other ends at all but shores.
fn over_reliefs(river: &River, reliefs: &[Arc<Relief>], bedrock: &dyn Substrate) -> Vec<River> {
    let rise_m = |at_m| Relief::rise_of_m(reliefs, at_m);
    if reliefs.is_empty() || river.stations.iter().all(|station| rise_m(station.position_m) == 0.0) {
        return vec![river.clone()];
    }
    let lifted = |river: &River| river.lifted(rise_m).over(|station| station.brink_m, f32::MAX);
    if river.kind == RiverKind::Drawn {
        return lifted(river);
    }
    // A survey's own streams are not among the beds, so no way was left for them.
    let has_bed = bedrock.beds().contains(river);
    let dams: Vec<_> = reliefs.iter().filter(|it| !(has_bed && it.spares_streams)).cloned().collect();
    let is_open = |&Station { position_m, .. }: &Station| {
        Relief::rise_of_m(&dams, position_m).abs() < River::BURIED_M
            && !dams.iter().any(|it| it.covers(position_m))
    };
    open_parts(river, is_open).iter().flat_map(lifted).collect()
}

/// The parts of `river` that no hill among `landforms` stands on.
fn around_hills(river: River, landforms: &[&Landform]) -> Vec<River> {
    let hills: Vec<_> = landforms.iter().flat_map(|it| it.hills()).collect();
    let is_open = |it: &Station| hills.iter().all(|hill| !hill.buries(it.position_m));
    if river.stations.iter().all(is_open) { vec![river] } else { open_parts(&river, is_open) }
}

fn open_parts(river: &River, is_open: impl Fn(&Station) -> bool) -> Vec<River> {
    river.parts(is_open).filter(|part| part.stations.len() >= FEWEST_STATIONS).collect()
}
