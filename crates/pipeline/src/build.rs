//! From coarse ground to any part of the finished land, at any size.

mod plan;
mod source;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DVec2, Vec2};
use ridgeline_document::{Document, Ground};
use ridgeline_nets::Detailer;
use ridgeline_terrain::{
    Cancelled, Dressing, Field, Footprint, Heightfield, Land, Landmarks, Patch, Progress, Pyramid, River,
    RiverKind, Seed, Terrain, keep_downhill,
};

use self::plan::Plan;
use self::source::Source;
use crate::brushes::Brushes;
use crate::detail::{detailer, geology, roughness};
use crate::dress::{Earthworks, dress};
use crate::lock;

/// `footprint` of the land of `document`, whose sketch's `ground` is generated already.
pub fn build(document: &Document, ground: &Ground, footprint: Footprint) -> Terrain {
    let progress = Progress::default();
    let landscape = Landscape::new(document, ground, footprint.spacing_m, &progress);
    landscape.and_then(|it| it.terrain(footprint, &progress)).expect("nothing else can cancel this progress")
}

/// [`build`] for all of the map, on `[columns, rows]` samples.
pub fn build_whole(document: &Document, ground: &Ground, size: [usize; 2]) -> Terrain {
    build(document, ground, Footprint::whole(document.sketch.settings.extent_m, size))
}

/// A map with all that is global about it settled, so that any part can be built alone.
pub struct Landscape {
    extent_m: Vec2,
    sea_level_m: f32,
    source: Source,
    brushes: Brushes,
    /// Over the whole map.
    lakes: Option<Field>,
    rivers: Vec<River>,
    /// Those of them that are cut into the ground.
    beds: Vec<River>,
    dressing: Dressing,
    earthworks: Earthworks,
}

impl Landscape {
    /// The land of `document`, whose sketch's `ground` is generated already, for footprints down to `spacing_m`.
    pub fn new(
        document: &Document,
        ground: &Ground,
        spacing_m: DVec2,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.check()?;
        let (Document { sketch, retouches, erosion, .. }, settings) = (document, document.sketch.settings);
        let (extent_m, sea_level_m) = (settings.extent_m, settings.sea_level_m);
        let ground = lock::locked(ground, retouches);
        let size =
            (extent_m.as_dvec2() / spacing_m).to_array().map(|cells| (cells.round() as usize).max(1) + 1);
        let is_enlarged = size.iter().zip(ground.heights_m.size()).any(|(&wanted, own)| wanted > own);
        let is_generated = sketch.base.is_none();
        let Plan { ground: mut plan, rivers, mut landmarks } = Plan::of(document, &ground, progress)?;

        let is_carved = |river: &River| is_generated || river.kind == RiverKind::Drawn;
        let carved: Vec<_> = rivers.iter().filter(|river| is_carved(river)).cloned().collect();
        // On its own samples, the ground that a project saved comes out bit for bit.
        let is_as_saved = is_generated && erosion.is_none() && size == ground.heights_m.size();
        let source = match &sketch.base {
            Some(base) => Source::surveyed(document, base, &ground, size, carved, progress)?,
            None if is_enlarged => {
                landmarks.rivers = carved;
                let (geology, roughness) = (geology(settings, *erosion), roughness(settings, *erosion));
                let pyramid = Pyramid::generated(&plan, landmarks, geology, roughness, progress)?;
                Source::Detailed(Box::new(pyramid), detailer())
            }
            None => {
                let mut source = plan.clone();
                if !is_as_saved {
                    landmarks.rivers = carved;
                    landmarks.restore(&mut source);
                }
                Source::Plain(source)
            }
        };

        let (brushes, rivers) = Brushes::on(&mut plan, ground.lakes.as_ref(), rivers, retouches, progress)?;
        let mut landscape = Self {
            extent_m,
            sea_level_m,
            source,
            brushes,
            lakes: ground.lakes.clone(),
            beds: rivers.iter().filter(|river| is_carved(river) && !is_as_saved).cloned().collect(),
            rivers,
            dressing: Dressing::default(),
            earthworks: Earthworks::default(),
        };
        let scene = document.scene();
        if !scene.is_empty() {
            let plan = Terrain {
                lakes: landscape.lakes(&plan.footprint),
                rivers: landscape.rivers.clone(),
                ..Terrain::new(Heightfield::spanning(extent_m, plan.heights_m), sea_level_m)
            };
            (landscape.dressing, landscape.earthworks) =
                dress(plan, &scene, Seed::new(settings.seed), progress)?;
        }
        progress.reach(1.0).map(|()| landscape)
    }

    /// A map that gains the detail of `detailer` wherever it is enlarged.
    pub fn amplifying(map: Terrain, detailer: Arc<Detailer>) -> Self {
        let (rivers, Terrain { ground, sea_level_m, lakes, dressing, .. }) = (map.rivers(), map);
        let (extent_m, source) = (ground.extent_m(), Patch::from(ground));
        let landmarks = Landmarks::of(&source, sea_level_m, false, &[]);
        let source = Source::Detailed(Box::new(Pyramid::surveyed(source, landmarks, 1.0)), detailer);
        let (brushes, beds, earthworks) = Default::default();
        Self { extent_m, sea_level_m, source, brushes, lakes, rivers, beds, dressing, earthworks }
    }
}

impl Land for Landscape {
    fn extent_m(&self) -> Vec2 {
        self.extent_m
    }

    fn sea_level_m(&self) -> f32 {
        self.sea_level_m
    }

    fn patch(&self, footprint: Footprint, progress: &Progress) -> Result<Patch, Cancelled> {
        let mut ground = match &self.source {
            Source::Plain(source) => source.resampled(footprint),
            Source::Detailed(pyramid, detailer) => pyramid.patch(footprint, &**detailer, progress)?,
        };
        self.brushes.apply(&mut ground, self.lakes.as_ref(), progress)?;
        keep_downhill(&self.beds, &mut ground, self.sea_level_m);
        if !self.dressing.roads.is_empty() {
            self.earthworks.grade(
                &mut ground,
                self.lakes(&footprint).as_ref(),
                self.sea_level_m,
                progress,
            )?;
        }
        progress.reach(1.0).map(|()| ground)
    }

    fn lakes(&self, footprint: &Footprint) -> Option<Field> {
        let lakes = self.lakes.as_ref()?;
        let lakes = lakes.carried(&Footprint::whole(self.extent_m, lakes.size()), footprint);
        Some(self.brushes.drained(lakes.map(|share| share.clamp(0.0, 1.0)), footprint))
    }

    fn rivers(&self) -> Vec<River> {
        self.rivers.clone()
    }

    fn dressing(&self) -> &Dressing {
        &self.dressing
    }
}
