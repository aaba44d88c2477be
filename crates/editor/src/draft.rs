//! Narrow strokes on the map as they are drawn. The sharp picture stays, and only their part of it is made anew.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Ground, Stroke};
use ridgeline_pipeline::narrow_reach_m;
use ridgeline_terrain::{Progress, Terrain, bounds};

use crate::close_up::Wanted;
use crate::preview::{MapInset, Preview};
use crate::status::Status;
use crate::tiles::{Tiles, narrow_changes};
use crate::worker::{Backlog, Worker};

/// The last sharp land, which the map goes on showing.
struct Backdrop {
    document: Document,
    ground: Arc<Ground>,
    preview: Preview,
    draft: Option<MapInset>,
}

struct Request {
    /// Without the strokes that have changed.
    document: Document,
    ground: Arc<Ground>,
    terrain: Arc<Terrain>,
    size: [usize; 2],
    depth: u32,
    corners_m: [Vec2; 2],
    strokes: Vec<Arc<Stroke>>,
}

pub(crate) struct Drafts {
    backdrop: Option<Backdrop>,
    /// Each answer names the terrain that it lies on.
    worker: Worker<Request, (Arc<Terrain>, Option<MapInset>)>,
}

impl Drafts {
    pub(crate) fn new(ctx: &egui::Context, tiles: Tiles) -> Self {
        let textures = ctx.clone();
        let draft = move |Request { document, ground, terrain, size, depth, corners_m, strokes }| {
            let (progress, climate) = (Progress::default(), document.sketch.settings.style.climate());
            let drafted = tiles.with((&document, &ground, size), &progress, |tiles| {
                tiles.draft(depth, corners_m, &strokes, &progress)
            });
            let inset = drafted.ok().flatten().map(|(ground, lakes)| {
                MapInset::new(&textures, &terrain, &document, ground, lakes.as_ref(), climate)
            });
            (terrain, inset)
        };
        Self { backdrop: None, worker: Worker::spawn(ctx, Backlog::NewestWins, draft) }
    }

    /// Takes a sharp `preview` to draft on, unless it has one.
    pub(crate) fn start_from(&mut self, document: &Document, ground: &Arc<Ground>, preview: &Preview) {
        self.backdrop.get_or_insert_with(|| Backdrop {
            document: document.clone(),
            ground: Arc::clone(ground),
            preview: preview.clone(),
            draft: None,
        });
    }

    pub(crate) fn clear(&mut self) {
        self.backdrop = None;
    }

    /// Starts on a draft of `document`, or gives up the backdrop if more than narrow strokes have changed.
    pub(crate) fn follow(
        &mut self,
        document: &Document,
        ground: Option<&Arc<Ground>>,
        wanted: Option<&Wanted>,
    ) {
        let Some(backdrop) = self.backdrop.as_ref().filter(|it| Some(&it.ground) == ground) else {
            return self.clear();
        };
        let Some([removed, added]) = narrow_changes(&backdrop.document, document, &backdrop.ground) else {
            return self.clear();
        };
        let (settings, origin_m) = (&document.sketch.settings, document.frame().origin_m);
        let reached_m = removed.iter().chain(&added).flat_map(|stroke| {
            let [least, most] = bounds(stroke.points.iter().map(|point| point.position));
            let reach_m = narrow_reach_m(stroke, settings);
            [least * settings.extent_m - reach_m, most * settings.extent_m + reach_m]
        });
        let (base, block) =
            (backdrop.preview.scene.footprint(), wanted.and_then(|wanted| wanted.map.as_ref()));
        let view = block.map_or(base, |block| block.footprint(&base));
        let (mut rest, new) = (document.clone(), added.iter().map(Arc::as_ptr).collect::<HashSet<_>>());
        rest.sketch.strokes.retain(|stroke| !new.contains(&Arc::as_ptr(stroke)));
        let reached_m: Vec<_> = reached_m.map(|corner_m| view.nearest_m(corner_m - origin_m)).collect();
        self.worker.request(Request {
            document: rest,
            ground: Arc::clone(&backdrop.ground),
            terrain: Arc::clone(&backdrop.preview.terrain),
            size: base.size,
            depth: block.map_or(0, |block| block.depth),
            corners_m: if reached_m.is_empty() { [view.origin_m.as_vec2(); 2] } else { bounds(reached_m) },
            strokes: added,
        });
    }

    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some(answer) = self.worker.take_answer() {
            if let Some(((terrain, draft), backdrop)) =
                status.ok_or_report(answer).zip(self.backdrop.as_mut())
                && Arc::ptr_eq(&terrain, &backdrop.preview.terrain)
            {
                backdrop.draft = draft;
            }
        }
    }

    pub(crate) fn shown(&self) -> Option<(&Preview, Option<&MapInset>)> {
        self.backdrop.as_ref().map(|backdrop| (&backdrop.preview, backdrop.draft.as_ref()))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
