//! Land holds still, and keeps its promises, on random sketches of every style and extent.

mod hills;
mod levels;
mod water;
mod wide;

use std::sync::LazyLock;

use glam::{DVec2, Vec2};
use ridgeline_document::StrokeKind::{Basin, Coast, Lake, Peak, Ridge, River};
use ridgeline_document::{Climate, Country, Effect, Frame, Lock, Retouch, Settings, StrokeKind, Style};
use ridgeline_terrain::{Drainage, Footprint, RiverKind, Seed, Terrain, lerp};

use super::*;
use crate::{build, build_whole, narrow_reach_m, narrow_strokes};

static GENERATOR: LazyLock<Generator> = LazyLock::new(|| Generator::new().unwrap());

/// A document and its ground, as an editor holds them.
#[derive(Clone)]
struct Map {
    document: Document,
    ground: Arc<Ground>,
}

impl Map {
    fn new(settings: Settings, strokes: impl IntoIterator<Item = Stroke>) -> Self {
        let document =
            Sketch { settings, strokes: strokes.into_iter().map(Arc::new).collect(), base: None }.into();
        Self { ground: GENERATOR.follow(&document, None), document }
    }

    /// One of any style and extent, with a coast in the south and a few other strokes.
    fn random(seed: Seed) -> Self {
        let strokes =
            (0..4).map(|index| stroke([Ridge, River, Peak, Lake][index], seed.nth(index as u64), 0.3));
        let coast = Stroke::through(Coast, [[0.0, 0.9], [0.5, 0.86], [1.0, 0.92]]);
        Self::new(settings(seed), strokes.chain([coast]))
    }

    fn edited(&self, edit: impl FnOnce(&mut Document)) -> Self {
        let mut document = self.document.clone();
        edit(&mut document);
        Self { ground: GENERATOR.follow(&document, Some(&self.ground)), document }
    }

    fn with(&self, stroke: Stroke) -> Self {
        self.edited(|document| document.sketch.strokes.push(Arc::new(stroke)))
    }

    fn built(&self, samples: usize) -> Terrain {
        build_whole(&self.document, &self.ground, [samples; 2])
    }

    fn heights_m(&self, samples: usize) -> Field {
        self.built(samples).ground.heights_m
    }

    fn side_m(&self) -> f32 {
        self.document.sketch.settings.extent_m.x
    }
}

fn settings(seed: Seed) -> Settings {
    Settings {
        extent_m: Vec2::splat(
            [2000.0, 4000.0, 16_000.0, 100_000.0, 400_000.0][seed.named("extent").below(5)],
        ),
        style: Style::ALL[seed.named("style").below(Style::ALL.len())],
        seed: seed.below(1000) as u64,
        ..Settings::default()
    }
}

fn place(seed: Seed) -> Vec2 {
    Vec2::new(lerp(0.15, 0.85, seed.nth(0).uniform()), lerp(0.15, 0.7, seed.nth(1).uniform()))
}

fn ring(kind: StrokeKind, middle: Vec2, radius: f32) -> Stroke {
    let corner = |step: usize| {
        (middle + radius * Vec2::from_angle((step % 16) as f32 * std::f32::consts::TAU / 16.0)).to_array()
    };
    Stroke::through(kind, (0..=16).map(corner))
}

/// One that is about `across` of the map long.
fn stroke(kind: StrokeKind, seed: Seed, across: f32) -> Stroke {
    let (middle, way) = (place(seed), 0.5 * across * Vec2::from_angle(6.3 * seed.nth(2).uniform()));
    match kind {
        Peak => Stroke::through(kind, [middle.to_array()]),
        Lake | Basin => ring(kind, middle, 0.2 * across),
        _ => Stroke::through(kind, [middle - way, middle + 0.3 * way.perp(), middle + way].map(Into::into)),
    }
}

/// The positions of the samples that differ by a centimetre or more.
fn moved(before_m: &Field, after_m: &Field) -> Vec<Vec2> {
    let cells = (0..before_m.cells().len()).filter(|&cell| (before_m[cell] - after_m[cell]).abs() >= 0.01);
    cells.map(|cell| before_m.position_of(cell) / before_m.span()).collect()
}

fn top_m(heights_m: &Field) -> f32 {
    heights_m.range().1
}

