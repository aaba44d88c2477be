//! What the views show of the document, kept up to date by worker threads.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Appearance, Courses, Document, Ground, History, Project, Settings, StoredMap};
use ridgeline_pipeline::{COARSE_SAMPLES, Generator, Score, Scorer, build_whole, reach_outlines};
use ridgeline_render::{Look, Painting, RenderScene};
use ridgeline_terrain::{Terrain, size_for};

use crate::close_up::CloseUps;
use crate::draft::Drafts;
use crate::on_screen::OnScreen;
use crate::preview::{MapInset, Preview};
use crate::preview::{SHARP_SAMPLES, Wanted};
use crate::sharpen::Sharpener;
use crate::status::Status;
use crate::tiles::Tiles;
use crate::tools::VisibleLand;
use crate::worker::{Backlog, Worker};

/// Along the longer side of a real map as it is shown. The document keeps every sample.
const SURVEY_SAMPLES: usize = 1281;
/// The same while a gesture changes it, when speed matters more.
const HURRIED_SAMPLES: usize = 401;
/// With less of the map in view than this, realism is that of the view.
const CLOSE_SHARE: f32 = 0.3;

/// `document` without what leaves its land as it is, to tell whether that has changed.
pub(crate) fn shaping(document: &Document) -> Document {
    Document {
        reference: None,
        underlay: None,
        script: None,
        height_range_m: None,
        appearance: Appearance::default(),
        ..document.clone()
    }
}

/// The same with how that land is lit and coloured.
fn showing(document: &Document) -> Document {
    Document { appearance: document.appearance, ..shaping(document) }
}

/// A document, with the ground that its land is made from.
#[derive(Clone, Default)]
pub(crate) struct LandSource {
    pub(crate) document: Document,
    ground: Option<Arc<Ground>>,
}

impl LandSource {
    pub(crate) fn of(history: &History) -> Self {
        Self { document: history.document().clone(), ground: history.ground().cloned() }
    }

    pub(crate) fn ground(&self, generator: &Generator) -> Arc<Ground> {
        generator.follow(&self.document, self.ground.as_ref())
    }
}

/// What was made of a source.
struct GeneratedLand {
    source: LandSource,
    ground: Arc<Ground>,
    /// Around the land that differs from that of the source's ground.
    reach: Vec<Vec<Vec2>>,
}

fn is_same(a: Option<&Arc<Ground>>, b: Option<&Arc<Ground>>) -> bool {
    a.map(Arc::as_ptr) == b.map(Arc::as_ptr)
}

