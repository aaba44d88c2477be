//! Training examples: windows of real ground, some reshaped to look like what users make.

use glam::{Mat2, Vec2};
use rand::RngExt;
use rand::rngs::StdRng;
use rayon::prelude::*;
use ridgeline_terrain::{Class, Features, Field, Label, Thumbnail};

use crate::atlas::Survey;
use crate::chance::{log_uniform, rng_for};

/// Surveys have no sea bed, no flat maps and few islands, so most examples are reshaped.
const RESHAPED_SHARE: f64 = 0.65;
/// From a smooth game map to most of a tile.
const WINDOW_CELLS: [f32; 2] = [24.0, 1000.0];
/// The paper turns each map by these, and resizes its 1024 samples to these.
const TURNS_DEG: [f32; 6] = [0.0, 15.0, 30.0, 45.0, 60.0, 75.0];
const RESIZED_SAMPLES: [f32; 3] = [680.0, 1024.0, 2024.0];

/// What a network is shown, and what it should answer.
#[derive(Debug, PartialEq)]
pub(super) struct Labelled<Input> {
    pub(super) input: Input,
    pub(super) class: Class,
    /// Which survey it came from.
    pub(super) survey: usize,
}

/// `count` examples for the feature network.
pub(super) fn features(surveys: &[Survey], count: usize, seed: u64) -> Vec<Labelled<Features>> {
    draw(surveys, count, seed, window, Features::of)
}

/// `count` examples for the convolutional network.
pub(super) fn thumbnails(surveys: &[Survey], count: usize, seed: u64) -> Vec<Labelled<Thumbnail>> {
    draw(surveys, count, seed, augmented, Thumbnail::of)
}

/// The same `seed` gives the same examples on any number of threads.
fn draw<Input: Send>(
    surveys: &[Survey],
    count: usize,
    seed: u64,
    cut: fn(&Field, &mut StdRng) -> Field,
    measure: fn(&Field, f32) -> Input,
) -> Vec<Labelled<Input>> {
    let example = |index: usize| {
        let (mut rng, survey) = (rng_for(seed, index), index % surveys.len());
        let mut heights_m = cut(&surveys[survey].ground.heights_m, &mut rng);
        if rng.random_bool(RESHAPED_SHARE) {
            heights_m = reshaped(heights_m, &mut rng);
        }
        Labelled { input: measure(&heights_m, 0.0), class: Label::of(&heights_m, 0.0).class(), survey }
    };
    (0..count).into_par_iter().map(example).collect()
}

/// A square of any size and place, flipped any way.
fn window(map: &Field, rng: &mut StdRng) -> Field {
    let (centre, side_cells, flip) = place(map, rng);
    square(map, Features::LATTICE, centre, Mat2::from_diagonal(flip * side_cells))
}

/// The paper's augmentation: a square is flipped, turned and resized, and its middle is kept.
fn augmented(map: &Field, rng: &mut StdRng) -> Field {
    let (centre, side_cells, flip) = place(map, rng);
    let turn = TURNS_DEG[rng.random_range(0..TURNS_DEG.len())].to_radians();
    let kept_cells = side_cells * 512.0 / RESIZED_SAMPLES[rng.random_range(0..RESIZED_SAMPLES.len())];
    square(map, 2 * Thumbnail::SIDE, centre, Mat2::from_scale_angle(flip * kept_cells, turn))
}

/// The centre and the side of a square within `map`, and a sign for each axis.
fn place(map: &Field, rng: &mut StdRng) -> (Vec2, f32, Vec2) {
    let side_cells = log_uniform(WINDOW_CELLS, rng).min(map.span().min_element());
    let centre = side_cells / 2.0 + (map.span() - side_cells) * Vec2::new(rng.random(), rng.random());
    (centre, side_cells, Vec2::from([(); 2].map(|()| if rng.random() { 1.0 } else { -1.0 })))
}

/// The part of `map` round `centre` whose sides are the columns of `sides`.
fn square(map: &Field, samples: usize, centre: Vec2, sides: Mat2) -> Field {
    let cells = (samples - 1) as f32;
    let is_enlarged = sides.x_axis.length() < cells;
    Field::from_fn([samples; 2], |x, y| {
        let position = centre + sides * (Vec2::new(x as f32, y as f32) / cells - 0.5);
        if is_enlarged { map.sample(position) } else { map[map.cell_at(position)] }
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

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{FeatureSet, Heightfield};

    use super::*;

    #[test]
    fn one_low_inland_map_gives_every_class_and_the_same_examples_again() {
        let heights_m = Field::from_fn([80, 60], |x, y| 200.0 + 40.0 * (0.2 * x as f32).sin() + y as f32);
        let voids = heights_m.map(|_| false);
        let surveys = [Survey { name: "low".into(), ground: Heightfield { heights_m, cell_m: 90.0 }, voids }];
        let examples = features(&surveys, 60, 1);
        assert!(Class::ALL.iter().all(|&class| examples.iter().any(|example| example.class == class)));
        assert!(
            examples.iter().flat_map(|example| example.input.select(FeatureSet::BEST)).all(f32::is_finite)
        );
        assert_eq!(features(&surveys, 60, 1), examples);
    }

    #[test]
    fn augmentation_turns_a_slope_by_each_multiple_of_fifteen_degrees() {
        let ramp = Field::from_fn([2000, 2000], |x, _| x as f32);
        let turn_deg = |index| {
            let slope = augmented(&ramp, &mut rng_for(1, index)).gradient(32, 32).abs();
            slope.to_angle().to_degrees().round() as u32
        };
        let turns_deg: std::collections::BTreeSet<_> =
            (0..80).map(turn_deg).map(|turn| (turn + 7) / 15 * 15).collect();
        assert!([0, 15, 30, 45, 60, 75].iter().all(|turn| turns_deg.contains(turn)), "{turns_deg:?}");
    }
}
