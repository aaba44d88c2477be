//! Cutting ground whose cells are wider than a hillside into the valleys that those cells can hold.
//!
//! Large streams keep their beds. From them the ground is built again up each lesser stream, which is steeper the less it
//! drains (Flint, 1974). So the new valleys branch from the old ones, and crests are where the sides of two meet.
//!
//! The numbers were set by eye, and so that 23 km of a continent has the octaves of a survey.

use glam::Vec2;

use crate::envelope::Envelope;
use crate::{Drainage, Field, Grid, Link, Patch, Seed, lerp, levelled_off, smoothstep};

/// Even level ground counts as this steep.
const LEAST_SLOPE: f32 = 0.002;
/// Ground that is gentler than hills is steepened less, by this power of the ratio, so that plains stay plains.
const HILLY_SLOPE: f32 = 0.15;
const PLAIN_POWER: f32 = 0.16;
const SLOPE_BLUR_CELLS: f32 = 1.2;
/// What a hillside's slope levels off at.
const STEEPEST_SLOPE: f32 = 0.8;
/// A stream begins to keep its bed at the first of these catchments, and keeps it wholly from the second.
const TRUNK_CELLS: [f32; 2] = [15.0, 80.0];
/// The land stays between the highest and the lowest ground this near, so that summits and rivers keep their heights.
const ENVELOPE_CELLS: usize = 5;
/// Divides move in each, as one stream captures the next.
const ROUNDS: i32 = 2;
/// Hard rock stands steeper. This is the spread of the log of that, and the blur of its noise.
const HARDNESS: f32 = 0.25;
const HARDNESS_BLUR_CELLS: f32 = 3.0;
/// Water gathers into a stream over about this distance. Above that, a hillside is straight.
const HILLSIDE_M: f32 = 300.0;
/// The height of the bumps that turn water aside, against the fall across a cell. Each round halves them.
const BUMPS: f32 = 0.35;
/// This share of a dam is cut through, and the rest silts up, at this share of the ground's slope.
const BREACHING: f32 = 0.8;
const SILT_FALL: f32 = 0.02;
/// Where one valley's side stands over the next, it slumps to the first of these times a hillside's slope. A floor
/// slumps to the second.
const SLUMP_SLOPES: [f32; 2] = [1.4, 0.25];
const SLUMP_CELLS: usize = 2;
/// A valley's floor is up to this deep, against a hillside's rise across a cell, and this steep across.
const FLOOR_DEPTH: f32 = 0.8;
const FLOOR_SLOPE: f32 = 0.04;
/// It begins at the first of these catchments, and under the first of these shares of a hillside's slope. By the
/// second it is whole.
const FLOORED_CELLS: [f32; 2] = [20.0, 80.0];
const FLOORED_SLOPES: [f32; 2] = [0.12, 0.03];
/// The blur by which soil creeps in a round.
const CREEP_CELLS: f32 = 0.4;
/// Rills that are finer than this blur run straight along the grid, and are taken out.
const RILL_CELLS: f32 = 0.7;
/// What is cut or built up is given back over this width, so that the land keeps its mean height.
const REBOUND_CELLS: f32 = 5.0;
/// Valleys are pushed aside by about this much, by noise of this blur, or they would run in eight directions.
const BEND_CELLS: f32 = 0.5;
const BEND_BLUR_CELLS: f32 = 1.6;

/// How far it moves each sample of `ground`, whose new hillsides are `steepening` times as steep as it is. Streams end at
/// `water`, which stays where it is.
pub(crate) fn dissection_m(ground: &Patch, water: &Grid<bool>, steepening: f32, seed: Seed) -> Field {
    let (Patch { footprint, heights_m: before_m }, [west, north]) = (ground, ground.footprint.corner());
    let noise = Grid::from_fn(footprint.size, |x, y| seed.noise_at([west + x as isize, north + y as isize]));
    let [bumps, hardness, east, south] = [0, 1, 2, 3].map(|channel| noise.map(|noise| noise[channel]));
    let rock = Rock::of(ground, steepening, &hardness.smoothed_noise(HARDNESS_BLUR_CELLS));
    let (bumps_m, envelope) =
        (&bumps * &rock.fall_m, Envelope::of(before_m, ENVELOPE_CELLS).over_water(before_m, water));
    let on_land = |change_m: Field| change_m.zip(water, |change_m, is_water| f32::from(!is_water) * change_m);

    let heights_m = (0..ROUNDS).fold(before_m.clone(), |heights_m, round| {
        let share = BUMPS * 0.5_f32.powi(round);
        let routed_m = heights_m.zip(&bumps_m, |height_m, bump_m| height_m + share * bump_m);
        let [rock_m, floor_m] = rock.rebuilt(heights_m, &Drainage::of(&routed_m, Some(water)));
        let mut heights_m = rock.slumped(rock_m, SLUMP_SLOPES[0]);
        if round + 1 == ROUNDS {
            heights_m.update(&rock.slumped(floor_m, SLUMP_SLOPES[1]).blurred(1.0), f32::max);
        }
        let change_m = (&heights_m.blurred(CREEP_CELLS) - before_m).detail(REBOUND_CELLS);
        before_m + &on_land(envelope.eased(&change_m))
    });
    let heights_m = &heights_m - &heights_m.detail(RILL_CELLS).detail(RILL_CELLS);
    let [east, south] = [east, south].map(|noise| noise.smoothed_noise(BEND_BLUR_CELLS));
    on_land(Field::from_fn(footprint.size, |x, y| {
        let aside = BEND_CELLS * Vec2::new(east[(x, y)], south[(x, y)]);
        heights_m.sample_cubic(Vec2::new(x as f32, y as f32) + aside) - before_m[(x, y)]
    }))
}

