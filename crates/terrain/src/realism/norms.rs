//! The spread of each measure over real ground.

use super::Measures;

/// The share of real ground that lies beyond each bound.
const TAIL: f32 = 0.025;
/// A measure that is the same on nearly all real ground is still given this much room.
const LEAST_SPREAD: f32 = 0.02;

/// The low bound, the median and the high bound of each measure, over real ground of one class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Norms(pub [[f32; 3]; Measures::COUNT]);

impl Norms {
    /// Those of `real`, unless it is empty.
    pub fn of(real: &[Measures]) -> Option<Self> {
        let last = real.len().checked_sub(1)?;
        Some(Self(std::array::from_fn(|measure| {
            let mut values: Vec<_> = real.iter().map(|measures| measures.0[measure]).collect();
            values.sort_by(f32::total_cmp);
            [TAIL, 0.5, 1.0 - TAIL].map(|share| values[(share * last as f32).round() as usize])
        })))
    }

    /// How far outside the bounds `measures` are, all told. Most real ground is near 0.
    pub fn strangeness(&self, measures: &Measures) -> f32 {
        let excess = |measure| (self.deviation(measures, measure).abs() - 1.0).max(0.0);
        (0..Measures::COUNT).map(|measure| excess(measure).powi(2)).sum::<f32>().sqrt()
    }

    /// 0 at the median, −1 at the low bound and 1 at the high one.
    pub(super) fn deviation(&self, measures: &Measures, measure: usize) -> f32 {
        let ([low, median, high], value) = (self.0[measure], measures.0[measure]);
        (value - median) / (if value < median { median - low } else { high - median }).max(LEAST_SPREAD)
    }
}