#[test]
fn a_wide_edit_changes_only_the_land_inside_the_reach_that_is_shown_and_dams_nothing() {
    for case in 0..8 {
        let (seed, before) = (Seed::new(case), Map::random(Seed::new(case)));
        let after = match case % 4 {
            0 => before.with(stroke([Peak, Ridge][case as usize / 4], seed.named("new"), 0.2)),
            1 => before.with(stroke([River, Basin][case as usize / 4], seed.named("new"), 0.3)),
            2 => before.edited(|it| _ = it.sketch.strokes.remove(case as usize / 4)),
            _ => before.edited(|it| {
                let stroke = &mut it.sketch.strokes[1 + 2 * (case as usize / 4)];
                *stroke = Arc::new(stroke.moved(Vec2::new(0.05, -0.03)));
            }),
        };
        let samples = [700, 1025][case as usize % 2];
        let changed = moved(&before.heights_m(samples), &after.heights_m(samples));
        let mut reach = Grid::filled([256; 2], 0);
        for outline in reach_outlines(&before.ground, &after.ground) {
            let inside = crate::generator::stamp::enclosed(
                [256; 2],
                &outline.iter().map(|at| 255.0 * at).collect::<Vec<_>>(),
            );
            reach.update(&inside, |count, is_inside| count + u8::from(is_inside));
        }
        let strays = changed.iter().filter(|&at| reach[reach.cell_at(255.0 * at)] == 0).count();
        assert!(strays == 0 && !changed.is_empty(), "case {case}: {strays} of {} samples", changed.len());
        assert!(changed.len() < samples * samples * 6 / 10, "case {case}");

        let level = after
            .ground
            .heights_m
            .steepness()
            .zip(&after.ground.heights_m, |fall_m, height_m| fall_m == 0.0 || height_m <= 0.0);
        let [was_m, is_m] = [&before, &after].map(|map| {
            Drainage::of(&map.ground.heights_m, Some(&level)).filled(map.ground.heights_m.clone(), 0.0)
        });
        let [was_m, is_m] = [&was_m - &before.ground.heights_m, &is_m - &after.ground.heights_m];
        let deepest = top_m(&(&is_m - &was_m)) / before.document.sketch.settings.peak_height_m();
        assert!(deepest < 0.002, "case {case}: a pond {deepest} of the relief deep");
        for river in after.ground.waters.iter().flat_map(|waters| &waters.rivers) {
            assert!(river.stations.is_sorted_by(|a, b| a.level_m >= b.level_m), "case {case}");
        }
    }
}

#[test]
fn a_river_on_a_tableland_comes_with_its_long_side_canyons_and_goes_with_them() {
    let before = Map::new(Settings { style: Style::Canyon, ..Settings::default() }, []);
    let after = before.with(Stroke::through(River, [[0.0, 0.5], [1.0, 0.5]]));
    let cut_m = &before.ground.heights_m - &after.ground.heights_m;
    let [far_m, beyond_m] = [78, 30].map(|north| top_m(&cut_m.cropped([0, north], [256, 1])));
    let relief_m = before.document.sketch.settings.peak_height_m();
    assert!(far_m > 0.1 * relief_m && beyond_m == 0.0, "{far_m} m and {beyond_m} m");

    let whole = Map::new(before.document.sketch.settings, [Stroke::through(River, [[0.0, 0.2], [1.0, 0.2]])]);
    let left_m = &before.ground.heights_m - &whole.edited(|it| it.sketch.strokes.clear()).ground.heights_m;
    assert!(top_m(&left_m) < 0.06 * relief_m, "a pit of {} m is left", top_m(&left_m));
}

