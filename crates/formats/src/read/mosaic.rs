//! Joining tiles: by their coordinates, or for want of those by names such as `land_x2_y0`.

use glam::{DAffine2, DVec2};
use ridgeline_terrain::Field;

use crate::raster::Raster;
use crate::size::checked_size;
use crate::{Note, Problem, geo};

/// How far a tile's samples may lie from the first tile's grid, in cells.
const SLACK_CELLS: f64 = 0.1;
/// Tiles that cover less of the rectangle round them are not neighbours.
const LEAST_COVERED: f64 = 0.3;

/// Tiles, as they are read.
#[derive(Default)]
pub(super) struct Mosaic {
    tiles: Vec<MosaicPiece>,
}

struct MosaicPiece {
    name: String,
    raster: Raster,
    /// The column and the row of its first sample, counted from the first tile's.
    corner: DVec2,
}

impl Mosaic {
    /// Fails as soon as the tiles do not go together, or make too large a map.
    pub(super) fn add(&mut self, name: String, raster: Raster) -> Result<(), Problem> {
        let mut tile = MosaicPiece { name, raster, corner: DVec2::ZERO };
        if let Some(first) = self.tiles.first() {
            tile.corner = first.corner_of(&tile).map_err(|reason| first.mismatch(&tile, reason))?;
        }
        if let Some(other) = self.tiles.iter().find(|other| other.mostly_covers(&tile)) {
            return Err(Problem::SameGround(other.name.clone(), tile.name));
        }
        self.tiles.push(tile);
        self.bounds().map(drop)
    }

    /// The first sample of the rectangle round the tiles, and its size.
    fn bounds(&self) -> Result<(DVec2, [usize; 2]), Problem> {
        let first = self.tiles.iter().map(|tile| tile.corner).fold(DVec2::MAX, DVec2::min);
        let size = self.tiles.iter().map(MosaicPiece::end).fold(DVec2::MIN, DVec2::max) - first;
        match &self.tiles[..] {
            [only] => Ok((first, only.raster.samples.size())),
            _ => Ok((first, checked_size(size.x as usize, size.y as usize)?)),
        }
    }

    pub(super) fn joined(mut self) -> Result<Raster, Problem> {
        if self.tiles.len() <= 1 {
            return self.tiles.pop().map(|tile| tile.raster).ok_or(Problem::Empty);
        }
        if self.tiles[0].raster.transform.is_none() {
            self.fit_named_tiles();
        }
        let (origin, size) = self.bounds()?;
        let covered: usize = self.tiles.iter().map(|tile| tile.raster.samples.cells().len()).sum();
        if (covered as f64) < LEAST_COVERED * (size[0] * size[1]) as f64 {
            return Err(self.tiles[0].mismatch(&self.tiles[self.tiles.len() - 1], "they lie far apart"));
        }
        let (mut samples, mut notes, mut questions) = (Field::filled(size, f32::NAN), Vec::new(), Vec::new());
        for MosaicPiece { raster, corner, .. } in &self.tiles {
            let [west, north] = (corner - origin).to_array().map(|at| at as usize);
            for y in 0..raster.samples.rows() {
                let out = &mut samples.cells_mut()[(north + y) * size[0] + west..];
                out.iter_mut()
                    .zip(raster.samples.row(y))
                    .filter(|(out, _)| out.is_nan())
                    .for_each(|(out, it)| *out = *it);
            }
            add_new(&mut notes, &raster.notes);
            add_new(&mut questions, &raster.questions);
        }
        notes.push(Note::Joined(self.tiles.len()));
        let MosaicPiece { raster: first, corner, .. } = self.tiles.swap_remove(0);
        let transform =
            first.transform.map(|transform| transform * DAffine2::from_translation(origin - corner));
        Ok(Raster { samples, transform, notes, questions, ..first })
    }

