//! Downloads as they arrive: one map or several tiles, with whatever else, in zip, gzip and tar.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use tempfile::TempDir;
use zip::ZipArchive;
use zip::result::ZipError;

use super::format::{Archive, Format};
use super::mosaic::Mosaic;
use super::{MAP_EXTENSIONS, companions, extension, is_companion, name_of, open, raster};
use crate::raster::Raster;
use crate::sidecar::Described;
use crate::{Hints, Note, Problem, hgt};

/// The largest map, as text.
const MOST_BYTES: u64 = 4 << 30;
const MOST_FILES: usize = 10_000;
/// A zip of tiles that are each a `.tar.gz`.
const DEEPEST: usize = 3;
/// A sound zip is read about once. One with many false ends would be searched through from each of them.
const MOST_PASSES: u64 = 8;
const LEAST_PASS_BYTES: u64 = 1 << 16;
/// Words in the name of a file of heights, the most wanted first, and in those of the maps that come with one.
const HEIGHTS_WORDS: [&str; 8] = ["merged", "dtm", "dem", "elevation", "elev", "height", "heightmap", "dsm"];
const OTHER_WORDS: [&str; 7] = ["shade", "slope", "aspect", "mask", "num", "normal", "preview"];

/// The map in the archive at `path`, or its tiles joined.
pub(super) fn read(kind: Archive, path: &Path, hints: Hints) -> Result<Raster, Problem> {
    let folder = tempfile::tempdir().map_err(Problem::Io)?;
    let mut unpacked = Unpacked { folder, folders: HashMap::new(), files: Vec::new(), bytes: 0, count: 0 };
    unpacked.add_archive(kind, path, 1)?;
    let (maps, has_others) = maps_among(&unpacked.files, hints)?;
    let mut mosaic = Mosaic::default();
    for map in &maps {
        let within = |problem| match maps.len() {
            1 => problem,
            _ => Problem::Within { name: name_of(map), problem: Box::new(problem) },
        };
        mosaic.add(name_of(map), raster(map, hints).map_err(within)?)?;
    }
    let mut raster = mosaic.joined()?;
    raster.notes.extend(has_others.then(|| Note::Picked(name_of(maps[0]))));
    if matches!(kind, Archive::Gzip) {
        companions::read(&path.with_extension(""), &mut raster);
        return Ok(raster.tidied(Some(crate::NoData::Absent)));
    }
    Ok(raster)
}

/// The files that hold the heights, and whether there are other maps or pictures.
fn maps_among(files: &[PathBuf], hints: Hints) -> Result<(Vec<&PathBuf>, bool), Problem> {
    // A size that the user gives makes any file a raw one.
    let hints = if files.len() == 1 { hints } else { Hints::default() };
    let (mut ranked, mut rejected) = (Vec::new(), Vec::new());
    for file in files.iter().filter(|file| !is_companion(file)) {
        let described = Described::beside(file).ok().flatten();
        match Format::of(file, hints, described.as_ref()) {
            Ok(Format::Archive(_)) => {}
            Ok(format) => {
                let is_aside = matches!(format, Format::Png | Format::Picture(_)) || extension(file) == "csv";
                ranked.push(((described.is_none(), is_aside, rank_by_name(file)), file));
            }
            Err(problem) => rejected.push((file, problem)),
        }
    }
    ranked.sort();
    // A tile that cannot be read must not pass for a gap among the others.
    let is_missed = |(file, problem): &(&PathBuf, Problem)| match ranked.first() {
        Some((_, best)) => {
            let kind = extension(file);
            kind == extension(best)
                && kind != "csv"
                && MAP_EXTENSIONS.contains(&&*kind)
                && rank_by_name(file) == rank_by_name(best)
        }
        None => matches!(problem, Problem::Unread { .. } | Problem::NoHeader),
    };
    if let Some((file, problem)) = rejected.into_iter().find(is_missed) {
        return Err(Problem::Within { name: name_of(file), problem: Box::new(problem) });
    }
    let &(best, _) = ranked.first().ok_or(Problem::EmptyArchive)?;
    let maps: Vec<_> = ranked.iter().filter(|(rank, _)| *rank == best).map(|&(_, file)| file).collect();
    let has_others = maps.len() < ranked.len();
    Ok((maps, has_others))
}

/// Least for the name that is likeliest to be that of heights.
fn rank_by_name(file: &Path) -> (bool, usize) {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let has = |word: &&str| stem.split(|letter: char| !letter.is_alphabetic()).any(|it| it.ends_with(word));
    (OTHER_WORDS.iter().any(has), HEIGHTS_WORDS.iter().position(has).unwrap_or(usize::MAX))
}

