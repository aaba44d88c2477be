//! Both languages, from text to worlds and diagnostics.

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail it too")]

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ridgeline_document::{Solid, Species, Stroke, StrokeKind, Style, Texture, World};
use ridgeline_script::{Language, NoStamps, Severity, compile, compile_xml, completion, highlights, to_xml};

/// Has what the paper's sample has: corners in either order, rectangles with no width, and a slip.
const TDL: &str = "$screen_size:600,600
entity:forest
    start:(590,600)
    end:(250,280)
    type:\"dense\"
entity:forest
    start:(540,500)
    end:(540,280)
entity:occean
    start:(10,50)
    end:(10,280)
    type:\"deep\"
entity:hills
    start:(250,90)
    end:(600,90)
    type:\"high\"
";

const MODELS: &str = "mountain 3000 4000 900 2500
mountain 4500 3200 700 1500
road 200 900 5200 1400 road
road 100 100 900 3000 water
cube 420 0 880 8 brick 45
town 1000 1000 12 Ashby
town 2000 1500 Thorpe
road Ashby Thorpe dirt
tree 50 60
forest 5000 800 400 dense birch
lake 2500 600 300
";

fn world(text: &str) -> World {
    let compiled = compile(text, Language::Tdl, &NoStamps);
    compiled.world.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics))
}

fn findings(text: &str) -> Vec<String> {
    compile(text, Language::Tdl, &NoStamps).diagnostics.iter().map(ToString::to_string).collect()
}

fn tdl(entities: &[(&str, [u32; 4], &str)]) -> String {
    let entity = |(name, [a, b, c, d], more): &(&str, [u32; 4], &str)| {
        format!("entity:{name}\nstart:({a},{b})\nend:({c},{d})\n{more}\n")
    };
    format!("$screen_size:600,600\n{}", entities.iter().map(entity).collect::<String>())
}

fn strokes(world: &World, kind: StrokeKind) -> Vec<&Stroke> {
    world.strokes.iter().map(|stroke| &**stroke).filter(|stroke| stroke.kind == kind).collect()
}

#[test]
fn a_script_like_the_papers_builds_with_two_warnings() {
    let found = findings(TDL);
    assert!(found[0].starts_with("6:1: warning: this forest overlaps the forest on line 2"), "{found:?}");
    assert!(found[1].starts_with("9:8: warning: unknown entity `occean`; did you mean `ocean`?"));
    assert_eq!(found.len(), 2);

    let world = world(TDL);
    let peaks = strokes(&world, StrokeKind::Peak);
    assert!(peaks.len() > 1 && peaks.iter().all(|peak| peak.points[0].position.y == 0.15));
    assert_eq!((strokes(&world, StrokeKind::Coast).len(), world.scene.forests.len()), (1, 2));
    assert!(world.scene.forests.iter().all(|forest| forest.tree_count(world.settings.extent_m) > 1000));
}

#[test]
fn small_hills_that_stand_close_together_are_all_there() {
    let world = world("map 16000 16000\nmountain 8010 8010 60 80\nmountain 8200 8010 50 80");
    assert_eq!(strokes(&world, StrokeKind::Peak).len(), 2);
}

#[test]
fn an_ocean_over_the_whole_map_has_its_coast_off_it() {
    let world = world(&tdl(&[("ocean", [0, 0, 600, 600], "")]));
    let coasts = strokes(&world, StrokeKind::Coast);
    assert!(coasts.len() == 1 && coasts[0].points.iter().all(|point| point.position.max_element() < 0.0));
}

