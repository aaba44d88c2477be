//! An export as a scene: the ground's meshes, with the water and the objects on them.

use std::io::{self, Write};

use glam::{Vec2, Vec3Swizzles};
use ridgeline_scenery::{Materials, Mesh, WaterBodies, road_mask};
use ridgeline_terrain::{Dressing, Footprint, Grid, Land, River};

use super::plan::OutputFile;
use super::{Export, Picture, Preset};
use crate::glb::{self, Contents};
use crate::scale::Scale;
use crate::sheet::Sheet;
use crate::sidecar::listed_name;
use crate::{Tiling, godot};

/// A scene's usual error, against the longer side of its map. That is 25 cm on 4 km.
const USUAL_ERROR: f32 = 1.0 / 16_000.0;

/// What lies on the ground of an export, from its north-west corner.
pub(super) struct Scenery<'a> {
    land: &'a dyn Land,
    pub(super) dressing: Dressing,
    /// Only if a mesh or a list has need of them.
    pub(super) rivers: Vec<River>,
    is_for_godot: bool,
}

impl<'a> Scenery<'a> {
    pub(super) fn of(export: &Export, land: &'a dyn Land, whole: &Footprint) -> Self {
        let lists_rivers = export.parts().into_iter().any(|part| matches!(part, OutputFile::Rivers));
        let rivers = if export.has_meshes() || lists_rivers { land.rivers_on(whole) } else { Vec::new() };
        Self {
            land,
            dressing: land.dressing_on(whole),
            rivers,
            is_for_godot: export.preset == Some(Preset::Godot),
        }
    }

    /// The ground of `sheet`, to within any `error_m`.
    pub(super) fn mesh<'b>(&self, sheet: &'b Sheet<'_>, error_m: Option<f32>) -> io::Result<Mesh<'b>> {
        let mut mesh = sheet.mesh();
        if let Some(error_m) = error_m {
            let waters = self.waters(sheet, &mesh);
            self.simplify(&mut mesh, sheet, &waters, error_m)?;
        }
        Ok(mesh)
    }

    fn simplify(
        &self,
        mesh: &mut Mesh<'_>,
        sheet: &Sheet<'_>,
        waters: &WaterBodies<'_>,
        error_m: f32,
    ) -> io::Result<()> {
        let pins = self.pins(sheet, mesh, waters);
        mesh.simplify(error_m, &pins, &sheet.progress).map_err(io::Error::other)
    }

    pub(super) fn write_glb(
        &self,
        sheet: &Sheet<'_>,
        error_m: Option<f32>,
        materials: &Materials<'_>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut ground = sheet.mesh();
        let waters = self.waters(sheet, &ground);
        error_m.map_or(Ok(()), |error_m| self.simplify(&mut ground, sheet, &waters, error_m))?;
        let (surface, mut dressing) = (ground.surface(), self.dressing.part(|at_m| sheet.holds(at_m)));
        for tree in dressing.objects.iter_mut().filter(|object| object.form.is_tree()) {
            let at_m = tree.position_m.xz();
            tree.position_m.y += surface.surface_m(at_m) - sheet.surface_m(at_m);
        }
        let water = waters.quads(&surface);
        glb::write(
            sheet,
            &Contents { ground, water, dressing, has_collision: self.is_for_godot },
            materials,
            out,
        )
    }

    fn waters(&self, sheet: &Sheet<'_>, mesh: &Mesh<'_>) -> WaterBodies<'_> {
        let on_the_map = sheet.whole.part(sheet.corner.map(|at| at as isize), mesh.footprint().size);
        WaterBodies {
            sea_level_m: self.land.sea_level_m(),
            lakes: self.land.lakes(&on_the_map),
            rivers: &self.rivers,
        }
    }

    /// The samples that must stay exact: where the next tile meets them, and under water's edges, roads and buildings.
    fn pins(&self, sheet: &Sheet<'_>, mesh: &Mesh<'_>, waters: &WaterBodies<'_>) -> Grid<bool> {
        let (footprint, mut pins) = (mesh.footprint(), waters.edges(&mesh.surface()));
        let is_shared = |axis: usize, at: usize| {
            [0, footprint.size[axis] - 1].contains(&at)
                && (1..sheet.whole.size[axis] - 1).contains(&(sheet.corner[axis] + at))
        };
        let roads = road_mask(&self.dressing, &footprint);
        pins = Grid::from_fn(footprint.size, |x, y| {
            pins[(x, y)] || roads[(x, y)] > 0 || is_shared(0, x) || is_shared(1, y)
        });
        for building in self.dressing.objects.iter().filter(|object| !object.form.is_tree()) {
            let reach_m = building.radius_m() + footprint.cell_m();
            footprint
                .samples_near([building.middle_m().xz(); 2], reach_m)
                .for_each(|(at, ..)| pins[at] = true);
        }
        pins
    }
}

impl Export {
    /// The error that a scene of a map of `extent_m` is simplified to, unless it is told another.
    pub fn usual_mesh_error_m(extent_m: Vec2) -> f32 {
        (USUAL_ERROR * extent_m.max_element()).max(*Self::MESH_ERRORS_M.start())
    }

    pub(super) fn godot_scene(&self, tiling: Tiling, whole: &Footprint, scale: &Scale) -> godot::PackedScene {
        let mut tiles = Vec::<godot::TileFiles>::new();
        for part in self.parts() {
            let name = listed_name(&self.path_of(part));
            match (part, tiles.last_mut()) {
                (OutputFile::Heights(place), _) => {
                    tiles.push(godot::TileFiles { place, corner: tiling.corner(place), ..Default::default() })
                }
                (OutputFile::SceneMesh(_), Some(tile)) => tile.mesh = name,
                (OutputFile::Picture(_, Picture::Colour), Some(tile)) => tile.colour = Some(name),
                (OutputFile::Layer(..), Some(tile)) => tile.layers.push(name),
                _ => {}
            }
        }
        godot::PackedScene {
            tiles,
            cell_m: whole.spacing_m.as_vec2(),
            extent_m: whole.extent_m(),
            range_m: [scale.min_m, scale.max_m],
        }
    }
}
