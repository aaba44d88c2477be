//! The GeoTIFF and GDAL tags that say what a TIFF's numbers mean.

use std::io::{Read, Seek, Write};

use glam::{DAffine2, DVec2};
use ridgeline_terrain::GeoKey;
use tiff::TiffResult;
use tiff::decoder::Decoder;
use tiff::encoder::{DirectoryEncoder, TiffKindStandard};
use tiff::tags::Tag;

use crate::geo::keys::{
    Keys, LINEAR_UNIT, METRE, PIXEL_IS_POINT, RASTER_TYPE, VERTICAL_SYSTEM, VERTICAL_UNIT,
};
use crate::geo::{self, Crs};
use crate::raster::Raster;
use crate::sheet::Sheet;
use crate::text::number;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const IN_METRES: &str =
    r#"<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">metre</Item></GDALMetadata>"#;

/// Gives `raster` its place, its marker and its units.
pub(super) fn read(decoder: &mut Decoder<impl Read + Seek>, raster: &mut Raster) {
    let keys = keys(decoder);
    let is_point = keys.code(RASTER_TYPE) == Some(PIXEL_IS_POINT);
    raster.transform = transform(decoder).map(|it| if is_point { it } else { geo::centred(it) });
    raster.crs = Crs::new(keys);
    let marker = decoder.get_tag_ascii_string(Tag::GdalNodata).unwrap_or_default();
    raster.marker = number(marker.trim()).map(|marker| marker as f32);

    let metadata = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    // Each is like `<Item name="SCALE" sample="0" role="scale">0.1</Item>`, the first band's first.
    let item = |label: &str| {
        let (_, after) = metadata.split_once(label)?;
        Some(after.split_once('>')?.1.split_once('<')?.0.trim())
    };
    let [scale, offset] = [r#"role="scale""#, r#"role="offset""#].map(|label| item(label).and_then(number));
    raster.calibration = Some([scale.unwrap_or(1.0) as f32, offset.unwrap_or(0.0) as f32]);
    let unit = [r#"role="unittype""#, r#"name="units""#, r#"name="UNITS""#].into_iter().find_map(item);
    raster.name_height_unit(unit.unwrap_or_default());
}

fn keys(decoder: &mut Decoder<impl Read + Seek>) -> Keys {
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let numbers = decoder.get_tag_f64_vec(Tag::GeoDoubleParamsTag).unwrap_or_default();
    let texts = decoder.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default();
    let entry = |&[key, stored_in, count, value]: &[u16; 4]| {
        let place = usize::from(value)..usize::from(value) + usize::from(count);
        let value = match Tag::from_u16_exhaustive(stored_in) {
            Tag::GeoDoubleParamsTag => {
                GeoKey::Numbers(numbers.get(place).filter(|it| it.iter().all(|it| it.is_finite()))?.into())
            }
            Tag::GeoAsciiParamsTag => {
                let text = texts.get(place.start..place.end.min(texts.len()))?;
                GeoKey::Text(text.strip_suffix('|').unwrap_or(text).into())
            }
            _ => (stored_in == 0).then_some(GeoKey::Code(value))?,
        };
        Some((key, value))
    };
    // GeoTIFF defines under fifty keys.
    Keys(directory.as_chunks().0.iter().skip(1).take(64).filter_map(entry).collect())
}

fn transform(decoder: &mut Decoder<impl Read + Seek>) -> Option<DAffine2> {
    let [scale, tiepoint, matrix] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
            .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    match (&scale[..], &tiepoint[..], &matrix[..]) {
        (&[across, down, ..], &[column, row, _, x, y, ..], _) => {
            let tied = geo::north_up(DVec2::new(x, y), DVec2::new(across, down));
            Some(tied * DAffine2::from_translation(-DVec2::new(column, row)))
        }
        (&[across, down, ..], ..) => Some(geo::north_up(DVec2::ZERO, DVec2::new(across, down))),
        (_, _, &[x_by_column, x_by_row, _, x, y_by_column, y_by_row, _, y, ..]) => {
            Some(DAffine2::from_cols_array(&[x_by_column, y_by_column, x_by_row, y_by_row, x, y]))
        }
        _ => None,
    }
}

/// Puts `sheet` where its survey lies. Other land is in metres on no planet, with the whole map's south-west
/// sample at the origin.
pub(super) fn write(
    directory: &mut DirectoryEncoder<'_, impl Write + Seek, TiffKindStandard>,
    sheet: &Sheet<'_>,
) -> TiffResult<()> {
    let (mut keys, [origin, east, south]) = match &sheet.scale.georeference {
        Some(georeference) => {
            let ([north_west, north_east, south_west], span) = (georeference.corners, geo::span(sheet.size));
            let steps = [north_west, (north_east - north_west) / span.x, (south_west - north_west) / span.y];
            (Keys(georeference.geokeys.iter().cloned().collect()), steps)
        }
        None => {
            let cell_m = sheet.cell_m().as_dvec2();
            let corner = DVec2::new(sheet.corner[0] as f64, sheet.rows_to_the_south_edge() as f64);
            (
                Keys::of_codes(&[(LINEAR_UNIT, METRE)]),
                [corner * cell_m, cell_m * DVec2::X, cell_m * DVec2::NEG_Y],
            )
        }
    };
    if east.y == 0.0 && south.x == 0.0 {
        directory.write_tag(Tag::ModelPixelScaleTag, [east.x, -south.y, 0.0])?;
        directory.write_tag(Tag::ModelTiepointTag, [0.0, 0.0, 0.0, origin.x, origin.y, 0.0])?;
    } else {
        let rows = [
            [east.x, south.x, 0.0, origin.x],
            [east.y, south.y, 0.0, origin.y],
            [0.0; 4],
            [0.0, 0.0, 0.0, 1.0],
        ];
        directory.write_tag(Tag::ModelTransformationTag, rows.as_flattened())?;
    }
    keys.0.extend(Keys::of_codes(&[(RASTER_TYPE, PIXEL_IS_POINT), (VERTICAL_UNIT, METRE)]).0);
    write_keys(directory, keys)?;
    directory.write_tag(GDAL_METADATA, IN_METRES)
}

fn write_keys(
    directory: &mut DirectoryEncoder<'_, impl Write + Seek, TiffKindStandard>,
    keys: Keys,
) -> TiffResult<()> {
    // GDAL reads a vertical system only from GeoTIFF 1.1.
    let revision = u16::from(keys.code(VERTICAL_SYSTEM).is_some());
    let (mut entries, mut numbers, mut texts) =
        (vec![[1, 1, revision, keys.0.len().try_into()?]], Vec::new(), String::new());
    for (key, value) in keys.0 {
        let (tag, first, count) = match value {
            GeoKey::Code(code) => (Tag::Unknown(0), code.into(), 1),
            GeoKey::Numbers(more) => {
                numbers.extend(&more);
                (Tag::GeoDoubleParamsTag, numbers.len() - more.len(), more.len())
            }
            GeoKey::Text(text) => {
                let first = texts.len();
                texts
                    .extend(text.chars().map(|it| if it.is_ascii_graphic() { it } else { ' ' }).chain(['|']));
                (Tag::GeoAsciiParamsTag, first, texts.len() - first)
            }
        };
        entries.push([key, tag.to_u16(), count.try_into()?, first.try_into()?]);
    }
    if !numbers.is_empty() {
        directory.write_tag(Tag::GeoDoubleParamsTag, &numbers[..] as &[f64])?;
    }
    if !texts.is_empty() {
        directory.write_tag(Tag::GeoAsciiParamsTag, texts.as_str())?;
    }
    directory.write_tag(Tag::GeoKeyDirectoryTag, entries.as_flattened())
}
