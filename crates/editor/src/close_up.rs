//! The ground that the views look at closely, built down to half a metre while the hand rests.

use std::sync::Arc;

use ridgeline_document::{Document, Ground};
use ridgeline_render::{Inset, RenderScene};
use ridgeline_terrain::{Cancelled, Progress, Terrain};

use crate::preview::{MapInset, Preview, Wanted};
use crate::status::Status;
use crate::tiles::Tiles;
use crate::worker::{Backlog, Worker, in_background};

struct CloseUpRequest {
    document: Document,
    ground: Arc<Ground>,
    terrain: Arc<Terrain>,
    scene: Arc<RenderScene>,
    /// What the preview has, and what it is to have.
    shown: Wanted,
    wanted: Wanted,
    progress: Progress,
}

struct Answer {
    wanted: Wanted,
    /// Each only if it has changed.
    scene: Option<RenderScene>,
    inset: Option<MapInset>,
    progress: Progress,
}

pub(crate) struct CloseUps {
    /// Of the work for the present preview.
    progress: Progress,
    /// What was last asked for it, which is not asked again even if it failed.
    asked: Option<Wanted>,
    worker: Worker<CloseUpRequest, Result<Answer, Cancelled>>,
}

impl CloseUps {
    pub(crate) fn new(ctx: &egui::Context, tiles: Tiles) -> Self {
        let textures = ctx.clone();
        let work = move |request| refine(&textures, &tiles, request);
        Self {
            progress: Progress::default(),
            asked: None,
            worker: Worker::spawn(ctx, Backlog::NewestWins, in_background(work)),
        }
    }

    /// Stops any work, and disowns its answer.
    pub(crate) fn cancel(&mut self) {
        std::mem::take(&mut self.progress).cancel();
        self.asked = None;
    }

    /// Starts on the next step from what `preview` has toward what is `wanted`, unless one is under way.
    pub(crate) fn follow(
        &mut self,
        document: &Document,
        ground: &Arc<Ground>,
        preview: &Preview,
        mut wanted: Wanted,
    ) {
        // One level at a time, so that the view sharpens as it goes.
        wanted.view_3d.truncate(preview.refined.view_3d.len() + 1);
        if wanted != preview.refined && self.asked.as_ref() != Some(&wanted) && !self.worker.is_busy() {
            self.asked = Some(wanted.clone());
            self.worker.request(CloseUpRequest {
                document: document.clone(),
                ground: Arc::clone(ground),
                terrain: Arc::clone(&preview.terrain),
                scene: Arc::clone(&preview.scene),
                shown: preview.refined.clone(),
                wanted,
                progress: self.progress.clone(),
            });
        }
    }

    /// Gives `preview` what has been finished for it.
    pub(crate) fn collect(&mut self, mut preview: Option<&mut Preview>, status: &mut Status) {
        while let Some(answer) = self.worker.take_answer() {
            let answer =
                status.ok_or_report(answer).and_then(Result::ok).filter(|it| !it.progress.is_cancelled());
            if let Some((Answer { wanted, scene, inset, .. }, preview)) = answer.zip(preview.as_deref_mut()) {
                preview.scene = scene.map_or_else(|| Arc::clone(&preview.scene), Arc::new);
                preview.inset = inset.or(preview.inset.take()).filter(|_| wanted.map.is_some());
                preview.refined = wanted;
            }
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

impl Drop for CloseUps {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn refine(ctx: &egui::Context, tiles: &Tiles, request: CloseUpRequest) -> Result<Answer, Cancelled> {
    let CloseUpRequest { document, ground, terrain, scene, shown, wanted, progress } = request;
    let land = (&document, &ground, scene.footprint().size);
    let inset = |block| tiles.with(land, &progress, |tiles| tiles.inset(block, &progress));
    let for_map = wanted.map.as_ref().filter(|_| wanted.map != shown.map).map(inset).transpose()?;
    let in_3d = (wanted.view_3d != shown.view_3d)
        .then(|| wanted.view_3d.iter().map(inset).collect::<Result<Vec<Inset>, _>>());
    Ok(Answer {
        scene: in_3d.transpose()?.map(|insets| scene.with_insets(&terrain, &insets)),
        inset: for_map
            .map(|it| MapInset::new(ctx, &terrain, &document, it.ground, it.lakes, &scene.cover().painting)),
        wanted,
        progress,
    })
}
