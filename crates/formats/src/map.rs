//! A map as its file stores it, and the ground that it stands for.

use glam::DVec2;
use ridgeline_terrain::{Field, Georeference, Grid, Heightfield, Terrain};
use serde::Serialize;

use crate::geo::Crs;
use crate::levels::Levels;
use crate::{Note, Question, Spikes, spikes, terraces, voids};

/// The spacing of heights in metres that come with none: that of a 3″ survey.
const ASSUMED_CELL_M: f32 = 90.0;
/// The longer side of a picture.
const ASSUMED_EXTENT_M: f32 = 16_000.0;

/// The contents of a heightmap file.
#[derive(Clone, Debug)]
pub struct Map {
    /// As stored, north row first, with NaN for no-data.
    pub(crate) samples: Field,
    /// Set unless the samples are known to be metres.
    pub(crate) levels: Option<Levels>,
    /// The spacing of the columns and of the rows, where it is known.
    pub(crate) spacing_m: Option<[f32; 2]>,
    pub(crate) sea_level_m: f32,
    pub(crate) attribution: Option<String>,
    pub(crate) georeference: Option<Georeference>,
    /// What was assumed in reading it.
    pub(crate) guesses: Vec<Note>,
    pub(crate) questions: Vec<Question>,
}

/// What a map's numbers are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Unit {
    /// Metres.
    #[serde(rename = "m")]
    Metres,
    /// The stored values of a picture or a raw file that has no scale.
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

impl Map {
    /// A square of web tiles: heights with NaN for no-data, and the north-west and south-east samples in Web
    /// Mercator. Nothing, if all are NaN.
    pub fn of_web_tiles(
        heights_m: Field,
        cell_m: f32,
        [first, last]: [DVec2; 2],
        attribution: String,
    ) -> Option<Self> {
        let corners = [first, first.with_x(last.x), first.with_y(last.y)];
        let map = Self {
            samples: heights_m,
            levels: None,
            spacing_m: Some([cell_m; 2]),
            sea_level_m: 0.0,
            attribution: Some(attribution),
            georeference: Some(Georeference { geokeys: Crs::web_mercator().geokeys(), corners }),
            guesses: Vec::new(),
            questions: Vec::new(),
        };
        map.has_heights().then_some(map)
    }

    pub(crate) fn has_heights(&self) -> bool {
        self.samples.cells().iter().any(|sample| !sample.is_nan())
    }

    /// The same map with `extent_m` along its longer side, whatever its file says.
    #[must_use]
    pub fn with_extent_m(mut self, extent_m: f32) -> Self {
        let stretch = extent_m / self.extent_m();
        self.questions.retain(|it| *it != Question::CroppedOrShrunk);
        self.guesses.retain(|it| !matches!(it, Note::AssumedMapUnit(_) | Note::Cropped));
        // Coordinates on no planet are only a size.
        self.georeference.take_if(|it| stretch != 1.0 && !Crs::of(it).has_a_place());
        Self { spacing_m: Some(self.spacing_m().map(|spacing_m| spacing_m * stretch)), ..self }
    }

    /// The same map with black and white at these heights. One that is known to be in metres is left as it is.
    #[must_use]
    pub fn with_range_m(mut self, range_m: [f32; 2]) -> Self {
        use Question::{LevelsOrHeights, TooHigh, UnknownUnit};
        self.questions.retain(|it| !matches!(it, LevelsOrHeights(_) | TooHigh(_) | UnknownUnit(_)));
        Self {
            levels: self.levels.map(|levels| Levels { range_m: Some(range_m), zero_m: None, ..levels }),
            ..self
        }
    }

    /// The same map with its lone spikes as no-data.
    #[must_use]
    pub fn despiked(mut self) -> Self {
        self.spikes().into_iter().for_each(|(at, _)| self.samples[at] = f32::NAN);
        self
    }

    /// The same 8-bit map without its terraces. No height moves by more than half a level.
    #[must_use]
    pub fn smoothed(mut self) -> Self {
        if let Some(levels) = self.levels.as_mut().filter(|levels| levels.has_terraces()) {
            levels.is_smoothed = true;
            self.samples = terraces::smoothed(&self.samples);
        }
        self
    }

    /// The heights of a picture's black and white, as given or assumed.
    pub fn range_m(&self) -> Option<[f32; 2]> {
        self.levels.filter(|levels| !levels.pass_for_metres()).map(Levels::range_m)
    }

    /// What [`Map::with_range_m`] would replace, if the file leaves its heights open.
    pub fn assumed_range_m(&self) -> Option<[f32; 2]> {
        self.levels.filter(|levels| levels.range_m.is_none()).map(Levels::range_m)
    }

