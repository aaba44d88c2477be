//! A trained U-Net, ready to use and free of burn's types, and the file that holds one.

use burn::module::Module;
use burn::store::{ModuleRecord, RecordError};
use burn::tensor::Bytes;
use ridgeline_terrain::{Field, Seed};
use xxhash_rust::xxh3::xxh3_64;

use crate::tensors::field;
use crate::{Channels, Input, Kernels, Processor, UNet, Variant};

/// Starts a weights file. Three bytes for the [`Variant`] follow, then a burnpack record.
const SIGNATURE: &[u8] = Sculptor::NAME.as_bytes();

/// Why bytes are not a generator's weights.
#[derive(Debug, thiserror::Error)]
pub enum SculptorError {
    /// The signature is missing, or is that of other layers.
    #[error("these are not weights for this release's generator; `ridgeline train generator` writes them")]
    Signature,
    /// The record is damaged, or is of other layers.
    #[error("the weights are damaged or from another version: {0}")]
    Record(#[from] RecordError),
}

/// Turns a sketch's channels into heights.
pub struct Sculptor {
    network: UNet,
    /// None for a network like the one that ships.
    variant: Option<Variant>,
    processor: Processor,
    kernels: Kernels,
    fingerprint: u64,
}

impl Sculptor {
    /// Changes whenever the layers do, or the meaning of their inputs.
    pub const NAME: &str = "Ridgeline U-Net 3\n";

    /// Reads what [`Sculptor::save`] wrote.
    pub fn load(weights: &[u8], processor: Processor) -> Result<Self, SculptorError> {
        let Some((&variant, record)) = weights.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first_chunk)
        else {
            return Err(SculptorError::Signature);
        };
        let variant = Variant::from_bytes(variant);
        let record = ModuleRecord::from_bytes(Bytes::from_bytes_vec(record.to_vec()))?;
        Ok(Self {
            network: variant.network(&processor.device()).try_load_record(record)?,
            variant: (variant != Variant::default()).then_some(variant),
            processor,
            kernels: processor.kernels(),
            fingerprint: xxh3_64(weights),
        })
    }

    /// The weights file of `network`, which is that of `variant`.
    pub fn save(network: UNet, variant: Variant) -> Result<Vec<u8>, SculptorError> {
        Ok([SIGNATURE, &variant.to_bytes(), &network.into_record().into_bytes()?].concat())
    }

    /// The same network on other kernels.
    pub fn with_kernels(self, kernels: Kernels) -> Self {
        Self { kernels, ..self }
    }

    /// A hash of the weights file.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The multiplications and additions for one map of `size`.
    pub fn flop(&self, size: [usize; 2]) -> usize {
        self.network.flop(size)
    }

    /// The network's output for one map.
    pub fn sculpt(&self, channels: Channels, seed: Seed) -> Field {
        // Inside the pool, each layer starts on this thread at once and need not wake another first.
        rayon::scope(|_| {
            let input = Input::of(channels, &self.processor.device());
            field(match self.variant {
                None => self.network.forward(input, self.kernels),
                Some(variant) => variant.forward(&self.network, input, seed, self.kernels),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Grid;

    use super::*;

    fn random_channels(size: [usize; 2]) -> Channels {
        fn random<Pixel: bytemuck::Pod>(size: [usize; 2]) -> Grid<Pixel> {
            let values = Seed::new(1).white_noise([size[0] * size[1], size_of::<Pixel>() / size_of::<f32>()]);
            Grid::new(size, bytemuck::cast_slice(values.cells()).to_vec())
        }
        Channels { fine: random(size), context: random(size.map(|side| side.div_ceil(4))) }
    }

    fn untrained(variant: Variant) -> Vec<u8> {
        Sculptor::save(variant.network(&Processor::Flex.device()), variant).unwrap()
    }

    #[test]
    fn every_variant_gives_one_map_on_every_backend_and_kernel() {
        let lott = Variant { point_bottleneck: true, dropout: true, strokes_only: true };
        let channels = random_channels([37, 22]);
        for variant in [Variant::default(), lott] {
            let weights = untrained(variant);
            let sculpt = |processor, kernels| {
                let sculptor = Sculptor::load(&weights, processor).unwrap().with_kernels(kernels);
                assert_eq!(sculptor.variant.unwrap_or_default(), variant);
                sculptor.sculpt(channels.clone(), Seed::new(1))
            };
            let stock = sculpt(Processor::Flex, Kernels::Stock);
            assert!(stock.size() == [37, 22] && stock.range().0 < stock.range().1);
            for processor in Processor::ALL {
                let gap = sculpt(*processor, processor.kernels()).zip(&stock, |a, b| (a - b).abs());
                assert!(gap.range().1 < 1e-3, "{variant:?} on {processor:?}");
            }
        }
    }

    #[test]
    fn other_files_and_cut_ones_are_refused() {
        let weights = untrained(Variant::default());
        assert!(matches!(Sculptor::load(b"PNG", Processor::Flex), Err(SculptorError::Signature)));
        let cut = Sculptor::load(&weights[..weights.len() / 2], Processor::Flex);
        assert!(matches!(cut, Err(SculptorError::Record(_))));
    }
}
