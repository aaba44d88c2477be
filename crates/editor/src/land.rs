//! What the views show of the document, kept up to date by worker threads.

use std::sync::Arc;

use ridgeline_document::{Appearance, Courses, Document, Ground, Project, Settings, StoredMap};
use ridgeline_pipeline::{COARSE_SAMPLES, Generator, Score, Scorer, Stage, build_whole};
use ridgeline_render::{Climate, Look};
use ridgeline_terrain::{Terrain, size_for};

use crate::close_up::{CloseUps, Wanted};
use crate::preview::Preview;
use crate::sharpen::{SHARP_SAMPLES, Sharpener};
use crate::status::Status;
use crate::tools::Seen;
use crate::worker::{Backlog, Worker};

/// Along the longer side of a real map as it is shown. The document keeps every sample.
const SURVEY_SAMPLES: usize = 1281;
/// The same while a gesture changes it, when speed matters more.
const HURRIED_SAMPLES: usize = 401;

/// `document` without what leaves its land as it is, to tell whether that has changed.
pub(crate) fn shaping(document: &Document) -> Document {
    Document {
        reference: None,
        underlay: None,
        script: None,
        appearance: Appearance::default(),
        ..document.clone()
    }
}

/// A document, with its ground if that is already known.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    pub(crate) document: Document,
    ground: Option<Arc<Ground>>,
}

impl Recipe {
    pub(crate) fn ground(&self, generator: &Generator) -> Arc<Ground> {
        self.ground
            .clone()
            .unwrap_or_else(|| Arc::new(generator.ground(&self.document.sketch, Stage::Finished)))
    }
}

impl From<Recipe> for Project {
    fn from(Recipe { document, ground }: Recipe) -> Self {
        Self { document, ground, detail: None }
    }
}

/// Which terrain the 3D view and the score are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Sketch,
    Reference,
}

impl Subject {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Sketch => "Your land",
            Self::Reference => "Reference map",
        }
    }
}

/// The preview and the score of one subject. Each may lag the document by a moment.
#[derive(Default)]
pub(crate) struct Results {
    pub(crate) preview: Option<Preview>,
    /// What the preview was made of before it was sharpened. The score is of this.
    pub(crate) quick: Option<Arc<Terrain>>,
    pub(crate) score: Option<Score>,
}

/// How the land is to be shown.
#[derive(Clone, Copy)]
struct Showing {
    look: Look,
    /// Along the longer side, unless they are the ground's own.
    samples: Option<usize>,
}

#[derive(Clone, PartialEq)]
struct ReferenceInput {
    map: Arc<StoredMap>,
    sea_level_m: f32,
    climate: Climate,
    look: Look,
}

pub(crate) struct Land {
    pub(crate) generated: Results,
    pub(crate) reference: Results,
    /// Where the winding roads of the generated land run.
    pub(crate) courses: Courses,
    generator: Arc<Generator>,
    /// The project as it was opened. Its sketch keeps that ground, after a save and an undo too.
    opened: Recipe,
    newest: Recipe,
    requested: Option<(Document, Showing)>,
    requested_reference: Option<ReferenceInput>,
    generating: Worker<(Recipe, Showing), (Recipe, Preview, Courses)>,
    sharpener: Sharpener,
    close_ups: CloseUps,
    scoring: Worker<Arc<Terrain>, Score>,
    preparing_reference: Worker<ReferenceInput, Results>,
}

impl Land {
    pub(crate) fn new(ctx: &egui::Context, generator: Arc<Generator>, scorer: Arc<Scorer>) -> Self {
        let generate = {
            let (ctx, generator) = (ctx.clone(), Arc::clone(&generator));
            move |(recipe, Showing { look, samples }): (Recipe, Showing)| {
                let ground = recipe.ground(&generator);
                let settings = recipe.document.sketch.settings;
                let size =
                    samples.map_or(ground.heights_m.size(), |samples| size_for(settings.extent_m, samples));
                let terrain = Arc::new(build_whole(&recipe.document, &ground, size));
                let courses = Courses::of(&recipe.document, &terrain);
                let preview = Preview::new(&ctx, terrain, settings.style.climate(), look);
                (Recipe { ground: Some(ground), ..recipe }, preview, courses)
            }
        };
        let prepare_reference = {
            let (ctx, scorer) = (ctx.clone(), Arc::clone(&scorer));
            move |ReferenceInput { map, sea_level_m, climate, look }| {
                let samples = map.heights_m.columns().max(map.heights_m.rows());
                let ground = map.resized(samples.min(SURVEY_SAMPLES));
                let terrain = Arc::new(Terrain::new(ground, sea_level_m).with_streams());
                let score = Some(scorer.score(&terrain));
                let quick = Some(Arc::clone(&terrain));
                Results { preview: Some(Preview::new(&ctx, terrain, climate, look)), quick, score }
            }
        };
        Self {
            generated: Results::default(),
            reference: Results::default(),
            courses: Courses::default(),
            generator,
            opened: Recipe::default(),
            newest: Recipe::default(),
            requested: None,
            requested_reference: None,
            generating: Worker::spawn(ctx, Backlog::NewestWins, generate),
            sharpener: Sharpener::new(ctx),
            close_ups: CloseUps::new(ctx),
            scoring: Worker::spawn(ctx, Backlog::NewestWins, move |terrain: Arc<_>| scorer.score(&terrain)),
            preparing_reference: Worker::spawn(ctx, Backlog::NewestWins, prepare_reference),
        }
    }