    /// Where it lies, if its file says.
    pub fn georeference(&self) -> Option<&Georeference> {
        self.georeference.as_ref()
    }

    /// What the user must settle before the ground can be trusted.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Whether it may as well be a drawing: a picture with no scale and no place.
    pub fn is_plain_picture(&self) -> bool {
        let is_raw = self.guesses.iter().any(|note| matches!(note, Note::Raw(..)));
        let could_be_ink =
            self.levels.is_some_and(|it| it.white <= 255.0) || self.guesses.contains(&Note::Coloured);
        self.unit() == Unit::Level && self.spacing_m.is_none() && could_be_ink && !is_raw
    }

    /// The credit that the source of the heights asks for.
    pub fn attribution(&self) -> Option<&str> {
        self.attribution.as_deref()
    }

    /// The length of the longer side.
    pub fn extent_m(&self) -> f32 {
        let [width_m, height_m] = self.sides_m();
        width_m.max(height_m)
    }

    /// Whether the heights are known, or only a picture's levels.
    pub fn unit(&self) -> Unit {
        match self.levels {
            Some(levels @ Levels { range_m: None, .. }) if !levels.pass_for_metres() => Unit::Level,
            _ => Unit::Metres,
        }
    }

    /// False for a picture's levels, and for the shares from 0 to 1 that terrain tools write.
    pub fn has_true_heights(&self) -> bool {
        self.unit() == Unit::Metres && self.assumed_range_m() != Some([0.0, 1.0])
    }

    /// The size and the statistics of the samples.
    pub fn facts(&self) -> Facts {
        let cells = self.samples.cells();
        let nodata_count = cells.iter().filter(|sample| sample.is_nan()).count();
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
        let repairs = [
            (void_count > 0).then_some(Note::FilledVoids(void_count)),
            self.levels.and_then(Levels::assumption),
            self.spacing_m.is_none().then(|| Note::AssumedExtent(self.extent_m().round())),
            Spikes::among(&self.spikes()).map(Note::Spikes),
            self.levels.is_some_and(Levels::has_terraces).then_some(Note::EightBit),
            self.levels.is_some_and(|levels| levels.is_smoothed).then_some(Note::Smoothed),
        ];
        self.guesses.iter().cloned().chain(repairs.into_iter().flatten()).collect()
    }

    /// The ground in metres, with its voids filled, on square cells of the coarser spacing.
    pub fn heightfield(&self) -> Heightfield {
        let mut heights_m = self.samples.map(|sample| self.height_m(sample));
        voids::fill(&mut heights_m);
        let (size, cell_m) = self.square_cells();
        if size != heights_m.size() {
            heights_m = heights_m.resampled_bounded(size);
        }
        Heightfield { heights_m, cell_m }
    }

    /// The height of its sea, which is 0 m unless Ridgeline wrote the file.
    pub fn sea_level_m(&self) -> f32 {
        self.sea_level_m
    }

    /// [`Map::heightfield`] with its sea.
    pub fn terrain(&self) -> Terrain {
        Terrain::new(self.heightfield(), self.sea_level_m)
    }

    /// Which samples of [`Map::heightfield`] were filled in and not surveyed.
    pub fn voids(&self) -> Grid<bool> {
        let share = self.samples.map(|sample| f32::from(self.height_m(sample).is_nan()));
        share.resampled(self.square_cells().0).map(|share| share > 0.25)
    }

    fn spikes(&self) -> Vec<((usize, usize), f32)> {
        let [across_m, down_m] = self.spacing_m();
        spikes::find(&self.samples, self.levels.map_or(1.0, Levels::step_m), across_m.max(down_m))
    }

    fn void_count(&self) -> usize {
        self.samples.cells().iter().filter(|&&sample| self.height_m(sample).is_nan()).count()
    }

    fn height_m(&self, sample: f32) -> f32 {
        let Some(levels) = self.levels else { return sample };
        let height_m = levels.height_m(sample);
        // Rounding to 8 bits may have lifted a level sea by some metres, which would make a plain of it.
        let is_sea = levels.has_eight_bits()
            && sample.round() > 0.0
            && levels.range_m.is_some()
            && levels.height_m(sample.round() - 0.5) <= self.sea_level_m;
        if is_sea { height_m.min(self.sea_level_m) } else { height_m }
    }

    fn spacing_m(&self) -> [f32; 2] {
        let picture_cell_m = ASSUMED_EXTENT_M / self.samples.span().max_element();
        let is_picture = self.levels.is_some_and(|levels| !levels.pass_for_metres());
        self.spacing_m.unwrap_or([if is_picture { picture_cell_m } else { ASSUMED_CELL_M }; 2])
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
