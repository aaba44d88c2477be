//! The nearest of some pins to each sample of a grid.

use ridgeline_terrain::{Field, Pin};

use super::stamp;

pub(super) struct Nearest {
    /// In the grid's own cells.
    pub(super) distances: Field,
    /// The pin's value.
    pub(super) heights_m: Field,
}

impl Nearest {
    /// With no pins yet, every sample is `farthest` from one.
    pub(super) fn new(size: [usize; 2], farthest: f32) -> Self {
        Self { distances: Field::filled(size, farthest), heights_m: Field::filled(size, 0.0) }
    }

    /// Offers `pin` to the samples within `radius` of it.
    pub(super) fn add(&mut self, pin: Pin, radius: f32) {
        for (y, run) in stamp::disc_rows(self.distances.size(), pin.position, radius) {
            let (west, dy) = (run.start as u32 as f32 - pin.position.x, y as u32 as f32 - pin.position.y);
            let samples = self.distances.row_mut(y)[run.clone()].iter_mut();
            for (step, (least, height_m)) in samples.zip(&mut self.heights_m.row_mut(y)[run]).enumerate() {
                let dx = west + step as i32 as f32;
                let distance = (dx * dx + dy * dy).sqrt();
                // As arithmetic and not as a branch, it vectorises.
                let is_nearer = distance < *least;
                *height_m = std::hint::select_unpredictable(is_nearer, pin.value, *height_m);
                *least = std::hint::select_unpredictable(is_nearer, distance, *least);
            }
        }
    }
}