#[test]
fn every_solid_takes_its_numbers_in_borges_order() {
    let text = "map 1000 500\nsphere 100 5 200 3 snow\ntorus 1 0 1 2 3 roof\ncylinder 1 0 1 2 3 bark\n\
        cube 1 0 1 2 brick 10 20 30\nconical 1 0 1 2 3 4 dirt\ncuboid 1 0 1 2 3 4 apartment\npyramid 1 0 1 2 stone";
    let models = world(text).scene.models;
    let solids = [
        Solid::Sphere { radius_m: 3.0 },
        Solid::Torus { inner_radius_m: 2.0, outer_radius_m: 3.0 },
        Solid::Cylinder { radius_m: 2.0, height_m: 3.0 },
        Solid::Cube { length_m: 2.0 },
        Solid::Conical { top_radius_m: 2.0, bottom_radius_m: 3.0, height_m: 4.0 },
        Solid::Cuboid { length_m: 2.0, width_m: 3.0, height_m: 4.0 },
        Solid::Pyramid { length_m: 2.0 },
    ];
    assert_eq!(models.iter().map(|model| model.solid).collect::<Vec<_>>(), solids);
    assert_eq!(
        (models[0].position, models[0].lift_m, models[0].texture),
        (Vec2::new(0.1, 0.4), 5.0, Texture::Snow)
    );
    assert_eq!(models[3].rotation_deg, Vec3::new(10.0, 20.0, 30.0));
}

#[test]
fn roads_join_towns_and_a_road_of_water_is_a_river() {
    let world = world(MODELS);
    assert_eq!(world.settings.extent_m, Vec2::splat(7000.0));
    let towns: Vec<_> = world.scene.towns.iter().map(|town| town.position).collect();
    assert_eq!((world.scene.roads.len(), &world.scene.roads[1].path), (2, &towns));
    assert_eq!(strokes(&world, StrokeKind::River).len(), 1);
}

#[test]
fn only_close_mountains_are_joined() {
    let high_ridges = |second_x: u32| {
        let world =
            world(&format!("map 9000\nmountain 1000 1000 900 1000\nmountain {second_x} 1000 800 1000"));
        let is_high = |ridge: &&&Stroke| ridge.points.iter().all(|point| point.height_m > Some(400.0));
        strokes(&world, StrokeKind::Ridge).iter().filter(is_high).count()
    };
    assert_eq!([2200, 4000].map(high_ridges), [1, 0]);
}

#[test]
fn expansion_fills_in_trees_by_terrain_and_hills_within_their_ranges() {
    let tree = ("tree", [50, 50, 50, 50], "");
    for (terrain, species, style) in
        [("desert", Species::Palm, Style::Desert), ("ice", Species::Birch, Style::Alpine)]
    {
        let by_setting =
            format!("$terrain_type:{terrain}\n{}", tdl(&[tree, ("forest", [90, 90, 200, 200], "")]));
        let typed = format!("type:{terrain}");
        let by_entity =
            tdl(&[tree, ("forest", [90, 90, 200, 200], ""), ("terrain", [0, 0, 600, 600], &typed)]);
        for World { settings, scene, .. } in [world(&by_setting), world(&by_entity)] {
            assert_eq!((settings.style, scene.trees[0].species), (style, species));
            assert_eq!(scene.forests[0].species, [species]);
            assert!(species.heights_m().contains(&scene.trees[0].height_m));
        }
    }
    let summits_m = |density: &str| {
        let more = format!("height_range:(300,200)\nbase_range:(80,120)\ndensity:{density}");
        let world = world(&tdl(&[("hills", [100, 100, 500, 500], &more)]));
        strokes(&world, StrokeKind::Peak)
            .iter()
            .map(|peak| peak.points[0].height_m.unwrap())
            .collect::<Vec<_>>()
    };
    assert!(summits_m("dense").len() > 2 * summits_m("sparse").len());
    assert!(summits_m("50").iter().all(|height_m| (200.0..=300.0).contains(height_m)));
}

#[test]
fn a_rectangle_becomes_a_ragged_outline_near_it() {
    let world = world(&tdl(&[("water", [150, 150, 450, 450], "")]));
    let shore = &strokes(&world, StrokeKind::Lake)[0].points;
    let reach: Vec<_> = shore.iter().map(|point| (point.position - 0.5).abs().max_element()).collect();
    let (least, most) =
        (reach.iter().copied().fold(1.0, f32::min), reach.iter().copied().fold(0.0, f32::max));
    assert!(least > 0.15 && most < 0.35 && most - least > 0.04, "{least} to {most}");
}

