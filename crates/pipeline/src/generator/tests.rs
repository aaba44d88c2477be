//! What holds for any drawing.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use ridgeline_document::StrokeKind::{self, Basin, Coast, Lake, Peak, Ridge, River};
use ridgeline_document::{Country, Document, Settings, Stroke, Style};
use ridgeline_terrain::{Field, Heightfield, Likeness, Seed};

use super::*;
use crate::build_whole;

static GENERATOR: LazyLock<Generator> = LazyLock::new(|| Generator::new().unwrap());

fn line(kind: StrokeKind, points: &[[f32; 2]]) -> Stroke {
    Stroke::through(kind, points.iter().copied())
}

fn ring(kind: StrokeKind, centre: [f32; 2], radius: f32) -> Stroke {
    let point = |step| (Vec2::from(centre) + radius * Vec2::from_angle(TAU * step as f32 / 40.0)).to_array();
    Stroke::through(kind, (0..=40).map(point))
}

fn at_heights(mut stroke: Stroke, heights_m: &[f32]) -> Stroke {
    stroke.points.iter_mut().zip(heights_m).for_each(|(point, &height_m)| point.height_m = Some(height_m));
    stroke
}

fn sketch(strokes: impl IntoIterator<Item = Stroke>) -> Sketch {
    Sketch { strokes: strokes.into_iter().map(Arc::new).collect(), ..Sketch::default() }
}

fn heights_m(sketch: &Sketch) -> Field {
    GENERATOR.ground(sketch, Stage::Finished).heights_m
}

fn at(field: &Field, position: [f32; 2]) -> f32 {
    field[field.cell_at(Vec2::from(position) * field.span())]
}

/// The lowest ground within three cells to either side, a cell at a time from `from` to `to`.
fn bed_m(heights_m: &Field, from: [f32; 2], to: [f32; 2]) -> Vec<f32> {
    let [from, to] = [from, to].map(|end| Vec2::from(end) * heights_m.span());
    let along = (to - from).normalize();
    let across =
        |step: usize| (-6..=6).map(move |side| from + along * step as f32 + along.perp() * side as f32 / 2.0);
    let lowest_m =
        |step| across(step).map(|position| heights_m.sample(position)).fold(f32::INFINITY, f32::min);
    (0..from.distance(to) as usize).map(lowest_m).collect()
}

#[track_caller]
fn assert_runs_downhill(heights_m: &Field, source: [f32; 2], mouth: [f32; 2]) {
    let (bed_m, (lowest_m, highest_m)) = (bed_m(heights_m, source, mouth), heights_m.range());
    let mut least_m = f32::INFINITY;
    for &level_m in &bed_m {
        least_m = least_m.min(level_m);
        assert!(level_m - least_m < 0.004 * (highest_m - lowest_m), "climbs from {least_m} to {level_m}");
    }
    assert!(bed_m[0] > bed_m[bed_m.len() - 1]);
}

#[track_caller]
fn assert_drains(sketch: &Sketch, heights_m: &Field) {
    assert!(heights_m.cells().iter().all(|height_m| height_m.is_finite()), "{sketch:?}");
    let flood_m = heights_m.pond_depths(Guide::of(sketch).sinks.as_ref());
    assert_eq!(flood_m.range().1, 0.0, "{sketch:?}");
}

#[test]
fn an_empty_canvas_is_low_dry_land() {
    let sketch = Sketch::default();
    let heights_m = heights_m(&sketch);
    let (lowest_m, highest_m) = heights_m.range();
    assert!(lowest_m > 0.0 && highest_m < 0.4 * sketch.settings.peak_height_m(), "{lowest_m} to {highest_m}");
    assert_drains(&sketch, &heights_m);
}

#[test]
fn the_seed_alone_decides_the_land() {
    let mut sketch = sketch([line(Ridge, &[[0.2, 0.3], [0.8, 0.6]])]);
    let first_m = heights_m(&sketch);
    assert_eq!(heights_m(&sketch), first_m);
    sketch.settings.seed += 1;
    assert!((&heights_m(&sketch) - &first_m).rms() > 10.0);
}

