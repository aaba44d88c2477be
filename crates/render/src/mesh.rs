//! The ground as tiles of one small grid, finer near the eye, within a fixed number of triangles.

use std::collections::BinaryHeap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Field, Grid};

use crate::Inset;
use crate::bounds;
use crate::insets::InsetLayer;

/// Quads along each side of a tile. The shader's `TILE_QUADS`.
const TILE_QUADS: u32 = 32;
/// A tile has one more ring of quads, a skirt that hangs down to hide cracks against a coarser neighbour.
const SKIRTED_QUADS: u32 = TILE_QUADS + 2;
/// The most that a frame draws.
pub(crate) const MOST_TILES: usize = 320;
/// The indices of a tile, and the first of them that are enough for a wall along one of its sides.
pub(crate) const TILE_INDICES: u32 = SKIRTED_QUADS * WALL_INDICES;
pub(crate) const WALL_INDICES: u32 = 6 * SKIRTED_QUADS;

/// One instance of the grid, as the shader reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TileInstance {
    /// Its north-west sample; or for a grove, how many lie to its west and north.
    pub(crate) corner: [u32; 2],
    /// Samples from one vertex to the next: a power of two.
    pub(crate) step: u32,
    /// For a wall: north, south, west or east.
    pub(crate) side: u32,
    /// How many times finer than the whole map its samples are, as a power of two.
    pub(crate) depth: u32,
}

/// The triangles of a tile, row by row.
pub(crate) fn tile_indices() -> Vec<u16> {
    let row = SKIRTED_QUADS as u16 + 1;
    let corners = (0..row - 1).flat_map(|y| (0..row - 1).map(move |x| y * row + x));
    corners.flat_map(|corner| [0, row, 1, 1, row, row + 1].map(|offset| corner + offset)).collect()
}

/// The lowest and the highest surface in each tile.
type Ranges = Grid<[f32; 2]>;

#[derive(Clone, Debug)]
pub(crate) struct Quadtree {
    /// The whole map, and its ranges from the finest tiles to the one over everything.
    whole: Arc<(Field, Vec<Ranges>)>,
    /// The finer ground near the eye, from a depth of 1 down.
    insets: Vec<Arc<(InsetLayer, Ranges)>>,
    extent_m: Vec2,
    sea_level_m: f32,
    /// The bottom of the walls.
    pub(crate) base_m: f32,
}

impl Quadtree {
    pub(crate) fn new(heights_m: Field, extent_m: Vec2, sea_level_m: f32) -> Self {
        let coarser =
            |finer: &Ranges| (finer.size() != [1, 1]).then(|| merged(finer.size(), 2, 0, |at| finer[at]));
        let ranges_m = std::iter::successors(Some(finest_ranges(&heights_m, sea_level_m)), coarser).collect();
        let base_m = heights_m.range().0 - 0.025 * extent_m.max_element();
        Self { whole: Arc::new((heights_m, ranges_m)), insets: Vec::new(), extent_m, sea_level_m, base_m }
    }

    /// The same with `layers`, from a depth of 1 down, in place of its own.
    pub(crate) fn with_layers(&self, insets: &[Inset], layer_of: impl Fn(&Inset) -> InsetLayer) -> Self {
        let ranged = |inset: &Inset| {
            let known = self.insets.iter().find(|known| known.0.block == inset.block);
            known.cloned().unwrap_or_else(|| {
                let layer = layer_of(inset);
                let ranges_m = finest_ranges(&layer.heights_m, self.sea_level_m);
                Arc::new((layer, ranges_m))
            })
        };
        Self { insets: insets.iter().map(ranged).collect(), ..self.clone() }
    }

    pub(crate) fn without_layers(&self) -> Self {
        Self { insets: Default::default(), ..self.clone() }
    }

    pub(crate) fn heights_m(&self) -> &Field {
        &self.whole.0
    }

    pub(crate) fn layers(&self) -> impl DoubleEndedIterator<Item = &InsetLayer> {
        self.insets.iter().map(|inset| &inset.0)
    }

    /// The height of the finest triangles as they are drawn. Off the map, the edge's.
    ///
    /// Each corner is lifted to the sea first, so on a shore this lies above the ground, and a walker stays
    /// above the beach.
    pub(crate) fn surface_m(&self, position_m: Vec2) -> f32 {
        self.height_m(position_m, self.sea_level_m)
    }

    /// The same with no corner lower than `floor_m`.
    pub(crate) fn height_m(&self, position_m: Vec2, floor_m: f32) -> f32 {
        let position = (position_m / self.extent_m).clamp(Vec2::ZERO, Vec2::ONE) * self.heights_m().span();
        let finest = self.layers().rev().find_map(|layer| {
            let ([first, last], at) = (layer.corners(), position * (1 << layer.block.depth) as f32);
            (at == at.clamp(first, last)).then_some((&layer.heights_m, at - first))
        });
        let (heights_m, at) = finest.unwrap_or((self.heights_m(), position));
        heights_m.sample_triangles(at, |height_m| height_m.max(floor_m))
    }

