//! The materials, water and colour of a whole terrain.

use glam::{Vec2, Vec3};
use ridgeline_terrain::{Field, Grid, Terrain, smoothstep};

use crate::mottle::Mottle;
use crate::relief::steepening;
use crate::site::Site;
use crate::{Bands, Lie, Palette, Runoff, cleared_mask, forest_mask, normal, rivers, road_mask};

/// Linear, from deep to shallow.
const SEA: [Vec3; 2] = [Vec3::new(0.006, 0.04, 0.09), Vec3::new(0.015, 0.19, 0.2)];
const FRESH_WATER: Vec3 = Vec3::new(0.025, 0.12, 0.18);

/// What the 3D view shows on a terrain, without its light and haze.
pub struct Cover<'a> {
    terrain: &'a Terrain,
    palette: Palette,
    linear_colours: [Vec3; 6],
    bands: Bands,
    steepening: f32,
    lie: Lie,
    riverside: Field,
    /// How much of each sample is river, up to 255.
    rivers: Grid<u8>,
    mottles: [Mottle; 4],
    /// The masks of placed forest, of cleared ground and of roads, unless the land is bare.
    marks: Option<[Grid<u8>; 3]>,
}

impl<'a> Cover<'a> {
    /// Covers `terrain`, whose `runoff` is given.
    pub fn new(terrain: &'a Terrain, runoff: &Runoff, palette: Palette) -> Self {
        let Terrain { ground, sea_level_m, .. } = terrain;
        let samples = ground.heights_m.columns().max(ground.heights_m.rows());
        Self {
            terrain,
            palette,
            linear_colours: palette.colours().map(|colour| colour.truncate()),
            bands: Bands::of(ground, *sea_level_m),
            steepening: steepening(terrain),
            lie: Lie::of(terrain, &runoff.streams),
            riverside: runoff.riverside(ground.extent_m()).map(|level| f32::from(level) / 255.0),
            rivers: rivers::water(&runoff.rivers, ground.heights_m.size(), ground.extent_m()),
            marks: (!terrain.dressing.is_empty()).then(|| {
                [forest_mask, cleared_mask, road_mask].map(|mask| mask(terrain, ground.heights_m.size()))
            }),
            mottles: [(1.3, [1.0, 0.0]), (7.9, [0.8, 0.6]), (47.0, [0.28, 0.96]), (11.0, [1.0, 0.0])]
                .map(|(repeats, turn)| Mottle::new(repeats, turn, samples)),
        }
    }

    /// How much of a place is sea, lake or river, from 0 to 1.
    pub fn water(&self, across: Vec2) -> f32 {
        if self.is_sea(across) {
            return 1.0;
        }
        let lake = self.terrain.lakes.as_ref().map_or(0.0, |lakes| smoothstep(0.4, 0.6, at(lakes, across)));
        lake.max(f32::from(self.rivers[self.rivers.cell_at(across * self.rivers.span())]) / 255.0)
    }

    /// The weight of each of [`Material::ALL`](crate::Material::ALL). They sum to exactly 255.
    pub fn weights(&self, across: Vec2) -> [u8; 6] {
        let ([.., paved], water) = (self.marks_at(across), self.water(across));
        // A bridge leaves the bed under it as it is.
        let road = paved * (1.0 - water);
        let [grass, forest, sand, rock, snow] =
            self.site(across).shares(water).map(|share| share * (1.0 - road));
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
    pub fn colour(&self, across: Vec2) -> [u8; 3] {
        let site = self.site(across);
        let linear = if self.is_sea(across) {
            SEA[0].lerp(SEA[1], site.shore * site.shore)
        } else {
            let colours = site.colours(&self.linear_colours).into_iter();
            let dry: Vec3 = colours.zip(site.shares(0.0)).map(|(colour, share)| colour * share).sum();
            dry.lerp(FRESH_WATER, self.water(across))
        };
        linear.to_array().map(|channel| (255.0 * channel.powf(1.0 / 2.2) + 0.5) as u8)
    }

    fn is_sea(&self, across: Vec2) -> bool {
        at(&self.terrain.ground.heights_m, across) <= self.terrain.sea_level_m
    }

    fn marks_at(&self, across: Vec2) -> [f32; 3] {
        let share = |mask: &Grid<u8>| f32::from(mask[mask.cell_at(across * mask.span())]) / 255.0;
        self.marks.as_ref().map_or([0.0; 3], |masks| masks.each_ref().map(share))
    }

    fn site(&self, across: Vec2) -> Site<'_> {
        let ground = &self.terrain.ground;
        let (height_m, width_m) = (at(&ground.heights_m, across), ground.extent_m().max_element());
        let position = across * ground.extent_m() / width_m;
        let [broad, fine, grain] = [0, 1, 2].map(|scale| self.mottles[scale].at(position));
        let up_the_cliff = height_m / width_m + 0.0005 * broad.y + 0.00015 * fine.x;
        let [planted, cleared, _] = self.marks_at(across);
        Site {
            planted,
            cleared,
            palette: &self.palette,
            altitude: self.bands.altitude(height_m),
            above_sea: (height_m - self.terrain.sea_level_m) / width_m,
            normal: (normal(ground, across) * Vec3::new(self.steepening, 1.0, self.steepening)).normalize(),
            shore: at(&self.lie.shore, across),
            riverside: at(&self.riverside, across),
            wetness: at(&self.lie.wetness, across),
            convexity: at(&self.lie.convexity, across),
            broad,
            fine,
            grain,
            bed: self.mottles[3].at(Vec2::new(up_the_cliff, 0.006 * position.element_sum())),
        }
    }
}

fn at(field: &Field, across: Vec2) -> f32 {
    field.sample(across * field.span())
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
        let terrain = coast();
        let commonest = |climate: Climate, east: f32| {
            let weights =
                Cover::new(&terrain, &Runoff::of(&terrain), climate.palette()).weights(Vec2::new(east, 0.5));
            Material::ALL.into_iter().max_by_key(|&material| weights[material as usize]).unwrap()
        };
        let temperate = [0.05, 0.42, 0.69, 0.95].map(|east| commonest(Climate::Temperate, east));
        assert_eq!(temperate, [Material::Sand, Material::Grass, Material::Rock, Material::Snow]);
        assert_ne!(commonest(Climate::Arid, 0.95), Material::Snow);
    }
}
