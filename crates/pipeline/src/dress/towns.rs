//! Choosing the plots of a town: beside its roads first, then behind them, from the middle out.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use ridgeline_document::{Town, limits};
use ridgeline_terrain::{Footing, Form, Object, Roadway, Seed, Texture, lerp};

use super::{BuildingSite, bits, jitter, seed_at};

/// Between the plots that are away from a road.
const PLOT_M: f32 = 21.0;
/// From a road's edge to the middle of a house.
const SETBACK_M: f32 = 11.0;
/// Between two houses.
const ALLEY_M: f32 = 1.0;
const STEEPEST_SLOPE: f32 = 0.3;
/// A plot away from the road is as good as one on it that is this much further out.
const BACK_LANE: f32 = 1.5;

struct Plot {
    place_m: Vec2,
    /// The way that its door looks.
    facing: Vec2,
    /// The lowest is taken first.
    rank: f32,
}

pub(super) fn houses(
    towns: &[Town],
    roads: &[Roadway],
    site: &mut BuildingSite<'_>,
    seed: Seed,
) -> Vec<Object> {
    let mut towns = towns.to_vec();
    towns.sort_by_key(|town| (bits(town.position.extend(town.radius_m).to_array()), town.houses));
    let mut houses = Vec::new();
    for town in towns {
        let wanted = houses.len().saturating_add(town.houses).min(limits::OBJECTS);
        for plot in plots(town, roads, site, seed) {
            if houses.len() == wanted {
                break;
            }
            if let Some(house) = house(&plot, site, seed) {
                site.occupy(&house);
                houses.push(house);
            }
        }
    }
    houses
}

/// The best first.
fn plots(town: Town, roads: &[Roadway], site: &BuildingSite<'_>, seed: Seed) -> Vec<Plot> {
    let extent_m = site.plan.extent_m;
    let middle_m = town.position * extent_m;
    let radius_m =
        town.radius_m.min(2.0 * Town::of(town.houses.min(limits::OBJECTS), town.position).radius_m);
    let mut plots = Vec::new();
    let mut offer = |place_m: Vec2, facing: Vec2, dislike: f32| {
        let distance_m = place_m.distance(middle_m);
        let rank =
            dislike * (distance_m + PLOT_M) * lerp(0.75, 1.25, seed_at(seed, place_m.round()).uniform());
        plots.extend((distance_m <= radius_m && site.plan.holds(place_m)).then_some(Plot {
            place_m,
            facing,
            rank,
        }));
    };
    for road in roads {
        for [from_m, to_m] in road.points_m.array_windows().map(|ends_m| ends_m.map(|end_m| end_m.xz())) {
            let length_m = from_m.distance(to_m);
            if from_m.distance(middle_m) > radius_m + length_m + road.width_m + SETBACK_M {
                continue;
            }
            let aside = (to_m - from_m).normalize_or(Vec2::X).perp();
            for step in 0..(length_m / 5.0).ceil() as usize {
                let kerb_m = from_m.move_towards(to_m, 5.0 * step as f32);
                for way in [aside, -aside] {
                    offer(kerb_m + way * (road.width_m / 2.0 + SETBACK_M), -way, 1.0);
                }
            }
        }
    }
    let reach = (radius_m.min(extent_m.max_element()) / PLOT_M).ceil() as i32;
    for square in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Vec2::new(x as f32, y as f32)))
    {
        let chance = seed_at(seed_at(seed, town.position), square);
        let inward = (3.0 * jitter(chance.nth(1)) - square).normalize_or(Vec2::Y);
        offer(middle_m + (square + 0.6 * jitter(chance)) * PLOT_M, inward, BACK_LANE);
    }
    plots.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    plots
}

fn house(&Plot { place_m, facing, .. }: &Plot, site: &BuildingSite<'_>, seed: Seed) -> Option<Object> {
    let chance = |purpose: u64| seed_at(seed, place_m.round()).nth(purpose).uniform();
    let height_m = if chance(0) < 0.45 { lerp(9.5, 11.0, chance(1)) } else { lerp(5.8, 6.8, chance(1)) };
    let mut house = Object {
        form: Form::House,
        texture: Texture::Apartment,
        position_m: place_m.extend(0.0).xzy(),
        rotation: Quat::from_rotation_y(facing.x.atan2(facing.y)),
        size_m: Vec3::new(lerp(9.5, 15.0, chance(2)), height_m, lerp(7.5, 9.5, chance(3))),
        age_years: 0.0,
        footing: Footing::HighestCorner,
    };
    let radius_m = house.radius_m();
    let suits = !site.buildings.is_near(place_m, radius_m + ALLEY_M)
        && site.is_open(place_m, radius_m)
        && site.slope(place_m, radius_m) < STEEPEST_SLOPE;
    house.stand_on(|at_m| site.plan.ground.surface_m(at_m));
    suits.then_some(house)
}