    /// Where a ray first meets the surface on the map.
    pub(crate) fn hit_m(&self, from_m: Vec3, direction: Vec3) -> Option<Vec3> {
        let [least_m, most_m] = self.bounds_m(self.root());
        let [to_least, to_most] =
            [least_m - Vec3::Y, most_m + Vec3::Y].map(|side_m| (side_m - from_m) / direction);
        let (enters_m, leaves_m) =
            (to_least.min(to_most).max_element().max(0.0), to_least.max(to_most).min_element());
        let is_under = |distance_m: f32| {
            let position_m = from_m + direction * distance_m;
            position_m.y <= self.surface_m(position_m.xz())
        };
        // A ray that enters below the surface has met a wall.
        if enters_m > leaves_m || is_under(enters_m) {
            return None;
        }
        let steps = (2.0 * (leaves_m - enters_m) * direction.xz().length() / self.cell_m()).ceil().max(1.0);
        let step_m = (leaves_m - enters_m) / steps;
        let mut under_m =
            (1..=steps as usize).map(|step| enters_m + step as f32 * step_m).find(|&at| is_under(at))?;
        for halving in 1..=12 {
            let nearer_m = under_m - step_m * 0.5_f32.powi(halving);
            under_m = if is_under(nearer_m) { nearer_m } else { under_m };
        }
        Some(from_m + direction * under_m)
    }

    /// The tiles in view, nearest first. Whichever has the quads that look largest is split, until none
    /// looks wider than `quad_rad` or there are [`MOST_TILES`].
    pub(crate) fn tiles(&self, eye_m: Vec3, clip_from_world: Mat4, quad_rad: f32) -> Vec<TileInstance> {
        let distance_m = |tile| bounds::distance_m(self.bounds_m(tile), eye_m);
        // The bits of a positive number are in the same order as the numbers.
        let ranked = |tile: TileInstance| {
            ((tile.step as f32 * self.cell_m() / (1 << tile.depth) as f32 / distance_m(tile)).to_bits(), tile)
        };
        let (mut open, mut tiles) = (BinaryHeap::from([ranked(self.root())]), Vec::new());
        while let Some((looks_rad, tile)) = open.pop() {
            if self.has_finer(tile)
                && looks_rad > quad_rad.to_bits()
                && open.len() + tiles.len() + 4 <= MOST_TILES
            {
                open.extend(
                    self.quarters(tile).filter(|&part| self.shows(part, clip_from_world)).map(ranked),
                );
            } else {
                tiles.push(tile);
            }
        }
        tiles.sort_by_key(|&tile| distance_m(tile).to_bits());
        tiles
    }

    /// The sides of `tile` that lie on the map's edge.
    pub(crate) fn walls(&self, tile: TileInstance) -> impl Iterator<Item = TileInstance> {
        let [west, north] = tile.corner.map(|first| first == 0);
        let [east, south] =
            [0, 1].map(|axis| tile.corner[axis] + TILE_QUADS * tile.step >= self.last(axis, tile.depth));
        let sides = (0..).zip([north, south, west, east]);
        sides.filter_map(move |(side, is_edge)| is_edge.then_some(TileInstance { side, ..tile }))
    }

    fn cell_m(&self) -> f32 {
        (self.extent_m / self.heights_m().span()).max_element()
    }

    fn root(&self) -> TileInstance {
        TileInstance { step: 1 << (self.whole.1.len() - 1), ..TileInstance::default() }
    }

    fn last(&self, axis: usize, depth: u32) -> u32 {
        (self.heights_m().size()[axis] as u32 - 1) << depth
    }

    /// An inset's edges run between the tiles of the depth above, so one corner tells.
    fn has_finer(&self, TileInstance { corner, step, depth, .. }: TileInstance) -> bool {
        let is_in = |layer: &InsetLayer| {
            let ([first, last], at) = (layer.corners(), Vec2::from(corner.map(|at| 2.0 * at as f32)));
            at.cmpge(first).all() && at.cmplt(last).all()
        };
        step > 1 || self.layers().nth(depth as usize).is_some_and(is_in)
    }

    fn quarters(
        &self,
        TileInstance { corner, step, depth, .. }: TileInstance,
    ) -> impl Iterator<Item = TileInstance> {
        let ([west, north], step, depth) =
            if step > 1 { (corner, step / 2, depth) } else { (corner.map(|at| 2 * at), 1, depth + 1) };
        let (east, south) = (west + TILE_QUADS * step, north + TILE_QUADS * step);
        let corners = [[west, north], [east, north], [west, south], [east, south]].into_iter();
        let on_map = corners.filter(move |&[x, y]| x < self.last(0, depth) && y < self.last(1, depth));
        on_map.map(move |corner| TileInstance { corner, step, side: 0, depth })
    }

