//! Measuring strokes, and changing them after they are drawn.
//!
//! Positions run from 0 to 1 on maps of any shape, so whatever measures takes a `scale`: the lengths of
//! the map's sides, in the unit of its other lengths.

use glam::Vec2;
use ridgeline_terrain::{lerp, segment_distance, smoothstep};

use crate::{Origin, Point, Settings, Stroke, StrokeKind, limits};

/// A line whose heights are drawn has at least this many segments to hold them.
const HEIGHT_STEPS: f32 = 64.0;

/// A place by which a stroke can be pulled into another shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    /// Where it lies on the map.
    pub position: Vec2,
    hold: Hold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hold {
    /// A point, with those of the grips on either side, which stay put.
    Point { before: usize, index: usize, after: usize },
    /// The middle of the long segment that ends at this point.
    Segment(usize),
}

impl Grip {
    /// Whether pulling it gives the stroke a new point.
    pub fn adds_point(&self) -> bool {
        matches!(self.hold, Hold::Segment(_))
    }
}

impl Point {
    /// A point to a centimetre or so, as near to this position and height as the limits allow.
    pub fn within_limits(position: Vec2, height_m: Option<f32>) -> Self {
        let [least, most] = position_limits();
        let allowed = |height_m: f32| height_m.clamp(*limits::HEIGHT_M.start(), *limits::HEIGHT_M.end());
        Self {
            position: ((position.clamp(least, most).as_dvec2() * 1e7).round() / 1e7).as_vec2(),
            height_m: height_m.map(|height_m| (allowed(height_m) * 10.0).round() / 10.0),
        }
    }

    /// The point `share` of the way to `end`. A height is only known between two that both have one.
    pub(crate) fn toward(&self, end: &Self, share: f32) -> Self {
        match share {
            ..=0.0 => *self,
            1.0.. => *end,
            _ => Self::within_limits(
                self.position.lerp(end.position, share),
                self.height_m.zip(end.height_m).map(|(start_m, end_m)| lerp(start_m, end_m, share)),
            ),
        }
    }

    fn shift(&mut self, offset: Vec2) {
        self.position = Self::within_limits(self.position + offset, None).position;
    }
}

fn position_limits() -> [Vec2; 2] {
    [*limits::POSITION.start(), *limits::POSITION.end()].map(Vec2::splat)
}

impl Stroke {
    /// A stand-in for any other line on the map, by which to measure, move or cut that.
    pub fn along(path: &[Vec2]) -> Self {
        Self::through(StrokeKind::Ridge, path.iter().map(Vec2::to_array))
    }

    /// Where its points are.
    pub fn path(&self) -> Vec<Vec2> {
        self.points.iter().map(|point| point.position).collect()
    }

    /// Whether its points are joined.
    pub fn is_line(&self) -> bool {
        !self.kind.is_dotted() && self.points.len() > 1
    }

    /// How far along it each point lies.
    pub fn walked(&self, scale: Vec2) -> Vec<f32> {
        let steps = self.points.array_windows().scan(0.0, |total, [start, end]| {
            *total += ((end.position - start.position) * scale).length();
            Some(*total)
        });
        [0.0].into_iter().chain(steps).collect()
    }

    /// How far `position` is from the nearest part of it.
    pub fn distance(&self, position: Vec2, scale: Vec2) -> f32 {
        let local = |point: &Point| (point.position - position) * scale;
        if !self.is_line() {
            return self.points.iter().map(|point| local(point).length()).fold(f32::INFINITY, f32::min);
        }
        let to_segment = |[start, end]: &[Point; 2]| segment_distance(local(start), local(end), Vec2::ZERO);
        self.points.array_windows().map(to_segment).fold(f32::INFINITY, f32::min)
    }

