//! Settling what a file leaves unsaid. Each assumption leaves a note, and each toss-up a question.

use glam::{DAffine2, DVec2};
use ridgeline_terrain::Georeference;

use crate::geo::{self, AxisKind, Crs, FINEST_CELL_M};
use crate::levels::Levels;
use crate::markers::EARTH_M;
use crate::raster::{Numbers, Ours, Raster};
use crate::{Hints, LengthUnit, Map, MapUnit, Note, Question};

/// A header that gives a spacing outside this is not believed.
const SPACINGS_M: std::ops::Range<f64> = 1e-4..1e7;

impl Raster {
    pub(super) fn into_map(mut self, hints: Hints) -> Map {
        let axes = self.transform.map(|transform| self.settle_axes(transform, hints.map_unit));
        let stated_m = self.spacing_m.filter(|_| hints.map_unit.is_none() || axes.is_none());
        let spacing_m = stated_m.or_else(|| self.measured_m(axes?));
        self.notes.extend(
            (axes.is_some() && stated_m.is_none() && self.crs.has_unknown_stretch())
                .then_some(Note::UnknownStretch),
        );
        let axes = axes.filter(|_| spacing_m.is_some());
        let levels = self.settle_heights(hints.height_unit, axes);
        let is_placed = axes.is_some() && self.ours.as_ref().is_none_or(|ours| ours.is_georeferenced);
        let georeference = self.transform.filter(|_| is_placed).map(|transform| {
            let span = geo::span(self.samples.size());
            let corners =
                [DVec2::ZERO, DVec2::X, DVec2::Y].map(|corner| transform.transform_point2(corner * span));
            Georeference { geokeys: self.crs.geokeys(), corners }
        });
        let Self { samples, notes, questions, ours, .. } = self;
        let Ours { sea_level_m, attribution, .. } = ours.unwrap_or_default();
        Map { samples, levels, spacing_m, sea_level_m, attribution, georeference, guesses: notes, questions }
    }

    fn settle_axes(&mut self, transform: DAffine2, given: Option<MapUnit>) -> AxisKind {
        let unit = match (given, self.crs.axes()) {
            (Some(unit), _) => unit,
            (None, Some(axes)) => return axes,
            (None, None) => self.likely_map_unit(transform),
        };
        let axes = match unit {
            MapUnit::Degree => AxisKind::Degrees,
            MapUnit::Length(unit) => AxisKind::Lengths { unit_m: unit.metres() },
        };
        if !self.crs.has_a_place() {
            self.crs = Crs::in_unit(unit);
        }
        axes
    }

    fn likely_map_unit(&mut self, transform: DAffine2) -> MapUnit {
        let (step, span) = (transform.y_axis.length(), geo::span(self.samples.size()));
        let [north_west, south_east] =
            [DVec2::splat(-0.5), span + 0.5].map(|at| transform.transform_point2(at));
        let fits_a_globe =
            [north_west, south_east].iter().all(|at| at.abs().cmple(DVec2::new(361.0, 91.0)).all());
        let starts_at_the_origin =
            north_west.x.abs() <= step && north_west.y.abs().min(south_east.y.abs()) <= step;
        // Such as 2.5′, which is no round number of centimetres.
        let is_whole = |number: f64| (number - number.round()).abs() < 1e-3;
        let is_in_seconds = is_whole(3600.0 * step) && !is_whole(1000.0 * step);
        let unit = match step {
            _ if !fits_a_globe || self.crs.is_projected() => MapUnit::Length(LengthUnit::Metre),
            ..FINEST_CELL_M => MapUnit::Degree,
            ..1.0 if is_in_seconds => MapUnit::Degree,
            ..1.0 if !starts_at_the_origin => {
                self.questions.push(Question::DegreesOrMetres(step));
                return MapUnit::Degree;
            }
            _ => MapUnit::Length(LengthUnit::Metre),
        };
        self.notes.push(Note::AssumedMapUnit(unit));
        unit
    }

    fn measured_m(&self, axes: AxisKind) -> Option<[f32; 2]> {
        let transform = self.transform?;
        let middle = transform.transform_point2(geo::span(self.samples.size()) / 2.0);
        let spacing_m = self.crs.spacing_m(axes, transform, middle);
        spacing_m.iter().all(|it| SPACINGS_M.contains(it)).then(|| spacing_m.map(|it| it as f32))
    }

    /// Brings heights to metres. If they may be something else, it returns how they are taken.
    fn settle_heights(&mut self, given: Option<LengthUnit>, axes: Option<AxisKind>) -> Option<Levels> {
        let stated_m = match (given, self.height_unit.clone()) {
            (Some(unit), _) | (None, Some(Ok(unit))) => Some(unit.metres()),
            (None, Some(Err(name))) => {
                self.questions.push(Question::UnknownUnit(name));
                None
            }
            // A picture's levels are not heights just because its coordinate system has some.
            (None, None) => self.crs.height_unit_m.filter(|_| !self.has_levels()),
        };
        if let Some(unit_m) = stated_m {
            self.scale_heights(unit_m);
            return None;
        }
        let implied = match axes {
            Some(AxisKind::Lengths { unit_m }) => LengthUnit::near(unit_m),
            _ => None,
        };
        let feet = implied.filter(|unit| matches!(unit, LengthUnit::Foot | LengthUnit::SurveyFoot));
        let unit_m = feet.map_or(1.0, LengthUnit::metres);
        let (least, most) = self.samples.range();
        let is_too_high = self.is_often_above(EARTH_M.end() / unit_m as f32);
        match self.numbers {
            // GDAL writes a survey to a 16-bit PNG as whole metres.
            Numbers::Levels(Levels { white, range_m: None, .. })
                if white > 255.0 && !is_too_high && self.crs.is_on_earth() => {}
            Numbers::Levels(levels) => return Some(levels),
            Numbers::Floats if axes.is_none() => return Some(Levels::of_floats(&self.samples)),
            Numbers::Unsigned { white } if axes.is_none() => return Some(Levels::up_to(white)),
            Numbers::Unsigned { white } if is_too_high || (least <= 1.0 && most >= white - 1.0) => {
                self.questions.push(Question::LevelsOrHeights(most));
                return Some(Levels::up_to(white));
            }
            _ if is_too_high && self.crs.is_on_earth() => self.questions.push(Question::TooHigh(most)),
            _ => {}
        }
        self.scale_heights(unit_m);
        Some(Levels::taken_as_heights(&self.samples, feet))
    }

    /// A few such samples are spikes.
    fn is_often_above(&self, limit: f32) -> bool {
        let cells = self.samples.cells();
        cells.iter().filter(|&&sample| sample > limit).count() > (cells.len() / 1000).max(2)
    }

    fn scale_heights(&mut self, unit_m: f64) {
        if unit_m != 1.0 {
            self.samples
                .cells_mut()
                .iter_mut()
                .for_each(|sample| *sample = (f64::from(*sample) * unit_m) as f32);
        }
    }
}
