//! A project of a released version opens whole, for ever. Its file is never written again.
//!
//! The structs are taken apart without `..`, so that a new field stops here until someone has said what an
//! old file gives it.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, vec2};
use ridgeline_document::{
    Appearance, Area, Base, Climate, Country, Document, Effect, Forest, Frame, Ground, Identity, Layer, Lock,
    Origin, Project, Reference, Retouch, Road, Rule, Script, Settings, Sketch, Solid, Species, StoredMap,
    Stroke, StrokeKind, Style, Tag, Texture, Town, Underlay, World,
};
use ridgeline_pipeline::build_whole;
use ridgeline_project::{Opened, open, save_project};
use ridgeline_render::{Look, Palette};
use ridgeline_terrain::{Erosion, Field, Form, GeoKey, Heightfield};

const EVERY_FEATURE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/projects/version-1-every-feature.ridge");
const GROUND_SIZE: [usize; 2] = [256, 129];

fn opened(path: impl AsRef<Path>) -> Project {
    let Opened::Project(project) = open(path.as_ref()).unwrap() else { panic!("it is not a project") };
    project
}

fn field(size: [usize; 2], sample: fn(f32, f32) -> f32) -> Field {
    Field::from_fn(size, |x, y| sample(x as f32, y as f32))
}

fn map(heights_m: Field, cell_m: f32, credit: &str) -> Arc<StoredMap> {
    Arc::new(StoredMap::new(Heightfield { heights_m, cell_m }).with_source(Some(credit.into()), None))
}

fn stroke(kind: StrokeKind, size: f32, positions: &[[f32; 2]], first_height_m: Option<f32>) -> Arc<Stroke> {
    let settings = Settings { extent_m: vec2(4000.0, 2000.0), style: Style::Canyon, ..Settings::default() };
    let mut stroke = Stroke::through(kind, positions.iter().copied()).with_bulk(size, &settings);
    stroke.points[0].height_m = first_height_m;
    Arc::new(stroke)
}

fn scripted_peak() -> Arc<Stroke> {
    Arc::new(Arc::unwrap_or_clone(stroke(StrokeKind::Peak, 1.25, &[[0.25, 0.5]], Some(700.0))).scripted())
}

fn traced(stroke: Arc<Stroke>) -> Arc<Stroke> {
    Arc::new(Stroke { origin: Origin::Traced, ..Arc::unwrap_or_clone(stroke) })
}

#[test]
fn every_field_of_version_1_opens_as_it_was_saved() {
    let Project { document, ground, .. } = opened(EVERY_FEATURE);
    let Document {
        sketch,
        frame,
        height_range_m,
        retouches,
        layers,
        erosion,
        roads,
        forests,
        towns,
        script,
        world,
        reference,
        underlay,
        appearance,
    } = document;
    assert_eq!((underlay, frame, height_range_m, layers, towns), (None, None, None, Vec::new(), Vec::new()));
    check_sketch(sketch.clone());
    check_retouches(&retouches, &sketch);
    check_roads_and_forests(&roads, &forests);
    check_script(&script.unwrap(), &world.unwrap());
    check_appearance(appearance);
    assert_eq!(erosion, Erosion { thermal: 0.25, hydraulic: 0.5 });

    let survey = map(field([3, 2], |x, y| x - 1.5 * y), 30.0, "© Another survey");
    assert_eq!(reference, Some(Reference { name: "46.000°N 7.600°E".into(), map: survey, opacity: 0.35 }));

    let Ground { heights_m, lakes, margins, generator, sketch: answered, bands, waters } =
        Arc::unwrap_or_clone(ground.unwrap());
    assert_eq!((margins, answered, bands.floor_m, waters), ([[0; 2]; 2], sketch, 300.0, None));
    assert!(heights_m == field(GROUND_SIZE, |x, y| 300.0 + x / 4.0 + y / 8.0));
    assert!(lakes == Some(field(GROUND_SIZE, |_, y| f32::from(y > 124.0))));
    assert_eq!(generator, "1-00000000000000bb");
}

