//! Running water: the rivers that were drawn, and the valleys that drain the most land.

use glam::{Vec2, Vec3};
use ridgeline_terrain::{Drainage, Field, Grid, Heightfield, Link, Terrain, lerp, smoothstep, steadied};

use crate::within;

/// The share of the map that must drain through a place for a stream to run there undrawn.
const CATCHMENT: f32 = 0.012;
/// A stream crosses a dam up to this share of the map's relief, as surveys are full of small false ones.
const HIGHEST_DAM: f32 = 0.03;
/// The widths of a river at its source and far from it, as shares of the map's longer side.
const WIDTHS: [f32; 2] = [0.0007, 0.0022];
/// How far from a river the ground is damp, likewise.
const DAMP_REACH: f32 = 0.011;
/// Along the longer side of the copies that water is routed on, which bounds the memory that it takes.
const MOST_STREAM_SAMPLES: usize = 2049;
const MOST_FLOW_SAMPLES: usize = 4097;

/// A line of running water.
#[derive(Clone, Debug)]
pub struct River {
    /// On the ground, from source to mouth: east, up and south from the map's north-west corner.
    pub points_m: Vec<Vec3>,
    /// Its width at each point.
    pub widths_m: Vec<f32>,
    /// Whether it follows a stroke.
    pub is_drawn: bool,
}

impl River {
    fn along(course: &[Vec2], ground: &Heightfield, is_drawn: bool) -> Self {
        let (heights_m, extent_m) = (&ground.heights_m, ground.extent_m());
        let point_m = |&across: &Vec2| {
            let height_m = heights_m[heights_m.cell_at(across * heights_m.span())];
            Vec3::new(across.x * extent_m.x, height_m, across.y * extent_m.y)
        };
        let widths_m = course.iter().scan((course[0], 0.0), |(last, length), &across| {
            *length += std::mem::replace(last, across).distance(across);
            Some(extent_m.max_element() * lerp(WIDTHS[0], WIDTHS[1], (2.0_f32 * *length).sqrt().min(1.0)))
        });
        Self { points_m: course.iter().map(point_m).collect(), widths_m: widths_m.collect(), is_drawn }
    }
}

/// Where the rain on a terrain goes.
pub struct Runoff {
    /// The drawn rivers, as far as they are on the map, then the streams that feed them or run alone.
    pub rivers: Vec<River>,
    /// The copy of the ground that the water was routed on.
    pub(crate) coarse: Heightfield,
    pub(crate) catchment_cells: Field,
}

impl Runoff {
    /// Routes the water on `terrain`.
    pub fn of(terrain: &Terrain) -> Self {
        let ground = &terrain.ground;
        let is_off_map = |across: &Vec2| *across != across.clamp(Vec2::ZERO, Vec2::ONE);
        let courses = terrain.rivers.iter().flat_map(|course| course.split(is_off_map));
        let mut rivers: Vec<_> = courses
            .filter(|course| course.len() > 1)
            .map(|course| River::along(course, ground, true))
            .collect();
        let coarse = Heightfield::spanning(ground.extent_m(), within(MOST_STREAM_SAMPLES, &ground.heights_m));
        let drainage = drainage(&coarse.heights_m, terrain.sea_level_m);
        let streams = streams(&coarse, &drainage, &rivers);
        rivers.extend(streams.iter().map(|course| River::along(course, ground, false)));
        Self { rivers, coarse, catchment_cells: drainage.catchment_cells() }
    }
}

/// The logarithm of the area that drains through each place: 0 on a crest, 1 where the whole map would.
pub fn flow(terrain: &Terrain) -> Field {
    let heights_m = within(MOST_FLOW_SAMPLES, &terrain.ground.heights_m);
    let mut flow = drainage(&heights_m, terrain.sea_level_m).catchment_cells();
    let whole = (flow.cells().len() as f32).ln();
    flow.update(
        &heights_m,
        |cells, height_m| if height_m > terrain.sea_level_m { cells.ln() / whole } else { 0.0 },
    );
    flow
}

fn drainage(heights_m: &Field, sea_level_m: f32) -> Drainage {
    Drainage::of(heights_m, Some(&heights_m.map(|height_m| height_m <= sea_level_m)))
}

