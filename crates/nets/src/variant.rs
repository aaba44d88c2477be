//! The other networks that Lott compares. They run only in training, and with `--weights`.

use burn::tensor::{Device, Tensor, TensorData};
use ridgeline_terrain::{Grid, Seed};

use crate::tensors::image;
use crate::unet::{CONTEXT_CHANNELS, FINE_CHANNELS};
use crate::{Context, Fine, Input, Kernels, UNet};

/// From 256² to 1×1.
const POINT_DEPTH: usize = 8;
/// As in pix2pix, only the inner levels drop features.
const FIRST_DROPOUT_LEVEL: usize = 2;

/// How a network differs from the one that ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    /// It halves a 256² map down to 1×1, and not 16×16.
    pub point_bottleneck: bool,
    /// Its randomness comes from dropout in the decoder, and not from channels of noise.
    pub dropout: bool,
    /// It sees neither the streams nor the relief of the grown ground.
    pub strokes_only: bool,
}

impl Variant {
    /// Its network, untrained.
    pub fn network(self, device: &Device) -> UNet {
        UNet::new(if self.point_bottleneck { POINT_DEPTH } else { UNet::DEPTH }, device)
    }

    /// The heights that its `network` makes. As in pix2pix dropout stays on in use, so it follows a `seed`.
    pub fn forward(self, network: &UNet, mut input: Input, seed: Seed, kernels: Kernels) -> Tensor<4> {
        if self.dropout || self.strokes_only {
            let mask = image(Grid::filled([1, 1], self.mask()), &input.fine.device());
            input.fine = input.fine * mask;
        }
        if self.dropout {
            let all: Context = bytemuck::cast([1.0_f32; CONTEXT_CHANNELS]);
            let mask = image(Grid::filled([1, 1], Context { noise: [0.0; 5], ..all }), &input.fine.device());
            input.context = input.context * mask;
        }
        network.forward_through(input, kernels, |level, features| {
            let drops = self.dropout && level >= FIRST_DROPOUT_LEVEL;
            if drops { dropped_out(features, seed.nth(level as u64)) } else { features }
        })
    }

    /// 1 for each channel that it sees, and 0 for the rest.
    fn mask(self) -> Fine {
        let all: Fine = bytemuck::cast([1.0_f32; FINE_CHANNELS]);
        let (drainage, noise) = (f32::from(!self.strokes_only), f32::from(!self.dropout));
        Fine { relief: drainage, streams: [drainage; 3], noise, ..all }
    }

    pub(crate) fn to_bytes(self) -> [u8; 3] {
        [self.point_bottleneck, self.dropout, self.strokes_only].map(u8::from)
    }

    pub(crate) fn from_bytes(bytes: [u8; 3]) -> Self {
        let [point_bottleneck, dropout, strokes_only] = bytes.map(|byte| byte != 0);
        Self { point_bottleneck, dropout, strokes_only }
    }
}

/// Drops half of the features, and doubles the rest.
fn dropped_out(features: Tensor<4>, seed: Seed) -> Tensor<4> {
    let mask =
        seed.white_noise([features.shape().num_elements(), 1]).map(|noise| f32::from(noise > 0.0) * 2.0);
    let mask = Tensor::from_data(TensorData::new(mask.into_cells(), features.dims()), &features.device());
    features * mask
}
