//! What each model adds to the plan.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};
use ridgeline_document::{Model, Road, Solid, Texture, Town, limits};

use super::arguments::Arguments;
use super::vocabulary::ModelKind;
use crate::plan::{
    Blueprint, Covering, LoneTree, MOST_WAYPOINTS, PlannedRiver, Region, Ridge, SUMMIT_M, Summit, Tract,
    Wood, map_shape,
};
use crate::spelling::{Choices, nearest};
use crate::vocabulary::{ForestWord, countries, forest_words, species, textures};
use crate::words::Token;

const LENGTH_M: RangeInclusive<f32> = 0.001..=100_000.0;
const LENGTH_OR_NONE_M: RangeInclusive<f32> = 0.0..=100_000.0;
const TURN_DEG: RangeInclusive<f32> = -3600.0..=3600.0;
const USUAL_HOUSES: u64 = 30;
/// Of a script that places nothing.
const EMPTY_MAP_M: f32 = 4000.0;

pub(super) struct Reader {
    plan: Blueprint,
    map_m: Option<Vec2>,
    /// How far east or south anything comes.
    reach_m: f32,
    /// By their names in lower case.
    towns: BTreeMap<String, Vec2>,
    textures: Choices<Texture>,
}

impl Reader {
    pub(super) fn new() -> Self {
        Self {
            plan: Blueprint::default(),
            map_m: None,
            reach_m: 0.0,
            towns: BTreeMap::new(),
            textures: textures(),
        }
    }

    /// Without a `map` line, the map is a square that holds everything, of a round size.
    pub(super) fn into_plan(self) -> Blueprint {
        let (least_m, most_m) = limits::EXTENT_M.into_inner();
        let roomy_m = if self.reach_m > 0.0 { (1.02 * self.reach_m).max(least_m) } else { EMPTY_MAP_M };
        let step_m = 10_u32.pow((roomy_m as u32).ilog10()) as f32 / 2.0;
        let fitted_m = Vec2::splat(((roomy_m / step_m).ceil() * step_m).min(most_m));
        Blueprint { extent_m: self.map_m.unwrap_or(fitted_m), ..self.plan }
    }

    pub(super) fn read(&mut self, line: &mut Arguments<'_, '_>) -> Option<()> {
        match line.kind {
            ModelKind::Map => self.map_m = Some(map_m(line)?),
            ModelKind::Seed => self.plan.seed = Some(line.next("number")?.whole("the seed", line.report)?),
            ModelKind::Terrain => self.plan.country = countries().read(line.next("type")?, line.report)?,
            ModelKind::Town => self.town(line)?,
            ModelKind::Mountain => {
                let (position, height_m) = (self.position(line)?, line.number("height", SUMMIT_M)?);
                let radius_m = self.radius_m(position, line)?;
                self.plan.summits.push(Summit { position, height_m, radius_m });
            }
            ModelKind::Ridge | ModelKind::River | ModelKind::Road => self.way(line)?,
            ModelKind::Lake => {
                let region = self.disc(line)?;
                self.plan.tracts.push(Tract { region, surface: Covering::Lake { is_shallow: false } });
            }
            ModelKind::Ocean => {
                let region = Region::between(self.position(line)?, self.position(line)?);
                self.plan.tracts.push(Tract { region, surface: Covering::Sea { is_shallow: false } });
            }
            ModelKind::Forest => self.forest(line)?,
            ModelKind::Tree => {
                let position = self.position(line)?;
                let species = line.word().and_then(|word| species().read(word, line.report));
                self.plan
                    .add_tree(LoneTree { position, species, height_m: None, age_years: None }, &line.span);
            }
            _ => self.model(line)?,
        }
        Some(())
    }

    fn bounds_m(&self) -> Vec2 {
        self.map_m.unwrap_or(Vec2::splat(*limits::EXTENT_M.end()))
    }

    fn include(&mut self, position: Vec2, radius_m: f32) {
        self.reach_m = self.reach_m.max(position.max_element() + radius_m);
    }

    fn position(&mut self, line: &mut Arguments<'_, '_>) -> Option<Vec2> {
        line.position(self.bounds_m()).inspect(|&position| self.include(position, 0.0))
    }

    fn radius_m(&mut self, centre: Vec2, line: &mut Arguments<'_, '_>) -> Option<f32> {
        line.number("radius", LENGTH_M).inspect(|&radius_m| self.include(centre, radius_m))
    }

    fn disc(&mut self, line: &mut Arguments<'_, '_>) -> Option<Region> {
        let centre = self.position(line)?;
        Some(Region::around(centre, self.radius_m(centre, line)?))
    }

    fn town(&mut self, line: &mut Arguments<'_, '_>) -> Option<()> {
        let position = self.position(line)?;
        let given = line.has_another_number().then(|| line.next("houses")?.whole("houses", line.report));
        let town = Town::of(given.unwrap_or(Some(USUAL_HOUSES))? as usize, position);
        self.include(position, town.radius_m);
        self.plan.add_town(town, &line.span);
        let Some(name) = line.word() else { return Some(()) };
        if self.textures.exactly(name).is_some()
            || self.towns.insert(name.text.to_lowercase(), position).is_some()
        {
            let message = format!("{name} is already the name of a town or a texture");
            return line.report.fail(name.span(), message, "give this town a name of its own");
        }
        Some(())
    }

    fn forest(&mut self, line: &mut Arguments<'_, '_>) -> Option<()> {
        let mut wood = Wood::over(self.disc(line)?);
        while let Some(word) = line.word() {
            let repeated = match forest_words().read(word, line.report)? {
                ForestWord::Density(density) => wood.density.replace(density).and(Some("density")),
                ForestWord::Species(species) => wood.species.replace(species).and(Some("kind of tree")),
            };
            if let Some(what) = repeated {
                let message = format!("{word} is a second {what} for this forest");
                return line.report.fail(word.span(), message, "keep one of them");
            }
        }
        self.plan.add_wood(wood, &line.span);
        Some(())
    }

