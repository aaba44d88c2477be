//! The levels of a map, of which only the parts that are asked for are ever made.

mod doubling;
mod wide;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;
use rayon::prelude::*;

use self::doubling::HALO_CELLS;
pub use self::doubling::Octaves;
use super::valleys::valleys;
use super::{Geology, Landmarks, Province};
use crate::envelope::Envelope;
use crate::{Cancelled, Field, Footprint, Hills, Patch, Progress, Watershed, mix, size_for};

/// A level serves a footprint whose spacing is down to this many times finer than its own.
const MOST_ENLARGEMENT: f64 = 1.4;
/// Finer levels than this would hold only the rounding of the heights.
const FINEST_CELL_M: f64 = 0.05;
/// The side of what is doubled in one go. Larger tiles waste less on their halos, and take more memory.
const TILE_CELLS: usize = 264;
/// Detail on wide cells is whole hills, so it stays between the highest and the lowest ground this near.
const ENVELOPE_CELLS: usize = 3;

/// Ground that can be had at any spacing. Level 0 is kept, and each level after it has twice the samples.
pub struct Pyramid {
    source: Patch,
    pub(super) landmarks: Landmarks,
    /// For generated ground, with the hardness of each sample of the source.
    pub(super) geology: Option<(Geology, Field)>,
    /// How much rougher than real ground it is.
    pub(super) roughness: f32,
    /// Each lies on those before it.
    pub(super) provinces: Vec<Province>,
}

impl Pyramid {
    /// Over the whole of a survey, or of any map whose own shape is to say what its detail is like.
    pub fn surveyed(source: Patch, landmarks: Landmarks, roughness: f32) -> Self {
        Self { source, landmarks, geology: None, roughness, provinces: Vec::new() }
    }

    /// Over all the generated `ground` of a map of `extent_m`, whose first doubling is cut by running water.
    pub fn generated(
        ground: &Patch,
        extent_m: Vec2,
        mut landmarks: Landmarks,
        geology: Geology,
        roughness: f32,
        provinces: Vec<Province>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        // 256 samples become 513, so that the sizes that engines ask for are levels.
        let samples = (extent_m.max_element() / ground.footprint.cell_m()).round() as usize + 1;
        let lattice = Footprint::whole(extent_m, size_for(extent_m, 2 * samples + 1));
        let footprint = lattice.covering(ground.footprint.corners_m(), 2);
        let mut source =
            Patch { footprint, heights_m: ground.heights_m.carried(&ground.footprint, &footprint) };
        let hardness = Geology::hardness(&source);
        let mut change_m = valleys(&source, geology, &hardness, roughness, progress)?;
        change_m = &change_m * &roughnesses(roughness, &provinces, &footprint).map(|own| own / roughness);
        if Self::dissects(extent_m) {
            change_m = Envelope::of(&source.heights_m, ENVELOPE_CELLS).eased(&change_m);
            landmarks.roughen_shores();
        }
        change_m.update(&source.heights_m, |change_m, height_m| {
            change_m * f32::from(height_m > landmarks.sea_level_m)
        });
        landmarks.add(&mut source, Patch { footprint, heights_m: change_m });
        landmarks.raise_summits(&mut source, 0.0);
        // The deepest cuts are made here. Left sharp, they would show the grid at every level below.
        let uncut_m = source.heights_m.clone();
        landmarks.restore(&mut source);
        source.heights_m = &uncut_m + &(&source.heights_m - &uncut_m).blurred(1.0);
        landmarks.gullies =
            Watershed::new(&source, extent_m, landmarks.sea_level_m, true).gullies(&landmarks.rivers);
        landmarks.open_gullies(&mut source);
        landmarks.restore(&mut source);
        Ok(Self { source, landmarks, geology: Some((geology, hardness)), roughness, provinces })
    }

    /// Whether ground on the samples of `source` gains detail on those of `footprint`. Oblong cells count as
    /// their longer side, or they would cost far more than their number.
    pub fn adds_to(source: &Footprint, footprint: &Footprint) -> bool {
        (source.spacing_m / footprint.spacing_m).min_element() > MOST_ENLARGEMENT
    }

