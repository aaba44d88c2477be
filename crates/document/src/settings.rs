//! What holds for a whole map.

use glam::Vec2;
use ridgeline_scenery::Climate;
use ridgeline_terrain::Likeness;
use serde::{Deserialize, Serialize};

use crate::StrokeKind;

/// Samples along the longer side of the coarse ground, whatever the map's extent.
pub const COARSE_SAMPLES: usize = 256;

/// The natural relief of a small map, against its width.
const RELIEF_SHARE: f32 = 0.11;

/// The kind of country that the generator imitates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// A blend of everything it has seen.
    #[default]
    Natural,
    /// Sharp crests over wide glacial valleys.
    Alpine,
    /// Rounded, forested hills.
    Hills,
    /// Rugged ranges that rise from smooth fans.
    Desert,
    /// Plateaus cut by canyons.
    Canyon,
}

impl Style {
    /// Every style, the default first.
    pub const ALL: [Self; 5] = [Self::Natural, Self::Alpine, Self::Hills, Self::Desert, Self::Canyon];

    /// What the project file calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Natural => "natural",
            Self::Alpine => "alpine",
            Self::Hills => "hills",
            Self::Desert => "desert",
            Self::Canyon => "canyon",
        }
    }
}

/// Everything besides the strokes that shapes the generated ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The sides of the rectangle that the sketch was begun on. A [frame](crate::Frame) may show more or less.
    pub extent_m: Vec2,
    /// The height of a peak that has none of its own. Without it, one that suits the extent.
    pub tallest_peak_m: Option<f32>,
    /// Where coasts lie, and the height that rivers fall toward.
    pub sea_level_m: f32,
    /// The source of all randomness.
    pub seed: u64,
    /// The kind of country.
    pub style: Style,
    /// From 0, worn smooth, through 0.5, as surveyed, to 1, jagged.
    pub ruggedness: f32,
    /// A place whose valleys, roughness and slopes take the place of the style's.
    pub like: Option<Likeness>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            extent_m: Vec2::splat(16_000.0),
            tallest_peak_m: None,
            sea_level_m: 0.0,
            seed: 1,
            style: Style::default(),
            ruggedness: 0.5,
            like: None,
        }
    }
}

impl Settings {
    /// The height of a peak that has none of its own.
    pub fn peak_height_m(&self) -> f32 {
        self.tallest_peak_m.unwrap_or_else(|| self.sea_level_m + natural_relief_m(self.extent_m))
    }

    /// The side of a cell of the coarse ground.
    pub fn cell_m(&self) -> f32 {
        self.extent_m.max_element() / (COARSE_SAMPLES - 1) as f32
    }

    /// How steep its natural relief is, against that of a small map: from 1 down toward 0 on a continent.
    pub fn steepness(&self) -> f32 {
        natural_relief_m(self.extent_m) / (RELIEF_SHARE * self.extent_m.max_element())
    }

    /// About how wide the generator makes a landform that has no width of its own.
    pub fn natural_width_m(&self, kind: StrokeKind) -> f32 {
        let [peak_cells, ridge_cells] = match self.style {
            Style::Natural => [136.0, 112.0],
            Style::Alpine => [113.0, 105.0],
            Style::Hills => [204.0, 106.0],
            Style::Desert => [236.0, 153.0],
            Style::Canyon => [94.0, 57.0],
        };
        self.cell_m()
            * match kind {
                StrokeKind::Peak => peak_cells,
                StrokeKind::Ridge => ridge_cells,
                StrokeKind::River => 24.0,
                StrokeKind::Basin | StrokeKind::Lake | StrokeKind::Coast => 14.0,
                StrokeKind::Volcano => 90.0,
                StrokeKind::Stamp | StrokeKind::Dunes => 60.0,
                StrokeKind::Cliff | StrokeKind::Plateau => 38.0,
                StrokeKind::SeaCliff => 30.0,
                StrokeKind::Region => 24.0,
                StrokeKind::Beach => 16.0,
                StrokeKind::Rocks => 10.0,
            }
    }
}

/// A tenth of a small map's width, which keeps slopes natural, levelling off as real mountains do.
fn natural_relief_m(extent_m: Vec2) -> f32 {
    const HIGHEST_M: f32 = 6500.0;
    let proportional_m = RELIEF_SHARE * extent_m.max_element();
    (proportional_m / (1.0 + (proportional_m / HIGHEST_M).powi(2)).sqrt()).round()
}

/// What a region is like. Whatever it leaves out is as on the rest of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Country {
    /// Its kind of land.
    pub style: Option<Style>,
    /// As in [`Settings`].
    pub ruggedness: Option<f32>,
    /// The same. With a style of its own, it does not take the map's.
    pub like: Option<Likeness>,
    /// What covers it. Without one, its style picks.
    pub climate: Option<Climate>,
}

impl Country {
    /// The map's `settings` as they are inside it.
    pub fn over(self, settings: Settings) -> Settings {
        let style = self.style.unwrap_or(settings.style);
        let like = self.like.or(settings.like.filter(|_| self.style.is_none()));
        Settings { style, ruggedness: self.ruggedness.unwrap_or(settings.ruggedness), like, ..settings }
    }

    /// Whether it asks anything of the ground, and not only of its cover.
    pub fn shapes_ground(&self) -> bool {
        self.style.is_some() || self.ruggedness.is_some() || self.like.is_some()
    }
}
