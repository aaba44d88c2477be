//! The tiles that the views have looked at closely, kept so that looking again costs nothing.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Ground, Retouch, Stroke};
use ridgeline_scenery::{Inset, TileBlock};
use ridgeline_terrain::{Cancelled, Field, Footprint, Land, Patch, Progress, Terrain};

use crate::Landscape;

/// About 85 MB: twice what the 3D view shows of the widest map, and a large screen's worth for the map.
const MOST_TILES: usize = 320;

/// A depth, and a tile's north-west sample there.
type Key = (u32, [usize; 2]);

/// The tiles of one landscape. The one that was used longest ago makes room for a new one.
pub struct TileCache {
    landscape: Landscape,
    /// The whole map as the views show it.
    base: Footprint,
    /// Each with the count of requests when it was last used.
    tiles: HashMap<Key, (Field, u64)>,
    requests: u64,
}

impl TileCache {
    /// An empty one for the land of `document`, which is shown on `size` samples.
    pub fn new(
        document: &Document,
        ground: &Ground,
        size: [usize; 2],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let base = Footprint::whole(document.extent_m(), size);
        let spacing_m = base.doubled(TileBlock::finest_depth(&base)).spacing_m;
        let landscape = Landscape::new(document, ground, spacing_m, progress)?;
        Ok(Self { landscape, base, tiles: HashMap::new(), requests: 0 })
    }

    /// Takes up a `document` on the same `ground` that differs only in what is laid or brushed on that, and keeps the tiles
    /// that those do not reach.
    pub fn follow(
        &mut self,
        document: &Document,
        ground: &Ground,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let landscape = self.landscape.following(document, ground, progress)?;
        let tile = |&(depth, corner): &Key| {
            self.base.doubled(depth).part(corner.map(|at| at as isize), [TileBlock::TILE_CELLS + 1; 2])
        };
        {
            let differs = landscape.differs(&self.landscape);
            // A road that is graded anew may change anywhere along it.
            let has_same_roads = landscape.dressing().roads == self.landscape.dressing().roads;
            self.tiles.retain(|key, _| has_same_roads && !differs(&tile(key)));
        }
        self.landscape = landscape;
        Ok(())
    }

    /// The ground between two corners at `depth`, and its lakes, with more narrow `strokes` and `retouches` laid straight on
    /// them. That is quick enough to follow the hand, and nearly what they will become.
    pub fn draft(
        &mut self,
        depth: u32,
        corners_m: [Vec2; 2],
        strokes: &[Arc<Stroke>],
        retouches: &[Arc<Retouch>],
        progress: &Progress,
    ) -> Result<Option<(Patch, Option<Field>)>, Cancelled> {
        let under = self.ground(&TileBlock::covering(&self.base, depth, corners_m), progress)?;
        Ok(under.footprint.clipped(corners_m, 0.0).filter(|(_, part)| !part.size.contains(&1)).map(
            |(corner, footprint)| {
                self.landscape.drafted(
                    Patch { footprint, heights_m: under.heights_m.cropped(corner, footprint.size) },
                    strokes,
                    retouches,
                )
            },
        ))
    }

    /// The same for all of `block`.
    pub fn drafted_inset(
        &mut self,
        block: &TileBlock,
        strokes: &[Arc<Stroke>],
        retouches: &[Arc<Retouch>],
        progress: &Progress,
    ) -> Result<Inset, Cancelled> {
        let under = self.ground(block, progress)?;
        let (ground, lakes) = self.landscape.drafted(under, strokes, retouches);
        Ok(Inset { block: block.clone(), ground, lakes })
    }

    /// The map as the views show it whole.
    pub fn whole(&mut self, progress: &Progress) -> Result<Terrain, Cancelled> {
        let ground =
            self.ground(&TileBlock::covering(&self.base, 0, [Vec2::ZERO, self.base.extent_m()]), progress)?;
        Ok(self.landscape.terrain_of(ground))
    }

    /// The ground of `block`, which is what an export at its spacing has there.
    pub fn inset(&mut self, block: &TileBlock, progress: &Progress) -> Result<Inset, Cancelled> {
        let ground = self.ground(block, progress)?;
        Ok(Inset { block: block.clone(), lakes: self.landscape.lakes(&ground.footprint), ground })
    }

