//! Undo and redo.

use std::collections::VecDeque;
use std::mem::replace;
use std::sync::Arc;

use crate::limits::LimitError;
use crate::{Base, Document, Forest, Ground, Retouch, Road, Sketch, Stroke, StrokeKind};

// Documents are compared on every frame. The limits keep NaN out of these, and saying so lets an `Arc`
// that two documents share be equal without a look inside.
impl Eq for Stroke {}
impl Eq for Retouch {}
impl Eq for Base {}
impl Eq for Road {}
impl Eq for Forest {}

/// The oldest steps are forgotten beyond this many, or once their grounds have this many samples.
const STEPS_KEPT: usize = 1000;
const SAMPLES_KEPT: usize = 1000 * 256 * 256;

/// A document with its past and its undone future.
///
/// A gesture is a transaction: any number of [`History::edit`]s, then [`History::commit`], which makes
/// them one step, or [`History::abort`]. Each step keeps a whole document and its ground, and shares with the
/// others whatever is the same. So a new kind of edit needs no code to undo it, and undo gives back the exact land.
#[derive(Debug, Default)]
pub struct History {
    now: Step,
    before_gesture: Option<Step>,
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// Whether the last step is a [trial](Self::try_out).
    is_on_trial: bool,
    newest_lineage: u64,
}

/// Equal for two moments of a [`History`] if they have the same document, and no reshaping of the land lies between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edition {
    document: Document,
    lineage: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Step {
    document: Document,
    /// New whenever the ground is [replaced](History::restore) or edited. Neither need leave a mark on the document: a
    /// stroke that is drawn and then deleted leaves other land than there was.
    lineage: u64,
    /// That of an earlier step, until this one's own is [kept](History::keep).
    ground: Option<Arc<Ground>>,
}

impl History {
    /// Starts at `document` and any `ground` that was saved with it, with nothing to undo.
    pub fn new(document: Document, ground: Option<Arc<Ground>>) -> Self {
        Self { now: Step { document, lineage: 0, ground }, ..Self::default() }
    }

    /// The document now, with any unfinished gesture.
    pub fn document(&self) -> &Document {
        &self.now.document
    }

    /// What to keep with a copy of the work, to tell later whether that copy is still current.
    pub fn edition(&self) -> Edition {
        Edition { document: self.now.document.clone(), lineage: self.now.lineage }
    }

    /// The ground that its land is made from.
    pub fn ground(&self) -> Option<&Arc<Ground>> {
        self.now.ground.as_ref()
    }

    /// Keeps the `ground` that was made for `document` from the ground `before`, in the step that it belongs to.
    /// An unfinished gesture has none, so each of its moves starts from the same land.
    pub fn keep(&mut self, document: &Document, before: Option<&Arc<Ground>>, ground: &Arc<Ground>) {
        let is_due = |step: &Step| {
            step.ground.as_ref().map(Arc::as_ptr) == before.map(Arc::as_ptr)
                && step.document.sketch == document.sketch
                && (step.document.frame, step.document.erosion) == (document.frame, document.erosion)
        };
        if is_due(self.before_gesture.as_ref().unwrap_or(&self.now)) {
            for step in self.before_gesture.iter_mut().chain([&mut self.now]) {
                step.ground = Some(Arc::clone(ground));
            }
        }
        for step in self.past.iter_mut().chain(&mut self.future).filter(|step| is_due(step)) {
            step.ground = Some(Arc::clone(ground));
        }
    }

    /// Goes to `document` on `ground` as a step of its own. With no ground, all the land is generated again.
    pub fn restore(&mut self, document: Document, ground: Option<Arc<Ground>>) {
        self.commit();
        self.edit();
        if ground != self.now.ground {
            self.renew_lineage();
        }
        (self.now.document, self.now.ground) = (document, ground);
        self.commit();
    }

    /// Makes `change` a step that takes the place of the last trial, unless it is past a limit. So trying many
    /// things is one step to undo.
    pub fn try_out(&mut self, change: impl FnOnce(&mut Document)) -> Result<(), LimitError> {
        self.withdraw();
        let before = self.now.clone();
        change(self.edit());
        self.commit_within_limits()?;
        self.is_on_trial = self.now != before;
        Ok(())
    }

    /// Takes back the last step as if it had never been, if it is a trial.
    pub fn withdraw(&mut self) {
        self.commit();
        if std::mem::take(&mut self.is_on_trial) {
            self.now = self.past.pop_back().unwrap_or_default();
        }
    }

    /// Makes any trial a step like the others.
    pub fn accept(&mut self) {
        self.is_on_trial = false;
    }

    /// Ends the open gesture as one step, unless it would leave a project that cannot be opened.
    pub fn commit_within_limits(&mut self) -> Result<(), LimitError> {
        if !self.is_in_gesture() {
            return Ok(());
        }
        self.document().check().inspect(|()| self.commit()).inspect_err(|_| self.abort())
    }

    /// The document to change, as part of the open gesture or of a new one.
    pub fn edit(&mut self) -> &mut Document {
        self.before_gesture.get_or_insert_with(|| self.now.clone());
        &mut self.now.document
    }

    /// Makes `change` a step of its own.
    pub fn apply(&mut self, change: impl FnOnce(&mut Document)) {
        self.commit();
        change(self.edit());
        self.commit();
    }

