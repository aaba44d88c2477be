//! The realism of the ground that the map has zoomed in on.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_pipeline::{Score, Scorer};
use ridgeline_terrain::Patch;

use crate::preview::MapInset;
use crate::status::Status;
use crate::worker::{Backlog, Worker, in_background};

/// A view of fewer samples than this along a side is too small to judge.
const FEWEST_SAMPLES: f32 = 48.0;

/// The score of a map with the realism of a part of it, and the positions of that part's corners.
pub(crate) type PartScore = (Score, [Vec2; 2]);

#[derive(Clone)]
struct ScoreRequest {
    ground: Arc<Patch>,
    /// The first and the last sample.
    cells: [Vec2; 2],
    sea_level_m: f32,
    whole: PartScore,
}

pub(crate) struct OnScreen {
    /// It may lag the view by a moment.
    pub(crate) score: Option<PartScore>,
    asked: Option<ScoreRequest>,
    worker: Worker<ScoreRequest, PartScore>,
}

impl OnScreen {
    pub(crate) fn new(ctx: &egui::Context, scorer: Arc<Scorer>) -> Self {
        let judge =
            move |ScoreRequest { ground, cells: [first, last], sea_level_m, whole: (whole, corners) }| {
                let [corner, size] =
                    [first, last - first + 1.0].map(|cells| cells.to_array().map(|it| it as usize));
                let (realism, reasons) =
                    scorer.realism(&ground.heights_m.cropped(corner, size), sea_level_m, whole.probabilities);
                (Score { realism, reasons, ..whole }, corners)
            };
        Self {
            score: None,
            asked: None,
            worker: Worker::spawn(ctx, Backlog::NewestWins, in_background(judge)),
        }
    }

    /// Judges what is `in_view` of the map's close-up, if it has one. The class stays that of the `whole`.
    pub(crate) fn follow(
        &mut self,
        close_up: Option<(&MapInset, &Score)>,
        in_view: [Vec2; 2],
        sea_level_m: f32,
    ) {
        let request = close_up.and_then(|(MapInset { corners: [from, to], ground, .. }, whole)| {
            let span = ground.heights_m.span();
            let cells = in_view.map(|at| ((at - from) / (to - from) * span).round().clamp(Vec2::ZERO, span));
            let whole = (whole.clone(), cells.map(|cells| from + (to - from) * cells / span));
            let is_large = (cells[1] - cells[0]).min_element() >= FEWEST_SAMPLES;
            is_large.then(|| ScoreRequest { ground: Arc::clone(ground), cells, sea_level_m, whole })
        });
        let key = |request: &Option<ScoreRequest>| {
            request.as_ref().map(|it| {
                (
                    Arc::as_ptr(&it.ground),
                    it.cells,
                    it.sea_level_m,
                    it.whole.0.probabilities,
                    it.whole.0.cnn_probabilities,
                )
            })
        };
        if key(&request) != key(&self.asked) {
            match &request {
                Some(request) => self.worker.request(request.clone()),
                None => self.score = None,
            }
            self.asked = request;
        }
    }

    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some(answer) = self.worker.take_answer() {
            self.score = status.ok_or_report(answer).filter(|_| self.asked.is_some());
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
