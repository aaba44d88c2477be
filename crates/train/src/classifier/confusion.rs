//! How often a classifier agrees with the rule.

use std::fmt;

use ridgeline_terrain::{Class, Label};
use serde::Serialize;

/// A classifier's answers, counted.
#[derive(Debug, Default, Serialize)]
pub(super) struct Tally {
    /// On patches well away from the borders between classes.
    pub(super) clear_cut: Confusion,
    /// On every patch.
    pub(super) all: Confusion,
}

/// Patches counted by the rule's class, then the network's, both in the order of [`Class::ALL`].
#[derive(Debug, Default)]
pub(super) struct Confusion(pub(super) [[usize; 3]; 3]);

impl Tally {
    pub(super) fn count(&mut self, label: Label, answer: Class) {
        let (row, column) = (label.class() as usize, answer as usize);
        self.all.0[row][column] += 1;
        self.clear_cut.0[row][column] += usize::from(label.is_clear_cut());
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "clear-cut patches: {}all patches: {}", self.clear_cut, self.all)
    }
}

impl Confusion {
    fn patches(&self) -> usize {
        self.0.as_flattened().iter().sum()
    }

    /// The share of patches that got the rule's class, if there were any.
    pub(super) fn accuracy(&self) -> Option<f32> {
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

pub(super) fn percent(share: Option<f32>) -> String {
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
