//! Running the network on a guide, and turning its output into heights.

use std::f32::consts::TAU;

use ridgeline_document::Settings;
use ridgeline_nets::Sculptor;
use ridgeline_terrain::{Field, lerp, smoothstep};

use super::canvas::Canvas;
use super::{Guide, Scene, grow};

/// The ground that `sculptor` makes of `guide`.
pub(super) fn sculpted(sculptor: &Sculptor, guide: &Guide, settings: &Settings) -> Field {
    let (grown_m, (scene, ruggedness, unit_m)) = rayon::join(
        || grow(guide),
        || {
            let scene = Scene::of(guide);
            let ruggedness = scene.likely_ruggedness(settings);
            let unit_m = calmed_by_the_sea(&scene.unit_m(&ruggedness) * &scene.accent(), guide);
            (scene, ruggedness, unit_m)
        },
    );
    let channels = scene.channels(&grown_m, &ruggedness, settings.style, sculptor.design());
    let output = sculptor.sculpt(&channels, guide.canvas.seed.named("dropout"));
    let mut heights_m = guide.heights_m.clone();
    guide.canvas.shift(&mut heights_m, &(&output * &unit_m));
    benched(heights_m, &guide.canvas)
}

/// The network knows no sea. It would raise a cliff along every shore, and carve valleys in the bed.
fn calmed_by_the_sea(unit_m: Field, guide: &Guide) -> Field {
    let land = guide.heights_m.map(|height_m| f32::from(height_m > guide.canvas.sea_level_m));
    if !land.cells().contains(&0.0) {
        return unit_m;
    }
    unit_m.zip(&land.blurred(4.0), |unit_m, land| unit_m * lerp(0.08, 1.0, smoothstep(0.55, 1.0, land)))
}

/// Weathers level strata into benches and cliffs. Higher ground stays higher, so water runs where it did.
fn benched(heights_m: Field, canvas: &Canvas) -> Field {
    let Some(strata) = canvas.country.strata else { return heights_m };
    let per_m = TAU / (strata * canvas.relief_m);
    heights_m.map(|height_m| height_m - 0.85 * (per_m * (height_m - canvas.sea_level_m)).sin() / per_m)
}
