//! Holding a scene to the limits.

use glam::Vec2;

use crate::limits::{self, LimitError, check, check_position, check_range};
use crate::{Area, Document, Forest, PlacedTown, Road};

impl Document {
    pub(crate) fn check_scene(&self) -> Result<(), LimitError> {
        check("the number of roads", self.roads.len(), 0..=limits::ROADS)?;
        check("the number of forests", self.forests.len(), 0..=limits::FORESTS)?;
        let roads = self.roads.iter().map(|road| road.path.len());
        let cleared =
            self.forests.iter().flat_map(|forest| &forest.clearings).map(|clearing| clearing.path.len());
        let points =
            roads.chain(self.forests.iter().map(|forest| forest.area.points().len())).chain(cleared).sum();
        check("the number of points in roads and forests", points, 0..=limits::SCENE_POINTS)?;
        for (road, number) in self.roads.iter().zip(1..) {
            road.check().map_err(|error| error.within(format_args!("road {number}")))?;
        }
        for (forest, number) in self.forests.iter().zip(1..) {
            forest.check().map_err(|error| error.within(format_args!("forest {number}")))?;
        }
        check("the number of towns", self.towns.len(), 0..=limits::TOWNS)?;
        for (PlacedTown { town, tag, .. }, number) in self.towns.iter().zip(1..) {
            let checked =
                check("radius_m", town.radius_m, limits::RADIUS_M).and(check_position(town.position));
            checked.and(tag.check()).map_err(|error| error.within(format_args!("town {number}")))?;
        }
        let objects = self.scene().object_count(self.sketch.settings.extent_m);
        check("the number of trees and other objects", objects, 0..=limits::OBJECTS)
    }
}

impl Road {
    fn check(&self) -> Result<(), LimitError> {
        check("width_m", self.width_m, limits::ROAD_WIDTH_M)?;
        self.steepest_grade.map_or(Ok(()), |grade| check("steepest_grade", grade, limits::GRADE))?;
        self.heights_m
            .iter()
            .flatten()
            .try_for_each(|&height_m| check("a height", height_m, limits::HEIGHT_M))?;
        self.tag.check()?;
        check_points(&self.path, 2)
    }
}

impl Forest {
    fn check(&self) -> Result<(), LimitError> {
        check("trees_per_hectare", self.trees_per_hectare, limits::TREES_PER_HECTARE)?;
        check_range("ages_years", &self.ages_years, limits::TREE_AGE_YEARS)?;
        if let Some(heights_m) = &self.heights_m {
            check_range("heights_m", heights_m, limits::TREE_HEIGHT_M)?;
        }
        for clearing in &self.clearings {
            check("a clearing's radius_m", clearing.radius_m, limits::RADIUS_M)?;
            check_points(&clearing.path, 1)?;
        }
        self.tag.check()?;
        match &self.area {
            Area::Outline(corners) => check_points(corners, 3),
            Area::Swath { path, radius_m } => {
                check("radius_m", *radius_m, limits::RADIUS_M).and_then(|()| check_points(path, 1))
            }
        }
    }
}

fn check_points(points: &[Vec2], fewest: usize) -> Result<(), LimitError> {
    check("the number of points", points.len(), fewest..=limits::SCENE_POINTS)?;
    points.iter().zip(1..).try_for_each(|(&position, number)| {
        check_position(position).map_err(|error| error.within(format_args!("point {number}")))
    })
}
