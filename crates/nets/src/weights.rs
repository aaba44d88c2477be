//! The weights files of all the networks but the generator.

use burn::module::Module;
use burn::store::{ModuleRecord, RecordError};
use burn::tensor::Bytes;

/// Bytes that are not the weights of the network that was asked for.
#[derive(Debug, thiserror::Error)]
#[error("the {network} weights cannot be used ({cause}); make them again with `ridgeline train {network}`")]
pub struct WeightsError {
    network: &'static str,
    cause: RecordError,
}

/// `blank` with the values in a burnpack file. `network` is its name on the command line.
pub(crate) fn load<M: Module>(network: &'static str, blank: M, weights: &[u8]) -> Result<M, WeightsError> {
    ModuleRecord::from_bytes(Bytes::from_bytes_vec(weights.to_vec()))
        .and_then(|record| blank.try_load_record(record))
        .map_err(|cause| WeightsError { network, cause })
}

pub(crate) fn save(network: &'static str, module: &impl Module) -> Result<Vec<u8>, WeightsError> {
    let bytes = module.clone().into_record().into_bytes();
    bytes.map(|bytes| bytes.to_vec()).map_err(|cause| WeightsError { network, cause })
}
