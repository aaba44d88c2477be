use glam::DVec2;
use ridgeline_document::{
    Document, Effect, Ground, Lock, Retouch, Road, Stroke, StrokeKind, Texture, Waters,
};
use ridgeline_scenery::TileBlock;
use ridgeline_terrain::{RiverKind, Seed};

use super::*;
use crate::{TileCache, build, build_whole};

const PATH: [Vec2; 2] = [Vec2::new(0.3, 0.5), Vec2::new(0.5, 0.5)];

fn hills(seed: u64) -> Ground {
    let waves = Seed::new(seed).waves();
    let height_m = |x, y| 300.0 * seed as f32 + 80.0 * waves.at(Vec2::new(x as f32, y as f32), 30.0, 3);
    Ground::new(Default::default(), Field::from_fn([256, 256], height_m), "test")
}

fn built(ground: &Ground, effects: &[Effect], samples: usize) -> Field {
    let retouch = |effect: &Effect| Arc::new(Retouch::new(effect.clone(), PATH.into(), 800.0));
    let document = Document { retouches: effects.iter().map(retouch).collect(), ..Document::default() };
    build_whole(&document, ground, [samples; 2]).ground.heights_m
}

/// The samples whose distance from [`PATH`] is in `distances`.
fn ring(field: &Field, distances: std::ops::Range<f32>) -> Vec<f32> {
    let distance = |at: Vec2| at.distance(at.clamp(PATH[0], PATH[1]));
    let cells = (0..field.cells().len())
        .filter(|&cell| distances.contains(&distance(field.position_of(cell) / field.span())));
    cells.map(|cell| field[cell]).collect()
}

#[test]
fn flattened_land_is_exactly_level_at_any_size() {
    for samples in [65, 256, 513] {
        let flat = built(&hills(1), &[Effect::Flatten { height_m: 333.3 }], samples);
        assert!(ring(&flat, 0.0..0.0499).iter().all(|&height_m| height_m == 333.3));
        assert!(ring(&flat, 0.126..2.0) == ring(&built(&hills(1), &[], samples), 0.126..2.0));
    }
}

#[test]
fn smoothing_wears_down_only_the_land_under_it() {
    let [rough, smooth] = [&[][..], &[Effect::Smooth]].map(|effects| built(&hills(1), effects, 513));
    let bumps = |field: &Field| ring(&field.detail(2.0).map(f32::abs), 0.0..0.03).iter().sum::<f32>();
    assert!(bumps(&smooth) < 0.3 * bumps(&rough));
    assert!(ring(&smooth, 0.081..2.0) == ring(&rough, 0.081..2.0));
}

#[test]
fn locked_land_survives_new_ground_without_a_seam() {
    let locks = [1, 3].map(|seed| Effect::Lock(Lock { ground: Arc::new(hills(seed)), strokes: Vec::new() }));
    for samples in [256, 700] {
        let [old, new] = [1, 2].map(|seed| built(&hills(seed), &[], samples));
        let locked = built(&hills(2), &locks[..1], samples);
        // Streams cut their way out of these hills' basins, and where they go depends on land beyond the lock.
        let tolerance_m = if samples == 256 { 0.0 } else { 2.0 };
        let gap_m = |a: &Field, b: &Field, distances| {
            let gaps_m = ring(&(a - b).map(f32::abs), distances);
            gaps_m.iter().sum::<f32>() / gaps_m.len() as f32
        };
        assert!(gap_m(&locked, &old, 0.0..0.05) <= tolerance_m);
        assert!(gap_m(&locked, &new, 0.18..2.0) <= tolerance_m);
        assert!(locked.steepness().range().1 < 1.5 * new.steepness().range().1);
        assert!(gap_m(&built(&hills(2), &locks, samples), &old, 0.0..0.05) <= tolerance_m);
    }
}

#[test]
fn a_hill_that_a_lock_keeps_out_lifts_no_road_and_no_smoothed_ground() {
    let (ground, middle) = (hills(1), Vec2::new(0.4, 0.5));
    let lock = Effect::Lock(Lock { ground: Arc::new(ground.clone()), strokes: Vec::new() });
    let retouch = |effect, radius_m| Arc::new(Retouch::new(effect, PATH.into(), radius_m));
    let road = Road::new(PATH.into(), false, 7.0, Texture::Road);
    let mut bare = Document { retouches: vec![retouch(lock, 1500.0)], ..Document::default() };
    let mut smoothed = bare.clone();
    smoothed.retouches.push(retouch(Effect::Smooth, 800.0));
    bare.roads.push(Arc::new(road));
    for mut document in [bare, smoothed] {
        let window = Footprint::around([(middle * document.extent_m()).as_dvec2(); 2], 20.0);
        let before = build(&document, &ground, window);
        let hill = Stroke::through(StrokeKind::Peak, [middle.to_array()]);
        document.sketch.strokes.push(Arc::new(Stroke { width_m: Some(400.0), rise_m: Some(150.0), ..hill }));
        assert_eq!(crate::narrow_strokes(&document.sketch, &ground).len(), 1);
        let after = build(&document, &ground, window);
        assert!((&after.ground.heights_m - &before.ground.heights_m).map(f32::abs).range().1 < 0.01);
    }
}

