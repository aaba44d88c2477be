//! Strokes in the file: the sketch's, the script's, and those traced from the base.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::axes::{Axes, Coordinate};
use crate::limits::{self, LimitError};
use crate::{Point, Settings, Stroke, StrokeKind, Tag};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a stroke with a kind and points")]
pub(super) struct StrokeRecord {
    pub(super) kind: StrokeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "super::is_false")]
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u32>,
    #[serde(skip_serializing)]
    pub(super) size: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rise_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bearing_deg: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<usize>,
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

    pub(super) fn write(point: &Point, axes: &Axes) -> Self {
        match (axes.write(point.position), point.height_m) {
            ([x, y], None) => Self::Free(x, y),
            ([x, y], height_m) => Self::Held(x, y, height_m),
        }
    }
}

impl StrokeRecord {
    pub(super) fn is_in_metres(&self) -> bool {
        self.width_m.or(self.rise_m).is_some() || self.kind.is_relief()
    }

    pub(super) fn read_all(records: &[Self], axes: &Axes) -> Result<Vec<Arc<Stroke>>, LimitError> {
        let read = |(record, number): (&Self, usize)| {
            let name = record.kind.name();
            record
                .read(axes)
                .map(Arc::new)
                .map_err(|error| error.within(format_args!("stroke {number} ({name})")))
        };
        records.iter().zip(1..).map(read).collect()
    }

    fn read(&self, axes: &Axes) -> Result<Stroke, LimitError> {
        let Self { kind, ref name, hidden, id, size, width_m, rise_m, bearing_deg, map, ref points } = *self;
        let missing = |index| LimitError(format!("it has map {index}, which is not in \"stamps\""));
        let map =
            map.map(|index| axes.stamps.get(index).cloned().ok_or_else(|| missing(index))).transpose()?;
        let line = Stroke::new(kind, points.iter().map(|point| point.read(axes)).collect());
        let tag = Tag { name: name.clone(), is_hidden: hidden };
        sized(Stroke { id, width_m, rise_m, bearing_deg, map, tag, ..line }, size, &axes.settings)
    }

    /// All but the regions.
    pub(super) fn write_all(strokes: &[Arc<Stroke>], axes: &Axes) -> Vec<Self> {
        let write = |stroke: &Arc<Stroke>| {
            let Stroke { kind, ref points, width_m, rise_m, bearing_deg, ref map, ref tag, id, .. } =
                **stroke;
            Self {
                kind,
                name: tag.name.clone(),
                hidden: tag.is_hidden,
                id,
                size: None,
                width_m,
                rise_m,
                bearing_deg,
                map: axes.stamps.iter().position(|known| Some(known) == map.as_ref()),
                points: points.iter().map(|point| PointRecord::write(point, axes)).collect(),
            }
        };
        strokes.iter().filter(|stroke| stroke.kind != StrokeKind::Region).map(write).collect()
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

/// `stroke` with a width of `size` times the natural one, which is how version 1 gives it.
fn sized(stroke: Stroke, size: Option<f32>, settings: &Settings) -> Result<Stroke, LimitError> {
    match size.filter(|_| stroke.width_m.is_none()) {
        Some(size) => limits::check("size", size, 0.25..=3.0).map(|()| stroke.with_bulk(size, settings)),
        None => Ok(stroke),
    }
}
