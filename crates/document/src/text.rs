//! Text, however an editor or a shell saved it.

use std::borrow::Cow;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, or else Windows' western code page.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(western).collect(), Cow::Borrowed)
        }
    }
}

/// Latin-1, with the curly quotes and dashes that Windows adds.
fn western(byte: u8) -> char {
    match byte {
        0x91..=0x97 => ['‘', '’', '“', '”', '•', '–', '—'][usize::from(byte - 0x91)],
        _ => byte.into(),
    }
}
