//! Where the rain on coarse ground runs: the streams, and how wide and how high every river is.

use glam::Vec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::confluence::Confluences;
use super::course::SPACING_CELLS;
use super::downhill::level_crossings;
use super::meander::meander;
use super::{River, RiverKind, Station};
use crate::shores::Shores;
use crate::{Drainage, Field, Grid, Link, Patch, size_for};

/// The shares of the map that must drain through a valley for it to hold a stream, and to be kept open.
const STREAM_CATCHMENT: f32 = 0.012;
const GULLY_CATCHMENT: f32 = 0.0002;
/// Gullies are found in tiles of this side, each from the ground this far around it, so that an edit moves none far off.
const GULLY_TILE_CELLS: isize = 16;
const GULLY_HALO_CELLS: isize = 10;
/// A rise of this share of that ground's relief parts two gullies.
const HIGHEST_GULLY_DAM: f32 = 0.2;
/// The width of a stream that drains twice that, as a share of the map's longer side. On a map that is wider
/// than the next it grows only as the square root, or a continent's rivers would be kilometres across.
const WIDTH: f32 = 0.0012;
const WIDE_MAP_M: f32 = 16_000.0;
/// Beside trees and houses of true size a drawn river grows about this wide, unless that is more than
/// the next, which is a share of the map's longer side.
const LEAST_DRAWN_M: f32 = 10.0;
const MOST_WIDENED: f32 = 0.008;
/// A rise of this share of the relief is no flaw in a bed, but a hill that parts two rivers.
const HIGHEST_DAM: f32 = 0.02;
/// The height of a river's banks against the width of a stream, and its bounds.
const BANK: f32 = 0.2;
pub(super) const BANKS_M: [f32; 2] = [0.3, 2.5];
/// Rivers stay this far over the sea until they reach it, so that no coast moves.
const FREEBOARD_M: f32 = 0.02;

/// The coarse ground of a whole map, for settling its rivers on.
#[derive(Clone, Copy)]
pub struct Watershed<'a> {
    pub(super) ground: &'a Patch,
    /// Of the map that the ground was made for, which it may reach past.
    extent_m: Vec2,
    pub(super) sea_level_m: f32,
    pub(super) highest_dam_m: f32,
    has_sea: bool,
    is_generated: bool,
}

impl<'a> Watershed<'a> {
    /// The size of the copy that stands for a map of `size`, which bounds the time that routing takes.
    pub fn size_for(size: [usize; 2]) -> [usize; 2] {
        const MOST_SAMPLES: usize = 513;
        let span = Vec2::from(size.map(|samples| samples.max(2) as f32 - 1.0));
        if span.max_element() < MOST_SAMPLES as f32 { size } else { size_for(span, MOST_SAMPLES) }
    }

    /// Only ground that `is_generated` has its streams shaped, since a survey's beds are there already.
    pub fn new(ground: &'a Patch, extent_m: Vec2, sea_level_m: f32, is_generated: bool) -> Self {
        let (lowest_m, highest_m) = ground.heights_m.range();
        Self {
            ground,
            extent_m,
            sea_level_m,
            highest_dam_m: HIGHEST_DAM * (highest_m - lowest_m),
            has_sea: lowest_m <= sea_level_m,
            is_generated,
        }
    }

    /// Whether the bed of a river of `kind` is ours to cut.
    fn carves(&self, kind: RiverKind) -> bool {
        self.is_generated || kind == RiverKind::Drawn
    }

    /// The finished lines of `beds` and of the streams, each after the one that it joins.
    pub fn rivers(&self, mut beds: Vec<River>) -> Vec<River> {
        let ((drainage, catchment), shores) = rayon::join(
            || self.routed(&self.sinks(&beds)),
            || Shores::of(self.ground, self.sea_level_m, self.is_generated),
        );
        beds.sort_by(|a, b| a.mouth().level_m.total_cmp(&b.mouth().level_m));
        let (streams, ()) = rayon::join(
            || self.valleys(RiverKind::Stream, &drainage, &catchment, shores.as_ref()),
            || self.widen(&mut beds, catchment.clone()),
        );
        let mut lines = beds;
        lines.extend(streams);
        lines.par_iter_mut().for_each(|river| {
            river.grade(self.ground.footprint.cell_m());
            river.round();
            if self.carves(river.kind) {
                meander(river, self.ground, shores.as_ref());
                river.round();
            }
        });
        let mut confluences = Confluences::new(self.ground.footprint.cell_m());
        for river in &mut lines {
            let trunk = confluences.join(river, 0.25 * self.highest_dam_m);
            self.level(river, trunk, shores.as_ref());
            confluences.add(river);
        }
        level_crossings(
            &mut lines.iter_mut().filter(|river| self.carves(river.kind)).collect::<Vec<_>>(),
            self.map_m(),
        );
        lines
    }

