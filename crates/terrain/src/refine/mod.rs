//! From coarse ground to finished ground of any size. `docs/detail.md` gives the method.

mod amplify;
mod beds;
mod course;
mod creases;
mod erosion;
mod gullies;
mod landmarks;
mod plains;
mod rivers;
mod roughness;
mod runoff;
mod sediment;
mod shores;
mod slopes;
mod talus;
#[cfg(test)]
mod tests;
mod weather;

use glam::Vec2;

pub use self::erosion::Erosion;
use self::landmarks::Landmarks;
pub use self::rivers::Rivers;
use self::sediment::Silt;
use crate::{Cancelled, Heightfield, Progress, Terrain};

/// A last doubling that would enlarge by less than this is merged with the one before.
const LEAST_ENLARGEMENT: f32 = 1.2;

/// How ground is finished, and what must survive that.
#[derive(Default)]
pub struct Refinement {
    /// No coast moves.
    pub sea_level_m: f32,
    /// Applied before detail is added, and to that detail.
    pub erosion: Erosion,
    /// Whether the ground was generated, and not surveyed.
    pub is_generated: bool,
    /// Their beds never rise.
    pub rivers: Rivers,
    /// The ground keeps its height at these places, from the west and the north edge, 0 to 1.
    pub set_heights: Vec<Vec2>,
}

impl Refinement {
    /// `ground` eroded and brought to `[columns, rows]` samples, with an octave of detail for each doubling.
    /// The result has no lakes marked, though level ground stays level.
    pub fn apply(
        self,
        mut ground: Heightfield,
        size: [usize; 2],
        progress: &Progress,
    ) -> Result<Terrain, Cancelled> {
        let Self { sea_level_m, erosion, is_generated, mut rivers, set_heights } = self;
        let extent_m = ground.extent_m();
        let sizes = doublings(ground.heights_m.size(), size);
        if !(sizes.is_empty() && erosion.is_none()) {
            let landmarks = Landmarks::of(&ground.heights_m, sea_level_m, is_generated, rivers, &set_heights);
            let mut land = Land { ground, extent_m, landmarks, erosion };
            let eroding = if erosion.is_none() { 0.0 } else { samples(land.ground.heights_m.size()) };
            let eroded = eroding / (eroding + sizes.iter().copied().map(samples).sum::<f32>());
            land.weather(&progress.part(0.0..eroded))?;
            land.amplify(&sizes, is_generated, &progress.part(eroded..1.0))?;
            (ground, rivers) = (land.ground, land.landmarks.rivers);
        }
        if sizes.is_empty() {
            if ground.heights_m.size() != size {
                ground = Heightfield::spanning(extent_m, ground.heights_m.resampled_bounded(size));
            }
            rivers.follow(&ground.heights_m);
            rivers.cut(&mut ground.heights_m);
        }
        progress.reach(1.0)?;
        Ok(Terrain { rivers: rivers.into_lines(), ..Terrain::new(ground, sea_level_m) })
    }
}

/// The sizes that lead from `from` up to `to`. All but the last are the same whatever `to` is, which is
/// why exports of different sizes show the same land.
fn doublings(from: [usize; 2], to: [usize; 2]) -> Vec<[usize; 2]> {
    let enlargement = |from: [usize; 2]| {
        let [east, south] = [0, 1].map(|axis| (to[axis] - 1) as f32 / (from[axis] - 1).max(1) as f32);
        east.max(south)
    };
    if enlargement(from) <= 1.0 || from.contains(&1) || to.contains(&1) {
        return Vec::new();
    }
    let doubled = |size: &[usize; 2]| Some([0, 1].map(|axis| (2 * size[axis] - 1).min(to[axis])));
    let between = std::iter::successors(doubled(&from), doubled);
    between.take_while(|&size| enlargement(size) > LEAST_ENLARGEMENT).chain([to]).collect()
}

fn samples([columns, rows]: [usize; 2]) -> f32 {
    (columns * rows) as f32
}

/// Each of `sizes` with its part of `progress`, by its number of samples.
fn stages(sizes: &[[usize; 2]], progress: &Progress) -> impl Iterator<Item = ([usize; 2], Progress)> {
    let total: f32 = sizes.iter().copied().map(samples).sum();
    sizes.iter().scan(0.0, move |done, &size| {
        let start = std::mem::replace(done, *done + samples(size) / total);
        Some((size, progress.part(start..*done)))
    })
}

/// Ground on its way from coarse to fine.
struct Land {
    ground: Heightfield,
    extent_m: Vec2,
    landmarks: Landmarks,
    erosion: Erosion,
}

impl Land {
    /// Puts the landmarks back, easing set heights in over `reach_cells`, and makes the ground drain.
    fn settle(
        &mut self,
        reach_cells: f32,
        silt: Option<&Silt>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        self.landmarks.restore(&mut self.ground, reach_cells);
        progress.reach(0.1)?;
        let sinks = self.landmarks.sinks(&self.ground.heights_m);
        sediment::settle(&mut self.ground, &sinks, self.landmarks.sea_level_m, silt, &progress.part(0.1..1.0))
    }
}

/// The samples of a grid of `size` within `radius` of `centre`, with their distances, all in cells.
fn disc(size: [usize; 2], centre: Vec2, radius: f32) -> impl Iterator<Item = ((usize, usize), f32)> {
    let [columns, rows] = [0, 1].map(|axis| {
        (centre[axis] - radius).ceil() as usize..((centre[axis] + radius + 1.0) as usize).min(size[axis])
    });
    let square = rows.flat_map(move |y| columns.clone().map(move |x| (x, y)));
    square
        .map(move |(x, y)| ((x, y), centre.distance(Vec2::new(x as f32, y as f32))))
        .filter(move |&(_, distance)| distance < radius)
}
