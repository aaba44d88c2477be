//! Parts of a map with country of their own.

use glam::Vec2;
use ridgeline_terrain::Zone;

use crate::{Settings, Sketch, Stroke, StrokeKind};

impl Stroke {
    /// What a region covers, from `origin_m`. Its width is that of its border.
    pub fn zone(&self, settings: &Settings, origin_m: Vec2) -> Zone {
        let outline_m = self.outline_m(settings).into_iter().map(|corner_m| corner_m - origin_m);
        Zone::inside(outline_m.collect(), self.width_on_m(settings))
    }
}

impl Sketch {
    /// Its regions, each of which lies on those before it.
    pub fn regions(&self) -> impl Iterator<Item = &Stroke> {
        self.strokes.iter().map(AsRef::as_ref).filter(|stroke: &&Stroke| stroke.kind == StrokeKind::Region)
    }

    /// The regions that both have, but in another place among the rest.
    pub fn reordered_regions<'a>(&'a self, other: &'a Self) -> Vec<&'a Stroke> {
        let shared = |these: &'a Self, those: &'a Self| {
            these.regions().filter(move |it| those.regions().any(|twin| twin.shape_hash() == it.shape_hash()))
        };
        let pairs = shared(self, other).zip(shared(other, self));
        pairs.filter(|(own, theirs)| own.shape_hash() != theirs.shape_hash()).map(|(own, _)| own).collect()
    }
}
