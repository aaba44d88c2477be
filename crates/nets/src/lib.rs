//! Ridgeline's burn networks and their fast kernels.
