//! Coordinates, as people copy them from maps.

use std::fmt;
use std::str::FromStr;

/// What may stand between the numbers, as maps, keyboards and word processors write it.
const GAPS: &str = ",;:/@()[]°º˚'′’‘´\"″”“";

/// A point on the Earth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    pub(super) latitude_deg: f64,
    pub(super) longitude_deg: f64,
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut text = text.to_uppercase().replace(['−', '–', '—', '‐', '‑'], "-");
        // Two commas inside numbers, and no point, are decimal commas.
        let is_inner_comma = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']);
        if !text.contains('.')
            && text.as_bytes().windows(3).filter(|bytes| is_inner_comma(bytes)).count() == 2
        {
            text = text.replace(", ", " ").replace(',', ".");
        }
        let [latitude_deg, longitude_deg] = degrees(&text)
            .ok_or("give a latitude and a longitude, such as 45.976, 7.658 or 45°58′N 7°39′E")?;
        if latitude_deg.abs() > 90.0 || longitude_deg.abs() > 180.0 {
            return Err("the latitude comes first and is at most 90°, and the longitude is at most 180°");
        }
        Ok(Self { latitude_deg, longitude_deg })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { latitude_deg, longitude_deg } = *self;
        let (north, east) =
            (if latitude_deg < 0.0 { 'S' } else { 'N' }, if longitude_deg < 0.0 { 'W' } else { 'E' });
        write!(out, "{:.3}°{north} {:.3}°{east}", latitude_deg.abs(), longitude_deg.abs())
    }
}

fn degrees(text: &str) -> Option<[f64; 2]> {
    let is_side = |letter: char| letter.is_ascii_alphabetic();
    let halves: Vec<_> = text.split(is_side).map(numbers).collect::<Option<_>>()?;
    let halves: Vec<_> = halves.iter().filter(|numbers| !numbers.is_empty()).map(Vec::as_slice).collect();
    match (text.matches(is_side).collect::<String>().as_bytes(), &halves[..]) {
        ([], [[latitude, longitude]]) => Some([*latitude, *longitude]),
        (&[north @ (b'N' | b'S'), east @ (b'E' | b'W')], &[latitude, longitude])
        | (&[east @ (b'E' | b'W'), north @ (b'N' | b'S')], &[longitude, latitude]) => {
            Some([angle(latitude, north == b'S')?, angle(longitude, east == b'W')?])
        }
        _ => None,
    }
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    // Any other mark may be a sign or a side in another script, so it is no gap.
    let words = text.split(|letter: char| letter.is_whitespace() || GAPS.contains(letter));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// From degrees, then perhaps minutes and seconds.
fn angle(parts: &[f64], is_negative: bool) -> Option<f64> {
    let is_sound =
        parts.len() <= 3 && parts[0] >= 0.0 && parts[1..].iter().all(|part| (0.0..60.0).contains(part));
    let degrees = parts.iter().rev().fold(0.0, |finer, part| part + finer / 60.0);
    is_sound.then_some(if is_negative { -degrees } else { degrees })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_are_read_as_maps_give_them() {
        for text in [
            "-33.5,7.25",
            " (−33.5,  +7.25) ",
            "–33.5, 7.25",
            "33º30’S 7º15’00”E",
            "-33,5; 7,25",
            "-33,5, 7,25",
            "33.5°S 7.25°E",
            "33°30'00.0\"s, 7°15′e",
            "S33 30 E7 15",
            "7.25E 33.5S",
        ] {
            assert_eq!(text.parse(), Ok(Location { latitude_deg: -33.5, longitude_deg: 7.25 }), "{text}");
        }
        for text in [
            "",
            "Zermatt",
            "45",
            "45,5,7",
            "1.2.3 4",
            "120, 45",
            "-33°S 7°E",
            "33°75′S 7°E",
            "NaN 4",
            "33.5°Ю 7.25°З",
            "45 7 3",
        ] {
            assert!(text.parse::<Location>().is_err(), "{text}");
        }
    }
}
