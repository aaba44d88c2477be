//! Seas, lakes and level ground, as the strokes around them.

use glam::Vec2;
use ridgeline_document::{Point, Stroke, StrokeKind};
use ridgeline_terrain::{Grid, size_for};

use super::ScriptMap;
use super::automaton::Blob;
use crate::plan::{Blueprint, Overlay, Region};

/// Along the map's longer side.
const SAMPLES: usize = 257;
/// The share of shallow water that starts as land. The automaton leaves some of it as banks.
const SHOALS: f32 = 0.27;
const LAND: Overlay = Overlay::Land(None);

/// What lies at each place on the map.
pub(super) struct WaterMap {
    surfaces: Grid<Overlay>,
    site: ScriptMap,
}

impl WaterMap {
    /// Smaller things lie on larger ones, so hills in the sea are an island, and a sea among hills is a bay.
    pub(super) fn of(plan: &Blueprint, site: ScriptMap) -> Self {
        let mut waters = Self { surfaces: Grid::filled(size_for(site.extent_m, SAMPLES), LAND), site };
        let tracts = plan.tracts.iter().map(|tract| (tract.region, tract.surface));
        let mut layers: Vec<_> = plan.hills.iter().map(|hills| (hills.region, LAND)).chain(tracts).collect();
        layers.sort_by_key(|&(region, surface)| (region.outermost_first(), surface));
        for (region, surface) in layers.into_iter().skip_while(|(_, surface)| is_land(*surface)) {
            waters.lay(region, surface);
        }
        if waters.surfaces.cells().iter().all(|surface| matches!(surface, Overlay::Sea { .. })) {
            // A sea is told by its coast, so it needs some land.
            waters.raise_island(Vec2::ZERO, 0.05 * site.longer_m());
        }
        waters
    }

    fn lay(&mut self, region: Region, surface: Overlay) {
        let is_shallow =
            matches!(surface, Overlay::Sea { is_shallow } | Overlay::Lake { is_shallow } if is_shallow);
        let patch = Blob::of(region, if is_shallow { SHOALS } else { 0.0 }, self.site);
        let (span, bounds) = (self.surfaces.span(), patch.bounds());
        let cell = |corner| (self.site.share(corner) * span).to_array().map(|at| at as usize);
        let [[west, north], [east, south]] = [bounds.min, bounds.max].map(cell);
        for (x, y) in (north..=south).flat_map(|y| (west..=east).map(move |x| (x, y))) {
            if patch.covers(Vec2::new(x as f32, y as f32) / span * self.site.extent_m) {
                self.surfaces[(x, y)] = surface;
            }
        }
    }

    pub(super) fn raise_island(&mut self, centre: Vec2, radius_m: f32) {
        self.lay(Region::around(centre, radius_m), LAND);
    }

    /// Whether it is neither water nor level ground there.
    pub(super) fn is_free(&self, position: Vec2) -> bool {
        is_land(self.at(position))
    }

    pub(super) fn is_wet(&self, position: Vec2) -> bool {
        matches!(self.at(position), Overlay::Sea { .. } | Overlay::Lake { .. })
    }

    fn at(&self, position: Vec2) -> Overlay {
        self.surfaces[self.surfaces.cell_at(self.site.share(position) * self.surfaces.span())]
    }

    pub(super) fn strokes(&self) -> Vec<Stroke> {
        let ashore = self.surfaces.map(|surface| !matches!(surface, Overlay::Sea { .. }));
        let coasts = if ashore.cells().contains(&false) { Stroke::coasts(&ashore) } else { Vec::new() };
        let lakes = self.surfaces.map(|surface| matches!(surface, Overlay::Lake { .. }));
        let levels = self.surfaces.map(|surface| surface == Overlay::Level);
        coasts
            .into_iter()
            .chain(loops(StrokeKind::Lake, &lakes))
            .chain(loops(StrokeKind::Basin, &levels))
            .collect()
    }
}

fn is_land(surface: Overlay) -> bool {
    matches!(surface, Overlay::Land(_))
}

/// A stroke round each piece of `cells`. A loop is filled, so it goes in and round each hole to leave it out.
fn loops(kind: StrokeKind, cells: &Grid<bool>) -> impl Iterator<Item = Stroke> {
    let is_clockwise =
        |line: &Vec<Vec2>| line.array_windows().map(|[a, b]| a.perp_dot(*b)).sum::<f32>() > 0.0;
    let (mut shores, holes): (Vec<_>, Vec<_>) = cells.outlines().into_iter().partition(is_clockwise);
    for hole in holes {
        // A hole starts at its west end, so going west from there stays in the water as far as a shore.
        let west_of_hole = |at: &Vec2| hole[0].x - at.x + 8.0 * (hole[0].y - at.y).abs();
        let corners = shores.iter().enumerate().flat_map(|(shore, line)| {
            let west = line.iter().enumerate().filter(|(_, at)| at.x <= hole[0].x);
            west.map(move |(corner, at)| (west_of_hole(at), shore, corner))
        });
        if let Some((_, shore, corner)) = corners.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let back = shores[shore][corner];
            shores[shore].splice(corner..corner, std::iter::once(back).chain(hole));
        }
    }
    let span = cells.span();
    shores.into_iter().map(move |line| {
        let points = line.into_iter().map(|corner| Point::rounded(corner / span, None)).collect();
        Stroke::new(kind, points)
    })
}
