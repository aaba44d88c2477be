//! The rectangle of the world that is the map.
//!
//! Positions run from 0 to 1 across the rectangle that the sketch was begun on, wherever the frame has gone
//! since. So cropping or extending a map rewrites nothing that is on it.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use crate::{Area, Document};

/// A rectangle, in metres from the north-west corner of the sketch's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Its north-west corner.
    pub origin_m: Vec2,
    /// From west to east, and from north to south.
    pub extent_m: Vec2,
}

impl Frame {
    /// Its north-west and its south-east corner.
    pub fn corners_m(self) -> [DVec2; 2] {
        [self.origin_m.as_dvec2(), self.origin_m.as_dvec2() + self.extent_m.as_dvec2()]
    }
}

impl Document {
    /// The part of the world that is shown and exported.
    pub fn frame(&self) -> Frame {
        self.frame.unwrap_or(Frame { origin_m: Vec2::ZERO, extent_m: self.sketch.settings.extent_m })
    }

    /// The sides of that part.
    pub fn extent_m(&self) -> Vec2 {
        self.frame().extent_m
    }

    /// The positions of its north-west and its south-east corner.
    pub fn frame_corners(&self) -> [Vec2; 2] {
        self.frame().corners_m().map(|corner_m| corner_m.as_vec2() / self.sketch.settings.extent_m)
    }

    /// Crops or extends the map to `frame`.
    pub fn reframe(&mut self, frame: Frame) {
        self.frame = None;
        self.frame = (frame != self.frame()).then_some(frame);
    }

    /// Stretches the sketch over `extent_m`, with all that is drawn or brushed on it.
    pub fn resize(&mut self, extent_m: Vec2) {
        let was_m = std::mem::replace(&mut self.sketch.settings.extent_m, extent_m);
        let scale = extent_m.max_element() / was_m.max_element();
        (self.frame, self.height_range_m) = (None, None);
        for stroke in self.sketch.strokes.iter_mut().filter(|stroke| stroke.width_m.is_some()) {
            Arc::make_mut(stroke).width_m = stroke.width_m.map(|width_m| scale * width_m);
        }
        self.retouches.iter_mut().for_each(|retouch| Arc::make_mut(retouch).radius_m *= scale);
        for forest in &mut self.forests {
            let forest = Arc::make_mut(forest);
            forest.clearings.iter_mut().for_each(|clearing| clearing.radius_m *= scale);
            if let Area::Swath { radius_m, .. } = &mut forest.area {
                *radius_m *= scale;
            }
        }
    }
}
