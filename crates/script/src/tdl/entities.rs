//! What each entity adds to the plan.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Point, Road, StoredMap, Stroke, StrokeKind, Tag, Texture, Town, limits};

use super::syntax::Entity;
use super::values::Values;
use super::vocabulary::{EntityKind, USUAL_STATURE, lands, river_sizes, shallowness, statures};
use crate::Stamps;
use crate::diagnostic::Findings;
use crate::plan::{
    Blueprint, Covering, LoneTree, PlannedHills, PlannedRiver, Region, Ridge, SUMMIT_M, Summit, Tract, Wood,
};
use crate::vocabulary::{ForestWord, forest_words, species, textures};

/// The ground that a town gives to each house, unless it is told how many to have.
const PLOT_M2: f32 = 4000.0;
const MOST_USUAL_HOUSES: f32 = 400.0;
const OVAL_CORNERS: usize = 24;

pub(super) struct EntityReader<'a> {
    pub(super) plan: Blueprint,
    screen: Vec2,
    unit_m: Vec2,
    stamps: &'a dyn Stamps,
    /// Those that have been looked for.
    maps: HashMap<String, Result<Arc<StoredMap>, String>>,
}

impl<'a> EntityReader<'a> {
    pub(super) fn new(plan: Blueprint, screen: Vec2, stamps: &'a dyn Stamps) -> Self {
        Self { unit_m: plan.extent_m / screen, plan, screen, stamps, maps: HashMap::new() }
    }

    /// Returns the rectangle that `entity` takes up, in the script's units.
    pub(super) fn read(&mut self, entity: &Entity<'_>, report: &mut Findings) -> Option<Region> {
        let name = entity.kind.name();
        let map = (entity.kind == EntityKind::Relief(StrokeKind::Stamp)).then_some(("map", "\"crater.tif\""));
        let mandatory = [("start", "(10,60)"), ("end", "(10,60)")].into_iter().chain(map);
        for (missing, example) in mandatory.filter(|(name, _)| !entity.attributes.has(name)) {
            let message = format!("`{name}` is missing its mandatory attribute `{missing}`");
            report.error(
                entity.span.clone(),
                message,
                format!("add a line like `{missing}:{example}` below it"),
            );
        }
        let values = &mut Values { statements: &entity.attributes, report };
        let [start, end] = ["start", "end"].map(|name| values.point(name, self.screen));
        let via = values.points("via", self.screen).unwrap_or_default();
        // With a corner missing, the other attributes still have their say.
        let path = [&[start.unwrap_or_default()][..], &via, &[end.unwrap_or(Vec2::ONE)]].concat();
        let bounds = path.iter().copied().map(Region::at).reduce(Region::union)?;

        if entity.kind.is_line() {
            if start.is_some() && end.is_some() && bounds.size() == Vec2::ZERO {
                let message = format!("this {name} has no length");
                values.report.error(entity.span.clone(), message, "move its `end` away from its `start`");
            }
            self.add_line(entity.kind, path.into_iter().map(|at| at * self.unit_m).collect(), values);
        } else {
            self.add_area(
                entity,
                Region::between(bounds.min * self.unit_m, bounds.max * self.unit_m),
                values,
            );
        }
        start.and(end).map(|_| bounds)
    }

    fn add_line(&mut self, kind: EntityKind, path: Vec<Vec2>, values: &mut Values<'_, '_>) {
        match kind {
            EntityKind::Ridge => {
                let height_m = Some(self.summit_m(values));
                self.plan.ridges.push(Ridge { path, height_m });
            }
            EntityKind::Relief(kind) => self.add_relief(kind, path, None, values),
            EntityKind::River => {
                let size = values.choice("type", &river_sizes()).unwrap_or(1.0);
                self.plan.rivers.push(PlannedRiver { path, size });
            }
            _ => {
                let width_m = values.number("width", limits::ROAD_WIDTH_M).unwrap_or(Road::USUAL_WIDTH_M);
                self.plan.add_road(
                    path,
                    width_m,
                    values.choice("type", &textures()).unwrap_or(Texture::Road),
                );
            }
        }
    }

