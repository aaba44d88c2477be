//! The numbers of a tool, which are also those of the things that it makes.

use glam::Vec2;
use ridgeline_document::{Country, Effect, Point, Species, Stroke, StrokeKind, Style, Texture};
use ridgeline_pipeline::USUAL_WIND_DEG;
use ridgeline_scenery::Material;

use super::Tool;

/// What a new road keeps under.
const USUAL_GRADE: f32 = 0.15;

/// Each tool reads those that it has a use for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Options {
    /// On the screen, against the tool's usual size there.
    pub(super) size: f32,
    /// Over the ground around, or from one terrace to the next. It counts only without a height.
    pub(crate) rise_m: Option<f32>,
    /// Without one, the generator picks.
    pub(crate) height_m: Option<f32>,
    pub(crate) bearing_deg: f32,
    pub(crate) country: Country,
    pub(crate) strength: f32,
    pub(crate) falloff: f32,
    /// Without one, paint is erased.
    pub(crate) layer: Option<usize>,
    pub(crate) surface: Texture,
    pub(crate) steepest_grade: Option<f32>,
    /// Without it, what the map can afford.
    pub(crate) trees_per_hectare: Option<f32>,
    /// Without one, a mix that follows the height.
    pub(crate) species: Option<Species>,
    /// Without them, as many as suit its width.
    pub(crate) houses: Option<f32>,
}

impl Options {
    pub(super) fn usual(tool: Tool) -> Self {
        let mut options = Self {
            size: 1.0,
            rise_m: None,
            height_m: None,
            bearing_deg: if tool == Tool::Brush(StrokeKind::Dunes) { USUAL_WIND_DEG } else { 0.0 },
            country: Country { style: Some(Style::Desert), ..Country::default() },
            strength: 1.0,
            falloff: 0.0,
            layer: Some(Material::Sand as usize),
            surface: Texture::Road,
            steepest_grade: Some(USUAL_GRADE),
            trees_per_hectare: None,
            species: None,
            houses: None,
        };
        if let Tool::Retouch(touch) = tool {
            options.falloff = touch.effect(options, 1.0, 0.0).as_ref().map_or(0.5, Effect::usual_falloff);
        }
        options
    }

    /// A stroke of one point.
    pub(crate) fn stroke(self, kind: StrokeKind, position: Vec2) -> Stroke {
        Stroke {
            rise_m: self.rise_m,
            bearing_deg: matches!(kind, StrokeKind::Dunes | StrokeKind::Stamp).then_some(self.bearing_deg),
            country: if kind == StrokeKind::Region { self.country } else { Country::default() },
            ..Stroke::new(
                kind,
                vec![Point::within_limits(position, self.height_m.filter(|_| kind.takes_heights()))],
            )
        }
    }
}
