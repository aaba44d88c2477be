//! The options that choose the generator's weights, where they run, and how far it goes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use ridgeline_document::{Ground, Project};
use ridgeline_nets::{Processor, Sculptor};
use ridgeline_pipeline::{Generator, Stage};

use super::values::one_of;
use crate::console::note;

#[derive(clap::Args, Default)]
pub(crate) struct Device {
    /// Which of burn's backends runs the network
    #[arg(long = "device", value_name = "DEVICE", default_value = Processor::default().name())]
    #[arg(value_parser = one_of(Processor::ALL, Processor::name))]
    pub(crate) processor: Processor,
}

#[derive(clap::Args, Default)]
pub(crate) struct Network {
    /// Use these weights from `train generator`, and not the ones that ship
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    device: Device,
}

impl Network {
    pub(crate) fn sculptor(&self) -> anyhow::Result<Sculptor> {
        let processor = self.device.processor;
        match &self.weights {
            Some(path) => read_weights(path, |bytes| Sculptor::load(bytes, processor)),
            None => Ok(Sculptor::load(ridgeline_assets::GENERATOR_WEIGHTS, processor)?),
        }
    }

    pub(crate) fn generator(&self) -> anyhow::Result<Generator> {
        self.sculptor().map(Generator::with)
    }

    /// The ground that was saved with the project, as far as its sketch still asks for that, unless an earlier `stage` or other weights are wanted.
    pub(crate) fn ground(&self, project: &Project, stage: Option<EarlyStage>) -> anyhow::Result<Arc<Ground>> {
        let generator = self.generator()?;
        if stage.is_some() || self.weights.is_some() {
            return Ok(Arc::new(
                generator.regenerated(&project.document, stage.map_or(Stage::Finished, Stage::from)),
            ));
        }
        let ground = generator.follow(&project.document, project.ground.as_ref());
        if !generator.made(&ground) {
            note(
                "another version of the generator made the project's land. It is kept, but a new seed or another \
                 map setting would change all of it",
            );
        }
        Ok(ground)
    }
}

/// The network that `load` makes of the file at `path`.
pub(crate) fn read_weights<T, E>(path: &Path, load: impl FnOnce(&[u8]) -> Result<T, E>) -> anyhow::Result<T>
where
    E: std::error::Error + Send + Sync + 'static,
{
    let read = || anyhow::Ok(load(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum EarlyStage {
    /// The surface interpolated through the strokes
    Guide,
    /// With drainage, before the network
    Grown,
    /// After the network, before drainage repair
    Network,
}

impl From<EarlyStage> for Stage {
    fn from(stage: EarlyStage) -> Self {
        match stage {
            EarlyStage::Guide => Self::Guide,
            EarlyStage::Grown => Self::Grown,
            EarlyStage::Network => Self::Network,
        }
    }
}
