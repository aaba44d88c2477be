//! GeoTIFF's keys, the one form in which every file's coordinate system is kept.

use std::collections::BTreeMap;
use std::fmt::Write;

use proj_core::{CrsDef, lookup_datum_epsg, lookup_epsg, lookup_vertical_epsg};
use ridgeline_terrain::GeoKey;

use super::wkt::Node;
use super::{EARTH_RADIUS_M, LengthUnit};

// The keys that matter here, each followed by its values that do.
pub(super) const MODEL_TYPE: u16 = 1024;
pub(super) const PROJECTED: u16 = 1;
pub(super) const GEOGRAPHIC: u16 = 2;
pub(super) const USER_DEFINED: u16 = 32_767;
pub(crate) const RASTER_TYPE: u16 = 1025;
pub(crate) const PIXEL_IS_POINT: u16 = 2;
pub(super) const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
pub(super) const PROJECTED_SYSTEM: u16 = 3072;
pub(super) const WEB_MERCATOR: u16 = 3857;
/// Its earlier code, which EPSG has withdrawn.
const OLD_WEB_MERCATOR: u16 = 3785;
pub(super) const PROJECTED_CITATION: u16 = 3073;
/// What ArcGIS and GDAL put before well-known text in that citation.
pub(super) const WKT_PREFIX: &str = "ESRI PE String = ";
const METHOD: u16 = 3075;
pub(crate) const LINEAR_UNIT: u16 = 3076;
pub(super) const LINEAR_UNIT_SIZE: u16 = 3077;
pub(crate) const METRE: u16 = 9001;
pub(super) const UNITS: [(u16, LengthUnit); 4] = [
    (METRE, LengthUnit::Metre),
    (9002, LengthUnit::Foot),
    (9003, LengthUnit::SurveyFoot),
    (9036, LengthUnit::Kilometre),
];
pub(crate) const VERTICAL_SYSTEM: u16 = 4096;
pub(crate) const VERTICAL_UNIT: u16 = 4099;

/// The keys of a projection's parameters. Programs differ in which of them they use for one.
const PARALLEL_1: &[u16] = &[3078];
const PARALLEL_2: &[u16] = &[3079];
const ORIGIN_LATITUDE: &[u16] = &[3081, 3085, 3089];
const ORIGIN_LONGITUDE: &[u16] = &[3080, 3084, 3088, 3095];
const FALSE_EASTING: &[u16] = &[3082, 3086, 3090];
const FALSE_NORTHING: &[u16] = &[3083, 3087, 3091];
const SCALE_FACTOR: &[u16] = &[3092, 3093];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Keys(pub(crate) BTreeMap<u16, GeoKey>);

impl Keys {
    pub(crate) fn of_codes(codes: &[(u16, u16)]) -> Self {
        Self(codes.iter().map(|&(key, code)| (key, GeoKey::Code(code))).collect())
    }

    pub(crate) fn code(&self, key: u16) -> Option<u16> {
        match self.0.get(&key)? {
            GeoKey::Code(code) => Some(*code),
            _ => None,
        }
    }

