//! The surfaces of the sea, the lakes and the rivers, as a mesh.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Field, Grid, Patch, River, lerp};

use crate::rivers;

/// The ground under a lake, a river or a surveyed sea is at the level of its water, so their surfaces lie this far over it.
const LIFT_M: f32 = 0.15;
/// A narrower river has no bed of its own among the samples, and shows only as a colour.
const LEAST_WIDTH_CELLS: f32 = 0.5;

/// The water on some ground, whose positions it shares.
pub struct WaterBodies<'a> {
    /// Ground at or below this is under the sea.
    pub sea_level_m: f32,
    /// How much of each sample is lake.
    pub lakes: Option<Field>,
    /// They may run beyond the ground.
    pub rivers: &'a [River],
}

impl WaterBodies<'_> {
    /// The samples of `ground` that hold lakes and rivers in: their shores and their beds.
    pub fn edges(&self, ground: &Patch) -> Grid<bool> {
        let wide: Vec<_> = self.wide_rivers(ground).collect();
        let mut edges = rivers::water(&wide, &ground.footprint).map(|level| level > 0);
        if let Some(lakes) = &self.lakes {
            let shares = lakes.map(|lake| f32::from(lake > 0.5)).blurred(0.7);
            edges.update(&shares, |is_bed, share| is_bed || (0.05..0.95).contains(&share));
        }
        edges
    }

    /// Its surface over `ground`. Each quad is counter-clockwise from above.
    pub fn quads(&self, ground: &Patch) -> Vec<[Vec3; 4]> {
        let [columns, rows] = ground.footprint.size;
        let level = |first, last, level_m| {
            let [least, most] = [first, last].map(|at| ground.footprint.position_m(at));
            [least, least.with_y(most.y), most, most.with_y(least.y)].map(|at_m| at_m.extend(level_m).xzy())
        };
        let has_sea = ground.heights_m.range().0 <= self.sea_level_m;
        let mut quads = Vec::from_iter(
            has_sea.then(|| level((0, 0), (columns - 1, rows - 1), self.sea_level_m + LIFT_M)),
        );
        for (lakes, y) in self.lakes.iter().flat_map(|lakes| (0..rows - 1).map(move |y| (lakes, y))) {
            let lake_m = |x| {
                let wet = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
                    .into_iter()
                    .filter(|&at| lakes[at] > 0.5);
                Some((
                    x,
                    wet.map(|at| ground.heights_m[at])
                        .reduce(f32::min)
                        .filter(|&it| it > self.sea_level_m)?,
                ))
            };
            let cells: Vec<_> = (0..columns - 1).filter_map(lake_m).collect();
            for run in cells.chunk_by(|a, b| a.0 + 1 == b.0 && (a.1 - b.1).abs() < LIFT_M) {
                let level_m = run.iter().map(|cell| cell.1).fold(f32::MAX, f32::min);
                quads.push(level((run[0].0, y), (run[run.len() - 1].0 + 1, y + 1), level_m + LIFT_M));
            }
        }
        self.wide_rivers(ground).for_each(|river| quads.extend(self.ribbon(&river, ground)));
        quads
    }

    fn wide_rivers(&self, ground: &Patch) -> impl Iterator<Item = River> {
        let (least_m, corners_m) =
            (LEAST_WIDTH_CELLS * ground.footprint.cell_m(), ground.footprint.corners_m());
        let wide = self
            .rivers
            .iter()
            .flat_map(move |river| river.parts(|station| station.width_m >= least_m).collect::<Vec<_>>());
        wide.flat_map(move |river| river.clipped(corners_m.map(|corner_m| corner_m.as_vec2())))
    }

    /// Level from bank to bank, and down the bed a cell at a time.
    fn ribbon(&self, river: &River, ground: &Patch) -> Vec<[Vec3; 4]> {
        let cell_m = ground.footprint.cell_m();
        let steps = river.stations.array_windows().flat_map(|&[from, to]| {
            let count = (from.position_m.distance(to.position_m) / cell_m).ceil() as usize;
            let shares = (0..count).map(move |step| step as f32 / count as f32);
            shares
                .map(move |it| (from.position_m.lerp(to.position_m, it), lerp(from.width_m, to.width_m, it)))
        });
        let line: Vec<_> = steps.chain(river.stations.last().map(|it| (it.position_m, it.width_m))).collect();
        let banks = |index: usize| {
            let (middle_m, width_m) = line[index];
            let along = line[(index + 2).min(line.len() - 1)].0 - line[index.saturating_sub(2)].0;
            let aside_m = 0.5 * width_m.max(cell_m) * along.normalize_or_zero().perp();
            let level_m = ground.surface_m(middle_m) + LIFT_M;
            [middle_m - aside_m, middle_m + aside_m].map(|at_m| at_m.extend(level_m).xzy())
        };
        let is_open = |at_m: Vec2| {
            let lake = self.lakes.as_ref().map_or(0.0, |lakes| lakes.sample(ground.footprint.cells_at(at_m)));
            lake < 0.5 && ground.surface_m(at_m) > self.sea_level_m
        };
        let quad = |index| {
            let ([left, right], [next_left, next_right]) = (banks(index - 1), banks(index));
            [left, right, next_right, next_left]
        };
        (1..line.len()).filter(|&index| is_open(line[index - 1].0)).map(quad).collect()
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{RiverKind, Station};

    use super::*;

    #[test]
    fn the_sea_a_lake_and_a_wide_river_face_up_at_their_own_levels() {
        let is_lake = |x: usize, y: usize| (30..35).contains(&x) && (30..35).contains(&y);
        let heights_m = Field::from_fn([41; 2], |x, y| if is_lake(x, y) { 20.0 } else { x as f32 - 5.0 });
        let ground = Patch::whole(Vec2::splat(400.0), heights_m);
        let river = |south_m, width_m| River {
            kind: RiverKind::Drawn,
            stations: [200.0, 10.0]
                .map(|east_m| Station {
                    position_m: Vec2::new(east_m, south_m),
                    width_m,
                    ..Station::default()
                })
                .into(),
        };
        let lakes = Some(Field::from_fn([41; 2], |x, y| is_lake(x, y).into()));
        let quads = WaterBodies { sea_level_m: 0.0, lakes, rivers: &[river(100.0, 20.0), river(200.0, 1.0)] }
            .quads(&ground);
        assert!(quads.iter().all(|[a, b, c, _]| (b - a).cross(c - a).y > 0.0));
        assert_eq!(quads[0][2], Vec3::new(400.0, LIFT_M, 400.0));
        let (lake, river): (Vec<_>, Vec<_>) =
            quads[1..].iter().flatten().partition(|at_m: &&Vec3| at_m.z > 250.0);
        assert!(!lake.is_empty() && lake.iter().all(|at_m: &&Vec3| at_m.y == 20.0 + LIFT_M));
        assert!(
            !river.is_empty()
                && river
                    .iter()
                    .all(|at_m: &&Vec3| (9.99..10.01).contains(&(at_m.z - 100.0).abs()) && at_m.x > 39.0)
        );
    }
}
