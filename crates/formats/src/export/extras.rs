//! The maps that line up with the heights.

use std::io::{self, Write};
use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use ridgeline_scenery::{Cover, Material, Palette, River, Runoff, flow, forest_mask, normal, road_mask};
use ridgeline_terrain::{Field, Grid, Terrain};
use serde_json::json;

use super::Sheet;
use crate::png::write_pixels;

/// Something to write beside the heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`description` has them")]
pub enum Extra {
    Normal,
    Slope,
    Flow,
    Water,
    Colour,
    Splat,
    Layers,
    Rivers,
    Forests,
    Roads,
    Objects,
}

impl Extra {
    /// Every extra.
    pub const ALL: [Self; 11] = [
        Self::Normal,
        Self::Slope,
        Self::Flow,
        Self::Water,
        Self::Colour,
        Self::Splat,
        Self::Layers,
        Self::Rivers,
        Self::Forests,
        Self::Roads,
        Self::Objects,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What its files hold.
    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Normal => ("normal", "Which way the ground faces: red is east and blue is up"),
            Self::Slope => ("slope", "Black is level and white is vertical"),
            Self::Flow => ("flow", "Brighter where more land drains through"),
            Self::Water => ("water", "White on the sea, lakes and rivers"),
            Self::Colour => ("colour", "The 3D view's colours, without its light"),
            Self::Splat => {
                ("splat", "The weights of grass, rock, sand and snow in red, green, blue and alpha")
            }
            Self::Layers => ("layers", "A grey map each of grass, forest, sand, rock and snow"),
            Self::Rivers => ("rivers", "Lines with heights and widths, as GeoJSON"),
            Self::Forests => ("forests", "White under the trees that were placed"),
            Self::Roads => ("roads", "White on the roads"),
            Self::Objects => ("objects", "Where each tree, house and model stands, as CSV and JSON"),
        }
    }

    /// Its pictures for each tile.
    pub(super) fn pictures(self) -> Vec<Picture> {
        match self {
            Self::Normal => vec![Picture::Normal],
            Self::Slope => vec![Picture::Slope],
            Self::Flow => vec![Picture::Flow],
            Self::Water => vec![Picture::Water],
            Self::Colour => vec![Picture::Colour],
            Self::Splat => vec![Picture::Splat],
            Self::Layers => Material::ALL.map(Picture::Layer).into(),
            Self::Forests => vec![Picture::Forests],
            Self::Roads => vec![Picture::Roads],
            Self::Rivers | Self::Objects => Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Picture {
    Normal,
    Slope,
    Flow,
    Water,
    Colour,
    Splat,
    Layer(Material),
    Forests,
    Roads,
}

impl Picture {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Normal => Extra::Normal.name(),
            Self::Slope => Extra::Slope.name(),
            Self::Flow => Extra::Flow.name(),
            Self::Water => Extra::Water.name(),
            Self::Colour => Extra::Colour.name(),
            Self::Splat => Extra::Splat.name(),
            Self::Layer(material) => material.name(),
            Self::Forests => Extra::Forests.name(),
            Self::Roads => Extra::Roads.name(),
        }
    }
}