    /// Makes `change` part of the last step, as a letter is part of the word being typed.
    pub fn amend(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.now.document);
        self.accept();
        self.future.clear();
    }

    /// Gives `range_m` to every step of this map that has no height range yet. It is no step of its own.
    pub fn settle_height_range(&mut self, range_m: [f32; 2]) {
        let Sketch { settings, base, .. } = self.document().sketch.clone();
        let steps = self.past.iter_mut().chain(&mut self.future).chain([&mut self.now]);
        for Step { document, .. } in steps {
            if (document.sketch.settings.extent_m, &document.sketch.base) == (settings.extent_m, &base) {
                document.height_range_m.get_or_insert(range_m);
            }
        }
    }

    /// Ends the open gesture as one step, or as none if it changed nothing.
    pub fn commit(&mut self) {
        if let Some(before) = self.before_gesture.take().filter(|before| *before != self.now) {
            // The file lists regions apart, and they come back after the rest.
            self.now.document.sketch.strokes.sort_by_key(|stroke| stroke.kind == StrokeKind::Region);
            let [was, is] = [&before.document, &self.now.document];
            if was.frame != is.frame || !Stroke::have_same_shapes(&was.sketch.strokes, &is.sketch.strokes) {
                self.renew_lineage();
            }
            self.accept();
            self.recall_ground();
            let samples = before.ground.as_ref().map_or(1, |ground| ground.heights_m.cells().len());
            while self.past.len() >= STEPS_KEPT.min(SAMPLES_KEPT / samples).max(1) {
                self.past.pop_front();
            }
            self.past.push_back(before);
            self.future.clear();
        }
    }

    fn renew_lineage(&mut self) {
        self.newest_lineage += 1;
        self.now.lineage = self.newest_lineage;
    }

    /// Going back to a seed, or to any other setting, goes back to the land that it had under the same locks.
    fn recall_ground(&mut self) {
        let (Step { document, ground: Some(now), .. }, past) = (&self.now, self.past.iter().rev()) else {
            return;
        };
        let Sketch { settings, base, .. } = &document.sketch;
        let suits = |ground: &Ground| (&ground.sketch.settings, &ground.sketch.base) == (settings, base);
        let is_as_worn =
            |ground: &Ground| ground.waters.as_ref().is_none_or(|it| it.erosion == document.erosion);
        let is_wanted = |ground: &&Arc<Ground>| match suits(now) {
            true => suits(ground) && is_as_worn(ground) && ground.heights_m == now.heights_m,
            false => suits(ground),
        };
        let as_locked = past.filter(|step| step.document.locks().eq(document.locks()));
        if !(suits(now) && is_as_worn(now))
            && let Some(earlier) = as_locked.filter_map(|step| step.ground.as_ref()).find(is_wanted)
        {
            self.now.ground = Some(Arc::clone(earlier));
        }
    }

    /// Ends the open gesture as if it had never begun.
    pub fn abort(&mut self) {
        if let Some(before) = self.before_gesture.take() {
            self.now = before;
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
        self.accept();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(replace(&mut self.now, earlier));
        }
    }

    /// Commits any open gesture, then goes forward a step.
    pub fn redo(&mut self) {
        self.commit();
        if let Some(later) = self.future.pop() {
            self.past.push_back(replace(&mut self.now, later));
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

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
    fn each_step_keeps_its_own_ground_however_late_that_comes() {
        let ground = |name| {
            Arc::new(Ground::new(Default::default(), ridgeline_terrain::Field::filled([2, 2], 0.0), name))
        };
        let (first, second) = (ground("first"), ground("second"));
        let mut history = History::new(Document::default(), Some(Arc::clone(&first)));
        history.apply(|document| perform(&Edit::Draw(vec![[0.5, 0.5]]), document));
        let drawn = history.document().clone();
        perform(&Edit::Reseed(9), history.edit());
        let held = history.document().clone();
        history.keep(&held, Some(&first), &ground("of a gesture"));
        assert_eq!(history.ground(), Some(&first));

        history.keep(&drawn, Some(&first), &second);
        history.abort();
        history.restore(history.document().clone(), None);
        assert_eq!(history.ground(), None);
        for expected in [&second, &first] {
            history.undo();
            assert_eq!(history.ground(), Some(expected));
        }
    }

    #[test]
    fn trials_replace_each_other_until_something_else_is_done() {
        let (mut history, seed) =
            (History::default(), |history: &History| history.document().sketch.settings.seed);
        for tried in [5, 6] {
            history.try_out(|document| perform(&Edit::Reseed(tried), document)).unwrap();
        }
        history.withdraw();
        assert!(seed(&history) == 1 && !history.can_undo() && !history.can_redo());

        history.try_out(|document| perform(&Edit::Reseed(7), document)).unwrap();
        history.apply(|document| perform(&Edit::Draw(vec![[0.5, 0.5]]), document));
        history.withdraw();
        assert_eq!((seed(&history), history.document().sketch.strokes.len()), (7, 1));
    }

    #[test]
    fn deleting_a_new_stroke_is_a_new_edition_and_undoing_it_is_not() {
        let mut history = History::default();
        let saved = history.edition();
        history.apply(|document| perform(&Edit::Draw(vec![[0.5, 0.5]]), document));
        history.apply(|document| document.sketch.strokes.clear());
        assert_ne!(history.edition(), saved);
        (0..2).for_each(|_| history.undo());
        assert_eq!(history.edition(), saved);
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
