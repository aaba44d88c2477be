//! The meshes of the trees.

use glam::{Quat, Vec2, Vec3};
use ridgeline_terrain::{Seed, Species, Texture, lerp, smoothstep};

use super::DETAIL_LEVELS;
use super::part::{Corner, Part, Rim, straight};

/// Things that follow each other at this angle never line up.
const GOLDEN_RAD: f32 = 2.399_963;
/// A trunk starts below the ground, so that it meets a slope on every side.
const ROOT: f32 = -0.06;
const LAST_LEVEL: usize = DETAIL_LEVELS - 1;

pub(super) fn tree(species: Species, level: usize) -> Vec<Part> {
    let upright = |_: f32| Vec3::ZERO;
    let (trunk, crown) = match species {
        Species::Oak => (
            trunk(Texture::Bark, [0.045, 0.02], 0.6, level, upright),
            boughs(Vec3::new(0.52, 0.62, 0.62), 0.24, 0.24, level),
        ),
        Species::Pine => (trunk(Texture::Bark, [0.05, 0.02], 0.6, level, upright), tiers(level)),
        Species::Birch => (
            trunk(Texture::Snow, [0.036, 0.014], 0.8, level, |up| Vec3::X * 0.03 * (7.0 * up).sin()),
            boughs(Vec3::new(1.0, 0.95, 0.8), 0.34, 0.21, level),
        ),
        Species::Palm => {
            let lean = |up: f32| Vec3::X * 0.16 * up * up;
            (trunk(Texture::Bark, [0.03, 0.017], 0.84, level, lean), fronds(lean(0.84).with_y(0.84), level))
        }
    };
    if level == LAST_LEVEL { vec![crown] } else { vec![trunk, crown] }
}

/// The `radii` are at its foot and at its `top`, and `lean` moves it aside at each height.
fn trunk(texture: Texture, radii: [f32; 2], top: f32, level: usize, lean: impl Fn(f32) -> Vec3) -> Part {
    let is_bent = lean(top) != Vec3::ZERO;
    let (mut part, rings) = (Part::of(texture), if is_bent { [22, 4, 2, 1][level] } else { 1 });
    let rim = |ring: usize| -> Rim {
        let share = ring as f32 / rings as f32;
        [Vec2::new(lerp(radii[0], radii[1], share.sqrt()), lerp(ROOT, top, share)), Vec2::X]
    };
    part.lathe(&(0..=rings).map(rim).collect::<Vec<_>>(), [7, 4, 3, 3][level], |corner| {
        // Dark scars cross a birch's white bark.
        let place = Seed::new(corner.position.y.to_bits().into()).nth((corner.position.x > 0.0).into());
        let is_scar = level == 0 && place.uniform() < 0.22;
        let tint = if texture != Texture::Snow {
            1.0
        } else if is_scar {
            0.06
        } else {
            0.75
        };
        Corner { position: corner.position + lean(corner.position.y), tint: Vec3::splat(tint), ..corner }
    });
    part
}

fn leaves(level: usize) -> Part {
    Part { is_leafy: level < LAST_LEVEL, ..Part::of(Texture::Branch) }
}

