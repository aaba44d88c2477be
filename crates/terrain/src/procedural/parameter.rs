//! What can be set, and to what. The command line's options and the editor's sliders come from here.

use std::ops::RangeInclusive;

use super::Method;

/// A setting of a [`Procedure`](super::Procedure).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`help` describes each")]
pub enum Parameter {
    Iterations,
    GreatestDisplacement,
    LeastDisplacement,
    Falloff,
    Filter,
    Roughness,
    Octaves,
    Persistence,
    Lacunarity,
    Zoom,
    Smoothing,
    Valleys,
    Island,
    LowestM,
    HighestM,
    ExtentM,
}

/// A value that a procedure cannot take. The message names it and gives what is allowed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParameterError(String);

impl Parameter {
    /// Every parameter, in the order of its discriminant.
    pub const ALL: [Self; 16] = [
        Self::Iterations,
        Self::GreatestDisplacement,
        Self::LeastDisplacement,
        Self::Falloff,
        Self::Filter,
        Self::Roughness,
        Self::Octaves,
        Self::Persistence,
        Self::Lacunarity,
        Self::Zoom,
        Self::Smoothing,
        Self::Valleys,
        Self::Island,
        Self::LowestM,
        Self::HighestM,
        Self::ExtentM,
    ];

    /// Those that `method` has, each with the values that it may take.
    pub fn of(method: Method) -> impl Iterator<Item = (Self, RangeInclusive<f32>)> {
        Self::ALL.into_iter().filter_map(move |parameter| Some((parameter, parameter.range(method)?)))
    }

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it does, in a sentence without its full stop.
    pub fn help(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Iterations => ("iterations", "Faults to make, or times to halve the midpoint grid"),
            Self::GreatestDisplacement => ("greatest-displacement", "How far the first fault lifts its side"),
            Self::LeastDisplacement => ("least-displacement", "How far the last faults lift their sides"),
            Self::Falloff => ("falloff", "The faults over which displacement falls from greatest to least"),
            Self::Filter => ("filter", "How much the FIR filter erodes the steps"),
            Self::Roughness => ("roughness", "The share of the displacement that each iteration keeps"),
            Self::Octaves => ("octaves", "Layers of noise, each finer than the last"),
            Self::Persistence => ("persistence", "Each octave's height, as a share of the last one's"),
            Self::Lacunarity => ("lacunarity", "How many times finer each octave is"),
            Self::Zoom => ("zoom", "The width of the largest features, as a share of the map"),
            Self::Smoothing => ("smoothing", "The deviation of a Gaussian blur, in 256ths of the map"),
            Self::Valleys => ("valleys", "Widens the low ground and sharpens the peaks"),
            Self::Island => ("island", "Lowers the land toward the edges of the map"),
            Self::LowestM => ("lowest-m", "The lowest point, in metres above the sea"),
            Self::HighestM => ("highest-m", "The highest point, in metres above the sea"),
            Self::ExtentM => ("extent-m", "The length of the longer side, in metres"),
        }
    }

    /// Whether it counts something.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Iterations | Self::Falloff | Self::Octaves)
    }

    /// The values that it may take, if `method` has it.
    pub fn range(self, method: Method) -> Option<RangeInclusive<f32>> {
        let (is_fault, is_midpoint) = (method == Method::Fault, method == Method::Midpoint);
        let is_noise = !is_fault && !is_midpoint;
        let (applies, range) = match self {
            Self::Iterations if is_midpoint => (true, 1.0..=13.0),
            Self::Iterations | Self::Falloff => (is_fault, 1.0..=10_000.0),
            Self::GreatestDisplacement => (is_fault, 1.0..=1000.0),
            Self::LeastDisplacement => (is_fault, 0.0..=1000.0),
            Self::Filter => (is_fault, 0.0..=0.95),
            Self::Roughness => (is_midpoint, 0.0..=1.0),
            Self::Octaves => (is_noise, 1.0..=16.0),
            Self::Persistence => (is_noise, 0.0..=1.0),
            Self::Lacunarity => (is_noise, 1.0..=4.0),
            Self::Zoom => (is_noise, 0.01..=4.0),
            Self::Smoothing => (true, 0.0..=16.0),
            Self::Valleys | Self::Island => (true, 0.0..=1.0),
            Self::LowestM | Self::HighestM => (true, -12_000.0..=12_000.0),
            Self::ExtentM => (true, 100.0..=2_000_000.0),
        };
        applies.then_some(range)
    }

    pub(super) fn check(self, method: Method, value: f32) -> Result<(), ParameterError> {
        let name = self.name();
        let Some(range) = self.range(method) else {
            let others = Self::of(method).map(|(other, _)| other.name()).collect::<Vec<_>>().join(", ");
            return Err(ParameterError(format!("{} has no {name}; it has {others}", method.name())));
        };
        if range.contains(&value) && (!self.is_whole() || value.fract() == 0.0) {
            return Ok(());
        }
        let (number, (least, most)) =
            (if self.is_whole() { "a whole number " } else { "" }, range.into_inner());
        Err(ParameterError(format!("{name} is {value}, but must be {number}from {least} to {most}")))
    }

    /// Passes if no lower bound is over its upper one.
    pub(super) fn check_order(value: impl Fn(Self) -> f32) -> Result<(), ParameterError> {
        for (low, high) in
            [(Self::LowestM, Self::HighestM), (Self::LeastDisplacement, Self::GreatestDisplacement)]
        {
            let [(low, low_value), (high, high_value)] = [low, high].map(|end| (end.name(), value(end)));
            if low_value > high_value {
                return Err(ParameterError(format!(
                    "{low} is {low_value}, but must be at most {high}, which is {high_value}; set both"
                )));
            }
        }
        Ok(())
    }
}
