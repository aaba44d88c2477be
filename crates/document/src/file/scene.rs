//! Roads, forests and towns in the file.

use std::sync::Arc;

use ridgeline_terrain::{Species, Texture};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::axes::{Axes, Coordinate};
use super::strokes::PointRecord;
use super::version_1;
use crate::limits::LimitError;
use crate::{Area, Clearing, Forest, Identity, PlacedTown, Road, Stroke, StrokeKind, Tag, Town};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a road with points")]
pub(super) struct RoadRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "super::is_false")]
    hidden: bool,
    width_m: Option<f32>,
    texture: Option<Named<Texture>>,
    #[serde(default)]
    winds: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    steepest_grade: Option<f32>,
    points: Vec<PointRecord>,
}

impl RoadRecord {
    pub(super) fn read(self, axes: &Axes) -> Arc<Road> {
        let Self { name, hidden, width_m, texture, winds, steepest_grade, points } = self;
        let plain =
            Road::new(Vec::new(), winds, width_m.unwrap_or(7.0), texture.map_or(Texture::Road, |it| it.0));
        let mut road = Road { steepest_grade, tag: Tag { name, is_hidden: hidden }, ..plain };
        road.follow(&Stroke::new(StrokeKind::River, points.iter().map(|point| point.read(axes)).collect()));
        Arc::new(road)
    }

    pub(super) fn write(road: &Road, axes: &Axes) -> Self {
        Self {
            name: road.tag.name.clone(),
            hidden: road.tag.is_hidden,
            width_m: Some(road.width_m),
            texture: Some(Named(road.texture)),
            winds: road.winds,
            steepest_grade: road.steepest_grade,
            points: road.line().points.iter().map(|point| PointRecord::write(point, axes)).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a clearing with a radius_m and points")]
struct ClearingRecord {
    radius_m: f32,
    points: Vec<[Coordinate; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a forest with points")]
pub(super) struct ForestRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "super::is_false")]
    hidden: bool,
    trees_per_hectare: Option<f32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    species: Vec<Named<Species>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heights_m: Option<[f32; 2]>,
    ages_years: Option<[f32; 2]>,
    #[serde(skip_serializing)]
    radius: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius_m: Option<f32>,
    points: Vec<[Coordinate; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clearings: Vec<ClearingRecord>,
}

impl ForestRecord {
    pub(super) fn read(self, axes: &Axes) -> Result<Arc<Forest>, LimitError> {
        let (range, path) = (|[least, most]: [f32; 2]| least..=most, axes.read_path(self.points));
        let clearing =
            |ClearingRecord { radius_m, points }| Clearing { path: axes.read_path(points), radius_m };
        Ok(Arc::new(Forest {
            area: match self
                .radius_m
                .or(self.radius.map(|share| version_1::radius_m(share, axes)).transpose()?)
            {
                Some(radius_m) => Area::Swath { path, radius_m },
                None => Area::Outline(path),
            },
            trees_per_hectare: self.trees_per_hectare.unwrap_or(30.0),
            species: self.species.into_iter().map(|Named(species)| species).collect(),
            heights_m: self.heights_m.map(range),
            ages_years: range(self.ages_years.unwrap_or([15.0, 120.0])),
            clearings: self.clearings.into_iter().map(clearing).collect(),
            tag: Tag { name: self.name, is_hidden: self.hidden },
            identity: Identity::fresh(),
        }))
    }

    pub(super) fn write(forest: &Forest, axes: &Axes) -> Self {
        let Forest { area, trees_per_hectare, species, heights_m, ages_years, clearings, tag, identity: _ } =
            forest;
        let clearing =
            |it: &Clearing| ClearingRecord { radius_m: it.radius_m, points: axes.write_path(&it.path) };
        Self {
            name: tag.name.clone(),
            hidden: tag.is_hidden,
            clearings: clearings.iter().map(clearing).collect(),
            trees_per_hectare: Some(*trees_per_hectare),
            species: species.iter().copied().map(Named).collect(),
            heights_m: heights_m.as_ref().map(|range| [*range.start(), *range.end()]),
            ages_years: Some([*ages_years.start(), *ages_years.end()]),
            radius: None,
            radius_m: if let Area::Swath { radius_m, .. } = area { Some(*radius_m) } else { None },
            points: axes.write_path(area.points()),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a town with a point and a radius_m")]
pub(super) struct TownRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "super::is_false")]
    hidden: bool,
    houses: Option<usize>,
    radius_m: f32,
    point: [Coordinate; 2],
}

impl TownRecord {
    pub(super) fn read(self, axes: &Axes) -> PlacedTown {
        let Self { name, hidden, houses, radius_m, point } = self;
        let town = Town {
            position: axes.read(point),
            radius_m,
            houses: houses.unwrap_or(Town::usual_houses(radius_m)),
        };
        PlacedTown { town, tag: Tag { name, is_hidden: hidden }, identity: Identity::fresh() }
    }

    pub(super) fn write(PlacedTown { town, tag, .. }: &PlacedTown, axes: &Axes) -> Self {
        let Town { position, radius_m, houses } = *town;
        Self {
            name: tag.name.clone(),
            hidden: tag.is_hidden,
            houses: Some(houses),
            radius_m,
            point: axes.write(position),
        }
    }
}

/// One of a few values, each with a name.
trait Keyword: Copy + 'static {
    const ALL: &[Self];
    fn name(self) -> &'static str;
}

impl Keyword for Texture {
    const ALL: &[Self] = &Self::ALL;
    fn name(self) -> &'static str {
        self.name()
    }
}

impl Keyword for Species {
    const ALL: &[Self] = &Self::ALL;
    fn name(self) -> &'static str {
        self.name()
    }
}

/// A value that the file gives by its name.
#[derive(Clone, Copy)]
struct Named<T>(T);

impl<T: Keyword> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de, T: Keyword> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = String::deserialize(deserializer)?;
        T::ALL.iter().copied().find(|known| known.name() == given).map(Self).ok_or_else(|| {
            let names: Vec<_> = T::ALL.iter().map(|known| known.name()).collect();
            D::Error::custom(format_args!("`{given}` is not one of {}", names.join(", ")))
        })
    }
}
