//! What the user is told about a map that was read.

use std::fmt;

use crate::{ByteOrder, Encoding};

/// Something that was repaired or assumed to turn a map into ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// This many samples had no height.
    FilledVoids(usize),
    /// The file gives no distances, so its longer side is taken to be this many metres.
    AssumedExtent(f32),
    /// The file gives no heights, so black and white are taken to be these, in metres.
    AssumedRange([f32; 2]),
    /// The file's floats have no unit, and are taken as they are.
    AssumedMetres,
    /// A terrain.party README gave the scale, in which black and white are these metres.
    ScaledByReadme([f32; 2]),
    /// A file with no header was read as `[columns, rows]` samples in this order.
    Raw([usize; 2], ByteOrder),
    /// The colours were read as packed heights.
    Decoded(Encoding),
    /// The picture has only 256 levels.
    EightBit,
    /// The picture is not grey.
    Coloured,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FilledVoids(count) => write!(out, "filled {count} no-data samples from their surroundings"),
            Self::AssumedExtent(extent_m) => write!(out, "no size is stored; assuming {extent_m} m across"),
            Self::AssumedRange([black_m, white_m]) => {
                write!(out, "no heights are stored; assuming black is {black_m} m and white is {white_m} m")
            }
            Self::AssumedMetres => write!(out, "no unit is stored; assuming that its numbers are metres"),
            Self::ScaledByReadme([black_m, white_m]) => {
                write!(
                    out,
                    "by its terrain.party README, black is {black_m:.0} m and white is {white_m:.0} m"
                )
            }
            Self::Raw([columns, rows], order) => {
                write!(out, "it has no header; read as {columns}x{rows}, {}-endian", order.name())
            }
            Self::Decoded(encoding) => write!(out, "its colours are read as {} heights", encoding.name()),
            Self::EightBit => write!(out, "8-bit heights show terraces unless they are smoothed"),
            Self::Coloured => write!(out, "the picture is in colour; its brightness is read as height"),
        }
    }
}
