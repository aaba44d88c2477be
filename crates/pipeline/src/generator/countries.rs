//! The kinds of land on one map, and where each lies.

use glam::Vec2;
use ridgeline_document::{Sketch, Stroke};
use ridgeline_terrain::{Field, Footprint, mix};

use super::canvas::Canvas;
use super::country::Landtype;

/// The map's own country and those of its regions, at a quarter of the canvas's size.
pub(super) struct Countries {
    size: [usize; 2],
    own: Landtype,
    /// Each with its share of each sample. It lies on those before it.
    pub(super) regions: Vec<(Landtype, Field)>,
}

impl Countries {
    pub(super) fn of(sketch: &Sketch, canvas: &Canvas) -> Self {
        let (settings, size) = (&sketch.settings, canvas.quarter_size());
        let cell_m = (settings.extent_m / canvas.own_span()).as_dvec2();
        let spacing_m = cell_m / canvas.quarter_scale().as_dvec2();
        let footprint = Footprint { origin_m: -canvas.origin().as_dvec2() * cell_m, spacing_m, size };
        let region = |region: &Stroke| {
            (Landtype::of(&region.country.over(*settings)), region.zone(settings, Vec2::ZERO).on(&footprint))
        };
        let regions = sketch.regions().map(region).filter(|(_, shares)| shares.range().1 > 0.0);
        Self { size, own: canvas.country, regions: regions.collect() }
    }

    /// One of their numbers, at each sample.
    pub(super) fn field(&self, number: impl Fn(&Landtype) -> f32) -> Field {
        let mut field = Field::filled(self.size, number(&self.own));
        for (country, shares) in &self.regions {
            let inside = number(country);
            field.update(shares, |outside, share| mix(outside, inside, share));
        }
        field
    }
}

/// From 0 to 1: how far the land of `sketch` is a tableland, at each position in cells.
pub(crate) fn tableland(sketch: &Sketch, canvas: &Canvas) -> impl Fn(Vec2) -> f32 + use<> {
    let (shares, scale) = (Countries::of(sketch, canvas).field(|it| it.tableland), canvas.quarter_scale());
    move |position| shares.sample(position * scale)
}
