//! Piecing a TIFF's strips or tiles together.

use std::io::{Read, Seek};

use ridgeline_terrain::Field;
use tiff::TiffResult;
use tiff::decoder::{ChunkType, Decoder, DecodingResult};
use tiff::tags::Tag;

/// A field of `sample` of the channels of each pixel, and NaN in chunks that the file leaves out. Where
/// each band has a `plane` of its own, a pixel has only that one's channel.
pub(super) fn read(
    decoder: &mut Decoder<impl Read + Seek>,
    size @ [columns, rows]: [usize; 2],
    plane: usize,
    mut sample: impl FnMut(&[f32]) -> f32,
) -> TiffResult<Field> {
    let stored_bytes = decoder.get_tag_u64_vec(match decoder.get_chunk_type() {
        ChunkType::Strip => Tag::StripByteCounts,
        ChunkType::Tile => Tag::TileByteCounts,
    })?;
    let [chunk_columns, chunk_rows] = <[u32; 2]>::from(decoder.chunk_dimensions()).map(|side| side as usize);
    let corners = (0..rows)
        .step_by(chunk_rows)
        .flat_map(|north| (0..columns).step_by(chunk_columns).map(move |west| (west, north)));

    let bits = usize::from(decoder.colortype()?.bit_depth());

    let mut samples = Field::filled(size, 0.0);
    let first_chunk = plane * columns.div_ceil(chunk_columns) * rows.div_ceil(chunk_rows);
    for (chunk, (west, north)) in (first_chunk as u32..).zip(corners) {
        let (width, height) = (chunk_columns.min(columns - west), chunk_rows.min(rows - north));
        let out_rows = samples.cells_mut()[north * columns..].chunks_mut(columns).take(height);
        let out_rows = out_rows.map(|row| &mut row[west..][..width]);
        if stored_bytes.get(chunk as usize) == Some(&0) {
            out_rows.for_each(|row| row.fill(f32::NAN));
            continue;
        }
        // Asking for the padding too gets a tile decoded in one go. Row by row, as `read_image` does it,
        // tiff 0.11 fails on some sound LZW tiles with "no lzw end code found".
        let pixel_bytes = decoder.image_chunk_buffer_layout(chunk)?.len / (width * height);
        let row_bytes =
            if bits < 8 { (chunk_columns * bits).div_ceil(8) } else { pixel_bytes * chunk_columns };
        let mut decoded = DecodingResult::U8(Vec::new());
        decoder.read_chunk_to_buffer(&mut decoded, chunk, row_bytes)?;
        let channels = match decoded {
            DecodingResult::U8(bytes) if bits < 8 => {
                let level = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
                let rows = bytes.chunks_exact(row_bytes);
                rows.flat_map(|row| (0..chunk_columns).map(move |x| f32::from(level(row, x)))).collect()
            }
            decoded => numbers(decoded),
        };
        let bands = (channels.len() / (chunk_columns * height)).max(1);
        for (out_row, row) in out_rows.zip(channels.chunks(bands * chunk_columns)) {
            out_row.iter_mut().zip(row.chunks(bands)).for_each(|(out, pixel)| *out = sample(pixel));
        }
    }
    Ok(samples)
}

fn numbers(decoded: DecodingResult) -> Vec<f32> {
    match decoded {
        DecodingResult::F32(channels) => channels,
        DecodingResult::U8(channels) => channels.into_iter().map(f32::from).collect(),
        DecodingResult::I8(channels) => channels.into_iter().map(f32::from).collect(),
        DecodingResult::U16(channels) => channels.into_iter().map(f32::from).collect(),
        DecodingResult::I16(channels) => channels.into_iter().map(f32::from).collect(),
        DecodingResult::F16(channels) => channels.into_iter().map(f32::from).collect(),
        DecodingResult::U32(channels) => channels.into_iter().map(|number| number as f32).collect(),
        DecodingResult::I32(channels) => channels.into_iter().map(|number| number as f32).collect(),
        DecodingResult::U64(channels) => channels.into_iter().map(|number| number as f32).collect(),
        DecodingResult::I64(channels) => channels.into_iter().map(|number| number as f32).collect(),
        DecodingResult::F64(channels) => channels.into_iter().map(|number| number as f32).collect(),
    }
}
