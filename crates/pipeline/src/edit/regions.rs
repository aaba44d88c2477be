//! Ground with regions: each is generated as a map of its own country, and grafted in as an edit is.

use ridgeline_document::{Ground, Sketch, StrokeKind};

use super::graft::grafted;
use crate::generator::{Canvas, Guide, Kept};
use crate::{Generator, Stage};

impl Generator {
    /// The ground of a drawn `sketch` on `canvas`, and the guide of the land outside its regions.
    pub(crate) fn regional_ground(
        &self,
        sketch: Sketch,
        canvas: Canvas,
        kept: Option<&Kept>,
        stage: Stage,
    ) -> (Ground, Guide) {
        let mut plain = sketch.clone();
        plain.strokes.retain(|stroke| stroke.kind != StrokeKind::Region);
        let guide = Guide::over(&plain, canvas, kept);
        let mut ground = self.guided_ground(&guide, plain.clone(), stage);
        let footprint = ground.footprint(sketch.settings.extent_m);
        for region in sketch.regions() {
            let mut shares = region.zone(&sketch.settings, glam::Vec2::ZERO).on(&footprint);
            shares.update(&ground.heights_m, |share, height_m| {
                share * f32::from(height_m > canvas.sea_level_m)
            });
            let is_wanted = |cell: usize| shares[cell] > 0.0 && kept.is_none_or(|kept| kept.is_free[cell]);
            if (0..shares.cells().len()).any(is_wanted) {
                let own = Sketch { settings: region.country.over(sketch.settings), ..plain.clone() };
                let own_m = self.guided_ground(&Guide::over(&own, canvas, kept), own, stage).heights_m;
                ground.heights_m = grafted(&ground.heights_m, &own_m, &shares, &canvas, Some(&guide));
            }
        }
        (Ground { sketch, ..ground }, guide)
    }
}
