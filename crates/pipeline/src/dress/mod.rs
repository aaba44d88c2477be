//! Laying out a scene's roads and objects. `docs/objects.md` has the method.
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
use ridgeline_terrain::{Cancelled, Dressing, Object, Patch, Progress, Seed, Terrain};

pub(crate) use self::earthworks::Earthworks;
use self::obstacles::Obstacles;
use self::site::Site;
use self::water::Water;

/// Places `scene` on `plan`, the coarse land that is the same at every size, and works out its roads' earthworks.
pub(crate) fn dress(
    mut plan: Terrain,
    scene: &Scene,
    seed: Seed,
    progress: &Progress,
) -> Result<(Dressing, Earthworks), Cancelled> {
    let Scene { models, trees, roads, forests, towns } = scene;
    let water = Water::of(&plan);
    let routes = route::plan(roads, &plan, &water, seed.named("roads"));
    let roads: Vec<_> = routes.iter().map(|route| roads::designed(route, &plan, &water)).collect();
    let earthworks = Earthworks::of(&roads, &plan.ground, water.clone());
    let mut graded = Patch::from(plan.ground.clone());
    earthworks.grade(&mut graded, plan.lakes.as_ref(), plan.sea_level_m, progress)?;
    plan.ground.heights_m = graded.heights_m;

    let mut objects: Vec<_> = models.iter().map(|model| models::stand(model, &plan.ground)).collect();
    if !(towns.is_empty() && forests.is_empty() && trees.is_empty()) {
        let mut site = Site::new(&plan, water, &roads);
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
    Ok((Dressing { objects, roads }, earthworks))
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
