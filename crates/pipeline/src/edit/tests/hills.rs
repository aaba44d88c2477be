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
fn a_stream_that_rose_under_a_narrow_ridge_rises_at_its_foot_and_a_hollow_buries_none() {
    let plain = Map::new(Settings::default(), []);
    let before = plain.built(1025);
    let longest = before.rivers.iter().max_by_key(|stream| stream.stations.len()).unwrap();
    let [source_m, onward_m] = [0, 40].map(|station| longest.stations[station].position_m);
    let across_m = 1500.0 * (onward_m - source_m).normalize().perp();
    let ends = [source_m - across_m, source_m + across_m].map(|end_m| (end_m / plain.side_m()).into());
    let [ridge, hollow] = [250.0, -30.0].map(|rise_m| {
        let stroke = Stroke { width_m: Some(1500.0), rise_m: Some(rise_m), ..Stroke::through(Ridge, ends) };
        plain.with(stroke).built(1025)
    });
    let rise_m = (&ridge.ground.heights_m - &before.ground.heights_m).sample(source_m / before.ground.cell_m);
    assert!(rise_m > 80.0, "{rise_m}");
    let [from_ridge_m, from_hollow_m] = [ridge, hollow].map(|land| {
        land.rivers.iter().map(|it| it.stations[0].position_m.distance(source_m)).fold(f32::MAX, f32::min)
    });
    assert!(
        (450.0..1600.0).contains(&from_ridge_m) && from_hollow_m == 0.0,
        "{from_ridge_m} {from_hollow_m}"
    );
}

#[test]
fn a_narrow_ridge_along_a_stream_strands_none_of_its_tributaries() {
    let plain = Map::new(Settings::default(), []);
    let stranded = |land: &Terrain| {
        let is_joined = |(index, stream): (usize, &ridgeline_terrain::River)| {
            let mouth_m = stream.stations[stream.stations.len() - 1].position_m;
            let others = land.rivers.iter().enumerate().filter(|(other, _)| *other != index);
            others.flat_map(|(_, it)| &it.stations).any(|it| it.position_m.distance(mouth_m) < 100.0)
        };
        land.rivers.iter().enumerate().filter(|&it| !is_joined(it)).count()
    };
    let before = plain.built(513);
    for stream in before.rivers.iter().filter(|stream| stream.stations.len() > 200) {
        let upper_half = stream.stations[..stream.stations.len() / 2].iter().step_by(20);
        let crest = Stroke::through(Ridge, upper_half.map(|it| (it.position_m / plain.side_m()).into()));
        let after = plain.with(Stroke { width_m: Some(1500.0), ..crest }).built(513);
        assert!(stranded(&after) <= stranded(&before));
    }
}

#[test]
fn a_narrow_valley_is_wider_in_some_places_than_in_others() {
    let plain = Map::new(Settings::default(), []);
    let valley = Stroke { width_m: Some(300.0), ..Stroke::through(River, [[0.2, 0.5], [0.8, 0.5]]) };
    let cut_m = &plain.heights_m(1025) - &plain.with(valley).heights_m(1025);
    let widths =
        Field::from_fn([400, 1], |x, _| (490..535).filter(|&y| cut_m[(312 + x, y)] > 0.5).count() as f32);
    let spread = widths.detail(12.0).rms() / widths.mean();
    assert!((14.0..22.0).contains(&widths.mean()) && spread > 0.06, "{} cells, by {spread}", widths.mean());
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
