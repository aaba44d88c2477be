//! SRTM tiles: one degree square of big-endian `i16` metres, named by the south-west corner.

use std::io::Read;

use ridgeline_terrain::Field;

use crate::{Map, Problem, geo};

const FORMAT: &str = "SRTM tile";
const VOID: i16 = i16::MIN;
/// Three arc-seconds; one; and one with every other column, as surveys have it beyond 50°.
const SIZES: [[usize; 2]; 3] = [[1201, 1201], [3601, 3601], [1801, 3601]];
const MOST_BYTES: u64 = 2 * 3601 * 3601;

/// The `[columns, rows]` of a tile that is `bytes` long.
pub(crate) fn size_of_tile(bytes: u64) -> Option<[usize; 2]> {
    SIZES.into_iter().find(|[columns, rows]| (2 * columns * rows) as u64 == bytes)
}

/// Reads a tile, taking its latitude from the first corner that `name` mentions.
pub(crate) fn read(tile: impl Read, name: &str) -> Result<Map, Problem> {
    let mut bytes = Vec::new();
    tile.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|error| Problem::damaged(FORMAT, error))?;
    let size = size_of_tile(bytes.len() as u64)
        .ok_or_else(|| Problem::damaged(FORMAT, "its length fits neither 1201² nor 3601² samples"))?;
    let heights_m = bytes.as_chunks().0.iter().map(|&pair| match i16::from_be_bytes(pair) {
        VOID => f32::NAN,
        height_m => f32::from(height_m),
    });
    let spacing_deg = size.map(|samples| 1.0 / (samples - 1) as f64);
    let spacing_m = south_edge_deg(name).map(|south_deg| geo::spacing_m(spacing_deg, south_deg + 0.5));
    Ok(Map::in_metres(Field::new(size, heights_m.collect()), spacing_m))
}

fn south_edge_deg(name: &str) -> Option<f64> {
    name.to_ascii_uppercase().as_bytes().windows(5).find_map(|letters| match *letters {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'E' | b'W' | b'_', _] => {
            let degrees = f64::from((tens - b'0') * 10 + (ones - b'0'));
            Some(if side == b'N' { degrees } else { -degrees }).filter(|south| (-90.0..90.0).contains(south))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latitude_is_found_in_names_as_people_keep_them() {
        assert_eq!(south_edge_deg("N46E007.hgt"), Some(46.0));
        assert_eq!(south_edge_deg("copy of s33w071 (1).SRTMGL1.HGT"), Some(-33.0));
        assert_eq!(south_edge_deg("alps.hgt"), None);
        assert_eq!(south_edge_deg("N95E007.hgt"), None);
    }
}
