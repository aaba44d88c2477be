//! One doubling of one tile: a smooth enlargement, plus the octave that the network adds.

use super::{ENVELOPE_CELLS, Pyramid};
use crate::detail::{Cues, Gauge, Geology, Kinds};
use crate::envelope::Envelope;
use crate::{Field, Grid, Hills, Patch, Relief, Seed, mix, soft_clamped};

/// But for rounding, the network's output depends on no input that is further away. Even, like every tile's
/// corner, so that its halving falls on the same samples in every tile.
const NETWORK_REACH_CELLS: usize = 12;
/// Nor do the outcrops that go into it.
const OUTCROP_REACH_CELLS: usize = 8;
/// The ground that a tile needs all round it.
pub(super) const HALO_CELLS: usize = NETWORK_REACH_CELLS + Cues::REACH_CELLS + OUTCROP_REACH_CELLS;
/// What a smooth enlargement needs.
const CUBIC_REACH_CELLS: usize = 2;
/// Gullies are kept open through this many doublings. Below that their lines would show as slots. A wide
/// map routes its water anew at each level, so it keeps none.
const GULLY_LEVELS: u32 = 2;
/// Left to the gauge, each level comes out a little smoother than the last. This was set on held-out lidar.
const OCTAVE_GAIN: f32 = 1.12;
/// What roughness levels off at, on generated ground and on a survey. A step in the ground reads as very rough,
/// and would grow fins.
const MOST_ROUGHNESS: [f32; 2] = [0.16, 0.6];
/// Each level's roughness feeds the next, so the network is asked for only this power of the ruggedness.
const RUGGEDNESS_POWER: f32 = 0.25;

/// A trained detail network.
pub trait Octaves: Sync {
    /// What says how rough the next octave is.
    fn gauge(&self) -> &Gauge;

    /// The next octave in units of its roughness, at twice the size of `channels`.
    fn relief(&self, channels: &Grid<[f32; Cues::CHANNELS]>) -> Field;
}

/// What geology makes of a tile.
struct Outcrops {
    heights_m: Field,
    kinds: Grid<Kinds>,
    /// What the gauge's roughness is multiplied by.
    gains: Field,
}

impl Pyramid {
    /// The doubled inside of `tile`, a part of `level` with [`HALO_CELLS`] round it whose inside starts at `corner`.
    pub(super) fn double(
        &self,
        tile: &Patch,
        level: u32,
        corner: [isize; 2],
        hills: &Hills,
        octaves: &dyn Octaves,
    ) -> Patch {
        let (cell_m, inside) =
            (tile.footprint.cell_m(), tile.heights_m.size().map(|samples| samples - 2 * HALO_CELLS));
        let around = |cells: usize| ([HALO_CELLS - cells; 2], inside.map(|samples| samples + 2 * cells));
        let size = inside.map(|samples| 2 * samples);
        let enlarged = |field: &Field| {
            let (corner, part) = around(CUBIC_REACH_CELLS);
            field.cropped(corner, part).doubled().cropped([2 * CUBIC_REACH_CELLS; 2], size)
        };

        // The document's seed has no part in this, so that locked land keeps its detail.
        let (seed, [west, north]) = (Seed::new(level.into()).named("detail"), tile.footprint.corner());
        let outcrop_seed = seed.named("outcrops");
        let mut seen = tile.clone();
        Relief::lay(hills.reliefs.iter().filter(|relief| relief.has_joined(cell_m)), &mut seen);
        let Outcrops { heights_m: outcrops_m, kinds, gains } = self
            .outcrops(&seen, level, |x, y| outcrop_seed.noise_at([west + x as isize, north + y as isize]));
        let cues = Cues::of(&(&seen.heights_m + &outcrops_m), cell_m);
        let most = if self.geology.is_some() { MOST_ROUGHNESS[0] } else { MOST_ROUGHNESS[1] };
        let roughness =
            cues.roughness(octaves.gauge()).zip(&gains, |own, gain| gain * soft_clamped(own, most));
        let noise = (seed, [west, north].map(|at| at + (HALO_CELLS - NETWORK_REACH_CELLS) as isize));
        let output = octaves.relief(&cues.channels(&roughness, &kinds, noise, around(NETWORK_REACH_CELLS)));

        let footprint = self.lattice(level + 1).part(corner.map(|at| 2 * at), size);
        let mut relief = Patch { footprint, heights_m: output.cropped([2 * NETWORK_REACH_CELLS; 2], size) };
        relief.heights_m.update(&enlarged(&roughness), |relief, roughness| relief * roughness * cell_m);
        relief.heights_m.update(&enlarged(&outcrops_m), |relief_m, outcrop_m| relief_m + outcrop_m);
        if self.is_wide(level) {
            let Envelope(rooms_m) = Envelope::of(&tile.heights_m, ENVELOPE_CELLS);
            relief.heights_m = Envelope(rooms_m.each_ref().map(enlarged)).eased(&relief.heights_m);
        }
        let mut ground = Patch { footprint, heights_m: enlarged(&tile.heights_m) };
        self.landmarks.add(&mut ground, relief);
        hills.join(&mut ground, footprint.cell_m()..cell_m, |ground| {
            if level < GULLY_LEVELS && !self.is_wide(0) {
                self.landmarks.open_gullies(ground);
            }
            self.landmarks.restore(ground);
        });
        ground
    }

    /// What geology adds to `tile`, and the kinds of its ground. A survey gets neither.
    fn outcrops(&self, tile: &Patch, level: u32, noise: impl FnMut(usize, usize) -> [f32; 4]) -> Outcrops {
        let Patch { footprint, heights_m } = tile;
        let gain = |roughness: f32| roughness.powf(RUGGEDNESS_POWER) * OCTAVE_GAIN;
        let mut gains = Field::filled(footprint.size, gain(self.roughness));
        let Some((geology, hardness)) = &self.geology else {
            return Outcrops {
                heights_m: heights_m.map(|_| 0.0),
                kinds: heights_m.map(|_| Kinds::default()),
                gains,
            };
        };
        let per_cell = footprint.cell_m().recip();
        let slopes = heights_m.blurred(2.5).steepness().map(|fall_m| fall_m * per_cell);
        let (hardness, noise) =
            (hardness.carried(&self.lattice(0), footprint), Grid::from_fn(footprint.size, noise));
        let made_of = |geology: Geology, roughness: f32| {
            let kinds = geology.kinds(&slopes, &hardness);
            // A crag is far smaller than a wide cell.
            let outcrops_m = match self.is_wide(level) {
                true => slopes.map(|_| 0.0),
                false => geology.outcrops(tile, &slopes, &kinds, level, &noise),
            };
            (outcrops_m.map(|outcrop_m| roughness * outcrop_m), kinds)
        };
        let (mut outcrops_m, mut kinds) = made_of(*geology, self.roughness);
        for province in self.provinces.iter().filter(|it| footprint.nears(it.zone.bounds_m(), 0.0)) {
            let (shares, (own_m, own)) =
                (province.zone.on(footprint), made_of(province.geology, province.roughness));
            for (cell, &share) in shares.cells().iter().enumerate() {
                outcrops_m[cell] = mix(outcrops_m[cell], own_m[cell], share);
                gains[cell] = mix(gains[cell], gain(province.roughness), share);
                kinds[cell] = kinds[cell].toward(own[cell], share);
            }
        }
        Outcrops { heights_m: outcrops_m, kinds, gains }
    }
}
