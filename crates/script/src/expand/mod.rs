//! Filling in what a script leaves out, and turning it into strokes and objects.
//!
//! All chance is keyed by place, and strokes are sorted, so the order of a script's lines never shows.

mod automaton;
mod growth;
mod lines;
mod mountains;
mod variety;
mod water;

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Point, Settings, Sketch, Stroke, Style, World, limits};
use ridgeline_terrain::Seed;

use self::water::WaterMap;
use crate::diagnostic::Findings;
use crate::plan::{Blueprint, Foothold, TerrainType};

/// The relief of a map with no height on it, as a share of its longer side.
const GENTLE_RELIEF: f32 = 0.04;
/// The same, if it has a ridge.
const RIDGE_RELIEF: f32 = 0.11;
/// Real mountains stop growing with the map.
const MOST_USUAL_RELIEF_M: f32 = 4500.0;

/// The map that a plan is expanded on.
#[derive(Clone, Copy)]
struct ScriptMap {
    extent_m: Vec2,
    seed: Seed,
}

impl ScriptMap {
    fn settings(self) -> Settings {
        Settings { extent_m: self.extent_m, ..Settings::default() }
    }

    fn longer_m(self) -> f32 {
        self.extent_m.max_element()
    }

    /// The source of all chance for one `purpose` at one place.
    fn seed_at(self, purpose: &str, position: Vec2) -> Seed {
        self.seed.named(purpose).nth(position.x.to_bits().into()).nth(position.y.to_bits().into())
    }

    /// A position in metres as the document has it, on the map.
    fn share(self, position: Vec2) -> Vec2 {
        (position / self.extent_m).clamp(Vec2::ZERO, Vec2::ONE)
    }

    fn point(self, position: Vec2, height_m: Option<f32>) -> Point {
        Point::rounded(self.share(position), height_m)
    }
}

pub(crate) fn world(mut plan: Blueprint, report: &mut Findings) -> Option<World> {
    let seed = plan.seed.unwrap_or(Settings::default().seed);
    let site = ScriptMap { extent_m: plan.extent_m, seed: Seed::new(seed) };
    plan.tracts.sort_by_key(|tract| (tract.region.outermost_first(), tract.surface));

    let scene = growth::scene(&plan, site);
    if scene.object_count(site.extent_m) > limits::OBJECTS {
        report.too_many(plan.last_crowd, "objects", limits::OBJECTS);
        return None;
    }

    let mut waters = WaterMap::of(&plan, site);
    let summits = mountains::summits(&plan, &mut waters, site);
    for Foothold { name, span, .. } in plan.footholds.iter().filter(|it| waters.is_wet(it.position)) {
        report.warning(
            span.clone(),
            format!("this {name} is in water, where nothing stands"),
            "move it ashore",
        );
    }
    let heights_m = summits.iter().map(|summit| summit.height_m);
    let tallest_m = heights_m.chain(plan.ridges.iter().filter_map(|ridge| ridge.height_m)).reduce(f32::max);
    let usual = if plan.ridges.is_empty() { GENTLE_RELIEF } else { RIDGE_RELIEF };
    let relief_m = tallest_m.unwrap_or((usual * site.longer_m()).min(MOST_USUAL_RELIEF_M)).ceil();

    let mut strokes = mountains::ranges(&summits, relief_m, site);
    strokes.extend(lines::ridges(&plan, site).chain(lines::rivers(&plan, site)));
    let knolls = variety::knolls(&plan, &summits, &strokes, &waters, relief_m, site);
    strokes.extend(knolls.into_iter().chain(waters.strokes()).chain(plan.reliefs));
    strokes.sort_by_cached_key(canonical_order);

    let style = match plan.country {
        TerrainType::Grass => Style::Natural,
        TerrainType::Alpine | TerrainType::Ice => Style::Alpine,
        TerrainType::Desert => Style::Desert,
    };
    let settings = Settings {
        extent_m: site.extent_m,
        tallest_peak_m: Some(relief_m),
        seed,
        style,
        ..Settings::default()
    };
    let sketch = Sketch {
        settings,
        strokes: strokes.into_iter().map(Stroke::scripted).map(Arc::new).collect(),
        base: None,
    };
    match sketch.check() {
        Ok(()) => Some(World { settings, strokes: sketch.strokes, scene }),
        Err(limit) => report.fail(0..0, format!("the land is past a limit: {limit}"), "describe less of it"),
    }
}

fn canonical_order(stroke: &Stroke) -> impl Ord + use<> {
    let bits =
        |point: &Point| point.position.extend(point.height_m.unwrap_or(0.0)).to_array().map(f32::to_bits);
    (
        stroke.kind as u8,
        stroke.points.iter().map(bits).collect::<Vec<_>>(),
        [stroke.width_m, stroke.rise_m, stroke.bearing_deg].map(|it| it.map(f32::to_bits)),
        stroke.tag.name.clone(),
    )
}
