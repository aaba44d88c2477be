//! Textured triangles, and the ways to add to them.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use ridgeline_terrain::{Texture, lerp};

/// The triangles of a mesh that share a texture.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Without one, it has the object's.
    pub texture: Option<Texture>,
    /// Whether it stands for a mass of leaves, whose outline is ragged.
    pub is_leafy: bool,
    /// Whether it is too thin to have an inside, so that its triangles show from behind too.
    pub is_two_sided: bool,
    /// What the triangles join.
    pub corners: Vec<Corner>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// A corner of a part's triangles.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// East, up and south, before the object is scaled.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// From 0 at the top left of its face to 1 at the bottom right.
    pub across: Vec2,
    /// The face's width and its height, as vectors that scale with the object.
    pub spans: [Vec3; 2],
    /// What its texture's linear colour is multiplied by, up to 1.
    pub tint: Vec3,
}

impl Corner {
    /// Where it lies on a texture that repeats every `tile_m`, on an object of `size_m`. A face has a whole
    /// number of repeats, so that no window is cut and no seam shows. `objects.wgsl` does the same.
    pub fn on_texture(&self, size_m: Vec3, tile_m: f32) -> Vec2 {
        let repeats = Vec2::from(self.spans.map(|span| (span * size_m).length())) / tile_m;
        self.across * repeats.map(|repeats| if repeats < 0.6 { repeats } else { repeats.round() })
    }
}

/// A place on the outline of something round: its radius and height, and its normal likewise.
pub(super) type Rim = [Vec2; 2];

/// A circle's rim in `steps`, between two angles up from the outward direction.
pub(super) fn arc(centre: Vec2, radii: Vec2, [from, to]: [f32; 2], steps: usize) -> Vec<Rim> {
    let way = |step: usize| Vec2::from_angle(lerp(from, to, step as f32 / steps as f32));
    (0..=steps).map(way).map(|way| [centre + radii * way, (way / radii).normalize()]).collect()
}

/// A straight rim, with the outside on its right.
pub(super) fn straight(from: [f32; 2], to: [f32; 2]) -> [Rim; 2] {
    let normal = -(Vec2::from(to) - Vec2::from(from)).perp().normalize_or(Vec2::Y);
    [from, to].map(|end| [end.into(), normal])
}

impl Part {
    pub(super) fn of(texture: Texture) -> Self {
        Self { texture: Some(texture), ..Self::default() }
    }

    /// Adds a flat, convex face, counter-clockwise from outside, whose first edge is its bottom.
    pub(super) fn face(&mut self, outline: &[Vec3], tint: Vec3) {
        let origin = outline[0];
        let Some(normal) = (outline[1] - origin).cross(outline[2] - origin).try_normalize() else { return };
        let right = (outline[1] - origin).normalize();
        let up = normal.cross(right);
        let flat = |position: Vec3| Vec2::new(right.dot(position - origin), up.dot(position - origin));
        let size = outline.iter().copied().map(flat).fold(Vec2::ZERO, Vec2::max);
        let first = self.corners.len() as u32;
        self.corners.extend(outline.iter().map(|&position| {
            let Vec2 { x, y } = flat(position) / size;
            Corner {
                position,
                normal,
                across: Vec2::new(x, 1.0 - y),
                spans: [right * size.x, up * size.y],
                tint,
            }
        }));
        (2..outline.len() as u32).for_each(|last| self.join([first, first + last - 1, first + last]));
    }

    /// Adds a box between two corners, whose top is `taper` times as wide as its bottom.
    pub(super) fn block(&mut self, [least, most]: [Vec3; 2], taper: f32, tint: Vec3) {
        let (middle, half) = (least.midpoint(most), (most - least) / 2.0);
        let ring = |width: f32, up: f32| {
            [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]
                .map(|[east, south]| middle + half * Vec3::new(east * width, up, south * width))
        };
        let (mut bottom, top) = (ring(1.0, -1.0), ring(taper, 1.0));
        for (side, next) in (0..4).map(|side| (side, (side + 1) % 4)) {
            self.face(&[bottom[side], bottom[next], top[next], top[side]], tint);
        }
        bottom.reverse();
        self.face(&bottom, tint);
        self.face(&top, tint);
    }

    /// Adds `rims`, bottom first, turned about the upright axis in `sides` steps. `shape` then moves each corner.
    pub(super) fn lathe(&mut self, rims: &[Rim], sides: usize, shape: impl Fn(Corner) -> Corner) {
        let travel: Vec2 = rims.array_windows().map(|[from, to]| (to[0] - from[0]).abs()).sum();
        let widest = rims.iter().map(|[place, _]| place.x).fold(0.0, f32::max);
        let spans = [Vec3::X * TAU * widest, travel.extend(0.0)];
        self.sheet([sides + 1, rims.len()], |side, rim| {
            let across = Vec2::new(side as f32 / sides as f32, 1.0 - rim as f32 / (rims.len() - 1) as f32);
            let way = Vec2::from_angle(-TAU * (side % sides) as f32 / sides as f32);
            let [position, normal] = rims[rim].map(|flat| Vec3::new(flat.x * way.x, flat.y, flat.x * way.y));
            shape(Corner { position, normal, across, spans, tint: Vec3::ONE })
        });
    }

    /// Adds a ball around the origin, which `shape` then moves.
    pub(super) fn ball(&mut self, radii: Vec2, [sides, rings]: [usize; 2], shape: impl Fn(Corner) -> Corner) {
        self.lathe(&arc(Vec2::ZERO, radii, [-PI / 2.0, PI / 2.0], rings), sides, shape);
    }

    /// Adds a grid of `corner(column, row)`. It faces the way that its normals do.
    pub(super) fn sheet(&mut self, [columns, rows]: [usize; 2], corner: impl Fn(usize, usize) -> Corner) {
        let first = self.corners.len();
        self.corners.extend((0..columns * rows).map(|index| corner(index % columns, index / columns)));
        for quad in (0..(rows - 1) * columns).filter(|index| index % columns != columns - 1) {
            for triangle in [[0, 1, columns + 1], [0, columns + 1, columns]] {
                self.join(triangle.map(|offset| (first + quad + offset) as u32));
            }
        }
    }

    /// Adds a triangle that faces the way that its corners do, unless it has no area.
    fn join(&mut self, [first, second, third]: [u32; 3]) {
        let [a, b, c] = [first, second, third].map(|index| self.corners[index as usize]);
        let facing = (b.position - a.position).cross(c.position - a.position);
        if facing.length() > 1e-7 {
            let is_outward = facing.dot(a.normal + b.normal + c.normal) >= 0.0;
            self.triangles.push(if is_outward { [first, second, third] } else { [first, third, second] });
        }
    }

    /// Moves the triangles that face straight up, if there are any, to a part with their own `texture`.
    pub(super) fn take_flat_top(&mut self, texture: Texture) -> Option<Self> {
        let is_level =
            |ends: &mut [u32; 3]| ends.iter().all(|&at| self.corners[at as usize].normal.y > 0.9999);
        let triangles: Vec<_> = self.triangles.extract_if(.., is_level).collect();
        (!triangles.is_empty()).then(|| Self {
            corners: self.corners.clone(),
            triangles,
            ..Self::of(texture)
        })
    }

    pub(super) fn two_sided(self) -> Self {
        Self { is_two_sided: true, ..self }
    }
}
