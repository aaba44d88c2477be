//! A trained U-Net, ready to use and free of burn's types, and the file that holds one.

use ridgeline_terrain::{Field, Seed};
use xxhash_rust::xxh3::xxh3_64;

use crate::quantised::{dequantised, quantised};
use crate::tensors::field;
use crate::{Channels, Input, Kernels, Processor, UNet, Variant};

/// Starts a weights file. Three bytes for the [`Variant`] follow, then the [`quantised`] network, then a hash of all that.
const SIGNATURE: &[u8] = Sculptor::NAME.as_bytes();

/// Why bytes are not a generator's weights.
#[derive(Debug, thiserror::Error)]
pub enum SculptorError {
    /// The signature is missing, or is that of other layers.
    #[error("these are not weights for this release's generator; `ridgeline train generator` writes them")]
    Signature,
    /// What follows it is not all of a network.
    #[error("the weights are damaged or cut short")]
    Damaged,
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
    pub const NAME: &str = "Ridgeline U-Net 4\n";

    /// Reads what [`Sculptor::save`] wrote.
    pub fn load(weights: &[u8], processor: Processor) -> Result<Self, SculptorError> {
        let (hashed, &hash) = weights.split_last_chunk().ok_or(SculptorError::Signature)?;
        let body = hashed.strip_prefix(SIGNATURE).ok_or(SculptorError::Signature)?;
        let fingerprint = u64::from_le_bytes(hash);
        let (&variant, parameters) = body
            .split_first_chunk()
            .filter(|_| xxh3_64(hashed) == fingerprint)
            .ok_or(SculptorError::Damaged)?;
        let variant = Variant::from_bytes(variant);
        Ok(Self {
            network: dequantised(variant.network(&processor.device()), parameters)
                .ok_or(SculptorError::Damaged)?,
            variant: (variant != Variant::default()).then_some(variant),
            processor,
            kernels: processor.kernels(),
            fingerprint,
        })
    }

    /// The weights file of `network`, which is that of `variant`.
    pub fn save(network: &UNet, variant: Variant) -> Vec<u8> {
        let mut file = [SIGNATURE, &variant.to_bytes(), &quantised(network)].concat();
        file.extend(xxh3_64(&file).to_le_bytes());
        file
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
        Sculptor::save(&variant.network(&Processor::Flex.device()), variant)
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
    fn other_files_and_damaged_ones_are_refused() {
        let mut weights = untrained(Variant::default());
        assert!(matches!(Sculptor::load(b"PNG", Processor::Flex), Err(SculptorError::Signature)));
        let cut = Sculptor::load(&weights[..weights.len() / 2], Processor::Flex);
        assert!(matches!(cut, Err(SculptorError::Damaged)));
        weights[1000] ^= 1;
        assert!(matches!(Sculptor::load(&weights, Processor::Flex), Err(SculptorError::Damaged)));
    }
}
