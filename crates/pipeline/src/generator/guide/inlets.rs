//! The arms of lakes. Valleys then grow on from their heads, so they look drowned.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Grid, Seed, line_length, signed_area};

use super::Flat;
use crate::generator::canvas::Canvas;
use crate::generator::line::Line;
use crate::generator::stamp;

/// A shore has one in each square of this side in which it has this many knots. The squares are fixed to the map, so
/// moving one part of a shore moves no arm elsewhere.
const SQUARE_CELLS: f32 = 21.0;
const FEWEST_KNOTS: usize = 9;
/// None is longer than this, or than its lake is broad.
const LONGEST_CELLS: f32 = 15.0;
/// Half the width at its head, and what that gains with each cell from there.
const HEAD_CELLS: f32 = 1.7;
const FLARE: f32 = 0.17;
/// The spread of the log of that width, in coves of this length.
const COVES: f32 = 0.28;
const COVE_CELLS: f32 = 11.0;
/// How far its heading swings, and over what length.
const SWING: f32 = 0.6;
const BEND_CELLS: f32 = 34.0;
/// It stops this far short of any other stroke or level, which it would drown.
const CLEARANCE_CELLS: f32 = 10.0;

/// Paints the arms of `lakes` onto `flats`, clear of the rest of `lines`. Each has its loop of shore and what its cells hold.
pub(super) fn grow(
    flats: &mut Grid<Option<Flat>>,
    lakes: &[(Vec<Vec2>, Flat)],
    lines: &[Line],
    canvas: &Canvas,
) {
    let (scale, seed) = (canvas.quarter_scale(), canvas.seed.named("inlets"));
    let others = lines.iter().filter(|line| line.kind != StrokeKind::Lake).flat_map(Line::positions);
    let (clearance_samples, bends) = (CLEARANCE_CELLS * scale.x, seed.waves());
    let to_others = canvas.quarter_distances(others, clearance_samples.ceil() as usize);
    let square = |position: Vec2| {
        ((position - canvas.origin()) / SQUARE_CELLS).floor().to_array().map(|at| at as i64 as u64)
    };
    for &(ref shore, flat) in lakes {
        let area_cells = signed_area(shore);
        let longest_cells = (2.0 * area_cells.abs() / line_length(shore)).min(LONGEST_CELLS);
        for stretch in shore.chunk_by(|&a, &b| square(a) == square(b)).filter(|it| it.len() >= FEWEST_KNOTS) {
            let (mut position, along) = (stretch[stretch.len() / 2], stretch[stretch.len() - 1] - stretch[0]);
            let outward = -area_cells.signum() * along.normalize_or_zero().perp();
            let chance = square(position).into_iter().fold(seed, Seed::nth).uniform();
            let length_cells = longest_cells * chance;
            for step in 0..length_cells as usize {
                let swing = SWING * bends.at(position - canvas.origin(), BEND_CELLS, 1);
                position += Vec2::from_angle(swing).rotate(outward);
                let mut is_clear = to_others.sample(position * scale) >= clearance_samples;
                stamp::disc(flats, position, CLEARANCE_CELLS, |it, _| {
                    is_clear &= it.is_none_or(|it| it == flat)
                });
                if !is_clear {
                    break;
                }
                let cove = bends.at(position - canvas.origin(), COVE_CELLS, 1).min(1.5);
                let half_width_cells =
                    (HEAD_CELLS + FLARE * (length_cells - step as f32)) * (COVES * cove).exp();
                stamp::disc(flats, position, half_width_cells, |it, _| *it = Some(flat));
            }
        }
    }
}
