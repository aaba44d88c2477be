//! What each command, and each dialog's reply, does.

use std::sync::Arc;

use ridgeline_document::{Document, Project, Settings, Sketch, StoredMap, StrokeKind};
use ridgeline_project::{part_of, stamp_of};
use ridgeline_script::{Language, NoStamps, compile};
use ridgeline_terrain::{Heightfield, Likeness};

use super::Editor;
use super::leaving::Leaving;
use crate::autosave::Slot;
use crate::command::{Command, Commands};
use crate::dialogs::{Dialog, ExportSetup, PlaceDialog, Purpose, Reply};
use crate::files::Job;
use crate::session::Session;
use crate::tools::{Check, Item, Tool};

impl Editor {
    /// The state of every command, with none given yet.
    pub(super) fn commands(&self) -> Commands {
        let those = |states: &[(Command, bool)]| {
            states.iter().filter_map(|&(command, holds)| holds.then_some(command)).collect()
        };
        let document @ Document { sketch, reference, underlay, script, .. } = self.document();
        let selects_nothing = self.session.tools.selection.is_empty(document);
        Commands {
            given: Vec::new(),
            disabled: those(&[
                (Command::Undo, !self.session.history.can_undo()),
                (Command::Redo, !self.session.history.can_redo()),
                (Command::SelectAll, Item::all(document).next().is_none()),
                (Command::Duplicate, selects_nothing),
                (Command::SmoothStrokes, selects_nothing),
                (Command::Delete, selects_nothing),
                (Command::ClearStrokes, sketch.strokes.is_empty()),
                (Command::WholeMap, document.frame.is_none()),
                (Command::RemoveReference, reference.is_none()),
                (Command::RemovePicture, underlay.is_none()),
                (Command::StampReference, reference.is_none()),
                (Command::LikePlace, sketch.base.is_some()),
                (Command::LikeReference, reference.is_none() || sketch.base.is_some()),
                (Command::TraceReference, reference.is_none()),
                (Command::SaveScript, script.is_none()),
                (Command::SaveScriptAs, script.is_none()),
                (Command::ToggleScript, self.until.is_open),
                (Command::RemoveBase, sketch.base.is_none()),
                (Command::Regrow, sketch.base.is_none()),
                (Command::ToggleCompare, !self.has_real_map()),
            ]),
            active: those(&[
                (Command::Pick(self.session.tools.current()), true),
                (Command::OpenShelf(self.session.tools.shelf()), true),
                (Command::ToggleSlopes, self.session.tools.check == Some(Check::Slope)),
                (Command::ToggleScore, !self.preferences.hides_score),
                (Command::ToggleGrey, self.map.shows_grey),
                (Command::ToggleChanges, self.map.changes.are_shown),
                (Command::ToggleStrokes, self.map.shows_strokes),
                (Command::ToggleContours, self.preferences.shows_contours),
                (Command::ToggleSeeds, self.seeds.is_open()),
                (Command::ToggleCompare, self.compares),
                (Command::ToggleDrawIn3d, self.view_3d.draws),
                (Command::ToggleWalking, self.view_3d.is_walking()),
                (Command::ToggleLook, self.view_3d.shows_look),
                (Command::ToggleScript, self.script.is_open && !self.until.is_open),
                (Command::TogglePause3d, self.preferences.pauses_3d),
                (Command::ToggleSharpening, !self.preferences.skips_sharpening),
                (Command::SwapViews, self.preferences.large_3d),
                (Command::UseTheme(self.preferences.theme), true),
            ]),
        }
    }

