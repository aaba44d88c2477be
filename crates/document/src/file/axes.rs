//! Positions in the file run from 0 to 1 across the frame, and a document's across its sketch's rectangle.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Frame, Settings, StoredMap};

/// An x or a y. One of a framed map needs more digits than the document's, to come back exactly.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "f64", untagged)]
pub(super) enum Coordinate {
    Short(f32),
    Long(f64),
}

impl From<f64> for Coordinate {
    fn from(number: f64) -> Self {
        Self::Long(number)
    }
}

impl From<Coordinate> for f64 {
    fn from(coordinate: Coordinate) -> Self {
        match coordinate {
            Coordinate::Short(number) => number.into(),
            Coordinate::Long(number) => number,
        }
    }
}

/// What the numbers in a file are measured against.
pub(super) struct Axes {
    pub(super) version: u64,
    pub(super) settings: Settings,
    pub(super) frame: Option<Frame>,
    /// The maps that stamps name by their places.
    pub(super) stamps: Vec<Arc<StoredMap>>,
}

impl Axes {
    pub(super) fn read(&self, coordinates: [Coordinate; 2]) -> Vec2 {
        let across = DVec2::from(coordinates.map(f64::from));
        let Some(Frame { origin_m, extent_m }) = self.frame else { return across.as_vec2() };
        let position =
            (origin_m.as_dvec2() + across * extent_m.as_dvec2()) / self.settings.extent_m.as_dvec2();
        ((position * 1e10).round() / 1e10 + 0.0).as_vec2()
    }

    pub(super) fn write(&self, position: Vec2) -> [Coordinate; 2] {
        let Some(Frame { origin_m, extent_m }) = self.frame else {
            return position.to_array().map(Coordinate::Short);
        };
        let across = (position.as_dvec2() * self.settings.extent_m.as_dvec2() - origin_m.as_dvec2())
            / extent_m.as_dvec2();
        ((across * 1e11).round() / 1e11).to_array().map(Coordinate::Long)
    }

    pub(super) fn read_path(&self, points: Vec<[Coordinate; 2]>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.read(point)).collect()
    }

    pub(super) fn write_path(&self, path: &[Vec2]) -> Vec<[Coordinate; 2]> {
        path.iter().map(|&position| self.write(position)).collect()
    }

    /// The longer side of the map, which sizes that are not in metres are shares of.
    pub(super) fn map_m(&self) -> f32 {
        self.frame.map_or(self.settings.extent_m, |frame| frame.extent_m).max_element()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, expecting = "extent_m must be a number of metres, or [width, height]")]
pub(super) enum ExtentRecord {
    Square(f32),
    Oblong([f32; 2]),
}

impl From<Vec2> for ExtentRecord {
    fn from(extent_m: Vec2) -> Self {
        if extent_m.x == extent_m.y { Self::Square(extent_m.x) } else { Self::Oblong(extent_m.into()) }
    }
}

impl From<ExtentRecord> for Vec2 {
    fn from(record: ExtentRecord) -> Self {
        match record {
            ExtentRecord::Square(side_m) => Self::splat(side_m),
            ExtentRecord::Oblong(sides_m) => sides_m.into(),
        }
    }
}
