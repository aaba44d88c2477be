//! Growing trees. A forest's trees stand near the points of a lattice, which forests of one density share.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use ridgeline_document::{Area, Forest, Tree, limits};
use ridgeline_terrain::{
    Cancelled, Footing, Form, Object, Progress, Seed, Species, Texture, lerp, smoothstep,
};

use super::{BuildingSite, Plan, bits, jitter, seed_at};
use crate::vicinity::Vicinity;

/// From a trunk to water, a road or a wall.
const ROOM_M: f32 = 3.0;
/// Trees thin out from the first of these slopes, and stop at the second.
const CLIFF: [f32; 2] = [0.75, 1.0];
/// The sides of the automaton's cells, and of the stands of one species, in trees.
const CELL: f32 = 3.5;
const STAND: f32 = 9.0;
/// The share of the automaton's cells that start alive.
const SOWN: f32 = 0.66;

pub(super) fn single_trees(trees: &[Tree], site: &BuildingSite<'_>, seed: Seed) -> Vec<Object> {
    let dry = trees.iter().filter(|tree| site.is_open(tree.position * site.plan.extent_m, 0.0));
    dry.map(|tree| planted(tree, site, seed_at(seed, tree.position))).collect()
}

pub(super) fn grow(
    forests: &[Arc<Forest>],
    site: &BuildingSite<'_>,
    seed: Seed,
    progress: &Progress,
) -> Result<Vec<Object>, Cancelled> {
    let extent_m = site.plan.extent_m;
    let mut forests: Vec<&Forest> = forests.iter().map(Arc::as_ref).collect();
    forests.sort_by_cached_key(|forest| {
        let heights_m = forest.heights_m.as_ref().map(|range| bits([*range.start(), *range.end()]));
        let ages_years = bits([*forest.ages_years.start(), *forest.ages_years.end()]);
        (forest.trees_per_hectare.to_bits(), forest.species.clone(), heights_m, ages_years)
    });
    let mut trees = Vec::new();
    for alike in forests.chunk_by(|a, b| a.trees_per_hectare == b.trees_per_hectare) {
        // A map may be enlarged under its forests, and is shown before that is refused.
        let spacing_m = alike.iter().fold(alike[0].spacing_m(), |spacing_m, forest| {
            spacing_m.max(
                forest.spacing_m() * (forest.tree_count(extent_m) as f32 / limits::OBJECTS as f32).sqrt(),
            )
        });
        // Where forests overlap, a point of the lattice goes to the first.
        let mut points = Vec::new();
        for (index, forest) in alike.iter().enumerate() {
            progress.check()?;
            let clearings: Vec<_> =
                forest.clearings.iter().map(|clearing| clearing.zone(extent_m, Vec2::ZERO)).collect();
            let is_standing = |&[y, x]: &[i32; 2]| {
                let place_m = || place(Vec2::new(x as f32, y as f32), seed) * spacing_m;
                clearings.iter().all(|clearing| clearing.share_at(place_m()) == 0.0)
            };
            let standing = lattice(&forest.area, spacing_m, site.plan, seed).into_iter().filter(is_standing);
            points.extend(standing.map(|point| (point, index)));
            if points.len() > 2 * limits::OBJECTS || index + 1 == alike.len() {
                points.sort_unstable();
                points.dedup_by_key(|(point, _)| *point);
                points.truncate(limits::OBJECTS - trees.len());
            }
        }
        trees.par_extend(points.into_par_iter().filter_map(|([y, x], index)| {
            sprouted(alike[index], Vec2::new(x as f32, y as f32), spacing_m, site, seed)
        }));
    }
    Ok(trees)
}

/// The row and the column of each point of the lattice that is in `area`.
fn lattice(area: &Area, spacing_m: f32, plan: &Plan, seed: Seed) -> Vec<[i32; 2]> {
    let [first, last] = plan.ground.footprint.corners_m().map(|corner_m| corner_m.as_vec2() / spacing_m);
    let (first, span) = (first.floor(), last.ceil() - first.floor());
    let points: Vec<_> =
        area.points().iter().map(|&position| position * plan.extent_m / spacing_m - first).collect();
    let placed = |[y, x]: [u32; 2]| [y as i32 + first.y as i32, x as i32 + first.x as i32];
    match area {
        Area::Swath { radius_m, .. } => {
            let reach = radius_m / spacing_m;
            let vicinity =
                Vicinity::around(&points, reach, span, span.to_array().map(|cells| cells as usize + 1));
            // The edge has bays, and stragglers in them.
            let bays = seed.named("bays").waves();
            let inside = vicinity.iter().flat_map(Vicinity::samples).filter(|&((x, y), distance)| {
                let point = first + Vec2::new(x as f32, y as f32);
                let edge =
                    || 0.87 + 0.13 * bays.at(point, 1.5 * reach, 3) + 0.2 * jitter(seed_at(seed, -point)).x;
                distance < reach && (distance < 0.5 * reach || distance < edge() * reach)
            });
            inside.map(|((x, y), _)| placed([y as u32, x as u32])).collect()
        }
        Area::Outline(_) => {
            let mut crossings = Vec::new();
            for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
                let rows = from.y.min(to.y).ceil() as u32..from.y.max(to.y).min(span.y).ceil() as u32;
                let column = |y: u32| lerp(from.x, to.x, (y as f32 - from.y) / (to.y - from.y)).min(span.x);
                crossings.extend(rows.map(|y| [y, column(y).ceil() as u32]));
            }
            // Each row enters and leaves the outline in turn.
            crossings.sort_unstable();
            let runs = crossings.as_chunks().0.iter();
            runs.flat_map(|&[[y, west], [_, east]]| (west..east).map(move |x| placed([y, x])))
                .take(limits::OBJECTS)
                .collect()
        }
    }
}

