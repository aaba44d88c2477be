//! The map that the user draws on.

mod changes;
mod checks;
mod dressing;
mod ink;
pub(crate) mod marks;
mod rivers;
pub(crate) mod underlay;

use changes::Highlights;
use checks::Checks;
use eframe::egui_wgpu::RenderState;
use egui::{
    Align2, Color32, CursorIcon, Key, Painter, PointerButton, Pos2, Rect, Response, TextureHandle, TextureId,
    Ui,
};
use glam::Vec2;
use ink::StrokePainter;
use ridgeline_document::{Courses, Document, Frame};
use ridgeline_render::TileBlock;
use underlay::UnderlayView;

use crate::canvas::{CanvasContext, Hand};
use crate::input::Attention;
use crate::land::Subject;
use crate::overlay::Overlay;
use crate::pointer::{Drag, fill_with_picture, fill_with_view, wheel_zoom};
use crate::preview::{MapInset, Preview};
use crate::tools::{Handle, Item, Pointer, Tools, Zoom};
use crate::widgets::{WHOLE_TEXTURE, on_screen};

const LEAST_ZOOM: f32 = 0.3;
/// It zooms in this many times, or on a wider map until a metre is this long.
const NEAR_ZOOM: f32 = 16.0;
const NEAREST_METRE_PX: f32 = 8.0;
/// Finer ground is asked for once a cell is wider than this.
const WIDEST_CELL_PX: f32 = 1.7;
const MARGIN_PX: f32 = 18.0;
const EMPTY_HINT: &str = "Drag here to raise a mountain range.\nThen add a river (V) and a peak (P),\nor open something from the Examples menu.";

/// What is laid on the map in one frame, besides the land and the strokes.
#[derive(Clone, Copy)]
pub(crate) struct Layers {
    pub(crate) contours: bool,
    /// False while the reference has a view of its own.
    pub(crate) reference: bool,
    /// A place to point out.
    pub(crate) marker: Option<Vec2>,
    /// Where the walker stands, and the way that they look.
    pub(crate) walker: Option<[Vec2; 2]>,
    /// A picture of where the land or the reference is unlike real ground.
    pub(crate) flaws: Option<(Subject, TextureId)>,
}

/// Each preview has a texture of its own, which names it. The flags are for streams and for contours.
type Lines = Overlay<(TextureId, Rect, [bool; 2])>;

pub(crate) struct MapView {
    pub(crate) shows_grey: bool,
    pub(crate) shows_strokes: bool,
    /// Where the pointer is, from 0 to 1, while it is over the map.
    pub(crate) hovered: Option<Vec2>,
    /// The finer ground that it would have shown in this frame.
    pub(crate) wanted_inset: Option<TileBlock>,
    pub(crate) changes: Highlights,
    pub(crate) checks: Checks,
    /// The positions of the corners of the view.
    pub(crate) in_view: [Vec2; 2],
    /// The frame that it last showed.
    frame: Option<Frame>,
    /// 1 fits the map to the view.
    zoom: f32,
    /// The map position in the middle of the view.
    centre: egui::Vec2,
    drag: Drag,
    hand: Hand,
    ink: StrokePainter,
    underlay: UnderlayView,
    /// The streams and contours of the land, and of the reference beside it.
    lines: [Lines; 2],
}

impl MapView {
    pub(crate) fn new(ctx: &egui::Context, graphics: &RenderState) -> Self {
        Self {
            shows_grey: false,
            shows_strokes: true,
            hovered: None,
            wanted_inset: None,
            changes: Highlights::default(),
            checks: Checks::new(ctx),
            in_view: [Vec2::ZERO, Vec2::ONE],
            frame: None,
            zoom: 1.0,
            centre: egui::Vec2::splat(0.5),
            drag: Drag::default(),
            hand: Hand::default(),
            ink: StrokePainter::new(graphics),
            underlay: UnderlayView::default(),
            lines: [Overlay::new(graphics), Overlay::new(graphics)],
        }
    }

    pub(crate) fn reset(&mut self) {
        (self.zoom, self.centre) = (1.0, egui::Vec2::splat(0.5));
    }

