//! The materials, water and colour of a map, for any part of it.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use ridgeline_terrain::{Field, Grid, Patch, Terrain, smoothstep};

use crate::climate::linear;
use crate::conditions::Conditions;
use crate::mottle::Mottle;
use crate::objects::cleared_mask;
use crate::relief::steepening;
use crate::{
    Climate, Coats, MOST_LAYERS, Material, Painting, Runoff, Topography, forest_mask, rivers, road_mask,
};

/// Beaches reach higher on a wider map, up to this one. Past it they reach less high, since its coastal plains are flatter.
const BEACH_MAP_M: f32 = 16_000.0;
/// Linear, from deep to shallow.
const SEA: [Vec3; 2] = [Vec3::new(0.006, 0.04, 0.09), Vec3::new(0.015, 0.19, 0.2)];
const FRESH_WATER: Vec3 = Vec3::new(0.025, 0.12, 0.18);
/// The rules read the slope of ground that is blurred by this much, so that no single stone makes a speck of rock.
const SLOPE_BLUR_M: f32 = 3.0;
const SLOPE_BLUR_CELLS: [f32; 2] = [0.8, 6.0];

/// The weight of each of a painting's [layers](Painting::names), and then zeros. They sum to exactly 255.
pub type Weights = [u8; MOST_LAYERS];

/// What covers a map: the part of that which depends on all of it. The views and the exports both read this.
#[derive(Clone)]
pub struct Cover {
    /// What the user has said.
    pub painting: Arc<Painting>,
    /// The lie of the whole map.
    pub topography: Topography,
    riverside: Field,
    mottles: [Mottle; 4],
    /// Linear: the palette's, those of each of [`Climate::ALL`], and each layer's own.
    colours: [Vec3; 6],
    climate_colours: [[Vec3; 6]; Climate::ALL.len()],
    layer_colours: Vec<Vec3>,
}

/// A [`Cover`] on one patch of its map. Positions are in the patch's cells.
pub struct Materials<'a> {
    cover: &'a Cover,
    map: &'a Terrain,
    ground: &'a Patch,
    blurred: Patch,
    lakes: Option<Grid<u8>>,
    steepening: f32,
    /// How much of each sample is river, up to 255.
    rivers: Grid<u8>,
    /// The masks of placed forest, of cleared ground and of roads, unless the land is bare.
    marks: Option<[Grid<u8>; 3]>,
    climates: Vec<(Climate, Field)>,
    clearings: Option<Field>,
    coats: Vec<Coats>,
}

impl Cover {
    /// Covers all of `map`, whose `runoff` is given.
    pub fn new(map: &Terrain, runoff: &Runoff, painting: Arc<Painting>) -> Self {
        let (samples, colours) =
            (runoff.footprint.size.into_iter().fold(0, usize::max), |it: crate::Palette| {
                it.colours().map(|colour| colour.truncate())
            });
        Self {
            topography: Topography::of(map, runoff),
            riverside: runoff.riverside(&map.rivers).map(|level| f32::from(level) / 255.0),
            mottles: [(1.3, [1.0, 0.0]), (7.9, [0.8, 0.6]), (47.0, [0.28, 0.96]), (11.0, [1.0, 0.0])]
                .map(|(repeats, turn)| Mottle::new(repeats, turn, samples)),
            colours: colours(painting.palette),
            climate_colours: Climate::ALL.map(|climate| colours(climate.palette())),
            layer_colours: (0..painting.names().count())
                .map(|layer| linear(painting.colour(layer)))
                .collect(),
            painting,
        }
    }

    /// The same land under another `painting`, unless that has other layers.
    #[must_use]
    pub fn repainted(&self, painting: Arc<Painting>) -> Self {
        let is_alike = painting.layers.len() == self.painting.layers.len();
        Self { painting: if is_alike { painting } else { Arc::clone(&self.painting) }, ..self.clone() }
    }

