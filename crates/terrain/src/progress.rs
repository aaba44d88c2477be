//! How far a long piece of work has come, and whether it is still wanted.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::lerp;

/// Shared between a piece of work and whoever waits for it. Clones and parts share their state.
#[derive(Clone, Debug)]
pub struct Progress {
    shared: Arc<Shared>,
    /// What this handle's 0 and 1 are in the whole.
    part: Range<f32>,
}

#[derive(Debug, Default)]
struct Shared {
    /// The bits of an `f32`, which sort as it does while it is positive.
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Default for Progress {
    fn default() -> Self {
        Self { shared: Arc::default(), part: 0.0..1.0 }
    }
}

impl Progress {
    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Relaxed)
    }

    /// Passes while the work is wanted.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// Records that `share` of this part is done, and passes while the work is wanted.
    pub fn reach(&self, share: f32) -> Result<(), Cancelled> {
        self.shared.share.fetch_max(self.in_whole(share).to_bits(), Relaxed);
        self.check()
    }

    /// A handle whose 0 to 1 is `shares` of this one.
    pub fn part(&self, shares: Range<f32>) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            part: self.in_whole(shares.start)..self.in_whole(shares.end),
        }
    }

    /// How much of the whole is done, from 0 to 1. It never goes back.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.shared.share.load(Relaxed))
    }

    fn in_whole(&self, share: f32) -> f32 {
        lerp(self.part.start, self.part.end, if share > 0.0 { share.min(1.0) } else { 0.0 })
    }
}

/// The work was stopped by [`Progress::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_report_into_the_whole_and_are_cancelled_with_it() {
        let whole = Progress::default();
        let last_quarter = whole.part(0.5..1.0).part(0.5..1.0);
        assert_eq!((last_quarter.reach(0.5), whole.share()), (Ok(()), 0.875));
        assert_eq!((whole.reach(0.1), whole.reach(f32::NAN), whole.share()), (Ok(()), Ok(()), 0.875));
        whole.cancel();
        assert_eq!(last_quarter.check(), Err(Cancelled));
    }
}
