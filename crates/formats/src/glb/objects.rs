//! Objects and roads in a glTF file: a node for each, and a mesh for each form, texture and rough size.
//!
//! They are plain nodes because not every engine reads the extension for instances.

use std::collections::BTreeMap;
use std::io;

use glam::Vec3;
use gltf_json::scene::UnitQuaternion;
use gltf_json::texture::WrappingMode;
use gltf_json::{Index, Material, Mesh, Node};
use image::{ExtendedColorType, ImageEncoder};
use ridgeline_scenery::{Corner, Part, TEXTURE_PX, bridge_parts, parts, paving_parts, texture_image, tile_m};
use ridgeline_terrain::{Object, Texture};

use super::Contents;
use super::file::File;
use crate::sheet::Sheet;

pub(super) fn add(file: &mut File<'_>, model: &Contents<'_>, sheet: &Sheet<'_>) -> io::Result<()> {
    let (roads, surface_m) = (&model.dressing.roads, |at_m| sheet.surface_m(at_m));
    let (mut materials, mut meshes) = (MaterialCache::default(), BTreeMap::new());
    for (name, parts) in
        [("roads", paving_parts(roads, &surface_m)), ("bridges", bridge_parts(roads, &surface_m))]
    {
        if !parts.is_empty() {
            let mesh = materials.add_mesh(file, name, parts, Texture::Road, Vec3::ONE)?;
            file.root.push(model.node(name, mesh, true));
        }
    }
    for object @ &Object { form, texture, .. } in &model.dressing.objects {
        let size_m = textured_size_m(object);
        let key = (form, texture, size_m.to_array().map(f32::to_bits));
        let mesh = match meshes.get(&key) {
            Some(&mesh) => mesh,
            None => materials.add_mesh(file, form.name(), parts(form, texture, 0), texture, size_m)?,
        };
        meshes.insert(key, mesh);
        file.root.push(Node {
            translation: Some(object.position_m.into()),
            rotation: Some(UnitQuaternion(object.rotation.into())),
            scale: Some(object.size_m.into()),
            ..model.node(form.name(), mesh, !form.is_tree())
        });
    }
    Ok(())
}

/// The size that an object's texture is laid out for: the nearest of few, so that many objects share a mesh.
fn textured_size_m(object: &Object) -> Vec3 {
    let steps = if object.form.is_tree() { 0.5 } else { 3.0 };
    object.size_m.map(|side_m| ((steps * side_m.log2()).round() / steps).exp2())
}

/// Those in the file, by their texture and whether they show from behind.
#[derive(Default)]
struct MaterialCache(BTreeMap<(Texture, bool), Index<Material>>);

impl MaterialCache {
    fn add_mesh(
        &mut self,
        file: &mut File<'_>,
        name: &str,
        parts: Vec<Part>,
        texture: Texture,
        size_m: Vec3,
    ) -> io::Result<Index<Mesh>> {
        let mut primitives = Vec::new();
        for Part { texture: own, corners, triangles, is_two_sided, .. } in parts {
            let texture = own.unwrap_or(texture);
            let floats = move |corner @ Corner { position: at, normal, tint, .. }: Corner| {
                let [u, v] = corner.on_texture(size_m, tile_m(texture)).to_array();
                [at.x, at.y, at.z, normal.x, normal.y, normal.z, u, v, tint.x, tint.y, tint.z]
            };
            let material = self.of(file, texture, is_two_sided)?;
            primitives.push(file.add_primitive(
                || corners.clone().into_iter().map(floats),
                triangles.into_iter(),
                material,
            ));
        }
        Ok(file.add_mesh(name, primitives))
    }

    fn of(
        &mut self,
        file: &mut File<'_>,
        texture: Texture,
        is_two_sided: bool,
    ) -> io::Result<Index<Material>> {
        if let Some(&material) = self.0.get(&(texture, is_two_sided)) {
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
        let material = file.add_material(texture.name(), png, WrappingMode::Repeat, is_two_sided);
        self.0.insert((texture, is_two_sided), material);
        Ok(material)
    }
}
