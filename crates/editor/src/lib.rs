//! The Ridgeline editor.
//!
//! Each frame, input becomes a `Command` or a tool's gesture, and either one edits the document in its
//! `History`. `Land` notices the change and has worker threads make what the map, the 3D view and the
//! score show. Nothing slow runs on the UI thread, and no frame is drawn while nothing changes.

mod app;
mod command;
mod dialogs;
mod files;
mod input;
mod land;
mod map;
mod menus;
mod pointer;
mod score_panel;
mod status;
mod theme;
mod tool_panel;
mod tools;
mod view_3d;
mod worker;

use std::error::Error;
use std::path::PathBuf;

pub use app::Editor;
pub use land::climate_of;
use ridgeline_render::RenderError;

/// Why the editor could not start.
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
    /// The embedded weights did not load.
    #[error("this build of Ridgeline is damaged ({0}); install it again")]
    Damaged(Box<dyn Error + Send + Sync>),
}

/// Opens the editor on a project, a heightmap or a new map, and returns when its window closes.
pub fn run(file: Option<PathBuf>) -> Result<(), EditorError> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("ridgeline")
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([900.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let started = eframe::run_native(
        "Ridgeline",
        options,
        Box::new(|creation| Ok(Box::new(Editor::new(creation, file)?))),
    );
    started.map_err(|error| match error {
        eframe::Error::Wgpu(_) => RenderError::NoAdapter.into(),
        eframe::Error::AppCreation(cause) => cause.downcast().map_or_else(EditorError::Damaged, |ours| *ours),
        // winit puts the place in its own source before the cause.
        other => {
            let message = other.to_string();
            EditorError::NoDisplay(
                message.rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into(),
            )
        }
    })
}
