//! The land as a large export would have it, built while the hand rests.

use std::sync::Arc;
use std::time::Duration;

use ridgeline_document::{Document, Ground};
use ridgeline_render::Look;
use ridgeline_terrain::{Cancelled, Progress, Terrain, size_for};

use crate::preview::Preview;
use crate::status::Status;
use crate::tiles::Tiles;
use crate::worker::{Backlog, Worker, in_background};

/// Along the longer side.
pub(crate) const SHARP_SAMPLES: usize = 1025;
/// A shorter pause is only the hand moving to the next stroke.
const REST: Duration = Duration::from_millis(400);

struct Request {
    document: Document,
    ground: Arc<Ground>,
    look: Look,
    built: Option<Arc<Terrain>>,
    progress: Progress,
}

enum State {
    /// The quick preview is not of the document yet, or the hand is at work.
    Stale,
    /// Since this time on egui's clock.
    Resting(f64),
    /// Until the next edit, this is the progress of the sharp preview, finished or not.
    Started(Progress),
}

pub(crate) struct Sharpener {
    ctx: egui::Context,
    state: State,
    /// The last terrain, which serves again when only the look changes.
    built: Option<(Document, Arc<Ground>, Arc<Terrain>)>,
    worker: Worker<Request, Result<(Request, Preview), Cancelled>>,
}

impl Sharpener {
    pub(crate) fn new(ctx: &egui::Context, tiles: Tiles) -> Self {
        let textures = ctx.clone();
        let work = in_background(move |request| sharpen(&textures, &tiles, request));
        Self {
            ctx: ctx.clone(),
            state: State::Stale,
            built: None,
            worker: Worker::spawn(ctx, Backlog::NewestWins, work),
        }
    }

    /// Stops any work, and disowns its answer.
    pub(crate) fn cancel(&mut self) {
        if let State::Started(progress) = std::mem::replace(&mut self.state, State::Stale) {
            progress.cancel();
        }
    }

    /// Notes a frame in which the hand is at work. Work that has started goes on.
    pub(crate) fn stir(&mut self) {
        if matches!(self.state, State::Resting(_)) {
            self.state = State::Stale;
        }
    }

    /// Notes a frame in which the hand rests, and starts work once it has rested long enough.
    pub(crate) fn rest(&mut self, document: &Document, ground: &Arc<Ground>, look: Look) {
        let now = self.ctx.input(|input| input.time);
        let since = match self.state {
            State::Stale => now,
            State::Resting(since) => since,
            State::Started(_) => return,
        };
        let built = self
            .built
            .as_ref()
            .filter(|it| (&it.0, &it.1) == (document, ground))
            .map(|(.., terrain)| Arc::clone(terrain));
        let left = REST.saturating_sub(Duration::from_secs_f64((now - since).max(0.0)));
        if built.is_none() && !left.is_zero() {
            self.state = State::Resting(since);
            return self.ctx.request_repaint_after(left);
        }
        let progress = Progress::default();
        self.state = State::Started(progress.clone());
        self.worker.request(Request {
            document: document.clone(),
            ground: Arc::clone(ground),
            look,
            built,
            progress,
        });
    }

    /// The sharp preview, when it has just been finished and is still wanted.
    pub(crate) fn collect(&mut self, status: &mut Status) -> Option<Preview> {
        let answers = std::iter::from_fn(|| self.worker.take_answer());
        let finished = answers.filter_map(|answer| status.ok_or_report(answer)?.ok());
        let (request, preview) = finished.filter(|(request, _)| !request.progress.is_cancelled()).last()?;
        self.built = Some((request.document, request.ground, Arc::clone(&preview.terrain)));
        Some(preview)
    }

    /// Whether a sharp preview is being waited for or worked on.
    pub(crate) fn is_busy(&self) -> bool {
        matches!(self.state, State::Resting(_)) || self.worker.is_busy()
    }
}

impl Drop for Sharpener {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn sharpen(
    ctx: &egui::Context,
    tiles: &Tiles,
    mut request: Request,
) -> Result<(Request, Preview), Cancelled> {
    let settings = request.document.sketch.settings;
    let (land, progress) = (
        (&request.document, &request.ground, size_for(request.document.extent_m(), SHARP_SAMPLES)),
        &request.progress,
    );
    let terrain = match request.built.take() {
        Some(terrain) => terrain,
        None => Arc::new(tiles.with(land, progress, |tiles| tiles.whole(progress))?),
    };
    request.progress.check()?;
    let preview = Preview::new(ctx, terrain, settings.style.climate(), request.look);
    Ok((request, preview))
}
