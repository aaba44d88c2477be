//! Reading the start of a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ridgeline_formats::{Problem, ReadError};

pub(crate) fn read_at_most(path: &Path, count: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(count as u64).read_to_end(&mut bytes));
    read.map_err(|error| ReadError { path: path.into(), problem: Problem::Io(error) })?;
    Ok(bytes)
}
