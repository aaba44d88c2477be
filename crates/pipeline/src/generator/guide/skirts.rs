//! What falls from a crest to the plain: its skirt, its spurs, the ridges beside it and its foothills.

use std::f32::consts::TAU;

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Grid, Pin, Seed, lerp, smoothstep, vectorised};

use crate::generator::canvas::{Canvas, smooth_noise};
use crate::generator::country::SkirtProfile;
use crate::generator::line::Line;
use crate::generator::stamp;

const SPUR_SPACING_CELLS: usize = 30;
/// The blur that spreads a range into its foothills, against its skirt.
const FOOTHILL_SKIRTS: f32 = 0.46;
/// They fade out between these shares of the relief, or they would reach all over the map.
const FOOTHILLS_END: [f32; 2] = [0.012, 0.05];
/// They stay under this share of a height that was set on a ridge, out to about this far from it.
const UNDER_PASS: f32 = 0.6;
const PASS_CELLS: f32 = 45.0;
/// The most that bays take from a mesa's radius or headlands add to it, as a share, and their two widths.
const BAYS: f32 = 0.33;
const BAY_SAMPLES: [usize; 2] = [4, 2];

/// A round hill.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub(super) position: Vec2,
    pub(super) rise_m: f32,
    pub(super) radius_cells: f32,
    pub(super) has_foothills: bool,
}

/// Spreads the ranges that have no width of their own over the plain around them. `passes` are rises that were set.
pub(super) fn add_foothills(
    rise_m: &mut Field,
    cones: &[Cone],
    passes: impl Iterator<Item = Pin>,
    canvas: &Canvas,
) {
    let (free, scale): (Vec<_>, _) =
        (cones.iter().copied().filter(|cone| cone.has_foothills).collect(), canvas.quarter_scale());
    if free.is_empty() || canvas.country.foothills == 0.0 {
        return;
    }
    let free_m = if free.len() == cones.len() { rise_m.clone() } else { envelope(&free, canvas) };
    let top_m = canvas.relief_m * (1.0 - canvas.country.plain);
    let mut raised_m = free_m.blurred(FOOTHILL_SKIRTS * canvas.country.skirt_cells * scale.x);
    raised_m.update(rise_m, |spread_m, rise_m| {
        let fading = smoothstep(FOOTHILLS_END[0] * top_m, FOOTHILLS_END[1] * top_m, spread_m);
        rise_m + canvas.country.foothills * fading * spread_m * concave(rise_m / top_m)
    });
    let radius = PASS_CELLS * scale.x;
    for pass in passes.step_by(4) {
        stamp::disc(&mut raised_m, pass.position * scale, radius, |raised_m, distance| {
            *raised_m = lerp(
                raised_m.min(UNDER_PASS * pass.value),
                *raised_m,
                smoothstep(0.5 * radius, radius, distance),
            );
        });
    }
    rise_m.update(&raised_m, f32::max);
}

/// Where spurs leave a line, and which way: from both sides of a ridge, and all round a peak.
pub(super) fn spur_roots(line: &Line, cones: &[Cone]) -> Vec<(Cone, Vec2, Seed)> {
    if line.kind == StrokeKind::Peak {
        let seed = line.seed.named("spurs").nth(0);
        let heading = |spur: u64| Vec2::from_angle(TAU * (seed.uniform() + spur as f32 / 5.0));
        return (0..5).map(|spur| (cones[0], heading(spur), seed.nth(spur))).collect();
    }
    let mut roots = Vec::new();
    let along = |from: usize, to: usize| {
        (cones[to.min(cones.len() - 1)].position - cones[from].position).normalize_or(Vec2::X)
    };
    for (count, start) in (0..cones.len()).step_by(SPUR_SPACING_CELLS / 2).enumerate() {
        let seed = line.seed.named("spurs").nth(count as u64);
        let index = start + (seed.uniform() * 0.6 * SPUR_SPACING_CELLS as f32) as usize;
        if let Some(&cone) = cones.get(index) {
            let side = if count % 2 == 0 { 1.0 } else { -1.0 };
            roots.push((cone, side * along(index.saturating_sub(6), index + 6).perp(), seed));
        }
    }
    let last = cones.len() - 1;
    roots.push((cones[0], -along(0, 8), line.seed.named("first end")));
    roots.push((cones[last], along(last.saturating_sub(8), last), line.seed.named("last end")));
    roots
}

/// The broken ridges that run beside those of `line`, whose skirts are `cones`, in a range that is seen from afar.
pub(super) fn folds(line: &Line, cones: &[Cone], canvas: &Canvas) -> impl Iterator<Item = Cone> {
    /// How far out each lies, in skirts, and how high it stands.
    const FOLDS: [(f32, f32); 3] = [(0.28, 0.86), (0.56, 0.6), (0.86, 0.34)];
    const LENGTH_CELLS: f32 = 70.0;
    let (folding, waves) = (canvas.country.folding, line.seed.named("folds").waves());
    let count = if folding > 0.0 && line.kind == StrokeKind::Ridge { cones.len() } else { 0 };
    (0..count).flat_map(|index| [-1.0, 1.0].map(|side| FOLDS.map(|fold| (index, side, fold)))).flatten().map(
        move |(index, side, (skirts, height))| {
            let [before, after] =
                [index.saturating_sub(12), (index + 12).min(cones.len() - 1)].map(|at| cones[at].position);
            let [aside, gate] = [0.0, 31.0].map(|track| {
                waves.at(Vec2::new(index as f32, 400.0 * side * skirts + track), LENGTH_CELLS, 2)
            });
            let root = cones[index];
            Cone {
                position: root.position
                    + side
                        * (after - before).normalize_or_zero().perp()
                        * root.radius_cells
                        * (skirts + 0.07 * aside),
                rise_m: root.rise_m * height * folding * smoothstep(-1.8, 0.4, gate),
                radius_cells: 0.36 * root.radius_cells,
                ..root
            }
        },
    )
}

