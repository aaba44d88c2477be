//! What the ground is drawn with: a mode and a palette.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use crate::{Climate, Palette};

/// What the ground is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Materials, trees, water and haze.
    #[default]
    Natural,
    /// One matt colour, which shows the shapes alone.
    Clay,
    /// Tints and lines of equal height.
    Contours,
    /// The edges of the mesh's triangles.
    Wireframe,
}

impl Mode {
    /// Every mode, the default first.
    pub const ALL: [Self; 4] = [Self::Natural, Self::Clay, Self::Contours, Self::Wireframe];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Natural => "natural",
            Self::Clay => "clay",
            Self::Contours => "contours",
            Self::Wireframe => "wireframe",
        }
    }
}

/// What a scene is drawn with. Changing it costs no more than a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// Natural, or one of the plain modes.
    pub mode: Mode,
    /// The colours and the height bands of [`Mode::Natural`].
    pub palette: Palette,
}

impl From<Climate> for Paint {
    fn from(climate: Climate) -> Self {
        Self { mode: Mode::Natural, palette: climate.palette() }
    }
}

/// The shader's `Paint`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PaintUniform {
    colours: [Vec4; 6],
    numbers: [f32; 5],
    mode: u32,
    padding: [u32; 2],
}

impl From<Paint> for PaintUniform {
    fn from(Paint { mode, palette }: Paint) -> Self {
        let Palette { tree_line, snow_line, banding, tree_height_m, woodland, .. } = palette;
        Self {
            colours: palette.colours(),
            numbers: [tree_line, snow_line, banding, tree_height_m, woodland],
            mode: mode as u32,
            padding: [0; 2],
        }
    }
}
