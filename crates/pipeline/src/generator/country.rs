//! What each style asks of the guide, of the growing and of the network.

use ridgeline_document::{Settings, Style};
use ridgeline_terrain::{Likeness, lerp, smoothstep};

/// The roughness of the natural style's plains and of its ranges, in cells, and the slope of those ranges.
const NATURAL_ROUGHNESS: [f32; 2] = [0.1, 0.65];
const NATURAL_SLOPE: f32 = 0.5;
/// How far a place may take the slope, and the roughness of gentle and of steep ground, from those.
const LIKE_SLOPE: [f32; 2] = [0.15, 1.4];
const LIKE_ROUGHNESS: [[f32; 2]; 2] = [[0.1, 4.0], [0.3, 1.6]];
const HIGHEST_RIDGE: f32 = 0.9;
/// The height of a tableland, as a share of the relief.
pub(super) const TABLELAND_TOP: f32 = 0.42;
/// How many times rougher the most rugged land is than the least.
const RUGGEDNESS_RANGE: f32 = 4.0;
/// A map that is smaller than the first of these begins to show single hillsides, and by the second it is a few of them.
const CLOSE_M: [f32; 2] = [5000.0, 1000.0];

/// A kind of land. Heights are shares of the map's relief.
#[derive(Clone, Copy)]
pub(super) struct Landtype {
    /// Whose learned look the network gives it.
    pub(super) style: Style,
    /// The plain's usual height.
    pub(super) plain: f32,
    /// How much the plain rolls, against the natural style.
    pub(super) swell: f32,
    /// The share of its height by which it dips toward a drawn river, which so gathers the streams around it.
    pub(super) basin: f32,
    /// How far from the plain to the tallest peak a long ridge rises.
    pub(super) ridge: f32,
    /// The radius of the skirt under a crest that rises by the whole relief.
    pub(super) skirt_cells: f32,
    pub(super) profile: SkirtProfile,
    /// A spur's usual length, in skirts.
    pub(super) spur: f32,
    /// How much of the way to the sea a river cuts down.
    pub(super) river_depth: f32,
    /// How high the foothills are, against the range spread wide.
    pub(super) foothills: f32,
    /// From 0 to 1: how far a ridge is a range of many, side by side.
    pub(super) folding: f32,
    /// Scales the roughness of gentle ground, and of steep ground.
    pub(super) roughness: [f32; 2],
    /// These three are as in a [`Likeness`].
    pub(super) fineness: f32,
    pub(super) sharpness: f32,
    pub(super) valley_spacing: f32,
    /// Scales the width of its valleys' floors.
    pub(super) floors: f32,
    /// From 0 to 1: how far soil rounds its crests and fills its gullies.
    pub(super) soil: f32,
    /// From 0 to 1: how far ice has widened its valleys.
    pub(super) ice: f32,
    /// From 0 to 1: how far it is a tableland of level beds, which streams only cut into.
    pub(super) tableland: f32,
}

impl Landtype {
    const NATURAL: Self = Self {
        style: Style::Natural,
        plain: 0.11,
        swell: 1.0,
        basin: 0.0,
        ridge: 0.68,
        skirt_cells: 76.0,
        profile: SkirtProfile::Concave,
        spur: 1.35,
        river_depth: 0.5,
        foothills: 0.7,
        folding: 0.0,
        roughness: [1.0, 1.0],
        fineness: 0.0,
        sharpness: -0.45,
        valley_spacing: 0.0,
        floors: 1.0,
        soil: 0.0,
        ice: 0.0,
        tableland: 0.0,
    };

    pub(super) fn of(settings: &Settings) -> Self {
        let styled = Self::of_style(settings.style);
        let mut country = settings.like.map_or(styled, |like| styled.like(like));
        let gain = RUGGEDNESS_RANGE.powf(settings.ruggedness - 0.5);
        country.roughness = country.roughness.map(|roughness| roughness * gain);
        let closeness = smoothstep(CLOSE_M[0].ln(), CLOSE_M[1].ln(), settings.extent_m.max_element().ln());
        country.widened(1.0 - settings.steepness()).neared(closeness)
    }

