//! From a sketch to coarse ground. `docs/generator.md` follows these stages with pictures.

mod canvas;
mod channels;
mod grow;
mod guide;
mod landforms;
mod line;
mod repair;
mod sculpt;
mod stamp;
#[cfg(test)]
mod tests;

pub use canvas::COARSE_SAMPLES;
pub use channels::Scene;
pub use grow::grow;
pub use guide::Guide;
use ridgeline_document::{Ground, Sketch};
use ridgeline_nets::{Processor, Sculptor, SculptorError};

use self::sculpt::sculpted;

/// Goes up with each change, outside the weights, that gives a sketch other land.
const METHOD_VERSION: u32 = 2;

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
        Sculptor::load(ridgeline_assets::GENERATOR_WEIGHTS, Processor::default()).map(Self::with)
    }

    /// A generator round any network.
    pub fn with(sculptor: Sculptor) -> Self {
        Self { sculptor }
    }

    /// The ground for `sketch`, taken as far as `stage`.
    pub fn ground(&self, sketch: &Sketch, stage: Stage) -> Ground {
        if let Some(base) = &sketch.base {
            return crate::survey::edited_ground(self, sketch, base, stage);
        }
        // Inside the pool, the half of a join that this thread keeps starts at once.
        rayon::scope(|_| self.drawn_ground(sketch, stage))
    }

    fn drawn_ground(&self, sketch: &Sketch, stage: Stage) -> Ground {
        let guide = Guide::of(sketch);
        let heights_m = match stage {
            Stage::Guide => guide.heights_m.clone(),
            Stage::Grown => grow(&guide),
            Stage::Network => sculpted(&self.sculptor, &guide, &sketch.settings),
            Stage::Finished => repair::repaired(&guide, sculpted(&self.sculptor, &guide, &sketch.settings)),
        };
        let lakes =
            guide.flats.map(|flats| flats.map(|flat| f32::from(flat.is_some_and(|flat| flat.is_lake))));
        let lakes = lakes.filter(|lakes| lakes.cells().contains(&1.0)).map(|lakes| lakes.blurred(0.7));
        Ground { heights_m, lakes, generator: self.version() }
    }

    /// Whether `ground` came of this method and these weights. If not, its sketch would now give other land.
    pub fn made(&self, ground: &Ground) -> bool {
        ground.generator == self.version()
    }

    /// Names the method and the weights.
    pub(crate) fn version(&self) -> String {
        format!("{METHOD_VERSION}-{:016x}", self.sculptor.fingerprint())
    }
}
