//! Ridgeline's WGSL shaders.

/// The 3D view, as one module. `pixels.wgsl` explains its entry points.
pub const VIEW: &str = concat!(
    include_str!("inputs.wgsl"),
    include_str!("sampling.wgsl"),
    include_str!("insets.wgsl"),
    include_str!("sky.wgsl"),
    include_str!("site.wgsl"),
    include_str!("rock.wgsl"),
    include_str!("materials.wgsl"),
    include_str!("water.wgsl"),
    include_str!("ground.wgsl"),
    include_str!("trees.wgsl"),
    include_str!("dressing.wgsl"),
    include_str!("objects.wgsl"),
    include_str!("plain.wgsl"),
    include_str!("walls.wgsl"),
    include_str!("pixels.wgsl"),
);
