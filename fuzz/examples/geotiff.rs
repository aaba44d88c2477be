//! TIFF, with the GeoTIFF and GDAL tags.
#![no_main]

use std::io::Cursor;

use libfuzzer_sys::fuzz_target;
use ridgeline_formats::Hints;
use ridgeline_fuzz::{check_map, sow};
use tiff::encoder::colortype::{ColorType, Gray16, Gray32Float, Gray64Float, GrayI16, RGB8};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, TiffValue};
use tiff::tags::Tag;

fuzz_target!(init: sow(seeds), |bytes: &[u8]| check_map(&[("map.tif", bytes)], Hints::default()));

fn seeds() -> Vec<Vec<u8>> {
    vec![
        striped::<Gray32Float>(&[2.5; 12], Compression::Uncompressed, [1024, 0, 1, 2]),
        striped::<Gray64Float>(&[-9.0; 12], Compression::Packbits, [3072, 0, 1, 3857]),
        striped::<GrayI16>(&[7; 12], Compression::Lzw, [4099, 0, 1, 9002]),
        striped::<Gray16>(&[900; 12], Compression::Deflate(DeflateLevel::Fast), [3076, 0, 1, 9003]),
        striped::<RGB8>(&[40; 36], Compression::Uncompressed, [1025, 0, 1, 2]),
        tiled(),
    ]
}

fn striped<C: ColorType>(samples: &[C::Inner], compression: Compression, key: [u16; 4]) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(compression);
    let mut image = encoder.new_image::<C>(3, 4).unwrap();
    image.rows_per_strip(3).unwrap();
    let tags = image.encoder();
    let scale = r#"{"min_m": 0, "max_m": 9, "extent_m": 90, "sea_level_m": 1}"#;
    tags.write_tag(Tag::ImageDescription, scale).unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, [0.01, 0.01, 0.0]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, [0.0, 0.0, 0.0, 7.0, 46.0, 0.0]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, [[1, 1, 0, 1], key].as_flattened()).unwrap();
    tags.write_tag(Tag::GdalNodata, "-9999").unwrap();
    tags.write_tag(Tag::Unknown(42112), r#"<Item role="scale">0.5</Item><Item role="offset">9</Item>"#)
        .unwrap();
    image.write_data(samples).unwrap();
    bytes.into_inner()
}

/// Two tiles, of which one is left out, placed by a matrix.
fn tiled() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut tags = encoder.image_directory().unwrap();
    let offset = tags.write_data(&[5_i16; 16][..]).unwrap() as u32;
    for (tag, value) in [
        (Tag::ImageWidth, 6_u16),
        (Tag::ImageLength, 3),
        (Tag::BitsPerSample, 16),
        (Tag::Compression, 1),
        (Tag::PhotometricInterpretation, 1),
        (Tag::SamplesPerPixel, 1),
        (Tag::PlanarConfiguration, 1),
        (Tag::Predictor, 2),
        (Tag::TileWidth, 4),
        (Tag::TileLength, 4),
        (Tag::SampleFormat, 2),
    ] {
        tags.write_tag(tag, value).unwrap();
    }
    tags.write_tag(Tag::TileOffsets, [offset, 0]).unwrap();
    tags.write_tag(Tag::TileByteCounts, [32_u32, 0]).unwrap();
    tags.write_tag(Tag::ModelTransformationTag, [30.0, 1.0, 0.0, 0.0, 1.0, 30.0, 0.0, 5e6]).unwrap();
    tags.finish().unwrap();
    bytes.into_inner()
}
