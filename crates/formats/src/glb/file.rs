//! Putting a binary glTF file together.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::Vec3;
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Stride, Target, View};
use gltf_json::image::MimeType;
use gltf_json::material::{PbrMetallicRoughness, StrengthFactor};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::texture::{Info, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Image, Index, Material, Mesh, Root, Scene, Texture};

use crate::sheet::Sheet;

/// The floats of a vertex, in order. Each mesh has the first few.
const ATTRIBUTES: [(Semantic, Type); 4] = [
    (Semantic::Positions, Type::Vec3),
    (Semantic::Normals, Type::Vec3),
    (Semantic::TexCoords(0), Type::Vec2),
    (Semantic::Colors(0), Type::Vec3),
];

/// Writes one part of the buffer. Each waits for its turn, so that a large mesh is never held.
type BlockWriter<'a> = Box<dyn FnOnce(&Sheet<'_>, &mut dyn Write) -> io::Result<()> + 'a>;

#[derive(Default)]
pub(super) struct File<'a> {
    pub(super) root: Root,
    blocks: Vec<BlockWriter<'a>>,
    bytes: usize,
}

impl<'a> File<'a> {
    /// Adds triangles whose `vertices` each have the first of [`ATTRIBUTES`]. It goes through those twice.
    pub(super) fn add_primitive<const FLOATS: usize, V: ExactSizeIterator<Item = [f32; FLOATS]> + 'a>(
        &mut self,
        vertices: impl Fn() -> V,
        triangles: impl ExactSizeIterator<Item = [u32; 3]> + 'a,
        material: Index<Material>,
    ) -> Primitive {
        let positions = vertices().map(|floats| Vec3::from_slice(&floats));
        let [min, max] = positions.fold([Vec3::MAX, Vec3::MIN], |[min, max], at| [min.min(at), max.max(at)]);
        let (count, corners) = (vertices().len(), 3 * triangles.len());
        let view = self.add_words(vertices().map(|it| it.map(f32::to_bits)), Target::ArrayBuffer);
        self.root.buffer_views[view.value()].byte_stride = Some(Stride(4 * FLOATS));

        let (mut attributes, mut first) = (BTreeMap::new(), 0);
        for (semantic, kind) in ATTRIBUTES {
            if first < FLOATS {
                let bound = |corner: Vec3| {
                    (semantic == Semantic::Positions).then(|| corner.to_array().as_slice().into())
                };
                let accessor = Accessor {
                    min: bound(min),
                    max: bound(max),
                    ..accessor(view, 4 * first, count, ComponentType::F32, kind)
                };
                attributes.insert(Valid(semantic), self.root.push(accessor));
                first += kind.multiplicity();
            }
        }
        let view = self.add_words(triangles, Target::ElementArrayBuffer);
        Primitive {
            attributes,
            indices: Some(self.root.push(accessor(view, 0, corners, ComponentType::U32, Type::Scalar))),
            material: Some(material),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        }
    }

    pub(super) fn add_mesh(&mut self, name: &str, primitives: Vec<Primitive>) -> Index<Mesh> {
        self.root.push(Mesh {
            name: Some(name.into()),
            primitives,
            weights: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    /// Adds a matt material whose colours are in a `png`.
    pub(super) fn add_material(
        &mut self,
        name: &str,
        mut png: Vec<u8>,
        wrapping: WrappingMode,
        is_two_sided: bool,
    ) -> Index<Material> {
        let bytes = png.len();
        png.resize(bytes.next_multiple_of(4), 0);
        let image = Image {
            name: Some(name.into()),
            buffer_view: Some(self.add_view(bytes, None, Box::new(move |_, out| out.write_all(&png)))),
            mime_type: Some(MimeType("image/png".into())),
            uri: None,
            extensions: None,
            extras: Default::default(),
        };
        let sampler = Sampler { wrap_s: Valid(wrapping), wrap_t: Valid(wrapping), ..Sampler::default() };
        let (source, sampler) = (self.root.push(image), Some(self.root.push(sampler)));
        let index = self.root.push(Texture {
            source,
            sampler,
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        let pbr_metallic_roughness = PbrMetallicRoughness {
            base_color_texture: Some(Info {
                index,
                tex_coord: 0,
                extensions: None,
                extras: Default::default(),
            }),
            metallic_factor: StrengthFactor(0.0),
            ..Default::default()
        };
        self.root.push(Material {
            name: Some(name.into()),
            pbr_metallic_roughness,
            double_sided: is_two_sided,
            ..Material::default()
        })
    }

    /// Writes it, with every node in its one scene.
    pub(super) fn write(mut self, sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
        let nodes = (0..self.root.nodes.len() as u32).map(Index::new).collect();
        self.root.scene =
            Some(self.root.push(Scene { nodes, name: None, extensions: None, extras: Default::default() }));
        self.root.push(Buffer {
            byte_length: self.bytes.into(),
            name: None,
            uri: None,
            extensions: None,
            extras: Default::default(),
        });
        let mut json = self.root.to_vec()?;
        json.resize(json.len().next_multiple_of(4), b' ');

        let word = |number: usize| {
            u32::try_from(number).map(u32::to_le_bytes).map_err(|_| io::ErrorKind::FileTooLarge)
        };
        let file_bytes = 12 + 8 + json.len() + 8 + self.bytes;
        out.write_all([*b"glTF", word(2)?, word(file_bytes)?, word(json.len())?, *b"JSON"].as_flattened())?;
        out.write_all(&json)?;
        out.write_all([word(self.bytes)?, *b"BIN\0"].as_flattened())?;
        self.blocks.into_iter().try_for_each(|block| block(sheet, &mut out))
    }

    fn add_words<const WORDS: usize>(
        &mut self,
        items: impl ExactSizeIterator<Item = [u32; WORDS]> + 'a,
        target: Target,
    ) -> Index<View> {
        let bytes = 4 * WORDS * items.len();
        let write = move |sheet: &Sheet<'_>, out: &mut dyn Write| {
            sheet.each(items, |it| out.write_all(it.map(u32::to_le_bytes).as_flattened()))
        };
        self.add_view(bytes, Some(target), Box::new(write))
    }

    /// The `block` writes these `bytes`, and pads them to a whole word.
    fn add_view(&mut self, bytes: usize, target: Option<Target>, block: BlockWriter<'a>) -> Index<View> {
        let byte_offset = Some(self.bytes.into());
        self.bytes += bytes.next_multiple_of(4);
        self.blocks.push(block);
        self.root.push(View {
            buffer: Index::new(0),
            byte_length: bytes.into(),
            byte_offset,
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }
}

fn accessor(
    view: Index<View>,
    offset: usize,
    count: usize,
    component: ComponentType,
    kind: Type,
) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: Some(offset.into()),
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(kind),
        min: None,
        max: None,
        normalized: false,
        sparse: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    }
}
