//! Coast strokes: which side is sea, and how the land meets it.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Grid, signed_area, smoothstep};

use super::shore::Shore;
use super::{Kept, STEEPEST_CLIMB_CELLS};
use crate::generator::canvas::Canvas;
use crate::generator::line::Line;
use crate::generator::stamp;

/// The depth of the open sea, as a share of the relief.
const DEPTH: f32 = 0.06;
/// In the sea, a loop of up to this many knots makes an island of at least this radius, which is the least that the cells show.
const SKERRY_KNOTS: usize = 24;
const SKERRY_CELLS: f32 = 2.0;
/// A line whose ends are both within this share of the map from its edge divides it into land and sea.
const EDGE: f32 = 0.08;
/// Anything smaller, as a share of the map or in cells, is a slip of the hand, and makes no sea.
const SMALLEST_SIDE: f32 = 0.02;
const SMALLEST_ISLAND_CELLS: usize = 12;

/// Lowers `heights_m` to the shore of the `land` and below, and returns that shore.
pub(super) fn flood(
    heights_m: &mut Field,
    land: &Grid<bool>,
    lines: &[Line],
    canvas: &Canvas,
    kept: Option<&Kept>,
) -> Shore {
    let mut shore = Shore::of(land, lines, canvas);
    for middle in skerries(lines, canvas, kept) {
        stamp::disc(&mut shore.inland_cells, middle, 2.0 * SKERRY_CELLS, |inland_cells, distance| {
            *inland_cells = inland_cells.max(SKERRY_CELLS - distance);
        });
    }
    // A continent's coastal plain is a few cells wide, where a small map's is a few dozen.
    let plain_cells = 34.0 * (canvas.step_m / canvas.cell_m).sqrt();
    heights_m.update(&shore.inland_cells, |height_m, inland_cells| {
        let above_sea_m = if inland_cells > 0.0 {
            let steepest_m = canvas.relief_m * inland_cells / STEEPEST_CLIMB_CELLS;
            let lowland_m = (height_m - canvas.sea_level_m).min(0.12 * canvas.relief_m);
            let eased_m = height_m
                - canvas.sea_level_m
                - lowland_m * (1.0 - smoothstep(-0.18 * plain_cells, plain_cells, inland_cells));
            eased_m.min(steepest_m)
        } else {
            -DEPTH * canvas.relief_m * (1.0 - (inland_cells / 16.0).exp())
        };
        canvas.sea_level_m + above_sea_m
    });
    shore
}

/// The middle of each loop of coast that lies in the sea, and is so small that a ragged shore might leave nothing of it.
fn skerries(lines: &[Line], canvas: &Canvas, kept: Option<&Kept>) -> Vec<Vec2> {
    let is_small = |line: &&Line| {
        line.kind == StrokeKind::Coast
            && (3..=SKERRY_KNOTS).contains(&line.knots.len())
            && stamp::comes_back(&line.positions().collect::<Vec<_>>())
    };
    let middle = |line: &Line| line.positions().sum::<Vec2>() / line.knots.len() as f32;
    let mut middles: Vec<_> = lines.iter().filter(is_small).map(middle).collect();
    if !middles.is_empty() {
        let land = land_within(lines, |line| !is_small(&line), canvas, kept);
        middles.retain(|&middle| land.as_ref().is_some_and(|land| !land[land.cell_at(middle)]));
    }
    middles
}

/// The land inside the coasts of `lines`, if there are any.
pub(super) fn land(lines: &[Line], canvas: &Canvas, kept: Option<&Kept>) -> Option<Grid<bool>> {
    let mut land = land_within(lines, |_| true, canvas, kept)?;
    for middle in skerries(lines, canvas, kept) {
        stamp::disc(&mut land, middle, SKERRY_CELLS, |is_land, _| *is_land = true);
    }
    Some(land)
}

/// The land inside those coasts of `lines` that count.
fn land_within(
    lines: &[Line],
    counts: impl Fn(&Line) -> bool,
    canvas: &Canvas,
    kept: Option<&Kept>,
) -> Option<Grid<bool>> {
    let is_coast = |line: &&Line| line.kind == StrokeKind::Coast;
    let count = |region: &Grid<bool>| region.cells().iter().filter(|&&inside| inside).count();
    let (mut land, mut outlines) = (None::<Grid<bool>>, Vec::new());
    for coast in lines
        .iter()
        .filter(|line| is_coast(line) && counts(line))
        .map(|line| line.positions().collect::<Vec<_>>())
    {
        // The sketch's own edges count, so that a shore runs on when the map is extended.
        let (origin, span) = (canvas.origin(), canvas.own_span());
        let at_edge =
            |end: Vec2| (end - origin).min(origin + span - end).min_element() < EDGE * span.min_element();
        if stamp::is_loop(&coast) || !at_edge(coast[0]) || !at_edge(coast[coast.len() - 1]) {
            // A whole island may lie off the map, and leave it all sea.
            let on_map_cells = count(&stamp::enclosed(canvas.size, &coast));
            outlines.push((
                if stamp::is_loop(&coast) {
                    on_map_cells.max(signed_area(&coast).abs() as usize)
                } else {
                    on_map_cells
                },
                coast,
            ));
            continue;
        }
        let side = stamp::enclosed(canvas.size, &closed_round_the_border(&coast, canvas));
        let share = count(&side) as f32 / side.cells().len() as f32;
        if share.min(1.0 - share) > SMALLEST_SIDE {
            let ink = lines.iter().filter(|line| !is_coast(line)).flat_map(Line::positions);
            let votes: i64 = ink.map(|position| if side[side.cell_at(position)] { 1 } else { -1 }).sum();
            let was_land = kept.and_then(|kept| kept.is_land(&side, canvas.sea_level_m));
            let is_land = was_land.unwrap_or(if votes == 0 { share > 0.5 } else { votes > 0 });
            land.get_or_insert_with(|| Grid::filled(canvas.size, true))
                .update(&side, |was, side| was && side == is_land);
        }
    }
    // An outline that is still being drawn is closed with a straight line, so the island grows under the hand.
    outlines.retain(|&(cells, _)| cells >= SMALLEST_ISLAND_CELLS);
    outlines.sort_by_key(|&(cells, _)| std::cmp::Reverse(cells));
    for (_, outline) in outlines {
        let land = land.get_or_insert_with(|| Grid::filled(canvas.size, false));
        let is_inland_sea = outline.iter().all(|&position| land[land.cell_at(position)]);
        land.update(
            &stamp::enclosed(canvas.size, &outline),
            |was, inside| if inside { !is_inland_sea } else { was },
        );
    }
    land
}

/// `shore`, run straight out to the nearest edges and joined up outside the map.
fn closed_round_the_border(shore: &[Vec2], canvas: &Canvas) -> Vec<Vec2> {
    let (centre, far_cells) = (canvas.cells_at(Vec2::splat(0.5)), 4.0 * canvas.span().max_element());
    let beyond_edge = |end: Vec2| {
        let (inset, outward) = (canvas.own_span() / 2.0 - (end - centre).abs(), (end - centre).signum());
        end + far_cells * outward * if inset.x < inset.y { Vec2::X } else { Vec2::Y }
    };
    let (from, to) = (beyond_edge(shore[shore.len() - 1]) - centre, beyond_edge(shore[0]) - centre);
    let arc =
        (0..=8).map(|step| centre + Vec2::from_angle(from.angle_to(to) * step as f32 / 8.0).rotate(from));
    shore.iter().copied().chain(arc).chain([centre + to]).collect()
}
