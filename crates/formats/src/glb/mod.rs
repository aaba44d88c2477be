//! Binary glTF: the textured ground and what stands on it, in metres, +Y up.

mod objects;

use std::io::{self, Write};

use glam::Vec3;
use ridgeline_scenery::{Materials, Vertex};
use ridgeline_terrain::Dressing;
use serde_json::{Value, json};

use crate::export::Sheet;
use crate::png;

/// A small mesh gets a finer texture, of up to this many pixels a side and [`MOST_DETAIL`] to a cell.
const TEXTURE_PX: usize = 2048;
const MOST_DETAIL: usize = 4;
/// A position, a normal and a texture coordinate.
const VERTEX_BYTES: usize = 32;
const TRIANGLE_BYTES: usize = 12;

// glTF's names for OpenGL's numbers.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const CLAMP_TO_EDGE: u32 = 33071;

pub(crate) fn write(
    sheet: &Sheet<'_>,
    materials: &Materials<'_>,
    dressing: &Dressing,
    mut out: impl Write,
) -> io::Result<()> {
    let (mesh, [columns, rows]) = (sheet.mesh(), sheet.size);
    let detail = (TEXTURE_PX / (columns.max(rows) - 1)).clamp(1, MOST_DETAIL);
    let mut texture = Vec::new();
    png::write_pixels(sheet, sheet.size.map(|samples| (samples - 1) * detail + 1), &mut texture, |_, at| {
        materials.colour(at)
    })?;

    let positions_m = (0..rows).flat_map(|row| mesh.vertices(row)).map(|vertex| vertex.position_m);
    let bounds_m = positions_m.fold([Vec3::MAX, Vec3::MIN], |[min, max], at| [min.min(at), max.max(at)]);
    let lengths =
        [columns * rows * VERTEX_BYTES, 2 * (columns - 1) * (rows - 1) * TRIANGLE_BYTES, texture.len()];
    let description = description(sheet, bounds_m, lengths);
    let (mut json, objects) = if dressing.is_empty() {
        (serde_json::to_vec(&description)?, Vec::new())
    } else {
        objects::add(description, dressing, sheet)?
    };
    json.resize(json.len().next_multiple_of(4), b' ');
    texture.resize(texture.len().next_multiple_of(4), 0);

    let word = |number: usize| u32::try_from(number).map(u32::to_le_bytes).map_err(io::Error::other);
    let binary_bytes = lengths[0] + lengths[1] + texture.len() + objects.len();
    let file_bytes = 12 + 8 + json.len() + 8 + binary_bytes;
    out.write_all([*b"glTF", word(2)?, word(file_bytes)?, word(json.len())?, *b"JSON"].as_flattened())?;
    out.write_all(&json)?;
    out.write_all([word(binary_bytes)?, *b"BIN\0"].as_flattened())?;
    sheet.each_row(|row| {
        mesh.vertices(row).try_for_each(|Vertex { position_m: at, normal, across }| {
            let [u, v] = sheet.on_texture(across, detail).to_array();
            out.write_all(
                [at.x, at.y, at.z, normal.x, normal.y, normal.z, u, v].map(f32::to_le_bytes).as_flattened(),
            )
        })
    })?;
    for triangle in (0..rows - 1).flat_map(|row| mesh.triangles(row)) {
        out.write_all(triangle.map(u32::to_le_bytes).as_flattened())?;
    }
    out.write_all(&texture)?;
    out.write_all(&objects)
}

fn description(sheet: &Sheet<'_>, bounds_m: [Vec3; 2], [vertices, triangles, texture]: [usize; 3]) -> Value {
    let count = vertices / VERTEX_BYTES;
    let [min, max] = bounds_m.map(|corner_m| corner_m.to_array());
    let mut asset = json!({"version": "2.0", "generator": "Ridgeline"});
    if let Some(attribution) = &sheet.scale.attribution {
        asset["copyright"] = attribution.as_str().into();
    }
    json!({
        "asset": asset,
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "terrain", "mesh": 0}],
        "meshes": [{"name": "terrain", "primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}
        ]}],
        "materials": [{"name": "ground", "pbrMetallicRoughness": {
            "baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 1
        }}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE}],
        "images": [{"name": "colour", "bufferView": 2, "mimeType": "image/png"}],
        "accessors": [
            {"bufferView": 0, "componentType": FLOAT, "count": count, "type": "VEC3", "min": min, "max": max},
            {"bufferView": 0, "byteOffset": 12, "componentType": FLOAT, "count": count, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 24, "componentType": FLOAT, "count": count, "type": "VEC2"},
            {"bufferView": 1, "componentType": UNSIGNED_INT, "count": triangles / 4, "type": "SCALAR"}
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertices, "byteStride": VERTEX_BYTES, "target": ARRAY_BUFFER},
            {"buffer": 0, "byteOffset": vertices, "byteLength": triangles, "target": ELEMENT_ARRAY_BUFFER},
            {"buffer": 0, "byteOffset": vertices + triangles, "byteLength": texture}
        ],
        "buffers": [{"byteLength": vertices + triangles + texture}]
    })
}
