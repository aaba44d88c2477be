//! The meshes of roads and bridges, in metres from the map's north-west corner.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Roadway, Texture};

use super::part::{Corner, Part};
use super::tile_m;

/// From the ground up to a road's surface.
const PAVING_M: f32 = 0.12;
/// Of a bridge's walls, above the deck and across.
const PARAPET_M: Vec2 = Vec2::new(0.55, 1.1);
/// From the deck down to the crown of an arch.
const CROWN_M: f32 = 0.9;
/// About how far apart a bridge's piers stand, unless its points are further.
const SPAN_M: f32 = 20.0;
/// The share of each span that is pier.
const PIER: f32 = 0.14;
const ARCH_STEPS: usize = 10;

/// The surface of each road, over its bridges too.
pub fn paving_parts(roads: &[Roadway], surface_m: &dyn Fn(Vec2) -> f32) -> Vec<Part> {
    const COLUMNS: usize = 3;
    let paving = |road: &Roadway| {
        let (mut part, tile_m) = (Part::of(road.texture), tile_m(road.texture));
        // Asphalt has its lines painted on, so it is stretched from edge to edge.
        let repeats =
            Vec2::new(if road.texture == Texture::Road { tile_m } else { road.width_m }, step_m(road))
                / tile_m;
        part.sheet([COLUMNS, road.points_m.len()], |column, row| {
            let (share, [middle_m, along, aside]) =
                (column as f32 / (COLUMNS - 1) as f32, frame(road, row as f32));
            let at_m = middle_m + aside * road.width_m * (share - 0.5);
            let land_m = surface_m(at_m.xz());
            let is_aloft = road.bridges.iter().any(|bridge| bridge.contains(&row));
            Corner {
                position: at_m.with_y(PAVING_M + if is_aloft { at_m.y.max(land_m) } else { land_m }),
                normal: aside.cross(along).normalize_or(Vec3::Y),
                across: Vec2::new(share, row as f32) * repeats,
                spans: [Vec3::X * tile_m; 2],
                tint: Vec3::ONE,
            }
        });
        part
    };
    roads.iter().map(paving).filter(|part| !part.triangles.is_empty()).collect()
}

/// Stone arches under each bridge, with a wall along each side.
pub fn bridge_parts(roads: &[Roadway], surface_m: &dyn Fn(Vec2) -> f32) -> Vec<Part> {
    let bridges = roads.iter().flat_map(|road| road.bridges.iter().map(move |span| (road, span)));
    bridges.map(|(road, span)| bridge(road, [*span.start(), *span.end()], surface_m)).collect()
}

fn bridge(road: &Roadway, [first, last]: [usize; 2], surface_m: &dyn Fn(Vec2) -> f32) -> Part {
    let (mut part, tile_m, steps) = (Part::of(Texture::Stone), tile_m(Texture::Stone), (last - first) as f32);
    let length_m = steps * step_m(road);
    let arches = (length_m / SPAN_M).min(steps / 4.0).round().max(1.0);
    // Across each arch: the middle of a pier, its face, the curve, and the face of the next.
    let cuts: Vec<_> = (0..=arches as usize * (ARCH_STEPS + 2))
        .map(|cut| {
            let (arch, step) = (cut / (ARCH_STEPS + 2), cut % (ARCH_STEPS + 2));
            let way =
                Vec2::from_angle(std::f32::consts::PI * step.saturating_sub(1) as f32 / ARCH_STEPS as f32);
            let within = if step == 0 { 0.0 } else { 0.5 - 0.5 * (1.0 - PIER) * way.x };
            let share = (arch as f32 + within) / arches;
            let [deck_m, along, aside] = frame(road, first as f32 + share * steps);
            let to_ground_m = (deck_m.y - surface_m(deck_m.xz())).max(0.0) + 2.5;
            let curve_m = CROWN_M + (1.0 - way.y) * (0.45 * length_m / arches).min(to_ground_m);
            let is_pier = step <= 1 || step == ARCH_STEPS + 1;
            (share * length_m, [deck_m, along, aside], if is_pier { to_ground_m } else { curve_m })
        })
        .collect();

    let (inner_m, outer_m) = (road.width_m / 2.0, road.width_m / 2.0 + PARAPET_M.x);
    // Round the cross-section from the inside of one wall, over it and under the arch, to that of the other.
    let section = |depth_m: f32| {
        let half = [[inner_m, -0.3], [inner_m, PARAPET_M.y], [outer_m, PARAPET_M.y], [outer_m, -depth_m]];
        let mirrored = half.into_iter().rev().map(|[aside_m, up_m]| [-aside_m, up_m]);
        half.into_iter().chain(mirrored).map(Vec2::from).collect::<Vec<_>>()
    };
    for (side, &[from_m, to_m]) in section(1.0).array_windows().enumerate() {
        let outward = (to_m - from_m).perp().normalize();
        part.sheet([2, cuts.len()], |end, cut| {
            let (along_m, [deck_m, _, aside], depth_m) = cuts[cut];
            let at_m = section(depth_m)[side + end];
            let position = deck_m + aside * at_m.x + Vec3::Y * at_m.y;
            // The underside turns upright at a pier, and there faces along the road.
            let deepening_m = cuts[(cut + 1).min(cuts.len() - 1)].2 - cuts[cut.saturating_sub(1)].2;
            let forward =
                if outward.y < 0.0 { -deepening_m.clamp(-2.0, 2.0) * cuts[cut].1[1] } else { Vec3::ZERO };
            Corner {
                position,
                normal: (aside * outward.x + Vec3::Y * outward.y + forward).normalize_or(Vec3::Y),
                across: Vec2::new(along_m, if outward.y == 0.0 { -position.y } else { at_m.x }) / tile_m,
                spans: [Vec3::X * tile_m; 2],
                tint: Vec3::ONE,
            }
        });
    }
    for (cut, outward) in [(0, -1.0), (cuts.len() - 1, 1.0)] {
        let (_, [deck_m, _, aside], depth_m) = cuts[cut];
        for wall in section(depth_m).chunks(4) {
            let sides_m = [wall[1].x, wall[2].x];
            let [left_m, right_m] =
                [sides_m[0].max(sides_m[1]), sides_m[0].min(sides_m[1])].map(|at_m| deck_m + aside * at_m);
            let [left_m, right_m] = if outward > 0.0 { [left_m, right_m] } else { [right_m, left_m] };
            let [below_m, above_m] = [-depth_m, PARAPET_M.y].map(|up_m| Vec3::Y * up_m);
            part.face(&[left_m + below_m, right_m + below_m, right_m + above_m, left_m + above_m], Vec3::ONE);
        }
    }
    part
}

fn step_m(road: &Roadway) -> f32 {
    road.points_m[0].xz().distance(road.points_m[1].xz())
}

/// The middle of a road `index` points from its start, the way ahead, and the level way to its right.
fn frame(Roadway { points_m, .. }: &Roadway, index: f32) -> [Vec3; 3] {
    let at_m = |index: f32| {
        let before = (index as usize).min(points_m.len() - 2);
        points_m[before].lerp(points_m[before + 1], (index - before as f32).clamp(0.0, 1.0))
    };
    let along = (at_m(index + 1.0) - at_m(index - 1.0)).normalize_or(Vec3::X);
    [at_m(index), along, along.cross(Vec3::Y).normalize_or(Vec3::Z)]
}
