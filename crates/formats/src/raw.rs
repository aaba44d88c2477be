//! Files that are nothing but samples.

use std::io::{self, Read, Write};

use ridgeline_terrain::Field;

use crate::export::Sheet;
use crate::export::sidecar::Described;
use crate::levels::Levels;
use crate::size::{MOST_SAMPLES, checked_size};
use crate::{Hints, Map, Note, Problem, voids};

/// How many times longer than wide a size may be, to be suggested.
const MOST_ASPECT: usize = 8;
const MOST_SUGGESTIONS: usize = 6;
/// The most pairs of samples that are compared to judge a guess.
const PROBES: u64 = 20_000;

/// Which end of a number comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ByteOrder {
    /// 0x1234 is `34 12`. Unity calls it Windows.
    #[default]
    Little,
    /// 0x1234 is `12 34`. Unity calls it Mac.
    Big,
}

impl ByteOrder {
    /// Both orders.
    pub const ALL: [Self; 2] = [Self::Little, Self::Big];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Little => "little",
            Self::Big => "big",
        }
    }
}

/// What is known of a raw file before it is read.
pub(crate) struct Raw {
    bytes: usize,
    /// 1 and 2 are unsigned, and 4 is a float.
    sample_bytes: usize,
    size: Option<[usize; 2]>,
    order: Option<ByteOrder>,
    is_ours: bool,
    is_south_first: bool,
}

impl Raw {
    /// Nothing, unless the name or the user says that the file is raw.
    pub(crate) fn new(name: &str, bytes: u64, hints: Hints, described: Option<&Described>) -> Option<Self> {
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        let depths: &[usize] = match name.to_lowercase().rsplit_once('.') {
            Some((_, "r16")) => &[2],
            Some((_, "r32")) => &[4],
            Some((_, "raw")) => &[2, 1, 4],
            _ => hints.raw_size.map(|_| &[2, 1, 4])?,
        };
        let fills = |[columns, rows]: [usize; 2], depth: usize| {
            columns.saturating_mul(rows).saturating_mul(depth) == bytes
        };
        let is_ours = |ours: &&Described| {
            fills(ours.size, depths[0]) && hints.raw_size.is_none_or(|size| size == ours.size)
        };
        let ours = described.filter(is_ours);
        // An even length that is a square of bytes is also one of floats, and an oblong of `u16`.
        let square_depth = if bytes % 2 == 1 && depths.contains(&1) { 1 } else { depths[0] };
        let square = Some([(bytes / square_depth).isqrt(); 2]).filter(|&size| fills(size, square_depth));
        let size = hints.raw_size.or(ours.map(|ours| ours.size)).or(square);
        let depth = depths.iter().copied().find(|&depth| size.is_some_and(|size| fills(size, depth)));
        Some(Self {
            bytes,
            sample_bytes: depth.unwrap_or(depths[0]),
            size,
            order: hints.byte_order.or(ours.map(|_| ByteOrder::Little)),
            is_ours: ours.is_some(),
            is_south_first: ours.is_some_and(|ours| ours.is_south_first),
        })
    }

    pub(crate) fn has_a_size(&self) -> bool {
        self.size.is_some()
    }

    pub(crate) fn read(&self, file: impl Read) -> Result<Map, Problem> {
        let Self { bytes, sample_bytes, .. } = *self;
        let count = bytes / sample_bytes;
        if count > MOST_SAMPLES * MOST_SAMPLES {
            return Err(Problem::TooLarge(count.isqrt(), count.div_ceil(count.isqrt())));
        }
        let size = self.size.map(|[columns, rows]| checked_size(columns, rows)).transpose()?;
        let mut contents = Vec::new();
        contents.try_reserve_exact(bytes).map_err(|error| Problem::Io(error.into()))?;
        let bytes = file.take(bytes as u64).read_to_end(&mut contents).map_err(Problem::Io)?;
        let in_order = |order| Samples { contents: &contents, sample_bytes, order };
        let order = self.order.unwrap_or_else(|| likelier_order(ByteOrder::ALL.map(in_order)));
        let samples = in_order(order);

        let size @ [columns, rows] = match size {
            Some(size) if size[0] * size[1] * sample_bytes == bytes => size,
            Some(size) => return Err(Problem::WrongRawSize { bytes, size, fits: samples.likely_sizes() }),
            None => return Err(Problem::RawSize { bytes, fits: samples.likely_sizes() }),
        };
        let stored_row = |y: usize| if self.is_south_first { rows - 1 - y } else { y };
        let samples = Field::from_fn(size, |x, y| samples.get(stored_row(y) * columns + x));
        let levels = match sample_bytes {
            1 => Levels::up_to(u8::MAX.into()),
            2 => Levels::up_to(u16::MAX.into()),
            _ => Levels::of_floats(&samples),
        };
        let guesses = (!self.is_ours).then_some(Note::Raw(size, order)).into_iter().collect();
        Ok(Map { guesses, ..Map::in_levels(samples, levels) })
    }
}

