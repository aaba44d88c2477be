//! How drawn rivers run.

use super::*;

#[test]
fn a_river_runs_to_the_edge_from_whichever_end_it_is_drawn() {
    let (source, mouth) = ([0.4, 0.2], [0.6, 1.0]);
    for points in [[source, mouth], [mouth, source]] {
        assert_runs_downhill(&heights_m(&sketch([line(River, &points)])), source, mouth);
    }
}

#[test]
fn a_rivers_valley_is_as_wide_as_it_is_set() {
    let ridges = [0.1, 0.9].map(|x| line(Ridge, &[[x, 0.1], [x, 0.9]]));
    let uncut_m = heights_m(&sketch(ridges.clone()));
    for width_cells in [40.0, 70.0, 110.0] {
        let width_m = Some(width_cells * Settings::default().cell_m());
        let river = Stroke { width_m, ..line(River, &[[0.5, 0.05], [0.5, 1.0]]) };
        let cut_m = &uncut_m - &heights_m(&sketch(ridges.clone().into_iter().chain([river])));
        let across_m = Field::from_fn([256, 1], |x, _| cut_m.cropped([x, 100], [1, 120]).mean());
        let half_deep_cells = across_m.cells().iter().filter(|&&it| it > 0.5 * across_m.range().1).count();
        assert!(
            (0.45..0.8).contains(&(half_deep_cells as f32 / width_cells)),
            "{half_deep_cells} of {width_cells}"
        );
    }
}

#[test]
fn set_heights_neither_wall_a_wide_valley_off_nor_leave_a_river_without_one() {
    let wide = |heights_m| Stroke {
        width_m: Some(5000.0),
        ..at_heights(line(River, &[[0.5, 0.05], [0.5, 1.0]]), heights_m)
    };
    let ridge = at_heights(line(Ridge, &[[0.05, 0.5], [0.95, 0.5]]), &[2000.0; 2]);
    let crossed_m = heights_m(&sketch([ridge, wide(&[])]));
    assert!(at(&crossed_m, [0.54, 0.5]) < 900.0 && at(&crossed_m, [0.75, 0.5]) > 1800.0);
    let valley_m = heights_m(&sketch([wide(&[300.0, 100.0])]));
    let [floor_m, rim_m] = [130, 170].map(|west| valley_m.cropped([west, 100], [4, 100]).mean());
    assert!(rim_m > floor_m + 100.0, "{floor_m} and {rim_m} m");
}

#[test]
fn a_river_cuts_a_gap_through_a_ridge() {
    let heights_m =
        heights_m(&sketch([line(Ridge, &[[0.0, 0.5], [1.0, 0.5]]), line(River, &[[0.5, 0.1], [0.5, 1.0]])]));
    assert_runs_downhill(&heights_m, [0.5, 0.1], [0.5, 1.0]);
    assert!(at(&heights_m, [0.25, 0.5]) > at(&heights_m, [0.5, 0.5]) + 500.0);
}

#[test]
fn rivers_that_join_or_cross_all_run_downhill() {
    let rivers = [[[0.15, 0.3], [0.49, 0.6]], [[0.5, 0.1], [0.5, 1.0]], [[0.85, 0.7], [0.0, 0.85]]];
    let heights_m = heights_m(&sketch(rivers.map(|river| line(River, &river))));
    rivers.into_iter().for_each(|[source, mouth]| assert_runs_downhill(&heights_m, source, mouth));
}

#[test]
fn crossing_rivers_with_set_heights_share_the_lower() {
    let (east, south) = ([[0.1, 0.5], [1.0, 0.5]], [[0.5, 0.1], [0.5, 1.0]]);
    for (east_m, south_m) in [(&[][..], [600.0, 400.0]), (&[500.0, 400.0], [200.0, 100.0])] {
        let heights_m = heights_m(&sketch([
            at_heights(line(River, &east), east_m),
            at_heights(line(River, &south), &south_m),
        ]));
        [east, south].into_iter().for_each(|[source, mouth]| assert_runs_downhill(&heights_m, source, mouth));
    }
}

#[test]
fn a_river_set_below_the_plain_is_led_off_the_map() {
    let heights_m = heights_m(&sketch([at_heights(line(River, &[[0.2, 0.5], [0.5, 0.5]]), &[300.0, 20.0])]));
    assert!((at(&heights_m, [0.5, 0.5]) - 20.0).abs() < 10.0, "{}", at(&heights_m, [0.5, 0.5]));
}

#[test]
fn a_river_drawn_from_a_summit_leaves_it_standing() {
    let heights_m = heights_m(&sketch([
        at_heights(line(Peak, &[[0.5, 0.3]]), &[1500.0]),
        line(River, &[[0.5, 0.305], [0.5, 1.0]]),
    ]));
    assert!((at(&heights_m, [0.5, 0.3]) - 1500.0).abs() < 15.0);
}

#[test]
fn a_ring_of_river_is_led_off_the_map_and_not_silted_up() {
    let heights_m = heights_m(&sketch([ring(River, [0.5, 0.5], 0.28)]));
    let level = heights_m.steepness().map(|rise_m| f32::from(rise_m < 0.02));
    assert!(level.mean() < 0.01, "{}", level.mean());
}

