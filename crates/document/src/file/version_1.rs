//! What version 1 said in other ways: sizes as multiples and shares, and ground without its sketch.
//! A file of any version may still give sizes so.

use xxhash_rust::xxh3::xxh3_64;

use super::axes::Axes;
use super::strokes::StrokeRecord;
use crate::Settings;
use crate::limits::{LimitError, check};

/// A brush's `radius`, which is a share of the map's longer side, in metres.
pub(super) fn radius_m(radius: f32, axes: &Axes) -> Result<f32, LimitError> {
    check("radius", radius, 0.002..=0.25).map(|()| radius * axes.map_m())
}

/// The hash of a sketch's values, by which a ground was tied to it. `base` has that of the survey's packed
/// heights, and its traced strokes.
pub(super) fn sketch_hash(
    axes: &Axes,
    strokes: &[StrokeRecord],
    base: Option<(u64, &[StrokeRecord])>,
) -> String {
    let Settings { extent_m, tallest_peak_m, sea_level_m, seed, style, ruggedness, like } = axes.settings;
    let push_name = |bytes: &mut Vec<u8>, name: &str| bytes.extend(name.bytes().chain([0]));
    // Adding zero turns −0 into 0, as many JSON tools do.
    let push_number = |bytes: &mut Vec<u8>, number: Option<f32>| {
        bytes.extend(number.map_or(u32::MAX, |number| (number + 0.0).to_bits()).to_le_bytes());
    };
    let push_strokes = |bytes: &mut Vec<u8>, strokes: &[StrokeRecord]| {
        // A stroke with sizes in metres was added since the ground was made.
        for stroke in strokes.iter().filter(|stroke| !stroke.is_in_metres()) {
            push_name(bytes, stroke.kind.name());
            push_number(bytes, Some(stroke.size.unwrap_or(1.0)));
            bytes.extend((stroke.points.len() as u32).to_le_bytes());
            for point in stroke.points.iter().map(|point| point.read(axes)) {
                [Some(point.position.x), Some(point.position.y), point.height_m]
                    .into_iter()
                    .for_each(|it| push_number(bytes, it));
            }
        }
    };
    let mut bytes = seed.to_le_bytes().to_vec();
    push_name(&mut bytes, style.name());
    for number in [Some(extent_m.x), Some(extent_m.y), tallest_peak_m, Some(sea_level_m), Some(ruggedness)] {
        push_number(&mut bytes, number);
    }
    // No ground of that version was made with one.
    like.iter().for_each(|_| push_name(&mut bytes, "like"));
    push_strokes(&mut bytes, strokes);
    if let Some((heights_hash, traced)) = base {
        push_name(&mut bytes, "base");
        bytes.extend(heights_hash.to_le_bytes());
        push_strokes(&mut bytes, traced);
    }
    format!("{:016x}", xxh3_64(&bytes))
}
