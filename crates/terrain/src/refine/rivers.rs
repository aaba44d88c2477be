//! Drawn rivers: finding their beds on coarse ground, and keeping them at every larger size.

use std::collections::HashMap;

use glam::Vec2;

use super::course::{Course, FEWEST_STATIONS, Station};
use super::{beds, plains};
use crate::{Drainage, Field, Heightfield, smoothstep};

/// How far from its stroke a bed may lie on the coarse ground, and from its last course on finer ground.
const WANDER_CELLS: f32 = 3.5;
const MEANDER_CELLS: f32 = 1.5;
/// A rise of this share of the relief is no flaw in a bed, but a hill that parts two rivers.
const HIGHEST_DAM: f32 = 0.02;
/// The half-width of a flood plain on the coarse ground.
const PLAIN_CELLS: f32 = 1.3;
/// The coarse ground falls in steps, which each doubling spreads over this many stations to either side.
const GRADING_STATIONS: usize = 5;
/// A mouth this near to another river runs into it.
const CONFLUENCE_CELLS: f32 = 6.0;

/// The beds of a map's drawn rivers.
#[derive(Default)]
pub struct Rivers {
    courses: Vec<Course>,
    /// The half-width of a flood plain, as a share of the map's longer side.
    plain_share: f32,
}

impl Rivers {
    /// The beds that lie along `lines`, which run either way from the west and the north edge, 0 to 1.
    pub fn along(lines: &[Vec<Vec2>], heights_m: &Field, sea_level_m: f32) -> Self {
        let (lowest_m, highest_m) = heights_m.range();
        let stretches = lines.iter().flat_map(|line| {
            let drawn = Course::through(line).spaced(heights_m.span());
            let is_on_map =
                |station: &Station| station.position == station.position.clamp(Vec2::ZERO, Vec2::ONE);
            let parts: Vec<_> = drawn.0.split(|station| !is_on_map(station)).map(<[_]>::to_vec).collect();
            parts.into_iter().filter(|part| part.len() >= FEWEST_STATIONS).flat_map(|part| {
                let bed = Course(part).in_valley(heights_m, WANDER_CELLS);
                descents(bed, heights_m, sea_level_m, HIGHEST_DAM * (highest_m - lowest_m))
            })
        });
        Self { courses: stretches.collect(), plain_share: PLAIN_CELLS / heights_m.span().max_element() }
    }

    /// Leads each river on from where its stroke ends, down to other water or the edge of the map.
    pub fn led_on(mut self, heights_m: &Field, sea_level_m: f32) -> Self {
        if self.courses.is_empty() {
            return self;
        }
        let span = heights_m.span();
        let drainage = Drainage::of(heights_m, Some(&heights_m.map(|height_m| height_m <= sea_level_m)));
        let mut owners = heights_m.map(|_| None);
        for (index, course) in self.courses.iter().enumerate() {
            course.cells(heights_m).for_each(|cell| owners[cell] = Some(index));
        }
        for (index, course) in self.courses.iter_mut().enumerate() {
            let mut cell = heights_m.cell_at(course.mouth().position * span);
            while let Some(next) = drainage.receiver(cell).filter(|&next| heights_m[next] < heights_m[cell]) {
                let level_m = heights_m[next].max(sea_level_m).min(course.mouth().level_m);
                course.0.push(Station { position: heights_m.position_of(next) / span, level_m });
                if *owners[next].get_or_insert(index) != index {
                    break;
                }
                cell = next;
            }
        }
        self
    }

    /// Moves each river into the bottom of its valley on `heights_m`, and keeps it joined to its trunk.
    pub(super) fn follow(&mut self, heights_m: &Field) {
        let span = heights_m.span();
        for course in &mut self.courses {
            *course = course.spaced(span).graded(GRADING_STATIONS).in_valley(heights_m, MEANDER_CELLS);
        }
        let square = |position: Vec2| (position * span / CONFLUENCE_CELLS).to_array().map(|at| at as i32);
        let mut stations = HashMap::<_, Vec<_>>::new();
        for (index, course) in self.courses.iter().enumerate() {
            for &station in &course.0 {
                stations.entry(square(station.position)).or_default().push((index, station));
            }
        }
        for (index, course) in self.courses.iter_mut().enumerate() {
            let mouth = course.mouth();
            let distance = |station: &Station| ((station.position - mouth.position) * span).length();
            let [x, y] = square(mouth.position);
            let squares = (0..9).map(|near| [x + near % 3 - 1, y + near / 3 - 1]);
            let trunk = squares
                .flat_map(|square| stations.get(&square).into_iter().flatten())
                .filter(|(owner, station)| *owner != index && distance(station) < CONFLUENCE_CELLS)
                .map(|&(_, station)| station)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            course
                .0
                .extend(trunk.map(|trunk| Station { level_m: trunk.level_m.min(mouth.level_m), ..trunk }));
            *course = course.spaced(span);
        }
    }

