//! Things that are placed one by one.

use glam::{Vec2, Vec3};
use ridgeline_terrain::{Species, Texture};

/// A textured solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    /// Its shape and size.
    pub solid: Solid,
    /// Where its middle is.
    pub position: Vec2,
    /// How far its lowest point is above the ground. At 0 it stands on it.
    pub lift_m: f32,
    /// Turns about its middle: clockwise from above, then its north end up, then its east side down.
    pub rotation_deg: Vec3,
    /// What it is made of.
    pub texture: Texture,
}

/// A shape with a size. Unturned, lengths run east, widths south and heights up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are named for what they measure")]
pub enum Solid {
    /// A ball.
    Sphere { radius_m: f32 },
    /// A ring that lies flat, with the radii of its hole and of its rim.
    Torus { inner_radius_m: f32, outer_radius_m: f32 },
    /// An upright drum.
    Cylinder { radius_m: f32, height_m: f32 },
    /// A box with equal sides.
    Cube { length_m: f32 },
    /// An upright cone, cut off unless one radius is 0.
    Conical { top_radius_m: f32, bottom_radius_m: f32, height_m: f32 },
    /// A box.
    Cuboid { length_m: f32, width_m: f32, height_m: f32 },
    /// A square pyramid, as tall as its side is long.
    Pyramid { length_m: f32 },
}

/// One tree. It is left out if it would stand in water or on a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    /// Where it is rooted.
    pub position: Vec2,
    /// What kind it is.
    pub species: Species,
    /// From the ground to its top.
    pub height_m: f32,
    /// An older tree is stouter and spreads wider.
    pub age_years: f32,
}
