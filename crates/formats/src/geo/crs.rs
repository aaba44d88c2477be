//! A coordinate system: its units, its planet, and how far its projection stretches the ground.

use glam::{DAffine2, DVec2};
use proj_core::{CrsDef, Datum, DatumToWgs84, GeographicCrsDef, Transform, lookup_epsg};
use ridgeline_terrain::{GeoKey, Georeference};

use super::keys::*;
use super::wkt::Node;
use super::{EARTH_RADIUS_M, LengthUnit, MapUnit, ground_m};
use crate::text::number;

const WGS_84: u16 = 4326;
/// A projection that is truer than this is taken at its word, so that the 30 m cells of UTM stay 30 m.
const LEAST_STRETCH: f64 = 0.01;

/// What a file says of its coordinates, which may be nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crs {
    keys: Keys,
    definition: Option<CrsDef>,
    /// Metres in the unit of the heights.
    pub(crate) height_unit_m: Option<f64>,
}

/// What a system's coordinates count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AxisKind {
    Degrees,
    Lengths { unit_m: f64 },
}

impl Crs {
    pub(crate) fn new(mut keys: Keys) -> Self {
        let height_unit_m = keys.vertical_unit_m();
        // What is written from this is in metres, on samples that are points.
        keys.0.retain(|&key, _| key != RASTER_TYPE && (key < VERTICAL_SYSTEM || height_unit_m == Some(1.0)));
        let definition =
            keys.definition().and_then(|it| it.horizontal_crs()).or_else(|| unnamed_mercator(&keys));
        Self { keys, definition, height_unit_m }
    }

    pub(crate) fn of(georeference: &Georeference) -> Self {
        Self::new(Keys(georeference.geokeys.iter().cloned().collect()))
    }

    pub(crate) fn web_mercator() -> Self {
        Self::new(Keys::of_codes(&[(MODEL_TYPE, PROJECTED), (PROJECTED_SYSTEM, WEB_MERCATOR)]))
    }

    /// A zone of UTM on WGS 84.
    pub(crate) fn utm(zone: u16, is_southern: bool) -> Option<Self> {
        let code = (1..=60).contains(&zone).then(|| zone + if is_southern { 32_700 } else { 32_600 })?;
        Some(Self::new(Keys::of_codes(&[(MODEL_TYPE, PROJECTED), (PROJECTED_SYSTEM, code)])))
    }

    /// Degrees of WGS 84, or a plane with no place.
    pub(crate) fn in_unit(unit: MapUnit) -> Self {
        let MapUnit::Length(unit) = unit else {
            return Self::new(Keys::of_codes(&[(MODEL_TYPE, GEOGRAPHIC), (GEOGRAPHIC_SYSTEM, WGS_84)]));
        };
        let code = UNITS.iter().find(|&&(_, coded)| coded == unit).map(|&(code, _)| code);
        let mut keys = Keys::of_codes(&[(LINEAR_UNIT, code.unwrap_or(USER_DEFINED))]);
        keys.0.extend(code.is_none().then(|| (LINEAR_UNIT_SIZE, GeoKey::Numbers(vec![unit.metres()]))));
        Self::new(keys)
    }

