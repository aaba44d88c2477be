//! The file that lets a run go on after it is killed: a line of JSON, then the state of its networks.

use std::io::{BufRead, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use burn::module::Module;
use ridgeline_formats::write_whole;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::gan::Gan;
use crate::progress::say;

/// Where a run keeps its state, and what it must share with a run that it takes over from.
pub(crate) struct Checkpoint<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) recipe: Value,
    pub(crate) maps: Value,
}

#[derive(Serialize, Deserialize)]
struct CheckpointHeader {
    recipe: Value,
    maps: Value,
    steps_done: usize,
    lengths: [usize; 5],
}

impl Checkpoint<'_> {
    pub(crate) fn save(&self, gan: &Gan<impl Module, impl Module>, steps_done: usize) -> Result<()> {
        let (state, recipe, maps) = (gan.state()?, self.recipe.clone(), self.maps.clone());
        let header = CheckpointHeader { recipe, maps, steps_done, lengths: state.each_ref().map(Vec::len) };
        Ok(write_whole(&self.folder.join("checkpoint"), |out| {
            serde_json::to_writer(&mut *out, &header)?;
            out.write_all(b"\n")?;
            state.iter().try_for_each(|part| out.write_all(part))
        })?)
    }

    /// The networks as they were last saved and the steps done by then, or else `fresh` and 0.
    pub(crate) fn resume<G: Module, D: Module>(&self, fresh: Gan<G, D>) -> Result<(Gan<G, D>, usize)> {
        let (folder, path) = (self.folder.display(), self.folder.join("checkpoint"));
        std::fs::create_dir_all(self.folder).with_context(|| format!("cannot make {folder}"))?;
        let saved = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok((fresh, 0)),
            bytes => bytes.map_err(Into::into).and_then(|bytes| parse(&bytes)),
        };
        let (CheckpointHeader { recipe, maps, steps_done, .. }, state) = saved
            .with_context(|| format!("cannot resume from {}; delete it to start again", path.display()))?;
        let way_out = "repeat the command that began it, or choose another folder";
        ensure!(maps == self.maps, "{folder} holds a run with other maps; {way_out}");
        ensure!(
            recipe == self.recipe,
            "{folder} holds a run with other settings ({}); {way_out}",
            differences(&recipe, &self.recipe)
        );
        say(format!("resuming after step {steps_done} of {}", recipe["steps"]));
        Ok((fresh.restored(state)?, steps_done))
    }
}

/// Such as `steps 200, seed 3`: the settings of `saved` that are not those of `wanted`.
fn differences(saved: &Value, wanted: &Value) -> String {
    let others = saved.as_object().into_iter().flatten().filter(|&(name, value)| wanted[name] != *value);
    others.map(|(name, value)| format!("{} {value}", name.replace('_', " "))).collect::<Vec<_>>().join(", ")
}

fn parse(mut bytes: &[u8]) -> Result<(CheckpointHeader, [Vec<u8>; 5])> {
    let mut line = String::new();
    bytes.read_line(&mut line)?;
    let header: CheckpointHeader = serde_json::from_str(&line)?;
    let state = header.lengths.map(|length| bytes.split_off(..length).unwrap_or_default().to_vec());
    ensure!(state.each_ref().map(Vec::len) == header.lengths, "the file is cut short");
    Ok((header, state))
}