    fn of_style(style: Style) -> Self {
        let natural = Self { style, ..Self::NATURAL };
        match style {
            Style::Natural => natural,
            Style::Alpine => Self {
                ridge: 0.86,
                skirt_cells: 64.0,
                spur: 1.45,
                river_depth: 0.65,
                foothills: 0.6,
                roughness: [0.8, 1.3],
                fineness: 0.8,
                sharpness: 0.5,
                valley_spacing: 0.6,
                floors: 0.35,
                ice: 0.75,
                ..natural
            },
            Style::Hills => Self {
                plain: 0.14,
                swell: 1.2,
                ridge: 0.27,
                skirt_cells: 110.0,
                profile: SkirtProfile::Rounded { top: -0.1 },
                foothills: 0.4,
                spur: 1.0,
                roughness: [0.9, 0.7],
                floors: 0.4,
                soil: 0.6,
                sharpness: -0.7,
                ..natural
            },
            Style::Desert => Self {
                swell: 0.4,
                ridge: 0.42,
                skirt_cells: 125.0,
                profile: SkirtProfile::Fan,
                spur: 0.45,
                river_depth: 0.2,
                foothills: 0.0,
                roughness: [0.14, 1.7],
                fineness: 0.7,
                sharpness: 0.8,
                floors: 0.1,
                ..natural
            },
            Style::Canyon => Self {
                plain: TABLELAND_TOP,
                swell: 0.12,
                basin: 0.2,
                ridge: 0.36,
                skirt_cells: 62.0,
                profile: SkirtProfile::Rounded { top: 0.4 },
                spur: 0.7,
                river_depth: 0.88,
                foothills: 0.0,
                roughness: [1.0, 0.9],
                valley_spacing: 0.8,
                fineness: 0.3,
                sharpness: -1.0,
                tableland: 1.0,
                ..natural
            },
        }
    }

    /// The same layout with the valleys, the roughness and the slopes of a place.
    fn like(self, like: Likeness) -> Self {
        let Likeness { fineness, sharpness, evenness, valley_spacing, roughness: [gentle, steep], slope } =
            like;
        let within = |value: f32, [least, most]: [f32; 2]| value.clamp(least, most);
        // Gentler slopes come of lower ridges, and of wider ones.
        let steepening = within(slope / NATURAL_SLOPE, LIKE_SLOPE).sqrt();
        Self {
            style: Style::Natural,
            ridge: (Self::NATURAL.ridge * steepening).min(HIGHEST_RIDGE),
            skirt_cells: Self::NATURAL.skirt_cells / steepening,
            spur: self.spur * steepening.min(1.0),
            roughness: [
                within(gentle / NATURAL_ROUGHNESS[0], LIKE_ROUGHNESS[0]),
                within(steep / NATURAL_ROUGHNESS[1] / steepening, LIKE_ROUGHNESS[1]),
            ],
            fineness,
            sharpness: Self::NATURAL.sharpness + sharpness,
            valley_spacing,
            // Where slopes are unlike each other, floors lie among them.
            floors: (-0.5 * evenness).exp(),
            soil: smoothstep(0.0, -2.0, fineness),
            ice: 0.0,
            tableland: 0.0,
            ..self
        }
    }

    /// The same from further off, from 0 for a valley to 1 for a continent. Ranges take up less of such a map, their
    /// ridges are close together, and its plains are the basins of its rivers.
    fn widened(self, wideness: f32) -> Self {
        let scaled = |own: f32, times: f32| lerp(own, times * own, wideness);
        let [gentle, steep] = self.roughness;
        Self {
            plain: scaled(self.plain, 0.55),
            basin: lerp(self.basin, 0.3, wideness),
            skirt_cells: scaled(self.skirt_cells, 0.6),
            spur: scaled(self.spur, 0.4),
            foothills: scaled(self.foothills, 0.3),
            folding: smoothstep(0.15, 0.7, wideness),
            roughness: [scaled(gentle, 0.4), scaled(steep, 1.2)],
            fineness: self.fineness + 2.0 * wideness,
            sharpness: self.sharpness + 0.55 * wideness,
            valley_spacing: self.valley_spacing - 2.4 * wideness,
            floors: scaled(self.floors, 0.15),
            soil: scaled(self.soil, 0.0),
            ice: scaled(self.ice, 0.0),
            ..self
        }
    }

    /// The same from closer by, from 0 for a valley to 1 for a hillside. Real valleys are some hundreds of metres apart however small the map is,
    /// and soil smooths the slopes between them.
    fn neared(self, closeness: f32) -> Self {
        let Self { fineness, valley_spacing, roughness: [gentle, steep], .. } = self;
        Self {
            fineness: fineness - 1.6 * closeness,
            valley_spacing: valley_spacing + 1.6 * closeness,
            soil: lerp(self.soil, 0.8, closeness * (1.0 - self.tableland)),
            roughness: [gentle * lerp(1.0, 0.6, closeness), steep * lerp(1.0, 0.7, closeness)],
            ..self
        }
    }
}

/// The cross-section of a skirt.
#[derive(Clone, Copy)]
pub(super) enum SkirtProfile {
    Concave,
    /// An S that falls from the distance `top`.
    Rounded {
        top: f32,
    },
    /// A short, steep range on a long fan of its own debris.
    Fan,
}
