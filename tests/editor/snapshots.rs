//! Small pictures of the views, which guard what is drawn. Run with `UPDATE_SNAPSHOTS=1` to accept a change.

use std::path::Path;

use egui::Key;
use egui_kittest::kittest::Queryable;
use image::{RgbImage, imageops};
use ridgeline_terrain::{Field, Heightfield, Terrain};

use crate::user::User;

const WIDTH_PX: u32 = 160;
/// Drivers differ by a few levels nearly everywhere, and by more along edges.
const SLACK_LEVELS: u8 = 12;
const MOST_CHANGED: f32 = 0.01;

fn check(user: &mut User, view: &str, name: &str) {
    let rect = user.window.get_by_label(view).rect();
    let [x, y, width, height] = [rect.min.x, rect.min.y, rect.width(), rect.height()].map(|px| px as u32);
    let shown = imageops::crop_imm(&user.picture(), x, y, width, height).to_image();
    let shown: RgbImage =
        image::DynamicImage::from(imageops::thumbnail(&shown, WIDTH_PX, WIDTH_PX * height / width)).into();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/editor/snapshots/{name}.png"));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        shown.save(&path).unwrap();
    }
    let kept = image::open(&path).unwrap().into_rgb8();
    let changed =
        shown.iter().zip(kept.iter()).filter(|(now, then)| now.abs_diff(**then) > SLACK_LEVELS).count();
    if shown.dimensions() != kept.dimensions() || changed as f32 > MOST_CHANGED * kept.len() as f32 {
        let new = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        shown.save(&new).unwrap();
        panic!("{} differs from {}", new.display(), path.display());
    }
}

/// The land is a file's, so that a change to the generator changes no picture.
#[test]
fn the_map_and_the_3d_view_look_as_they_did() {
    let mut user = User::new();
    let height_m = |x: f32, y: f32| {
        1500.0 - 30.0 * (x - 56.0).hypot(y - 70.0) + 170.0 * (0.19 * x).sin() * (0.13 * y).cos()
    };
    let heights_m = Field::from_fn([129; 2], |x, y| height_m(x as f32, y as f32));
    ridgeline_project::export(
        &Terrain::new(Heightfield { heights_m, cell_m: 80.0 }, 0.0),
        &user.path("island.tif"),
    )
    .unwrap();
    user.file_action(Key::R, "island.tif");
    user.click("Edit this map");
    user.menu("View", "Pause 3D");
    check(&mut user, "Map", "map");
    check(&mut user, "3D view", "natural");
    user.click("Look…");
    user.window.get_by_label("Clay").click();
    user.wait();
    user.key(Key::Escape);
    check(&mut user, "3D view", "clay");
}
