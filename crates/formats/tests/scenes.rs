//! Simplified meshes, and the scenes that engines open.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use glam::Vec2;
use ridgeline_formats::{Export, PlanError, Preset};
use ridgeline_terrain::{Field, Heightfield, Progress, Seed, Terrain};

fn write(export: &Export, samples: usize) {
    let waves = Seed::new(5).waves();
    let heights_m = Field::from_fn([129; 2], |x, y| 30.0 * waves.at(Vec2::new(x as f32, y as f32), 60.0, 3));
    let coast = Terrain::new(Heightfield { heights_m, cell_m: 10.0 }, 0.0);
    export.write(&coast, [samples; 2], &Progress::default()).unwrap();
}

/// The description of a `.glb`, and the positions of its ground's vertices.
fn read(path: &Path) -> (gltf_json::Root, Vec<[f32; 3]>) {
    let bytes = fs::read(path).unwrap();
    let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let root = gltf_json::Root::from_slice(&bytes[20..end]).unwrap();
    let view = &root.buffer_views[root.accessors[0].buffer_view.unwrap().value()];
    let vertices = &bytes[end + 8 + view.byte_offset.unwrap().0 as usize..][..view.byte_length.0 as usize];
    let position = |vertex: &[u8]| [0, 1, 2].map(|axis| f32::from_le_bytes(vertex.as_chunks().0[axis]));
    let positions_m = vertices.chunks(view.byte_stride.unwrap().0).map(position).collect();
    (root, positions_m)
}

#[test]
fn simplified_tiles_have_the_same_vertices_where_they_meet_even_if_their_heights_share_no_edge() {
    let folder = tempfile::tempdir().unwrap();
    for (preset, samples) in [(Preset::Blender, 513), (Preset::Godot, 512)] {
        let export = Export::new(folder.path().join("land.exr"), Some(preset));
        write(&Export { tiles: [2, 1], mesh_error_m: Some(1.0), ..export }, samples);
        let [west, east] = [0, 1].map(|x| read(&folder.path().join(format!("land_scene_x{x}_y0.glb"))).1);
        let seam_m = east[0][0];
        let seam = |tile: &[[f32; 3]]| {
            BTreeSet::from_iter(tile.iter().filter(|at| at[0] == seam_m).map(|at| at.map(f32::to_bits)))
        };
        assert!(seam(&west).len() >= 256 && seam(&west) == seam(&east), "{preset:?}");
        assert!(west.len() < 256 * 256 / 4, "{}", west.len());
    }
}

#[test]
fn godots_scene_names_only_files_that_are_there_and_its_ground_is_solid() {
    let folder = tempfile::tempdir().unwrap();
    let stem = if cfg!(windows) { "the 'bay'" } else { r#"the "bay""# };
    write(&Export::new(folder.path().join(format!("{stem}.exr")), Some(Preset::Godot)), 128);
    let scene = fs::read_to_string(folder.path().join(format!("{stem}_scene.tscn"))).unwrap();
    let paths = scene.lines().filter_map(|line| line.split_once(" path=")?.1.rsplit_once(" id="));
    let names: Vec<String> = paths.map(|(path, _)| serde_json::from_str(path).unwrap()).collect();
    assert!(names.len() == 8 && names.iter().all(|name| folder.path().join(name).is_file()), "{names:?}");
    let nodes = read(&folder.path().join(&names[0])).0.nodes;
    assert_eq!(Vec::from_iter(nodes.into_iter().filter_map(|node| node.name)), ["terrain-col", "water"]);
}

#[test]
fn an_error_needs_a_mesh() {
    let simplified = |name: &str| Export { mesh_error_m: Some(1.0), ..Export::new(name, None) }.format();
    assert!(
        simplified("land.obj").is_ok() && matches!(simplified("land.png"), Err(PlanError::NothingToSimplify))
    );
}
