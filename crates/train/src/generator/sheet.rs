//! A picture of how the generator is doing.

use image::{GenericImage, Rgba, RgbaImage};
use ridgeline_document::{Sketch, StrokeKind};
use ridgeline_pipeline::{Generator, Stage};
use ridgeline_terrain::Heightfield;

use super::SketchedSurvey;
use crate::atlas::PATCH_SAMPLES;

pub(super) const SHEET_SITES: usize = 6;

/// A column for each site: the real ground under its sketch, the real ground, and what is made from the sketch.
pub(super) fn sheet(
    generator: &Generator,
    stage: Stage,
    sites: &[SketchedSurvey],
) -> anyhow::Result<RgbaImage> {
    let side = PATCH_SAMPLES as u32;
    let mut sheet = RgbaImage::new(side * sites.len() as u32, side * 3);
    for (column, SketchedSurvey { ground, sketch }) in (0..).zip(sites) {
        let made =
            Heightfield { heights_m: generator.ground(sketch, stage).heights_m, cell_m: ground.cell_m };
        for (row, panel) in (0..).zip([inked(shaded(ground), sketch), shaded(ground), shaded(&made)]) {
            sheet.copy_from(&panel, column * side, row * side)?;
        }
    }
    Ok(sheet)
}

fn shaded(ground: &Heightfield) -> RgbaImage {
    let light = ground.hillshade();
    RgbaImage::from_fn(light.columns() as u32, light.rows() as u32, |x, y| {
        let grey = (255.0 * light[(x as usize, y as usize)]) as u8;
        Rgba([grey, grey, grey, 255])
    })
}

fn inked(mut panel: RgbaImage, sketch: &Sketch) -> RgbaImage {
    let last = panel.width() - 1;
    for stroke in &sketch.strokes {
        let (colour, radius) = match stroke.kind {
            StrokeKind::Ridge => ([220, 50, 47, 255], 0),
            StrokeKind::Peak => ([255, 200, 0, 255], 2),
            _ => ([38, 110, 240, 255], 0),
        };
        let next_points = stroke.points.iter().skip(1).chain(stroke.points.last());
        for (from, to) in stroke.points.iter().zip(next_points) {
            for step in 0..8 {
                let at = (from.position.lerp(to.position, step as f32 / 8.0) * last as f32).round();
                let around = |centre: u32| centre.saturating_sub(radius)..=(centre + radius).min(last);
                around(at.y as u32)
                    .for_each(|y| around(at.x as u32).for_each(|x| panel.put_pixel(x, y, Rgba(colour))));
            }
        }
    }
    panel
}
