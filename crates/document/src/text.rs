//! Text, however an editor or a shell saved it.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, or else Windows' western code page.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let unless_marked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    unless_marked.decode(bytes).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "Le cœur – 5 €";
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let mut files: Vec<Vec<u8>> = vec![b"Le c\x9Cur \x96 5 \x80".into()];
        for text in [text.into(), format!("\u{FEFF}{text}")] {
            files.extend([utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes), text.into_bytes()]);
        }
        files.iter().for_each(|bytes| assert_eq!(decode_text(bytes), text));
    }
}
