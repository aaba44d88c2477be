//! Rubbing out parts of strokes.

use std::sync::Arc;

use glam::Vec2;

use crate::{Identity, Point, Sketch, Stroke};

/// A stroke must reach this far into the eraser to be cut, so that the ends of a cut are left alone.
const BITE: f32 = 0.95;
/// A piece shorter than this share of the eraser's radius is a crumb that nobody meant to keep.
const CRUMB: f32 = 0.25;

impl Sketch {
    /// Drags a round eraser between two map positions. A stroke that it crosses becomes two.
    pub fn erase(&mut self, from: Vec2, to: Vec2, radius_m: f32) {
        let radii_per_unit = self.settings.extent_m / radius_m;
        let steps = (2.0 * ((to - from) * radii_per_unit).length()).ceil().clamp(1.0, 1000.0);
        for step in 0..=steps as usize {
            let disc = Disc { centre: from.lerp(to, step as f32 / steps), radii_per_unit };
            if self.strokes.iter().any(|stroke| disc.bites(stroke)) {
                let remains =
                    |stroke: Arc<Stroke>| if disc.bites(&stroke) { disc.cut(&stroke) } else { vec![stroke] };
                self.strokes = std::mem::take(&mut self.strokes).into_iter().flat_map(remains).collect();
            }
        }
    }
}

struct Disc {
    centre: Vec2,
    radii_per_unit: Vec2,
}

impl Disc {
    /// Where a point lies when the disc is the unit circle.
    fn local(&self, point: &Point) -> Vec2 {
        (point.position - self.centre) * self.radii_per_unit
    }

    fn bites(&self, stroke: &Stroke) -> bool {
        let crosses = |[start, end]: &[Point; 2]| self.overlap(start, end, BITE).is_some();
        let touches = stroke.points.iter().any(|point| self.local(point).length() < BITE)
            || (!stroke.kind.is_dotted() && stroke.points.array_windows().any(crosses));
        touches && !stroke.tag.is_hidden
    }

    /// The shares of the way along a segment at which it enters and leaves a circle of `radius`.
    fn overlap(&self, start: &Point, end: &Point, radius: f32) -> Option<[f32; 2]> {
        let (start, along) = (self.local(start), self.local(end) - self.local(start));
        if along == Vec2::ZERO {
            return (start.length() < radius).then_some([0.0, 1.0]);
        }
        let nearest = -start.dot(along) / along.length_squared();
        let depth_squared = radius * radius - (start + along * nearest).length_squared();
        let half = (depth_squared.max(0.0) / along.length_squared()).sqrt();
        let [enters, leaves] = [(nearest - half).max(0.0), (nearest + half).min(1.0)];
        (enters < leaves).then_some([enters, leaves])
    }

    fn cut(&self, stroke: &Stroke) -> Vec<Arc<Stroke>> {
        let pieces = if stroke.kind.is_dotted() {
            vec![stroke.points.iter().filter(|point| self.local(point).length() >= 1.0).copied().collect()]
        } else if stroke.kind.is_area() {
            // Pieces of a loop would each be filled.
            Vec::new()
        } else {
            self.cut_line(&stroke.points)
        };
        let kept = pieces.into_iter().filter(|points| !points.is_empty());
        kept.map(|points| Arc::new(Stroke { points, identity: Identity::fresh(), ..stroke.clone() }))
            .collect()
    }

    fn cut_line(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut pieces = Vec::new();
        let mut piece = vec![points[0]];
        for [start, end] in points.array_windows() {
            if let Some([enters, leaves]) = self.overlap(start, end, 1.0) {
                piece.push(start.toward(end, enters));
                pieces.push(std::mem::replace(&mut piece, vec![start.toward(end, leaves)]));
            }
            piece.push(*end);
        }
        // A loop that is cut once is one line, wherever it was begun.
        if points.first() == points.last() && !pieces.is_empty() {
            piece.extend(pieces.remove(0));
        }
        pieces.push(piece);
        for piece in &mut pieces {
            piece.dedup();
        }
        let length = |[start, end]: &[Point; 2]| self.local(start).distance(self.local(end));
        pieces.retain(|piece| piece.array_windows().map(length).sum::<f32>() > CRUMB);
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Settings, StrokeKind};

    fn erased(stroke: Stroke, from: [f32; 2], to: [f32; 2]) -> Sketch {
        let settings = Settings { extent_m: Vec2::new(1000.0, 2000.0), ..Settings::default() };
        let mut sketch = Sketch { settings, strokes: vec![Arc::new(stroke)], base: None };
        sketch.erase(from.into(), to.into(), 100.0);
        sketch
    }

    fn lines(sketch: &Sketch) -> Vec<Vec<[f32; 2]>> {
        let line = |stroke: &Arc<Stroke>| stroke.points.iter().map(|point| point.position.into()).collect();
        sketch.strokes.iter().map(line).collect()
    }

    #[test]
    fn it_cuts_a_line_in_two_and_keeps_its_heights() {
        let mut river = Stroke::through(StrokeKind::River, [[0.5, 0.0], [0.5, 1.0]]);
        (river.points[0].height_m, river.points[1].height_m) = (Some(1000.0), Some(0.0));
        let sketch = erased(river, [0.5, 0.5], [0.5, 0.5]);
        assert_eq!(lines(&sketch), [[[0.5, 0.0], [0.5, 0.45]], [[0.5, 0.55], [0.5, 1.0]]]);
        assert_eq!(sketch.strokes[1].points[0].height_m, Some(450.0));
    }

    #[test]
    fn a_fast_sweep_misses_nothing() {
        let ridge = Stroke::through(StrokeKind::Ridge, [[0.0, 0.5], [1.0, 0.5]]);
        assert_eq!(erased(ridge, [0.5, 0.0], [0.5, 1.0]).strokes.len(), 2);
    }

    #[test]
    fn a_cut_loop_is_one_line() {
        let coast = Stroke::through(StrokeKind::Coast, [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]);
        let opened = [[0.6, 1.0], [1.0, 1.0], [0.0, 0.0], [0.0, 1.0], [0.4, 1.0]];
        assert_eq!(lines(&erased(coast, [0.5, 1.0], [0.5, 1.0])), [opened]);
    }

    #[test]
    fn peaks_have_no_line_between_them() {
        let peaks = || Stroke::through(StrokeKind::Peak, [[0.1, 0.5], [0.9, 0.5]]);
        assert_eq!(*erased(peaks(), [0.5, 0.5], [0.5, 0.5]).strokes[0], peaks());
        assert_eq!(lines(&erased(peaks(), [0.1, 0.5], [0.1, 0.5])), [[[0.9, 0.5]]]);
    }

    #[test]
    fn a_dot_is_removed_whole() {
        let dot = Stroke::through(StrokeKind::Ridge, [[0.5, 0.5]]);
        assert_eq!(erased(dot, [0.52, 0.5], [0.52, 0.5]).strokes, []);
    }
}