    fn bounds_m(&self, TileInstance { corner, step, depth, .. }: TileInstance) -> [Vec3; 2] {
        let (ranges_m, first) = match depth.checked_sub(1).map(|index| &*self.insets[index as usize]) {
            Some((layer, ranges_m)) => (ranges_m, layer.block.corner()),
            None => (&self.whole.1[step.ilog2() as usize], [0, 0]),
        };
        let [x, y] = [0, 1].map(|axis| (corner[axis] as usize - first[axis]) / (TILE_QUADS * step) as usize);
        let span = self.heights_m().span() * (1 << depth) as f32;
        [0, 1].map(|end| {
            let sample = Vec2::from(corner.map(|first| (first + end * TILE_QUADS * step) as f32));
            ((sample / span).min(Vec2::ONE) * self.extent_m).extend(ranges_m[(x, y)][end as usize]).xzy()
        })
    }

    fn shows(&self, tile: TileInstance, clip_from_world: Mat4) -> bool {
        let [mut least_m, most_m] = self.bounds_m(tile);
        if self.walls(tile).next().is_some() {
            least_m.y = self.base_m;
        }
        bounds::is_in_view([least_m, most_m], clip_from_world)
    }
}

fn finest_ranges(heights_m: &Field, sea_level_m: f32) -> Ranges {
    merged(heights_m.size(), TILE_QUADS as usize, 1, |at| [heights_m[at].max(sea_level_m); 2])
}

/// The range of each `block` by `block` of a grid, and of `overlap` more that it shares with the next.
fn merged(
    size: [usize; 2],
    block: usize,
    overlap: usize,
    range: impl Fn((usize, usize)) -> [f32; 2],
) -> Grid<[f32; 2]> {
    Grid::from_fn(size.map(|count| (count - overlap).div_ceil(block)), |x, y| {
        let within = |index: usize, count: usize| index * block..((index + 1) * block + overlap).min(count);
        let ranges = within(y, size[1]).flat_map(|v| within(x, size[0]).map(move |u| (u, v))).map(&range);
        ranges.fold([f32::MAX, f32::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])])
    })
}

#[cfg(test)]
mod tests {
    use glam::camera::rh::{proj::directx, view};
    use ridgeline_terrain::Heightfield;

    use super::*;

    fn tiles_seen(mesh: &Quadtree, eye_m: Vec3, toward: Vec3) -> Vec<TileInstance> {
        let projection = directx::perspective_infinite_reverse(0.64, 1.8, 0.1);
        mesh.tiles(eye_m, projection * view::look_to_mat4(eye_m, toward.normalize(), Vec3::Y), 0.0)
    }

    #[test]
    fn dry_land_is_drawn_where_objects_stand_and_a_shore_slopes_to_the_sea() {
        let ground = Heightfield { heights_m: Field::new([2, 2], vec![8.0, 40.0, 16.0, -24.0]), cell_m: 8.0 };
        let drawn_m = |sea_level_m, at_m| {
            Quadtree::new(ground.heights_m.clone(), ground.extent_m(), sea_level_m).surface_m(at_m)
        };
        for at_m in [[2.0, 4.0], [6.0, 4.0], [-5.0, 99.0]].map(Vec2::from) {
            assert_eq!(drawn_m(-100.0, at_m), ground.surface_m(at_m));
        }
        assert_eq!((drawn_m(0.0, Vec2::new(4.0, 8.0)), ground.surface_m(Vec2::new(4.0, 8.0))), (8.0, -4.0));
    }

    #[test]
    fn a_large_map_is_whole_near_the_eye() {
        let mesh = Quadtree::new(Field::filled([4097; 2], 10.0), Vec2::splat(16_000.0), 0.0);
        let tiles = tiles_seen(&mesh, Vec3::new(3000.0, 40.0, 3000.0), Vec3::new(1.0, -0.1, 1.0));
        assert!(tiles.len() <= MOST_TILES && tiles[..50].iter().all(|tile| tile.step == 1));
    }

    #[test]
    fn the_tiles_cover_a_map_in_full_view_once() {
        for size in [[2, 2], [33, 34], [256, 100], [1500, 1201]] {
            let mesh = Quadtree::new(Field::filled(size, 10.0), Vec2::splat(16_000.0), 0.0);
            let tiles = tiles_seen(&mesh, Vec3::new(8000.0, 40_000.0, 9000.0), Vec3::new(0.0, -1.0, -0.02));
            let side = |tile: &TileInstance, axis: usize| {
                (TILE_QUADS * tile.step).min(size[axis] as u32 - 1 - tile.corner[axis])
            };
            let quads: u32 = tiles.iter().map(|tile| side(tile, 0) * side(tile, 1)).sum();
            assert_eq!(quads as usize, (size[0] - 1) * (size[1] - 1));
        }
    }
}
