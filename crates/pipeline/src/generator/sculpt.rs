//! Running the network on a guide, and turning its output into heights.

use ridgeline_nets::{Channels, Sculptor};
use ridgeline_terrain::Field;

use super::{Bedrock, Guide, Ink, Outline, grow, weathering};

/// The ground that `sculptor` makes of `guide`.
pub(super) fn sculpted(sculptor: &Sculptor, guide: &Guide) -> Field {
    let (channels, [smooth_m, unit_m]) = prepared(guide);
    let relief = sculptor.sculpt(&channels, guide.canvas.seed.named("dropout"));
    let sea_level_m = guide.canvas.sea_level_m;
    let mut change_m = &smooth_m + &(&relief * &unit_m);
    weathering::bench(guide, &mut change_m);
    change_m.update(
        &guide.heights_m,
        |made_m, guide_m| if guide_m > sea_level_m { made_m - guide_m } else { 0.0 },
    );
    let mut heights_m = guide.heights_m.clone();
    guide.canvas.shift(&mut heights_m, &change_m);
    heights_m
}

/// What [`Outline::into_channels`] gives for the ground that grows on `guide`.
pub fn prepared(guide: &Guide) -> (Channels, [Field; 2]) {
    let bedrock = Bedrock::of(guide);
    let (grown_m, ink) = rayon::join(|| grow(guide, &bedrock), || Ink::of(guide));
    // The sea is level in a survey, too.
    let grown_m = grown_m.map(|height_m| height_m.max(guide.canvas.sea_level_m));
    Outline::of(&grown_m, guide.canvas.step_m, &ink).into_channels(&bedrock.manners)
}