fn streams(coarse: &Heightfield, drainage: &Drainage, drawn: &[River]) -> Vec<Vec<Vec2>> {
    let heights_m = &coarse.heights_m;
    let (lowest_m, highest_m) = heights_m.range();
    let least_cells = CATCHMENT * heights_m.cells().len() as f32;
    // The trough is the lowest that the water in a cell has been.
    let (mut catchment_cells, mut trough_m) = (heights_m.map(|_| 1.0), heights_m.clone());
    let (mut channels, mut runs_on) = (Vec::new(), heights_m.map(|_| false));
    for Link { from, to } in drainage.downstream() {
        if heights_m[to] - trough_m[from] <= HIGHEST_DAM * (highest_m - lowest_m) {
            trough_m[to] = trough_m[to].min(trough_m[from]);
            catchment_cells[to] += catchment_cells[from];
            // Level ground is a lake, a survey's sea, or was flattened for a town.
            let [x, y] = heights_m.position_of(from).to_array().map(|along| along as usize);
            if catchment_cells[from] >= least_cells && heights_m.gradient(x, y) != Vec2::ZERO {
                runs_on[from] = true;
                channels.push(from);
            }
        }
    }
    // Each stream runs until it meets water that is already there.
    let mut is_wet = water(drawn, coarse).map(|share| share > 0);
    let follow = |source: usize| {
        let (mut course, mut next) = (Vec::new(), Some(source));
        while let Some(cell) = next {
            course.push(heights_m.position_of(cell) / heights_m.span());
            let was_wet = std::mem::replace(&mut is_wet[cell], true);
            next = drainage.receiver(cell).filter(|_| runs_on[cell] && !was_wet);
        }
        course
    };
    let fewest_points = ((0.01 * heights_m.span().max_element()) as usize).max(3);
    let courses = channels.into_iter().map(follow).filter(|course| course.len() >= fewest_points);
    courses.map(|course| steadied(&course)).collect()
}

/// How much of each sample of `ground` the `rivers` cover, up to 255.
pub(crate) fn water(rivers: &[River], ground: &Heightfield) -> Grid<u8> {
    let radius = |width_m: f32| (0.5 * width_m / ground.cell_m).max(0.6) + 0.5;
    painted(rivers, ground, radius, |distance, radius| radius - distance)
}

/// From 255 on the `rivers` to 0 beyond their damp ground.
pub(crate) fn riverside(rivers: &[River], ground: &Heightfield) -> Grid<u8> {
    let reach = (DAMP_REACH * ground.heights_m.span().max_element()).max(2.0);
    painted(rivers, ground, |_| reach, |distance, reach| 0.8 * smoothstep(reach, 0.0, distance))
}

/// The greatest `share(distance, radius)` at each sample, where `radius(width_m)` is in cells too.
fn painted(
    rivers: &[River],
    ground: &Heightfield,
    radius: impl Fn(f32) -> f32,
    share: impl Fn(f32, f32) -> f32,
) -> Grid<u8> {
    let mut paint = Grid::filled(ground.heights_m.size(), 0_u8);
    for River { points_m, widths_m, .. } in rivers {
        for (ends_m, &width_m) in points_m.array_windows().zip(widths_m) {
            let ([from, to], radius) =
                (ends_m.map(|end_m| Vec2::new(end_m.x, end_m.z) / ground.cell_m), radius(width_m));
            let (first, last) = (from.min(to) - radius, (from.max(to) + radius).min(paint.span()));
            let along = (to - from) / from.distance_squared(to).max(1e-6);
            for y in first.y as usize..=last.y as usize {
                for x in first.x as usize..=last.x as usize {
                    let offset = Vec2::new(x as f32, y as f32) - from;
                    let distance = offset.distance(offset.dot(along).clamp(0.0, 1.0) * (to - from));
                    paint[(x, y)] = paint[(x, y)].max((255.0 * share(distance, radius)) as u8);
                }
            }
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
    fn a_drawn_river_takes_the_place_of_the_stream_and_stays_on_the_map() {
        let drawn = [-0.2, 0.0, 0.8].map(|south| Vec2::new(0.5, south)).into();
        let [river] = &Runoff::of(&Terrain { rivers: vec![drawn], ..valley() }).rivers[..] else {
            panic!("not one river")
        };
        assert!(river.is_drawn && river.points_m.len() == 2);
    }
}
