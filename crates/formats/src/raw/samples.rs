//! Bytes as numbers, and how much like ground those are.

use crate::limits::MOST_SAMPLES;
use crate::{ByteOrder, SampleType};

/// How many times longer than wide a size may be, to be suggested.
const MOST_ASPECT: usize = 8;
const MOST_SUGGESTIONS: usize = 6;
/// The most pairs of samples that are compared to judge a guess.
const PROBES: u64 = 20_000;
/// Neighbours that differ by more than this have wrapped round the ends of 16 bits.
const WRAP: f32 = 25_000.0;

/// One way of reading a file's contents.
#[derive(Clone, Copy)]
pub(super) struct Samples<'a> {
    pub(super) contents: &'a [u8],
    pub(super) kind: SampleType,
    pub(super) order: ByteOrder,
}

impl Samples<'_> {
    fn count(&self) -> usize {
        self.contents.len() / self.kind.bytes()
    }

    pub(super) fn get(&self, index: usize) -> f32 {
        self.at_byte(index * self.kind.bytes())
    }

    pub(super) fn at_byte(&self, first: usize) -> f32 {
        let (bytes, push) =
            (self.contents[first..][..self.kind.bytes()].iter(), |bits, &byte| bits << 8 | u64::from(byte));
        let bits = match self.order {
            ByteOrder::Little => bytes.rfold(0, push),
            ByteOrder::Big => bytes.fold(0, push),
        };
        match self.kind {
            SampleType::U8 | SampleType::U16 | SampleType::U32 => bits as f32,
            SampleType::I16 => (bits as i16).into(),
            SampleType::I32 => bits as i32 as f32,
            SampleType::F32 => f32::from_bits(bits as u32),
            SampleType::F64 => f64::from_bits(bits) as f32,
        }
    }

    /// Places scattered over every row and column, none among the last `spare`.
    fn probes(&self, spare: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.count().saturating_sub(spare) as u64;
        let hash = |probe: u64| (probe * probe).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (0..PROBES.min(4 * count)).map(move |probe| (hash(probe) % count) as usize)
    }

    /// Whether many samples are numbers that neither ground nor a marker would be.
    pub(super) fn is_absurd(&self) -> bool {
        let is_absurd = |index: &usize| match (self.kind, self.get(*index).abs()) {
            (SampleType::I32, size) => (1e7..2e9).contains(&size),
            (SampleType::F32, size) => size > 0.0 && size < 1e-20 || (1e9..1e30).contains(&size),
            (SampleType::F64, size) => {
                let is_zero = self.contents[8 * index..][..8].iter().all(|&byte| byte == 0);
                !is_zero && size < 1e-20 || (1e9..1e30).contains(&size)
            }
            _ => false,
        };
        20 * self.probes(0).filter(is_absurd).count() > self.probes(0).count()
    }

    /// How much samples `apart` differ, as a share of how much any two do: near 0 for ground, 1 for noise.
    pub(super) fn roughness(&self, apart: usize) -> f64 {
        let probes = || self.probes(apart);
        let known = |index| Some(f64::from(self.get(index))).filter(|sample| sample.abs() < 1e10);
        let difference = |(a, b)| Some((known(a)? - known(b)?).abs());
        let near: f64 = probes().map(|index| (index, index + apart)).filter_map(difference).sum();
        let far: f64 = probes().zip(probes().skip(1)).filter_map(difference).sum();
        if far > 0.0 { near / far } else { 1.0 }
    }

    /// The same of whole 16-bit numbers, signed if that is why they seem to leap from end to end.
    pub(super) fn signed_if_it_wraps(self) -> Self {
        let signed = Self { kind: SampleType::I16, ..self };
        let leaps = |samples: Self| {
            let pairs = (1..self.count()).map(|index| [samples.get(index - 1), samples.get(index)]);
            pairs.filter(|[a, b]| (a - b).abs() > WRAP && a.min(*b) > f32::from(i16::MIN)).count()
        };
        // Black and white alone are a mask, and not 0 and −1 m.
        let has_heights = || self.probes(0).any(|index| signed.get(index) > 0.0);
        let wraps = self.kind == SampleType::U16 && 4 * leaps(signed) < leaps(self) && has_heights();
        if wraps { signed } else { self }
    }

    /// The sizes that fit, those whose rows line up best first.
    pub(super) fn likely_sizes(&self) -> Vec<[usize; 2]> {
        let fits = |&columns: &usize| self.contents.len().is_multiple_of(columns * self.kind.bytes());
        let mut sizes: Vec<_> = (2..=MOST_SAMPLES)
            .filter(fits)
            .map(|columns| [columns, self.count() / columns])
            .filter(|&[columns, rows]| {
                (2..=MOST_SAMPLES).contains(&rows) && columns.max(rows) <= MOST_ASPECT * columns.min(rows)
            })
            .map(|size| (self.roughness(size[0]), size))
            .collect();
        sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        sizes.into_iter().map(|(_, size)| size).take(MOST_SUGGESTIONS).collect()
    }
}
