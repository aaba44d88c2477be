//! Running water as a texture.

use glam::Vec2;
use ridgeline_scenery::Runoff;
use ridgeline_terrain::{Grid, River};

use crate::texture::{Texel, texel};

/// The shader's `stream_map`. It holds the way to each river, so banks are smooth from any distance.
pub(crate) fn stream_map(rivers: &[River], runoff: &Runoff) -> Grid<Texel> {
    let (footprint, damp_m) = (runoff.footprint, runoff.damp_m());
    // For each cell, the way to the nearest river, and its half width.
    let mut nearest = Grid::filled(footprint.size, Vec2::new(damp_m, 0.0).extend(0.0));
    for ends in rivers.iter().flat_map(|river| river.stations.array_windows::<2>()) {
        footprint.samples_near(ends.map(|end| end.position_m), damp_m).for_each(|(at, way_m, _)| {
            if way_m.length_squared() < nearest[at].truncate().length_squared() {
                nearest[at] = way_m.extend(0.5 * ends[0].width_m);
            }
        });
    }
    nearest.map(|known_m| {
        let way = known_m.truncate() / damp_m;
        texel((0.5 + 0.5 * way).extend(way.length()).extend(known_m.z / damp_m))
    })
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{Field, Heightfield, RiverKind, Station, Terrain};

    use super::*;

    #[test]
    fn a_river_has_water_between_its_banks_from_its_source() {
        let ground = Heightfield { heights_m: Field::filled([257, 257], 100.0), cell_m: 1.0 };
        let station =
            |south_m| Station { position_m: Vec2::new(100.0, south_m), width_m: 3.0, ..Station::default() };
        let river = River { kind: RiverKind::Drawn, stations: vec![station(20.0), station(200.0)] };
        let map = stream_map(&[river], &Runoff::of(&Terrain::new(ground, 0.0)));
        let is_wet = map.map(|[.., distance, half_width]| distance < half_width);
        assert!(is_wet[(100, 20)] && is_wet[(101, 60)] && !is_wet[(100, 10)] && !is_wet[(102, 60)]);
    }
}
