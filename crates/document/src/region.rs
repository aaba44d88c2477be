//! Parts of a map with country of their own.

use glam::Vec2;
use ridgeline_scenery::Climate;
use ridgeline_terrain::{Likeness, Zone};

use crate::{Settings, Sketch, Stroke, StrokeKind, Style};

/// What a region is like. Whatever it leaves out is as on the rest of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Country {
    /// Its kind of land.
    pub style: Option<Style>,
    /// As in [`Settings`].
    pub ruggedness: Option<f32>,
    /// The same. With a style of its own, it does not take the map's.
    pub like: Option<Likeness>,
    /// What covers it. Without one, its style picks.
    pub climate: Option<Climate>,
}

impl Country {
    /// The map's `settings` as they are inside it.
    pub fn over(self, settings: Settings) -> Settings {
        let style = self.style.unwrap_or(settings.style);
        let like = self.like.or(settings.like.filter(|_| self.style.is_none()));
        Settings { style, ruggedness: self.ruggedness.unwrap_or(settings.ruggedness), like, ..settings }
    }

    /// Whether it asks anything of the ground, and not only of its cover.
    pub fn shapes_ground(&self) -> bool {
        self.style.is_some() || self.ruggedness.is_some() || self.like.is_some()
    }
}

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
