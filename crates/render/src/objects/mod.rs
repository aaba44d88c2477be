//! Objects and roads made ready to draw: a few meshes, and their instances in batches of neighbours.

mod bindings;
mod choice;
mod pass;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use ridgeline_scenery::{
    Corner, DETAIL_LEVELS, Part, bridge_parts, forest_mask, parts, paving_parts, tile_m,
};
use ridgeline_terrain::{Dressing, Footprint, Form, Grid, Object, Terrain, Texture, size_for};

pub(crate) use self::bindings::Bindings;
pub(crate) use self::choice::VisibleSet;
pub(crate) use self::pass::ObjectPass;
use crate::bounds;
use crate::texture::{Texel, mipmaps};

/// The instances of a batch are culled together, and share a level of detail.
const BATCH: usize = 64;
/// Along the longer side of the map of marks on the ground.
const MOST_MARK_SAMPLES: usize = 2049;

// The shader's flags of the same names. The low byte is a texture.
const OWN_TEXTURE: u32 = 0xFF;
const LEAFY: u32 = 0x100;
const VARIED: u32 = 0x200;
const DRAPED: u32 = 0x400;

/// The shader's `Corner`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ObjectVertex {
    position: Vec3,
    normal: Vec3,
    across: Vec2,
    spans: [Vec3; 2],
    tint: Vec3,
    flags: u32,
}

/// The shader's `Instance`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    position_m: Vec3,
    rotation: [f32; 4],
    size_m: Vec3,
    texture: u32,
}

struct InstanceGroup {
    /// The indices of its mesh at each level of detail.
    levels: [Range<u32>; DETAIL_LEVELS],
    instances: Range<u32>,
    bounds_m: [Vec3; 2],
    /// The longest side of any instance.
    size_m: f32,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Shows for as long as it can be seen.
    Solid,
    /// Gives way to the canopy that is painted under it.
    Tree,
    /// Casts no shadow.
    Paving,
}

#[derive(Default)]
pub(crate) struct Objects {
    vertices: Vec<ObjectVertex>,
    indices: Vec<u32>,
    instances: Vec<Instance>,
    batches: Vec<InstanceGroup>,
    /// The shader's `marks_map`.
    marks: Arc<[Grid<Texel>]>,
}

impl std::fmt::Debug for Objects {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} instances in {} batches", self.instances.len(), self.batches.len())
    }
}

impl Objects {
    pub(crate) fn of(terrain: &Terrain, exaggeration: f32) -> Self {
        let bare = Self { marks: mipmaps(marks(terrain)).into(), ..Self::default() };
        bare.filled(
            &terrain.dressing,
            &|at_m| terrain.ground.surface_m(at_m),
            terrain.sea_level_m,
            exaggeration,
        )
    }

    /// Those of the same `terrain` on finer ground.
    pub(crate) fn standing_on(
        &self,
        terrain: &Terrain,
        surface_m: &dyn Fn(Vec2) -> f32,
        exaggeration: f32,
    ) -> Self {
        let mut dressing = terrain.dressing.clone();
        dressing.stand_on(surface_m, |_| true);
        let bare = Self { marks: Arc::clone(&self.marks), ..Self::default() };
        bare.filled(&dressing, surface_m, terrain.sea_level_m, exaggeration)
    }

    /// Roads and bridges stretch with the land's `exaggeration`. Objects keep their size, and ride on the ground.
    fn filled(
        mut self,
        dressing: &Dressing,
        surface_m: &dyn Fn(Vec2) -> f32,
        sea_level_m: f32,
        exaggeration: f32,
    ) -> Self {
        let land = Instance {
            position_m: Vec3::Y * sea_level_m * (1.0 - exaggeration),
            rotation: Quat::IDENTITY.to_array(),
            size_m: Vec3::new(1.0, exaggeration, 1.0),
            texture: 0,
        };
        self.instances.push(land);
        for part in paving_parts(&dressing.roads, surface_m) {
            self.add_fixture(part, Role::Paving, land);
        }
        for part in bridge_parts(&dressing.roads, surface_m) {
            self.add_fixture(part, Role::Solid, land);
        }
        let instance = |object: &Object| {
            let rise_m = (surface_m(object.position_m.xz()) - sea_level_m) * (exaggeration - 1.0);
            Instance {
                position_m: object.position_m + Vec3::Y * rise_m,
                rotation: object.rotation.to_array(),
                size_m: object.size_m,
                texture: object.texture as u32,
            }
        };
        for alike in dressing.objects.chunk_by(|a, b| a.form == b.form) {
            // Only windows change a form's mesh, so all other textures share theirs.
            let groups: (Vec<_>, Vec<_>) = alike.iter().partition(|it| it.texture == Texture::Apartment);
            for group in <[Vec<&Object>; 2]>::from(groups).into_iter().filter(|group| !group.is_empty()) {
                self.add_form(group[0], group.iter().copied().map(instance).collect());
            }
        }
        self
    }

