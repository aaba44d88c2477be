"""Imports a Ridgeline export at true scale, with its layers as a material, and reloads it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from bpy_extras.io_utils import ImportHelper

bl_info = {
    "name": "Ridgeline",
    "description": "Import and reload terrain from Ridgeline",
    "blender": (4, 2, 0),
    "location": "File > Import > Ridgeline export, and the Ridgeline tab of the 3D view's sidebar",
    "category": "Import-Export",
}

MATERIALS = ["grass", "forest", "sand", "rock", "snow", "road"]
# The property of an import's root that holds the path of its JSON, and the name that each thing in it was given.
SOURCE = "ridgeline_source"
IMPORTED_AS = "ridgeline_name"
GRAIN_M = 3.0
UNDOABLE = {"UNDO"}

# Blender's types are made as it runs, so there are none to check against.
Block = Any


class ExportError(Exception):
    """What the user must do before an export can be imported."""


@dataclass(frozen=True)
class Tile:
    mesh: Path
    colours: Path | None
    layers: dict[str, Path]
    # Its north-west corner and its sides, east and south.
    corner_m: tuple[float, float]
    sides_m: tuple[float, float]


def read_tiles(source: Path) -> list[Tile]:
    try:
        export = json.loads(source.read_bytes())
        heightmaps, maps, (columns, rows) = export["heightmaps"], export["maps"], export["tiles"]
        extent, size, gap = (
            export["extent_m"],
            (export["width"], export["height"]),
            not export["tiles_share_edges"],
        )
    except OSError as error:
        raise ExportError(f"Cannot read {source.name}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ExportError(f"{source.name} is not the JSON file of a Ridgeline export") from error
    extent_m = extent if isinstance(extent, list) else [extent, extent]
    strides = [samples - 1 + gap for samples in size]
    cell_m = [
        side_m / (stride * count - gap)
        for side_m, stride, count in zip(extent_m, strides, (columns, rows), strict=True)
    ]
    # A name is only looked for beside the JSON.
    files = {name: source.with_name(Path(name).name) for name in [*heightmaps, *maps]}

    def tile(index: int, heightmap: str) -> Tile:
        row, column = divmod(index, columns)
        place = f"_x{column}_y{row}" if len(heightmaps) > 1 else ""
        prefix, ending = Path(heightmap).stem.removesuffix(place) + "_", f"{place}.png"
        pictures = {
            name.removeprefix(prefix).removesuffix(ending): files[name]
            for name in maps
            if name.endswith(ending)
        }
        mesh = files.get(heightmap if heightmap.lower().endswith(".glb") else f"{prefix}scene{place}.glb")
        if mesh is None:
            raise ExportError("This export has no scene. Export it for Blender, or add the scene to its maps")
        return Tile(
            mesh=mesh,
            colours=pictures.get("colour"),
            layers={
                name: path
                for name, path in pictures.items()
                if name in MATERIALS or name.startswith("layer_")
            },
            corner_m=(column * strides[0] * cell_m[0], row * strides[1] * cell_m[1]),
            sides_m=((size[0] - 1) * cell_m[0], (size[1] - 1) * cell_m[1]),
        )

    tiles = [tile(index, heightmap) for index, heightmap in enumerate(heightmaps)]
    for path in (path for it in tiles for path in [it.mesh, it.colours, *it.layers.values()]):
        if path and not path.is_file():
            raise ExportError(f"{path.name} is missing. Export the map again")
    return tiles


def add_node(
    tree: Block, kind: str, place: tuple[float, float], inputs: dict[str | int, Any], **settings: Any
) -> Block:
    """Each of `inputs` is a socket to link to, or a value."""
    node = tree.nodes.new(kind)
    node.location = place
    for name, value in settings.items():
        setattr(node, name, value)
    for socket, value in inputs.items():
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, node.inputs[socket])
        else:
            node.inputs[socket].default_value = value
    return node


def layer_group(layer: str) -> Block:
    """How a layer looks. It is made once, so that the user's changes to it outlast a reload."""
    name = f"Ridgeline {layer.removeprefix('layer_')}"
    if name in bpy.data.node_groups:
        return bpy.data.node_groups[name]
    group = bpy.data.node_groups.new(name, "ShaderNodeTree")
    group.interface.new_socket("Map colour", in_out="INPUT", socket_type="NodeSocketColor")
    group.interface.new_socket("Surface", in_out="OUTPUT", socket_type="NodeSocketShader")
    colour = add_node(group, "NodeGroupInput", (-300, 200), {}).outputs[0]
    place_m = add_node(group, "ShaderNodeTexCoord", (-700, 0), {}).outputs["Object"]
    grain = add_node(
        group, "ShaderNodeTexNoise", (-500, 0), {"Vector": place_m, "Scale": 1 / GRAIN_M, "Detail": 6}
    )
    shade = add_node(group, "ShaderNodeMath", (-300, 0), {0: grain.outputs[0], 1: 0.5}, operation="ADD")
    grained = add_node(
        group, "ShaderNodeVectorMath", (-100, 100), {0: colour, "Scale": shade.outputs[0]}, operation="SCALE"
    )
    # Cycles has room for only five Principled shaders in one material.
    surface = add_node(group, "ShaderNodeBsdfDiffuse", (100, 100), {"Color": grained.outputs[0]})
    add_node(group, "NodeGroupOutput", (400, 100), {0: surface.outputs[0]})
    return group


