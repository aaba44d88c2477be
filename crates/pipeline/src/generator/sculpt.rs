//! Running the network on a guide, and turning its output into heights.

use ridgeline_nets::Sculptor;
use ridgeline_terrain::Field;

use super::{Guide, Ink, Outline, grow, weathering};

/// The ground that `sculptor` makes of `guide`.
pub(super) fn sculpted(sculptor: &Sculptor, guide: &Guide) -> Field {
    let Outline { channels, smooth_m, unit_m, .. } = prepared(guide);
    let relief = sculptor.sculpt(channels, guide.canvas.seed.named("dropout"));
    let sea_level_m = guide.canvas.sea_level_m;
    let mut change_m = &smooth_m + &(&relief * &unit_m);
    weathering::bench(guide, &mut change_m);
    change_m.update(
        &guide.heights_m,
        |made_m, guide_m| if guide_m > sea_level_m { made_m - guide_m } else { 0.0 },
    );
    let mut heights_m = guide.heights_m.clone();
    guide.canvas.shift(&mut heights_m, &change_m);
    weathering::dissect(guide, &mut heights_m);
    heights_m
}

/// The outline of the ground that grows on `guide`.
pub fn prepared(guide: &Guide) -> Outline {
    let ((grown_m, bedrock), ink) = rayon::join(|| grow(guide), || Ink::of(guide));
    // The sea is level in a survey, too.
    let grown_m = grown_m.map(|height_m| height_m.max(guide.canvas.sea_level_m));
    Outline::of(grown_m, guide.canvas.step_m, &ink, &bedrock.manners)
}
