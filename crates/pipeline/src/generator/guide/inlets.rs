//! The headlands and the arms of lakes. Valleys grow on from the arms, which so look drowned.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Grid, Seed, line_length, signed_area, smoothstep};

use crate::generator::canvas::Canvas;
use crate::generator::line::Line;
use crate::generator::stamp;

/// Headlands reach in by this share of a lake's breadth, up to the next, and are about the last apart.
const HEADLAND_SHARE: f32 = 0.45;
const LONGEST_HEADLAND_CELLS: f32 = 8.0;
const HEADLAND_SPACING_CELLS: f32 = 50.0;
/// Their way is taken across this many knots to either side.
const HEADLAND_KNOTS: usize = 8;
/// Each stretch of this many knots of shore has an arm.
const STRETCH_KNOTS: usize = 24;
/// None is longer than this, or than its lake is broad. Most are much shorter.
const LONGEST_CELLS: f32 = 16.0;
/// Half the width at its head, and what that gains with the square of the cells from there.
const HEAD_CELLS: f32 = 1.2;
const FLARE: f32 = 0.016;
/// How far its heading swings, and over what length.
const SWING: f32 = 0.45;
const BEND_CELLS: f32 = 22.0;
/// It stops this far short of any other stroke or level, which it would drown.
const CLEARANCE_CELLS: f32 = 10.0;

/// A lake that was drawn as a loop, and what its cells hold.
pub(super) struct Lake<T> {
    pub(super) shore: Vec<Vec2>,
    pub(super) flat: T,
    pub(super) seed: Seed,
}

/// The loop `shore`, pushed inward here and there. Pushed outward, it might meet other water.
pub(super) fn with_headlands(shore: &[Vec2], canvas: &Canvas) -> Vec<Vec2> {
    let (waves, count) = (canvas.seed.named("headlands").waves(), shore.len());
    let reach_cells =
        (HEADLAND_SHARE * signed_breadth_cells(shore)).clamp(-LONGEST_HEADLAND_CELLS, LONGEST_HEADLAND_CELLS);
    let pushed = |(index, &position): (usize, &Vec2)| {
        let along =
            shore[(index + HEADLAND_KNOTS) % count] - shore[(index + (count - 1) * HEADLAND_KNOTS) % count];
        let share = smoothstep(-0.3, 1.8, waves.at(position - canvas.origin(), HEADLAND_SPACING_CELLS, 2));
        position + share * reach_cells * along.normalize_or_zero().perp()
    };
    shore.iter().enumerate().map(pushed).collect()
}

/// The radius of a round loop, and the width of a long one. Its sign says which way the loop turns.
fn signed_breadth_cells(shore: &[Vec2]) -> f32 {
    2.0 * signed_area(shore) / line_length(shore)
}

/// Paints the arms of `lakes` onto `flats`, clear of the rest of `lines`.
pub(super) fn grow<T: Copy + PartialEq>(
    flats: &mut Grid<Option<T>>,
    lakes: &[Lake<T>],
    lines: &[Line],
    canvas: &Canvas,
) {
    let (scale, bends) = (canvas.quarter_scale(), canvas.seed.named("inlets").waves());
    let others = lines.iter().filter(|line| line.kind != StrokeKind::Lake).flat_map(Line::positions);
    let clearance_samples = CLEARANCE_CELLS * scale.x;
    let to_others = canvas.quarter_distances(others, clearance_samples.ceil() as usize);
    for &Lake { ref shore, flat, seed } in lakes {
        let breadth_cells = signed_breadth_cells(shore);
        let longest_cells = breadth_cells.abs().min(LONGEST_CELLS);
        for (index, stretch) in (0..).zip(shore.as_chunks::<STRETCH_KNOTS>().0) {
            let (seed, along) = (seed.named("inlets").nth(index), stretch[STRETCH_KNOTS - 1] - stretch[0]);
            let outward = -breadth_cells.signum() * along.normalize_or_zero().perp();
            let length_cells = longest_cells * seed.nth(0).uniform().powf(1.3);
            let mut position = stretch[seed.nth(1).below(STRETCH_KNOTS)];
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
                let half_width_cells = HEAD_CELLS + FLARE * (length_cells - step as f32).powi(2);
                stamp::disc(flats, position, half_width_cells, |it, _| *it = Some(flat));
            }
        }
    }
}
