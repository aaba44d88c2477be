//! The materials, water and colour of a map, for any part of it.

use glam::{Vec2, Vec3};
use ridgeline_terrain::{Field, Grid, Patch, Terrain, smoothstep};

use crate::mottle::Mottle;
use crate::relief::steepening;
use crate::site::Site;
use crate::{Lie, Palette, Runoff, cleared_mask, forest_mask, rivers, road_mask};

/// Linear, from deep to shallow.
const SEA: [Vec3; 2] = [Vec3::new(0.006, 0.04, 0.09), Vec3::new(0.015, 0.19, 0.2)];
const FRESH_WATER: Vec3 = Vec3::new(0.025, 0.12, 0.18);

/// What the 3D view shows on a map, without its light and haze: the part of that which depends on all of the map.
pub struct Cover {
    overview: Terrain,
    palette: Palette,
    linear_colours: [Vec3; 6],
    lie: Lie,
    riverside: Field,
    mottles: [Mottle; 4],
}

/// A [`Cover`] on one patch of its map. Positions are in the patch's cells.
pub struct Materials<'a> {
    cover: &'a Cover,
    ground: &'a Patch,
    lakes: Option<Grid<u8>>,
    steepening: f32,
    /// How much of each sample is river, up to 255.
    rivers: Grid<u8>,
    /// The masks of placed forest, of cleared ground and of roads, unless the land is bare.
    marks: Option<[Grid<u8>; 3]>,
}

impl Cover {
    /// Covers the map that `overview` shows all of, for patches of a lattice with `samples` along its longer side.
    pub fn new(overview: Terrain, palette: Palette, samples: usize) -> Self {
        let runoff = Runoff::of(&overview);
        Self {
            palette,
            linear_colours: palette.colours().map(|colour| colour.truncate()),
            lie: Lie::of(&overview, &runoff),
            riverside: runoff.riverside(&overview.rivers).map(|level| f32::from(level) / 255.0),
            mottles: [(1.3, [1.0, 0.0]), (7.9, [0.8, 0.6]), (47.0, [0.28, 0.96]), (11.0, [1.0, 0.0])]
                .map(|(repeats, turn)| Mottle::new(repeats, turn, samples)),
            overview,
        }
    }

    /// What covers `ground`, which has these `lakes`.
    pub fn on<'a>(&'a self, ground: &'a Patch, lakes: Option<Field>) -> Materials<'a> {
        let (Terrain { rivers, dressing, .. }, footprint) = (&self.overview, &ground.footprint);
        Materials {
            cover: self,
            ground,
            lakes: lakes.map(|lakes| lakes.map(|lake| (255.0 * smoothstep(0.4, 0.6, lake) + 0.5) as u8)),
            steepening: steepening(footprint.cell_m()),
            rivers: rivers::water(rivers, footprint),
            marks: (!dressing.is_empty())
                .then(|| [forest_mask, cleared_mask, road_mask].map(|mask| mask(dressing, footprint))),
        }
    }
}

