use glam::Vec2;

use super::*;
use crate::{Field, Footprint, Patch};

const EXTENT_M: Vec2 = Vec2::splat(2560.0);

/// 129² samples 20 m apart, with a valley down the middle whose floor is `floor_cells` wide to either side.
fn valley(slope: f32, floor_cells: f32) -> Patch {
    let height_m = |x: usize, y| {
        let aside = x.abs_diff(64) as f32;
        10.0 + 20.0 * slope * (128 - y) as f32 + 0.01 * aside + 6.0 * (aside - floor_cells).max(0.0)
    };
    Patch::whole(Vec2::splat(2560.0), Field::from_fn([129, 129], height_m))
}

fn drawn_down(ground: &Patch) -> Vec<River> {
    let watershed = Watershed::new(ground, EXTENT_M, 0.0, true);
    let beds = watershed.beds_along(&[Vec2::new(1280.0, 2560.0), Vec2::new(1280.0, 0.0)], RiverKind::Drawn);
    watershed.rivers(beds)
}

/// Its length over the distance between its ends.
fn sinuosity(river: &River) -> f32 {
    let length_m: f32 =
        river.stations.array_windows().map(|[a, b]| a.position_m.distance(b.position_m)).sum();
    length_m / river.stations[0].position_m.distance(river.mouth().position_m)
}

#[test]
fn a_river_runs_downhill_and_widens_whichever_way_it_was_drawn() {
    let river = &drawn_down(&valley(0.05, 0.0))[0];
    assert!(river.kind == RiverKind::Drawn && river.stations[0].position_m.y < 200.0);
    assert!(river.stations.is_sorted_by(|a, b| a.level_m >= b.level_m && a.width_m <= b.width_m));
    assert!(river.mouth().width_m > 1.5 * river.stations[0].width_m);
}

#[test]
fn a_river_meanders_on_a_plain_and_not_in_a_gorge() {
    let [plain, gorge] =
        [valley(0.003, 12.0), valley(0.08, 0.0)].map(|ground| sinuosity(&drawn_down(&ground)[0]));
    assert!(plain > 1.15 && gorge < 1.03, "{plain} and {gorge}");
}

#[test]
fn a_valley_has_one_stream_that_ends_at_the_sea() {
    let rivers = Watershed::new(&valley(0.05, 0.0), EXTENT_M, 40.0, false).rivers(Vec::new());
    let [stream] = &rivers[..] else { panic!("{} streams", rivers.len()) };
    assert!(stream.stations.iter().all(|station| (station.position_m.x - 1280.0).abs() < 1.0));
    assert!((stream.mouth().position_m.y - 1960.0).abs() < 25.0, "{:?}", stream.mouth());
}

#[test]
fn no_stream_climbs_out_of_a_dammed_valley() {
    let mut ground = valley(0.05, 0.0);
    let dam_m = Field::from_fn([129, 129], |_, y| (60.0 - 12.0 * y.abs_diff(100) as f32).max(0.0));
    ground.heights_m = &ground.heights_m + &dam_m;
    let rivers = Watershed::new(&ground, EXTENT_M, 0.0, true).rivers(Vec::new());
    let is_wet = |south_m: f32| {
        let mut stations = rivers.iter().flat_map(|river| &river.stations);
        stations.any(|station| station.position_m.distance(Vec2::new(1280.0, south_m)) < 20.0)
    };
    assert_eq!([1500.0, 1950.0].map(is_wet), [true, false]);
}

#[test]
fn gullies_drain_the_hollows() {
    let bumps_m = crate::Seed::new(3).white_noise([40, 40]).resampled([129, 129]);
    let mut ground = valley(0.1, 64.0);
    ground.heights_m.update(&bumps_m, |height_m, bump_m| height_m + 4.0 * bump_m);
    let before_m = ground.heights_m.pond_depths(None).mean();
    open(&Watershed::new(&ground, EXTENT_M, 0.0, true).gullies(&[]), &mut ground, 0.0);
    let after_m = ground.heights_m.pond_depths(None).mean();
    assert!(after_m < 0.7 * before_m, "{before_m} became {after_m}");
}

#[test]
fn a_bed_is_as_wide_as_its_river_and_never_rises_on_any_samples() {
    let coarse = valley(0.003, 12.0);
    let rivers = drawn_down(&coarse);
    for size in [[9, 9], [100, 300], [1281, 1281]] {
        let mut ground = coarse.resampled(Footprint::whole(Vec2::splat(2560.0), size));
        carve(&rivers, &mut ground, 0.0);
        keep_downhill(&rivers, &mut ground, 0.0);
        let under = |at: &Station| {
            ground.heights_m[ground.heights_m.cell_at(ground.footprint.cells_at(at.position_m))]
        };
        assert!(rivers[0].stations.iter().map(under).is_sorted_by(|above, below| above >= below), "{size:?}");
        if size[0] > 1000 {
            for &[station, next] in rivers[0].stations[200..500].array_windows().step_by(10) {
                let across = (next.position_m - station.position_m).normalize().perp();
                let is_wet = |aside_m: &i16| {
                    ground.height_at_m(station.position_m + f32::from(*aside_m) * across)
                        < station.level_m + 0.1
                };
                let wet_m = (-12..=12).filter(is_wet).count() as f32;
                assert!((0.5..2.0).contains(&(wet_m / station.width_m)), "{wet_m} m of {station:?}");
            }
        }
    }
}

#[test]
fn a_clipped_river_runs_right_up_to_the_edges() {
    let station =
        |east_m: f32| Station { position_m: Vec2::new(east_m, 5.0), level_m: -east_m, ..Station::default() };
    let river = River { kind: RiverKind::Drawn, stations: [-100.0, 4.0, 300.0].map(station).into() };
    let [part] = &river.clipped([Vec2::ZERO, Vec2::splat(10.0)])[..] else { panic!("not one part") };
    assert_eq!(part.stations.iter().map(|it| it.level_m.round()).collect::<Vec<_>>(), [0.0, -4.0, -10.0]);
    assert!(river.clipped([Vec2::splat(6.0), Vec2::splat(10.0)]).is_empty());
}

#[test]
fn a_steep_tributary_is_level_with_its_trunk_where_their_beds_touch() {
    let line = |from_m: Vec2, step_m: Vec2, level_m: fn(f32) -> f32| {
        let station = |step: u8| {
            let (position_m, level_m) = (from_m + f32::from(step) * step_m, level_m(step.into()));
            Station { position_m, level_m, brink_m: level_m, width_m: 30.0 }
        };
        River { kind: RiverKind::Drawn, stations: (0..=40).map(station).collect() }
    };
    let mut confluences = confluence::Confluences::new(80.0);
    confluences.add(&line(Vec2::new(1000.0, 0.0), Vec2::new(0.0, 20.0), |_| 100.0));
    let mut tributary = line(Vec2::new(600.0, 0.0), Vec2::splat(10.0), |step| 260.0 - 4.0 * step);
    assert!(confluences.join(&mut tributary, 5.0).is_some());
    let touching: Vec<_> = tributary.stations.iter().filter(|it| it.position_m.x > 975.0).collect();
    assert!(!touching.is_empty() && touching.iter().all(|it| it.level_m < 100.01), "{touching:?}");
}
