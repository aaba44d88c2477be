//! Running water as lines with heights and widths, and as maps.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Drainage, Field, Grid, Heightfield, Terrain, smoothstep};

use crate::{Reach, Streams, samples_near, within};

/// Along the longer side of the copy that flow is routed on, which bounds the memory that it takes.
const MOST_FLOW_SAMPLES: usize = 4097;
/// A stream that is shorter than this share of the map's longer side is left out.
const SHORTEST: f32 = 0.01;

/// A line of running water.
#[derive(Clone, Debug)]
pub struct River {
    /// From source to mouth, never rising: east, up and south from the map's north-west corner.
    pub points_m: Vec<Vec3>,
    /// Its width at each point.
    pub widths_m: Vec<f32>,
    /// Whether it follows a stroke that was drawn, and not traced from a survey.
    pub is_drawn: bool,
}

impl River {
    /// `course` has places from 0 to 1 across the map, and widths as shares of its longer side.
    fn along(course: impl Iterator<Item = (Vec2, f32)>, ground: &Heightfield, is_drawn: bool) -> Self {
        let (heights_m, extent_m) = (&ground.heights_m, ground.extent_m());
        let mut height_m = f32::MAX;
        let in_metres = |(across, width): (Vec2, f32)| {
            // A smoothed line cuts corners, where the ground under it is the bank's.
            height_m = height_m.min(heights_m[heights_m.cell_at(across * heights_m.span())]);
            (
                Vec3::new(across.x * extent_m.x, height_m, across.y * extent_m.y),
                width * extent_m.max_element(),
            )
        };
        let (points_m, widths_m) = course.map(in_metres).unzip();
        Self { points_m, widths_m, is_drawn }
    }
}

/// The rivers and streams of a terrain.
pub struct Runoff {
    /// The drawn and the traced rivers, as far as they are on the map, then the streams that feed them or run alone.
    pub rivers: Vec<River>,
    pub(crate) streams: Streams,
}

impl Runoff {
    /// Routes the water on `terrain`. A drawn river keeps to the bed that was cut for it, at any size.
    pub fn of(terrain: &Terrain) -> Self {
        let (ground, streams) = (&terrain.ground, Streams::of(terrain));
        let is_off_map = |across: &Vec2| *across != across.clamp(Vec2::ZERO, Vec2::ONE);
        let stroked = |course: &[Vec2], is_drawn| {
            let widening = course.iter().scan(0.0, |width: &mut f32, &across| {
                *width = width.max(streams.drawn_width(across));
                Some((across, *width))
            });
            River::along(widening, ground, is_drawn)
        };
        let mut rivers = Vec::new();
        for (lines, is_drawn) in [(&terrain.rivers, true), (&terrain.traced_rivers, false)] {
            let courses = lines.iter().flat_map(|line| line.split(is_off_map));
            rivers.extend(courses.filter(|course| course.len() > 1).map(|course| stroked(course, is_drawn)));
        }

        // A stream ends where it meets a drawn river.
        let drawn_water = water(&rivers, streams.above_sea_cells.size(), ground.extent_m());
        let joins = |reach: &Reach| drawn_water[drawn_water.cell_at(reach.ends[1] * drawn_water.span())] > 0;
        let fewest_reaches = ((SHORTEST * drawn_water.span().max_element()) as usize).max(2);
        for course in streams.courses() {
            for reaches in course.split_inclusive(joins).filter(|reaches| reaches.len() >= fewest_reaches) {
                let source = (reaches[0].ends[0], reaches[0].width);
                let rest = reaches.iter().map(|reach| (reach.ends[1], reach.width));
                rivers.push(River::along([source].into_iter().chain(rest), ground, false));
            }
        }
        Self { rivers, streams }
    }

    /// From 255 on the rivers to 0 beyond their damp ground, on a map of `extent_m`.
    pub(crate) fn riverside(&self, extent_m: Vec2) -> Grid<u8> {
        let (size, reach) = (self.streams.above_sea_cells.size(), self.streams.damp_cells());
        painted(
            &self.rivers,
            size,
            extent_m,
            |_| reach,
            |distance, reach| 0.8 * smoothstep(reach, 0.0, distance),
        )
    }
}

