//! Lists of what stands where, in the frame of an exported mesh: metres east, up and south of the north-west corner.

use std::fmt::Display;
use std::io::{self, Write};

use ridgeline_terrain::{Dressing, Object, Roadway};
use serde::Serialize;
use serde_json::Number;

const COLUMNS: &str =
    "kind,texture,x,y,z,rotation_x,rotation_y,rotation_z,rotation_w,size_x,size_y,size_z,age_years";

#[derive(Serialize)]
struct Lists {
    objects: Vec<ObjectRecord>,
    roads: Vec<RoadwayRecord>,
}

#[derive(Serialize)]
struct ObjectRecord {
    kind: &'static str,
    texture: &'static str,
    position_m: [Number; 3],
    rotation: [Number; 4],
    size_m: [Number; 3],
    age_years: Number,
}

#[derive(Serialize)]
struct RoadwayRecord {
    texture: &'static str,
    width_m: Number,
    bridges: Vec<[usize; 2]>,
    points_m: Vec<[Number; 3]>,
}

impl From<&Object> for ObjectRecord {
    fn from(object: &Object) -> Self {
        Self {
            kind: object.form.name(),
            texture: object.texture.name(),
            position_m: rounded(object.position_m.into(), 3),
            rotation: rounded(object.rotation.into(), 7),
            size_m: rounded(object.size_m.into(), 3),
            age_years: plainly(object.age_years),
        }
    }
}

impl From<&Roadway> for RoadwayRecord {
    fn from(road: &Roadway) -> Self {
        Self {
            texture: road.texture.name(),
            width_m: plainly(road.width_m),
            bridges: road.bridges.iter().map(|span| [*span.start(), *span.end()]).collect(),
            points_m: road.points_m.iter().map(|point_m| rounded(point_m.to_array(), 3)).collect(),
        }
    }
}

pub(crate) fn write_csv(dressing: &Dressing, out: impl Write) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(COLUMNS.split(','))?;
    for ObjectRecord { kind, texture, position_m, rotation, size_m, age_years } in
        dressing.objects.iter().map(Into::into)
    {
        let numbers = position_m.iter().chain(&rotation).chain(&size_m).chain([&age_years]);
        table
            .write_record([kind.into(), texture.into()].into_iter().chain(numbers.map(Number::to_string)))?;
    }
    table.flush()
}

pub(crate) fn write_json(Dressing { objects, roads }: &Dressing, out: impl Write) -> io::Result<()> {
    let lists = Lists {
        objects: objects.iter().map(Into::into).collect(),
        roads: roads.iter().map(Into::into).collect(),
    };
    Ok(serde_json::to_writer(out, &lists)?)
}

fn rounded<const N: usize>(numbers: [f32; N], decimals: i32) -> [Number; N] {
    let scale = 10_f64.powi(decimals);
    // Adding 0 turns −0 into 0.
    numbers.map(|number| plainly((f64::from(number) * scale).round() / scale + 0.0))
}

/// A whole number has no point, so that a program may read an age as an integer.
fn plainly(number: impl Display) -> Number {
    number.to_string().parse().expect("whatever stands on the land has finite numbers")
}
