//! Lines through a grid.

use glam::Vec2;

/// A line of neighbouring cells without its staircase. The ends stay put.
pub fn steadied(line: &[Vec2]) -> Vec<Vec2> {
    let average = |index: usize| {
        let radius = index.min(line.len() - 1 - index).min(3);
        line[index - radius..=index + radius].iter().sum::<Vec2>() / (2 * radius + 1) as f32
    };
    (0..line.len()).map(average).collect()
}

/// How far along a segment its nearest point to `position` lies, from 0 to 1.
pub fn share_along(from: Vec2, to: Vec2, position: Vec2) -> f32 {
    ((position - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}
