//! The models, and what each takes.

use crate::spelling::Choices;
use crate::vocabulary::{countries, forest_words, species, textures};

/// In the order that they are read, which puts the map and the towns before what refers to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ModelKind {
    Map,
    Seed,
    Terrain,
    Town,
    Mountain,
    Ridge,
    River,
    Lake,
    Ocean,
    Road,
    Forest,
    Tree,
    Sphere,
    Torus,
    Cylinder,
    Cube,
    Conical,
    Cuboid,
    Pyramid,
}

/// How each is written, with what is optional in brackets.
const USAGES: [(ModelKind, &str); 19] = [
    (ModelKind::Map, "map width [height]"),
    (ModelKind::Seed, "seed number"),
    (ModelKind::Terrain, "terrain type"),
    (ModelKind::Town, "town x y [houses] [name]"),
    (ModelKind::Mountain, "mountain x y height radius"),
    (ModelKind::Ridge, "ridge x y x y [x y]…"),
    (ModelKind::River, "river x y x y [x y]…"),
    (ModelKind::Lake, "lake x y radius"),
    (ModelKind::Ocean, "ocean x y x y"),
    (ModelKind::Road, "road x y x y [x y]… texture"),
    (ModelKind::Forest, "forest x y radius [density] [species]"),
    (ModelKind::Tree, "tree x y [species]"),
    (ModelKind::Sphere, "sphere x lift y radius texture [rotation]"),
    (ModelKind::Torus, "torus x lift y inner_radius outer_radius texture [rotation]"),
    (ModelKind::Cylinder, "cylinder x lift y radius height texture [rotation]"),
    (ModelKind::Cube, "cube x lift y length texture [rotation]"),
    (ModelKind::Conical, "conical x lift y top_radius bottom_radius height texture [rotation]"),
    (ModelKind::Cuboid, "cuboid x lift y length width height texture [rotation]"),
    (ModelKind::Pyramid, "pyramid x lift y length texture [rotation]"),
];

impl ModelKind {
    pub(crate) fn choices() -> Choices<Self> {
        Choices::new("model", USAGES.map(|(kind, _)| (kind.name(), kind)))
            .with_synonyms(&[("cone", "conical"), ("sea", "ocean")])
    }

    pub(crate) fn usage(self) -> &'static str {
        USAGES[self as usize].1
    }

    pub(crate) fn name(self) -> &'static str {
        self.usage().split(' ').next().unwrap_or_default()
    }

    pub(crate) fn is_solid(self) -> bool {
        self >= Self::Sphere
    }

    /// The words that may follow its numbers.
    pub(crate) fn words(self) -> Vec<&'static str> {
        match self {
            Self::Terrain => countries().names(),
            Self::Forest => forest_words().names(),
            Self::Tree => species().names(),
            _ if self == Self::Road || self.is_solid() => textures().names(),
            _ => Vec::new(),
        }
    }
}
