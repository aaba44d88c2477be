//! Files that are too large, cut short or corrupt.

use super::*;

#[test]
fn sizes_past_the_limits_are_refused_from_the_header() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 100_000, 100_000).write_header().unwrap());
    assert!(matches!(read("map.png", &header), Err(Problem::TooLarge(100_000, 100_000))));
    let mut bmp = encoded(ramp(), ImageFormat::Bmp);
    bmp[18..22].copy_from_slice(&16_386_u32.to_le_bytes());
    assert!(matches!(read("map.bmp", &bmp), Err(Problem::TooLarge(16_386, 16))));
    assert!(matches!(
        read("map.tif", &tiff::<Gray16>(&[0; 5], &Geo::default())),
        Err(Problem::TooSmall(5, 1))
    ));
}

fn small_files() -> [Vec<u8>; 6] {
    [
        written(&hills(), "map.png"),
        written(&hills(), "map.tif"),
        written(&hills(), "map.exr"),
        tiff::<GrayI16>(&[3; 40], &Geo { step: [30.0; 2], ..Geo::default() }),
        encoded(ramp(), ImageFormat::Bmp),
        encoded(ramp(), ImageFormat::Jpeg),
    ]
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let tiles = [tile(), gzipped(&tile()), zipped(&[("N60E007.hgt", &tile())])];
    for bytes in small_files().iter().chain(&tiles) {
        for kept in [bytes.len() / 10, bytes.len() / 2, bytes.len() - 30] {
            let outcome = read("N60E007.hgt", &bytes[..kept]);
            assert!(matches!(outcome, Err(Problem::Damaged { .. })), "{kept} bytes gave {outcome:?}");
        }
    }
    assert!(matches!(read("map.png", b""), Err(Problem::Empty)));
    assert!(matches!(read("map.png", b"<html>Not found</html>"), Err(Problem::UnknownFormat)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_byte_gives_an_error_or_finite_ground(file in 0..6_usize, at: usize, byte: u8) {
        static FILES: std::sync::LazyLock<[Vec<u8>; 6]> = std::sync::LazyLock::new(small_files);
        let mut bytes = FILES[file].clone();
        let at = at % bytes.len();
        bytes[at] = byte;
        if let Ok(map) = read("map", &bytes) {
            let ground = map.heightfield();
            prop_assert!(ground.cell_m > 0.0 && ground.heights_m.mean().is_finite());
        }
    }
}
