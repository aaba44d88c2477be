//! The file that lets a run go on after it is killed: a line of JSON, then the trainer's state.

use std::io::{BufRead, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ridgeline_document::Style;
use ridgeline_formats::write_whole;
use serde::{Deserialize, Serialize};

use super::Recipe;

/// A run, part of the way through.
pub(super) struct Checkpoint {
    pub(super) recipe: Recipe,
    pub(super) maps: Vec<(String, Option<Style>)>,
    pub(super) steps_done: usize,
    pub(super) state: [Vec<u8>; 5],
}

#[derive(Serialize, Deserialize)]
struct Header {
    recipe: Recipe,
    maps: Vec<(String, Option<Style>)>,
    steps_done: usize,
    lengths: [usize; 5],
}

impl Checkpoint {
    pub(super) fn save(self, path: &Path) -> Result<()> {
        let Self { recipe, maps, steps_done, state } = self;
        let header = Header { recipe, maps, steps_done, lengths: state.each_ref().map(Vec::len) };
        Ok(write_whole(path, |out| {
            serde_json::to_writer(&mut *out, &header)?;
            out.write_all(b"\n")?;
            state.iter().try_for_each(|part| out.write_all(part))
        })?)
    }

    /// The checkpoint at `path`, if there is a file there.
    pub(super) fn load(path: &Path) -> Result<Option<Self>> {
        let checkpoint = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(Into::into).and_then(|bytes| Self::parse(&bytes)),
        };
        checkpoint
            .map(Some)
            .with_context(|| format!("cannot resume from {}; delete it to start again", path.display()))
    }

    fn parse(mut bytes: &[u8]) -> Result<Self> {
        let mut line = String::new();
        bytes.read_line(&mut line)?;
        let Header { recipe, maps, steps_done, lengths } = serde_json::from_str(&line)?;
        let state = lengths.map(|length| bytes.split_off(..length).unwrap_or_default().to_vec());
        ensure!(state.each_ref().map(Vec::len) == lengths, "the file is cut short");
        Ok(Self { recipe, maps, steps_done, state })
    }
}
