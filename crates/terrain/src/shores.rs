//! Level ground and its outline: lakes, basins, and a survey's sea.

use glam::Vec2;

use crate::{Field, Footprint, Grid, Patch, fray, lerp, smoothstep};

/// The outline is where the blurred cover is a half, as it is for the lakes of a terrain.
const OUTLINE_SIGMA_CELLS: f32 = 0.7;
/// How much that cover changes across a cell at the outline.
const COVER_PER_CELL: f32 = 0.55;
/// The cover just outside the outline, and how far below a half a bank may reach.
const BRINK_COVER: f32 = 0.42;
const WIDEST_BANK_COVER: f32 = 0.35;
/// The cover about a cell and a half outside the outline.
const FAINTEST_COVER: f32 = 0.002;
/// Land that a frayed outline takes from the water rises from it at this slope.
const HEADLAND_SLOPE: f32 = 0.02;
/// A survey's lake that has been resampled is level only to this share of its height.
const RESAMPLING_ERROR: f32 = 16.0 * f32::EPSILON;
const FEWEST_SURVEYED_SAMPLES: usize = 50;

type Sample = (usize, usize);

/// The level ground of one map, to be laid again on larger ones.
pub(crate) struct Shores {
    /// The map as it was.
    ground: Patch,
    /// From 0 to 1.
    cover: Field,
    /// On and beside level ground, its height.
    levels_m: Grid<Option<f32>>,
    /// Whether the outline has headlands that are smaller than the cells of that map.
    pub(crate) is_frayed: bool,
}

impl Shores {
    /// Finds the ground that is level for three samples each way, if there is any.
    pub(crate) fn of(ground: &Patch, sea_level_m: f32, is_generated: bool) -> Option<Self> {
        let (heights_m, size) = (&ground.heights_m, ground.footprint.size);
        let tolerance = if is_generated { 0.0 } else { RESAMPLING_ERROR };
        let mut flats = LevelGround::all_in(heights_m, tolerance).peekable();
        flats.peek()?;
        let (mut levels_m, mut is_level) = (Grid::filled(size, None), Grid::filled(size, false));
        for flat in flats.filter(|it| is_generated || it.level_m == sea_level_m || !it.is_terrace(heights_m))
        {
            flat.rim.iter().for_each(|&at| _ = levels_m[at].get_or_insert(flat.level_m));
            flat.inside.iter().for_each(|&at| (levels_m[at], is_level[at]) = (Some(flat.level_m), true));
        }
        is_level.cells().contains(&true).then(|| Self {
            ground: ground.clone(),
            cover: is_level.map(f32::from).blurred(OUTLINE_SIGMA_CELLS),
            levels_m: spread(&levels_m),
            is_frayed: false,
        })
    }

    /// The height of the level ground that a position is in, or at the very edge of.
    pub(crate) fn level_at(&self, position_m: Vec2) -> Option<f32> {
        let at = self.ground.footprint.cells_at(position_m);
        self.levels_m[self.levels_m.cell_at(at)].filter(|_| self.cover.sample(at) >= BRINK_COVER)
    }

    /// A half or more inside the outline, unless none of `footprint` is near one.
    pub(crate) fn cover(&self, footprint: &Footprint) -> Option<Field> {
        let (corner, size) = self.ground.footprint.under(footprint);
        (self.cover.cropped(corner, size).range().1 > 0.0).then(|| {
            let mut cover = self.cover.carried(&self.ground.footprint, footprint);
            if self.is_frayed {
                fray(&mut cover, footprint, self.ground.footprint.cell_m());
            }
            cover
        })
    }

    /// Keeps the land around the outline from sinking under the water, wherever it was above it. `cover` is
    /// [that](Self::cover) of its footprint.
    pub(crate) fn hem(&self, Patch { footprint, heights_m }: &mut Patch, cover: &Field) {
        let (was_m, coarse) = (self.ground.resampled(*footprint).heights_m, self.ground.footprint);
        for (cell, &cover) in
            cover.cells().iter().enumerate().filter(|(_, cover)| (FAINTEST_COVER..0.5).contains(*cover))
        {
            let position_m = footprint.position_m((cell % footprint.size[0], cell / footprint.size[0]));
            if let Some(level_m) = self.levels_m[self.levels_m.cell_at(coarse.cells_at(position_m))] {
                let mut least_m = lerp(level_m, was_m[cell], 0.15).min(was_m[cell]);
                if self.is_frayed {
                    let gained = self.cover.sample(coarse.cells_at(position_m)).min(0.5) - cover;
                    least_m += HEADLAND_SLOPE * coarse.cell_m() * gained.max(0.0) / COVER_PER_CELL;
                }
                let share = smoothstep(FAINTEST_COVER, 8.0 * FAINTEST_COVER, cover);
                heights_m[cell] += share * (least_m - heights_m[cell]).max(0.0);
            }
        }
    }

