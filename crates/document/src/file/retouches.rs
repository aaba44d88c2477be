//! Retouches in the file. Locks that keep the same ground share one copy of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::axes::{Axes, Coordinate};
use super::ground::GroundRecord;
use super::strokes::{StrokeRecord, numbered_strokes};
use super::{ProjectError, version_1};
use crate::{Effect, Ground, Lock, Retouch, Sketch, Stroke, limits};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a retouch with a kind and points")]
pub(super) struct RetouchRecord {
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    height_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<usize>,
    #[serde(skip_serializing)]
    radius: Option<f32>,
    radius_m: Option<f32>,
    points: Vec<[Coordinate; 2]>,
    #[serde(default, deserialize_with = "numbered_strokes", skip_serializing_if = "Vec::is_empty")]
    strokes: Vec<StrokeRecord>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Flatten,
    Smooth,
    Lock,
}

impl RetouchRecord {
    /// A `locked` ground that does not say what it answers to is taken to answer to `assumed`.
    pub(super) fn read_all(
        records: Vec<Self>,
        locked: Vec<GroundRecord>,
        assumed: &Sketch,
        scripted: &[Arc<Stroke>],
        axes: &Axes,
    ) -> Result<Vec<Arc<Retouch>>, ProjectError> {
        limits::check("the number of locked grounds", locked.len(), 0..=limits::RETOUCHES)?;
        let locked = locked.into_iter().map(|record| record.read(assumed, scripted, axes).map(Arc::new));
        let locked =
            locked.collect::<Result<Vec<_>, _>>().map_err(|cause| ProjectError::DamagedLock { cause })?;
        let read = |(record, number): (Self, usize)| {
            let kind = ["flatten", "smooth", "lock"][record.kind as usize];
            record
                .read(&locked, axes)
                .map_err(|error| error.within(format_args!("retouch {number} ({kind})")).into())
        };
        records.into_iter().zip(1..).map(read).collect()
    }

    fn read(self, locked: &[Arc<Ground>], axes: &Axes) -> Result<Arc<Retouch>, limits::LimitError> {
        let fault = |complaint: &str| Err(limits::LimitError(complaint.into()));
        let effect = match (self.kind, self.height_m, self.ground) {
            (Kind::Flatten, Some(height_m), None) => Effect::Flatten { height_m },
            (Kind::Smooth, None, None) => Effect::Smooth,
            (Kind::Lock, None, Some(index)) => match locked.get(index).cloned() {
                Some(ground) => {
                    Effect::Lock(Lock { ground, strokes: StrokeRecord::read_all(&self.strokes, axes)? })
                }
                None => return fault(&format!("it keeps ground {index}, which is not in \"locked\"")),
            },
            (Kind::Flatten, None, _) => return fault("missing field `height_m`"),
            (Kind::Lock, _, None) => return fault("missing field `ground`"),
            _ => return fault("only a flatten takes `height_m`, and only a lock takes `ground`"),
        };
        let radius_m =
            self.radius_m.map_or_else(|| version_1::radius_m(self.radius.unwrap_or(0.03), axes), Ok)?;
        Ok(Arc::new(Retouch { effect, path: axes.read_path(self.points), radius_m }))
    }

    /// With the grounds that their locks keep.
    pub(super) fn write_all(retouches: &[Arc<Retouch>], axes: &Axes) -> (Vec<Self>, Vec<GroundRecord>) {
        let mut locked: Vec<&Arc<Ground>> = Vec::new();
        let mut records = Vec::new();
        for Retouch { effect, path, radius_m } in retouches.iter().map(Arc::as_ref) {
            let (kind, height_m, ground, strokes) = match effect {
                Effect::Flatten { height_m } => (Kind::Flatten, Some(*height_m), None, Vec::new()),
                Effect::Smooth => (Kind::Smooth, None, None, Vec::new()),
                Effect::Lock(Lock { ground, strokes }) => {
                    let index = locked.iter().position(|&known| known == ground).unwrap_or_else(|| {
                        locked.push(ground);
                        locked.len() - 1
                    });
                    (Kind::Lock, None, Some(index), StrokeRecord::write_all(strokes, axes))
                }
            };
            let points = axes.write_path(path);
            records.push(Self {
                kind,
                height_m,
                ground,
                radius: None,
                radius_m: Some(*radius_m),
                points,
                strokes,
            });
        }
        (records, locked.into_iter().map(|ground| GroundRecord::write(ground, axes)).collect())
    }
}
