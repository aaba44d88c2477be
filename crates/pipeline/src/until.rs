//! Generating until the land is of a class: Rahmon's loop, with a bound and a test of realism.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use ridgeline_document::{Document, Sketch, StrokeKind, limits};
use ridgeline_terrain::{Class, Terrain, size_for};

use crate::{COARSE_SAMPLES, Generator, Score, Scorer, build_whole};

/// The tallest peak over the sea for a sketch that is to be low ground, and the least for a mountain.
const LOW_PEAK_M: f32 = 300.0;
const MOUNTAIN_PEAK_M: f32 = 1500.0;

/// What the land must score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The class that is wanted.
    pub class: Class,
    /// The least probability, from 0 to 1, that the feature network must give it.
    pub threshold: f32,
    /// From 0, for any land, to 1.
    pub least_realism: f32,
    /// The most seeds to try.
    pub most_tries: usize,
}

/// A seed and the score of its land.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "they are just that")]
pub struct Attempt {
    pub seed: u64,
    pub score: Score,
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A seed met the goal.
    Passed,
    /// None did.
    OutOfTries,
    /// The user stopped it.
    Cancelled,
}

/// The result of a search. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// What was asked for.
    pub goal: Goal,
    /// The attempt that came nearest to the goal.
    pub best: Attempt,
    /// How many seeds were tried.
    pub tries: usize,
    /// Why it stopped.
    pub ending: Ending,
}

impl Goal {
    /// The paper's threshold.
    pub const DEFAULT_THRESHOLD: f32 = 0.8;
    /// The bound on a search, unless the user gives another.
    pub const DEFAULT_TRIES: usize = 50;
    /// The values that [`Goal::most_tries`] may take.
    pub const TRIES: RangeInclusive<usize> = 1..=10_000;

    /// Any land of `class`.
    pub fn new(class: Class) -> Self {
        Self {
            class,
            threshold: Self::DEFAULT_THRESHOLD,
            least_realism: 0.0,
            most_tries: Self::DEFAULT_TRIES,
        }
    }

    /// What would help `sketch` toward the class, where seeds have not.
    pub fn advice(&self, sketch: &Sketch) -> &'static str {
        let has_coast = sketch.strokes.iter().any(|stroke| stroke.kind == StrokeKind::Coast);
        match self.class {
            _ if sketch.base.is_some() => "change the base map, which no seed does",
            Class::Mountain => "draw more ridges, or make them higher",
            Class::Sealevel if !has_coast => "draw a coast",
            Class::Sealevel => "lower the heights, or leave more room for the sea",
            Class::Lowland if has_coast => "lower the heights, or leave less room for the sea",
            Class::Lowland => "lower the heights",
        }
    }

    /// Tries seeds from `first_seed` up. `land` makes the terrain of a seed on `[columns, rows]` samples:
    /// first a small one and then, if that passes, one of `size`. `tried` hears of each attempt, and may
    /// cancel.
    pub fn search(
        self,
        scorer: &Scorer,
        first_seed: u64,
        size: [usize; 2],
        land: impl Fn(u64, [usize; 2]) -> Terrain,
        mut tried: impl FnMut(&Attempt) -> ControlFlow<()>,
    ) -> Search {
        let is_large = size[0].max(size[1]) > 2 * COARSE_SAMPLES;
        let small = if is_large {
            size_for(size.map(|samples| (samples - 1) as f32).into(), COARSE_SAMPLES)
        } else {
            size
        };
        let attempt = |seed| {
            let score = scorer.score(&land(seed, small));
            let is_promising = is_large && self.shortfall(&score) == 0.0;
            Attempt { seed, score: if is_promising { scorer.score(&land(seed, size)) } else { score } }
        };
        let mut best = attempt(first_seed);
        let (mut tries, mut is_cancelled) = (1, tried(&best).is_break());
        let ending = loop {
            if self.shortfall(&best.score) == 0.0 {
                break Ending::Passed;
            } else if is_cancelled {
                break Ending::Cancelled;
            } else if tries >= self.most_tries {
                break Ending::OutOfTries;
            }
            let next = attempt(first_seed.wrapping_add(tries as u64));
            (tries, is_cancelled) = (tries + 1, tried(&next).is_break());
            if self.shortfall(&next.score) < self.shortfall(&best.score) {
                best = next;
            }
        };
        Search { goal: self, best, tries, ending }
    }

    /// Searches from `document`'s seed on, and leaves it with the best. Unless its tallest peak is set, it
    /// first gets one that suits the class.
    pub fn steer(
        self,
        scorer: &Scorer,
        generator: &Generator,
        document: &mut Document,
        size: [usize; 2],
        tried: impl FnMut(&Attempt) -> ControlFlow<()>,
    ) -> Search {
        self.prepare(&mut document.sketch);
        let land = |seed, size| {
            let mut document = document.clone();
            document.sketch.settings.seed = seed;
            build_whole(&document, &generator.follow(&document, None), size)
        };
        let search = self.search(scorer, document.sketch.settings.seed, size, land, tried);
        document.sketch.settings.seed = search.best.seed;
        search
    }

    fn prepare(&self, sketch: &mut Sketch) {
        let settings = &mut sketch.settings;
        let natural_m = settings.peak_height_m() - settings.sea_level_m;
        let wanted_m = if self.class == Class::Mountain {
            natural_m.max(MOUNTAIN_PEAK_M)
        } else {
            natural_m.min(LOW_PEAK_M)
        };
        let peak_m = settings.sea_level_m + wanted_m;
        if settings.tallest_peak_m.is_none() && wanted_m != natural_m && limits::HEIGHT_M.contains(&peak_m) {
            settings.tallest_peak_m = Some(peak_m);
        }
    }

    /// Zero for land that passes.
    fn shortfall(&self, score: &Score) -> f32 {
        (self.threshold - score.probabilities.of(self.class)).max(0.0)
            + (self.least_realism - score.realism).max(0.0)
    }
}

