//! What landforms do to the running water that meets them.

use std::sync::Arc;

use rayon::prelude::*;
use ridgeline_terrain::{Progress, Relief, River, RiverKind, Station, bounds, gap, share_along};

use super::landform::{Landform, Stratum};
use super::{Landforms, Substrate};

/// A stream ends where a relief moves its bed by more than this, and runs into a hollow that is deeper.
const BURIED_M: f32 = 0.5;
/// What is left of one is a puddle if it is shorter.
const FEWEST_STATIONS: usize = 12;

impl Landforms {
    /// What becomes of `rivers`.
    pub(crate) fn rivers(&self, rivers: &[River], bedrock: &dyn Substrate) -> Vec<River> {
        let mut landforms: Vec<_> = self.all.iter().filter(|it| it.kind.layer > Stratum::Hills).collect();
        landforms.sort_by_key(|it| it.kind.layer);
        let mut all = Vec::new();
        for river in rivers {
            let corners_m = bounds(river.stations.iter().map(|station| station.position_m));
            let mut near = landforms.clone();
            near.retain(|it| gap(it.bounds_m, corners_m) < it.faintest_reach_m());
            // A hollow is shaped only if it is met, since there may be thousands.
            near.retain(|it| it.kind.layer < Stratum::Valleys || meets(river, it));
            for layer in near.chunk_by(|a, b| a.kind.layer == b.kind.layer) {
                _ = self.shape(layer.iter().copied(), bedrock, &Progress::default());
            }
            let reliefs: Vec<_> = near.iter().flat_map(|it| it.reliefs()).cloned().collect();
            let hollows: Vec<_> =
                near.into_iter().map(Arc::as_ref).filter(|it| it.kind.layer >= Stratum::Valleys).collect();
            all.extend(
                over_reliefs(river, &reliefs).into_iter().flat_map(|part| into_hollows(part, &hollows)),
            );
        }
        all
    }
}

/// The brooks of `valleys`. Each runs into any deeper one that it meets.
pub(super) fn brooks(valleys: &[&Landform]) -> Vec<River> {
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
        own.gorge().map(|gorge| into_hollows(gorge.brook.clone(), &others)).unwrap_or_default()
    };
    valleys.par_iter().flat_map_iter(parts).collect()
}

/// Whether any of `river` is in the reach of `hollow`.
fn meets(river: &River, hollow: &Landform) -> bool {
    let (reach_m, line_m) = ((hollow.kind.reach_m)(hollow), &hollow.line_m);
    let segments_m = || line_m.iter().zip(line_m.iter().skip(1).chain(line_m.last()));
    let places_m = river.stations.iter().map(|station| station.position_m);
    places_m.filter(|&at_m| gap(hollow.bounds_m, [at_m; 2]) < reach_m).any(|at_m| {
        segments_m().any(|(&from_m, &to_m)| {
            at_m.distance(from_m.lerp(to_m, share_along(from_m, to_m, at_m))) < reach_m
        })
    })
}

/// A drawn `river` goes over `reliefs`, and any other ends at all but shores.
fn over_reliefs(river: &River, reliefs: &[Arc<Relief>]) -> Vec<River> {
    let rise_m = |at_m| Relief::rise_of_m(reliefs, at_m);
    if reliefs.is_empty() || river.stations.iter().all(|station| rise_m(station.position_m) == 0.0) {
        return vec![river.clone()];
    }
    let lifted = |river: &River| river.lifted(rise_m).over(|station| station.brink_m, f32::MAX);
    if river.kind == RiverKind::Drawn {
        return lifted(river);
    }
    let dams: Vec<_> = reliefs.iter().filter(|it| !it.spares_streams).cloned().collect();
    let is_open = |&Station { position_m, .. }: &Station| {
        Relief::rise_of_m(&dams, position_m).abs() < BURIED_M && !dams.iter().any(|it| it.covers(position_m))
    };
    let parts = river.parts(is_open).filter(|part| part.stations.len() >= FEWEST_STATIONS);
    parts.flat_map(|part| lifted(&part)).collect()
}

/// `river` runs down into the valleys and ponds of `hollows`. It ends in any that is deeper than its way on, and starts
/// again beyond.
fn into_hollows(river: River, hollows: &[&Landform]) -> Vec<River> {
    if hollows.is_empty() {
        return vec![river];
    }
    let ground_m = |station: &Station| {
        let cut_m =
            hollows.iter().fold(station.level_m, |height_m, it| it.hollowed_m(station.position_m, height_m));
        if cut_m < station.level_m - BURIED_M { cut_m } else { station.brink_m }
    };
    river.over(ground_m, 2.0 * BURIED_M)
}
