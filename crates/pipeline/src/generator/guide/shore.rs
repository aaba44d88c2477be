//! The shape of a shore: how it strays from its line, its deltas and its bays.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Drainage, Field, Grid, lerp, levelled_off, smoothstep};

use super::{Guide, STEEPEST_CLIMB_CELLS, rivers};
use crate::generator::canvas::{Canvas, smooth_noise};
use crate::generator::line::Line;
use crate::generator::stamp;

/// The shore strays from its line by noise of these wavelengths and reaches, in cells.
const RAGGEDNESS: [(usize, f32); 3] = [(22, 1.4), (8, 1.0), (3, 0.55)];
/// Bays take land away, so the shore starts this far out.
const SEAWARD_CELLS: f32 = 0.7;
/// A bay is this many cells long for a catchment of one, growing as its cube root up to the next.
const BAY_CELLS: [f32; 2] = [1.3, 12.0];
/// A smaller stream has none, and a bay ends where the land around is this share of the relief above the sea.
const LEAST_BAY_CATCHMENT_CELLS: f32 = 90.0;
const HIGHEST_BAY: f32 = 0.1;
/// Stretches of coast of about this length have sunk more or less, so some have no bays.
const STRETCH_CELLS: usize = 36;
/// The values of that noise at which bays begin, and at which they have their whole length.
const SUNKEN: [f32; 2] = [-1.1, 0.7];
/// Half the width of a bay at its head, and the slope of its bed against that of its sides.
const BAY_HEAD_CELLS: f32 = 0.6;
const BAY_BED: f32 = 0.1;
/// How much wider a bay is for each cell toward its mouth, and its sides against the steepest shore, and their reach.
const BAY_FLARE: f32 = 0.24;
const BAY_STEEPNESS: f32 = 0.7;
const BAY_SIDE_CELLS: f32 = 8.0;
/// A beach has one slope out to the first of these distances from the waterline, and ends at the second.
const BEACH_CELLS: [f32; 2] = [0.9, 2.2];
/// Under water it levels off, and meets the sea's bed this far out. Any sooner, and it would lie in a moat.
const SHOAL_CELLS: f32 = 5.0;
/// The least and the most that it rises across a cell, as shares of the relief.
const BEACH_SLOPES: [f32; 2] = [0.0003, 0.008];
/// A river of natural width builds a delta if it is longer than this, and one of this radius if it is twice as long.
const DELTA_RIVER_CELLS: f32 = 80.0;
const DELTA_CELLS: f32 = 8.0;
/// Waves spread it along the shore by this many radii.
const DELTA_WINGS: f32 = 1.0;
/// Its front strays by this many, in lobes of the next length.
const DELTA_LOBES: f32 = 0.08;
const DELTA_LOBE_RADII: f32 = 1.6;
/// No bay is cut within this many of its radii.
const DELTA_SHELTER: f32 = 1.0 + DELTA_WINGS;
/// A delta is as low as other land that is this share as far from the sea.
const DELTA_LOWNESS: f32 = 0.25;

/// Where the land meets the sea.
pub(in crate::generator) struct Shore {
    /// Negative at sea.
    pub(in crate::generator) inland_cells: Field,
    /// The middle and the radius of each.
    deltas: Vec<(Vec2, f32)>,
}

impl Shore {
    /// That of the `land` that is drawn, and of the rivers among `lines`.
    pub(super) fn of(land: &Grid<bool>, lines: &[Line], canvas: &Canvas) -> Self {
        let mut inland_cells = land
            .signed_distance_cells(STEEPEST_CLIMB_CELLS as usize + 8)
            .blurred(1.0)
            .map(|cells| cells + SEAWARD_CELLS);
        for (wavelength_cells, reach_cells) in RAGGEDNESS {
            let seed = canvas.seed.named("shores").nth(wavelength_cells as u64);
            let noise = smooth_noise(seed, canvas.size, wavelength_cells);
            inland_cells.update(&noise, |inland_cells, noise| inland_cells + reach_cells * noise);
        }
        let (deltas, lobes) = (deltas(lines, land), canvas.seed.named("delta").waves());
        for &(mouth, radius_cells) in &deltas {
            let mut fan = Field::filled(canvas.size, f32::NEG_INFINITY);
            stamp::disc(&mut fan, mouth, 3.0 * radius_cells, |inside, distance| {
                *inside = radius_cells - distance
            });
            for cell in (0..fan.cells().len()).filter(|&cell| fan[cell].is_finite()) {
                let offshore = (-inland_cells[cell] / radius_cells).clamp(0.0, 1.0);
                let wings = DELTA_WINGS * (1.0 - offshore).powi(2);
                let lobe = lobes.at(fan.position_of(cell) - mouth, DELTA_LOBE_RADII * radius_cells, 2);
                let inside = fan[cell] + radius_cells * (wings + DELTA_LOBES * lobe);
                // Its front eases down to the bed of any sea.
                let front = lerp(inside, inland_cells[cell], smoothstep(0.0, -2.0 * radius_cells, fan[cell]));
                inland_cells[cell] = inland_cells[cell].max(if inside > 0.0 {
                    DELTA_LOWNESS * inside
                } else {
                    front.min(0.0)
                });
            }
        }
        Self { inland_cells, deltas }
    }

    pub(super) fn sea(&self) -> Grid<bool> {
        self.inland_cells.map(|inland_cells| inland_cells <= 0.0)
    }

