//! The kinds of file that hold exported heights.

use std::path::Path;

use crate::extension;

/// What a file's extension asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// Grey, of 16 bits or 8.
    Png,
    /// `f32` metres, with GeoTIFF tags.
    Tiff,
    /// `f32` metres.
    Exr,
    /// Little-endian `u16` with no header.
    Raw16,
    /// Little-endian `f32` metres with no header.
    Raw32,
    /// 8-bit grey.
    Bmp,
    /// A textured mesh.
    Glb,
    /// A mesh.
    Obj,
}

impl ExportFormat {
    /// Every extension, in the order to offer them.
    pub const EXTENSIONS: &[&str] = &["png", "tif", "exr", "r16", "raw", "r32", "bmp", "glb", "obj"];

    /// The format that a file's extension asks for. Ask before building what is to go in it.
    pub fn of(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" => Some(Self::Png),
            "tif" | "tiff" => Some(Self::Tiff),
            "exr" => Some(Self::Exr),
            "r16" | "raw" => Some(Self::Raw16),
            "r32" => Some(Self::Raw32),
            "bmp" => Some(Self::Bmp),
            "glb" => Some(Self::Glb),
            "obj" => Some(Self::Obj),
            _ => None,
        }
    }

    /// What a file of this kind holds.
    pub fn description(self) -> &'static str {
        match self {
            Self::Png => "grey picture",
            Self::Tiff => "GeoTIFF of 32-bit metres",
            Self::Exr => "32-bit metres",
            Self::Raw16 => "16-bit, no header",
            Self::Raw32 => "32-bit metres, no header",
            Self::Bmp => "8-bit grey picture",
            Self::Glb => "textured mesh",
            Self::Obj => "mesh",
        }
    }

    /// Whether it holds triangles.
    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Glb | Self::Obj)
    }

    /// Whether it holds levels from black to white, and not metres.
    pub(super) fn has_levels(self) -> bool {
        matches!(self, Self::Png | Self::Raw16 | Self::Bmp)
    }

    /// Whether it has nowhere to keep its scale.
    pub(super) fn needs_sidecar(self) -> bool {
        matches!(self, Self::Raw16 | Self::Raw32 | Self::Bmp)
    }
}

/// `a, b or c`, each after a dot.
pub(super) fn listed(extensions: &[&str]) -> String {
    match extensions {
        [others @ .., last] if !others.is_empty() => format!(".{} or .{last}", others.join(", .")),
        _ => format!(".{}", extensions.concat()),
    }
}
