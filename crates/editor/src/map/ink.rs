//! The user's own marks on the map: strokes, retouches and the selection.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use egui::{Painter, Pos2, Rect, Shape};
use glam::Vec2;
use ridgeline_document::{Courses, Document, Effect, Forest, Origin, Retouch, Stroke, Tag};
use ridgeline_terrain::bounds;

use super::{dressing, in_view, marks, on_screen, path_on_screen, size_of};
use crate::overlay::Overlay;
use crate::theme;
use crate::tools::{Item, Tool, Tools, Touch, grips};

/// More labels than this would hide the map.
const MOST_LABELS: usize = 16;
const RETOUCH_OPACITY: f32 = 0.22;

type Brushed = (Vec<Arc<Retouch>>, Vec<Arc<Forest>>);

pub(super) struct StrokePainter {
    /// All but the strokes in hand.
    strokes: Overlay<(Vec<Arc<Stroke>>, Rect)>,
    /// The ground that locks and flattens cover.
    areas: Overlay<(Vec<Arc<Retouch>>, Rect)>,
    /// The lines by which retouches and forests are taken.
    lines: Overlay<(Brushed, Rect)>,
}

impl StrokePainter {
    pub(super) fn new(graphics: &RenderState) -> Self {
        Self { strokes: Overlay::new(graphics), areas: Overlay::new(graphics), lines: Overlay::new(graphics) }
    }

    /// Everything that is not in hand.
    pub(super) fn paint_settled(
        &mut self,
        painter: &Painter,
        map: Rect,
        document: &Document,
        courses: &Courses,
        tools: &Tools,
    ) {
        let Document { retouches, roads, forests, .. } = document;
        let metre_px = map.width() / document.sketch.settings.extent_m.x;
        let roads = roads.iter().filter(|road| !road.tag.is_hidden).flat_map(|road| courses.lines(road));
        painter.extend(roads.flat_map(|line| dressing::drawn_road(&screen_path(&line, map))));
        let towns = document.towns.iter().filter(|village| !village.tag.is_hidden);
        painter.extend(towns.map(|village| marks::house(on_screen(map, village.town.position))));
        let shown = || retouches.iter().filter(|retouch| !retouch.tag.is_hidden).cloned();
        let areas =
            shown().filter(|retouch| matches!(retouch.effect, Effect::Lock(_) | Effect::Flatten { .. }));
        // Drawn solid and shown faint, so that where the brush crossed itself is no darker.
        self.areas.paint(painter, RETOUCH_OPACITY, (areas.collect(), map), |(retouches, _)| {
            retouches.iter().flat_map(|retouch| brushed_area(retouch, map, metre_px)).collect()
        });
        // They would hide the work of the brushes, so they show only for the tools that take hold of them.
        if Tool::UNSHELVED.contains(&tools.current()) {
            let forests = forests.iter().filter(|forest| !forest.tag.is_hidden).cloned().collect();
            self.lines.paint(
                painter,
                1.0,
                ((shown().collect(), forests), map),
                |((retouches, forests), _)| {
                    let retouches = retouches
                        .iter()
                        .map(|it| (theme::touch_colour(Touch::of(&it.effect)), it.path.clone()));
                    let lines =
                        retouches.chain(forests.iter().map(|it| (theme::FOREST, it.area.line().path())));
                    let runs = |(colour, path): (_, Vec<_>)| {
                        in_view(&path_on_screen(map, &path), painter.clip_rect())
                            .into_iter()
                            .flat_map(move |run| marks::middle_line(colour, &run))
                    };
                    lines.flat_map(runs).collect()
                },
            );
        }
        let (_, settled) = tools.held_and_settled(document);
        self.strokes.paint(painter, 1.0, (settled, map), |(strokes, _)| {
            strokes.iter().flat_map(|stroke| drawn(stroke, map, painter.clip_rect())).collect()
        });
        paint_labels(painter, map, document);
    }
}

/// The stroke that is being drawn, or what is selected.
pub(super) fn paint_held(
    painter: &Painter,
    map: Rect,
    document: &Document,
    courses: &Courses,
    tools: &Tools,
) {
    for item in tools.selection.items(document) {
        // A stroke is drawn over its glow, but what is built or planted must show through it.
        let opacity = if matches!(item, Item::Stroke(_)) { 0.8 } else { 0.35 };
        painter.extend(halo(item, map, document, courses, opacity));
        if matches!(item, Item::Road(_)) {
            let lines = item.lines(document, courses);
            painter.extend(lines.iter().flat_map(|line| dressing::drawn_road(&screen_path(line, map))));
        }
    }
    for stroke in &tools.held_and_settled(document).0 {
        painter.extend(drawn(stroke, map, painter.clip_rect()));
    }
    if tools.selection.only(document).is_some_and(|item| item.line(document).is_line()) {
        for grip in grips(&tools.selection, document, size_of(map)) {
            let radius_px = if grip.adds_point() { 3.0 } else { 4.5 };
            painter.circle(on_screen(map, grip.position), radius_px, theme::TEXT, (1.5, theme::DESK));
        }
    }
    if let Some(Retouch { effect: Effect::Ramp { heights_m: [from_m, to_m] }, path, .. }) =
        document.retouches.last().map(Arc::as_ref).filter(|_| tools.is_retouching())
    {
        paint_ruler(painter, map, [path[0], path[path.len() - 1]], to_m - from_m, document);
    }
    if let Some(corners) = tools.selection_box() {
        let rect = Rect::from_points(&corners.map(|corner| on_screen(map, corner)));
        painter.rect(
            rect,
            0.0,
            theme::TEXT.gamma_multiply(0.15),
            (1.0, theme::TEXT),
            egui::StrokeKind::Inside,
        );
    }
}