#[test]
fn each_kind_of_mistake_is_named_at_its_place() {
    let sea = ("ocean", [0, 0, 300, 300], "");
    let tree = ("tree", [100, 100, 105, 105], "");
    for (text, expected) in [
        (tdl(&[sea, tree]), "6:1: error: this tree cannot be inside the ocean on line 2"),
        (
            tdl(&[("tree", [0, 0, 90, 90], ""), ("water", [9, 9, 20, 20], "")]),
            "6:1: error: this water cannot",
        ),
        (tdl(&[("hill", [0, 0, 700, 9], "")]), "4:6: error: x = 700 is out of bounds"),
        (tdl(&[("glacier", [0, 0, 9, 9], "")]), "2:8: error: unknown entity `glacier`"),
        (
            tdl(&[("hill", [0, 0, 9, 9], "hieght:5")]),
            "5:1: warning: unknown attribute `hieght`; did you mean",
        ),
        (tdl(&[("hill", [0, 0, 9, 9], "height 5")]), "5:8: error: expected `:` after `height`"),
        (tdl(&[("hill", [0, 0, 9, 9], "height:NaN")]), "5:8: error: height must be a number"),
        (tdl(&[("hill", [0, 0, 9, 9], "height:1,500")]), "5:1: error: `height` takes one value, not 2"),
        (tdl(&[("hill", [0, 0, 9, 9], "type:\"high")]), "5:6: error: this quote is never closed"),
        (tdl(&[("hill", [0, 0, 9, 9], "end:(1,1)")]), "5:1: error: `end` is given twice"),
        ("$screen_size:9,9\nentity:hill\nend:(1,1)".into(), "2:1: error: `hill` is missing its mandatory"),
        ("cube 1 0 1 brick".into(), "1:12: error: expected a number for length"),
        ("cube 1 0 1 2 marble".into(), "1:14: error: unknown texture `marble`"),
        ("cube 1 0 1 2 brick 22,5".into(), "1:20: error: this could be one number or two"),
        ("tree 1 1\r\ntown 1,500 2,000".into(), "2:6: error: this could be one number or two"),
        ("tree 500 5\nmap 400".into(), "1:6: error: x = 500 is out of bounds"),
        ("town 1 1 Ashby\nroad Asby 9 9 dirt".into(), "2:6: error: there is no town called `Asby`"),
        ("torus 1 0 1 5 2 roof".into(), "1:15: error: outer radius cannot be `2`"),
        ("forest 90 90 50 oak pine".into(), "1:21: error: `pine` is a second kind of tree"),
        ("forest 90 90 50 pien".into(), "1:17: warning: unknown density or kind of tree `pien`; did you"),
        (tdl(&[("terrain", [0, 0, 9, 9], "type:falt")]), "5:6: warning: unknown terrain type `falt`; did"),
        ("sphear 1 0 1 3 stone".into(), "1:1: warning: unknown model `sphear`; did you mean `sphere`?"),
        ("lake 500 500 300\ntown 500 500".into(), "2:1: warning: this town is in water"),
        ("tree 9 9\nocean 0 0 400 900".into(), "1:1: warning: this tree is in water"),
        (format!("river {}", "1 ".repeat(2000)), "1:2009: error: this line has more than 1000 values"),
        ("town 9 9 1\n".repeat(1001), "1001:1: error: the script has more `town` lines than the limit"),
        ("# nothing".into(), "1:1: error: the script describes nothing"),
    ] {
        let found = findings(&text);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{text}\n{found:#?}");
    }
    assert_eq!(findings(&tdl(&[sea, ("terrain", [50, 50, 200, 200], ""), tree])), [""; 0]);
}

#[test]
fn scripts_as_people_type_them_read_like_clean_ones() {
    let habits: [fn(&str) -> String; 8] = [
        str::to_uppercase,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| text.replace(' ', "\t\u{a0}"),
        |text| text.replace(":\"", ": “").replace('"', "”"),
        |text| text.replace('"', "").replace(',', " , "),
        |text| text.replace('\n', "  # it's a note\n\n// and another\n"),
        |text| text.replace("00 ", "00.0 ").replace("0)", "0.00)"),
    ];
    for (text, habit) in [TDL, MODELS].into_iter().flat_map(|text| habits.map(|habit| (text, habit))) {
        assert_eq!(world(&habit(text)), world(text), "{}", habit(text));
    }
    assert_eq!(world(&MODELS.replace(' ', ",")), world(MODELS));
    for name in ["\"King's Lynn\"", "“King’s Lynn”", "‘West End’", "O'Neill"] {
        assert_eq!(world(&MODELS.replace("Ashby", name)), world(MODELS), "{name}");
    }
}

#[test]
fn the_order_of_lines_does_not_matter() {
    let lines: Vec<_> = MODELS.lines().rev().collect();
    let mut entities: Vec<_> = TDL.split("entity").collect();
    entities[1..].reverse();
    for (text, reordered) in [(MODELS, lines.join("\n")), (TDL, entities.join("entity"))] {
        let (first, mut second) = (world(text), world(&reordered));
        second.scene.roads.reverse();
        second.scene.towns.reverse();
        second.scene.forests.reverse();
        assert_eq!(first, second);
    }
}

#[test]
fn xml_holds_the_same_world_and_has_its_own_places() {
    let xml = to_xml(&format!("# a <note> & more\n{TDL}"));
    let (text, compiled) = compile_xml(&xml, &NoStamps);
    assert_eq!((compiled.world, to_xml(&text)), (Some(world(TDL)), xml.clone()));
    assert!(text.starts_with("# a <note> & more\n"));
    let line_of = |needle: &str| xml.lines().position(|line| line.contains(needle)).unwrap() + 1;
    assert!(compiled.diagnostics[0].message.ends_with(&format!("on line {}", line_of("forest"))));
    assert_eq!(compiled.diagnostics[1].line, line_of("occean"));
    for broken in [&xml[..xml.len() - 9], "<svg/>", "<tdl>words</tdl>", "<tdl><entity/></tdl>"] {
        assert_eq!(compile_xml(broken, &NoStamps).1.diagnostics[0].severity, Severity::Error, "{broken}");
    }
}

#[test]
fn more_than_a_million_objects_are_refused_with_the_limit() {
    let forests =
        tdl(&["density:0.5", "density:0.4", "density:0.3"].map(|more| ("forest", [0, 0, 600, 600], more)));
    let forests = format!("$extent:8000\n{forests}");
    let [trees, entities] = ["tree 1 1\n", "entity:tree\n"].map(|line| line.repeat(1_000_001));
    for text in [trees, entities, "town 9 9 1000001".into(), forests] {
        assert!(
            findings(&text).iter().any(|found| found.contains("more objects than the limit of 1,000,000"))
        );
    }
}

#[test]
fn sixty_thousand_entities_are_checked_and_built() {
    let place =
        |number: u32| [number % 250 * 2, number / 250 * 2, number % 250 * 2 + 1, number / 250 * 2 + 1];
    let entities: Vec<_> = (0..60_000).map(|it| (["tree", "hill"][it as usize % 2], place(it), "")).collect();
    let compiled = compile(&tdl(&entities), Language::Tdl, &NoStamps);
    assert_eq!((compiled.diagnostics, compiled.world.unwrap().scene.trees.len()), (vec![], 30_000));
}

#[test]
fn completion_offers_what_fits_the_place() {
    let options = |text: &str, language| completion(text, text.len(), language).options;
    assert_eq!(options("entity:hi", Language::Tdl), ["hills", "hill"]);
    assert_eq!(options("entity:hill\n  he", Language::Tdl), ["height:"]);
    assert_eq!(options("entity:hill\nend:(1,1)\ne", Language::Tdl), ["entity:"]);
    assert_eq!(options("entity:ocean\ntype:\"d", Language::Tdl), ["\"deep\""]);
    assert_eq!(options("cube 1 2 3 4 br", Language::Models), ["branch", "brick"]);
    assert_eq!(options("# cu", Language::Models), [""; 0]);
}

/// One of the samples, with pieces of it replaced by what is likeliest to trip a reader.
fn mangled() -> impl Strategy<Value = String> {
    let pieces =
        ["", "0", "1e-40", "1e38", "-1", "99999", "2000000", "\n", ":", "\"", "(", "é", "<", "$", " "];
    let piece = prop_oneof![4 => prop::sample::select(pieces.to_vec()).prop_map(String::from), 1 => ".{0,4}"];
    let lines = tdl(&[("river", [5, 5, 500, 9], "via:(9,300)"), ("ridge", [9, 9, 9, 90], "height:200")]);
    let areas =
        tdl(&[("water", [5, 5, 500, 90], "type:shallow"), ("hills", [9, 9, 90, 90], "base_range:(5,9)")]);
    let samples = vec![TDL.into(), MODELS.into(), to_xml(TDL), lines, areas];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), piece), 1..4);
    (prop::sample::select(samples), edits).prop_map(|(text, edits): (String, _)| {
        let mut parts: Vec<_> =
            text.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()).collect();
        for (index, piece) in &edits {
            *index.get_mut(&mut parts) = piece.as_bytes();
        }
        String::from_utf8(parts.concat()).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_world_or_an_error_at_a_real_place(text in prop_oneof![4 => mangled(), 1 => "\\PC*"], cursor in 0..400_usize) {
        for compiled in [compile(&text, Language::Tdl, &NoStamps), compile(&text, Language::Models, &NoStamps), compile_xml(&text, &NoStamps).1] {
            let has_error = compiled.diagnostics.iter().any(|found| found.severity == Severity::Error);
            prop_assert_eq!(compiled.world.is_none(), has_error);
            prop_assert_eq!(&compiled.world, &compiled.world.clone(), "NaN is in it");
            for found in compiled.diagnostics {
                prop_assert!(text.get(found.span).is_some() && found.line > 0 && !found.hint.is_empty());
            }
        }
        prop_assert!(highlights(&text).all(|(span, _)| text.get(span).is_some()));
        for language in [Language::Tdl, Language::Models] {
            prop_assert!(text.get(completion(&text, cursor, language).replaces).is_some());
        }
    }
}

#[test]
fn tdl_asks_for_landforms_in_metres() {
    let text = "$screen_size:100,100\n$extent:4000\n\
        entity:volcano\nstart:(10,10)\nend:(40,40)\nrise:300\n\
        entity:dunes\nstart:(60,60)\nend:(90,80)\nwind:45\n\
        entity:sea_cliff\nstart:(0,95)\nvia:(20,90)\nend:(50,95)\nwidth:200\n";
    let world = world(text);
    let only = |kind| {
        let [stroke] = &strokes(&world, kind)[..] else { panic!("there is not one {kind:?}") };
        Stroke::clone(stroke)
    };
    let [volcano, dunes, cliff] = [StrokeKind::Volcano, StrokeKind::Dunes, StrokeKind::SeaCliff].map(only);
    assert_eq!(
        (volcano.path(), volcano.width_m, volcano.rise_m),
        (vec![Vec2::splat(0.25)], Some(1200.0), Some(300.0))
    );
    assert_eq!((dunes.across_m(&world.settings).round(), dunes.bearing_deg), (1200.0, Some(45.0)));
    assert_eq!((cliff.points.len(), cliff.width_m), (3, Some(200.0)));
}
