//! Retouches in the file. Locks that keep the same ground share one copy of it.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;

use super::ProjectError;
use super::ground::{GroundRecord, write_ground};
use super::layout::{write_lines, write_points};
use crate::{Effect, Ground, Retouch, limits};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum RetouchRecord {
    Flatten { height_m: f32, radius: Option<f32>, points: Vec<[f32; 2]> },
    Smooth { radius: Option<f32>, points: Vec<[f32; 2]> },
    Lock { ground: usize, radius: Option<f32>, points: Vec<[f32; 2]> },
}

pub(super) fn read_retouches(
    records: Vec<RetouchRecord>,
    locked: Vec<GroundRecord>,
) -> Result<Vec<Arc<Retouch>>, ProjectError> {
    let damaged = |cause| ProjectError::Damaged { field: "retouches", cause };
    limits::check("the number of locked grounds", locked.len(), 0..=limits::RETOUCHES)?;
    for samples in locked.iter().flat_map(|record| record.heights_m.size) {
        limits::check("the size of a locked ground", samples, 2..=limits::LOCKED_SAMPLES)?;
    }
    let locked = locked.into_iter().map(|record| record.into_ground().map(Arc::new));
    let locked =
        locked.collect::<Result<Vec<_>, _>>().map_err(|cause| ProjectError::DamagedLock { cause })?;
    let retouch = |record| {
        let (effect, radius, points) = match record {
            RetouchRecord::Flatten { height_m, radius, points } => {
                (Effect::Flatten { height_m }, radius, points)
            }
            RetouchRecord::Smooth { radius, points } => (Effect::Smooth, radius, points),
            RetouchRecord::Lock { ground, radius, points } => {
                let missing = || damaged(format!("a lock keeps ground {ground}, which is not in \"locked\""));
                (Effect::Lock(Arc::clone(locked.get(ground).ok_or_else(missing)?)), radius, points)
            }
        };
        let path = points.into_iter().map(Vec2::from).collect();
        Ok(Arc::new(Retouch { effect, path, radius: radius.unwrap_or(0.03) }))
    };
    records.into_iter().map(retouch).collect()
}

pub(super) fn write_retouches(out: &mut Formatter<'_>, retouches: &[Arc<Retouch>]) -> fmt::Result {
    let mut locked: Vec<&Ground> = Vec::new();
    write!(out, ",\n  \"retouches\": ")?;
    write_lines(out, "  ", retouches, |out, retouch| {
        write!(out, "{{\"kind\": \"{}\", ", retouch.effect.name())?;
        match &retouch.effect {
            Effect::Flatten { height_m } => write!(out, "\"height_m\": {height_m}, ")?,
            Effect::Smooth => {}
            Effect::Lock(ground) => {
                let index = locked.iter().position(|&known| known == &**ground).unwrap_or_else(|| {
                    locked.push(ground);
                    locked.len() - 1
                });
                write!(out, "\"ground\": {index}, ")?;
            }
        }
        write!(out, "\"radius\": {}, ", retouch.radius)?;
        write_points(out, &retouch.path)
    })?;
    if locked.is_empty() {
        return Ok(());
    }
    write!(out, ",\n  \"locked\": ")?;
    write_lines(out, "  ", locked, |out, ground| write_ground(out, "    ", ground, None))
}
