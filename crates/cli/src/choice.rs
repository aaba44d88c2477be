//! Options whose values a library lists: the names of an enum, or a range of numbers.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub(crate) fn one_of<T, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let named = move |text: String| all.into_iter().find(|&one| name(one) == text).ok_or("it is not listed");
    PossibleValuesParser::new(all.map(name)).try_map(named)
}

pub(crate) fn number_in(allowed: RangeInclusive<f32>) -> impl TypedValueParser<Value = f32> {
    move |text: &str| {
        let number = text.parse::<f32>().ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", allowed.start(), allowed.end()))
    }
}
