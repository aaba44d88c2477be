//! The flags that choose the generator's weights and where they run.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ridgeline_nets::{Processor, Sculptor};
use ridgeline_pipeline::Generator;

#[derive(clap::Args, Default)]
pub(crate) struct Device {
    /// Which of burn's backends runs the network
    #[arg(long = "device", value_name = "DEVICE", default_value = Processor::default().name(), value_parser = processor())]
    pub(crate) processor: Processor,
}

fn processor() -> impl TypedValueParser<Value = Processor> {
    let named =
        |name: String| Processor::ALL.iter().copied().find(|one| one.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Processor::ALL.iter().map(|processor| processor.name())).map(named)
}

#[derive(clap::Args, Default)]
pub(crate) struct Network {
    /// Use these weights from `train generator`, and not the ones that ship
    #[arg(long, value_name = "FILE")]
    pub(crate) weights: Option<PathBuf>,
    #[command(flatten)]
    device: Device,
}

impl Network {
    pub(crate) fn sculptor(&self) -> anyhow::Result<Sculptor> {
        let processor = self.device.processor;
        let Some(path) = &self.weights else {
            return Ok(Sculptor::load(ridgeline_assets::GENERATOR_WEIGHTS, processor)?);
        };
        let load = || anyhow::Ok(Sculptor::load(&fs::read(path)?, processor)?);
        load().with_context(|| format!("cannot read {}", path.display()))
    }

    pub(crate) fn generator(&self) -> anyhow::Result<Generator> {
        self.sculptor().map(Generator::with)
    }
}