    fn add_area(&mut self, entity: &Entity<'_>, region: Region, values: &mut Values<'_, '_>) {
        let position = region.centre();
        let (bases, half_unit_m) = (0.001..=4.0 * self.screen.max_element(), self.unit_m.x / 2.0);
        match entity.kind {
            EntityKind::Hills => {
                let usual_m = self.stature_m(values);
                self.plan.hills.push(PlannedHills {
                    region,
                    heights_m: values.range("height_range", SUMMIT_M).unwrap_or(usual_m),
                    radii_m: values
                        .range("base_range", bases)
                        .map(|bases| bases.map(|base| base * half_unit_m)),
                    density: values.density().unwrap_or(0.5),
                });
            }
            EntityKind::Hill => {
                let height_m = self.summit_m(values);
                let natural_m = (region.size().element_sum() / 4.0).max(1.5 * height_m);
                let radius_m = values.number("base", bases).map_or(natural_m, |base| base * half_unit_m);
                self.plan.summits.push(Summit { position, height_m, radius_m });
            }
            EntityKind::Relief(kind) => {
                let oval = (0..=OVAL_CORNERS).map(|corner| {
                    position
                        + 0.5
                            * region.size()
                            * Vec2::from_angle((corner % OVAL_CORNERS) as f32 * TAU / OVAL_CORNERS as f32)
                });
                let is_dot = kind.is_dotted() || region.size().min_element() == 0.0;
                let width_m = Some(region.size().element_sum() / 2.0)
                    .filter(|it| is_dot && limits::WIDTH_M.contains(it));
                self.add_relief(kind, if is_dot { vec![position] } else { oval.collect() }, width_m, values);
            }
            EntityKind::Forest => self.plan.add_wood(wood(region, values), &entity.span),
            EntityKind::Tree => {
                let tree = LoneTree {
                    position,
                    species: values.choice("type", &species()),
                    height_m: values.number("height", limits::TREE_HEIGHT_M),
                    age_years: values.number("age", limits::TREE_AGE_YEARS),
                };
                self.plan.add_tree(tree, &entity.span);
            }
            EntityKind::Town => {
                let usual = (region.size().element_product() / PLOT_M2).clamp(8.0, MOST_USUAL_HOUSES);
                let town = Town::of(values.whole("houses").unwrap_or(usual as u64) as usize, position);
                let radius_m = town.radius_m.max(region.size().min_element() / 2.0);
                self.plan.add_town(Town { radius_m, ..town }, &entity.span);
            }
            kind => self.plan.tracts.push(Tract { region, surface: surface(kind, values) }),
        }
    }

    fn add_relief(
        &mut self,
        kind: StrokeKind,
        path: Vec<Vec2>,
        width_m: Option<f32>,
        values: &mut Values<'_, '_>,
    ) {
        let (name, map) = self.stamp(values).unzip();
        let points = path.into_iter().map(|at_m| Point::rounded(at_m / self.plan.extent_m, None));
        self.plan.reliefs.push(Stroke {
            width_m: values.number("width", limits::WIDTH_M).or(width_m),
            rise_m: values.number("rise", SUMMIT_M),
            bearing_deg: ["wind", "turn"].into_iter().find_map(|name| values.number(name, 0.0..=360.0)),
            map,
            tag: Tag { name, ..Tag::default() },
            ..Stroke::new(kind, points.collect())
        });
    }

    /// The map that a stamp names, with that name.
    fn stamp(&mut self, values: &mut Values<'_, '_>) -> Option<(Arc<str>, Arc<StoredMap>)> {
        let [name] = values.tokens("map", "\"crater.tif\"")?;
        if name.text.chars().count() > limits::NAME_LETTERS {
            let message = format!("the name of a map has at most {} letters", limits::NAME_LETTERS);
            return values.report.fail(name.span(), message, "put the file beside the script");
        }
        if self.maps.len() == limits::STAMPS && !self.maps.contains_key(name.text) {
            values.report.too_many(name.span(), "maps in stamps", limits::STAMPS);
            return None;
        }
        match self.maps.entry(name.text.into()).or_insert_with(|| self.stamps.find(name.text)) {
            Ok(map) => Some((name.text.into(), Arc::clone(map))),
            Err(cause) => values.report.fail(
                name.span(),
                format!("there is no map {name}: {cause}"),
                "name a heightmap file beside the script, or a stamp that is on the map",
            ),
        }
    }

    /// The heights that the entity's type stands for.
    fn stature_m(&self, values: &mut Values<'_, '_>) -> [f32; 2] {
        let shares = values.choice("type", &statures()).unwrap_or(USUAL_STATURE);
        // Real mountains stop growing with the map.
        shares.map(|share| share * self.plan.extent_m.max_element().min(40_000.0))
    }

    fn summit_m(&self, values: &mut Values<'_, '_>) -> f32 {
        let [low_m, high_m] = self.stature_m(values);
        values.number("height", SUMMIT_M).unwrap_or(low_m.midpoint(high_m))
    }
}

fn surface(kind: EntityKind, values: &mut Values<'_, '_>) -> Covering {
    let mut is_shallow = || values.choice("type", &shallowness()).unwrap_or(false);
    match kind {
        EntityKind::Ocean => Covering::Sea { is_shallow: is_shallow() },
        EntityKind::Water => Covering::Lake { is_shallow: is_shallow() },
        _ => values.choice("type", &lands()).unwrap_or(Covering::Land(None)),
    }
}

/// A forest's type is its density, or the kind of its trees.
fn wood(region: Region, values: &mut Values<'_, '_>) -> Wood {
    let (typed_density, typed_species) = match values.choice("type", &forest_words()) {
        Some(ForestWord::Density(density)) => (Some(density), None),
        Some(ForestWord::Species(species)) => (None, Some(species)),
        None => (None, None),
    };
    Wood {
        region,
        density: values.density().or(typed_density),
        species: values.choice("species", &species()).or(typed_species),
        heights_m: values.range("height_range", limits::TREE_HEIGHT_M),
        ages_years: values.range("age_range", limits::TREE_AGE_YEARS),
    }
}
