//! From a picture's pixels to heights: by brightness, or by what is packed into their colours.

use ridgeline_terrain::Field;

use crate::encoding::channels;
use crate::levels::Levels;
use crate::raster::{Numbers, Raster};
use crate::{Encoding, LengthUnit, Note, Question};

/// Transparency is the sea if the ground along it is, on average, in this lowest share of the range.
const SHORE_SHARE: f32 = 0.25;

/// Takes the pixels of one picture in turn.
pub(crate) struct Shades {
    white: f32,
    /// Whether the samples so far are whole 8-bit colours, which a float holds exactly, and not brightness.
    keeps_colours: bool,
    is_coloured: bool,
    /// The strongly coloured pixels in each twelfth of the colour wheel.
    hues: [usize; 12],
}

impl Shades {
    pub(crate) fn new(white: f32, is_rgb: bool) -> Self {
        Self { white, keeps_colours: is_rgb && white == 255.0, is_coloured: false, hues: [0; 12] }
    }

    /// A picture of interleaved grey or RGB `channels`, with or without alpha.
    pub(crate) fn raster_of<T: Copy>(
        size: [usize; 2],
        channels: &[T],
        white: f32,
        level: impl Fn(T) -> f32,
        encoding: Option<Encoding>,
    ) -> Raster {
        let count = channels.len() / (size[0] * size[1]);
        let (mut shades, pixels) = (Self::new(white, count >= 3), channels.chunks_exact(count));
        let is_clear = |pixel: &[T]| count.is_multiple_of(2) && level(pixel[count - 1]) == 0.0;
        // Some programs leave all of a fourth channel at zero.
        let has_alpha = !pixels.clone().all(is_clear);
        let samples = pixels.map(|pixel| match *pixel {
            _ if has_alpha && is_clear(pixel) => f32::NAN,
            [red, green, blue, ..] => shades.sample([red, green, blue].map(&level)),
            _ => level(pixel[0]),
        });
        let samples = Field::new(size, samples.collect());
        let mut raster = shades.raster(samples, encoding);
        if raster.has_levels() {
            settle_transparency(&mut raster);
        }
        raster
    }

    pub(crate) fn sample(&mut self, rgb @ [red, green, blue]: [f32; 3]) -> f32 {
        if self.keeps_colours { 65_536.0 * red + 256.0 * green + blue } else { self.brightness(rgb) }
    }

    /// Without an `encoding`, heights that are packed into colours are recognised by their look.
    pub(crate) fn raster(mut self, mut samples: Field, encoding: Option<Encoding>) -> Raster {
        if self.keeps_colours {
            let packing = encoding.unwrap_or_else(|| Encoding::recognised(&samples));
            if let Some(heights_m) = packing.decode(&samples) {
                let (height_unit, notes) = (Some(Ok(LengthUnit::Metre)), vec![Note::Decoded(packing)]);
                return Raster { height_unit, notes, ..Raster::new(heights_m, Numbers::Heights) };
            }
            for sample in samples.cells_mut().iter_mut().filter(|sample| !sample.is_nan()) {
                *sample = self.brightness(channels(*sample).map(f32::from));
            }
        }
        let count = samples.cells().len();
        let is_ramp = self.hues.iter().filter(|&&pixels| pixels > count / 40).count() >= 3;
        Raster {
            notes: self.is_coloured.then_some(Note::Coloured).into_iter().collect(),
            questions: (is_ramp && encoding.is_none()).then_some(Question::ColourRamp).into_iter().collect(),
            ..Raster::new(samples, Numbers::Levels(Levels::up_to(self.white)))
        }
    }

    fn brightness(&mut self, [red, green, blue]: [f32; 3]) -> f32 {
        let chroma = red.max(green).max(blue) - red.min(green).min(blue);
        self.is_coloured |= chroma > 0.0;
        if chroma > 0.12 * self.white {
            let turns = (1.732 * (green - blue)).atan2(2.0 * red - green - blue) / std::f32::consts::TAU;
            self.hues[(12.0 * turns + 12.5) as usize % 12] += 1;
        }
        // Rec. 709 luma, arranged so that a grey pixel keeps its exact level.
        green + 0.2126 * (red - green) + 0.0722 * (blue - green)
    }
}

/// What is cut away round an island is its sea, and what is cut out of high ground is missing.
fn settle_transparency(Raster { samples, notes, .. }: &mut Raster) {
    let count = samples.cells().iter().filter(|sample| sample.is_nan()).count();
    if count == 0 {
        return;
    }
    let rows = (0..samples.rows()).map(|y| samples.row(y));
    let across = rows.flat_map(<[f32]>::array_windows).map(|&[west, east]| (west, east));
    let down = samples.cells().iter().copied().zip(samples.cells()[samples.columns()..].iter().copied());
    let rim = across.chain(down).filter(|(a, b)| a.is_nan() != b.is_nan()).map(|(a, b)| f64::from(a.max(b)));
    let (sum, length) = rim.fold((0.0, 0.0), |(sum, length), level| (sum + level, length + 1.0));
    if (sum / length) as f32 <= SHORE_SHARE * samples.range().1 {
        samples.cells_mut().iter_mut().for_each(|sample| *sample = sample.max(0.0));
        notes.push(Note::TransparentSea(count));
    } else {
        notes.push(Note::TransparentVoids(count));
    }
}
