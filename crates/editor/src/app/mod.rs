//! The editor's state, and one frame of it.

mod actions;
mod layout;
mod leaving;
mod outcomes;
mod project;
mod recovery;
mod steering;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Key, Ui};
use glam::Vec2;
use leaving::Leaving;
use project::ProjectFile;
use recovery::GraphicsLoss;
use ridgeline_document::Document;
use ridgeline_pipeline::{Generator, Scorer};
use ridgeline_render::{Camera, RenderError};
use ridgeline_terrain::{Field, Terrain};

use crate::autosave::{Autosave, Slot};
use crate::command::Command;
use crate::dialogs::Dialog;
use crate::files::{FileQueues, Job};
use crate::input::{Attention, InputOrder};
use crate::land::Subject;
use crate::map::MapView;
use crate::panels::procedural::ProceduralPanel;
use crate::panels::profile::Profile;
use crate::panels::recent::RecentResults;
use crate::panels::score::ScorePanel;
use crate::panels::seeds::SeedRow;
use crate::panels::things::Things;
use crate::panels::until::UntilPanel;
use crate::preferences::{Folders, Preferences};
use crate::preview::Preview;
use crate::preview::Wanted;
use crate::script::ScriptPanel;
use crate::session::Session;
use crate::tools::Selection;
use crate::view_3d::View3d;
use crate::{EditorError, theme};

/// The whole editor, as an eframe app.
pub struct Editor {
    session: Session,
    file: ProjectFile,
    input_order: InputOrder,
    files: FileQueues,
    map: MapView,
    view_3d: View3d,
    subject: Subject,
    score_panel: ScorePanel,
    recent: RecentResults,
    script: ScriptPanel,
    seeds: SeedRow,
    procedural: ProceduralPanel,
    until: UntilPanel,
    things: Things,
    profile: Profile,
    shows_profile: bool,
    /// Whether the reference has the place of the small view.
    compares: bool,
    folders: Folders,
    preferences: Preferences,
    saved_preferences: Preferences,
    autosave: Autosave,
    /// The work that the recovery dialog asks about.
    abandoned: Option<Slot>,
    graphics_loss: GraphicsLoss,
    dialog: Option<Dialog>,
    /// What happens once the open work is safe.
    leaving: Option<Leaving>,
    may_close: bool,
    title: String,
}

impl Editor {
    /// An editor on an empty map, which starts to open `file` if there is one.
    pub fn new(
        creation: &eframe::CreationContext<'_>,
        file: Option<PathBuf>,
        folders: Folders,
    ) -> Result<Self, EditorError> {
        let ctx = &creation.egui_ctx;
        let graphics = creation.wgpu_render_state.as_ref().ok_or(RenderError::NoAdapter)?;
        let preferences = Preferences::load(&folders);
        theme::install(ctx);
        // Clicks are timed by frames, so with a limit a slow frame would cancel one.
        ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        let generator = Arc::new(Generator::new().map_err(|error| EditorError::Damaged(error.into()))?);
        let scorer = Arc::new(Scorer::new().map_err(|error| EditorError::Damaged(error.into()))?);
        let session = Session::new(ctx, Arc::clone(&generator), Arc::clone(&scorer));
        let mut editor = Self {
            file: ProjectFile::new(None, &session.history),
            input_order: InputOrder::default(),
            files: FileQueues::new(ctx, &generator),
            script: ScriptPanel::new(ctx),
            seeds: SeedRow::new(ctx, Arc::clone(&generator)),
            score_panel: ScorePanel::default(),
            recent: RecentResults::new(ctx),
            procedural: ProceduralPanel::new(ctx),
            until: UntilPanel::new(ctx, generator, scorer),
            session,
            map: MapView::new(ctx, graphics),
            view_3d: View3d::new(graphics),
            subject: Subject::Sketch,
            things: Things::default(),
            profile: Profile::default(),
            shows_profile: false,
            compares: false,
            autosave: Autosave::new(ctx, &folders.autosave),
            abandoned: None,
            graphics_loss: recovery::watch(ctx, &graphics.device),
            saved_preferences: preferences.clone(),
            preferences,
            folders,
            dialog: None,
            leaving: None,
            may_close: false,
            title: String::new(),
        };
        editor.offer_recovery();
        if let Some(path) = file {
            editor.start(Job::Open(path));
        }
        Ok(editor)
    }

    /// The open document.
    pub fn document(&self) -> &Document {
        self.session.history.document()
    }

