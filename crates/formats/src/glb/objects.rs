//! Objects and roads in a glTF file: a node for each, and a mesh for each form, texture and rough size.
//!
//! They are plain nodes because not every engine reads the extension for instances.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io;

use glam::Vec3;
use image::{ExtendedColorType, ImageEncoder};
use ridgeline_scenery::{Part, TEXTURE_PX, bridge_parts, parts, paving_parts, texture_image, tile_m};
use ridgeline_terrain::{Dressing, Object, Texture};
use serde_json::{Value, json};

use super::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, FLOAT, UNSIGNED_INT};
use crate::export::Sheet;
use crate::placements::numbers;

/// A position, a normal, a texture coordinate and a tint.
const VERTEX_BYTES: usize = 44;

/// Adds the part of `dressing` that is on `sheet` to the terrain's `description`. Returns the file's JSON,
/// and the bytes that follow the terrain's.
pub(super) fn add(
    description: Value,
    dressing: &Dressing,
    sheet: &Sheet<'_>,
) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let (Dressing { objects, roads }, surface_m) =
        (dressing.part(|at_m| sheet.holds(at_m)), |at_m| sheet.surface_m(at_m));

    let start =
        description["buffers"][0]["byteLength"].as_u64().unwrap_or_default().next_multiple_of(4) as usize;
    let mut file = File { description, start, bytes: Vec::new(), materials: BTreeMap::new() };
    let (mut nodes, mut count, mut meshes) = (String::new(), 1, BTreeMap::new());
    for (name, parts) in
        [("roads", paving_parts(&roads, &surface_m)), ("bridges", bridge_parts(&roads, &surface_m))]
    {
        if !parts.is_empty() {
            let mesh = file.add_mesh(name, &parts, Texture::Road, Vec3::ONE)?;
            write!(nodes, r#",{{"name":"{name}","mesh":{mesh}}}"#).map_err(io::Error::other)?;
            count += 1;
        }
    }
    for object in &objects {
        let (name, size_m) = (object.form.name(), textured_size_m(object));
        let key = (object.form, object.texture, size_m.to_array().map(f32::to_bits));
        let mesh = match meshes.get(&key) {
            Some(&mesh) => mesh,
            None => file.add_mesh(name, &parts(object.form, object.texture, 0), object.texture, size_m)?,
        };
        meshes.insert(key, mesh);
        let [position, rotation, size] = numbers(object);
        write!(nodes, r#",{{"name":"{name}","mesh":{mesh},"translation":[{position}],"rotation":[{rotation}],"scale":[{size}]}}"#)
            .map_err(io::Error::other)?;
        count += 1;
    }

    let File { mut description, bytes, .. } = file;
    description["buffers"][0]["byteLength"] = (start + bytes.len()).into();
    description["scenes"][0]["nodes"] = (0..count).collect();
    // A million nodes are far smaller as text than as values, so they are spliced in.
    let terrain = description.as_object_mut().and_then(|fields| fields.remove("nodes")).unwrap_or_default();
    let json = format!(r#"{{"nodes":[{}{nodes}],{}"#, terrain[0], &description.to_string()[1..]);
    Ok((json.into_bytes(), bytes))
}

/// The size that an object's texture is laid out for: the nearest of few, so that many objects share a mesh.
fn textured_size_m(object: &Object) -> Vec3 {
    let steps = if object.form.is_tree() { 0.5 } else { 3.0 };
    object.size_m.map(|side_m| ((steps * side_m.log2()).round() / steps).exp2())
}

struct File {
    description: Value,
    /// Where `bytes` begin in the buffer.
    start: usize,
    bytes: Vec<u8>,
    /// By their texture, and whether they show from behind.
    materials: BTreeMap<(Texture, bool), usize>,
}

impl File {
    fn add_mesh(&mut self, name: &str, parts: &[Part], texture: Texture, size_m: Vec3) -> io::Result<usize> {
        let primitives =
            parts.iter().map(|part| self.add_primitive(part, part.texture.unwrap_or(texture), size_m));
        let primitives = primitives.collect::<io::Result<Vec<_>>>()?;
        Ok(self.push("meshes", json!({"name": name, "primitives": primitives})))
    }

    fn add_primitive(
        &mut self,
        Part { corners, triangles, is_two_sided, .. }: &Part,
        texture: Texture,
        size_m: Vec3,
    ) -> io::Result<Value> {
        let floats = corners.iter().flat_map(|corner| {
            let [position, normal, tint] =
                [corner.position, corner.normal, corner.tint].map(|it| it.to_array());
            [&position[..], &normal, &corner.on_texture(size_m, tile_m(texture)).to_array(), &tint].concat()
        });
        let vertices = self.add_view(
            floats.flat_map(f32::to_le_bytes),
            json!({"byteStride": VERTEX_BYTES, "target": ARRAY_BUFFER}),
        );
        let indices = triangles.as_flattened().iter().flat_map(|index| index.to_le_bytes());
        let indices = self.add_view(indices, json!({"target": ELEMENT_ARRAY_BUFFER}));

        let [position, normal, on_texture, tint] = [(0, "VEC3"), (12, "VEC3"), (24, "VEC2"), (32, "VEC3")].map(|(offset, kind)| {
            let accessor = json!({
                "bufferView": vertices, "byteOffset": offset, "componentType": FLOAT, "count": corners.len(), "type": kind
            });
            self.push("accessors", accessor)
        });
        let positions = || corners.iter().map(|corner| corner.position);
        self.description["accessors"][position]["min"] =
            json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
        self.description["accessors"][position]["max"] =
            json!(positions().fold(Vec3::MIN, Vec3::max).to_array());
        let indices = json!({"bufferView": indices, "componentType": UNSIGNED_INT, "count": 3 * triangles.len(), "type": "SCALAR"});
        let (indices, material) = (self.push("accessors", indices), self.material(texture, *is_two_sided)?);
        Ok(json!({
            "attributes": {"POSITION": position, "NORMAL": normal, "TEXCOORD_0": on_texture, "COLOR_0": tint},
            "indices": indices,
            "material": material,
        }))
    }

    fn material(&mut self, texture: Texture, is_two_sided: bool) -> io::Result<usize> {
        if let Some(&material) = self.materials.get(&(texture, is_two_sided)) {
            return Ok(material);
        }
        let (mut png, side_px) = (Vec::new(), TEXTURE_PX as u32);
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(
                texture_image(texture).cells().as_flattened(),
                side_px,
                side_px,
                ExtendedColorType::Rgb8,
            )
            .map_err(io::Error::other)?;
        let view = self.add_view(png, json!({}));
        let image =
            self.push("images", json!({"name": texture.name(), "bufferView": view, "mimeType": "image/png"}));
        let index = self.push("textures", json!({"source": image}));
        let surface =
            json!({"baseColorTexture": {"index": index}, "metallicFactor": 0, "roughnessFactor": 1});
        let material = self.push(
            "materials",
            json!({"name": texture.name(), "pbrMetallicRoughness": surface, "doubleSided": is_two_sided}),
        );
        self.materials.insert((texture, is_two_sided), material);
        Ok(material)
    }

    fn add_view(&mut self, bytes: impl IntoIterator<Item = u8>, mut view: Value) -> usize {
        let offset = self.bytes.len();
        self.bytes.extend(bytes);
        view["buffer"] = 0.into();
        view["byteOffset"] = (self.start + offset).into();
        view["byteLength"] = (self.bytes.len() - offset).into();
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Adds `item` to one of the lists that the terrain has begun, and returns its index.
    fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self.description[list].as_array_mut().expect("the terrain's description has every list");
        items.push(item);
        items.len() - 1
    }
}
