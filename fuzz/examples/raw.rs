//! Raw files. An input is four bytes of what the user says, the JSON beside the file, a zero, and the file.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ridgeline_formats::{ByteOrder, Hints};
use ridgeline_fuzz::{check_map, sow};

const NAMES: [&str; 4] = ["map.r16", "map.r32", "map.raw", "map.bin"];

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let [name, order, columns, rows, ref files @ ..] = *bytes else { return };
    let mut files = files.splitn(2, |&byte| byte == 0);
    let (Some(json), Some(samples)) = (files.next(), files.next()) else { return };
    let hints = Hints {
        raw_size: (columns > 0).then_some([columns.into(), rows.into()]),
        byte_order: ByteOrder::ALL.get(usize::from(order % 3)).copied(),
        ..Hints::default()
    };
    check_map(&[(NAMES[usize::from(name) % NAMES.len()], samples), ("map.json", json)], hints);
});

fn seeds() -> Vec<Vec<u8>> {
    let json = format!(
        r#"{{"min_m": -5, "max_m": 90, "extent_m": [30, 20], "sea_level_m": 0, "width": 4, "height": 4,
        "south_row_first": true, "tiles": [1, 1], "heightmaps": {NAMES:?}}}"#
    );
    let levels: Vec<u8> = (0..16_u16).flat_map(|level| (900 * level).to_le_bytes()).collect();
    let floats: Vec<u8> = (0..16_u8).flat_map(|level| (f32::from(level) / 15.0).to_le_bytes()).collect();
    let files = [
        ([0, 2, 0, 0], &levels[..]),
        ([1, 2, 0, 0], &floats),
        ([2, 2, 0, 0], &levels[..25]),
        ([2, 0, 0, 0], &levels[..24]),
        ([3, 1, 8, 2], &floats),
    ];
    let with_and_without_json = |(said, samples): ([u8; 4], &[u8])| {
        [&json, ""].map(|json| [&said, json.as_bytes(), &[0], samples].concat())
    };
    files.into_iter().flat_map(with_and_without_json).collect()
}
