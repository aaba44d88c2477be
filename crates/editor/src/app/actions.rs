//! What each command, and each dialog's reply, does.

use ridgeline_document::{Document, Project, Settings, Sketch};

use super::Editor;
use super::project::Departure;
use crate::command::{Command, Commands};
use crate::dialogs::{Dialog, Purpose, Reply};
use crate::files::Job;

/// Each press of a bracket key changes the brush's size by this factor.
const SIZE_STEP: f32 = 1.25;

impl Editor {
    /// The state of every command, with none given yet.
    pub(super) fn commands(&self) -> Commands {
        let those = |states: &[(Command, bool)]| {
            states.iter().filter_map(|&(command, holds)| holds.then_some(command)).collect()
        };
        Commands {
            given: Vec::new(),
            disabled: those(&[
                (Command::Undo, !self.history.can_undo()),
                (Command::Redo, !self.history.can_redo()),
                (Command::ClearStrokes, self.document().sketch.strokes.is_empty()),
                (Command::RemoveReference, self.document().reference.is_none()),
            ]),
            active: those(&[
                (Command::Pick(self.tools.current), true),
                (Command::ToggleGrey, self.map.shows_grey),
                (Command::ToggleStrokes, self.map.shows_strokes),
                (Command::SwapViews, self.large_3d),
            ]),
        }
    }

    pub(super) fn obey(&mut self, ctx: &egui::Context, command: Command) {
        // In mid-stroke, Undo drops the stroke, and nothing else may pull the document from under it.
        if self.tools.is_active() {
            if command == Command::Undo {
                self.tools.cancel(&mut self.history);
            }
            return;
        }
        match command {
            Command::New => self.dialog = Some(Dialog::NewMap(Settings::default())),
            Command::Open => self.ask_for_path(ctx, Purpose::Open),
            Command::Save => self.save(ctx),
            Command::SaveAs => self.ask_for_path(ctx, Purpose::Save),
            Command::LoadReference => self.ask_for_path(ctx, Purpose::LoadReference),
            Command::RemoveReference => self.history.apply(|document| document.reference = None),
            Command::Export => {
                let (samples, extent_m) =
                    (self.file.export_samples, self.document().sketch.settings.extent_m);
                self.ask_for_path(ctx, Purpose::Export { samples, extent_m });
            }
            Command::Quit => self.departure = Some(Departure::Quit),
            Command::Undo => self.history.undo(),
            Command::Redo => self.history.redo(),
            Command::NewSeed => {
                // Short enough to note down, and never the same again.
                let seed = self.document().sketch.settings.seed.wrapping_add(rand::random_range(1..100_000));
                self.history.apply(|document| document.sketch.settings.seed = seed % 100_000);
            }
            Command::ClearStrokes => self.history.apply(|document| document.sketch.strokes.clear()),
            Command::Pick(tool) => {
                self.tools.current = tool;
                self.status.tell("");
            }
            Command::SmallerBrush => self.tools.scale_size(SIZE_STEP.recip()),
            Command::LargerBrush => self.tools.scale_size(SIZE_STEP),
            Command::ToggleGrey => self.map.shows_grey ^= true,
            Command::ToggleStrokes => self.map.shows_strokes ^= true,
            Command::SwapViews => self.large_3d ^= true,
            Command::ResetViews => self.reset_views(),
            Command::OpenExample(example) => {
                let project = self.status.ok_or_report(Project::from_json(example.json.as_bytes()));
                self.departure = project.map(|project| Departure::Open { project, path: None });
            }
            Command::ShowControls => self.dialog = Some(Dialog::Controls),
        }
    }

    pub(super) fn obey_reply(&mut self, ctx: &egui::Context, reply: Reply) {
        match reply {
            Reply::Cancel => self.departure = None,
            Reply::Create(settings) => {
                let document = Document::from(Sketch { settings, ..Sketch::default() });
                self.departure =
                    Some(Departure::Open { project: Project { document, ground: None }, path: None });
            }
            Reply::Path(Purpose::Open, path) => self.start(Job::Open(path)),
            Reply::Path(Purpose::LoadReference, path) => self.start(Job::LoadReference(path)),
            Reply::Path(Purpose::Save, path) => self.save_to(path),
            Reply::Path(Purpose::Export { samples, .. }, path) => {
                (self.file.export_samples, self.file.export_path) = (samples, Some(path.clone()));
                self.start(Job::Export { path, samples, recipe: self.land.recipe(self.document()) });
            }
            Reply::Save => self.save(ctx),
            Reply::Discard => self.depart(ctx),
        }
    }

    pub(super) fn reset_views(&mut self) {
        self.map.reset();
        self.view_3d.reset();
    }
}
