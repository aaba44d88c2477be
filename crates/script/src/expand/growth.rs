//! What stands on the land: the kinds, heights and ages of trees, and the shapes of forests.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Area, Forest, Identity, Model, Road, Scene, Species, Town, Tree, limits};
use ridgeline_terrain::lerp;

use super::ScriptMap;
use super::automaton::Blob;
use crate::plan::{Blueprint, Covering, LoneTree, Region, TerrainType, Wood};

/// The density at which a forest is as [`Forest::natural`] has it.
const NATURAL_DENSITY: f32 = 0.5;
const USUAL_AGES_YEARS: [f32; 2] = [15.0, 120.0];

pub(super) fn scene(plan: &Blueprint, site: ScriptMap) -> Scene {
    let Scene { models, roads, towns, .. } = &plan.scene;
    let road = |road: &Arc<Road>| Road {
        path: road.path.iter().map(|&at| site.share(at)).collect(),
        ..Road::clone(road)
    };
    Scene {
        models: models.iter().map(|model| Model { position: site.share(model.position), ..*model }).collect(),
        trees: plan.trees.iter().map(|lone| tree(lone, plan, site)).collect(),
        roads: roads.iter().map(road).map(Arc::new).collect(),
        forests: plan.woods.iter().filter_map(|wood| forest(wood, plan, site)).map(Arc::new).collect(),
        towns: towns.iter().map(|town| Town { position: site.share(town.position), ..*town }).collect(),
    }
}

/// The type of the smallest `terrain` that has one at `position`, or else of the map.
fn country_at(position: Vec2, plan: &Blueprint) -> TerrainType {
    let here = plan.tracts.iter().rev().filter(|tract| tract.region.holds(Region::at(position)));
    let mut typed =
        here.filter_map(|tract| if let Covering::Land(country) = tract.surface { country } else { None });
    typed.next().unwrap_or(plan.country)
}

/// Grassland has no one kind.
fn native_species(country: TerrainType) -> Option<Species> {
    match country {
        TerrainType::Grass => None,
        TerrainType::Alpine => Some(Species::Pine),
        TerrainType::Desert => Some(Species::Palm),
        TerrainType::Ice => Some(Species::Birch),
    }
}

/// A tree's age follows from its height, and its height from its age.
fn tree(
    &LoneTree { position, species, height_m, age_years }: &LoneTree,
    plan: &Blueprint,
    site: ScriptMap,
) -> Tree {
    let species = species.or_else(|| native_species(country_at(position, plan))).unwrap_or(Species::Oak);
    let ((short_m, tall_m), [young, old]) = (species.heights_m().into_inner(), USUAL_AGES_YEARS);
    let maturity = match height_m {
        Some(height_m) => ((height_m - short_m) / (tall_m - short_m)).clamp(0.0, 1.0),
        None => site.seed_at("tree", position).uniform(),
    };
    let age_years = age_years.unwrap_or(lerp(young, old, maturity));
    let grown_m = match (age_years - young) / (old - young) {
        ..0.0 => lerp(*limits::TREE_HEIGHT_M.start(), short_m, age_years / young),
        maturity => lerp(short_m, tall_m, maturity.min(1.0)),
    };
    Tree { position: site.share(position), species, height_m: height_m.unwrap_or(grown_m), age_years }
}

fn forest(wood: &Wood, plan: &Blueprint, site: ScriptMap) -> Option<Forest> {
    let outline = Blob::of(wood.region, 0.0, site).outline()?;
    let area = Area::Outline(outline.into_iter().map(|corner| site.share(corner)).collect());
    let natural = Forest::natural(area, site.extent_m);
    let country = country_at(wood.region.centre(), plan);
    let usual_density = match country {
        TerrainType::Grass | TerrainType::Alpine => NATURAL_DENSITY,
        TerrainType::Desert | TerrainType::Ice => 0.2,
    };
    // One forest over the whole of a large map stays within the limit, however dense it is.
    let affordable = 0.95 * limits::OBJECTS as f32 * 10_000.0 / site.extent_m.element_product();
    let wanted = natural.trees_per_hectare * wood.density.unwrap_or(usual_density) / NATURAL_DENSITY;
    let [young, old] = wood.ages_years.unwrap_or(USUAL_AGES_YEARS);
    Some(Forest {
        identity: Identity::fresh(),
        trees_per_hectare: wanted.min(affordable).max(*limits::TREES_PER_HECTARE.start()),
        species: wood.species.or(native_species(country)).into_iter().collect(),
        heights_m: wood.heights_m.map(|[short_m, tall_m]| short_m..=tall_m),
        ages_years: young..=old,
        ..natural
    })
}
