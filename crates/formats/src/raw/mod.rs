//! Files that are nothing but samples.

pub(crate) mod header;
mod samples;

use std::io::{self, Read, Write};

use ridgeline_terrain::Field;

use self::samples::Samples;
use crate::SampleType::{F32, F64, I16, I32, U8, U16, U32};
use crate::levels::Levels;
use crate::limits::MOST_SAMPLES;
use crate::markers::EARTH_M;
use crate::raster::{Numbers, Raster};
use crate::sheet::Sheet;
use crate::sidecar::Described;
use crate::size::checked_size;
use crate::{ByteOrder, Hints, Note, Problem, SampleType};

/// A less usual reading is taken only if it is this much smoother.
const CLEARLY_SMOOTHER: f64 = 0.7;
/// No ground is as rough as this.
const NOISY: f64 = 0.5;

/// What is known of a raw file before it is read.
pub(crate) struct Raw {
    bytes: usize,
    /// The types that its name allows, the most usual first.
    kinds: Vec<SampleType>,
    size: Option<[usize; 2]>,
    order: Option<ByteOrder>,
    is_type_known: bool,
    is_ours: bool,
    is_south_first: bool,
}

impl Raw {
    /// Nothing, unless the name or the user says that the file is raw.
    pub(crate) fn new(
        extension: &str,
        bytes: u64,
        hints: Hints,
        described: Option<&Described>,
    ) -> Option<Self> {
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        let kinds = match (hints.raw_type, extension) {
            (Some(kind), _) => vec![kind],
            (_, "r8") => vec![U8],
            (_, "r16") => vec![U16],
            (_, "r32") => vec![F32, I32, U32],
            _ if extension == "raw" || hints.raw_size.is_some() => vec![U16, U8, F32, I32, U32, F64],
            _ => return None,
        };
        let is_ours = |ours: &&Described| {
            fills(ours.size, kinds[0], bytes) && hints.raw_size.is_none_or(|size| size == ours.size)
        };
        let ours = described.filter(is_ours);
        Some(Self {
            bytes,
            size: hints.raw_size.or(ours.map(|ours| ours.size)),
            order: hints.byte_order.or(ours.map(|_| ByteOrder::Little)),
            is_type_known: ours.is_some() || hints.raw_type.is_some(),
            is_ours: ours.is_some(),
            is_south_first: ours.is_some_and(|ours| ours.is_south_first),
            kinds,
        })
    }

    pub(crate) fn has_a_size(&self) -> bool {
        self.size.is_some() || self.kinds.iter().any(|&kind| self.size_as(kind).is_some())
    }

    /// The given size or a square, if samples of `kind` fill it.
    fn size_as(&self, kind: SampleType) -> Option<[usize; 2]> {
        Some(self.size.unwrap_or([(self.bytes / kind.bytes()).isqrt(); 2]))
            .filter(|&size| fills(size, kind, self.bytes))
    }

    pub(crate) fn read(&self, file: impl Read) -> Result<Raster, Problem> {
        let fitting = || self.kinds.iter().filter_map(|&kind| Some((kind, self.size_as(kind)?)));
        let widest = fitting().map(|(kind, _)| kind.bytes()).max().unwrap_or(self.kinds[0].bytes());
        let count = self.bytes / widest;
        if count > MOST_SAMPLES * MOST_SAMPLES {
            return Err(Problem::TooLarge(count.isqrt(), count.div_ceil(count.isqrt())));
        }
        self.size.map(|[columns, rows]| checked_size(columns, rows)).transpose()?;
        let contents = contents(file, self.bytes)?;
        let (samples, [columns, rows]) =
            self.likeliest(&contents, fitting()).map_err(|fits| match self.size {
                Some(size) => Problem::WrongRawSize { bytes: self.bytes, size, fits },
                None => Problem::RawSize { bytes: self.bytes, fits },
            })?;
        let samples = if self.is_type_known { samples } else { samples.signed_if_it_wraps() };

        let size = checked_size(columns, rows)?;
        let stored_row = |y: usize| if self.is_south_first { rows - 1 - y } else { y };
        let field = Field::from_fn(size, |x, y| samples.get(stored_row(y) * columns + x));
        let numbers = match samples.kind {
            U8 => Numbers::Levels(Levels::up_to(u8::MAX.into())),
            U16 => Numbers::Levels(Levels::up_to(u16::MAX.into())),
            U32 => Numbers::Levels(Levels::up_to(u32::MAX as f32)),
            I16 if field.range().1 > *EARTH_M.end() => {
                Numbers::Levels(Levels { black: i16::MIN.into(), ..Levels::up_to(i16::MAX.into()) })
            }
            I16 | I32 | F32 | F64 => Numbers::Floats,
        };
        let notes =
            (!self.is_ours).then_some(Note::Raw(size, samples.kind, samples.order)).into_iter().collect();
        Ok(Raster { notes, ..Raster::new(field, numbers) })
    }

