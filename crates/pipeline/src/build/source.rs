//! The heights that any part of a map is made from, before brushes and roads.

use std::sync::Arc;

use ridgeline_document::{Base, Document, Ground};
use ridgeline_nets::Detailer;
use ridgeline_terrain::{Cancelled, Footprint, Landmarks, Patch, Progress, Pyramid, River, carve};

use super::plan::{summits_m, survey_size};
use crate::detail::{detailer, roughness};
use crate::survey;

pub(super) enum Source {
    /// It has as many samples as will be asked for.
    Plain(Patch),
    Detailed(Box<Pyramid>, Arc<Detailer>),
}

impl Source {
    /// As much of an edited survey as a whole map of `size` can use, with the `drawn` rivers cut into it.
    pub(super) fn surveyed(
        Document { sketch, erosion, .. }: &Document,
        base: &Base,
        ground: &Ground,
        size: [usize; 2],
        drawn: Vec<River>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let (extent_m, sea_level_m) = (sketch.settings.extent_m, sketch.settings.sea_level_m);
        let longer_side = |size: &[usize; 2]| size[0].max(size[1]);
        let least = if erosion.is_none() {
            size
        } else {
            std::cmp::max_by_key(ground.heights_m.size(), size, longer_side)
        };
        let own = std::cmp::min_by_key(survey_size(base, ground), least, longer_side);
        let mut source = Patch::whole(extent_m, survey::blended(sketch, base, ground, own));
        progress.check()?;
        let is_detailed = Pyramid::adds_to(&source.footprint, &Footprint::whole(extent_m, size));
        let landmarks = (is_detailed || !erosion.is_none())
            .then(|| Landmarks::of(&source, sea_level_m, false, &summits_m(sketch, ground)));
        if let Some(landmarks) = &landmarks {
            landmarks.erode(&mut source, *erosion, &drawn, &progress.part(0.2..0.9))?;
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
                    Box::new(Pyramid::surveyed(source, landmarks, roughness(sketch.settings, *erosion))),
                    detailer(),
                )
            }
            None => Self::Plain(source),
        })
    }
}
