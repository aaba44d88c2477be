//! The hash that ties a saved ground to the sketch that it was generated from.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::{Settings, Sketch, Stroke};

/// A hash of the sketch's values, so that reformatting the file keeps its ground.
///
/// Changing the result for any sketch would regenerate the land of saved projects. Hash a new
/// setting only when it differs from its default.
pub(super) fn fingerprint(sketch: &Sketch) -> String {
    let Settings { extent_m, tallest_peak_m, sea_level_m, seed, style, ruggedness } = sketch.settings;
    let mut bytes = seed.to_le_bytes().to_vec();
    push_name(&mut bytes, style.name());
    for number in [Some(extent_m.x), Some(extent_m.y), tallest_peak_m, Some(sea_level_m), Some(ruggedness)] {
        push_number(&mut bytes, number);
    }
    push_strokes(&mut bytes, &sketch.strokes);
    if let Some(base) = &sketch.base {
        push_name(&mut bytes, "base");
        bytes.extend(base.map.packed().hash().to_le_bytes());
        push_strokes(&mut bytes, &base.traced);
    }
    format!("{:016x}", xxh3_64(&bytes))
}

fn push_strokes(bytes: &mut Vec<u8>, strokes: &[Arc<Stroke>]) {
    for stroke in strokes {
        push_name(bytes, stroke.kind.name());
        push_number(bytes, Some(stroke.size));
        bytes.extend((stroke.points.len() as u32).to_le_bytes());
        for point in &stroke.points {
            for number in [Some(point.position.x), Some(point.position.y), point.height_m] {
                push_number(bytes, number);
            }
        }
    }
}

fn push_name(bytes: &mut Vec<u8>, name: &str) {
    bytes.extend(name.bytes().chain([0]));
}

fn push_number(bytes: &mut Vec<u8>, number: Option<f32>) {
    // Adding zero turns −0 into 0, as many JSON tools do.
    bytes.extend(number.map_or(u32::MAX, |number| (number + 0.0).to_bits()).to_le_bytes());
}
