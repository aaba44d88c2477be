//! The script in the file. Its objects are not saved, since its text gives them again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::axes::Axes;
use super::strokes::{StrokeRecord, numbered_strokes};
use crate::limits::LimitError;
use crate::{Script, Stroke, World};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScriptRecord {
    text: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    built: Option<Vec<String>>,
    built_hash: Option<String>,
    #[serde(default, deserialize_with = "numbered_strokes")]
    strokes: Vec<StrokeRecord>,
}

impl ScriptRecord {
    /// A text that was changed in the file has not been built.
    pub(super) fn read(self, axes: &Axes) -> Result<(Arc<Script>, Option<Arc<World>>), LimitError> {
        let text = Arc::<str>::from(self.text.join("\n"));
        let built = self.built.map_or_else(|| Arc::clone(&text), |lines| lines.join("\n").into());
        let built = if self.built_hash == Some(hash(&built)) { built } else { Arc::default() };
        let strokes = StrokeRecord::read_all(&self.strokes, axes).map_err(|error| error.within("script"))?;
        let scripted = |stroke: Arc<Stroke>| {
            let named = Stroke::clone(&stroke).scripted();
            Arc::new(Stroke { id: stroke.id.or(named.id), ..named })
        };
        let strokes: Vec<_> = strokes.into_iter().map(scripted).collect();
        let has_world = !built.is_empty() || !strokes.is_empty();
        let world = has_world.then(|| World { settings: axes.settings, strokes, ..World::default() }.into());
        Ok((Arc::new(Script { text, built }), world))
    }

    pub(super) fn write(Script { text, built }: &Script, world: Option<&World>, axes: &Axes) -> Self {
        let lines = |text: &str| text.split('\n').map(String::from).collect();
        Self {
            text: lines(text),
            built: (built != text).then(|| lines(built)),
            built_hash: Some(hash(built)),
            strokes: StrokeRecord::write_all(world.map_or(&[], |world| &world.strokes), axes),
        }
    }
}

fn hash(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}