    fn ground(&mut self, block: &TileBlock, progress: &Progress) -> Result<Patch, Cancelled> {
        self.requests += 1;
        let missing: Vec<_> = tiles_of(block).filter(|tile| !self.tiles.contains_key(&key(tile))).collect();
        // Neighbours share the levels above them, so they are built together: by rows, and like rows at once.
        let joined = |blocks: &[TileBlock]| spanning(&blocks[0], &blocks[blocks.len() - 1]);
        let rows: Vec<_> = missing.chunk_by(|a, b| a.tiles[1] == b.tiles[1]).map(joined).collect();
        for run in rows.chunk_by(|a, b| a.tiles[0] == b.tiles[0]).map(joined) {
            let built_m = self.landscape.patch(run.footprint(&self.base), progress)?.heights_m;
            for tile in tiles_of(&run) {
                let heights_m = built_m.cropped(offset(&tile, &run), tile.footprint(&self.base).size);
                self.tiles.insert(key(&tile), (heights_m, self.requests));
            }
        }
        let footprint = block.footprint(&self.base);
        let mut heights_m = Field::filled(footprint.size, 0.0);
        for tile in tiles_of(block) {
            self.tiles.entry(key(&tile)).and_modify(|(tile_m, used)| {
                heights_m.paste(offset(&tile, block).map(|at| at as isize), tile_m);
                *used = self.requests;
            });
        }
        let mut uses: Vec<_> = self.tiles.values().map(|&(_, used)| used).collect();
        if let Some(excess) = uses.len().checked_sub(MOST_TILES + 1) {
            let too_old = *uses.select_nth_unstable(excess).1;
            self.tiles.retain(|_, &mut (_, used)| used > too_old);
        }
        Ok(Patch { footprint, heights_m })
    }
}

fn tiles_of(TileBlock { depth, tiles: [columns, rows] }: &TileBlock) -> impl Iterator<Item = TileBlock> {
    rows.clone().flat_map(move |y| {
        columns.clone().map(move |x| TileBlock { depth: *depth, tiles: [x..x + 1, y..y + 1] })
    })
}

fn key(tile: &TileBlock) -> Key {
    (tile.depth, tile.corner())
}

fn offset(tile: &TileBlock, block: &TileBlock) -> [usize; 2] {
    [0, 1].map(|axis| tile.corner()[axis] - block.corner()[axis])
}

fn spanning(a: &TileBlock, b: &TileBlock) -> TileBlock {
    let tiles = [0, 1]
        .map(|axis| a.tiles[axis].start.min(b.tiles[axis].start)..a.tiles[axis].end.max(b.tiles[axis].end));
    TileBlock { depth: a.depth, tiles }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use ridgeline_terrain::Seed;

    use super::*;
    use crate::build;

    fn hills() -> Ground {
        let waves = Seed::new(1).waves();
        let height_m = |x, y| 900.0 + 150.0 * waves.at(Vec2::new(x as f32, y as f32), 30.0, 4);
        Ground::new(Default::default(), Field::from_fn([256, 256], height_m), "test")
    }

    #[test]
    fn an_inset_is_what_an_export_has_however_its_tiles_were_gathered() {
        let (document, progress) = (Document::default(), Progress::default());
        let mut cache = TileCache::new(&document, &hills(), [1025; 2], &progress).unwrap();
        let block = |tiles| TileBlock { depth: 5, tiles };
        cache.inset(&block([40..41, 127..128]), &progress).unwrap();
        let ground = cache.inset(&block([40..42, 126..128]), &progress).unwrap().ground;
        assert!(ground.footprint.cell_m() <= 0.5 && ground.heights_m.size() == [513; 2]);
        let gap_m = &build(&document, &hills(), ground.footprint).ground.heights_m - &ground.heights_m;
        assert!(gap_m.map(f32::abs).range().1 < 0.01);
    }

    #[test]
    fn the_oldest_tiles_make_room() {
        let progress = Progress::default();
        let mut cache = TileCache::new(&Document::default(), &hills(), [1025; 2], &progress).unwrap();
        cache.tiles.extend((0..MOST_TILES).map(|x| ((9, [x, 0]), (Field::filled([1, 1], 0.0), x as u64))));
        cache.requests = MOST_TILES as u64;
        cache.inset(&TileBlock { depth: 1, tiles: [0..1, 0..1] }, &progress).unwrap();
        assert!(cache.tiles.len() == MOST_TILES && !cache.tiles.contains_key(&(9, [0, 0])));
    }
}
