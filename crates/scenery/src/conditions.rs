//! What covers dry ground, by its height, slope and wetness.

use glam::{Vec2, Vec3};
use ridgeline_terrain::smoothstep;

use crate::Palette;

const SNOW: Vec3 = Vec3::new(0.78, 0.81, 0.86);

/// What decides the materials of one place.
pub(crate) struct Conditions {
    pub(crate) palette: Palette,
    pub(crate) altitude: f32,
    /// As a share of the map's longer side, unless that is very wide.
    pub(crate) above_sea: f32,
    pub(crate) normal: Vec3,
    /// From 0 far from a sea or a lake to 1 at its edge.
    pub(crate) shore: f32,
    /// Likewise, for a river.
    pub(crate) riverside: f32,
    pub(crate) wetness: f32,
    /// How much of it is under placed trees, and how much is cleared for roads and buildings.
    pub(crate) planted: f32,
    pub(crate) cleared: f32,
    /// From −1 in a gully to 1 on a crest.
    pub(crate) convexity: f32,
    /// Noise at three scales.
    pub(crate) broad: Vec2,
    pub(crate) fine: Vec2,
    pub(crate) grain: Vec2,
    /// Noise that runs up a cliff.
    pub(crate) bed: Vec2,
}

impl Conditions {
    /// The share of each of [`Material::ALL`](crate::Material::ALL) but road. They sum to 1.
    pub(crate) fn shares(&self, flooded: f32) -> [f32; 5] {
        let Self { palette, altitude, wetness, grain, bed, .. } = *self;
        let (exposure, beach) = (self.exposure(), self.beach());
        let debris = exposure + 0.5 * wetness * smoothstep(-0.1, 0.15, altitude - palette.tree_line);
        let buried = smoothstep(-0.1 - 0.25 * palette.banding, 0.1, debris + 0.1 * grain.y);
        let sand = flooded.max(smoothstep(0.35, 0.6, beach + 0.15 * grain.y));
        let exposed = exposure + 0.12 * grain.y + 0.12 * palette.banding * bed.y;
        let bare = smoothstep(-0.12, 0.14, exposed);
        let snow = smoothstep(-0.025, 0.03, self.snowiness() + 0.02 * grain.y) * (1.0 - flooded);
        let has_soil = smoothstep(0.1, -0.15, exposure);
        let trees = self.tree_density() * has_soil * (1.0 - beach.max(flooded).max(self.cleared));
        let clumps = (trees * (1.0 + grain.y) + 0.3 * grain.y * (4.0 * trees).min(1.0)).clamp(0.0, 1.0);
        let canopy = clumps.max(self.planted * (1.0 - flooded));

        // From the top down, each takes its share of what still shows.
        let mut showing = 1.0;
        let [forest, snow, cliff, sand, scree, grass] =
            [canopy, snow, bare, sand, buried, 1.0].map(|cover| {
                let share = cover * showing;
                showing -= share;
                share
            });
        [grass, forest, sand, cliff + scree, snow]
    }

    /// The linear colour of each material here, from those of [`Palette::colours`].
    pub(crate) fn colours(&self, linear: &[Vec3; 6]) -> [Vec3; 5] {
        let Self {
            palette, altitude, normal, riverside, wetness, convexity, broad, fine, grain, bed, ..
        } = *self;
        let [meadow, upland, forest, rock, strata, sand] = *linear;
        let moisture = 0.45 * wetness + 0.6 * riverside - 0.25 * convexity - 0.15 * normal.z;
        let dryness = altitude + 0.2 + 0.4 * broad.y + 0.22 * fine.x + 0.14 * grain.y - moisture;
        let paleness = 0.5 * broad.y + 0.5 * fine.y + 0.8 * (0.3 - altitude);
        let layering =
            smoothstep(-0.45, 0.65, palette.banding * bed.x + 0.5 * broad.y * (1.3 - palette.banding));
        let stone = rock.lerp(strata, layering);
        let mottling =
            Vec3::new(0.45, 0.36, 0.3) * (fine.y + 0.8 * grain.x) + Vec3::new(0.3, 0.08, 0.0) * broad.x;
        let grass = meadow.lerp(upland, smoothstep(-0.1, 0.75, dryness)) * mottling.exp();
        // Rock shows through thin soil, above the trees and where its beds are bold.
        let stain = (0.55 * palette.banding + 0.6 * (altitude - palette.tree_line).max(0.0)).min(1.0);
        let thinness = smoothstep(-0.2, 0.9, self.slope() + convexity + 0.6 * fine.x + 0.5 * grain.y);
        [
            grass.lerp(stone, thinness * stain),
            forest * (Vec3::new(0.8, 0.55, 0.15) * paleness + 0.3 * grain.x).exp(),
            sand * (0.25 * grain.x + 0.3 * fine.y).exp(),
            stone * (0.45 * palette.banding * bed.y + 0.15 * grain.x + 0.3 * convexity).exp(),
            SNOW,
        ]
    }

    pub(crate) fn slope(&self) -> f32 {
        self.normal.with_y(0.0).length() / self.normal.y.max(0.05)
    }

    /// Positive where rock shows: on cliffs and ribs, and ever more above the trees.
    fn exposure(&self) -> f32 {
        let Self { palette, altitude, convexity, fine, .. } = *self;
        let alpine = smoothstep(0.0, 0.45, altitude - palette.tree_line);
        let steepest_soil = 0.72 + 0.65 * palette.woodland - 0.25 * palette.banding - 0.5 * alpine;
        self.slope() + 0.3 * convexity + 0.2 * fine.y - steepest_soil
    }

    /// Positive where snow lies. It lasts in gullies and on north faces, and slides off cliffs.
    fn snowiness(&self) -> f32 {
        let Self { palette, altitude, normal, wetness, convexity, broad, fine, .. } = *self;
        let cold = altitude - 0.13 * convexity + 0.08 * wetness - 0.1 * normal.z;
        // A snow line at the very bottom leaves no green patches.
        let line = palette.snow_line - 0.2 * smoothstep(0.1, 0.0, palette.snow_line);
        cold + 0.06 * broad.x + 0.05 * fine.y - line - 0.28 * (self.slope() - 0.9).max(0.0)
    }

    fn beach(&self) -> f32 {
        let low = smoothstep(0.0016, 0.0006, self.above_sea + 0.0006 * self.broad.x);
        smoothstep(0.6, 0.9, self.shore + 0.2 * self.fine.y) * low * smoothstep(0.5, 0.25, self.slope())
    }

    /// Trees leave level land to meadows, line the rivers, and climb highest in sheltered places.
    fn tree_density(&self) -> f32 {
        let Self { palette, altitude, normal, riverside, wetness, convexity, broad, fine, .. } = *self;
        let below_line = palette.tree_line - altitude - 0.1 * convexity + 0.1 * broad.x + 0.1 * fine.y;
        let shelter = 0.3 * wetness - 0.25 * convexity - 0.15 * normal.z + 0.5 * riverside;
        let suits = 0.45 * broad.x + 0.3 * fine.x + 1.3 * self.slope().min(0.35) + shelter;
        let wood =
            smoothstep(-0.12, 0.14, suits + palette.woodland - 0.8) + 0.12 * smoothstep(-0.5, 0.3, suits);
        wood.min(1.0) * smoothstep(-0.07, 0.06, below_line) * f32::from(palette.tree_height_m >= 0.5)
    }
}
