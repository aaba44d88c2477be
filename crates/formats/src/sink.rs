//! A file whose failures no encoder can hide.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IntoInnerError, Seek, SeekFrom, Write};

/// A buffered file that is being written. It keeps the disk's first error, which encoders reword or drop.
pub struct Sink {
    file: BufWriter<File>,
    failure: Option<io::Error>,
}

impl Sink {
    /// `file`, once it has all that `write` writes.
    pub(crate) fn fill(file: File, write: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<File> {
        let mut sink = Self { file: BufWriter::new(file), failure: None };
        let written = write(&mut sink);
        sink.failure.map_or(written, Err)?;
        sink.file.into_inner().map_err(IntoInnerError::into_error)
    }

    fn watch<T>(&mut self, act: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>) -> io::Result<T> {
        act(&mut self.file).map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            _ => self.failure.get_or_insert(error).kind().into(),
        })
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch(|file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(BufWriter::flush)
    }
}

impl Seek for Sink {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.watch(|file| file.seek(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_that_the_encoder_drops_still_fails_the_file() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let careless = |out: &mut Sink| out.write_all(&[0; 1 << 16]).or(Ok(()));
        assert!(Sink::fill(File::open(file.path()).unwrap(), careless).is_err());
    }
}
