//! The arms of a lake. Valleys then grow on from their heads, so they look drowned.

use glam::Vec2;
use ridgeline_terrain::{lerp, line_length, signed_area};

use crate::generator::canvas::Canvas;
use crate::generator::line::Line;

/// Each stretch of this much shore has one.
const STRETCH_CELLS: f32 = 24.0;
/// The longest is this share of the lake's breadth, up to the next.
const LENGTH: f32 = 1.0;
const LONGEST_CELLS: f32 = 16.0;
/// Half the width at its head, and what that gains with the square of the cells from there.
const HEAD_CELLS: f32 = 1.2;
const FLARE: f32 = 0.012;
/// How far its heading swings, and over what length.
const SWING: f32 = 0.45;
const BEND_CELLS: f32 = 22.0;
/// It stops this far short of any other stroke, which it would drown.
const CLEARANCE_CELLS: f32 = 10.0;

/// The middle and the half-width of each cell's length of the arms of `lake`, whose `shore` is a loop.
pub(super) fn inlets(lake: &Line, shore: &[Vec2], lines: &[Line], canvas: &Canvas) -> Vec<(Vec2, f32)> {
    let (area_cells, scale) = (signed_area(shore), canvas.quarter_scale());
    let longest_cells = (LENGTH * 2.0 * area_cells.abs() / line_length(shore)).min(LONGEST_CELLS);
    let others = lines.iter().filter(|line| !std::ptr::eq(*line, lake)).flat_map(Line::positions);
    let to_others = canvas.quarter_distances(others, CLEARANCE_CELLS as usize);
    let (bends, stretch) = (canvas.seed.named("inlets").waves(), (STRETCH_CELLS / lake.spacing_cells).ceil());
    let mut discs = Vec::new();
    for (count, stretch) in (0..).zip(shore.chunks_exact(stretch as usize)) {
        let seed = lake.seed.named("inlets").nth(count);
        let outward =
            -area_cells.signum() * (stretch[stretch.len() - 1] - stretch[0]).normalize_or_zero().perp();
        let length_cells = longest_cells * lerp(0.25, 1.0, seed.nth(0).uniform());
        let mut position = stretch[seed.nth(1).below(stretch.len())];
        for step in 0..length_cells as usize {
            position +=
                Vec2::from_angle(SWING * bends.at(position - canvas.origin(), BEND_CELLS, 1)).rotate(outward);
            if to_others.sample(position * scale) < CLEARANCE_CELLS * scale.x {
                break;
            }
            discs.push((position, HEAD_CELLS + FLARE * (length_cells - step as f32).powi(2)));
        }
    }
    discs
}
