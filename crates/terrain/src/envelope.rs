//! The highest and the lowest ground nearby, which new relief stays between.

use crate::{Field, Grid, lerp, levelled_off, smoothstep};

/// Ground is beside water where this share of it is water, under this blur.
const BANK_SHARE: f32 = 0.02;
const BANK_BLUR_CELLS: f32 = 3.0;

/// How far each sample of some ground may sink and rise.
pub(crate) struct Envelope(pub(crate) [Field; 2]);

impl Envelope {
    /// That of `heights` within `reach_cells` each way. It depends on nothing past twice that.
    pub(crate) fn of(heights: &Field, reach_cells: usize) -> Self {
        let room = |sign: f32| {
            let signed = heights.map(|height| sign * height);
            let lowest = signed.scoured(0.0, reach_cells).blurred(reach_cells as f32 / 3.0);
            signed.zip(&lowest, |height, lowest| (height - lowest).max(0.0))
        };
        Self([1.0, -1.0].map(room))
    }

    /// The same, but beside `water` it lets none of `heights` sink under that, or a river would run along a dyke.
    pub(crate) fn over_water(self, heights: &Field, water: &Grid<bool>) -> Self {
        let (Self([mut below, above]), water) = (self, water.map(f32::from));
        let [sums, shares] = [&(heights * &water), &water].map(|field| field.blurred(BANK_BLUR_CELLS));
        for (cell, &share) in shares.cells().iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let over_water = (heights[cell] - sums[cell] / share).clamp(0.0, below[cell]);
            below[cell] = lerp(below[cell], over_water, smoothstep(0.0, BANK_SHARE, share));
        }
        Self([below, above])
    }

    /// `change`, eased off so that it stays inside.
    pub(crate) fn eased(&self, change: &Field) -> Field {
        let Self([below, above]) = self;
        Grid::from_fn(change.size(), |x, y| {
            levelled_off(change[(x, y)], above[(x, y)]) - levelled_off(-change[(x, y)], below[(x, y)])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn a_cone_gets_relief_on_its_flanks_and_grows_no_higher_or_deeper() {
        let cone = Field::from_fn([61; 2], |x, y| {
            (250.0 - 10.0 * (x as f32 - 30.0).hypot(y as f32 - 30.0)).max(0.0)
        });
        let change =
            Envelope::of(&cone, 4).eased(&Seed::new(1).white_noise([61; 2]).map(|noise| 20.0 * noise));
        let (lowest, highest) = (&cone + &change).range();
        assert!(lowest >= -1e-3 && highest <= 250.0, "{lowest} to {highest}");
        assert!(change.cropped([40, 25], [8, 10]).rms() > 15.0);
    }
}
