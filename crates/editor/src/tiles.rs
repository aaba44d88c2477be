//! The fine ground that the sharp preview, the close-ups and the drafts share.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use ridgeline_document::{Document, Ground, Retouch, Sketch, Stroke};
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

/// What has gone from one document, and then what is new in the next.
pub(crate) struct NarrowChanges {
    pub(crate) strokes: [Vec<Arc<Stroke>>; 2],
    pub(crate) retouches: [Vec<Arc<Retouch>>; 2],
}

/// Those from `before` to `after`, if nothing else that shapes the land has changed and none of them shapes `ground`.
pub(crate) fn narrow_changes(before: &Document, after: &Document, ground: &Ground) -> Option<NarrowChanges> {
    let with = |strokes| Sketch { strokes, settings: after.sketch.settings, base: after.sketch.base.clone() };
    let ways = [[before, after], [after, before]];
    let strokes = ways.map(|[a, b]| Stroke::lacking(&a.sketch.strokes, &b.sketch.strokes));
    let retouches = ways.map(|[a, b]| {
        let known: HashSet<_> = b.retouches.iter().map(Arc::as_ptr).collect();
        a.retouches.iter().filter(|it| !known.contains(&Arc::as_ptr(it))).cloned().collect()
    });
    let changed = with(strokes.concat());
    let is_narrow =
        narrow_strokes(&changed, ground).len() == changed.strokes.len() && before.locks().eq(after.locks());
    let rest =
        |it: &Document| (it.sketch.settings, it.sketch.base.clone(), it.frame, it.erosion, it.world.clone());
    let has_same_scene =
        (&before.roads, &before.forests, &before.towns) == (&after.roads, &after.forests, &after.towns);
    (is_narrow && has_same_scene && rest(before) == rest(after))
        .then_some(NarrowChanges { strokes, retouches })
}
