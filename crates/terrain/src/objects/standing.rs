//! Standing objects and roads on ground of any size. Only their heights depend on it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Dressing, Object, Roadway};
use crate::lerp;

/// How an object meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// Its position is this far over the ground under its middle.
    Over {
        /// Negative if it is sunk.
        lift_m: f32,
    },
    /// Its floor is level with its highest corner.
    HighestCorner,
    /// Its base reaches down to its lowest corner. The top stays, for whatever is stacked on it.
    LowestCorner {
        /// Of the top, over the ground under its middle.
        height_m: f32,
    },
}

impl Dressing {
    /// Stands on `surface_m` whatever lies at a position that `is_here`.
    pub fn stand_on(&mut self, surface_m: impl Fn(Vec2) -> f32, is_here: impl Fn(Vec2) -> bool) {
        let objects = self.objects.iter_mut().filter(|object| is_here(object.middle_m().xz()));
        objects.for_each(|object| object.stand_on(&surface_m));
        self.roads.iter_mut().for_each(|road| road.stand_on(&surface_m, &is_here));
    }

    /// What lies at the positions that `keeps`. A road goes on to its next point, so that parts of it meet.
    #[must_use]
    pub fn part(&self, keeps: impl Fn(Vec2) -> bool) -> Self {
        let mut roads = Vec::new();
        for road in &self.roads {
            let mut first = 0;
            for run in road.points_m.split(|point_m| !keeps(point_m.xz())) {
                let last = (first + run.len()).min(road.points_m.len() - 1);
                if first < last {
                    let within = |index: &usize| index.clamp(&first, &last) - first;
                    let spans = road.bridges.iter().map(|span| within(span.start())..=within(span.end()));
                    let bridges = spans.filter(|span| span.start() < span.end()).collect();
                    roads.push(Roadway {
                        points_m: road.points_m[first..=last].into(),
                        grades: road.grades[first..last].into(),
                        bridges,
                        waypoints: road.waypoints.clone(),
                        ..*road
                    });
                }
                first += run.len() + 1;
            }
        }
        Self {
            objects: self.objects.iter().filter(|object| keeps(object.position_m.xz())).copied().collect(),
            roads,
        }
    }

    /// Moves everything to the `new_place` of where it is.
    pub fn shift(&mut self, new_place: impl Fn(Vec2) -> Vec2) {
        let places_m = self.objects.iter_mut().map(|object| &mut object.position_m);
        for place_m in places_m.chain(self.roads.iter_mut().flat_map(|road| &mut road.points_m)) {
            *place_m = new_place(place_m.xz()).extend(place_m.y).xzy();
        }
    }
}

impl Object {
    /// Gives it the height that its footing asks for.
    pub fn stand_on(&mut self, surface_m: impl Fn(Vec2) -> f32) {
        let middle_m = surface_m(self.middle_m().xz());
        let corners_m = || {
            [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]].into_iter().map(|[east, south]| {
                surface_m(
                    (self.position_m + self.rotation * (Vec3::new(east, 0.0, south) * self.size_m)).xz(),
                )
            })
        };
        match self.footing {
            Footing::Over { lift_m } => self.position_m.y = middle_m + lift_m,
            Footing::HighestCorner => self.position_m.y = corners_m().fold(f32::MIN, f32::max),
            Footing::LowestCorner { height_m } => {
                self.position_m.y = corners_m().fold(middle_m, f32::min);
                self.size_m.y = height_m + (middle_m - self.position_m.y);
            }
        }
    }
}

impl Roadway {
    /// Puts it on the graded ground, which cells and other roads keep from being quite as designed.
    fn stand_on(&mut self, surface_m: impl Fn(Vec2) -> f32, is_here: impl Fn(Vec2) -> bool) {
        let Self { points_m, bridges, .. } = self;
        let miss_m = |at_m: &Vec3| if is_here(at_m.xz()) { surface_m(at_m.xz()) - at_m.y } else { 0.0 };
        let mut misses_m: Vec<_> = points_m.iter().map(miss_m).collect();
        for bridge in bridges.iter() {
            let (first, last) = (*bridge.start(), *bridge.end());
            // The ground dips under an abutment, so the deck meets the road beyond it, if there is any.
            let abutment_m = |index: usize, beyond: Option<usize>| {
                misses_m[index].max(beyond.and_then(|beyond| misses_m.get(beyond)).copied().unwrap_or(0.0))
            };
            let (from_m, to_m) = (abutment_m(first, first.checked_sub(1)), abutment_m(last, Some(last + 1)));
            for index in bridge.clone() {
                let deck_m = lerp(from_m, to_m, (index - first) as f32 / (last - first) as f32);
                misses_m[index] = deck_m.max(misses_m[index]);
            }
        }
        points_m.iter_mut().zip(misses_m).for_each(|(point_m, miss_m)| point_m.y += miss_m);
    }
}
