//! A field as text, without loss.

use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use ridgeline_terrain::Field;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::limits;

/// Each sample's bits minus those of the sample before, split into four planes of bytes, through
/// zlib and base64. Neighbours share their high bits, so those planes shrink to almost nothing.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PackedField {
    pub(crate) size: [usize; 2],
    data: Arc<str>,
}

impl PackedField {
    pub(crate) fn new(field: &Field) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
        let compressed = (0..4)
            .try_for_each(|plane| encoder.write_all(&byte_plane(field.cells(), plane)))
            .and_then(|()| encoder.finish())
            .expect("writing to memory cannot fail");
        Self { size: field.size(), data: BASE64_STANDARD.encode(compressed).into() }
    }

    pub(crate) fn hash(&self) -> u64 {
        xxh3_64(self.data.as_bytes())
    }

    /// The field, which has at most `most` columns and rows, or what is wrong with it.
    pub(crate) fn unpack(&self, most: [usize; 2]) -> Result<Field, String> {
        for (samples, most) in self.size.into_iter().zip(most) {
            limits::check("size", samples, 2..=most).map_err(|error| error.to_string())?;
        }
        let count = self.size[0] * self.size[1];
        let compressed = BASE64_STANDARD.decode(&*self.data).map_err(|_| "the data is not base64")?;
        let mut planes = Vec::new();
        // One byte more than is due shows an excess, and makes zlib reach its checksum.
        let mut decoder = ZlibDecoder::new(compressed.as_slice()).take(4 * count as u64 + 1);
        decoder.read_to_end(&mut planes).map_err(|_| "the data does not decompress")?;
        if planes.len() != 4 * count {
            return Err(format!("the data is not {}×{} samples", self.size[0], self.size[1]));
        }
        let mut bits = 0_u32;
        let next_sample = |cell| {
            bits = bits
                .wrapping_add(u32::from_le_bytes(std::array::from_fn(|plane| planes[plane * count + cell])));
            f32::from_bits(bits)
        };
        let cells: Vec<f32> = (0..count).map(next_sample).collect();
        if !cells.iter().all(|sample| sample.is_finite()) {
            return Err("a sample is not a finite number".into());
        }
        Ok(Field::new(self.size, cells))
    }
}

fn byte_plane(samples: &[f32], plane: usize) -> Vec<u8> {
    let mut previous = 0;
    let step =
        |sample: &f32| sample.to_bits().wrapping_sub(std::mem::replace(&mut previous, sample.to_bits()));
    samples.iter().map(step).map(|step| step.to_le_bytes()[plane]).collect()
}

impl std::fmt::Debug for PackedField {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "PackedField({:?})", self.size)
    }
}
