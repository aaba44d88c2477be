//! A terrain as a flat picture.

use egui::{Color32, ColorImage};
use glam::Vec3;
use ridgeline_render::{Climate, Painting};
use ridgeline_scenery::Material;
use ridgeline_terrain::{Field, Heightfield, Patch, Terrain, smoothstep};

use super::SHARP_SAMPLES;

const GREEN_TINTS: [u32; 5] = [0x7fa06c, 0xa9b582, 0xc9bc96, 0xc4b4a4, 0xfafafa];
const LUSH_TINTS: [u32; 5] = [0x8fb070, 0x7aa468, 0x8ca870, 0xb0b488, 0xd0c8a8];
const DRY_TINTS: [u32; 5] = [0xd0c098, 0xd4b484, 0xc8966c, 0xcca884, 0xecdcc0];
const SNOWY_TINTS: [u32; 5] = [0xc4d0cc, 0xd8e0e0, 0xe4e8ec, 0xf0f2f6, 0xffffff];
const SEA_TINTS: [u32; 3] = [0x74b0c8, 0x4884b0, 0x386c9c];
const WOODED: Vec3 = Vec3::new(0.52, 0.72, 0.52);
/// How much of the tint of its height paint hides, and how much lighter than in 3D it is.
const PAINT: f32 = 0.85;
const PAINT_LIGHT: f32 = 1.15;
/// The 3D view's grass is darker than any tint of the map, where it would pass for woods.
const GRASS_LIGHT: f32 = 1.8;
const SHADOW: Vec3 = Vec3::new(0.2, 0.23, 0.33);
const LIGHT: Vec3 = Vec3::new(1.24, 1.22, 1.14);

/// A relief map: tinted by height and lit from the north-west. A coarse terrain is first enlarged to
/// `least_samples`, which keeps its crests and shores sharp.
pub(crate) fn shaded(terrain: &Terrain, painting: &Painting, least_samples: usize) -> ColorImage {
    let Terrain { ground, lakes, .. } = terrain;
    let ground = ground.resized(ground.heights_m.columns().max(ground.heights_m.rows()).max(least_samples));
    let lakes = lakes.as_ref().map(|lakes| lakes.resampled(ground.heights_m.size()));
    shaded_part(terrain, &ground.into(), lakes.as_ref(), painting)
}

/// The same for some `ground` of a `map`, which has these `lakes`.
pub(crate) fn shaded_part(
    map: &Terrain,
    ground: &Patch,
    lakes: Option<&Field>,
    painting: &Painting,
) -> ColorImage {
    let (Terrain { sea_level_m, dressing, bands, .. }, footprint) = (map, ground.footprint);
    let forest = (!dressing.is_empty()).then(|| ridgeline_scenery::forest_mask(dressing, &footprint));
    let tints = [GREEN_TINTS, LUSH_TINTS, DRY_TINTS, SNOWY_TINTS].map(|tints| tints.map(rgb));
    let (climates, coats, sea_tints) =
        (painting.climates_on(&footprint), painting.coats_on(ground), SEA_TINTS.map(rgb));
    let tint = |cell: usize, altitude: f32| {
        let of = |climate: Climate| ramp(&tints[climate as usize], altitude);
        let own = of(painting.climate);
        let bare =
            own + climates.iter().map(|(climate, shares)| (of(*climate) - own) * shares[cell]).sum::<Vec3>();
        coats.iter().flat_map(|coats| &coats.painted).fold(bare, |under, (layer, shares)| {
            let light = if *layer == Material::Grass as usize { GRASS_LIGHT } else { PAINT_LIGHT };
            under.lerp(light * Vec3::from(painting.colour(*layer).map(f32::from)), PAINT * shares[cell])
        })
    };
    // Wide cells average the slopes away, so they are shaded as if they were narrower.
    let widest_m = map.ground.extent_m().max_element() / SHARP_SAMPLES as f32;
    let cell_m = footprint.cell_m() / (footprint.cell_m().min(widest_m) / 12.0).sqrt().clamp(1.0, 4.0);
    let brightness = Heightfield { heights_m: ground.heights_m.clone(), cell_m }.hillshade();

    let pixel = |(cell, &height_m): (usize, &f32)| {
        let altitude = bands.altitude(height_m);
        let colour = if height_m <= *sea_level_m {
            ramp(&sea_tints, -10.0 * altitude)
        } else {
            let land = tint(cell, altitude) * SHADOW.lerp(LIGHT, brightness[cell]);
            let land = forest
                .as_ref()
                .map_or(land, |forest| land.lerp(land * WOODED, f32::from(forest[cell]) / 255.0));
            land.lerp(sea_tints[0], lakes.map_or(0.0, |lakes| smoothstep(0.4, 0.6, lakes[cell])))
        };
        Color32::from_rgb(colour.x as u8, colour.y as u8, colour.z as u8)
    };
    ColorImage::new(footprint.size, ground.heights_m.cells().iter().enumerate().map(pixel).collect())
}

/// Some `heights_m` of a `map`, black at its lowest point and white at its highest, as an export is.
pub(crate) fn grey(map: &Terrain, heights_m: &Field) -> ColorImage {
    let (lowest_m, highest_m) = map.ground.heights_m.range();
    let levels_per_m = 255.0 / (highest_m - lowest_m).max(f32::EPSILON);
    let levels = heights_m.cells().iter().map(|height_m| ((height_m - lowest_m) * levels_per_m + 0.5) as u8);
    ColorImage::from_gray_iter(heights_m.size(), levels)
}

fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue)
}

/// The colour at `share` of the way through evenly spaced `stops`.
fn ramp(stops: &[Vec3], share: f32) -> Vec3 {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let below = (place as usize).min(stops.len() - 2);
    stops[below].lerp(stops[below + 1], place - below as f32)
}
