//! The cellular automaton that turns a rectangle into a natural shape.
//!
//! Coarse cells start alive by chance, likelier the deeper they lie in the rectangle. Each cell then takes
//! the side of most of its neighbours. The cells are halved, those on the edge are shaken, and they vote
//! again, so that the outline has bays at every size.

use glam::Vec2;
use ridgeline_terrain::{Field, Grid, Seed, smoothstep};

use super::ScriptMap;
use crate::plan::Region;

/// The coarsest cells, as a share of the map at most, and how many lie across and along a region.
const LARGEST_CELL: f32 = 0.05;
const CELLS_ACROSS: f32 = 4.0;
const MOST_CELLS_ALONG: f32 = 60.0;
const MARGIN_CELLS: f32 = 2.0;
const HALVINGS: u64 = 2;
/// The chance that a cell on the edge changes sides when the cells are halved.
const SHAKE: f32 = 0.4;
/// A region with no width is a band this share of the map wide, and none is narrower than the next.
const BAND: f32 = 0.08;
const NARROWEST: f32 = 0.02;
/// A side this near to the map's edge, as a share of the map, is meant to run off it.
const EDGE: f32 = 0.01;

/// A natural shape.
pub(super) struct Blob {
    /// Over a half where the shape is.
    cover: Field,
    /// The place of the first cell.
    origin: Vec2,
    cell_m: f32,
}

impl Blob {
    /// The shape of `region`. Each cell inside it starts dead with the chance of `gaps`.
    pub(super) fn of(region: Region, gaps: f32, site: ScriptMap) -> Self {
        let seed = site.seed_at("patch", region.min);
        let region = roomy(region, site);
        let cell_m = (region.size().min_element() / CELLS_ACROSS)
            .min(LARGEST_CELL * site.longer_m())
            .max(region.size().max_element() / MOST_CELLS_ALONG);
        let count = (region.size() / cell_m).ceil() + 2.0 * MARGIN_CELLS;
        let corner = region.centre() - count * cell_m / 2.0;
        let mut cells = Grid::from_fn(count.to_array().map(|count| count as usize), |x, y| {
            let depth_m = depth_m(region, corner + (Vec2::new(x as f32, y as f32) + 0.5) * cell_m);
            chance(seed, x, y) < smoothstep(-1.3, 1.0, depth_m / cell_m)
        });
        for halving in 0..HALVINGS {
            cells = halved(&cells, if halving == 0 { gaps } else { 0.0 }, seed.nth(halving));
            cells = voted(&voted(&cells));
        }
        let cell_m = cell_m / (1 << HALVINGS) as f32;
        Self { cover: cells.map(f32::from).blurred(0.8), origin: corner + cell_m / 2.0, cell_m }
    }

    /// The rectangle that it lies within.
    pub(super) fn bounds(&self) -> Region {
        Region::between(self.origin, self.origin + self.cover.span() * self.cell_m)
    }

    pub(super) fn covers(&self, position: Vec2) -> bool {
        self.bounds().holds(Region::at(position))
            && self.cover.sample((position - self.origin) / self.cell_m) > 0.5
    }

    /// The outline of its largest piece.
    pub(super) fn outline(&self) -> Option<Vec<Vec2>> {
        let longest = self.cover.map(|cover| cover > 0.5).outlines().into_iter().max_by_key(Vec::len)?;
        Some(longest.into_iter().map(|corner| self.origin + corner * self.cell_m).collect())
    }
}

/// `region` with some width, and running off the map where it touches the edge.
fn roomy(region: Region, site: ScriptMap) -> Region {
    let longer_m = site.longer_m();
    let size = region.size().map(|side_m| if side_m > 0.0 { side_m } else { BAND * longer_m });
    let half = size.clamp(Vec2::splat(NARROWEST * longer_m), Vec2::splat(4.0 * longer_m)) / 2.0;
    let (mut min, mut max) = (region.centre() - half, region.centre() + half);
    if !region.is_round {
        let beyond = Vec2::splat(2.0 * LARGEST_CELL * longer_m);
        min = Vec2::select(min.cmplt(EDGE * site.extent_m), -beyond, min);
        max = Vec2::select(max.cmpgt((1.0 - EDGE) * site.extent_m), site.extent_m + beyond, max);
    }
    Region { min, max, ..region }
}

/// How far inside `region` a position is. A rectangle's corners are rounded.
fn depth_m(region: Region, position: Vec2) -> f32 {
    let half = region.size() / 2.0;
    let rounding_m = half.min_element() * if region.is_round { 1.0 } else { 0.3 };
    let beyond = (position - region.centre()).abs() - half + rounding_m;
    rounding_m - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
}

fn chance(seed: Seed, x: usize, y: usize) -> f32 {
    seed.nth(x as u64).nth(y as u64).uniform()
}

/// How many are alive of a cell and its eight neighbours.
fn alive_around(cells: &Grid<bool>, x: usize, y: usize) -> usize {
    let around = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    let alive_in = |row: usize| cells.row(row)[around(x, cells.columns())].iter().filter(|&&it| it).count();
    around(y, cells.rows()).map(alive_in).sum()
}

fn voted(cells: &Grid<bool>) -> Grid<bool> {
    Grid::from_fn(cells.size(), |x, y| alive_around(cells, x, y) >= 5)
}

fn halved(cells: &Grid<bool>, gaps: f32, seed: Seed) -> Grid<bool> {
    let fine = Grid::from_fn(cells.size().map(|count| 2 * count), |x, y| cells[(x / 2, y / 2)]);
    Grid::from_fn(fine.size(), |x, y| match alive_around(&fine, x, y) {
        0 => false,
        9 => chance(seed, x, y) >= gaps,
        _ => fine[(x, y)] != (chance(seed, x, y) < SHAKE),
    })
}
