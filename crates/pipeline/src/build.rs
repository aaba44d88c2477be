//! From coarse ground to any part of the finished land, at any size.

mod locks;
mod surface;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DVec2, Vec2};
use ridgeline_document::{Document, Frame, Ground, Retouch, Scene, Settings, Stroke};
use ridgeline_nets::Detailer;
use ridgeline_terrain::{
    Bands, Cancelled, Dressing, Erosion, Field, Footprint, Land, Patch, Progress, River, Seed, Terrain, gap,
    keep_downhill,
};

use self::locks::Locks;
use self::surface::{Detailing, Surface};
use crate::brushes::{Brushes, Unbrushed};
use crate::dress::{Earthworks, FinerLand, Plan, dress};
use crate::landforms::{Landforms, Substrate, narrow_strokes};
use crate::waters;

/// `footprint` of the land of `document`, whose `ground` is made already.
pub fn build(document: &Document, ground: &Ground, footprint: Footprint) -> Terrain {
    let progress = Progress::default();
    let landscape = Landscape::new(document, ground, footprint.spacing_m, &progress);
    landscape.and_then(|it| it.terrain(footprint, &progress)).expect("nothing else can cancel this progress")
}

/// [`build`] for all of the map, on `[columns, rows]` samples.
pub fn build_whole(document: &Document, ground: &Ground, size: [usize; 2]) -> Terrain {
    build(document, ground, Footprint::whole(document.extent_m(), size))
}

/// A map with all that is global about it settled, so that any part can be built alone.
///
/// It is asked for footprints of the frame. Inside, positions are from the corner of the sketch's rectangle.
pub struct Landscape {
    frame: Frame,
    detailing: Detailing,
    bands: Bands,
    surface: Arc<Surface>,
    landforms: Landforms,
    /// The same on the plan.
    planned: Landforms,
    locks: Locks,
    brushes: Brushes,
    rivers: Vec<River>,
    /// Those of them that are cut into the ground.
    beds: Vec<River>,
    /// In the frame.
    dressing: Dressing,
    earthworks: Earthworks,
}

impl Landscape {
    /// The land of `document`, whose `ground` is made already, for footprints down to `spacing_m`.
    pub fn new(
        document: &Document,
        ground: &Ground,
        spacing_m: DVec2,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.check()?;
        let ground = waters::settled(document, ground);
        let detailing =
            Detailing { settings: document.sketch.settings, erosion: document.erosion, spacing_m };
        let rivers = ground.waters.iter().flat_map(|waters| &waters.rivers).cloned().collect();
        let surface = Surface::new(&ground, rivers, detailing, progress)?;
        Self::bare(document.frame(), detailing, ground.bands, surface).following(document, &ground, progress)
    }

    /// A map that gains the detail of `detailer` wherever it is enlarged.
    pub fn amplifying(map: Terrain, detailer: Arc<Detailer>) -> Self {
        let (footprint, extent_m) = (map.ground.footprint(), map.ground.extent_m());
        let (rivers, Terrain { ground, sea_level_m, lakes, dressing, bands, .. }) =
            (map.rivers(&footprint), map);
        let lakes = lakes.map(|heights_m| Patch { footprint, heights_m });
        let surface = Surface::amplifying(ground.into(), sea_level_m, lakes, rivers.clone(), detailer);
        let settings = Settings { extent_m, sea_level_m, ..Default::default() };
        let detailing = Detailing { settings, erosion: Erosion::default(), spacing_m: footprint.spacing_m };
        Self {
            rivers,
            dressing,
            ..Self::bare(Frame { origin_m: Vec2::ZERO, extent_m }, detailing, bands, surface)
        }
    }

    fn bare(frame: Frame, detailing: Detailing, bands: Bands, surface: impl Into<Arc<Surface>>) -> Self {
        let (landforms, planned, locks, brushes, rivers, beds, dressing, earthworks) = Default::default();
        Self {
            frame,
            detailing,
            bands,
            surface: surface.into(),
            landforms,
            planned,
            locks,
            brushes,
            rivers,
            beds,
            dressing,
            earthworks,
        }
    }

