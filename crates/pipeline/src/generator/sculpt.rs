//! Running the network on a guide, and turning its output into heights.

use ridgeline_nets::Sculptor;
use ridgeline_terrain::{Field, RELIEF_BLUR_CELLS, smoothstep};

use super::repair::level_off_above;
use super::{Guide, Outline, stamp};

/// The network may build this share of the grown ground's range above its top.
const HEADROOM: f32 = 0.2;
/// A summit gets back this share of what the network takes off it, and the ground around it less, out to this reach.
const SUMMIT_KEPT: f32 = 0.8;
const SUMMIT_REACH_CELLS: f32 = 32.0;
/// Ground is silt where its bumps, of about this size, are under this share of those of the country around it.
const SILT_BUMP_CELLS: f32 = 2.0;
const SILT_ROUGHNESS: f32 = 0.25;
/// The share of the network's relief that is kept off silt.
const SILT_CALM: f32 = 0.9;

/// The ground that `sculptor` makes of `guide`.
pub(super) fn sculpted(sculptor: &Sculptor, guide: &Guide) -> Field {
    let Outline { channels, grown_m, smooth_m, unit_m, .. } = Outline::of(guide);
    let relief = sculptor.sculpt(channels, guide.canvas.seed.named("dropout"));
    let mut made_m = &smooth_m + &(&relief * &unit_m);
    if !guide.is_traced {
        calm_silt(&mut made_m, &grown_m, &unit_m);
    }
    keep_summits(guide, &mut made_m, &grown_m);
    level_off_spires(&mut made_m, &grown_m);
    // The network is taught nothing of what lies under water.
    if let Some(water) = &guide.sinks {
        let cells = made_m.cells_mut().iter_mut().zip(grown_m.cells()).zip(water.cells());
        cells.filter(|&(_, &is_water)| is_water).for_each(|((made_m, &grown_m), _)| *made_m = grown_m);
    }
    let sea_level_m = guide.canvas.sea_level_m;
    let change_m = made_m
        .zip(&guide.heights_m, |made_m, guide_m| if guide_m > sea_level_m { made_m - guide_m } else { 0.0 });
    let mut heights_m = guide.heights_m.clone();
    guide.canvas.shift(&mut heights_m, &change_m);
    heights_m
}

/// The network's relief is in units of the country's roughness, so beside a range it would ripple a flood plain.
fn calm_silt(made_m: &mut Field, grown_m: &Field, unit_m: &Field) {
    let bumps_m = || grown_m.detail(SILT_BUMP_CELLS).map(f32::abs).blurred(SILT_BUMP_CELLS);
    let (bumps_m, added_m) = rayon::join(bumps_m, || (&*made_m - grown_m).detail(RELIEF_BLUR_CELLS));
    let silt = bumps_m.zip(unit_m, |bump_m, unit_m| smoothstep(SILT_ROUGHNESS, 0.0, bump_m / unit_m));
    made_m.update(&(&added_m * &silt), |made_m, ripple_m| made_m - SILT_CALM * ripple_m);
}

/// Gives back most of what the network took off the ground around each peak. Few surveys have a lone peak as bold as people
/// draw, even on a tracing, so it would be cut to a stump.
fn keep_summits(guide: &Guide, made_m: &mut Field, grown_m: &Field) {
    let mut kept = Field::filled(grown_m.size(), 0.0);
    for peak in guide.crests.iter().filter(|crest| crest.is_peak()) {
        stamp::disc(&mut kept, peak.pin.position, SUMMIT_REACH_CELLS, |kept, distance| {
            *kept = kept.max(SUMMIT_KEPT * smoothstep(SUMMIT_REACH_CELLS, 0.0, distance));
        });
    }
    for ((made_m, grown_m), kept) in made_m.cells_mut().iter_mut().zip(grown_m.cells()).zip(kept.cells()) {
        *made_m += kept * (grown_m - *made_m).max(0.0);
    }
}

/// Set heights can make slopes far steeper than any that the network learned from, and there it would raise spires.
fn level_off_spires(made_m: &mut Field, grown_m: &Field) {
    let (bottom_m, top_m) = grown_m.range();
    level_off_above(made_m, top_m, HEADROOM * (top_m - bottom_m));
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Seed;

    use super::*;

    #[test]
    fn a_flood_plain_is_spared_the_relief_that_the_hills_beside_it_get() {
        let [hills_m, relief_m] =
            ["hills", "relief"].map(|name| Seed::new(1).named(name).white_noise([96, 48]));
        let grown_m = Field::from_fn([96, 48], |x, y| if x < 48 { 20.0 * hills_m[(x, y)] } else { 0.0 });
        let mut made_m = &grown_m + &relief_m;
        calm_silt(&mut made_m, &grown_m, &Field::filled([96, 48], 20.0));
        let [on_hills, on_plain] =
            [0, 64].map(|west| (&made_m - &grown_m).cropped([west, 0], [32, 48]).rms() / relief_m.rms());
        assert!(on_hills > 0.9 && on_plain < 0.2, "{on_hills} and {on_plain}");
    }
}