#[test]
fn a_narrow_stroke_keeps_the_ground_and_stays_within_its_reach_at_any_scale() {
    for case in 0..10 {
        let (seed, map) = (Seed::new(100 + case), Map::random(Seed::new(100 + case % 3)));
        let kind = [Peak, Ridge, River, Lake, Basin][case as usize % 5];
        let width_m = [10.0, 0.012 * map.side_m()][case as usize / 5];
        // On a summit's flank it is clear of the lake and the sea.
        let mut new = Stroke { width_m: Some(width_m), ..stroke(kind, seed, 3.0 * width_m / map.side_m()) };
        new = new.moved(map.document.sketch.strokes[2].points[0].position + 0.02 - place(seed));
        let (edited, middle_m) = (map.with(new.clone()), (new.points[0].position * map.side_m()).as_dvec2());
        assert!(Arc::ptr_eq(&edited.ground, &map.ground), "case {case}");

        let window = Footprint::between(
            [middle_m - 8.0 * f64::from(width_m), middle_m + 8.0 * f64::from(width_m)],
            [385; 2],
        );
        let [before_m, after_m] =
            [&map, &edited].map(|map| build(&map.document, &map.ground, window).ground.heights_m);
        let distance_m = |at: &Vec2| {
            new.distance(
                (window.origin_m.as_vec2() + at * window.extent_m()) / map.side_m(),
                Vec2::splat(map.side_m()),
            )
        };
        let furthest_m = moved(&before_m, &after_m).iter().map(distance_m).reduce(f32::max).unwrap();
        assert!(
            furthest_m < narrow_reach_m(&Arc::new(new), &map.document.sketch.settings),
            "case {case}: {furthest_m} m"
        );
        let part =
            build(&edited.document, &edited.ground, window.part([150, 170], [90, 70])).ground.heights_m;
        let gap_m = top_m(&(&part - &after_m.cropped([150, 170], [90, 70])).map(f32::abs));
        // On a wide map, a position itself is rounded by about a centimetre.
        assert!(gap_m < (2.0 * f32::EPSILON * map.side_m()).max(0.01), "case {case}: {gap_m} m");
    }
}

#[test]
fn a_knoll_has_its_rise_a_pond_is_level_and_a_brook_never_rises() {
    let map = Map::new(
        Settings { extent_m: Vec2::splat(4000.0), ..Settings::default() },
        [stroke(Ridge, Seed::new(1), 0.5)],
    );
    let knoll = Stroke { width_m: Some(80.0), rise_m: Some(14.0), ..Stroke::through(Peak, [[0.25, 0.875]]) };
    let spire =
        Stroke { width_m: Some(200.0), ..Stroke::through(Peak, [[0.75, 0.875]]).with_top(Some(160.0)) };
    let brook =
        Stroke { width_m: Some(40.0), ..Stroke::through(River, [[0.4, 0.6], [0.45, 0.7], [0.44, 0.8]]) };
    let edited = [knoll, spire, brook, ring(Lake, Vec2::new(0.6, 0.75), 0.015)]
        .into_iter()
        .fold(map.clone(), |map, it| map.with(it));
    let (before_m, after) = (map.heights_m(1025), edited.built(1025));
    let after_m = &after.ground.heights_m;
    let [rise_m, top_m] = [after_m[(256, 896)] - before_m[(256, 896)], after_m[(768, 896)]];
    assert!((rise_m - 14.0).abs() < 1.0 && (top_m - 160.0).abs() < 2.0, "{rise_m} and {top_m} m");

    let pond_m: Vec<_> = (0..after_m.cells().len())
        .filter(|&cell| after.lakes.as_ref().unwrap()[cell] >= 0.5)
        .map(|cell| after_m[cell])
        .collect();
    assert!(pond_m.len() > 500 && pond_m.iter().all(|&level_m| level_m == pond_m[0]));
    let brook = after.rivers.iter().find(|river| river.kind == RiverKind::Drawn).unwrap();
    // A stream that it meets has a bed of its own.
    let streams = || after.rivers.iter().filter(|it| it.kind != RiverKind::Drawn).flat_map(|it| &it.stations);
    let alone = brook
        .stations
        .iter()
        .filter(|it| streams().all(|other| other.position_m.distance(it.position_m) > 16.0));
    let beds_m: Vec<_> =
        alone.map(|it| after_m[after_m.cell_at(it.position_m / after.ground.cell_m)]).collect();
    assert!(beds_m.len() > 60);
    assert!(beds_m.is_sorted_by(|above_m, below_m| above_m >= below_m), "{beds_m:?}");
}

#[test]
fn a_dip_in_a_ridges_profile_leaves_the_rest_of_its_skyline() {
    let map = Map::new(Settings::default(), [Stroke::through(Ridge, [[0.03, 0.5], [0.97, 0.5]])]);
    let dipped = map.edited(|it| {
        let ridge = &mut it.sketch.strokes[0];
        *ridge = Arc::new(ridge.with_heights(
            Vec2::new(0.28, 600.0),
            Vec2::new(0.32, 600.0),
            Vec2::splat(16_000.0),
        ));
    });
    let skyline_m = |map: &Map, x: usize| top_m(&map.ground.heights_m.cropped([x, 100], [1, 56]));
    assert!(skyline_m(&dipped, 79) < 800.0 && skyline_m(&map, 79) > 1000.0);
    assert!((115..256).all(|x| (skyline_m(&dipped, x) / skyline_m(&map, x) - 1.0).abs() < 0.12));
    assert!((160..256).all(|x| skyline_m(&dipped, x) == skyline_m(&map, x)));
}

