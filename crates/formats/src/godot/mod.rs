//! A Godot 4 scene of an export's meshes, with a material of its layers, a sky, a sun and a camera.

use std::io::{self, Write};

use glam::{Mat3, Vec2, Vec3};
use ridgeline_scenery::Material;

/// The parts that are the same in every scene.
const SKY: &str = include_str!("sky.tscn");
const SHADER: &str = include_str!("ground.gdshader");
/// From the south-west, as in the 3D view.
const SUNLIGHT: Vec3 = Vec3::new(0.65, -0.6, -0.45);

pub(crate) struct PackedScene {
    pub(crate) tiles: Vec<TileFiles>,
    pub(crate) cell_m: Vec2,
    pub(crate) extent_m: Vec2,
    /// The lowest ground and the highest.
    pub(crate) range_m: [f32; 2],
}

/// The names of one tile's files.
#[derive(Default)]
pub(crate) struct TileFiles {
    /// Its column and row.
    pub(crate) place: [usize; 2],
    /// Its north-west sample's place among the whole map's.
    pub(crate) corner: [usize; 2],
    pub(crate) mesh: String,
    pub(crate) colour: Option<String>,
    pub(crate) layers: Vec<String>,
}

impl TileFiles {
    fn id(&self) -> String {
        format!("x{}_y{}", self.place[0], self.place[1])
    }

    /// Each picture that its material reads, after the shader's name for it. Without them all, the mesh keeps its own.
    fn pictures(&self) -> Vec<(String, &String)> {
        let Some(colour) = self.colour.as_ref().filter(|_| !self.layers.is_empty()) else {
            return Vec::new();
        };
        let weights = self
            .layers
            .iter()
            .enumerate()
            .map(|(layer, file)| (format!("{}_weights", layer_name(layer)), file));
        [("colours".into(), colour)].into_iter().chain(weights).collect()
    }
}

impl PackedScene {
    pub(crate) fn write(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "[gd_scene format=3]\n")?;
        for tile in &self.tiles {
            let (id, path) = (tile.id(), quoted(&format!("./{}", tile.mesh)));
            writeln!(out, r#"[ext_resource type="PackedScene" path={path} id="{id}"]"#)?;
            for (name, file) in tile.pictures() {
                let path = quoted(&format!("./{file}"));
                writeln!(out, r#"[ext_resource type="Texture2D" path={path} id="{id}_{name}"]"#)?;
            }
        }
        writeln!(out, "\n{SKY}")?;
        self.write_materials(&mut out)?;
        self.write_nodes(&mut out)
    }

    fn painted_tiles(&self) -> impl Iterator<Item = &TileFiles> {
        self.tiles.iter().filter(|tile| !tile.pictures().is_empty())
    }

    fn write_materials(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(layers) = self.painted_tiles().next().map(|tile| tile.layers.len()) else { return Ok(()) };
        let each = |line: &str| {
            (0..layers).map(|layer| line.replace("NAME", &layer_name(layer))).collect::<String>()
        };
        // The lines that mention NAME are there once for each layer.
        let code: String = SHADER
            .split_inclusive('\n')
            .map(|it| if it.contains("NAME") { each(it) } else { it.into() })
            .collect();
        writeln!(out, "[sub_resource type=\"Shader\" id=\"ground\"]\ncode = {}\n", quoted(&code))?;
        for tile in self.painted_tiles() {
            let (id, corner_m) = (tile.id(), Vec2::from(tile.corner.map(|at| at as f32)) * self.cell_m);
            writeln!(
                out,
                "[sub_resource type=\"ShaderMaterial\" id=\"{id}\"]\nshader = SubResource(\"ground\")"
            )?;
            for (name, Vec2 { x, y }) in [("corner_m", corner_m), ("cell_m", self.cell_m)] {
                writeln!(out, "shader_parameter/{name} = Vector2({x}, {y})")?;
            }
            for (name, _) in tile.pictures() {
                writeln!(out, r#"shader_parameter/{name} = ExtResource("{id}_{name}")"#)?;
            }
            writeln!(out, "{}", each("shader_parameter/NAME_texture = SubResource(\"grain\")\n"))?;
        }
        Ok(())
    }

    fn write_nodes(&self, out: &mut impl Write) -> io::Result<()> {
        let (side_m, [lowest_m, highest_m]) = (self.extent_m.max_element(), self.range_m);
        let middle_m = Vec3::new(0.5 * self.extent_m.x, lowest_m.midpoint(highest_m), 0.55 * self.extent_m.y);
        let eye_m = middle_m.with_y(highest_m) + side_m * Vec3::new(0.0, 0.3, 0.8);
        let (sun, camera) = (looking(Vec3::ZERO, SUNLIGHT), looking(eye_m, middle_m));
        let (shadows_m, far_m) = (side_m.min(1500.0), 4.0 * side_m);
        writeln!(
            out,
            r#"[node name="Land" type="Node3D"]

[node name="Sky" type="WorldEnvironment" parent="."]
environment = SubResource("environment")

[node name="Sun" type="DirectionalLight3D" parent="."]
transform = {sun}
light_energy = 1.4
shadow_enabled = true
directional_shadow_max_distance = {shadows_m:?}

[node name="Camera" type="Camera3D" parent="."]
transform = {camera}
fov = 45.0
near = 0.5
far = {far_m:?}
"#
        )?;
        for id in self.tiles.iter().map(TileFiles::id) {
            writeln!(out, "[node name=\"Tile_{id}\" parent=\".\" instance=ExtResource(\"{id}\")]\n")?;
        }
        for id in self.painted_tiles().map(TileFiles::id) {
            writeln!(
                out,
                "[node name=\"terrain\" parent=\"Tile_{id}\"]\nmaterial_override = SubResource(\"{id}\")\n"
            )?;
        }
        self.painted_tiles().try_for_each(|tile| writeln!(out, "[editable path=\"Tile_{}\"]", tile.id()))
    }
}

/// The user's own layers go by number, since their names need not be ones that a shader takes.
fn layer_name(layer: usize) -> String {
    Material::ALL
        .get(layer)
        .map_or_else(|| format!("layer_{}", layer + 1 - Material::ALL.len()), |it| it.name().into())
}

fn looking(eye_m: Vec3, at_m: Vec3) -> String {
    let back = (eye_m - at_m).normalize();
    let right = Vec3::Y.cross(back).normalize();
    // Godot lists a basis row by row.
    let axes = Mat3::from_cols(right, back.cross(right), back).transpose();
    let numbers: Vec<_> = axes.to_cols_array().iter().chain(&eye_m.to_array()).map(f32::to_string).collect();
    format!("Transform3D({})", numbers.join(", "))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
