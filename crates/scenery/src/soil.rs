//! Where the ground's shape would wear its soil away, and where that would come to rest.

use ridgeline_terrain::{Field, Patch, smoothstep};

/// Shapes are judged at about this blur.
const SIGMA_CELLS: f32 = 2.0;
/// The bulge, in cells, that is most of the way to white.
const FULL_BULGE: f32 = 0.2;

/// The shape of some ground. Each of its maps runs from 0 to 1.
pub struct Soil {
    /// From −1 in a hollow to 1 on an edge.
    bulges: Field,
    slopes: Field,
}

impl Soil {
    /// That of `ground`.
    pub fn of(Patch { footprint, heights_m }: &Patch) -> Self {
        let (near_m, per_cell) = (heights_m.blurred(0.7), footprint.cell_m().recip());
        let wide_m = heights_m.blurred(SIGMA_CELLS);
        Self {
            bulges: near_m.zip(&wide_m, |near_m, wide_m| ((near_m - wide_m) * per_cell / FULL_BULGE).tanh()),
            slopes: wide_m.steepness().map(|fall_m| fall_m * per_cell),
        }
    }

    /// A half on even ground.
    pub fn curvature(&self) -> Field {
        self.bulges.map(|bulge| 0.5 + 0.5 * bulge)
    }

    /// High where much of the [`flow`](crate::flow) runs steeply, and on steep edges.
    pub fn wear(&self, flow: &Field) -> Field {
        self.each(flow, |bulge, slope, wetness| {
            smoothstep(0.03, 0.7, slope) * (0.3 + 0.7 * wetness + 0.5 * bulge.max(0.0))
        })
    }

    /// High where the flow slows on gentle ground, and at the feet of slopes.
    pub fn deposit(&self, flow: &Field) -> Field {
        self.each(flow, |bulge, slope, wetness| {
            smoothstep(0.65, 0.03, slope) * (0.2 + 0.5 * wetness - 1.2 * bulge)
        })
    }

    fn each(&self, flow: &Field, rule: impl Fn(f32, f32, f32) -> f32) -> Field {
        let wetness = flow.blurred(2.5).map(|flow| smoothstep(0.08, 0.45, flow));
        Field::from_fn(flow.size(), |x, y| {
            rule(self.bulges[(x, y)], self.slopes[(x, y)], wetness[(x, y)]).clamp(0.0, 1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn a_bank_is_worn_at_its_top_and_buried_at_its_foot() {
        let heights_m = Field::from_fn([61; 2], |x, _| (0.6 * (x as f32 - 20.0)).clamp(0.0, 12.0));
        let (soil, flow) =
            (Soil::of(&Patch::whole(Vec2::splat(60.0), heights_m)), Field::filled([61; 2], 0.1));
        let [foot, top, plain] = [(20, 30), (39, 30), (5, 30)];
        let (curvature, wear, deposit) = (soil.curvature(), soil.wear(&flow), soil.deposit(&flow));
        assert!(curvature[foot] < 0.2 && curvature[top] > 0.7 && curvature[plain] == 0.5);
        assert!(wear[top] > 0.3 && wear[plain] == 0.0 && deposit[foot] > 0.6 && deposit[top] == 0.0);
    }
}
