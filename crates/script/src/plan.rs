//! What a script says, in either language. Every position here is in metres, the scene's too.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Road, Scene, Species, Stroke, Texture, Town, limits};

use crate::diagnostic::{Findings, Span};

/// Of rivers, of ridges, of towns, of groups of hills, of waters, and so on.
pub(crate) const MOST_OF_A_KIND: usize = 1000;
/// Points along one river, ridge or road.
pub(crate) const MOST_WAYPOINTS: usize = 100;
/// The summit of a hill or a mountain, above the sea.
pub(crate) const SUMMIT_M: RangeInclusive<f32> = 1.0..=20_000.0;

#[derive(Default)]
pub(crate) struct Blueprint {
    pub(crate) extent_m: Vec2,
    pub(crate) seed: Option<u64>,
    pub(crate) country: TerrainType,
    pub(crate) summits: Vec<Summit>,
    pub(crate) hills: Vec<PlannedHills>,
    pub(crate) ridges: Vec<Ridge>,
    pub(crate) rivers: Vec<PlannedRiver>,
    /// The landforms that need no expansion. Their positions are as in a document.
    pub(crate) reliefs: Vec<Stroke>,
    pub(crate) tracts: Vec<Tract>,
    pub(crate) woods: Vec<Wood>,
    pub(crate) trees: Vec<LoneTree>,
    /// The models, roads and towns, which need no expansion.
    pub(crate) scene: Scene,
    /// Where the forests and towns are described, which is where to look if there are too many objects.
    pub(crate) last_crowd: Span,
    pub(crate) footholds: Vec<Foothold>,
}

impl Blueprint {
    /// As in Borge's program, a road of water is a river.
    pub(crate) fn add_road(&mut self, path: Vec<Vec2>, width_m: f32, texture: Texture) {
        match texture {
            Texture::Water => self.rivers.push(PlannedRiver { path, size: 1.0 }),
            _ => self.scene.roads.push(Arc::new(Road::new(path, true, width_m, texture))),
        }
    }

    pub(crate) fn add_wood(&mut self, wood: Wood, span: &Span) {
        self.woods.push(wood);
        self.last_crowd = span.clone();
    }

    pub(crate) fn add_town(&mut self, town: Town, span: &Span) {
        self.scene.towns.push(town);
        self.last_crowd = span.clone();
        self.footholds.push(Foothold { name: "town", position: town.position, span: span.clone() });
    }

    pub(crate) fn add_tree(&mut self, tree: LoneTree, span: &Span) {
        self.footholds.push(Foothold { name: "tree", position: tree.position, span: span.clone() });
        self.trees.push(tree);
    }
}

/// `sides`, if a map can have that shape.
pub(crate) fn map_shape(sides: Vec2, span: Span, report: &mut Findings) -> Option<Vec2> {
    if sides.max_element() > limits::ASPECT * sides.min_element() {
        let hint = format!("make one side at most {} times the other", limits::ASPECT);
        return report.fail(span, "the map is too narrow", hint);
    }
    Some(sides)
}

/// Something that needs dry land, which only expansion can tell.
pub(crate) struct Foothold {
    pub(crate) name: &'static str,
    pub(crate) position: Vec2,
    pub(crate) span: Span,
}

/// A rectangle, or the oval inside one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Region {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
    pub(crate) is_round: bool,
}

impl Region {
    /// The rectangle with these opposite corners, in either order.
    pub(crate) fn between(corner: Vec2, opposite: Vec2) -> Self {
        Self { min: corner.min(opposite), max: corner.max(opposite), is_round: false }
    }

    pub(crate) fn at(point: Vec2) -> Self {
        Self::between(point, point)
    }

    pub(crate) fn around(centre: Vec2, radius: f32) -> Self {
        Self { min: centre - radius, max: centre + radius, is_round: true }
    }

    pub(crate) fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(crate) fn holds(self, inner: Self) -> bool {
        self.min.cmple(inner.min).all() && inner.max.cmple(self.max).all()
    }

    /// Whether they share more than an edge.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::between(self.min.min(other.min), self.max.max(other.max))
    }

    /// Sorts a region before any that it holds, and apart from that by place, never by line.
    pub(crate) fn outermost_first(self) -> [u32; 6] {
        let (size, bits) = (self.size(), f32::to_bits);
        let [area, girth] = [size.element_product(), size.element_sum()].map(|measure| !bits(measure));
        [area, girth, bits(self.min.x), bits(self.min.y), bits(size.x), u32::from(self.is_round)]
    }
}

/// The terrain type, which sets the style and picks the trees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TerrainType {
    #[default]
    Grass,
    Alpine,
    Desert,
    Ice,
}

#[derive(Clone, Copy)]
pub(crate) struct Summit {
    pub(crate) position: Vec2,
    pub(crate) height_m: f32,
    /// To its foot.
    pub(crate) radius_m: f32,
}

pub(crate) struct PlannedHills {
    pub(crate) region: Region,
    pub(crate) heights_m: [f32; 2],
    pub(crate) radii_m: Option<[f32; 2]>,
    /// From 0 to 1.
    pub(crate) density: f32,
}

pub(crate) struct Ridge {
    pub(crate) path: Vec<Vec2>,
    pub(crate) height_m: Option<f32>,
}

pub(crate) struct PlannedRiver {
    pub(crate) path: Vec<Vec2>,
    /// As a stroke's.
    pub(crate) size: f32,
}

/// Land or water. A smaller one lies on top of a larger.
pub(crate) struct Tract {
    pub(crate) region: Region,
    pub(crate) surface: Covering,
}

/// In the order that they lie on each other, when they have the same region.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Covering {
    Land(Option<TerrainType>),
    Level,
    Sea { is_shallow: bool },
    Lake { is_shallow: bool },
}

pub(crate) struct Wood {
    pub(crate) region: Region,
    /// From 0 to 1.
    pub(crate) density: Option<f32>,
    pub(crate) species: Option<Species>,
    pub(crate) heights_m: Option<[f32; 2]>,
    pub(crate) ages_years: Option<[f32; 2]>,
}

impl Wood {
    /// One of which nothing more is said.
    pub(crate) fn over(region: Region) -> Self {
        Self { region, density: None, species: None, heights_m: None, ages_years: None }
    }
}

pub(crate) struct LoneTree {
    pub(crate) position: Vec2,
    pub(crate) species: Option<Species>,
    pub(crate) height_m: Option<f32>,
    pub(crate) age_years: Option<f32>,
}
