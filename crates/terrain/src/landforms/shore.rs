//! Stretches of the sea's shore. Each follows the true shoreline, wherever near it the line is drawn.

use glam::{Vec2, Vec3};

use super::relief::SHAPES;
use super::scarp::scarp;
use super::{Relief, Surroundings};
use crate::{Field, Footprint, River, Zone, bounds, smoothstep};

const CHART_SAMPLES: f32 = 320.0;
const FARTHEST_CELLS: usize = 100;
/// A beach's slope over the water and under it, and how much of its width is dry sand.
const BEACH_SLOPES: [f32; 2] = [0.035, 0.025];
const DRY_SAND: f32 = 0.35;
/// Behind a beach, a sea cliff stands where the sand is this far over the sea.
const CLIFF_FOOT_M: f32 = 3.0;
/// A cove's face stands about this many heights from a river's mouth, and the next makes its sides soon give way.
const COVE: f32 = 0.8;
const COVE_STEEPENING: f32 = 1.5;

/// The land around a stretch of shore.
struct Shoreline {
    chart: Footprint,
    ground_m: Field,
    /// From the shoreline: negative at sea.
    inland_m: Field,
    /// How much of each sample the stroke covers.
    shares: Field,
}

impl Shoreline {
    /// On a beach, its shoreline is `over_sea_m` up the sand.
    fn along(line_m: &[Vec2], width_m: f32, over_sea_m: f32, around: &Surroundings<'_>) -> Self {
        let chart = around.chart(bounds(line_m.iter().copied()), width_m, CHART_SAMPLES);
        let ground_m = (around.land)(chart).heights_m;
        let reach_cells = ((width_m / chart.cell_m()) as usize + 3).min(FARTHEST_CELLS);
        let inland_cells = ground_m
            .zip(&around.sand(&chart), |height_m, sand| height_m > around.sea_level_m + sand * over_sea_m)
            .signed_distance_cells(reach_cells);
        let shares = Zone::beside(line_m.into(), [0.45 * width_m, width_m]).on(&chart);
        Self {
            chart,
            ground_m,
            inland_m: inland_cells.blurred(1.5).map(|cells| cells * chart.cell_m()),
            shares,
        }
    }
}

impl Relief {
    /// How far over the sea the sand of a beach of `width_m` reaches.
    pub fn beach_top_m(width_m: f32) -> f32 {
        1.5 * BEACH_SLOPES[0] * DRY_SAND * width_m
    }

    /// A gentle, smooth slope into the sea.
    pub fn beach(line_m: &[Vec2], width_m: f32, around: &Surroundings<'_>) -> Self {
        let (Shoreline { chart, ground_m, inland_m, shares }, sea_level_m) =
            (Shoreline::along(line_m, width_m, 0.0, around), around.sea_level_m);
        // Waves straighten a shore of sand.
        let inland_m = inland_m.blurred((0.06 * width_m / chart.cell_m()).clamp(0.5, 8.0));
        let sand = shares
            .zip(&inland_m, |share, inland_m| share * smoothstep(0.9, DRY_SAND, inland_m.abs() / width_m));
        let surface_m =
            inland_m.map(|inland_m| sea_level_m + BEACH_SLOPES[usize::from(inland_m < 0.0)] * inland_m);
        Self::new(chart, width_m, Vec::new(), around, |_, _, _| 0.0)
            .covering(&ground_m, surface_m, sand, around)
    }

    /// Crags of up to `rise_m` along the water's edge, and skerries off it.
    pub fn rocks(line_m: &[Vec2], width_m: f32, rise_m: f32, around: &Surroundings<'_>) -> Self {
        let Shoreline { chart, inland_m, shares, .. } = Shoreline::along(line_m, width_m, 0.0, around);
        let band =
            shares.zip(&inland_m, |share, inland_m| share * smoothstep(0.45, 0.05, inland_m.abs() / width_m));
        let form = move |at_m, Vec3 { x: band, .. }, cell_m: f32| {
            if band <= 0.0 {
                return 0.0;
            }
            let outcrop = SHAPES.at(at_m, 14.0 * rise_m, 4) + 2.2 * band - 2.0;
            // Clipping gives slabs with edges, where plain noise would give mounds.
            let soft = 0.18 + cell_m / rise_m;
            let slabs: f32 =
                [0.0, 0.6, 1.3].map(|bed| smoothstep(bed - soft, bed + soft, outcrop)).iter().sum();
            rise_m * smoothstep(0.0, 0.3, band) * (0.27 * slabs + 0.1 * outcrop.max(0.0))
        };
        Self::new(chart, width_m, vec![band], around, form)
    }

    /// A cliff of `rise_m` that stands in the water, or at the back of a beach.
    pub fn sea_cliff(line_m: &[Vec2], width_m: f32, rise_m: f32, around: &Surroundings<'_>) -> Self {
        let Shoreline { chart, inland_m, shares, .. } =
            Shoreline::along(line_m, width_m, CLIFF_FOOT_M.min(0.15 * rise_m), around);
        let farthest_m = width_m.min(FARTHEST_CELLS as f32 * chart.cell_m());
        let heights_m = shares
            .zip(&inland_m, |share, inland_m| rise_m * share * smoothstep(0.95, 0.2, inland_m / farthest_m));
        let mut behind_m = inland_m.map(|inland_m| inland_m - 0.2 * rise_m);
        // Each ends in a cove, or the cliff would close a narrow bay and leave it on top.
        for cove_m in around.spared_rivers().filter_map(|river| cove_m(river, rise_m, around.sea_level_m)) {
            for (at, way_m, _) in chart.samples_near(cove_m, 2.0 * rise_m + 3.0 * chart.cell_m()) {
                behind_m[at] = behind_m[at].min(COVE_STEEPENING * way_m.length() - COVE * rise_m);
            }
        }
        scarp(chart, width_m, rise_m, [behind_m, heights_m], around).uniting(true)
    }
}

/// The middle line of the cove of `river` in a cliff of `rise_m`, if it reaches the sea.
fn cove_m(River { stations, .. }: &River, rise_m: f32, sea_level_m: f32) -> Option<[Vec2; 2]> {
    let [above, mouth] = [stations.len().saturating_sub(8), stations.len() - 1].map(|at| stations[at]);
    let way = (mouth.position_m - above.position_m).normalize_or_zero();
    (mouth.level_m < sea_level_m + CLIFF_FOOT_M)
        .then_some([mouth.position_m, mouth.position_m + 2.0 * rise_m * way])
}
