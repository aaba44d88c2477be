//! Narrow peaks and ridges.

use ridgeline_terrain::Patch;

use super::*;

#[test]
fn a_narrow_peak_on_a_stream_is_whole_and_the_stream_ends_at_its_foot() {
    let plain = Map::new(Settings::default(), [Stroke::through(Ridge, [[0.1, 0.2], [0.9, 0.2]])]);
    let streams = |map: &Map| map.built(513).rivers;
    let longest = streams(&plain).into_iter().max_by_key(|stream| stream.stations.len()).unwrap();
    let place_m = longest.stations[longest.stations.len() / 2].position_m;
    let place = place_m / plain.side_m();
    let map = plain.with(Stroke {
        width_m: Some(1200.0),
        rise_m: Some(300.0),
        ..Stroke::through(Peak, [place.into()])
    });
    let rise_m = (&map.heights_m(1025) - &plain.heights_m(1025)).sample(1024.0 * place);
    assert!((rise_m - 300.0).abs() < 20.0, "{rise_m}");
    assert!(
        streams(&map).iter().flat_map(|it| &it.stations).all(|it| it.position_m.distance(place_m) > 350.0)
    );
}

#[test]
fn a_stream_that_rose_under_a_narrow_ridge_rises_at_its_foot_and_cuts_no_quarry() {
    let plain = Map::new(Settings::default(), []);
    let before = plain.built(1025);
    let sources = before.rivers.iter().map(|stream| stream.stations[0].position_m / plain.side_m());
    let source = sources.min_by(|a, b| (*a - 0.5).length().total_cmp(&(*b - 0.5).length())).unwrap();
    let ends = [-0.1, 0.1].map(|east| (source + east * Vec2::X).into());
    let ridge = Stroke { width_m: Some(1500.0), rise_m: Some(250.0), ..Stroke::through(Ridge, ends) };
    let after = plain.with(ridge).built(1025);
    let rise_m = (&after.ground.heights_m - &before.ground.heights_m).sample(1024.0 * source);
    assert!(rise_m > 60.0, "{rise_m}");
    let mut stations = after.rivers.iter().flat_map(|stream| &stream.stations);
    assert!(stations.all(|it| it.position_m.distance(source * plain.side_m()) > 300.0));
}

#[test]
fn a_narrow_peak_has_spurs_and_its_set_height_and_a_knoll_is_round() {
    let plain = Map::new(Settings::default(), []);
    for (width_m, spreads) in [(1500.0, 0.15..0.6), (25.0, 0.0..0.1)] {
        let place = Vec2::new(0.313, 0.377);
        let corners_m = [-0.5, 0.5].map(|side| (place * plain.side_m() + side * width_m).as_dvec2());
        let window = Footprint::around(corners_m, f64::from(width_m) / 100.0);
        let built = |map: &Map| {
            let heights_m = build(&map.document, &map.ground, window).ground.heights_m;
            Patch { footprint: window, heights_m }
        };
        let (before, middle_m) = (built(&plain), place * plain.side_m());
        let top_m = before.height_at_m(middle_m) + 0.4 * width_m;
        let peak = Stroke::through(Peak, [place.into()]).with_top(Some(top_m));
        let after = built(&plain.with(Stroke { width_m: Some(width_m), ..peak }));
        let miss_m = after.height_at_m(middle_m) - top_m;
        assert!(miss_m.abs() < 0.015 * 0.4 * width_m, "{miss_m} m on {width_m} m");
        let rises_m = Field::from_fn([63, 1], |step, _| {
            let at_m = middle_m + 0.25 * width_m * Vec2::from_angle(0.1 * step as f32);
            after.height_at_m(at_m) - before.height_at_m(at_m)
        });
        let spread = rises_m.map(|rise_m| rise_m / rises_m.mean() - 1.0).rms();
        assert!(spreads.contains(&spread), "{spread} on {width_m} m");
    }
}
