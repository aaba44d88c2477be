//! The Ridgeline editor.
//!
//! Each frame, input becomes a `Command` or a tool's gesture, and either one edits the document in its
//! `History`. `Land` notices the change and has worker threads make what the map, the 3D view and the
//! score show. Nothing slow runs on the UI thread, and no frame is drawn while nothing changes.

mod app;
mod autosave;
mod canvas;
mod close_up;
mod command;
mod dialogs;
mod draft;
mod files;
mod input;
mod land;
mod map;
mod on_screen;
mod overlay;
mod panels;
mod pointer;
mod preferences;
mod preview;
mod script;
mod session;
mod sharpen;
mod status;
mod theme;
mod tiles;
mod tools;
mod view_3d;
mod widgets;
mod words;
mod worker;

use std::error::Error;
use std::io::IsTerminal;
use std::path::PathBuf;

pub use app::Editor;
pub use preferences::Folders;
use preferences::Preferences;
use ridgeline_render::RenderError;

/// Why the editor could not start, or had to stop.
#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    /// There is no desktop to open a window on.
    #[error(
        "cannot open a window ({0}). Run Ridgeline on a desktop, with DISPLAY or WAYLAND_DISPLAY set; on \
         Debian or Ubuntu it needs `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6`. The commands \
         in `ridgeline --help` need no window"
    )]
    NoDisplay(String),
    /// There is no graphics driver to draw with.
    #[error(transparent)]
    Graphics(#[from] RenderError),
    /// The driver gave up, or the card was taken away.
    #[error(
        "the graphics device was lost ({0}). Start Ridgeline again, and it will offer back any unsaved work"
    )]
    GraphicsLost(String),
    /// A bug stopped the window.
    #[error("Ridgeline hit a bug ({0}). Start it again, and it will offer back any unsaved work")]
    Crashed(String),
    /// The embedded weights did not load.
    #[error("this build of Ridgeline is damaged ({0}); install it again")]
    Damaged(Box<dyn Error + Send + Sync>),
}

/// Opens the editor on a project, a script, a heightmap or a new map, and returns when its window closes.
pub fn run(file: Option<PathBuf>) -> Result<(), EditorError> {
    let folders = Folders::usual();
    let options = eframe::NativeOptions {
        viewport: window(&Preferences::load(&folders)),
        dithering: false,
        // Its Quit would end the program at once. Without it, Cmd+Q reaches the editor, which asks about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let mut graphics_loss = None;
    let ended = worker::guarded(|| {
        eframe::run_native(
            "Ridgeline",
            options,
            Box::new(|creation| {
                let editor = Editor::new(creation, file, folders)?;
                graphics_loss = Some(editor.graphics_loss());
                Ok(Box::new(editor))
            }),
        )
    });
    let failure = match (graphics_loss.and_then(|loss| loss.get().cloned()), ended) {
        (Some(reason), _) => EditorError::GraphicsLost(reason),
        (None, Err(panic)) => EditorError::Crashed(panic.0),
        (None, Ok(Err(error))) => explained(error),
        (None, Ok(Ok(()))) => return Ok(()),
    };
    log::error!("{failure}");
    // Whoever started it from the desktop has no terminal to read.
    if !matches!(failure, EditorError::NoDisplay(_)) && !std::io::stderr().is_terminal() {
        let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Ridgeline");
        message.set_description(words::sentence(&failure)).show();
    }
    Err(failure)
}

fn window(preferences: &Preferences) -> egui::ViewportBuilder {
    let (least_px, most_px) = (egui::vec2(900.0, 560.0), egui::Vec2::splat(4096.0));
    let size_px = egui::Vec2::from(preferences.window_px.unwrap_or([1440.0, 860.0]));
    egui::ViewportBuilder::default()
        .with_app_id("ridgeline")
        .with_icon(eframe::icon_data::from_png_bytes(ridgeline_assets::ICON).unwrap_or_default())
        .with_inner_size(size_px.clamp(least_px, most_px))
        .with_min_inner_size(least_px)
        .with_maximized(preferences.is_maximised)
}

fn explained(error: eframe::Error) -> EditorError {
    match error {
        eframe::Error::Wgpu(_) => RenderError::NoAdapter.into(),
        eframe::Error::AppCreation(cause) => cause.downcast().map_or_else(EditorError::Damaged, |ours| *ours),
        // winit puts the place in its own source before the cause.
        other => {
            let message = other.to_string();
            EditorError::NoDisplay(
                message.rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into(),
            )
        }
    }
}