    /// What covers some `ground` of that `map`, which has these `lakes`.
    pub fn on<'a>(&'a self, map: &'a Terrain, ground: &'a Patch, lakes: Option<&Field>) -> Materials<'a> {
        let (Terrain { rivers, dressing, .. }, footprint) = (map, &ground.footprint);
        let blur_cells = (SLOPE_BLUR_M / footprint.cell_m()).clamp(SLOPE_BLUR_CELLS[0], SLOPE_BLUR_CELLS[1]);
        Materials {
            cover: self,
            map,
            ground,
            blurred: Patch { footprint: *footprint, heights_m: ground.heights_m.blurred(blur_cells) },
            lakes: lakes.map(lake_mask),
            steepening: steepening(footprint.cell_m()),
            rivers: rivers::water(rivers, footprint),
            marks: (!dressing.is_empty())
                .then(|| [forest_mask, cleared_mask, road_mask].map(|mask| mask(dressing, footprint))),
            climates: self.painting.climates_on(footprint),
            clearings: self.painting.clearings_on(footprint),
            coats: self.painting.coats_on(ground),
        }
    }

    /// The linear colour of the road and the user's layers among `weights`, times their share, and that share.
    pub fn plain_colour(&self, weights: &Weights) -> (Vec3, f32) {
        let plain = self.layer_colours.iter().zip(weights).skip(Material::Road as usize);
        plain.fold((Vec3::ZERO, 0.0), |(sum, total), (&colour, &weight)| {
            (sum + colour * f32::from(weight) / 255.0, total + f32::from(weight) / 255.0)
        })
    }
}