    /// The dry valleys that lead to `rivers`.
    pub fn gullies(&self, rivers: &[River]) -> Vec<River> {
        let (sinks, Patch { footprint, heights_m }) = (self.sinks(rivers), self.ground);
        let shores = Shores::of(self.ground, self.sea_level_m, self.is_generated);
        let [columns, rows] = [0, 1].map(|axis| {
            let first = -footprint.corner()[axis].rem_euclid(GULLY_TILE_CELLS);
            (first..footprint.size[axis] as isize - 1).step_by(GULLY_TILE_CELLS as usize)
        });
        let tiles: Vec<_> = rows.flat_map(|north| columns.clone().map(move |west| [west, north])).collect();
        let in_tile = |tile: [isize; 2]| {
            let corner = tile.map(|at| (at - GULLY_HALO_CELLS).max(0) as usize);
            let end = tile.map(|at| (at + GULLY_TILE_CELLS + GULLY_HALO_CELLS + 1) as usize);
            let size = [0, 1].map(|axis| end[axis].min(footprint.size[axis]) - corner[axis]);
            let around = Patch {
                footprint: footprint.part(corner.map(|at| at as isize), size),
                heights_m: heights_m.cropped(corner, size),
            };
            let (lowest_m, highest_m) = around.heights_m.range();
            let local = Watershed {
                ground: &around,
                highest_dam_m: HIGHEST_GULLY_DAM * (highest_m - lowest_m),
                ..*self
            };
            let (drainage, catchment) = local.routed(&sinks.cropped(corner, size));
            let inside = footprint.part(tile, [GULLY_TILE_CELLS as usize + 1; 2]);
            let mut parts = Vec::new();
            for mut gully in local.valleys(RiverKind::Gully, &drainage, &catchment, shores.as_ref()) {
                gully.grade(footprint.cell_m());
                local.level(&mut gully, None, shores.as_ref());
                parts.extend(gully.parts(|station| inside.contains(station.position_m, footprint.cell_m())));
            }
            parts
        };
        tiles.into_par_iter().flat_map_iter(in_tile).collect()
    }

    /// The sea and `rivers`.
    fn sinks(&self, rivers: &[River]) -> Grid<bool> {
        let mut sinks = self.ground.heights_m.map(|height_m| height_m <= self.sea_level_m);
        let stations = rivers.iter().flat_map(|river| &river.stations);
        stations.for_each(|station| sinks[self.cell_of(station)] = true);
        sinks
    }

    /// Where the rain runs until it meets `sinks`, and the share of the map that drains through each cell.
    fn routed(&self, sinks: &Grid<bool>) -> (Drainage, Field) {
        let drainage = Drainage::of(&self.ground.heights_m, Some(sinks));
        let samples =
            (self.extent_m.as_dvec2() / self.ground.footprint.spacing_m + 1.0).element_product() as f32;
        let catchment = drainage.catchment_cells().map(|cells| cells / samples);
        (drainage, catchment)
    }

    pub(super) fn cell_of(&self, station: &Station) -> usize {
        self.ground.heights_m.cell_at(self.ground.footprint.cells_at(station.position_m))
    }

    pub(super) fn station_at(&self, cell: usize) -> Station {
        let columns = self.ground.heights_m.columns();
        Station {
            position_m: self.ground.footprint.position_m((cell % columns, cell / columns)),
            ..Station::default()
        }
    }

    pub(super) fn map_m(&self) -> f32 {
        self.extent_m.max_element()
    }

    fn stream_m(&self) -> f32 {
        WIDTH * self.map_m().min((WIDE_MAP_M * self.map_m()).sqrt())
    }

    /// Of a river that drains `catchment`, as a share of the map.
    fn width_m(&self, catchment: f32, kind: RiverKind) -> f32 {
        let is_stroke = kind.is_stroke();
        let flow = catchment / STREAM_CATCHMENT + if is_stroke { 0.3 } else { -1.0 };
        let least_m = if is_stroke { LEAST_DRAWN_M.min(MOST_WIDENED * self.map_m()) } else { 0.0 };
        let size = flow.max(0.0).powf(0.33).clamp(0.15, 3.0);
        (self.stream_m() * size).max(0.3 * least_m * (1.0 + size))
    }

