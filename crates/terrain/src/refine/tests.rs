use super::*;
use crate::{Fidelity, Field, Seed, smoothstep};

fn ground(size: [usize; 2], height_m: impl Fn(Vec2) -> f32) -> Heightfield {
    Heightfield {
        heights_m: Field::from_fn(size, |x, y| height_m(Vec2::new(x as f32, y as f32))),
        cell_m: 60.0,
    }
}

/// Hills on land that falls to the south.
fn hills(size: [usize; 2]) -> Heightfield {
    let waves = Seed::new(2).waves();
    ground(size, |at| 4500.0 - 18.0 * at.y + 45.0 * waves.at(at, 30.0, 3))
}

fn worn(ground: &Heightfield, size: [usize; 2], thermal: f32, hydraulic: f32) -> Field {
    let refinement = Refinement { erosion: Erosion { thermal, hydraulic }, ..Refinement::default() };
    refinement.apply(ground.clone(), size, &Progress::default()).unwrap().ground.heights_m
}

fn amplified(ground: &Heightfield, size: [usize; 2]) -> Field {
    worn(ground, size, 0.0, 0.0)
}

fn fidelity(heights_m: &Field) -> Fidelity {
    Fidelity::of(heights_m, 0.0).unwrap()
}

/// The RMS of `made` minus `wanted` at the size of `wanted`, as a share of its relief.
fn gap(made: &Field, wanted: &Field) -> f32 {
    let (lowest, highest) = wanted.range();
    (&made.resampled(wanted.size()) - wanted).rms() / (highest - lowest)
}

#[test]
fn every_doubling_adds_detail_that_drains_and_keeps_the_shape() {
    let coarse = hills([65, 49]);
    for size in [[129, 97], [200, 150], [513, 385]] {
        let fine_m = amplified(&coarse, size);
        let (made, smooth) = (fidelity(&fine_m), fidelity(&coarse.heights_m.resampled(size)));
        assert!(made.octaves_db[1] > smooth.octaves_db[1] + 6.0, "{size:?}: {made:?} against {smooth:?}");
        assert_eq!(made.flooded_share, 0.0);
        assert!(gap(&fine_m, &coarse.heights_m) < 0.01);
    }
}

#[test]
fn different_sizes_have_the_same_valleys() {
    let coarse = hills([65, 65]);
    let valleys = |samples| {
        let change_m = &amplified(&coarse, [samples; 2]) - &coarse.heights_m.resampled([samples; 2]);
        change_m.resampled([129, 129])
    };
    let first = valleys(257);
    for other in [226, 300, 513].map(valleys) {
        let likeness = (&first * &other).mean() / (first.rms() * other.rms());
        assert!(likeness > 0.9, "{likeness}");
    }
}

#[test]
fn gullies_on_a_cone_favour_no_direction() {
    let cone = ground([97, 97], |at| 3000.0 - 25.0 * at.distance(Vec2::splat(48.0)));
    let grid_db = fidelity(&amplified(&cone, [385, 385])).grid_db;
    assert!(grid_db.abs() < 1.5, "{grid_db}");
}

#[test]
fn smooth_country_gets_less_detail_than_rough_country_as_steep() {
    let bumps = Seed::new(1).white_noise([129, 65]).blurred(0.7);
    let coarse =
        ground([129, 65], |at| 2000.0 - 20.0 * at.y + f32::from(at.x < 64.0) * 30.0 * bumps.sample(at));
    let fine_m = amplified(&coarse, [513, 257]);
    let [rough_db, smooth_db] =
        [0, 288].map(|west| fidelity(&fine_m.cropped([west, 0], [224, 257])).octaves_db[1]);
    assert!(rough_db > smooth_db + 3.0, "{rough_db} against {smooth_db}");
}

#[test]
fn talus_gathers_under_a_cliff_and_not_on_top() {
    let cliff = ground([33, 65], |at| 2000.0 - 22.0 * at.y - 500.0 * smoothstep(28.0, 32.0, at.y));
    let depth_m = talus::Talus::default().heap(&cliff, &Progress::default()).unwrap();
    assert!(depth_m[(16, 34)] > 3.0);
    assert!(depth_m[(16, 20)] == 0.0 && depth_m[(16, 55)] == 0.0);
}

#[test]
fn a_slow_stream_gets_a_level_floor() {
    let valley = ground([33, 129], |at| 900.0 - 0.5 * at.y + 25.0 * (at.x - 16.0).abs());
    let fine_m = amplified(&valley, [129, 513]);
    let floor_cells = |y| {
        let lowest_m = fine_m.cropped([0, y], [129, 1]).range().0;
        fine_m.row(y).iter().filter(|&&height_m| height_m < lowest_m + 2.0).count()
    };
    let width_cells = (300..400).map(floor_cells).sum::<usize>() as f32 / 100.0;
    assert!(width_cells > 2.5, "{width_cells}, where the bare valley has 1");
}