    /// A ridge, a river or a road.
    fn way(&mut self, line: &mut Arguments<'_, '_>) -> Option<()> {
        let mut path = vec![self.waypoint(line)?, self.waypoint(line)?];
        while line.has_another_number() || line.peek().is_some_and(|word| self.town_named(word).is_some()) {
            path.push(self.waypoint(line)?);
        }
        let name = line.kind.name();
        if path.len() > MOST_WAYPOINTS {
            let message = format!("this {name} has more than {MOST_WAYPOINTS} points");
            return line.report.fail(line.span.clone(), message, "divide it in two");
        }
        if path.iter().all(|&point| point == path[0]) {
            let message = format!("this {name} has no length");
            return line.report.fail(line.span.clone(), message, "move its end away from its start");
        }
        match line.kind {
            ModelKind::Ridge => self.plan.ridges.push(Ridge { path, height_m: None }),
            ModelKind::River => self.plan.rivers.push(PlannedRiver { path, size: 1.0 }),
            _ => {
                let texture = self.texture(line, Texture::Road)?;
                self.plan.add_road(path, Road::USUAL_WIDTH_M, texture);
            }
        }
        Some(())
    }

    fn town_named(&self, name: Token<'_>) -> Option<Vec2> {
        self.towns.get(&name.text.to_lowercase()).copied()
    }

    /// Two numbers, or the name of a town.
    fn waypoint(&mut self, line: &mut Arguments<'_, '_>) -> Option<Vec2> {
        let Some(name) = line.word() else { return self.position(line) };
        if self.textures.exactly(name).is_some() {
            return line.lacks(name.span(), "end");
        }
        self.town_named(name).or_else(|| {
            let hint = match nearest(name.text, self.towns.keys().map(String::as_str)).first() {
                Some((_, town)) => format!("did you mean `{town}`?"),
                None => "give two numbers, or name a town with `town x y houses name`".into(),
            };
            line.report.fail(name.span(), format!("there is no town called {name}"), hint)
        })
    }

    fn texture(&self, line: &mut Arguments<'_, '_>, usual: Texture) -> Option<Texture> {
        if let Some(word) = line.word() {
            return self.textures.read(word, line.report);
        }
        // A number here is one too many, and not a rotation.
        line.finish()?;
        let message = format!("this {} is missing its texture, so it is {}", line.kind.name(), usual.name());
        line.report.warning(line.span.clone(), message, format!("write `{}`", line.kind.usage()));
        Some(usual)
    }

    fn model(&mut self, line: &mut Arguments<'_, '_>) -> Option<()> {
        let x = line.coordinate("x", self.bounds_m().x)?;
        let lift_m = line.number("lift", limits::HEIGHT_M)?;
        let position = Vec2::new(x, line.coordinate("y", self.bounds_m().y)?);
        let (solid, radius_m) = solid(line)?;
        let texture = self.texture(line, Texture::Stone)?;
        let mut rotation_deg = Vec3::ZERO;
        for axis in 0..3 {
            if line.has_another_number() {
                rotation_deg[axis] = line.number("rotation", TURN_DEG)?;
            }
        }
        self.include(position, radius_m);
        self.plan.scene.models.push(Model { solid, position, lift_m, rotation_deg, texture });
        Some(())
    }
}

fn map_m(line: &mut Arguments<'_, '_>) -> Option<Vec2> {
    let width_m = line.number("width", limits::EXTENT_M)?;
    let height_m = if line.peek().is_some() { line.number("height", limits::EXTENT_M)? } else { width_m };
    map_shape(Vec2::new(width_m, height_m), line.span.clone(), line.report)
}

/// The solid, and about how far it reaches from its middle.
fn solid(line: &mut Arguments<'_, '_>) -> Option<(Solid, f32)> {
    let (kind, mut widest_m) = (line.kind, 0.0_f32);
    let mut read =
        |what: &str, allowed| line.number(what, allowed).inspect(|&it| widest_m = widest_m.max(it));
    let solid = match kind {
        ModelKind::Sphere => Solid::Sphere { radius_m: read("radius", LENGTH_M)? },
        ModelKind::Torus => {
            let inner_radius_m = read("inner radius", LENGTH_M)?;
            let outer_radius_m = read("outer radius", 1.001 * inner_radius_m..=*LENGTH_M.end())?;
            Solid::Torus { inner_radius_m, outer_radius_m }
        }
        ModelKind::Cylinder => {
            Solid::Cylinder { radius_m: read("radius", LENGTH_M)?, height_m: read("height", LENGTH_M)? }
        }
        ModelKind::Conical => {
            let top_radius_m = read("top radius", LENGTH_OR_NONE_M)?;
            let bottom_radius_m =
                read("bottom radius", if top_radius_m > 0.0 { LENGTH_OR_NONE_M } else { LENGTH_M })?;
            Solid::Conical { top_radius_m, bottom_radius_m, height_m: read("height", LENGTH_M)? }
        }
        ModelKind::Cuboid => Solid::Cuboid {
            length_m: read("length", LENGTH_M)?,
            width_m: read("width", LENGTH_M)?,
            height_m: read("height", LENGTH_M)?,
        },
        ModelKind::Pyramid => Solid::Pyramid { length_m: read("length", LENGTH_M)? },
        _ => Solid::Cube { length_m: read("length", LENGTH_M)? },
    };
    Some((solid, widest_m))
}
