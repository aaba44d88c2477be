//! Finding the bed that belongs to a river's stroke.

use glam::Vec2;

use super::course::{FEWEST_STATIONS, SPACING_CELLS};
use super::{River, RiverKind, Station, Watershed};
use crate::drainage::steepest_descent;

/// How far from its stroke a bed may lie, as a share of the map's longer side.
const WANDER: f32 = 0.014;

impl Watershed<'_> {
    /// The beds along `line_m`, which runs either way.
    pub fn beds_along(&self, line_m: &[Vec2], kind: RiverKind) -> Vec<River> {
        let (ground, cell_m) = (self.ground, self.ground.footprint.cell_m());
        let stations = line_m.iter().map(|&position_m| Station { position_m, ..Station::default() });
        let mut stroke = River { kind, stations: stations.collect() };
        stroke.space(SPACING_CELLS * cell_m);
        let on_map = stroke.parts(|station| ground.footprint.contains(station.position_m, 0.0));
        let beds = on_map.filter(|part| part.stations.len() >= FEWEST_STATIONS).flat_map(|mut bed| {
            bed.sink_into(ground, WANDER * self.map_m() / cell_m);
            let (first, last) = bed.stations.split_at(bed.stations.len() / 2);
            let mean_m = |half: &[Station]| {
                half.iter().map(|station| ground.height_at_m(station.position_m)).sum::<f32>()
                    / half.len() as f32
            };
            if mean_m(first) < mean_m(last) {
                bed.stations.reverse();
            }
            bed.descents(ground, self.sea_level_m, self.highest_dam_m)
        });
        beds.collect()
    }

    /// Leads each of `rivers` on from where its stroke ends, down to other water or the edge of the map.
    pub fn lead_on(&self, rivers: &mut [River]) {
        if rivers.is_empty() {
            return;
        }
        let (heights_m, sea_level_m) = (&self.ground.heights_m, self.sea_level_m);
        let receivers = steepest_descent(heights_m);
        let mut owners = heights_m.map(|_| None::<u32>);
        for (index, river) in (0..).zip(&*rivers) {
            river.stations.iter().for_each(|station| owners[self.cell_of(station)] = Some(index));
        }
        for (index, river) in (0..).zip(rivers) {
            let (mut cell, drawn) = (self.cell_of(&river.mouth()), river.stations.len());
            while heights_m[cell] > sea_level_m && receivers[cell] as usize != cell {
                let next = receivers[cell] as usize;
                let level_m = heights_m[next].max(sea_level_m).min(river.mouth().level_m);
                river.stations.push(Station { level_m, ..self.station_at(next) });
                if *owners[next].get_or_insert(index) != index {
                    break;
                }
                cell = next;
            }
            if river.stations.len() > drawn {
                let mut onward = River { kind: river.kind, stations: river.stations.split_off(drawn - 1) };
                onward.space(SPACING_CELLS * self.ground.footprint.cell_m());
                onward.sink_into(self.ground, 0.0);
                river.stations.extend(onward.stations);
            }
        }
    }
}
