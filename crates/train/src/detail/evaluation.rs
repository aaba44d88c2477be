//! Shrinking squares of lidar eight times, adding the detail back, and comparing the two.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec2;
use image::{Rgba, RgbaImage};
use ridgeline_formats::write_picture;
use ridgeline_nets::Detailer;
use ridgeline_pipeline::Landscape;
use ridgeline_terrain::{Fidelity, Field, Heightfield, Land, Progress, Terrain};
use serde::Serialize;

use crate::atlas::{Atlas, Survey};

const SQUARE_SAMPLES: usize = 257;
/// Each map gives up to this many squares, the steepest first.
const MOST_SQUARES: usize = 4;
const SHEET_COLUMNS: usize = 6;

/// One row for each map.
#[derive(Debug, Serialize)]
pub struct DetailEvaluation {
    maps: Vec<MapResult>,
}

/// Means over a map's squares, of the rebuilt ground against the real.
#[derive(Debug, Serialize)]
struct MapResult {
    name: String,
    /// Power at wavelengths of 4 to 8 cells.
    octave_db: f32,
    /// How much more the ground bends across its slope than along it.
    combing_db: f32,
    /// How much more of the finest power lies along the grid's axes and diagonals.
    grid_db: f32,
    /// The share of the land that lies in hollows: of the rebuilt ground, and of the real.
    flooded_share: [f32; 2],
}

impl DetailEvaluation {
    /// Measures `detailer` on the maps in `folder`, and may draw a `sheet` of them.
    pub fn of(detailer: &Arc<Detailer>, folder: &Path, sheet: Option<&Path>) -> Result<Self> {
        let (mut maps, mut shown) = (Vec::new(), Vec::new());
        for survey in Atlas::load_as_surveyed(folder)?.surveys {
            let pairs = squares(&survey).into_iter().map(|real| Ok([rebuilt(&real, detailer)?, real]));
            let pairs = pairs.collect::<Result<Vec<_>>>()?;
            maps.extend(MapResult::of(survey.name, &pairs));
            shown.extend(pairs.into_iter().next());
        }
        ensure!(
            !maps.is_empty(),
            "{} has no map with a square of {SQUARE_SAMPLES} samples of land and no voids",
            folder.display()
        );
        if let Some(path) = sheet {
            write_picture(&draw(&shown), path)?;
        }
        Ok(Self { maps })
    }
}

impl MapResult {
    fn of(name: String, pairs: &[[Heightfield; 2]]) -> Option<Self> {
        let measure = |ground: &Heightfield| {
            Some((Fidelity::of(&ground.heights_m, f32::MIN)?, combing_db(&ground.heights_m)))
        };
        let measured: Vec<_> =
            pairs.iter().filter_map(|[made, real]| Some([measure(made)?, measure(real)?])).collect();
        let means = |value: fn(&(Fidelity, f32)) -> f32| {
            [0, 1].map(|side| {
                measured.iter().map(|pair| value(&pair[side])).sum::<f32>() / measured.len() as f32
            })
        };
        let excess = |[made, real]: [f32; 2]| made - real;
        (!measured.is_empty()).then(|| Self {
            name,
            octave_db: excess(means(|(fidelity, _)| fidelity.octaves_db[0])),
            combing_db: excess(means(|&(_, combing_db)| combing_db)),
            grid_db: excess(means(|(fidelity, _)| fidelity.grid_db)),
            flooded_share: means(|(fidelity, _)| fidelity.flooded_share),
        })
    }
}

fn squares(Survey { ground, voids, .. }: &Survey) -> Vec<Heightfield> {
    let [columns, rows] = voids
        .size()
        .map(|samples| (0..(samples + 1).saturating_sub(SQUARE_SAMPLES)).step_by(SQUARE_SAMPLES / 2));
    let corners = rows.flat_map(|north| columns.clone().map(move |west| [west, north]));
    let whole = corners.filter(|&corner| !voids.cropped(corner, [SQUARE_SAMPLES; 2]).cells().contains(&true));
    let mut squares: Vec<_> = whole
        .map(|corner| (ground.heights_m.cropped(corner, [SQUARE_SAMPLES; 2]).steepness().mean(), corner))
        .collect();
    squares.sort_by(|a, b| b.0.total_cmp(&a.0));
    let square = |(_, corner)| Heightfield {
        heights_m: ground.heights_m.cropped(corner, [SQUARE_SAMPLES; 2]),
        cell_m: ground.cell_m,
    };
    squares.into_iter().take(MOST_SQUARES).map(square).collect()
}

fn rebuilt(real: &Heightfield, detailer: &Arc<Detailer>) -> Result<Heightfield> {
    let small = Heightfield::spanning(real.extent_m(), real.heights_m.halved().halved().halved());
    let sea_level_m = small.heights_m.range().0 - 1000.0;
    let landscape = Landscape::amplifying(Terrain::new(small, sea_level_m), Arc::clone(detailer));
    Ok(Heightfield {
        heights_m: landscape.patch(real.footprint(), &Progress::default())?.heights_m,
        cell_m: real.cell_m,
    })
}

fn combing_db(heights_m: &Field) -> f32 {
    let (fine_m, broad_m) = (heights_m.blurred(1.0), heights_m.blurred(3.0));
    let [along_m, across_m] = [Vec2::X, Vec2::Y].map(|turn| {
        let bend_m = |x: usize, y: usize| {
            let (at, way) = (
                Vec2::new(x as f32, y as f32) + 8.0,
                2.0 * turn.rotate(broad_m.gradient(x + 8, y + 8).normalize_or(Vec2::X)),
            );
            (fine_m.sample_cubic(at + way) + fine_m.sample_cubic(at - way) - 2.0 * fine_m.sample(at)).abs()
        };
        Field::from_fn(heights_m.size().map(|samples| samples - 16), bend_m).mean() + 1e-6
    });
    20.0 * (across_m / along_m).log10()
}

/// Hillshades, each real square above its twin.
fn draw(pairs: &[[Heightfield; 2]]) -> RgbaImage {
    let shades: Vec<_> = pairs.iter().map(|[made, real]| [real, made].map(Heightfield::hillshade)).collect();
    let [width, height] = [pairs.len().min(SHEET_COLUMNS), 2 * pairs.len().div_ceil(SHEET_COLUMNS)]
        .map(|squares| (squares * SQUARE_SAMPLES) as u32);
    RgbaImage::from_fn(width, height, |x, y| {
        let ([column, row], [x, y]) =
            ([x, y].map(|at| at as usize / SQUARE_SAMPLES), [x, y].map(|at| at as usize % SQUARE_SAMPLES));
        let level = shades
            .get(row / 2 * SHEET_COLUMNS + column)
            .map_or(0, |pair| (255.0 * pair[row % 2][(x, y)]) as u8);
        Rgba([level, level, level, u8::MAX])
    })
}

impl fmt::Display for DetailEvaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{:26}4-8 cells   combing   on grid  flooded (real)", "")?;
        for MapResult { name, octave_db, combing_db, grid_db, flooded_share } in &self.maps {
            let [made, real] = flooded_share.map(|share| 100.0 * share);
            writeln!(
                out,
                "{name:26}{octave_db:+6.1} dB {combing_db:+6.1} dB {grid_db:+6.1} dB {made:7.2}% ({real:.2}%)"
            )?;
        }
        Ok(())
    }
}