    /// Moves the view to a position of `document`, unless it shows that already.
    pub(crate) fn bring_into_view(&mut self, position: Vec2, document: &Document) {
        if position != position.clamp(self.in_view[0], self.in_view[1]) {
            let [first, last] = document.frame_corners();
            self.centre = <[f32; 2]>::from((position - first) / (last - first)).into();
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, mut canvas: CanvasContext<'_>, layers: Layers) {
        let (view, response) = fill_with_view(ui, "Map");
        let (extent_m, own_m) =
            (canvas.history.document().extent_m(), canvas.history.document().sketch.settings.extent_m);
        if std::mem::replace(&mut self.frame, canvas.history.document().frame) != self.frame {
            self.reset();
        }
        self.navigate(ui, &response, extent_m, canvas.attention);
        // Positions run across `map`, which is the sketch's own rectangle, and the land fills `frame`.
        let frame = self.place(view, extent_m);
        let map = unframed(frame, canvas.history.document());
        let share = (extent_m.max_element() / own_m.max_element() / self.zoom).min(1.0);
        canvas.tools.zoom = Zoom { share, metres_per_px: extent_m.x / frame.width() };
        self.hand.use_tool(ui, view, &mut canvas, |at| Some([position_on(map, at), size_of(map)]));
        self.in_view = [view.min, view.max].map(|corner| position_on(map, corner));
        self.hovered = response.hover_pos().filter(|&at| frame.contains(at)).map(|at| position_on(map, at));

        let CanvasContext { history, tools, land, .. } = canvas;
        let (document, painter) = (history.document(), ui.painter_at(view));
        let (land_preview, draft) = land.on_map().unzip();
        if let Some(preview) = land_preview {
            self.paint_land(&painter, frame, preview, 1.0);
            for MapInset { corners, shaded, grey, .. } in preview.inset.iter().chain(draft.flatten()) {
                let place = Rect::from_points(&corners.map(|corner| on_screen(map, corner)));
                self.paint_picture(&painter, place, [shaded, grey], 1.0);
            }
            self.wanted_inset = inset_for(preview, frame, view);
            self.checks.paint(&painter, map, preview, land.is_coarse(), document, tools);
        }
        self.changes.paint(&painter, [frame, map], document);
        let reference = land.reference.preview.as_ref().zip(document.reference.as_ref());
        if let Some((preview, reference)) = reference.filter(|_| layers.reference) {
            self.paint_land(&painter, map, preview, reference.opacity);
        }
        let contoured = land_preview.filter(|_| layers.contours);
        if let Some(preview) = land_preview {
            // The land's streams would be taken for those of a reference that lies over it.
            let streams = !self.shows_grey && (reference.is_none() || !layers.reference);
            paint_lines(&mut self.lines[0], &painter, frame, preview, [streams, layers.contours]);
        }
        self.underlay.paint(&painter, map, document.underlay.as_ref());
        if let Some((subject, picture)) = layers.flaws
            && let Some(preview) = &land.of(subject).preview
        {
            let place = match land.score(subject) {
                Some((_, Some(corners))) => Rect::from_points(&corners.map(|corner| on_screen(map, corner))),
                _ => place_of(preview, if subject == Subject::Sketch { frame } else { map }),
            };
            painter.image(picture, place, WHOLE_TEXTURE, Color32::WHITE);
        }
        if self.shows_strokes {
            self.ink.paint_settled(&painter, map, document, &land.courses, tools);
        }
        land_preview.iter().for_each(|preview| dressing::paint_grades(&painter, &preview.terrain, frame));
        if let Some(at) = response.hover_pos() {
            paint_pointer(&painter, map, at, document, &land.courses, tools);
        }
        if tools.is_active() {
            changes::paint_reach(&painter, map, document, land, tools);
        }
        ink::paint_held(&painter, map, document, &land.courses, tools);
        if let Some(position) = layers.marker {
            marks::cursor(&painter, on_screen(map, position), 8.0);
        }
        if let Some((ends, seen)) = tools.ruler.zip(land.seen()) {
            ink::paint_ruler(&painter, map, ends, seen.height_m(ends[1]) - seen.height_m(ends[0]), document);
        }
        if let Some([across, ahead]) = layers.walker {
            marks::walker(&painter, on_screen(frame, across), egui::vec2(ahead.x, ahead.y));
        }
        self.checks.legend(ui, view, document, tools);
        if Item::all(document).next().is_none()
            && document.underlay.is_none()
            && land.reference.preview.is_none()
        {
            marks::caption(&painter, view.center(), Align2::CENTER_CENTER, EMPTY_HINT);
        }
        let interval_m = contoured.map(|preview| preview.contours.interval_m);
        marks::scale_bar(
            &painter,
            frame.intersect(view).left_bottom(),
            extent_m.x / frame.width(),
            interval_m,
        );
    }

    /// The reference in `ui`, placed just as the map is in a view of the same size, and moving with it.
    pub(crate) fn show_beside(&mut self, ui: &mut Ui, canvas: &CanvasContext<'_>, layers: Layers) {
        let view = fill_with_picture(ui, "Reference beside the map");
        let Some(preview) = &canvas.land.reference.preview else { return };
        let document = canvas.history.document();
        let (map, painter) = (unframed(self.place(view, document.extent_m()), document), ui.painter_at(view));
        self.paint_land(&painter, map, preview, 1.0);
        paint_lines(&mut self.lines[1], &painter, map, preview, [!self.shows_grey, layers.contours]);
        if let Some(position) = self.hovered {
            marks::cursor(&painter, on_screen(map, position), 8.0);
        }
    }

    /// Where the whole map lies on the screen.
    fn place(&self, view: Rect, extent_m: Vec2) -> Rect {
        let size = fitted(extent_m, view.shrink(MARGIN_PX).size().max(egui::Vec2::splat(1.0))) * self.zoom;
        Rect::from_min_size(view.center() - self.centre * size, size)
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, extent_m: Vec2, attention: Attention) {
        let map = self.place(response.rect, extent_m);
        if let Some((button, dragged_px)) = self.drag.follow(ui, response.rect, attention.pointer)
            && (button != PointerButton::Primary || ui.input(|input| input.key_down(Key::Space)))
        {
            self.centre -= dragged_px / map.size();
        }
        if let Some((factor, pointer)) = wheel_zoom(ui, response).zip(response.hover_pos()) {
            let most = (self.zoom * NEAREST_METRE_PX * extent_m.x / map.width()).max(NEAR_ZOOM);
            let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, most);
            // The place under the pointer stays under it.
            self.centre += (pointer - response.rect.center()) / map.size() * (1.0 - self.zoom / zoom);
            self.zoom = zoom;
        }
        self.centre = self.centre.clamp(egui::Vec2::ZERO, egui::Vec2::splat(1.0));
    }

