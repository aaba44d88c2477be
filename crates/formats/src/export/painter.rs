//! Drawing the maps that line up with the heights.

use std::io::{self, Write};
use std::sync::OnceLock;

use glam::Vec3;
use rayon::prelude::*;
use ridgeline_scenery::{Cover, Material, Palette, Runoff, flow, forest_mask, normal, road_mask};
use ridgeline_terrain::{Field, Grid, Terrain};

use super::{Picture, Preset, Sheet};
use crate::png::write_pixels;

/// Draws the pictures of one terrain, and works out what they share when it is first needed.
pub(super) struct Painter<'a> {
    pub(super) terrain: &'a Terrain,
    palette: Palette,
    preset: Option<Preset>,
    runoff: OnceLock<Runoff>,
    cover: OnceLock<Cover<'a>>,
    flow: OnceLock<Field>,
    /// On the samples of the whole export.
    forests: OnceLock<Grid<u8>>,
    roads: OnceLock<Grid<u8>>,
    /// Those of the sheet with this corner, which all of its layers are cut from.
    weights: Option<([usize; 2], Vec<[u8; 6]>)>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(terrain: &'a Terrain, palette: Palette, preset: Option<Preset>) -> Self {
        let (runoff, cover, flow, forests, roads) = Default::default();
        Self { terrain, palette, preset, runoff, cover, flow, forests, roads, weights: None }
    }

    pub(super) fn cover(&self) -> &Cover<'a> {
        self.cover.get_or_init(|| Cover::new(self.terrain, self.runoff(), self.palette))
    }

    pub(super) fn write(&self, picture: Picture, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
        let (terrain, level) = (self.terrain, |share: f32| (255.0 * share + 0.5) as u8);
        let normal = |across| normal(&terrain.ground, across);
        match picture {
            Picture::Normal => {
                // Unreal has it as DirectX does.
                let green = if self.preset == Some(Preset::Unreal) { 1.0 } else { -1.0 };
                write_pixels(sheet, sheet.size, out, |_, across| {
                    let Vec3 { x: east, y: up, z: south } = normal(across);
                    [east, green * south, up].map(|lean| level(0.5 + 0.5 * lean))
                })
            }
            Picture::Slope => write_pixels(sheet, sheet.size, out, |_, across| {
                [level(normal(across).y.min(1.0).acos().to_degrees() / 90.0)]
            }),
            Picture::Flow => {
                let flow = self.flow.get_or_init(|| flow(terrain));
                write_pixels(sheet, sheet.size, out, |_, across| [level(flow.sample(across * flow.span()))])
            }
            Picture::Water => {
                let cover = self.cover();
                write_pixels(sheet, sheet.size, out, |_, across| [level(cover.water(across))])
            }
            Picture::Colour => {
                let cover = self.cover();
                write_pixels(sheet, sheet.size, out, |_, across| cover.colour(across))
            }
            Picture::Splat => {
                let cover = self.cover();
                write_pixels(sheet, self.weights_size(sheet), out, |_, across| {
                    let [grass, forest, sand, rock, snow, _] = cover.weights(across);
                    [grass + forest, rock, sand, snow]
                })
            }
            Picture::Forests => write_mask(
                self.forests.get_or_init(|| forest_mask(terrain, sheet.whole_m.size())),
                sheet,
                out,
            ),
            Picture::Roads => {
                write_mask(self.roads.get_or_init(|| road_mask(terrain, sheet.whole_m.size())), sheet, out)
            }
        }
    }

    /// A picture has four channels, so the fifth weight needs another.
    pub(super) fn write_second_splat(&self, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
        let (cover, has_roads) = (self.cover(), !self.terrain.dressing.roads.is_empty());
        write_pixels(sheet, self.weights_size(sheet), out, |_, across| {
            [if has_roads { cover.weights(across)[Material::Road as usize] } else { 0 }, 0, 0, 0]
        })
    }

    /// Unity takes weights only in powers of two, which is a sample less than its heights.
    fn weights_size(&self, sheet: &Sheet<'_>) -> [usize; 2] {
        sheet.size.map(|samples| samples - usize::from(self.preset == Some(Preset::Unity)))
    }

    pub(super) fn write_layer(
        &mut self,
        material: Material,
        sheet: &Sheet<'_>,
        out: impl Write,
    ) -> io::Result<()> {
        let (size, weights) = (self.weights_size(sheet), self.weights(sheet)?);
        write_pixels(sheet, size, out, |pixel, _| [weights[pixel][material as usize]])
    }

    pub(super) fn runoff(&self) -> &Runoff {
        self.runoff.get_or_init(|| Runoff::of(self.terrain))
    }

    fn weights(&mut self, sheet: &Sheet<'_>) -> io::Result<&[[u8; 6]]> {
        let weights = match self.weights.take() {
            Some((corner, weights)) if corner == sheet.corner => weights,
            _ => {
                let (cover, size @ [columns, rows]) = (self.cover(), self.weights_size(sheet));
                let mut weights = vec![[0; 6]; columns * rows];
                weights.par_chunks_mut(columns).enumerate().try_for_each(|(y, row)| {
                    for (x, weights) in row.iter_mut().enumerate() {
                        *weights = cover.weights(sheet.across_picture(size, x, y));
                    }
                    sheet.reach(0.0)
                })?;
                weights
            }
        };
        Ok(&self.weights.insert((sheet.corner, weights)).1)
    }
}

fn write_mask(mask: &Grid<u8>, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
    write_pixels(sheet, sheet.size, out, |_, across| [mask[mask.cell_at(across * mask.span())]])
}
