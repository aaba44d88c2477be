//! Roads and forests in the file.

use std::sync::Arc;

use ridgeline_terrain::{Species, Texture};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::axes::{Axes, Coordinate};
use super::version_1;
use crate::limits::LimitError;
use crate::{Area, Forest, Identity, Road};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a road with points")]
pub(super) struct RoadRecord {
    width_m: Option<f32>,
    texture: Option<Named<Texture>>,
    #[serde(default)]
    winds: bool,
    points: Vec<[Coordinate; 2]>,
}

impl RoadRecord {
    pub(super) fn read(self, axes: &Axes) -> Arc<Road> {
        let texture = self.texture.map_or(Texture::Road, |Named(texture)| texture);
        Arc::new(Road::new(axes.read_path(self.points), self.winds, self.width_m.unwrap_or(7.0), texture))
    }

    pub(super) fn write(
        &Road { ref path, winds, width_m, texture, identity: _ }: &Road,
        axes: &Axes,
    ) -> Self {
        Self { width_m: Some(width_m), texture: Some(Named(texture)), winds, points: axes.write_path(path) }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a forest with points")]
pub(super) struct ForestRecord {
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
}

impl ForestRecord {
    pub(super) fn read(self, axes: &Axes) -> Result<Arc<Forest>, LimitError> {
        let (range, path) = (|[least, most]: [f32; 2]| least..=most, axes.read_path(self.points));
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
            identity: Identity::fresh(),
        }))
    }

    pub(super) fn write(forest: &Forest, axes: &Axes) -> Self {
        let Forest { area, trees_per_hectare, species, heights_m, ages_years, identity: _ } = forest;
        Self {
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

/// One of a few values, each with a name.
trait Choice: Copy + 'static {
    const ALL: &[Self];
    fn name(self) -> &'static str;
}

impl Choice for Texture {
    const ALL: &[Self] = &Self::ALL;
    fn name(self) -> &'static str {
        self.name()
    }
}

impl Choice for Species {
    const ALL: &[Self] = &Self::ALL;
    fn name(self) -> &'static str {
        self.name()
    }
}

/// A value that the file gives by its name.
#[derive(Clone, Copy)]
struct Named<T>(T);

impl<T: Choice> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de, T: Choice> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = String::deserialize(deserializer)?;
        T::ALL.iter().copied().find(|known| known.name() == given).map(Self).ok_or_else(|| {
            let names: Vec<_> = T::ALL.iter().map(|known| known.name()).collect();
            D::Error::custom(format_args!("`{given}` is not one of {}", names.join(", ")))
        })
    }
}
