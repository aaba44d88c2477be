//! Pictures as things to look at and to trace, not as heights.

use std::io::{BufRead, Cursor};
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, ImageResult, RgbaImage};

use crate::read::{open, unread};
use crate::{Problem, ReadError, Vectors, picture, svg};

/// The usual extensions of the files that [`read_artwork`] reads.
pub const PICTURE_EXTENSIONS: &[&str] =
    &["png", "jpg", "jpeg", "webp", "bmp", "gif", "tga", "tif", "tiff", "svg"];
/// Along the longer side of a copy. Every graphics card takes a texture of this size.
const COPY_PX: u32 = 2048;
/// A copy that is larger than this as a PNG is a photograph, which loses nothing worth keeping as a JPEG.
const MOST_PNG_BYTES: usize = 1 << 20;

/// A picture, as a viewer shows it.
#[derive(Debug)]
pub struct Artwork {
    /// Its pixels.
    pub pixels: RgbaImage,
    /// What those were drawn from, if it is an SVG.
    pub vectors: Option<Vectors>,
}

/// Reads a picture of any kind.
pub fn read_artwork(path: &Path) -> Result<Artwork, ReadError> {
    let read = || {
        let mut file = open(path)?;
        let start = file.fill_buf().map_err(Problem::Io)?;
        let by_name = || ImageFormat::from_path(path).ok().filter(|&format| format == ImageFormat::Tga);
        match image::guess_format(start).ok().or_else(by_name).filter(ImageFormat::reading_enabled) {
            Some(format) => {
                Ok(Artwork { pixels: picture::decode(file, format)?.into_rgba8(), vectors: None })
            }
            None if start.is_empty() => Err(Problem::Empty),
            None if svg::starts(start) => {
                svg::read(file).map(|(pixels, paths)| Artwork { pixels, vectors: Some(paths) })
            }
            None => Err(unread(start, path).unwrap_or(Problem::NotAPicture)),
        }
    };
    read().map_err(|problem| ReadError { path: path.into(), problem })
}

impl Artwork {
    /// Its pixels, shrunk if need be to show in the editor.
    pub fn copy(&self) -> RgbaImage {
        let (width, height) = self.pixels.dimensions();
        let scale = (f64::from(COPY_PX) / f64::from(width.max(height))).min(1.0);
        let [width, height] = [width, height].map(|side| ((f64::from(side) * scale).round() as u32).max(2));
        if scale < 1.0 {
            image::imageops::thumbnail(&self.pixels, width, height)
        } else {
            self.pixels.clone()
        }
    }

    /// [`Artwork::copy`] as the bytes of a small file, for a project to keep.
    pub fn packed(&self) -> Vec<u8> {
        let (copy, mut bytes) = (self.copy(), Vec::new());
        let mut pack = || -> ImageResult<()> {
            copy.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
            if bytes.len() > MOST_PNG_BYTES && copy.pixels().all(|pixel| pixel[3] == u8::MAX) {
                bytes.clear();
                let colours = DynamicImage::from(copy.clone()).into_rgb8();
                colours.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 90))?;
            }
            Ok(())
        };
        pack().expect("writing to memory cannot fail");
        bytes
    }
}

/// The pixels of what [`Artwork::packed`] gave.
pub fn unpack_picture(bytes: &[u8]) -> Result<RgbaImage, Problem> {
    let format = image::guess_format(bytes).map_err(|_| Problem::NotAPicture)?;
    Ok(Artwork { pixels: picture::decode(Cursor::new(bytes), format)?.into_rgba8(), vectors: None }.copy())
}