    /// Gives `heights_m` their bays, and the same slope on both sides of the waterline. With a kink there, the line would
    /// cling to the samples on its gentler side, and show their steps. A crest with an exact height has no beach.
    pub(in crate::generator) fn shape(&self, heights_m: &mut Field, guide: &Guide) {
        let canvas = &guide.canvas;
        let (inland_cells, to_crest_cells) =
            (self.cut_bays(heights_m, canvas), guide.to_exact_crest_cells(3));
        let is_beach = inland_cells.map(|cells| f32::from((0.0..BEACH_CELLS[1]).contains(&cells)));
        let [rise_m, run_cells] = [&heights_m.map(|it| (it - canvas.sea_level_m).max(0.0)), &inland_cells]
            .map(|field| (field * &is_beach).blurred(BEACH_CELLS[1]));
        let [least_m, most_m] = BEACH_SLOPES.map(|share| share * canvas.relief_m);
        let is_near = |&(_, cells): &(usize, &f32)| (-SHOAL_CELLS..BEACH_CELLS[1]).contains(cells);
        for (cell, &cells) in inland_cells.cells().iter().enumerate().filter(is_near) {
            let slope_m = (rise_m[cell] / run_cells[cell].max(f32::EPSILON)).clamp(least_m, most_m);
            let (end_cells, run_cells) = match cells < 0.0 {
                true => (SHOAL_CELLS, -levelled_off(-cells, BEACH_CELLS[1])),
                false => (BEACH_CELLS[1], cells),
            };
            let share = smoothstep(end_cells, BEACH_CELLS[0], cells.abs())
                * smoothstep(1.0, 3.0, to_crest_cells[cell]);
            heights_m[cell] = lerp(heights_m[cell], canvas.sea_level_m + slope_m * run_cells, share);
        }
    }

    /// Lets the sea into the valleys of `heights_m`, further where more water comes down. Returns how far inland each
    /// cell then is.
    fn cut_bays(&self, heights_m: &mut Field, canvas: &Canvas) -> Field {
        let mut is_wet = self.sea();
        let drainage = Drainage::of(heights_m, Some(&is_wet));
        let catchment_cells = drainage.catchment_cells();
        let around_m = heights_m.blurred(BAY_SIDE_CELLS / 2.0);
        let sinking = smooth_noise(canvas.seed.named("bays"), canvas.size, STRETCH_CELLS);
        // The bays of a continent are longer than those of an island, but not in proportion.
        let (mut bays, scale) = (Vec::new(), (canvas.step_m / canvas.cell_m).powf(0.25));
        for link in
            drainage.downstream().rev().filter(|link| catchment_cells[link.from] > LEAST_BAY_CATCHMENT_CELLS)
        {
            let sunken = smoothstep(SUNKEN[0], SUNKEN[1], sinking[link.from]);
            let length_cells =
                sunken * scale * (BAY_CELLS[0] * catchment_cells[link.from].cbrt()).min(BAY_CELLS[1]);
            let (left_cells, position) =
                (length_cells - self.inland_cells[link.from], heights_m.position_of(link.from));
            let is_low = around_m[link.from] < canvas.sea_level_m + HIGHEST_BAY * canvas.relief_m;
            let is_delta = |&(middle, radius_cells): &(Vec2, f32)| {
                position.distance(middle) < DELTA_SHELTER * radius_cells
            };
            if is_wet[link.to] && left_cells > 0.0 && is_low && !self.deltas.iter().any(is_delta) {
                is_wet[link.from] = true;
                bays.push((position, BAY_HEAD_CELLS + BAY_FLARE * left_cells));
            }
        }
        let (side_m, reach_cells) = (BAY_STEEPNESS * canvas.relief_m / STEEPEST_CLIMB_CELLS, BAY_SIDE_CELLS);
        let mut inland_cells = self.inland_cells.clone();
        for (position, half_width_cells) in bays {
            stamp::disc(
                &mut inland_cells,
                position,
                half_width_cells + BEACH_CELLS[1] + 1.0,
                |cells, distance| {
                    *cells = cells.min(distance - half_width_cells);
                },
            );
            stamp::disc(heights_m, position, half_width_cells + reach_cells, |height_m, distance| {
                let out_cells = distance - half_width_cells;
                // The sides steepen away from the water, so that they meet any ground within the reach.
                let rise_m = side_m
                    * out_cells
                    * if out_cells < 0.0 { BAY_BED } else { 1.0 + out_cells / reach_cells };
                *height_m = height_m.min(canvas.sea_level_m + rise_m);
            });
        }
        inland_cells
    }
}

/// Those of the long rivers among `lines` that end in the sea or near it.
fn deltas(lines: &[Line], land: &Grid<bool>) -> Vec<(Vec2, f32)> {
    let to_sea_cells = land.map(|is_land| !is_land).distance_cells(rivers::SNAP_CELLS as usize + 1);
    let delta = |river: &Line| {
        let dry: Vec<_> = river.positions().filter(|&at| land[land.cell_at(at)]).collect();
        let size = dry.len() as f32 * river.spacing_cells * river.bulk.sqrt() / DELTA_RIVER_CELLS;
        let mouth =
            [*dry.first()?, *dry.last()?].into_iter().min_by_key(|&end| to_sea_cells.sample(end) as u32)?;
        let is_at_sea = to_sea_cells.sample(mouth) < rivers::SNAP_CELLS;
        (size > 1.0 && is_at_sea).then(|| (mouth, DELTA_CELLS * (0.5 * size).min(1.6).sqrt()))
    };
    lines
        .iter()
        .filter(|line| line.kind == StrokeKind::River && !line.is_surveyed)
        .filter_map(delta)
        .collect()
}