#[test]
fn a_river_has_no_dykes_on_a_wide_map_or_a_low_one() {
    for (extent_m, tallest_peak_m) in [(400_000.0, None), (2e6, None), (16_000.0, Some(60.0))] {
        let mut sketch =
            sketch([line(Coast, &[[0.0, 0.8], [1.0, 0.8]]), line(River, &[[0.5, 0.05], [0.5, 0.8]])]);
        sketch.settings = Settings { extent_m: Vec2::splat(extent_m), tallest_peak_m, ..sketch.settings };
        let [before_m, after_m] =
            [Stage::Network, Stage::Finished].map(|stage| GENERATOR.ground(&sketch, stage).heights_m);
        let raised_m = (&after_m - &before_m).cropped([135, 150], [5, 60]).mean();
        assert!(raised_m < 0.004 * sketch.settings.peak_height_m(), "{raised_m} m on {extent_m} m");
    }
}

#[test]
fn a_ridge_with_set_heights_comes_down_to_a_river_that_crosses_it() {
    let ridge = at_heights(line(Ridge, &[[0.05, 0.5], [0.95, 0.5]]), &[1800.0; 2]);
    let beside = at_heights(line(Ridge, &[[0.56, 0.55], [0.7, 0.7]]), &[1800.0; 2]);
    let sketch = sketch([ridge, beside, line(River, &[[0.5, 0.05], [0.5, 1.0]])]);
    let heights_m = heights_m(&sketch);
    let slope = heights_m.cropped([112, 120], [16, 16]).steepness().range().1 / sketch.settings.cell_m();
    assert!(slope < 2.6, "{slope}");
    for place in [[0.4, 0.5], [0.6, 0.5], [0.56, 0.55]] {
        assert!(at(&heights_m, place) > 1600.0, "{} m at {place:?}", at(&heights_m, place));
    }
}

#[test]
fn a_river_bends_between_the_points_whose_heights_are_set_and_goes_through_them() {
    let mut river = Stroke::through(River, (0..=60).map(|step| [0.5, 0.1 + 0.015 * step as f32]));
    for (index, height_m) in [(0, 600.0), (30, 400.0), (60, 200.0)] {
        river.points[index].height_m = Some(height_m);
    }
    let guide = Guide::of(&sketch([river]));
    let aside = guide.rivers[0].iter().map(|pin| (pin.position.x - 127.5).abs());
    assert!(ridgeline_terrain::quantile(aside, 0.5) > 0.4);
    let middle = Vec2::new(0.5, 0.55) * 255.0;
    assert!(guide.rivers[0].iter().any(|pin| pin.position.distance(middle) < 0.5));
}

#[test]
fn flood_plains_stay_smooth() {
    let sketch = ridge_and_river(Settings::default());
    let [grown, finished] = [Stage::Grown, Stage::Finished].map(|stage| {
        GENERATOR.ground(&sketch, stage).heights_m.steepness().map(|rise_m| rise_m / sketch.settings.cell_m())
    });
    let is_floor = grown.blurred(2.0).map(|slope| slope < 0.03);
    let on_floors = finished.cells().iter().zip(is_floor.cells()).filter(|(_, is_floor)| **is_floor);
    let slopes: Vec<_> = on_floors.map(|(slope, _)| *slope).collect();
    assert!(slopes.len() > 500, "{}", slopes.len());
    let slope = ridgeline_terrain::quantile(slopes, 0.9);
    assert!(slope < 0.07, "{slope}");
}

/// The mean height of the ground that is from 12 to 28 cells to the lower side of a river down the middle, over its bed.
fn lower_side_m(heights_m: &Field, rows: [usize; 2]) -> f32 {
    let mean_m = |west, columns| heights_m.cropped([west, rows[0]], [columns, rows[1] - rows[0]]).mean();
    let bed_m = bed_m(heights_m, [0.5, rows[0] as f32 / 255.0], [0.5, rows[1] as f32 / 255.0]);
    mean_m(100, 16).min(mean_m(140, 16)) - bed_m.iter().sum::<f32>() / bed_m.len() as f32
}

#[test]
fn a_river_that_starts_high_or_is_set_high_lies_in_a_valley() {
    let (coast, river) = (line(Coast, &[[0.0, 0.9], [1.0, 0.9]]), line(River, &[[0.5, 0.2], [0.5, 0.9]]));
    let lake = at_heights(ring(Lake, [0.5, 0.15], 0.08), &[600.0; 41]);
    for strokes in [vec![lake, river.clone()], vec![at_heights(river, &[800.0, 100.0])]] {
        let side_m =
            lower_side_m(&heights_m(&sketch(strokes.into_iter().chain([coast.clone()]))), [120, 190]);
        assert!(side_m > 30.0, "{side_m} m");
    }
}

#[test]
fn a_river_between_a_lake_and_the_edge_flows_as_it_is_drawn_if_it_can() {
    let (lake, shore, edge) = (ring(Lake, [0.5, 0.3], 0.1), [0.5, 0.4], [0.5, 1.0]);
    let high_lake = at_heights(lake.clone(), &[400.0; 41]);
    for (lake, drawn, flow) in [
        (&lake, [shore, edge], [shore, edge]),
        (&lake, [edge, shore], [edge, shore]),
        (&high_lake, [edge, shore], [shore, edge]),
    ] {
        let guide = Guide::of(&sketch([lake.clone(), line(River, &drawn)]));
        assert!(guide.rivers[0][0].position.distance(Vec2::from(flow[0]) * 255.0) < 10.0, "{drawn:?}");
    }
}
