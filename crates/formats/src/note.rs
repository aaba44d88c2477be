//! What the user is told about a map that was read, or is asked.

use std::fmt;

use crate::{ByteOrder, Encoding, LengthUnit, MapUnit, SampleType, Spikes};

/// Something that was repaired or assumed to turn a map into ground.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// This many samples had no height.
    FilledVoids(usize),
    /// This stored number is taken for no-data, though the file does not say so.
    AssumedMarker(f32),
    /// This many transparent pixels border on low ground, and are taken as black.
    TransparentSea(usize),
    /// This many transparent pixels are taken as no-data.
    TransparentVoids(usize),
    /// Lone samples stand far off their neighbours.
    Spikes(Spikes),
    /// The file gives no distances, so its longer side is taken to be this many metres.
    AssumedExtent(f32),
    /// The file's coordinates have no unit, and are taken to be in this one.
    AssumedMapUnit(MapUnit),
    /// The file gives no heights, so black and white are taken to be these, in metres.
    AssumedRange([f32; 2]),
    /// The file's numbers have no unit, and are taken as they are.
    AssumedMetres,
    /// The file's heights have no unit, and are taken to be in that of its distances.
    HeightsAsDistances(LengthUnit),
    /// A terrain.party README gave the scale, in which black and white are these metres.
    ScaledByReadme([f32; 2]),
    /// An export is no longer of the shape that it was written in.
    Cropped,
    /// A file with no header was read as `[columns, rows]` such samples in this order.
    Raw([usize; 2], SampleType, ByteOrder),
    /// The colours were read as packed heights.
    Decoded(Encoding),
    /// Of several channels, bands, columns or files, this one was read.
    Picked(String),
    /// This many files were joined.
    Joined(usize),
    /// Tiles with no coordinates fit only if y is counted from the south.
    TilesRunNorth,
    /// A table with no header can only be of latitudes, longitudes and heights, in that order.
    LatitudeFirst,
    /// The file of this name goes with the map, but is damaged or cannot be opened.
    IgnoredCompanion(String),
    /// The `.prj` file names no system that is known.
    UnknownSystem,
    /// The projection is a rare one, whose coordinates are taken for distances on the ground.
    UnknownStretch,
    /// The picture has only 256 levels.
    EightBit,
    /// Those terraces were taken out.
    Smoothed,
    /// The picture is not grey.
    Coloured,
}

/// Two readings that are about as likely. The map has one of them, which only the user can confirm.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Placed whole numbers run up to this, as a picture's levels do.
    LevelsOrHeights(f32),
    /// Heights with no unit run up to this, which is above any on Earth in metres.
    TooHigh(f32),
    /// The file gives its heights a unit of this name.
    UnknownUnit(String),
    /// Cells of this size with no unit.
    DegreesOrMetres(f64),
    /// An export has fewer samples than it was written with, in the same shape.
    CroppedOrShrunk,
    /// The picture has many hues.
    ColourRamp,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FilledVoids(count) => write!(out, "filled {count} no-data samples from their surroundings"),
            Self::AssumedMarker(marker) => write!(out, "assuming that {marker} marks missing ground"),
            Self::TransparentSea(count) => {
                write!(
                    out,
                    "{count} transparent pixels border on low ground, and are read as black, the lowest"
                )
            }
            Self::TransparentVoids(count) => write!(out, "{count} transparent pixels are read as no-data"),
            Self::Spikes(Spikes { count, worst: (column, row), worst_m }) => write!(
                out,
                "it has {count} lone spike{}; the worst, at column {column} and row {row}, is {:.0} m {} its neighbours",
                if *count == 1 { "" } else { "s" },
                worst_m.abs(),
                if *worst_m > 0.0 { "above" } else { "below" }
            ),
            Self::AssumedExtent(extent_m) => write!(out, "no size is stored; assuming {extent_m} m across"),
            Self::AssumedMapUnit(unit) => {
                write!(out, "its coordinates have no unit; assuming {}", unit.title())
            }
            Self::AssumedRange([black_m, white_m]) => {
                write!(out, "no heights are stored; assuming black is {black_m} m and white is {white_m} m")
            }
            Self::AssumedMetres => write!(out, "its heights have no unit; assuming metres"),
            Self::HeightsAsDistances(unit) => {
                write!(out, "its heights have no unit; assuming {}, as its distances are", unit.title())
            }
            Self::ScaledByReadme([black_m, white_m]) => {
                write!(
                    out,
                    "by its terrain.party README, black is {black_m:.0} m and white is {white_m:.0} m"
                )
            }
            Self::Cropped => {
                write!(out, "its shape has changed since its export; assuming that it was cropped")
            }
            Self::Raw([columns, rows], kind, order) => {
                write!(out, "it has no header; read as {columns}x{rows} of {}", kind.name())?;
                if kind.bytes() > 1 { write!(out, ", {}-endian", order.name()) } else { Ok(()) }
            }
            Self::Decoded(encoding) => write!(out, "its colours are read as {} heights", encoding.name()),
            Self::Picked(part) => write!(out, "reading {part} as the heights"),
            Self::Joined(count) => write!(out, "joined {count} tiles"),
            Self::TilesRunNorth => write!(out, "by their edges, the tiles count y from the south"),
            Self::LatitudeFirst => {
                write!(out, "its columns have no names; assuming latitude, longitude, height")
            }
            Self::IgnoredCompanion(name) => write!(out, "{name} beside it cannot be read, and is ignored"),
            Self::UnknownSystem => write!(out, "the projection in its .prj is not known, and is not kept"),
            Self::UnknownStretch => {
                write!(out, "its projection is a rare one; assuming that it does not stretch the ground")
            }
            Self::EightBit => write!(out, "8-bit heights show terraces unless they are smoothed"),
            Self::Smoothed => write!(out, "the terraces of its 8-bit heights were smoothed"),
            Self::Coloured => write!(out, "the picture is in colour; its brightness is read as height"),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LevelsOrHeights(most) => {
                write!(
                    out,
                    "its numbers run up to {most} with no unit, so they may be a picture's levels or heights"
                )
            }
            Self::TooHigh(most) => {
                write!(out, "its heights run up to {most} with no unit, which in metres is above Everest")
            }
            Self::UnknownUnit(name) => {
                write!(out, "its heights are in “{name:.40}”, which is no known unit of length")
            }
            Self::DegreesOrMetres(step) => {
                write!(out, "its cells are {step} wide with no unit, which may be degrees or metres")
            }
            Self::CroppedOrShrunk => {
                write!(out, "it has been cropped or shrunk since its export, so its size is unknown")
            }
            Self::ColourRamp => write!(
                out,
                "it has many hues, as a colour ramp or a photograph has, so its brightness is unlikely to be its height"
            ),
        }
    }
}