    /// Brings the beds to their levels, each in a flood plain that drains to it. The sea is left as it is.
    pub(super) fn lay(&self, ground: &mut Heightfield, sea_level_m: f32) {
        if !self.courses.is_empty() {
            plains::lay(&self.courses, self.plain_share, ground, sea_level_m);
        }
    }

    /// Thins `debris_m` toward the rivers, which carry it away.
    pub(super) fn wash(&self, debris_m: &mut Field) {
        const REACH_CELLS: usize = 5;
        if self.courses.is_empty() {
            return;
        }
        let mut beds = debris_m.map(|_| false);
        self.cells(debris_m).for_each(|cell| beds[cell] = true);
        let kept = |distance| smoothstep(0.5, REACH_CELLS as f32, distance);
        debris_m.update(&beds.distance_cells(REACH_CELLS), |debris_m, distance| debris_m * kept(distance));
    }

    /// The samples of `grid` that the rivers run through.
    pub(super) fn cells(&self, grid: &Field) -> impl Iterator<Item = usize> {
        self.courses.iter().flat_map(|course| course.cells(grid))
    }

    /// Cuts whatever still rises along a river.
    pub(super) fn cut(&self, heights_m: &mut Field) {
        let beds: Vec<Vec<_>> = self.courses.iter().map(|course| course.cells(heights_m).collect()).collect();
        beds::cut(&beds, heights_m);
    }

    /// The rivers on ground that must not be cut, as lines that leave out any point at which they would rise.
    pub fn into_lines_down(self, heights_m: &Field) -> Vec<Vec<Vec2>> {
        self.into_lines().iter().flat_map(|line| beds::downhill_parts(line, heights_m)).collect()
    }

    /// Each river from its source, from the west and the north edge, 0 to 1.
    pub(super) fn into_lines(self) -> Vec<Vec<Vec2>> {
        self.courses.iter().map(|course| course.0.iter().map(|station| station.position).collect()).collect()
    }
}

/// `bed` turned to run downhill, in the stretches between its dams, with levels that never rise.
fn descents(mut bed: Course, heights_m: &Field, sea_level_m: f32, highest_dam_m: f32) -> Vec<Course> {
    for station in &mut bed.0 {
        station.level_m = heights_m.sample(station.position * heights_m.span());
    }
    let (first, last) = bed.0.split_at(bed.0.len() / 2);
    let mean_m =
        |half: &[Station]| half.iter().map(|station| station.level_m).sum::<f32>() / half.len() as f32;
    if mean_m(first) < mean_m(last) {
        bed.0.reverse();
    }
    let (mut descents, mut rest) = (Vec::new(), &bed.0[..]);
    while !rest.is_empty() {
        let climb = rest.array_windows().take_while(|[from, to]| to.level_m > from.level_m).count();
        let (mut stations, mut lowest) = (Vec::<Station>::new(), 0);
        for &station in &rest[climb..] {
            let lowest_m = stations.last().map_or(f32::INFINITY, |last| last.level_m);
            if station.level_m > lowest_m + highest_dam_m {
                break;
            }
            lowest = if station.level_m <= lowest_m { stations.len() } else { lowest };
            stations.push(Station { level_m: station.level_m.min(lowest_m).max(sea_level_m), ..station });
            if station.level_m <= sea_level_m {
                break;
            }
        }
        rest = &rest[climb + stations.len()..];
        stations.truncate(lowest + 1);
        descents.extend((stations.len() >= FEWEST_STATIONS).then_some(Course(stations)));
    }
    descents
}
