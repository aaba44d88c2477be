//! The GeoTIFF and GDAL tags that say what a TIFF's numbers mean.

use std::io::{Read, Seek, Write};

use ridgeline_terrain::Field;
use tiff::TiffResult;
use tiff::decoder::Decoder;
use tiff::encoder::{DirectoryEncoder, TiffKindStandard};
use tiff::tags::Tag;

use crate::export::Sheet;
use crate::{geo, voids};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

// Keys of the GeoKey directory, each followed by the values that matter here.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const PROJECTION: u16 = 3072;
const WEB_MERCATOR: u16 = 3857;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_UNIT: u16 = 4099;
const METRE: u16 = 9001;
const FOOT: u16 = 9002;
const US_SURVEY_FOOT: u16 = 9003;

pub(super) struct Geotags {
    placement: Option<Placement>,
    keys: Vec<u16>,
    no_data: Option<f32>,
    gdal_metadata: String,
}

/// Where the samples lie, in the file's own coordinates.
struct Placement {
    /// From one column to the next, and from one row to the next. Negative runs west or south.
    step: [f64; 2],
    first_row_y: f64,
}

impl Geotags {
    pub(super) fn read(decoder: &mut Decoder<impl Read + Seek>) -> Self {
        let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).unwrap_or_default();
        Self {
            placement: Placement::read(decoder),
            keys: decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
            no_data: no_data.trim().parse().ok(),
            gdal_metadata: decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default(),
        }
    }

    /// The ground distance between columns and between rows, in the middle of the map.
    pub(super) fn spacing_m(&self, rows: usize) -> Option<[f32; 2]> {
        let Placement { step, first_row_y } = *self.placement.as_ref()?;
        let middle_y = first_row_y + step[1] * rows as f64 / 2.0;
        let step = step.map(f64::abs);
        let in_degrees = match self.key(MODEL_TYPE) {
            Some(model) => model == GEOGRAPHIC,
            None => self.key(LINEAR_UNIT).is_none() && geo::looks_like_degrees(step[1], middle_y),
        };
        let spacing_m = if in_degrees {
            geo::spacing_m(step, middle_y)
        } else if self.key(PROJECTION) == Some(WEB_MERCATOR) {
            step.map(|step| (step * geo::web_mercator_scale(middle_y)) as f32)
        } else {
            step.map(|step| step as f32 * self.unit_m(LINEAR_UNIT))
        };
        Some(spacing_m).filter(geo::is_plausible)
    }

    /// The stored `samples` as metres, from the north-west, with NaN for no-data.
    pub(super) fn heights_m(&self, mut samples: Field) -> Field {
        let markers = if self.no_data.is_some() { self.no_data.as_slice() } else { &voids::USUAL_MARKERS };
        let (scale, offset) =
            (self.gdal_item("scale").unwrap_or(1.0), self.gdal_item("offset").unwrap_or(0.0));
        let unit_m = self.unit_m(VERTICAL_UNIT);
        for sample in samples.cells_mut() {
            *sample = voids::known((voids::known(*sample, markers) * scale + offset) * unit_m, &[]);
        }
        let ([columns, _], [east, north]) =
            (samples.size(), self.placement.as_ref().map_or([1.0, -1.0], |it| it.step));
        // Turning the whole round reverses each row too.
        if north > 0.0 {
            samples.cells_mut().reverse();
        }
        if (north > 0.0) != (east < 0.0) {
            samples.cells_mut().chunks_exact_mut(columns).for_each(<[f32]>::reverse);
        }
        samples
    }

    fn key(&self, key: u16) -> Option<u16> {
        let mut entries = self.keys.as_chunks().0.iter().skip(1);
        entries.find_map(|&[id, stored_in, _, value]| (id == key && stored_in == 0).then_some(value))
    }

    fn unit_m(&self, key: u16) -> f32 {
        match self.key(key) {
            Some(FOOT) => 0.3048,
            Some(US_SURVEY_FOOT) => 1200.0 / 3937.0,
            _ => 1.0,
        }
    }

    /// The number in `<Item … role="scale">0.1</Item>` and its like.
    fn gdal_item(&self, role: &str) -> Option<f32> {
        let (_, after) = self.gdal_metadata.split_once(&format!("role=\"{role}\">"))?;
        after.split_once('<')?.0.trim().parse().ok()
    }
}

impl Placement {
    fn read(decoder: &mut Decoder<impl Read + Seek>) -> Option<Self> {
        let [scale, tiepoint, matrix] =
            [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
                .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
        match (&scale[..], &tiepoint[..], &matrix[..]) {
            (&[across, down, ..], &[_, row, _, _, y, ..], _) => {
                Some(Self { step: [across, -down], first_row_y: y + row * down })
            }
            (&[across, down, ..], ..) => Some(Self { step: [across, -down], first_row_y: 0.0 }),
            (_, _, &[x_by_column, x_by_row, _, _, y_by_column, y_by_row, _, y, ..]) => {
                let step = [
                    x_by_column.hypot(y_by_column).copysign(x_by_column),
                    x_by_row.hypot(y_by_row).copysign(y_by_row),
                ];
                Some(Self { step, first_row_y: y })
            }
            _ => None,
        }
    }
}

/// Places `sheet` in metres on no particular globe, with the whole map's south-west sample at the origin.
pub(super) fn write(
    directory: &mut DirectoryEncoder<'_, impl Write + Seek, TiffKindStandard>,
    sheet: &Sheet<'_>,
) -> TiffResult<()> {
    let [across_m, down_m] = sheet.cell_m().to_array().map(f64::from);
    let [west_m, north_m] =
        [sheet.corner[0] as f64 * across_m, sheet.rows_to_the_south_edge() as f64 * down_m];
    let keys = [[1, 1, 0, 2], [RASTER_TYPE, 0, 1, PIXEL_IS_POINT], [LINEAR_UNIT, 0, 1, METRE]];
    directory.write_tag(Tag::ModelPixelScaleTag, [across_m, down_m, 0.0])?;
    directory.write_tag(Tag::ModelTiepointTag, [0.0, 0.0, 0.0, west_m, north_m, 0.0])?;
    directory.write_tag(Tag::GeoKeyDirectoryTag, keys.as_flattened())
}