    /// Names give only an order. Programs differ in whether y runs south, and whether tiles repeat an edge.
    fn fit_named_tiles(&mut self) {
        let size = self.tiles[0].size();
        let pairs = |step: DVec2| {
            let next_to = |tile: &MosaicPiece| {
                self.tiles.iter().find(|other| other.corner == tile.corner + step * size)
            };
            self.tiles
                .iter()
                .filter_map(|tile| Some([tile, next_to(tile)?].map(|it| &it.raster.samples)))
                .collect::<Vec<_>>()
        };
        let (across, down) = (pairs(DVec2::X), pairs(DVec2::Y));
        let seams = |upper: usize| {
            down.iter().map(move |pair| (pair[upper].row(pair[upper].rows() - 1), pair[1 - upper].row(0)))
        };
        let ours = self.tiles[0].raster.ours.as_ref();
        let runs_north = ours.is_none() && misfit(seams(1)) < 0.5 * misfit(seams(0));
        let shares_edges = ours.and_then(|ours| ours.shares_edges).unwrap_or_else(|| {
            let repeats = |[west, east]: &[&Field; 2]| {
                gap((0..west.rows()).map(|y| (&west[(west.columns() - 1, y)], &east[(0, y)]))) == 0.0
            };
            across.iter().all(repeats) && seams(runs_north.into()).all(|(a, b)| gap(a.iter().zip(b)) == 0.0)
        });
        let step = DVec2::new(1.0, if runs_north { -1.0 } else { 1.0 }) * (size - f64::from(shares_edges));
        self.tiles.iter_mut().for_each(|tile| tile.corner = tile.corner / size * step);
        self.tiles[0].raster.notes.extend(runs_north.then_some(Note::TilesRunNorth));
    }
}

impl MosaicPiece {
    fn size(&self) -> DVec2 {
        geo::span(self.raster.samples.size()) + 1.0
    }

    fn end(&self) -> DVec2 {
        self.corner + self.size()
    }

    fn mostly_covers(&self, other: &Self) -> bool {
        let shared = (self.end().min(other.end()) - self.corner.max(other.corner)).max(DVec2::ZERO);
        shared.element_product() > 0.9 * self.size().element_product().min(other.size().element_product())
    }

    /// Where `other` starts among this tile's samples, or why it has no place there.
    fn corner_of(&self, other: &Self) -> Result<DVec2, &'static str> {
        let (own, theirs) = (&self.raster, &other.raster);
        let (Some(own_transform), Some(transform)) = (own.transform, theirs.transform) else {
            let (own_place, place) =
                self.named_place().zip(other.named_place()).ok_or("they do not say where they lie")?;
            let is_alike = self.size() == other.size()
                && own.numbers == theirs.numbers
                && own.spacing_m == theirs.spacing_m;
            return is_alike
                .then(|| (place - own_place) * self.size())
                .ok_or("they differ in size or in scale");
        };
        if !own.crs.matches(&theirs.crs) {
            return Err("their coordinate systems differ");
        }
        if own.height_unit != theirs.height_unit
            || (own.numbers != theirs.numbers && own.has_levels() | theirs.has_levels())
        {
            return Err("their heights are on different scales");
        }
        let (onto_own, span) = (own_transform.inverse() * transform, other.size() - 1.0);
        let [first, last] = [DVec2::ZERO, span].map(|at| onto_own.transform_point2(at));
        if !(last - first).abs_diff_eq(span, SLACK_CELLS) {
            return Err("their cells differ in size");
        }
        first
            .abs_diff_eq(first.round(), SLACK_CELLS)
            .then(|| first.round())
            .ok_or("their grids do not line up")
    }

    fn named_place(&self) -> Option<DVec2> {
        let name = self.name.to_lowercase();
        let [x, y] = ["_x", "_y"].map(|mark| {
            let (_, after) = name.rsplit_once(mark)?;
            after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u16>().ok()
        });
        Some(DVec2::new(x?.into(), y?.into()))
    }

    fn mismatch(&self, other: &Self, reason: &'static str) -> Problem {
        Problem::NotTiles { first: self.name.clone(), other: other.name.clone(), reason }
    }
}

/// Near 0 if the rows of each pair match, and 1 if they match no better than by chance, as flat sea does.
fn misfit<'a>(seams: impl Iterator<Item = (&'a [f32], &'a [f32])> + Clone) -> f32 {
    let [lined_up, shifted] = [0, 1].map(|halves| {
        let gaps = seams.clone().map(|(a, b)| gap(a.iter().zip(b.iter().cycle().skip(halves * b.len() / 2))));
        gaps.sum::<f32>()
    });
    if shifted > 0.0 { (lined_up / shifted).min(1.0) } else { 1.0 }
}

fn gap<'a>(pairs: impl Iterator<Item = (&'a f32, &'a f32)>) -> f32 {
    pairs.map(|(a, b)| (a - b).abs().max(0.0)).sum()
}

fn add_new<T: Clone + PartialEq>(all: &mut Vec<T>, more: &[T]) {
    all.extend(more.iter().filter(|it| !all.contains(it)).cloned().collect::<Vec<_>>());
}