/// Where the tree of a `point` of the lattice stands on it.
fn place(point: Vec2, seed: Seed) -> Vec2 {
    point + 0.9 * jitter(seed_at(seed, point))
}

/// The tree of one point of the lattice, if it lives.
fn sprouted(
    forest: &Forest,
    point: Vec2,
    spacing_m: f32,
    site: &BuildingSite<'_>,
    seed: Seed,
) -> Option<Object> {
    let (chance, ground) = (seed_at(seed, point), &site.plan.ground);
    let roll = |purpose: u64| chance.nth(purpose).uniform();
    let place_m = place(point, seed) * spacing_m;
    let vigour = vigour((point / CELL + jitter(chance.nth(1))).round(), seed.named("glades"));
    let survival = lerp(0.08, 1.0, smoothstep(0.3, 0.6, vigour))
        * smoothstep(CLIFF[1], CLIFF[0], site.slope(place_m, 5.0));
    if roll(2) >= survival || !site.is_open(place_m, ROOM_M) || site.buildings.is_near(place_m, ROOM_M) {
        return None;
    }
    let stand = seed_at(seed.named("stands"), (point / STAND + 1.2 * jitter(chance.nth(3))).round());
    let species = match forest.species[..] {
        [] if site.plan.bands.altitude(ground.height_at_m(place_m)) > lerp(-0.05, 0.45, stand.uniform()) => {
            Species::Pine
        }
        [] if stand.nth(0).uniform() < 0.3 => Species::Birch,
        [] => Species::Oak,
        ref given => given[stand.below(given.len())],
    };
    // The oldest stand deep in the wood, and a tree gains most of its height while it is young.
    let maturity = roll(4) * lerp(0.3, 1.0, vigour);
    let (heights_m, ages_years) =
        (forest.heights_m.clone().unwrap_or(species.heights_m()), &forest.ages_years);
    let tree = Tree {
        position: place_m / site.plan.extent_m,
        species,
        height_m: lerp(*heights_m.start(), *heights_m.end(), maturity.sqrt()),
        age_years: lerp(*ages_years.start(), *ages_years.end(), maturity).round(),
    };
    Some(planted(&tree, site, chance))
}

/// A cellular automaton: cells are sown at random, and each then follows the majority around it. This is
/// the share of the cells around `cell` that are then alive, so it is low only in rounded glades.
fn vigour(cell: Vec2, seed: Seed) -> f32 {
    // Adding 0 turns −0, whose bits differ, into 0.
    let sown: [bool; 25] = std::array::from_fn(|index| {
        seed_at(seed, cell + Vec2::new((index % 5) as f32 - 2.0, (index / 5) as f32 - 2.0) + 0.0).uniform()
            < SOWN
    });
    let around = |middle: usize| (0..9).map(move |near| middle + near / 3 * 5 + near % 3 - 6);
    let is_alive = |&index: &usize| around(index).filter(|&near| sown[near]).count() >= 5;
    around(12).filter(is_alive).count() as f32 / 9.0
}

fn planted(
    &Tree { position, species, height_m, age_years }: &Tree,
    site: &BuildingSite<'_>,
    chance: Seed,
) -> Object {
    let ground = &site.plan.ground;
    let spread = match species {
        Species::Oak => 0.8,
        Species::Pine => 0.44,
        Species::Birch => 0.46,
        Species::Palm => 0.7,
    };
    let width_m = height_m * spread * lerp(0.8, 1.15, smoothstep(0.0, 100.0, age_years));
    let place_m = position * site.plan.extent_m;
    Object {
        form: Form::Tree(species),
        texture: Texture::Bark,
        position_m: place_m.extend(ground.surface_m(place_m)).xzy(),
        rotation: Quat::from_rotation_y(TAU * chance.nth(5).uniform()),
        size_m: Vec3::new(width_m, height_m, width_m),
        age_years,
        footing: Footing::Over { lift_m: 0.0 },
    }
}
