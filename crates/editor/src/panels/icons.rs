//! The picture on each tool's button.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, vec2};

use crate::map::marks::{self, line};
use crate::theme::{BRIDGE, FOREST, ROAD, SCRIM, touch_colour};
use crate::tools::{Dress, Tool, Touch};

/// A sample of what a tool draws.
pub(super) fn paint(painter: &Painter, tool: Tool, rect: Rect, ink: Color32) {
    let curve = |at: &dyn Fn(f32) -> egui::Vec2| -> Vec<Pos2> {
        (0..=20).map(|step| rect.center() + 0.5 * rect.size() * at(step as f32 / 20.0)).collect()
    };
    let through = |corners: &[[f32; 2]]| -> Vec<Pos2> {
        corners.iter().map(|&corner| rect.center() + corner.into()).collect()
    };
    let pen = egui::Stroke::new(1.5, ink);
    painter.extend(match tool {
        Tool::Brush(kind) if kind.is_dotted() => line(kind, &[rect.center()], 1.0),
        Tool::Brush(kind) if kind.is_area() || kind.is_flat() => {
            line(kind, &curve(&|along| 0.85 * egui::Vec2::angled(TAU * along)), 0.8)
        }
        Tool::Brush(kind) => {
            line(kind, &curve(&|along| vec2(2.0 * along - 1.0, 0.4 * (TAU * along).sin())), 0.9)
        }
        Tool::Dress(Dress::Road) => {
            let path =
                through(&[[-10.0, 4.0], [-5.0, 3.0], [-1.5, 0.5], [1.5, -2.0], [5.0, -3.5], [10.0, -4.0]]);
            vec![Shape::line(path.clone(), (5.0, BRIDGE)), Shape::line(path, (2.6, ROAD))]
        }
        Tool::Dress(Dress::Forest) => [-6.0, 6.0, 0.0]
            .map(|x: f32| through(&[[x, 0.5 * x.abs() - 7.0], [x + 4.5, 6.0], [x - 4.5, 6.0]]))
            .map(|tree| Shape::convex_polygon(tree, FOREST, (0.8, SCRIM)))
            .into(),
        Tool::Dress(Dress::Town) => vec![marks::house(rect.center())],
        Tool::Frame => [[[-5.0, -8.0], [-5.0, 4.0], [9.0, 4.0]], [[-9.0, -4.0], [5.0, -4.0], [5.0, 8.0]]]
            .map(|corner| Shape::line(through(&corner), pen))
            .into(),
        Tool::Select => {
            vec![Shape::closed_line(through(&[[-4.0, -7.0], [6.0, 2.5], [0.0, 2.5], [-4.0, 7.0]]), pen)]
        }
        Tool::Eraser => vec![
            Shape::closed_line(
                through(&[[2.0, -7.0], [8.0, -1.0], [1.0, 6.0], [-4.0, 6.0], [-7.5, 2.5]]),
                pen,
            ),
            Shape::line(through(&[[-3.0, -2.0], [3.0, 4.0]]), pen),
        ],
        Tool::Retouch(Touch::Flatten) => {
            vec![Shape::line(through(&[[-10.0, 5.0], [-5.0, -3.0], [5.0, -3.0], [10.0, 5.0]]), pen)]
        }
        Tool::Retouch(Touch::Smooth) => {
            vec![Shape::line(curve(&|along| vec2(1.8 * along - 0.9, 0.1 + 0.6 * (TAU * along).cos())), pen)]
        }
        Tool::Retouch(touch @ (Touch::Raise | Touch::Lower)) => {
            let up = if touch == Touch::Raise { -1.0 } else { 1.0 };
            let head = through(&[[-4.5, 2.0 * up], [0.0, 6.5 * up], [4.5, 2.0 * up]]);
            vec![Shape::line(head, pen), Shape::line(through(&[[0.0, 6.0 * up], [0.0, -6.0 * up]]), pen)]
        }
        Tool::Retouch(Touch::Ramp) => {
            vec![Shape::closed_line(through(&[[-10.0, 5.0], [9.0, -5.0], [9.0, 5.0]]), pen)]
        }
        Tool::Retouch(Touch::Terrace) => {
            vec![Shape::line(
                through(&[[-10.0, 5.0], [-4.0, 5.0], [-3.0, 0.0], [3.0, 0.0], [4.0, -5.0], [10.0, -5.0]]),
                pen,
            )]
        }
        Tool::Retouch(Touch::Roughen) => {
            vec![Shape::line(
                through(&[
                    [-10.0, 3.0],
                    [-6.0, -3.0],
                    [-3.0, 3.0],
                    [1.0, -4.0],
                    [4.0, 2.0],
                    [7.0, -1.0],
                    [10.0, 3.0],
                ]),
                pen,
            )]
        }
        Tool::Retouch(Touch::Erode) => [[-7.0, -6.0], [0.0, -7.0], [7.0, -6.0]]
            .map(|source| Shape::line(through(&[source, [0.0, 2.0], [-1.0, 7.0]]), pen))
            .into(),
        Tool::Retouch(Touch::Paint) => vec![
            Shape::line(through(&[[8.0, -7.0], [-1.0, 1.0]]), pen),
            Shape::circle_filled(rect.center() + vec2(-3.5, 3.0), 4.0, touch_colour(Touch::Paint)),
        ],
        Tool::Ruler => {
            let ticks = [-9.0, -3.0, 3.0, 9.0].map(|x| through(&[[x, 4.0], [x, -3.0]]));
            ticks
                .into_iter()
                .chain([through(&[[-9.0, 4.0], [9.0, 4.0]])])
                .map(|line| Shape::line(line, pen))
                .collect()
        }
        Tool::Reach => {
            vec![Shape::circle_stroke(rect.center(), 7.0, pen), Shape::circle_filled(rect.center(), 2.5, ink)]
        }
        Tool::Retouch(Touch::Lock) => vec![
            Shape::rect_filled(
                Rect::from_center_size(rect.center() + vec2(0.0, 3.0), vec2(12.0, 8.0)),
                1.5,
                ink,
            ),
            Shape::line(
                through(&[[-3.5, 0.0], [-3.5, -4.5], [-1.5, -6.5], [1.5, -6.5], [3.5, -4.5], [3.5, 0.0]]),
                pen,
            ),
        ],
    });
}
