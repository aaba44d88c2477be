//! Getting a TIFF's stored numbers past a decoder that refuses palettes and masks, and inverts negatives.

use std::io::{self, Read, Seek, SeekFrom};

use tiff::tags::{PhotometricInterpretation as Shown, Tag};

/// A file with overviews and a mask for each has about twenty.
pub(super) const MOST_IMAGES: usize = 64;

/// A TIFF in which every image of one channel says that it is plain grey.
pub(super) struct Greyed<R> {
    file: R,
    position: u64,
    /// Of the byte that says how each such image is shown.
    places: Vec<u64>,
    /// What the first image really says.
    pub(super) first_shown: Option<Shown>,
}

impl<R: Read + Seek> Greyed<R> {
    pub(super) fn new(file: R) -> io::Result<Self> {
        let mut greyed = Self { file, position: 0, places: Vec::new(), first_shown: None };
        // What is wrong with a damaged file is the decoder's to say.
        greyed.find_places().ok();
        greyed.file.rewind()?;
        Ok(greyed)
    }

    fn find_places(&mut self) -> io::Result<()> {
        let is_big_endian = self.number(0, 1, false)? == u64::from(b'M');
        let is_big_tiff = self.number(2, 2, is_big_endian)? == 43;
        let (count_bytes, offset_bytes) = if is_big_tiff { (8, 8) } else { (2, 4) };
        let mut directory = self.number(offset_bytes, offset_bytes, is_big_endian)?;
        for image in 0..MOST_IMAGES {
            if directory == 0 || directory > u64::MAX / 2 {
                break;
            }
            let count = self.number(directory, count_bytes, is_big_endian)?.min(1000);
            let entry = |index: u64| directory + count_bytes + index * (4 + 2 * offset_bytes);
            for entry in (0..count).map(entry) {
                if self.number(entry, 2, is_big_endian)? == u64::from(Tag::PhotometricInterpretation.to_u16())
                {
                    let value = entry + 4 + offset_bytes;
                    let width = if self.number(entry + 2, 2, is_big_endian)? == 4 { 4 } else { 2 };
                    let shown = Shown::from_u16(self.number(value, width, is_big_endian)? as u16);
                    if matches!(shown, Some(Shown::WhiteIsZero | Shown::RGBPalette | Shown::TransparencyMask))
                    {
                        self.places.push(if is_big_endian { value + width - 1 } else { value });
                    }
                    self.first_shown = if image == 0 { shown } else { self.first_shown };
                }
            }
            directory = self.number(entry(count), offset_bytes, is_big_endian)?;
        }
        Ok(())
    }

    fn number(&mut self, place: u64, width: u64, is_big_endian: bool) -> io::Result<u64> {
        let bytes = &mut [0; 8][..width as usize];
        self.file.seek(SeekFrom::Start(place))?;
        self.file.read_exact(bytes)?;
        if !is_big_endian {
            bytes.reverse();
        }
        Ok(bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }
}

impl<R: Read> Read for Greyed<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(bytes)?;
        let read = self.position..self.position + count as u64;
        for place in self.places.iter().filter(|place| read.contains(place)) {
            bytes[(place - read.start) as usize] = Shown::BlackIsZero.to_u16() as u8;
        }
        self.position = read.end;
        Ok(count)
    }
}

impl<R: Seek> Seek for Greyed<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(place)?;
        Ok(self.position)
    }
}
