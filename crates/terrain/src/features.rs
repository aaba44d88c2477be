//! The 61 numbers that describe a terrain in Rahmon, *Evaluation of Procedurally Generated Terrains
//! via Artificial and Convolutional Neural Networks*, section 4.1.

use std::array;
use std::f32::consts::TAU;

use glam::Vec2;

use crate::Field;

const PART: usize = Features::LATTICE / 4;
/// A step between neighbours that counts as an edge.
const EDGE_M: f32 = 20.0;
/// A step along a ring that counts as none.
const LEVEL_M: f32 = 0.5;
/// A 16-bit file moves the surface of the sea by up to this much.
const SEA_TOLERANCE_M: f32 = 0.1;

/// Measures of a terrain's heights above its sea. None depends on its size in samples or in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    /// The mean and the standard deviation in metres, the skewness and the kurtosis.
    moments: [f32; 4],
    /// Metres of rise per map width from the lowest point to the highest: overall, then within each
    /// fifth of the range of heights.
    slopes: [f32; 6],
    /// The share of steps that are edges, in each of 4×4 parts.
    edge_ruggedness: [f32; 16],
    /// The share of steps that are level along rings around the middle of each part.
    circular_ruggedness: [f32; 16],
    /// The share of the ground in the sea, then in each 50 m above it. The paper's ten bins start at
    /// the shore, which cannot tell the sea from a low plain.
    low_histogram: [f32; 10],
    /// The share of the ground in each 1000 m.
    high_histogram: [f32; 9],
}

impl Features {
    /// Every map is measured on this many samples a side.
    pub const LATTICE: usize = 128;

    /// Measures a map of any size in the same short time.
    pub fn of(heights_m: &Field, sea_level_m: f32) -> Self {
        // Picking samples keeps the spread of heights and the share of sea, which averaging would not.
        let step = heights_m.span() / (Self::LATTICE - 1) as f32;
        let lattice = Field::from_fn([Self::LATTICE; 2], |x, y| {
            heights_m[heights_m.cell_at(Vec2::new(x as f32, y as f32) * step)] - sea_level_m
        });
        let parts: [Field; 16] =
            array::from_fn(|part| lattice.cropped([part % 4 * PART, part / 4 * PART], [PART; 2]));
        let rings = ring_steps(&parts[0]);
        Self {
            moments: moments(&lattice),
            slopes: slopes(&lattice),
            edge_ruggedness: parts.each_ref().map(edge_share),
            circular_ruggedness: parts.each_ref().map(|part| level_share(part, &rings)),
            low_histogram: histogram(&lattice, |height_m| (height_m - SEA_TOLERANCE_M) / 50.0 + 1.0),
            high_histogram: histogram(&lattice, |height_m| height_m / 1000.0),
        }
    }

    /// The features in `set`, in the order of the fields.
    pub fn select(&self, set: FeatureSet) -> impl Iterator<Item = f32> {
        let groups: [&[f32]; 6] = [
            &self.moments,
            &self.slopes,
            &self.edge_ruggedness,
            &self.circular_ruggedness,
            &self.low_histogram,
            &self.high_histogram,
        ];
        groups
            .into_iter()
            .zip(GROUPS)
            .filter(move |(_, group)| set.has(*group))
            .flat_map(|(values, _)| values)
            .copied()
    }
}

/// A field of [`Features`], and its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Group(&'static str, usize);

const SLOPES: Group = Group("slopes", 6);
const EDGES: Group = Group("edge ruggedness", 16);
const RINGS: Group = Group("circular ruggedness", 16);
const LOW: Group = Group("low histogram", 10);
const HIGH: Group = Group("high histogram", 9);
const GROUPS: [Group; 6] = [Group("moments", 4), SLOPES, EDGES, RINGS, LOW, HIGH];

/// All the features but some groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeatureSet(&'static [Group]);

impl FeatureSet {
    /// The 36 that classified best in the paper.
    pub const BEST: Self = Self(&[EDGES, HIGH]);
    /// The sets that the paper compares, in the order of its table 4.2.
    pub const COMPARED: [Self; 11] = [
        Self(&[]),
        Self(&[RINGS]),
        Self(&[LOW]),
        Self(&[HIGH]),
        Self(&[SLOPES]),
        Self(&[EDGES]),
        Self(&[EDGES, RINGS]),
        Self(&[EDGES, LOW, HIGH]),
        Self(&[EDGES, LOW]),
        Self::BEST,
        Self(&[EDGES, SLOPES]),
    ];

    /// How many features it has.
    pub fn count(self) -> usize {
        GROUPS.into_iter().filter(|&group| self.has(group)).map(|Group(_, length)| length).sum()
    }

    /// The names of the groups that it lacks.
    pub fn left_out(self) -> Vec<&'static str> {
        self.0.iter().map(|&Group(name, _)| name).collect()
    }

    fn has(self, group: Group) -> bool {
        !self.0.contains(&group)
    }
}

fn moments(heights_m: &Field) -> [f32; 4] {
    let mean_m = heights_m.mean();
    let central = |power| heights_m.map(|height_m| (height_m - mean_m).powi(power)).mean();
    let deviation_m = central(2).sqrt();
    // On flat ground the shape of the distribution is only rounding.
    let shape = |power| if deviation_m < 0.01 { 0.0 } else { central(power) / deviation_m.powi(power) };
    [mean_m, deviation_m, shape(3), shape(4)]
}

