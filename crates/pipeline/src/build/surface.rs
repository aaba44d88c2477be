//! The land that one coarse ground makes, before narrow strokes, locks, brushes and roads.

use std::sync::Arc;

use glam::DVec2;
use ridgeline_document::{Base, Ground, Settings};
use ridgeline_nets::Detailer;
use ridgeline_terrain::{
    Cancelled, Erosion, Footprint, Hills, Landmarks, Patch, Progress, Pyramid, Relief, River, RiverKind,
    carve,
};

use crate::detail::{detailer, geology, provinces, roughness};
use crate::landforms::Substrate;
use crate::{survey, waters};

/// A landform reads detailed land no closer than this, so that small ones are cheap.
const FINEST_CHART_M: f32 = 1.0;

pub(crate) struct Surface {
    source: Source,
    /// The coarse land on which brushes, roads and objects find their places, whatever size is built.
    pub(super) plan: Patch,
    lakes: Option<Patch>,
    pub(super) rivers: Vec<River>,
    /// Those of them that are cut into the ground.
    beds: Vec<River>,
    /// Whether it is the ground that a project saved, on its own samples, which comes out bit for bit.
    pub(super) is_as_saved: bool,
    is_generated: bool,
}

enum Source {
    /// It has as many samples as will be asked for.
    Plain(Patch),
    Detailed(Box<Pyramid>, Arc<Detailer>),
}

/// What a surface is made with, besides its ground.
#[derive(Clone, Copy)]
pub(super) struct Detailing {
    pub(super) settings: Settings,
    pub(super) erosion: Erosion,
    /// Of the finest footprint that will be asked for.
    pub(super) spacing_m: DVec2,
}

impl Surface {
    /// That of `ground`, with these `rivers`.
    pub(super) fn new(
        ground: &Ground,
        rivers: Vec<River>,
        detailing: Detailing,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let Detailing { settings: settings @ Settings { extent_m, sea_level_m, .. }, erosion, spacing_m } =
            detailing;
        let size =
            (extent_m.as_dvec2() / spacing_m).to_array().map(|cells| (cells.round() as usize).max(1) + 1);
        let is_enlarged = size.iter().zip(ground.own_size()).any(|(&wanted, own)| wanted > own);
        let (mut plan, is_generated) = (waters::plan(ground, extent_m), ground.sketch.base.is_none());
        let is_as_saved = is_generated && erosion.is_none() && size == ground.own_size();
        let beds: Vec<_> =
            rivers.iter().filter(|river| is_generated || river.kind == RiverKind::Drawn).cloned().collect();
        let lakes =
            ground.lakes.clone().map(|heights_m| Patch { footprint: ground.footprint(extent_m), heights_m });
        if is_as_saved {
            return Ok(Self {
                source: Source::Plain(plan.clone()),
                plan,
                lakes,
                rivers,
                beds,
                is_as_saved,
                is_generated,
            });
        }

        let drawn: Vec<_> = beds.iter().filter(|river| river.kind == RiverKind::Drawn).cloned().collect();
        let mut landmarks =
            Landmarks::of(&plan, sea_level_m, is_generated, &waters::summits_m(ground, extent_m));
        landmarks.erode(&mut plan, extent_m, erosion, &drawn, &progress.part(0.0..0.2))?;
        landmarks.rivers.clone_from(&beds);
        let source = match &ground.sketch.base {
            Some(base) => Source::surveyed(base, ground, size, drawn, detailing, progress)?,
            None if is_enlarged => {
                landmarks.crown(settings.peak_height_m(), settings.cell_m());
                let (geology, roughness) = (geology(settings, erosion), roughness(settings, erosion));
                let pyramid = Pyramid::generated(
                    &plan,
                    extent_m,
                    landmarks,
                    geology,
                    roughness,
                    provinces(&ground.sketch, erosion),
                    progress,
                )?;
                Source::Detailed(Box::new(pyramid), detailer())
            }
            None => {
                let mut source = plan.clone();
                landmarks.restore(&mut source);
                Source::Plain(source)
            }
        };
        Ok(Self { source, plan, lakes, rivers, beds, is_as_saved, is_generated })
    }

    /// A `map` that gains the detail of `detailer` wherever it is enlarged.
    pub(super) fn amplifying(
        map: Patch,
        sea_level_m: f32,
        lakes: Option<Patch>,
        rivers: Vec<River>,
        detailer: Arc<Detailer>,
    ) -> Self {
        let (plan, landmarks) = (
            map.resampled(Footprint { size: [2, 2], ..map.footprint }),
            Landmarks::of(&map, sea_level_m, false, &[]),
        );
        let source = Source::Detailed(Box::new(Pyramid::surveyed(map, landmarks, 1.0)), detailer);
        Self { source, plan, lakes, rivers, beds: Vec::new(), is_as_saved: false, is_generated: false }
    }

