//! Training examples: windows of real ground, some reshaped to look like what users make.

use glam::Vec2;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use ridgeline_terrain::{Class, Features, Field, Heightfield, Label, lerp};

/// Surveys have no sea bed, no flat maps and few islands, so most examples are reshaped.
const RESHAPED_SHARE: f64 = 0.65;
/// From a smooth game map to most of a tile.
const WINDOW_CELLS: [f32; 2] = [24.0, 1000.0];

/// `count` labelled examples. The same `seed` gives the same ones on any number of threads.
pub(super) fn draw(maps: &[Heightfield], count: usize, seed: u64) -> (Vec<Features>, Vec<Class>) {
    let example = |index: usize| {
        let mut rng = StdRng::seed_from_u64(seed.rotate_left(32) ^ index as u64);
        let mut heights_m = window(&maps[index % maps.len()].heights_m, &mut rng);
        if rng.random_bool(RESHAPED_SHARE) {
            heights_m = reshaped(heights_m, &mut rng);
        }
        (Features::of(&heights_m, 0.0), Label::of(&heights_m, 0.0).class())
    };
    (0..count).into_par_iter().map(example).unzip()
}

/// A square of any size and place, flipped any way.
fn window(map: &Field, rng: &mut StdRng) -> Field {
    let side_cells = log_uniform(WINDOW_CELLS, rng).min(map.span().min_element());
    let centre = side_cells / 2.0 + (map.span() - side_cells) * Vec2::new(rng.random(), rng.random());
    let step = side_cells / (Features::LATTICE - 1) as f32;
    let flip = Vec2::from([(); 2].map(|()| if rng.random() { 1.0 } else { -1.0 }));
    Field::from_fn([Features::LATTICE; 2], |x, y| {
        let position = centre + flip * (Vec2::new(x as f32, y as f32) * step - side_cells / 2.0);
        if step < 1.0 { map.sample(position) } else { map[map.cell_at(position)] }
    })
}

/// The same shapes with another relief, base and shore. The sea stays at 0 m.
fn reshaped(mut ground: Field, rng: &mut StdRng) -> Field {
    if rng.random_bool(0.1) {
        // Upside down, peaks on a plain are canyons in a plateau.
        ground = ground.map(|height| -height);
    }
    let shore = ground[rng.random_range(0..ground.cells().len())];
    let steepness_below = [0.0, 1.0, rng.random()][rng.random_range(0..3)];
    ground = ground.map(|height| (height - shore) * if height < shore { steepness_below } else { 1.0 });

    let wanted_relief_m = match rng.random_range(0..100) {
        0..2 => 0.0,
        2..30 => log_uniform([0.5, 12_000.0], rng),
        _ => log_uniform([200.0, 1200.0], rng),
    };
    let (least, greatest) = ground.range();
    let stretch = wanted_relief_m / Label::of(&ground, 0.0).relief_m.max(0.2 * (greatest - least)).max(0.01);
    // Lifted clear of the sea, the shore becomes the edge of a plain.
    let lift_m = if rng.random() { log_uniform([0.3, 8000.0], rng) - least * stretch } else { 0.0 };
    let sink_m = if rng.random_bool(0.05) { log_uniform([0.3, 8000.0], rng) } else { 0.0 };
    ground.map(|height| height * stretch + lift_m - sink_m)
}

fn log_uniform([least, greatest]: [f32; 2], rng: &mut StdRng) -> f32 {
    lerp(least.ln(), greatest.ln(), rng.random()).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_low_inland_map_gives_every_class_and_the_same_examples_again() {
        let heights_m = Field::from_fn([80, 60], |x, y| 200.0 + 40.0 * (0.2 * x as f32).sin() + y as f32);
        let maps = [Heightfield { heights_m, cell_m: 90.0 }];
        let (features, classes) = draw(&maps, 60, 1);
        assert!(Class::ALL.iter().all(|class| classes.contains(class)));
        assert!(features.iter().flat_map(Features::best).all(f32::is_finite));
        assert_eq!(draw(&maps, 60, 1), (features, classes));
    }
}
