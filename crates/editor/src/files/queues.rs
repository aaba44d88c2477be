//! The threads that do file jobs, and what shows of them meanwhile.

use std::collections::VecDeque;
use std::sync::Arc;

use ridgeline_formats::{Export, Summary};
use ridgeline_pipeline::Generator;
use ridgeline_terrain::Progress;

use super::{Failure, Job, Outcome, cards};
use crate::worker::{Backlog, Worker};

struct Queue {
    worker: Worker<(Job, Progress), Result<Outcome, Failure>>,
    /// The oldest first.
    jobs: VecDeque<PendingJob>,
}

struct PendingJob {
    /// Only for one that is long enough to show and cancel.
    description: Option<String>,
    progress: Progress,
    /// Whether another project has been opened since it began.
    is_disowned: bool,
}

impl Queue {
    fn take_outcome(&mut self) -> Option<Result<Outcome, Failure>> {
        let answer = self.worker.take_answer()?.map_err(Failure::from).flatten();
        let job = self.jobs.pop_front()?;
        Some(match answer {
            Err(_) if job.progress.is_cancelled() => Ok(Outcome::Cancelled),
            Ok(Outcome::Exported { export, summary, .. }) => {
                Ok(Outcome::Exported { export, summary, is_of_open_project: !job.is_disowned })
            }
            answer => answer,
        })
    }
}

/// Exports and downloads have queues of their own, so that a save never waits behind one.
pub(crate) struct FileQueues {
    projects: Queue,
    exports: Queue,
    downloads: Queue,
    /// The last export, while its numbers are shown.
    exported: Option<(Export, Summary)>,
}

impl FileQueues {
    pub(crate) fn new(ctx: &egui::Context, generator: &Arc<Generator>) -> Self {
        let queue = || {
            let generator = Arc::clone(generator);
            let run = move |(job, progress): (Job, Progress)| job.run(&generator, &progress);
            Queue { worker: Worker::spawn(ctx, Backlog::InOrder, run), jobs: VecDeque::new() }
        };
        Self { projects: queue(), exports: queue(), downloads: queue(), exported: None }
    }

    pub(crate) fn start(&mut self, job: Job) {
        let (queue, is_long) = match job {
            Job::Export { .. } => (&mut self.exports, true),
            Job::Screenshot { .. } => (&mut self.exports, false),
            Job::Download(..) => (&mut self.downloads, true),
            _ => (&mut self.projects, false),
        };
        let progress = Progress::default();
        let description = is_long.then(|| job.description());
        queue.jobs.push_back(PendingJob { description, progress: progress.clone(), is_disowned: false });
        queue.worker.request((job, progress));
    }

    pub(crate) fn take_outcome(&mut self) -> Option<Result<Outcome, Failure>> {
        let outcome = [&mut self.projects, &mut self.exports, &mut self.downloads]
            .into_iter()
            .find_map(Queue::take_outcome)?;
        if let Ok(Outcome::Exported { export, summary, .. }) = &outcome {
            let has_news =
                !summary.numbers.is_empty() || !summary.notes.is_empty() || summary.attribution.is_some();
            self.exported = has_news.then(|| (export.clone(), summary.clone()));
        }
        Some(outcome)
    }

    /// The cards, in the corner of the views, which begin at `left_px`.
    pub(crate) fn show(&mut self, ctx: &egui::Context, left_px: f32) {
        let jobs = self.exports.jobs.iter().chain(&self.downloads.jobs);
        let shown: Vec<_> = jobs.filter_map(|job| Some((job.description.as_ref()?, &job.progress))).collect();
        if !shown.is_empty() {
            cards::corner(ctx, "progress", left_px, |ui| {
                shown.iter().for_each(|(description, progress)| cards::progress(ui, description, progress))
            });
        } else if self.exported.is_some() {
            cards::corner(ctx, "numbers", left_px, |ui| {
                _ = self.exported.take_if(|(export, summary)| cards::numbers(ui, export, summary))
            });
        }
    }

    /// Closes the last export's numbers, and keeps unfinished ones from changing the next project.
    pub(crate) fn disown_exports(&mut self) {
        self.exported = None;
        self.exports.jobs.iter_mut().for_each(|job| job.is_disowned = true);
    }

    pub(crate) fn is_opening_or_saving(&self) -> bool {
        self.projects.worker.is_busy()
    }

    pub(crate) fn is_busy(&self) -> bool {
        [&self.projects, &self.exports, &self.downloads].iter().any(|queue| queue.worker.is_busy())
    }
}
