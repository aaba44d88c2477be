//! The three classes of terrain, and the rule that labels training data with them.

use crate::Field;

const MOUNTAIN_RELIEF_M: f32 = 500.0;
const SEALEVEL_SHARE: f32 = 0.25;

/// A broad kind of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Low ground, a quarter or more of it at or below the sea.
    Sealevel,
    /// Any other low ground.
    Lowland,
    /// 500 m of relief or more.
    Mountain,
}

impl Class {
    /// Every class, in the order of its discriminant.
    pub const ALL: [Self; 3] = [Self::Sealevel, Self::Lowland, Self::Mountain];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sealevel => "sealevel",
            Self::Lowland => "lowland",
            Self::Mountain => "mountain",
        }
    }
}

/// The two measures that the rule reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    /// The 98th percentile height minus the 2nd.
    pub relief_m: f32,
    /// The share of the ground that lies at or below the sea.
    pub sea_share: f32,
}

impl Label {
    /// Measures a patch of ground.
    pub fn of(heights_m: &Field, sea_level_m: f32) -> Self {
        let mut heights_m = heights_m.cells().to_vec();
        let count = heights_m.len();
        let sea_count = heights_m.iter().filter(|&&height_m| height_m <= sea_level_m).count();
        let mut ranked = |rank| *heights_m.select_nth_unstable_by(rank, f32::total_cmp).1;
        let relief_m = ranked(count - 1 - count / 50) - ranked(count / 50);
        Self { relief_m, sea_share: sea_count as f32 / count as f32 }
    }

    /// The class that the rule gives.
    pub fn class(self) -> Class {
        if self.relief_m >= MOUNTAIN_RELIEF_M {
            Class::Mountain
        } else if self.sea_share >= SEALEVEL_SHARE {
            Class::Sealevel
        } else {
            Class::Lowland
        }
    }

    /// Whether the patch is well away from the borders between classes.
    pub fn is_clear_cut(self) -> bool {
        let relief_margin_m = self.relief_m - MOUNTAIN_RELIEF_M;
        relief_margin_m > 100.0 || (relief_margin_m < -100.0 && (self.sea_share - SEALEVEL_SHARE).abs() > 0.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relief_decides_before_the_sea_does() {
        let ramp = |rise_m: f32| Field::from_fn([100, 2], |x, _| x as f32 / 95.0 * rise_m);
        for (rise_m, sea_level_m, class, clear_cut) in [
            (900.0, 800.0, Class::Mountain, true),
            (550.0, -1.0, Class::Mountain, false),
            (450.0, -1.0, Class::Lowland, false),
            (100.0, -1.0, Class::Lowland, true),
            (100.0, 20.0, Class::Lowland, false),
            (100.0, 30.0, Class::Sealevel, false),
            (0.0, 0.0, Class::Sealevel, true),
        ] {
            let label = Label::of(&ramp(rise_m), sea_level_m);
            assert_eq!((label.class(), label.is_clear_cut()), (class, clear_cut), "{label:?}");
        }
    }

    #[test]
    fn a_lone_spike_is_not_relief() {
        let spike = Field::from_fn([20, 20], |x, y| if (x, y) == (3, 3) { 4000.0 } else { 10.0 });
        assert_eq!(Label::of(&spike, 0.0).relief_m, 0.0);
    }
}
