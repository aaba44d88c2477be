//! A map as its file stores it, and the ground that it stands for.

use std::fmt;

use ridgeline_terrain::{Field, Grid, Heightfield, Terrain, lerp};
use serde::Serialize;

use crate::picture::Levels;
use crate::voids;

/// The spacing of heights in metres that come with none: that of a 3″ survey.
const ASSUMED_CELL_M: f32 = 90.0;
/// The longer side of a picture.
const ASSUMED_EXTENT_M: f32 = 16_000.0;
/// The heights of black and white in a picture.
const ASSUMED_RANGE_M: [f32; 2] = [0.0, 1500.0];

/// The contents of a heightmap file.
#[derive(Clone, Debug)]
pub struct Map {
    /// As stored, north row first, with NaN for no-data.
    pub(crate) samples: Field,
    /// Set when the samples are a picture's levels and not metres.
    pub(crate) levels: Option<Levels>,
    /// The spacing of the columns and of the rows, where it is known.
    pub(crate) spacing_m: Option<[f32; 2]>,
    pub(crate) sea_level_m: f32,
}

/// What a map's numbers are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Unit {
    /// Metres.
    #[serde(rename = "m")]
    Metres,
    /// The stored values of a picture that has no scale.
    #[serde(rename = "level")]
    Level,
}

/// What a file holds, before any repair. No-data counts toward none of the heights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Facts {
    /// Samples from west to east.
    pub width: usize,
    /// Samples from north to south.
    pub height: usize,
    /// The lowest sample.
    pub min: f32,
    /// The highest sample.
    pub max: f32,
    /// The mean sample.
    pub mean: f32,
    /// Samples that have no height.
    pub nodata_count: usize,
    /// The unit of `min`, `max` and `mean`.
    pub unit: Unit,
}

/// Something that was repaired or assumed to turn a map into ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// This many samples had no height.
    FilledVoids(usize),
    /// The file gives no distances, so its longer side is taken to be this many metres.
    AssumedExtent(f32),
    /// The file gives no heights, so black and white are taken to be these, in metres.
    AssumedRange([f32; 2]),
    /// The picture has only 256 levels.
    EightBit,
    /// The picture is not grey.
    Coloured,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FilledVoids(count) => write!(out, "filled {count} no-data samples from their surroundings"),
            Self::AssumedExtent(extent_m) => write!(out, "no size is stored; assuming {extent_m} m across"),
            Self::AssumedRange([black_m, white_m]) => {
                write!(out, "no heights are stored; assuming black is {black_m} m and white is {white_m} m")
            }
            Self::EightBit => write!(out, "8-bit heights show terraces; a 16-bit file would not"),
            Self::Coloured => write!(out, "the picture is in colour; its brightness is read as height"),
        }
    }
}

impl Map {
    pub(crate) fn in_metres(samples: Field, spacing_m: Option<[f32; 2]>) -> Self {
        Self { samples, levels: None, spacing_m, sea_level_m: 0.0 }
    }

    pub(crate) fn in_levels(samples: Field, levels: Levels) -> Self {
        Self { levels: Some(levels), ..Self::in_metres(samples, None) }
    }

    /// The same map with `extent_m` along its longer side, whatever its file says.
    #[must_use]
    pub fn with_extent_m(self, extent_m: f32) -> Self {
        let stretch = extent_m / self.extent_m();
        Self { spacing_m: Some(self.spacing_m().map(|spacing_m| spacing_m * stretch)), ..self }
    }

    /// The same picture with black and white at these heights. A map in metres is left as it is.
    #[must_use]
    pub fn with_range_m(self, range_m: [f32; 2]) -> Self {
        Self { levels: self.levels.map(|levels| Levels { range_m: Some(range_m), ..levels }), ..self }
    }

    /// The length of the longer side.
    pub fn extent_m(&self) -> f32 {
        let [width_m, height_m] = self.sides_m();
        width_m.max(height_m)
    }

    /// Whether the heights are known, or only a picture's levels.
    pub fn unit(&self) -> Unit {
        match self.levels {
            Some(Levels { range_m: None, .. }) => Unit::Level,
            _ => Unit::Metres,
        }
    }

    /// The size and the statistics of the samples.
    pub fn facts(&self) -> Facts {
        let cells = self.samples.cells();
        let nodata_count = self.void_count();
        let sum: f64 = cells.iter().filter(|sample| !sample.is_nan()).map(|&sample| f64::from(sample)).sum();
        let (min, max) = self.samples.range();
        let unit = self.unit();
        let [min, max, mean] = [min, max, (sum / (cells.len() - nodata_count) as f64) as f32]
            .map(|sample| if unit == Unit::Metres { self.height_m(sample) } else { sample });
        Facts {
            width: self.samples.columns(),
            height: self.samples.rows(),
            min,
            max,
            mean,
            nodata_count,
            unit,
        }
    }

    /// What [`Map::heightfield`] repairs and assumes, for the user to read.
    pub fn notes(&self) -> Vec<Note> {
        let void_count = self.void_count();
        let notes = [
            (void_count > 0, Note::FilledVoids(void_count)),
            (self.unit() == Unit::Level, Note::AssumedRange(ASSUMED_RANGE_M)),
            (self.spacing_m.is_none(), Note::AssumedExtent(self.extent_m().round())),
            (self.levels.is_some_and(|levels| levels.coloured), Note::Coloured),
            (self.levels.is_some_and(|levels| !levels.coloured && levels.white == 255.0), Note::EightBit),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }

    /// The ground in metres, with its voids filled, on square cells of the coarser spacing.
    pub fn heightfield(&self) -> Heightfield {
        let mut heights_m = self.samples.map(|sample| self.height_m(sample));
        voids::fill(&mut heights_m);
        let (size, cell_m) = self.square_cells();
        if size != heights_m.size() {
            heights_m = heights_m.resampled(size);
        }
        Heightfield { heights_m, cell_m }
    }

    /// [`Map::heightfield`] with its sea, which is at 0 m unless Ridgeline wrote the file.
    pub fn terrain(&self) -> Terrain {
        Terrain::new(self.heightfield(), self.sea_level_m)
    }

    /// Which samples of [`Map::heightfield`] were filled in and not surveyed.
    pub fn voids(&self) -> Grid<bool> {
        let share = self.samples.map(|sample| f32::from(sample.is_nan()));
        share.resampled(self.square_cells().0).map(|share| share > 0.25)
    }

    fn void_count(&self) -> usize {
        self.samples.cells().iter().filter(|sample| sample.is_nan()).count()
    }

    fn height_m(&self, sample: f32) -> f32 {
        self.levels.map_or(sample, |levels| {
            let [black_m, white_m] = levels.range_m.unwrap_or(ASSUMED_RANGE_M);
            lerp(black_m, white_m, sample / levels.white)
        })
    }

    fn spacing_m(&self) -> [f32; 2] {
        let picture_cell_m = ASSUMED_EXTENT_M / self.samples.span().max_element();
        self.spacing_m.unwrap_or([if self.levels.is_some() { picture_cell_m } else { ASSUMED_CELL_M }; 2])
    }

    fn sides_m(&self) -> [f32; 2] {
        let ([across_m, down_m], span) = (self.spacing_m(), self.samples.span());
        [span.x * across_m, span.y * down_m]
    }

    fn square_cells(&self) -> ([usize; 2], f32) {
        let [across_m, down_m] = self.spacing_m();
        let cell_m = across_m.max(down_m);
        (self.sides_m().map(|side_m| ((side_m / cell_m).round() as usize).max(1) + 1), cell_m)
    }
}