    fn number(&self, keys: &[u16]) -> Option<f64> {
        keys.iter().find_map(|key| match self.0.get(key)? {
            GeoKey::Numbers(numbers) => numbers.first().copied(),
            _ => None,
        })
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.values().filter_map(|value| match value {
            GeoKey::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub(super) fn wkt(&self) -> Option<&str> {
        self.texts().find_map(|text| Some(text.split_once(WKT_PREFIX)?.1.trim_end_matches('|')))
    }

    fn unit_m(&self, key: u16) -> Option<f64> {
        UNITS.iter().find(|&&(code, _)| self.code(key) == Some(code)).map(|(_, unit)| unit.metres())
    }

    /// The unit of distances, where a key gives it. It then overrules the system's own.
    pub(super) fn linear_unit_m(&self) -> Option<f64> {
        self.unit_m(LINEAR_UNIT).or(self.number(&[LINEAR_UNIT_SIZE]).filter(|&unit_m| unit_m > 0.0))
    }

    pub(super) fn vertical_unit_m(&self) -> Option<f64> {
        let of_system =
            || Some(lookup_vertical_epsg(self.code(VERTICAL_SYSTEM)?.into())?.linear_unit_to_meter());
        let of_wkt = || Node::vertical(self.wkt()?)?.unit_m();
        self.unit_m(VERTICAL_UNIT).or_else(of_system).or_else(of_wkt)
    }

    /// The radius of the planet, where the keys spell it out.
    pub(super) fn radius_m(&self) -> Option<f64> {
        self.number(&[SEMI_MAJOR_AXIS])
    }

    /// The system in a form that can be computed with.
    pub(super) fn definition(&self) -> Option<CrsDef> {
        let registered = |key| match self.code(key)? {
            OLD_WEB_MERCATOR => lookup_epsg(WEB_MERCATOR.into()),
            code => lookup_epsg(code.into()),
        };
        let of_wkt = || Node::horizontal(self.wkt()?)?.definition();
        match self.code(MODEL_TYPE) {
            Some(GEOGRAPHIC) => registered(GEOGRAPHIC_SYSTEM).or_else(of_wkt),
            None if !self.0.contains_key(&PROJECTED_SYSTEM) => registered(GEOGRAPHIC_SYSTEM).or_else(of_wkt),
            _ => registered(PROJECTED_SYSTEM).or_else(of_wkt).or_else(|| self.spelt_out()),
        }
    }

    /// A projection that has no code, from its method and its parameters.
    fn spelt_out(&self) -> Option<CrsDef> {
        const ORIGIN: (&str, &[u16]) = ("lat_0", ORIGIN_LATITUDE);
        const SCALE: (&str, &[u16]) = ("k_0", SCALE_FACTOR);
        const CONE: &[(&str, &[u16])] = &[ORIGIN, ("lat_1", PARALLEL_1), ("lat_2", PARALLEL_2)];
        let is_southern = self.number(ORIGIN_LATITUDE).is_some_and(|latitude| latitude < 0.0);
        let (projection, parameters): (_, &[(&str, &[u16])]) = match self.code(METHOD)? {
            1 => ("tmerc", &[ORIGIN, SCALE]),
            7 => ("merc", &[("lat_ts", PARALLEL_1), SCALE]),
            8 => ("lcc", CONE),
            9 => ("lcc", &[ORIGIN, ("lat_1", ORIGIN_LATITUDE), SCALE]),
            10 => ("laea", &[ORIGIN]),
            11 => ("aea", CONE),
            15 if is_southern => ("stere +lat_0=-90", &[("lat_ts", ORIGIN_LATITUDE), SCALE]),
            15 => ("stere +lat_0=90", &[("lat_ts", ORIGIN_LATITUDE), SCALE]),
            16 => ("sterea", &[ORIGIN, SCALE]),
            17 => ("eqc", &[("lat_ts", PARALLEL_1)]),
            _ => return None,
        };
        let system = self.code(GEOGRAPHIC_SYSTEM).and_then(|code| lookup_epsg(code.into()));
        let datum =
            system.map(|it| it.datum().clone()).or_else(|| lookup_datum_epsg(self.code(DATUM)?.into()));
        let [a_m, b_m] = datum.as_ref().map_or_else(
            || self.axes_m(),
            |datum| [datum.ellipsoid().semi_major_axis(), datum.ellipsoid().b()],
        );
        // PROJ counts the false origin in metres, and GeoTIFF in the map's unit.
        let unit_m = self.linear_unit_m().unwrap_or(1.0);
        let [x_m, y_m] =
            [FALSE_EASTING, FALSE_NORTHING].map(|keys| unit_m * self.number(keys).unwrap_or(0.0));
        let mut text = format!("+proj={projection} +a={a_m} +b={b_m} +x_0={x_m} +y_0={y_m}");
        for (name, keys) in parameters.iter().chain(&[("lon_0", ORIGIN_LONGITUDE)]) {
            self.number(keys).map_or(Ok(()), |number| write!(text, " +{name}={number}")).ok()?;
        }
        let definition = proj_wkt::parse_crs(&text).ok()?;
        Some(datum.into_iter().fold(definition, CrsDef::with_datum))
    }

    /// The equatorial and the polar radius.
    fn axes_m(&self) -> [f64; 2] {
        let a_m = self.radius_m().unwrap_or(EARTH_RADIUS_M);
        let flattened = self.number(&[INVERSE_FLATTENING]).filter(|&it| it > 0.0).map(|it| a_m - a_m / it);
        [a_m, self.number(&[SEMI_MINOR_AXIS]).or(flattened).unwrap_or(a_m)]
    }
}
