//! Parsers of options' values, each of which refuses with what is allowed.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use ridgeline_formats::extension;

pub(crate) fn one_of<T>(all: impl AsRef<[T]>, name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let all = all.as_ref().to_vec();
    let names = PossibleValuesParser::new(all.iter().copied().map(name));
    names.try_map(move |text| all.iter().copied().find(|&one| name(one) == text).ok_or("it is not listed"))
}

pub(crate) fn number_in(allowed: RangeInclusive<f32>) -> impl TypedValueParser<Value = f32> {
    move |text: &str| {
        let number = text.parse::<f32>().ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", allowed.start(), allowed.end()))
    }
}

pub(crate) fn count_in(allowed: RangeInclusive<usize>) -> impl TypedValueParser<Value = usize> {
    move |text: &str| {
        let count = text.parse::<usize>().ok().filter(|count| allowed.contains(count));
        count.ok_or_else(|| format!("give a whole number from {} to {}", allowed.start(), allowed.end()))
    }
}

pub(crate) fn path_ending_in(extensions: &'static [&'static str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        extensions
            .contains(&extension(&path).as_str())
            .then_some(path)
            .ok_or_else(|| format!("end the name in .{}", extensions.join(" or .")))
    })
}

/// `N` or `WxH`.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    LongerSide(usize),
    Exactly([usize; 2]),
}

impl Size {
    /// Both sides, where one number means a square.
    pub(crate) fn or_square(self) -> [usize; 2] {
        match self {
            Self::LongerSide(side) => [side; 2],
            Self::Exactly(size) => size,
        }
    }

    pub(crate) fn parse(text: &str, allowed: RangeInclusive<usize>) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| allowed.contains(side));
        let size = match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => side(width).zip(side(height)).map(|sides| Self::Exactly(sides.into())),
            None => side(text).map(Self::LongerSide),
        };
        size.ok_or_else(|| format!("give N or WxH, each from {} to {}", allowed.start(), allowed.end()))
    }
}
