//! Choosing the ground to learn from.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ridgeline_document::Style;
use ridgeline_terrain::{Field, Seed};

use super::SketchedSurvey;
use crate::atlas::{Atlas, Crop, Survey, survey_name};
use crate::progress::say;
use crate::table;

/// The share of patches that teach a named style. The rest teach [`Style::Natural`].
const STYLED_SHARE: f32 = 0.4;
/// Ground this steep is always taken; gentler ground, of which there is far more, in proportion.
const WELCOME_SLOPE: f32 = 0.22;
const MOST_WATER_SHARE: f32 = 0.4;
/// Voids are filled smoothly, which the network would imitate.
const MOST_VOID_SHARE: f32 = 0.006;
const MOST_TRIES: u64 = 200;

/// An endless, repeatable supply of [`SketchedSurvey`]s.
pub(crate) struct Sites {
    atlas: Atlas,
    /// For each style that has any, the indices of its surveys.
    styled: Vec<(Style, Vec<usize>)>,
}

impl Sites {
    /// `styles` is a CSV file of `map,style` lines.
    pub(crate) fn new(atlas: Atlas, styles: Option<&Path>) -> Result<Self> {
        let read = |path: &Path| read_styles(path).with_context(|| format!("cannot use {}", path.display()));
        let labels = styles.map(read).transpose()?.unwrap_or_default();
        for name in labels.keys().filter(|name| atlas.surveys.iter().all(|survey| survey.name != **name)) {
            say(format!("no map is named {name}, so its style is not used"));
        }
        let of_style = |style| {
            let indices = (0..atlas.surveys.len())
                .filter(|&index| labels.get(&atlas.surveys[index].name) == Some(&style));
            (style, indices.collect::<Vec<_>>())
        };
        let styled =
            Style::ALL.into_iter().map(of_style).filter(|(_, surveys)| !surveys.is_empty()).collect();
        Ok(Self { atlas, styled })
    }

    /// Each map's name, and its style if it has one.
    pub(crate) fn labels(&self) -> Vec<(String, Option<Style>)> {
        let style =
            |index| self.styled.iter().find(|(_, surveys)| surveys.contains(&index)).map(|(style, _)| *style);
        self.atlas
            .surveys
            .iter()
            .enumerate()
            .map(|(index, survey)| (survey.name.clone(), style(index)))
            .collect()
    }

    /// The site that `seed` stands for.
    pub(crate) fn get(&self, seed: Seed) -> SketchedSurvey {
        let is_styled = !self.styled.is_empty() && seed.named("styled").uniform() < STYLED_SHARE;
        let styled = is_styled.then(|| &self.styled[seed.named("style").below(self.styled.len())]);
        let survey = |seed: Seed| -> &Survey {
            styled.map_or_else(
                || self.atlas.pick(seed),
                |(_, surveys)| &self.atlas.surveys[surveys[seed.below(surveys.len())]],
            )
        };
        let candidate = |attempt| survey(seed.nth(attempt).named("survey")).random_patch(seed.nth(attempt));
        let mut welcome = (1..MOST_TRIES).filter_map(|attempt| {
            Some(candidate(attempt)).filter(|patch| seed.nth(attempt).named("luck").uniform() < appeal(patch))
        });
        let mut ground = welcome.next().unwrap_or_else(|| candidate(0)).ground;
        ground.heights_m = turned(&ground.heights_m, seed);
        let mut site = SketchedSurvey::of(ground, seed);
        site.sketch.settings.style = styled.map_or(Style::Natural, |(style, _)| *style);
        site
    }
}

/// The chance that a patch is used.
fn appeal(patch: &Crop) -> f32 {
    let slopes = patch.ground.heights_m.resampled([128, 128]).steepness();
    let water_share = slopes.map(|rise_m| f32::from(rise_m < 0.01)).mean();
    let slope = slopes.mean() / (2.0 * patch.ground.cell_m);
    if patch.void_share > MOST_VOID_SHARE || water_share > MOST_WATER_SHARE {
        0.0
    } else {
        slope / WELCOME_SLOPE
    }
}

/// A square in one of its eight orientations.
fn turned(square: &Field, seed: Seed) -> Field {
    let [mirrored, upended, transposed] =
        ["mirrored", "upended", "transposed"].map(|name| seed.named(name).uniform() < 0.5);
    let flipped = |at: usize, is_flipped: bool| if is_flipped { square.columns() - 1 - at } else { at };
    Field::from_fn(square.size(), |x, y| {
        let (x, y) = if transposed { (y, x) } else { (x, y) };
        square[(flipped(x, mirrored), flipped(y, upended))]
    })
}

fn read_styles(path: &Path) -> Result<HashMap<String, Style>> {
    let mut labels = HashMap::new();
    for row in table::read(path)? {
        match Vec::from_iter(&row)[..] {
            [map, _] if map.eq_ignore_ascii_case("map") => {}
            [map, style] => {
                let style = serde_json::from_value(style.to_lowercase().into())
                    .with_context(|| format!("line {}", table::line_of(&row)))?;
                labels.insert(survey_name(map), style);
            }
            _ => bail!("line {} is not `map,style`", table::line_of(&row)),
        }
    }
    Ok(labels)
}
