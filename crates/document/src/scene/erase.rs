//! Rubbing out roads and forests.

use std::sync::Arc;

use glam::Vec2;

use crate::{Area, Courses, Document, Forest, Identity, Road, Sketch, Stroke};

impl Document {
    /// Drags a round eraser over the brushed roads and forests, and cuts them as it does strokes. What is left
    /// of a winding road keeps to its course. A forest that was given by its outline goes whole when the eraser
    /// touches that.
    pub fn erase_scene(&mut self, from: Vec2, to: Vec2, radius_m: f32, courses: &Courses) {
        let settings = self.sketch.settings;
        // What is left of some lines, if the eraser reaches any.
        let pieces = |lines: Vec<Arc<Stroke>>, radius_m: f32| -> Option<Vec<Vec<Vec2>>> {
            let mut sketch = Sketch { settings, strokes: lines.clone(), base: None };
            sketch.erase(from, to, radius_m);
            (sketch.strokes != lines).then(|| sketch.strokes.iter().map(|piece| piece.path()).collect())
        };
        for road in std::mem::take(&mut self.roads) {
            let piece = |path| Arc::new(Road::new(path, false, road.width_m, road.texture));
            match pieces(courses.lines(&road), radius_m) {
                Some(paths) => self.roads.extend(paths.into_iter().filter(|path| path.len() > 1).map(piece)),
                None => self.roads.push(road),
            }
        }
        for forest in std::mem::take(&mut self.forests) {
            let line = vec![Arc::new(forest.area.line())];
            let areas = match forest.area {
                Area::Outline(_) => pieces(line, radius_m).map(|_| Vec::new()),
                // The path is cut back until its trees are clear of the eraser.
                Area::Swath { radius_m: half_m, .. } => pieces(line, radius_m + half_m).map(|paths| {
                    paths.into_iter().map(|path| Area::Swath { path, radius_m: half_m }).collect()
                }),
            };
            match areas {
                Some(areas) => self.forests.extend(areas.into_iter().map(|area| {
                    Arc::new(Forest { area, identity: Identity::fresh(), ..Forest::clone(&forest) })
                })),
                None => self.forests.push(forest),
            }
        }
    }
}
