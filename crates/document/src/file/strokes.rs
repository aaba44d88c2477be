//! Strokes in the file: the sketch's, the script's, and those traced from the base.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use glam::Vec2;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::layout::write_lines;
use crate::{Point, Stroke, StrokeKind, limits};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a stroke with a kind and points")]
struct StrokeRecord {
    kind: StrokeKind,
    size: Option<f32>,
    points: Vec<PointRecord>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a point must be the numbers [x, y] or [x, y, height]")]
enum PointRecord {
    Free(f32, f32),
    Held(f32, f32, Option<f32>),
}

impl From<StrokeRecord> for Stroke {
    fn from(StrokeRecord { kind, size, points }: StrokeRecord) -> Self {
        let point = |record| match record {
            PointRecord::Free(x, y) => Point { position: Vec2::new(x, y), height_m: None },
            PointRecord::Held(x, y, height_m) => Point { position: Vec2::new(x, y), height_m },
        };
        Self { kind, size: size.unwrap_or(1.0), points: points.into_iter().map(point).collect() }
    }
}

/// Reads the strokes, with the number of a bad one in its error, and stops at the limit.
pub(super) fn numbered_strokes<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Arc<Stroke>>, D::Error> {
    struct Strokes;

    impl<'de> Visitor<'de> for Strokes {
        type Value = Vec<Arc<Stroke>>;

        fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list of strokes")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut strokes = Vec::new();
            loop {
                let number = strokes.len() + 1;
                match list.next_element::<StrokeRecord>() {
                    Ok(None) => return Ok(strokes),
                    Ok(Some(stroke)) if number <= limits::STROKES => strokes.push(Arc::new(stroke.into())),
                    Ok(Some(_)) => {
                        let most = limits::STROKES;
                        return Err(Error::custom(format_args!("there are more than {most} strokes")));
                    }
                    Err(error) => return Err(Error::custom(format_args!("stroke {number}: {error}"))),
                }
            }
        }
    }

    deserializer.deserialize_seq(Strokes)
}

pub(super) fn write_strokes(out: &mut Formatter<'_>, indent: &str, strokes: &[Arc<Stroke>]) -> fmt::Result {
    write_lines(out, indent, strokes, |out, stroke| write_stroke(out, stroke))
}

fn write_stroke(out: &mut Formatter<'_>, Stroke { kind, points, size }: &Stroke) -> fmt::Result {
    write!(out, "{{\"kind\": \"{}\", ", kind.name())?;
    if *size != 1.0 {
        write!(out, "\"size\": {size}, ")?;
    }
    write!(out, "\"points\": [")?;
    for (index, point) in points.iter().enumerate() {
        write!(out, "{}[{}, {}", if index == 0 { "" } else { ", " }, point.position.x, point.position.y)?;
        match point.height_m {
            Some(height_m) => write!(out, ", {height_m}]")?,
            None => write!(out, "]")?,
        }
    }
    write!(out, "]}}")
}
