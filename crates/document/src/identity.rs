//! Telling one stroke, road or forest from the others, whatever is done to it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// How the editor lists a thing. The land does not depend on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// What the user calls it.
    pub name: Option<Arc<str>>,
    /// Whether its mark is left off the map, out of the way of the pointer and the eraser.
    pub is_hidden: bool,
}

/// Stays with a thing while it is moved, reshaped and undone. It lasts as long as the program runs.
#[derive(Clone, Copy, Debug)]
pub struct Identity(u64);

impl Identity {
    /// One that nothing else has.
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }

    /// The same for two things only if they are one.
    pub fn number(self) -> u64 {
        self.0
    }
}

/// Documents are equal when they say the same, so which thing says it is no part of that.
impl PartialEq for Identity {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
