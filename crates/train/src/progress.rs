//! Showing how far a run is: a bar on a terminal, and a line now and then in a log.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const REPORT_EVERY: Duration = Duration::from_secs(20);

/// Prints to standard error. The run goes on if nobody is reading.
pub(crate) fn say(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

pub(crate) struct TrainingBar {
    bar: ProgressBar,
    /// Each loss's name, and its values since the last report.
    losses: Vec<(&'static str, Vec<f32>)>,
    reported: Instant,
}

impl TrainingBar {
    pub(crate) fn new(steps_done: usize, steps: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} step {pos} of {len}, {eta} left");
        let bar = ProgressBar::new(steps as u64).with_position(steps_done as u64);
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        // Without a tick first, the steps of an earlier run would count as done in an instant.
        bar.tick();
        bar.reset_eta();
        Self { bar, losses: Vec::new(), reported: Instant::now() }
    }

    /// Counts one step, with its losses.
    pub(crate) fn record(&mut self, losses: &[(&'static str, f32)]) {
        self.bar.inc(1);
        for &(name, loss) in losses {
            match self.losses.iter_mut().find(|(known, _)| *known == name) {
                Some((_, values)) => values.push(loss),
                None => self.losses.push((name, vec![loss])),
            }
        }
        let (step, steps) = (self.bar.position(), self.bar.length().unwrap_or_default());
        if self.reported.elapsed() >= REPORT_EVERY || step == steps {
            let mean = |(name, values): (&str, Vec<f32>)| {
                format!("{name} {:.3}", values.iter().sum::<f32>() / values.len() as f32)
            };
            let losses = self.losses.drain(..).map(mean).collect::<Vec<_>>().join(", ");
            let left = HumanDuration(self.bar.eta());
            self.bar.suspend(|| say(format!("step {step} of {steps}, {left} left: {losses}")));
            self.reported = Instant::now();
        }
    }
}
