//! Wavefront OBJ: metres, +Y up, with texture coordinates that fit every map of the same export.

use std::io::{self, Write};

use glam::Vec3;
use ridgeline_scenery::Vertex;

use crate::export::Sheet;

pub(crate) fn write(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    let (mesh, rows) = (sheet.mesh(), sheet.size[1]);
    writeln!(out, "# Ridgeline terrain: metres, x east, y up, z south\no terrain\ns 1")?;
    sheet.each_row(|row| {
        for Vertex { position_m: Vec3 { x, y, z }, normal, across } in mesh.vertices(row) {
            let on_texture = sheet.on_texture(across, 1);
            writeln!(out, "v {x} {y} {z}\nvt {:.6} {:.6}", on_texture.x, 1.0 - on_texture.y)?;
            writeln!(out, "vn {:.4} {:.4} {:.4}", normal.x, normal.y, normal.z)?;
        }
        Ok::<_, io::Error>(())
    })?;
    for row in 0..rows - 1 {
        sheet.reach(1.0)?;
        for [a, b, c] in mesh.triangles(row).map(|corners| corners.map(|corner| corner + 1)) {
            writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
        }
    }
    Ok(())
}
