//! A folder of elevation maps, on cells of about one size.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use ridgeline_formats::{Unit, read_map};
use ridgeline_terrain::{Grid, Heightfield, Seed};

use crate::progress::say;

/// The side of the squares that the networks learn from.
pub(crate) const PATCH_SAMPLES: usize = 256;
/// Finer surveys are brought to this spacing, as far as leaves room for a patch.
const CELL_M: f32 = 90.0;
const SURVEY_SUFFIXES: [&str; 5] = [".hgt", ".hgt.gz", ".hgt.zip", ".tif", ".tiff"];

/// Real ground.
pub(crate) struct Survey {
    /// Its [`survey_name`].
    pub(crate) name: String,
    pub(crate) ground: Heightfield,
    /// The samples that were filled in, not measured.
    pub(crate) voids: Grid<bool>,
}

/// A square cut from a [`Survey`].
pub(crate) struct Crop {
    pub(crate) ground: Heightfield,
    pub(crate) void_share: f32,
}

/// Every survey in a folder, in order of name.
pub(crate) struct Atlas {
    pub(crate) surveys: Vec<Survey>,
}

impl Atlas {
    /// Reads the `.hgt` and GeoTIFF files in `folder`, and reports those too small to use.
    pub(crate) fn load(folder: &Path) -> Result<Self> {
        Self::on_cells(folder, CELL_M)
    }

    /// The same, with each map on its own cells, however fine.
    pub(crate) fn load_as_surveyed(folder: &Path) -> Result<Self> {
        Self::on_cells(folder, 0.0)
    }

    fn on_cells(folder: &Path, cell_m: f32) -> Result<Self> {
        let paths = survey_paths(folder)?;
        let surveys: Vec<_> =
            paths.par_iter().map(|path| Survey::read(path, cell_m)).collect::<Result<_>>()?;
        let (surveys, small): (Vec<_>, Vec<_>) = surveys.into_iter().partition(|survey| survey.corners() > 0);
        for Survey { name, .. } in small {
            say(format!("skipping {name}: it is under {PATCH_SAMPLES} samples across"));
        }
        ensure!(
            !surveys.is_empty(),
            "{} has no .hgt or GeoTIFF map of at least {PATCH_SAMPLES} samples a side",
            folder.display()
        );
        Ok(Self { surveys })
    }

    /// A random survey, a larger one being likelier.
    pub(crate) fn pick(&self, seed: Seed) -> &Survey {
        let area = |survey: &Survey| survey.voids.cells().len() as f32;
        let mut left = seed.uniform() * self.surveys.iter().map(area).sum::<f32>();
        let chosen = self.surveys.iter().find(|survey| {
            left -= area(survey);
            left < 0.0
        });
        chosen.unwrap_or(&self.surveys[0])
    }
}

/// The `.hgt` and GeoTIFF files in `folder`, in order of name.
pub(crate) fn survey_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing =
        std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = listing.with_context(|| format!("cannot list {}", folder.display()))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && SURVEY_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
    });
    paths.sort();
    Ok(paths)
}

/// The name of the file at `path`, up to its first dot. The path may be from any platform.
pub(crate) fn survey_name(path: &str) -> String {
    let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file_name.split('.').next().unwrap_or(file_name).to_owned()
}

impl Survey {
    fn read(path: &Path, cell_m: f32) -> Result<Self> {
        let map = read_map(path)?;
        ensure!(map.unit() == Unit::Metres, "{} is a picture, not heights in metres", path.display());
        let (mut ground, mut voids) = (map.heightfield(), map.voids());
        let extent_m = ground.extent_m();
        let cell_m = cell_m.min(extent_m.min_element() / (1.25 * PATCH_SAMPLES as f32));
        if cell_m > 1.2 * ground.cell_m {
            ground = ground.resized((extent_m.max_element() / cell_m) as usize + 1);
            voids = voids.map(f32::from).resampled(ground.heights_m.size()).map(|share| share > 0.25);
        }
        Ok(Self { name: survey_name(&path.to_string_lossy()), ground, voids })
    }

    fn corners(&self) -> usize {
        self.voids.size().iter().map(|side| (side + 1).saturating_sub(PATCH_SAMPLES)).product()
    }

    /// The patch whose north-west sample is `corner`.
    pub(crate) fn patch_at(&self, corner: [usize; 2]) -> Crop {
        let heights_m = self.ground.heights_m.cropped(corner, [PATCH_SAMPLES; 2]);
        let void_share = self.voids.cropped(corner, [PATCH_SAMPLES; 2]).map(f32::from).mean();
        Crop { ground: Heightfield { heights_m, cell_m: self.ground.cell_m }, void_share }
    }

    /// Patches that overlap by half, and cover nearly all of it.
    pub(crate) fn patches(&self) -> impl Iterator<Item = Crop> {
        let starts = |samples: usize| (0..=samples - PATCH_SAMPLES).step_by(PATCH_SAMPLES / 2);
        let [columns, rows] = self.voids.size();
        starts(rows).flat_map(move |north| starts(columns).map(move |west| self.patch_at([west, north])))
    }

    /// A patch from a random place.
    pub(crate) fn random_patch(&self, seed: Seed) -> Crop {
        self.patch_at(
            [0, 1].map(|axis| seed.nth(axis as u64).below(self.voids.size()[axis] + 1 - PATCH_SAMPLES)),
        )
    }
}