#[test]
fn a_brush_off_the_map_or_between_samples_does_nothing() {
    let ground = hills(1);
    for effect in [
        Effect::Smooth,
        Effect::Flatten { height_m: 0.0 },
        Effect::Lock(Lock { ground: Arc::new(hills(2)), strokes: Vec::new() }),
    ] {
        for at in [-1.0, 0.5, 2.0] {
            let retouch = Retouch::new(effect.clone(), vec![Vec2::splat(at)], 32.0);
            let document = Document { retouches: vec![Arc::new(retouch)], ..Document::default() };
            let change_m =
                build_whole(&document, &ground, [2, 2]).ground.heights_m[0] - built(&ground, &[], 2)[0];
            assert!(change_m.abs() < 5.0);
        }
    }
}

fn dab(effect: Effect, path: &[[f32; 2]], radius_m: f32) -> Retouch {
    Retouch::new(effect, path.iter().map(|at_m| Vec2::from(*at_m) / 16_000.0).collect(), radius_m)
}

/// 400 m of a mountainside at 2 m, from 8000 m east and south.
const WINDOW: Footprint =
    Footprint { origin_m: DVec2::splat(8000.0), spacing_m: DVec2::splat(2.0), size: [201; 2] };
const MIDDLE_M: [f32; 2] = [8200.0; 2];

fn slope() -> Ground {
    let mut ground =
        Ground::new(Default::default(), Field::from_fn([256; 2], |x, _| 100.0 + 20.0 * x as f32), "test");
    ground.waters = Some(Waters { erosion: Default::default(), rivers: Vec::new() });
    ground
}

fn sculpted(retouches: impl IntoIterator<Item = Retouch>, footprint: Footprint) -> Field {
    let document =
        Document { retouches: retouches.into_iter().map(Arc::new).collect(), ..Document::default() };
    build(&document, &slope(), footprint).ground.heights_m
}

#[test]
fn a_dab_has_its_rise_times_its_strength_and_the_pens_pressure() {
    let (before_m, raise) = (sculpted([], WINDOW), dab(Effect::Raise { rise_m: -8.0 }, &[MIDDLE_M], 30.0));
    for (strength, pressures, expected_m) in
        [(1.0, vec![], -8.0), (0.5, vec![], -4.0), (0.5, vec![0.25], -1.0)]
    {
        let change_m = &sculpted([Retouch { strength, pressures, ..raise.clone() }], WINDOW) - &before_m;
        assert!((change_m[(100, 100)] - expected_m).abs() < 0.01 && change_m[(130, 100)] == 0.0);
    }
    let hard_m = &sculpted([Retouch { falloff: 0.0, ..raise }], WINDOW) - &before_m;
    assert!(hard_m[(114, 100)] < -7.99 && hard_m[(116, 100)] == 0.0);
}

#[test]
fn a_ramp_is_an_even_slope_and_a_terrace_is_mostly_level() {
    let start_m = sculpted([], WINDOW)[(50, 100)];
    let ramp = dab(
        Effect::Ramp { heights_m: [start_m, start_m + 20.0] },
        &[[8100.0, 8200.0], [8300.0, 8200.0]],
        6.0,
    );
    let ramped_m = sculpted([ramp], WINDOW);
    assert!((50..=150).all(|x| (ramped_m[(x, 101)] - start_m - 0.2 * (x - 50) as f32).abs() < 0.01));

    let terraced_m = sculpted([dab(Effect::Terrace { step_m: 12.0 }, &[MIDDLE_M], 200.0)], WINDOW);
    let treads = (60..140).filter(|&x| (terraced_m[(x, 100)] % 12.0 - 6.0).abs() < 0.01).count();
    assert!(treads > 45, "{treads} of 80");
}

#[test]
fn roughening_and_rain_add_small_shapes_and_keep_the_height() {
    let before_m = sculpted([], WINDOW);
    for effect in [Effect::Roughen, Effect::Erode] {
        let change_m = (&sculpted([dab(effect.clone(), &[MIDDLE_M], 100.0)], WINDOW) - &before_m)
            .cropped([70; 2], [60; 2]);
        assert!(
            change_m.detail(4.0).rms() > 0.1 && change_m.mean().abs() < 2.0,
            "{effect:?}: {} m",
            change_m.detail(4.0).rms()
        );
    }
}

