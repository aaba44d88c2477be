//! Text files, and the numbers in them.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::log_failure;

/// `file` as UTF-8, if it has a byte-order mark, and otherwise as it is.
pub(crate) fn decoded(file: impl Read) -> BufReader<impl Read> {
    BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
}

/// At most the first `most_bytes` of the file at `path`, if there is one.
pub(crate) fn text_of(path: &Path, most_bytes: u64) -> Option<String> {
    let mut bytes = Vec::new();
    let read = || decoded(File::open(path)?.take(most_bytes)).read_to_end(&mut bytes);
    log_failure("read", path, path.is_file().then(read)?)?;
    Some(String::from_utf8_lossy(&bytes).into())
}

/// A number with a decimal point or comma. What programs write for a missing one is NaN.
pub(crate) fn number(word: &str) -> Option<f64> {
    let is_missing = || {
        let word = word.trim_start_matches(['-', '+']).to_lowercase();
        // Windows' C library writes 1.#QNAN, -1.#IND and -nan(ind).
        ["1.#", "1,#", "nan("].iter().any(|start| word.starts_with(start))
            || ["na", "n/a", "#n/a", "null", "none", "*"].contains(&word.as_str())
    };
    let localised = || word.replace(',', ".").replace('−', "-").parse().ok();
    word.parse().ok().or_else(localised).or_else(|| is_missing().then_some(f64::NAN))
}

/// Reads the numbers of one file, which must agree on their decimal mark.
#[derive(Default)]
pub(crate) struct Numerals {
    decimal_mark: Option<char>,
}

impl Numerals {
    /// The number, or what is wrong with it.
    pub(crate) fn read(&mut self, word: &str) -> Result<f64, String> {
        let number = number(word).ok_or_else(|| format!("“{word:.24}” is not a number"))?;
        let mark = word.chars().find(|letter| matches!(letter, '.' | ',')).filter(|_| !number.is_nan());
        match (mark, self.decimal_mark) {
            // The comma may then group thousands, or part two numbers.
            (Some(mark), Some(earlier)) if mark != earlier => {
                Err(format!("“{word:.24}” has a “{mark}” where earlier numbers have a “{earlier}”"))
            }
            _ => {
                self.decimal_mark = self.decimal_mark.or(mark);
                Ok(number)
            }
        }
    }
}
