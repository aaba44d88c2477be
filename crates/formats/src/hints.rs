//! What the user can say of a file.

use crate::{Encoding, LengthUnit, MapUnit};

/// What the user knows of a file. It overrules the file; whatever is left out is read or guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hints {
    /// How a picture's colours stand for heights.
    pub encoding: Option<Encoding>,
    /// The `[columns, rows]` of a raw file. With it, a file of any name is read as one.
    pub raw_size: Option<[usize; 2]>,
    /// What each sample of a raw file is.
    pub raw_type: Option<SampleType>,
    /// The byte order of a raw file.
    pub byte_order: Option<ByteOrder>,
    /// What the stored numbers count.
    pub height_unit: Option<LengthUnit>,
    /// What the coordinates count.
    pub map_unit: Option<MapUnit>,
    /// Which samples are missing, besides those that the file marks.
    pub no_data: Option<NoData>,
}

/// The user's word on markers that a file does not declare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoData {
    /// It has none.
    Absent,
    /// This stored number is one.
    Marker(f32),
}

/// Which end of a number comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ByteOrder {
    /// 0x1234 is `34 12`. Unity calls it Windows.
    #[default]
    Little,
    /// 0x1234 is `12 34`. Unity calls it Mac.
    Big,
}

impl ByteOrder {
    /// Both orders.
    pub const ALL: [Self; 2] = [Self::Little, Self::Big];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Little => "little",
            Self::Big => "big",
        }
    }
}

/// What one sample of a file with no header is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are Rust's own names")]
pub enum SampleType {
    U8,
    U16,
    I16,
    U32,
    I32,
    F32,
    F64,
}

impl SampleType {
    /// Every type.
    pub const ALL: [Self; 7] = [Self::U8, Self::U16, Self::I16, Self::U32, Self::I32, Self::F32, Self::F64];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        ["u8", "u16", "i16", "u32", "i32", "f32", "f64"][self as usize]
    }

    pub(crate) fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }
}
