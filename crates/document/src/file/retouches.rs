//! Retouches in the file. Locks that keep the same ground share one copy of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::axes::{Axes, Coordinate};
use super::ground::GroundRecord;
use super::strokes::{StrokeRecord, numbered_strokes};
use super::version_1;
use crate::limits::LimitError;
use crate::{Document, Effect, Ground, Lock, Retouch, Tag};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a retouch with a kind and points")]
pub(super) struct RetouchRecord {
    kind: RetouchKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "super::is_false")]
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    height_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heights_m: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rise_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<usize>,
    #[serde(skip_serializing)]
    radius: Option<f32>,
    radius_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    falloff: Option<f32>,
    points: Vec<[Coordinate; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pressures: Vec<f32>,
    #[serde(default, deserialize_with = "numbered_strokes", skip_serializing_if = "Vec::is_empty")]
    strokes: Vec<StrokeRecord>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RetouchKind {
    Raise,
    Flatten,
    #[default]
    Smooth,
    Ramp,
    Terrace,
    Roughen,
    Erode,
    Paint,
    Unpaint,
    Lock,
}

impl RetouchRecord {
    /// Paint names the layers of `document`.
    pub(super) fn read_all(
        records: Vec<Self>,
        locked: &[Arc<Ground>],
        document: &Document,
        axes: &Axes,
    ) -> Result<Vec<Arc<Retouch>>, LimitError> {
        let read = |(record, number): (Self, usize)| {
            let kind = record.kind;
            let within =
                |error: LimitError| error.within(format!("retouch {number} ({kind:?})").to_lowercase());
            record.read(locked, document, axes).map(Arc::new).map_err(within)
        };
        records.into_iter().zip(1..).map(read).collect()
    }

    fn read(
        mut self,
        locked: &[Arc<Ground>],
        document: &Document,
        axes: &Axes,
    ) -> Result<Retouch, LimitError> {
        let effect = self.take_effect(locked, document, axes)?;
        let left = [
            ("height_m", self.height_m.is_some()),
            ("heights_m", self.heights_m.is_some()),
            ("rise_m", self.rise_m.is_some()),
            ("step_m", self.step_m.is_some()),
            ("layer", self.layer.is_some()),
            ("ground", self.ground.is_some()),
        ];
        if let Some((field, _)) = left.into_iter().find(|&(_, is_left)| is_left) {
            return Err(LimitError(format!("it takes no `{field}`")));
        }
        let radius_m =
            self.radius_m.map_or_else(|| version_1::radius_m(self.radius.unwrap_or(0.03), axes), Ok)?;
        let usual = Retouch::new(effect, axes.read_path(self.points), radius_m);
        Ok(Retouch {
            pressures: self.pressures,
            strength: self.strength.unwrap_or(usual.strength),
            falloff: self.falloff.unwrap_or(usual.falloff),
            tag: Tag { name: self.name, is_hidden: self.hidden },
            ..usual
        })
    }

    fn take_effect(
        &mut self,
        locked: &[Arc<Ground>],
        document: &Document,
        axes: &Axes,
    ) -> Result<Effect, LimitError> {
        fn take<T>(field: &mut Option<T>, name: &str) -> Result<T, LimitError> {
            field.take().ok_or_else(|| LimitError(format!("missing field `{name}`")))
        }
        Ok(match self.kind {
            RetouchKind::Raise => Effect::Raise { rise_m: take(&mut self.rise_m, "rise_m")? },
            RetouchKind::Flatten => Effect::Flatten { height_m: take(&mut self.height_m, "height_m")? },
            RetouchKind::Smooth => Effect::Smooth,
            RetouchKind::Ramp => Effect::Ramp { heights_m: take(&mut self.heights_m, "heights_m")? },
            RetouchKind::Terrace => Effect::Terrace { step_m: take(&mut self.step_m, "step_m")? },
            RetouchKind::Roughen => Effect::Roughen,
            RetouchKind::Erode => Effect::Erode,
            RetouchKind::Unpaint => Effect::Paint { layer: None },
            RetouchKind::Paint => {
                let (name, names) =
                    (take(&mut self.layer, "layer")?, document.layer_names().collect::<Vec<_>>());
                let unknown = || LimitError(format!("`{name}` is not one of {}", names.join(", ")));
                Effect::Paint {
                    layer: Some(names.iter().position(|known| *known == name).ok_or_else(unknown)?),
                }
            }
            RetouchKind::Lock => {
                let index = take(&mut self.ground, "ground")?;
                let unknown = || LimitError(format!("it keeps ground {index}, which is not in \"locked\""));
                let ground = locked.get(index).cloned().ok_or_else(unknown)?;
                Effect::Lock(Lock { ground, strokes: StrokeRecord::read_all(&self.strokes, axes)? })
            }
        })
    }

    /// Those of `document`, with the grounds that its locks keep.
    pub(super) fn write_all(document: &Document, axes: &Axes) -> (Vec<Self>, Vec<GroundRecord>) {
        let mut locked: Vec<&Arc<Ground>> = Vec::new();
        let mut records = Vec::new();
        for retouch in &document.retouches {
            let of = |kind| Self {
                kind,
                name: retouch.tag.name.clone(),
                hidden: retouch.tag.is_hidden,
                radius_m: Some(retouch.radius_m),
                strength: Some(retouch.strength).filter(|&strength| strength != 1.0),
                falloff: Some(retouch.falloff).filter(|&falloff| falloff != retouch.effect.usual_falloff()),
                points: axes.write_path(&retouch.path),
                pressures: retouch.pressures.clone(),
                ..Self::default()
            };
            records.push(match retouch.effect {
                Effect::Raise { rise_m } => Self { rise_m: Some(rise_m), ..of(RetouchKind::Raise) },
                Effect::Flatten { height_m } => Self { height_m: Some(height_m), ..of(RetouchKind::Flatten) },
                Effect::Smooth => of(RetouchKind::Smooth),
                Effect::Ramp { heights_m } => Self { heights_m: Some(heights_m), ..of(RetouchKind::Ramp) },
                Effect::Terrace { step_m } => Self { step_m: Some(step_m), ..of(RetouchKind::Terrace) },
                Effect::Roughen => of(RetouchKind::Roughen),
                Effect::Erode => of(RetouchKind::Erode),
                Effect::Paint { layer: None } => of(RetouchKind::Unpaint),
                Effect::Paint { layer: Some(layer) } => Self {
                    layer: document.layer_names().nth(layer).map(String::from),
                    ..of(RetouchKind::Paint)
                },
                Effect::Lock(Lock { ref ground, ref strokes }) => {
                    let index = locked.iter().position(|&known| known == ground).unwrap_or_else(|| {
                        locked.push(ground);
                        locked.len() - 1
                    });
                    Self {
                        ground: Some(index),
                        strokes: StrokeRecord::write_all(strokes, axes),
                        ..of(RetouchKind::Lock)
                    }
                }
            });
        }
        (
            records,
            locked
                .into_iter()
                .map(|ground| GroundRecord::write_locked(ground, document.sketch.base.as_ref(), axes))
                .collect(),
        )
    }
}
