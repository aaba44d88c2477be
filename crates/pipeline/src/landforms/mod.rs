//! Narrow strokes as landforms. They leave the coarse ground alone, and take their heights from the finished land.
//!
//! Each kind has a module, and a row in [`landform`].

mod crest;
mod flat;
mod landform;
mod relief;
mod rivers;
mod valley;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use rayon::prelude::*;
use ridgeline_document::{Country, Ground, Settings, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{
    Cancelled, Field, Footprint, Hills, Patch, Pond, Progress, River, carve, fray, keep_downhill,
};

use self::landform::{Landform, LandformShape, ShapeContext, Stratum};
pub(crate) use self::landform::{Substrate, heights_along};
pub use self::relief::USUAL_WIND_DEG;
use crate::unshared::unshared;

fn landform(stroke: &Arc<Stroke>, settings: Settings) -> Arc<Landform> {
    let kind = match stroke.kind {
        StrokeKind::Ridge | StrokeKind::Peak => &crest::CREST,
        StrokeKind::River => &valley::VALLEY,
        StrokeKind::Lake => &flat::LAKE,
        StrokeKind::Cliff => &relief::CLIFF,
        StrokeKind::Plateau => &relief::PLATEAU,
        StrokeKind::Volcano => &relief::VOLCANO,
        StrokeKind::Dunes => &relief::DUNES,
        StrokeKind::Beach => &relief::BEACH,
        StrokeKind::Rocks => &relief::ROCKS,
        StrokeKind::SeaCliff => &relief::SEA_CLIFF,
        StrokeKind::Stamp => &relief::STAMP,
        // No coast and no region is narrow.
        StrokeKind::Basin | StrokeKind::Coast | StrokeKind::Region => &flat::BASIN,
    };
    Arc::new(Landform::new(kind, stroke, settings))
}

/// `sketch` without the strokes that are too narrow for the coarse ground, unless they have shaped the `kept` one.
pub(crate) fn coarse_sketch(sketch: &Sketch, kept: Option<&Ground>) -> Sketch {
    let (_, mut strokes) = parted(sketch, kept);
    // A region changes only the cover of a survey, and so does one that has only a climate.
    let shapes = |country: Country| sketch.base.is_none() && country.shapes_ground();
    strokes.retain(|stroke| stroke.kind != StrokeKind::Region || shapes(stroke.country));
    Sketch { strokes, settings: sketch.settings, base: sketch.base.clone() }
}

/// The strokes of `sketch` that are laid on the finished land of `ground`.
pub fn narrow_strokes(sketch: &Sketch, ground: &Ground) -> Vec<Arc<Stroke>> {
    parted(sketch, Some(ground)).0
}

fn parted(sketch: &Sketch, kept: Option<&Ground>) -> (Vec<Arc<Stroke>>, Vec<Arc<Stroke>>) {
    let is_narrow = |stroke: &Stroke| !stroke.points.is_empty() && stroke.is_narrow(&sketch.settings);
    let shaping = kept.iter().flat_map(|ground| &ground.sketch.strokes).filter(|stroke| is_narrow(stroke));
    let shaping: HashSet<_> = shaping.map(|stroke| stroke.shape_hash()).collect();
    let is_laid_on = |stroke: &Arc<Stroke>| {
        is_narrow(stroke) && (shaping.is_empty() || !shaping.contains(&stroke.shape_hash()))
    };
    sketch.strokes.iter().cloned().partition(is_laid_on)
}

/// How far from its line a narrow `stroke` changes the land.
pub fn narrow_reach_m(stroke: &Arc<Stroke>, settings: &Settings) -> f32 {
    let landform = landform(stroke, *settings);
    (landform.kind.reach_m)(&landform)
}

/// The landforms of a map.
#[derive(Clone, Default)]
pub(crate) struct Landforms {
    all: Vec<Arc<Landform>>,
    /// As a [`ShapeContext`] has them.
    valleys: Vec<([Vec2; 2], Arc<Landform>)>,
    sea_level_m: f32,
    /// Worked out when they are first needed.
    slots: OnceLock<Vec<River>>,
}

impl Landforms {
    /// Those of `strokes`. Any that these have too keeps its shape, unless something under it has changed.
    pub(crate) fn following(&self, strokes: &[Arc<Stroke>], settings: &Settings) -> Self {
        let mut known: HashMap<_, _> = self.all.iter().map(|it| (Arc::as_ptr(&it.stroke), it)).collect();
        let (mut all, mut changed) = (Vec::new(), Vec::new());
        for stroke in strokes {
            let kept = known.remove(&Arc::as_ptr(stroke)).cloned();
            all.push(kept.unwrap_or_else(|| Arc::clone(changed.push_mut(landform(stroke, *settings)))));
        }
        changed.extend(known.into_values().cloned());
        for layer in [Stratum::Beaches, Stratum::Reliefs, Stratum::Valleys, Stratum::Flats] {
            let mut redo = |causes: &[Arc<Landform>], is_stale: fn(&Landform, &Landform) -> bool| {
                let read = all.iter_mut().filter(|it| it.kind.layer == layer && it.has_read());
                let redone = read.filter(|it| causes.iter().any(|cause| is_stale(it, cause))).map(|it| {
                    *it = landform(&it.stroke, *settings);
                    Arc::clone(it)
                });
                redone.collect::<Vec<_>>()
            };
            changed.extend(redo(&changed, |it, under| under.kind.layer < it.kind.layer && under.touches(it)));
            if layer == Stratum::Valleys {
                let mut trunks: Vec<_> =
                    changed.iter().filter(|it| it.kind.layer == layer).cloned().collect();
                for _ in 0..valley::MOST_TRUNKS {
                    trunks = redo(&trunks, valley::joins);
                    changed.extend_from_slice(&trunks);
                }
            }
        }
        let valleys = all.iter().filter(|it| it.kind.layer == Stratum::Valleys);
        let valleys = valleys.map(|it| (valley::joining_bounds_m(it), Arc::clone(it))).collect();
        Self { all, valleys, sea_level_m: settings.sea_level_m, slots: OnceLock::new() }
    }

    /// The rectangles in which the land of these differs from that of `other`.
    pub(crate) fn differences(&self, other: &Self) -> Vec<[Vec2; 2]> {
        self.differences_among(other, |_| true)
    }

    /// Those of them that have other brooks.
    pub(crate) fn brook_differences(&self, other: &Self) -> Vec<[Vec2; 2]> {
        self.differences_among(other, |layer| layer == Stratum::Valleys)
    }

    fn differences_among(&self, other: &Self, counts: fn(Stratum) -> bool) -> Vec<[Vec2; 2]> {
        unshared(&self.all, &other.all)
            .filter(|it| counts(it.kind.layer))
            .map(|it| [it.bounds_m[0] - it.faintest_reach_m(), it.bounds_m[1] + it.faintest_reach_m()])
            .collect()
    }

    fn shown(&self, layer: Stratum, footprint: Footprint) -> impl Iterator<Item = &Arc<Landform>> {
        self.all.iter().filter(move |it| it.kind.layer == layer && it.shows_on(&footprint))
    }

    /// The shapes of one `layer` that show on `footprint`.
    fn shapes(
        &self,
        layer: Stratum,
        footprint: &Footprint,
        bedrock: &dyn Substrate,
    ) -> impl Iterator<Item = &LandformShape> + use<'_> {
        _ = self.shape(self.shown(layer, *footprint), bedrock, &Progress::default());
        self.shown(layer, *footprint).filter_map(|it| it.shape.get())
    }

    /// Works out every shape that `footprint` needs, which takes long if there are thousands.
    pub(crate) fn prepare(
        &self,
        footprint: &Footprint,
        bedrock: &dyn Substrate,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        [Stratum::Hills, Stratum::Beaches, Stratum::Reliefs, Stratum::Valleys, Stratum::Flats]
            .into_iter()
            .try_for_each(|layer| self.shape(self.shown(layer, *footprint), bedrock, progress))
    }

    /// Works out the shapes of some `landforms` of one layer.
    fn shape<'a>(
        &self,
        landforms: impl Iterator<Item = &'a Arc<Landform>>,
        bedrock: &dyn Substrate,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        // Not `get_or_init`: a thread that waits on its own parallel work may be handed this very landform.
        let unshaped: Vec<_> = landforms.filter(|it| it.shape.get().is_none()).collect();
        unshaped.par_iter().try_for_each(|it| {
            let land = |footprint: Footprint| {
                let mut ground =
                    bedrock.with_hills(footprint, &self.hills_under(it.kind.layer, &footprint, bedrock));
                if it.kind.layer > Stratum::Valleys {
                    self.cut(&mut ground, bedrock);
                }
                ground
            };
            let reliefs = |footprint: &Footprint| self.hills_under(it.kind.layer, footprint, bedrock).reliefs;
            progress.check().map(|()| {
                _ = it.shape.set((it.kind.shape)(
                    it,
                    &ShapeContext { bedrock, land: &land, valleys: &self.valleys, reliefs: &reliefs },
                ))
            })
        })
    }

    pub(crate) fn hills(&self, footprint: &Footprint, bedrock: &dyn Substrate) -> Hills {
        self.hills_under(Stratum::Valleys, footprint, bedrock)
    }

    fn hills_under(&self, over: Stratum, footprint: &Footprint, bedrock: &dyn Substrate) -> Hills {
        let mut all = Hills::default();
        let layers =
            [Stratum::Hills, Stratum::Beaches, Stratum::Reliefs].into_iter().filter(|&layer| layer < over);
        for shape in layers.flat_map(|layer| self.shapes(layer, footprint, bedrock)) {
            match shape {
                LandformShape::Hills(hills) => all.hills.extend_from_slice(hills),
                LandformShape::Reliefs(reliefs) => all.reliefs.extend_from_slice(reliefs),
                _ => {}
            }
        }
        all
    }

    /// The pools under waterfalls, with their levels.
    fn pools(&self) -> impl Iterator<Item = &(Pond, f32)> {
        self.all.iter().flat_map(|it| it.reliefs()).flat_map(|relief| &relief.pools)
    }

    /// The brooks that show on `footprint`.
    pub(crate) fn brooks(&self, footprint: &Footprint, bedrock: &dyn Substrate) -> Vec<River> {
        rivers::brooks(&self.valleys(footprint, bedrock), footprint)
    }

    fn valleys(&self, footprint: &Footprint, bedrock: &dyn Substrate) -> Vec<&Landform> {
        _ = self.shape(self.shown(Stratum::Valleys, *footprint), bedrock, &Progress::default());
        self.shown(Stratum::Valleys, *footprint).map(Arc::as_ref).collect()
    }

    /// Cuts the slots and the valleys into `ground`, which has the hills already. Lakes are left as they are.
    pub(crate) fn cut(&self, ground: &mut Patch, bedrock: &dyn Substrate) {
        let (footprint, sea_level_m) = (ground.footprint, self.sea_level_m);
        if let slots @ [_, ..] = self.slots(bedrock) {
            carve(slots, ground, sea_level_m);
        }
        let valleys = self.valleys(&footprint, bedrock);
        if valleys.is_empty() {
            return;
        }
        let lakes = bedrock.lakes().map(|lakes| lakes.heights_m.carried(&lakes.footprint, &footprint));
        let levels_m = lakes
            .map(|lakes| lakes.zip(&ground.heights_m, |lake, level_m| (lake >= 0.45).then_some(level_m)));
        valleys.iter().filter_map(|it| it.gorge()).for_each(|gorge| gorge.cut(ground, sea_level_m));
        let brooks = rivers::brooks(&valleys, &footprint);
        // On wider cells than these the valley is all that shows.
        let wide: Vec<_> = brooks
            .iter()
            .filter(|it| 4.0 * it.stations[it.stations.len() - 1].width_m > footprint.cell_m())
            .cloned()
            .collect();
        carve(&wide, ground, sea_level_m);
        keep_downhill(&brooks, ground, sea_level_m);
        levels_m.iter().for_each(|levels_m| {
            ground.heights_m.update(levels_m, |height_m, level_m| level_m.unwrap_or(height_m))
        });
    }

    /// Levels the ponds on `ground`.
    pub(crate) fn level(&self, ground: &mut Patch, bedrock: &dyn Substrate) {
        self.pools().for_each(|(pool, level_m)| pool.level(ground, *level_m, self.sea_level_m));
        for shape in self.shapes(Stratum::Flats, &ground.footprint, bedrock) {
            if let LandformShape::Pond(pond, level_m) = shape {
                pond.level(ground, *level_m, self.sea_level_m);
            }
        }
    }

    /// All of them on `footprint` of `bedrock`.
    pub(crate) fn laid_on(&self, footprint: Footprint, bedrock: &dyn Substrate) -> Patch {
        let mut ground = bedrock.with_hills(footprint, &self.hills(&footprint, bedrock));
        self.cut(&mut ground, bedrock);
        self.level(&mut ground, bedrock);
        ground
    }

    /// How much of each sample of `footprint` is lake or pond, if the map has any.
    pub(crate) fn lakes(&self, footprint: &Footprint, bedrock: &dyn Substrate) -> Option<Field> {
        let mut lakes = bedrock.lakes().map(|Patch { footprint: coarse, heights_m: lakes }| {
            let mut lakes = lakes.carried(coarse, footprint);
            // Roads and objects are placed on the coarse samples, and keep clear of any cove.
            if bedrock.has_frayed_lakes() && footprint != coarse {
                fray(&mut lakes, footprint, coarse.cell_m());
            }
            lakes
        });
        lakes.iter_mut().for_each(|lakes| self.hills(footprint, bedrock).drain(lakes, footprint));
        self.with_ponds(lakes, footprint)
    }

    /// How much of each sample of `footprint` is a pond or one of `lakes`, if the map has any.
    pub(crate) fn with_ponds(&self, mut lakes: Option<Field>, footprint: &Footprint) -> Option<Field> {
        for (pool, _) in self.pools() {
            pool.fill(lakes.get_or_insert_with(|| Field::filled(footprint.size, 0.0)), footprint);
        }
        for pond in self.all.iter().filter(|it| it.stroke.kind == StrokeKind::Lake) {
            let lakes = lakes.get_or_insert_with(|| Field::filled(footprint.size, 0.0));
            if pond.shows_on(footprint) {
                flat::pond(pond).fill(lakes, footprint);
            }
        }
        lakes
    }

    /// The ends and the half-width of each stretch of their water.
    pub(crate) fn water(&self) -> Vec<([Vec2; 2], f32)> {
        self.all.iter().flat_map(|landform| (landform.kind.water)(landform)).collect()
    }
}