#[test]
fn one_dot_is_a_mountain_of_the_tallest_height() {
    let mut sketch = sketch([line(Peak, &[[0.4, 0.6]])]);
    sketch.settings.tallest_peak_m = Some(1500.0);
    let heights_m = heights_m(&sketch);
    assert!((at(&heights_m, [0.4, 0.6]) - 1500.0).abs() < 1.0 && heights_m.range().1 < 1530.0);
}

#[test]
fn heights_that_are_set_are_met_within_three_percent() {
    let strokes = [
        at_heights(line(Ridge, &[[0.1, 0.2], [0.5, 0.25], [0.9, 0.2]]), &[900.0, 1400.0, 700.0]),
        at_heights(line(Ridge, &[[0.1, 0.5], [0.1, 0.7], [0.15, 0.9]]), &[800.0; 3]),
        at_heights(line(Peak, &[[0.8, 0.7]]), &[2100.0]),
        at_heights(line(Peak, &[[0.3, 0.9]]), &[400.0]),
        at_heights(line(River, &[[0.45, 0.45], [0.5, 0.7], [0.5, 1.0]]), &[500.0, 200.0, 40.0]),
    ];
    let heights_m = heights_m(&sketch(strokes.clone()));
    for point in strokes.iter().flat_map(|stroke| &stroke.points) {
        let error_m = heights_m.sample(point.position * heights_m.span()) - point.height_m.unwrap();
        assert!(error_m.abs() < 0.03 * 2100.0, "{point:?} is off by {error_m}");
    }
}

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
fn a_ring_of_ridges_gets_an_outlet_and_keeps_its_hollow() {
    let sketch = sketch([ring(Ridge, [0.5, 0.5], 0.3)]);
    let heights_m = heights_m(&sketch);
    assert_drains(&sketch, &heights_m);
    assert!(at(&heights_m, [0.5, 0.5]) < 0.55 * heights_m.range().1);
}

