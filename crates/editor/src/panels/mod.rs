//! What surrounds the two views. `app::layout` gives each its place.

mod icons;
mod inspector;
pub(crate) mod land;
mod layers;
pub(crate) mod menus;
pub(crate) mod procedural;
pub(crate) mod profile;
mod real_ground;
pub(crate) mod recent;
pub(crate) mod score;
pub(crate) mod seeds;
pub(crate) mod things;
pub(crate) mod tools;
pub(crate) mod until;