impl Search {
    /// Whether even the best attempt is not of the class.
    pub fn missed_class(&self) -> bool {
        self.best.score.probabilities.of(self.goal.class) < self.goal.threshold
    }
}

impl fmt::Display for Search {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { goal, best: Attempt { seed, score }, tries, ending } = self;
        let tries = format!("{tries} {}", if *tries == 1 { "try" } else { "tries" });
        match ending {
            Ending::Passed => write!(out, "passed after {tries}: seed {seed} is")?,
            Ending::OutOfTries => write!(out, "no seed passed in {tries}: the best, seed {seed}, is")?,
            Ending::Cancelled => write!(out, "cancelled after {tries}: the best, seed {seed}, is")?,
        }
        write!(out, " {:.1}% {}", 100.0 * score.probabilities.of(goal.class), goal.class.name())?;
        if self.missed_class() {
            write!(out, " (under {:.1}%)", 100.0 * goal.threshold)?;
        }
        write!(out, " with realism {:.2}", score.realism)?;
        if score.realism < goal.least_realism {
            let why = score.reasons.first().map(|reason| format!(": {}", reason.words)).unwrap_or_default();
            write!(out, " (under {:.2}{why})", goal.least_realism)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{LandPreset, Method, Parameter, Procedure};

    use super::*;

    /// Land from seed 1 on, with each of `peaks_m` in turn, cancelled at the seed `last`.
    fn search(goal: Goal, peaks_m: &[f32], last: u64) -> Search {
        let land = |seed: u64, size| {
            let peak = [(Parameter::HighestM, peaks_m[seed as usize - 1])];
            Procedure::new(Method::Perlin, LandPreset::Plain).with(&peak).unwrap().terrain(1, size)
        };
        let tried = |attempt: &Attempt| {
            if attempt.seed == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        Goal { most_tries: peaks_m.len(), ..goal }.search(&Scorer::new().unwrap(), 1, [65, 65], land, tried)
    }

    #[test]
    fn it_stops_at_the_first_pass_or_keeps_the_best() {
        let summary = |search: Search| (search.ending, search.tries, search.best.seed);
        let mountain = Goal::new(Class::Mountain);
        assert_eq!(summary(search(mountain, &[100.0, 200.0, 3000.0, 3000.0], 9)), (Ending::Passed, 3, 3));
        assert_eq!(summary(search(mountain, &[100.0, 600.0, 200.0], 9)), (Ending::OutOfTries, 3, 2));
        assert_eq!(summary(search(mountain, &[100.0, 600.0, 3000.0], 2)), (Ending::Cancelled, 2, 2));
    }

    #[test]
    fn the_reason_names_what_fell_short() {
        let words =
            search(Goal { least_realism: 0.9, ..Goal::new(Class::Mountain) }, &[3000.0], 9).to_string();
        assert!(words.starts_with("no seed passed in 1 try") && words.contains("(under 0.90: "), "{words}");
        assert!(
            search(Goal::new(Class::Sealevel), &[100.0], 9).to_string().contains("sealevel (under 80.0%)")
        );
    }

    #[test]
    fn a_sketch_keeps_a_height_that_the_user_set() {
        let prepared = |class, tallest_peak_m| {
            let mut sketch = Sketch::default();
            sketch.settings.tallest_peak_m = tallest_peak_m;
            Goal::new(class).prepare(&mut sketch);
            sketch.settings.tallest_peak_m
        };
        assert_eq!(prepared(Class::Lowland, None), Some(LOW_PEAK_M));
        assert_eq!(prepared(Class::Lowland, Some(900.0)), Some(900.0));
        assert_eq!(prepared(Class::Mountain, None), None);
    }
}
