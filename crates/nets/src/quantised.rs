//! A network's parameters in a byte each, which is a quarter of their size.
//!
//! They follow each other in the order of the network's fields. Each has a step for every output channel, as a
//! little-endian `f32`, and then its values as signed counts of those steps.

use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::tensor::{Tensor, TensorData};

/// The bytes that stand for `network`.
pub(crate) fn quantised(network: &impl Module) -> Vec<u8> {
    let mut writer = Writer(Vec::new());
    network.visit(&mut writer);
    writer.0
}

/// `blank` with the parameters in `bytes`, if they are those of a network like it.
pub(crate) fn dequantised<M: Module>(blank: M, bytes: &[u8]) -> Option<M> {
    let mut reader = TensorReader(Some(bytes));
    let network = blank.map(&mut reader);
    reader.0?.is_empty().then_some(network)
}

struct Writer(Vec<u8>);

impl ModuleVisitor for Writer {
    fn visit_float<const RANK: usize>(&mut self, param: &Param<Tensor<RANK>>) {
        let values: Vec<f32> = param.val().into_data().iter().collect();
        let mut steps = vec![f32::MIN_POSITIVE; param.dims()[RANK - 1]];
        for row in values.chunks(steps.len()) {
            steps.iter_mut().zip(row).for_each(|(step, value)| *step = step.max(value.abs() / 127.0));
        }
        self.0.extend(steps.iter().flat_map(|step| step.to_le_bytes()));
        let counts =
            values.iter().zip(steps.iter().cycle()).map(|(value, step)| (value / step).round() as i8);
        self.0.extend(counts.map(i8::cast_unsigned));
    }
}

/// The bytes that are left, or none once they have fallen short.
struct TensorReader<'a>(Option<&'a [u8]>);

impl TensorReader<'_> {
    fn values(&mut self, count: usize, channels: usize) -> Option<Vec<f32>> {
        let (steps, rest) = self.0.take()?.split_at_checked(channels * size_of::<f32>())?;
        let (counts, rest) = rest.split_at_checked(count)?;
        let steps: Vec<_> = steps.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        self.0 = Some(rest);
        Some(
            counts
                .iter()
                .zip(steps.iter().cycle())
                .map(|(count, step)| f32::from(count.cast_signed()) * step)
                .collect(),
        )
    }
}

impl ModuleMapper for TensorReader<'_> {
    fn map_float<const RANK: usize>(&mut self, param: Param<Tensor<RANK>>) -> Param<Tensor<RANK>> {
        param.map(|blank| match self.values(blank.shape().num_elements(), blank.dims()[RANK - 1]) {
            Some(values) => Tensor::from_data(TensorData::new(values, blank.dims()), &blank.device()),
            None => blank,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layer::ConvLayer;
    use crate::{Kernels, Processor};

    #[test]
    fn a_layer_answers_within_a_hundredth_of_what_it_did() {
        let device = Processor::Flex.device();
        let layer = || ConvLayer::new(3, 16, 8, &device);
        let (original, blank) = (layer(), layer());
        let restored = dequantised(blank, &quantised(&original)).unwrap();
        let noise = ridgeline_terrain::Seed::new(1).white_noise([400, 16]);
        let input = Tensor::from_data(TensorData::new(noise.into_cells(), [1, 20, 20, 16]), &device);
        let [before, after] = [original, restored].map(|layer| layer.forward(input.clone(), Kernels::Stock));
        let rms = |values: Tensor<4>| values.square().mean().sqrt().into_scalar::<f32>();
        assert!(rms(after - before.clone()) < 0.01 * rms(before));
    }

    #[test]
    fn too_few_bytes_and_too_many_are_refused() {
        let layer = ConvLayer::new(1, 2, 2, &Processor::Flex.device());
        let bytes = quantised(&layer);
        let damaged = [bytes[1..].to_vec(), [&bytes[..], &[0]].concat()];
        assert!(damaged.iter().all(|bytes| dequantised(layer.clone(), bytes).is_none()));
    }
}
