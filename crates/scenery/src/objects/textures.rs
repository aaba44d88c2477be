//! The eleven textures. Each repeats without a seam.

use glam::{Vec2, Vec3};
use ridgeline_terrain::{Grid, Seed, Texture, lerp, smoothstep};

/// Along each side of a texture.
pub const TEXTURE_PX: usize = 256;

/// How much of a surface one repeat of `texture` covers, each way.
pub fn tile_m(texture: Texture) -> f32 {
    match texture {
        Texture::Bark | Texture::Brick => 2.0,
        Texture::Apartment | Texture::Roof => 3.2,
        Texture::Grass | Texture::Branch | Texture::Dirt | Texture::Stone => 4.0,
        Texture::Snow | Texture::Water | Texture::Road => 8.0,
    }
}

/// `texture` in sRGB, top row first.
pub fn texture_image(texture: Texture) -> Grid<[u8; 3]> {
    let seed = Seed::new(0).named(texture.name());
    Grid::from_fn([TEXTURE_PX; 2], |x, y| {
        let spot = Spot { at: (Vec2::new(x as f32, y as f32) + 0.5) / TEXTURE_PX as f32, seed };
        spot.colour(texture).to_array().map(|linear| (255.0 * linear.max(0.0).powf(1.0 / 2.2) + 0.5) as u8)
    })
}

/// A place on a texture, from 0 to 1 across and down it.
struct Spot {
    at: Vec2,
    seed: Seed,
}

impl Spot {
    /// Linear.
    fn colour(&self, texture: Texture) -> Vec3 {
        let (blotches, grain) = (self.noise([5, 5]) + 0.6 * self.noise([13, 13]), self.noise([96, 96]));
        let varied = |colour: [f32; 3], by: f32| Vec3::from(colour) * by.exp();
        match texture {
            Texture::Grass => varied([0.075, 0.135, 0.035], 0.2 * blotches + 0.45 * self.noise([128, 40])),
            Texture::Bark => {
                let furrows = (self.noise([18, 3]) + 0.4 * self.noise([40, 9])).abs();
                varied([0.105, 0.078, 0.052], 0.15 * grain) * lerp(0.35, 1.15, smoothstep(0.0, 0.4, furrows))
            }
            Texture::Branch => {
                let leaves = smoothstep(-0.45, 0.3, self.noise([22, 22]) + 0.6 * self.noise([47, 47]));
                varied([0.095, 0.165, 0.042], 0.15 * blotches + 0.15 * grain) * lerp(0.45, 1.15, leaves)
            }
            Texture::Snow => {
                varied([0.76, 0.79, 0.85], 0.04 * blotches + 0.03 * self.noise([6, 24]) + 0.02 * grain)
            }
            Texture::Road => self.asphalt(varied([0.135, 0.13, 0.125], 0.07 * blotches + 0.14 * grain)),
            Texture::Apartment => self.window(varied([0.47, 0.42, 0.33], 0.04 * blotches + 0.03 * grain)),
            Texture::Water => {
                let crests = smoothstep(0.25, 0.0, (self.noise([7, 16]) + 0.4 * self.noise([19, 37])).abs());
                varied([0.02, 0.11, 0.19], 0.2 * blotches).lerp(Vec3::new(0.1, 0.26, 0.36), 0.6 * crests)
            }
            Texture::Dirt => {
                let pebbles = smoothstep(0.55, 0.7, self.noise([44, 44]));
                varied([0.21, 0.145, 0.085], 0.14 * blotches + 0.16 * grain + 0.4 * pebbles)
            }
            Texture::Brick => {
                let (within, tone) = self.course([8, 22], 0.0);
                let brick = varied([0.27, 0.085, 0.05], 0.3 * tone + 0.1 * grain + 0.08 * blotches);
                if within.x < 0.06 || within.y < 0.16 { Vec3::new(0.36, 0.33, 0.29) } else { brick }
            }
            Texture::Roof => {
                let (within, tone) = self.course([12, 9], 0.0);
                let round = 0.6 + 0.5 * (std::f32::consts::PI * within.x).sin();
                varied([0.24, 0.08, 0.042], 0.22 * tone + 0.12 * blotches)
                    * round
                    * lerp(0.4, 1.0, smoothstep(0.0, 0.35, within.y))
            }
            Texture::Stone => {
                let (within, tone) = self.course([5, 8], 0.06);
                let from_joint = (within.min(1.0 - within) * Vec2::new(1.6, 1.0)).min_element();
                varied([0.22, 0.205, 0.175], 0.25 * tone + 0.1 * blotches + 0.12 * grain)
                    * lerp(0.35, 1.0, smoothstep(0.0, 0.1, from_joint))
            }
        }
    }

    /// A line along each edge, and dashes down the middle.
    fn asphalt(&self, tar: Vec3) -> Vec3 {
        let from_middle = (self.at.x - 0.5).abs();
        let is_painted = (from_middle - 0.455).abs() < 0.008 || (from_middle < 0.01 && self.at.y < 0.45);
        if is_painted { Vec3::splat(0.6) } else { tar }
    }

    /// Four panes in a white frame, between shutters.
    fn window(&self, plaster: Vec3) -> Vec3 {
        let from_middle = (self.at - Vec2::new(0.5, 0.47)).abs();
        let is_within = |half: [f32; 2]| from_middle.cmplt(half.into()).all();
        if is_within([0.135, 0.185]) && from_middle.min_element() > 0.009 {
            Vec3::new(0.025, 0.04, 0.06) * (2.2 - 2.5 * self.at.y)
        } else if is_within([0.16, 0.21]) {
            Vec3::splat(0.75)
        } else if is_within([0.27, 0.21]) {
            Vec3::new(0.1, 0.065, 0.04) * (1.0 + 0.25 * (200.0 * self.at.y).sin())
        } else {
            plaster
        }
    }

    /// Its place within a block of a wall with `[blocks, courses]`, and that block's tone from −1 to 1.
    fn course(&self, counts: [u64; 2], wobble: f32) -> (Vec2, f32) {
        let mut place =
            self.at * Vec2::from(counts.map(|count| count as f32)) + wobble * self.noise([17, 17]);
        let course = place.y.rem_euclid(counts[1] as f32) as u64;
        place.x += 0.5 * (course % 2) as f32 + 5.0 * wobble * self.seed.nth(course).uniform();
        (place - place.floor(), self.random(place, counts))
    }

    /// From −1 to 1, with `counts` bumps across and down.
    fn noise(&self, counts: [u64; 2]) -> f32 {
        let place = self.at * Vec2::from(counts.map(|count| count as f32));
        let share = place.fract().map(|share| smoothstep(0.0, 1.0, share));
        let at = |x: f32, y: f32| self.random(place.floor() + Vec2::new(x, y), counts);
        lerp(lerp(at(0.0, 0.0), at(1.0, 0.0), share.x), lerp(at(0.0, 1.0), at(1.0, 1.0), share.x), share.y)
    }

    /// From −1 to 1, for the square at `place` among `counts` that wrap around.
    fn random(&self, place: Vec2, counts: [u64; 2]) -> f32 {
        let [x, y] = [0, 1].map(|axis| (place[axis] + counts[axis] as f32) as u64 % counts[axis]);
        2.0 * self.seed.nth(counts[0] << 32 | y << 16 | x).uniform() - 1.0
    }
}
