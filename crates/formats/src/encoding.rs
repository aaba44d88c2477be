//! Heights packed into the three colours of a picture, as web maps serve them.

use ridgeline_terrain::Field;

use crate::{Map, Note};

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

    /// The heights packed into 8-bit `channels`, in the `given` encoding or one that they show.
    pub(crate) fn decode(given: Option<Self>, size: [usize; 2], channels: &[u8]) -> Option<Map> {
        let count = Some(channels.len() / (size[0] * size[1])).filter(|&count| count >= 3)?;
        let encoding = given.unwrap_or_else(|| Self::recognised(channels, count));
        let (lowest_m, step_m) = match encoding {
            Self::Grey => return None,
            Self::Terrarium => (-32_768.0, 1.0 / 256.0),
            Self::TerrainRgb => (-10_000.0, 0.1),
        };
        let height_m = |pixel: &[u8]| match pixel {
            [_, _, _, 0] => f32::NAN,
            _ => {
                (lowest_m + step_m * f64::from(u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]))) as f32
            }
        };
        let heights_m = Field::new(size, channels.chunks_exact(count).map(height_m).collect());
        Some(Map { guesses: vec![Note::Decoded(encoding)], ..Map::in_metres(heights_m, None) })
    }

    /// The heights of the Earth need few levels of red. And where red steps up, green wraps round to a
    /// low level, while in any other picture the two rise together.
    fn recognised(channels: &[u8], count: usize) -> Self {
        let pixels = || channels.chunks_exact(count).filter(|pixel| pixel.get(3) != Some(&0));
        let step = |(a, b): (&[u8], &[u8]), channel: usize| i64::from(b[channel]) - i64::from(a[channel]);
        let agreement =
            || pixels().zip(pixels().skip(1)).map(|pair| step(pair, 0) * step(pair, 1)).sum::<i64>();
        let is_grey = || pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]);
        [(Self::Terrarium, 85..=162), (Self::TerrainRgb, 1..=2)]
            .into_iter()
            .find(|(_, reds)| {
                pixels().all(|pixel| reds.contains(&pixel[0])) && !is_grey() && agreement() <= 0
            })
            .map_or(Self::Grey, |(encoding, _)| encoding)
    }
}
