//! Running the network on a guide, and turning its output into heights.

use ridgeline_nets::Sculptor;
use ridgeline_terrain::Field;

use super::repair::level_off_above;
use super::{Guide, Outline};

/// The network may build this share of the grown ground's range above its top.
const HEADROOM: f32 = 0.2;

/// The ground that `sculptor` makes of `guide`.
pub(super) fn sculpted(sculptor: &Sculptor, guide: &Guide) -> Field {
    let Outline { channels, grown_m, smooth_m, unit_m, .. } = Outline::of(guide);
    let relief = sculptor.sculpt(channels, guide.canvas.seed.named("dropout"));
    let mut made_m = &smooth_m + &(&relief * &unit_m);
    // Set heights can make slopes far steeper than any that the network learned from, and there it would raise spires.
    let (bottom_m, top_m) = grown_m.range();
    level_off_above(&mut made_m, top_m, HEADROOM * (top_m - bottom_m));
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
