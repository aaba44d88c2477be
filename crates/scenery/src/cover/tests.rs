use ridgeline_terrain::{Heightfield, Seed, Zone};

use super::*;
use crate::{Coat, Layer, Rule};

const SIDE_M: f32 = 128.0 * 40.0;

/// From the sea in the west over a plain and up a cliff to a high plateau.
fn coast() -> Terrain {
    let profile =
        Field::new([9, 1], vec![-200.0, -100.0, 100.0, 120.0, 140.0, 160.0, 2400.0, 2420.0, 2440.0]);
    let heights_m = Field::from_fn([129, 129], |x, _| profile.sample(Vec2::new(x as f32 / 16.0, 0.0)));
    Terrain::new(Heightfield { heights_m, cell_m: 40.0 }, 0.0)
}

fn weights(map: &Terrain, painting: Painting) -> Grid<Weights> {
    let ground = map.ground.clone().into();
    let weights =
        Cover::new(map, &Runoff::of(map), painting.into()).on(map, &ground, None).map_weights(|it| *it);
    assert!(weights.cells().iter().all(|it| it.iter().map(|&weight| u32::from(weight)).sum::<u32>() == 255));
    weights
}

fn commonest(weights: &Grid<Weights>, position: [f32; 2]) -> usize {
    let weights = weights[weights.cell_at(128.0 * Vec2::from(position))];
    (0..MOST_LAYERS).max_by_key(|&layer| weights[layer]).unwrap()
}

fn dab(position: [f32; 2], radius_m: f32) -> Zone {
    Zone::along(vec![SIDE_M * Vec2::from(position)], Vec::new(), [radius_m, radius_m + 40.0])
}

#[test]
fn each_material_lies_where_it_belongs() {
    let temperate = weights(&coast(), Climate::Temperate.into());
    let found = [0.05, 0.42, 0.69, 0.95].map(|east| Material::ALL[commonest(&temperate, [east, 0.5])]);
    assert_eq!(found, [Material::Sand, Material::Grass, Material::Rock, Material::Snow]);
}

#[test]
fn a_region_has_its_own_climate() {
    let climates = vec![(dab([0.95, 0.2], 500.0), Climate::Arid), (dab([0.42, 0.2], 500.0), Climate::Snowy)];
    let (plain, painted) = (
        weights(&coast(), Painting::default()),
        weights(&coast(), Painting { climates, ..Painting::default() }),
    );
    let snow = Material::Snow as usize;
    assert!(commonest(&painted, [0.95, 0.2]) != snow && painted[(54, 26)][snow] > plain[(54, 26)][snow] + 60);
    assert_eq!(painted.cropped([0, 64], [129, 64]), plain.cropped([0, 64], [129, 64]));
}

#[test]
fn a_layer_follows_its_rule_paint_covers_it_and_erasing_brings_it_back() {
    let rule = Rule { heights_m: [110.0, 1000.0], slopes_deg: [0.0, 20.0], ..Rule::default() };
    let layers = vec![Layer { name: "heath".into(), colour: [120, 60, 110], rule: Some(rule) }];
    let coat =
        |radius_m, layer| Coat { zone: dab([0.53, 0.5], radius_m), layer, strength: 1.0, under_m: None };
    let coats = vec![coat(900.0, Some(Material::Snow as usize)), coat(200.0, None)];
    let painted = weights(&coast(), Painting { layers, coats, ..Painting::default() });
    let found =
        [[0.53, 0.1], [0.69, 0.1], [0.53, 0.4], [0.53, 0.5]].map(|position| commonest(&painted, position));
    assert_eq!(found, [6, Material::Rock as usize, Material::Snow as usize, 6]);
}

#[test]
fn stony_ground_has_no_specks() {
    let (stones_m, hills) = (Seed::new(1).white_noise([513; 2]), Seed::new(2).waves());
    let height_m =
        |x, y| 400.0 + 40.0 * hills.at(Vec2::new(x as f32, y as f32), 400.0, 2) + 0.25 * stones_m[(x, y)];
    let map = Terrain::new(Heightfield { heights_m: Field::from_fn([513; 2], height_m), cell_m: 1.0 }, 0.0);
    let rock = weights(&map, Painting::default()).map(|weights| f32::from(weights[Material::Rock as usize]));
    // A speck differs from every sample around it.
    let is_speck = |&(x, y): &(usize, usize)| {
        let around = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)].map(|near| rock[near] - rock[(x, y)]);
        around.iter().all(|&gap| gap > 96.0) || around.iter().all(|&gap| gap < -96.0)
    };
    let specks = (2..511).flat_map(|y| (2..511).map(move |x| (x, y))).filter(is_speck).count();
    assert!(rock.range() == (0.0, 255.0) && specks < 30, "{specks} specks");
}

#[test]
fn no_woods_grow_in_a_clearing() {
    let forest = |clearings| {
        let weights = weights(&coast(), Painting { clearings, ..Climate::Lush.into() });
        weights.map(|it| f32::from(it[Material::Forest as usize])).cropped([40, 40], [40, 48]).range().1
    };
    assert!(forest(Vec::new()) > 200.0 && forest(vec![dab([0.47, 0.5], 1500.0)]) == 0.0);
}
