//! Where a survey lies on its planet.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A map's coordinate system and its corners in it. Corners stay put at every size, so it outlasts resampling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Georeference {
    /// The coordinate system, as the numbered keys of GeoTIFF give it.
    pub geokeys: Vec<(u16, GeoKey)>,
    /// The north-west, the north-east and the south-west sample.
    pub corners: [DVec2; 3],
}

/// The value of one GeoTIFF key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum GeoKey {
    /// An entry of a register, such as EPSG's.
    Code(u16),
    /// A parameter of a projection or an ellipsoid.
    Numbers(Vec<f64>),
    /// A name, or a whole system as well-known text.
    Text(String),
}

impl Georeference {
    /// The coordinates of a position from 0 to 1 across the map.
    pub fn at(&self, across: DVec2) -> DVec2 {
        let [north_west, north_east, south_west] = self.corners;
        north_west + across.x * (north_east - north_west) + across.y * (south_west - north_west)
    }

    /// That of the part between two such positions.
    #[must_use]
    pub fn part(&self, north_west: DVec2, south_east: DVec2) -> Self {
        let corners = [north_west, north_west.with_x(south_east.x), north_west.with_y(south_east.y)];
        Self { geokeys: self.geokeys.clone(), corners: corners.map(|across| self.at(across)) }
    }
}
