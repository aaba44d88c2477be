//! The detail network that ships, and what each style asks of it.

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use ridgeline_document::{Project, Settings, Sketch, Stroke, Style};
use ridgeline_nets::{Detailer, Processor};
use ridgeline_terrain::{Erosion, Geology, Province, lerp};

/// Goes up with any change to the code that changes detailed land.
const METHOD_VERSION: u32 = 9;
/// How many times rougher than a survey the ground is at the greatest ruggedness, and smoother at the least.
const RUGGEDNESS_GAIN: f32 = 2.2;
/// The share of the roughness that the greatest thermal erosion wears away.
const THERMAL_SMOOTHING: f32 = 0.45;

static SHIPPED: LazyLock<Arc<Detailer>> = LazyLock::new(|| {
    let detailer = Detailer::load(ridgeline_assets::DETAIL_WEIGHTS, Processor::default());
    Arc::new(detailer.expect("the weights that ship are those of this network"))
});

/// The detail network that ships.
pub fn detailer() -> Arc<Detailer> {
    Arc::clone(&SHIPPED)
}

/// Names the method and the weights, for a project to record.
pub fn detail_name() -> String {
    format!("{METHOD_VERSION}-{:016x}", SHIPPED.fingerprint())
}

/// Whether `project` was saved by a release that adds other detail to its ground.
pub fn has_other_detail(project: &Project) -> bool {
    project.detail.as_ref().map_or(project.ground.is_some(), |name| *name != detail_name())
}

/// What generated ground is made of.
pub(crate) fn geology(Settings { style, ruggedness, .. }: Settings, erosion: Erosion) -> Geology {
    let (cliff_slope, gullying, bedding) = match style {
        Style::Natural => (0.65, 0.33, 0.35),
        Style::Alpine => (0.55, 0.35, 0.3),
        Style::Hills => (0.95, 0.25, 0.3),
        Style::Desert => (0.85, 0.95, 0.5),
        Style::Canyon => (0.45, 0.45, 1.0),
    };
    Geology {
        cliff_slope: cliff_slope * lerp(1.3, 0.7, ruggedness) * (1.0 + 0.5 * erosion.thermal),
        gullying: lerp(gullying, 1.0, erosion.hydraulic),
        bedding,
    }
}

/// The ground of each region of `sketch`.
pub(crate) fn provinces(sketch: &Sketch, erosion: Erosion) -> Vec<Province> {
    let province = |region: &Stroke| {
        let (zone, settings) =
            (region.zone(&sketch.settings, Vec2::ZERO), region.country.over(sketch.settings));
        Province { zone, geology: geology(settings, erosion), roughness: roughness(settings, erosion) }
    };
    sketch.regions().map(province).collect()
}

/// How many times rougher than a survey the new detail is.
pub(crate) fn roughness(settings: Settings, erosion: Erosion) -> f32 {
    RUGGEDNESS_GAIN.powf(2.0 * settings.ruggedness - 1.0) * (1.0 - THERMAL_SMOOTHING * erosion.thermal)
}
