//! What each engine expects.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::{ExportFormat, Extra, Picture};
use crate::Tiling;
use crate::scale::{Scale, tidy};

/// Terrain3D clamps its vertex spacing to this.
pub(super) const TERRAIN_3D_SPACINGS_M: RangeInclusive<f64> = 0.25..=100.0;
/// Its world is 32 regions of this many samples a side, with the origin in the middle.
const TERRAIN_3D_REGION: usize = 256;

/// A program to export for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// A landscape, with a weight map for each layer.
    Unreal,
    /// A terrain, with a splat map.
    Unity,
    /// A scene, and heights for the Terrain3D and HTerrain add-ons.
    Godot,
    /// A scene for Ridgeline's add-on, and a displacement map or a mesh.
    Blender,
    /// Cities: Skylines.
    Skylines,
    /// Cities: Skylines II.
    Skylines2,
}

/// Something to type into an engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// What the engine calls it.
    pub label: &'static str,
    /// A number, or the name of a choice.
    pub value: Value,
}

impl Number {
    /// Its name in the JSON file.
    pub(super) fn key(&self) -> String {
        self.label.to_lowercase().replace([' ', '-'], "_")
    }

    /// The value as it is typed.
    pub fn text(&self) -> String {
        let number = self.value.as_f64().map(|number| number.to_string());
        number.unwrap_or_else(|| self.value.as_str().unwrap_or_default().into())
    }
}

/// The box that a game puts every map in.
#[derive(Clone, Copy)]
pub(super) struct GameWorld {
    pub(super) side_m: f32,
    /// The height of white, black being 0.
    pub(super) top_m: f32,
    /// Where the sea is put, if the game has a place for it.
    pub(super) sea_m: Option<f32>,
}