fn check_sketch(Sketch { settings, strokes, base }: Sketch) {
    let Settings { extent_m, tallest_peak_m, sea_level_m, seed, style, ruggedness, like } = settings;
    assert_eq!((extent_m, tallest_peak_m, sea_level_m), (vec2(4000.0, 2000.0), Some(900.0), -10.0));
    assert_eq!((seed, style, ruggedness, like), (u64::MAX, Style::Canyon, 0.7, None));

    let ridge = traced(stroke(StrokeKind::Ridge, 1.5, &[[0.2, 0.7], [0.8, 0.6]], None));
    let expected = [
        scripted_peak(),
        Arc::clone(&ridge),
        stroke(StrokeKind::River, 1.0, &[[0.5, 0.6], [0.5, 1.05]], Some(320.0)),
        stroke(StrokeKind::Basin, 1.0, &[[0.1, 0.9], [0.3, 0.9]], None),
        stroke(StrokeKind::Lake, 1.0, &[[0.7, 0.8], [0.8, 0.8], [0.75, 0.9], [0.7, 0.8]], None),
        stroke(StrokeKind::Coast, 1.0, &[[0.0, 0.05], [1.0, 0.05]], None),
    ];
    assert_eq!(strokes, expected);

    let expected = Base {
        name: "Käsetal.tif".into(),
        map: map(field([9, 5], |x, y| 300.0 + 8.0 * x + 2.0 * y), 500.0, "© A survey"),
        traced: vec![ridge, traced(stroke(StrokeKind::River, 1.0, &[[0.9, 0.4], [1.0, 0.4]], Some(350.5)))],
    };
    assert_eq!(base.as_deref(), Some(&expected));
}

fn check_retouches(retouches: &[Arc<Retouch>], sketch: &Sketch) {
    let locked = Ground {
        lakes: Some(field(GROUND_SIZE, |x, _| f32::from(x > 250.0))),
        ..Ground::new(sketch.clone(), field(GROUND_SIZE, |x, _| 600.0 + x / 2.0), "1-00000000000000aa")
    };
    let [flatten, lock] = [
        Effect::Flatten { height_m: 420.0 },
        Effect::Lock(Lock { ground: Arc::new(locked), strokes: Vec::new() }),
    ];
    let expected = [
        Retouch::new(flatten, vec![vec2(0.6, 0.3), vec2(0.7, 0.3)], 80.0),
        Retouch::new(Effect::Smooth, vec![vec2(0.3, 0.3)], 200.0),
        Retouch::new(lock, vec![vec2(0.1, 0.2)], 160.0),
    ];
    assert!(retouches == expected.map(Arc::new));
}

fn check_roads_and_forests(roads: &[Arc<Road>], forests: &[Arc<Forest>]) {
    let path = vec![vec2(0.0, 0.5), vec2(0.4, 0.55)];
    assert_eq!(roads, [Arc::new(Road::new(path, true, 12.0, Texture::Dirt))]);

    let brushed = Forest {
        area: Area::Swath { path: vec![vec2(0.85, 0.2), vec2(0.9, 0.3)], radius_m: 200.0 },
        trees_per_hectare: 20.0,
        species: vec![Species::Pine, Species::Birch],
        heights_m: Some(8.0..=24.0),
        ages_years: 10.0..=80.0,
        clearings: Vec::new(),
        tag: Tag::default(),
        identity: Identity::fresh(),
    };
    let outlined = Forest {
        area: Area::Outline(vec![vec2(0.1, 0.6), vec2(0.2, 0.6), vec2(0.15, 0.8)]),
        trees_per_hectare: 5.0,
        species: Vec::new(),
        heights_m: None,
        ages_years: 15.0..=120.0,
        clearings: Vec::new(),
        tag: Tag::default(),
        identity: Identity::fresh(),
    };
    assert_eq!(forests, [brushed, outlined].map(Arc::new));
}

fn check_appearance(Appearance { look, palette }: Appearance) {
    assert_eq!(look, Look { exaggeration: 1.5, sun_bearing_deg: 120.0, sun_height_deg: 12.0 });
    let expected = Palette {
        meadow: [90, 130, 60],
        upland: [140, 135, 90],
        forest: [30, 70, 40],
        rock: [110, 100, 95],
        strata: [170, 110, 70],
        sand: [210, 195, 150],
        tree_line: 0.55,
        snow_line: 0.8,
        banding: 0.4,
        woodland: 0.3,
        tree_height_m: 14.0,
    };
    assert_eq!(palette, Some(expected));
}

