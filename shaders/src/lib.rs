//! Ridgeline's WGSL shaders.

/// The 3D view, as one module. It has a vertex and a fragment entry point for each of `ground`,
/// `walls` and `sky`, such as `ground_vertex`, and `plain_fragment` for the modes with no materials.
pub const VIEW: &str = concat!(
    include_str!("inputs.wgsl"),
    include_str!("sky.wgsl"),
    include_str!("water.wgsl"),
    include_str!("materials.wgsl"),
    include_str!("ground.wgsl"),
    include_str!("plain.wgsl"),
    include_str!("walls.wgsl"),
);
