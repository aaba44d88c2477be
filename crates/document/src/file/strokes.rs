//! Strokes in the file: the sketch's, the script's, and those traced from the base.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::axes::{Axes, Coordinate};
use super::version_1;
use crate::limits::{self, LimitError};
use crate::{Point, Stroke, StrokeKind};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a stroke with a kind and points")]
pub(super) struct StrokeRecord {
    pub(super) kind: StrokeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u32>,
    #[serde(skip_serializing)]
    pub(super) size: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rise_m: Option<f32>,
    pub(super) points: Vec<PointRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a point must be the numbers [x, y] or [x, y, height]")]
pub(super) enum PointRecord {
    Free(Coordinate, Coordinate),
    Held(Coordinate, Coordinate, Option<f32>),
}

impl PointRecord {
    pub(super) fn read(&self, axes: &Axes) -> Point {
        match *self {
            Self::Free(x, y) => Point { position: axes.read([x, y]), height_m: None },
            Self::Held(x, y, height_m) => Point { position: axes.read([x, y]), height_m },
        }
    }
}

impl StrokeRecord {
    pub(super) fn is_in_metres(&self) -> bool {
        self.width_m.or(self.rise_m).is_some()
    }

    pub(super) fn read_all(records: &[Self], axes: &Axes) -> Result<Vec<Arc<Stroke>>, LimitError> {
        let read = |(&Self { kind, id, size, width_m, rise_m, ref points }, number): (&Self, usize)| {
            let points = points.iter().map(|point| point.read(axes)).collect();
            let stroke = version_1::sized(
                Stroke { id, width_m, rise_m, ..Stroke::new(kind, points) },
                size,
                &axes.settings,
            );
            stroke
                .map(Arc::new)
                .map_err(|error| error.within(format_args!("stroke {number} ({})", kind.name())))
        };
        records.iter().zip(1..).map(read).collect()
    }

    pub(super) fn write_all(strokes: &[Arc<Stroke>], axes: &Axes) -> Vec<Self> {
        let point = |point: &Point| match (axes.write(point.position), point.height_m) {
            ([x, y], None) => PointRecord::Free(x, y),
            ([x, y], height_m) => PointRecord::Held(x, y, height_m),
        };
        let write = |stroke: &Arc<Stroke>| {
            let Stroke { kind, ref points, width_m, rise_m, id, origin: _, identity: _ } = **stroke;
            Self { kind, id, size: None, width_m, rise_m, points: points.iter().map(point).collect() }
        };
        strokes.iter().map(write).collect()
    }
}

/// Reads the strokes, with the number of a bad one in its error, and stops at the limit.
pub(super) fn numbered_strokes<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<StrokeRecord>, D::Error> {
    struct Strokes;

    impl<'de> Visitor<'de> for Strokes {
        type Value = Vec<StrokeRecord>;

        fn expecting(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list of strokes")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut strokes = Vec::new();
            loop {
                let number = strokes.len() + 1;
                match list.next_element::<StrokeRecord>() {
                    Ok(None) => return Ok(strokes),
                    Ok(Some(stroke)) if number <= limits::STROKES => strokes.push(stroke),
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
