//! The valleys that the cells of a wide map are too large to hold.
//!
//! Each level down to the size of real hillsides is dissected before it is doubled. Water has to be routed for that, so it
//! is done in blocks that are fixed to the world: any window then has the same valleys as the whole map.

use glam::Vec2;
use rayon::prelude::*;

use super::{Octaves, Pyramid, roughnesses};
use crate::erosion::dissection_m;
use crate::{Cancelled, Field, Grid, Hills, Patch, Progress, Seed, smoothstep};

/// On narrower cells the network makes the next octave alone.
const NARROWEST_CELL_M: f32 = 100.0;
/// Along the longer side of level 0.
const SOURCE_CELLS: f32 = 512.0;
/// How much the narrowest wide level is steepened, what each wider one adds, and the most. Wider cells hide more of their slopes.
const STEEPENING: [f32; 3] = [1.56, 0.54, 3.1];
/// Rugged land is cut deeper, by this power of its roughness.
const RUGGEDNESS_POWER: f32 = 0.3;
const BLOCK_CELLS: usize = 32;
/// Each block sees this much of the ground around it, and fades into the next over this far to either side of their border.
const HALO_CELLS: usize = 16;
const FADE_CELLS: usize = 4;
const BLOCK_SIZE: [usize; 2] = [BLOCK_CELLS + 2 * HALO_CELLS; 2];

impl Pyramid {
    /// Whether any level of a generated map of `extent_m` is dissected.
    pub fn dissects(extent_m: Vec2) -> bool {
        extent_m.max_element() / SOURCE_CELLS > NARROWEST_CELL_M
    }

    /// Whether it [frays](crate::fray) the outlines of its lakes.
    pub fn has_frayed_shores(&self) -> bool {
        self.landmarks.shores.as_ref().is_some_and(|shores| shores.is_frayed)
    }

    /// Whether `level` is dissected.
    pub(super) fn is_wide(&self, level: u32) -> bool {
        self.geology.is_some() && self.lattice(level).cell_m() > NARROWEST_CELL_M
    }

    /// [`Pyramid::part`] of a wide `level`, with the valleys of that level.
    pub(super) fn dissected(
        &self,
        level: u32,
        corner: [isize; 2],
        size: [usize; 2],
        hills: &Hills,
        octaves: &dyn Octaves,
        progress: &Progress,
    ) -> Result<Patch, Cancelled> {
        let lattice = self.lattice(level);
        // How far the part starts inside the first block that has a share in it.
        let inset = [0, 1].map(|axis| {
            let in_world = lattice.corner()[axis] + corner[axis];
            FADE_CELLS + (in_world - FADE_CELLS as isize).rem_euclid(BLOCK_CELLS as isize) as usize
        });
        let blocks = [0, 1].map(|axis| (inset[axis] + size[axis] + FADE_CELLS).div_ceil(BLOCK_CELLS));
        let within = inset.map(|cells| cells + HALO_CELLS);
        let around = [0, 1].map(|axis| corner[axis] - within[axis] as isize);
        let around_size = blocks.map(|count| count * BLOCK_CELLS + 2 * HALO_CELLS);
        let mut ground = self.part(level, around, around_size, hills, octaves, progress)?;
        // Narrow hills are cut apart from the land around them, or one would change valleys far beyond its foot.
        let on_hills_m = hills.cover(&ground.footprint).map(|cover| {
            let is_outlet = |height_m, rise_m| height_m <= self.landmarks.sea_level_m || rise_m <= 0.0;
            let outlets = ground.heights_m.zip(&cover.rise_m, is_outlet);
            cover.eased(&self.change_m(&ground, &outlets, level, blocks, progress))
        });
        hills.join(&mut ground, lattice.cell_m()..lattice.cell_m(), |ground| {
            let water = self.landmarks.water(ground, &self.landmarks.rivers);
            let change_m = self.change_m(ground, &water, level, blocks, progress);
            self.landmarks.add(ground, Patch { footprint: ground.footprint, heights_m: change_m });
        });
        on_hills_m.iter().for_each(|change_m| self.landmarks.shift(&mut ground.heights_m, change_m));
        progress.check()?;
        Ok(Patch { footprint: lattice.part(corner, size), heights_m: ground.heights_m.cropped(within, size) })
    }

    /// What dissection does to `ground`, which is some `columns` and `rows` of blocks with a halo around them. Its
    /// streams end at `water`.
    fn change_m(
        &self,
        ground: &Patch,
        water: &Grid<bool>,
        level: u32,
        [columns, rows]: [usize; 2],
        progress: &Progress,
    ) -> Field {
        let ([first, each, most], wide_levels) =
            (STEEPENING, (ground.footprint.cell_m() / NARROWEST_CELL_M).log2());
        let steepening = (first + each * wide_levels).min(most);
        let shares = shares();
        let in_block = |block: usize| {
            let corner = [block % columns, block / columns].map(|at| at * BLOCK_CELLS);
            let water = water.cropped(corner, BLOCK_SIZE);
            (progress.check().is_ok() && water.cells().contains(&false)).then(|| {
                let footprint = ground.footprint.part(corner.map(|at| at as isize), BLOCK_SIZE);
                let block = Patch { footprint, heights_m: ground.heights_m.cropped(corner, BLOCK_SIZE) };
                let seed = Seed::new(level.into()).named("dissection");
                (corner, &dissection_m(&block, &water, steepening, seed) * &shares)
            })
        };
        let mut sum_m = ground.heights_m.map(|_| 0.0);
        for (corner, change_m) in (0..columns * rows).into_par_iter().filter_map(in_block).collect::<Vec<_>>()
        {
            sum_m.update_part(corner, &change_m, |sum_m, change_m| sum_m + change_m);
        }
        let gains = roughnesses(self.roughness, &self.provinces, &ground.footprint);
        sum_m.zip(&gains, |sum_m, roughness| sum_m * roughness.powf(RUGGEDNESS_POWER))
    }
}

/// How much of each of its samples is a block's own.
fn shares() -> Field {
    let share = |at: usize| {
        let inside_cells = at.min(BLOCK_SIZE[0] - 1 - at) as f32 + 0.5 - HALO_CELLS as f32;
        smoothstep(-(FADE_CELLS as f32), FADE_CELLS as f32, inside_cells)
    };
    Field::from_fn(BLOCK_SIZE, |x, y| share(x) * share(y))
}
