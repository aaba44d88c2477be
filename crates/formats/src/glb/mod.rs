//! Binary glTF: the textured ground, its water and what stands on it, in metres, +Y up.

mod file;
mod objects;

use std::io::{self, Write};

use glam::Vec3;
use gltf_json::material::{AlphaMode, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::texture::WrappingMode;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Material, Node};
use ridgeline_scenery::{Materials, Mesh, Vertex};
use ridgeline_terrain::Dressing;

use self::file::File;
use crate::png;
use crate::sheet::Sheet;

/// A small mesh gets a finer texture, of up to the first of these many pixels a side and [`MOST_DETAIL`] to a cell.
/// None has more than the second.
const TEXTURE_PX: [usize; 2] = [2048, 4096];
const MOST_DETAIL: usize = 4;
/// Linear, with its opacity.
const WATER_COLOUR: [f32; 4] = [0.012, 0.075, 0.12, 0.6];
const WATER_ROUGHNESS: f32 = 0.15;

/// What one file holds.
pub(crate) struct Contents<'a> {
    pub(crate) ground: Mesh<'a>,
    /// Quads, counter-clockwise from above.
    pub(crate) water: Vec<[Vec3; 4]>,
    pub(crate) dressing: Dressing,
    /// Whether solid things have the names that make Godot give them collision.
    pub(crate) has_collision: bool,
}

impl Contents<'_> {
    fn node(&self, name: &str, mesh: Index<gltf_json::Mesh>, is_solid: bool) -> Node {
        let hint = if is_solid && self.has_collision { "-col" } else { "" };
        Node { name: Some(format!("{name}{hint}")), mesh: Some(mesh), ..Node::default() }
    }
}

pub(crate) fn write(
    sheet: &Sheet<'_>,
    model: &Contents<'_>,
    materials: &Materials<'_>,
    out: impl Write,
) -> io::Result<()> {
    let mut file = File::default();
    file.root.asset.generator = Some("Ridgeline".into());
    file.root.asset.copyright.clone_from(&sheet.scale.attribution);

    let cells = sheet.size.map(|samples| samples - 1);
    let detail = (TEXTURE_PX[0] / cells[0].max(cells[1])).clamp(1, MOST_DETAIL);
    let (size_px, mut texture) = (cells.map(|cells| (cells * detail).min(TEXTURE_PX[1]) + 1), Vec::new());
    png::write_pixels(sheet, size_px, &mut texture, |_, at| materials.colour(at))?;
    let material = file.add_material("ground", texture, WrappingMode::ClampToEdge, false);
    let floats = move |Vertex { position_m: at, normal, cells }| {
        let [u, v] = sheet.on_texture(cells, size_px).to_array();
        [at.x, at.y, at.z, normal.x, normal.y, normal.z, u, v]
    };
    let ground =
        file.add_primitive(|| model.ground.vertices().map(floats), model.ground.triangles(), material);
    let mesh = file.add_mesh("terrain", vec![ground]);
    file.root.push(model.node("terrain", mesh, true));

    objects::add(&mut file, model, sheet)?;
    if !model.water.is_empty() {
        let mesh = add_water(&mut file, &model.water);
        file.root.push(model.node("water", mesh, false));
    }
    file.write(sheet, out)
}

fn add_water<'a>(file: &mut File<'a>, quads: &'a [[Vec3; 4]]) -> Index<gltf_json::Mesh> {
    let material = file.root.push(Material {
        name: Some("water".into()),
        alpha_mode: Valid(AlphaMode::Blend),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(WATER_COLOUR),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(WATER_ROUGHNESS),
            ..Default::default()
        },
        ..Material::default()
    });
    let vertices = || quads.as_flattened().iter().map(|at| [at.x, at.y, at.z, 0.0, 1.0, 0.0]);
    let triangles = (0..2 * quads.len() as u32)
        .map(|half| [0, 1 + half % 2, 2 + half % 2].map(|corner| half / 2 * 4 + corner));
    let surface = file.add_primitive(vertices, triangles, material);
    file.add_mesh("water", vec![surface])
}
