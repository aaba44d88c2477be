//! Samples that are not metres: those of pictures and raw files.

use ridgeline_terrain::{Field, lerp};

use crate::{LengthUnit, Note};

/// The heights of black and white, when nothing gives them.
const ASSUMED_RANGE_M: [f32; 2] = [0.0, 1500.0];

/// How samples stand for heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Levels {
    pub(crate) black: f32,
    pub(crate) white: f32,
    pub(crate) is_smoothed: bool,
    /// The heights of black and of white, where they are known.
    pub(crate) range_m: Option<[f32; 2]>,
    /// What they are taken to be otherwise.
    pub(crate) guess: Guess,
    /// The height of level 0 where that marks missing data: the sea's, or NaN.
    pub(crate) zero_m: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Guess {
    Usual,
    Metres,
    /// The format's numbers are heights, in metres or in the unit of its distances.
    Heights(Option<LengthUnit>),
    Readme([f32; 2]),
}

impl Levels {
    pub(crate) fn up_to(white: f32) -> Self {
        let guess = Guess::Usual;
        Self { black: 0.0, white, is_smoothed: false, range_m: None, guess, zero_m: None }
    }

    /// Terrain tools write floats from 0 to 1, give or take a little, or else in metres.
    pub(crate) fn of_floats(samples: &Field) -> Self {
        match samples.range() {
            (-0.5.., ..=1.5) => Self::up_to(1.0),
            (black, white) => Self { black, guess: Guess::Metres, ..Self::up_to(white.max(black + 1.0)) },
        }
    }

    /// Those of heights that the file gives no unit for, so that the user may yet give them a range.
    pub(crate) fn taken_as_heights(heights_m: &Field, unit: Option<LengthUnit>) -> Self {
        Self { guess: Guess::Heights(unit), ..Self::of_floats(heights_m) }
    }

    /// Whether the samples stand for metres just as they are.
    pub(crate) fn pass_for_metres(self) -> bool {
        matches!(self.guess, Guess::Heights(_))
    }

    pub(crate) fn range_m(self) -> [f32; 2] {
        self.range_m.unwrap_or(match self.guess {
            Guess::Usual => ASSUMED_RANGE_M,
            Guess::Metres | Guess::Heights(_) => [self.black, self.white],
            Guess::Readme(range_m) => range_m,
        })
    }

    pub(crate) fn assumption(self) -> Option<Note> {
        self.range_m.is_none().then_some(match self.guess {
            Guess::Usual => Note::AssumedRange(ASSUMED_RANGE_M),
            Guess::Metres | Guess::Heights(None) => Note::AssumedMetres,
            Guess::Heights(Some(unit)) => Note::HeightsAsDistances(unit),
            Guess::Readme(range_m) => Note::ScaledByReadme(range_m),
        })
    }

    pub(crate) fn height_m(self, sample: f32) -> f32 {
        match (self.zero_m, self.range_m()) {
            (Some(zero_m), _) if sample == 0.0 => zero_m,
            (_, range_m) if range_m == [self.black, self.white] => sample,
            (_, [black_m, white_m]) => {
                lerp(black_m, white_m, (sample - self.black) / (self.white - self.black))
            }
        }
    }

    /// The metres from one level to the next.
    pub(crate) fn step_m(self) -> f32 {
        let [black_m, white_m] = self.range_m();
        (white_m - black_m) / (self.white - self.black)
    }

    pub(crate) fn has_eight_bits(self) -> bool {
        self.guess == Guess::Usual && self.white == 255.0
    }

    pub(crate) fn has_terraces(self) -> bool {
        self.has_eight_bits() && !self.is_smoothed
    }
}