    /// Of the `fitting` types, the one that gives ground. If none fits, or an oblong does better, the sizes to try.
    fn likeliest<'a>(
        &self,
        contents: &'a [u8],
        fitting: impl Iterator<Item = (SampleType, [usize; 2])>,
    ) -> Result<(Samples<'a>, [usize; 2]), Vec<[usize; 2]>> {
        let mut readings: Vec<_> =
            fitting.map(|(kind, size)| (self.in_likelier_order(contents, kind), size)).collect();
        if readings.len() > 1 && !self.is_ours {
            readings.retain(|(samples, _)| !samples.is_absurd());
        }
        // Floats are just as smooth when they are taken for whole numbers.
        readings.dedup_by_key(|(samples, _)| samples.kind.bytes());
        let roughness = |(samples, [columns, _]): &(Samples<'_>, [usize; 2])| {
            samples.roughness(1) + samples.roughness(*columns)
        };
        let better =
            |best, next| if roughness(&next) < CLEARLY_SMOOTHER * roughness(&best) { next } else { best };
        let best = readings.into_iter().reduce(better);
        let is_plain = |(samples, _): &(Samples<'_>, _)| {
            self.size.is_some() || samples.kind == self.kinds[0] && samples.roughness(1) < NOISY
        };
        if let Some(best) = best.filter(is_plain) {
            return Ok(best);
        }
        let oblongs = (self.kinds.iter().map(|&kind| self.in_likelier_order(contents, kind)))
            .filter(|samples| samples.kind == self.kinds[0] || !samples.is_absurd())
            .filter_map(|samples| Some((samples, *samples.likely_sizes().first()?)));
        let oblong = oblongs.reduce(better);
        let is_beaten = |best: &(Samples<'_>, _)| {
            oblong.is_some_and(|it| {
                let margin = if it.0.kind == self.kinds[0] { 1.0 } else { CLEARLY_SMOOTHER };
                it.0.kind.bytes() != best.0.kind.bytes() && roughness(&it) < margin * roughness(best)
            })
        };
        best.filter(|best| !is_beaten(best))
            .ok_or_else(|| oblong.map(|it| it.0.likely_sizes()).unwrap_or_default())
    }

    /// Swapped bytes make noise, and of floats they also make absurd numbers. Without evidence it is little.
    fn in_likelier_order<'a>(&self, contents: &'a [u8], kind: SampleType) -> Samples<'a> {
        let in_order = |order| Samples { contents, kind, order };
        self.order.map_or_else(
            || {
                let [little, big] = ByteOrder::ALL.map(in_order);
                let is_big = (big.is_absurd(), big.roughness(1))
                    < (little.is_absurd(), CLEARLY_SMOOTHER * little.roughness(1));
                if is_big { big } else { little }
            },
            in_order,
        )
    }
}

fn fills([columns, rows]: [usize; 2], kind: SampleType, bytes: usize) -> bool {
    columns.saturating_mul(rows).saturating_mul(kind.bytes()) == bytes
}

fn contents(mut file: impl Read, bytes: usize) -> Result<Vec<u8>, Problem> {
    let mut contents = Vec::new();
    contents.try_reserve_exact(bytes).map_err(|error| Problem::Io(error.into()))?;
    contents.resize(bytes, 0);
    file.read_exact(&mut contents).map_err(Problem::Io)?;
    Ok(contents)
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