    /// The same with only some `ground` that is built already, which is quick and the same at every size.
    pub(super) fn plain(&self, ground: Patch) -> impl Substrate {
        struct Plain<'a>(Source, &'a Surface);

        impl Substrate for Plain<'_> {
            fn with_hills(&self, footprint: Footprint, hills: &Hills) -> Patch {
                self.0.uncancelled(footprint, hills)
            }

            fn plan(&self) -> &Patch {
                self.1.plan()
            }

            fn beds(&self) -> &[River] {
                self.1.beds()
            }

            fn lakes(&self) -> Option<&Patch> {
                self.1.lakes()
            }

            fn has_frayed_lakes(&self) -> bool {
                self.1.has_frayed_lakes()
            }

            fn finest_cell_m(&self) -> f32 {
                self.0.finest_cell_m()
            }
        }

        Plain(Source::Plain(ground), self)
    }

    pub(super) fn cuts(&self, river: &River) -> bool {
        !self.is_as_saved && (self.is_generated || river.kind == RiverKind::Drawn)
    }

    pub(super) fn patch(
        &self,
        footprint: Footprint,
        hills: &Hills,
        progress: &Progress,
    ) -> Result<Patch, Cancelled> {
        self.source.patch(footprint, hills, progress)
    }
}

impl Substrate for Surface {
    fn with_hills(&self, footprint: Footprint, hills: &Hills) -> Patch {
        self.source.uncancelled(footprint, hills)
    }

    fn plan(&self) -> &Patch {
        &self.plan
    }

    fn beds(&self) -> &[River] {
        &self.beds
    }

    fn lakes(&self) -> Option<&Patch> {
        self.lakes.as_ref()
    }

    fn has_frayed_lakes(&self) -> bool {
        matches!(&self.source, Source::Detailed(pyramid, _) if pyramid.has_frayed_shores())
    }

    fn finest_cell_m(&self) -> f32 {
        self.source.finest_cell_m()
    }
}

impl Source {
    fn patch(&self, footprint: Footprint, hills: &Hills, progress: &Progress) -> Result<Patch, Cancelled> {
        let mut ground = match self {
            Self::Plain(source) => {
                let mut ground = source.resampled(footprint);
                hills.join(&mut ground, 0.0..f32::INFINITY, |_| ());
                ground
            }
            Self::Detailed(pyramid, detailer) => pyramid.patch(footprint, hills, &**detailer, progress)?,
        };
        Relief::lay(hills.reliefs.iter(), &mut ground);
        Ok(ground)
    }

    fn finest_cell_m(&self) -> f32 {
        if let Self::Plain(source) = self { source.footprint.cell_m() } else { FINEST_CHART_M }
    }

    fn uncancelled(&self, footprint: Footprint, hills: &Hills) -> Patch {
        self.patch(footprint, hills, &Progress::default()).expect("nothing else can cancel this progress")
    }

    /// As much of an edited survey as a whole map of `size` can use, with the `drawn` rivers cut into it.
    fn surveyed(
        base: &Base,
        ground: &Ground,
        size: [usize; 2],
        drawn: Vec<River>,
        Detailing { settings: settings @ Settings { extent_m, sea_level_m, .. }, erosion, .. }: Detailing,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let longer_side = |size: &[usize; 2]| size[0].max(size[1]);
        let least = if erosion.is_none() {
            size
        } else {
            std::cmp::max_by_key(ground.heights_m.size(), size, longer_side)
        };
        let own = std::cmp::min_by_key(waters::survey_size(base, ground), least, longer_side);
        let mut source = Patch::whole(extent_m, survey::blended(base, ground, own));
        progress.check()?;
        let is_detailed = Pyramid::adds_to(&source.footprint, &Footprint::whole(extent_m, size));
        let landmarks = (is_detailed || !erosion.is_none())
            .then(|| Landmarks::of(&source, sea_level_m, false, &waters::summits_m(ground, extent_m)));
        if let Some(landmarks) = &landmarks {
            landmarks.erode(&mut source, extent_m, erosion, &drawn, &progress.part(0.2..0.9))?;
        }
        if !drawn.is_empty() {
            let lakes = ground.lakes.as_ref().map(|lakes| {
                lakes.resampled(own).zip(&source.heights_m, |lake, level_m| (lake > 0.5).then_some(level_m))
            });
            carve(&drawn, &mut source, sea_level_m);
            lakes.iter().for_each(|lakes| {
                source.heights_m.update(lakes, |height_m, level_m| level_m.unwrap_or(height_m))
            });
        }
        Ok(match landmarks.filter(|_| is_detailed) {
            Some(mut landmarks) => {
                landmarks.rivers = drawn;
                Self::Detailed(
                    Box::new(Pyramid::surveyed(source, landmarks, roughness(settings, erosion))),
                    detailer(),
                )
            }
            None => Self::Plain(source),
        })
    }
}
