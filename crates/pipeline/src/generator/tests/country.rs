//! Styles, scales and likenesses.

use super::*;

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
fn a_range_has_foothills_and_its_plain_has_valleys() {
    let heights_m = heights_m(&sketch([line(Ridge, &[[0.1, 0.15], [0.9, 0.15]])]));
    let [range_m, foothills_m, plain_m] =
        [45, 100, 205].map(|north| heights_m.detail(4.0).cropped([50, north], [150, 25]).rms());
    assert!(range_m > 1.3 * foothills_m && foothills_m > 1.3 * plain_m, "{range_m} {foothills_m} {plain_m}");
    assert!(plain_m > 0.07 * range_m, "{plain_m} against {range_m}");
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

#[test]
fn a_ridge_meets_the_heights_that_are_set_at_its_ends() {
    let ends = [[0.2, 0.4], [0.8, 0.6]];
    let mut sketch = sketch([at_heights(line(Ridge, &ends), &[900.0, 1100.0])]);
    for seed in 1..=3 {
        sketch.settings.seed = seed;
        let heights_m = heights_m(&sketch);
        for (end, set_m) in ends.into_iter().zip([900.0, 1100.0]) {
            let miss = (at(&heights_m, end) - set_m).abs() / sketch.settings.peak_height_m();
            assert!(miss < 0.03, "{miss} with seed {seed}");
        }
    }
}