/// A line between two positions that are `rise_m` apart in height, with its length and its grade.
pub(super) fn paint_ruler(painter: &Painter, map: Rect, ends: [Vec2; 2], rise_m: f32, document: &Document) {
    let (length_m, on_map) = (
        ((ends[1] - ends[0]) * document.sketch.settings.extent_m).length(),
        ends.map(|end| on_screen(map, end)),
    );
    painter.line_segment(on_map, (3.2, theme::SCRIM));
    painter.line_segment(on_map, (1.4, theme::TEXT));
    on_map.into_iter().for_each(|end| marks::cursor(painter, end, 3.0));
    let grade = rise_m.abs() / length_m.max(0.01);
    let words =
        format!("{length_m:.1} m, {rise_m:+.1} m, {:.0}%, {:.0}°", 100.0 * grade, grade.atan().to_degrees());
    marks::label(painter, on_map[1], &words);
}

/// A glow that picks out `item`.
pub(super) fn halo(
    item: Item,
    map: Rect,
    document: &Document,
    courses: &Courses,
    opacity: f32,
) -> Vec<Shape> {
    let glow = |line: &Arc<Stroke>| marks::halo(line, &screen_path(line, map), opacity);
    item.lines(document, courses).iter().flat_map(glow).collect()
}

fn drawn(stroke: &Stroke, map: Rect, view: Rect) -> Vec<Shape> {
    let path = screen_path(stroke, map);
    let runs = if stroke.is_line() { in_view(&path, view.expand(12.0)) } else { vec![path] };
    runs.iter().flat_map(|run| marks::line(stroke.kind, run, 1.0)).collect()
}

fn screen_path(stroke: &Stroke, map: Rect) -> Vec<Pos2> {
    path_on_screen(map, &stroke.path())
}

fn brushed_area(retouch: &Retouch, map: Rect, metre_px: f32) -> Vec<Shape> {
    let (path, radius_px) = (path_on_screen(map, &retouch.path), retouch.radius_m * metre_px);
    dressing::swath(&path, radius_px, theme::touch_colour(Touch::of(&retouch.effect)))
}

fn paint_labels(painter: &Painter, map: Rect, document: &Document) {
    let heights = set_heights(document).map(|(position, height_m)| (position, format!("{height_m:.0} m")));
    let effects = document.retouches.iter().filter(|it| it.tag == Tag::default()).filter_map(|retouch| {
        match retouch.effect {
            Effect::Flatten { height_m } => Some((retouch.path[0], format!("Flat at {height_m:.0} m"))),
            Effect::Lock(_) => Some((retouch.path[0], "Locked".into())),
            _ => None,
        }
    });
    let names = Item::shown(document).filter_map(|item| {
        let name = item.tag(document).name.as_ref()?;
        Some((name_position(&item.line(document)), name.to_string()))
    });
    // Names go under a place, clear of its numbers.
    for (labels, drop_px) in [
        (heights.take(MOST_LABELS + 1).collect::<Vec<_>>(), 0.0),
        (effects.take(MOST_LABELS + 1).collect(), 0.0),
        (names.take(MOST_LABELS + 1).collect(), 20.0),
    ] {
        for (position, label) in labels.iter().filter(|_| labels.len() <= MOST_LABELS) {
            marks::label(painter, on_screen(map, *position) + egui::vec2(0.0, drop_px), label);
        }
    }
}

/// In the middle of an area, or halfway along a line.
fn name_position(stroke: &Stroke) -> Vec2 {
    let path = stroke.path();
    let [north_west, south_east] = bounds(path.iter().copied());
    if stroke.kind.is_area() { north_west.midpoint(south_east) } else { path[path.len() / 2] }
}

/// Each stroke's start and its height, where the user set that and neither a survey nor a script did.
fn set_heights(document: &Document) -> impl Iterator<Item = (Vec2, f32)> {
    let drawn = document
        .sketch
        .strokes
        .iter()
        .filter(|stroke| stroke.origin == Origin::Drawn && stroke.tag == Tag::default());
    drawn.filter_map(|stroke| Some((stroke.points[0].position, stroke.points[0].height_m?)))
}
