//! What is drawn over the map. Each kind of stroke has a pattern of its own as well as a colour.

use std::f32::consts::TAU;

use egui::{Align2, FontId, Painter, Pos2, Rect, Shape, vec2};
use ridgeline_document::{Stroke, StrokeKind};

use crate::status::distance;
use crate::theme::{self, SCRIM, TEXT};
use crate::tools::Tool;

/// A stroke on a map that lies at `map`.
pub(crate) fn stroke(painter: &Painter, stroke: &Stroke, map: Rect) {
    let on_screen =
        |point: &ridgeline_document::Point| map.lerp_inside(vec2(point.position.x, point.position.y));
    let path: Vec<Pos2> = stroke.points.iter().map(on_screen).collect();
    if !Rect::from_points(&path).expand(12.0).intersects(painter.clip_rect()) {
        return;
    }
    line(painter, stroke.kind, &path, stroke.size.sqrt());
    if let Some(height_m) = stroke.points[0].height_m {
        for (offset, colour) in [(vec2(11.0, -3.0), SCRIM), (vec2(10.0, -4.0), TEXT)] {
            painter.text(path[0] + offset, Align2::LEFT_BOTTOM, format!("{height_m:.0} m"), small(), colour);
        }
    }
}

/// A sample of what a tool draws.
pub(crate) fn icon(painter: &Painter, tool: Tool, rect: Rect) {
    let curve = |at: &dyn Fn(f32) -> egui::Vec2| -> Vec<Pos2> {
        (0..=20).map(|step| rect.center() + 0.5 * rect.size() * at(step as f32 / 20.0)).collect()
    };
    match tool {
        Tool::Eraser => cursor(painter, rect.center(), 7.0),
        Tool::Brush(kind @ StrokeKind::Peak) => line(painter, kind, &[rect.center()], 1.0),
        Tool::Brush(kind @ (StrokeKind::Basin | StrokeKind::Lake)) => {
            line(painter, kind, &curve(&|along| 0.85 * egui::Vec2::angled(TAU * along)), 0.8);
        }
        Tool::Brush(kind) => {
            line(painter, kind, &curve(&|along| vec2(2.0 * along - 1.0, 0.4 * (TAU * along).sin())), 0.9);
        }
    }
}

fn line(painter: &Painter, kind: StrokeKind, path: &[Pos2], weight: f32) {
    let colour = theme::stroke_colour(kind);
    let width = 1.8 * weight;
    let solid = |width: f32, colour| _ = painter.line(path.to_vec(), egui::Stroke::new(width, colour));
    let casing = SCRIM.gamma_multiply(0.6);
    match kind {
        StrokeKind::Peak => painter.extend(path.iter().map(|&summit| {
            let corners =
                [vec2(0.0, -7.0), vec2(6.5, 4.5), vec2(-6.5, 4.5)].map(|corner| summit + corner * weight);
            Shape::convex_polygon(corners.to_vec(), colour, (1.0, SCRIM))
        })),
        _ if path.len() == 1 => _ = painter.circle(path[0], 2.0 * width, colour, (1.0, SCRIM)),
        StrokeKind::River => {
            solid(width + 1.6, casing);
            solid(width, colour);
        }
        StrokeKind::Ridge => {
            solid(width + 1.6, casing);
            solid(width, colour);
            painter.extend(ticks(path, 10.0).map(|(at, across)| {
                Shape::line_segment([at - across * 2.2 * width, at + across * 2.2 * width], (1.3, colour))
            }));
        }
        StrokeKind::Basin => {
            solid(width + 1.6, casing);
            painter.extend(Shape::dashed_line(path, (width, colour), 6.0, 4.0));
        }
        StrokeKind::Lake => {
            painter.extend(ticks(path, 6.0).map(|(at, _)| Shape::circle_filled(at, width + 0.8, casing)));
            painter.extend(ticks(path, 6.0).map(|(at, _)| Shape::circle_filled(at, width, colour)));
        }
        StrokeKind::Coast => {
            solid(2.0 * width + 0.6, colour);
            solid(width, theme::DESK);
        }
    }
}

/// Evenly spaced places along a path, each with the direction across it.
fn ticks(path: &[Pos2], spacing_px: f32) -> impl Iterator<Item = (Pos2, egui::Vec2)> {
    let mut next_px = spacing_px / 2.0;
    path.array_windows().flat_map(move |&[start, end]| {
        let (length_px, along) = (start.distance(end), (end - start).normalized());
        let (first_px, count) = (next_px, ((length_px - next_px) / spacing_px).ceil().max(0.0));
        next_px += count * spacing_px - length_px;
        (0..count as usize)
            .map(move |tick| (start + along * (first_px + tick as f32 * spacing_px), along.rot90()))
    })
}

/// A ring that shows on any ground.
pub(crate) fn cursor(painter: &Painter, centre: Pos2, radius_px: f32) {
    painter.circle_stroke(centre, radius_px + 1.0, (1.0, SCRIM));
    painter.circle_stroke(centre, radius_px, (1.0, TEXT));
}

/// Text on a dark plate.
pub(crate) fn caption(painter: &Painter, at: Pos2, anchor: Align2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(14.0), TEXT);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(theme::GAP, 0.6 * theme::GAP)), 6.0, SCRIM);
    painter.galley(rect.min, galley, TEXT);
}

/// A bar of a round length, just inside `corner`, the bottom left of the map.
pub(crate) fn scale_bar(painter: &Painter, corner: Pos2, metres_per_px: f32) {
    let length_m = round_length_m(120.0 * metres_per_px);
    let start = corner + vec2(16.0, -14.0);
    let end = start + vec2(length_m / metres_per_px, 0.0);
    painter.rect_filled(Rect::from_min_max(start - vec2(8.0, 20.0), end + vec2(8.0, 6.0)), 4.0, SCRIM);
    let up = vec2(0.0, -4.0);
    painter.line(vec![start + up, start, end, end + up], egui::Stroke::new(1.5, TEXT));
    painter.text(start.lerp(end, 0.5) + up, Align2::CENTER_BOTTOM, distance(length_m), small(), TEXT);
}

/// The longest of 1, 2, 5, 10, 20 … that is at most `most_m`.
fn round_length_m(most_m: f32) -> f32 {
    let decade_m = 10_f32.powf(most_m.log10().floor());
    [5.0, 2.0]
        .map(|lead| lead * decade_m)
        .into_iter()
        .find(|&length_m| length_m <= most_m)
        .unwrap_or(decade_m)
}

fn small() -> FontId {
    FontId::proportional(12.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scale_bars_have_round_lengths() {
        let labels = [19.0, 640.0, 3100.0, 120_000.0].map(|most_m| distance(round_length_m(most_m)));
        assert_eq!(labels, ["10 m", "500 m", "2 km", "100 km"]);
    }

    #[test]
    fn ticks_keep_their_spacing_around_corners() {
        let path = [Pos2::ZERO, Pos2::new(3.0, 0.0), Pos2::new(12.0, 0.0), Pos2::new(12.0, 14.0)];
        let places: Vec<Pos2> = ticks(&path, 10.0).map(|(at, _)| at).collect();
        assert_eq!(places, [Pos2::new(5.0, 0.0), Pos2::new(12.0, 3.0), Pos2::new(12.0, 13.0)]);
    }
}
