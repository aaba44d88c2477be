//! New ridges and peaks on the coarse survey.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Point, Settings, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Field, Pin, Seed, lerp, smoothstep};

use super::TEXTURE_CELLS;
use crate::changes::Stretch;
use crate::vicinity::Vicinity;
use crate::{Generator, Stage};

/// The radius of the foot of a new crest, from the lowest to the highest.
const FOOT_CELLS: [f32; 2] = [8.0, 32.0];
/// How much of the survey's texture a crest hides. The rest ties it to the land around.
const BURIAL: f32 = 0.4;
/// The generator's hills are narrowed by this, to about the same foot.
const GENERATED_SIZE: f32 = 0.4;
/// How far the land moves with a crest that is brought to its exact height.
const PULL_CELLS: f32 = 8.0;

/// A new ridge or peak.
struct NewHill<'a> {
    stretch: &'a Stretch,
    /// The height to reach at each place on its path, and how far above the land that is.
    places: Vec<(Pin, f32)>,
}

/// Stands the ridges and peaks among `added` on `heights_m`.
pub(super) fn add(
    heights_m: &mut Field,
    added: &[Stretch],
    settings: Settings,
    generator: &Generator,
    stage: Stage,
) {
    let relief_m = (settings.peak_height_m() - heights_m.range().0.max(settings.sea_level_m)).max(1.0);
    let crests = added.iter().filter(|stretch| matches!(stretch.kind, StrokeKind::Ridge | StrokeKind::Peak));
    let crests: Vec<_> =
        crests.map(|stretch| NewHill::new(stretch, heights_m, &settings, relief_m)).collect();
    if crests.is_empty() {
        return;
    }
    let (hills_m, cover) = cones(&crests, heights_m, relief_m);
    let (survey_m, cones_m) = (heights_m.detail(TEXTURE_CELLS), hills_m.detail(TEXTURE_CELLS));
    let alone = on_a_plain(&crests, heights_m.span(), settings, relief_m);
    let generated_m = generator.drawn_ground(alone, stage).heights_m.detail(TEXTURE_CELLS);
    for (cell, height_m) in heights_m.cells_mut().iter_mut().enumerate() {
        let texture_m = generated_m[cell] - cones_m[cell] - BURIAL * survey_m[cell];
        *height_m += hills_m[cell] + cover[cell] * texture_m;
    }
    pull_to_heights(heights_m, &crests);
}

impl<'a> NewHill<'a> {
    /// With the heights that `stretch` was given, or else those that suit the land.
    fn new(stretch: &'a Stretch, heights_m: &Field, settings: &Settings, relief_m: f32) -> Self {
        let Stretch { kind, bulk, rise_m, path, given_m } = stretch;
        let summits = Seed::new(settings.seed).named("summits").waves();
        let place = |(index, &position): (usize, &Vec2)| {
            let ground_m = heights_m.sample(position);
            let arch = smoothstep(-16.0, 24.0, index.min(path.len() - 1 - index) as f32);
            let share = if *kind == StrokeKind::Peak {
                1.0
            } else {
                0.7 * arch * (1.0 + 0.12 * summits.at(position, 40.0, 2))
            };
            let headroom_m = (settings.peak_height_m() - ground_m).max(0.25 * relief_m);
            let value = given_m[index]
                .unwrap_or(ground_m + rise_m.unwrap_or(share * bulk.sqrt().min(1.0) * headroom_m));
            (Pin { position, value }, value - ground_m)
        };
        Self { stretch, places: path.iter().enumerate().map(place).collect() }
    }
}

/// A hill with concave sides under each place on `crests`, or a dip where one is below ground; and how
/// much of each sample the hills cover, from 0 to 1.
fn cones(crests: &[NewHill], heights_m: &Field, relief_m: f32) -> (Field, Field) {
    let (size, span) = (heights_m.size(), heights_m.span());
    let [mut raised_m, mut lowered_m, mut cover] = [0.0; 3].map(|nothing| Field::filled(size, nothing));
    for NewHill { stretch, places } in crests {
        for &(Pin { position, .. }, rise_m) in places {
            let bulk = (stretch.bulk * rise_m.abs() / (0.5 * relief_m)).sqrt().min(1.0);
            let foot_cells = lerp(FOOT_CELLS[0], FOOT_CELLS[1], bulk);
            // A slight rise only lifts the land that is there.
            let newness = smoothstep(0.0, 0.15 * relief_m, rise_m);
            for (at, distance) in
                Vicinity::around(&[position], foot_cells, span, size).iter().flat_map(Vicinity::samples)
            {
                let inward = 1.0 - distance / foot_cells;
                let change_m = rise_m * inward * inward.sqrt();
                raised_m[at] = raised_m[at].max(change_m);
                lowered_m[at] = lowered_m[at].min(change_m);
                cover[at] = cover[at].max(newness * smoothstep(0.0, 0.5, inward));
            }
        }
    }
    (raised_m.zip(&lowered_m, |raised_m, lowered_m| raised_m + lowered_m), cover)
}

/// A sketch of `crests` alone, each as far above the generator's plain as it is above the survey.
fn on_a_plain(crests: &[NewHill], span: Vec2, settings: Settings, relief_m: f32) -> Sketch {
    let point = |&(pin, rise_m): &(Pin, f32)| Point {
        position: pin.position / span,
        height_m: Some(0.15 * relief_m + rise_m.max(0.0)),
    };
    let stroke = |NewHill { stretch, places }: &NewHill| {
        Arc::new(
            Stroke::new(stretch.kind, places.iter().map(point).collect())
                .with_bulk(GENERATED_SIZE * stretch.bulk, &settings),
        )
    };
    let settings = Settings { sea_level_m: 0.0, tallest_peak_m: Some(relief_m), ..settings };
    Sketch { settings, strokes: crests.iter().map(stroke).collect(), base: None }
}

/// Brings the land to every peak, and to the ridges whose heights were set.
fn pull_to_heights(heights_m: &mut Field, crests: &[NewHill]) {
    let (size, span) = (heights_m.size(), heights_m.span());
    let held = crests.iter().flat_map(|NewHill { stretch, places }| {
        let places = places.iter().zip(&stretch.given_m);
        places.filter(|(_, given_m)| given_m.is_some() || stretch.kind == StrokeKind::Peak)
    });
    let mut pulls = heights_m.map(|_| (0.0, 0.0, 0.0_f32));
    for ((pin, _), _) in held {
        let position = pin.position.round();
        let shortfall_m = pin.value - heights_m.sample(position);
        for (at, distance) in
            Vicinity::around(&[position], PULL_CELLS, span, size).iter().flat_map(Vicinity::samples)
        {
            let nearness = (1.0 - distance / PULL_CELLS).powi(2);
            let (sum_m, total, nearest) = &mut pulls[at];
            *sum_m += nearness.powi(2) * shortfall_m;
            *total += nearness.powi(2);
            *nearest = nearest.max(nearness);
        }
    }
    heights_m.update(
        &pulls,
        |height_m, (sum_m, total, nearest)| {
            if total > 0.0 { height_m + nearest * sum_m / total } else { height_m }
        },
    );
}