impl From<LandSource> for Project {
    fn from(LandSource { document, ground }: LandSource) -> Self {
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

/// Along the longer side of the land as it is shown, unless they are the ground's own.
type PreviewSamples = Option<usize>;

#[derive(Clone, PartialEq)]
struct ReferenceInput {
    map: Arc<StoredMap>,
    sea_level_m: f32,
    painting: Painting,
    look: Look,
}

pub(crate) struct Previews {
    pub(crate) generated: Results,
    pub(crate) reference: Results,
    /// Where the winding roads of the generated land run.
    pub(crate) courses: Courses,
    generator: Arc<Generator>,
    newest: Option<GeneratedLand>,
    requested: Option<(LandSource, PreviewSamples)>,
    /// Whether the preview is as sharp as it will get.
    is_sharp: bool,
    /// Whether the quick preview is to be followed by a sharp one.
    will_sharpen: bool,
    requested_reference: Option<ReferenceInput>,
    generating: Worker<(LandSource, PreviewSamples), (GeneratedLand, Preview, Courses)>,
    sharpener: Sharpener,
    close_ups: CloseUps,
    pub(crate) drafts: Drafts,
    scoring: Worker<Arc<Terrain>, Score>,
    on_screen: OnScreen,
    preparing_reference: Worker<ReferenceInput, Results>,
}

impl Previews {
    pub(crate) fn new(ctx: &egui::Context, generator: Arc<Generator>, scorer: Arc<Scorer>) -> Self {
        let generate = {
            let (ctx, generator) = (ctx.clone(), Arc::clone(&generator));
            move |(source, samples): (LandSource, PreviewSamples)| {
                let ground = source.ground(&generator);
                let settings = source.document.sketch.settings;
                let own = ground.own_size().into_iter().max().filter(|_| source.document.frame.is_none());
                let size = size_for(source.document.extent_m(), samples.or(own).unwrap_or(COARSE_SAMPLES));
                let before = source
                    .ground
                    .as_ref()
                    .filter(|it| !Arc::ptr_eq(it, &ground) && it.sketch.settings == settings);
                let reach = before.map_or_else(Vec::new, |before| reach_outlines(before, &ground));
                let terrain = Arc::new(build_whole(&source.document, &ground, size));
                let courses = Courses::of(&source.document, &terrain);
                let preview =
                    Preview::new(&ctx, terrain, source.document.painting(), source.document.appearance.look);
                (GeneratedLand { source, ground, reach }, preview, courses)
            }
        };
        let prepare_reference = {
            let (ctx, scorer) = (ctx.clone(), Arc::clone(&scorer));
            move |ReferenceInput { map, sea_level_m, painting, look }| {
                let samples = map.heights_m.columns().max(map.heights_m.rows());
                let ground = map.resized(samples.min(SURVEY_SAMPLES));
                let terrain = Arc::new(Terrain::new(ground, sea_level_m).with_streams());
                let score = Some(scorer.score(&terrain));
                let quick = Some(Arc::clone(&terrain));
                Results { preview: Some(Preview::new(&ctx, terrain, painting, look)), quick, score }
            }
        };
        let tiles = Tiles::default();
        Self {
            generated: Results::default(),
            reference: Results::default(),
            courses: Courses::default(),
            generator,
            newest: None,
            is_sharp: false,
            will_sharpen: false,
            requested: None,
            requested_reference: None,
            generating: Worker::spawn(ctx, Backlog::NewestWins, generate),
            sharpener: Sharpener::new(ctx, tiles.clone()),
            drafts: Drafts::new(ctx, tiles.clone()),
            close_ups: CloseUps::new(ctx, tiles),
            on_screen: OnScreen::new(ctx, Arc::clone(&scorer)),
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

    /// The score of `subject`, with the corners of the part that its realism is of, unless that is all of it.
    pub(crate) fn score(&self, subject: Subject) -> Option<(&Score, Option<[Vec2; 2]>)> {
        let part = self.on_screen.score.as_ref().filter(|_| subject == Subject::Sketch);
        part.map(|(score, corners)| (score, Some(*corners))).or(self
            .of(subject)
            .score
            .as_ref()
            .map(|it| (it, None)))
    }

    /// Scores the ground between two positions, if they leave out much of the map.
    pub(crate) fn look_at(&mut self, in_view: [Vec2; 2]) {
        let Some(GeneratedLand { source: LandSource { document, .. }, .. }) = &self.newest else { return };
        let [first, last] = document.frame_corners();
        let shown = (in_view[1].min(last) - in_view[0].max(first)) / (last - first);
        let inset = self.generated.preview.as_ref().and_then(|preview| preview.inset.as_ref());
        let close_up =
            inset.zip(self.generated.score.as_ref()).filter(|_| shown.element_product() < CLOSE_SHARE);
        self.on_screen.follow(close_up, in_view, document.sketch.settings.sea_level_m);
    }

    /// Whether this generator could make `ground` again.
    pub(crate) fn knows(&self, ground: &Ground) -> bool {
        self.generator.made(ground)
    }

    /// What the map shows of the generated land: a preview, and any draft of the narrow strokes that it lacks.
    pub(crate) fn on_map(&self) -> Option<(&Preview, Option<&MapInset>)> {
        self.drafts.shown().or_else(|| Some((self.generated.preview.as_ref()?, None)))
    }

    /// What the 3D view shows of `subject`.
    pub(crate) fn scene(&self, subject: Subject) -> Option<&Arc<RenderScene>> {
        let drafted = self.drafts.in_3d().filter(|_| subject == Subject::Sketch);
        drafted.or(self.of(subject).preview.as_ref().map(|preview| &preview.scene))
    }

    /// Closed lines around the land that the last change of wide strokes reached.
    pub(crate) fn reach(&self) -> &[Vec<Vec2>] {
        self.newest.as_ref().map_or(&[], |made| &made.reach)
    }

    /// Whether the newest ground belongs to no finished step.
    pub(crate) fn is_of_gesture(&self) -> bool {
        let made = self.newest.as_ref().zip(self.requested.as_ref());
        made.is_some_and(|(made, (requested, _))| {
            is_same(made.source.ground.as_ref(), requested.ground.as_ref())
        })
    }

    /// The document that the preview is of.
    pub(crate) fn document(&self) -> Option<&Document> {
        self.newest.as_ref().map(|made| &made.source.document)
    }

    pub(crate) fn seen(&self) -> Option<VisibleLand<'_>> {
        let (GeneratedLand { source, ground, .. }, (preview, _)) = (self.newest.as_ref()?, self.on_map()?);
        let close_up = preview.inset.as_ref().map(|inset| (inset.corners, &inset.ground.heights_m));
        let (corners, heights_m) = (source.document.frame_corners(), &preview.terrain.ground.heights_m);
        Some(VisibleLand { corners, heights_m, close_up, ground, courses: &self.courses })
    }

    /// Gives `history` the newest ground, for the step that it was made for.
    pub(crate) fn hand_over(&mut self, history: &mut History) {
        let Some(GeneratedLand { source, ground, .. }) = &self.newest else { return };
        if !is_same(history.ground(), Some(ground)) {
            history.keep(&source.document, source.ground.as_ref(), ground);
        }
        // The same land follows from that ground as from the one that it was made of.
        let is_newest = |it: &LandSource| {
            is_same(it.ground.as_ref(), source.ground.as_ref()) && it.document == source.document
        };
        if let Some((requested, _)) =
            self.requested.as_mut().filter(|_| is_same(history.ground(), Some(ground)))
            && is_newest(requested)
        {
            requested.ground = Some(Arc::clone(ground));
        }
    }

    /// Starts work on whatever has changed in `history`, and then on sharpening it, if any is `wanted`.
    pub(crate) fn follow(&mut self, history: &History, is_in_gesture: bool, wanted: Option<Wanted>) {
        let document = history.document();
        let (source, look) = (
            LandSource { document: showing(document), ground: history.ground().cloned() },
            document.appearance.look,
        );
        let has_changed = self.requested.as_ref().is_none_or(|(requested, _)| {
            requested.document != source.document || !is_same(requested.ground.as_ref(), history.ground())
        });
        let base = document.sketch.base.as_ref().map(|base| &base.map);
        let most_samples = if is_in_gesture { HURRIED_SAMPLES } else { SURVEY_SAMPLES };
        let samples = base
            .map(|map| map.heights_m.columns().max(map.heights_m.rows()).clamp(COARSE_SAMPLES, most_samples));
        if has_changed || self.requested.as_ref().is_some_and(|&(_, shown)| shown < samples) {
            self.sharpener.cancel();
            self.close_ups.cancel();
            if let Some((made, preview)) =
                self.newest.as_ref().zip(self.generated.preview.as_ref()).filter(|_| self.is_sharp)
            {
                self.drafts.start_from(&made.source.document, &made.ground, preview);
            }
            self.drafts.follow(&source.document, history.ground(), wanted.as_ref());
            self.generating.request((source.clone(), samples));
            self.requested = Some((source, samples));
        }
        let is_resting = !is_in_gesture && !self.generating.is_busy();
        let is_quick = self.requested.as_ref().is_some_and(|&(_, shown)| shown < Some(SHARP_SAMPLES));
        self.will_sharpen = wanted.is_some() && is_quick;
        self.sharpen(self.will_sharpen && is_resting);
        self.is_sharp = wanted.is_some()
            && !self.generating.is_busy()
            && (self.is_sharp || is_resting && !self.sharpener.is_busy());
        match (wanted, &self.newest, &self.generated.preview) {
            (None, ..) => {
                self.close_ups.cancel();
                self.drafts.clear();
            }
            (Some(wanted), Some(made), Some(preview)) if is_resting && self.is_sharp => {
                let is_close =
                    !self.drafts.are_in_3d || preview.refined.view_3d.len() >= wanted.view_3d.len();
                if preview.refined.map == wanted.map && is_close {
                    self.drafts.clear();
                }
                self.close_ups.follow(&made.source.document, &made.ground, preview, wanted);
            }
            _ => {}
        }
        let reference = document.reference.as_ref().map(|reference| &reference.map).or(base);
        let Settings { sea_level_m, style, .. } = document.sketch.settings;
        let input = reference.map(|map| ReferenceInput {
            map: Arc::clone(map),
            sea_level_m,
            painting: Painting { palette: document.palette(), ..style.climate().into() },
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

    fn sharpen(&mut self, is_wanted: bool) {
        match self.newest.as_ref().filter(|_| is_wanted) {
            Some(made) => self.sharpener.rest(&made.source.document, &made.ground),
            None => self.sharpener.postpone(),
        }
    }

    /// Takes what the workers have finished.
    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some(answer) = self.generating.take_answer() {
            if let Some((made, preview, courses)) = status.ok_or_report(answer) {
                self.scoring.request(Arc::clone(&preview.terrain));
                self.generated.quick = Some(Arc::clone(&preview.terrain));
                (self.newest, self.generated.preview, self.courses) = (Some(made), Some(preview), courses);
            }
        }
        if let Some(sharp) = self.sharpener.collect(status) {
            self.close_ups.cancel();
            self.generated.preview = Some(sharp);
        }
        self.drafts.collect(status);
        self.on_screen.collect(status);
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

    /// Whether a sharper preview of the whole map is on its way.
    pub(crate) fn is_coarse(&self) -> bool {
        self.generating.is_busy() || self.will_sharpen && !self.sharpener.has_finished()
    }

    pub(crate) fn is_sharpening(&self) -> bool {
        self.sharpener.is_busy() || self.close_ups.is_busy() || self.on_screen.is_busy()
    }

    /// Sharpening does not count, since nothing waits for it.
    pub(crate) fn is_busy(&self) -> bool {
        self.generating.is_busy()
            || self.drafts.is_busy()
            || self.scoring.is_busy()
            || self.preparing_reference.is_busy()
    }
}