#[test]
fn a_ring_of_river_is_led_off_the_map_and_not_silted_up() {
    let heights_m = heights_m(&sketch([ring(River, [0.5, 0.5], 0.28)]));
    let level = heights_m.steepness().map(|rise_m| f32::from(rise_m < 0.02));
    assert!(level.mean() < 0.01, "{}", level.mean());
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
        assert!(on_circle(0.3) > 0.0 && on_circle(0.4) < 0.0);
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
fn land_away_from_a_growing_stroke_holds_still() {
    let far_corner_m = |end: [f32; 2]| {
        let strokes =
            [line(Ridge, &[[0.1, 0.35], [0.35, 0.1]]), line(Ridge, &[[0.6, 0.9], [0.8, 0.85], end])];
        heights_m(&sketch(strokes)).cropped([0, 0], [110, 110])
    };
    let (before_m, after_m) = (far_corner_m([0.82, 0.84]), far_corner_m([0.92, 0.7]));
    assert!((&after_m - &before_m).rms() < 0.05 * before_m.detail(4.0).rms());
}

#[test]
fn slopes_are_believable_from_2_km_to_200_km() {
    for (extent_m, believable) in [(2000.0, 0.2..0.8), (20_000.0, 0.2..0.8), (200_000.0, 0.1..0.4)] {
        let mut sketch = sketch([line(Ridge, &[[0.1, 0.5], [0.9, 0.5]])]);
        sketch.settings.extent_m = Vec2::splat(extent_m);
        let slope = heights_m(&sketch).cropped([50, 100], [150, 56]).steepness().mean() / (extent_m / 255.0);
        assert!(believable.contains(&slope), "{slope} across {extent_m} m");
    }
}

#[test]
fn ruggedness_and_style_change_the_texture() {
    let mut sketch = sketch([line(Ridge, &[[0.1, 0.5], [0.9, 0.5]])]);
    let mut texture_m = |ruggedness, style| {
        sketch.settings = Settings { ruggedness, style, ..sketch.settings };
        heights_m(&sketch).detail(3.0)
    };
    let [worn_m, natural_m, jagged_m] =
        [0.0, 0.5, 1.0].map(|ruggedness| texture_m(ruggedness, Style::Natural));
    assert!(1.15 * worn_m.rms() < natural_m.rms() && 1.15 * natural_m.rms() < jagged_m.rms());
    for &style in &Style::ALL[1..] {
        assert!((&texture_m(0.5, style) - &natural_m).rms() > 0.2 * natural_m.rms(), "{style:?}");
    }
}

#[test]
fn a_lone_peak_is_a_mountain_and_not_a_spike_on_a_stump() {
    for style in [Style::Natural, Style::Alpine, Style::Desert] {
        let mut sketch = sketch([line(Peak, &[[0.5, 0.5]])]);
        (sketch.settings.style, sketch.settings.extent_m) = (style, Vec2::splat(20_000.0));
        let heights_m = heights_m(&sketch);
        let drop_m = |cells: f32| {
            let round = (0..32).map(|step| 127.5 + cells * Vec2::from_angle(TAU * step as f32 / 32.0));
            heights_m.range().1 - round.map(|position| heights_m.sample(position)).sum::<f32>() / 32.0
        };
        assert!(drop_m(4.0) < 0.35 * drop_m(16.0), "{style:?}: {} m of {} m", drop_m(4.0), drop_m(16.0));
    }
}

fn scribble(seed: Seed, settings: &Settings) -> Stroke {
    let kind = [Ridge, Ridge, River, River, Peak, Basin, Lake, Coast][seed.below(8)];
    // Coarse steps, so that points often coincide, and lie on the border or beyond it.
    let point = |index| [0, 1].map(|axis| seed.nth(index).nth(axis).below(15) as f32 / 10.0 - 0.2);
    let mut stroke = Stroke::through(kind, (0..=seed.named("points").below(5) as u64).map(point));
    stroke = stroke.with_bulk([0.25, 1.0, 3.0][seed.named("size").below(3)], settings);
    for (index, point) in (0..).zip(&mut stroke.points) {
        let seed = seed.named("heights").nth(index);
        point.height_m = (seed.below(4) == 0).then(|| 4000.0 * seed.nth(0).uniform() - 500.0);
    }
    stroke
}

#[test]
fn any_scribble_on_any_map_gives_bounded_land_that_drains() {
    for case in 0..60 {
        let seed = Seed::new(case);
        let mut sketch = Sketch::default();
        let extents_m = [[16e3, 16e3], [100.0, 100.0], [2e6, 2.5e5], [3e3, 7e3]];
        sketch.settings.extent_m = extents_m[seed.named("extent").below(4)].into();
        sketch.settings.sea_level_m = [0.0, 0.0, -300.0, 900.0][seed.named("sea").below(4)];
        sketch.settings.style = Style::ALL[seed.named("style").below(Style::ALL.len())];
        let scribbles = (0..[1, 2, 5, 40][seed.below(4)])
            .map(|index| Arc::new(scribble(seed.nth(index), &sketch.settings)));
        sketch.strokes = scribbles.filter(|stroke| !stroke.is_narrow(&sketch.settings)).collect();
        let heights_m = heights_m(&sketch);
        assert_drains(&sketch, &heights_m);
        let ((lowest_m, highest_m), top_m) = (heights_m.range(), sketch.settings.peak_height_m().max(3500.0));
        assert!(lowest_m > -2000.0 && highest_m < 1.5 * top_m, "case {case}: {lowest_m} to {highest_m}");
    }
}

fn ridge_and_river(settings: Settings) -> Sketch {
    Sketch {
        settings,
        ..sketch([line(Ridge, &[[0.1, 0.3], [0.9, 0.3]]), line(River, &[[0.1, 0.75], [1.0, 0.75]])])
    }
}

#[test]
fn a_range_has_foothills_and_its_plain_has_valleys() {
    let heights_m = heights_m(&sketch([line(Ridge, &[[0.1, 0.15], [0.9, 0.15]])]));
    let [range_m, foothills_m, plain_m] =
        [45, 100, 205].map(|north| heights_m.detail(4.0).cropped([50, north], [150, 25]).rms());
    assert!(range_m > 1.3 * foothills_m && foothills_m > 1.3 * plain_m, "{range_m} {foothills_m} {plain_m}");
    assert!(plain_m > 0.07 * range_m, "{plain_m} against {range_m}");
}

#[test]
fn grown_valleys_drain_before_any_repair() {
    let grown_m = GENERATOR.ground(&ridge_and_river(Settings::default()), Stage::Grown).heights_m;
    let (depth_m, relief_m) = (grown_m.pond_depths(None).mean(), grown_m.detail(4.0).rms());
    assert!(depth_m < 0.02 * relief_m, "{depth_m} against {relief_m}");
}

#[test]
fn a_small_map_has_fewer_valleys_across_it_and_a_continent_has_more() {
    let [small, usual, wide] = [1500.0, 16_000.0, 400_000.0].map(|extent_m| {
        let sketch = ridge_and_river(Settings { extent_m: Vec2::splat(extent_m), ..Settings::default() });
        let document = Document { sketch, ..Document::default() };
        let heights_m = build_whole(&document, &GENERATOR.follow(&document, None), [513; 2]).ground.heights_m;
        heights_m.detail(1.5).rms() / heights_m.detail(12.0).rms()
    });
    assert!(1.1 * small < usual && 1.1 * usual < wide, "{small} {usual} {wide}");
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
fn a_round_hill_has_no_pimple_for_a_summit() {
    let mut hill = sketch([line(Peak, &[[0.5, 0.5]])]);
    hill.settings.style = Style::Hills;
    let heights_m = heights_m(&hill);
    let around_m = |cells: f32| {
        (0..16)
            .map(|step| heights_m.sample(128.0 + cells * Vec2::from_angle(0.393 * step as f32)))
            .sum::<f32>()
            / 16.0
    };
    let [top, flank] = [[0.0, 4.0], [16.0, 20.0]].map(|[near, far]| around_m(near) - around_m(far));
    assert!(top < 1.5 * flank, "it falls {top} m at the top, and {flank} m on its flank");
}

fn canyon(strokes: impl IntoIterator<Item = Stroke>) -> Sketch {
    Sketch { settings: Settings { style: Style::Canyon, ..Settings::default() }, ..sketch(strokes) }
}

#[test]
fn a_canyon_has_long_side_canyons_in_a_level_top() {
    let canyon = canyon([line(River, &[[0.0, 0.5], [1.0, 0.5]])]);
    let (heights_m, relief_m) = (heights_m(&canyon), canyon.settings.peak_height_m());
    let [top_m, bottom_m] = [0.8, 0.02]
        .map(|share| ridgeline_terrain::quantile(heights_m.cropped([30, 78], [196, 1]).into_cells(), share));
    assert!(top_m - bottom_m > 0.08 * relief_m, "50 cells from the river, it spans {bottom_m} to {top_m} m");
    let level = heights_m.steepness().map(|rise_m| f32::from(rise_m < 0.05 * canyon.settings.cell_m()));
    assert!(level.mean() > 0.4, "{}", level.mean());
}

#[test]
fn a_mesa_beside_a_canyon_keeps_its_set_height_and_a_high_river_has_a_canyon() {
    let ridge = at_heights(line(Ridge, &[[0.1, 0.6], [0.25, 0.9]]), &[1800.0, 1600.0]);
    let mesa_m = heights_m(&canyon([ridge, line(River, &[[0.1, 0.1], [0.4, 0.4], [0.5, 0.7], [0.8, 1.0]])]));
    assert!(mesa_m.range().1 < 1880.0 && at(&mesa_m, [0.25, 0.9]) > 1540.0, "{:?}", mesa_m.range());
    let high_m = heights_m(&canyon([at_heights(line(River, &[[0.5, 0.0], [0.5, 1.0]]), &[1000.0, 900.0])]));
    assert!(high_m.cropped([160, 100], [20, 60]).mean() > 1080.0);
}

#[test]
fn a_river_that_is_set_to_sea_level_crosses_its_delta_above_the_sea() {
    let river = at_heights(line(River, &[[0.5, 0.1], [0.5, 0.81]]), &[500.0, 0.0]);
    let guide = Guide::of(&sketch([line(Coast, &[[0.0, 0.8], [1.0, 0.8]]), river]));
    let mouth = guide.rivers[0].iter().rfind(|pin| pin.value > 0.0).unwrap();
    assert!(mouth.position.y > 0.81 * 255.0 + 2.0, "{}", mouth.position);
}

#[test]
fn a_mesa_has_bays_and_headlands() {
    let heights_m = heights_m(&canyon([line(Peak, &[[0.5, 0.5]])]));
    let half_way_m = 0.5 * (heights_m.range().1 + at(&heights_m, [0.5, 0.1]));
    let radii = Field::from_fn([48, 1], |step, _| {
        let way = Vec2::from_angle(TAU * step as f32 / 48.0);
        (0..80).filter(|&cells| heights_m.sample(127.5 + cells as f32 * way) > half_way_m).count() as f32
    });
    let (least, most) = radii.range();
    assert!(most > 1.6 * least && least > 10.0, "its radius is {least} to {most} cells");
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
fn slopes_run_on_to_the_edge_of_the_map() {
    let grown_m = GENERATOR.ground(&sketch([line(Ridge, &[[0.0, 0.1], [1.0, 0.1]])]), Stage::Grown).heights_m;
    let rise_m =
        |y: usize| (&grown_m.cropped([0, y + 1], [256, 1]) - &grown_m.cropped([0, y], [256, 1])).rms();
    assert!(rise_m(0) > 0.3 * rise_m(4), "{} m at the edge, {} m inside", rise_m(0), rise_m(4));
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
fn a_map_takes_after_the_place_that_it_is_like() {
    let like = |fineness: f32, steep: f32| Likeness {
        fineness,
        sharpness: 0.0,
        evenness: 0.0,
        valley_spacing: -fineness,
        roughness: [0.15 * steep, steep],
        slope: 0.8 * steep,
    };
    let [fine, broad, gentle] = [like(1.5, 0.7), like(-1.5, 0.7), like(0.0, 0.2)].map(|like| {
        let sketch = ridge_and_river(Settings { like: Some(like), ..Settings::default() });
        Likeness::of(&Heightfield { heights_m: heights_m(&sketch), cell_m: sketch.settings.cell_m() })
            .unwrap()
    });
    assert!(
        fine.fineness > broad.fineness + 2.0 && fine.valley_spacing < broad.valley_spacing - 1.0,
        "{fine:?} {broad:?}"
    );
    assert!(
        gentle.slope < 0.65 * fine.slope && gentle.roughness[1] < 0.6 * fine.roughness[1],
        "{gentle:?} {fine:?}"
    );
}

#[test]
fn a_region_has_its_style_in_one_pass_and_leaves_far_land_alone() {
    let plain = ridge_and_river(Settings::default());
    let mut mixed = plain.clone();
    let country = Country { style: Some(Style::Canyon), ..Country::default() };
    let east = line(StrokeKind::Region, &[[0.65, -0.2], [1.2, -0.2], [1.2, 1.2], [0.65, 1.2]]);
    mixed.strokes.push(Arc::new(Stroke { country, ..east }));
    let (mixed_m, plain_m) = (heights_m(&mixed), heights_m(&plain));
    assert_drains(&mixed, &mixed_m);
    assert!(at(&mixed_m, [0.85, 0.97]) > 2.0 * at(&plain_m, [0.85, 0.97]));
    let west = |field: &Field| field.cropped([0, 0], [60, 256]);
    assert!((&west(&mixed_m) - &west(&plain_m)).rms() < 0.3 * west(&plain_m).detail(4.0).rms());
}
