//! Rubbing out roads and forests.

use std::sync::Arc;

use glam::Vec2;

use crate::{Area, Document, Forest, Road, Sketch, Stroke, StrokeKind};

impl Document {
    /// Drags a round eraser over the brushed roads and forests, and cuts them as it does strokes. A forest
    /// that was given by its outline goes whole when the eraser touches that.
    pub fn erase_scene(&mut self, from: Vec2, to: Vec2, radius_m: f32) {
        let settings = self.sketch.settings;
        // What is left of a line, if the eraser reaches it.
        let pieces = |path: &[Vec2], radius_m: f32| -> Option<Vec<Vec<Vec2>>> {
            let line = Arc::new(Stroke::through(StrokeKind::Ridge, path.iter().map(Vec2::to_array)));
            let mut sketch = Sketch { settings, strokes: vec![Arc::clone(&line)], ..Sketch::default() };
            sketch.erase(from, to, radius_m);
            let path_of = |piece: &Arc<Stroke>| piece.points.iter().map(|point| point.position).collect();
            (sketch.strokes != [line]).then(|| sketch.strokes.iter().map(path_of).collect())
        };
        for road in std::mem::take(&mut self.roads) {
            match pieces(&road.path, radius_m) {
                Some(paths) => {
                    self.roads.extend(paths.into_iter().map(|path| Arc::new(Road { path, ..*road })))
                }
                None => self.roads.push(road),
            }
        }
        for forest in std::mem::take(&mut self.forests) {
            let areas = match forest.area {
                Area::Outline(ref corners) => pieces(corners, radius_m).map(|_| Vec::new()),
                // The path is cut back until its trees are clear of the eraser.
                Area::Swath { ref path, radius } => {
                    pieces(path, radius_m + radius * settings.extent_m.max_element())
                        .map(|paths| paths.into_iter().map(|path| Area::Swath { path, radius }).collect())
                }
            };
            match areas {
                Some(areas) => self.forests.extend(
                    areas.into_iter().map(|area| Arc::new(Forest { area, ..Forest::clone(&forest) })),
                ),
                None => self.forests.push(forest),
            }
        }
    }
}
