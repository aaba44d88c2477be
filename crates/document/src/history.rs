//! Undo and redo.

use std::collections::VecDeque;
use std::mem::replace;

use crate::{Base, Document, Forest, Retouch, Road, Stroke};

// Documents are compared on every frame. The limits keep NaN out of these, and saying so lets an `Arc`
// that two documents share be equal without a look inside.
impl Eq for Stroke {}
impl Eq for Retouch {}
impl Eq for Base {}
impl Eq for Road {}
impl Eq for Forest {}

/// The oldest steps are forgotten beyond this many.
const STEPS_KEPT: usize = 1000;

/// A document with its past and its undone future.
///
/// A gesture is a transaction: any number of [`History::edit`]s, then [`History::commit`], which makes
/// them one step, or [`History::abort`]. Each step keeps a whole document, which shares its strokes
/// and its reference with the others, so a new kind of edit needs no code to undo it.
#[derive(Debug, Default)]
pub struct History {
    document: Document,
    before_gesture: Option<Document>,
    past: VecDeque<Document>,
    future: Vec<Document>,
}

impl History {
    /// Starts at `document`, with nothing to undo.
    pub fn new(document: Document) -> Self {
        Self { document, ..Self::default() }
    }

    /// The document now, with any unfinished gesture.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The document to change, as part of the open gesture or of a new one.
    pub fn edit(&mut self) -> &mut Document {
        self.before_gesture.get_or_insert_with(|| self.document.clone());
        &mut self.document
    }

    /// Makes `change` a step of its own.
    pub fn apply(&mut self, change: impl FnOnce(&mut Document)) {
        self.commit();
        change(self.edit());
        self.commit();
    }

    /// Makes `change` part of the last step, as a letter is part of the word being typed.
    pub fn amend(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.document);
        self.future.clear();
    }

    /// Ends the open gesture as one step, or as none if it changed nothing.
    pub fn commit(&mut self) {
        if let Some(before) = self.before_gesture.take().filter(|before| *before != self.document) {
            if self.past.len() == STEPS_KEPT {
                self.past.pop_front();
            }
            self.past.push_back(before);
            self.future.clear();
        }
    }

    /// Ends the open gesture as if it had never begun.
    pub fn abort(&mut self) {
        if let Some(before) = self.before_gesture.take() {
            self.document = before;
        }
    }

    /// Whether there are edits that are neither committed nor aborted.
    pub fn is_in_gesture(&self) -> bool {
        self.before_gesture.is_some()
    }

    /// Whether there is a finished step to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is an undone step to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Commits any open gesture, then goes back a step.
    pub fn undo(&mut self) {
        self.commit();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(replace(&mut self.document, earlier));
        }
    }

    /// Commits any open gesture, then goes forward a step.
    pub fn redo(&mut self) {
        self.commit();
        if let Some(later) = self.future.pop() {
            self.past.push_back(replace(&mut self.document, later));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::Vec2;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Stroke, StrokeKind};

    #[derive(Clone, Debug)]
    enum Edit {
        Draw(Vec<[f32; 2]>),
        Erase([f32; 2]),
        Reseed(u64),
    }

    #[derive(Clone, Debug)]
    enum Action {
        Gesture { edits: Vec<Edit>, commits: bool },
        Undo,
        Redo,
    }

    fn action() -> impl Strategy<Value = Action> {
        let position = || [0.0..1.0_f32, 0.0..1.0_f32];
        let edit = prop_oneof![
            prop::collection::vec(position(), 1..5).prop_map(Edit::Draw),
            position().prop_map(Edit::Erase),
            (0..3_u64).prop_map(Edit::Reseed),
        ];
        let gesture = (prop::collection::vec(edit, 0..4), prop::bool::weighted(0.8))
            .prop_map(|(edits, commits)| Action::Gesture { edits, commits });
        prop_oneof![3 => gesture, 2 => Just(Action::Undo), 1 => Just(Action::Redo)]
    }

    fn perform(edit: &Edit, Document { sketch, .. }: &mut Document) {
        match edit {
            Edit::Draw(line) => {
                sketch.strokes.push(Arc::new(Stroke::through(StrokeKind::Ridge, line.clone())))
            }
            Edit::Erase(at) => sketch.erase(Vec2::from(*at), Vec2::from(*at), 2000.0),
            Edit::Reseed(seed) => sketch.settings.seed = *seed,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_behaves_as_a_list_of_documents_with_a_cursor(actions in prop::collection::vec(action(), 0..40)) {
            let mut history = History::default();
            let (mut timeline, mut now) = (vec![Document::default()], 0_usize);
            for action in actions {
                match action {
                    Action::Gesture { edits, commits } => {
                        let mut next = timeline[now].clone();
                        for edit in &edits {
                            perform(edit, history.edit());
                            perform(edit, &mut next);
                        }
                        if commits { history.commit() } else { history.abort() }
                        if commits && next != timeline[now] {
                            now += 1;
                            timeline.splice(now.., [next]);
                        }
                    }
                    Action::Undo => {
                        history.undo();
                        now = now.saturating_sub(1);
                    }
                    Action::Redo => {
                        history.redo();
                        now = (now + 1).min(timeline.len() - 1);
                    }
                }
                prop_assert_eq!(history.document(), &timeline[now]);
                prop_assert_eq!((history.can_undo(), history.can_redo()), (now > 0, now + 1 < timeline.len()));
                prop_assert_eq!(history.document().sketch.check(), Ok(()));
            }
        }
    }

    #[test]
    fn only_the_oldest_steps_are_forgotten() {
        let mut history = History::default();
        for seed in 100..105 + STEPS_KEPT as u64 {
            history.apply(|document| document.sketch.settings.seed = seed);
        }
        while history.can_undo() {
            history.undo();
        }
        assert_eq!(history.document().sketch.settings.seed, 104);
    }
}