/// A lesser crest that winds down from `root`, a cone to each cell.
pub(super) fn spur(
    root: Cone,
    heading: Vec2,
    length_in_skirts: f32,
    seed: Seed,
) -> impl Iterator<Item = Cone> {
    let length_cells =
        root.radius_cells * length_in_skirts * lerp(0.55, 1.25, seed.named("length").uniform());
    let (waves, lean) = (seed.waves(), 0.9 * (seed.named("lean").uniform() - 0.5));
    let mut position = root.position;
    (1..length_cells as usize).map(move |step| {
        let [bend, knoll] = [0.0, 99.0].map(|track| waves.at(Vec2::new(step as f32, track), 40.0, 2));
        position += Vec2::from_angle(lean + 0.4 * bend).rotate(heading);
        let gone = step as f32 / length_cells;
        let height = (1.0 - gone) * (1.0 + 0.2 * gone * knoll);
        let radius_cells = (0.7 * root.radius_cells * height.sqrt()).max(12.0);
        Cone { position, rise_m: root.rise_m * height, radius_cells, ..root }
    })
}

/// The highest of `cones` at each sample, at a quarter of the canvas's size.
pub(super) fn envelope(cones: &[Cone], canvas: &Canvas) -> Field {
    let (size, scale) = (canvas.quarter_size(), canvas.quarter_scale());
    // One cone for every few cells looks the same as all of them, and bounds the work.
    let mut tallest = Grid::filled(size.map(|samples| 2 * samples), None);
    for cone in cones {
        let cell = tallest.cell_at(2.0 * cone.position * scale);
        if tallest[cell].is_none_or(|known: &Cone| known.rise_m < cone.rise_m) {
            tallest[cell] = Some(cone);
        }
    }
    // With a loop of its own for each profile, it vectorises.
    let stamped = |cones: &[Cone]| match canvas.country.profile {
        SkirtProfile::Concave => highest(cones, canvas, concave),
        SkirtProfile::Rounded { top } => highest(cones, canvas, |distance| smoothstep(1.0, top, distance)),
        SkirtProfile::Fan => {
            highest(cones, canvas, |distance| 0.3 * concave(distance) + 0.7 * (1.0 - 2.4 * distance).max(0.0))
        }
    };
    let cones: Vec<_> = tallest.into_cells().into_iter().flatten().copied().collect();
    let (north, south) = cones.split_at(cones.len() / 2);
    let (north_m, south_m) = rayon::join(|| stamped(north), || stamped(south));
    north_m.zip(&south_m, f32::max)
}

/// `profile` is a cone's height, from 1 at distance 0 to 0 at distance 1.
fn highest(cones: &[Cone], canvas: &Canvas, profile: impl Fn(f32) -> f32 + Copy) -> Field {
    /// A cone adds nothing outside itself, so its rows can be whole blocks, which are each one vector.
    const BLOCK: usize = 8;
    let (size @ [columns, rows], scale) = (canvas.quarter_size(), canvas.quarter_scale());
    let mut highest_m = Field::filled([columns.next_multiple_of(BLOCK), rows], 0.0);
    let (bays, widest) = (bays(canvas, highest_m.size()), (1.0 - BAYS * canvas.country.tableland).recip());
    let eastings: Vec<_> = (0..highest_m.columns()).map(|x| x as f32).collect();
    vectorised(
        #[inline(always)]
        || {
            for &Cone { position, rise_m, radius_cells, .. } in cones {
                let (centre, radius) = (position * scale, radius_cells * scale.x);
                let (across, down) = (
                    stamp::covered(centre.x, widest * radius, columns),
                    stamp::covered(centre.y, widest * radius, rows),
                );
                let blocks = across.start / BLOCK..across.end.div_ceil(BLOCK);
                for y in down {
                    let dy = y as f32 - centre.y;
                    let row = highest_m.row_mut(y).as_chunks_mut::<BLOCK>().0;
                    let [eastings, bays] =
                        [&eastings[..], bays.row(y)].map(|it| &it.as_chunks::<BLOCK>().0[blocks.clone()]);
                    for ((highest_m, eastings), bays) in
                        row[blocks.clone()].iter_mut().zip(eastings).zip(bays)
                    {
                        *highest_m = std::array::from_fn(|x| {
                            let dx = eastings[x] - centre.x;
                            highest_m[x].max(rise_m * profile(bays[x] * (dx * dx + dy * dy).sqrt() / radius))
                        });
                    }
                }
            }
        },
    );
    highest_m.cropped([0, 0], size)
}

/// How many times further from its crest each of `size` samples counts as. A mesa's rim wears back unevenly.
fn bays(canvas: &Canvas, size: [usize; 2]) -> Field {
    let [wide, narrow] =
        BAY_SAMPLES.map(|apart| smooth_noise(canvas.seed.named("mesas").nth(apart as u64), size, apart));
    wide.zip(&narrow, |wide, narrow| {
        1.0 + BAYS * canvas.country.tableland * (0.6 * wide + 0.4 * narrow).clamp(-1.0, 1.0)
    })
}

fn concave(distance: f32) -> f32 {
    (1.0 - distance).max(0.0).powi(2)
}