fn slopes(heights_m: &Field) -> [f32; 6] {
    let (least_m, greatest_m) = heights_m.range();
    let fifths_per_m = 5.0 / (greatest_m - least_m).max(f32::EPSILON);
    let mut lowest_and_highest = [None; 6];
    for (cell, &height_m) in heights_m.cells().iter().enumerate() {
        let fifth = (((height_m - least_m) * fifths_per_m) as usize).min(4);
        for band in [0, 1 + fifth] {
            let [lowest, highest] = lowest_and_highest[band].get_or_insert([cell; 2]);
            if height_m < heights_m[*lowest] {
                *lowest = cell;
            } else if height_m > heights_m[*highest] {
                *highest = cell;
            }
        }
    }
    lowest_and_highest.map(|ends| {
        ends.map_or(0.0, |[lowest, highest]: [usize; 2]| {
            let run_cells = heights_m.position_of(lowest).distance(heights_m.position_of(highest));
            (heights_m[highest] - heights_m[lowest]) * heights_m.span().x / run_cells.max(1.0)
        })
    })
}

fn edge_share(part: &Field) -> f32 {
    let edges = |stride| {
        let steps = part.cells().iter().zip(&part.cells()[stride..]).enumerate();
        let within_part = steps.filter(|(cell, _)| stride == PART || cell % PART != PART - 1);
        within_part.filter(|(_, (from_m, to_m))| (*to_m - *from_m).abs() > EDGE_M).count()
    };
    (edges(1) + edges(PART)) as f32 / (2 * PART * (PART - 1)) as f32
}

/// The cells at both ends of each step along concentric rings in a part.
fn ring_steps(part: &Field) -> Vec<[usize; 2]> {
    let ring = |radius: usize| {
        // Steps of about two cells, so that none starts and ends in the same one.
        let count = 3 * radius;
        let cell = move |step: usize| {
            let direction = Vec2::from_angle(TAU * step as f32 / count as f32);
            part.cell_at(part.span() / 2.0 + radius as f32 * direction)
        };
        (0..count).map(move |step| [cell(step), cell(step + 1)])
    };
    (3..PART / 2).step_by(3).flat_map(ring).collect()
}

fn level_share(part: &Field, steps: &[[usize; 2]]) -> f32 {
    let level = steps.iter().filter(|&&[from, to]| (part[to] - part[from]).abs() < LEVEL_M);
    level.count() as f32 / steps.len() as f32
}

/// Heights below the first bin count toward it; those above the last count toward none.
fn histogram<const BINS: usize>(heights_m: &Field, bin: impl Fn(f32) -> f32) -> [f32; BINS] {
    let mut counts = [0_u32; BINS];
    for &height_m in heights_m.cells() {
        if let Some(count) = counts.get_mut(bin(height_m) as usize) {
            *count += 1;
        }
    }
    counts.map(|count| count as f32 / heights_m.cells().len() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(measured: &[f32], expected: &[f32], tolerance: f32) {
        let near = measured.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance * b.abs().max(1.0));
        assert!(near, "{measured:?} is not {expected:?}");
    }

    #[test]
    fn a_ramp_has_the_measures_of_a_uniform_distribution_at_any_size() {
        for size in [[128, 128], [300, 77], [1025, 2]] {
            let ramp = Field::from_fn(size, |x, _| 2000.0 * x as f32 / (size[0] - 1) as f32);
            let features = Features::of(&ramp, 0.0);
            assert_near(&features.moments, &[1000.0, 2000.0 / 12_f32.sqrt(), 0.0, 1.8], 0.02);
            assert_near(&features.slopes, &[2000.0; 6], 0.02);
            assert_near(&features.high_histogram, &[0.5, 0.5, 0.0], 0.01);
        }
    }

    #[test]
    fn ruggedness_is_found_in_the_part_that_has_it() {
        let rough = |x, y| if x >= 96 && y < 32 { 100.0 * (x + 32 * y) as f32 } else { 0.0 };
        let features = Features::of(&Field::from_fn([128, 128], rough), 0.0);
        assert_eq!(features.edge_ruggedness, array::from_fn(|part| f32::from(part == 3)));
        assert_eq!(features.circular_ruggedness, array::from_fn(|part| f32::from(part != 3)));
    }

    #[test]
    fn the_sea_has_a_bin_of_its_own_wherever_it_lies() {
        let shore = Field::from_fn([128, 128], |x, _| [160.0, 200.0, 201.0, 260.0][x / 32]);
        assert_eq!(Features::of(&shore, 200.0).low_histogram[..4], [0.5, 0.25, 0.25, 0.0]);
    }

    #[test]
    fn the_sets_are_as_large_as_in_the_paper() {
        let features = Features::of(&Field::filled([2, 2], 30.0), 0.0);
        let counts = [61, 45, 51, 52, 55, 45, 29, 26, 35, 36, 39];
        assert_eq!(FeatureSet::COMPARED.map(FeatureSet::count), counts);
        assert_eq!(FeatureSet::COMPARED.map(|set| features.select(set).count()), counts);
    }

    #[test]
    fn flat_ground_has_no_slope_and_no_shape() {
        let features = Features::of(&Field::filled([2, 2], 30.0), 0.0);
        assert_eq!((features.moments, features.slopes), ([30.0, 0.0, 0.0, 0.0], [0.0; 6]));
    }
}
