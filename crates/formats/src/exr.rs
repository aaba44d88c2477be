//! OpenEXR.

use std::io::{self, Read, Seek, Write};

use exr::block::UncompressedBlock;
use exr::block::lines::LineSlice;
use exr::block::reader::ChunksReader;
use exr::block::writer::ChunksWriter;
use exr::error::Error;
use exr::meta::BlockDescription;
use exr::meta::attribute::{AttributeValue, ChannelDescription, LineOrder, SampleType, Text};
use exr::meta::header::Header;
use exr::prelude::{Compression, f16};
use ridgeline_terrain::{Field, Grid};

use crate::raster::{Numbers, Raster};
use crate::scale::Scale;
use crate::sheet::Sheet;
use crate::size::checked_size;
use crate::{Note, Problem};

const SCALE_ATTRIBUTE: &str = "ridgeline";
/// What a channel of heights may be called, the likeliest first.
const NAMES: [&str; 7] = ["height", "elev", "displace", "altitude", "y", "r", "z"];

/// Reads the channel that is named as heights are, or else the first that is not alpha.
pub(crate) fn read(file: impl Read + Seek) -> Result<Raster, Problem> {
    let reader = exr::block::read(file, false).map_err(problem)?;
    let headers = reader.headers().to_vec();
    let flat = headers.iter().enumerate().filter(|(_, header)| !header.deep);
    let channels = flat.flat_map(|(layer, header)| {
        let part = header.own_attributes.layer_name.as_ref().map_or(String::new(), |name| format!("{name}."));
        header
            .channels
            .list
            .iter()
            .enumerate()
            .map(move |(index, it)| (layer, index, format!("{part}{}", it.name)))
    });
    let channels: Vec<_> = channels.collect();
    let chosen = channels.iter().min_by_key(|(.., name)| rank(name));
    let &(layer, index, ref name) =
        chosen.ok_or_else(|| Problem::unsupported("EXR", "it holds deep data"))?;
    let header = &headers[layer];
    let size = checked_size(header.layer_size.0, header.layer_size.1)?;
    let alpha = header.channels.list.iter().position(|channel| channel.name.eq_case_insensitive("A"));

    let (mut samples, mut is_clear) =
        (Field::filled(size, f32::NAN), alpha.map(|_| Grid::filled(size, false)));
    let blocks =
        reader.filter_chunks(false, |_, _, block| block.layer == layer && block.level == (0, 0).into());
    let insert = |_: &_, block: UncompressedBlock| {
        for LineSlice { location, value } in block.lines(&header.channels) {
            let first = location.position.1 * size[0] + location.position.0;
            let (cells, kind) =
                (first..first + location.sample_count, header.channels.list[location.channel].sample_type);
            if cells.end > samples.cells().len() {
                return Err(Error::Invalid("a block lies outside the image".into()));
            }
            let numbers = cells.zip(value.chunks(kind.bytes_per_sample()).map(|bytes| number(bytes, kind)));
            if location.channel == index {
                numbers.for_each(|(cell, number)| samples[cell] = number);
            } else if let Some(is_clear) = is_clear.as_mut().filter(|_| alpha == Some(location.channel)) {
                numbers.for_each(|(cell, number)| is_clear[cell] = number == 0.0);
            }
        }
        Ok(())
    };
    blocks.and_then(|blocks| blocks.decompress_sequential(false, insert)).map_err(problem)?;
    if let Some(is_clear) = is_clear.filter(|is_clear| is_clear.cells().contains(&false)) {
        samples.update(&is_clear, |sample, is_clear| if is_clear { f32::NAN } else { sample });
    }

    let mut raster = Raster::new(samples, Numbers::Floats);
    let is_colour = |name: &str| matches!(name, "R" | "G" | "B" | "A" | "Y");
    if channels.len() > 1 && !channels.iter().all(|(.., name)| is_colour(name)) {
        raster.notes.push(Note::Picked(format!("its channel “{name}”")));
    }
    if let Some(AttributeValue::Text(json)) = header.own_attributes.other.get(SCALE_ATTRIBUTE.as_bytes())
        && let Some(scale) = Scale::parse(&json.to_string())
    {
        scale.apply(&mut raster);
    }
    Ok(raster)
}

/// Lower for a channel that is likelier to hold heights. A layer's name counts before its channel's.
fn rank(name: &str) -> (bool, usize, usize) {
    let name = name.to_lowercase();
    let place = |text: &str| {
        let is_called = |word: &&str| if word.len() > 1 { text.contains(word) } else { text == *word };
        NAMES.iter().position(is_called).unwrap_or(NAMES.len())
    };
    let last = name.rsplit('.').next().unwrap_or_default();
    (last == "a", place(&name).min(place(last) + usize::from(last != name)), place(last))
}

fn number(bytes: &[u8], kind: SampleType) -> f32 {
    match (bytes, kind) {
        (&[a, b], _) => f16::from_ne_bytes([a, b]).to_f32(),
        (&[a, b, c, d], SampleType::U32) => u32::from_ne_bytes([a, b, c, d]) as f32,
        (&[a, b, c, d], _) => f32::from_ne_bytes([a, b, c, d]),
        _ => f32::NAN,
    }
}

fn problem(error: Error) -> Problem {
    match error {
        Error::NotSupported(what) => Problem::unsupported("EXR", what),
        error => Problem::damaged("EXR", error),
    }
}

/// Writes `f32` metres into each of `channels`, which are in alphabetical order.
pub(crate) fn write(sheet: &Sheet<'_>, channels: &[&str], out: impl Write + Seek) -> io::Result<()> {
    let channels = channels.iter().map(|&name| ChannelDescription::named(name, SampleType::F32)).collect();
    let mut header = Header::new("heights".into(), (sheet.size[0], sheet.size[1]), channels).with_encoding(
        Compression::ZIP16,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    header.own_attributes.layer_name = None;
    let scale = Text::from(sheet.scale.to_ascii_json()?.as_str());
    header.own_attributes.other.insert(SCALE_ATTRIBUTE.into(), AttributeValue::Text(scale));

    let written = exr::block::write(out, [header].into_iter().collect(), true, |meta, writer| {
        let blocks = meta.collect_ordered_blocks(|index| {
            UncompressedBlock::from_lines(&meta.headers[0].channels, index, |line| {
                let heights_m = sheet.heights_m(line.location.position.1);
                for (bytes, height_m) in line.value.as_chunks_mut().0.iter_mut().zip(heights_m) {
                    *bytes = height_m.to_ne_bytes();
                }
            })
        });
        // Stopping early leaves blocks unwritten, which is an error.
        let blocks = blocks.take_while(|_| sheet.reach(0.0).is_ok());
        let writer = writer.on_progress(|share| _ = sheet.reach(share as f32));
        writer.compress_all_blocks_parallel(&meta, blocks)
    });
    written.map_err(io::Error::other)
}