    /// The terrain in the 3D view, as it is before it is sharpened.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.session.land.of(self.subject).quick.as_deref()
    }

    /// The terrain in the 3D view, sharpened or not.
    pub fn shown_terrain(&self) -> Option<&Terrain> {
        self.session.land.of(self.subject).preview.as_ref().map(|preview| &*preview.terrain)
    }

    /// The ground that the map shows for the narrow strokes in hand, if it shows any.
    pub fn draft_m(&self) -> Option<&Field> {
        self.session.land.on_map()?.1.map(|draft| &draft.ground.heights_m)
    }

    /// Closed lines of positions around the land that the last change of wide strokes reached.
    pub fn reach(&self) -> &[Vec<Vec2>] {
        self.session.land.reach()
    }

    /// The spacing of the finest ground that the map has been given, and that the 3D view has.
    pub fn finest_cells_m(&self) -> Option<[f32; 2]> {
        let Preview { scene, refined, .. } = self.session.land.generated.preview.as_ref()?;
        Some(
            [refined.map.as_ref(), refined.view_3d.last()]
                .map(|block| scene.footprint().doubled(block.map_or(0, |it| it.depth)).cell_m()),
        )
    }

    /// Whether a sharper terrain is on its way.
    pub fn is_sharpening(&self) -> bool {
        self.session.land.is_sharpening()
    }

    /// The 3D view's camera, once the user has moved it.
    pub fn camera(&self) -> Option<Camera> {
        self.view_3d.moved_camera()
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether any background work but sharpening is unfinished.
    pub fn is_busy(&self) -> bool {
        self.session.land.is_busy()
            || self.map.checks.is_busy()
            || self.files.is_busy()
            || self.recent.is_busy()
            || self.procedural.is_busy()
            || self.until.is_busy()
            || self.script.is_busy()
            || self.seeds.is_busy()
            || self.autosave.is_busy()
    }

    fn attention(&self, ctx: &egui::Context) -> Attention {
        let is_free = self.dialog.is_none();
        Attention { keyboard: is_free && !ctx.text_edit_focused(), pointer: is_free && !ctx.any_popup_open() }
    }

    fn has_real_map(&self) -> bool {
        self.document().reference.is_some() || self.document().sketch.base.is_some()
    }

    /// Brings everything that depends on the document up to date with it.
    fn follow_document(&mut self, ctx: &egui::Context) {
        // A slider's drag is one undo step, as a stroke is.
        let is_in_gesture = self.session.tools.is_active() || ctx.input(|input| input.pointer.any_down());
        if !is_in_gesture {
            self.script.follow(&mut self.session.history, self.file.path(), &mut self.session.status);
            self.session.status.ok_or_report(self.session.history.commit_within_limits());
            self.autosave.follow(ctx, self.unsaved());
        }
        self.procedural.follow(is_in_gesture);
        self.compares &= self.has_real_map();
        if self.session.tools.is_active() || self.compares || !self.has_real_map() {
            self.subject = Subject::Sketch;
        }
        let wanted = Wanted {
            map: self.map.wanted_inset.take(),
            view_3d: std::mem::take(&mut self.view_3d.wanted_insets),
        };
        self.session.land.drafts.are_in_3d = self.view_3d.draws;
        self.session.follow(is_in_gesture, (!self.preferences.skips_sharpening).then_some(wanted));
        if let Some(position) = self.things.found.take() {
            self.map.bring_into_view(position, self.session.history.document());
        }
        if !is_in_gesture {
            self.session.land.look_at(self.map.in_view);
        }
        self.map.changes.follow(&self.session.land);
        if !is_in_gesture && !self.session.land.is_busy() {
            self.seeds.follow(self.session.history.document());
            if !self.procedural.is_busy() {
                self.recent.note(&self.session.history, &self.session.land.generated);
            }
        }
        self.update_title(ctx);
    }

    /// Sizes change all through a drag, so they wait for the next save of something else, or for the end.
    fn remember(&mut self, ctx: &egui::Context) {
        self.preferences.is_maximised = ctx.input(|input| input.viewport().maximized) == Some(true);
        if !self.preferences.is_maximised {
            self.preferences.window_px = Some((ctx.content_rect().size() * ctx.zoom_factor()).into());
        }
        let Preferences { window_px, side_px, .. } = self.preferences;
        if self.preferences != (Preferences { window_px, side_px, ..self.saved_preferences.clone() }) {
            self.preferences.save(&self.folders);
            self.saved_preferences = self.preferences.clone();
        }
    }
}

impl eframe::App for Editor {
    /// The desk behind the views. Clearing costs far less than filling where there is no graphics card.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.extreme_bg_color.to_normalized_gamma_f32()
    }

    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        if self.dialog.as_ref().is_some_and(Dialog::awaits_focus) {
            self.input_order.hold_back(&mut input.events);
        } else {
            let keys_give_commands = self.attention(ctx).keyboard;
            self.input_order.pace(&mut input.events, keys_give_commands);
        }
    }

    /// Runs even while the window is hidden, so that closing a minimised one still asks first.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if self.graphics_loss.get().is_some() {
            self.close_without_graphics(ctx);
        }
        self.session.collect();
        self.map.checks.collect(&mut self.session.status);
        self.seeds.collect(&mut self.session.status);
        self.autosave.collect(&mut self.session.status);
        self.recent.collect(&mut self.session.status);
        self.collect_steering();
        self.collect_files(ctx);
        theme::choose(ctx, self.preferences.theme);
        self.guard_closing(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if self.graphics_loss.get().is_some() {
            return;
        }
        let ctx = &ui.ctx().clone();
        self.open_dropped_files(ctx);
        let attention = self.attention(ctx);
        let mut commands = self.commands();
        if self.dialog.is_none() {
            commands.given = ctx.input(|input| input.events.iter().filter_map(Command::of).collect());
            commands
                .given
                .retain(|command| attention.keyboard || self.script.is_open && command.interrupts_typing());
            commands
                .given
                .retain(|command| self.session.tools.is_active() || !commands.disabled.contains(command));
        }
        if attention.keyboard
            && attention.pointer
            && !self.session.tools.is_active()
            && ctx.input(|input| input.key_pressed(Key::Escape))
        {
            (self.session.tools.selection, self.view_3d.shows_look) = (Selection::default(), false);
        }
        if self.input_order.is_holding_back() {
            ctx.request_repaint();
        }

        self.panels(ui, &mut commands, attention);
        self.session.status.banner(ctx);
        if let Some(reply) = self.dialog.as_mut().and_then(|dialog| dialog.show(ctx)) {
            self.dialog = None;
            self.handle_reply(ctx, reply);
            ctx.request_repaint();
        }
        for command in commands.given {
            self.execute(ctx, command);
            ctx.request_repaint();
        }
        self.leave_when_safe(ctx);
        self.follow_document(ctx);
        self.remember(ctx);
    }
}