    /// Levels the ground inside the outline of its `cover`, and eases it down to that level over `bank_cells` outside.
    pub(crate) fn lay(&self, Patch { footprint, heights_m }: &mut Patch, cover: &Field, bank_cells: f32) {
        let bank_cover = (COVER_PER_CELL * bank_cells * footprint.cell_m() / self.ground.footprint.cell_m())
            .min(WIDEST_BANK_COVER);
        for (cell, &cover) in
            cover.cells().iter().enumerate().filter(|(_, cover)| **cover >= 0.5 - bank_cover)
        {
            let position_m = footprint.position_m((cell % footprint.size[0], cell / footprint.size[0]));
            let Some(level_m) =
                self.levels_m[self.levels_m.cell_at(self.ground.footprint.cells_at(position_m))]
            else {
                continue;
            };
            heights_m[cell] = if cover >= 0.5 {
                level_m
            } else {
                lerp(level_m, heights_m[cell], (0.5 - cover) / bank_cover)
            };
        }
    }
}

/// The lakes of a survey whose heights are rounded, where those lie above `lowest`.
pub fn rounded_lakes(heights: &Field, lowest: f32) -> Grid<bool> {
    let mut is_lake = Grid::filled(heights.size(), false);
    let lakes = LevelGround::all_in(heights, 0.0).filter(|it| it.level_m > lowest && !it.is_terrace(heights));
    lakes.flat_map(|lake| lake.inside).for_each(|at| is_lake[at] = true);
    is_lake
}

/// `levels_m` a sample further out.
fn spread(levels_m: &Grid<Option<f32>>) -> Grid<Option<f32>> {
    let size = levels_m.size();
    Grid::from_fn(size, |x, y| levels_m[(x, y)].or_else(|| around(size, (x, y)).find_map(|at| levels_m[at])))
}

/// Touching samples at one height, and their neighbours at others.
struct LevelGround {
    level_m: f32,
    inside: Vec<Sample>,
    rim: Vec<Sample>,
}

impl LevelGround {
    /// Each piece of `heights_m` that is level for three samples each way, to within this share of its height.
    fn all_in(heights_m: &Field, tolerance: f32) -> impl Iterator<Item = Self> {
        let are_level =
            move |level_m: f32, height_m: f32| (height_m - level_m).abs() <= tolerance * level_m.abs();
        // Most rows have no three samples alike, which is quick to see.
        let has_level_run = move |&y: &usize| {
            let is_run = |&[west, here, east]: &[f32; 3]| are_level(here, west) & are_level(here, east);
            heights_m.row(y).array_windows().fold(false, |has, run| has | is_run(run))
        };
        let size @ [columns, rows] = heights_m.size();
        let mut is_seen = Grid::filled(size, false);
        let samples = (0..rows).filter(has_level_run).flat_map(move |y| (0..columns).map(move |x| (x, y)));
        samples.filter_map(move |at| {
            let is_at_level = |beside: Sample| are_level(heights_m[at], heights_m[beside]);
            (!is_seen[at] && around(size, at).all(is_at_level))
                .then(|| Self::spreading(at, heights_m[at], is_at_level, &mut is_seen))
        })
    }

    fn spreading(
        start: Sample,
        level_m: f32,
        is_at_level: impl Fn(Sample) -> bool,
        is_seen: &mut Grid<bool>,
    ) -> Self {
        let (mut flat, mut next) = (Self { level_m, inside: vec![start], rim: Vec::new() }, 0);
        is_seen[start] = true;
        while let Some(&at) = flat.inside.get(next) {
            for beside in around(is_seen.size(), at) {
                if !is_at_level(beside) {
                    flat.rim.push(beside);
                } else if !std::mem::replace(&mut is_seen[beside], true) {
                    flat.inside.push(beside);
                }
            }
            next += 1;
        }
        flat
    }

    /// Whether it is only a gentle slope in rounded heights: it is too small for a lake, or much of its rim
    /// is one step away and some of that is below it.
    fn is_terrace(&self, heights_m: &Field) -> bool {
        let steps_m = || self.rim.iter().map(|&at| heights_m[at] - self.level_m);
        let is_over = |count: usize, share: f32| count as f32 > share * self.rim.len() as f32;
        let mut sizes_m: Vec<_> = steps_m().map(f32::abs).collect();
        sizes_m.sort_unstable_by(f32::total_cmp);
        let usual_m = sizes_m.get(2 * sizes_m.len() / 3).copied().unwrap_or(0.0);
        let is_rounded =
            is_over(sizes_m.iter().filter(|size_m| (*size_m - usual_m).abs() < 0.1 * usual_m).count(), 0.3);
        let leaks = is_over(steps_m().filter(|&step_m| step_m < -0.5 * usual_m).count(), 0.1);
        self.inside.len() < FEWEST_SURVEYED_SAMPLES || is_rounded && leaks
    }
}

/// A sample and its neighbours.
fn around(size: [usize; 2], (x, y): Sample) -> impl Iterator<Item = Sample> {
    let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    let (columns, rows) = (near(x, size[0]), near(y, size[1]));
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surveys_lake_is_level_ground_but_the_steps_of_its_rounded_plain_are_not() {
        let heights_m = Field::from_fn([65, 65], |x, y| {
            let at = Vec2::new(x as f32, y as f32);
            let lake_m = 0.4 * (at.distance(Vec2::splat(20.0)) - 8.0).max(0.0).powi(2);
            (700.0 + lake_m.min(30.0 - 0.13 * at.x - 0.07 * at.y)).round()
        });
        let shores = Shores::of(&Patch::whole(Vec2::splat(64.0), heights_m), 0.0, false).unwrap();
        assert_eq!(
            [20.0, 40.0, 46.0].map(|at_m| shores.level_at(Vec2::splat(at_m))),
            [Some(700.0), None, None]
        );
    }
}
