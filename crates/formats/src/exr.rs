//! OpenEXR.

use std::io::{self, Read, Seek, Write};

use exr::block::UncompressedBlock;
use exr::block::reader::ChunksReader;
use exr::block::writer::ChunksWriter;
use exr::error::Error;
use exr::meta::BlockDescription;
use exr::meta::attribute::{AttributeValue, ChannelDescription, LineOrder, SampleType, Text};
use exr::meta::header::Header;
use exr::prelude::{Compression, f16};
use ridgeline_terrain::Field;

use crate::export::Sheet;
use crate::levels::Levels;
use crate::scale::Scale;
use crate::size::checked_size;
use crate::{Map, Problem, voids};

const SCALE_ATTRIBUTE: &str = "ridgeline";

/// Reads the first layer's `Y` channel, or its `R`, or else its first that is not alpha.
pub(crate) fn read(file: impl Read + Seek) -> Result<Map, Problem> {
    let reader = exr::block::read(file, false).map_err(problem)?;
    let header = reader.headers().first().cloned().filter(|header| !header.deep);
    let header = header.ok_or_else(|| Problem::unsupported("EXR", "it holds deep data"))?;
    let size = checked_size(header.layer_size.0, header.layer_size.1)?;
    let rank = |channel: &ChannelDescription| match channel.name.to_string().rsplit('.').next() {
        Some("Y") => 0,
        Some("R") => 1,
        Some("A") => 3,
        _ => 2,
    };
    let chosen = header.channels.list.iter().enumerate().min_by_key(|(_, channel)| rank(channel));
    let (index, channel) = chosen.ok_or_else(|| Problem::damaged("EXR", "it has no channel"))?;

    let mut samples = Field::filled(size, f32::NAN);
    let blocks = reader.filter_chunks(false, |_, _, block| block.layer == 0 && block.level == (0, 0).into());
    let insert = |_: &_, block: UncompressedBlock| {
        for line in block.lines(&header.channels).filter(|line| line.location.channel == index) {
            let (x, y, count) =
                (line.location.position.0, line.location.position.1, line.location.sample_count);
            let cells = samples.cells_mut().get_mut(y * size[0] + x..y * size[0] + x + count);
            let cells = cells.ok_or(Error::Invalid("a block lies outside the image".into()))?;
            for (cell, bytes) in
                cells.iter_mut().zip(line.value.chunks(channel.sample_type.bytes_per_sample()))
            {
                *cell = voids::known(number(bytes, channel.sample_type), &voids::USUAL_MARKERS);
            }
        }
        Ok(())
    };
    blocks.and_then(|blocks| blocks.decompress_sequential(false, insert)).map_err(problem)?;

    let levels = Levels::of_floats(&samples);
    let map = Map::in_levels(samples, levels);
    let scale = match header.own_attributes.other.get(SCALE_ATTRIBUTE.as_bytes()) {
        Some(AttributeValue::Text(json)) => Scale::parse(&json.to_string()),
        _ => None,
    };
    Ok(match scale {
        Some(scale) => scale.apply(map),
        None => map,
    })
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
