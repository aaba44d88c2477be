//! Lines of equal height.

use egui::{Rect, Shape};
use glam::Vec2;
use ridgeline_terrain::Terrain;

use crate::theme;
use crate::widgets::on_screen;
use crate::words::round_length_m;

/// A finer terrain is shrunk to this, or its lines would be too many to follow the pointer.
const MOST_SAMPLES: usize = 384;
/// The relief has at least this many lines.
const LEAST_LINES: f32 = 10.0;
/// One line in this many is heavier.
const HEAVY_EVERY: i32 = 5;

pub(crate) struct Contours {
    pub(crate) interval_m: f32,
    /// The ends of each piece, from 0 to 1 across the map, and whether its line is a heavy one.
    pieces: Vec<([Vec2; 2], bool)>,
}

impl Contours {
    /// Those above the sea, by marching squares.
    pub(crate) fn of(Terrain { ground, sea_level_m, .. }: &Terrain) -> Self {
        let shrunk = (ground.heights_m.span().max_element() >= MOST_SAMPLES as f32)
            .then(|| ground.resized(MOST_SAMPLES));
        let heights_m = &shrunk.as_ref().unwrap_or(ground).heights_m;
        let (lowest_m, highest_m) = heights_m.range();
        let interval_m = round_length_m(((highest_m - lowest_m.max(*sea_level_m)) / LEAST_LINES).max(1.0));
        let mut pieces = Vec::new();
        for (x, y) in (1..heights_m.rows()).flat_map(|y| (1..heights_m.columns()).map(move |x| (x, y))) {
            let corners = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)]
                .map(|(x, y)| (Vec2::new(x as f32, y as f32) / heights_m.span(), heights_m[(x, y)]));
            let steps = corners.map(|(_, height_m)| (height_m.max(*sea_level_m) / interval_m).floor() as i32);
            let (least, most) =
                (steps.into_iter().fold(i32::MAX, i32::min), steps.into_iter().fold(i32::MIN, i32::max));
            for step in least + 1..=most {
                let mut crossings = (0..4).filter_map(|side| {
                    let next = (side + 1) % 4;
                    let [(from, from_m), (to, to_m)] = [corners[side], corners[next]];
                    let share = (step as f32 * interval_m - from_m) / (to_m - from_m);
                    ((steps[side] < step) != (steps[next] < step)).then(|| from.lerp(to, share))
                });
                while let Some((start, end)) = crossings.next().zip(crossings.next()) {
                    pieces.push(([start, end], step % HEAVY_EVERY == 0));
                }
            }
        }
        Self { interval_m, pieces }
    }

    pub(crate) fn shapes(&self, map: Rect) -> Vec<Shape> {
        let shape = |&(ends, is_heavy): &([Vec2; 2], bool)| {
            let ends = ends.map(|end| on_screen(map, end));
            Shape::line(ends.to_vec(), (if is_heavy { 1.4 } else { 0.7 }, theme::CONTOUR))
        };
        self.pieces.iter().map(shape).collect()
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{Field, Heightfield};

    use super::*;

    #[test]
    fn a_cone_has_rings_at_round_heights_above_the_sea() {
        let height_m = |position: Vec2| 1050.0 - 2500.0 * position.distance(Vec2::splat(0.5));
        let heights_m = Field::from_fn([65, 65], |x, y| height_m(Vec2::new(x as f32, y as f32) / 64.0));
        let ground = Heightfield { heights_m, cell_m: 10.0 };
        let contours = Contours::of(&Terrain::new(ground, 0.0));
        assert_eq!(contours.interval_m, 100.0);
        let steps = contours.pieces.iter().flat_map(|(ends, _)| ends).map(|&end| height_m(end) / 100.0);
        assert!(steps.clone().all(|step| (step - step.round()).abs() < 0.05));
        let found: std::collections::BTreeSet<_> = steps.map(|step| step.round() as i32).collect();
        assert!(found.into_iter().eq(1..=10));
    }
}