    pub(super) fn execute(&mut self, ctx: &egui::Context, command: Command) {
        // In mid-stroke, Undo drops the stroke, and nothing else may pull the document from under it.
        if self.session.tools.is_active() {
            if command == Command::Undo {
                self.session.tools.cancel(&mut self.session.history);
            }
            return;
        }
        self.script.settle(&mut self.session.history, &mut self.session.status);
        match command {
            Command::New => self.dialog = Some(Dialog::NewMap(Settings::default())),
            Command::Open => self.ask_for_path(ctx, Purpose::Open),
            Command::OpenRecent(index) => {
                if let Some(path) = self.preferences.recent_files.get(index) {
                    self.start(Job::Open(path.clone()));
                }
            }
            Command::Save => self.save(ctx),
            Command::SaveAs => self.ask_for_path(ctx, Purpose::Save),
            Command::SaveScript => self.save_script(ctx),
            Command::SaveScriptAs => {
                self.ask_for_path(ctx, Purpose::SaveScript(self.script.language().extension()))
            }
            Command::ImportSketch => self.ask_for_path(ctx, Purpose::ImportSketch),
            Command::LayPicture => self.ask_for_path(ctx, Purpose::LayPicture),
            Command::LoadReference => self.ask_for_path(ctx, Purpose::LoadReference),
            Command::LoadStamp => self.ask_for_path(ctx, Purpose::LoadStamp),
            Command::LikePlace => self.ask_for_path(ctx, Purpose::LikePlace),
            Command::LikeReference => self.like_reference(),
            Command::StampReference => self.stamp_reference(),
            Command::ToggleScore => self.preferences.hides_score ^= true,
            Command::TraceReference => {
                if let Some(reference) = self.document().reference.clone() {
                    self.start(Job::Trace {
                        reference,
                        sea_level_m: self.document().sketch.settings.sea_level_m,
                    });
                }
            }
            Command::Export => self.ask_for_export(ctx),
            Command::ExportAgain => match self.file.last_export.clone() {
                Some(setup) => self.export(setup),
                None => self.ask_for_export(ctx),
            },
            Command::OpenPlace => self.dialog = Some(Dialog::Place(PlaceDialog::new(&self.folders.settings))),
            Command::Procedural => self.start_procedural_map(),
            Command::Regrow => self.regrow(),
            Command::GenerateUntil => self.open_until(),
            Command::Quit => self.leaving = Some(Leaving::Quit),
            Command::ToggleChanges => self.map.changes.are_shown ^= true,
            Command::ToggleSeeds if self.seeds.is_open() => self.seeds.close(),
            Command::ToggleSeeds => self.seeds.open(self.document().sketch.settings.seed),
            Command::ToggleGrey => self.map.shows_grey ^= true,
            Command::ToggleStrokes => self.map.shows_strokes ^= true,
            Command::ToggleContours => self.preferences.shows_contours ^= true,
            Command::ToggleCompare => self.compares ^= true,
            Command::SwapViews => self.preferences.large_3d ^= true,
            Command::ToggleDrawIn3d => self.view_3d.draws ^= true,
            Command::ToggleWalking => self.view_3d.toggle_walking(),
            Command::ToggleLook => self.view_3d.shows_look ^= true,
            Command::TogglePause3d => self.preferences.pauses_3d ^= true,
            Command::ToggleSharpening => self.preferences.skips_sharpening ^= true,
            Command::Screenshot => self.ask_for_path(ctx, Purpose::Screenshot),
            Command::UseTheme(choice) => self.preferences.theme = choice,
            Command::ResetViews => self.reset_views(),
            Command::OpenExample(example) => {
                let project = self.session.status.ok_or_report(Project::from_json(example.json.as_bytes()));
                self.leaving = project.map(|project| Leaving::Open { project, file: None });
            }
            Command::OpenScriptExample(example) => {
                let world = compile(example.text, Language::Tdl, &NoStamps).world.map(Arc::new);
                let project = Project {
                    document: Document::of_script(example.text.into(), world),
                    ..Project::default()
                };
                self.leaving = Some(Leaving::Open { project, file: None });
            }
            Command::ToggleScript => self.script.is_open ^= true,
            Command::ShowControls => self.dialog = Some(Dialog::Controls),
            _ => self.session.execute(command),
        }
    }

