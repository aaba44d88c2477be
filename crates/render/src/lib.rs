//! The wgpu terrain renderer and its cameras.