#[test]
fn a_winding_rivers_plain_has_no_benches() {
    let middle = |y: f32| 16.0 + 1.5 * (0.9 * y).sin();
    let valley =
        ground([33, 65], |at| 900.0 - 5.0 * at.y + 30.0 * ((at.x - middle(at.y)).abs() - 0.5).max(0.0));
    let line = (0..=64).map(|y| Vec2::new(middle(y as f32) / 32.0, y as f32 / 64.0)).collect();
    let rivers = Rivers::along(&[line], &valley.heights_m, 0.0);
    let terrain = Refinement { rivers, ..Refinement::default() }
        .apply(valley, [257, 513], &Progress::default())
        .unwrap();
    let heights_m = &terrain.ground.heights_m;
    let river: Vec<_> = terrain.rivers[0].iter().map(|&at| at * heights_m.span()).collect();
    let is_plain =
        |at: Vec2| (3.0..4.5).contains(&river.iter().map(|bed| bed.distance(at)).fold(f32::MAX, f32::min));
    let bumps_m = heights_m.detail(0.7).map(f32::abs);
    let plain = (257 * 60..257 * 450).filter(|&cell| is_plain(heights_m.position_of(cell)));
    let worst_m = plain.map(|cell| bumps_m[cell]).fold(0.0, f32::max);
    assert!(worst_m < 0.6, "{worst_m}");
}

#[test]
fn a_surveys_lake_stays_level_but_the_steps_of_its_rounded_plain_are_no_lakes() {
    let survey = ground([65, 65], |at| {
        let lake_m = 0.4 * (at.distance(Vec2::new(20.0, 20.0)) - 8.0).max(0.0).powi(2);
        (700.0 + lake_m.min(30.0 - 0.13 * at.x - 0.07 * at.y)).round()
    });
    let fine_m = amplified(&survey.resized(60), [237, 237]);
    let (lowest_m, highest_m) = fine_m.cropped([60, 60], [28, 28]).range();
    assert_eq!(lowest_m, highest_m);
    let cover = shores::Shores::of(&survey.heights_m, 0.0, false).unwrap().cover([65, 65]);
    assert_eq!(cover.cropped([36, 36], [16, 16]).range().1, 0.0);
}

#[test]
fn a_crater_stays_a_crater() {
    let volcano = ground([65, 65], |at| 1500.0 - 30.0 * (at.distance(Vec2::splat(32.0)) - 10.0).abs());
    let fine_m = amplified(&volcano, [257, 257]);
    assert!(fine_m.pond_depths(None)[(128, 128)] > 200.0);
}

#[test]
fn any_size_of_any_ground_is_finite() {
    let sizes = [[2, 2], [2, 40], [3, 3], [31, 2], [17, 23], [90, 9]];
    for (from, to) in sizes.iter().flat_map(|&from| sizes.map(|to| (from, to))) {
        let noise =
            Heightfield { heights_m: Seed::new(1).white_noise(from).map(|noise| 9e3 * noise), cell_m: 0.1 };
        for coarse in [hills(from), ground(from, |_| 0.0), noise] {
            for strength in [0.0, 1.0] {
                let fine_m = worn(&coarse, to, strength, strength);
                assert!(fine_m.size() == to && fine_m.cells().iter().all(|height_m| height_m.is_finite()));
            }
        }
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| worn(&hills([150, 150]), [530, 530], 0.3, 0.3))
    };
    assert!(on(1) == on(3));
}

#[test]
fn progress_reaches_one_unless_it_is_cancelled() {
    let progress = Progress::default();
    let run = || Refinement::default().apply(hills([33, 33]), [129, 129], &progress);
    assert!(run().is_ok() && progress.share() == 1.0);
    progress.cancel();
    assert_eq!(run(), Err(Cancelled));
}

#[test]
fn thermal_erosion_eases_steep_slopes_and_loses_no_rock() {
    let tower =
        ground([65, 65], |at| 500.0 + at.y + 400.0 * smoothstep(9.0, 5.0, at.distance(Vec2::splat(32.0))));
    let [light_m, heavy_m] = [0.3, 1.0].map(|strength| worn(&tower, [65, 65], strength, 0.0));
    let steepest = |heights_m: &Field| heights_m.steepness().range().1;
    assert!(
        steepest(&heavy_m) < 0.8 * steepest(&light_m)
            && steepest(&light_m) < 0.7 * steepest(&tower.heights_m)
    );
    assert!((heavy_m.mean() - tower.heights_m.mean()).abs() < 0.3);
}

#[test]
fn hydraulic_erosion_cuts_the_slopes_and_builds_up_their_foot() {
    let waves = Seed::new(2).waves();
    let range =
        ground([97, 97], |at| 300.0 - 0.5 * at.y + (50.0 - at.y).max(0.0) * (25.0 + waves.at(at, 20.0, 2)));
    let [light_m, heavy_m] =
        [0.3, 1.0].map(|strength| &worn(&range, [97, 97], 0.0, strength) - &range.heights_m);
    let [slopes_m, foot_m] = [20, 54].map(|north| heavy_m.cropped([0, north], [97, 12]).mean());
    assert!(slopes_m < -5.0 && foot_m > 1.0, "{slopes_m} and {foot_m}");
    assert!(heavy_m.rms() > 2.0 * light_m.rms());
}

#[test]
fn erosion_looks_alike_at_any_size() {
    let survey = hills([600, 200]);
    let survey = Heightfield { cell_m: 15.0, ..survey };
    let change_m = |samples| {
        let map = survey.resized(samples);
        (&worn(&map, map.heights_m.size(), 0.7, 0.7) - &map.heights_m).resampled([128, 43])
    };
    let (coarse_m, fine_m) = (change_m(256), change_m(600));
    let gap = (&fine_m - &coarse_m).rms() / coarse_m.rms();
    assert!(gap < 0.25, "{gap}");
}
