//! Joining new ground to the kept ground around it, with no seam.

use glam::Vec2;
use ridgeline_terrain::{Field, Pin, membrane, mix};

use super::dams;
use crate::generator::{Canvas, Guide};

/// The new ground is brought to the kept ground's general height over about this distance from its rim.
const LIFT_CELLS: f32 = 22.0;
/// Land that is added to a map stays as low as the old edge for much further, since water leaves by that edge.
const SINK_CELLS: f32 = 400.0;
/// What is finer than this blur is faded, and not lifted.
const TEXTURE_CELLS: f32 = 2.5;

/// `old_m` with its `shares` of `new_m`. Ground that was generated has a `guide`, whose heights it keeps.
pub(super) fn grafted(
    old_m: &Field,
    new_m: &Field,
    shares: &Field,
    canvas: &Canvas,
    guide: Option<&Guide>,
) -> Field {
    let mut new_m = new_m.clone();
    if let Some(guide) = guide {
        let gap_m = (old_m - &new_m).blurred(TEXTURE_CELLS);
        let pin = |cell: usize| {
            let is_wet = guide.sinks.as_ref().is_some_and(|sinks| sinks[cell]);
            let value = if shares[cell] == 0.0 { Some(gap_m[cell]) } else { is_wet.then_some(0.0) };
            value.map(|value| Pin { position: shares.position_of(cell), value })
        };
        let exact = guide.exact_pins().filter(|pin| shares.sample(pin.position) > 0.5);
        let pins =
            (0..shares.cells().len()).filter_map(pin).chain(exact.map(|pin| Pin { value: 0.0, ..pin }));
        let pins: Vec<_> = pins.collect();
        let mut lift_m = membrane(canvas.size, &pins, LIFT_CELLS);
        if canvas.margins != [[0; 2]; 2] {
            lift_m.update(&membrane(canvas.size, &pins, SINK_CELLS), f32::min);
        }
        canvas.shift(&mut new_m, &lift_m);
    }
    let mut heights_m = old_m.clone();
    let mut is_level = new_m.steepness().map(|fall_m| fall_m == 0.0 && guide.is_none());
    for cell in 0..shares.cells().len() {
        let flat_m = guide.and_then(|guide| guide.flat_m(cell));
        is_level[cell] |= flat_m.is_some();
        heights_m[cell] = match flat_m {
            Some(level_m) if shares[cell] > 0.0 => level_m,
            _ => mix(old_m[cell], new_m[cell], shares[cell]),
        };
    }
    // A survey's edits are water-worn or not as the survey is, so only generated ground is silted up.
    dams::drained(heights_m, old_m, shares, &is_level, canvas, guide.is_some())
}

/// `heights_m` at `corner` of `canvas`. Its slopes run on past its edges, but from land never into the sea.
pub(super) fn extended(heights_m: &Field, corner: [isize; 2], canvas: &Canvas) -> Field {
    let continued_m = heights_m.continued(corner.map(|cells| -cells), canvas.size);
    Field::from_fn(canvas.size, |x, y| {
        let position = Vec2::new((x as isize - corner[0]) as f32, (y as isize - corner[1]) as f32);
        let edge_m = heights_m[heights_m.cell_at(position)];
        let least_m =
            if edge_m > canvas.sea_level_m { mix(edge_m, canvas.sea_level_m, 0.3) } else { f32::MIN };
        continued_m[(x, y)].max(least_m)
    })
}
