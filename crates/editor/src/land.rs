//! What the views show of the document, kept up to date by worker threads.

use std::sync::Arc;

use egui::TextureHandle;
use ridgeline_document::{Document, Ground, Project, StoredMap, Style};
use ridgeline_pipeline::{Generator, Score, Scorer, Stage, build};
use ridgeline_render::{Climate, Scene};
use ridgeline_terrain::Terrain;

use crate::map::shading;
use crate::status::Status;
use crate::worker::{Backlog, Worker};

/// Along the longer side of a reference as it is shown. The document keeps every sample.
const REFERENCE_SAMPLES: usize = 1281;

/// What covers the land of a style in the 3D view.
pub fn climate_of(style: Style) -> Climate {
    match style {
        Style::Natural | Style::Alpine => Climate::Temperate,
        Style::Hills => Climate::Lush,
        Style::Desert | Style::Canyon => Climate::Arid,
    }
}

/// A document, with its sketch's ground if that is already known.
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

/// One terrain, ready for every view.
pub(crate) struct Preview {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) scene: Arc<Scene>,
    pub(crate) shaded: TextureHandle,
    pub(crate) grey: TextureHandle,
}

impl Preview {
    fn new(ctx: &egui::Context, terrain: Terrain, climate: Climate) -> Self {
        let texture = |name, image| ctx.load_texture(name, image, egui::TextureOptions::LINEAR);
        let (scene, shaded) =
            rayon::join(|| Scene::new(&terrain, climate), || shading::shaded(&terrain, climate));
        Self {
            scene: Arc::new(scene),
            shaded: texture("shaded", shaded),
            grey: texture("grey", shading::grey(&terrain)),
            terrain: Arc::new(terrain),
        }
    }
}

/// Which terrain the 3D view and the score are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Sketch,
    Reference,
}

/// The preview and the score of one subject. Each may lag the document by a moment.
#[derive(Default)]
pub(crate) struct Results {
    pub(crate) preview: Option<Preview>,
    pub(crate) score: Option<Score>,
}

/// A reference map and the sea level that it is shown with.
type ReferenceInput = (Arc<StoredMap>, f32);

pub(crate) struct Land {
    pub(crate) generated: Results,
    pub(crate) reference: Results,
    /// The project as it was opened or last saved. Its sketch keeps that ground, after an undo too.
    saved: Recipe,
    newest: Recipe,
    requested: Option<Document>,
    requested_reference: Option<ReferenceInput>,
    generating: Worker<Recipe, (Recipe, Preview)>,
    scoring: Worker<Arc<Terrain>, Score>,
    preparing_reference: Worker<ReferenceInput, Results>,
}

impl Land {
    pub(crate) fn new(ctx: &egui::Context, generator: Arc<Generator>, scorer: Arc<Scorer>) -> Self {
        let generate = {
            let ctx = ctx.clone();
            move |recipe: Recipe| {
                let ground = recipe.ground(&generator);
                let terrain = build(&recipe.document, &ground, ground.heights_m.size());
                let preview = Preview::new(&ctx, terrain, climate_of(recipe.document.sketch.settings.style));
                (Recipe { ground: Some(ground), ..recipe }, preview)
            }
        };
        let prepare_reference = {
            let (ctx, scorer) = (ctx.clone(), Arc::clone(&scorer));
            move |(map, sea_level_m): ReferenceInput| {
                let samples = map.heights_m.columns().max(map.heights_m.rows());
                let ground = map.resized(samples.min(REFERENCE_SAMPLES));
                let terrain = Terrain::new(ground, sea_level_m);
                let score = Some(scorer.score(&terrain));
                Results { preview: Some(Preview::new(&ctx, terrain, Climate::Temperate)), score }
            }
        };
        Self {
            generated: Results::default(),
            reference: Results::default(),
            saved: Recipe::default(),
            newest: Recipe::default(),
            requested: None,
            requested_reference: None,
            generating: Worker::spawn(ctx, Backlog::NewestWins, generate),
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
        self.saved = Recipe { document: project.document.clone(), ground: project.ground.clone() };
        self.requested = None;
    }

    /// `document` with the ground that is shown for it, so that files hold what the user saw.
    pub(crate) fn recipe(&self, document: &Document) -> Recipe {
        let matching =
            [&self.saved, &self.newest].into_iter().filter(|known| known.document.sketch == document.sketch);
        let ground = matching.flat_map(|known| &known.ground).next().cloned();
        Recipe { document: document.clone(), ground }
    }

    /// Starts work on whatever has changed in `document`.
    pub(crate) fn follow(&mut self, document: &Document) {
        let shown = Document { reference: None, ..document.clone() };
        if self.requested.as_ref() != Some(&shown) {
            self.generating.request(self.recipe(&shown));
            self.requested = Some(shown);
        }
        let sea_level_m = document.sketch.settings.sea_level_m;
        let input = document.reference.as_ref().map(|reference| (Arc::clone(&reference.map), sea_level_m));
        if self.requested_reference != input {
            self.requested_reference.clone_from(&input);
            match input {
                Some(input) => self.preparing_reference.request(input),
                None => self.reference = Results::default(),
            }
        }
    }

    /// Takes what the workers have finished.
    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some(answer) = self.generating.take_answer() {
            if let Some((recipe, preview)) = status.ok_or_report(answer) {
                self.scoring.request(Arc::clone(&preview.terrain));
                (self.newest, self.generated.preview) = (recipe, Some(preview));
            }
        }
        while let Some(answer) = self.scoring.take_answer() {
            self.generated.score = status.ok_or_report(answer);
        }
        while let Some(answer) = self.preparing_reference.take_answer() {
            let wanted = self.requested_reference.is_some();
            self.reference = status.ok_or_report(answer).filter(|_| wanted).unwrap_or_default();
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.generating.is_busy() || self.scoring.is_busy() || self.preparing_reference.is_busy()
    }
}
