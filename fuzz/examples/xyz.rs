//! Tables of points.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ridgeline_formats::Hints;
use ridgeline_fuzz::{check_map, sow};

fuzz_target!(init: sow(seeds), |bytes: &[u8]| check_map(&[("map.xyz", bytes)], Hints::default()));

fn seeds() -> Vec<Vec<u8>> {
    let rows = "10 52.5 1.5\n12.5 52.5 -2\n15 52.5 NaN\n10 50 4\n12.5 50 5e1\n";
    vec![
        rows.into(),
        format!("A title\nlon,lat,\"z (ft)\"\n{}", rows.replace(' ', ",")).into(),
        format!("# y;x;z\r\nm;m;cm\r\n{}", rows.replace(' ', ";").replace('.', ",")).into(),
    ]
}
