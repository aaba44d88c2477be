//! Files that do not say all that is needed to read them: raw, EXR, text and packed colours.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::fs;
use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage, f16};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};
use ridgeline_formats::{
    ByteOrder, Encoding, Hints, Map, Note, Problem, Question, SampleType, Unit, read_elevation_tile,
    read_map_with,
};
use ridgeline_terrain::Field;

/// Reads the first of `files`, with the others beside it.
fn read_among(files: &[(&str, &[u8])], hints: Hints) -> Result<Map, Problem> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    read_map_with(&folder.path().join(files[0].0), hints).map_err(|error| error.problem)
}

fn read(name: &str, bytes: &[u8]) -> Result<Map, Problem> {
    read_among(&[(name, bytes)], Hints::default())
}

fn hills(size: [usize; 2]) -> Field {
    Field::from_fn(size, |x, y| (1500.0 + 900.0 * (0.11 * x as f32).sin() * (0.07 * y as f32).cos()).round())
}

fn bytes_of<const N: usize>(field: &Field, bytes: impl Fn(f32) -> [u8; N]) -> Vec<u8> {
    field.cells().iter().copied().flat_map(bytes).collect()
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn worst_difference(a: &Field, b: &Field) -> f32 {
    a.zip(b, |a, b| (a - b).abs()).range().1
}

#[test]
fn a_raw_file_is_read_in_the_order_that_gives_smoother_ground() {
    let land = hills([33, 33]);
    for (name, bytes, order) in [
        ("map.r16", bytes_of(&land, |level| (level as u16).to_le_bytes()), ByteOrder::Little),
        ("MAP.RAW", bytes_of(&land, |level| (level as u16).to_be_bytes()), ByteOrder::Big),
        ("map.r32", bytes_of(&land, f32::to_le_bytes), ByteOrder::Little),
        ("map.r32", bytes_of(&land, f32::to_be_bytes), ByteOrder::Big),
    ] {
        let map = read(name, &bytes).unwrap();
        let facts = map.facts();
        assert_eq!(((facts.min, facts.max), facts.unit), (land.range(), Unit::Level));
        assert!(matches!(map.notes()[0], Note::Raw([33, 33], _, found) if found == order));
    }
}

#[test]
fn a_raw_square_of_any_depth_is_known_by_how_smooth_it_is() {
    use SampleType::{F32, F64, I16, I32, U8, U16};
    for side in [48, 65] {
        let land = hills([side; 2]);
        let (bytes, coast) = (land.map(|it| (it / 10.0).round()), land.map(|it| it - 700.0));
        for (stored, kind, expected) in [
            (bytes_of(&bytes, |it| [it as u8]), U8, &bytes),
            (bytes_of(&land, |it| (it as u16).to_le_bytes()), U16, &land),
            (bytes_of(&coast, |it| (it as i16).to_le_bytes()), I16, &coast),
            (bytes_of(&coast, |it| (it as i16).to_be_bytes()), I16, &coast),
            (bytes_of(&coast, |it| (it as i32).to_le_bytes()), I32, &coast),
            (bytes_of(&coast, f32::to_le_bytes), F32, &coast),
            (bytes_of(&coast, |it| f64::from(it).to_le_bytes()), F64, &coast),
        ] {
            let map = read("map.raw", &stored).unwrap();
            assert!(
                matches!(map.notes()[0], Note::Raw(size, found, _) if (size, found) == ([side; 2], kind)),
                "{kind:?}: {:?}",
                map.notes()
            );
            assert_eq!((map.facts().min, map.facts().max), expected.range(), "{kind:?}");
        }
    }
    // As bytes or as whole numbers of 32 bits, this would be a square too.
    let oblong = bytes_of(&hills([64, 32]), |level| (level as u16).to_le_bytes());
    assert!(matches!(read("map.raw", &oblong), Err(Problem::RawSize { fits, .. }) if fits[0] == [64, 32]));
    assert_eq!(read("map.r8", &[7; 36]).unwrap().facts().width, 6);
}

#[test]
fn a_raw_file_may_start_like_another_format() {
    for start in [*b"BM", *b"PK", [0x1f, 0x8b]] {
        assert_eq!(
            read("map.r16", &start.repeat(16)).unwrap().facts().min,
            f32::from(u16::from_le_bytes(start))
        );
    }
}

#[test]
fn a_raw_file_of_an_odd_square_of_bytes_has_eight_bits() {
    let map = read("map.raw", &bytes_of(&hills([33, 33]), |level| [(level / 10.0) as u8])).unwrap();
    assert_eq!((map.facts().width, map.facts().max), (33, 240.0));
    assert!(map.notes().contains(&Note::EightBit));
}

#[test]
fn a_raw_file_that_is_no_square_needs_its_size() {
    let bytes = bytes_of(&hills([60, 40]), |level| (level as u16).to_le_bytes());
    let Err(Problem::RawSize { fits, .. }) = read("map.raw", &bytes) else { panic!("it was guessed") };
    assert!(fits[0] == [60, 40] && fits.contains(&[50, 48]), "{fits:?}");
    // These floats have the length of a square of 16 bits.
    let floats = bytes_of(&hills([64, 32]), |height_m| (height_m / 3.0).to_le_bytes());
    assert!(matches!(read("map.raw", &floats), Err(Problem::RawSize { fits, .. }) if fits[0] == [64, 32]));
    assert!(read("map.raw", &bytes[..4799]).unwrap_err().to_string().contains("cut short"));

    let sized =
        |name, size| read_among(&[(name, &bytes)], Hints { raw_size: Some(size), ..Hints::default() });
    assert_eq!(sized("map.bin", [60, 40]).unwrap().facts().mean, hills([60, 40]).mean());
    assert!(sized("map.raw", [120, 40]).unwrap().notes().contains(&Note::EightBit));
    assert!(sized("map.r16", [120, 40]).unwrap_err().to_string().contains("60x40"));
    assert!(matches!(sized("map.raw", [20_000, 2]), Err(Problem::TooLarge(20_000, 2))));
}

#[test]
fn floats_are_metres_unless_they_run_from_0_to_1_and_nans_are_filled() {
    let ground = |samples: [f32; 4]| read("map.r32", samples.map(f32::to_le_bytes).as_flattened()).unwrap();
    assert_eq!(ground([-3.5, 10.0, 20.0, 900.0]).heightfield().heights_m.cells(), [-3.5, 10.0, 20.0, 900.0]);
    assert_eq!(ground([0.0, 0.5, 0.25, 1.0]).heightfield().heights_m.cells(), [0.0, 750.0, 375.0, 1500.0]);
    let holed = ground([7.0, f32::NAN, f32::INFINITY, 7.0]);
    assert_eq!((holed.facts().nodata_count, holed.heightfield().heights_m), (2, Field::filled([2, 2], 7.0)));
    assert!(matches!(read("map.r32", &f32::NAN.to_le_bytes().repeat(4)), Err(Problem::NoData)));
}

fn exr(channels: &[(&str, FlatSamples)]) -> Vec<u8> {
    let channels = channels.iter().map(|(name, samples)| AnyChannel::new(*name, samples.clone()));
    let mut bytes = Cursor::new(Vec::new());
    Image::from_channels((70, 66), AnyChannels::sort(channels.collect()))
        .write()
        .to_buffered(&mut bytes)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn an_exr_of_half_or_full_floats_in_any_channels_gives_the_same_ground() {
    let land = hills([70, 66]).map(|height| height - 600.0);
    let (full, opaque) = (FlatSamples::F32(land.cells().into()), FlatSamples::F32(vec![1.0; 70 * 66]));
    let half = FlatSamples::F16(land.cells().iter().copied().map(f16::from_f32).collect());
    for channels in [
        &[("Y", full.clone())][..],
        &[("A", opaque.clone()), ("height", half.clone())],
        &[("flow", opaque.clone()), ("height", half.clone()), ("mask", opaque.clone())],
        &[("A", opaque), ("B", half.clone()), ("G", half.clone()), ("R", half)],
    ] {
        assert_eq!(read("map.exr", &exr(channels)).unwrap().heightfield().heights_m, land);
    }
}

#[test]
fn an_exr_that_claims_too_much_is_refused_from_its_header() {
    let mut bytes = exr(&[("Y", FlatSamples::F32(vec![0.0; 70 * 66]))]);
    let place = |name: &[u8]| bytes.windows(name.len()).position(|bytes| bytes == name).unwrap();
    let (window, count) = (place(b"dataWindow"), place(b"chunkCount"));
    bytes[window + 29..][..8].copy_from_slice([99_999_i32.to_le_bytes(); 2].as_flattened());
    // The count of chunks would give the lie away first, and may be left out.
    bytes[count] = b'_';
    assert!(matches!(read("map.exr", &bytes), Err(Problem::TooLarge(100_000, 100_000))));
}

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 500000.5\nyllcorner 4000000\ncellsize 12.5\n\
                    NODATA_value -1\n1.5 2.25 -3\n4e2 5 6.125\n";

#[test]
fn an_ascii_grid_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{GRID}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        GRID.into(),
        GRID.to_uppercase().replace("CORNER", "CENTER").into(),
        format!("\u{feff}\r\n# a survey\r\n{}\r\n\x1a", GRID.replace('\n', " \r\n")).into(),
        GRID.replace('\n', "\r").replace(' ', "\t").into(),
        GRID.replace('.', ",").into(),
        GRID.replace("1.5 2.25", "1,5\n2,25").replace("6.125\n", "6,125").into(),
        GRID.replace(' ', ", ").into(),
        GRID.replace("NODATA_value -1\n", "").replace("cellsize", "dx 12.5\ndy").into(),
        utf16,
    ] {
        let ground = read("map.txt", &bytes).unwrap().heightfield();
        assert_eq!(
            (ground.heights_m.cells(), ground.cell_m),
            (&[1.5, 2.25, -3.0, 400.0, 5.0, 6.125][..], 12.5)
        );
    }
}

