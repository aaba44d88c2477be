//! Narrow strokes and retouches as they are drawn. The sharp picture stays, and only their part of it is made anew.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Ground, Retouch, Stroke};
use ridgeline_pipeline::narrow_reach_m;
use ridgeline_render::{Inset, RenderScene, TileBlock};
use ridgeline_terrain::{Progress, Terrain, bounds};

use crate::preview::Wanted;
use crate::preview::{MapInset, Preview};
use crate::status::Status;
use crate::tiles::{NarrowChanges, Tiles, narrow_changes};
use crate::worker::{Backlog, Worker};

/// The last sharp land, which the map goes on showing.
struct Backdrop {
    document: Document,
    ground: Arc<Ground>,
    preview: Preview,
    draft: Draft,
}

#[derive(Default)]
struct Draft {
    on_map: Option<MapInset>,
    in_3d: Option<Arc<RenderScene>>,
}

struct DraftRequest {
    document: Document,
    ground: Arc<Ground>,
    preview: Preview,
    depth: u32,
    corners_m: [Vec2; 2],
    /// What is new in the document.
    strokes: Vec<Arc<Stroke>>,
    retouches: Vec<Arc<Retouch>>,
    /// Whether the finer ground of the 3D view is drafted too.
    is_in_3d: bool,
}

impl DraftRequest {
    fn draft(&self, ctx: &egui::Context, tiles: &Tiles) -> Draft {
        let Self {
            document,
            ground,
            preview: Preview { terrain, scene, refined, .. },
            strokes,
            retouches,
            ..
        } = self;
        let (mut rest, painting, progress) =
            (document.clone(), Arc::new(document.painting()), Progress::default());
        let new: HashSet<_> = strokes.iter().map(Arc::as_ptr).collect();
        rest.sketch.strokes.retain(|stroke| !new.contains(&Arc::as_ptr(stroke)));
        let new: HashSet<_> = retouches.iter().map(Arc::as_ptr).collect();
        rest.retouches.retain(|retouch| !new.contains(&Arc::as_ptr(retouch)));

        let land = (&rest, ground, scene.footprint().size);
        let drafted = tiles.with(land, &progress, |tiles| {
            tiles.draft(self.depth, self.corners_m, strokes, retouches, &progress)
        });
        let on_map = drafted
            .ok()
            .flatten()
            .map(|(ground, lakes)| MapInset::new(ctx, terrain, document, ground, lakes, &painting));
        let inset = |block: &TileBlock| {
            tiles
                .with(land, &progress, |tiles| tiles.drafted_inset(block, strokes, retouches, &progress))
                .ok()
        };
        let insets = self
            .is_in_3d
            .then(|| refined.view_3d.iter().map(inset).collect::<Option<Vec<Inset>>>())
            .flatten();
        Draft {
            on_map,
            in_3d: insets.map(|insets| Arc::new(scene.repainted(painting).with_insets(terrain, &insets))),
        }
    }
}

pub(crate) struct Drafts {
    /// Whether the user draws in the 3D view.
    pub(crate) are_in_3d: bool,
    backdrop: Option<Backdrop>,
    /// Each answer names the terrain that it lies on.
    worker: Worker<DraftRequest, (Arc<Terrain>, Draft)>,
}

impl Drafts {
    pub(crate) fn new(ctx: &egui::Context, tiles: Tiles) -> Self {
        let textures = ctx.clone();
        let draft = move |request: DraftRequest| {
            (Arc::clone(&request.preview.terrain), request.draft(&textures, &tiles))
        };
        Self { are_in_3d: false, backdrop: None, worker: Worker::spawn(ctx, Backlog::NewestWins, draft) }
    }

    /// Takes a sharp `preview` to draft on, unless it has one.
    pub(crate) fn start_from(&mut self, document: &Document, ground: &Arc<Ground>, preview: &Preview) {
        self.backdrop.get_or_insert_with(|| Backdrop {
            document: document.clone(),
            ground: Arc::clone(ground),
            preview: preview.clone(),
            draft: Draft::default(),
        });
    }

    pub(crate) fn clear(&mut self) {
        self.backdrop = None;
    }

    /// Starts on a draft of `document`, or gives up the backdrop if more than narrow strokes and retouches have changed.
    pub(crate) fn follow(
        &mut self,
        document: &Document,
        ground: Option<&Arc<Ground>>,
        wanted: Option<&Wanted>,
    ) {
        let Some(backdrop) = self.backdrop.as_ref().filter(|it| Some(&it.ground) == ground) else {
            return self.clear();
        };
        let Some(NarrowChanges { strokes, retouches }) =
            narrow_changes(&backdrop.document, document, &backdrop.ground)
        else {
            return self.clear();
        };
        let (settings, origin_m) = (&document.sketch.settings, document.frame().origin_m);
        let reached_m = strokes.iter().flatten().flat_map(|stroke| {
            let [least_m, most_m] = stroke.bounds_m(settings);
            let reach_m = narrow_reach_m(stroke, settings);
            [least_m - reach_m, most_m + reach_m]
        });
        let brushed_m = |retouch: &Arc<Retouch>| {
            retouch
                .zone(settings.extent_m, Vec2::ZERO, retouch.edges_m().map(|it| it + retouch.radius_m))
                .bounds_m()
        };
        let reached_m = reached_m.chain(retouches.iter().flatten().flat_map(brushed_m));
        let (base, block) =
            (backdrop.preview.scene.footprint(), wanted.and_then(|wanted| wanted.map.as_ref()));
        let view = block.map_or(base, |block| block.footprint(&base));
        let reached_m: Vec<_> = reached_m.map(|corner_m| view.nearest_m(corner_m - origin_m)).collect();
        let ([_, strokes], [_, retouches]) = (strokes, retouches);
        self.worker.request(DraftRequest {
            document: document.clone(),
            ground: Arc::clone(&backdrop.ground),
            preview: backdrop.preview.clone(),
            depth: block.map_or(0, |block| block.depth),
            corners_m: if reached_m.is_empty() { [view.origin_m.as_vec2(); 2] } else { bounds(reached_m) },
            strokes,
            retouches,
            is_in_3d: self.in_3d().is_some(),
        });
    }

    /// The sharp land with the draft on it, if the user draws in 3D from so near that a quick preview would be a blur.
    pub(crate) fn in_3d(&self) -> Option<&Arc<RenderScene>> {
        let backdrop =
            self.backdrop.as_ref().filter(|it| self.are_in_3d && !it.preview.refined.view_3d.is_empty())?;
        Some(backdrop.draft.in_3d.as_ref().unwrap_or(&backdrop.preview.scene))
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
        self.backdrop.as_ref().map(|backdrop| (&backdrop.preview, backdrop.draft.on_map.as_ref()))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
