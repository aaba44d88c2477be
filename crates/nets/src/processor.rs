//! Where a network runs.

use burn::tensor::Device;

use crate::Kernels;

/// One of burn's backends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Processor {
    /// burn-flex, on the CPU.
    #[default]
    Flex,
    /// burn-ndarray, on the CPU: slower, and kept as a reference.
    Ndarray,
}

impl Processor {
    /// Every processor in this build.
    pub const ALL: &[Self] = &[Self::Flex, Self::Ndarray];

    /// burn's handle for it.
    pub fn device(self) -> Device {
        match self {
            Self::Flex => Device::flex(),
            #[expect(deprecated, reason = "a second backend checks the first")]
            Self::Ndarray => Device::ndarray(),
        }
    }

    /// The fastest kernels that it has.
    pub fn kernels(self) -> Kernels {
        Kernels::Fused
    }
}
