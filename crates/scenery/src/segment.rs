//! The samples of a map that lie beside a straight line.

use glam::Vec2;
use ridgeline_terrain::share_along;

/// Each sample within `reach` of the line between two ends, with the way from it to the line. The map has
/// `size` samples that are a `cell` apart, in the unit of the ends, the reach and the way.
pub fn samples_near(
    [from, to]: [Vec2; 2],
    reach: f32,
    cell: Vec2,
    size: [usize; 2],
) -> impl Iterator<Item = ((usize, usize), Vec2)> {
    let (first, end) = (((from.min(to) - reach) / cell).ceil(), (from.max(to) + reach) / cell + 1.0);
    let [columns, rows] = [0, 1].map(|axis| first[axis] as usize..(end[axis] as usize).min(size[axis]));
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y))).filter_map(move |(x, y)| {
        let place = Vec2::new(x as f32, y as f32) * cell;
        let way = from.lerp(to, share_along(from, to, place)) - place;
        (way.length_squared() < reach * reach).then_some(((x, y), way))
    })
}
