//! The files beside a map. An input is a `.hdr`, a `.prj`, a world file and an `.aux.xml`, parted by zeros.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ridgeline_formats::Hints;
use ridgeline_fuzz::{check_map, sow};

const NAMES: [&str; 4] = ["map.hdr", "map.prj", "map.blw", "map.bil.aux.xml"];

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let samples: Vec<u8> = (0..=255).collect();
    let beside = NAMES.into_iter().zip(bytes.split(|&byte| byte == 0));
    check_map(&[("map.bil", &samples[..])].into_iter().chain(beside).collect::<Vec<_>>(), Hints::default());
});

fn seeds() -> Vec<Vec<u8>> {
    let degrees = r#"GEOGCS["A",DATUM["D_WGS_1984",SPHEROID["B",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;
    let feet = format!(
        r#"PROJCS["C",{degrees},PROJECTION["Mercator"],PARAMETER["Central_Meridian",9],UNIT["Foot",0.3048]],VERTCS["D",UNIT["Meter",1]]"#
    );
    let xml = r#"<PAMDataset><SRS>PROJCS["E",AUTHORITY["EPSG","3857"]]</SRS><GeoTransform>0,9,0,8e6,0,-9</GeoTransform>
        <Scale>0.5</Scale><UnitType>ft</UnitType><NoDataValue>256</NoDataValue></PAMDataset>"#;
    [
        ["NROWS 8\nNCOLS 16\nNBITS 16\nULXMAP 7\nULYMAP 45\nXDIM 0.1\nYDIM 0.1", degrees, "", ""],
        ["ncols 8\nnrows 8\nbyteorder MSBFIRST", &feet, "5\n0\n0\n-5\n100\n9e6", ""],
        ["ncols 8\nnrows 8\ncellsize 2", "Projection UTM\nUnits METERS\nZunits FEET", "", ""],
        ["samples = 8\nlines = 8\nbands = 2\ndata type = 2\ninterleave = bip\nmap info = {UTM, 1, 1, 5e5, 4e6, 9, 9, 32, North, WGS-84}", "", "", ""],
        ["NROWS 16\nNCOLS 16", "", "", xml],
    ]
    .map(|files| files.join("\0").into())
    .into()
}
