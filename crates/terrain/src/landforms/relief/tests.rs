use super::*;
use crate::{Heightfield, Station, slopes_deg};

const MIDDLE_M: Vec2 = Vec2::splat(1000.0);

/// A plain that falls to the sea in the south, at 1800 m.
fn plain(footprint: Footprint) -> Patch {
    Patch { footprint, heights_m: charted(&footprint, |at_m, _| 0.02 * (1800.0 - at_m.y)) }
}

fn around(rivers: &[River]) -> Surroundings<'_> {
    Surroundings {
        land: &plain,
        rivers,
        spares_streams: false,
        lakes: None,
        beaches: &|_| Vec::new(),
        sea_level_m: 0.0,
        finest_cell_m: 0.0,
    }
}

fn laid(relief: impl Into<Arc<Relief>>) -> Patch {
    let mut ground = plain(Footprint::whole(Vec2::splat(2000.0), [1001; 2]));
    Relief::lay([&relief.into()].into_iter(), &mut ground);
    ground
}

fn ring_m(radius_m: f32) -> Vec<Vec2> {
    (0..24)
        .map(|step| MIDDLE_M + radius_m * Vec2::from_angle(step as f32 * std::f32::consts::TAU / 24.0))
        .collect()
}

fn southward(from_m: f32) -> River {
    let station = |south_m: f32| {
        let level_m = 0.02 * (1800.0 - south_m);
        Station { position_m: Vec2::new(1000.0, south_m), level_m, brink_m: level_m, width_m: 6.0 }
    };
    let stations = (0..).map(|step| from_m + 5.0 * step as f32).take_while(|&it| it < 1800.0).map(station);
    River { kind: RiverKind::Drawn, stations: stations.collect() }
}

const EASTWARD_M: [Vec2; 2] = [Vec2::new(400.0, 1000.0), Vec2::new(1600.0, 1000.0)];

#[test]
fn a_cliff_is_high_on_its_left_and_has_a_steep_face_over_talus() {
    let cliff = Relief::cliffs(&EASTWARD_M, 50.0, 400.0, &around(&[])).remove(0);
    let [north_m, south_m] = [-60.0, 70.0].map(|aside_m| cliff.rise_at_m(MIDDLE_M + aside_m * Vec2::Y));
    assert!((north_m - 50.0).abs() < 6.0 && south_m == 0.0, "{north_m} and {south_m} m");
    let slopes_deg = slopes_deg(&laid(cliff)).cropped([500, 470], [1, 60]);
    let talus = slopes_deg.cells().iter().filter(|slope_deg| (15.0..42.0).contains(*slope_deg)).count();
    assert!(slopes_deg.range().1 > 60.0 && talus > 5, "{slopes_deg:?}");
}

#[test]
fn a_river_falls_over_a_cliff_into_a_pool_and_keeps_a_gorge_through_a_plateau() {
    let levels_m = |relief: &Relief, river: &River| -> Vec<f32> {
        river.stations.iter().map(|it| it.level_m + relief.rise_at_m(it.position_m)).collect()
    };
    let rivers = [southward(300.0)];
    let cliff = Relief::cliffs(&EASTWARD_M, 50.0, 400.0, &around(&rivers)).remove(0);
    let plateau = Relief::plateau(&ring_m(300.0), 80.0, None, &around(&rivers));
    let [over_m, through_m] = [&cliff, &plateau].map(|relief| levels_m(relief, &rivers[0]));
    for levels_m in [&over_m, &through_m] {
        assert!(levels_m.array_windows().all(|[above_m, below_m]| *below_m < above_m + 1.0), "{levels_m:?}");
    }
    assert!(over_m.windows(6).any(|run_m| run_m[0] - run_m[5] > 40.0), "{over_m:?}");
    assert_eq!((cliff.pools.len(), plateau.pools.len()), (1, 0));

    let footprint = Footprint::whole(Vec2::splat(2000.0), [2001; 2]).part([900; 2], [200; 2]);
    let mut water = Field::filled(footprint.size, 0.0);
    cliff.pools[0].0.fill(&mut water, &footprint);
    let wet: Vec<_> = (0..200).filter(|&south| water[(100, south)] > 0.5).collect();
    assert!(wet.len() > 20 && wet.array_windows().all(|[a, b]| a + 1 == *b), "{wet:?}");
    let above_m = cliff.rise_at_m(footprint.position_m((100, wet[0] - 15)));
    assert!(above_m > 20.0, "the pool is not under the fall: {above_m} m");
}

