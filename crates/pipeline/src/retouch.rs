//! The lock, flatten and smooth brushes.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Effect, Ground, Retouch};
use ridgeline_terrain::{Field, Terrain, smoothstep};

use crate::window::{Window, mix};

/// Enlarging reads this far around a place, so a lock keeps this much more than its radius.
const LOCK_MARGIN_CELLS: f32 = 3.0;
/// Around a lock, small landforms give way to the new ones over this distance,
const LOCK_DETAIL_FADE_CELLS: f32 = 8.0;
/// and the general height of the land over this one.
const LOCK_FADE_CELLS: f32 = 26.0;
/// How far a flatten or a smooth is felt, in radii.
const FLATTEN_REACH: f32 = 2.5;
const SMOOTH_REACH: f32 = 1.6;

/// `ground` with what the locks keep laid over it.
pub(crate) fn locked<'a>(ground: &'a Ground, retouches: &[Arc<Retouch>]) -> Cow<'a, Ground> {
    let mut ground = Cow::Borrowed(ground);
    // The earlier go on top, as they were when a later one was brushed.
    for retouch in retouches.iter().rev() {
        if let Effect::Lock(kept) = &retouch.effect {
            lock(ground.to_mut(), kept, retouch);
        }
    }
    ground
}

fn lock(ground: &mut Ground, kept: &Ground, retouch: &Retouch) {
    let (size, span) = (ground.heights_m.size(), ground.heights_m.span());
    let path: Vec<_> = retouch.path.iter().map(|&at| at * span).collect();
    let held_cells = retouch.radius * span.max_element() + LOCK_MARGIN_CELLS;
    let Some(window) = Window::around(&path, held_cells + LOCK_FADE_CELLS, span, size) else { return };
    let kept_m = kept.heights_m.resampled(size);
    let lift_m = kept_m.zip(&ground.heights_m, |kept_m, new_m| kept_m - new_m).blurred(6.0);
    let kept_lakes = kept.lakes.as_ref().map(|lakes| lakes.resampled(size));
    if kept_lakes.is_some() {
        ground.lakes.get_or_insert_with(|| Field::filled(size, 0.0));
    }
    for (at, distance) in window.samples() {
        let [near, far] = [LOCK_DETAIL_FADE_CELLS, LOCK_FADE_CELLS]
            .map(|fade_cells| smoothstep(held_cells + fade_cells, held_cells, distance));
        ground.heights_m[at] = mix(ground.heights_m[at] + far * lift_m[at], kept_m[at], near);
        if let Some(lakes) = &mut ground.lakes {
            lakes[at] = mix(lakes[at], kept_lakes.as_ref().map_or(0.0, |kept| kept[at]), near);
        }
    }
}

/// Flattens and smooths `terrain`, in the order of `retouches`, without damming its rivers.
pub(crate) fn finish(terrain: &mut Terrain, retouches: &[Arc<Retouch>], extent_m: Vec2) {
    let is_brushed = retouches.iter().any(|retouch| !matches!(retouch.effect, Effect::Lock(_)));
    let before_m = (is_brushed && !terrain.rivers.is_empty()).then(|| terrain.ground.heights_m.clone());
    brush(terrain, retouches, extent_m);
    if let Some(before_m) = before_m {
        terrain.reopen_rivers(&before_m);
    }
}

fn brush(Terrain { ground, lakes, .. }: &mut Terrain, retouches: &[Arc<Retouch>], extent_m: Vec2) {
    let size = ground.heights_m.size();
    for retouch in retouches {
        let radius_m = retouch.radius * extent_m.max_element();
        let path_m: Vec<_> = retouch.path.iter().map(|&at| at * extent_m).collect();
        let within = |radii: f32| Window::around(&path_m, radii * radius_m, extent_m, size);
        match retouch.effect {
            Effect::Flatten { height_m } => {
                for (at, distance_m) in within(FLATTEN_REACH).iter().flat_map(Window::samples) {
                    let share = smoothstep(FLATTEN_REACH * radius_m, radius_m, distance_m);
                    ground.heights_m[at] = mix(ground.heights_m[at], height_m, share);
                    if let Some(lakes) = lakes {
                        lakes[at] *= smoothstep(0.2, 0.0, share);
                    }
                }
            }
            Effect::Smooth => {
                // The blur needs land beyond the last that it changes.
                let Some(window) = within(SMOOTH_REACH + 1.0) else { continue };
                let smooth_m = window.crop(&ground.heights_m).blurred(0.35 * radius_m / ground.cell_m);
                let [west, north] = window.corner();
                for (at @ (x, y), distance_m) in window.samples() {
                    let dry = 1.0 - lakes.as_ref().map_or(0.0, |lakes| lakes[at]);
                    let share = dry * smoothstep(SMOOTH_REACH * radius_m, 0.6 * radius_m, distance_m);
                    ground.heights_m[at] = mix(ground.heights_m[at], smooth_m[(x - west, y - north)], share);
                }
            }
            Effect::Lock(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_document::Document;
    use ridgeline_terrain::Seed;

    use super::*;
    use crate::build;

    const PATH: [Vec2; 2] = [Vec2::new(0.3, 0.5), Vec2::new(0.5, 0.5)];

    fn hills(seed: u64) -> Ground {
        let waves = Seed::new(seed).waves();
        let height_m = |x, y| 300.0 * seed as f32 + 80.0 * waves.at(Vec2::new(x as f32, y as f32), 30.0, 3);
        Ground { heights_m: Field::from_fn([256, 256], height_m), lakes: None, generator: "test".into() }
    }

    fn built(ground: &Ground, effects: &[Effect], samples: usize) -> Field {
        let retouch =
            |effect: &Effect| Arc::new(Retouch { effect: effect.clone(), path: PATH.into(), radius: 0.05 });
        let document = Document { retouches: effects.iter().map(retouch).collect(), ..Document::default() };
        build(&document, ground, [samples; 2]).ground.heights_m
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
        let locks = [1, 3].map(|seed| Effect::Lock(Arc::new(hills(seed))));
        for samples in [256, 700] {
            let [old, new] = [1, 2].map(|seed| built(&hills(seed), &[], samples));
            let locked = built(&hills(2), &locks[..1], samples);
            // Added detail follows the water, which comes from beyond the lock.
            let tolerance_m = if samples == 256 { 0.0 } else { 1.0 };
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
        for effect in [Effect::Smooth, Effect::Flatten { height_m: 0.0 }, Effect::Lock(Arc::new(hills(2)))] {
            for at in [-1.0, 0.5, 2.0] {
                let retouch = Retouch { effect: effect.clone(), path: vec![Vec2::splat(at)], radius: 0.002 };
                let document = Document { retouches: vec![Arc::new(retouch)], ..Document::default() };
                let change_m =
                    build(&document, &ground, [2, 2]).ground.heights_m[0] - built(&ground, &[], 2)[0];
                assert!(change_m.abs() < 5.0);
            }
        }
    }
}
