//! Coordinate systems as well-known text. `proj-wkt` takes only those that it can compute with, while the
//! units of any are needed, so those are picked out here.

use proj_core::{AxisOrder, CrsDef, lookup_epsg};

/// Real text is nested about seven deep.
const DEEPEST: i32 = 16;
const HORIZONTAL: [&str; 6] = ["PROJCS", "PROJCRS", "GEOGCS", "GEOGCRS", "GEODCRS", "LOCAL_CS"];
const VERTICAL: [&str; 3] = ["VERTCS", "VERT_CS", "VERTCRS"];
const WRAPPERS: [&str; 4] = ["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"];
/// What ESRI and GDAL call some projections, and what `proj-wkt` does.
const SYNONYMS: [(&str, &str); 7] = [
    ("Albers", "Albers_Equal_Area"),
    ("Albers_Conic_Equal_Area", "Albers_Equal_Area"),
    ("Gauss_Kruger", "Transverse_Mercator"),
    ("Hotine_Oblique_Mercator_Azimuth_Center", "Hotine_Oblique_Mercator_Variant_B"),
    ("Plate_Carree", "Equidistant_Cylindrical"),
    ("Stereographic_North_Pole", POLAR),
    ("Stereographic_South_Pole", POLAR),
];
const POLAR: &str = "Polar_Stereographic_Variant_B";

/// `KEYWORD[item, item, …]`.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub(super) &'a str);

impl<'a> Node<'a> {
    /// The system of the map's plane in `text`.
    pub(super) fn horizontal(text: &'a str) -> Option<Self> {
        Self::system(text, &HORIZONTAL)
    }

    /// The system of the heights in `text`.
    pub(super) fn vertical(text: &'a str) -> Option<Self> {
        Self::system(text, &VERTICAL)
    }

    fn system(text: &'a str, keywords: &[&str]) -> Option<Self> {
        if depths(text).any(|(.., depth)| depth > DEEPEST) {
            return None;
        }
        let within = |node: Self| node.is(&WRAPPERS).then(|| Self::system(node.body(), keywords))?;
        items(text).map(Self).find_map(|node| if node.is(keywords) { Some(node) } else { within(node) })
    }

    pub(super) fn is_geographic(self) -> bool {
        self.is(&["GEOGCS", "GEOGCRS", "GEODCRS"])
    }

    /// The metres in its unit, unless it is geographic.
    pub(super) fn unit_m(self) -> Option<f64> {
        let unit = |node: Self| node.child(&["UNIT", "LENGTHUNIT"]);
        unit(self).or_else(|| unit(self.child(&["AXIS"])?))?.number(1).filter(|&unit_m| unit_m > 0.0)
    }

    /// The equatorial radius of a geographic system's planet.
    pub(super) fn radius_m(self) -> Option<f64> {
        self.child(&["DATUM", "ENSEMBLE"])?.child(&["SPHEROID", "ELLIPSOID"])?.number(1)
    }

    pub(super) fn epsg_code(self) -> Option<u32> {
        let authority = self.child(&["AUTHORITY", "ID"]).filter(|it| it.body().starts_with("\"EPSG\""))?;
        authority.number(1).map(|code| code as u32)
    }

    /// The system in a form that can be computed with, east first as a grid's coordinates always are.
    pub(super) fn definition(self) -> Option<CrsDef> {
        let rename = |text: String, (theirs, ours): &(&str, &str)| {
            text.replace(&format!("[\"{theirs}\""), &format!("[\"{ours}\""))
        };
        let text = SYNONYMS.iter().fold(self.0.into(), rename);
        let text = if text.contains(POLAR) {
            rename(text, &("Standard_Parallel_1", "Standard_Parallel"))
        } else {
            text
        };
        let parsed = || proj_wkt::parse_crs(&text).ok();
        Some(self.epsg_code().and_then(lookup_epsg).or_else(parsed)?.with_axis_order(AxisOrder::EastNorth))
    }

    fn is(self, keywords: &[&str]) -> bool {
        let keyword = self.0.split_once('[').map_or("", |(keyword, _)| keyword.trim());
        keywords.iter().any(|wanted| keyword.eq_ignore_ascii_case(wanted))
    }

    fn body(self) -> &'a str {
        self.0.split_once('[').and_then(|(_, rest)| rest.strip_suffix(']')).unwrap_or_default().trim()
    }

    fn child(self, keywords: &[&str]) -> Option<Self> {
        items(self.body()).map(Self).find(|child| child.is(keywords))
    }

    fn number(self, place: usize) -> Option<f64> {
        items(self.body()).nth(place)?.trim_matches('"').parse().ok().filter(|it: &f64| it.is_finite())
    }
}

/// Each byte outside quotes, with its place and the brackets that are open after it.
fn depths(text: &str) -> impl Iterator<Item = (usize, u8, i32)> {
    let (mut is_quoted, mut depth) = (false, 0);
    text.bytes().enumerate().filter_map(move |(place, byte)| {
        is_quoted ^= byte == b'"';
        (!is_quoted).then(|| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            (place, byte, depth)
        })
    })
}

/// What the outermost commas part.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let commas = depths(text).filter(|&(_, byte, depth)| byte == b',' && depth == 0);
    let ends = commas.map(|(place, ..)| place).chain([text.len()]);
    ends.scan(0, move |start, end| Some(text[std::mem::replace(start, end + 1)..end].trim()))
}
