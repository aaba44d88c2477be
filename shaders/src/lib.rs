//! Ridgeline's WGSL shaders.
