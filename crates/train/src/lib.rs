//! Data sets, training and evaluation for Ridgeline's networks.
