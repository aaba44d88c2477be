//! The land along the selected stroke or road, seen from the side. Drawing or typing on it sets its heights.

use std::sync::Arc;

use egui::emath::RectTransform;
use egui::{Align2, Mesh, Painter, PointerButton, Pos2, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use glam::Vec2;
use ridgeline_document::{Document, History, Point, Stroke, StrokeKind, limits};

use crate::input::Attention;
use crate::pointer::Drag;
use crate::theme;
use crate::tools::{Item, Selection, VisibleLand};
use crate::widgets::{at_right, metres};
use crate::words::distance;
use crate::words::round_length_m;

pub(crate) const HEIGHT_PX: f32 = 170.0;
const LABELS_PX: f32 = 52.0;
const SAMPLES: f32 = 200.0;

#[derive(Default)]
pub(crate) struct Profile {
    /// The place on the map that the pointer is over in the profile.
    pub(crate) hovered: Option<Vec2>,
    /// The heights at its bottom and its top, which hold still for as long as they hold the land.
    range_m: [f32; 2],
    /// The number of what it shows.
    shown: Option<u64>,
    /// The share of the way along that was last pressed, whose height can be typed.
    mark: f32,
    drag: Drag,
}

/// Whether `item` has a profile.
pub(crate) fn suits(item: Item, document: &Document) -> bool {
    matches!(item, Item::Stroke(_) | Item::Road(_))
        && item.line(document).is_line()
        && !item.line(document).kind.is_area()
}

/// Gives `item`, which is shown along `line`, heights between two places on its profile.
fn set_heights(item: Item, line: &Stroke, [from, to]: [Vec2; 2], history: &mut History) {
    let document = history.edit();
    item.set_line(line.with_heights(from, to, document.sketch.settings.extent_m), document);
    if let Item::Road(index) = item {
        Arc::make_mut(&mut document.roads[index]).winds = false;
    }
}

impl Profile {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        history: &mut History,
        selection: &Selection,
        seen: VisibleLand<'_>,
        attention: Attention,
    ) {
        let document = history.document();
        let Some(item) = selection.only(document).filter(|&item| suits(item, document)) else { return };
        let is_new = self.shown.replace(item.number(document)) != Some(item.number(document));
        let line = |document: &Document| match &item.lines(document, seen.courses)[..] {
            [course] if item.line(document).points.iter().all(|point| point.height_m.is_none()) => {
                Arc::clone(course)
            }
            _ => item.line(document),
        };
        let stroke = line(document);
        let settings = document.sketch.settings;
        let length_m = stroke.walked(settings.extent_m)[stroke.points.len() - 1].max(1.0);
        let takes_heights =
            matches!(item, Item::Road(_)) || matches!(stroke.kind, StrokeKind::Ridge | StrokeKind::River);
        let fine = stroke.subdivided(settings.extent_m, length_m / SAMPLES);
        let shares: Vec<f32> =
            fine.walked(settings.extent_m).iter().map(|here_m| here_m / length_m).collect();
        let along = |height_m: &dyn Fn(&Point) -> Option<f32>| -> Vec<Pos2> {
            shares
                .iter()
                .zip(&fine.points)
                .filter_map(|(&share, point)| Some(pos2(share, height_m(point)?)))
                .collect()
        };
        let land = along(&|point| Some(seen.height_m(point.position)));
        let wanted = along(&|point| point.height_m);
        let shown = Rect::from_points(&land).union(Rect::from_points(&wanted));
        let room_m = (0.25 * (settings.peak_height_m() - settings.sea_level_m))
            .min(0.3 * length_m.max(stroke.width_on_m(&settings)));
        if is_new {
            (self.range_m, self.mark) = ([shown.min.y - room_m, shown.max.y + room_m], 0.5);
        } else if !self.drag.is_held() {
            let [bottom_m, top_m] = &mut self.range_m;
            *bottom_m = if shown.min.y < *bottom_m { shown.min.y - room_m } else { *bottom_m };
            *top_m = if shown.max.y > *top_m { shown.max.y + room_m } else { *top_m };
        }
        ui.horizontal(|ui| {
            theme::section(ui, "Profile");
            ui.weak(distance(length_m));
            let places =
                [("End", 1.0), ("Mark", self.mark), ("Start", 0.0)].into_iter().filter(|_| takes_heights);
            at_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (label, share) in places {
                    let index = shares.partition_point(|&there| there < share).min(shares.len() - 1);
                    let was_m = fine.points[index].height_m.unwrap_or(land[index].y).round();
                    let mut height_m = was_m;
                    ui.add(metres(&mut height_m, limits::HEIGHT_M).speed(1.0))
                        .accessible_name(format!("{label} height"));
                    ui.weak(label);
                    if height_m != was_m {
                        set_heights(item, &stroke, [Vec2::new(share, height_m); 2], history);
                    }
                }
            });
        });

        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Profile"));
        let plot = rect.with_min_x(rect.left() + LABELS_PX);
        let to_screen =
            RectTransform::from_to(Rect::from_x_y_ranges(0.0..=1.0, self.range_m[1]..=self.range_m[0]), plot);
        let place = |at: Pos2| Vec2::from(<[f32; 2]>::from(to_screen.inverse() * plot.clamp(at)));
        for (button, [from, to]) in self.drag.steps(ui, rect, attention.pointer && takes_heights) {
            if button == PointerButton::Primary {
                set_heights(item, &line(history.document()), [place(from), place(to)], history);
                self.mark = place(to).x;
            }
        }

        let painter = ui.painter_at(rect);
        painter.rect_filled(plot, 0.0, ui.visuals().extreme_bg_color);
        self.paint_levels(ui, &painter, to_screen);
        paint_heights(
            ui,
            &painter,
            &stroke,
            [land, wanted].map(|line| line.iter().map(|&at| to_screen * at).collect()),
            plot,
        );
        if takes_heights {
            let foot = to_screen * pos2(self.mark, self.range_m[0]);
            let mark = [foot - vec2(0.0, 8.0), foot + vec2(5.0, 0.0), foot - vec2(5.0, 0.0)];
            painter.add(egui::Shape::convex_polygon(
                mark.into(),
                ui.visuals().text_color(),
                egui::Stroke::NONE,
            ));
            let hint = "Draw here to set its heights";
            painter.text(
                plot.left_top() + vec2(4.0, 2.0),
                Align2::LEFT_TOP,
                hint,
                theme::small(),
                ui.visuals().weak_text_color(),
            );
        }
        self.hovered = response.hover_pos().map(|at| {
            let Vec2 { x: share, y: height_m } = place(at);
            let (at, colour) = (plot.clamp(at), ui.visuals().text_color());
            painter.vline(at.x, plot.y_range(), (1.0, ui.visuals().weak_text_color()));
            painter.text(
                plot.right_top() + vec2(-4.0, 2.0),
                Align2::RIGHT_TOP,
                format!("{height_m:.0} m"),
                theme::small(),
                colour,
            );
            fine.points[shares.partition_point(|&there| there < share).min(shares.len() - 1)].position
        });
    }

    fn paint_levels(&self, ui: &Ui, painter: &Painter, to_screen: RectTransform) {
        let [bottom_m, top_m] = self.range_m;
        let step_m = round_length_m(((top_m - bottom_m) / 2.5).max(1.0));
        for step in (bottom_m / step_m).ceil() as i32..=(top_m / step_m).floor() as i32 {
            let height_m = step as f32 * step_m;
            let left = to_screen * pos2(0.0, height_m);
            painter.hline(to_screen.to().x_range(), left.y, ui.visuals().widgets.noninteractive.bg_stroke);
            let at = to_screen.to().shrink2(vec2(0.0, 7.0)).clamp(left) - vec2(5.0, 0.0);
            painter.text(
                at,
                Align2::RIGHT_CENTER,
                format!("{height_m:.0} m"),
                theme::small(),
                ui.visuals().weak_text_color(),
            );
        }
    }
}

fn paint_heights(ui: &Ui, painter: &Painter, stroke: &Stroke, [land, wanted]: [Vec<Pos2>; 2], plot: Rect) {
    let (mut ground, colour) = (Mesh::default(), ui.visuals().weak_text_color());
    for (&top, column) in land.iter().zip(0..) {
        ground.colored_vertex(top, colour.gamma_multiply(0.45));
        ground.colored_vertex(pos2(top.x, plot.bottom()), colour.gamma_multiply(0.1));
        if column > 0 {
            ground.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| 2 * (column - 1) + corner));
        }
    }
    painter.add(ground);
    painter.line(land, egui::Stroke::new(1.2, ui.visuals().text_color()));
    let ink = theme::stroke_colour(stroke.kind);
    for &end in wanted.first().into_iter().chain(wanted.last()) {
        painter.circle_filled(end, 3.5, ink);
    }
    painter.line(wanted, egui::Stroke::new(2.0, ink));
}
