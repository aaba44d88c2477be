//! The surveys that the detail network learns from, and patches of them at any angle and scale.

use std::collections::HashMap;
use std::f32::consts::{SQRT_2, TAU};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glam::Vec2;
use ridgeline_terrain::{Field, Grid, Heightfield, Seed, lerp};
use serde::Serialize;

use crate::atlas::{Atlas, Survey, survey_name};
use crate::chance::log_lerp;
use crate::table;

/// The side of a patch.
pub(super) const PATCH_SAMPLES: usize = 129;
/// Maps with wider cells are radar's, and teach only this share of the patches, and only when halved.
const WIDEST_LIDAR_CELL_M: f32 = 20.0;
const RADAR_SHARE: f32 = 0.12;
/// Rock is the hardest to learn, and is picked this much more often.
const ROCK_WEIGHT: f32 = 1.5;
/// A patch's cells are between these multiples of its survey's. The first loses the survey's own noise.
const SHRINKAGES: [f32; 2] = [1.2, 8.0];
const RADAR_SHRINKAGES: [f32; 2] = [1.6, 3.0];
/// Ground this steep is always taken, and gentler ground in proportion.
const WELCOME_SLOPE: f32 = 0.15;
const MOST_TRIES: u64 = 1000;

/// What most of a map's ground is like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum GroundKind {
    Rock,
    Gullied,
    Soil,
}

struct SourceMap {
    name: String,
    kind: Option<GroundKind>,
    cell_m: f32,
    /// Each half the size of the last.
    levels_m: Vec<Field>,
    voids: Grid<bool>,
    /// Its chance of being picked.
    share: f32,
}

pub(super) struct Sources(Vec<SourceMap>);

impl Sources {
    /// `kinds` is a CSV file of `map,kind` lines.
    pub(super) fn load(folders: &[PathBuf], kinds: Option<&Path>) -> Result<Self> {
        let read = |path: &Path| read_kinds(path).with_context(|| format!("cannot use {}", path.display()));
        let kinds = kinds.map(read).transpose()?.unwrap_or_default();
        let mut sources = Vec::new();
        for folder in folders {
            let surveys = Atlas::load_as_surveyed(folder)?.surveys.into_iter();
            sources.extend(surveys.map(|survey| SourceMap::new(kinds.get(&survey.name).copied(), survey)));
        }
        for (is_radar, share) in [(true, RADAR_SHARE), (false, 1.0 - RADAR_SHARE)] {
            let alike: Vec<_> = sources.iter_mut().filter(|source| source.is_radar() == is_radar).collect();
            let total: f32 = alike.iter().map(|source| source.share).sum();
            alike.into_iter().for_each(|source| source.share *= share / total);
        }
        Ok(Self(sources))
    }

    pub(super) fn labels(&self) -> Vec<(&str, Option<GroundKind>)> {
        self.0.iter().map(|source| (source.name.as_str(), source.kind)).collect()
    }

    /// The patch that `seed` stands for, and the kind of its map.
    pub(super) fn patch(&self, seed: Seed) -> Result<(Heightfield, Option<GroundKind>)> {
        let total: f32 = self.0.iter().map(|source| source.share).sum();
        let attempt = |seed: Seed| {
            let mut left = seed.named("map").uniform() * total;
            let source = self.0.iter().find(|source| {
                left -= source.share;
                left < 0.0
            })?;
            // A few tries on one map, so that those with voids still get their share.
            (0..4).find_map(|place| source.patch(seed.nth(place))).map(|patch| (patch, source.kind))
        };
        (0..MOST_TRIES)
            .find_map(|index| attempt(seed.nth(index)))
            .context("the maps have too little sloping ground without voids to learn from")
    }
}

impl SourceMap {
    fn new(kind: Option<GroundKind>, Survey { name, ground, voids }: Survey) -> Self {
        let odd = ground.heights_m.size().map(|samples| (samples - 1) / 8 * 8 + 1);
        let finest_m = ground.heights_m.cropped([0, 0], odd);
        let levels_m = std::iter::successors(Some(finest_m), |level| Some(level.halved())).take(3).collect();
        let share = (voids.cells().len() as f32).powf(0.2)
            * if kind == Some(GroundKind::Rock) { ROCK_WEIGHT } else { 1.0 };
        Self { name, kind, cell_m: ground.cell_m, levels_m, voids, share }
    }

    fn is_radar(&self) -> bool {
        self.cell_m > WIDEST_LIDAR_CELL_M
    }

    /// Turned to any angle, so that no grid's own grain is learned.
    fn patch(&self, seed: Seed) -> Option<Heightfield> {
        let chance = |purpose: &str| seed.named(purpose).uniform();
        let (span, half_side) = (self.levels_m[0].span(), (PATCH_SAMPLES / 2) as f32);
        let [least, most] = if self.is_radar() { RADAR_SHRINKAGES } else { SHRINKAGES };
        let most = most.min(span.min_element() / (2.0 * SQRT_2 * half_side)).max(least);
        let shrinkage = log_lerp([least, most], chance("scale").powf(1.3));
        let east = Vec2::from_angle(TAU * chance("angle")) * shrinkage * half_side;
        let south = east.perp() * if chance("mirror") < 0.5 { 1.0 } else { -1.0 };
        let reach = east.abs() + south.abs();
        let middle = reach + (span - 2.0 * reach) * Vec2::new(chance("east"), chance("south"));
        let grid = |samples: usize, value: &dyn Fn(Vec2) -> f32| {
            let aside = |at: usize| 2.0 * at as f32 / (samples - 1) as f32 - 1.0;
            Field::from_fn([samples; 2], |x, y| value(middle + east * aside(x) + south * aside(y)))
        };
        let has_voids = grid(65, &|at| f32::from(self.voids[self.voids.cell_at(at)])).mean() > 0.0;
        let cell_m = shrinkage * self.cell_m;
        let slope = grid(33, &|at| self.levels_m[0].sample(at)).steepness().mean() / (4.0 * cell_m);
        if (2.0 * reach).cmpgt(span).any() || has_voids || slope < WELCOME_SLOPE * chance("welcome") {
            return None;
        }
        // Sampled twice as finely and then halved, so that it is filtered as every level of a map is.
        let level = (shrinkage / least).log2().clamp(0.0, 2.0) as usize;
        let (level_m, per_cell) = (&self.levels_m[level], 0.5_f32.powi(level as i32));
        let (datum_m, stretch) = (level_m.sample(middle * per_cell), lerp(0.75, 1.3, chance("stretch")));
        let fine_m = grid(2 * PATCH_SAMPLES + 7, &|at| {
            let at = middle + (at - middle) * (half_side + 2.0) / half_side;
            stretch * (level_m.sample_cubic(at * per_cell) - datum_m)
        });
        Some(Heightfield { heights_m: fine_m.halved().cropped([2, 2], [PATCH_SAMPLES; 2]), cell_m })
    }
}

fn read_kinds(path: &Path) -> Result<HashMap<String, GroundKind>> {
    let mut kinds = HashMap::new();
    for row in table::read(path)? {
        let kind = match row.get(1).map(|word| word.to_lowercase()).as_deref() {
            Some("rock") => GroundKind::Rock,
            Some("gullied") => GroundKind::Gullied,
            Some("soil") => GroundKind::Soil,
            Some("kind") => continue,
            _ => bail!("line {} is not a map's name and then rock, gullied or soil", table::line_of(&row)),
        };
        kinds.insert(survey_name(&row[0]), kind);
    }
    Ok(kinds)
}
