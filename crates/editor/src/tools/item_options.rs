//! The options of a thing that is on the map, and changing them.

use super::{Item, Options, Touch};
use ridgeline_document::{Area, Country, Document, Effect, Stroke, StrokeKind, Town, limits};
use std::sync::Arc;

impl Item {
    /// How wide it is, unless its outline says that.
    pub(crate) fn width_m(self, document: &Document) -> Option<f32> {
        match self {
            Self::Stroke(index) => {
                let stroke = &document.sketch.strokes[index];
                let is_outlined =
                    stroke.kind.is_area() && stroke.kind != StrokeKind::Region && stroke.is_line();
                (!is_outlined).then(|| stroke.width_on_m(&document.sketch.settings))
            }
            Self::Town(index) => Some(2.0 * document.towns[index].town.radius_m),
            Self::Road(index) => Some(document.roads[index].width_m),
            Self::Retouch(index) => Some(2.0 * document.retouches[index].radius_m),
            Self::Forest(index) => match document.forests[index].area {
                Area::Swath { radius_m, .. } => Some(2.0 * radius_m),
                Area::Outline(_) => None,
            },
        }
    }

    pub(crate) fn set_width(
        self,
        width_m: f32,
        Document { sketch, roads, forests, retouches, towns, .. }: &mut Document,
    ) {
        let within = |value: f32, allowed: std::ops::RangeInclusive<f32>| {
            value.clamp(*allowed.start(), *allowed.end())
        };
        let half_m = within(0.5 * width_m, limits::RADIUS_M);
        match self {
            Self::Stroke(index) => {
                sketch.strokes[index] = Arc::new(sketch.strokes[index].with_width(width_m, &sketch.settings))
            }
            Self::Road(index) => {
                Arc::make_mut(&mut roads[index]).width_m = within(width_m, limits::ROAD_WIDTH_M)
            }
            Self::Town(index) => towns[index].town.radius_m = half_m,
            Self::Retouch(index) => Arc::make_mut(&mut retouches[index]).radius_m = half_m,
            Self::Forest(index) => {
                if let Area::Swath { radius_m, .. } = &mut Arc::make_mut(&mut forests[index]).area {
                    *radius_m = half_m;
                }
            }
        }
    }

    /// Those with which its tool would make it.
    pub(crate) fn options(self, document: &Document) -> Options {
        let usual = Options::usual(self.tool(document));
        match self {
            Self::Stroke(index) => {
                let stroke = &document.sketch.strokes[index];
                let Stroke { rise_m, bearing_deg, country, .. } = **stroke;
                let height_m = stroke.top_m();
                Options {
                    rise_m,
                    height_m,
                    bearing_deg: bearing_deg.unwrap_or(usual.bearing_deg),
                    country,
                    ..usual
                }
            }
            Self::Town(index) => Options { houses: Some(document.towns[index].town.houses as f32), ..usual },
            Self::Road(index) => {
                let road = &document.roads[index];
                Options { surface: road.texture, steepest_grade: road.steepest_grade, ..usual }
            }
            Self::Forest(index) => {
                let forest = &document.forests[index];
                let species = forest.species.first().copied().filter(|_| forest.species.len() == 1);
                Options { trees_per_hectare: Some(forest.trees_per_hectare), species, ..usual }
            }
            Self::Retouch(index) => {
                let retouch = &document.retouches[index];
                let usual = Options { strength: retouch.strength, falloff: retouch.falloff, ..usual };
                match retouch.effect {
                    Effect::Raise { rise_m } | Effect::Terrace { step_m: rise_m } => {
                        Options { rise_m: Some(rise_m.abs()), ..usual }
                    }
                    Effect::Flatten { height_m } => Options { height_m: Some(height_m), ..usual },
                    Effect::Ramp { heights_m: [from_m, to_m] } => {
                        Options { height_m: Some(from_m), rise_m: Some(to_m - from_m), ..usual }
                    }
                    Effect::Paint { layer } => Options { layer, ..usual },
                    _ => usual,
                }
            }
        }
    }

    pub(crate) fn set_options(self, options: Options, document: &mut Document) {
        let was = self.options(document);
        match self {
            Self::Stroke(index) => {
                let stroke = Arc::make_mut(&mut document.sketch.strokes[index]);
                if options.height_m != was.height_m {
                    *stroke = stroke.with_top(options.height_m);
                }
                if options.bearing_deg != was.bearing_deg {
                    stroke.bearing_deg = Some(options.bearing_deg);
                }
                (stroke.rise_m, stroke.country) = (options.rise_m, options.country);
            }
            Self::Town(index) => {
                let town = &mut document.towns[index].town;
                town.houses =
                    options.houses.map_or(Town::usual_houses(town.radius_m), |houses| houses as usize);
            }
            Self::Road(index) => {
                let road = Arc::make_mut(&mut document.roads[index]);
                (road.texture, road.steepest_grade) = (options.surface, options.steepest_grade);
            }
            Self::Forest(index) => {
                let forest = Arc::make_mut(&mut document.forests[index]);
                forest.trees_per_hectare = options.trees_per_hectare.unwrap_or(forest.trees_per_hectare);
                if options.species != was.species {
                    forest.species = options.species.into_iter().collect();
                }
            }
            Self::Retouch(index) => {
                let retouch = Arc::make_mut(&mut document.retouches[index]);
                (retouch.strength, retouch.falloff) = (options.strength, options.falloff);
                let options = Options { rise_m: options.rise_m.or(was.rise_m), ..options };
                let effect = Touch::of(&retouch.effect).effect(
                    options,
                    2.0 * retouch.radius_m,
                    was.height_m.unwrap_or(0.0),
                );
                effect.into_iter().for_each(|effect| retouch.effect = effect);
            }
        }
    }
}

impl Options {
    /// With whatever differs between two others.
    pub(crate) fn changed_as(self, [was, is]: [Self; 2]) -> Self {
        fn pick<T: PartialEq>(own: T, was: T, is: T) -> T {
            if was == is { own } else { is }
        }
        Self {
            size: self.size,
            rise_m: pick(self.rise_m, was.rise_m, is.rise_m),
            height_m: pick(self.height_m, was.height_m, is.height_m),
            bearing_deg: pick(self.bearing_deg, was.bearing_deg, is.bearing_deg),
            country: Country {
                style: pick(self.country.style, was.country.style, is.country.style),
                ruggedness: pick(self.country.ruggedness, was.country.ruggedness, is.country.ruggedness),
                like: pick(self.country.like, was.country.like, is.country.like),
                climate: pick(self.country.climate, was.country.climate, is.country.climate),
            },
            strength: pick(self.strength, was.strength, is.strength),
            falloff: pick(self.falloff, was.falloff, is.falloff),
            layer: pick(self.layer, was.layer, is.layer),
            species: pick(self.species, was.species, is.species),
            houses: pick(self.houses, was.houses, is.houses),
            surface: pick(self.surface, was.surface, is.surface),
            steepest_grade: pick(self.steepest_grade, was.steepest_grade, is.steepest_grade),
            trees_per_hectare: pick(self.trees_per_hectare, was.trees_per_hectare, is.trees_per_hectare),
        }
    }
}
