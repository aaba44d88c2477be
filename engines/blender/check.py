"""Installs the add-on, imports the export in this folder, checks it against its heights, and renders it."""

import json
import math
import random
import sys
from array import array
from pathlib import Path

import bpy
from mathutils import Vector

SAMPLES = 2000


def worst_miss_m(heights_m: "array[float]", side_m: float) -> float:
    size, tiles = math.isqrt(len(heights_m)), [it for it in bpy.data.objects if it.name.startswith("terrain")]
    chance, worst_m = random.Random(1), 0.0
    for _ in range(SAMPLES):
        x, y = chance.randrange(1, size - 1), chance.randrange(1, size - 1)
        above = Vector((x * side_m / (size - 1) + 1e-3, -y * side_m / (size - 1) - 2e-3, 5000))
        hits_m = [place.z for is_hit, place, *_ in (it.ray_cast(above, (0, 0, -1)) for it in tiles) if is_hit]
        worst_m = max(worst_m, abs(max(hits_m, default=math.inf) - heights_m[y * size + x]))
    return worst_m


def render(name: str, eye_m: Vector, at_m: Vector) -> None:
    scene = bpy.context.scene
    scene.camera.location, scene.camera.rotation_euler = (
        eye_m,
        (at_m - eye_m).to_track_quat("-Z", "Y").to_euler(),
    )
    scene.render.filepath = str(Path(name).resolve())
    bpy.ops.render.render(write_still=True)


def light() -> None:
    scene, sun = bpy.context.scene, bpy.data.objects["Light"]
    sun.data.type = "SUN"
    sun.data.energy, sun.rotation_euler = 4, (0.9, 0, -0.9)
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.35, 0.45, 0.6, 1)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 12, False
    scene.render.resolution_x, scene.render.resolution_y = 960, 540
    scene.view_settings.view_transform, scene.camera.data.lens = "Standard", 35


def main() -> None:
    error_m, side_m = float(sys.argv[1]), json.loads(Path("level.json").read_bytes())["extent_m"]
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    bpy.ops.preferences.addon_install(filepath=str(Path(__file__).with_name("ridgeline_import.py")))
    bpy.ops.preferences.addon_enable(module="ridgeline_import")
    bpy.ops.ridgeline.import_export(filepath="level.json")

    def counts() -> list[int]:
        return [
            len(kind) for kind in (bpy.data.objects, bpy.data.meshes, bpy.data.materials, bpy.data.images)
        ]

    imported = counts()
    bpy.ops.ridgeline.reload()
    bpy.context.view_layer.update()
    miss_m = worst_miss_m(array("f", Path("heights.r32").read_bytes()), side_m)
    print(f"Blender {bpy.app.version_string}: {imported[0]} objects, and the ground is within {miss_m:.3f} m")
    if counts() != imported or miss_m > error_m:
        sys.exit(f"error: the ground is too far out, or a reload turned {imported} blocks into {counts()}")

    copy = next(it for it in bpy.data.objects if it.name.startswith("house")).copy()
    bpy.context.collection.objects.link(copy)
    bpy.ops.ridgeline.reload()
    if len(bpy.data.objects) != imported[0] + 1:
        sys.exit("error: a reload removed the user's copy of a house")
    bpy.data.objects.remove(copy)

    light()
    render("overview.png", side_m * Vector((0.5, -1.5, 0.6)), side_m * Vector((0.5, -0.55, 0)))
    house = next(it for it in bpy.data.objects if it.name.startswith("house"))
    render("village.png", house.location + Vector((-160, -260, 90)), house.location + Vector((80, 60, 0)))


if __name__ == "__main__":
    main()
