//! Where each stroke came from, which a file does not say outright.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::axes::Axes;
use crate::{Origin, Point, Sketch, Stroke};

/// Gives the strokes of `sketch` their origins. One is the script's if it has the id, or in version 1 the shape, of
/// one of `scripted`. It is traced if it still passes through a point that was.
pub(super) fn find_origins(sketch: &mut Sketch, scripted: &[Arc<Stroke>], axes: &Axes) {
    let place = |point: &Point| point.position.to_array().map(f32::to_bits);
    let traced = sketch.base.iter().flat_map(|base| &base.traced).flat_map(|stroke| &stroke.points);
    let traced: HashSet<_> = traced.map(place).collect();
    let ids: HashMap<_, _> = scripted.iter().map(|stroke| (stroke.shape_hash(), stroke.id)).collect();
    let known: HashSet<_> = ids.values().copied().collect();
    for stroke in sketch.strokes.iter_mut().map(Arc::make_mut) {
        stroke.id = stroke.id.or_else(|| *ids.get(&stroke.shape_hash()).filter(|_| axes.version == 1)?);
        if known.contains(&stroke.id) {
            stroke.origin = Origin::Scripted;
        } else if stroke.points.iter().any(|point| traced.contains(&place(point))) {
            stroke.origin = Origin::Traced;
        }
    }
}