/// How land gets into the fixed range of a game's heights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// It is lowered and squeezed only if some would be lost otherwise.
    #[default]
    IfNeeded,
    /// It is lowered to the game's floor or sea, and squeezed if that is not enough.
    Always,
    /// It keeps its heights, and what is past the range is cut off.
    Clip,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 6] =
        [Self::Unreal, Self::Unity, Self::Godot, Self::Blender, Self::Skylines, Self::Skylines2];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Unreal => ("unreal", "Unreal"),
            Self::Unity => ("unity", "Unity"),
            Self::Godot => ("godot", "Godot"),
            Self::Blender => ("blender", "Blender"),
            Self::Skylines => ("skylines", "Cities: Skylines"),
            Self::Skylines2 => ("skylines2", "Cities: Skylines II"),
        }
    }

    /// The extensions that it takes, the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Unreal => &["png", "r16", "raw"],
            Self::Unity => &["raw", "r16"],
            Self::Godot => &["exr"],
            Self::Blender => &["exr", "glb", "obj"],
            Self::Skylines | Self::Skylines2 => &["png"],
        }
    }

    /// The sides of the squares that it takes, rising. With none listed, it takes any size and shape.
    pub fn sides(self) -> &'static [usize] {
        match self {
            Self::Unreal => &[505, 1009, 2017, 4033, 8129],
            Self::Unity => &[33, 65, 129, 257, 513, 1025, 2049, 4097],
            Self::Godot => {
                &[32, 64, 65, 128, 129, 256, 257, 512, 513, 1024, 1025, 2048, 2049, 4096, 4097, 8192]
            }
            Self::Blender => &[],
            Self::Skylines => &[1081],
            Self::Skylines2 => &[4096],
        }
    }

    /// Each way that it takes a map in these columns and rows of `tiles`.
    pub(super) fn tilings(self, tiles: [usize; 2]) -> impl Iterator<Item = Tiling> {
        self.sides().iter().filter_map(move |&side| {
            let is_terrain_3d = self == Self::Godot && side.is_power_of_two();
            let tiling =
                Tiling { tiles, tile_size: [side; 2], shares_edges: !is_terrain_3d && self != Self::Unreal };
            // A smaller tile would wipe out its neighbour in their region.
            (!is_terrain_3d || tiles == [1, 1] || side >= TERRAIN_3D_REGION).then_some(tiling)
        })
    }

    /// Whether the game fixes the map's extent and range, so that there is one tile and heights may clip.
    pub fn has_fixed_world(self) -> bool {
        self.world().is_some()
    }

    pub(super) fn world(self) -> Option<GameWorld> {
        match self {
            Self::Skylines => Some(GameWorld { side_m: 17_280.0, top_m: 65_535.0 / 64.0, sea_m: Some(40.0) }),
            Self::Skylines2 => Some(GameWorld { side_m: 14_336.0, top_m: 4096.0, sea_m: None }),
            _ => None,
        }
    }

    pub(super) fn extras(self) -> Vec<Extra> {
        match self {
            Self::Unreal => vec![Extra::Layers],
            Self::Unity => vec![Extra::Picture(Picture::Splat)],
            Self::Godot | Self::Blender => vec![Extra::Picture(Picture::Colour), Extra::Layers, Extra::Scene],
            Self::Skylines | Self::Skylines2 => Vec::new(),
        }
    }

    /// What to type in for each tile, which has `scale`.
    pub(super) fn numbers(self, format: ExportFormat, tiling: Tiling, scale: &Scale) -> Vec<Number> {
        let size = tiling.tile_size;
        let number = |label, number: f64| Number { label, value: tidy(number).into() };
        let count = |label, count: usize| Number { label, value: count.into() };
        let choice = |label, choice: &str| Number { label, value: choice.into() };
        let [min_m, max_m, sea_m] = [scale.min_m, scale.max_m, scale.sea_level_m].map(f64::from);
        let [width_m, length_m] = scale.extent_m.sides_m().to_array().map(f64::from);
        let (across_m, down_m) = (width_m / (size[0] - 1) as f64, length_m / (size[1] - 1) as f64);
        let far_m = far_m(tiling.size(), [across_m, down_m]);
        let spacing = |[both, across, down]: [&'static str; 3], per_m: f64| {
            if (across_m / down_m - 1.0).abs() < 1e-5 {
                vec![number(both, per_m * across_m)]
            } else {
                vec![number(across, per_m * across_m), number(down, per_m * down_m)]
            }
        };
        match self {
            Self::Unreal => {
                let z_scale = (max_m - min_m) * 100.0 / 512.0;
                let mut numbers = spacing(["XY scale", "X scale", "Y scale"], 100.0);
                numbers.extend([
                    number("Z scale", z_scale),
                    number("Z location", 100.0 * min_m + 256.0 * z_scale),
                    number("Sea Z", 100.0 * sea_m),
                ]);
                numbers
            }
            Self::Unity => vec![
                count("Resolution", size[0]),
                choice("Depth", "Bit 16"),
                choice("Byte order", "Windows"),
                number("Terrain width", width_m),
                number("Terrain length", length_m),
                number("Terrain height", max_m - min_m),
                number("Position Y", min_m),
            ],
            Self::Godot if tiling.shares_edges => {
                let mut numbers = spacing(["Vertex spacing", "Vertex spacing X", "Vertex spacing Z"], 1.0);
                numbers.extend([
                    number("Import scale", 1.0),
                    number("Camera far", far_m),
                    choice("Add-on", "HTerrain"),
                ]);
                numbers
            }
            Self::Godot => {
                let (shown, half_world) = (terrain_3d_scale(across_m.max(down_m)), 16 * TERRAIN_3D_REGION);
                let is_large = tiling.size().iter().any(|&samples| samples > half_world);
                let mut numbers = spacing(["Vertex spacing", "Vertex spacing X", "Vertex spacing Z"], shown);
                numbers.splice(
                    ..0,
                    (numbers.len() > 1).then(|| number("Vertex spacing", shown * across_m.max(down_m))),
                );
                numbers.extend([
                    number("Import scale", shown),
                    number("Import position", if is_large { -(half_world as f64) } else { 0.0 }),
                    number("Camera far", (shown * far_m).round()),
                    choice("Add-on", "Terrain3D"),
                ]);
                numbers
            }
            Self::Blender => {
                // The default of 1 km would hide most of the map.
                let clip_end = number("Clip end", far_m);
                let displacement = [
                    number("Size X", width_m),
                    number("Size Y", length_m),
                    count("X subdivisions", size[0] - 1),
                    count("Y subdivisions", size[1] - 1),
                    number("Strength", 1.0),
                    number("Midlevel", 0.0),
                ];
                displacement.into_iter().filter(|_| !format.is_mesh()).chain([clip_end]).collect()
            }
            Self::Skylines | Self::Skylines2 => {
                let in_game = |world: GameWorld| {
                    let sea = (sea_m - min_m) / (max_m - min_m) * f64::from(world.top_m);
                    let sea = (sea.max(0.0) * 100.0).round() / 100.0;
                    [
                        number("Map size", world.side_m.into()),
                        number("Height scale", world.top_m.round().into()),
                        number("Sea level", sea),
                    ]
                };
                self.world().into_iter().flat_map(in_game).collect()
            }
        }
    }
}

/// How far a camera must see, to take in a map of `size` samples that are `cell_m` apart.
pub(super) fn far_m(size: [usize; 2], cell_m: [f64; 2]) -> f64 {
    (4.0 * ((size[0] - 1) as f64 * cell_m[0]).max((size[1] - 1) as f64 * cell_m[1])).round()
}

/// How many times its true size a map of `cell_m` must be, for Terrain3D to take its spacing.
pub(super) fn terrain_3d_scale(cell_m: f64) -> f64 {
    cell_m.clamp(*TERRAIN_3D_SPACINGS_M.start(), *TERRAIN_3D_SPACINGS_M.end()) / cell_m
}