#[test]
fn rain_cuts_as_deep_on_a_map_too_coarse_for_its_gullies() {
    let depth_m = |window: Footprint| {
        let rain = dab(Effect::Erode, &[MIDDLE_M], 60.0);
        (&sculpted([rain], window) - &sculpted([], window)).rms()
    };
    let coarse = Footprint { spacing_m: 4.0 * WINDOW.spacing_m, size: [51; 2], ..WINDOW };
    let ratio = depth_m(coarse) / depth_m(WINDOW);
    assert!((0.5..2.0).contains(&ratio), "{ratio}");
}

#[test]
fn many_dabs_are_the_same_in_any_window_and_after_any_edit() {
    let dabs = (0..60).map(|index| {
        let (seed, effects) = (
            Seed::new(index),
            [Effect::Smooth, Effect::Raise { rise_m: 2.0 }, Effect::Erode, Effect::Smooth],
        );
        dab(
            effects[index as usize % 4].clone(),
            &[[0, 1].map(|axis| 8100.0 + 200.0 * seed.nth(axis).uniform())],
            25.0,
        )
    });
    let whole_m = sculpted(dabs.clone(), WINDOW);
    let part_m = sculpted(dabs.clone(), WINDOW.part([90, 80], [21; 2]));
    assert!((&part_m - &whole_m.cropped([90, 80], [21; 2])).map(f32::abs).range().1 < 0.01);

    let (mut document, progress) =
        (Document { retouches: dabs.map(Arc::new).collect(), ..Document::default() }, Progress::default());
    let block =
        TileBlock::covering(&Footprint::whole(document.extent_m(), [1025; 2]), 3, [Vec2::from(MIDDLE_M); 2]);
    let mut cache = TileCache::new(&document, &slope(), [1025; 2], &progress).unwrap();
    cache.inset(&block, &progress).unwrap();
    document.retouches.remove(1);
    cache.follow(&document, &slope(), &progress).unwrap();
    let kept = cache.inset(&block, &progress).unwrap().ground;
    let fresh_m = build(&document, &slope(), kept.footprint).ground.heights_m;
    let gap_m = (&kept.heights_m - &fresh_m).map(f32::abs).range().1;
    assert!(gap_m < 0.01, "{gap_m} m");
}

#[test]
fn dragging_a_smooth_or_an_erode_further_changes_nothing_behind() {
    for (effect, radius_m) in [(Effect::Smooth, 4.0), (Effect::Erode, 30.0)] {
        let [short_m, long_m] = [8700.0, 11_000.0].map(|east_m| {
            let step =
                Retouch { falloff: 0.0, ..dab(Effect::Raise { rise_m: 20.0 }, &[[8100.0, 8200.0]], 20.0) };
            sculpted(
                [step, dab(effect.clone(), &[[8050.0, 8200.0], [east_m, 8200.0]], radius_m)],
                WINDOW.part([0, 60], [81; 2]),
            )
        });
        assert!((&short_m - &long_m).map(f32::abs).range().1 < 0.05, "{effect:?}");
    }
}

#[test]
fn a_window_has_the_room_that_a_brush_leaves_for_a_brook_outside_it() {
    let brook = Stroke::through(StrokeKind::River, [[0.5, 0.5], [0.52, 0.5]]);
    let mut document = Document::default();
    document.sketch.strokes.push(Arc::new(Stroke { width_m: Some(10.0), ..brook }));
    document.retouches.push(Arc::new(dab(Effect::Raise { rise_m: 150.0 }, &[MIDDLE_M], 250.0)));
    let [whole_m, part_m] =
        [WINDOW, WINDOW.part([80, 60], [21; 2])].map(|it| build(&document, &slope(), it).ground.heights_m);
    assert!((&part_m - &whole_m.cropped([80, 60], [21; 2])).map(f32::abs).range().1 < 0.01);
}

#[test]
fn a_lake_stays_level_and_loses_only_what_is_built_in_it() {
    let mut ground = Ground { heights_m: Field::filled([256; 2], 100.0), ..slope() };
    ground.lakes = Some(Field::filled([256; 2], 1.0));
    let volcano =
        Stroke { width_m: Some(200.0), ..Stroke::through(StrokeKind::Volcano, [[8200.0 / 16_000.0; 2]]) };
    let ramp = dab(Effect::Ramp { heights_m: [100.0, 160.0] }, &[[8100.0, 8200.0], [8300.0, 8200.0]], 10.0);
    let raise = dab(Effect::Raise { rise_m: 9.0 }, &[MIDDLE_M], 40.0);
    for (retouch, stroke, is_land) in [
        (Some(ramp), None, true),
        (Some(Retouch { pressures: vec![0.0], ..raise.clone() }), None, false),
        (Some(raise), None, true),
        (None, Some(volcano), true),
    ] {
        let mut document =
            Document { retouches: retouch.into_iter().map(Arc::new).collect(), ..Document::default() };
        document.sketch.strokes.extend(stroke.map(Arc::new));
        let terrain = build(&document, &ground, WINDOW);
        let (heights_m, lakes) = (terrain.ground.heights_m, terrain.lakes.unwrap());
        assert_eq!(
            (heights_m[(100, 100)] > 105.0, lakes[(100, 100)] < 0.5, lakes[(100, 160)] > 0.99),
            (is_land, is_land, true)
        );
        assert!(
            heights_m
                .zip(&lakes, |height_m, lake| (height_m - 100.0).abs() * f32::from(lake > 0.5))
                .range()
                .1
                < 0.05
        );
    }
}