    /// Gives `beds`, whose cells are sinks and whose trunks come first, the widths of what runs into them.
    fn widen(&self, beds: &mut [River], mut inflow: Field) {
        let mut confluences = Confluences::new(self.ground.footprint.cell_m());
        let mut outlets = Vec::new();
        for bed in beds.iter() {
            outlets.push(confluences.nearest(bed.mouth().position_m).map(|trunk| self.cell_of(&trunk)));
            confluences.add(bed);
        }
        for (bed, outlet) in beds.iter_mut().zip(outlets).rev() {
            let mut catchment = 0.0;
            for station in &mut bed.stations {
                catchment += std::mem::take(&mut inflow[self.cell_of(station)]);
                station.width_m = self.width_m(catchment, bed.kind);
            }
            outlet.into_iter().for_each(|cell| inflow[cell] += catchment);
        }
    }

    /// The valleys of one `kind`, the largest first. Each runs from its head to where it meets a larger one.
    fn valleys(
        &self,
        kind: RiverKind,
        drainage: &Drainage,
        catchment: &Field,
        shores: Option<&Shores>,
    ) -> Vec<River> {
        let least = if kind == RiverKind::Gully { GULLY_CATCHMENT } else { STREAM_CATCHMENT };
        let is_valley = |cell: usize| {
            catchment[cell] >= least
                && shores.is_none_or(|shores| shores.level_at(self.station_at(cell).position_m).is_none())
        };
        let links: Vec<_> = drainage.downstream().filter(|link| is_valley(link.from)).collect();
        let mut largest_above = FxHashMap::default();
        for &Link { from, to } in &links {
            let above = largest_above.entry(to).or_insert(from);
            *above = if catchment[from] > catchment[*above] { from } else { *above };
        }
        let heads = links.iter().map(|link| link.from).filter(|cell| !largest_above.contains_key(cell));
        let mut courses: Vec<Vec<usize>> = heads
            .map(|head| {
                let onward = |&cell: &usize| {
                    drainage.receiver(cell).filter(|&next| {
                        is_valley(next) && drainage.receiver(next).is_some() && largest_above[&next] == cell
                    })
                };
                std::iter::successors(Some(head), onward).collect()
            })
            .collect();
        courses.sort_by(|a, b| catchment[b[b.len() - 1]].total_cmp(&catchment[a[a.len() - 1]]));
        let river = |cells: Vec<usize>| {
            let last = cells[cells.len() - 1];
            let station = |cell, drained| Station {
                width_m: self.width_m(catchment[drained], kind),
                ..self.station_at(cell)
            };
            let mouth = drainage.receiver(last).map(|cell| station(cell, last));
            let mut river = River {
                kind,
                stations: cells.into_iter().map(|cell| station(cell, cell)).chain(mouth).collect(),
            };
            river.space(SPACING_CELLS * self.ground.footprint.cell_m());
            river.sink_into(self.ground, 1.0);
            river.descents(self.ground, self.sea_level_m, self.highest_dam_m)
        };
        courses.into_par_iter().flat_map_iter(river).collect()
    }

    /// Sinks `river` between its banks, as far as the water that it runs through and into allows.
    fn level(&self, river: &mut River, trunk: Option<Station>, shores: Option<&Shores>) {
        let has_banks = self.carves(river.kind) && river.kind != RiverKind::Gully;
        let bank_m = if has_banks { (BANK * self.stream_m()).clamp(BANKS_M[0], BANKS_M[1]) } else { 0.0 };
        let is_at_sea = |station: &Station| {
            self.has_sea && self.ground.smooth_height_at_m(station.position_m) <= self.sea_level_m
        };
        if let Some(first_at_sea) = river.stations.iter().skip(1).position(is_at_sea) {
            river.stations.truncate(first_at_sea + 2);
        }
        let lake_m = |station: &Station| shores.and_then(|shores| shores.level_at(station.position_m));
        let mut brink_m = f32::MAX;
        for station in &mut river.stations {
            brink_m = brink_m.min(station.level_m).min(lake_m(station).unwrap_or(f32::MAX));
            (station.brink_m, station.level_m) = (brink_m, brink_m - bank_m);
        }
        let sea_m = self.sea_level_m + FREEBOARD_M;
        let mut below = trunk.unwrap_or(Station { level_m: sea_m, brink_m: sea_m, ..Station::default() });
        for station in river.stations.iter_mut().rev() {
            station.level_m = station.level_m.max(below.level_m).max(lake_m(station).unwrap_or(f32::MIN));
            station.brink_m = station.brink_m.max(below.brink_m).max(station.level_m);
            below = *station;
        }
    }
}
