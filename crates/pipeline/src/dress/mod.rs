//! Building a scene's roads, and standing its objects on the finished ground. `docs/objects.md` has the method.
//!
//! Every choice is keyed by a position, and every list is sorted before it is used, so the order of the
//! scene's lists changes nothing.

mod earthworks;
mod models;
mod obstacles;
mod roads;
mod route;
mod site;
#[cfg(test)]
mod tests;
mod towns;
mod water;
mod woods;

use glam::{Vec2, Vec3Swizzles};
use ridgeline_document::Scene;
use ridgeline_terrain::{Cancelled, Dressing, Object, Progress, Seed, Terrain};

use self::obstacles::Obstacles;
use self::site::Site;
use self::water::Water;

/// Gives `terrain` its dressing. Roads find their way on the `coarse` land, which is the same at every size.
pub(crate) fn dress(
    terrain: &mut Terrain,
    coarse: impl FnOnce() -> Terrain,
    scene: &Scene,
    seed: Seed,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let Scene { models, trees, roads, forests, towns } = scene;
    let mut roads = if roads.is_empty() {
        Vec::new()
    } else {
        roads::build(terrain, &route::plan(roads, &coarse(), seed.named("roads")), progress)?
    };
    let mut objects: Vec<_> = models.iter().map(|model| models::stand(model, &terrain.ground)).collect();
    if !(roads.is_empty() && towns.is_empty() && forests.is_empty() && trees.is_empty()) {
        progress.check()?;
        let mut site = Site::new(terrain, &roads);
        roads.iter_mut().for_each(|road| roads::span_new_streams(road, terrain, &site.water));
        // What was put at an exact place comes first, and houses and forests make room for it.
        objects.extend(woods::single_trees(trees, &site, seed.named("trees")));
        objects.iter().for_each(|object| site.occupy(object));
        objects.extend(towns::houses(towns, &roads, &mut site, seed.named("towns")));
        objects.extend(woods::grow(forests, &site, seed.named("trees"), progress)?);
    }
    objects.sort_unstable_by(|a, b| {
        let place = |object: &Object| (object.form, bits(object.position_m.zxy().to_array()));
        let rest = |object: &Object| {
            let size = bits(object.size_m.extend(object.age_years).to_array());
            (object.texture, size, bits(object.rotation.to_array()))
        };
        place(a).cmp(&place(b)).then_with(|| rest(a).cmp(&rest(b)))
    });
    terrain.dressing = Dressing { objects, roads };
    Ok(())
}

fn is_on_map(place_m: Vec2, extent_m: Vec2) -> bool {
    place_m == place_m.clamp(Vec2::ZERO, extent_m)
}

/// Numbers as a key to sort by.
fn bits<const N: usize>(numbers: [f32; N]) -> [u32; N] {
    numbers.map(f32::to_bits)
}

/// The randomness that belongs to a position.
fn seed_at(seed: Seed, position: Vec2) -> Seed {
    let [x, y] = bits(position.to_array()).map(u64::from);
    seed.nth(y << 32 | x)
}

/// A random step of up to half a unit each way.
fn jitter(seed: Seed) -> Vec2 {
    Vec2::new(seed.nth(100).uniform(), seed.nth(101).uniform()) - 0.5
}
