//! A grid of numbers with all that its files state about them, and nothing that is guessed.

use glam::{DAffine2, DVec2};
use ridgeline_terrain::Field;

use crate::geo::{self, Crs};
use crate::levels::Levels;
use crate::{LengthUnit, NoData, Note, Question, markers};

/// Samples beyond this are markers such as `f32::MIN`, however a header rounds them.
const LARGEST_SAMPLE: f32 = 1e10;

/// What each format's reader gives.
pub(crate) struct Raster {
    /// As stored, with NaN for what a mask hides.
    pub(crate) samples: Field,
    pub(crate) numbers: Numbers,
    /// The stored number for no-data.
    pub(crate) marker: Option<f32>,
    /// What a stored number is multiplied by, and what is then added.
    pub(crate) calibration: Option<[f32; 2]>,
    /// Or the name of one that is not known.
    pub(crate) height_unit: Option<Result<LengthUnit, String>>,
    /// From a sample's column and row to its coordinates.
    pub(crate) transform: Option<DAffine2>,
    pub(crate) crs: Crs,
    /// The ground distances between columns and between rows, where they are given outright.
    pub(crate) spacing_m: Option<[f32; 2]>,
    /// Set if Ridgeline wrote it.
    pub(crate) ours: Option<Ours>,
    /// What its reader did have to choose.
    pub(crate) notes: Vec<Note>,
    pub(crate) questions: Vec<Question>,
}

/// What only our own files say.
#[derive(Clone, Default)]
pub(crate) struct Ours {
    pub(crate) sea_level_m: f32,
    pub(crate) attribution: Option<String>,
    pub(crate) shares_edges: Option<bool>,
    /// False if its coordinates only set tiles side by side.
    pub(crate) is_georeferenced: bool,
}

/// What a format's numbers usually are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    /// A picture's shades.
    Levels(Levels),
    /// Heights if the file has a place, and otherwise shades up to `white`.
    Unsigned {
        white: f32,
    },
    /// A terrain tool's: shares from 0 to 1, or else metres.
    Floats,
    Heights,
}

impl Raster {
    pub(crate) fn new(samples: Field, numbers: Numbers) -> Self {
        let (marker, calibration, height_unit, transform, crs, spacing_m, ours, notes, questions) =
            Default::default();
        Self {
            samples,
            numbers,
            marker,
            calibration,
            height_unit,
            transform,
            crs,
            spacing_m,
            ours,
            notes,
            questions,
        }
    }

    pub(crate) fn has_levels(&self) -> bool {
        matches!(self.numbers, Numbers::Levels(_))
    }

    /// Takes a unit of heights by the name that a file gives it.
    pub(crate) fn name_height_unit(&mut self, name: &str) {
        let says_nothing =
            ["", "unknown", "unspecified", "none", "no"].contains(&&*name.trim().to_lowercase());
        if !says_nothing {
            self.height_unit = Some(LengthUnit::named(name).ok_or_else(|| name.trim().into()));
        }
    }

    /// With NaN for all no-data, its calibration applied, and the north-west first.
    pub(crate) fn tidied(mut self, no_data: Option<NoData>) -> Self {
        let is_absurd = |sample: &&mut f32| sample.abs() >= LARGEST_SAMPLE;
        self.samples.cells_mut().iter_mut().filter(is_absurd).for_each(|sample| *sample = f32::NAN);
        self.clear_markers(no_data);
        if let Some([scale, offset]) = self.calibration.take().filter(|&it| it != [1.0, 0.0]) {
            let calibrated =
                |sample: f32| Some(sample * scale + offset).filter(|it| it.abs() < LARGEST_SAMPLE);
            self.samples.cells_mut().iter_mut().for_each(|it| *it = calibrated(*it).unwrap_or(f32::NAN));
            self.numbers = Numbers::Heights;
        }
        self.transform = self.transform.filter(|it| it.is_finite() && it.matrix2.determinant().is_normal());
        self.turn_north_up();
        self
    }

    fn clear_markers(&mut self, no_data: Option<NoData>) {
        if let Some(marker) = self.marker {
            markers::clear(&mut self.samples, marker);
        }
        match no_data {
            Some(NoData::Marker(marker)) => _ = markers::clear(&mut self.samples, marker),
            None if self.ours.is_none() && !self.has_levels() => {
                let is_surveyed = self.marker.is_none() && self.crs.has_a_place();
                let markers = markers::clear_undeclared(&mut self.samples, is_surveyed);
                self.notes.extend(markers.into_iter().map(Note::AssumedMarker));
            }
            _ => {}
        }
    }

    fn turn_north_up(&mut self) {
        let Some(transform) = &mut self.transform else { return };
        let (runs_west, runs_north) = (transform.x_axis.x < 0.0, transform.y_axis.y > 0.0);
        let flipped = DVec2::new(runs_west.into(), runs_north.into());
        let far_corner = flipped * geo::span(self.samples.size());
        *transform *= DAffine2::from_scale_angle_translation(1.0 - 2.0 * flipped, 0.0, far_corner);
        // Turning the whole round reverses each row too.
        if runs_north {
            self.samples.cells_mut().reverse();
        }
        if runs_north != runs_west {
            let columns = self.samples.columns();
            self.samples.cells_mut().chunks_exact_mut(columns).for_each(<[f32]>::reverse);
        }
    }
}
