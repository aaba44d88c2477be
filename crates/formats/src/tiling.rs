//! How a map is cut into files.

use glam::DVec2;

use crate::geo;
use crate::scale::{Extent, Scale};

/// Equal tiles, in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// Tiles from west to east, and from north to south.
    pub tiles: [usize; 2],
    /// The `[columns, rows]` of each.
    pub tile_size: [usize; 2],
    /// Whether neighbours repeat their common edge. Some engines set tiles a cell apart instead.
    pub shares_edges: bool,
}

impl Tiling {
    /// The `[columns, rows]` of the whole map.
    pub fn size(self) -> [usize; 2] {
        let last = self.corner(self.tiles.map(|count| count - 1));
        [0, 1].map(|axis| last[axis] + self.tile_size[axis])
    }

    /// The place of a tile's north-west sample among the whole map's.
    pub(crate) fn corner(self, tile: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| tile[axis] * (self.tile_size[axis] - usize::from(self.shares_edges)))
    }

    /// That of one tile of the `whole`.
    pub(crate) fn scale_of(self, tile: [usize; 2], whole: &Scale) -> Scale {
        let span = geo::span(self.size());
        let first = DVec2::from(self.corner(tile).map(|at| at as f64)) / span;
        let share = geo::span(self.tile_size) / span;
        Scale {
            extent_m: Extent::new((whole.extent_m.sides_m().as_dvec2() * share).as_vec2()),
            georeference: whole.georeference.as_ref().map(|it| it.part(first, first + share)),
            size: Some(self.tile_size),
            shares_edges: (self.tiles != [1, 1]).then_some(self.shares_edges),
            ..whole.clone()
        }
    }
}