/// The logarithm of the area that drains through each place: 0 on a crest, 1 where the whole map would.
pub fn flow(terrain: &Terrain) -> Field {
    let heights_m = within(MOST_FLOW_SAMPLES, &terrain.ground.heights_m);
    let is_sea = heights_m.map(|height_m| height_m <= terrain.sea_level_m);
    let mut flow = Drainage::of(&heights_m, Some(&is_sea)).catchment_cells();
    let whole = (flow.cells().len() as f32).ln();
    flow.update(
        &heights_m,
        |cells, height_m| if height_m > terrain.sea_level_m { cells.ln() / whole } else { 0.0 },
    );
    flow
}

/// How much of each sample the `rivers` cover, up to 255, on a map of `size` and `extent_m`.
pub(crate) fn water(rivers: &[River], size: [usize; 2], extent_m: Vec2) -> Grid<u8> {
    let radius = |width: f32| (0.5 * width).max(0.6) + 0.5;
    painted(rivers, size, extent_m, radius, |distance, radius| radius - distance)
}

/// The greatest `share(distance, radius(width))` at each sample. All three lengths are in cells.
fn painted(
    rivers: &[River],
    size: [usize; 2],
    extent_m: Vec2,
    radius: impl Fn(f32) -> f32,
    share: impl Fn(f32, f32) -> f32,
) -> Grid<u8> {
    let mut paint = Grid::filled(size, 0_u8);
    let cells_per_m = paint.span() / extent_m;
    for River { points_m, widths_m, .. } in rivers {
        for (ends_m, &width_m) in points_m.array_windows().zip(widths_m) {
            let ends = ends_m.map(|end_m| end_m.xz() * cells_per_m);
            let radius = radius(width_m * cells_per_m.max_element());
            samples_near(ends, radius, Vec2::ONE, size).for_each(|(at, way)| {
                paint[at] = paint[at].max((255.0 * share(way.length(), radius)) as u8);
            });
        }
    }
    paint
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A valley down the middle that meets the sea at y = 100.
    fn valley() -> Terrain {
        let heights_m = Field::from_fn([129, 129], |x, y| 3.0 * x.abs_diff(64) as f32 + 100.0 - y as f32);
        Terrain::new(Heightfield { heights_m, cell_m: 10.0 }, 0.0)
    }

    #[test]
    fn a_valley_has_one_stream_that_ends_at_the_sea() {
        let [stream] = &Runoff::of(&valley()).rivers[..] else { panic!("not one stream") };
        assert!(stream.points_m.iter().all(|point_m| (point_m.x - 640.0).abs() < 0.1));
        assert!(stream.points_m.is_sorted_by(|a, b| a.y >= b.y));
        assert!((stream.points_m.last().unwrap().z - 1000.0).abs() < 0.1);
        let flow = flow(&valley());
        assert!(flow[(64, 90)] > 0.9 && flow[(30, 90)] < 0.5 && flow[(64, 120)] == 0.0);
    }

    #[test]
    fn the_lines_are_the_reaches_that_the_view_shows() {
        // Two valleys that join into one.
        let heights_m = Field::from_fn([129, 129], |x, y| {
            200.0 + 3.0 * x.abs_diff(64).abs_diff(80_usize.saturating_sub(y) / 2) as f32 - y as f32
        });
        let terrain = Terrain::new(Heightfield { heights_m, cell_m: 10.0 }, 0.0);
        let (rivers, reaches) = (Runoff::of(&terrain).rivers, Streams::of(&terrain).reaches());
        let is_on_a_line = |reach: &&Reach| {
            let mut points = rivers.iter().flat_map(|river| river.points_m.iter().zip(&river.widths_m));
            points.any(|(at_m, width_m)| {
                Vec3::new(at_m.x, at_m.z, *width_m)
                    .abs_diff_eq(1280.0 * reach.ends[1].extend(reach.width), 0.01)
            })
        };
        assert!(rivers.len() >= 2 && reaches.iter().filter(is_on_a_line).count() > reaches.len() * 9 / 10);
    }

    #[test]
    fn a_drawn_river_takes_the_place_of_the_stream_and_stays_on_the_map() {
        let drawn = [-0.2, 0.0, 0.8].map(|south| Vec2::new(0.5, south)).into();
        let [river] = &Runoff::of(&Terrain { rivers: vec![drawn], ..valley() }).rivers[..] else {
            panic!("not one river")
        };
        assert!(river.is_drawn && river.points_m.len() == 2);
    }
}
