//! Objects and roads in an export.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::fs;
use std::path::Path;

use glam::{Quat, Vec3};
use ridgeline_formats::{Export, Extra, Picture};
use ridgeline_terrain::{
    Dressing, Field, Footing, Form, Heightfield, Object, Progress, Roadway, Species, Terrain, Texture,
};
use serde_json::{Value, json};

/// 640 m square, with two pines in the west, a cube in the east, and a road across the south.
fn dressed() -> Terrain {
    let object = |form, texture, [east_m, south_m]: [f32; 2]| Object {
        form,
        texture,
        position_m: Vec3::new(east_m, 5.0, south_m),
        rotation: Quat::IDENTITY,
        size_m: Vec3::new(8.0, 20.0, 8.0),
        age_years: 0.0,
        footing: Footing::Over { lift_m: 0.0 },
    };
    let pine = |at_m| Object { age_years: 40.0, ..object(Form::Tree(Species::Pine), Texture::Bark, at_m) };
    let objects =
        vec![object(Form::Cuboid, Texture::Brick, [500.0, 100.5]), pine([100.0, 200.0]), pine([50.0, 50.0])];
    let points_m = (0..=32).map(|step| Vec3::new(20.0 * step as f32, 5.0, 500.0)).collect();
    let roads = vec![Roadway {
        points_m,
        bridges: vec![4..=7],
        width_m: 12.0,
        texture: Texture::Dirt,
        steepest_grade: 0.25,
        grades: vec![0.0; 32],
        waypoints: None,
    }];
    let ground = Heightfield { heights_m: Field::filled([65, 65], 5.0), cell_m: 10.0 };
    Terrain { dressing: Dressing { objects, roads }, ..Terrain::new(ground, 0.0) }
}

fn write(export: Export) {
    export.write(&dressed(), [65, 65], &Progress::default()).unwrap();
}

fn description(path: &Path) -> Value {
    let bytes = fs::read(path).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let description: Value = serde_json::from_slice(&bytes[20..20 + word(12)]).unwrap();
    assert_eq!(
        (word(8), json!(word(20 + word(12)))),
        (bytes.len(), description["buffers"][0]["byteLength"].clone())
    );
    description
}

fn node_names(description: &Value) -> Vec<&str> {
    description["nodes"].as_array().unwrap().iter().map(|node| node["name"].as_str().unwrap()).collect()
}

#[test]
fn the_lists_and_the_masks_say_where_things_are() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    write(Export {
        extras: vec![Extra::Objects, Extra::Picture(Picture::Forests), Extra::Picture(Picture::Roads)],
        ..Export::new(path("m.png"), None)
    });

    let csv = fs::read_to_string(path("m_objects.csv")).unwrap();
    let rows: Vec<_> = csv.lines().skip(1).take(2).collect();
    assert_eq!(rows, ["cuboid,brick,500,5,100.5,0,0,0,1,8,20,8,0", "pine,bark,100,5,200,0,0,0,1,8,20,8,40"]);
    let list: Value = serde_json::from_slice(&fs::read(path("m_objects.json")).unwrap()).unwrap();
    assert_eq!(list["objects"][2]["position_m"], json!([50, 5, 50]));
    assert_eq!(
        (&list["roads"][0]["bridges"], &list["roads"][0]["points_m"][1]),
        (&json!([[4, 7]]), &json!([20, 5, 500]))
    );

    let [forests, roads] =
        ["m_forests.png", "m_roads.png"].map(|name| image::open(path(name)).unwrap().into_luma8());
    assert_eq!([(10, 20), (20, 10), (50, 10)].map(|at| forests[at][0]), [255, 0, 0]);
    assert_eq!([(30, 50), (30, 48), (50, 30)].map(|at| roads[at][0]), [255, 0, 0]);
}

#[test]
fn a_glb_has_a_node_for_each_object_in_one_tile_and_shares_their_meshes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    write(Export::new(path("m.glb"), None));
    let whole = description(&path("m.glb"));
    assert_eq!(node_names(&whole), ["terrain", "roads", "bridges", "cuboid", "pine", "pine"]);
    assert_eq!(whole["scenes"][0]["nodes"], json!([0, 1, 2, 3, 4, 5]));
    assert_eq!(whole["nodes"][4]["mesh"], whole["nodes"][5]["mesh"]);
    assert_eq!(whole["nodes"][3]["translation"], json!([500.0, 5.0, 100.5]));

    write(Export { tiles: [2, 1], ..Export::new(path("t.glb"), None) });
    assert_eq!(
        node_names(&description(&path("t_x0_y0.glb"))),
        ["terrain", "roads", "bridges", "pine", "pine"]
    );
    assert_eq!(node_names(&description(&path("t_x1_y0.glb"))), ["terrain", "roads", "cuboid"]);
}
