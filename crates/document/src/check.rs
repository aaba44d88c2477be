//! Holding a document to the limits.

use crate::limits::{
    ASPECT, EXTENT_M, HEIGHT_M, LAYER_NAME_LETTERS, LAYERS, LOCKS, LimitError, NAME_LETTERS, POINTS,
    POSITION, RADIUS_M, REGIONS, RETOUCH_POINTS, RETOUCHES, STAMPS, STEP_M, STROKES, WIDTH_M, check,
    check_position, check_range, require,
};
use crate::{Appearance, Document, Effect, Frame, Retouch, Settings, Sketch, Stroke, StrokeKind, Tag};
use glam::Vec2;
use ridgeline_scenery::{Layer, Look, Palette, Rule};
use ridgeline_terrain::Erosion;
use ridgeline_terrain::Likeness;
use std::sync::Arc;

fn check_extent(extent_m: Vec2) -> Result<(), LimitError> {
    check("extent_m", extent_m.x, EXTENT_M)?;
    check("extent_m", extent_m.y, EXTENT_M)?;
    require(extent_m.max_element() <= ASPECT * extent_m.min_element(), || {
        format!("extent_m is {extent_m}, but one side may be at most {ASPECT} times the other")
    })
}

impl Frame {
    fn check(self, sketch: &Sketch) -> Result<(), LimitError> {
        check_extent(self.extent_m)?;
        let (first_m, [north_west_m, south_east_m]) = (sketch.settings.extent_m, self.corners_m());
        let (allowed, why) = match sketch.base {
            Some(_) => (0.0..=1.0, "a survey has no ground beyond its edges"),
            None => (POSITION, "a map extends by at most its first size each way"),
        };
        // Sides are rounded where they are printed.
        let [least_m, most_m] = [first_m * *allowed.start() - 0.5, first_m * *allowed.end() + 0.5];
        let fits = north_west_m.as_vec2().cmpge(least_m).all() && south_east_m.as_vec2().cmple(most_m).all();
        require(fits, || format!("the frame reaches too far: {why}"))
    }
}

impl Settings {
    /// Passes if every setting is within its limits.
    pub fn check(&self) -> Result<(), LimitError> {
        let Self { extent_m, tallest_peak_m, sea_level_m, ruggedness, like, seed: _, style: _ } = *self;
        check_extent(extent_m)?;
        check("sea_level_m", sea_level_m, HEIGHT_M)?;
        check("ruggedness", ruggedness, 0.0..=1.0)?;
        like.iter().try_for_each(check_likeness)?;
        tallest_peak_m.map_or(Ok(()), |peak_m| {
            check("tallest_peak_m", peak_m, HEIGHT_M)?;
            require(peak_m > sea_level_m, || {
                format!("tallest_peak_m is {peak_m}, but must be above the sea level of {sea_level_m}")
            })
        })
    }
}

fn check_likeness(like: &Likeness) -> Result<(), LimitError> {
    let (deviations, slopes) = like.numbers();
    deviations
        .into_iter()
        .try_for_each(|number| check("a shape in \"like\"", number, Likeness::DEVIATIONS))?;
    slopes
        .into_iter()
        .try_for_each(|number| check("a roughness or a slope in \"like\"", number, Likeness::SLOPES))
}

impl Tag {
    pub(crate) fn check(&self) -> Result<(), LimitError> {
        check(
            "the length of its name",
            self.name.as_ref().map_or(0, |name| name.chars().count()),
            0..=NAME_LETTERS,
        )
    }
}

impl Stroke {
    fn check(&self) -> Result<(), LimitError> {
        require(!self.points.is_empty(), || "it has no points; give it one or delete it".into())?;
        self.width_m.map_or(Ok(()), |width_m| check("width_m", width_m, WIDTH_M))?;
        self.rise_m.map_or(Ok(()), |rise_m| check("rise_m", rise_m, HEIGHT_M))?;
        self.bearing_deg.map_or(Ok(()), |bearing_deg| check("bearing_deg", bearing_deg, -360.0..=360.0))?;
        self.country.like.iter().try_for_each(check_likeness)?;
        self.country.ruggedness.map_or(Ok(()), |ruggedness| check("ruggedness", ruggedness, 0.0..=1.0))?;
        require(self.map.is_some() == (self.kind == StrokeKind::Stamp), || {
            "a stamp needs a `map`, and nothing else takes one".into()
        })?;
        let sinks = self.kind.is_relief() && self.rise_m.is_some_and(|rise_m| rise_m <= 0.0);
        require(!sinks, || "its rise_m must be more than 0".into())?;
        require(
            self.kind.takes_heights() || self.points.iter().all(|point| point.height_m.is_none()),
            || "its points take no heights; it follows the land, by its rise_m".into(),
        )?;
        self.tag.check()?;
        for (point, number) in self.points.iter().zip(1..) {
            check_position(point.position)
                .and_then(|()| point.height_m.map_or(Ok(()), |height_m| check("height", height_m, HEIGHT_M)))
                .map_err(|error| error.within(format_args!("point {number}")))?;
        }
        Ok(())
    }
}

impl Sketch {
    /// Passes if the sketch is within every limit, so that a project that holds it will open.
    pub fn check(&self) -> Result<(), LimitError> {
        self.settings.check()?;
        check_strokes(&self.strokes)?;
        check("the number of regions", self.regions().count(), 0..=REGIONS)?;
        let traced = self.base.as_ref().map_or(Ok(()), |base| check_strokes(&base.traced));
        traced.map_err(|error| LimitError(format!("the base's traced {error}")))
    }
}

