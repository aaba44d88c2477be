use glam::Vec2;

use super::*;
use crate::{Class, Drainage, LandPreset, Method, Procedure, Seed};

/// Noise with its hollows cut open, from 200 to 2200 m.
fn drained(seed: u64, samples: usize) -> Field {
    let noise =
        Procedure::new(Method::Perlin, LandPreset::Mountain).terrain(seed, [samples; 2]).ground.heights_m;
    Drainage::of(&noise, None).breached(noise)
}

fn measures(heights_m: &Field) -> Measures {
    *Shape::of(heights_m, 0.0).unwrap().measures()
}

fn reason(heights_m: &Field, flaw: Flaw) -> Reason {
    let norms = Norms::of(&(1..9).map(|seed| measures(&drained(seed, 96))).collect::<Vec<_>>()).unwrap();
    let reasons = Shape::of(heights_m, 0.0).unwrap().reasons(&norms, Class::Mountain, true, None);
    reasons.iter().find(|reason| reason.flaw == flaw).unwrap_or_else(|| panic!("{reasons:?}")).clone()
}

#[test]
fn altitude_and_relief_change_no_measure() {
    let ground = drained(1, 96);
    let [high, low] = [&ground, &ground.map(|height_m| height_m / 8.0 + 30.0)].map(measures);
    assert!(high.0.iter().zip(low.0).all(|(high, low)| (high - low).abs() < 0.02), "{high:?}\n{low:?}");
}

#[test]
fn a_crater_is_found_with_its_share_of_the_land() {
    let (ground, centre) = (drained(1, 96), Vec2::new(30.0, 60.0));
    let depth_m = |x, y| 7.0 * (400.0 - centre.distance_squared(Vec2::new(x as f32, y as f32))).max(0.0);
    let cratered = Field::from_fn([96; 2], |x, y| ground[(x, y)] + 3000.0 - depth_m(x, y));
    let mut norms = Norms([[-9.0, 0.0, 9.0]; Measures::COUNT]);
    norms.0[Aspect::Undrained as usize] = [0.0, 0.1, 0.2];
    let reasons = Shape::of(&cratered, 0.0).unwrap().reasons(&norms, Class::Mountain, true, None);
    let [Reason { flaw: Flaw::Undrained, words, .. }] = &reasons[..] else { panic!("{reasons:?}") };
    let percent: u32 = words.strip_suffix("% of the land does not drain").unwrap().parse().unwrap();
    assert!((8..=15).contains(&percent), "{words}");
    assert!(reasons[0].worst_place().unwrap().distance(centre / 95.0) < 0.08);
}

#[test]
fn a_blurred_half_and_a_noisy_half_are_found_where_they_are() {
    let ground = drained(1, 96);
    let noisy = ground.zip(&Seed::new(1).white_noise([96; 2]), |height_m, noise| height_m + 60.0 * noise);
    for (changed, flaw) in [(ground.blurred(2.5), Flaw::Smooth), (noisy, Flaw::Rough)] {
        let share_east = |x: usize| crate::smoothstep(20.0, 32.0, x as f32);
        let mixed =
            Field::from_fn([96; 2], |x, y| crate::lerp(ground[(x, y)], changed[(x, y)], share_east(x)));
        let places = reason(&mixed, flaw).places.unwrap().map(f32::from);
        let [west, east] = [2, 60].map(|x| places.cropped([x, 2], [10, 92]).mean());
        assert!(east > 0.9 && west < 0.5, "{flaw:?} is on {west} of the west and {east} of the east");
    }
}

#[test]
fn few_levels_are_called_steps() {
    assert!(
        reason(&drained(1, 96).map(|height_m| (height_m / 100.0).round() * 100.0), Flaw::Terraced).share()
            > 0.3
    );
}

#[test]
fn odd_maps_have_finite_measures_or_a_reason() {
    let flaw = |heights_m: Field| Shape::of(&heights_m, 0.0).err().map(|reason| reason.flaw);
    assert_eq!(flaw(drained(1, 15)), Some(Flaw::TooSmall));
    assert_eq!(flaw(Field::filled([4000, 2], 1.0)), Some(Flaw::TooSmall));
    for height_m in [-30.0, 0.0, 1234.5] {
        assert_eq!(flaw(Field::filled([300, 300], height_m)), Some(Flaw::Flat));
    }
    for heights_m in [
        drained(1, 16),
        drained(1, 64).map(|height_m| height_m - 9000.0),
        drained(1, 64).map(|height_m| height_m * 1e-12),
        drained(1, 64).resampled([8193, 16]),
        Field::from_fn([64; 2], |x, _| x as f32),
        Field::from_fn([64; 2], |x, y| 1.0 + ((x + y) % 2) as f32),
    ] {
        assert!(measures(&heights_m).0.iter().all(|value| value.is_finite()), "{heights_m:?}");
    }
}
