//! How deep the next valleys should be, read from the finest that a map has already.

use crate::{Field, Heightfield};

/// The blur over which a place's texture is measured.
const WINDOW_CELLS: f32 = 3.0;
/// Fitted to 30 m surveys: the roughness of an even slope, and its growth with the square of the texture.
const EVEN_SLOPE: f32 = 0.24;
const PER_TEXTURE: f32 = 8.4;
/// Also fitted: for its slope, gentle land is a little rougher than steep land.
const USUAL_SLOPE: f32 = 0.33;
const SLOPE_EXPONENT: f32 = 0.12;
/// Generated ground is softer than a survey from sample to sample, so its texture understates it.
const LEAST_GENERATED: f32 = 0.39;

/// For each sample, the depth of the next octave's valleys against the fall across one of its cells.
pub(super) fn roughness(Heightfield { heights_m, cell_m }: &Heightfield, is_generated: bool) -> Field {
    let local_power = |field: Field| (&field * &field).blurred(WINDOW_CELLS);
    let least = if is_generated { LEAST_GENERATED } else { EVEN_SLOPE };
    let finest_power = local_power(heights_m.detail(0.8).detail(0.8));
    finest_power.zip(&local_power(heights_m.steepness()), |finest_power, fall_power| {
        let texture = finest_power / fall_power.max(f32::MIN_POSITIVE);
        let slope = (fall_power.max(0.0).sqrt() / cell_m).clamp(0.04, 1.0);
        (EVEN_SLOPE + PER_TEXTURE * texture).clamp(least, 1.0) * (USUAL_SLOPE / slope).powf(SLOPE_EXPONENT)
    })
}