    /// Something that is built in place, and so is drawn as the instance that stands for the `land`.
    fn add_fixture(&mut self, part: Part, role: Role, land: Instance) {
        let bounds_m =
            bounds::around(part.corners.iter().map(|corner| land.position_m + land.size_m * corner.position));
        let indices = self.add_mesh(&[part], if role == Role::Paving { DRAPED } else { 0 });
        let (levels, size_m) = (std::array::from_fn(|_| indices.clone()), bounds_m[0].distance(bounds_m[1]));
        self.batches.push(InstanceGroup { levels, instances: 0..1, bounds_m, size_m, role });
    }

    fn add_form(&mut self, &Object { form, texture, .. }: &Object, mut instances: Vec<Instance>) {
        let flags = if form.is_tree() || form == Form::House { VARIED } else { 0 };
        let levels = std::array::from_fn(|level| self.add_mesh(&parts(form, texture, level), flags));
        gather(&mut instances);
        for batch in instances.chunks(BATCH) {
            let corners_m = batch.iter().flat_map(|&Instance { position_m, rotation, size_m, .. }| {
                let middle_m = position_m + Quat::from_array(rotation) * Vec3::Y * size_m.y / 2.0;
                [-0.5, 0.5].map(|side| middle_m + side * size_m.length())
            });
            let first = self.instances.len() as u32;
            self.instances.extend_from_slice(batch);
            self.batches.push(InstanceGroup {
                levels: Clone::clone(&levels),
                instances: first..self.instances.len() as u32,
                bounds_m: bounds::around(corners_m),
                size_m: batch.iter().map(|instance| instance.size_m.max_element()).fold(0.0, f32::max),
                role: if form.is_tree() { Role::Tree } else { Role::Solid },
            });
        }
    }

    fn add_mesh(&mut self, parts: &[Part], flags: u32) -> Range<u32> {
        let start = self.indices.len() as u32;
        for Part { texture, is_leafy, is_two_sided, corners, triangles } in parts {
            let flags = flags
                | texture.map_or(OWN_TEXTURE, |texture| texture as u32)
                | if *is_leafy { LEAFY } else { 0 };
            let first = self.vertices.len() as u32;
            self.indices.extend(triangles.as_flattened().iter().map(|index| first + index));
            if *is_two_sided {
                self.indices.extend(triangles.as_flattened().iter().rev().map(|index| first + index));
            }
            let vertex = |&Corner { position, normal, across, spans, tint }| ObjectVertex {
                position,
                normal,
                across,
                spans,
                tint,
                flags,
            };
            self.vertices.extend(corners.iter().map(vertex));
        }
        start..self.indices.len() as u32
    }
}

/// Orders `instances` so that each run of [`BATCH`] stands close together, by halving them along their longer side.
fn gather(instances: &mut [Instance]) {
    if instances.len() > BATCH {
        let [least_m, most_m] = bounds::around(instances.iter().map(|instance| instance.position_m));
        let (axis, half) = ((most_m - least_m).max_position(), (instances.len() / 2).next_multiple_of(BATCH));
        instances.select_nth_unstable_by(half, |a, b| a.position_m[axis].total_cmp(&b.position_m[axis]));
        let (near, far) = instances.split_at_mut(half);
        gather(near);
        gather(far);
    }
}

fn marks(terrain: &Terrain) -> Grid<Texel> {
    let span = terrain.ground.heights_m.span().max(Vec2::ONE);
    let size = size_for(span, (2 * span.max_element() as usize + 1).min(MOST_MARK_SAMPLES));
    let footprint = Footprint::whole(terrain.ground.extent_m(), size);
    forest_mask(&terrain.dressing, &footprint).map(|forest| [forest, 0, 0, 0])
}

/// The shader's `tiles_m`.
fn tiles_m() -> [f32; 12] {
    std::array::from_fn(|index| Texture::ALL.get(index).copied().map_or(0.0, tile_m))
}
