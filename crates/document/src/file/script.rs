//! The script in the file. Its objects are not saved, since its text gives them again.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::layout::write_lines;
use super::strokes::{numbered_strokes, write_strokes};
use crate::{Script, Settings, Stroke, World};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScriptRecord {
    text: Vec<String>,
    built: Option<Vec<String>>,
    built_hash: Option<String>,
    #[serde(default, deserialize_with = "numbered_strokes")]
    strokes: Vec<Arc<Stroke>>,
}

impl ScriptRecord {
    /// A text that was changed in the file has not been built.
    pub(super) fn into_parts(self, settings: Settings) -> (Arc<Script>, Option<Arc<World>>) {
        let text = Arc::<str>::from(self.text.join("\n"));
        let built = self.built.map_or_else(|| Arc::clone(&text), |lines| lines.join("\n").into());
        let built = if self.built_hash == Some(hash(&built)) { built } else { Arc::default() };
        let has_world = !built.is_empty() || !self.strokes.is_empty();
        let world = has_world.then(|| World { settings, strokes: self.strokes, ..World::default() }.into());
        (Arc::new(Script { text, built }), world)
    }
}

fn hash(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

pub(super) fn write_script(out: &mut Formatter<'_>, script: &Script, world: Option<&World>) -> fmt::Result {
    let write_text = |out: &mut Formatter<'_>, name: &str, text: &str| {
        write!(out, "    \"{name}\": ")?;
        write_lines(out, "    ", text.split('\n'), |out, line| write!(out, "{}", Value::from(line)))?;
        writeln!(out, ",")
    };
    writeln!(out, ",\n  \"script\": {{")?;
    write_text(out, "text", &script.text)?;
    if script.built != script.text {
        write_text(out, "built", &script.built)?;
    }
    write!(out, "    \"built_hash\": \"{}\",\n    \"strokes\": ", hash(&script.built))?;
    write_strokes(out, "    ", world.map_or(&[], |world| &world.strokes))?;
    write!(out, "\n  }}")
}
