//! Masks of what stands on the ground, from 0 to 255, on any footprint.

use glam::{DVec2, Vec2, Vec3Swizzles};
use ridgeline_terrain::{Dressing, Footprint, Form, Grid, smoothstep};

/// Around a house or a bridge lie fields, where nothing grows wild.
const FIELDS_M: f32 = 90.0;
/// Nor beside a road or a model.
const VERGE_M: f32 = 22.0;
/// The share of a clearing's radius over which the woods thin out.
const FRINGE: f32 = 0.4;
/// Clearings are painted on cells no smaller than this, and are at most so many of them in radius, which
/// bounds the work for each object.
const LEAST_CLEARED_CELL_M: f32 = 5.0;
const MOST_CLEARED_CELLS: f32 = 24.0;

/// How much of each sample is road.
pub fn road_mask(dressing: &Dressing, footprint: &Footprint) -> Grid<u8> {
    let mut mask = Mask::over(*footprint);
    let cell_m = mask.footprint.cell_m();
    for road in &dressing.roads {
        let (reach_m, most) = ((road.width_m.max(cell_m) + cell_m) / 2.0, (road.width_m / cell_m).min(1.0));
        for ends_m in road.points_m.array_windows() {
            mask.paint(ends_m.map(|end_m| end_m.xz()), reach_m, |inside_m| {
                most * (inside_m / cell_m).min(1.0)
            });
        }
    }
    mask.levels
}

/// How much of each sample lies under placed trees, or in the shade between them.
pub fn forest_mask(dressing: &Dressing, footprint: &Footprint) -> Grid<u8> {
    let mut mask = Mask::over(*footprint);
    for tree in dressing.objects.iter().filter(|object| object.form.is_tree()) {
        let reach_m = 0.6 * tree.size_m.y + 0.7 * mask.footprint.cell_m();
        mask.paint([tree.position_m.xz(); 2], reach_m, |inside_m| smoothstep(0.0, 0.55 * reach_m, inside_m));
    }
    mask.levels
}

/// Where roads, houses and models leave no room for the woods that grow by themselves.
pub(crate) fn cleared_mask(dressing: &Dressing, footprint: &Footprint) -> Grid<u8> {
    // On a lattice that is fixed to the world, so that footprints agree.
    let spacing_m = footprint.spacing_m.max(DVec2::splat(LEAST_CLEARED_CELL_M.into()));
    let origin_m = ((footprint.origin_m / spacing_m).floor() - 2.0) * spacing_m;
    let size = (footprint.extent_m().as_dvec2() / spacing_m).to_array().map(|cells| cells as usize + 7);
    let mut mask = Mask::over(Footprint { origin_m, spacing_m, size });
    let cell_m = mask.footprint.cell_m();
    let mut clear = |ends_m: [Vec2; 2], radius_m: f32| {
        let reach_m = radius_m.min(MOST_CLEARED_CELLS * cell_m) + 1.5 * cell_m;
        mask.paint(ends_m, reach_m, |inside_m| inside_m / (FRINGE * reach_m));
    };
    for road in &dressing.roads {
        for ends_m in road.points_m.array_windows() {
            clear(ends_m.map(|end_m| end_m.xz()), road.width_m / 2.0 + VERGE_M);
        }
        for point_m in road.bridges.iter().flat_map(|span| &road.points_m[span.clone()]) {
            clear([point_m.xz(); 2], road.width_m / 2.0 + FIELDS_M);
        }
    }
    for object in dressing.objects.iter().filter(|object| !object.form.is_tree()) {
        let margin_m = if object.form == Form::House { FIELDS_M } else { VERGE_M };
        clear([object.position_m.xz(); 2], object.radius_m() + margin_m);
    }
    mask.levels.map(f32::from).carried(&mask.footprint, footprint).map(|level| level.round() as u8)
}

struct Mask {
    levels: Grid<u8>,
    footprint: Footprint,
}

impl Mask {
    fn over(footprint: Footprint) -> Self {
        Self { levels: Grid::filled(footprint.size, 0), footprint }
    }

    /// Raises the samples within `reach_m` of a line to `share` of how far within they are.
    fn paint(&mut self, ends_m: [Vec2; 2], reach_m: f32, share: impl Fn(f32) -> f32) {
        self.footprint.samples_near(ends_m, reach_m).for_each(|(at, way_m, _)| {
            self.levels[at] = self.levels[at].max((255.0 * share(reach_m - way_m.length()) + 0.5) as u8);
        });
    }
}
