//! Telling what an edit has replaced, where all that it keeps is shared.

use std::collections::HashSet;
use std::sync::Arc;

/// Those of `these` and then of `those` that are not in both.
pub(crate) fn unshared<'a, T>(these: &'a [Arc<T>], those: &'a [Arc<T>]) -> impl Iterator<Item = &'a Arc<T>> {
    let sets = [these, those].map(|all| all.iter().map(Arc::as_ptr).collect::<HashSet<_>>());
    these.iter().chain(those).filter(move |it| !sets.iter().all(|set| set.contains(&Arc::as_ptr(it))))
}
