//! Running water that meets a narrow valley or a pond.

use super::*;

fn brook(width_m: f32, line: [[f32; 2]; 2]) -> Stroke {
    Stroke { width_m: Some(width_m), rise_m: Some(0.4 * width_m), ..Stroke::through(River, line) }
}

#[test]
fn no_water_crosses_a_valley_or_a_pond_on_a_wall() {
    let strokes = [
        Stroke::through(Ridge, [[0.1, 0.1], [0.9, 0.1]]),
        Stroke::through(River, [[0.7, 0.2], [0.7, 1.0]]),
        brook(85.0, [[0.1, 0.5], [0.9, 0.6]]),
        brook(30.0, [[0.4, 0.35], [0.4, 0.75]]),
        ring(Lake, Vec2::new(0.7, 0.3), 0.02),
    ];
    let Terrain { ground, rivers, .. } =
        Map::new(Settings { extent_m: Vec2::splat(4000.0), ..Settings::default() }, strokes).built(1025);
    for [above, station] in rivers.iter().flat_map(|river| river.stations.array_windows()) {
        let aside_m =
            (station.position_m - above.position_m).normalize_or_zero().perp() * (station.width_m + 8.0);
        let [left_m, right_m] = [aside_m, -aside_m]
            .map(|aside_m| ground.heights_m.sample((station.position_m + aside_m) / ground.cell_m));
        assert!(station.level_m < left_m.max(right_m) + 4.0, "{station:?} between {left_m} and {right_m} m");
    }
}
