//! The Ridgeline editor.
