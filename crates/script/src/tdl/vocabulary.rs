//! TDL's keywords, and which go together.

use ridgeline_document::StrokeKind;

use crate::plan::Covering;
use crate::spelling::Choices;
use crate::vocabulary::{countries, densities, forest_words, species, textures};

/// In the order that they lie on each other, when they have the same rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EntityKind {
    Terrain,
    Ocean,
    Water,
    Hills,
    Hill,
    Forest,
    Town,
    Tree,
    Ridge,
    River,
    Road,
    /// A cliff, a plateau or another landform that is laid on the land.
    Relief(StrokeKind),
}

impl EntityKind {
    pub(crate) const ALL: [Self; 19] = {
        use EntityKind::*;
        let [cliff, plateau, volcano, dunes, beach, rocks, sea_cliff, stamp] = StrokeKind::RELIEFS;
        [
            Terrain,
            Ocean,
            Water,
            Hills,
            Hill,
            Forest,
            Town,
            Tree,
            Ridge,
            River,
            Road,
            Relief(cliff),
            Relief(plateau),
            Relief(volcano),
            Relief(dunes),
            Relief(beach),
            Relief(rocks),
            Relief(sea_cliff),
            Relief(stamp),
        ]
    };

    pub(crate) fn choices() -> Choices<Self> {
        Choices::new("entity", Self::ALL.map(|kind| (kind.name(), kind)))
            .with_synonyms(&[("sea", "ocean"), ("lake", "water")])
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Ocean => "ocean",
            Self::Water => "water",
            Self::Hills => "hills",
            Self::Hill => "hill",
            Self::Forest => "forest",
            Self::Town => "town",
            Self::Tree => "tree",
            Self::Ridge => "ridge",
            Self::River => "river",
            Self::Road => "road",
            Self::Relief(kind) => kind.name(),
        }
    }

    /// Its attributes. The first two are mandatory.
    pub(crate) fn attributes(self) -> Choices<&'static str> {
        let optional: &[&str] = match self {
            Self::Terrain | Self::Ocean | Self::Water => &["type"],
            Self::Hills => &["type", "height_range", "base_range", "density"],
            Self::Hill => &["type", "height", "base"],
            Self::Forest => &["type", "density", "species", "height_range", "age_range"],
            Self::Town => &["houses"],
            Self::Tree => &["type", "height", "age"],
            Self::Ridge => &["via", "type", "height"],
            Self::River => &["via", "type"],
            Self::Road => &["via", "type", "width"],
            Self::Relief(StrokeKind::Plateau | StrokeKind::Volcano) => &["rise"],
            Self::Relief(StrokeKind::Dunes) => &["rise", "wind"],
            Self::Relief(StrokeKind::Stamp) => &["map", "rise", "turn"],
            Self::Relief(StrokeKind::Beach) => &["via", "width"],
            Self::Relief(_) => &["via", "rise", "width"],
        };
        Choices::new("attribute", ["start", "end"].iter().chain(optional).map(|&name| (name, name)))
    }

    /// The words that its `attribute` takes.
    pub(crate) fn words_for(self, attribute: &str) -> Vec<&'static str> {
        match (self, attribute) {
            (_, "density") => densities().names(),
            (Self::Forest, "type") => forest_words().names(),
            (_, "species") | (Self::Tree, "type") => species().names(),
            (Self::Terrain, "type") => lands().names(),
            (Self::Ocean | Self::Water, "type") => shallowness().names(),
            (Self::Hills | Self::Hill | Self::Ridge, "type") => statures().names(),
            (Self::River, "type") => river_sizes().names(),
            (Self::Road, "type") => textures().names(),
            _ => Vec::new(),
        }
    }

    /// Whether it runs from its start to its end, where the others fill the rectangle between them.
    pub(crate) fn is_line(self) -> bool {
        match self {
            Self::Relief(kind) => !kind.is_area() && !kind.is_dotted(),
            _ => matches!(self, Self::Ridge | Self::River | Self::Road),
        }
    }

    /// The table of associations: whether `inner` can lie wholly inside one of these.
    pub(crate) fn can_hold(self, inner: Self) -> bool {
        use EntityKind::*;
        match self {
            Ocean => matches!(inner, Terrain | Ocean | Hills | Hill | Ridge | Relief(_)),
            Water => !matches!(inner, Ocean | Forest | Town | Tree),
            Forest | Town => inner != Ocean,
            Tree => inner == Tree,
            Terrain | Hills | Hill | Ridge | River | Road | Relief(_) => true,
        }
    }
}

/// The types of a `terrain` entity.
pub(crate) fn lands() -> Choices<Covering> {
    let level = Choices::new("type", [("flat", Covering::Level)]);
    countries().map(|country| Covering::Land(Some(country))).or(level, "terrain type")
}

/// What follows a `$`.
pub(crate) fn settings() -> Choices<&'static str> {
    Choices::new("setting", ["screen_size", "terrain_type", "extent", "seed"].map(|name| (name, name)))
        .with_synonyms(&[
            ("terrain", "terrain_type"),
            ("type", "terrain_type"),
            ("terrain_size", "screen_size"),
        ])
}

/// The lowest and the highest summit, as shares of the map's longer side.
pub(crate) fn statures() -> Choices<[f32; 2]> {
    Choices::new("type", [("short", [0.04, 0.055]), ("medium", USUAL_STATURE), ("high", [0.095, 0.125])])
        .with_synonyms(&[("low", "short"), ("small", "short"), ("tall", "high"), ("normal", "medium")])
}

pub(crate) const USUAL_STATURE: [f32; 2] = [0.06, 0.085];

pub(crate) fn shallowness() -> Choices<bool> {
    Choices::new("type", [("deep", false), ("shallow", true)]).with_synonyms(&[("lake", "deep")])
}

pub(crate) fn river_sizes() -> Choices<f32> {
    Choices::new("type", [("narrow", 0.5), ("medium", 1.0), ("wide", 2.0)])
        .with_synonyms(&[("shallow", "narrow"), ("deep", "wide")])
}
