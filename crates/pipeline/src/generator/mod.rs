//! From a sketch to coarse ground. `docs/generator.md` follows these stages with pictures.

mod canvas;
mod channels;
mod grow;
mod guide;
mod landforms;
mod repair;
mod stamp;
#[cfg(test)]
mod tests;

use std::f32::consts::TAU;

pub use canvas::COARSE_SAMPLES;
pub use channels::Scene;
pub use grow::grow;
pub use guide::Guide;
use ridgeline_document::{Ground, Settings, Sketch};
use ridgeline_nets::{Processor, Sculptor, SculptorError};
use ridgeline_terrain::{Field, smoothstep};

pub(crate) fn knob(name: &str, default: f32) -> f32 {
    static KNOBS: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("RK_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    KNOBS.iter().find(|(k, _)| k == name).map_or(default, |(_, v)| *v)
}

/// How far to take a sketch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// The smooth surface through the strokes.
    Guide,
    /// With a river network grown on it.
    Grown,
    /// As the network made it.
    Network,
    /// With heights met and drainage repaired.
    #[default]
    Finished,
}

/// Makes ground from sketches.
pub struct Generator {
    sculptor: Sculptor,
}

impl Generator {
    /// The generator that ships, on the CPU.
    pub fn new() -> Result<Self, SculptorError> {
        if let Ok(path) = std::env::var("RK_WEIGHTS") {
            return Sculptor::load(&std::fs::read(path).unwrap_or_default(), Processor::default())
                .map(Self::with);
        }
        Sculptor::load(ridgeline_assets::GENERATOR_WEIGHTS, Processor::default()).map(Self::with)
    }

    /// A generator round any network.
    pub fn with(sculptor: Sculptor) -> Self {
        Self { sculptor }
    }

    /// Names the method and the weights that ship. It changes whenever a sketch would give other land.
    pub fn version() -> &'static str {
        "1"
    }

    /// The ground for `sketch`, taken as far as `stage`.
    pub fn ground(&self, sketch: &Sketch, stage: Stage) -> Ground {
        let guide = Guide::of(sketch);
        let heights_m = match stage {
            Stage::Guide => guide.heights_m.clone(),
            Stage::Grown => grow(&guide),
            Stage::Network => self.sculpted(&guide, &sketch.settings),
            Stage::Finished => repair::repaired(&guide, self.sculpted(&guide, &sketch.settings)),
        };
        let lakes =
            guide.flats.map(|flats| flats.map(|flat| f32::from(flat.is_some_and(|flat| flat.is_lake))));
        let lakes = lakes.filter(|lakes| lakes.cells().contains(&1.0)).map(|lakes| lakes.blurred(0.7));
        Ground { heights_m, lakes, generator: Self::version().to_owned() }
    }

    fn sculpted(&self, guide: &Guide, settings: &Settings) -> Field {
        let (grown_m, (scene, ruggedness)) = rayon::join(
            || grow(guide),
            || {
                let scene = Scene::of(guide);
                let ruggedness = scene.likely_ruggedness(settings);
                (scene, ruggedness)
            },
        );
        let channels = scene.channels(&grown_m, &ruggedness, settings.style, self.sculptor.design());
        let output = self.sculptor.sculpt(&channels, guide.canvas.seed.named("dropout"));
        let mut change_m = output.zip(&scene.unit_m(&ruggedness), |output, unit_m| output * unit_m);
        change_m.update(&scene.accent(), |change_m, accent| change_m * accent);
        // The network knows no sea. It would raise a cliff along every shore, and carve valleys in the bed.
        change_m.update(&guide.heights_m, |change_m, guide_m| {
            let altitude = (guide_m - settings.sea_level_m) / guide.canvas.relief_m;
            change_m * smoothstep(-0.01, 0.07, altitude).max(0.3 * smoothstep(0.0, -0.03, altitude))
        });
        let mut heights_m = guide.heights_m.clone();
        guide.canvas.shift(&mut heights_m, &change_m);
        if let Some(strata) = guide.canvas.landforms.strata {
            // Never falling as the height rises, so water runs where it did.
            let per_m = TAU / (strata * guide.canvas.relief_m);
            let benched =
                |height_m: f32| height_m - 0.85 * (per_m * (height_m - settings.sea_level_m)).sin() / per_m;
            heights_m = heights_m.map(benched);
        }
        heights_m
    }
}