/// An archive's files on the disk, where each reader finds those beside its own.
struct Unpacked {
    folder: TempDir,
    /// Ours for each of the archive's. Its own paths are never used, as they may lead anywhere.
    folders: HashMap<(PathBuf, String), PathBuf>,
    files: Vec<PathBuf>,
    bytes: u64,
    count: usize,
}

impl Unpacked {
    fn add_archive(&mut self, kind: Archive, path: &Path, depth: usize) -> Result<(), Problem> {
        let file = open(path)?;
        match kind {
            Archive::Gzip => {
                let contents = MultiGzDecoder::new(file);
                let stored =
                    contents.header().and_then(|header| header.filename()).map(String::from_utf8_lossy);
                let bare = if extension(path) == "gz" { path.with_extension("") } else { path.into() };
                let name = stored
                    .filter(|_| bare.extension().is_none())
                    .map_or_else(|| name_of(&bare), String::from);
                self.add_file(path, &name, contents, "gzip", depth)
            }
            Archive::Tar => {
                let damaged = |error| Problem::damaged("tar", error);
                for entry in tar::Archive::new(file).entries().map_err(damaged)? {
                    let entry = entry.map_err(damaged)?;
                    let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                    self.add_file(path, &name, entry, "tar", depth)?;
                }
                Ok(())
            }
            Archive::Zip => {
                let bytes = file.get_ref().metadata().map_err(Problem::Io)?.len();
                let damaged = |error| match error {
                    ZipError::Io(cause) => Problem::damaged("zip", cause),
                    ZipError::UnsupportedArchive(_) => Problem::Unread {
                        name: "a zip with a password or a rare compression",
                        remedy: "unpack it first",
                    },
                    error => Problem::damaged("zip", error),
                };
                let file = LimitedReader(file.take(MOST_PASSES.saturating_mul(bytes.max(LEAST_PASS_BYTES))));
                let mut archive = ZipArchive::new(file).map_err(damaged)?;
                self.check_room(
                    archive.decompressed_size().map_or(0, |bytes| bytes.try_into().unwrap_or(u64::MAX)),
                )?;
                (0..archive.len()).try_for_each(|index| {
                    let entry = archive.by_index(index).map_err(damaged)?;
                    self.add_file(path, &String::from(entry.name()), entry, "zip", depth)
                })
            }
        }
    }

    fn add_file(
        &mut self,
        archive: &Path,
        entry: &str,
        contents: impl Read,
        format: &'static str,
        depth: usize,
    ) -> Result<(), Problem> {
        self.count += 1;
        self.check_room(0)?;
        let (parent, name) = entry.rsplit_once(['/', '\\']).unwrap_or(("", entry));
        if name.is_empty() || name.starts_with('.') {
            return Ok(());
        }
        let unused = self.folder.path().join(self.folders.len().to_string());
        let folder = self.folders.entry((archive.into(), parent.into())).or_insert(unused);
        let path = folder.join(name.replace([':', '\0'], "_"));
        let mut file = fs::create_dir_all(folder).and_then(|()| File::create(&path)).map_err(Problem::Io)?;
        let most_bytes = if extension(&path) == "hgt" { hgt::MOST_BYTES } else { MOST_BYTES - self.bytes };
        self.bytes +=
            io::copy(&mut contents.take(most_bytes + 1), &mut file).map_err(|error| match error.kind() {
                io::ErrorKind::StorageFull => Problem::Io(error),
                _ => Problem::damaged(format, error),
            })?;
        self.check_room(0)?;
        match Format::of(&path, Hints::default(), None) {
            Ok(Format::Archive(kind)) if depth < DEEPEST && !matches!(&*extension(&path), "kmz" | "docx") => {
                self.add_archive(kind, &path, depth + 1)
            }
            _ => {
                self.files.push(path);
                Ok(())
            }
        }
    }

    fn check_room(&self, more_bytes: u64) -> Result<(), Problem> {
        if self.bytes.saturating_add(more_bytes) > MOST_BYTES || self.count > MOST_FILES {
            return Err(Problem::ArchiveTooLarge(format!("{} GB or {MOST_FILES} files", MOST_BYTES >> 30)));
        }
        Ok(())
    }
}

/// A file that gives only so many bytes, however it is sought through.
struct LimitedReader<R>(Take<R>);

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self.0.limit() {
            0 => Err(io::Error::other("its list of files cannot be found")),
            _ => self.0.read(bytes),
        }
    }
}

impl<R: Seek> Seek for LimitedReader<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.get_mut().seek(place)
    }
}
