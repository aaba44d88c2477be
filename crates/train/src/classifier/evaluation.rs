//! Both classifiers on maps that they have not seen.

use std::fmt;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use ridgeline_formats::write_whole;
use ridgeline_pipeline::{Probabilities, Scorer};
use ridgeline_terrain::{Class, Label};
use serde::Serialize;

use super::confusion::Tally;
use super::{pictures, test_patches};
use crate::atlas::Atlas;
use crate::roc::Roc;

/// The classifiers' results on a set of maps.
#[derive(Debug, Serialize)]
pub struct ClassifierEvaluation {
    #[serde(flatten)]
    features: NetworkResults,
    cnn: NetworkResults,
}

#[derive(Debug, Serialize)]
struct NetworkResults {
    #[serde(flatten)]
    tally: Tally,
    /// Of each class against the others, over all patches.
    auc_by_class: [Option<f32>; 3],
    #[serde(skip)]
    curves: [Option<Roc>; 3],
}

impl ClassifierEvaluation {
    /// Classifies half-overlapping patches of each map in `folder`.
    pub fn of(scorer: &Scorer, folder: &Path) -> Result<Self> {
        let surveys = Atlas::load(folder)?.surveys;
        let patches = surveys.iter().flat_map(test_patches);
        let answers: Vec<_> = patches.map(|(terrain, label)| (label, scorer.classify(&terrain))).collect();
        let [features, cnn] = [0, 1].map(|network| {
            NetworkResults::of(
                &answers.iter().map(|&(label, both)| (label, both[network])).collect::<Vec<_>>(),
            )
        });
        Ok(Self { features, cnn })
    }

    /// Writes `confusion.svg` and `roc.svg` in `folder`, which is made if need be.
    pub fn draw(&self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let named = self.named();
        let confusion = pictures::side_by_side(&named, |panel, (name, it)| {
            pictures::confusion(panel, name, &it.tally.all)
        })?;
        let roc = pictures::side_by_side(&named, |panel, (name, it)| pictures::roc(panel, name, &it.curves))?;
        for (name, svg) in [("confusion.svg", confusion), ("roc.svg", roc)] {
            write_whole(&folder.join(name), |out| out.write_all(svg.as_bytes()))?;
        }
        Ok(())
    }

    fn named(&self) -> [(&'static str, &NetworkResults); 2] {
        [("Feature network", &self.features), ("CNN", &self.cnn)]
    }
}

impl NetworkResults {
    fn of(answers: &[(Label, Probabilities)]) -> Self {
        let mut tally = Tally::default();
        for &(label, probabilities) in answers {
            tally.count(label, probabilities.class());
        }
        let curves = Class::ALL.map(|class| {
            Roc::of(
                answers
                    .iter()
                    .map(|(label, probabilities)| (probabilities.of(class), label.class() == class)),
            )
        });
        Self { tally, auc_by_class: curves.each_ref().map(|curve| curve.as_ref().map(Roc::area)), curves }
    }
}

impl fmt::Display for ClassifierEvaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, NetworkResults { tally, auc_by_class, .. }) in self.named() {
            write!(out, "{name}\n{tally}area under the ROC curve:")?;
            for (class, area) in Class::ALL.into_iter().zip(auc_by_class) {
                write!(out, " {} {}", class.name(), area.map_or("none".into(), |area| format!("{area:.4}")))?;
            }
            writeln!(out, "\n")?;
        }
        Ok(())
    }
}
