//! Telling the formats apart, those that are not read among them.

use std::io::BufRead;
use std::path::Path;

use image::ImageFormat;

use super::{companions, extension, name_of, open};
use crate::raw::Raw;
use crate::raw::header::Header;
use crate::sidecar::Described;
use crate::{Hints, Problem, ascii_grid, hgt, xyz};

const BY_GDAL: &str = "convert it with `gdal_translate IN OUT.tif`, or export it from QGIS as a GeoTIFF";
const BY_UNPACKING: &str = "unpack it, and open the map inside";
const BY_SAVING: &str = "save it as a PNG in the program that made it, or in GIMP";
const BY_PDAL: &str = "grid its ground points into a GeoTIFF with PDAL or QGIS";
/// Each format's signature, its extensions for want of one, its name, and the way to convert it.
const UNREAD: [(&[u8], &[&str], &str, &str); 25] = [
    (b"CDF", &["nc"], "a netCDF file", BY_GDAL),
    (b"\x89HDF", &["hdf", "h5", "bag"], "a netCDF-4 or HDF file", BY_GDAL),
    (b"TERRAGEN", &["ter"], "a Terragen terrain", BY_GDAL),
    (b"EHFA_HEADER_TAG", &[], "an ERDAS Imagine file", BY_GDAL),
    (b"\0\0\0\x0cjP", &["jp2"], "a JPEG 2000 file", BY_GDAL),
    (b"SQLite format", &["gpkg", "mbtiles"], "a GeoPackage or MBTiles database", BY_GDAL),
    (b"UHL1", &["dt0", "dt1", "dt2"], "a DTED tile", BY_GDAL),
    (b"binterr", &["bt"], "a Binary Terrain file", BY_GDAL),
    (b"DSAA", &["grd"], "a Surfer grid", BY_GDAL),
    (b"GRID1.2", &["adf"], "an ArcInfo grid", BY_GDAL),
    (b"HF2\0", &["hf2", "hfz"], "an L3DT heightfield", BY_GDAL),
    (b"PDS_VERSION", &["lbl", "cub", "img"], "a PDS, ISIS or other raw image", BY_GDAL),
    (b"<VRTDataset", &["vrt"], "a GDAL virtual raster", BY_GDAL),
    (b"", &["dem"], "a USGS DEM", BY_GDAL),
    (b"", &["ecw", "sid"], "an ECW or MrSID image", BY_GDAL),
    (b"LASF", &["las", "laz"], "a LAS point cloud", BY_PDAL),
    (b"", &["shp", "dxf", "kml"], "a file of lines and points", "grid its heights into a GeoTIFF with QGIS"),
    (b"7z\xbc\xaf", &[], "a 7-Zip archive", BY_UNPACKING),
    (b"Rar!", &[], "a RAR archive", BY_UNPACKING),
    (b"\xfd7zXZ", &["bz2", "zst"], "an xz, bzip2 or Zstandard archive", BY_UNPACKING),
    (b"8BPS", &["xcf", "kra"], "a Photoshop, GIMP or Krita document", BY_SAVING),
    (b"%PDF", &[], "a PDF", BY_SAVING),
    (b"DDS ", &[], "a DDS texture", BY_SAVING),
    (b"", &["heic", "heif", "avif", "jxl"], "a HEIC, AVIF or JPEG XL picture", BY_SAVING),
    (b"", &["hdr", "prj", "tfw"], "the companion of a map", "open the map that lies beside it"),
];

pub(super) enum Format {
    Png,
    /// Any other that the `image` crate reads.
    Picture(ImageFormat),
    Tiff,
    Exr,
    AsciiGrid,
    Xyz,
    Hgt,
    Headed(Header),
    Raw(Raw),
    Archive(Archive),
}

#[derive(Clone, Copy)]
pub(super) enum Archive {
    Zip,
    Gzip,
    Tar,
}

impl Format {
    pub(super) fn of(path: &Path, hints: Hints, described: Option<&Described>) -> Result<Self, Problem> {
        let mut file = open(path)?;
        let length = file.get_ref().metadata().map_err(Problem::Io)?.len();
        let (start, extension) = (file.fill_buf().map_err(Problem::Io)?, extension(path));
        let named_as_tile = name_of(path).to_lowercase().contains(".hgt");
        let may_have_header =
            ["bil", "bip", "bsq", "flt", "dem", "img", "dat", "bin", "raw", ""].contains(&&*extension);
        let header = || Header::parse(&companions::text_beside(path, "hdr")?);
        let header =
            (may_have_header && described.is_none() && hints.raw_size.is_none()).then(header).flatten();

        Ok(match (start, header, Raw::new(&extension, length, hints, described)) {
            ([], ..) => return Err(Problem::Empty),
            // A tile has no signature, and its first heights may spell another format's.
            _ if named_as_tile && hgt::size_of_tile(length).is_some() => Self::Hgt,
            ([0x89, b'P', b'N', b'G', ..], ..) => Self::Png,
            ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..], ..) => Self::Tiff,
            ([0x76, 0x2f, 0x31, 0x01, ..], ..) => Self::Exr,
            _ if ascii_grid::starts(start) => Self::AsciiGrid,
            // So may a raw file's spell one of the short signatures below.
            (_, Some(header), _) => Self::Headed(header),
            (.., Some(raw)) if raw.has_a_size() => Self::Raw(raw),
            ([0xff, 0xd8, 0xff, ..], ..) => Self::Picture(ImageFormat::Jpeg),
            ([b'B', b'M', ..], ..) => Self::Picture(ImageFormat::Bmp),
            ([b'G', b'I', b'F', b'8', ..], ..) => Self::Picture(ImageFormat::Gif),
            ([b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..], ..) => {
                Self::Picture(ImageFormat::WebP)
            }
            ([b'P', b'1'..=b'6', b'\n' | b'\r' | b' ', ..], ..) => Self::Picture(ImageFormat::Pnm),
            ([0x1f, 0x8b, 8, ..], ..) => Self::Archive(Archive::Gzip),
            ([b'P', b'K', 3 | 5, 4 | 6, ..], ..) if extension == "xlsx" => {
                return Err(Problem::Unread {
                    name: "an Excel workbook",
                    remedy: "save its x, y and z as CSV",
                });
            }
            ([b'P', b'K', 3 | 5, 4 | 6, ..], ..) => Self::Archive(Archive::Zip),
            _ if start.get(257..262) == Some(b"ustar") => Self::Archive(Archive::Tar),
            (.., Some(raw)) => Self::Raw(raw),
            _ if named_as_tile => Self::Hgt,
            _ if extension == "asc" && ascii_grid::has_a_header(start) => Self::AsciiGrid,
            _ if xyz::starts(start) => Self::Xyz,
            _ => match &*extension {
                "tga" => Self::Picture(ImageFormat::Tga),
                "asc" => Self::AsciiGrid,
                "xyz" | "csv" | "tsv" => Self::Xyz,
                "bil" | "bip" | "bsq" | "flt" => return Err(Problem::NoHeader),
                _ => return Err(unread(start, path).unwrap_or(Problem::UnknownFormat)),
            },
        })
    }
}

/// The refusal of a file that begins with `start`, if its format is a known one.
pub(crate) fn unread(start: &[u8], path: &Path) -> Option<Problem> {
    let by_signature =
        UNREAD.iter().find(|(signature, ..)| !signature.is_empty() && start.starts_with(signature));
    let by_name = || UNREAD.iter().find(|(_, extensions, ..)| extensions.contains(&&*extension(path)));
    by_signature.or_else(by_name).map(|&(.., name, remedy)| Problem::Unread { name, remedy })
}
