//! Coasts, lakes and basins.

use super::*;

#[test]
fn stray_coast_strokes_and_their_order_change_no_shore() {
    let strokes = [
        ring(Coast, [0.5, 0.5], 0.1),
        line(Coast, &[[0.03, 0.1], [0.03, 0.16]]),
        line(Coast, &[[-0.5, 0.2], [-0.5, 0.8]]),
        ring(Coast, [0.5, 0.5], 0.3),
    ];
    let heights_m = heights_m(&sketch(strokes));
    assert_eq!([0.5, 0.7, 0.9].map(|x| at(&heights_m, [x, 0.5]) > 0.0), [false, true, false]);
}

#[test]
fn a_lake_across_a_ridge_has_shores_and_no_wall() {
    let strokes = [line(Ridge, &[[0.1, 0.5], [0.9, 0.5]]), ring(Lake, [0.5, 0.5], 0.12)];
    let heights_m = heights_m(&sketch(strokes));
    let (lake_m, highest_m) = (at(&heights_m, [0.5, 0.5]), heights_m.range().1);
    for shore in [0.35, 0.65] {
        assert!(at(&heights_m, [shore, 0.5]) - lake_m < 0.5 * (highest_m - lake_m));
    }
}

#[test]
fn one_loop_of_coast_is_an_island_whose_river_reaches_the_sea() {
    let river = [[0.5, 0.5], [0.5, 0.84]];
    let heights_m =
        heights_m(&sketch([ring(Coast, [0.5, 0.5], 0.35), line(Peak, &[[0.5, 0.4]]), line(River, &river)]));
    for step in 0..32 {
        let on_circle =
            |radius: f32| at(&heights_m, (0.5 + radius * Vec2::from_angle(TAU * step as f32 / 32.0)).into());
        // A bay may reach about 15 cells inland.
        assert!(on_circle(0.28) > 0.0 && on_circle(0.4) < 0.0);
    }
    assert_runs_downhill(&heights_m, river[0], river[1]);
}

#[test]
fn the_smallest_loop_of_coast_is_an_island_and_one_off_the_map_leaves_only_sea() {
    for radius in [0.002, 0.005, 0.012] {
        let heights_m = heights_m(&sketch([ring(Coast, [0.3, 0.3], 0.2), ring(Coast, [0.8, 0.8], radius)]));
        assert!(at(&heights_m, [0.8, 0.8]) > 0.0 && at(&heights_m, [0.84, 0.8]) < 0.0, "{radius}");
    }
    let inland_sea = sketch([ring(Coast, [0.5, 0.5], 0.4), ring(Coast, [0.5, 0.5], 0.014)]);
    assert!(at(&heights_m(&inland_sea), [0.5, 0.5]) < 0.0);
    assert!(heights_m(&sketch([Stroke::open_sea()])).range().1 < 0.0);
}

#[test]
fn a_shore_from_edge_to_edge_has_the_sea_on_its_empty_side() {
    for (land_x, sea_x) in [(0.15, 0.8), (0.8, 0.15)] {
        let heights_m =
            heights_m(&sketch([line(Coast, &[[0.35, 0.01], [0.4, 0.98]]), line(Peak, &[[land_x, 0.2]])]));
        assert!(at(&heights_m, [land_x, 0.8]) > 0.0 && at(&heights_m, [sea_x, 0.8]) < 0.0);
    }
}

#[test]
fn basins_are_level_and_only_lakes_hold_water() {
    let strokes =
        [ring(Lake, [0.3, 0.5], 0.1), at_heights(line(Basin, &[[0.7, 0.4], [0.7, 0.6]]), &[150.0; 2])];
    let Ground { heights_m, lakes, .. } = GENERATOR.ground(&sketch(strokes), Stage::Finished);
    let (lakes, lake_m) = (lakes.unwrap(), at(&heights_m, [0.3, 0.5]));
    assert_eq!([at(&heights_m, [0.35, 0.45]), at(&heights_m, [0.7, 0.5])], [lake_m, 150.0]);
    assert!(at(&lakes, [0.3, 0.5]) > 0.99 && at(&lakes, [0.7, 0.5]) == 0.0);
    let shore_is_high = heights_m.zip(&lakes, |height_m, lake| lake == 0.0 || height_m >= lake_m);
    assert!(!shore_is_high.cells().contains(&false));
}

#[test]
fn a_shore_crosses_between_its_samples_however_steep_or_flat_the_land_is() {
    for (extent_m, has_peak) in [(400_000.0, true), (400_000.0, false), (4000.0, true)] {
        let peak = has_peak.then(|| line(Peak, &[[0.5, 0.5]]));
        let mut island = sketch([ring(Coast, [0.5; 2], 0.15)].into_iter().chain(peak));
        island.settings.extent_m = Vec2::splat(extent_m);
        let heights_m = heights_m(&island);
        let crossings =
            heights_m.cells().array_windows().filter(|[west_m, east_m]| (*west_m > 0.0) != (*east_m > 0.0));
        let toward_land = crossings.map(|[west_m, east_m]| -west_m.min(*east_m) / (west_m - east_m).abs());
        let median = ridgeline_terrain::quantile(toward_land, 0.5);
        assert!((0.35..0.65).contains(&median), "{median} of the way at {extent_m} m");
    }
}