    fn paint_land(&self, painter: &Painter, map: Rect, preview: &Preview, opacity: f32) {
        self.paint_picture(painter, place_of(preview, map), [&preview.shaded, &preview.grey], opacity);
    }

    fn paint_picture(
        &self,
        painter: &Painter,
        place: Rect,
        [shaded, grey]: [&TextureHandle; 2],
        opacity: f32,
    ) {
        paint_samples(painter, place, if self.shows_grey { grey } else { shaded }, opacity);
    }
}

/// A picture whose outermost pixels have their centres on the edges of `place`.
fn paint_samples(painter: &Painter, place: Rect, texture: &TextureHandle, opacity: f32) {
    let samples = WHOLE_TEXTURE.shrink2(egui::Vec2::splat(0.5) / texture.resolution_vec2());
    // Only what is in view is sent, since a deep zoom would take the rest past what can be drawn exactly.
    let shown = place.intersect(painter.clip_rect());
    let on_texture = |at: Pos2| samples.lerp_inside((at - place.min) / place.size());
    if shown.is_positive() {
        let part = Rect::from_min_max(on_texture(shown.min), on_texture(shown.max));
        painter.image(texture.id(), shown, part, Color32::WHITE.gamma_multiply(opacity));
    }
}

/// Where the sketch's own rectangle lies on the screen, if the `frame` of `document` lies there.
fn unframed(frame: Rect, document: &Document) -> Rect {
    let [first, last] = document.frame_corners().map(|corner| egui::vec2(corner.x, corner.y));
    let size = frame.size() / (last - first);
    Rect::from_min_size(frame.min - first * size, size)
}