#[test]
fn a_sea_cliff_dams_no_stream() {
    let streams = [River { kind: RiverKind::Stream, ..southward(300.0) }];
    let line_m = [Vec2::new(400.0, 1800.0), Vec2::new(1600.0, 1800.0)];
    let cliff =
        Relief::sea_cliff(&line_m, 300.0, 40.0, &Surroundings { spares_streams: true, ..around(&streams) });
    let levels_m: Vec<_> =
        streams[0].stations.iter().map(|it| it.level_m + cliff.rise_at_m(it.position_m)).collect();
    assert!(levels_m.array_windows().all(|[above_m, below_m]| *below_m < above_m + 1.0), "{levels_m:?}");
    assert!(
        levels_m[levels_m.len() - 1] < 2.0 && cliff.rise_at_m(Vec2::new(800.0, 1750.0)) > 35.0,
        "{levels_m:?}"
    );
}

#[test]
fn a_plateau_is_nearly_level_at_its_height() {
    let ground = laid(Relief::plateau(&ring_m(300.0), 80.0, Some(120.0), &around(&[])));
    let (lowest_m, highest_m) = ground.heights_m.cropped([420; 2], [160; 2]).range();
    assert!(
        lowest_m > 115.0 && highest_m < 125.0 && highest_m - lowest_m > 0.5,
        "{lowest_m} to {highest_m} m"
    );
}

#[test]
fn a_volcano_has_a_crater_and_gullies() {
    let volcano = Relief::volcano(MIDDLE_M, 1600.0, 300.0, &around(&[]));
    let around_m = |radius_m: f32| {
        let way = |step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 720.0);
        (0..720).map(|step| volcano.rise_at_m(MIDDLE_M + radius_m * way(step))).collect::<Vec<_>>()
    };
    let top_m = (5..20).flat_map(|step| around_m(10.0 * step as f32)).fold(0.0, f32::max);
    assert!((top_m - 300.0).abs() < 10.0 && volcano.rise_at_m(MIDDLE_M) < 250.0, "{top_m} m");
    assert!(around_m(400.0).array_windows().filter(|[a, b, c]| b < a && b < c).count() > 12);
}

#[test]
fn dunes_slip_away_from_the_wind() {
    for (bearing_deg, sign) in [(270.0, -1.0), (90.0, 1.0)] {
        let ground = laid(Relief::dunes(&ring_m(600.0), 10.0, bearing_deg, &around(&[])));
        let slopes =
            Field::from_fn([200; 2], |x, y| sign * ground.heights_m.gradient(400 + x, 400 + y).x / 2.0);
        let (stoss, slip) = slopes.range();
        assert!((0.5..0.75).contains(&slip) && stoss > -0.35, "{stoss} and {slip}");
    }
}

#[test]
fn each_shore_has_its_own_slope_and_leaves_the_next_stretch() {
    let (line_m, around) = ([Vec2::new(300.0, 1800.0), Vec2::new(900.0, 1800.0)], around(&[]));
    let shores = [
        Relief::beach(&line_m, 200.0, &around),
        Relief::rocks(&line_m, 200.0, 8.0, &around),
        Relief::sea_cliff(&line_m, 300.0, 40.0, &around),
    ]
    .map(Arc::new);
    let [beach, rocks, cliff] = shores
        .each_ref()
        .map(|it| slopes_deg(&laid(Arc::clone(it))).cropped([250, 870], [100, 40]).range().1);
    assert!(beach < 4.0 && rocks > 25.0 && cliff > 60.0, "{beach}, {rocks} and {cliff} degrees");
    assert!(
        shores
            .iter()
            .all(|shore| Relief::rise_of_m(std::slice::from_ref(shore), Vec2::new(1400.0, 1780.0)) == 0.0)
    );
}