impl Materials<'_> {
    /// The same without the beds of the rivers, for a view that draws their water more finely than its cells.
    #[must_use]
    pub fn without_rivers(self) -> Self {
        Self { rivers: self.rivers.map(|_| 0), ..self }
    }

    /// How much of a place is sea, lake or river, from 0 to 1.
    pub fn water(&self, at: Vec2) -> f32 {
        let fresh = self.lakes.iter().chain([&self.rivers]).map(|mask| share(mask, at));
        fresh.fold(f32::from(self.is_sea(at)), f32::max)
    }

    /// Those of one place.
    pub fn weights(&self, at: Vec2) -> Weights {
        // Rounding the running total, and not each share, is what keeps the sum.
        let (mut weights, mut total, mut given) = (Weights::default(), 0.0, 0);
        let shares = self.shares(at, &self.conditions(at), self.water(at));
        for (weight, share) in weights.iter_mut().zip(&shares[..self.cover.layer_colours.len()]) {
            total += share;
            let before = given;
            given = ((255.0 * total + 0.5) as u8).max(before);
            *weight = given - before;
        }
        weights[0] += u8::MAX - given;
        weights
    }

    /// `read` of those of every sample.
    pub fn map_weights<T: Send>(&self, read: impl Fn(&Weights) -> T + Sync) -> Grid<T> {
        let size @ [columns, rows] = self.ground.footprint.size;
        let at = |cell: usize| Vec2::new((cell % columns) as f32, (cell / columns) as f32);
        Grid::new(
            size,
            (0..columns * rows).into_par_iter().map(|cell| read(&self.weights(at(cell)))).collect(),
        )
    }

    /// The colour of the ground or of the water on it, in sRGB.
    pub fn colour(&self, at: Vec2) -> [u8; 3] {
        let conditions = self.conditions(at);
        let linear = if self.is_sea(at) {
            SEA[0].lerp(SEA[1], conditions.shore * conditions.shore)
        } else {
            let mut palette = self.cover.colours;
            for (climate, shares) in &self.climates {
                let (own, other) = (self.cover.colours, self.cover.climate_colours[*climate as usize]);
                (0..own.len())
                    .for_each(|index| palette[index] += (other[index] - own[index]) * shares.sample(at));
            }
            let plain = self.cover.layer_colours.iter().copied().skip(Material::Road as usize);
            let colours = conditions.colours(&palette).into_iter().chain(plain);
            let dry: Vec3 =
                colours.zip(self.shares(at, &conditions, 0.0)).map(|(colour, share)| colour * share).sum();
            dry.lerp(FRESH_WATER, self.water(at))
        };
        linear.to_array().map(|channel| (255.0 * channel.powf(1.0 / 2.2) + 0.5) as u8)
    }

    /// The rules of the materials, then those of the user's layers, then paint, and then roads.
    fn shares(&self, at: Vec2, conditions: &Conditions, water: f32) -> [f32; MOST_LAYERS] {
        let (mut shares, bands) = ([0.0; MOST_LAYERS], self.map.bands);
        shares[..Material::Road as usize].copy_from_slice(&conditions.shares(water));
        let cover = |shares: &mut [f32; MOST_LAYERS], layer: usize, share: f32| {
            *shares = shares.map(|under| under * (1.0 - share));
            shares[layer] += share;
        };
        for (layer, rule) in (Material::ALL.len()..)
            .zip(&self.cover.painting.layers)
            .filter_map(|(index, it)| Some((index, it.rule?)))
        {
            let place = [
                self.blurred.heights_m.sample(at),
                conditions.slope().atan().to_degrees(),
                conditions.wetness.max(conditions.riverside),
            ];
            cover(&mut shares, layer, rule.share(place, bands.summit_m - bands.floor_m) * (1.0 - water));
        }
        for Coats { automatic, painted } in &self.coats {
            let automatic = automatic.sample(at);
            shares = shares.map(|share| share * automatic);
            painted.iter().for_each(|(layer, painted)| shares[*layer] += painted.sample(at));
        }
        // A bridge leaves the bed under it as it is.
        cover(&mut shares, Material::Road as usize, self.marks_at(at)[2] * (1.0 - water));
        shares
    }

    fn is_sea(&self, at: Vec2) -> bool {
        self.ground.heights_m.sample(at) <= self.map.sea_level_m
    }

    fn marks_at(&self, at: Vec2) -> [f32; 3] {
        self.marks.as_ref().map_or([0.0; 3], |masks| masks.each_ref().map(|mask| share(mask, at)))
    }

    fn conditions(&self, at: Vec2) -> Conditions {
        let (Cover { painting, topography, riverside, mottles, .. }, map, ground) =
            (self.cover, self.map, &self.blurred);
        let position_m = (ground.footprint.origin_m + at.as_dvec2() * ground.footprint.spacing_m).as_vec2();
        let (height_m, extent_m) = (ground.heights_m.sample(at), map.ground.extent_m());
        let (position, width_m) = (position_m / extent_m.max_element(), extent_m.max_element());
        let [broad, fine, grain] = [0, 1, 2].map(|scale| mottles[scale].at(position));
        let up_the_cliff = height_m / width_m + 0.0005 * broad.y + 0.00015 * fine.x;
        let [planted, cleared, _] = self.marks_at(at);
        let on_map = position_m / extent_m * riverside.span();
        // Each climate takes its share of what the ones before it have left.
        let (mut palette, mut total) =
            (painting.palette, 1.0 - self.climates.iter().map(|it| it.1.sample(at)).sum::<f32>());
        for (climate, shares) in &self.climates {
            total += shares.sample(at);
            palette = palette.banded_toward(&climate.palette(), shares.sample(at) / total.max(1e-6));
        }
        Conditions {
            planted,
            cleared: self.clearings.as_ref().map_or(cleared, |shares| shares.sample(at).max(cleared)),
            palette,
            altitude: map.bands.altitude(height_m),
            above_sea: (height_m - map.sea_level_m)
                / width_m.min(BEACH_MAP_M * (BEACH_MAP_M / width_m).sqrt()),
            normal: (ground.normal(at) * Vec3::new(self.steepening, 1.0, self.steepening)).normalize(),
            shore: topography.shore.sample(on_map),
            riverside: riverside.sample(on_map),
            wetness: topography.wetness.sample(on_map),
            convexity: topography.convexity.sample(on_map),
            broad,
            fine,
            grain,
            bed: mottles[3].at(Vec2::new(up_the_cliff, 0.006 * position.element_sum())),
        }
    }
}

fn share(mask: &Grid<u8>, at: Vec2) -> f32 {
    f32::from(mask[mask.cell_at(at)]) / 255.0
}

/// How much of each sample of `lakes` is water. From close by, their own values change over many samples.
fn lake_mask(lakes: &Field) -> Grid<u8> {
    const SOFTEST_EDGE: f32 = 0.1;
    lakes.zip(&lakes.steepness(), |lake, per_sample| {
        let edge = per_sample.clamp(f32::EPSILON, SOFTEST_EDGE);
        (255.0 * smoothstep(0.5 - edge, 0.5 + edge, lake) + 0.5) as u8
    })
}

#[cfg(test)]
mod tests;
