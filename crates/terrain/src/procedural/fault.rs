//! Fault formation, as in Aluning and Hermocilla, *Terra: A 3D Terrain Generator and Visualizer*.

use glam::Vec2;

use super::{Parameter, Procedure, filter, longer_side_cells};
use crate::grid::rows::fill_rows;
use crate::{Field, Seed, lerp};

/// A line that lifts all the ground on one side.
struct Fault {
    through: Vec2,
    /// Toward the side that is lifted.
    normal: Vec2,
    lift: f32,
}

pub(super) fn heights(procedure: &Procedure, seed: Seed, size: [usize; 2]) -> Field {
    let span = Vec2::from(size.map(|samples| (samples - 1) as f32));
    let faults: Vec<_> = (0..procedure.get(Parameter::Iterations) as u64)
        .map(|done| {
            let random =
                |purpose| Vec2::from([0, 1].map(|axis| seed.nth(done).named(purpose).nth(axis).uniform()));
            Fault {
                through: random("place") * span,
                normal: direction(seed.nth(done)),
                lift: displacement(procedure, done),
            }
        })
        .collect();
    // A row records only its steps and then sums them, so a fault costs one addition a row.
    let mut heights = fill_rows(size, |y, row| {
        for Fault { through, normal, lift } in &faults {
            let crossing = through.x - (y as f32 - through.y) * normal.y / normal.x;
            let step = if normal.x > 0.0 { *lift } else { -lift };
            row[0] += (-step).max(0.0);
            if let Some(east) = row.get_mut((crossing + 1.0) as usize) {
                *east += step;
            }
        }
        for x in 1..row.len() {
            row[x] += row[x - 1];
        }
    });
    // The paper's filter is in cells; here they are those of a map of 257 samples.
    let carry = procedure.get(Parameter::Filter);
    filter::erode(&mut heights, carry / (1.0 - carry) * longer_side_cells(size) / filter::UNITS_PER_MAP);
    heights
}

/// Any direction, each as likely, except exactly north or south.
fn direction(seed: Seed) -> Vec2 {
    let in_square =
        |attempt: u64| Vec2::from([0, 1].map(|axis| 2.0 * seed.nth(2 * attempt + axis).uniform() - 1.0));
    (0..64).map(in_square).find(|point| point.length_squared() <= 1.0 && point.x != 0.0).unwrap_or(Vec2::X)
}

/// Falls in a straight line from the greatest to the least, and then stays there.
pub(super) fn displacement(procedure: &Procedure, faults_done: u64) -> f32 {
    let share = (faults_done as f32 / procedure.get(Parameter::Falloff)).min(1.0);
    lerp(procedure.get(Parameter::GreatestDisplacement), procedure.get(Parameter::LeastDisplacement), share)
}