/// How steeply some ground can stand. Each rise is that across a cell.
struct Rock {
    /// Of the ground as it was.
    fall_m: Field,
    /// Of a hillside, if no slope were too steep.
    free_m: Field,
    steepest_m: f32,
    hillside_m: Field,
    /// The catchment of a hillside.
    hillside_cells: f32,
}

impl Rock {
    fn of(Patch { footprint, heights_m }: &Patch, steepening: f32, hardness: &Field) -> Self {
        let (cell_m, steepest_m) = (footprint.cell_m(), STEEPEST_SLOPE * footprint.cell_m());
        let fall_m =
            heights_m.steepness().blurred(SLOPE_BLUR_CELLS).map(|fall_m| fall_m + LEAST_SLOPE * cell_m);
        let free_m = fall_m.zip(hardness, |fall_m, hardness| {
            let hilliness = (fall_m / (HILLY_SLOPE * cell_m)).min(1.0).ln();
            steepening * fall_m * (HARDNESS * hardness + PLAIN_POWER * hilliness).exp()
        });
        Self {
            hillside_m: free_m.map(|free_m| levelled_off(free_m, steepest_m)),
            hillside_cells: (HILLSIDE_M / cell_m).powi(2).max(1.0),
            fall_m,
            free_m,
            steepest_m,
        }
    }

    /// `heights_m` built again up each stream of `drainage`, and the level of the silt in its valleys.
    fn rebuilt(&self, mut heights_m: Field, drainage: &Drainage) -> [Field; 2] {
        let catchment = drainage.catchment_cells();
        heights_m.update(&drainage.breached(heights_m.clone()), |dam_m, cut_m| lerp(dam_m, cut_m, BREACHING));
        let mut floor_m = heights_m.clone();
        for link @ Link { from, to } in drainage.downstream().rev() {
            let (length, cells, hillside_m) =
                (drainage.length_cells(link), catchment[from], self.hillside_m[from]);
            let graded_m = self.free_m[from] / (1.0 + (cells - 1.0) / self.hillside_cells).sqrt();
            let built_m = length * levelled_off(graded_m, self.steepest_m);
            let kept_m = (heights_m[from] - heights_m[to]).max(length * SILT_FALL * self.fall_m[from]);
            let rise_m =
                lerp(built_m, kept_m, smoothstep(TRUNK_CELLS[0].sqrt(), TRUNK_CELLS[1].sqrt(), cells.sqrt()));
            heights_m[from] = heights_m[to] + rise_m;

            let silting = smoothstep(FLOORED_CELLS[0], FLOORED_CELLS[1], cells)
                * smoothstep(FLOORED_SLOPES[0], FLOORED_SLOPES[1], rise_m / hillside_m);
            let own_m =
                if silting > 0.0 { heights_m[from] + silting * FLOOR_DEPTH * hillside_m } else { f32::MIN };
            floor_m[from] =
                own_m.max(floor_m[to] + FLOOR_SLOPE * hillside_m * f32::from(cells < FLOORED_CELLS[0]));
        }
        [heights_m, floor_m]
    }

    /// `heights_m`, no steeper than this `share` of a hillside.
    fn slumped(&self, heights_m: Field, share: f32) -> Field {
        heights_m.slumped(&self.hillside_m.map(|hillside_m| share * hillside_m), SLUMP_CELLS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELL_M: f32 = 500.0;

    /// A plane that rises eastward out of the sea.
    fn dissected(slope: f32) -> [Field; 2] {
        let before_m = Field::from_fn([81; 2], |x, _| slope * CELL_M * (x as f32 - 8.0));
        let (ground, sea) =
            (Patch::whole(Vec2::splat(80.0 * CELL_M), before_m.clone()), before_m.map(|it| it <= 0.0));
        [dissection_m(&ground, &sea, 4.0, Seed::new(1)), before_m]
    }

    #[test]
    fn a_plane_gets_valleys_that_drain_and_keeps_its_height_and_its_sea() {
        let [change_m, before_m] = dissected(0.1);
        assert!(change_m.rms() > 40.0 && change_m.mean().abs() < 0.1 * change_m.rms(), "{}", change_m.rms());
        assert_eq!(change_m.cropped([0, 0], [9, 81]).range(), (0.0, 0.0));
        assert!((&before_m + &change_m).pond_depths(None).mean() < 0.02 * change_m.rms());
    }

    #[test]
    fn a_plain_is_cut_less_than_in_proportion() {
        let [plain_m, hills_m] = [0.01, 0.05].map(|slope| dissected(slope)[0].rms());
        assert!(4.0 * plain_m < hills_m, "{plain_m} against {hills_m}");
    }
}
