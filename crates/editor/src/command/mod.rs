//! Everything that the user can ask for. Menus, keys, tooltips and the shortcut sheet all read this.

mod buttons;
mod tools;

pub(crate) use buttons::Commands;
use egui::{Key, KeyboardShortcut, Modifiers};
use ridgeline_assets::{EXAMPLES, Example, SCRIPT_EXAMPLES, ScriptExample};

use crate::preferences::Theme;
use crate::tools::{Shelf, Tool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    New,
    Open,
    /// Holds a place in the list of recent files.
    OpenRecent(usize),
    Save,
    SaveAs,
    SaveScript,
    SaveScriptAs,
    ImportSketch,
    LayPicture,
    RemovePicture,
    LoadReference,
    OpenPlace,
    RemoveReference,
    TraceReference,
    RemoveBase,
    Procedural,
    Regrow,
    Export,
    ExportAgain,
    Screenshot,
    Quit,
    Undo,
    Redo,
    SelectAll,
    Duplicate,
    SmoothStrokes,
    Delete,
    NewSeed,
    Regenerate,
    WholeMap,
    ToggleChanges,
    ToggleSeeds,
    GenerateUntil,
    ClearStrokes,
    Pick(Tool),
    OpenShelf(Shelf),
    LoadStamp,
    StampReference,
    LikePlace,
    LikeReference,
    ToggleSlopes,
    ToggleScore,
    SmallerBrush,
    LargerBrush,
    ToggleGrey,
    ToggleStrokes,
    ToggleContours,
    ToggleCompare,
    SwapViews,
    ToggleDrawIn3d,
    ToggleWalking,
    ToggleLook,
    TogglePause3d,
    ToggleSharpening,
    ToggleScript,
    UseTheme(Theme),
    ResetViews,
    OpenExample(&'static Example),
    OpenScriptExample(&'static ScriptExample),
    ShowControls,
}

impl Command {
    /// Every command, under the menu that holds it, in groups.
    pub(crate) fn menus() -> [(&'static str, Vec<Vec<Self>>); 6] {
        use Command::*;
        [
            (
                "File",
                vec![
                    vec![New, Open, OpenRecent(0), Save, SaveAs],
                    vec![SaveScript, SaveScriptAs],
                    vec![LoadReference, OpenPlace, TraceReference, RemoveReference, RemoveBase],
                    vec![Procedural, Regrow],
                    vec![ImportSketch, LayPicture, RemovePicture],
                    vec![Export, ExportAgain, Screenshot],
                    vec![Quit],
                ],
            ),
            (
                "Edit",
                vec![
                    vec![Undo, Redo],
                    vec![SelectAll, Duplicate, SmoothStrokes, Delete, ClearStrokes],
                    vec![NewSeed, ToggleSeeds, Regenerate, GenerateUntil],
                    vec![LikePlace, LikeReference],
                    vec![WholeMap],
                ],
            ),
            (
                "Tools",
                vec![
                    Shelf::ALL.map(OpenShelf).into(),
                    Tool::UNSHELVED.map(Pick).into(),
                    vec![SmallerBrush, LargerBrush],
                    vec![LoadStamp, StampReference],
                ],
            ),
            (
                "View",
                vec![
                    vec![ToggleStrokes, ToggleContours, ToggleGrey, ToggleSlopes, ToggleChanges],
                    vec![ToggleScript, ToggleScore, ToggleCompare, SwapViews, ResetViews],
                    vec![ToggleDrawIn3d, ToggleWalking, ToggleLook],
                    vec![TogglePause3d, ToggleSharpening],
                    [Theme::Dark, Theme::Light, Theme::System].map(UseTheme).into(),
                ],
            ),
            (
                "Examples",
                vec![
                    EXAMPLES.iter().map(OpenExample).collect(),
                    SCRIPT_EXAMPLES.iter().map(OpenScriptExample).collect(),
                ],
            ),
            ("Help", vec![vec![ShowControls]]),
        ]
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let listed = Self::menus().into_iter().flat_map(|(_, groups)| groups).flatten();
        listed.flat_map(|command| [command].into_iter().chain(command.submenu()))
    }

    /// What it holds in the menus.
    pub(crate) fn submenu(self) -> Vec<Self> {
        if let Self::OpenShelf(shelf) = self {
            shelf.tools().into_iter().map(Self::Pick).collect()
        } else {
            Vec::new()
        }
    }

    pub(crate) fn label(self) -> &'static str {
        self.text().0
    }

    pub(crate) fn tooltip(self) -> &'static str {
        self.text().1
    }

    fn text(self) -> (&'static str, &'static str) {
        match self {
            Self::New => ("New map…", "Start an empty map of any size."),
            Self::Open => ("Open…", "Open a project or a script, or a heightmap as a reference."),
            Self::OpenRecent(_) => ("Open recent", "Open a file that you used lately."),
            Self::Save => ("Save", "Save the sketch, its land and its reference in one file."),
            Self::SaveAs => ("Save as…", "Save the project under another name."),
            Self::ImportSketch => {
                ("Import sketch…", "Add the ridges, rivers, peaks and shores that a picture shows.")
            }
            Self::LayPicture => {
                ("Lay picture under…", "Show any picture under the strokes, to trace by hand.")
            }
            Self::RemovePicture => {
                ("Remove picture", "Take the picture under the strokes out of the project.")
            }
            Self::LoadReference => ("Load reference…", "Show a heightmap under the sketch, to draw over."),
            Self::RemoveReference => ("Remove reference", "Take the reference map out of the project."),
            Self::TraceReference => {
                ("Edit this map", "Make the reference your land, with its rivers and ridges as strokes.")
            }
            Self::RemoveBase => {
                ("Remove base map", "Let the strokes make all the land, with no survey under them.")
            }
            Self::Export => {
                ("Export…", "Write the land for a game engine, with its maps and the numbers to type in.")
            }
            Self::ExportAgain => ("Export again", "Repeat the last export, over its files."),
            Self::OpenPlace => {
                ("Open a place…", "Download the real ground around a latitude and a longitude.")
            }
            Self::Procedural => ("Procedural map…", "Start from faults, diamond-square or noise."),
            Self::Regrow => {
                ("Regrow", "Keep only the base map's lines, and let the network make land that drains.")
            }
            Self::GenerateUntil => ("Generate until…", "Try seeds until the land is of a class."),
            Self::Quit => ("Quit", "Close Ridgeline."),
            Self::Undo => ("Undo", "Take back the last change."),
            Self::Redo => ("Redo", "Make an undone change again."),
            Self::SelectAll => ("Select all", "Select all that is drawn or brushed."),
            Self::Duplicate => ("Duplicate", "Copy what is selected."),
            Self::SmoothStrokes => ("Steady", "Take the wobbles out of the selected lines."),
            Self::Delete => ("Delete", "Remove what is selected."),
            Self::ToggleSeeds => ("Other seeds", "Show what other seeds grow, and pick one."),
            Self::NewSeed => ("New seed", "Grow different land from the same sketch."),
            Self::Regenerate => {
                ("Regenerate", "Grow all the land again from the whole sketch, with the same seed.")
            }
            Self::WholeMap => ("Reset frame", "Undo any cropping or extending of the map."),
            Self::ToggleChanges => {
                ("Changes", "Show the land that has changed since the last save or export.")
            }
            Self::ClearStrokes => ("Clear strokes", "Remove every stroke, and keep the settings."),
            Self::Pick(tool) => tools::text(tool),
            Self::OpenShelf(Shelf::Draw) => ("Draw", "Ridges, rivers, peaks, water, roads and forests."),
            Self::OpenShelf(Shelf::Landforms) => {
                ("Landforms", "Cliffs, plateaus, volcanoes, dunes, shores and stamps.")
            }
            Self::OpenShelf(Shelf::Sculpt) => ("Sculpt", "Brushes that work on the finished land."),
            Self::OpenShelf(Shelf::Level) => {
                ("Level", "Paint, regions, towns, locks, the frame, and checks.")
            }
            Self::LikePlace => (
                "Like a place…",
                "Take the valleys, the roughness and the slopes of any heightmap, for the map or a region.",
            ),
            Self::LikeReference => (
                "Like the reference",
                "Take those of the part of the reference that is in view, for the map or a region.",
            ),
            Self::LoadStamp => ("Load stamp…", "Take any heightmap as the stamp."),
            Self::StampReference => {
                ("Stamp reference", "Take the part of the reference that is in view as the stamp.")
            }
            Self::ToggleSlopes => ("Slopes", "Mark the ground that is too steep to walk."),
            Self::ToggleScore => ("Score", "Show the score and the recent results."),
            Self::SmallerBrush => ("Smaller brush", "Make the next stroke narrower."),
            Self::LargerBrush => ("Larger brush", "Make the next stroke wider."),
            Self::ToggleGrey => ("Grey heightmap", "Show plain heights: black is lowest, white is highest."),
            Self::ToggleStrokes => ("Strokes", "Show the sketch over the map."),
            Self::ToggleContours => ("Contours", "Show lines of equal height on the map."),
            Self::ToggleCompare => ("Compare", "Show your land and the real map side by side."),
            Self::ToggleDrawIn3d => ("Draw in 3D", "Use the brush in hand straight on the 3D view."),
            Self::ToggleWalking => ("Walk", "Stand on the ground in the middle of the 3D view."),
            Self::ToggleLook => ("Look…", "Set the 3D view's mode, colours, height bands and exaggeration."),
            Self::TogglePause3d => ("Pause 3D", "Stop drawing the 3D view, which speeds up a slow computer."),
            Self::ToggleSharpening => ("Sharpen at rest", "Show an export's detail whenever the hand rests."),
            Self::Screenshot => ("Save screenshot…", "Write the 3D view as a PNG."),
            Self::UseTheme(Theme::Dark) => ("Dark theme", "Light text on dark panels."),
            Self::UseTheme(Theme::Light) => ("Light theme", "Dark text on light panels."),
            Self::UseTheme(Theme::System) => ("System theme", "Be light or dark as the desktop is."),
            Self::SwapViews => ("Large 3D", "Swap the map and the 3D view."),
            Self::ResetViews => ("Reset views", "Show the whole map in both views."),
            Self::OpenExample(example) => (example.name, example.description),
            Self::OpenScriptExample(example) => (example.name, example.description),
            Self::ToggleScript => ("Script", "Describe the land in text, in TDL or as a Models.txt."),
            Self::SaveScript => ("Save script", "Write the script's text to a file of its own."),
            Self::SaveScriptAs => ("Save script as…", "Write the script under another name, or TDL as XML."),
            Self::ShowControls => ("Controls", "List the mouse actions and the keys."),
        }
    }

    /// The keys that give this command; the first is the one shown. W, A, S, D, Q and E alone fly.
    fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
        let command = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
        let shifted = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::New => vec![command(Key::N)],
            Self::Open => vec![command(Key::O)],
            Self::Save => vec![command(Key::S)],
            Self::SaveAs => vec![shifted(Key::S)],
            Self::LoadReference => vec![command(Key::R)],
            Self::ImportSketch => vec![command(Key::I)],
            Self::Export => vec![command(Key::E)],
            Self::ExportAgain => vec![plain(Key::F5)],
            Self::OpenPlace => vec![command(Key::L)],
            Self::Quit => vec![command(Key::Q)],
            Self::Undo => vec![command(Key::Z)],
            Self::Redo => vec![shifted(Key::Z), command(Key::Y)],
            Self::SelectAll => vec![command(Key::A)],
            Self::Duplicate => vec![command(Key::D)],
            Self::Delete => vec![plain(Key::Delete), plain(Key::Backspace)],
            Self::NewSeed => vec![plain(Key::N)],
            Self::ToggleSeeds => vec![KeyboardShortcut::new(Modifiers::SHIFT, Key::N)],
            Self::Pick(tool) => tools::key(tool).into_iter().map(plain).collect(),
            Self::ToggleDrawIn3d => vec![plain(Key::I)],
            Self::ToggleWalking => vec![plain(Key::Z)],
            Self::Screenshot => vec![shifted(Key::E)],
            Self::ToggleContours => vec![plain(Key::O)],
            Self::ToggleCompare => vec![plain(Key::Y)],
            Self::SmallerBrush => vec![plain(Key::OpenBracket)],
            Self::LargerBrush => vec![plain(Key::CloseBracket)],
            Self::ToggleGrey => vec![plain(Key::G)],
            Self::ToggleStrokes => vec![plain(Key::H)],
            Self::SwapViews => vec![plain(Key::T)],
            Self::ResetViews => vec![plain(Key::F)],
            Self::ToggleScript => vec![plain(Key::F2)],
            Self::ShowControls => vec![plain(Key::F1)],
            _ => vec![],
        }
    }

    /// Whether its keys work while a script is being typed, which has no use for them.
    pub(crate) fn interrupts_typing(self) -> bool {
        use Command::*;
        matches!(self, New | Open | Save | SaveAs | Export | ExportAgain | Quit | ToggleScript | ShowControls)
    }

    /// Its shortcut as this platform writes it.
    pub(crate) fn keys(self, ctx: &egui::Context) -> Option<String> {
        self.shortcuts().first().map(|shortcut| match shortcut.modifiers {
            Modifiers::NONE => shortcut.logical_key.symbol_or_name().into(),
            _ => ctx.format_shortcut(shortcut),
        })
    }

    /// The command whose keys `event` presses.
    pub(crate) fn of(event: &egui::Event) -> Option<Self> {
        match *event {
            egui::Event::Key { key, modifiers, pressed: true, .. } => Self::for_key(key, modifiers),
            _ => None,
        }
    }

    fn for_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        let matches =
            |keys: &KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
        Self::all().find(|command| command.shortcuts().iter().any(matches))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shortcut_gives_its_own_command() {
        for command in Command::all() {
            for keys in command.shortcuts() {
                assert_eq!(Command::for_key(keys.logical_key, keys.modifiers), Some(command));
            }
        }
    }
}
