//! `render`, and the look that a project has saved.

use crate::Folder;

#[test]
fn render_draws_the_terrain() {
    let folder = Folder::new();
    folder.write("empty.ridge", r#"{"version": 1, "strokes": []}"#);
    let [valley, empty] = ["valley", "empty"].map(|name| {
        folder.run(&format!("render {name}.ridge -o view.png --size 160x90"), 0);
        image::open(folder.path("view.png")).unwrap().into_rgb8()
    });
    assert_eq!(valley.dimensions(), (160, 90));
    let changed = valley.pixels().zip(empty.pixels()).filter(|(a, b)| a != b).count();
    assert!(changed > 160 * 90 / 10, "only {changed} pixels show the terrain");
}

/// One peak, with `look` as its look.
fn write_project(folder: &Folder, name: &str, look: &str) {
    let strokes = r#"[{"kind": "peak", "points": [[0.5, 0.5]]}]"#;
    folder.write(name, format!(r#"{{"version": 1, "strokes": {strokes}, "look": {{{look}}}}}"#));
}

const RED_MEADOWS: &str = r#""palette": {"meadow": [255, 0, 0], "upland": [255, 0, 0], "woodland": 0}"#;

#[test]
fn render_follows_the_saved_look_until_an_option_overrides_it() {
    let folder = Folder::empty();
    let view = |look: &str, options: &str| {
        write_project(&folder, "peak.ridge", look);
        folder.run(&format!("render peak.ridge -o view.png --size 64x36 {options}"), 0);
        folder.read("view.png")
    };
    let (plain, tall_and_red) = (view("", ""), format!(r#""exaggeration": 3, {RED_MEADOWS}"#));
    assert!(view(r#""sun_bearing_deg": 60"#, "") != plain);
    assert!(view(&tall_and_red, "--climate temperate") != plain);
    assert!(view(&tall_and_red, "--exaggeration 1") != plain);
    assert!(view(&tall_and_red, "--exaggeration 1 --climate temperate") == plain);
}

#[test]
fn exported_colours_follow_the_saved_palette_until_a_climate_overrides_it() {
    let folder = Folder::empty();
    write_project(&folder, "peak.ridge", RED_MEADOWS);
    let red_share = |options: &str| {
        folder.run(&format!("generate peak.ridge -o land.png --size 65 --maps colour {options}"), 0);
        let colours = image::open(folder.path("land_colour.png")).unwrap().into_rgb8();
        colours.pixels().filter(|pixel| pixel[0] / 2 > pixel[1]).count() as f32 / (65.0 * 65.0)
    };
    let [saved, lush] = ["", "--climate lush"].map(red_share);
    assert!(saved > 0.5 && lush == 0.0, "{saved} and {lush} of the map are red");
}
