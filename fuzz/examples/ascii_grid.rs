//! ESRI ASCII grids.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ridgeline_formats::Hints;
use ridgeline_fuzz::{check_map, sow};

fuzz_target!(init: sow(seeds), |bytes: &[u8]| check_map(&[("map.asc", bytes)], Hints::default()));

fn seeds() -> Vec<Vec<u8>> {
    let grid = "ncols 3\nnrows 2\nxllcorner 5000.5\nyllcorner 40\ncellsize 12.5\nNODATA_value -1\n1.5 2 -1\n4e2 NaN 6\n";
    vec![
        grid.into(),
        grid.replace('.', ",").replace('\n', "\r\n").into(),
        grid.replace("cellsize 12.5", "dx 0.001\ndy 0.002 # degrees").replace("corner", "center").into(),
        format!("\u{feff}{grid}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}