def layered_material(tile: Tile, colours: Path) -> Block:
    material = bpy.data.materials.new(tile.mesh.stem)
    if material.node_tree is None:
        material.use_nodes = True
    tree = material.node_tree
    tree.nodes.clear()
    place_m = add_node(tree, "ShaderNodeTexCoord", (-900, 0), {}).outputs["Object"]

    def picture(path: Path, top: float, colour_space: str) -> Block:
        image = bpy.data.images.load(str(path))
        image.colorspace_settings.name = colour_space
        # The centres of its outer pixels are the tile's edges, and Blender's y runs north.
        across, down = (
            (pixels - 1) / pixels / side_m for pixels, side_m in zip(image.size, tile.sides_m, strict=True)
        )
        west, north = (
            0.5 / image.size[0] - tile.corner_m[0] * across,
            1 - 0.5 / image.size[1] + tile.corner_m[1] * down,
        )
        fit = add_node(tree, "ShaderNodeVectorMath", (-700, top), {}, operation="MULTIPLY_ADD")
        tree.links.new(place_m, fit.inputs[0])
        fit.inputs[1].default_value, fit.inputs[2].default_value = (across, down, 0), (west, north, 0)
        return add_node(
            tree, "ShaderNodeTexImage", (-500, top), {0: fit.outputs[0]}, image=image, extension="EXTEND"
        ).outputs[0]

    colour, total = picture(colours, 300, "sRGB"), None
    for row, (layer, path) in enumerate(tile.layers.items()):
        top = -300 * row
        look = add_node(tree, "ShaderNodeGroup", (-200, top), {0: colour}, node_tree=layer_group(layer))
        share = add_node(
            tree, "ShaderNodeMixShader", (0, top), {0: picture(path, top, "Non-Color"), 2: look.outputs[0]}
        ).outputs[0]
        total = (
            add_node(tree, "ShaderNodeAddShader", (200, top), {0: total, 1: share}).outputs[0]
            if total
            else share
        )
    add_node(tree, "ShaderNodeOutputMaterial", (400, 0), {0: total})
    return material


def blocks() -> set[Block]:
    return {*bpy.data.objects, *bpy.data.meshes, *bpy.data.materials, *bpy.data.images}


def fill(root: Block, tiles: list[Tile]) -> None:
    """Replaces what was imported under `root`, once all of the new has loaded. The user's own things stay."""
    before = blocks()
    try:
        for tile in tiles:
            bpy.ops.import_scene.gltf(filepath=str(tile.mesh))
            for thing in bpy.context.selected_objects:
                thing.parent = root
                if thing.name.startswith("terrain") and tile.colours and tile.layers:
                    thing.data.materials[0] = layered_material(tile, tile.colours)
    except RuntimeError as error:
        bpy.data.batch_remove(blocks() - before)
        raise ExportError(f"Cannot import {tile.mesh.name} or its pictures. Export the map again") from error
    new = blocks() - before

    # A copy that the user has made has another name, and still needs its mesh.
    bpy.data.batch_remove([thing for thing in root.children if thing.get(IMPORTED_AS) == thing.name])
    for kind in (bpy.data.meshes, bpy.data.materials, bpy.data.images):
        bpy.data.batch_remove([block for block in kind if IMPORTED_AS in block and not block.users])
    for block in new:
        block[IMPORTED_AS] = block.name
    bpy.ops.object.select_all(action="DESELECT")
    see_far(tiles)


def see_far(tiles: list[Tile]) -> None:
    """The usual clip end of 1 km would hide most of a map."""
    far_m = 4 * max(
        corner_m + side_m for corner_m, side_m in zip(tiles[-1].corner_m, tiles[-1].sides_m, strict=True)
    )
    views = [
        area.spaces.active for screen in bpy.data.screens for area in screen.areas if area.type == "VIEW_3D"
    ]
    for view in [*views, *bpy.data.cameras]:
        view.clip_end = max(view.clip_end, far_m)


def roots() -> list[Block]:
    return [thing for thing in bpy.context.scene.objects if SOURCE in thing]


class ImportExport(bpy.types.Operator, ImportHelper):
    """Import terrain by the JSON file of its export"""

    bl_idname = "ridgeline.import_export"
    bl_label = "Import Ridgeline export"
    bl_options = UNDOABLE
    filter_glob: bpy.props.StringProperty(default="*.json", options={"HIDDEN"})  # type: ignore[valid-type]

    def execute(self, context: Block) -> set[str]:
        source = Path(self.filepath)
        root = bpy.data.objects.new(source.stem, None)
        root[SOURCE] = str(source.resolve())
        context.collection.objects.link(root)
        try:
            fill(root, read_tiles(source))
        except ExportError as error:
            bpy.data.objects.remove(root)
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class Reload(bpy.types.Operator):
    """Read each imported terrain again from its files"""

    bl_idname = "ridgeline.reload"
    bl_label = "Reload"
    bl_options = UNDOABLE

    @classmethod
    def poll(cls, context: Block) -> bool:
        return context.mode == "OBJECT" and bool(roots())

    def execute(self, context: Block) -> set[str]:
        for root in roots():
            try:
                fill(root, read_tiles(Path(bpy.path.abspath(root[SOURCE]))))
            except ExportError as error:
                self.report({"ERROR"}, str(error))
        return {"FINISHED"}


class Sidebar(bpy.types.Panel):
    bl_idname = "VIEW3D_PT_ridgeline"
    bl_label = bl_category = "Ridgeline"
    bl_space_type, bl_region_type = "VIEW_3D", "UI"

    def draw(self, context: Block) -> None:
        self.layout.operator(ImportExport.bl_idname, text="Import")
        self.layout.operator(Reload.bl_idname)


def menu_entry(menu: Block, context: Block) -> None:
    menu.layout.operator(ImportExport.bl_idname, text="Ridgeline export (.json)")


CLASSES = [ImportExport, Reload, Sidebar]


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.TOPBAR_MT_file_import.append(menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(menu_entry)
    for kind in CLASSES:
        bpy.utils.unregister_class(kind)
