//! Wavefront OBJ: metres, +Y up, with texture coordinates that fit every map of the same export.

use std::io::{self, Write};

use glam::Vec3;
use ridgeline_scenery::{Mesh, Vertex};

use crate::sheet::Sheet;

pub(crate) fn write(sheet: &Sheet<'_>, mesh: &Mesh<'_>, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "# Ridgeline terrain: metres, x east, y up, z south\no terrain\ns 1")?;
    sheet.each(mesh.vertices(), |Vertex { position_m: Vec3 { x, y, z }, normal, cells }| {
        let on_texture = sheet.on_texture(cells, sheet.size);
        writeln!(out, "v {x} {y} {z}\nvt {:.6} {:.6}", on_texture.x, 1.0 - on_texture.y)?;
        writeln!(out, "vn {:.4} {:.4} {:.4}", normal.x, normal.y, normal.z)
    })?;
    sheet.each(mesh.triangles(), |corners| {
        let [a, b, c] = corners.map(|corner| corner + 1);
        writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")
    })
}
