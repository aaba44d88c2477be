//! How often the classifier agrees with the rule.

use std::fmt;
use std::path::Path;

use ridgeline_pipeline::Scorer;
use ridgeline_terrain::{Class, Label, Terrain};
use serde::Serialize;

use crate::atlas::{Atlas, PATCH_SAMPLES, Patch, Survey};

/// The classifier's results on a set of maps.
#[derive(Debug, Default, Serialize)]
pub struct ClassifierEvaluation {
    /// On patches well away from the borders between classes.
    clear_cut: Confusion,
    /// On every patch.
    all: Confusion,
}

/// Patches counted by the rule's class, then the network's, both in the order of [`Class::ALL`].
#[derive(Debug, Default)]
struct Confusion([[usize; 3]; 3]);

impl ClassifierEvaluation {
    /// Scores half-overlapping patches of each map in `folder`. Open sea is too easy to count.
    pub fn of(scorer: &Scorer, folder: &Path) -> anyhow::Result<Self> {
        let mut evaluation = Self::default();
        for Patch { ground, .. } in Atlas::load(folder)?.surveys.iter().flat_map(patches) {
            let label = Label::of(&ground.heights_m, 0.0);
            if label.sea_share < 1.0 {
                let scored = scorer.score(&Terrain::new(ground, 0.0)).class();
                let (row, column) = (label.class() as usize, scored as usize);
                evaluation.all.0[row][column] += 1;
                evaluation.clear_cut.0[row][column] += usize::from(label.is_clear_cut());
            }
        }
        Ok(evaluation)
    }
}

fn patches(survey: &Survey) -> impl Iterator<Item = Patch> {
    let starts = |samples: usize| (0..=samples - PATCH_SAMPLES).step_by(PATCH_SAMPLES / 2);
    let [columns, rows] = survey.ground.heights_m.size();
    starts(rows).flat_map(move |north| starts(columns).map(move |west| survey.patch_at([west, north])))
}

impl Confusion {
    fn patches(&self) -> usize {
        self.0.as_flattened().iter().sum()
    }

    /// The share of patches that got the rule's class, if there were any.
    fn accuracy(&self) -> Option<f32> {
        share((0..3).map(|class| self.0[class][class]).sum(), self.patches())
    }

    fn accuracy_of(&self, class: Class) -> Option<f32> {
        let row = self.0[class as usize];
        share(row[class as usize], row.iter().sum())
    }
}

fn share(part: usize, whole: usize) -> Option<f32> {
    (whole > 0).then(|| part as f32 / whole as f32)
}

fn percent(share: Option<f32>) -> String {
    share.map_or("none".into(), |share| format!("{:.2}%", 100.0 * share))
}

impl Serialize for Confusion {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let report = serde_json::json!({
            "patches": self.patches(),
            "accuracy": self.accuracy(),
            "classes": Class::ALL.map(Class::name),
            "accuracy_by_class": Class::ALL.map(|class| self.accuracy_of(class)),
            "confusion": self.0,
        });
        report.serialize(serializer)
    }
}

impl fmt::Display for Confusion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} of {}", percent(self.accuracy()), self.patches())?;
        let [sealevel, lowland, mountain] = Class::ALL.map(Class::name);
        writeln!(out, "  rule \\ network{sealevel:>10}{lowland:>10}{mountain:>10}  accuracy")?;
        for (class, [sealevel, lowland, mountain]) in Class::ALL.into_iter().zip(self.0) {
            let accuracy = percent(self.accuracy_of(class));
            writeln!(out, "  {:<14}{sealevel:>10}{lowland:>10}{mountain:>10}{accuracy:>10}", class.name())?;
        }
        Ok(())
    }
}

impl fmt::Display for ClassifierEvaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "clear-cut patches: {}\nall patches: {}", self.clear_cut, self.all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accuracy_is_the_diagonal_over_the_rows() {
        let confusion = Confusion([[3, 1, 0], [0, 0, 0], [0, 2, 2]]);
        assert_eq!(confusion.accuracy(), Some(0.625));
        assert_eq!(Class::ALL.map(|class| confusion.accuracy_of(class)), [Some(0.75), None, Some(0.5)]);
    }
}
