//! Continents from close by.

use super::*;

#[test]
fn a_continents_ranges_are_steep_from_close_by_and_its_plains_are_not() {
    let map = Map::new(
        Settings { extent_m: Vec2::splat(400_000.0), ..Settings::default() },
        [Stroke::through(Ridge, [[0.2, 0.3], [0.8, 0.3]])],
    );
    let slope = |south_m: f64| {
        let corner_m = DVec2::new(200_000.0, south_m);
        build(&map.document, &map.ground, Footprint::between([corner_m, corner_m + 10_000.0], [401; 2]))
            .ground
            .heights_m
            .steepness()
            .mean()
            / 25.0
    };
    let [range, plain] = [slope(118_000.0), slope(340_000.0)];
    assert!((0.3..0.9).contains(&range) && plain < 0.1, "{range} and {plain}");
    assert!(top_m(&map.heights_m(1025)) < 1.01 * map.document.sketch.settings.peak_height_m());
}

#[test]
fn a_wide_map_keeps_the_height_of_a_ridge_and_has_a_ragged_coast_that_drowns_no_land() {
    let mut ridge = Stroke::through(Ridge, [[0.35, 0.5], [0.65, 0.5]]);
    ridge.points.iter_mut().for_each(|point| point.height_m = Some(2000.0));
    let settings = Settings { extent_m: Vec2::splat(1e6), ..Settings::default() };
    let map = Map::new(settings, [ring(StrokeKind::Coast, Vec2::splat(0.5), 0.35), ridge]);
    let (heights_m, leeway_m) = (map.heights_m(1025), 0.05 * settings.peak_height_m());
    for west in (380..630).step_by(16) {
        let crest_m = top_m(&heights_m.cropped([west, 500], [16, 25]));
        assert!((crest_m - 2000.0).abs() < leeway_m, "{crest_m} at {west}");
    }
    let smooth_m = map.ground.heights_m.resampled_bounded([1025; 2]);
    let share = |was_land: bool| {
        smooth_m
            .zip(&heights_m, |was_m, is_m| f32::from((was_m > 0.0) == was_land && (is_m > 0.0) != was_land))
            .mean()
    };
    assert!(share(true) < 1e-5 && (0.001..0.02).contains(&share(false)), "{} {}", share(true), share(false));
}

#[test]
fn a_window_of_a_continent_has_the_valleys_of_a_larger_one_and_they_drain() {
    let map = Map::new(
        Settings { extent_m: Vec2::splat(400_000.0), ..Settings::default() },
        [Stroke::through(Ridge, [[0.2, 0.3], [0.8, 0.3]])],
    );
    let level = Footprint::whole(Vec2::splat(400_000.0), [4097; 2]);
    let [large_m, small_m] = [([2000, 1100], 301), ([2137, 1171], 90)].map(|(corner, side)| {
        build(&map.document, &map.ground, level.part(corner, [side; 2])).ground.heights_m
    });
    let gap_m = (&large_m.cropped([137, 71], [90; 2]) - &small_m).map(f32::abs).range().1;
    assert!(gap_m < 0.01, "{gap_m}");
    let (relief_m, pond_m) = (large_m.detail(4.0).rms(), large_m.pond_depths(None).mean());
    assert!(relief_m > 25.0 && pond_m < 0.02 * relief_m, "{pond_m} of water in {relief_m} of relief");
}

#[test]
fn a_narrow_peak_on_a_continent_is_cut_by_valleys_and_keeps_its_height_and_its_reach() {
    let plain = Map::new(Settings { extent_m: Vec2::splat(400_000.0), ..Settings::default() }, []);
    let mut peak = Stroke { width_m: Some(20_000.0), ..Stroke::through(Peak, [[0.25, 0.25]]) };
    peak.points[0].height_m = Some(3000.0);
    let reach_m = narrow_reach_m(&Arc::new(peak.clone()), &plain.document.sketch.settings);
    let window =
        Footprint::whole(Vec2::splat(400_000.0), [4097; 2]).part([1024 - 150, 1024 - 50], [651, 101]);
    let [before_m, after_m] =
        [&plain, &plain.with(peak)].map(|map| build(&map.document, &map.ground, window).ground.heights_m);
    assert!((top_m(&after_m) - 3000.0).abs() < 90.0, "{}", top_m(&after_m));
    let flank_m = after_m.detail(4.0).cropped([100, 10], [35, 80]).rms();
    assert!(flank_m > 30.0, "{flank_m} m of relief");
    let beyond = 150 + (reach_m / window.cell_m()) as usize;
    assert!(moved(&before_m, &after_m).iter().all(|at| at.x * 650.0 < beyond as f32));
}

#[test]
fn an_island_in_a_lake_has_the_detail_of_any_other_hill() {
    let peak =
        Stroke { width_m: Some(14_000.0), rise_m: Some(1000.0), ..Stroke::through(Peak, [[0.5, 0.5]]) };
    let (settings, lake) = (
        Settings { extent_m: Vec2::splat(200_000.0), ..Settings::default() },
        ring(Lake, Vec2::splat(0.5), 0.1),
    );
    let [ashore_m, island_m] = [vec![peak.clone()], vec![lake, peak]].map(|strokes| {
        let (map, top) = (
            Map::new(settings, strokes),
            Footprint::between([97_000.0, 103_000.0].map(DVec2::splat), [129; 2]),
        );
        build(&map.document, &map.ground, top).ground.heights_m.detail(3.0).cropped([10; 2], [109; 2]).rms()
    });
    assert!(island_m > 0.7 * ashore_m, "{island_m} against {ashore_m} m");
}

#[test]
fn a_low_cliff_across_a_continent_keeps_its_rise() {
    let plain = Map::new(Settings { extent_m: Vec2::splat(400_000.0), ..Settings::default() }, []);
    let line = Stroke::through(StrokeKind::Cliff, [[0.1, 0.1], [0.9, 0.9]]);
    let cliff = plain.with(Stroke { width_m: Some(12.0), rise_m: Some(5.0), ..line });
    let window = Footprint::around([149_900.0, 150_100.0].map(DVec2::splat), 4.0);
    let [before_m, after_m] =
        [&plain, &cliff].map(|map| build(&map.document, &map.ground, window).ground.heights_m);
    let rise_m = (&after_m - &before_m).blurred(2.0).range().1;
    assert!((4.3..6.0).contains(&rise_m), "{rise_m} m");
}

#[test]
fn a_continents_lake_has_a_ragged_shore_and_land_that_stands_above_it() {
    let settings = Settings { extent_m: Vec2::splat(400_000.0), ..Settings::default() };
    let map = Map::new(settings, [ring(Lake, Vec2::splat(0.5), 0.12)]);
    let corners_m = [DVec2::new(236_000.0, 180_000.0), DVec2::new(276_000.0, 220_000.0)];
    let land = build(&map.document, &map.ground, Footprint::between(corners_m, [401; 2]));
    let (lakes, heights_m, level_m) =
        (land.lakes.unwrap(), land.ground.heights_m, map.ground.heights_m[(128, 128)]);
    let shore_cells = |lakes: &Field| lakes.map(|lake| f32::from(lake >= 0.5)).steepness().mean();
    assert!(shore_cells(&lakes) > 1.3 * shore_cells(&lakes.blurred(8.0)));
    let is_wrong = |lake: f32, height_m: f32| {
        f32::from(
            lake > 0.52 && (height_m - level_m).abs() > 0.5
                || (0.2..0.45).contains(&lake) && height_m <= level_m,
        )
    };
    assert!(lakes.zip(&heights_m, is_wrong).mean() < 0.001);
}
