//! Shrinking real ground, amplifying it back, and comparing the two.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use ridgeline_formats::read_map;
use ridgeline_pipeline::{Landscape, detailer};
use ridgeline_terrain::{Fidelity, Field, Footprint, Land, Progress, Terrain};
use serde::Serialize;

use crate::atlas::survey_paths;

/// Two octaves are taken away, as [`Fidelity`] measures two.
const SHRINKAGE: usize = 4;
/// A folder's coarser maps are left out: exports are seldom so coarse.
const WIDEST_CELL_M: f32 = 40.0;

/// One row for each map.
#[derive(Debug, Serialize)]
pub struct AmplifierEvaluation {
    maps: Vec<Comparison>,
}

#[derive(Debug, Serialize)]
struct Comparison {
    name: String,
    amplified: Agreement,
    /// Bicubic enlargement.
    smooth: Agreement,
    real: Agreement,
}

#[derive(Debug, Serialize)]
struct Agreement {
    /// Power at wavelengths of 4 to 8 cells and of 2 to 4, over the real map's.
    octaves_db: [f32; 2],
    grid_db: f32,
    flooded_share: f32,
    /// When shrunk again, the RMS distance from the small map as a share of its relief.
    shape_error: f32,
}

impl AmplifierEvaluation {
    /// Measures each map in `paths`, and the maps with cells of up to 40 m in each folder.
    pub fn of(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut maps = Vec::new();
        for path in paths {
            if !path.is_dir() {
                let row = Comparison::of(path, &read_map(path)?.terrain())?;
                ensure!(
                    row.is_some(),
                    "cannot measure {}: give a map with land, 32 samples or more each way",
                    path.display()
                );
                maps.extend(row);
                continue;
            }
            let before = maps.len();
            for path in survey_paths(path)? {
                let real = read_map(&path)?.terrain();
                if real.ground.cell_m <= WIDEST_CELL_M {
                    maps.extend(Comparison::of(&path, &real)?);
                }
            }
            ensure!(
                maps.len() > before,
                "{} has no .hgt or GeoTIFF map with cells of up to {WIDEST_CELL_M} m; name coarser maps one by one",
                path.display()
            );
        }
        Ok(Self { maps })
    }
}

impl Comparison {
    fn of(path: &Path, Terrain { ground, sea_level_m, .. }: &Terrain) -> anyhow::Result<Option<Self>> {
        let Some(real) = Fidelity::of(&ground.heights_m, *sea_level_m) else { return Ok(None) };
        let size = ground.heights_m.size();
        let small = Terrain::new(ground.resized((size[0].max(size[1]) - 1) / SHRINKAGE + 1), *sea_level_m);
        let small_m = &small.ground.heights_m;
        let (lowest_m, highest_m) = small_m.range();
        let likeness = |heights_m: &Field| {
            let Fidelity { octaves_db, grid_db, flooded_share } = Fidelity::of(heights_m, *sea_level_m)?;
            Some(Agreement {
                octaves_db: [0, 1].map(|octave| octaves_db[octave] - real.octaves_db[octave]),
                grid_db,
                flooded_share,
                shape_error: (&heights_m.resampled(small_m.size()) - small_m).rms()
                    / (highest_m - lowest_m).max(f32::EPSILON),
            })
        };
        let amplified_m = Landscape::amplifying(small.clone(), detailer())
            .patch(Footprint::whole(small.extent_m(), size), &Progress::default())?
            .heights_m;
        let [Some(amplified), Some(smooth), Some(real)] =
            [&amplified_m, &small_m.resampled(size), &ground.heights_m].map(likeness)
        else {
            return Ok(None);
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Some(Self { name, amplified, smooth, real }))
    }
}

impl fmt::Display for AmplifierEvaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "             4-8 cells  2-4 cells  on grid  flooded  shape error")?;
        for Comparison { name, amplified, smooth, real } in &self.maps {
            writeln!(out, "{name}")?;
            for (label, likeness) in [("amplified", amplified), ("smooth", smooth), ("real", real)] {
                let Agreement { octaves_db: [long_db, short_db], grid_db, flooded_share, shape_error } =
                    likeness;
                let [flooded, shape] = [flooded_share, shape_error].map(|share| 100.0 * share);
                writeln!(
                    out,
                    "  {label:9} {long_db:+7.1} dB {short_db:+7.1} dB {grid_db:+5.1} dB {flooded:7.2}% {shape:11.2}%"
                )?;
            }
        }
        Ok(())
    }
}