fn check_strokes(strokes: &[Arc<Stroke>]) -> Result<(), LimitError> {
    check("the number of strokes", strokes.len(), 0..=STROKES)?;
    check("the number of points", strokes.iter().map(|stroke| stroke.points.len()).sum(), 0..=POINTS)?;
    strokes.iter().zip(1..).try_for_each(|(stroke, number)| {
        let kind = stroke.kind.name();
        stroke.check().map_err(|error| error.within(format_args!("stroke {number} ({kind})")))
    })
}

impl Retouch {
    fn check(&self, layers: usize) -> Result<(), LimitError> {
        require(!self.path.is_empty(), || "it has no points; give it one or delete it".into())?;
        check("radius_m", self.radius_m, RADIUS_M)?;
        check("strength", self.strength, 0.0..=1.0)?;
        check("falloff", self.falloff, 0.0..=1.0)?;
        require([0, self.path.len()].contains(&self.pressures.len()), || {
            "it needs a pressure for each point, or none".into()
        })?;
        self.pressures.iter().try_for_each(|&pressure| check("a pressure", pressure, 0.0..=1.0))?;
        self.tag.check()?;
        match &self.effect {
            Effect::Raise { rise_m } => check("rise_m", *rise_m, HEIGHT_M)?,
            Effect::Ramp { heights_m } => {
                heights_m.iter().try_for_each(|&it| check("heights_m", it, HEIGHT_M))?
            }
            Effect::Terrace { step_m } => check("step_m", *step_m, STEP_M)?,
            Effect::Paint { layer } => check("its layer", layer.unwrap_or(0), 0..=layers - 1)?,
            Effect::Flatten { height_m } => check("height_m", *height_m, HEIGHT_M)?,
            Effect::Lock(lock) => {
                check_strokes(&lock.strokes)?;
                require(lock.ground.is_finite(), || "its ground is not finite".into())?;
            }
            Effect::Smooth | Effect::Roughen | Effect::Erode => {}
        }
        self.path.iter().zip(1..).try_for_each(|(&position, number)| {
            check_position(position).map_err(|error| error.within(format_args!("point {number}")))
        })
    }
}

impl Appearance {
    fn check(&self) -> Result<(), LimitError> {
        check("exaggeration", self.look.exaggeration, Look::EXAGGERATIONS)?;
        check("sun_bearing_deg", self.look.sun_bearing_deg, Look::SUN_BEARINGS_DEG)?;
        check("sun_height_deg", self.look.sun_height_deg, Look::SUN_HEIGHTS_DEG)?;
        let Some(palette) = self.palette else { return Ok(()) };
        check("tree_line", palette.tree_line, Palette::LINES)?;
        check("snow_line", palette.snow_line, Palette::LINES)?;
        check("banding", palette.banding, Palette::BANDINGS)?;
        check("woodland", palette.woodland, 0.0..=1.0)?;
        check("tree_height_m", palette.tree_height_m, Palette::TREE_HEIGHTS_M)
    }
}

impl Document {
    /// Passes if its own layers have names that files can have, and rules that can hold.
    fn check_layers(&self) -> Result<(), LimitError> {
        check("the number of layers", self.layers.len(), 0..=LAYERS)?;
        self.layers.iter().zip(1..).try_for_each(|(Layer { name, rule, .. }, number)| {
            let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || " _-".contains(letter));
            let namesakes = self.layer_names().filter(|other| other.to_lowercase() == name.to_lowercase());
            let Rule { heights_m, slopes_deg, wetness } = rule.unwrap_or_default();
            let ranges = [
                ("heights_m", heights_m, HEIGHT_M),
                ("slopes_deg", slopes_deg, 0.0..=90.0),
                ("wetness", wetness, 0.0..=1.0),
            ];
            check("the length of its name", name.chars().count(), 1..=LAYER_NAME_LETTERS)
                .and(require(is_plain, || {
                    "its name goes into a file's, so it may have only letters, digits, spaces, - and _".into()
                }))
                .and(require(namesakes.count() == 1, || format!("another layer is called {name}")))
                .and(ranges.into_iter().try_for_each(|(name, [least, most], allowed)| {
                    check_range(name, &(least..=most), allowed)
                }))
                .map_err(|error| error.within(format_args!("layer {number}")))
        })
    }

    /// Passes if the sketch, the scene, the look, the erosion and the retouches are within every limit.
    pub fn check(&self) -> Result<(), LimitError> {
        self.frame.map_or(Ok(()), |frame| frame.check(&self.sketch))?;
        self.sketch.check()?;
        if let Some([black_m, white_m]) = self.height_range_m {
            let holds = black_m < white_m && (white_m - black_m).is_finite();
            require(holds, || {
                format!("height_range_m is [{black_m}, {white_m}], but must be a low height and a higher one")
            })?;
        }
        let scripted = self.world.as_ref().map_or(Ok(()), |world| check_strokes(&world.strokes));
        scripted.map_err(|error| error.within("script"))?;
        self.check_scene()?;
        self.appearance.check().map_err(|error| error.within("look"))?;
        check("thermal_erosion", self.erosion.thermal, Erosion::STRENGTHS)?;
        check("hydraulic_erosion", self.erosion.hydraulic, Erosion::STRENGTHS)?;
        self.check_layers()?;
        check("the number of maps in stamps", self.stamps().len(), 0..=STAMPS)?;
        check("the number of locks", self.locks().count(), 0..=LOCKS)?;
        check("the number of retouches", self.retouches.len(), 0..=RETOUCHES)?;
        let points = self.retouches.iter().map(|retouch| retouch.path.len()).sum();
        check("the number of points in retouches", points, 0..=RETOUCH_POINTS)?;
        self.retouches.iter().zip(1..).try_for_each(|(retouch, number)| {
            let kind = retouch.effect.name();
            retouch
                .check(self.layer_names().count())
                .map_err(|error| error.within(format_args!("retouch {number} ({kind})")))
        })
    }
}
