//! Drawing the maps that line up with the heights.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use ridgeline_scenery::{
    Cover, MOST_LAYERS, Materials, Painting, Runoff, Soil, flow, forest_mask, road_mask,
};
use ridgeline_terrain::{Cancelled, Field, Footprint, Grid, Land, Patch, Progress, Terrain, size_for};

use super::{Picture, Preset};
use crate::png::write_pixels;
use crate::sheet::Sheet;

/// Along the longer side of the copies of the whole map that the lie of the land and the flow are found on.
const OVERVIEW_SAMPLES: usize = 1025;
const FLOW_SAMPLES: usize = 4097;

/// What all the tiles of one export share. Each part is worked out when it is first needed.
pub(super) struct Maps<'a> {
    land: &'a dyn Land,
    whole: Footprint,
    painting: Arc<Painting>,
    preset: Option<Preset>,
    /// Along the longer side of the whole map, at the export's spacing.
    samples: usize,
    /// A small window does not pay for the flow of a large map.
    flow_samples: usize,
    progress: Progress,
    cover: OnceCell<Result<(Cover, Terrain), Cancelled>>,
    flow: OnceCell<Result<Field, Cancelled>>,
}

/// Draws the pictures of one tile.
pub(super) struct Painter<'a> {
    maps: &'a Maps<'a>,
    ground: &'a Patch,
    materials: OnceCell<Materials<'a>>,
    /// What all of its layers are cut from.
    weights: OnceCell<Vec<u8>>,
}

impl<'a> Maps<'a> {
    pub(super) fn new(
        land: &'a dyn Land,
        whole: &Footprint,
        painting: Arc<Painting>,
        preset: Option<Preset>,
        progress: &Progress,
    ) -> Self {
        let samples = (land.extent_m().as_dvec2() / whole.spacing_m).max_element().round() as usize + 1;
        let flow_samples = whole.size[0].max(whole.size[1]).clamp(OVERVIEW_SAMPLES, FLOW_SAMPLES);
        let (cover, flow) = Default::default();
        Self {
            land,
            whole: *whole,
            painting,
            preset,
            samples,
            flow_samples,
            progress: progress.part(0.0..0.0),
            cover,
            flow,
        }
    }

    pub(super) fn painter(&'a self, ground: &'a Patch) -> Painter<'a> {
        Painter { maps: self, ground, materials: OnceCell::new(), weights: OnceCell::new() }
    }

    fn overview(&self, most_samples: usize) -> Footprint {
        Footprint::whole(self.land.extent_m(), size_for(self.land.extent_m(), self.samples.min(most_samples)))
    }

    fn cover(&self) -> io::Result<&(Cover, Terrain)> {
        let cover = self.cover.get_or_init(|| {
            let overview = self.land.terrain(self.overview(OVERVIEW_SAMPLES), &self.progress)?;
            // The masks are drawn where things are, which the overview's square cells may have moved.
            let overview = Terrain {
                rivers: self.land.rivers(&self.whole),
                dressing: self.land.dressing().clone(),
                ..overview
            };
            Ok((Cover::new(&overview, &Runoff::of(&overview), Arc::clone(&self.painting)), overview))
        });
        cover.as_ref().map_err(|&cancelled| io::Error::other(cancelled))
    }

    fn flow_on(&self, footprint: &Footprint) -> io::Result<Field> {
        let overview = self.overview(self.flow_samples);
        let flow = self.flow.get_or_init(|| {
            Ok(flow(&self.land.patch(overview, &self.progress)?.heights_m, self.land.sea_level_m()))
        });
        Ok(flow
            .as_ref()
            .map_err(|&cancelled| io::Error::other(cancelled))?
            .carried_bounded(&overview, footprint))
    }
}