/// Draws the pictures of one terrain, and works out what they share when it is first needed.
pub(super) struct Painter<'a> {
    pub(super) terrain: &'a Terrain,
    palette: Palette,
    /// As DirectX has it.
    green_is_south: bool,
    runoff: OnceLock<Runoff>,
    cover: OnceLock<Cover<'a>>,
    flow: OnceLock<Field>,
    /// On the samples of the whole export.
    forests: OnceLock<Grid<u8>>,
    roads: OnceLock<Grid<u8>>,
    /// Those of the sheet with this corner, which all of its layers are cut from.
    weights: Option<([usize; 2], Vec<[u8; 5]>)>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(terrain: &'a Terrain, palette: Palette, green_is_south: bool) -> Self {
        let (runoff, cover, flow, forests, roads) = Default::default();
        Self { terrain, palette, green_is_south, runoff, cover, flow, forests, roads, weights: None }
    }

    pub(super) fn cover(&self) -> &Cover<'a> {
        self.cover.get_or_init(|| Cover::new(self.terrain, self.runoff(), self.palette))
    }

    pub(super) fn write(&mut self, picture: Picture, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
        let (terrain, level) = (self.terrain, |share: f32| (255.0 * share + 0.5) as u8);
        let normal = |across| normal(&terrain.ground, across);
        match picture {
            Picture::Normal => {
                let green = if self.green_is_south { 1.0 } else { -1.0 };
                write_pixels(sheet, 1, out, |_, across| {
                    let Vec3 { x: east, y: up, z: south } = normal(across);
                    [east, green * south, up].map(|lean| level(0.5 + 0.5 * lean))
                })
            }
            Picture::Slope => write_pixels(sheet, 1, out, |_, across| {
                [level(normal(across).y.min(1.0).acos().to_degrees() / 90.0)]
            }),
            Picture::Flow => {
                let flow = self.flow.get_or_init(|| flow(terrain));
                write_pixels(sheet, 1, out, |_, across| [level(flow.sample(across * flow.span()))])
            }
            Picture::Water => {
                let cover = self.cover();
                write_pixels(sheet, 1, out, |_, across| [level(cover.water(across))])
            }
            Picture::Colour => {
                let cover = self.cover();
                write_pixels(sheet, 1, out, |_, across| cover.colour(across))
            }
            Picture::Splat => {
                let cover = self.cover();
                write_pixels(sheet, 1, out, |_, across| {
                    let [grass, forest, sand, rock, snow] = cover.weights(across);
                    [grass + forest, rock, sand, snow]
                })
            }
            Picture::Forests | Picture::Roads => {
                let size = sheet.whole_m.size();
                let mask = match picture {
                    Picture::Roads => self.roads.get_or_init(|| road_mask(terrain, size)),
                    _ => self.forests.get_or_init(|| forest_mask(terrain, size)),
                };
                write_pixels(sheet, 1, out, |_, across| [mask[mask.cell_at(across * mask.span())]])
            }
            Picture::Layer(material) => {
                let weights = self.weights(sheet)?;
                write_pixels(sheet, 1, out, |pixel, _| [weights[pixel][material as usize]])
            }
        }
    }

    /// GeoJSON in the frame of an exported GeoTIFF: metres east and north of the south-west corner, and up.
    pub(super) fn write_rivers(&self, mut out: impl Write) -> io::Result<()> {
        let length_m = self.terrain.ground.extent_m().y;
        let to_the_mm = |metres: f32| (f64::from(metres) * 1000.0).round() / 1000.0;
        write!(out, r#"{{"type": "FeatureCollection", "features": ["#)?;
        for (index, River { points_m, widths_m, is_drawn }) in self.runoff().rivers.iter().enumerate() {
            let line: Vec<_> =
                points_m.iter().map(|at| [at.x, length_m - at.z, at.y].map(to_the_mm)).collect();
            let widths_m: Vec<_> = widths_m.iter().copied().map(to_the_mm).collect();
            let feature = json!({
                "type": "Feature",
                "properties": {"drawn": is_drawn, "widths_m": widths_m},
                "geometry": {"type": "LineString", "coordinates": line},
            });
            write!(out, "{}\n{feature}", if index == 0 { "" } else { "," })?;
        }
        writeln!(out, "\n]}}")
    }

    fn runoff(&self) -> &Runoff {
        self.runoff.get_or_init(|| Runoff::of(self.terrain))
    }

    fn weights(&mut self, sheet: &Sheet<'_>) -> io::Result<&[[u8; 5]]> {
        let weights = match self.weights.take() {
            Some((corner, weights)) if corner == sheet.corner => weights,
            _ => {
                let (cover, [columns, rows]) = (self.cover(), sheet.size);
                let mut weights = vec![[0; 5]; columns * rows];
                weights.par_chunks_mut(columns).enumerate().try_for_each(|(y, row)| {
                    for (x, weights) in row.iter_mut().enumerate() {
                        *weights = cover.weights(sheet.across(Vec2::new(x as f32, y as f32)));
                    }
                    sheet.reach(0.0)
                })?;
                weights
            }
        };
        Ok(&self.weights.insert((sheet.corner, weights)).1)
    }
}
