//! The editor's state, and one frame of it.

mod actions;
mod project;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{CentralPanel, Frame, Panel, Ui};
use project::{Departure, ProjectFile};
use ridgeline_document::{Document, History};
use ridgeline_pipeline::{Generator, Scorer};
use ridgeline_render::{Camera, RenderError};
use ridgeline_terrain::Terrain;

use crate::command::{Command, Commands};
use crate::dialogs::Dialog;
use crate::files::{FileQueues, Job};
use crate::input::{Attention, InputOrder};
use crate::land::{Land, Subject};
use crate::map::{Canvas, MapView};
use crate::status::Status;
use crate::tools::Tools;
use crate::view_3d::View3d;
use crate::{EditorError, menus, score_panel, theme, tool_panel};

/// The whole editor, as an eframe app.
pub struct Editor {
    history: History,
    file: ProjectFile,
    input_order: InputOrder,
    tools: Tools,
    land: Land,
    files: FileQueues,
    map: MapView,
    view_3d: View3d,
    subject: Subject,
    large_3d: bool,
    status: Status,
    dialog: Option<Dialog>,
    /// What happens once the open work is safe.
    departure: Option<Departure>,
    may_close: bool,
    title: String,
}

impl Editor {
    /// An editor on an empty map, which starts to open `file` if there is one.
    pub fn new(creation: &eframe::CreationContext<'_>, file: Option<PathBuf>) -> Result<Self, EditorError> {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        let generator = Arc::new(Generator::new().map_err(|error| EditorError::Damaged(error.into()))?);
        let scorer = Arc::new(Scorer::new().map_err(|error| EditorError::Damaged(error.into()))?);
        let mut editor = Self {
            history: History::default(),
            file: ProjectFile::default(),
            input_order: InputOrder::default(),
            tools: Tools::default(),
            files: FileQueues::new(ctx, &generator),
            land: Land::new(ctx, generator, scorer),
            map: MapView::default(),
            view_3d: View3d::new(creation.wgpu_render_state.as_ref().ok_or(RenderError::NoAdapter)?),
            subject: Subject::Sketch,
            large_3d: false,
            status: Status::default(),
            dialog: None,
            departure: None,
            may_close: false,
            title: String::new(),
        };
        if let Some(path) = file {
            editor.start(Job::Open(path));
        }
        Ok(editor)
    }

    /// The open document.
    pub fn document(&self) -> &Document {
        self.history.document()
    }

    /// The terrain in the 3D view.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.land.of(self.subject).preview.as_ref().map(|preview| &*preview.terrain)
    }

    /// The 3D view's camera, once the user has moved it.
    pub fn camera(&self) -> Option<Camera> {
        self.view_3d.moved_camera()
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether any background work is unfinished.
    pub fn is_busy(&self) -> bool {
        self.land.is_busy() || self.files.is_busy()
    }

    fn attention(&self, ctx: &egui::Context) -> Attention {
        let is_free = self.dialog.is_none();
        Attention { keyboard: is_free && !ctx.text_edit_focused(), pointer: is_free && !ctx.any_popup_open() }
    }

    fn panels(&mut self, ui: &mut Ui, commands: &mut Commands, attention: Attention) {
        Panel::top("menus").frame(theme::bar_frame()).show(ui, |ui| menus::menu_bar(ui, commands));
        Panel::bottom("status").frame(theme::bar_frame()).exact_size(28.0).show(ui, |ui| {
            let hint = Command::Pick(self.tools.current).tooltip();
            self.status.bar(ui, self.files.is_busy(), hint, &self.readout().unwrap_or_default());
        });
        let tools = Panel::left("tools").resizable(false).exact_size(theme::TOOL_PANEL_WIDTH);
        tools.frame(theme::panel_frame()).show(ui, |ui| {
            tool_panel::show(ui, &mut self.tools, &mut self.history, commands);
        });
        Panel::top("toolbar").frame(theme::bar_frame()).show(ui, |ui| menus::toolbar(ui, commands));

        let (width, backdrop) = (ui.available_width(), Frame::new().fill(theme::DESK));
        let (id, share) = if self.large_3d { ("beside 3D", 0.3) } else { ("beside map", 0.46) };
        let side =
            Panel::right(id).resizable(true).default_size(share * width).size_range(300.0..=0.7 * width);
        side.frame(backdrop).show(ui, |ui| {
            Panel::bottom("score").frame(theme::panel_frame()).show(ui, |ui| {
                let has_reference = self.history.document().reference.is_some();
                score_panel::show(ui, &self.land, &mut self.subject, has_reference);
            });
            CentralPanel::no_frame().show(ui, |ui| self.view(ui, !self.large_3d, attention));
        });
        CentralPanel::no_frame().frame(backdrop).show(ui, |ui| self.view(ui, self.large_3d, attention));
    }

    fn view(&mut self, ui: &mut Ui, in_3d: bool, attention: Attention) {
        let Self { history, tools, status, land, .. } = self;
        if in_3d {
            self.view_3d.show(ui, land.of(self.subject).preview.as_ref(), attention);
        } else {
            self.map.show(ui, Canvas { history, tools, status, land, attention });
        }
    }

    /// Where the pointer is on the map, and how high the land is there.
    fn readout(&self) -> Option<String> {
        let position = self.map.hovered?;
        let heights_m = &self.land.generated.preview.as_ref()?.terrain.ground.heights_m;
        let height_m = heights_m.sample(position * heights_m.span()).round() as i32;
        let [east_km, south_km] = (position * self.document().sketch.settings.extent_m / 1000.0).to_array();
        Some(format!("{east_km:.2} km east  {south_km:.2} km south  height {height_m:>4} m"))
    }
}

impl eframe::App for Editor {
    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        if matches!(&self.dialog, Some(Dialog::Path(dialog)) if !dialog.takes_text()) {
            self.input_order.hold_back(&mut input.events);
        } else {
            let keys_give_commands = self.attention(ctx).keyboard;
            self.input_order.pace(&mut input.events, keys_give_commands);
        }
    }

    /// Runs even while the window is hidden, so that closing a minimised one still asks first.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.land.collect(&mut self.status);
        self.collect_files();
        self.guard_closing(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.open_dropped_files(ctx);
        let attention = self.attention(ctx);
        let mut commands = self.commands();
        if attention.keyboard {
            commands.given = ctx.input(|input| input.events.iter().filter_map(Command::of).collect());
        }
        if self.input_order.is_holding_back() {
            ctx.request_repaint();
        }

        self.panels(ui, &mut commands, attention);
        self.status.banner(ctx);
        if let Some(reply) = self.dialog.as_mut().and_then(|dialog| dialog.show(ctx)) {
            self.dialog = None;
            self.obey_reply(ctx, reply);
            ctx.request_repaint();
        }
        for command in commands.given {
            self.obey(ctx, command);
            ctx.request_repaint();
        }
        self.depart_when_safe(ctx);

        // A slider's drag is one undo step, as a stroke is.
        if !self.tools.is_active() && !ctx.input(|input| input.pointer.any_down()) {
            self.history.commit();
        }
        if self.tools.is_active() || self.document().reference.is_none() {
            self.subject = Subject::Sketch;
        }
        self.land.follow(self.history.document());
        self.update_title(ctx);
    }
}