#[test]
fn a_beach_spares_a_set_ridge_and_a_peak_beside_it_moves_no_shore() {
    let (coast, spit) =
        (ring(Coast, [0.5; 2], 0.3), at_heights(line(Ridge, &[[0.6, 0.5], [0.79, 0.5]]), &[500.0; 2]));
    assert!(at(&heights_m(&sketch([coast.clone(), spit])), [0.79, 0.5]) > 350.0);
    let heights_m = heights_m(&sketch([coast, at_heights(line(Peak, &[[0.79, 0.5]]), &[600.0])]));
    assert!((at(&heights_m, [0.79, 0.5]) - 600.0).abs() < 1.0 && at(&heights_m, [0.85, 0.5]) < -1.0);
}

#[test]
fn a_river_that_is_set_to_sea_level_crosses_its_delta_above_the_sea() {
    let river = at_heights(line(River, &[[0.5, 0.1], [0.5, 0.81]]), &[500.0, 0.0]);
    let guide = Guide::of(&sketch([line(Coast, &[[0.0, 0.8], [1.0, 0.8]]), river]));
    let mouth = guide.rivers[0].iter().rfind(|pin| pin.value > 0.0).unwrap();
    assert!(mouth.position.y > 0.81 * 255.0 + 2.0, "{}", mouth.position);
}

#[test]
fn a_shore_is_ragged_near_its_line_and_a_long_river_builds_a_delta() {
    let shore = line(Coast, &[[0.0, 0.8], [1.0, 0.8]]);
    let heights_m =
        heights_m(&sketch([shore, line(River, &[[0.5, 0.05], [0.5, 0.8]]), line(Peak, &[[0.2, 0.5]])]));
    let beyond_line = |x: usize| (0..256).rfind(|&y| heights_m[(x, y)] > 0.0).unwrap() as f32 - 0.8 * 255.0;
    let plain = Field::from_fn([90, 1], |x, _| beyond_line(5 + x));
    assert!(
        plain.mean().abs() < 2.5 && (0.8..4.0).contains(&plain.detail(12.0).rms()),
        "{:?}",
        plain.cells()
    );
    let reach_cells = (118..138).map(beyond_line).fold(f32::MIN, f32::max);
    // It is a fan, and not a pier.
    let width_cells = (100..156).filter(|&x| beyond_line(x) > 0.3 * reach_cells).count() as f32;
    assert!(reach_cells >= 5.0 && width_cells > 2.0 * reach_cells, "{reach_cells} by {width_cells} cells");
}

#[test]
fn a_lake_has_arms_that_drown_no_other_stroke_and_a_basin_has_none() {
    let farthest_cells = |strokes: Vec<Stroke>| {
        let flats = Guide::of(&sketch(strokes)).flats.unwrap();
        let cells = (0..flats.cells().len()).filter(|&cell| flats[cell].is_some());
        cells.map(|cell| flats.position_of(cell).distance(Vec2::splat(127.5))).fold(0.0, f32::max)
            - 0.15 * 255.0
    };
    let [lake, basin] = [Lake, Basin].map(|kind| ring(kind, [0.5; 2], 0.15));
    let [open, hemmed, basin] =
        [vec![lake.clone()], vec![lake, ring(Ridge, [0.5; 2], 0.2)], vec![basin]].map(farthest_cells);
    assert!((10.0..24.0).contains(&open) && hemmed < 10.0 && basin < 6.0, "{open} {hemmed} {basin}");
}

#[test]
fn the_sea_deepens_away_from_a_steep_shore_with_no_moat() {
    let strokes = [line(Coast, &[[0.0, 0.6], [1.0, 0.6]]), line(Ridge, &[[0.0, 0.5], [1.0, 0.5]])];
    let heights_m = heights_m(&sketch(strokes));
    let offshore_cells = heights_m.map(|height_m| height_m > 0.0).distance_cells(8);
    let depths_m = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|cells| {
        let at = heights_m.cells().iter().zip(offshore_cells.cells()).filter(|(_, it)| it.round() == cells);
        ridgeline_terrain::quantile(at.map(|(height_m, _)| -height_m), 0.5)
    });
    assert!(depths_m.array_windows().all(|[near_m, far_m]| far_m - near_m > 2.0), "{depths_m:?}");
}

#[test]
fn no_arm_of_a_high_lake_reaches_a_basin_beside_it() {
    let basin = line(Basin, &[[0.61, 0.2], [0.61, 0.8]]).with_bulk(2.0, &Settings::default());
    let mut sketch = sketch([at_heights(ring(Lake, [0.35, 0.5], 0.15), &[900.0]), basin]);
    for seed in 0..8 {
        sketch.settings.seed = seed;
        let level_m = at(&Guide::of(&sketch).heights_m, [0.61, 0.5]);
        assert!(level_m < 400.0, "{level_m} m with seed {seed}");
    }
}