/// It was saved with an unfinished last line, so its objects come from the text before that.
fn check_script(Script { text, built }: &Script, world: &World) {
    let good = "map 4000 2000\nmountain 1000 1000 700 600\ntown 3000 1000 5\ncube 2000 0 1500 8 brick\n\
                tree 500 500 palm";
    assert_eq!((&**built, &**text), (good, format!("{good}\nmountain").as_str()));
    assert_eq!(world.strokes, [scripted_peak()]);

    let scene = &world.scene;
    let ([town], [cube], [tree]) = (&scene.towns[..], &scene.models[..], &scene.trees[..]) else {
        panic!("the script gave {scene:?}")
    };
    assert_eq!((town.position, town.houses), (vec2(0.75, 0.5), 5));
    assert_eq!((cube.position, cube.texture), (vec2(0.5, 0.75), Texture::Brick));
    assert_eq!(cube.solid, Solid::Cube { length_m: 8.0 });
    assert_eq!((tree.position, tree.species), (vec2(0.125, 0.25), Species::Palm));
}

#[test]
fn saving_any_version_again_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("again.ridge");
    for project in [opened(EVERY_FEATURE), version_2()] {
        save_project(&project, &path).unwrap();
        let again = opened(&path);
        assert!(again.detail.is_some() && Project { detail: project.detail.clone(), ..again } == project);
    }
}

