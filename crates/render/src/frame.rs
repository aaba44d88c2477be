//! One sample of each pixel: where it looks, and what there is to draw.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::groves::{GROVE_VERTICES, MOST_GROVES, groves};
use crate::mesh::{MOST_TILES, TILE_INDICES, TileInstance, WALL_INDICES};
use crate::objects::VisibleSet;
use crate::{Camera, Mode, RenderScene};

/// Where each sample lies in its pixel, and how much of the pixel a thin thing must cover to show in it.
pub(crate) const SAMPLES: [(Vec2, f32); 4] = [
    (Vec2::new(0.125, 0.375), 0.375),
    (Vec2::new(-0.125, -0.375), 0.625),
    (Vec2::new(0.375, -0.125), 0.125),
    (Vec2::new(-0.375, 0.125), 0.875),
];

/// A tile is split while its quads look wider than this. A wireframe's must be wide enough to see.
const QUAD_PX: f32 = 5.0;
const WIREFRAME_QUAD_PX: f32 = 20.0;

/// Each tile may have four walls.
pub(crate) const MOST_INSTANCES: usize = 5 * MOST_TILES + MOST_GROVES;
const MOST_VERTICES: u32 =
    MOST_TILES as u32 * (TILE_INDICES + 4 * WALL_INDICES) + MOST_GROVES as u32 * GROVE_VERTICES;
const _: () = assert!(MOST_VERTICES / 3 < 999_000, "a frame draws under a million triangles");

/// The shader's `Frame`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniform {
    clip_from_world: Mat4,
    right: Vec4,
    up: Vec4,
    forward: Vec3,
    least_cover: f32,
    eye_m: Vec3,
    pixel_rad: f32,
}

pub(crate) struct Instances {
    pub(crate) tiles: Vec<TileInstance>,
    pub(crate) walls: Vec<TileInstance>,
    pub(crate) groves: Vec<TileInstance>,
    pub(crate) objects: Option<VisibleSet>,
}

impl FrameUniform {
    pub(crate) fn new(scene: &RenderScene, camera: Camera, size_px: [u32; 2], sample: usize) -> Self {
        let (sides_px, (offset_px, least_cover)) =
            (Vec2::from(size_px.map(|side| side as f32)), SAMPLES[sample]);
        let (aspect, offset) = (sides_px.x / sides_px.y, 2.0 * offset_px / sides_px);
        let [right, up] = camera.half_view(aspect);
        Self {
            clip_from_world: Mat4::from_translation(-offset.extend(0.0))
                * camera.clip_from_world(aspect, scene),
            right: right.extend(0.0),
            up: up.extend(0.0),
            forward: camera.forward() + offset.x * right + offset.y * up,
            least_cover,
            eye_m: camera.eye_m(),
            pixel_rad: Camera::pixel_rad(size_px[1]),
        }
    }

    pub(crate) fn instances(&self, scene: &RenderScene, mode: Mode) -> Instances {
        let quad_px = if mode == Mode::Wireframe { WIREFRAME_QUAD_PX } else { QUAD_PX };
        let tiles = scene.mesh.tiles(self.eye_m, self.clip_from_world, quad_px * self.pixel_rad);
        let walled = tiles.iter().filter(|_| !scene.land.has_open_sea());
        let walls = walled.flat_map(|&tile| scene.mesh.walls(tile)).collect();
        let groves = match mode {
            Mode::Natural => groves(scene, self.eye_m, self.clip_from_world),
            _ => Vec::new(),
        };
        let shown = scene.objects.as_ref().filter(|_| mode == Mode::Natural);
        let objects = shown.map(|all| {
            VisibleSet::of(all, self.eye_m, self.clip_from_world, self.pixel_rad, scene.land.to_sun)
        });
        Instances { tiles, walls, groves, objects }
    }
}
