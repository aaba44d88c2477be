//! Where each panel and view goes.

use egui::{Align2, CentralPanel, Frame, Panel, Ui, vec2};

use super::Editor;
use crate::canvas::CanvasContext;
use crate::command::{Command, Commands};
use crate::input::Attention;
use crate::land::Subject;
use crate::map::{Layers, marks};
use crate::panels::{self, menus, profile};
use crate::session::Session;
use crate::theme;
use crate::words::distance;

/// What a part of the window shows.
#[derive(Clone, Copy, PartialEq)]
enum Pane {
    Large,
    Small,
    /// The reference, seen as the large pane sees the land.
    Beside,
}

impl Editor {
    pub(super) fn panels(&mut self, ui: &mut Ui, commands: &mut Commands, attention: Attention) {
        let (bar, panel) = (theme::bar_frame(ui), theme::panel_frame(ui));
        Panel::top("menus")
            .frame(bar)
            .show(ui, |ui| menus::menu_bar(ui, commands, &self.preferences.recent_files));
        Panel::bottom("status").frame(bar).exact_size(28.0).show(ui, |ui| {
            let hint = Command::Pick(self.session.tools.current()).tooltip();
            // A spinner asks for every frame, which would slow an export where there is no graphics card.
            let spins = self.files.is_opening_or_saving();
            self.session.status.bar(
                ui,
                spins,
                hint,
                self.work_in_hand(),
                &self.readout().unwrap_or_default(),
            );
        });
        if self.script.is_open && !self.until.is_open {
            let widths = theme::TOOL_PANEL_PX..=(0.45 * ui.available_width()).max(theme::TOOL_PANEL_PX);
            let script = Panel::left("script panel").resizable(true).default_size(theme::SCRIPT_PANEL_PX);
            script.size_range(widths).frame(panel).show(ui, |ui| self.script.show(ui, commands));
        } else {
            let tools = Panel::left("tools").resizable(false).exact_size(theme::TOOL_PANEL_PX);
            tools.frame(theme::scrolled_panel_frame(ui)).show(ui, |ui| {
                if self.until.is_open {
                    self.steering_panel(ui, commands);
                } else {
                    panels::tools::show(
                        ui,
                        &mut self.session.tools,
                        &mut self.session.history,
                        self.session.land.seen(),
                        &mut self.things,
                        commands,
                    );
                }
            });
        }
        self.files.show(ui.ctx(), ui.available_rect_before_wrap().left());
        Panel::top("toolbar").frame(bar).show(ui, |ui| menus::toolbar(ui, commands));
        if self.seeds.is_open() {
            Panel::bottom("seeds").frame(panel).show(ui, |ui| self.seeds.show(ui, &mut self.session.history));
        }

        let pane = if self.compares {
            // The land comes first, so that the reference follows it in the same frame.
            let half = Panel::left("compared").resizable(false).exact_size(ui.available_width() / 2.0);
            half.frame(Frame::NONE).show(ui, |ui| self.pane(ui, Pane::Large, commands, attention));
            Pane::Beside
        } else {
            self.side_panel(ui, commands, attention);
            Pane::Large
        };
        CentralPanel::no_frame().show(ui, |ui| self.pane(ui, pane, commands, attention));
    }

    fn side_panel(&mut self, ui: &mut Ui, commands: &mut Commands, attention: Attention) {
        let (width, large_3d) = (ui.available_width(), self.preferences.large_3d);
        let remembered_px = self.preferences.side_px[usize::from(large_3d)];
        let side = Panel::right(("side", large_3d))
            .resizable(true)
            .default_size(remembered_px.unwrap_or(if large_3d { 0.3 } else { 0.46 } * width))
            .size_range(300.0..=(0.7 * width).max(300.0));
        let side = side.frame(Frame::NONE).show(ui, |ui| {
            if !self.preferences.hides_score {
                Panel::bottom("score").frame(theme::panel_frame(ui)).show(ui, |ui| {
                    self.score_panel.show(ui, &self.session.land, &mut self.subject);
                    self.recent.show(ui, &mut self.session.history);
                });
            }
            self.profile_panel(ui, attention);
            CentralPanel::no_frame().show(ui, |ui| self.pane(ui, Pane::Small, commands, attention));
        });
        self.preferences.side_px[usize::from(large_3d)] = Some(side.response.rect.width().round());
    }