    /// The ground on `footprint`, with `hills` on it. It costs what its own samples and a margin at each level cost,
    /// wherever it lies.
    pub fn patch(
        &self,
        footprint: Footprint,
        hills: &Hills,
        octaves: &dyn Octaves,
        progress: &Progress,
    ) -> Result<Patch, Cancelled> {
        let is_too_coarse = |lattice: Footprint| {
            Self::adds_to(&lattice, &footprint) && lattice.spacing_m.max_element() > FINEST_CELL_M
        };
        let level = (0..).take_while(|&level| is_too_coarse(self.lattice(level))).count() as u32;
        let lattice = self.lattice(level);
        let (mut ground, joined_m) = if level == 0 && !self.is_wide(0) {
            (self.source.resampled(footprint), f32::INFINITY)
        } else {
            let (corner, size) = lattice.under(&footprint);
            // Undissected, the whole of a wide map would look blurred beside any closer view of it.
            let part = if level == 0 { Self::dissected } else { Self::part };
            let part = part(self, level, corner.map(|at| at as isize), size, hills, octaves, progress)?;
            (part.resampled(footprint), lattice.cell_m())
        };
        let sharpens = (level > 0 || self.geology.is_some()) && !lattice.has_samples_of(&footprint);
        hills.join(&mut ground, 0.0..joined_m, |ground| {
            if sharpens {
                self.landmarks.sharpen(ground);
            }
        });
        progress.reach(1.0).map(|()| ground)
    }

    pub(super) fn lattice(&self, level: u32) -> Footprint {
        self.source.footprint.doubled(level)
    }

    /// `size` samples of `level` from `corner`, which may reach past the map's edges.
    fn part(
        &self,
        level: u32,
        corner: [isize; 2],
        size: [usize; 2],
        hills: &Hills,
        octaves: &dyn Octaves,
        progress: &Progress,
    ) -> Result<Patch, Cancelled> {
        let (lattice, footprint) = (self.lattice(level), self.lattice(level).part(corner, size));
        if level == 0 {
            let mut ground = Patch { footprint, heights_m: self.source.heights_m.continued(corner, size) };
            hills.join(&mut ground, footprint.cell_m()..f32::INFINITY, |_| ());
            return Ok(ground);
        }
        let first = corner.map(|at| at.max(0));
        let end = [0, 1].map(|axis| (corner[axis] + size[axis] as isize).min(lattice.size[axis] as isize));
        let cells = [0, 1].map(|axis| first[axis] / 4 * 2..(end[axis] + 1) / 2);
        let with_halo = |samples: usize| samples + 2 * HALO_CELLS;
        let above_corner = cells.each_ref().map(|run| run.start - HALO_CELLS as isize);
        let above_size = cells.each_ref().map(|run| with_halo(run.len()));
        let part = if self.is_wide(level - 1) { Self::dissected } else { Self::part };
        let above =
            part(self, level - 1, above_corner, above_size, hills, octaves, &progress.part(0.0..0.3))?;

        let [columns, rows] = cells.map(|run| {
            let side = run.len().div_ceil(run.len().div_ceil(TILE_CELLS)).next_multiple_of(2);
            run.clone()
                .step_by(side)
                .map(|start| (start, side.min((run.end - start) as usize)))
                .collect::<Vec<_>>()
        });
        let tiles: Vec<_> =
            rows.iter().flat_map(|&row| columns.iter().map(move |&column| [column, row])).collect();
        let done = AtomicUsize::new(0);
        let double = |runs: &[(isize, usize); 2]| {
            progress.check()?;
            let (start, size) = (runs.map(|(start, _)| start), runs.map(|(_, cells)| with_halo(cells)));
            let within = [0, 1].map(|axis| start[axis] - HALO_CELLS as isize - above_corner[axis]);
            let tile = Patch {
                footprint: above.footprint.part(within, size),
                heights_m: above.heights_m.cropped(within.map(|at| at as usize), size),
            };
            let doubled = self.double(&tile, level - 1, start, hills, octaves);
            let count = done.fetch_add(1, Relaxed) + 1;
            progress.reach(0.3 + 0.7 * count as f32 / tiles.len() as f32).map(|()| (start, doubled))
        };
        let mut on_map = Field::filled([0, 1].map(|axis| (end[axis] - first[axis]) as usize), 0.0);
        for (start, doubled) in tiles.par_iter().map(double).collect::<Result<Vec<_>, _>>()? {
            on_map.paste([0, 1].map(|axis| 2 * start[axis] - first[axis]), &doubled.heights_m);
        }
        let heights_m = if on_map.size() == size {
            on_map
        } else {
            on_map.continued([0, 1].map(|axis| corner[axis] - first[axis]), size)
        };
        Ok(Patch { footprint, heights_m })
    }
}

/// How much rougher than real ground each sample of `footprint` is, where it has `usual` outside its `provinces`.
fn roughnesses(usual: f32, provinces: &[Province], footprint: &Footprint) -> Field {
    let mut roughnesses = Field::filled(footprint.size, usual);
    for province in provinces.iter().filter(|it| footprint.nears(it.zone.bounds_m(), 0.0)) {
        roughnesses
            .update(&province.zone.on(footprint), |outside, share| mix(outside, province.roughness, share));
    }
    roughnesses
}