    pub(super) fn handle_reply(&mut self, ctx: &egui::Context, reply: Reply) {
        match reply {
            // Work that is not recovered now is offered again at the next start.
            Reply::Cancel if self.abandoned.take().is_some() => {}
            Reply::Cancel => self.leaving = None,
            Reply::Recover => {
                self.abandoned.take().into_iter().for_each(|slot| self.start(Job::Recover(slot)))
            }
            Reply::DiscardRecovery => {
                self.abandoned.take().into_iter().for_each(Slot::remove);
                self.offer_recovery();
            }
            Reply::Create(settings) => {
                let document = Document::from(Sketch { settings, ..Sketch::default() });
                self.leaving =
                    Some(Leaving::Open { project: Project { document, ..Project::default() }, file: None });
            }
            Reply::Path(Purpose::Open, path) => self.start(Job::Open(path)),
            Reply::Path(Purpose::LoadReference, path) => self.start(Job::LoadReference(vec![path])),
            Reply::Path(Purpose::LikePlace, path) => self.start(Job::LikePlace(path)),
            Reply::Path(Purpose::LoadStamp, path) => self.start(Job::LoadStamp(path)),
            Reply::Path(Purpose::ImportSketch, path) => self.start(Job::ImportSketch(path)),
            Reply::Path(Purpose::LayPicture, path) => self.start(Job::LayPicture(path)),
            Reply::Drawing { name, sketch, underlay } => self.add_sketch(&name, sketch, underlay),
            Reply::Path(Purpose::Save, path) => self.save_to(path),
            Reply::Path(Purpose::SaveScript(_), path) => self.save_script_to(path),
            Reply::Path(Purpose::Export(_), path) => self.export(ExportSetup::new(&path)),
            Reply::Export(setup) => self.export(setup),
            Reply::Import(import) => self.start(Job::Import(import)),
            Reply::Place(place, source) => self.start(Job::Download(place, source)),
            Reply::Path(Purpose::Screenshot, path) => {
                if let Some(picture) =
                    self.view_3d.screenshot().and_then(|taken| self.session.status.ok_or_report(taken))
                {
                    self.start(Job::Screenshot { path, picture });
                }
            }
            Reply::Save => self.save(ctx),
            Reply::Discard => self.leave(ctx),
        }
    }

    /// The part of the reference that is in view.
    fn reference_in_view(&self) -> Option<Heightfield> {
        let Document { sketch, reference, .. } = self.document();
        let map = &reference.as_ref()?.map;
        // The reference is fitted inside the sketch's rectangle.
        let shape = map.extent_m() / sketch.settings.extent_m;
        Some(part_of(map, self.map.in_view.map(|corner| 0.5 + (corner - 0.5) * shape.max_element() / shape)))
    }

    fn stamp_reference(&mut self) {
        let attribution = self.document().reference.as_ref().and_then(|it| it.map.attribution.clone());
        if let Some(part) = self.reference_in_view() {
            self.take_stamp(stamp_of(&part, attribution));
        }
    }

    fn like_reference(&mut self) {
        if let Some(part) = self.reference_in_view() {
            self.take_likeness(Likeness::of(&part));
        }
    }

    /// Gives the shapes of a place to the region that is selected or about to be drawn, or else to the map.
    pub(super) fn take_likeness(&mut self, like: Option<Likeness>) {
        let Some(like) = like else {
            return self
                .session
                .status
                .tell("That place is level or under 32 samples across, so it has no shapes to take.");
        };
        let Session { tools, history, status, .. } = &mut self.session;
        let (region, document) = (Tool::Brush(StrokeKind::Region), history.document());
        let selected: Vec<_> =
            tools.selection.items(document).filter(|item| item.tool(document) == region).collect();
        if tools.current() == region {
            tools.options().country.like = Some(like);
            status.tell("Draw a loop around the land that should be like that place.");
        } else if selected.is_empty() {
            history.apply(|document| document.sketch.settings.like = Some(like));
            status.tell("The map is now like that place.");
        } else {
            history.apply(|document| {
                for item in selected {
                    let mut options = item.options(document);
                    options.country.like = Some(like);
                    item.set_options(options, document);
                }
            });
            status.tell("The region is now like that place.");
        }
    }

    pub(super) fn take_stamp(&mut self, map: StoredMap) {
        self.session.tools.stamp = Some(Arc::new(map));
        self.session.tools.pick(Tool::Brush(StrokeKind::Stamp));
        self.session.status.tell("Click where the stamp should lie.");
    }

    pub(super) fn reset_views(&mut self) {
        self.map.reset();
        self.view_3d.reset();
    }
}
