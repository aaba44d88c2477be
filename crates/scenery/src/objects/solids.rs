//! The meshes of the geometric solids, and of a house.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use ridgeline_terrain::Texture;

use super::DETAIL_LEVELS;
use super::part::{Corner, Part, arc, straight};

/// Around anything round, at each level of detail.
const SIDES: [usize; DETAIL_LEVELS] = [48, 16, 8, 4];

/// How far a house's footings reach down, as a share of its height.
const FOOTINGS: f32 = 0.9;

fn raised(corner: Corner) -> Corner {
    Corner { position: corner.position + 0.5 * Vec3::Y, ..corner }
}

pub(super) fn sphere(level: usize) -> Part {
    let mut part = Part::default();
    part.ball(Vec2::splat(0.5), [SIDES[level], SIDES[level] / 2], raised);
    part
}

/// `hole` is a share of its width.
pub(super) fn torus(hole: f32, level: usize) -> Part {
    let (mut part, tube) = (Part::default(), (1.0 - hole) / 4.0);
    let rims = arc(Vec2::X * (0.5 - tube), Vec2::new(tube, 0.5), [-PI, PI], (SIDES[level] / 2).max(3));
    part.lathe(&rims, SIDES[level], raised);
    part
}

/// The widths are the bottom's and the top's.
pub(super) fn conical(widths: [f32; 2], level: usize) -> Part {
    let (mut part, [bottom, top]) = (Part::default(), [[widths[0] / 2.0, 0.0], [widths[1] / 2.0, 1.0]]);
    part.lathe(&straight(bottom, top), SIDES[level], |corner| corner);
    for (rim, cap) in [(bottom, straight([0.0, 0.0], bottom)), (top, straight(top, [0.0, 1.0]))] {
        // An end is textured as the flat thing that it is.
        let flat = |corner: Corner| {
            let across = Vec2::new(corner.position.x, corner.position.z) + 0.5;
            Corner { across, spans: [Vec3::X, Vec3::Z], ..corner }
        };
        if rim[0] > 0.0 {
            part.lathe(&cap, SIDES[level], flat);
        }
    }
    part
}

/// A box whose top is `taper` times as wide as its bottom.
pub(super) fn tapered(taper: f32) -> Part {
    let mut part = Part::default();
    part.block([Vec3::new(-0.5, 0.0, -0.5), Vec3::new(0.5, 1.0, 0.5)], taper, Vec3::ONE);
    part
}

pub(super) fn house(level: usize) -> Vec<Part> {
    /// The walls stand in from the eaves, and end this high.
    const WALL: Vec3 = Vec3::new(0.46, 0.6, 0.43);
    const RIDGE: f32 = 0.96;
    let [mut roof, mut boards, mut stone] = [Texture::Roof, Texture::Bark, Texture::Stone].map(Part::of);
    let mut walls = Part::default();
    walls.block([(-WALL).with_y(0.0), WALL], 1.0, Vec3::ONE);
    for side in [1.0, -1.0] {
        let turned = |[east, up, south]: [f32; 3]| Vec3::new(side * east, up, side * south);
        let eave = RIDGE - (RIDGE - WALL.y) * 0.5 / WALL.z;
        let pitch = [[-0.5, eave, 0.5], [0.5, eave, 0.5], [0.5, RIDGE, 0.0], [-0.5, RIDGE, 0.0]];
        roof.face(&pitch.map(|corner| turned(corner) + 0.01 * Vec3::Y), Vec3::ONE);
        let gable = [[WALL.x, WALL.y, WALL.z], [WALL.x, WALL.y, -WALL.z], [WALL.x, RIDGE, 0.0]];
        boards.face(&gable.map(turned), Vec3::ONE);
    }
    if level < DETAIL_LEVELS - 1 {
        stone.block([(-1.02 * WALL).with_y(-FOOTINGS), (1.02 * WALL).with_y(0.03)], 1.0, Vec3::ONE);
        stone.block([Vec3::new(0.2, 0.7, -0.2), Vec3::new(0.28, 1.0, -0.1)], 1.0, Vec3::ONE);
        boards.block([Vec3::new(-0.07, 0.0, WALL.z), Vec3::new(0.07, 0.28, 0.445)], 1.0, Vec3::splat(0.6));
    }
    if level < 2 {
        add_steps(&mut stone, 1.02 * WALL.z);
    }
    [walls, roof.two_sided(), boards, stone].into_iter().filter(|part| !part.triangles.is_empty()).collect()
}

/// Steps down both ways from the door, along a `wall` that far south. They show as far as the ground falls away.
fn add_steps(stone: &mut Part, wall: f32) {
    const STEPS: usize = 14;
    const RISER: f32 = 0.026;
    const TREAD: f32 = 0.027;
    let (front, nosing) =
        (wall + 0.13, |step: usize| [0.1 + TREAD * step as f32, RISER * (0.5 - step as f32)]);
    for step in 0..STEPS {
        let [east, top] = nosing(step);
        let bottom = if step + 1 < STEPS { top - RISER } else { -FOOTINGS };
        stone.block([Vec3::new(-east, bottom, wall), Vec3::new(east, top, front)], 1.0, Vec3::ONE);
    }
    // One wall before them all, so that its courses line up.
    let ([landing, first], [foot, last]) = (nosing(0), nosing(STEPS - 1));
    let outline = [
        [-foot, -FOOTINGS],
        [foot, -FOOTINGS],
        [foot, last],
        [landing, first],
        [-landing, first],
        [-foot, last],
    ];
    stone.face(&outline.map(|[east, up]| Vec3::new(east, up, front + 0.005)), Vec3::splat(0.7));
}
