//! Telling ink from paper.

use image::{Rgba, RgbaImage};
use ridgeline_terrain::Grid;

/// A larger picture is read at this size, which is twice what the generator can tell apart.
const MOST_CELLS: u32 = 512;
/// How far a channel must stand above the weakest, of 255, to be ink.
const LEAST_INK: u32 = 56;
/// A picture with more ink than this, or with a less even background, is a coloured heightmap.
const MOST_INK_SHARE: f32 = 0.4;
const LEAST_PAPER_SHARE: f32 = 0.8;

/// Whether a pixel has red, green and blue ink.
pub(super) type Inks = [bool; 3];

/// The inks of `picture`, if it has some and the rest of it is plain.
pub(super) fn ink_on_paper(picture: &RgbaImage) -> Option<Grid<Inks>> {
    let sides = [picture.width(), picture.height()];
    let px_per_cell = sides[0].max(sides[1]).div_ceil(MOST_CELLS);
    let size = sides.map(|side| side.div_ceil(px_per_cell).max(2) as usize);
    let mut cells = Grid::filled(size, Inks::default());
    let (mut inked, mut paper_by_tone) = (0, [0_usize; 16]);
    for (x, y, &pixel) in picture.enumerate_pixels() {
        let inks = inks_of(pixel);
        if inks == Inks::default() {
            // What is transparent counts as white.
            paper_by_tone[15 - usize::from(255 - pixel[1]) * usize::from(pixel[3]) / (255 * 16)] += 1;
        } else {
            inked += 1;
            // Any ink in a cell marks it, so that a hairline survives.
            let cell = &mut cells
                [(x as usize * size[0] / sides[0] as usize, y as usize * size[1] / sides[1] as usize)];
            *cell = std::array::from_fn(|channel| cell[channel] || inks[channel]);
        }
    }
    let paper: usize = paper_by_tone.iter().sum();
    let plain = paper_by_tone.windows(2).map(|tones| tones[0] + tones[1]).max()?;
    let is_sparse = inked > 0 && (inked as f32) < MOST_INK_SHARE * (inked + paper) as f32;
    (is_sparse && plain as f32 >= LEAST_PAPER_SHARE * paper as f32).then_some(cells)
}

/// Blending with black, white or nothing all leave a channel as far above the weakest as the pen covers.
fn inks_of(Rgba([red, green, blue, alpha]): Rgba<u8>) -> Inks {
    let weakest = red.min(green).min(blue);
    let strengths = [red, green, blue].map(|level| u32::from(level - weakest) * u32::from(alpha) / 255);
    let strongest = strengths[0].max(strengths[1]).max(strengths[2]);
    // Two channels that are nearly equal are two inks that were added.
    strengths.map(|strength| strength >= LEAST_INK && 8 * strength >= 7 * strongest)
}
