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
    /// burn-wgpu, on the graphics card.
    #[cfg(feature = "gpu")]
    Wgpu,
}

impl Processor {
    /// Every processor in this build.
    pub const ALL: &[Self] = &[
        Self::Flex,
        Self::Ndarray,
        #[cfg(feature = "gpu")]
        Self::Wgpu,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flex => "flex",
            Self::Ndarray => "ndarray",
            #[cfg(feature = "gpu")]
            Self::Wgpu => "wgpu",
        }
    }

    /// burn's handle for it.
    pub fn device(self) -> Device {
        match self {
            Self::Flex => Device::flex(),
            #[expect(deprecated, reason = "a second backend checks the first")]
            Self::Ndarray => Device::ndarray(),
            #[cfg(feature = "gpu")]
            Self::Wgpu => Device::wgpu(Default::default()),
        }
    }

    /// The fastest kernels that it has.
    pub fn kernels(self) -> Kernels {
        match self {
            Self::Flex | Self::Ndarray => Kernels::Fused,
            #[cfg(feature = "gpu")]
            Self::Wgpu => Kernels::Stock,
        }
    }
}
