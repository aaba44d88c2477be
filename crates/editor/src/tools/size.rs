//! The sizes of the tools. Each keeps its size on the screen, so zooming in draws smaller things.

use std::ops::RangeInclusive;

use glam::Vec2;
use ridgeline_document::{History, Road, Settings, StrokeKind, limits};

use super::{Dress, Tool, Tools, Touch};

/// How many times its usual size a tool may be.
const SIZES: RangeInclusive<f32> = 0.02..=3.0;
/// Paint covers paths and whole plains.
const PAINT_SIZES: RangeInclusive<f32> = 0.02..=20.0;
/// The usual widths of the forest brush and a retouch, of a ramp or paint, and of a road that would otherwise never be seen, as shares of the view.
const BRUSH: f32 = 0.06;
const NARROW_BRUSH: f32 = 0.01;
const LEAST_ROAD: f32 = 0.0008;
const WIDEST_USUAL_ROAD_M: f32 = 30.0;
const WIDEST_USUAL_TOWN_M: f32 = 800.0;
const ERASER_PX: f32 = 28.0;
/// The ring of a tool that is narrower still shows.
const LEAST_RADIUS_PX: f32 = 4.0;

/// How closely the land is seen.
#[derive(Clone, Copy)]
pub(crate) struct Zoom {
    /// How much of the sketch's longer side is in view, up to 1.
    pub(crate) share: f32,
    pub(crate) metres_per_px: f32,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { share: 1.0, metres_per_px: 20.0 }
    }
}

fn sizes(tool: Tool) -> [f32; 2] {
    let sizes = if tool == Tool::Retouch(Touch::Paint) { PAINT_SIZES } else { SIZES };
    sizes.into_inner().into()
}

impl Tools {
    /// How wide a `tool` is at its usual size, if it has a width.
    fn usual_width_m(&self, tool: Tool, settings: &Settings) -> Option<f32> {
        let view_m = self.zoom.share * settings.extent_m.max_element();
        match tool {
            Tool::Brush(StrokeKind::Coast) | Tool::Select | Tool::Frame | Tool::Ruler | Tool::Reach => None,
            Tool::Brush(kind) => Some(self.zoom.share * settings.natural_width_m(kind)),
            Tool::Dress(Dress::Road) => {
                Some((LEAST_ROAD * view_m).clamp(Road::USUAL_WIDTH_M, WIDEST_USUAL_ROAD_M))
            }
            Tool::Retouch(Touch::Ramp | Touch::Paint) => Some(NARROW_BRUSH * view_m),
            Tool::Dress(Dress::Town) => Some((2.0 * BRUSH * view_m).min(WIDEST_USUAL_TOWN_M)),
            Tool::Dress(Dress::Forest) | Tool::Retouch(_) => Some(BRUSH * view_m),
            Tool::Eraser => Some(ERASER_PX * self.zoom.metres_per_px),
        }
    }

    /// The widths that `tool` may have at this zoom.
    pub(crate) fn widths_m(&self, tool: Tool, settings: &Settings) -> Option<RangeInclusive<f32>> {
        let usual_m = self.usual_width_m(tool, settings)?;
        let allowed_m = if tool == Tool::Dress(Dress::Road) { limits::ROAD_WIDTH_M } else { limits::WIDTH_M };
        let [least_m, most_m] =
            sizes(tool).map(|size| (size * usual_m).clamp(*allowed_m.start(), *allowed_m.end()));
        Some(least_m..=most_m)
    }

    /// How wide the tool in hand is.
    pub(crate) fn width_m(&self, settings: &Settings) -> Option<f32> {
        let (size, widths_m) = (
            self.options.get(&self.current).map_or(1.0, |it| it.size),
            self.widths_m(self.current, settings)?,
        );
        Some((size * self.usual_width_m(self.current, settings)?).clamp(*widths_m.start(), *widths_m.end()))
    }

    pub(crate) fn set_width(&mut self, width_m: f32, settings: &Settings) {
        if let Some(usual_m) = self.usual_width_m(self.current, settings) {
            self.set_size(width_m / usual_m);
        }
    }

    fn set_size(&mut self, size: f32) {
        let [least, most] = sizes(self.current);
        self.options().size = size.clamp(least, most);
    }

    /// Resizes what is selected, or else the tool in hand.
    pub(crate) fn scale_size(&mut self, factor: f32, history: &mut History) {
        for item in self.selection.items(history.document()) {
            item.width_m(history.document())
                .into_iter()
                .for_each(|width_m| item.set_width(factor * width_m, history.edit()));
        }
        let size = self.options().size;
        self.set_size(factor * size);
    }

    /// How far the tool in hand reaches, on a sketch that is `map_px` in size.
    pub(crate) fn radius_px(&self, map_px: Vec2, settings: &Settings) -> Option<f32> {
        let is_outline = matches!(self.current, Tool::Brush(kind) if kind.is_area());
        let radius_px = 0.5 * self.width_m(settings).filter(|_| !is_outline).unwrap_or_default() * map_px.x
            / settings.extent_m.x;
        (self.current != Tool::Select).then_some(radius_px.max(LEAST_RADIUS_PX))
    }
}