    /// The system in a `.prj` file: well-known text, or ArcInfo's older lines of keys and values.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let Some(system) = Node::horizontal(text) else { return Self::of_arc_info(text) };
        let code = system.epsg_code().and_then(|code| u16::try_from(code).ok());
        let keys = match code.filter(|&code| lookup_epsg(code.into()).is_some()) {
            Some(code) if system.is_geographic() => {
                Keys::of_codes(&[(MODEL_TYPE, GEOGRAPHIC), (GEOGRAPHIC_SYSTEM, code)])
            }
            Some(code) => Keys::of_codes(&[(MODEL_TYPE, PROJECTED), (PROJECTED_SYSTEM, code)]),
            None => {
                let citation = GeoKey::Text(format!("{WKT_PREFIX}{}", system.0));
                Keys([(MODEL_TYPE, GeoKey::Code(USER_DEFINED)), (PROJECTED_CITATION, citation)].into())
            }
        };
        Some(Self { height_unit_m: Node::vertical(text).and_then(Node::unit_m), ..Self::new(keys) })
    }

    fn of_arc_info(text: &str) -> Option<Self> {
        let value = |key: &str| {
            let mut pairs = text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace));
            pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
        };
        let unit = if value("Projection")?.eq_ignore_ascii_case("geographic") {
            MapUnit::Degree
        } else {
            MapUnit::Length(LengthUnit::named(value("Units")?)?)
        };
        let height_unit_m = value("Zunits").and_then(LengthUnit::named).map(LengthUnit::metres);
        let utm = || {
            let (zone, datum) = (value("Zone")?.parse::<i8>().ok()?, value("Datum")?.to_uppercase());
            let is_southern = zone < 0 || value("Yshift").and_then(number) == Some(1e7);
            let south = if is_southern { "+south" } else { "" };
            let text = format!("+proj=utm +zone={} {south} +datum={datum}", zone.unsigned_abs());
            Self::parse(&proj_wkt::to_wkt(&proj_wkt::parse_crs(&text).ok()?).ok()?)
        };
        let is_utm =
            value("Projection")?.eq_ignore_ascii_case("utm") && unit == MapUnit::Length(LengthUnit::Metre);
        Some(Self { height_unit_m, ..is_utm.then(utm).flatten().unwrap_or_else(|| Self::in_unit(unit)) })
    }

    pub(crate) fn geokeys(&self) -> Vec<(u16, GeoKey)> {
        self.keys.0.clone().into_iter().collect()
    }

    fn wkt(&self) -> Option<Node<'_>> {
        Node::horizontal(self.keys.wkt()?)
    }

    pub(crate) fn axes(&self) -> Option<AxisKind> {
        let is_geographic = self.keys.code(MODEL_TYPE) == Some(GEOGRAPHIC)
            || self.definition.as_ref().is_some_and(CrsDef::is_geographic)
            || self.wkt().is_some_and(Node::is_geographic);
        if is_geographic {
            return Some(AxisKind::Degrees);
        }
        // A system that is spelt out is taken to be in metres, which says nothing of a unit that is not known.
        let is_registered = self.definition.as_ref().is_some_and(|it| it.epsg() != 0);
        let defined_m =
            self.defined_unit_m().filter(|_| is_registered || self.keys.code(LINEAR_UNIT).is_none());
        let unit_m = self.keys.linear_unit_m().or(defined_m).or_else(|| self.wkt()?.unit_m());
        unit_m.map(|unit_m| AxisKind::Lengths { unit_m })
    }

    fn defined_unit_m(&self) -> Option<f64> {
        Some(self.definition.as_ref()?.as_projected()?.linear_unit_to_meter())
    }

    /// Whether it ties a map to a planet, and does not only give a unit.
    pub(crate) fn has_a_place(&self) -> bool {
        self.definition.is_some() || self.keys.0.contains_key(&MODEL_TYPE)
    }

    pub(crate) fn is_projected(&self) -> bool {
        self.keys.code(MODEL_TYPE) == Some(PROJECTED)
    }

    pub(crate) fn is_on_earth(&self) -> bool {
        self.has_a_place() && self.other_planet_radius_m().is_none()
    }

    fn stated_radius_m(&self) -> Option<f64> {
        let defined = self.definition.as_ref().map(|it| it.datum().ellipsoid().semi_major_axis());
        defined.or(self.keys.radius_m()).or_else(|| self.wkt()?.radius_m())
    }

    fn other_planet_radius_m(&self) -> Option<f64> {
        self.stated_radius_m().filter(|radius_m| (radius_m / EARTH_RADIUS_M - 1.0).abs() > 0.01)
    }

    /// Whether maps in the two can be laid side by side.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let same = match (&self.definition, &other.definition) {
            (Some(own), Some(other)) => own.semantically_equivalent(other),
            _ => self.keys == other.keys,
        };
        same && self.height_unit_m == other.height_unit_m
    }

    /// The ground distances between the columns and between the rows of `transform`, around `middle`.
    pub(crate) fn spacing_m(&self, axes: AxisKind, transform: DAffine2, middle: DVec2) -> [f64; 2] {
        let steps = [transform.x_axis, transform.y_axis];
        let AxisKind::Lengths { unit_m } = axes else {
            let radius_m = self.other_planet_radius_m().unwrap_or(EARTH_RADIUS_M);
            return steps.map(|step| ground_m(step, middle.y, radius_m));
        };
        let stretches = self.stretches(middle * unit_m, steps).unwrap_or([1.0; 2]);
        [0, 1].map(|axis| steps[axis].length() * unit_m / stretches[axis])
    }

    /// Whether it is a projection that says nothing of how it stretches the ground.
    pub(crate) fn has_unknown_stretch(&self) -> bool {
        let is_projected = self.is_projected() || self.wkt().is_some_and(|it| it.0.contains("PROJECTION"));
        is_projected && self.unprojection().is_none()
    }

    /// How many times longer than on the ground a step along each of `ways` is, unless that is about 1.
    fn stretches(&self, middle_m: DVec2, ways: [DVec2; 2]) -> Option<[f64; 2]> {
        const STEP_M: f64 = 100.0;
        let (unproject, unit_m, radius_m) =
            (self.unprojection()?, self.defined_unit_m()?, self.stated_radius_m()?);
        let degrees =
            |at_m: DVec2| unproject.convert::<(f64, f64)>((at_m / unit_m).into()).ok().map(DVec2::from);
        // On a sphere, and so the same beside a pole and across the date line.
        let way_up = |at_m| {
            let [(sin_east, cos_east), (sin_north, cos_north)] =
                degrees(at_m)?.to_array().map(|it| it.to_radians().sin_cos());
            Some(glam::DVec3::new(cos_north * cos_east, cos_north * sin_east, sin_north))
        };
        let stretch = |way: DVec2| {
            Some(
                STEP_M
                    / (radius_m * way_up(middle_m)?.distance(way_up(middle_m + STEP_M * way.normalize())?)),
            )
        };
        let [across, down] = [stretch(ways[0])?, stretch(ways[1])?];
        // A planet's flattening alone is no reason to resample square cells.
        let stretches =
            if (across / down - 1.0).abs() < LEAST_STRETCH { [across; 2] } else { [across, down] };
        stretches.iter().any(|stretch| (stretch - 1.0).abs() > LEAST_STRETCH).then_some(stretches)
    }

    /// To degrees on its own ellipsoid, wherever that lies.
    fn unprojection(&self) -> Option<Transform> {
        let definition = self.definition.clone()?;
        let datum = Datum::new(definition.datum().ellipsoid(), DatumToWgs84::Identity).ok()?;
        let degrees = CrsDef::Geographic(GeographicCrsDef::new(0, datum.clone(), ""));
        let projected = definition.as_projected().map(|it| {
            CrsDef::Projected(proj_core::ProjectedCrsDef::new(0, datum, it.method(), it.linear_unit(), ""))
        });
        Transform::from_crs_defs(projected.as_ref().unwrap_or(&degrees), &degrees).ok()
    }

    /// What gives the longitude and the latitude of WGS 84 for its coordinates, if they have any that is known.
    pub(crate) fn to_wgs_84(&self) -> Option<impl Fn(DVec2) -> Option<DVec2>> {
        let definition = self.definition.as_ref().filter(|_| self.is_on_earth())?;
        let shifted = Transform::from_crs_defs(definition, &lookup_epsg(WGS_84.into())?).ok();
        // A registered system that cannot be shifted may count from another meridian.
        let transform = shifted.or_else(|| self.unprojection().filter(|_| definition.epsg() == 0))?;
        let to_own_unit =
            self.keys.linear_unit_m().zip(self.defined_unit_m()).map_or(1.0, |(ours, own)| ours / own);
        Some(move |at: DVec2| {
            transform.convert::<(f64, f64)>((at * to_own_unit).into()).ok().map(DVec2::from)
        })
    }

    /// As GDAL takes it in a GeoJSON file.
    pub(crate) fn name(&self) -> String {
        let unit_m = match self.axes() {
            Some(AxisKind::Lengths { unit_m }) => unit_m,
            _ => 1.0,
        };
        let code = self.definition.as_ref().map(CrsDef::epsg).filter(|&code| code != 0);
        (code.map(|code| format!("EPSG:{code}")))
            .or_else(|| self.keys.wkt().map(String::from))
            .or_else(|| proj_wkt::to_wkt(self.definition.as_ref()?).ok())
            .unwrap_or_else(|| format!(r#"LOCAL_CS["map",UNIT["unit",{unit_m}]]"#))
    }
}

/// Web Mercator has gone by many codes and names, which no register holds.
fn unnamed_mercator(keys: &Keys) -> Option<CrsDef> {
    let text = keys.texts().collect::<String>().to_lowercase().replace(['_', '-'], " ");
    let names = ["web mercator", "pseudo mercator", "google", "auxiliary sphere", "popular visuali"];
    names.iter().any(|name| text.contains(name)).then(|| lookup_epsg(WEB_MERCATOR.into()))?
}