    /// The land of another `document` on the same `ground`, which takes from this whatever it can.
    pub(crate) fn following(
        &self,
        document: &Document,
        ground: &Ground,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let (surface, settings) = (&self.surface, self.detailing.settings);
        let narrow = narrow_strokes(&document.sketch, ground);
        let mut landscape = Self {
            landforms: self.landforms.following(&narrow, &settings),
            locks: self.locks.following(document, (ground, surface), &narrow, self.detailing, progress)?,
            ..Self::bare(document.frame(), self.detailing, self.bands, Arc::clone(surface))
        };
        let rivers_near = |surface: &Surface, landforms: &Landforms, corners_m| {
            let is_near = |it: &&River| gap(it.bounds_m(), corners_m) <= 0.0;
            landforms.rivers(surface.rivers.iter().filter(is_near), surface)
        };
        landscape.rivers =
            landscape.locks.rivers(landscape.landforms.rivers(&surface.rivers, &**surface), rivers_near);
        let scene = document.scene();
        if !(scene.is_empty() && document.retouches.is_empty()) {
            // Shaped anew on the plan, so that roads and objects lie the same at every size.
            landscape.planned = self.planned.following(&narrow, &settings);
            let plan = landscape.unbrushed_plan(surface.plan.footprint, &surface.plain(surface.plan.clone()));
            let changed = [Landforms::differences, Landforms::brook_differences]
                .map(|of| of(&landscape.landforms, &self.landforms));
            let mut brushes = self.brushes.following(&document.retouches, settings.extent_m, plan, changed);
            let rivers = std::mem::take(&mut landscape.rivers);
            landscape.rivers = brushes.spare(rivers, &|it| landscape.unbrushed_lakes(it));
            landscape.brushes = brushes;
        }
        if !scene.is_empty() {
            (landscape.dressing, landscape.earthworks) = landscape.dressed(&scene, progress)?;
        }
        if let Some(Frame { origin_m, extent_m }) = document.frame {
            landscape.dressing.shift(|position_m| position_m - origin_m);
            landscape.dressing =
                landscape.dressing.part(|position_m| position_m == position_m.clamp(Vec2::ZERO, extent_m));
        }
        let beds = |river| landscape.landforms.beds(river, |at_m| landscape.locks.hold(at_m), &**surface);
        landscape.beds = landscape.rivers.iter().filter(|river| surface.cuts(river)).flat_map(beds).collect();
        progress.reach(1.0).map(|()| landscape)
    }

    fn dressed(&self, scene: &Scene, progress: &Progress) -> Result<(Dressing, Earthworks), Cancelled> {
        let (surface, Settings { extent_m, sea_level_m, seed, .. }) =
            (&self.surface, self.detailing.settings);
        let bedrock = surface.plain(surface.plan.clone());
        let land = |footprint| Ok(self.unbrushed_plan(footprint, &bedrock));
        let planned = |footprint| {
            let mut ground = self.unbrushed_plan(footprint, &bedrock);
            let (lakes, brooks) =
                (|it: &_| self.unbrushed_lakes(it), |it: &_| self.planned.brooks(it, &bedrock));
            _ = self.brushes.plan(&mut ground, &Unbrushed { land: &land, lakes: &lakes, brooks: &brooks });
            ground
        };
        let finished = |footprint| {
            self.brushed(footprint, &Progress::default()).expect("nothing can cancel this progress")
        };
        let (ground, lakes) = (planned(surface.plan.footprint), self.lakes_at(&surface.plan.footprint));
        let plan = Plan { extent_m, sea_level_m, bands: self.bands, lakes, ground };
        let water = plan.water(&self.rivers, self.planned.water());
        dress(
            plan,
            water,
            FinerLand { planned: &planned, finished: &finished },
            scene,
            Seed::new(seed),
            progress,
        )
    }

    /// Whether its narrow strokes and its brushes give `footprint` other land than those of `other` do.
    pub(crate) fn differs(&self, other: &Self) -> impl Fn(&Footprint) -> bool {
        let mut differences = [
            self.brushes.with_banks(self.landforms.differences(&other.landforms)),
            self.brushes.differences(&other.brushes),
        ]
        .concat();
        // A river that is cut off or lowered may change a long way down.
        for (these, those) in [(&self.beds, &other.beds), (&other.beds, &self.beds)] {
            let changed = these.iter().filter(|river| !those.contains(river));
            differences.extend(changed.map(River::bounds_m));
        }
        move |footprint| {
            differences
                .iter()
                .any(|&bounds_m| self.placed(footprint).nears(bounds_m, 8.0 * footprint.cell_m()))
        }
    }

    /// `ground` and its lakes with more narrow `strokes` and `retouches` laid straight on them, which is quick and
    /// nearly right.
    pub(crate) fn drafted(
        &self,
        ground: Patch,
        strokes: &[Arc<Stroke>],
        retouches: &[Arc<Retouch>],
    ) -> (Patch, Option<Field>) {
        let (settings, footprint) = (&self.detailing.settings, self.placed(&ground.footprint));
        let landforms = Landforms::default().following(strokes, settings);
        let mut draft = landforms
            .laid_on(footprint, &self.surface.plain(Patch { footprint, heights_m: ground.heights_m }));
        let mut lakes = landforms.with_ponds(self.lakes_at(&footprint), &footprint);
        if !retouches.is_empty() {
            let mut brushes =
                Brushes::default().following(retouches, settings.extent_m, draft.clone(), Default::default());
            let under = draft.clone();
            let lakes_on = |other: &Footprint| lakes.as_ref().map(|lakes| lakes.carried(&footprint, other));
            brushes.spare(self.rivers.clone(), &lakes_on);
            let land = Unbrushed {
                land: &|other| Ok(under.resampled(other)),
                lakes: &lakes_on,
                brooks: &|_| Vec::new(),
            };
            _ = brushes.apply(&mut draft, &land, &Progress::default());
            lakes = lakes.map(|lakes| brushes.drained(lakes, &footprint));
        }
        (Patch { footprint: ground.footprint, heights_m: draft.heights_m }, lakes)
    }

