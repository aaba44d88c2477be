//! A script's text, and what it has put on the map.

use std::sync::Arc;

use crate::{Document, Scene, Settings, Stroke};

/// The text of a script, in either language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// As it was typed, errors and all.
    pub text: Arc<str>,
    /// The last text that had no errors, which the land is made from. It is empty if there has been none.
    pub built: Arc<str>,
}

/// What a script describes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// The map that it asks for.
    pub settings: Settings,
    /// Its hills, rivers and shores.
    pub strokes: Vec<Arc<Stroke>>,
    /// What stands on them.
    pub scene: Scene,
}

// No script gives NaN, and saying so lets a shared world be equal without a look at its million models.
impl Eq for World {}

impl Document {
    /// Takes a new `text` for the script, and the `world` that it describes unless it has errors.
    /// A blank text takes the script out, with all that it made.
    pub fn set_script(&mut self, text: Arc<str>, world: Option<Arc<World>>) {
        if text.trim().is_empty() {
            self.replace_scripted_strokes(&[]);
            (self.script, self.world) = (None, None);
            return;
        }
        let built = match world {
            Some(world) => {
                self.adopt(world);
                Arc::clone(&text)
            }
            None => self.script.take().map(|script| Arc::clone(&script.built)).unwrap_or_default(),
        };
        self.script = Some(Arc::new(Script { text, built }));
    }

    /// A document that holds a script and nothing else.
    pub fn of_script(text: Arc<str>, world: Option<Arc<World>>) -> Self {
        let mut document = Self::default();
        document.set_script(text, world);
        document
    }

    /// Only what differs from the last world is changed, so that the user's own edits stay.
    fn adopt(&mut self, world: Arc<World>) {
        if self.world.as_ref() == Some(&world) {
            return;
        }
        self.replace_scripted_strokes(&world.strokes);
        let (was, is) = (self.world.as_ref().map(|world| world.settings), world.settings);
        let settings = &mut self.sketch.settings;
        // Real ground has its own size and heights.
        if self.sketch.base.is_none() {
            settings.extent_m = is.extent_m;
            if was.is_none_or(|was| was.tallest_peak_m != is.tallest_peak_m) {
                settings.tallest_peak_m = is.tallest_peak_m.filter(|&peak_m| peak_m > settings.sea_level_m);
            }
        }
        if was.unwrap_or_default().style != is.style {
            settings.style = is.style;
        }
        if was.unwrap_or_default().seed != is.seed {
            settings.seed = is.seed;
        }
        self.world = Some(world);
    }

    /// A stroke that the user has moved or erased stays so, until the script changes that very stroke.
    fn replace_scripted_strokes(&mut self, new: &[Arc<Stroke>]) {
        let old = self.world.as_ref().map_or(&[][..], |world| &world.strokes);
        let present = &self.sketch.strokes;
        let scripted = new.iter().filter(|stroke| !old.contains(stroke) || present.contains(stroke));
        let drawn = present.iter().filter(|stroke| !old.contains(stroke));
        self.sketch.strokes = scripted.chain(drawn).cloned().collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Project, StrokeKind};

    fn peak(x: f32) -> Arc<Stroke> {
        Arc::new(Stroke::through(StrokeKind::Peak, [[x, 0.5]]))
    }

    fn world(peaks: &[f32]) -> Option<Arc<World>> {
        Some(Arc::new(World { strokes: peaks.iter().copied().map(peak).collect(), ..World::default() }))
    }

    #[test]
    fn a_new_text_keeps_what_was_drawn_erased_and_set() {
        let mut document = Document::of_script("one".into(), world(&[0.1, 0.2, 0.3]));
        document.sketch.strokes.remove(0);
        document.sketch.strokes.push(peak(0.9));
        document.sketch.settings.seed = 77;
        document.set_script("two".into(), world(&[0.1, 0.2, 0.4]));
        assert_eq!(document.sketch.strokes, [0.2, 0.4, 0.9].map(peak));
        assert_eq!(document.sketch.settings.seed, 77);

        document.set_script(" \n".into(), None);
        assert_eq!((document.sketch.strokes, document.script), (vec![peak(0.9)], None));
    }

    #[test]
    fn a_text_with_errors_is_saved_beside_the_last_good_one() {
        let mut document = Document::of_script("good \"one\"\n\ttwo\n".into(), world(&[0.1]));
        for text in [None, Some("bad")] {
            text.into_iter().for_each(|text| document.set_script(text.into(), None));
            let project = Project { document: document.clone(), ..Project::default() };
            assert_eq!(Project::from_json(project.to_json().as_bytes()).unwrap(), project);
        }
        assert_eq!(document.sketch.strokes, [peak(0.1)]);
    }
}
