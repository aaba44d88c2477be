//! Lists of what stands where, in the frame of an exported mesh: metres east, up and south of the north-west corner.

use std::io::{self, Write};

use ridgeline_terrain::{Dressing, Object, Roadway};

pub(crate) fn write_csv(dressing: &Dressing, mut out: impl Write) -> io::Result<()> {
    writeln!(
        out,
        "kind,texture,x,y,z,rotation_x,rotation_y,rotation_z,rotation_w,size_x,size_y,size_z,age_years"
    )?;
    dressing.objects.iter().try_for_each(|object| {
        let [position, rotation, size] = numbers(object);
        writeln!(
            out,
            "{},{},{position},{rotation},{size},{}",
            object.form.name(),
            object.texture.name(),
            object.age_years
        )
    })
}

/// An object or a road to a line.
pub(crate) fn write_json(dressing: &Dressing, mut out: impl Write) -> io::Result<()> {
    let comma = |index: usize| if index == 0 { "" } else { "," };
    write!(out, r#"{{"objects": ["#)?;
    for (index, object) in dressing.objects.iter().enumerate() {
        let ([position, rotation, size], kind, texture) =
            (numbers(object), object.form.name(), object.texture.name());
        write!(out, "{}\n{{\"kind\":\"{kind}\",\"texture\":\"{texture}\",", comma(index))?;
        write!(
            out,
            r#""position_m":[{position}],"rotation":[{rotation}],"size_m":[{size}],"age_years":{}}}"#,
            object.age_years
        )?;
    }
    write!(out, "\n], \"roads\": [")?;
    for (index, Roadway { points_m, bridges, width_m, texture, .. }) in dressing.roads.iter().enumerate() {
        let points: Vec<_> =
            points_m.iter().map(|point_m| format!("[{}]", listed(&point_m.to_array(), 3))).collect();
        let bridges: Vec<_> =
            bridges.iter().map(|span| format!("[{},{}]", span.start(), span.end())).collect();
        write!(out, "{}\n{{\"texture\":\"{}\",\"width_m\":{width_m},", comma(index), texture.name())?;
        write!(out, r#""bridges":[{}],"points_m":[{}]}}"#, bridges.join(","), points.join(","))?;
    }
    writeln!(out, "\n]}}")
}

/// Its position, its rotation and its size, each with commas between the numbers.
pub(crate) fn numbers(Object { position_m, rotation, size_m, .. }: &Object) -> [String; 3] {
    [listed(&position_m.to_array(), 3), listed(&rotation.to_array(), 7), listed(&size_m.to_array(), 3)]
}

fn listed(numbers: &[f32], decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    // Adding 0 turns −0 into 0.
    let rounded = |&number: &f32| ((f64::from(number) * scale).round() / scale + 0.0).to_string();
    numbers.iter().map(rounded).collect::<Vec<_>>().join(",")
}