#[test]
fn a_peak_turns_no_river_round_and_a_tributary_outlives_its_trunk() {
    let rivers = [[[0.0, 0.5], [0.5, 0.55], [1.0, 0.6]], [[0.45, 0.15], [0.47, 0.35], [0.5, 0.55]]];
    let map = Map::new(Settings::default(), rivers.map(|path| Stroke::through(River, path)));
    let flows_east = |map: &Map| {
        let trunk =
            map.ground.waters.iter().flat_map(|it| &it.rivers).max_by_key(|it| it.stations.len()).unwrap();
        trunk.stations[0].position_m.x < trunk.stations[trunk.stations.len() - 1].position_m.x
    };
    for x in [0.05, 0.95] {
        assert_eq!(flows_east(&map.with(Stroke::through(Peak, [[x, 0.66]]))), flows_east(&map));
    }
    let heights_m = &map.edited(|it| _ = it.sketch.strokes.remove(0)).ground.heights_m.clone();
    assert!(top_m(&heights_m.pond_depths(None)) < 2.0);
}

#[test]
fn cropping_and_extending_keep_what_was_there() {
    for case in 0..3 {
        let map = Map::random(Seed::new(200 + case));
        let (side_m, whole_m) = (map.side_m(), map.heights_m(1025));
        let framed = |origin: [f32; 2], extent: [f32; 2]| {
            map.edited(|it| {
                it.reframe(Frame {
                    origin_m: side_m * Vec2::from(origin),
                    extent_m: side_m * Vec2::from(extent),
                })
            })
        };
        let cropped = framed([0.25, 0.5], [0.25, 0.25]);
        assert!(Arc::ptr_eq(&cropped.ground, &map.ground));
        assert!(
            moved(&cropped.heights_m(257), &whole_m.cropped([256, 512], [257; 2])).is_empty(),
            "case {case}"
        );

        let [west, north] = [[0.25, 0.0], [0.0, 0.25], [0.125, 0.125]][case as usize];
        let wider = framed([-west, -north], [1.25, 1.25]);
        let middle = Footprint::whole(Vec2::splat(1.25 * side_m), [1281; 2])
            .part([west, north].map(|it| (1024.0 * it) as isize + 128), [769; 2]);
        let gap_m = &build(&wider.document, &wider.ground, middle).ground.heights_m
            - &whole_m.cropped([128; 2], [769; 2]);
        assert!(
            top_m(&gap_m.map(f32::abs)) < 0.01_f32.max(1e-6 * side_m),
            "case {case}: {:?}",
            gap_m.range()
        );
        assert!(wider.ground.heights_m.cells().iter().all(|height_m| height_m.is_finite()));
    }
}

#[test]
fn the_tallest_peak_is_the_tallest_land_at_its_height() {
    for case in 0..12 {
        let seed = Seed::new(300 + case);
        let mut settings = Settings { ruggedness: seed.nth(9).uniform(), ..settings(seed) };
        let wanted_m = (lerp(0.1, 1.2, seed.nth(8).uniform()) * settings.peak_height_m()).round();
        settings.tallest_peak_m = Some(wanted_m);
        let coast = Stroke::through(Coast, [[0.0, 0.76], [1.0, 0.76]]);
        let strokes = [stroke(Peak, seed, 0.0), stroke(Ridge, seed.nth(1), 0.5), coast];
        let top_m =
            top_m(&Map::new(settings, strokes.into_iter().take(1 + case as usize % 3)).heights_m(513));
        assert!((top_m / wanted_m - 1.0).abs() < 0.03, "case {case}: {top_m} m of {wanted_m}");
    }
}

