//! Ridgeline's trained weights and example projects.
