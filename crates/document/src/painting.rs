//! What a document says about the cover of its land.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_scenery::{Coat, Layer, Material, Painting};
use ridgeline_terrain::{Relief, Zone};

use crate::{Document, Effect, Settings, Stroke, StrokeKind};

impl Document {
    /// Its climates, layers and paint, on its frame.
    pub fn painting(&self) -> Painting {
        let (settings, origin_m) = (&self.sketch.settings, self.frame().origin_m);
        let climates = self.sketch.regions().filter_map(|region| {
            let climate = region.country.climate.or(region.country.style.map(|style| style.climate()))?;
            Some((region.zone(settings, origin_m), climate))
        });
        let climates: Vec<_> = climates.collect();
        // A beach's sand lies over the rock at a cliff's foot.
        let (beaches, others): (Vec<_>, Vec<_>) =
            self.sketch.strokes.iter().partition(|it| it.kind == StrokeKind::Beach);
        let is_snowed_on = |stroke: &Stroke| {
            let at_m = stroke.points[0].position * settings.extent_m - origin_m;
            let own = climates.iter().rfind(|(zone, _)| zone.share_at(at_m) > 0.5);
            own.map_or(self.palette(), |(_, climate)| climate.palette()).snow_line == 0.0
        };
        let others = others.into_iter().filter(|it| it.kind != StrokeKind::Volcano || !is_snowed_on(it));
        let natural_coats =
            others.chain(beaches).flat_map(|stroke| coats_of(stroke, settings, origin_m)).collect();
        let brushed = self.retouches.iter().filter_map(|retouch| {
            let Effect::Paint { layer } = retouch.effect else { return None };
            let zone = retouch.zone(settings.extent_m, origin_m, retouch.edges_m());
            Some(Coat { zone, layer, strength: retouch.strength, under_m: None })
        });
        let erased = self
            .forests
            .iter()
            .flat_map(|forest| &forest.clearings)
            .map(|it| it.zone(settings.extent_m, origin_m));
        let fields = self.retouches.iter().filter(|it| matches!(it.effect, Effect::Terrace { .. }));
        Painting {
            clearings: erased
                .chain(fields.map(|it| it.zone(settings.extent_m, origin_m, it.edges_m())))
                .collect(),
            climate: settings.style.climate(),
            palette: self.palette(),
            climates,
            layers: self.layers.clone(),
            natural_coats,
            coats: brushed.collect(),
        }
    }

    /// Those of the materials and then of its own layers, which is how paint numbers them.
    pub fn layer_names(&self) -> impl Iterator<Item = &str> {
        Layer::names(&self.layers)
    }

    /// Takes out one of its own layers, and all that is painted with it.
    pub fn remove_layer(&mut self, index: usize) {
        self.layers.remove(index);
        let gone = Material::ALL.len() + index;
        self.retouches.retain(|retouch| retouch.effect != Effect::Paint { layer: Some(gone) });
        for retouch in &mut self.retouches {
            if let Effect::Paint { layer: Some(layer) } = retouch.effect
                && layer > gone
            {
                Arc::make_mut(retouch).effect = Effect::Paint { layer: Some(layer - 1) };
            }
        }
    }
}

/// What a landform is made of, where slope alone would not say.
fn coats_of(stroke: &Stroke, settings: &Settings, origin_m: Vec2) -> Vec<Coat> {
    let line_m = || stroke.points.iter().map(|point| point.position * settings.extent_m - origin_m);
    let beside = |line_m: Vec<Vec2>, edges: [f32; 2]| {
        Zone::beside(line_m, edges.map(|widths| widths * stroke.width_on_m(settings)))
    };
    let coat = |zone, material: Material, over_sea_m: Option<f32>| Coat {
        zone,
        layer: Some(material as usize),
        strength: 1.0,
        under_m: over_sea_m.map(|over_sea_m| settings.sea_level_m + over_sea_m),
    };
    match stroke.kind {
        StrokeKind::Dunes => {
            let outline_m = stroke.outline_m(settings).into_iter().map(|corner_m| corner_m - origin_m);
            vec![coat(
                Zone::inside(outline_m.collect(), 0.16 * stroke.across_m(settings)),
                Material::Sand,
                None,
            )]
        }
        StrokeKind::Beach => {
            let top_m = Relief::beach_top_m(stroke.width_on_m(settings));
            vec![coat(beside(line_m().collect(), [0.6, 0.9]), Material::Sand, Some(top_m))]
        }
        StrokeKind::SeaCliff => {
            let top_m = 0.6 * stroke.rise_on_m(settings);
            vec![coat(beside(line_m().collect(), [0.3, 0.6]), Material::Rock, Some(top_m))]
        }
        StrokeKind::Rocks => {
            vec![coat(
                beside(line_m().collect(), [0.35, 0.8]),
                Material::Rock,
                Some(stroke.rise_on_m(settings)),
            )]
        }
        StrokeKind::Volcano => {
            line_m().map(|at_m| coat(beside(vec![at_m], [0.14, 0.42]), Material::Rock, None)).collect()
        }
        _ => Vec::new(),
    }
}
