//! The broad shapes of each style. Its finer shapes are in the network's weights.

use ridgeline_document::Style;

/// How strokes without heights are laid out. Heights are shares of the map's relief.
#[derive(Clone, Copy)]
pub(super) struct Country {
    /// The plain's usual height.
    pub(super) plain: f32,
    /// How much the plain rolls, against the natural style.
    pub(super) swell: f32,
    /// How far from the plain to the tallest peak a long ridge rises.
    pub(super) ridge: f32,
    /// The radius of the skirt under a crest that rises by the whole relief.
    pub(super) skirt_cells: f32,
    pub(super) profile: Profile,
    /// A spur's usual length, in skirts.
    pub(super) spur: f32,
    /// How much of the way to the sea a river cuts down.
    pub(super) river_depth: f32,
    /// Scales the roughness of gentle ground, and of steep ground.
    pub(super) roughness: [f32; 2],
    /// The thickness of the rock beds that weather into benches and cliffs, if there are any.
    pub(super) strata: Option<f32>,
}

impl Country {
    const NATURAL: Self = Self {
        plain: 0.11,
        swell: 1.0,
        ridge: 0.68,
        skirt_cells: 72.0,
        profile: Profile::Concave,
        spur: 1.0,
        river_depth: 0.5,
        roughness: [1.0, 1.0],
        strata: None,
    };

    pub(super) fn of(style: Style) -> Self {
        match style {
            Style::Natural => Self::NATURAL,
            Style::Alpine => Self {
                ridge: 0.86,
                skirt_cells: 60.0,
                spur: 1.3,
                river_depth: 0.65,
                roughness: [0.7, 1.2],
                ..Self::NATURAL
            },
            Style::Hills => Self {
                plain: 0.14,
                swell: 1.2,
                ridge: 0.27,
                skirt_cells: 110.0,
                profile: Profile::Rounded { top: -0.1 },
                roughness: [1.0, 0.8],
                ..Self::NATURAL
            },
            Style::Desert => Self {
                swell: 0.4,
                ridge: 0.5,
                skirt_cells: 125.0,
                profile: Profile::Fan,
                spur: 0.45,
                river_depth: 0.2,
                roughness: [0.15, 1.15],
                ..Self::NATURAL
            },
            Style::Canyon => Self {
                plain: 0.42,
                swell: 0.12,
                ridge: 0.36,
                skirt_cells: 62.0,
                profile: Profile::Rounded { top: 0.4 },
                spur: 0.7,
                river_depth: 0.88,
                roughness: [0.55, 1.25],
                strata: Some(0.21),
            },
        }
    }
}

/// The cross-section of a skirt.
#[derive(Clone, Copy)]
pub(super) enum Profile {
    Concave,
    /// An S that falls from the distance `top`.
    Rounded {
        top: f32,
    },
    /// A short, steep range on a long fan of its own debris.
    Fan,
}
