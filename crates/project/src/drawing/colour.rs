//! The colours that people would name in a drawing.

use glam::Vec3;
use ridgeline_terrain::quantile;

/// A pen's or a paint's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "they are colours")]
pub enum Colour {
    Red,
    /// Brown too.
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    /// Pencil too.
    Black,
    White,
}

impl Colour {
    /// Every colour.
    pub const ALL: [Self; 9] = [
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Cyan,
        Self::Blue,
        Self::Purple,
        Self::Black,
        Self::White,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "black", "white"][self as usize]
    }

    /// The colour that `name` is, or is a shade of.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "brown" => Some(Self::Orange),
            "grey" | "gray" => Some(Self::Black),
            "pink" | "magenta" | "violet" => Some(Self::Purple),
            _ => Self::ALL.into_iter().find(|colour| colour.name() == name),
        }
    }

    /// That of `rgb`, whose channels run to 255.
    pub(super) fn of(rgb: Vec3) -> Self {
        match hue_deg(rgb) {
            Some(hue_deg) => Self::of_hue(hue_deg),
            None if rgb.min_element() > 170.0 => Self::White,
            None => Self::Black,
        }
    }

    pub(super) fn of_hue(hue_deg: f32) -> Self {
        match hue_deg {
            16.0..46.0 => Self::Orange,
            46.0..68.0 => Self::Yellow,
            68.0..165.0 => Self::Green,
            165.0..197.0 => Self::Cyan,
            197.0..262.0 => Self::Blue,
            262.0..335.0 => Self::Purple,
            _ => Self::Red,
        }
    }

    pub(super) fn is_watery(self) -> bool {
        matches!(self, Self::Blue | Self::Cyan)
    }
}

pub(super) fn chroma(rgb: Vec3) -> f32 {
    rgb.max_element() - rgb.min_element()
}

/// From red at 0 through green at 120. Nothing, for a grey.
pub(super) fn hue_deg(rgb: Vec3) -> Option<f32> {
    let is_grey = chroma(rgb) < 12.0 + 0.16 * (255.0 - rgb.min_element());
    (!is_grey)
        .then(|| (1.732 * (rgb.y - rgb.z)).atan2(2.0 * rgb.x - rgb.y - rgb.z).to_degrees().rem_euclid(360.0))
}

/// The most that two colours differ in any channel.
pub(super) fn contrast(a: Vec3, b: Vec3) -> f32 {
    (a - b).abs().max_element()
}

pub(super) fn median(colours: &[Vec3]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|channel| quantile(colours.iter().map(|colour| colour[channel]), 0.5)))
}