#[test]
fn version_2_keeps_a_surveys_place_and_a_picture() {
    let project = opened(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/projects/version-2.ridge"));
    let place = project.document.sketch.base.as_ref().unwrap().map.georeference.as_ref().unwrap();
    assert_eq!(
        (&place.geokeys[1], place.corners[0].to_array()),
        (&(3072, GeoKey::Code(32_632)), [500_015.0, 5_099_985.0])
    );
    let Underlay { name, picture, opacity } = project.document.underlay.as_ref().unwrap();
    assert_eq!((name.as_str(), *opacity), ("napkin.png", 0.25));
    assert_eq!(ridgeline_formats::unpack_picture(picture).unwrap().dimensions(), (4, 2));
    let json = project.to_json();
    assert!(json.contains("\"version\": 2,") && Project::from_json(json.as_bytes()).unwrap() == project);
}

#[test]
fn version_1_builds_into_its_saved_land_whatever_the_weights() {
    let Project { document, ground, .. } = opened(EVERY_FEATURE);
    let terrain = build_whole(&document, &ground.unwrap(), GROUND_SIZE);
    let heights_m = &terrain.ground.heights_m;
    let height_m = |position: Vec2| heights_m.sample(position * heights_m.span());
    let [saved, locked, flattened] = [vec2(0.9, 0.6), vec2(0.1, 0.2), vec2(0.65, 0.3)].map(height_m);
    assert!((saved - 367.0).abs() < 10.0 && (locked - 613.0).abs() < 10.0, "{saved} m and {locked} m");
    assert_eq!(flattened, 420.0);

    let has = |form| terrain.dressing.objects.iter().any(|object| object.form == form);
    assert!(has(Form::Tree(Species::Pine)) && terrain.dressing.roads.len() == 1);
}

fn version_2() -> Project {
    opened(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/projects/version-2-every-feature.ridge"))
}

fn tag(name: &str, is_hidden: bool) -> Tag {
    Tag { name: Some(name.into()), is_hidden }
}

#[test]
fn the_strokes_of_version_2_open_as_they_were_saved() {
    use StrokeKind::*;
    let strokes = version_2().document.sketch.strokes;
    let (scripted, drawn) = strokes.split_at(3);
    assert!(scripted.iter().all(|it| it.kind == Ridge && it.origin != drawn[0].origin));
    let kinds = [[Ridge, Peak, River, Basin, Lake, Coast].as_slice(), &StrokeKind::RELIEFS, &[Region]];
    assert!(drawn.iter().map(|it| it.kind).eq(kinds.concat()));

    let [ridge, peak, .., stamp, region] = drawn else { unreachable!() };
    assert_eq!((&ridge.tag, ridge.id, ridge.width_m), (&tag("Spine", true), Some(4), Some(600.0)));
    assert_eq!(
        (ridge.path(), ridge.points[0].height_m),
        (vec![vec2(0.1, 0.25), vec2(0.4, 0.25)], Some(200.0))
    );
    assert_eq!((peak.rise_m, stamp.rise_m, stamp.bearing_deg), (Some(12.0), Some(15.0), Some(30.0)));
    let survey = map(field([9, 5], |x, y| 300.0 + 8.0 * x + 2.0 * y), 30.0, "© A stamped survey");
    assert_eq!(stamp.map, Some(survey));
    let country = Country {
        style: Some(Style::Desert),
        ruggedness: Some(0.25),
        like: None,
        climate: Some(Climate::Snowy),
    };
    assert_eq!((region.country, region.width_m, &region.tag), (country, Some(100.0), &tag("East", false)));
}

#[test]
fn the_brushes_and_layers_of_version_2_open_as_they_were_saved() {
    let Document { retouches, layers, .. } = version_2().document;
    let (lock, others) = retouches.split_last().unwrap();
    let effects = [
        Effect::Raise { rise_m: -5.0 },
        Effect::Flatten { height_m: 80.0 },
        Effect::Smooth,
        Effect::Ramp { heights_m: [60.0, 120.0] },
        Effect::Terrace { step_m: 4.0 },
        Effect::Roughen,
        Effect::Erode,
        Effect::Paint { layer: Some(7) },
        Effect::Paint { layer: None },
    ];
    assert!(others.iter().map(|it| &it.effect).eq(&effects));
    let Retouch { effect: _, path, pressures, radius_m, strength, falloff, tag: own, identity: _ } =
        &*others[0];
    assert_eq!((path[0], &pressures[..], own), (vec2(0.45, 0.125), &[0.5, 1.0][..], &tag("Mound", true)));
    assert_eq!([*radius_m, *strength, *falloff], [20.0, 0.75, 0.125]);
    let Effect::Lock(Lock { ground, strokes }) = &lock.effect else { panic!("it is not a lock") };
    assert_eq!((ground.sketch.settings.tallest_peak_m, strokes[0].rise_m), (Some(300.0), Some(12.0)));

    let rule = Rule { heights_m: [30.0, 90.0], slopes_deg: [25.0, 38.0], wetness: [0.0, 0.5] };
    let scree = Layer { name: "scree".into(), colour: [146, 142, 134], rule: Some(rule) };
    assert_eq!(layers, [scree, Layer { name: "dirt".into(), colour: [138, 108, 74], rule: None }]);
}

#[test]
fn the_rest_of_version_2_opens_as_it_was_saved() {
    let Project { document, ground, detail } = version_2();
    assert_eq!(detail.as_deref(), Some("1-14f68b89531486ec"));
    assert_eq!(document.frame, Some(Frame { origin_m: Default::default(), extent_m: vec2(4250.0, 600.0) }));
    assert_eq!(document.sketch.settings.extent_m, vec2(4000.0, 500.0));
    assert_eq!(document.height_range_m, Some([-100.0, 700.0]));
    check_appearance(document.appearance);
    assert!(document.underlay.is_some() && document.reference.unwrap().map.georeference.is_some());

    let (road, forest, placed) = (&document.roads[0], &document.forests[0], &document.towns[0]);
    assert_eq!((road.steepest_grade, &road.heights_m[..]), (Some(0.125), &[Some(70.0), None][..]));
    assert_eq!((forest.clearings[0].radius_m, &forest.clearings[0].path[..]), (15.0, &[vec2(0.05, 0.5)][..]));
    assert_eq!(placed.town, Town { position: vec2(0.75, 0.75), radius_m: 60.0, houses: 5 });
    assert_eq!(
        [&road.tag, &forest.tag, &placed.tag],
        [&tag("Lane", true), &tag("Wood", false), &tag("Harbour", false)]
    );

    let Ground { heights_m, lakes, margins, generator, sketch, bands, waters } = &*ground.unwrap();
    assert_eq!((heights_m.size(), *margins, bands.summit_m), ([272, 40], [[0, 0], [16, 7]], 350.0));
    assert_eq!((heights_m[(100, 10)].to_bits(), generator.as_str()), (0x423f_e249, "3-f43613d924e401f6"));
    assert_eq!((sketch.strokes.len(), lakes.as_ref().unwrap().range().1), (9, 1.0));
    assert_eq!(waters.as_ref().unwrap().rivers[0].stations.len(), 552);
}
