//! Bands of an image with a margin round them, small enough to stay in cache.

use std::ops::Range;

use super::Images;
use super::tile::WIDEST_TILE;

/// How a square window moves over an image.
#[derive(Clone, Copy)]
pub(super) struct KernelWindow {
    pub(super) side: usize,
    pub(super) stride: usize,
    /// How far north and west of the image the first window starts.
    pub(super) margin: usize,
    pub(super) outside: Outside,
    /// `[rows, columns]` of the places where it stops.
    pub(super) stops: [usize; 2],
}

/// What a window sees beyond the image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outside {
    /// Edge pixels repeat outward, so that a border looks like more land.
    NearestEdge,
    /// A network learns where the border is. Graphics cards do this at no cost.
    Zeros,
}

/// The input rows under some output rows.
#[derive(Default)]
pub(super) struct Band {
    values: Vec<f32>,
    row_length: usize,
}

impl KernelWindow {
    /// Output rows to a band: enough to repay copying the overlap, and few enough to share out.
    pub(super) fn band_rows(&self) -> usize {
        (256 / self.stops[1]).clamp(1, self.stops[0].div_ceil(2))
    }
}

impl Band {
    pub(super) fn gather(
        &mut self,
        input: Images,
        window: &KernelWindow,
        image: usize,
        output_rows: Range<usize>,
    ) {
        let [_, rows, columns, channels] = input.dims;
        let padded_columns =
            ((window.stops[1] - 1) * window.stride + window.side).max(window.margin + columns);
        self.row_length = padded_columns * channels;
        self.values.clear();
        for padded_y in output_rows.start * window.stride..(output_rows.end - 1) * window.stride + window.side
        {
            let y = padded_y.saturating_sub(window.margin).min(rows - 1);
            let (row, start) = (input.row(image, y), self.values.len());
            match window.outside {
                Outside::NearestEdge => {
                    (0..window.margin).for_each(|_| self.values.extend_from_slice(&row[..channels]));
                    self.values.extend_from_slice(row);
                    while self.values.len() < start + self.row_length {
                        self.values.extend_from_slice(&row[row.len() - channels..]);
                    }
                }
                Outside::Zeros if y + window.margin == padded_y => {
                    self.values.resize(start + window.margin * channels, 0.0);
                    self.values.extend_from_slice(row);
                }
                Outside::Zeros => {}
            }
            self.values.resize(start + self.row_length, 0.0);
        }
        // A tile that overhangs the last row reads this, and its results there are dropped.
        self.values.resize(self.values.len() + WIDEST_TILE * window.stride * channels, 0.0);
    }

    /// The first `ROWS` rows.
    #[inline(always)]
    pub(super) fn rows_mut<const ROWS: usize>(&mut self) -> [&mut [f32]; ROWS] {
        let mut rows = self.values.chunks_exact_mut(self.row_length);
        std::array::from_fn(|_| rows.next().expect("the band was gathered with that many"))
    }

    /// Everything from the start of the band's row `y` on.
    #[inline(always)]
    pub(super) fn onward_from_row(&self, y: usize) -> &[f32] {
        &self.values[y * self.row_length..]
    }
}
