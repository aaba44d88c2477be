//! A script's text, and what it has put on the map.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::{Document, Origin, Scene, Settings, Stroke};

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
            if was.is_none_or(|was| was.extent_m != is.extent_m) && settings.extent_m != is.extent_m {
                (settings.extent_m, self.frame) = (is.extent_m, None);
            }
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
        let changed = Stroke::lacking(new, old);
        let gone: HashSet<_> = Stroke::lacking(old, new).iter().map(|stroke| stroke.id).collect();
        let (mut scripted, drawn): (Vec<_>, Vec<_>) = std::mem::take(&mut self.sketch.strokes)
            .into_iter()
            .partition(|it| it.origin == Origin::Scripted);
        scripted.retain(|stroke| !gone.contains(&stroke.id));
        scripted.extend(changed);
        // In the script's order, so that the same text gives the same sketch however it was arrived at.
        let places: HashMap<_, _> = new.iter().zip(0..).map(|(stroke, place)| (stroke.id, place)).collect();
        scripted.sort_by_key(|stroke| places.get(&stroke.id).copied().unwrap_or(usize::MAX));
        self.sketch.strokes = [scripted, drawn].concat();
    }
}

impl Stroke {
    /// The same as a script makes it, named after its shape.
    #[must_use]
    pub fn scripted(self) -> Self {
        Self { id: Some(self.shape_hash() as u32), origin: Origin::Scripted, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Project, StrokeKind};

    fn peak(x: f32) -> Arc<Stroke> {
        Arc::new(Stroke::through(StrokeKind::Peak, [[x, 0.5]]).scripted())
    }

    fn drawn() -> Arc<Stroke> {
        Arc::new(Stroke::through(StrokeKind::Peak, [[0.9, 0.5]]))
    }

    fn world(peaks: &[f32]) -> Option<Arc<World>> {
        Some(Arc::new(World { strokes: peaks.iter().copied().map(peak).collect(), ..World::default() }))
    }

    #[test]
    fn a_new_text_keeps_what_was_drawn_erased_and_set() {
        let mut document = Document::of_script("one".into(), world(&[0.1, 0.2, 0.3]));
        document.sketch.strokes.remove(0);
        document.sketch.strokes.push(drawn());
        document.sketch.settings.seed = 77;
        document.sketch.settings.extent_m *= 2.0;
        let settings = document.sketch.settings;
        document.set_script("two".into(), world(&[0.1, 0.2, 0.4]));
        assert_eq!(document.sketch.strokes, [peak(0.2), peak(0.4), drawn()]);
        assert_eq!(document.sketch.settings, settings);

        document.set_script(" \n".into(), None);
        assert_eq!((document.sketch.strokes, document.script), (vec![drawn()], None));
    }

    #[test]
    fn a_map_with_only_a_scripts_town_is_not_blank() {
        let scene = Scene { towns: vec![crate::Town::of(9, glam::Vec2::splat(0.5))], ..Scene::default() };
        let town = Some(Arc::new(World { scene, ..World::default() }));
        assert!(Document::of_script("none".into(), world(&[])).is_blank());
        assert!(!Document::of_script("town".into(), town).is_blank());
    }

    #[test]
    fn a_moved_stroke_stays_moved_until_the_script_changes_it_and_never_appears_twice() {
        let mut document = Document::of_script("one".into(), world(&[0.1, 0.2]));
        let moved = Arc::new(document.sketch.strokes[0].moved(glam::Vec2::splat(0.25)));
        document.sketch.strokes[0] = Arc::clone(&moved);
        let text = Project { document, ..Project::default() }.to_json();
        let mut document = Project::from_json(text.as_bytes()).unwrap().document;
        document.set_script("two".into(), world(&[0.1, 0.3]));
        assert_eq!(document.sketch.strokes, [moved, peak(0.3)]);
        document.set_script("three".into(), world(&[0.15, 0.3]));
        assert_eq!(document.sketch.strokes, [0.15, 0.3].map(peak));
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

    #[test]
    fn a_copy_that_lies_on_a_scripted_stroke_is_still_the_users_when_reopened() {
        let world = World { settings: Default::default(), strokes: vec![peak(0.9)], scene: Scene::default() };
        let mut document = Document::of_script("peak".into(), Some(Arc::new(world)));
        document.sketch.strokes.push(drawn());
        let reopened =
            Project::from_json(Project { document, ..Project::default() }.to_json().as_bytes()).unwrap();
        assert_eq!(reopened.document.sketch.strokes, [peak(0.9), drawn()]);
    }
}