    /// A `footprint` of the frame, from the corner of the sketch's rectangle.
    fn placed(&self, footprint: &Footprint) -> Footprint {
        Footprint { origin_m: footprint.origin_m + self.frame.origin_m.as_dvec2(), ..*footprint }
    }

    fn unbrushed(&self, footprint: Footprint, progress: &Progress) -> Result<Patch, Cancelled> {
        let surface = &*self.surface;
        self.landforms.prepare(&footprint, surface, progress)?;
        let mut ground = surface.patch(footprint, &self.landforms.hills(&footprint, surface), progress)?;
        self.landforms.cut(&mut ground, surface);
        self.landforms.level(&mut ground, surface);
        self.locks.lay(&mut ground, progress).map(|()| ground)
    }

    /// The same on the plan's `bedrock`, which has no detail.
    fn unbrushed_plan(&self, footprint: Footprint, bedrock: &dyn Substrate) -> Patch {
        let mut ground = self.planned.laid_on(footprint, bedrock);
        self.locks.plan(&mut ground);
        ground
    }

    fn brushed(&self, footprint: Footprint, progress: &Progress) -> Result<Patch, Cancelled> {
        let mut ground = self.unbrushed(footprint, progress)?;
        let land = Unbrushed {
            land: &|footprint| self.unbrushed(footprint, &progress.part(0.0..0.0)),
            lakes: &|footprint| self.unbrushed_lakes(footprint),
            brooks: &|footprint| self.landforms.brooks(footprint, &*self.surface),
        };
        self.brushes.apply(&mut ground, &land, progress).map(|()| ground)
    }

    fn unbrushed_lakes(&self, footprint: &Footprint) -> Option<Field> {
        let lakes = self.locks.lakes(self.landforms.lakes(footprint, &*self.surface), footprint)?;
        Some(lakes.map(|share| share.clamp(0.0, 1.0)))
    }

    fn lakes_at(&self, footprint: &Footprint) -> Option<Field> {
        Some(self.brushes.drained(self.unbrushed_lakes(footprint)?, footprint))
    }
}

impl Land for Landscape {
    fn extent_m(&self) -> Vec2 {
        self.frame.extent_m
    }

    fn sea_level_m(&self) -> f32 {
        self.detailing.settings.sea_level_m
    }

    fn bands(&self) -> Bands {
        self.bands
    }

    fn patch(&self, footprint: Footprint, progress: &Progress) -> Result<Patch, Cancelled> {
        let (placed, sea_level_m) = (self.placed(&footprint), self.sea_level_m());
        let mut ground = self.brushed(placed, progress)?;
        // A pond is level, even where a river runs through it.
        let levels_m = self
            .landforms
            .with_ponds(None, &placed)
            .map(|ponds| ponds.zip(&ground.heights_m, |pond, level_m| (pond >= 0.5).then_some(level_m)));
        keep_downhill(&self.beds, &mut ground, sea_level_m);
        levels_m.iter().for_each(|levels_m| {
            ground.heights_m.update(levels_m, |height_m, level_m| level_m.unwrap_or(height_m))
        });
        if !self.earthworks.is_empty() {
            self.earthworks.grade(&mut ground, self.lakes_at(&placed).as_ref(), sea_level_m, progress)?;
        }
        progress.reach(1.0).map(|()| Patch { footprint, heights_m: ground.heights_m })
    }

    fn lakes(&self, footprint: &Footprint) -> Option<Field> {
        self.lakes_at(&self.placed(footprint))
    }

    fn rivers(&self, footprint: &Footprint) -> Vec<River> {
        let placed = self.placed(footprint);
        let brooks = |surface: &Surface, landforms: &Landforms| landforms.brooks(&placed, surface);
        let mut rivers = [
            self.rivers.clone(),
            self.locks.rivers(brooks(&self.surface, &self.landforms), |surface, landforms, _| {
                brooks(surface, landforms)
            }),
        ]
        .concat();
        rivers
            .iter_mut()
            .flat_map(|river| &mut river.stations)
            .for_each(|it| it.position_m -= self.frame.origin_m);
        rivers
    }

    fn dressing(&self) -> &Dressing {
        &self.dressing
    }
}