/// The tiles in `view` whose cells are fine enough for it, unless those of `preview` are.
fn inset_for(preview: &Preview, map: Rect, view: Rect) -> Option<TileBlock> {
    let base = preview.scene.footprint();
    let cell_px = base.cell_m() * map.width() / base.extent_m().x;
    let depth = ((cell_px / WIDEST_CELL_PX).log2().ceil() as u32).min(TileBlock::finest_depth(&base));
    let corners_m = [view.min, view.max].map(|corner| position_on(map, corner) * base.extent_m());
    (depth > 0).then(|| TileBlock::covering(&base, depth, corners_m))
}

fn paint_lines(lines: &mut Lines, painter: &Painter, map: Rect, preview: &Preview, shown: [bool; 2]) {
    let (place, [streams, contours]) = (place_of(preview, map), shown);
    // Drawn solid and shown faint, so that a line is no darker where its pieces meet.
    lines.paint(painter, 0.6, (preview.shaded.id(), place, shown), |_| {
        let mut shapes = if contours { preview.contours.shapes(place) } else { Vec::new() };
        if streams {
            shapes.extend(rivers::shapes(&preview.terrain, place, painter.clip_rect()));
            shapes.extend(dressing::built(&preview.terrain, place));
        }
        shapes
    });
}

/// The brush's ring, or what a click would select.
fn paint_pointer(
    painter: &Painter,
    map: Rect,
    at: Pos2,
    document: &Document,
    courses: &Courses,
    tools: &Tools,
) {
    let pointer =
        Pointer { position: position_on(map, at), map_px: size_of(map), shift: false, pressure: None };
    let icon = match tools.radius_px(pointer.map_px, &document.sketch.settings) {
        Some(radius_px) => {
            marks::cursor(painter, at, radius_px);
            CursorIcon::Crosshair
        }
        None if tools.is_active() => CursorIcon::Default,
        None => match Handle::under(pointer, &tools.selection, document, courses) {
            Handle::Grip(_) => CursorIcon::Grab,
            Handle::Item(item) => {
                painter.extend(ink::halo(item, map, document, courses, 0.35));
                CursorIcon::Move
            }
            Handle::Nothing => CursorIcon::Default,
        },
    };
    painter.ctx().set_cursor_icon(icon);
}

/// A reference of another shape is fitted inside the map.
fn place_of(preview: &Preview, map: Rect) -> Rect {
    Rect::from_center_size(map.center(), fitted(preview.terrain.ground.extent_m(), map.size()))
}

/// The largest size of the shape `extent_m` that fits in `room`.
pub(crate) fn fitted(extent_m: Vec2, room: egui::Vec2) -> egui::Vec2 {
    let shape = egui::vec2(extent_m.x, extent_m.y);
    shape * (room / shape).min_elem()
}

fn size_of(map: Rect) -> Vec2 {
    Vec2::new(map.width(), map.height())
}

fn position_on(map: Rect, at: Pos2) -> Vec2 {
    Vec2::new(at.x - map.min.x, at.y - map.min.y) / size_of(map)
}

fn path_on_screen(map: Rect, path: &[Vec2]) -> Vec<Pos2> {
    path.iter().map(|&position| on_screen(map, position)).collect()
}

/// The stretches of `path` that come into `view`. A deep zoom makes the rest millions of pixels long.
fn in_view(path: &[Pos2], view: Rect) -> Vec<Vec<Pos2>> {
    if path.len() == 1 || path.iter().all(|&at| view.contains(at)) {
        return if view.contains(path[0]) { vec![path.into()] } else { Vec::new() };
    }
    let (mut runs, mut is_joined) = (Vec::<Vec<Pos2>>::new(), false);
    for &[from, to] in path.array_windows() {
        let [enters, leaves] = [0, 1].into_iter().fold([0.0_f32, 1.0], |[enters, leaves], axis| {
            let [a, b] = [view.min, view.max].map(|edge| (edge[axis] - from[axis]) / (to[axis] - from[axis]));
            [enters.max(a.min(b)), leaves.min(a.max(b))]
        });
        match runs.last_mut().filter(|_| is_joined) {
            _ if enters > leaves => {}
            Some(run) => run.push(from.lerp(to, leaves)),
            None => runs.push(vec![from.lerp(to, enters), from.lerp(to, leaves)]),
        }
        is_joined = enters <= leaves && leaves == 1.0;
    }
    runs
}
