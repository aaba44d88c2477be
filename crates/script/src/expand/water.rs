//! Seas, lakes and level ground, as the strokes around them.

use glam::Vec2;
use ridgeline_document::{Point, Stroke, StrokeKind};
use ridgeline_terrain::{Grid, size_for};

use super::ScriptMap;
use super::automaton::Blob;
use crate::plan::{Blueprint, Covering, Region};

/// Along the map's longer side.
const SAMPLES: usize = 257;
/// The share of shallow water that starts as land. The automaton leaves some of it as banks.
const SHOALS: f32 = 0.27;
const LAND: Covering = Covering::Land(None);

/// What lies at each place on the map.
pub(super) struct WaterMap {
    surfaces: Grid<Covering>,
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
        waters
    }

    fn lay(&mut self, region: Region, surface: Covering) {
        let is_shallow =
            matches!(surface, Covering::Sea { is_shallow } | Covering::Lake { is_shallow } if is_shallow);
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
        matches!(self.at(position), Covering::Sea { .. } | Covering::Lake { .. })
    }

    fn at(&self, position: Vec2) -> Covering {
        self.surfaces[self.surfaces.cell_at(self.site.share(position) * self.surfaces.span())]
    }

    pub(super) fn strokes(&self) -> Vec<Stroke> {
        let ashore = self.surfaces.map(|surface| !matches!(surface, Covering::Sea { .. }));
        let has_sea = ashore.cells().contains(&false);
        let mut coasts = if has_sea { Stroke::coasts(&ashore) } else { Vec::new() };
        coasts.extend((has_sea && coasts.is_empty()).then(Stroke::open_sea));
        let lakes = self.surfaces.map(|surface| matches!(surface, Covering::Lake { .. }));
        let levels = self.surfaces.map(|surface| surface == Covering::Level);
        coasts
            .into_iter()
            .chain(loops(StrokeKind::Lake, &lakes))
            .chain(loops(StrokeKind::Basin, &levels))
            .collect()
    }
}

fn is_land(surface: Covering) -> bool {
    matches!(surface, Covering::Land(_))
}

/// A stroke round each piece of `cells`, which leaves out its holes.
fn loops(kind: StrokeKind, cells: &Grid<bool>) -> impl Iterator<Item = Stroke> {
    let span = cells.span();
    cells.keyholed_outlines(0).into_iter().map(move |line| {
        let points = line.into_iter().map(|corner| Point::rounded(corner / span, None)).collect();
        Stroke::new(kind, points)
    })
}
