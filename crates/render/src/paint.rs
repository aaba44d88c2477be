//! What the ground is drawn with: a mode, and the palettes of a painting.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use crate::{Climate, Painting, Palette};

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

/// The shader's `Paints`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Paints {
    palettes: [[Vec4; 8]; 1 + Climate::ALL.len()],
    mode: [u32; 4],
}

impl Paints {
    pub(crate) fn of(painting: &Painting, mode: Mode) -> Self {
        let palette = |index: usize| {
            let palette =
                index.checked_sub(1).map_or(painting.palette, |climate| Climate::ALL[climate].palette());
            let Palette { tree_line, snow_line, banding, tree_height_m, woodland, .. } = palette;
            let [meadow, upland, forest, rock, strata, sand] = palette.colours();
            [
                meadow,
                upland,
                forest,
                rock,
                strata,
                sand,
                Vec4::new(tree_line, snow_line, banding, tree_height_m),
                Vec4::splat(woodland),
            ]
        };
        Self { palettes: std::array::from_fn(palette), mode: [mode as u32; 4] }
    }
}