    fn profile_panel(&mut self, ui: &mut Ui, attention: Attention) {
        // Opening it resizes the view above, which must not happen under a drag.
        if !self.session.tools.is_active() {
            let selected = self.session.tools.selection.only(self.document());
            // The profile and the other seeds together would crowd that view out.
            self.shows_profile =
                !self.seeds.is_open() && selected.is_some_and(|item| profile::suits(item, self.document()));
        }
        if let Some(seen) = self.session.land.seen().filter(|_| self.shows_profile) {
            Panel::bottom("profile").exact_size(profile::HEIGHT_PX).frame(theme::panel_frame(ui)).show(
                ui,
                |ui| {
                    self.profile.show(
                        ui,
                        &mut self.session.history,
                        &self.session.tools.selection,
                        seen,
                        attention,
                    );
                },
            );
        }
    }

    fn pane(&mut self, ui: &mut Ui, pane: Pane, commands: &mut Commands, attention: Attention) {
        let Self { session: Session { history, tools, status, land }, preferences, .. } = self;
        let (canvas, rect) = (CanvasContext { history, tools, status, land, attention }, ui.max_rect());
        let flaws = self.score_panel.marks().map(|picture| (self.subject, picture));
        let walker = self.view_3d.walker();
        let layers = |marker| Layers {
            walker,
            contours: preferences.shows_contours,
            reference: !self.compares,
            marker,
            flaws: flaws.filter(|_| !self.compares && !preferences.hides_score),
        };
        self.view_3d.is_paused = preferences.pauses_3d;
        match (pane, preferences.large_3d == (pane != Pane::Small)) {
            (Pane::Beside, true) => self.view_3d.show_beside(ui, land.reference.preview.as_ref()),
            (Pane::Beside, false) => self.map.show_beside(ui, &canvas, layers(None)),
            (_, true) => self.view_3d.show(ui, canvas, self.subject, commands),
            (_, false) => self.map.show(ui, canvas, layers(self.profile.hovered.take())),
        }
        if self.compares {
            let subject = if pane == Pane::Beside { Subject::Reference } else { Subject::Sketch };
            let corner = rect.right_top() + vec2(-20.0, 14.0);
            marks::caption(ui.painter(), corner, Align2::RIGHT_TOP, &self.caption(subject));
        }
    }

    /// Compared maps are shown equally large, so each gives its size.
    fn caption(&self, subject: Subject) -> String {
        let Some(preview) = &self.session.land.of(subject).preview else { return subject.label().into() };
        let [width, height] = preview.terrain.ground.extent_m().to_array().map(distance);
        format!("{}, {width} × {height}", subject.label())
    }

    /// Why the views do not show the finished land yet.
    fn work_in_hand(&self) -> &'static str {
        if self.session.tools.is_active() {
            ""
        } else if self.session.land.is_building() || self.procedural.is_busy() {
            "Building…"
        } else if self.session.land.is_sharpening() {
            "Sharpening…"
        } else {
            ""
        }
    }

    /// Where the pointer is on the map, and how high the land is there.
    fn readout(&self) -> Option<String> {
        let (position, document) = (self.map.hovered?, self.document());
        let height_m = self.session.land.seen()?.height_m(position).round() as i32;
        let [east_km, south_km] =
            ((position * document.sketch.settings.extent_m - document.frame().origin_m) / 1000.0).to_array();
        let about = if self.session.land.is_coarse() { "about " } else { "" };
        Some(format!("{east_km:.2} km east  {south_km:.2} km south  height {about}{height_m:>4} m"))
    }
}
