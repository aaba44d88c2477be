//! Areas of trees.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use glam::Vec2;
use ridgeline_terrain::{Species, Zone};

use crate::{Identity, Stroke, Tag, limits};

const HECTARE_M2: f32 = 10_000.0;

/// Trees over an area. They keep off water, roads, houses and cliffs.
#[derive(Clone, Debug, PartialEq)]
pub struct Forest {
    /// Where they grow.
    pub area: Area,
    /// How close they stand, away from glades and the edge.
    pub trees_per_hectare: f32,
    /// The kinds, which grow in stands. With none, oaks and birches give way to pines with height.
    pub species: Vec<Species>,
    /// From the youngest tree to the oldest. Without it, what is usual for each species.
    pub heights_m: Option<RangeInclusive<f32>>,
    /// The youngest and the oldest.
    pub ages_years: RangeInclusive<f32>,
    /// What has been erased of it.
    pub clearings: Vec<Clearing>,
    /// Its name.
    pub tag: Tag,
    /// Which one it is.
    pub identity: Identity,
}

/// One sweep of the eraser through a forest.
#[derive(Clone, Debug, PartialEq)]
pub struct Clearing {
    /// At least one point.
    pub path: Vec<Vec2>,
    /// The eraser's.
    pub radius_m: f32,
}

/// A part of the map.
#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    /// The inside of a polygon, whose last corner joins its first.
    Outline(Vec<Vec2>),
    /// What a round brush covers.
    Swath {
        /// At least one point.
        path: Vec<Vec2>,
        /// The brush's radius.
        radius_m: f32,
    },
}

impl Forest {
    /// Thin enough on a large map that a forest over all of it would be within the limit.
    pub fn natural_trees_per_hectare(extent_m: Vec2) -> f32 {
        (0.8 * limits::OBJECTS as f32 * HECTARE_M2 / extent_m.element_product()).min(110.0)
    }

    /// A mixed wood of that density.
    pub fn natural(area: Area, extent_m: Vec2) -> Self {
        Self {
            area,
            trees_per_hectare: Self::natural_trees_per_hectare(extent_m),
            species: Vec::new(),
            heights_m: None,
            ages_years: 15.0..=120.0,
            clearings: Vec::new(),
            tag: Tag::default(),
            identity: Identity::fresh(),
        }
    }

    /// Moves it with its clearings, as far as the limits allow.
    pub fn shift(&mut self, offset: Vec2) {
        let (Area::Outline(points) | Area::Swath { path: points, .. }) = &mut self.area;
        for path in self.clearings.iter_mut().map(|clearing| &mut clearing.path).chain([points]) {
            *path = Stroke::along(path).moved(offset).path();
        }
    }

    /// About how many trees it has on a map of `extent_m`, if all its ground suits them.
    pub fn tree_count(&self, extent_m: Vec2) -> usize {
        self.trees_on(self.area.square_metres(extent_m).min(extent_m.element_product()))
    }

    pub(super) fn trees_on(&self, area_m2: f32) -> usize {
        (area_m2 / HECTARE_M2 * self.trees_per_hectare) as usize
    }

    /// The distance from one tree to the next.
    pub fn spacing_m(&self) -> f32 {
        (HECTARE_M2 / self.trees_per_hectare).sqrt()
    }
}

impl Area {
    /// The polygon's corners, or the brush's path.
    pub fn points(&self) -> &[Vec2] {
        let (Self::Outline(points) | Self::Swath { path: points, .. }) = self;
        points
    }

    /// The polygon's closed outline, or the brush's path.
    pub fn line(&self) -> Stroke {
        let mut line = Stroke::along(self.points());
        if let Self::Outline(_) = self {
            line.points.extend(line.points.first().copied());
        }
        line
    }

    /// Gives it the points of another [line](Self::line).
    pub fn follow(&mut self, line: &Stroke) {
        match self {
            Self::Outline(corners) => *corners = line.path()[..line.points.len() - 1].into(),
            Self::Swath { path, .. } => *path = line.path(),
        }
    }

    /// All that it covers on a sketch of `extent_m`, and `margin_m` more.
    pub fn zone(&self, extent_m: Vec2, margin_m: f32) -> Zone {
        let points_m = self.points().iter().map(|position| position * extent_m).collect();
        match self {
            Self::Outline(_) => Zone::inside(points_m, 2.0 * margin_m),
            Self::Swath { radius_m, .. } => Zone::along(points_m, Vec::new(), [radius_m + margin_m; 2]),
        }
    }

    fn square_metres(&self, extent_m: Vec2) -> f32 {
        match self {
            Self::Outline(corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                sides.map(|(from, to)| from.perp_dot(*to)).sum::<f32>().abs() / 2.0
                    * extent_m.element_product()
            }
            Self::Swath { path, radius_m } => {
                let length_m: f32 =
                    path.array_windows().map(|[from, to]| ((to - from) * extent_m).length()).sum();
                radius_m * (PI * radius_m + 2.0 * length_m)
            }
        }
    }
}
