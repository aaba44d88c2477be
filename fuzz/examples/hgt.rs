//! SRTM tiles, bare and in gzip and zip. An input is a file's name, a new line, and its bytes.
#![no_main]

use std::io::{Cursor, Write};

use flate2::{Compression, GzBuilder};
use libfuzzer_sys::fuzz_target;
use ridgeline_formats::Hints;
use ridgeline_fuzz::{check_map, sow};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const TILE_BYTES: usize = 2 * 1201 * 1201;
/// Bytes after this are repeated to a tile's length, which no mutation would hit upon.
const REPEAT: &[u8] = b"repeat";

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let (Some(name), Some(bytes)) = (parts.next(), parts.next()) else { return };
    let name = format!("_{:.60}", String::from_utf8_lossy(name).replace(['/', '\0'], ""));
    let tile = bytes.strip_prefix(REPEAT).map(repeated);
    check_map(&[(&name, tile.as_deref().unwrap_or(bytes))], Hints::default());
});

fn repeated(bytes: &[u8]) -> Vec<u8> {
    let mut tile = bytes.repeat(TILE_BYTES / bytes.len().max(1) + 1);
    tile.truncate(TILE_BYTES);
    tile
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![[b"N46E007.hgt\n", REPEAT, &[1, 2, 0x80, 0, 0xff, 0xd8]].concat()];
    // Those that are too short are quick to try, and so get most of the mutations.
    for tile in [repeated(&[1, 2]), vec![1, 2, 3, 4]] {
        let mut gzip = GzBuilder::new().filename("s90w071.hgt").write(Vec::new(), Compression::default());
        gzip.write_all(&tile).unwrap();
        seeds.push([&b"tile.gz\n"[..], &gzip.finish().unwrap()].concat());

        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("N89E007.hgt", SimpleFileOptions::default().large_file(tile.len() < TILE_BYTES))
            .unwrap();
        zip.write_all(&tile).unwrap();
        seeds.push([&b"tile.zip\n"[..], zip.finish().unwrap().get_ref()].concat());
    }
    seeds
}
