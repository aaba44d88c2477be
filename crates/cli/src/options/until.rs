//! `--until`, for `procedural` and `generate`.

use std::ops::ControlFlow;

use anyhow::ensure;
use ridgeline_document::Project;
use ridgeline_pipeline::{Attempt, Ending, Goal, Scorer, Search};
use ridgeline_terrain::Class;

use super::network::Network;
use super::values::{count_in, one_of};
use crate::console::{note, print_line, say};

#[derive(clap::Args)]
pub(crate) struct Until {
    /// Try one seed after another until the land is of this class
    #[arg(long = "until", id = "until", value_name = "CLASS", value_parser = one_of(Class::ALL, Class::name))]
    class: Option<Class>,
    /// The least probability of that class, such as 0.9 or 90%
    #[arg(long, requires = "until", value_name = "SHARE", value_parser = share, allow_hyphen_values = true)]
    #[arg(default_value_t = Goal::DEFAULT_THRESHOLD)]
    threshold: f32,
    /// The least realism, from 0 to 1
    #[arg(long, requires = "until", value_name = "SHARE", value_parser = share, allow_hyphen_values = true)]
    #[arg(default_value_t = 0.0)]
    least_realism: f32,
    /// The most seeds to try
    #[arg(long, requires = "until", value_name = "N", value_parser = count_in(Goal::TRIES))]
    #[arg(default_value_t = Goal::DEFAULT_TRIES)]
    tries: usize,
}

impl Until {
    pub(crate) fn goal(&self) -> Option<Goal> {
        let Self { class, threshold, least_realism, tries: most_tries } = *self;
        class.map(|class| Goal { class, threshold, least_realism, most_tries })
    }

    /// Gives `project` the seed that does best at `size`, if there is a goal.
    pub(crate) fn steer(
        &self,
        project: &mut Project,
        size: [usize; 2],
        network: &Network,
    ) -> anyhow::Result<Option<Verdict>> {
        let Some(goal) = self.goal() else { return Ok(None) };
        let had_peak = project.document.sketch.settings.tallest_peak_m.is_some();
        let search =
            goal.steer(&Scorer::new()?, &network.generator()?, &mut project.document, size, logged(goal));
        project.ground = None;
        if let Some(peak_m) = project.document.sketch.settings.tallest_peak_m.filter(|_| !had_peak) {
            note(format!(
                "to suit the class, this land has a tallest_peak_m of {peak_m}; the file is unchanged"
            ));
        }
        let advice =
            if search.missed_class() { goal.advice(&project.document.sketch) } else { Verdict::FOR_REALISM };
        Ok(Some(Verdict { search, advice }))
    }
}

/// Prints a line for each try.
pub(crate) fn logged(goal: Goal) -> impl FnMut(&Attempt) -> ControlFlow<()> {
    move |Attempt { seed, score }| {
        let (percent, class) = (100.0 * score.probabilities.of(goal.class), goal.class.name());
        say(format!("seed {seed}: {percent:.1}% {class}, realism {:.2}", score.realism));
        ControlFlow::Continue(())
    }
}

/// A finished search, to be reported once its best land is written.
pub(crate) struct Verdict {
    pub(crate) search: Search,
    /// What to do if no seed passed.
    pub(crate) advice: &'static str,
}

impl Verdict {
    /// The advice when the class was met, and other seeds may yet look more real.
    pub(crate) const FOR_REALISM: &str = "ask for less realism, or for more --tries";

    /// Prints a pass, and makes anything else an error.
    pub(crate) fn report(self) -> anyhow::Result<()> {
        let Self { search, advice } = self;
        ensure!(search.ending == Ending::Passed, "{search}; its land was written. To pass, {advice}");
        print_line(&search.to_string())
    }
}

fn share(text: &str) -> Result<f32, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f32>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1, or from 0% to 100%")
}
