//! The land as a large export would have it, built while the hand rests.

use std::sync::Arc;
use std::time::Duration;

use ridgeline_document::{Document, Ground};
use ridgeline_terrain::{Cancelled, Progress, size_for};

use crate::preview::{Preview, SHARP_SAMPLES};
use crate::status::Status;
use crate::tiles::Tiles;
use crate::worker::{Backlog, Worker, in_background};

/// A shorter pause is only the hand moving to the next stroke.
const REST: Duration = Duration::from_millis(400);

struct SharpenRequest {
    document: Document,
    ground: Arc<Ground>,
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
    worker: Worker<SharpenRequest, Result<(Progress, Preview), Cancelled>>,
}

impl Sharpener {
    pub(crate) fn new(ctx: &egui::Context, tiles: Tiles) -> Self {
        let textures = ctx.clone();
        let work = in_background(move |request| sharpen(&textures, &tiles, request));
        Self { ctx: ctx.clone(), state: State::Stale, worker: Worker::spawn(ctx, Backlog::NewestWins, work) }
    }

    /// Stops any work, and disowns its answer.
    pub(crate) fn cancel(&mut self) {
        if let State::Started(progress) = std::mem::replace(&mut self.state, State::Stale) {
            progress.cancel();
        }
    }

    /// Notes a frame in which the hand is at work. Work that has started goes on.
    pub(crate) fn postpone(&mut self) {
        if matches!(self.state, State::Resting(_)) {
            self.state = State::Stale;
        }
    }

    /// Notes a frame in which the hand rests, and starts work once it has rested long enough.
    pub(crate) fn rest(&mut self, document: &Document, ground: &Arc<Ground>) {
        let now = self.ctx.input(|input| input.time);
        let since = match self.state {
            State::Stale => now,
            State::Resting(since) => since,
            State::Started(_) => return,
        };
        let left = REST.saturating_sub(Duration::from_secs_f64((now - since).max(0.0)));
        if !left.is_zero() {
            self.state = State::Resting(since);
            return self.ctx.request_repaint_after(left);
        }
        let progress = Progress::default();
        self.state = State::Started(progress.clone());
        self.worker.request(SharpenRequest {
            document: document.clone(),
            ground: Arc::clone(ground),
            progress,
        });
    }

    /// The sharp preview, when it has just been finished and is still wanted.
    pub(crate) fn collect(&mut self, status: &mut Status) -> Option<Preview> {
        let answers = std::iter::from_fn(|| self.worker.take_answer());
        let finished = answers.filter_map(|answer| status.ok_or_report(answer)?.ok());
        finished.filter(|(progress, _)| !progress.is_cancelled()).last().map(|(_, preview)| preview)
    }

    /// Whether the land as it is now has been sharpened.
    pub(crate) fn has_finished(&self) -> bool {
        matches!(self.state, State::Started(_)) && !self.worker.is_busy()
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
    SharpenRequest { document, ground, progress }: SharpenRequest,
) -> Result<(Progress, Preview), Cancelled> {
    let land = (&document, &ground, size_for(document.extent_m(), SHARP_SAMPLES));
    let terrain = Arc::new(tiles.with(land, &progress, |tiles| tiles.whole(&progress))?);
    progress.check()?;
    Ok((progress, Preview::new(ctx, terrain, document.painting(), document.appearance.look)))
}