impl<'a> Painter<'a> {
    pub(super) fn materials(&self) -> io::Result<&Materials<'a>> {
        let (cover, overview) = self.maps.cover()?;
        Ok(self.materials.get_or_init(|| {
            cover.on(overview, self.ground, self.maps.land.lakes(&self.ground.footprint).as_ref())
        }))
    }

    pub(super) fn write(&self, picture: Picture, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
        let (ground, dressing, level) =
            (self.ground, self.maps.land.dressing(), |share: f32| (255.0 * share + 0.5) as u8);
        match picture {
            Picture::Normal => {
                // Unreal has it as DirectX does.
                let green = if self.maps.preset == Some(Preset::Unreal) { 1.0 } else { -1.0 };
                write_pixels(sheet, sheet.size, out, |_, at| {
                    let Vec3 { x: east, y: up, z: south } = ground.normal(at);
                    [east, green * south, up].map(|lean| level(0.5 + 0.5 * lean))
                })
            }
            Picture::Slope => write_pixels(sheet, sheet.size, out, |_, at| {
                [level(ground.normal(at).y.min(1.0).acos().to_degrees() / 90.0)]
            }),
            Picture::Flow => write_mask(&self.maps.flow_on(&ground.footprint)?.map(level), sheet, out),
            Picture::Curvature => write_mask(&Soil::of(ground).curvature().map(level), sheet, out),
            Picture::Wear => write_mask(
                &Soil::of(ground).wear(&self.maps.flow_on(&ground.footprint)?).map(level),
                sheet,
                out,
            ),
            Picture::Deposit => write_mask(
                &Soil::of(ground).deposit(&self.maps.flow_on(&ground.footprint)?).map(level),
                sheet,
                out,
            ),
            Picture::Water => {
                let materials = self.materials()?;
                write_pixels(sheet, sheet.size, out, |_, at| [level(materials.water(at))])
            }
            Picture::Colour => {
                let materials = self.materials()?;
                write_pixels(sheet, sheet.size, out, |_, at| materials.colour(at))
            }
            Picture::Splat => self.write_weights(sheet, out, |[grass, forest, sand, rock, snow, ..]| {
                [grass + forest, rock, sand, snow]
            }),
            Picture::Forests => write_mask(&forest_mask(dressing, &ground.footprint), sheet, out),
            Picture::Roads => write_mask(&road_mask(dressing, &ground.footprint), sheet, out),
        }
    }

    /// A picture has four channels, so the layers from the `first` on need another.
    pub(super) fn write_later_splat(
        &self,
        first: usize,
        sheet: &Sheet<'_>,
        out: impl Write,
    ) -> io::Result<()> {
        self.write_weights(sheet, out, |weights| {
            [0, 1, 2, 3].map(|channel| weights.get(first + channel).copied().unwrap_or(0))
        })
    }

    pub(super) fn write_layer(&self, layer: usize, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
        self.write_weights(sheet, out, |weights| [weights[layer]])
    }

    fn write_weights<const CHANNELS: usize>(
        &self,
        sheet: &Sheet<'_>,
        out: impl Write,
        channels: impl Fn([u8; MOST_LAYERS]) -> [u8; CHANNELS] + Sync,
    ) -> io::Result<()> {
        // Unity takes weights only in powers of two, which is a sample less than its heights.
        let size @ [columns, rows] =
            sheet.size.map(|samples| samples - usize::from(self.maps.preset == Some(Preset::Unity)));
        let layers = self.maps.painting.names().count();
        let weights = match self.weights.get() {
            Some(weights) => weights,
            None => {
                let (materials, mut weights) = (self.materials()?, vec![0; layers * columns * rows]);
                weights.par_chunks_mut(layers * columns).enumerate().try_for_each(|(y, row)| {
                    for (x, weights) in row.chunks_mut(layers).enumerate() {
                        weights.copy_from_slice(&materials.weights(sheet.under_pixel(size, x, y))[..layers]);
                    }
                    sheet.reach(0.0)
                })?;
                self.weights.get_or_init(|| weights)
            }
        };
        write_pixels(sheet, size, out, |pixel, _| {
            let mut all = [0; MOST_LAYERS];
            all[..layers].copy_from_slice(&weights[layers * pixel..][..layers]);
            channels(all)
        })
    }
}

fn write_mask(mask: &Grid<u8>, sheet: &Sheet<'_>, out: impl Write) -> io::Result<()> {
    write_pixels(sheet, sheet.size, out, |_, at| [mask[mask.cell_at(at)]])
}
