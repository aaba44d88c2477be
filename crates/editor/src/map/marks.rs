//! What is drawn over the map. Each kind of stroke has a pattern of its own as well as a colour.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, vec2};
use ridgeline_document::{Stroke, StrokeKind};

use crate::theme::{self, SCRIM, TEXT, small};
use crate::words::{distance, round_length_m};

/// A stroke of `kind` along `path`.
pub(crate) fn line(kind: StrokeKind, path: &[Pos2], weight: f32) -> Vec<Shape> {
    let colour = theme::stroke_colour(kind);
    let width = 1.8 * weight;
    let solid = |width: f32, colour| Shape::line(path.to_vec(), (width, colour));
    let casing = SCRIM.gamma_multiply(0.6);
    match kind {
        StrokeKind::Peak => {
            let corners = [vec2(0.0, -7.0), vec2(6.5, 4.5), vec2(-6.5, 4.5)];
            let triangle = |&summit: &Pos2| corners.map(|corner| summit + corner * weight).to_vec();
            path.iter().map(|summit| Shape::convex_polygon(triangle(summit), colour, (1.0, SCRIM))).collect()
        }
        StrokeKind::Volcano | StrokeKind::Stamp => {
            let top = if kind == StrokeKind::Volcano { 2.5 } else { 5.5 };
            let corners =
                [vec2(-top, -5.0), vec2(top, -5.0), vec2(8.0 - 0.45 * top, 5.0), vec2(0.45 * top - 8.0, 5.0)];
            let sign = |&middle: &Pos2| {
                Shape::convex_polygon(
                    corners.map(|corner| middle + corner * weight).into(),
                    colour,
                    (1.0, SCRIM),
                )
            };
            path.iter().map(sign).collect()
        }
        _ if path.len() == 1 => {
            vec![
                Shape::circle_filled(path[0], 2.0 * width + 1.0, SCRIM),
                Shape::circle_filled(path[0], 2.0 * width, colour),
            ]
        }
        StrokeKind::River => vec![solid(width + 1.6, casing), solid(width, colour)],
        StrokeKind::Ridge => {
            let ticks = ticks(path, 10.0).map(|(at, across)| {
                Shape::line_segment([at - across * 2.2 * width, at + across * 2.2 * width], (1.3, colour))
            });
            [solid(width + 1.6, casing), solid(width, colour)].into_iter().chain(ticks).collect()
        }
        StrokeKind::Cliff | StrokeKind::SeaCliff | StrokeKind::Plateau => {
            // Teeth point down a cliff. Which side of the others is low does not depend on their direction.
            let sides = if kind == StrokeKind::Cliff { [0.0, -3.6] } else { [-1.6, 1.6] };
            let teeth = ticks(path, 6.0).map(|(at, across)| {
                Shape::line_segment(sides.map(|side| at + across * side * width), (1.6, colour))
            });
            [solid(width + 1.6, casing), solid(width, colour)].into_iter().chain(teeth).collect()
        }
        StrokeKind::Basin | StrokeKind::Region | StrokeKind::Rocks => {
            [vec![solid(width + 1.6, casing)], Shape::dashed_line(path, (width, colour), 6.0, 4.0)].concat()
        }
        StrokeKind::Lake | StrokeKind::Dunes | StrokeKind::Beach => {
            let dot =
                |at| [Shape::circle_filled(at, width + 0.8, casing), Shape::circle_filled(at, width, colour)];
            ticks(path, 6.0).flat_map(|(at, _)| dot(at)).collect()
        }
        StrokeKind::Coast => vec![solid(2.0 * width + 0.6, colour), solid(width, theme::DESK)],
    }
}

/// A glow that picks out a stroke, which lies along `path`.
pub(super) fn halo(stroke: &Stroke, path: &[Pos2], opacity: f32) -> Vec<Shape> {
    let colour = Color32::WHITE.gamma_multiply(opacity);
    if stroke.is_line() {
        return vec![Shape::line(path.to_vec(), (8.0, colour))];
    }
    path.iter().map(|&at| Shape::circle_filled(at, 11.0, colour)).collect()
}

/// The path of a retouch or a forest, by which it is taken.
pub(super) fn middle_line(colour: Color32, path: &[Pos2]) -> Vec<Shape> {
    [vec![Shape::circle_filled(path[0], 2.5, colour)], Shape::dashed_line(path, (1.2, colour), 3.0, 3.0)]
        .concat()
}

/// Small text beside a place.
pub(super) fn label(painter: &Painter, at: Pos2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), small(), TEXT);
    let rect = Align2::LEFT_BOTTOM.anchor_size(at + vec2(11.0, -6.0), galley.size());
    painter.rect_filled(rect.expand2(vec2(3.0, 1.0)), 3.0, SCRIM);
    painter.galley(rect.min, galley, TEXT);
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

/// The sign of a town.
pub(crate) fn house(at: Pos2) -> Shape {
    let corners = [vec2(0.0, -7.0), vec2(6.0, -1.0), vec2(6.0, 6.0), vec2(-6.0, 6.0), vec2(-6.0, -1.0)];
    Shape::convex_polygon(corners.map(|corner| at + corner).into(), theme::BUILDING, (1.2, TEXT))
}

/// Where the walker stands, and the way that they look.
pub(super) fn walker(painter: &Painter, at: Pos2, ahead: egui::Vec2) {
    let view = [at, at + 26.0 * (ahead + 0.55 * ahead.rot90()), at + 26.0 * (ahead - 0.55 * ahead.rot90())];
    painter.add(Shape::convex_polygon(view.into(), Color32::WHITE.gamma_multiply(0.55), (1.0, SCRIM)));
    painter.circle(at, 4.5, theme::TOO_STEEP, (1.5, Color32::WHITE));
}

/// Text on a dark plate.
pub(crate) fn caption(painter: &Painter, at: Pos2, anchor: Align2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(14.0), TEXT);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(theme::GAP_PX, 0.6 * theme::GAP_PX)), 6.0, SCRIM);
    painter.galley(rect.min, galley, TEXT);
}

/// A bar of a round length, just inside `corner`, the bottom left of the map.
pub(crate) fn scale_bar(painter: &Painter, corner: Pos2, metres_per_px: f32, contours_m: Option<f32>) {
    let length_m = round_length_m(120.0 * metres_per_px);
    let start = corner + vec2(16.0, -14.0);
    let end = start + vec2(length_m / metres_per_px, 0.0);
    let note = contours_m.map(|interval_m| format!("    contours every {}", distance(interval_m)));
    let note = painter.layout_no_wrap(note.unwrap_or_default(), small(), TEXT);
    painter.rect_filled(
        Rect::from_min_max(start - vec2(8.0, 20.0), end + vec2(8.0 + note.size().x, 6.0)),
        4.0,
        SCRIM,
    );
    painter.galley(end - vec2(0.0, note.size().y), note, TEXT);
    let up = vec2(0.0, -4.0);
    painter.line(vec![start + up, start, end, end + up], egui::Stroke::new(1.5, TEXT));
    painter.text(start.lerp(end, 0.5) + up, Align2::CENTER_BOTTOM, distance(length_m), small(), TEXT);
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
