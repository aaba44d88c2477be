//! Laying out a scene's roads and objects. `docs/objects.md` has the method.
//!
//! Every choice is keyed by a position, and every list is sorted before it is used, so the order of the
//! scene's lists changes nothing.

mod chart;
mod earthworks;
mod grading;
mod hairpins;
mod junctions;
mod models;
mod obstacles;
mod plan;
mod roads;
mod route;
mod site;
mod switchbacks;
#[cfg(test)]
mod tests;
mod towns;
mod water;
mod woods;

use glam::{Vec2, Vec3Swizzles};
use ridgeline_document::Scene;
use ridgeline_terrain::{Cancelled, Dressing, Footprint, Object, Patch, Progress, Seed};

use self::chart::Chart;
pub(crate) use self::earthworks::Earthworks;
use self::obstacles::Obstacles;
pub(crate) use self::plan::Plan;
use self::site::BuildingSite;
use self::water::Water;

/// The land on finer cells than the plan's.
#[derive(Clone, Copy)]
pub(crate) struct FinerLand<'a> {
    /// The plan with sharp landforms and brushes, which is the same at every size.
    pub(crate) planned: &'a dyn Fn(Footprint) -> Patch,
    /// With its detail, for a road that is short beside the plan's cells.
    pub(crate) finished: &'a dyn Fn(Footprint) -> Patch,
}

/// Places `scene` on `plan`, and works out its roads' earthworks.
pub(crate) fn dress(
    mut plan: Plan,
    water: Water,
    finer: FinerLand<'_>,
    scene: &Scene,
    seed: Seed,
    progress: &Progress,
) -> Result<(Dressing, Earthworks), Cancelled> {
    let Scene { models, trees, roads, forests, towns } = scene;
    let chart = Chart::of(finer.planned);
    let finer = FinerLand { planned: &|footprint| chart.patch(footprint), ..finer };
    let mut routes = route::plan(roads, &plan, &water, finer, seed.named("roads"));
    let mut roads: Vec<_> = routes.iter().map(|route| roads::designed(route, &plan, &water, finer)).collect();
    for road in junctions::level(&mut routes, &roads) {
        roads[road] = roads::designed(&routes[road], &plan, &water, finer);
    }
    let earthworks = Earthworks::of(&roads, &plan.ground, water.clone());
    earthworks.grade(&mut plan.ground, plan.lakes.as_ref(), plan.sea_level_m, progress)?;

    let mut objects: Vec<_> = models.iter().map(|model| models::stand(model, &plan)).collect();
    if !(towns.is_empty() && forests.is_empty() && trees.is_empty()) {
        let mut site = BuildingSite::new(&plan, water, &roads);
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