/// Clumps of `radius` over an egg that runs from `bottom` to the top.
fn boughs(tint: Vec3, bottom: f32, radius: f32, level: usize) -> Part {
    let (mut part, half) = (leaves(level), Vec3::new(0.5, (1.0 - bottom) / 2.0, 0.5));
    let middle = Vec3::Y * (bottom + half.y);
    let mut clump = |centre: Vec3, radius: f32, facets: [usize; 2]| {
        part.ball(Vec2::new(radius, 2.0 * radius * half.y), facets, |corner| {
            let position = middle + centre + corner.position;
            // It is lit as part of the whole crown, and is darker toward the inside and the underside.
            let outward = (position - middle) / half;
            let shade = lerp(0.4, 1.0, smoothstep(0.2, 1.2, outward.length() + 0.3 * outward.y));
            let normal = (corner.normal + 0.6 * outward).normalize_or(corner.normal);
            Corner { position, normal, tint: tint * shade, ..corner }
        });
    };
    let (count, facets) = [(15, [7, 4]), (9, [5, 3]), (0, [6, 4]), (0, [4, 2])][level];
    clump(Vec3::ZERO, if count == 0 { 0.5 } else { 0.36 }, facets);
    for index in 0..count {
        let (up, chance) = (lerp(1.0, -0.75, index as f32 / (count - 1) as f32), Seed::new(index).uniform());
        let way =
            Quat::from_rotation_y(GOLDEN_RAD * index as f32) * Vec3::new((1.0 - up * up).sqrt(), up, 0.0);
        let radius = radius * lerp(0.8, 1.1, chance) * if level == 0 { 0.9 } else { 1.1 };
        clump(way * half * (1.0 - 2.0 * radius), radius, facets);
    }
    part
}

/// A conifer's skirts, each with boughs of two lengths.
fn tiers(level: usize) -> Part {
    const TINT: Vec3 = Vec3::new(0.29, 0.41, 0.56);
    let (mut part, (count, sides)) = (leaves(level), [(9, 14), (6, 8), (3, 5), (1, 4)][level]);
    for tier in 0..count {
        let share = tier as f32 / count as f32;
        let (hem, radius) = (lerp(0.13, 1.0, share), 0.5 * (1.0 - share).powf(0.9));
        let top = (hem + 2.0 / count as f32).min(1.0);
        part.lathe(&straight([radius, hem], [0.0, top]), sides, |corner| {
            let is_short = level < 2 && (corner.across.x * sides as f32).round() % 2.0 == 1.0;
            let (reach, is_hem) = (if is_short { 0.68 } else { 1.0 }, corner.across.y > 0.5);
            let turn = Quat::from_rotation_y(GOLDEN_RAD * tier as f32);
            let lift = if is_short && is_hem { 0.025 } else { 0.0 };
            let shade = if is_hem || top == 1.0 { reach } else { 0.45 };
            Corner {
                position: turn * (corner.position * Vec3::new(reach, 1.0, reach) + Vec3::Y * lift),
                normal: turn * (corner.normal + Vec3::Y).normalize(),
                tint: TINT * shade,
                ..corner
            }
        });
    }
    if level == 0 { part.two_sided() } else { part }
}

/// A palm's head. Each frond rises and then droops, and is folded along its rib.
fn fronds(heart: Vec3, level: usize) -> Part {
    const TINT: Vec3 = Vec3::new(0.72, 0.8, 0.6);
    let (mut part, (count, steps)) = (Part::of(Texture::Branch), [(18, 19), (12, 4), (7, 2), (3, 2)][level]);
    for frond in 0..count {
        let (turn, age) = (Quat::from_rotation_y(GOLDEN_RAD * frond as f32), frond as f32 / count as f32);
        part.sheet([3, steps + 1], |column, row| {
            let (aside, along) = (column as f32 - 1.0, row as f32 / steps as f32);
            let is_notch = level == 0 && row % 2 == 0;
            let width = [0.08, 0.06, 0.09, 0.2][level]
                * (0.25 + 3.0 * along * (1.0 - along))
                * if is_notch { 0.15 } else { 1.0 };
            let rise = lerp(0.36, 0.03, age) * along - 0.21 * along * along - 0.45 * width * aside.abs();
            let reach = lerp(0.3, 0.46, (3.0 * age).min(1.0)) * along;
            Corner {
                position: heart + turn * Vec3::new(reach, rise, width * aside),
                normal: turn * Vec3::new(0.4 * along, 1.0, 0.4 * aside).normalize(),
                across: Vec2::new(0.5 + 0.5 * aside, along),
                spans: [0.15 * Vec3::Z, 0.5 * Vec3::X],
                tint: TINT * lerp(1.0, 0.65, age),
            }
        });
    }
    part.two_sided()
}
