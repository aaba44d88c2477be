//! Crests in lakes and basins.

use super::*;

const MIDDLE: [f32; 2] = [0.5, 0.5];
const OFFSHORE: [f32; 2] = [0.5, 0.68];

#[test]
fn a_crest_stands_out_of_an_earlier_flat_and_is_drowned_by_a_later_one() {
    for kind in [Lake, Basin] {
        for crest in [line(Peak, &[MIDDLE]), line(Ridge, &[[0.42, 0.5], [0.9, 0.5]])] {
            let flat = ring(kind, MIDDLE, 0.22);
            let [island_m, drowned_m] = [[flat.clone(), crest.clone()], [crest, flat]].map(|strokes| {
                let heights_m = heights_m(&sketch(strokes));
                at(&heights_m, MIDDLE) - at(&heights_m, OFFSHORE)
            });
            assert!(island_m > 100.0 && drowned_m == 0.0, "{island_m} and {drowned_m} m in a {kind:?}");
        }
    }
}

#[test]
fn an_island_meets_a_set_height() {
    let heights_m =
        heights_m(&sketch([ring(Lake, MIDDLE, 0.22), at_heights(line(Peak, &[MIDDLE]), &[900.0])]));
    assert!((at(&heights_m, MIDDLE) - 900.0).abs() < 1.0);
}

#[test]
fn a_peak_in_a_small_lake_leaves_water_all_round_and_is_no_spire() {
    let sketch = sketch([at_heights(ring(Lake, MIDDLE, 0.06), &[700.0; 41]), line(Peak, &[MIDDLE])]);
    let heights_m = heights_m(&sketch);
    assert!(ring(Lake, MIDDLE, 0.045).points.iter().all(|it| at(&heights_m, it.position.into()) == 700.0));
    let rise_cells = (at(&heights_m, MIDDLE) - 700.0) / sketch.settings.cell_m();
    assert!((1.0..6.0).contains(&rise_cells), "{rise_cells}");
}

#[test]
fn a_low_island_stays_under_its_set_height_or_rise() {
    let (peak, ridge) = (line(Peak, &[MIDDLE]), line(Ridge, &[[0.42, 0.5], [0.58, 0.5]]));
    for crest in [peak, ridge] {
        for crest in [at_heights(crest.clone(), &[640.0; 2]), Stroke { rise_m: Some(40.0), ..crest }] {
            let heights_m = heights_m(&sketch([at_heights(ring(Lake, MIDDLE, 0.3), &[600.0; 41]), crest]));
            let (top_m, here_m) = (heights_m.cropped([85; 2], [85; 2]).range().1, at(&heights_m, MIDDLE));
            assert!(top_m < 655.0 && here_m > 620.0, "{here_m} m under {top_m} m");
        }
    }
}

#[test]
fn a_peak_in_the_sea_is_an_island_and_no_spire() {
    let land = [line(Coast, &[[0.0, 0.3], [1.0, 0.3]]), line(Ridge, &[[0.1, 0.1], [0.9, 0.1]])];
    for heights in [&[][..], &[1200.0]] {
        let sketch = sketch(land.clone().into_iter().chain([at_heights(line(Peak, &[OFFSHORE]), heights)]));
        let island_m = heights_m(&sketch).cropped([68, 113], [120; 2]);
        let dry_cells = island_m.cells().iter().filter(|&&height_m| height_m > 0.0).count() as f32;
        let slope = island_m.range().1 / sketch.settings.cell_m() / (2.0 * dry_cells / TAU).sqrt();
        assert!((0.2..0.9).contains(&slope), "{slope}");
    }
}

#[test]
fn a_wide_low_island_in_the_sea_stays_under_its_set_height() {
    let island = Stroke { width_m: Some(6000.0), ..at_heights(line(Peak, &[OFFSHORE]), &[100.0]) };
    let land = [line(Coast, &[[0.0, 0.3], [1.0, 0.3]]), line(Ridge, &[[0.1, 0.1], [0.9, 0.1]])];
    let top_m = heights_m(&sketch(land.into_iter().chain([island]))).cropped([50, 110], [155, 145]).range().1;
    assert!((99.0..110.0).contains(&top_m), "{top_m} m");
}

#[test]
fn each_point_of_a_peak_stands_or_drowns_by_its_own_height() {
    let lake = at_heights(ring(Lake, MIDDLE, 0.3), &[600.0; 41]);
    let heights_m = heights_m(&sketch([lake, at_heights(line(Peak, &[MIDDLE, OFFSHORE]), &[900.0, 500.0])]));
    assert!((at(&heights_m, MIDDLE) - 900.0).abs() < 1.0 && at(&heights_m, OFFSHORE) == 600.0);
}

#[test]
fn a_peak_rises_from_a_low_island() {
    let lake = at_heights(ring(Lake, MIDDLE, 0.3), &[600.0; 41]);
    let island = at_heights(line(Ridge, &[[0.4, 0.5], [0.6, 0.5]]), &[640.0; 2]);
    assert!(at(&heights_m(&sketch([lake, island, line(Peak, &[[0.5, 0.53]])])), [0.5, 0.53]) > 680.0);
}
