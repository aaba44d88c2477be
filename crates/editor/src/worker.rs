//! Work off the UI thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};

/// What a worker does with requests that arrive while it is busy.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Backlog {
    /// Skips all but the last.
    NewestWins,
    /// Does each in turn.
    InOrder,
}

/// A bug that stopped one piece of work. Its worker carries on with the next.
#[derive(Debug, thiserror::Error)]
#[error("Ridgeline hit a bug ({0}). Your sketch is unharmed; please save it and report this.")]
pub(crate) struct Panic(pub(crate) String);

/// Runs `work`, with a panic as its error.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Panic(text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message").into())
    })
}

/// `work` on threads of its own, one short of the cores, so that a quick preview never queues behind it.
pub(crate) fn in_background<Request: Send, Answer: Send>(
    work: impl Fn(Request) -> Answer + Send + Sync,
) -> impl Fn(Request) -> Answer + Send {
    let threads = rayon::current_num_threads().saturating_sub(1).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
    move |request| match &pool {
        Some(pool) => pool.install(|| work(request)),
        None => work(request),
    }
}

/// A thread that answers requests, and wakes the UI when it has. It ends when this is dropped.
pub(crate) struct Worker<Request, Answer> {
    requests: Sender<(u64, Request)>,
    answers: Receiver<(u64, Result<Answer, Panic>)>,
    last_requested: u64,
    last_answered: u64,
}

impl<Request: Send + 'static, Answer: Send + 'static> Worker<Request, Answer> {
    pub(crate) fn spawn(
        ctx: &egui::Context,
        backlog: Backlog,
        work: impl Fn(Request) -> Answer + Send + 'static,
    ) -> Self {
        let (requests, inbox) = channel();
        let (outbox, answers) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let (number, request) = match backlog {
                    Backlog::NewestWins => inbox.try_iter().last().unwrap_or(oldest),
                    Backlog::InOrder => oldest,
                };
                if outbox.send((number, guarded(|| work(request)))).is_ok() {
                    ctx.request_repaint();
                }
            }
        });
        Self { requests, answers, last_requested: 0, last_answered: 0 }
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.last_requested += 1;
        // The thread survives panics and outlives this sender, so sending cannot fail.
        _ = self.requests.send((self.last_requested, request));
    }

    /// The oldest answer not yet taken. Never waits.
    pub(crate) fn take_answer(&mut self) -> Option<Result<Answer, Panic>> {
        let (number, answer) = self.answers.try_recv().ok()?;
        self.last_answered = number;
        Some(answer)
    }

    /// Whether the answer to the last request is still to be taken.
    pub(crate) fn is_busy(&self) -> bool {
        self.last_answered < self.last_requested
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers to 1, 2 and 3, when 2 and 3 arrive while 1 is being worked on.
    fn answers(backlog: Backlog, work: fn(u32) -> u32) -> Vec<Result<u32, String>> {
        let ((started, has_started), (release, released)) = (channel(), channel::<()>());
        let mut worker = Worker::spawn(&egui::Context::default(), backlog, move |request| {
            started.send(()).unwrap();
            _ = released.recv();
            work(request)
        });
        worker.request(1);
        has_started.recv().unwrap();
        worker.request(2);
        worker.request(3);
        drop(release);
        let mut answers = Vec::new();
        while worker.is_busy() {
            answers.extend(worker.take_answer().map(|answer| answer.map_err(|panic| panic.0)));
            std::thread::yield_now();
        }
        answers
    }

    #[test]
    fn the_newest_request_wins() {
        assert_eq!(answers(Backlog::NewestWins, |request| request), [Ok(1), Ok(3)]);
    }

    #[test]
    fn a_panic_is_an_answer_and_work_goes_on() {
        let work = |request| if request == 2 { panic!("no {request}") } else { request };
        assert_eq!(answers(Backlog::InOrder, work), [Ok(1), Err("no 2".into()), Ok(3)]);
    }
}