#[test]
fn lowering_the_shore_of_a_pond_leaves_it_a_bank_and_no_wall() {
    let ground = Ground { heights_m: Field::filled([256; 2], 100.0), ..slope() };
    let shore = [[8150.0, 8150.0], [8200.0, 8150.0], [8200.0, 8250.0], [8150.0, 8250.0], [8150.0, 8150.0]];
    let mut document = Document::default();
    let pond = Stroke::through(StrokeKind::Lake, shore.map(|at_m| at_m.map(|it| it / 16_000.0)));
    document.sketch.strokes.push(Arc::new(pond));
    document.retouches.push(Arc::new(dab(Effect::Raise { rise_m: -6.0 }, &[MIDDLE_M], 70.0)));
    let heights_m = build(&document, &ground, WINDOW).ground.heights_m;
    let (lowest_m, slope) = (heights_m.range().0, heights_m.steepness().range().1 / WINDOW.cell_m());
    assert!(lowest_m < 96.0 && slope < 0.7, "down to {lowest_m} m, at a slope of {slope}");
}

#[test]
fn a_stream_out_of_a_pond_goes_down_its_lowered_bank_and_cuts_no_notch() {
    let station = |step| Station {
        position_m: Vec2::new(8200.0 + 2.0 * step as f32, 8200.0),
        level_m: 100.0,
        brink_m: 100.0,
        ..Station::default()
    };
    let stream = River { kind: RiverKind::Drawn, stations: (0..30).map(station).collect() };
    let pond =
        |it: &Footprint| Some(Field::from_fn(it.size, |x, y| f32::from(it.position_m((x, y)).x < 8200.0)));
    let lower = Arc::new(dab(Effect::Raise { rise_m: -6.0 }, &[MIDDLE_M], 100.0));
    let plan = Patch { footprint: WINDOW, heights_m: Field::filled(WINDOW.size, 100.0) };
    let mut brushes = Brushes::default().following(&[lower], Vec2::splat(16_000.0), plan, Default::default());
    let stations = &brushes.spare(vec![stream], &pond)[0].stations;
    let levels_m = [0, 15].map(|step| stations[step].level_m);
    assert!(levels_m[0] > 99.9 && levels_m[1] < 96.0, "{levels_m:?}");
}

#[test]
fn a_volcanos_rim_is_at_the_height_of_its_point() {
    let mut volcano =
        Stroke { width_m: Some(400.0), ..Stroke::through(StrokeKind::Volcano, [[8200.0 / 16_000.0; 2]; 2]) };
    volcano.points.iter_mut().for_each(|point| point.height_m = Some(3000.0));
    let (mut document, ground) =
        (Document::default(), Ground { heights_m: Field::filled([256; 2], 2880.0), ..slope() });
    document.sketch.strokes.push(Arc::new(volcano));
    let top_m = build(&document, &ground, WINDOW).ground.heights_m.range().1;
    assert!((top_m - 3000.0).abs() < 8.0, "{top_m} m");
}

#[test]
fn the_ramps_of_the_examples_start_and_end_on_the_land_that_is_generated_now() {
    let mut ramps = 0;
    for example in &ridgeline_assets::EXAMPLES {
        let mut document = ridgeline_document::Project::from_json(example.json.as_bytes()).unwrap().document;
        for retouch in std::mem::take(&mut document.retouches) {
            let Effect::Ramp { heights_m } = retouch.effect else { continue };
            let ground = crate::Generator::new().unwrap().follow(&document, None);
            let land = build_whole(&document, &ground, [513; 2]).ground.heights_m;
            for (end, height_m) in
                [retouch.path[0], retouch.path[retouch.path.len() - 1]].into_iter().zip(heights_m)
            {
                let land_m = land.sample(end * land.span());
                assert!(
                    (land_m - height_m).abs() < 3.0,
                    "{}: {height_m} m on land of {land_m} m",
                    example.name
                );
            }
            ramps += 1;
        }
    }
    assert!(ramps > 0);
}