    /// As much of `offset` as `strokes` can move by together and keep their shapes.
    pub fn allowed_offset<'a>(strokes: impl IntoIterator<Item = &'a Self>, offset: Vec2) -> Vec2 {
        let [least, most] = position_limits();
        let points = strokes.into_iter().flat_map(|stroke| &stroke.points);
        points.fold(offset, |offset, point| offset.clamp(least - point.position, most - point.position))
    }

    /// The same stroke in another place, where it describes no survey.
    pub fn moved(&self, offset: Vec2) -> Self {
        let mut moved = self.clone();
        moved.points.iter_mut().for_each(|point| point.shift(offset));
        if self.origin == Origin::Traced && moved != *self {
            moved.origin = Origin::Drawn;
        }
        moved
    }

    /// A stroke of another map as one drawn on this, with that map stretched between two corners.
    pub fn imported(&self, [north_west, south_east]: [Vec2; 2]) -> Self {
        let placed = |it: &Point| {
            Point::within_limits(north_west + it.position * (south_east - north_west), it.height_m)
        };
        let points = self.points.iter().map(placed).collect();
        Self { points, id: None, origin: Origin::Drawn, ..self.clone() }
    }

    /// Without the wobbles that are shorter than `radius`. Its ends, and points far apart, stay put.
    pub fn smoothed(&self, scale: Vec2, radius: f32) -> Self {
        let mut smoothed = self.clone();
        if !self.is_line() {
            return smoothed;
        }
        let walked = self.walked(scale);
        for (point, &here) in smoothed.points.iter_mut().zip(&walked) {
            let radius = radius.min(here).min(walked[walked.len() - 1] - here);
            let near = walked.partition_point(|&there| there <= here - radius)
                ..walked.partition_point(|&there| there < here + radius);
            if near.len() > 1 {
                let weight = |index: usize| radius - (walked[index] - here).abs();
                let total: f32 = near.clone().map(weight).sum();
                let pull = near.map(|index| (self.points[index].position - point.position) * weight(index));
                point.shift(pull.sum::<Vec2>() / total.max(f32::MIN_POSITIVE));
            }
        }
        smoothed
    }

    /// Grips about `spacing` apart, with one at each end.
    pub fn grips(&self, scale: Vec2, spacing: f32) -> Vec<Grip> {
        let grip = |[before, index, after]: [usize; 3]| Grip {
            position: self.points[index].position,
            hold: Hold::Point { before, index, after },
        };
        if !self.is_line() {
            return (0..self.points.len()).map(|index| grip([index; 3])).collect();
        }
        let (walked, last) = (self.walked(scale), self.points.len() - 1);
        let mut held = vec![0, 0];
        for index in 1..last {
            let gap = walked[index] - walked[held[held.len() - 1]];
            let is_corner = walked[index + 1] - walked[index] >= spacing;
            if is_corner || (gap >= spacing && walked[last] - walked[index] >= spacing / 2.0) {
                held.push(index);
            }
        }
        held.extend([last, last]);
        let middles = (1..=last).filter(|&end| walked[end] - walked[end - 1] >= 1.5 * spacing).map(|end| {
            let position = self.points[end - 1].position.midpoint(self.points[end].position);
            Grip { position, hold: Hold::Segment(end) }
        });
        held.array_windows().copied().map(grip).chain(middles).collect()
    }

    /// With one of its own grips moved by `offset`. The line follows as far as the next grips.
    pub fn pulled(&self, grip: Grip, offset: Vec2, scale: Vec2) -> Self {
        let mut pulled = self.clone();
        let points = &mut pulled.points;
        match grip.hold {
            Hold::Segment(end) => {
                points.insert(end, points[end - 1].toward(&points[end], 0.5));
                points[end].shift(offset);
            }
            Hold::Point { before, index, after } => {
                let (walked, last) = (self.walked(scale), points.len() - 1);
                let is_seam =
                    self.is_line() && index % last == 0 && points[0].position == points[last].position;
                // A loop stays closed, so its seam pulls as far on the other side too.
                let reach = walked[after] - walked[before];
                for (other, (point, &there)) in points.iter_mut().zip(&walked).enumerate() {
                    let share = match other {
                        _ if other == index => 1.0,
                        _ if is_seam => {
                            smoothstep(reach.max(f32::EPSILON), 0.0, there.min(walked[last] - there))
                        }
                        _ if before < other && other < index => {
                            smoothstep(walked[before], walked[index], there)
                        }
                        _ if index < other && other < after => {
                            smoothstep(walked[after], walked[index], there)
                        }
                        _ => 0.0,
                    };
                    if share > 0.0 {
                        point.shift(offset * share);
                    }
                }
            }
        }
        pulled
    }

    /// With no segment longer than `longest`.
    pub fn subdivided(&self, scale: Vec2, longest: f32) -> Self {
        let pieces = self.points.array_windows().flat_map(|[start, end]| {
            let count = (((end.position - start.position) * scale).length() / longest).ceil().max(1.0);
            (1..=count as usize).map(move |piece| start.toward(end, piece as f32 / count))
        });
        Self { points: self.points.iter().copied().take(1).chain(pieces).collect(), ..self.clone() }
    }

    /// With that width to a decimetre, or with none of its own if that is about the natural one.
    pub fn with_width(&self, width_m: f32, settings: &Settings) -> Self {
        let is_natural = self.kind == StrokeKind::Coast
            || (width_m / settings.natural_width_m(self.kind) - 1.0).abs() < 0.01;
        let width_m =
            ((10.0 * width_m).round() / 10.0).clamp(*limits::WIDTH_M.start(), *limits::WIDTH_M.end());
        Self { width_m: (!is_natural).then_some(width_m), ..self.clone() }
    }

    /// With its highest set height at `top_m`, and the others as far below as they were. `None` leaves
    /// every height to the generator.
    pub fn with_top(&self, top_m: Option<f32>) -> Self {
        let old_top_m = self.top_m();
        let mut stroke = self.clone();
        for (index, point) in stroke.points.iter_mut().enumerate() {
            let height_m = top_m.filter(|_| self.kind.takes_heights()).and_then(|top_m| match old_top_m {
                Some(old_top_m) => Some(point.height_m? - old_top_m + top_m),
                // A river must fall, so only the point where it was begun holds the height.
                None => (index == 0 || self.kind != StrokeKind::River).then_some(top_m),
            });
            point.height_m = Point::within_limits(point.position, height_m).height_m;
        }
        stroke
    }

    /// With heights that run straight between two places on its profile. Each is a share of its length,
    /// and a height in metres.
    pub fn with_heights(&self, from: Vec2, to: Vec2, scale: Vec2) -> Self {
        let length = self.walked(scale)[self.points.len() - 1];
        if length == 0.0 || !self.kind.takes_heights() {
            return self.clone();
        }
        let mut stroke = self.subdivided(scale, length / HEIGHT_STEPS);
        let walked = stroke.walked(scale);
        for (point, here) in stroke.points.iter_mut().zip(&walked) {
            let share = here / walked[walked.len() - 1];
            let nearest = share.clamp(from.x.min(to.x), from.x.max(to.x));
            if (share - nearest).abs() < 1.0 / HEIGHT_STEPS {
                let progress = if from.x == to.x { 1.0 } else { (nearest - from.x) / (to.x - from.x) };
                point.height_m =
                    Point::within_limits(point.position, Some(lerp(from.y, to.y, progress))).height_m;
            }
        }
        stroke
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCALE: Vec2 = Vec2::splat(1000.0);

    fn ridge(positions: impl IntoIterator<Item = [f32; 2]>) -> Stroke {
        Stroke::through(StrokeKind::Ridge, positions)
    }

    fn southings(stroke: &Stroke) -> Vec<f32> {
        stroke.points.iter().map(|point| point.position.y).collect()
    }

    #[test]
    fn an_imported_stroke_is_no_longer_the_scripts_or_the_tracings() {
        let drawn = ridge([[0.0, 0.5], [0.8, 0.5]]);
        for origin in [Origin::Scripted, Origin::Traced] {
            let theirs = Stroke { id: Some(7), origin, ..drawn.clone() };
            assert_eq!(theirs.imported([Vec2::ZERO, Vec2::ONE]), drawn);
        }
    }

    #[test]
    fn distance_is_to_the_line_but_to_the_summits_of_peaks() {
        let (ends, position) = ([[0.0, 0.5], [0.8, 0.5]], Vec2::new(0.4, 0.65));
        let distance = |kind| Stroke::through(kind, ends).distance(position, Vec2::new(10.0, 20.0));
        assert!((distance(StrokeKind::Ridge) - 3.0).abs() < 1e-4);
        assert!((distance(StrokeKind::Peak) - 5.0).abs() < 1e-4);
    }

    #[test]
    fn smoothing_steadies_a_zigzag_and_keeps_ends_and_corners() {
        let shaky = ridge((0..=40).map(|step| [0.005 * step as f32, [0.496, 0.504][step % 2]]));
        let steady = shaky.smoothed(SCALE, 20.0);
        assert!(southings(&steady)[2..39].iter().all(|y| (y - 0.5).abs() < 0.001));
        assert_eq!([steady.points[0], steady.points[40]], [shaky.points[0], shaky.points[40]]);
        let corner = ridge([[0.0, 0.0], [0.5, 0.0], [0.5, 0.5]]);
        assert_eq!(corner.smoothed(SCALE, 20.0), corner);
    }

    #[test]
    fn a_pull_bends_the_line_between_the_next_grips() {
        let line = ridge((0..=8).map(|step| [0.125 * step as f32, 0.5]));
        let pulled = line.pulled(line.grips(SCALE, 250.0)[2], Vec2::new(0.0, 0.2), SCALE);
        assert_eq!(southings(&pulled), [0.5, 0.5, 0.5, 0.6, 0.7, 0.6, 0.5, 0.5, 0.5]);
    }

    #[test]
    fn a_long_segment_is_pulled_by_its_middle() {
        let line = ridge([[0.0, 0.5], [1.0, 0.5]]);
        let pulled = line.pulled(line.grips(SCALE, 50.0)[2], Vec2::new(0.0, 0.2), SCALE);
        assert_eq!(pulled, ridge([[0.0, 0.5], [0.5, 0.7], [1.0, 0.5]]));
    }

    #[test]
    fn a_loop_pulled_by_its_seam_stays_closed() {
        let triangle = ridge([[0.2, 0.2], [0.8, 0.2], [0.5, 0.8], [0.2, 0.2]]);
        for end in [0, 3] {
            let pulled = triangle.pulled(triangle.grips(SCALE, 50.0)[end], Vec2::splat(-0.1), SCALE);
            assert_eq!(pulled.points[0].position, Vec2::splat(0.1));
            assert_eq!(pulled.points[0], pulled.points[3]);
        }
    }

    #[test]
    fn strokes_stop_at_the_limits_with_their_shape() {
        let line = ridge([[0.25, 0.5], [0.75, 0.5]]);
        let offset = Stroke::allowed_offset([&line], Vec2::new(9.0, -9.0));
        assert_eq!(line.moved(offset), ridge([[1.5, -1.0], [2.0, -1.0]]));
    }

    #[test]
    fn a_new_top_lifts_a_profile_whole() {
        let mut line = ridge([[0.0, 0.5], [0.5, 0.5], [1.0, 0.5]]);
        let heights_m = |stroke: Stroke| stroke.points.iter().map(|point| point.height_m).collect::<Vec<_>>();
        assert_eq!(heights_m(line.with_top(Some(700.0))), [Some(700.0); 3]);
        (line.points[0].height_m, line.points[1].height_m) = (Some(200.0), Some(500.0));
        assert_eq!(heights_m(line.with_top(Some(700.0))), [Some(400.0), Some(700.0), None]);
        assert_eq!(heights_m(line.with_top(None)), [None; 3]);
    }

    #[test]
    fn heights_are_set_only_on_the_stretch_that_is_drawn() {
        let line = ridge([[0.0, 0.5], [1.0, 0.5]]);
        let drawn = line.with_heights(Vec2::new(0.75, 900.0), Vec2::new(0.25, 100.0), SCALE);
        let heights_m = [8, 16, 32, 48, 56].map(|index| drawn.points[index].height_m.map(f32::round));
        assert_eq!(heights_m, [None, Some(100.0), Some(500.0), Some(900.0), None]);
    }
}