#[test]
fn a_sea_cliff_stands_to_its_ends_and_soon_falls_away_past_them() {
    let straight_m = [Vec2::new(600.0, 1800.0), Vec2::new(1400.0, 1800.0)];
    let backward_m = crate::spaced(&[straight_m[1], straight_m[0]], 30.0);
    for line_m in [&straight_m[..], &backward_m] {
        let cliff = Relief::sea_cliff(line_m, 400.0, 40.0, &around(&[]));
        let [at_ends_m, past_m] = [400.0, 640.0].map(|aside_m| {
            [-aside_m, aside_m].map(|east_m| cliff.rise_at_m(Vec2::new(1000.0 + east_m, 1750.0)))
        });
        assert!(at_ends_m.iter().all(|&rise_m| rise_m > 35.0), "{at_ends_m:?}");
        assert!(past_m.iter().all(|&rise_m| rise_m < 0.1), "{past_m:?}");
    }
    let short =
        Relief::sea_cliff(&[Vec2::new(990.0, 1800.0), Vec2::new(1010.0, 1800.0)], 400.0, 40.0, &around(&[]));
    assert!(short.rise_at_m(Vec2::new(1000.0, 1750.0)) > 35.0);
}

#[test]
fn stretches_of_shore_that_overlap_are_no_higher_or_lower_than_one() {
    let (line_m, around) = ([Vec2::new(300.0, 1800.0), Vec2::new(900.0, 1800.0)], around(&[]));
    for shore in [Relief::beach(&line_m, 200.0, &around), Relief::sea_cliff(&line_m, 300.0, 40.0, &around)]
        .map(Arc::new)
    {
        let [once_m, twice_m] =
            [1, 2].map(|times| Relief::rise_of_m(&vec![Arc::clone(&shore); times], Vec2::new(600.0, 1750.0)));
        assert!(once_m > 0.3 && (twice_m - once_m).abs() < 0.01, "{once_m} and {twice_m} m");
    }
}

#[test]
fn a_stamp_is_turned_and_scaled() {
    let hill = |x: usize, y: usize| {
        500.0 + (100.0 - 12.0 * Vec2::new(x as f32 - 32.0, y as f32 - 20.0).length()).max(0.0)
    };
    let map = Heightfield { heights_m: Field::from_fn([65; 2], hill), cell_m: 25.0 };
    let stamp = Relief::stamp(&map, MIDDLE_M, 800.0, 90.0, None, &around(&[]));
    // Its hill lies to the north, so a quarter turn takes that east. At half the width it has half the height.
    let [east_m, north_m] = [Vec2::X, Vec2::NEG_Y].map(|way| stamp.rise_at_m(MIDDLE_M + 150.0 * way));
    assert!((east_m - 50.0).abs() < 5.0 && north_m.abs() < 3.0, "{east_m} and {north_m} m");
}

#[test]
fn a_long_low_cliff_keeps_its_height_all_along() {
    let straight_m = |end_m: Vec2| vec![Vec2::splat(100.0), end_m];
    let mut loop_m = ring_m(900.0);
    loop_m.push(loop_m[0]);
    for line_m in [straight_m(Vec2::new(3900.0, 100.0)), straight_m(Vec2::splat(12_000.0)), loop_m] {
        let cliffs: Vec<_> =
            Relief::cliffs(&line_m, 5.0, 12.0, &around(&[])).into_iter().map(Arc::new).collect();
        assert!(cliffs.iter().all(|cliff| !cliff.unites), "it would sink into a plateau under it");
        let (places_m, ends) = (crate::spaced(&line_m, 7.0), if line_m.len() == 2 { 3 } else { 0 });
        for &[at_m, next_m] in places_m[ends..places_m.len() - ends].array_windows() {
            let left = -(next_m - at_m).normalize().perp();
            let behind_m = (0..24).map(|step| Relief::rise_of_m(&cliffs, at_m + 0.5 * step as f32 * left));
            let top_m = behind_m.fold(0.0, f32::max);
            assert!((3.3..6.0).contains(&top_m), "{top_m} m at {at_m}");
        }
    }
}

#[test]
fn a_river_has_a_bed_across_a_beach() {
    let mut rivers = [southward(300.0)];
    rivers[0].stations.iter_mut().for_each(|station| station.brink_m += 1.0);
    let ground = laid(Relief::beach(&EASTWARD_M.map(|end_m| end_m.with_y(1800.0)), 250.0, &around(&rivers)));
    let [bed_m, bank_m] = [1000.0, 1040.0].map(|east_m| ground.height_at_m(Vec2::new(east_m, 1785.0)));
    assert!(bank_m - bed_m > 0.9, "{bed_m} and {bank_m} m");
}
