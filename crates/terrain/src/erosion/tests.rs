use glam::Vec2;

use super::*;
use crate::Seed;

fn ground(size: [usize; 2], height_m: impl Fn(Vec2) -> f32) -> Heightfield {
    Heightfield {
        heights_m: Field::from_fn(size, |x, y| height_m(Vec2::new(x as f32, y as f32))),
        cell_m: 60.0,
    }
}

fn wear_m(ground: &Heightfield, thermal: f32, hydraulic: f32) -> Field {
    let dry = |ground: &Patch| ground.heights_m.map(|_| false);
    Erosion { thermal, hydraulic }
        .wear(&ground.clone().into(), ground.extent_m(), dry, &Progress::default())
        .unwrap()
}

#[test]
fn thermal_erosion_eases_steep_slopes_and_loses_no_rock() {
    let tower =
        ground([65, 65], |at| 500.0 + at.y + 400.0 * smoothstep(9.0, 5.0, at.distance(Vec2::splat(32.0))));
    let [light_m, heavy_m] = [0.3, 1.0].map(|strength| &tower.heights_m + &wear_m(&tower, strength, 0.0));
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
    let [light_m, heavy_m] = [0.3, 1.0].map(|strength| wear_m(&range, 0.0, strength));
    let [slopes_m, foot_m] = [20, 54].map(|north| heavy_m.cropped([0, north], [97, 12]).mean());
    assert!(slopes_m < -5.0 && foot_m > 1.0, "{slopes_m} and {foot_m}");
    assert!(heavy_m.rms() > 2.0 * light_m.rms());
}

#[test]
fn erosion_looks_alike_at_any_size() {
    let waves = Seed::new(2).waves();
    let survey = ground([600, 200], |at| 4500.0 - 18.0 * at.y + 45.0 * waves.at(at, 30.0, 3));
    let survey = Heightfield { cell_m: 15.0, ..survey };
    let [coarse_m, fine_m] =
        [256, 600].map(|samples| wear_m(&survey.resized(samples), 0.7, 0.7).resampled([128, 43]));
    let gap = (&fine_m - &coarse_m).rms() / coarse_m.rms();
    assert!(gap < 0.25, "{gap}");
}

#[test]
fn erosion_is_local() {
    let waves = Seed::new(2).waves();
    let hills = |knoll_m: f32| {
        ground([256, 40], |at| {
            3000.0 - 10.0 * at.x
                + 45.0 * waves.at(at, 30.0, 3)
                + knoll_m * smoothstep(6.0, 0.0, at.distance(Vec2::splat(20.0)))
        })
    };
    let moved_m = (&wear_m(&hills(150.0), 0.7, 0.7) - &wear_m(&hills(0.0), 0.7, 0.7)).map(f32::abs);
    assert!(moved_m.range().1 > 10.0 && moved_m.cropped([150, 0], [106, 40]).range().1 < 0.01);
}
