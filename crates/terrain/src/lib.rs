//! Heightfields and the algorithms on them. No files, no networks, no windows.

mod bands;
mod blur;
mod character;
mod class;
mod detail;
mod distance;
mod drainage;
mod envelope;
mod erosion;
mod features;
mod fidelity;
mod footprint;
mod georeference;
mod grid;
mod headlands;
mod heightfield;
mod land;
mod landforms;
mod line;
mod membrane;
mod objects;
mod outline;
mod patch;
mod procedural;
mod progress;
mod random;
mod realism;
mod resample;
mod rivers;
mod shores;
mod simd;
mod terrain;
mod thumbnail;
mod trace;
mod walking;
mod zone;

pub use bands::Bands;
pub use character::{LEAST_ROUGHNESS, Likeness, RELIEF_BLUR_CELLS};
pub use class::{Class, Label};
pub use detail::{Cues, Gauge, Geology, Kinds, Landmarks, Octaves, Province, Pyramid};
pub use drainage::{Drainage, Link};
pub use erosion::{Erosion, rain_cut_m};
pub use features::{FeatureSet, Features};
pub use fidelity::Fidelity;
pub use footprint::Footprint;
pub use georeference::{GeoKey, Georeference};
pub use grid::rows::sum_taps;
pub use grid::{Field, Grid};
pub use headlands::fray;
pub use heightfield::{Heightfield, size_for};
pub use land::Land;
pub use landforms::{Gorge, GorgeSite, Hill, Hills, Pond, Relief, Surroundings};
pub use line::{bounds, gap, line_length, segment_distance, share_along, signed_area, spaced, steadied};
pub use membrane::{Pin, membrane};
pub use objects::{Dressing, Footing, Form, Object, Roadway, Species, Texture};
pub use patch::Patch;
pub use procedural::{LandPreset, Method, Parameter, ParameterError, Procedure};
pub use progress::{Cancelled, Progress};
pub use random::{Seed, Waves};
pub use realism::{Flaw, Measures, Norms, Reason, Shape, WINDOW_SAMPLES, Window};
pub use rivers::{River, RiverKind, Station, Watershed, carve, keep_downhill, spliced};
pub use shores::rounded_lakes;
pub use simd::{Inlined, vectorised};
pub use terrain::Terrain;
pub use thumbnail::Thumbnail;
pub use trace::Tracing;
pub use walking::{reached_on_foot, slopes_deg};
pub use zone::Zone;

/// `from` at 0, `to` at 1, and the straight line through them.
#[inline]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// 0 up to `start`, 1 from `end` on, and an S between.
#[inline]
pub fn smoothstep(start: f32, end: f32, value: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// `from` at 0 and `to` at 1, both to the bit, which [`lerp`] does not promise.
#[inline]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    if share <= 0.0 { from } else { to + (from - to) * (1.0 - share.min(1.0)) }
}

/// `value` while it is small, easing toward `most` or its negative as it grows.
#[inline]
pub fn soft_clamped(value: f32, most: f32) -> f32 {
    value * most / glam::Vec2::new(value, most).length().max(f32::MIN_POSITIVE)
}

/// [`soft_clamped`], or 0 unless both are positive.
#[inline]
pub fn levelled_off(value: f32, most: f32) -> f32 {
    let both = glam::Vec2::new(value, most).max(glam::Vec2::ZERO);
    soft_clamped(both.x, both.y)
}

/// The value that `share` of `values` lie below, or 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((share * last as f32) as usize, f32::total_cmp).1
}