#[test]
fn an_ascii_grid_has_no_data_and_may_be_in_degrees() {
    for missing in ["NaN", "1.#QNAN", "-1.#IND00", "-nan(ind)", "NA", "-9999"] {
        let holed =
            read("map.asc", GRID.replace("-3", "-1.0").replace("4e2", missing).as_bytes()).unwrap().facts();
        assert_eq!((holed.nodata_count, holed.min), (2, 1.5), "{missing}");
    }
    assert_eq!(read("map.asc", format!("A survey of 2024\n\n{GRID}").as_bytes()).unwrap().facts().max, 400.0);
    let degrees = GRID.replace("500000.5", "7").replace("4000000", "0").replace("12.5", "0.001");
    assert!((read("map.asc", degrees.as_bytes()).unwrap().heightfield().cell_m - 111.19).abs() < 0.01);
}

#[test]
fn a_bad_ascii_grid_is_refused_with_the_place() {
    for (text, cause) in [
        (GRID.replace("5 6.125", "5"), "5 of 3×2"),
        (format!("{GRID}7"), "line 9: there are more"),
        (GRID.replace("4e2", "four"), "line 8: “four” is not a number"),
        (GRID.replace("4e2", "4,000"), "line 8: “4,000” has a “,”"),
        (GRID.replace("nrows 2\n", ""), "nrows"),
        (GRID.replace("ncols 3", "ncols 1e12"), "the limit is 16385"),
        (GRID.replace("ncols 3\nnrows 2", "ncols 16385\nnrows 16385"), "6 of 16385×16385"),
        ("ncols".into(), "ends in its header"),
    ] {
        let message = read("map.asc", text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn packed_colours_are_decoded_when_named_or_recognised() {
    let known = png(RgbImage::from_pixel(2, 2, Rgb([137, 219, 68])));
    let as_ =
        |encoding, bytes: &[u8]| read_among(&[("map.png", bytes)], Hints { encoding, ..Hints::default() });
    assert_eq!(f64::from(as_(Some(Encoding::Terrarium), &known).unwrap().facts().min), 2523.265625);
    assert_eq!(as_(Some(Encoding::Grey), &known).unwrap().unit(), Unit::Level);
    assert!(matches!(
        as_(Some(Encoding::Terrarium), &png(GrayImage::new(2, 2))),
        Err(Problem::NotEncoded(_))
    ));

    let land = hills([64, 48]);
    for (encoding, lowest_m, per_m) in
        [(Encoding::Terrarium, -32_768.0, 256.0), (Encoding::TerrainRgb, -10_000.0, 10.0)]
    {
        let bytes = png(RgbImage::from_fn(64, 48, |x, y| {
            let [_, red, green, blue] =
                (((land[(x as usize, y as usize)] - lowest_m) * per_m) as u32).to_be_bytes();
            Rgb([red, green, blue])
        }));
        for given in [Some(encoding), None] {
            let map = as_(given, &bytes).unwrap();
            assert_eq!((map.unit(), &map.notes()[0]), (Unit::Metres, &Note::Decoded(encoding)));
            assert!(worst_difference(&map.heightfield().heights_m, &land) < 1e-3);
        }
    }
    let muted_photo = png(RgbImage::from_fn(64, 48, |x, y| Rgb([90 + x as u8, 80 + x as u8, y as u8])));
    assert!(as_(None, &muted_photo).unwrap().notes().contains(&Note::Coloured));
}

#[test]
fn packed_colours_may_be_a_deep_sea_floor_or_a_webp_and_black_is_missing() {
    let floor = hills([64, 48]).map(|it| 3.0 * it - 7000.0);
    let mut picture = RgbImage::from_fn(64, 48, |x, y| {
        let [_, red, green, blue] =
            ((10.0 * floor[(x as usize, y as usize)] + 100_000.0) as u32).to_be_bytes();
        Rgb([red, green, blue])
    });
    picture[(30, 20)] = Rgb([0; 3]);
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        let facts = read("tile", bytes.get_ref()).unwrap().facts();
        assert_eq!(((facts.min, facts.max), facts.nodata_count), (floor.range(), 1));
    }
    picture[(9, 9)] = Rgb([255; 3]);
    let tile = read_elevation_tile(&png(picture)).unwrap();
    assert!(tile[(9, 9)].is_nan() && tile.range() == floor.range());
}

#[test]
fn packed_colours_are_refused_in_a_jpeg() {
    let mut bytes = Cursor::new(Vec::new());
    let terrarium = RgbImage::from_fn(64, 64, |x, _| Rgb([130 + (x / 32) as u8, (8 * x) as u8, 99]));
    terrarium.write_to(&mut bytes, ImageFormat::Jpeg).unwrap();
    let hints = Hints { encoding: Some(Encoding::Terrarium), ..Hints::default() };
    assert!(
        read_among(&[("tile.jpg", bytes.get_ref())], hints).unwrap_err().to_string().contains("as a PNG")
    );
}

#[test]
fn a_colour_ramp_is_asked_about_and_a_tint_is_not() {
    let ramp = png(RgbImage::from_fn(64, 8, |x, _| {
        Rgb([4 * x as u8, 255 - 8 * x.abs_diff(32).min(31) as u8, 255 - 4 * x as u8])
    }));
    assert_eq!(read("map.png", &ramp).unwrap().questions(), [Question::ColourRamp]);
    let as_grey = Hints { encoding: Some(Encoding::Grey), ..Hints::default() };
    assert_eq!(read_among(&[("map.png", &ramp)], as_grey).unwrap().questions(), []);
    let sepia = png(RgbImage::from_fn(64, 8, |x, _| Rgb([4 * x as u8, 3 * x as u8, 2 * x as u8])));
    assert_eq!(read("map.png", &sepia).unwrap().questions(), []);
}

#[test]
fn transparency_is_sea_round_an_island_and_missing_ground_on_a_mountain() {
    let cone = |is_clear: fn(u32) -> bool| {
        let picture =
            image::GrayAlphaImage::from_fn(41, 41, |x, y| match x.abs_diff(20).max(y.abs_diff(20)) {
                ring if is_clear(ring) => [255, 0].into(),
                ring => [200 - 10 * ring as u8, 255].into(),
            });
        read("map.png", &png(picture)).unwrap().with_range_m([0.0, 255.0])
    };
    let island = cone(|ring| ring > 17);
    assert_eq!(
        (island.heightfield().heights_m[0], &island.notes()[0]),
        (0.0, &Note::TransparentSea(41 * 41 - 35 * 35))
    );
    let holed = cone(|ring| ring < 2);
    assert_eq!(
        (holed.heightfield().heights_m[(20, 20)].round(), &holed.notes()[0]),
        (180.0, &Note::TransparentVoids(9))
    );
}

#[test]
fn a_table_of_points_reads_alike_however_it_was_saved() {
    let points = [
        [10.0, 52.5, 1.5],
        [12.5, 52.5, -2.0],
        [15.0, 52.5, 3.0],
        [10.0, 50.0, 4.0],
        [12.5, 50.0, 5.25],
        [15.0, 50.0, 6.0],
    ];
    let table = |head: &str, row: fn([f32; 3]) -> String| {
        points.map(row).iter().fold(head.to_owned(), |text, row| text + row)
    };
    for text in [
        table("", |[x, y, z]| format!("{x} {y} {z}\n")).lines().rev().collect::<Vec<_>>().join("\r"),
        table("\u{feff}A survey\r\n\r\nX,Y,Z\r\n", |[x, y, z]| format!("{x}, {y}, {z},\r\n")),
        table("# x y z\n", |[x, y, z]| format!("{x};{y};{z}\n").replace('.', ",")),
        table("id,Elevation,Northing,Easting\n", |[x, y, z]| format!("7,\"{z}\",\"{y}\",\"{x}\"\n")),
        table("Y (m) X (m) Height in cm\n", |[x, y, z]| format!("{y} {x} {}\n", 100.0 * z)),
        table("x\ty\tz\nm\tm\tcm\n", |[x, y, z]| format!("{x}\t{y}\t{}\n", 100.0 * z)),
    ] {
        let ground = read("map.xyz", text.as_bytes()).unwrap().heightfield();
        assert_eq!((ground.heights_m.cells(), ground.cell_m), (&points.map(|it| it[2])[..], 2.5), "{text}");
    }
    let by_latitude =
        table("", |[x, y, z]| format!("{},{},{z}\n", f64::from(y) / 1e3, f64::from(x) / 1e3 - 120.0));
    let map = read("map.csv", by_latitude.as_bytes()).unwrap();
    assert!(map.georeference().unwrap().corners[0].abs_diff_eq([-119.99, 0.0525].into(), 1e-9));
    let plain = table("", |[x, y, z]| format!("{x} {y} {z}\n"));
    assert_eq!(
        read("map.txt", plain.replace("12.5 50 5.25\n", "").as_bytes()).unwrap().facts().nodata_count,
        1
    );
    for (text, cause) in [
        (plain.replace("5.25", "five"), "line 5: “five”"),
        (plain.replace("1.5", "one"), "line 1: “one”"),
        (plain.replace("5.25", "5 250"), "line 5: it has 4 fields"),
        (plain.replace(' ', ",").replace("10,", "\"1,010\","), "line 1: the comma in “1,010”"),
        (plain.replace("12.5 50", "13.4 50.3"), "not on a grid"),
        (format!("{plain}10 50 9\n"), "not on a grid"),
    ] {
        let message = read("map.xyz", text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_header_beside_a_file_gives_its_layout_its_marker_and_its_place() {
    let mut land = hills([30, 20]).map(|it| it - 900.0);
    land[(4, 4)] = -500.0;
    let (floats, shorts) =
        (bytes_of(&land, f32::to_le_bytes), bytes_of(&land, |it| (it as i16).to_be_bytes()));
    let longs = bytes_of(&land, |it| (it as i32).to_le_bytes());
    let two_bands = bytes_of(&land, |it| u32::from(it as i16 as u16).to_le_bytes());
    let envi = "ENVI\nsamples = 30\nlines = 20\nbands = 2\ninterleave = bip\ndata type = 2\nbyte order = 0\n\
                map info = {UTM, 1, 1, 500000,\n 4000200, 10, 10, 32, North, WGS-84}\ndata ignore value = -500";
    for (name, bytes, header) in [
        (
            "a.flt",
            &floats,
            "ncols 30\nnrows 20\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\nNODATA_value -500\nbyteorder LSBFIRST",
        ),
        (
            "a.bil",
            &shorts,
            "BYTEORDER M\r\nNROWS 20\r\nNCOLS 30\r\nNBITS 16\r\nNODATA -500\r\nULXMAP 500005\r\nULYMAP 4000195\r\nXDIM 10\r\nYDIM 10",
        ),
        (
            "a.bil",
            &longs,
            "BYTEORDER I\nNROWS 20\nNCOLS 30\nNBITS 32\nNODATA -500\nULXMAP 500005\nULYMAP 4000195\nXDIM 10\nYDIM 10",
        ),
        ("a.img", &two_bands, envi),
    ] {
        let map = read_among(&[(name, bytes), ("a.hdr", header.as_bytes())], Hints::default()).unwrap();
        let ground = map.heightfield();
        assert_eq!(
            (map.facts().nodata_count, ground.cell_m, ground.heights_m.row(9)),
            (1, 10.0, land.row(9)),
            "{name}"
        );
        assert_eq!(map.georeference().unwrap().corners[0].to_array(), [500_005.0, 4_000_195.0], "{name}");
        let cut =
            read_among(&[(name, &bytes[..bytes.len() - 9]), ("a.hdr", header.as_bytes())], Hints::default());
        assert!(matches!(cut, Err(Problem::Damaged { .. })));
    }
    assert!(matches!(read("a.bil", &shorts), Err(Problem::NoHeader)));
}

#[test]
fn a_format_that_is_not_read_is_named_with_a_way_to_convert_it() {
    for (name, start, words) in [
        ("map", &b"CDF\x01"[..], ["netCDF", "gdal_translate"]),
        ("map.bin", b"TERRAGENTERRAIN ", ["Terragen", "gdal_translate"]),
        ("tile.laz", b"LASF", ["point cloud", "PDAL"]),
        ("photo.HEIC", b"\0\0\0\x18ftyp", ["HEIC", "PNG"]),
    ] {
        let message = read(name, start).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn smoothing_takes_the_terraces_out_of_eight_bits() {
    let truth = Field::from_fn([128, 64], |x, y| 20.0 + x as f32 / 9.0 + y as f32 / 31.0);
    let picture = GrayImage::from_fn(128, 64, |x, y| Luma([truth[(x as usize, y as usize)].round() as u8]));
    let terraced = read("map.png", &png(picture)).unwrap().with_range_m([0.0, 255.0]);
    let smooth = terraced.clone().smoothed();
    assert!(terraced.notes().contains(&Note::EightBit) && !smooth.notes().contains(&Note::EightBit));
    let [terraced, smooth] = [terraced, smooth].map(|map| map.heightfield().heights_m);
    assert!(worst_difference(&smooth, &terraced) <= 0.5);
    let error = |heights: &Field| (heights - &truth).cropped([24, 16], [80, 32]).rms();
    assert!(error(&smooth) < 0.2 * error(&terraced), "{} of {}", error(&smooth), error(&terraced));
}

#[test]
fn a_terrain_party_readme_scales_its_own_maps_and_no_others() {
    const README: &str = "http://terrain.party/api/export?name=Two%20Lakes&box=7.2,46.2,7.0,46.0\r\n\r\n\
        elevations ranging from\r\n500 through 900 meters.\r\nadjusted such that 500m (actual) is equal to 40m \
        in\r\ngame. The following height maps have some missing data:";
    let level = |x, y| Luma([if (x, y) == (9, 9) { 0 } else { 64 * (40 + 400 * (x / 1080) as u16) }]);
    let bytes = png(ImageBuffer::from_fn(1081, 1081, level));
    let named = |name| {
        read_among(&[(name, &bytes), ("Two Lakes README.txt", README.as_bytes())], Hints::default()).unwrap()
    };

    let map = named("Two Lakes Height Map (Merged).png");
    assert_eq!((map.facts().unit, map.facts().min, map.facts().nodata_count), (Unit::Level, 0.0, 0));
    let (lowest_m, highest_m) = map.heightfield().heights_m.range();
    assert!((lowest_m - 500.0).abs() < 0.01 && (highest_m - 900.0).abs() < 0.01, "{lowest_m} to {highest_m}");
    assert!((map.extent_m() - 22_239.0).abs() < 1.0);
    assert_eq!(named("Elsewhere Height Map (Merged).png").range_m(), Some([0.0, 1500.0]));
}