#[test]
fn a_lock_keeps_its_land_through_any_edit_and_no_brush_tilts_a_lake() {
    for case in 0..4 {
        let (seed, middle) = (Seed::new(400 + case), Vec2::new(0.4, 0.5));
        let map = Map::new(settings(seed), [stroke(Ridge, seed, 0.6)]);
        let brushed = |effect| Arc::new(Retouch::new(effect, vec![middle], 0.08 * map.side_m()));
        let lock = Lock {
            ground: Arc::clone(&map.ground),
            strokes: narrow_strokes(&map.document.sketch, &map.ground),
        };
        let locked = map.edited(|it| it.retouches.push(brushed(Effect::Lock(lock))));
        let lake = ring(Lake, Vec2::new(0.58, 0.5), 0.09);
        let knoll = Stroke { width_m: Some(0.03 * map.side_m()), ..Stroke::through(Peak, [middle.into()]) };
        let edited = locked
            .with(Stroke::through(River, [[0.3, 0.2], [0.4, 0.5], [0.4, 1.0]]))
            .with(knoll)
            .with(lake.clone());
        let reseeded = edited.edited(|it| it.sketch.settings.seed += 1);
        let flatten =
            brushed(Effect::Flatten { height_m: 0.5 * map.document.sketch.settings.peak_height_m() });
        let flattened = map.with(lake).edited(|it| it.retouches.push(flatten));

        let before_m = locked.heights_m(600);
        for (other, is_locked) in [(edited, true), (reseeded, true), (flattened, false)] {
            let Terrain { ground, lakes, .. } = other.built(600);
            assert!(
                !is_locked
                    || moved(&before_m, &ground.heights_m).iter().all(|at| at.distance(middle) > 0.079),
                "case {case}"
            );
            let lakes = lakes.unwrap();
            let levels_m: Vec<_> =
                (0..600 * 600).filter(|&cell| lakes[cell] > 0.6).map(|cell| ground.heights_m[cell]).collect();
            let (lowest_m, highest_m) = Field::new([levels_m.len(), 1], levels_m).range();
            assert!(highest_m - lowest_m < 0.01, "case {case}: {lowest_m} to {highest_m} m");
        }
    }
}

#[test]
fn a_river_builds_no_dyke_in_the_sea_and_a_high_lake_stands_on_no_wall() {
    for case in 0..5 {
        let settings = settings(Seed::new(500 + case));
        let (coast, relief_m) = (Stroke::through(Coast, [[0.0, 0.7], [1.0, 0.7]]), settings.peak_height_m());
        let lake = ring(Lake, Vec2::new(0.25, 0.6), 0.06).with_top(Some(0.5 * relief_m));
        let strokes = [coast, Stroke::through(River, [[0.7, 0.2], [0.72, 0.7], [0.7, 1.0]]), lake];
        let heights_m = &Map::new(settings, strokes).ground.heights_m.clone();
        let sea_bed_m = |west: usize| top_m(&heights_m.cropped([west, 225], [16, 20]));
        assert!(sea_bed_m(172) - sea_bed_m(210) < 0.01 * relief_m, "case {case}");
        let inland_m = [(64, 125), (36, 150), (92, 150)].map(|at| heights_m[at]);
        // A valley may cut into one side.
        let mean_m = inland_m.iter().sum::<f32>() / 3.0;
        assert!(
            mean_m > 0.33 * relief_m && inland_m.iter().all(|&it| it > 0.25 * relief_m),
            "case {case}: {inland_m:?}"
        );
    }
}

#[test]
fn a_lake_takes_in_its_river_and_a_knoll_in_it_is_an_island() {
    let settings = Settings { extent_m: Vec2::splat(4000.0), ..Settings::default() };
    let map = Map::new(settings, [Stroke::through(River, [[0.5, 0.1], [0.5, 0.5], [0.5, 1.0]])]);
    let flooded = map.with(ring(Lake, Vec2::splat(0.5), 0.08));
    let valley_m = map.ground.heights_m.cropped([120, 128], [16, 1]).range().0;
    assert!(flooded.ground.heights_m[(128, 128)] <= valley_m);

    let knoll = Stroke { width_m: Some(150.0), rise_m: Some(20.0), ..Stroke::through(Peak, [[0.539, 0.5]]) };
    let Terrain { ground, lakes, .. } = flooded.with(knoll).built(513);
    let (lakes, rise_m) = (lakes.unwrap(), ground.heights_m[(276, 256)] - ground.heights_m[(256, 280)]);
    assert!(
        lakes[(276, 256)] == 0.0 && lakes[(256, 280)] > 0.99 && (rise_m - 20.0).abs() < 2.0,
        "{rise_m} m"
    );
}