impl Materials<'_> {
    /// How much of a place is sea, lake or river, from 0 to 1.
    pub fn water(&self, at: Vec2) -> f32 {
        let fresh = self.lakes.iter().chain([&self.rivers]).map(|mask| share(mask, at));
        fresh.fold(f32::from(self.is_sea(at)), f32::max)
    }

    /// The weight of each of [`Material::ALL`](crate::Material::ALL). They sum to exactly 255.
    pub fn weights(&self, at: Vec2) -> [u8; 6] {
        let ([.., paved], water) = (self.marks_at(at), self.water(at));
        // A bridge leaves the bed under it as it is.
        let road = paved * (1.0 - water);
        let [grass, forest, sand, rock, snow] = self.site(at).shares(water).map(|share| share * (1.0 - road));
        // Rounding the running total, and not each share, is what keeps the sum.
        let (mut total, mut given) = (0.0, 0);
        let mut weights = [grass, forest, sand, rock, snow, road].map(|share| {
            total += share;
            let before = std::mem::replace(&mut given, (255.0 * total + 0.5) as u8);
            given.saturating_sub(before)
        });
        weights[0] += u8::MAX - given;
        weights
    }

    /// The colour of the ground or of the water on it, in sRGB.
    pub fn colour(&self, at: Vec2) -> [u8; 3] {
        let site = self.site(at);
        let linear = if self.is_sea(at) {
            SEA[0].lerp(SEA[1], site.shore * site.shore)
        } else {
            let colours = site.colours(&self.cover.linear_colours).into_iter();
            let dry: Vec3 = colours.zip(site.shares(0.0)).map(|(colour, share)| colour * share).sum();
            dry.lerp(FRESH_WATER, self.water(at))
        };
        linear.to_array().map(|channel| (255.0 * channel.powf(1.0 / 2.2) + 0.5) as u8)
    }

    fn is_sea(&self, at: Vec2) -> bool {
        self.ground.heights_m.sample(at) <= self.cover.overview.sea_level_m
    }

    fn marks_at(&self, at: Vec2) -> [f32; 3] {
        self.marks.as_ref().map_or([0.0; 3], |masks| masks.each_ref().map(|mask| share(mask, at)))
    }

    fn site(&self, at: Vec2) -> Site<'_> {
        let (Cover { overview, palette, lie, riverside, mottles, .. }, ground) = (self.cover, self.ground);
        let position_m = (ground.footprint.origin_m + at.as_dvec2() * ground.footprint.spacing_m).as_vec2();
        let (height_m, extent_m) = (ground.heights_m.sample(at), overview.ground.extent_m());
        let (position, width_m) = (position_m / extent_m.max_element(), extent_m.max_element());
        let [broad, fine, grain] = [0, 1, 2].map(|scale| mottles[scale].at(position));
        let up_the_cliff = height_m / width_m + 0.0005 * broad.y + 0.00015 * fine.x;
        let [planted, cleared, _] = self.marks_at(at);
        let on_map = |field: &Field| field.sample(position_m / extent_m * field.span());
        Site {
            planted,
            cleared,
            palette,
            altitude: overview.bands.altitude(height_m),
            above_sea: (height_m - overview.sea_level_m) / width_m,
            normal: (ground.normal(at) * Vec3::new(self.steepening, 1.0, self.steepening)).normalize(),
            shore: on_map(&lie.shore),
            riverside: on_map(riverside),
            wetness: on_map(&lie.wetness),
            convexity: on_map(&lie.convexity),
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

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Heightfield;

    use super::*;
    use crate::{Climate, Material};

    /// From the sea in the west over a plain and up a cliff to a high plateau.
    fn coast() -> Terrain {
        let profile =
            Field::new([9, 1], vec![-200.0, -100.0, 100.0, 120.0, 140.0, 160.0, 2400.0, 2420.0, 2440.0]);
        let heights_m = Field::from_fn([129, 129], |x, _| profile.sample(Vec2::new(x as f32 / 16.0, 0.0)));
        Terrain::new(Heightfield { heights_m, cell_m: 40.0 }, 0.0)
    }

    #[test]
    fn each_material_lies_where_it_belongs() {
        let ground = coast().ground.into();
        let commonest = |climate: Climate, east: f32| {
            let weights = Cover::new(coast(), climate.palette(), 129)
                .on(&ground, None)
                .weights(128.0 * Vec2::new(east, 0.5));
            Material::ALL.into_iter().max_by_key(|&material| weights[material as usize]).unwrap()
        };
        let temperate = [0.05, 0.42, 0.69, 0.95].map(|east| commonest(Climate::Temperate, east));
        assert_eq!(temperate, [Material::Sand, Material::Grass, Material::Rock, Material::Snow]);
        assert_ne!(commonest(Climate::Arid, 0.95), Material::Snow);
    }
}
