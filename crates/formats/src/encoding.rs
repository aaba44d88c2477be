//! Heights packed into the three colours of a picture, as web maps serve them.

use std::ops::RangeInclusive;

use ridgeline_terrain::Field;

/// Real tiles have a few pixels that are no height on Earth.
const STRAYS_ONE_IN: usize = 1000;

/// How a picture's colours stand for heights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// Brighter is higher.
    #[default]
    Grey,
    /// Mapzen's: 256 R + G + B / 256 − 32768 metres.
    Terrarium,
    /// Mapbox's: −10000 + 0.1 × (65536 R + 256 G + B) metres.
    TerrainRgb,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: [Self; 3] = [Self::Grey, Self::Terrarium, Self::TerrainRgb];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grey => "grey",
            Self::Terrarium => "terrarium",
            Self::TerrainRgb => "terrain-rgb",
        }
    }

    /// The metres in `colours`, each of which is `0xRRGGBB`. Black is missing ground. Nothing, if it is grey.
    pub(crate) fn decode(self, colours: &Field) -> Option<Field> {
        let (lowest_m, step_m) = match self {
            Self::Grey => return None,
            Self::Terrarium => (-32_768.0, 1.0 / 256.0),
            Self::TerrainRgb => (-10_000.0, 0.1),
        };
        Some(colours.map(|colour| {
            if colour > 0.0 { (lowest_m + step_m * f64::from(colour)) as f32 } else { f32::NAN }
        }))
    }

    /// The heights of the Earth need few levels of red. And where one channel steps up, the next wraps round
    /// to a low level, while in any other picture the two rise together.
    pub(crate) fn recognised(colours: &Field) -> Self {
        let known = || colours.cells().iter().filter(|&&colour| colour > 0.0).map(|&colour| channels(colour));
        let is_packed = |reds: RangeInclusive<u8>, needs_fine_blue: bool| {
            let is_ground = |[red, ..]: &[u8; 3]| reds.contains(red);
            let pixels = || known().filter(is_ground);
            let step = |(a, b): ([u8; 3], [u8; 3])| [0, 1, 2].map(|it| i64::from(b[it]) - i64::from(a[it]));
            let steps = || pixels().zip(pixels().skip(1)).map(step);
            let has_fine_blue = || {
                let [_, green, blue] = [0, 1, 2].map(|it| steps().map(|step| step[it].abs()).sum::<i64>());
                blue > 2 * green
                    && blue > pixels().count() as i64
                    && pixels().all(|[red, green, _]| red > 0 || green > 0)
            };
            known().filter(|it| !is_ground(it)).nth(colours.cells().len() / STRAYS_ONE_IN).is_none()
                && pixels().any(|[red, green, blue]| red != green || green != blue)
                && steps().map(|[red, green, _]| red * green).sum::<i64>() <= 0
                && (!needs_fine_blue || has_fine_blue())
        };
        // Pictures with no red are common, so a sea floor must also show blue as its finest channel.
        if is_packed(84..=162, false) {
            Self::Terrarium
        } else if is_packed(1..=2, false) || is_packed(0..=2, true) {
            Self::TerrainRgb
        } else {
            Self::Grey
        }
    }
}

/// The red, green and blue of `0xRRGGBB`.
pub(crate) fn channels(colour: f32) -> [u8; 3] {
    let [_, red, green, blue] = (colour as u32).to_be_bytes();
    [red, green, blue]
}
