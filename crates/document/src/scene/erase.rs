//! Rubbing out roads and forests.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::{Footprint, Zone};

use crate::{Clearing, Courses, Document, Forest, Identity, Point, Road, Sketch, Stroke, limits};

/// Along the longer side of the grid on which a forest is found to be all gone.
const REMAINS_SAMPLES: f32 = 64.0;

impl Document {
    /// Drags a round eraser over the brushed roads and forests. It cuts a road as it does a stroke, and what is left
    /// of one keeps to its course. A forest loses only the trees that it touches, and a town goes when its middle is touched.
    pub fn erase_scene(&mut self, from: Vec2, to: Vec2, radius_m: f32, courses: &Courses) {
        let settings @ crate::Settings { extent_m, .. } = self.sketch.settings;
        for road in std::mem::take(&mut self.roads) {
            let lines = courses.lines(&road);
            let mut sketch = Sketch { settings, strokes: lines.clone(), base: None };
            sketch.erase(from, to, radius_m);
            if road.tag.is_hidden || sketch.strokes == lines {
                self.roads.push(road);
                continue;
            }
            for line in sketch.strokes.iter().filter(|line| line.is_line()) {
                let mut piece = Road { winds: false, identity: Identity::fresh(), ..Road::clone(&road) };
                piece.follow(line);
                self.roads.push(Arc::new(piece));
            }
        }
        let sweep = Stroke::along(&[from, to]).subdivided(extent_m, radius_m);
        self.towns.retain(|it| it.tag.is_hidden || sweep.distance(it.town.position, extent_m) > radius_m);
        let [from, to] = [from, to].map(|end| Point::within_limits(end, None).position);
        let radius_m = radius_m.clamp(*limits::RADIUS_M.start(), *limits::RADIUS_M.end());
        self.forests.retain_mut(|forest| {
            let near = forest.area.zone(extent_m, radius_m);
            if forest.tag.is_hidden
                || sweep.points.iter().all(|it| near.share_at(it.position * extent_m) == 0.0)
            {
                return true;
            }
            let forest = Arc::make_mut(forest);
            match forest
                .clearings
                .last_mut()
                .filter(|it| (it.path.last(), it.radius_m) == (Some(&from), radius_m))
            {
                Some(clearing) => clearing.path.extend((to != from).then_some(to)),
                None => forest
                    .clearings
                    .push(Clearing { path: if to == from { vec![to] } else { vec![from, to] }, radius_m }),
            }
            forest.has_remains(extent_m)
        });
    }
}

impl Clearing {
    /// What it covers on a sketch of `extent_m`, from `origin_m`.
    pub fn zone(&self, extent_m: Vec2, origin_m: Vec2) -> Zone {
        Zone::along(
            self.path.iter().map(|position| position * extent_m - origin_m).collect(),
            Vec::new(),
            [self.radius_m; 2],
        )
    }
}

impl Forest {
    fn has_remains(&self, extent_m: Vec2) -> bool {
        let zone = self.area.zone(extent_m, 0.01);
        let corners_m @ [least_m, most_m] = zone.bounds_m();
        let spacing_m = (most_m - least_m).max_element() / REMAINS_SAMPLES;
        let footprint = Footprint::around(corners_m.map(|it| it.as_dvec2()), spacing_m.into());
        let mut remains = zone.on(&footprint);
        let clearings: Vec<_> =
            self.clearings.iter().map(|clearing| clearing.zone(extent_m, Vec2::ZERO)).collect();
        for clearing in &clearings {
            remains.update(&clearing.on(&footprint), |share, cleared| share * (1.0 - cleared));
        }
        // One that is too thin for the grid still has its line.
        let line = Stroke::along(self.area.points()).subdivided(extent_m, spacing_m);
        let stands = |point: &Point| clearings.iter().all(|it| it.share_at(point.position * extent_m) < 0.5);
        remains.range().1 > 0.5 || line.points.iter().any(stands)
    }
}
