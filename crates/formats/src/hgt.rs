//! SRTM tiles: one degree square of big-endian `i16` metres, named by the south-west corner.

use std::io::Read;

use glam::DVec2;
use ridgeline_terrain::Field;

use crate::geo::{self, Crs};
use crate::raster::{Numbers, Raster};
use crate::{LengthUnit, MapUnit, Problem};

const FORMAT: &str = "SRTM tile";
/// Three arc-seconds; one; and one with every other column, as surveys have it beyond 50°.
const SIZES: [[usize; 2]; 3] = [[1201, 1201], [3601, 3601], [1801, 3601]];
pub(crate) const MOST_BYTES: u64 = 2 * 3601 * 3601;

/// The `[columns, rows]` of a tile that is `bytes` long.
pub(crate) fn size_of_tile(bytes: u64) -> Option<[usize; 2]> {
    SIZES.into_iter().find(|[columns, rows]| (2 * columns * rows) as u64 == bytes)
}

/// Reads a tile, taking its place from the first corner that `name` mentions.
pub(crate) fn read(tile: impl Read, name: &str) -> Result<Raster, Problem> {
    let mut bytes = Vec::new();
    tile.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|error| Problem::damaged(FORMAT, error))?;
    let size = size_of_tile(bytes.len() as u64)
        .ok_or_else(|| Problem::damaged(FORMAT, "its length fits neither 1201² nor 3601² samples"))?;
    let heights_m = bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_be_bytes(pair)));
    Ok(Raster {
        marker: Some(i16::MIN.into()),
        height_unit: Some(Ok(LengthUnit::Metre)),
        transform: south_west_deg(name)
            .map(|corner| geo::north_up(corner + DVec2::Y, geo::span(size).recip())),
        crs: Crs::in_unit(MapUnit::Degree),
        ..Raster::new(Field::new(size, heights_m.collect()), Numbers::Heights)
    })
}

fn south_west_deg(name: &str) -> Option<DVec2> {
    let name = name.to_ascii_uppercase();
    let angle = |text: &str, [positive, negative]: [char; 2], digits: usize| {
        let number = text.strip_prefix([positive, negative])?;
        let count = number.bytes().take_while(u8::is_ascii_digit).count();
        let degrees: f64 = number[..count].parse().ok().filter(|_| count <= digits)?;
        Some(if text.starts_with(positive) { degrees } else { -degrees })
    };
    name.char_indices().find_map(|(start, _)| {
        let south = angle(&name[start..], ['N', 'S'], 2).filter(|south| (-90.0..90.0).contains(south))?;
        let rest =
            name[start + 1..].trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
        Some(DVec2::new(angle(rest, ['E', 'W'], 3)?, south))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corner_is_found_in_names_as_people_keep_them() {
        assert_eq!(south_west_deg("N46E007.hgt"), Some(DVec2::new(7.0, 46.0)));
        assert_eq!(south_west_deg("n46_e007_1arc.hgt"), Some(DVec2::new(7.0, 46.0)));
        assert_eq!(south_west_deg("copy of s33w071 (1).SRTMGL1.HGT"), Some(DVec2::new(-71.0, -33.0)));
        assert_eq!(south_west_deg("alps.hgt"), None);
        assert_eq!(south_west_deg("N95E007.hgt"), None);
    }
}