/// Swapped bytes make noise, and of floats they also make absurd numbers. Without evidence it is little.
fn likelier_order(readings: [Samples<'_>; 2]) -> ByteOrder {
    let [little, big] = readings.map(|samples| (samples.absurd_count(), samples.roughness(1)));
    if big < (little.0, 0.7 * little.1) { ByteOrder::Big } else { ByteOrder::Little }
}

struct Samples<'a> {
    contents: &'a [u8],
    sample_bytes: usize,
    order: ByteOrder,
}

impl Samples<'_> {
    fn get(&self, index: usize) -> f32 {
        let float = |bits| voids::known(f32::from_bits(bits), &voids::USUAL_MARKERS);
        match (&self.contents[index * self.sample_bytes..][..self.sample_bytes], self.order) {
            (&[a, b], ByteOrder::Little) => u16::from_le_bytes([a, b]).into(),
            (&[a, b], ByteOrder::Big) => u16::from_be_bytes([a, b]).into(),
            (&[a, b, c, d], ByteOrder::Little) => float(u32::from_le_bytes([a, b, c, d])),
            (&[a, b, c, d], ByteOrder::Big) => float(u32::from_be_bytes([a, b, c, d])),
            (byte, _) => byte[0].into(),
        }
    }

    /// Places scattered over every row and column, none among the last `spare`.
    fn probes(&self, spare: usize) -> impl Iterator<Item = usize> {
        let count = (self.contents.len() / self.sample_bytes).saturating_sub(spare) as u64;
        let hash = |probe: u64| (probe * probe).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (0..PROBES.min(4 * count)).map(move |probe| (hash(probe) % count) as usize)
    }

    fn absurd_count(&self) -> usize {
        let is_sensible = |sample: f32| sample == 0.0 || sample.abs() > 1e-20;
        self.probes(0).filter(|&index| !is_sensible(self.get(index))).count()
    }

    /// How much samples `apart` differ, as a share of how much any two do: near 0 for ground, 1 for noise.
    fn roughness(&self, apart: usize) -> f64 {
        let probes = || self.probes(apart);
        let difference = |(a, b)| f64::from((self.get(a) - self.get(b)).abs().max(0.0));
        let near: f64 = probes().map(|index| (index, index + apart)).map(difference).sum();
        let far: f64 = probes().zip(probes().skip(1)).map(difference).sum();
        if far > 0.0 { near / far } else { 1.0 }
    }

    /// The sizes that fit, those whose rows line up best first.
    fn likely_sizes(&self) -> Vec<[usize; 2]> {
        let fits = |&columns: &usize| self.contents.len().is_multiple_of(columns * self.sample_bytes);
        let mut sizes: Vec<_> = (2..=MOST_SAMPLES)
            .filter(fits)
            .map(|columns| [columns, self.contents.len() / self.sample_bytes / columns])
            .filter(|&[columns, rows]| {
                (2..=MOST_SAMPLES).contains(&rows) && columns.max(rows) <= MOST_ASPECT * columns.min(rows)
            })
            .map(|size| (self.roughness(size[0]), size))
            .collect();
        sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        sizes.into_iter().map(|(_, size)| size).take(MOST_SUGGESTIONS).collect()
    }
}

/// Writes little-endian `u16` levels.
pub(crate) fn write_levels(sheet: &Sheet<'_>, is_south_first: bool, mut out: impl Write) -> io::Result<()> {
    sheet.each_row(|row| {
        let y = if is_south_first { sheet.size[1] - 1 - row } else { row };
        out.write_all(&sheet.levels(y, u16::MAX).flat_map(u16::to_le_bytes).collect::<Vec<u8>>())
    })
}

/// Writes little-endian `f32` metres, north row first.
pub(crate) fn write_metres(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    sheet.each_row(|y| {
        out.write_all(&sheet.heights_m(y).iter().copied().flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
    })
}