#[test]
fn a_relief_changes_only_the_land_in_its_reach_and_no_river_climbs_it() {
    for (case, kind) in (0..).zip(&StrokeKind::RELIEFS[..7]) {
        let (seed, before) = (Seed::new(case), Map::random(Seed::new(case)));
        let on_river = before.document.sketch.strokes[1].points[1].position;
        let relief = match kind {
            StrokeKind::Plateau | StrokeKind::Dunes => ring(*kind, on_river, 0.05),
            StrokeKind::Volcano => Stroke::through(*kind, [(on_river + 0.02).into()]),
            StrokeKind::Cliff => stroke(*kind, seed, 0.15).moved(on_river - place(seed)),
            _ => Stroke::through(*kind, [[0.4, 0.87], [0.55, 0.865]]),
        };
        let (after, settings) = (before.with(relief.clone()), before.document.sketch.settings);
        let (terrain, [least_m, most_m]) = (after.built(700), relief.bounds_m(&settings));
        let reach_m = narrow_reach_m(&Arc::new(relief), &settings);
        let near_river = |at_m: Vec2| {
            let mut stations = terrain.rivers.iter().flat_map(|river| &river.stations);
            stations.any(|it| it.position_m.distance(at_m) < 0.5 * reach_m)
        };
        let changed = moved(&before.heights_m(700), &terrain.ground.heights_m);
        let is_stray =
            |at_m: &Vec2| at_m.distance(at_m.clamp(least_m, most_m)) > reach_m && !near_river(*at_m);
        let strays = changed.iter().map(|at| at * before.side_m()).filter(is_stray).count();
        assert!(changed.len() > 500 && strays == 0, "{kind:?}: {strays} of {}", changed.len());
        assert!(Arc::ptr_eq(&before.ground, &after.ground));
        for river in &terrain.rivers {
            assert!(
                river.stations.array_windows().all(|[above, below]| below.brink_m <= above.brink_m + 1e-3),
                "{kind:?}"
            );
        }
    }
}

#[test]
fn a_region_has_its_own_country_and_leaves_the_rest() {
    let ridge = Stroke::through(Ridge, [[0.1, 0.3], [0.9, 0.3]]);
    let before = Map::new(Settings { extent_m: Vec2::splat(4000.0), ..Settings::default() }, [ridge]);
    let region = |ruggedness| Stroke {
        country: Country { ruggedness: Some(ruggedness), ..Country::default() },
        ..ring(StrokeKind::Region, Vec2::new(0.3, 0.3), 0.15)
    };
    let [smooth_m, rough_m] = [0.0, 1.0].map(|ruggedness| before.with(region(ruggedness)).heights_m(1025));
    let bumps_m = |heights_m: &Field| heights_m.cropped([240; 2], [130; 2]).detail(2.0).rms();
    assert!(
        bumps_m(&rough_m) > 2.0 * bumps_m(&smooth_m),
        "{} and {} m",
        bumps_m(&rough_m),
        bumps_m(&smooth_m)
    );
    assert!(moved(&before.heights_m(1025), &rough_m).iter().all(|at| at.distance(Vec2::splat(0.3)) < 0.33));

    let both = before.with(region(0.0)).with(region(1.0));
    let mut swapped = both.document.clone();
    swapped.sketch.strokes.swap(1, 2);
    assert!(
        Generator::new().unwrap().follow(&swapped, Some(&both.ground)).heights_m != both.ground.heights_m
    );

    let snowy =
        Stroke { country: Country { climate: Some(Climate::Snowy), ..Country::default() }, ..region(0.0) };
    assert!(Arc::ptr_eq(&before.with(snowy).ground, &before.ground));
}

#[test]
fn a_raise_across_a_river_on_a_wide_map_leaves_a_gap_of_the_rivers_own_size() {
    let river = Stroke::through(River, [[0.5, 0.1], [0.5, 1.0]]);
    let map = Map::new(Settings { extent_m: Vec2::splat(100_000.0), ..Settings::default() }, [river]);
    let rivers = &map.ground.waters.as_ref().unwrap().rivers;
    let station = rivers.iter().find(|it| it.kind == RiverKind::Drawn).unwrap().stations[40];
    let raise = Retouch::new(
        Effect::Raise { rise_m: 5.0 },
        vec![station.position_m / 100_000.0],
        10.0 * station.width_m,
    );
    let raised = map.edited(|it| it.retouches.push(Arc::new(Retouch { falloff: 0.0, ..raise })));
    let window = Footprint::between(
        [-6.0, 6.0].map(|widths| (station.position_m + widths * station.width_m).as_dvec2()),
        [121; 2],
    );
    let [before_m, after_m] =
        [&map, &raised].map(|it| build(&it.document, &it.ground, window).ground.heights_m);
    let rise_m = &after_m - &before_m;
    assert!(rise_m[(60, 60)].abs() < 0.01 && rise_m.mean() > 2.5, "{} m", rise_m.mean());
}
