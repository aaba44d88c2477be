//! Roads and forests in the file.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::{Species, Texture};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::layout::{write_lines, write_points};
use crate::{Area, Document, Forest, Road};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a road with points")]
pub(super) struct RoadRecord {
    width_m: Option<f32>,
    texture: Option<Named<Texture>>,
    #[serde(default)]
    winds: bool,
    points: Vec<Vec2>,
}

impl From<RoadRecord> for Arc<Road> {
    fn from(RoadRecord { width_m, texture, winds, points }: RoadRecord) -> Self {
        let texture = texture.map_or(Texture::Road, |Named(texture)| texture);
        Self::new(Road { path: points, winds, width_m: width_m.unwrap_or(7.0), texture })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a forest with points")]
pub(super) struct ForestRecord {
    radius: Option<f32>,
    trees_per_hectare: Option<f32>,
    #[serde(default)]
    species: Vec<Named<Species>>,
    heights_m: Option<[f32; 2]>,
    ages_years: Option<[f32; 2]>,
    points: Vec<Vec2>,
}

impl From<ForestRecord> for Arc<Forest> {
    fn from(record: ForestRecord) -> Self {
        let range = |[least, most]: [f32; 2]| least..=most;
        Self::new(Forest {
            area: match record.radius {
                Some(radius) => Area::Swath { path: record.points, radius },
                None => Area::Outline(record.points),
            },
            trees_per_hectare: record.trees_per_hectare.unwrap_or(30.0),
            species: record.species.into_iter().map(|Named(species)| species).collect(),
            heights_m: record.heights_m.map(range),
            ages_years: range(record.ages_years.unwrap_or([15.0, 120.0])),
        })
    }
}

/// A value that the file gives by its name.
struct Named<T>(T);

impl<T: Copy> Named<T> {
    fn among<E: Error>(all: &[T], name: fn(T) -> &'static str, given: &str) -> Result<Self, E> {
        all.iter().copied().find(|&known| name(known) == given).map(Self).ok_or_else(|| {
            let names: Vec<_> = all.iter().copied().map(name).collect();
            E::custom(format_args!("`{given}` is not one of {}", names.join(", ")))
        })
    }
}

impl<'de> Deserialize<'de> for Named<Texture> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::among(&Texture::ALL, Texture::name, &String::deserialize(deserializer)?)
    }
}

impl<'de> Deserialize<'de> for Named<Species> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::among(&Species::ALL, Species::name, &String::deserialize(deserializer)?)
    }
}

pub(super) fn write_scene(
    out: &mut Formatter<'_>,
    Document { roads, forests, .. }: &Document,
) -> fmt::Result {
    if !roads.is_empty() {
        write!(out, ",\n  \"roads\": ")?;
        write_lines(out, "  ", roads, |out, road| write_road(out, road))?;
    }
    if !forests.is_empty() {
        write!(out, ",\n  \"forests\": ")?;
        write_lines(out, "  ", forests, |out, forest| write_forest(out, forest))?;
    }
    Ok(())
}

fn write_road(out: &mut Formatter<'_>, Road { path, winds, width_m, texture }: &Road) -> fmt::Result {
    write!(out, "{{\"width_m\": {width_m}, \"texture\": \"{}\", \"winds\": {winds}, ", texture.name())?;
    write_points(out, path)
}

fn write_forest(out: &mut Formatter<'_>, forest: &Forest) -> fmt::Result {
    let Forest { area, trees_per_hectare, species, heights_m, ages_years } = forest;
    write!(out, "{{\"trees_per_hectare\": {trees_per_hectare}, ")?;
    if !species.is_empty() {
        write!(out, "\"species\": {:?}, ", species.iter().map(|kind| kind.name()).collect::<Vec<_>>())?;
    }
    if let Some(heights_m) = heights_m {
        write!(out, "\"heights_m\": [{}, {}], ", heights_m.start(), heights_m.end())?;
    }
    write!(out, "\"ages_years\": [{}, {}], ", ages_years.start(), ages_years.end())?;
    if let Area::Swath { radius, .. } = area {
        write!(out, "\"radius\": {radius}, ")?;
    }
    write_points(out, area.points())
}
