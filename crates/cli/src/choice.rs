//! Options whose values are the names of a library's enum.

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
