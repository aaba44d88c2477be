//! From a sketch to coarse ground. `docs/generator.md` follows these stages with pictures.

mod banks;
mod bedrock;
mod canvas;
mod channels;
mod countries;
mod country;
mod grow;
mod guide;
mod line;
mod nearest;
mod repair;
mod sculpt;
pub(crate) mod stamp;
#[cfg(test)]
mod tests;
mod weathering;

pub use channels::Outline;
pub use guide::Guide;
pub(crate) use guide::{Kept, WIDEST_VALLEY_CELLS, land_of};
use ridgeline_document::{Ground, Sketch, StrokeKind};
use ridgeline_nets::{Processor, Sculptor, SculptorError};

use self::bedrock::Bedrock;
pub(crate) use self::canvas::Canvas;
pub(crate) use self::countries::tableland;
pub(crate) use self::grow::CANYON_CELLS;
use self::grow::grow;
use self::repair::repaired;
use self::sculpt::sculpted;

/// Goes up with each change, outside the weights, that gives a sketch other land.
const METHOD_VERSION: u32 = 13;

/// How far to take a sketch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// The smooth surface through the strokes.
    Guide,
    /// With valleys grown on it.
    Grown,
    /// After the network and the rules that follow it.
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

    /// The ground that all of the strokes of `sketch` make, however narrow they are.
    pub(crate) fn drawn_ground(&self, sketch: Sketch, stage: Stage) -> Ground {
        let canvas = Canvas::of(&sketch.settings, [[0; 2]; 2]);
        self.ground_on(sketch, canvas, None, stage).0
    }

    /// The same on `canvas`, beside any land that is `kept`, with the guide that it grew on.
    pub(crate) fn ground_on(
        &self,
        sketch: Sketch,
        canvas: Canvas,
        kept: Option<&Kept>,
        stage: Stage,
    ) -> (Ground, Guide) {
        let settings = sketch.settings;
        // Inside the pool, the half of a join that this thread keeps starts at once.
        let (heights_m, guide) = rayon::scope(|_| {
            let guide = Guide::over(&sketch, canvas, kept);
            let heights_m = match stage {
                Stage::Guide => guide.heights_m.clone(),
                Stage::Grown => grow(&guide).0,
                Stage::Network => sculpted(&self.sculptor, &guide),
                Stage::Finished => repaired(&guide, sculpted(&self.sculptor, &guide)),
            };
            (heights_m, guide)
        });
        let lakes = guide.cover_of(StrokeKind::Lake);
        let mut ground =
            Ground { lakes, margins: guide.canvas.margins, ..Ground::new(sketch, heights_m, self.version()) };
        // There is room for the peaks that are yet to be drawn.
        ground.bands.summit_m = ground.bands.summit_m.max(settings.peak_height_m());
        (ground, guide)
    }

    /// Whether `ground` came of this method and these weights. If not, regenerating it would give other land.
    pub fn made(&self, ground: &Ground) -> bool {
        ground.generator == self.version()
    }

    /// Names the method and the weights.
    pub(crate) fn version(&self) -> String {
        format!("{METHOD_VERSION}-{:016x}", self.sculptor.fingerprint())
    }
}