    pub(crate) fn of(&self, subject: Subject) -> &Results {
        match subject {
            Subject::Sketch => &self.generated,
            Subject::Reference => &self.reference,
        }
    }

    /// From now on, `project`'s sketch gives its saved ground.
    pub(crate) fn keep_ground_of(&mut self, project: &Project) {
        self.opened = Recipe { document: project.document.clone(), ground: project.ground.clone() };
        self.requested = None;
        self.sharpener.forget();
    }

    /// Whether the project was opened with ground that this generator could not make again.
    pub(crate) fn has_foreign_ground(&self) -> bool {
        self.opened.ground.as_ref().is_some_and(|ground| !self.generator.made(ground))
    }

    /// `document` with the ground that is shown for it, so that files hold what the user saw.
    pub(crate) fn recipe(&self, document: &Document) -> Recipe {
        let matching =
            [&self.opened, &self.newest].into_iter().filter(|known| known.document.sketch == document.sketch);
        let ground = matching.flat_map(|known| &known.ground).next().cloned();
        Recipe { document: document.clone(), ground }
    }

    pub(crate) fn seen(&self) -> Option<Seen<'_>> {
        let heights_m = &self.generated.preview.as_ref()?.terrain.ground.heights_m;
        Some(Seen { heights_m, ground: self.newest.ground.as_ref()?, courses: &self.courses })
    }

    /// Starts work on whatever has changed in `document`, and then on sharpening it, if any is `wanted`.
    pub(crate) fn follow(&mut self, document: &Document, is_in_gesture: bool, wanted: Option<Wanted>) {
        let (shaping, look) = (shaping(document), document.appearance.look);
        let has_changed = self
            .requested
            .as_ref()
            .is_none_or(|(requested, shown)| *requested != shaping || shown.look != look);
        let base = document.sketch.base.as_ref().map(|base| &base.map);
        let most_samples = if is_in_gesture { HURRIED_SAMPLES } else { SURVEY_SAMPLES };
        let samples = base
            .map(|map| map.heights_m.columns().max(map.heights_m.rows()).clamp(COARSE_SAMPLES, most_samples));
        if has_changed || self.requested.as_ref().is_some_and(|&(_, shown)| shown.samples < samples) {
            let showing = Showing { look, samples };
            self.generating.request((self.recipe(&shaping), showing));
            self.requested = Some((shaping, showing));
            self.sharpener.cancel();
            self.close_ups.cancel();
        }
        let is_resting = !is_in_gesture && !self.generating.is_busy();
        self.sharpen(look, wanted.is_some() && is_resting && samples < Some(SHARP_SAMPLES));
        if wanted.is_none() {
            self.close_ups.cancel();
        }
        if let Some(wanted) = wanted.filter(|_| is_resting && !self.sharpener.is_busy())
            && let Some((ground, preview)) = self.newest.ground.as_ref().zip(self.generated.preview.as_ref())
        {
            self.close_ups.follow(&self.newest.document, ground, preview, wanted);
        }
        let reference = document.reference.as_ref().map(|reference| &reference.map).or(base);
        let Settings { sea_level_m, style, .. } = document.sketch.settings;
        let input = reference.map(|map| ReferenceInput {
            map: Arc::clone(map),
            sea_level_m,
            climate: style.climate(),
            look,
        });
        if self.requested_reference != input {
            self.requested_reference.clone_from(&input);
            match input {
                Some(input) => self.preparing_reference.request(input),
                None => self.reference = Results::default(),
            }
        }
    }

    fn sharpen(&mut self, look: Look, is_wanted: bool) {
        match self.newest.ground.as_ref().filter(|_| is_wanted) {
            Some(ground) => self.sharpener.rest(&self.newest.document, ground, look),
            None => self.sharpener.stir(),
        }
    }

    /// Takes what the workers have finished.
    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some(answer) = self.generating.take_answer() {
            if let Some((recipe, preview, courses)) = status.ok_or_report(answer) {
                self.scoring.request(Arc::clone(&preview.terrain));
                self.generated.quick = Some(Arc::clone(&preview.terrain));
                (self.newest, self.generated.preview, self.courses) = (recipe, Some(preview), courses);
            }
        }
        if let Some(sharp) = self.sharpener.collect(status) {
            self.close_ups.cancel();
            self.generated.preview = Some(sharp);
        }
        self.close_ups.collect(self.generated.preview.as_mut(), status);
        while let Some(answer) = self.scoring.take_answer() {
            self.generated.score = status.ok_or_report(answer);
        }
        while let Some(answer) = self.preparing_reference.take_answer() {
            let wanted = self.requested_reference.is_some();
            self.reference = status.ok_or_report(answer).filter(|_| wanted).unwrap_or_default();
        }
    }

    pub(crate) fn is_building(&self) -> bool {
        self.generating.is_busy()
    }

    pub(crate) fn is_sharpening(&self) -> bool {
        self.sharpener.is_busy() || self.close_ups.is_busy()
    }

    /// Sharpening does not count, since nothing waits for it.
    pub(crate) fn is_busy(&self) -> bool {
        self.generating.is_busy() || self.scoring.is_busy() || self.preparing_reference.is_busy()
    }
}
