//! The beds and the banks of drawn water.

use ridgeline_terrain::{Field, lerp, smoothstep};

use super::guide::{Guide, flatten};
use super::nearest::Nearest;

/// A river's bed is level out to the first of these, and meets its banks at the second.
const BED_CELLS: [f32; 2] = [0.5, 2.0];
/// Out to this far from water, the ground rises by at least this share of the relief in each cell.
const BANK_CELLS: f32 = 14.0;
const BANK_RISE: f32 = 4.7e-4;

pub(super) struct Banks {
    water: Nearest,
    /// From 0 beside water, where no outlet may be cut, to 1 away from it.
    pub(super) freedom: Field,
}

impl Banks {
    pub(super) fn of(guide: &Guide) -> Self {
        let mut water = Nearest::new(guide.canvas.size, BANK_CELLS);
        for (index, pin) in guide.water_pins().enumerate() {
            // Far from the water, a few of its pins give the same distances as all of them.
            water.add(pin, if index % 5 == 0 { BANK_CELLS } else { 5.0 });
        }
        let mut freedom = water.distances.map(|cells| smoothstep(3.0, 6.0, cells));
        if let Some(flats) = &guide.flats {
            freedom.update(flats, |freedom, flat| if flat.is_some() { 0.0 } else { freedom });
        }
        Self { water, freedom }
    }

    /// Levels river beds and flats, and raises banks that are lower than their water.
    pub(super) fn shape(&self, heights_m: &mut Field, guide: &Guide) {
        let (Nearest { distances, heights_m: levels_m }, canvas) = (&self.water, &guide.canvas);
        let mut run_cells = distances.clone();
        // It falls again to the sea, or a delta would have a rim.
        guide.shore.iter().for_each(|shore| run_cells.update(&shore.inland_cells, f32::min));
        let mut raise_m =
            levels_m.zip(&run_cells, |level_m, cells| level_m + BANK_RISE * canvas.relief_m * cells);
        raise_m.update(heights_m, |least_m, height_m| (least_m - height_m).max(0.0));
        raise_m.update(distances, |raise_m, cells| raise_m * smoothstep(BANK_CELLS, 0.6 * BANK_CELLS, cells));
        // The nearest water's level jumps from pin to pin, which would show as steps further out.
        let eased_m = raise_m.blurred(2.0);
        let [distances, levels_m, raise_m, eased_m] =
            [distances, levels_m, &raise_m, &eased_m].map(|it| it.cells().iter());
        let cells = heights_m.cells_mut().iter_mut().zip(distances.zip(levels_m)).zip(raise_m.zip(eased_m));
        for ((height_m, (&cells, &level_m)), (&raise_m, &eased_m)) in cells {
            let is_sea = (*height_m <= canvas.sea_level_m) & (level_m >= canvas.sea_level_m);
            let bank_m = *height_m + lerp(raise_m, eased_m, smoothstep(2.5, 4.5, cells));
            let shaped_m = lerp(level_m, bank_m, smoothstep(BED_CELLS[0], BED_CELLS[1], cells));
            *height_m = if is_sea { *height_m } else { shaped_m };
        }
        flatten(heights_m, guide.flats.as_ref());
    }
}
