//! Locked land. It is built from the lock's own ground, so it is the same to the bit at every size.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Ground, Lock, Settings, Stroke};
use ridgeline_terrain::{
    Cancelled, Field, Footprint, Patch, Progress, River, bounds, gap, mix, segment_distance, smoothstep,
};

use super::surface::{Detailing, Surface};
use crate::landforms::Landforms;
use crate::vicinity::Vicinity;
use crate::{lock, waters};

/// The locks of a map whose land differs from the map's own, each on top of those before it.
#[derive(Default)]
pub(super) struct Locks(Vec<Locked>);

struct Locked {
    lock: Lock,
    path_m: Vec<Vec2>,
    bounds_m: [Vec2; 2],
    /// It holds all of the land out to the first, and none beyond the second.
    radii_m: [f32; 2],
    surface: Arc<Surface>,
    landforms: Landforms,
    /// The same on its plan.
    planned: Landforms,
}

impl Locks {
    /// Those of `document`, whose `ground` has these `narrow` strokes on it. Surfaces are taken from these where they can be.
    pub(super) fn following(
        &self,
        document: &Document,
        (ground, own): (&Ground, &Arc<Surface>),
        narrow: &[Arc<Stroke>],
        detailing: Detailing,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut all = Vec::<Locked>::new();
        for (lock, path_m, radius_m) in lock::locks(document) {
            progress.check()?;
            let is_own = *lock.ground == *ground;
            if is_own && lock.strokes == narrow && all.is_empty() {
                continue;
            }
            let settings = Settings { extent_m: detailing.settings.extent_m, ..lock.ground.sketch.settings };
            let known = all.iter().chain(&self.0).find(|it| it.lock.ground == lock.ground);
            let surface = match known {
                _ if is_own => Arc::clone(own),
                Some(known) => Arc::clone(&known.surface),
                None => {
                    let is_current = |kept: &&ridgeline_document::Waters| {
                        kept.erosion == detailing.erosion && settings == lock.ground.sketch.settings
                    };
                    let kept = lock.ground.waters.as_ref().filter(is_current).cloned();
                    let waters =
                        kept.unwrap_or_else(|| waters::found(&lock.ground, &settings, detailing.erosion));
                    Arc::new(Surface::new(
                        &lock.ground,
                        waters.rivers,
                        Detailing { settings, ..detailing },
                        &progress.part(0.0..0.0),
                    )?)
                }
            };
            let [landforms, planned] = [known.map(|it| &it.landforms), known.map(|it| &it.planned)]
                .map(|known| known.unwrap_or(&Landforms::default()).following(&lock.strokes, &settings));
            let radii_m = [radius_m, radius_m + (0.5 * radius_m).min(lock::MARGIN_CELLS * settings.cell_m())];
            all.push(Locked {
                lock: lock.clone(),
                bounds_m: bounds(path_m.iter().copied()),
                path_m,
                radii_m,
                surface,
                landforms,
                planned,
            });
        }
        Ok(Self(all))
    }

    /// Puts what they keep on `ground`.
    pub(super) fn lay(&self, ground: &mut Patch, progress: &Progress) -> Result<(), Cancelled> {
        for locked in &self.0 {
            progress.check()?;
            locked.mix_into(&mut ground.heights_m, &ground.footprint, |part| {
                locked.landforms.laid_on(part, &*locked.surface).heights_m
            });
        }
        Ok(())
    }

    /// The same on `ground` that is a part of the plan.
    pub(super) fn plan(&self, ground: &mut Patch) {
        for locked @ Locked { surface, planned, .. } in &self.0 {
            locked.mix_into(&mut ground.heights_m, &ground.footprint, |part| {
                planned.laid_on(part, &surface.plain(surface.plan.clone())).heights_m
            });
        }
    }

    /// `lakes` on `footprint`, with theirs in place of any that are under them.
    pub(super) fn lakes(&self, mut lakes: Option<Field>, footprint: &Footprint) -> Option<Field> {
        for locked in &self.0 {
            let kept = |part: Footprint| locked.landforms.lakes(&part, &*locked.surface);
            if lakes.is_some() || kept(Footprint { size: [2, 2], ..*footprint }).is_some() {
                let lakes = lakes.get_or_insert_with(|| Field::filled(footprint.size, 0.0));
                locked.mix_into(lakes, footprint, |part| {
                    kept(part).unwrap_or_else(|| Field::filled(part.size, 0.0))
                });
            }
        }
        lakes
    }

    /// Whether a position is inside any of them.
    pub(super) fn hold(&self, position_m: Vec2) -> bool {
        self.0.iter().any(|locked| locked.holds(position_m))
    }

    /// `rivers` as far as they are outside the locks, and inside each, its own that `of` gives near a rectangle.
    pub(super) fn rivers(
        &self,
        mut rivers: Vec<River>,
        of: impl Fn(&Surface, &Landforms, [Vec2; 2]) -> Vec<River>,
    ) -> Vec<River> {
        for locked in &self.0 {
            rivers = rivers.iter().flat_map(|river| river.parts(|it| !locked.holds(it.position_m))).collect();
            let ([least_m, most_m], reach_m) = (locked.bounds_m, locked.radii_m[1]);
            rivers.extend(
                of(&locked.surface, &locked.landforms, [least_m - reach_m, most_m + reach_m])
                    .iter()
                    .flat_map(|river| river.parts(|it| locked.holds(it.position_m))),
            );
        }
        rivers
    }
}

impl Locked {
    fn holds(&self, at_m: Vec2) -> bool {
        let is_near = |from_m: Vec2, to_m| segment_distance(from_m, to_m, at_m) < self.radii_m[1];
        gap(self.bounds_m, [at_m; 2]) < self.radii_m[1]
            && (is_near(self.path_m[0], self.path_m[0])
                || self.path_m.array_windows().any(|&[from_m, to_m]| is_near(from_m, to_m)))
    }

    /// Lays what `kept` gives for a part of `footprint` over `field`.
    fn mix_into(&self, field: &mut Field, footprint: &Footprint, kept: impl FnOnce(Footprint) -> Field) {
        let Some(vicinity) = Vicinity::on(footprint, &self.path_m, self.radii_m[1]) else { return };
        let kept = kept(footprint.part(vicinity.corner().map(|at| at as isize), vicinity.size()));
        for ((at, distance_m), &kept) in vicinity.samples().zip(kept.cells()) {
            field[at] = mix(field[at], kept, smoothstep(self.radii_m[1], self.radii_m[0], distance_m));
        }
    }
}
