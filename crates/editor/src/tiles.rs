//! The fine ground that the sharp preview, the close-ups and the drafts share.

use std::sync::{Arc, Mutex, PoisonError};

use ridgeline_document::{Document, Ground, Sketch, Stroke};
use ridgeline_pipeline::{TileCache, narrow_strokes};
use ridgeline_terrain::{Cancelled, Progress};

/// The tiles of the land that was last looked at.
#[derive(Clone, Default)]
pub(crate) struct Tiles(Arc<Mutex<Option<Cached>>>);

struct Cached {
    document: Document,
    ground: Arc<Ground>,
    size: [usize; 2],
    tiles: TileCache,
}

impl Tiles {
    /// Does `work` on those of `document`, which is shown on `size` samples.
    pub(crate) fn with<T>(
        &self,
        (document, ground, size): (&Document, &Arc<Ground>, [usize; 2]),
        progress: &Progress,
        work: impl FnOnce(&mut TileCache) -> Result<T, Cancelled>,
    ) -> Result<T, Cancelled> {
        let mut cached = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cached.take_if(|it| {
            (&it.ground, it.size) != (ground, size)
                || narrow_changes(&it.document, document, ground).is_none()
        });
        let cached = match &mut *cached {
            Some(cached) => cached,
            none => {
                let tiles = TileCache::new(document, ground, size, progress)?;
                none.insert(Cached { document: document.clone(), ground: Arc::clone(ground), size, tiles })
            }
        };
        if cached.document != *document {
            cached.tiles.follow(document, ground, progress)?;
            cached.document = document.clone();
        }
        work(&mut cached.tiles)
    }
}

/// The strokes that have gone from `before` and those that are new in `after`, if nothing else has changed and
/// none of them shapes `ground`.
pub(crate) fn narrow_changes(
    before: &Document,
    after: &Document,
    ground: &Ground,
) -> Option<[Vec<Arc<Stroke>>; 2]> {
    let with = |strokes| Sketch { strokes, settings: after.sketch.settings, base: after.sketch.base.clone() };
    let changes = [[before, after], [after, before]]
        .map(|[a, b]| Stroke::lacking(&a.sketch.strokes, &b.sketch.strokes));
    let changed = with(changes.concat());
    let is_narrow = narrow_strokes(&changed, ground).len() == changed.strokes.len();
    (is_narrow && *before == Document { sketch: with(before.sketch.strokes.clone()), ..after.clone() })
        .then_some(changes)
}
