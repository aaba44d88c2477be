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

/// The north-west and the south-east corner of the rectangle around some `positions`.
pub fn bounds(positions: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    positions.into_iter().fold([Vec2::MAX, Vec2::MIN], |[least, most], at| [least.min(at), most.max(at)])
}

/// How far along a segment its nearest point to `position` lies, from 0 to 1.
pub fn share_along(from: Vec2, to: Vec2, position: Vec2) -> f32 {
    ((position - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// How far `position` is from the nearest point of a segment.
pub fn segment_distance(from: Vec2, to: Vec2, position: Vec2) -> f32 {
    position.distance(from.lerp(to, share_along(from, to, position)))
}

/// How far apart two rectangles are along the axis that parts them most. It is negative if they overlap.
pub fn gap(these: [Vec2; 2], those: [Vec2; 2]) -> f32 {
    (these[0] - those[1]).max(those[0] - these[1]).max_element()
}

/// The sum of the segments of `line`.
pub fn line_length(line: &[Vec2]) -> f32 {
    line.array_windows().map(|[from, to]| from.distance(*to)).sum()
}

/// The area inside `outline`, which is closed with a straight line. It is positive if that runs clockwise, with y down.
pub fn signed_area(outline: &[Vec2]) -> f32 {
    0.5 * outline.array_windows().map(|[from, to]| (from - outline[0]).perp_dot(to - outline[0])).sum::<f32>()
}

/// `line` in equal steps of up to `step`, or nothing if it has no length.
pub fn spaced(line: &[Vec2], step: f32) -> Vec<Vec2> {
    let whole = line_length(line);
    let (step, mut points, mut next) = (whole / (whole / step).ceil(), Vec::new(), 0.0);
    for &[from, to] in line.array_windows() {
        while next < from.distance(to) && (points.len() as f32 + 0.5) * step < whole {
            points.push(from.move_towards(to, next));
            next += step;
        }
        next -= from.distance(to);
    }
    points.extend(line.last().filter(|_| whole > 0.0));
    points
}

/// `line` without `length` at each end. Of a short one, only the middle is left.
pub(crate) fn trimmed(mut line: Vec<Vec2>, length: f32) -> Vec<Vec2> {
    let length = length.min(0.5 * line_length(&line));
    for _ in 0..2 {
        let mut left = length;
        while left > 0.0
            && let [.., before, end] = &mut line[..]
        {
            let step = end.distance(*before);
            if step > left {
                *end = end.move_towards(*before, left);
            } else {
                line.pop();
            }
            left -= step;
        }
        line.reverse();
    }
    line
}
