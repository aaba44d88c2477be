//! The 3D view of a terrain, drawn with wgpu into a texture. It knows no windows and no egui.
//!
//! A [`RenderScene`] is prepared from a terrain on any thread. A [`Renderer`] shows it through a [`Camera`],
//! and [`picture`] does so without a window. Positions are metres: x east, y up, z south.

mod bounds;
mod camera;
mod cover;
mod frame;
mod group;
mod groves;
mod insets;
mod lighting;
mod mesh;
mod objects;
mod offscreen;
mod paint;
mod patterns;
mod pipelines;
mod read_back;
mod renderer;
mod scene;
mod streams;
mod target;
mod texture;

pub use camera::Camera;
pub use offscreen::picture;
pub use paint::Mode;
pub use read_back::RenderError;
pub use renderer::Renderer;
pub use ridgeline_scenery::{Climate, Inset, Look, Painting, Palette, TileBlock};
pub use scene::RenderScene;
