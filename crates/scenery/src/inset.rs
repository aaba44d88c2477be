//! The closer looks that a view lays over a map: blocks of tiles on ever finer lattices.

use std::ops::Range;

use glam::Vec2;
use ridgeline_terrain::{Field, Footprint, Patch};

/// Some tiles of a map's lattice, once its spacing has been halved `depth` times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileBlock {
    /// 0 is the map as it is shown whole.
    pub depth: u32,
    /// From west to east, and from north to south.
    pub tiles: [Range<usize>; 2],
}

/// The ground of a [`TileBlock`].
#[derive(Clone, Debug)]
pub struct Inset {
    /// Where it lies.
    pub block: TileBlock,
    /// Its heights.
    pub ground: Patch,
    /// How much of each sample is lake, if the map has lakes.
    pub lakes: Option<Field>,
}

impl TileBlock {
    /// The side of a tile.
    pub const TILE_CELLS: usize = 256;
    /// The views refine no further than the first lattice that is this fine.
    pub const FINEST_CELL_M: f32 = 0.5;
    /// The deepest that a view goes, on the widest map.
    pub const MOST_DEPTH: u32 = 12;

    /// The depth of the finest lattice of a map that is shown on `base`. It is 0 if that is fine enough.
    pub fn finest_depth(base: &Footprint) -> u32 {
        ((base.cell_m() / Self::FINEST_CELL_M).log2().ceil() as u32).min(Self::MOST_DEPTH)
    }

    /// The tiles that cover the rectangle between two corners, as far as it is on the map.
    pub fn covering(base: &Footprint, depth: u32, corners_m: [Vec2; 2]) -> Self {
        let lattice = base.doubled(depth);
        let [first, last] = corners_m.map(|corner_m| lattice.cells_at(corner_m) / Self::TILE_CELLS as f32);
        let tiles = [0, 1].map(|axis| {
            let on_map = |tile: f32| (tile as usize).min((lattice.size[axis] - 2) / Self::TILE_CELLS);
            on_map(first[axis])..on_map(last[axis]) + 1
        });
        Self { depth, tiles }
    }

    /// The tile at a position, and those beside it.
    pub fn around(base: &Footprint, depth: u32, position_m: Vec2) -> Self {
        let Self { tiles, .. } = Self::covering(base, depth, [position_m; 2]);
        let counts = base.doubled(depth).size.map(|samples| (samples - 1).div_ceil(Self::TILE_CELLS));
        let tiles =
            [0, 1].map(|axis| tiles[axis].start.saturating_sub(1)..(tiles[axis].end + 1).min(counts[axis]));
        Self { depth, tiles }
    }

    /// Its north-west sample on its lattice.
    pub fn corner(&self) -> [usize; 2] {
        self.tiles.each_ref().map(|tiles| tiles.start * Self::TILE_CELLS)
    }

    /// Its samples, which include all four edges.
    pub fn footprint(&self, base: &Footprint) -> Footprint {
        let (lattice, corner) = (base.doubled(self.depth), self.corner());
        let size = [0, 1]
            .map(|axis| (self.tiles[axis].end * Self::TILE_CELLS + 1).min(lattice.size[axis]) - corner[axis]);
        lattice.part(corner.map(|at| at as isize), size)
    }
}
