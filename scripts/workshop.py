"""Builds the shot of docs/tutorial-set.md in Blender, and writes it into the current folder.

blender --background --factory-startup --python workshop.py -- WIDTH FRAMES
"""
import sys
from math import radians
from pathlib import Path

import bpy

Vector = tuple[float, float, float]


def material(color: Vector, grain: Vector) -> bpy.types.Material:
    """A rough surface whose noise is stretched by `grain`."""
    made = bpy.data.materials.new("Surface")
    made.use_nodes = True
    nodes, link = made.node_tree.nodes, made.node_tree.links.new
    place, mapping, noise, ramp = (nodes.new("ShaderNode" + name) for name in (
        "NewGeometry", "Mapping", "TexNoise", "ValToRGB"))
    mapping.inputs["Scale"].default_value = grain
    noise.inputs["Detail"].default_value = 6
    for stop, gain in zip(ramp.color_ramp.elements, (0.3, 1.6)):
        stop.color = (*(part * gain for part in color), 1)
    link(place.outputs["Position"], mapping.inputs["Vector"])
    link(mapping.outputs["Vector"], noise.inputs["Vector"])
    link(noise.outputs["Fac"], ramp.inputs["Fac"])
    link(ramp.outputs["Color"], nodes["Principled BSDF"].inputs["Base Color"])
    nodes["Principled BSDF"].inputs["Roughness"].default_value = 0.9
    return made


def add_box(name: str, place: Vector, size: Vector, surface: bpy.types.Material) -> None:
    bpy.ops.mesh.primitive_cube_add(size=1, location=place, scale=size)
    bpy.context.object.name = name
    bpy.context.object.data.materials.append(surface)


def add_room() -> None:
    wood = material((0.36, 0.2, 0.09), (0.5, 9, 9))
    concrete = material((0.3, 0.3, 0.29), (1, 1, 1))
    add_box("Floor", (0, 0, -0.05), (14, 14, 0.1), concrete)
    add_box("Wall", (0, 2, 2), (14, 0.1, 4), concrete)
    add_box("Bench", (0, 0, 0.86), (1.9, 0.8, 0.08), wood)
    for x in -0.85, 0.85:
        for y in -0.32, 0.32:
            add_box("Leg", (x, y, 0.41), (0.08, 0.08, 0.82), wood)
    add_box("Crate", (0.35, -0.9, 0.25), (0.55, 0.45, 0.5), wood)
    add_box("Beam", (0, 0.05, 0.93), (1.3, 0.12, 0.06), material((0.2, 0.22, 0.25), (4, 4, 4)))


def move(thing: bpy.types.Object, first: Vector, last: Vector) -> None:
    for frame, place in (1, first), (48, last):
        thing.location = place
        thing.keyframe_insert("location", frame=frame)


def add_torch() -> None:
    """Its origin is the empty `Tip`."""
    bpy.ops.object.empty_add(rotation=(0, radians(40), 0))
    tip = bpy.context.object
    tip.name = "Tip"
    move(tip, (-0.5, 0.05, 1), (0.5, 0.05, 1))
    bpy.ops.mesh.primitive_cone_add(radius1=0.008, radius2=0.025, depth=0.5, location=(0, 0, 0.28))
    torch = bpy.context.object
    torch.name, torch.parent = "Torch", tip
    torch.data.materials.append(material((0.5, 0.3, 0.1), (3, 3, 3)))


def set_up(scene: bpy.types.Scene, width: int, frames: int) -> None:
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    scene.camera.data.lens = 35
    scene.camera.rotation_euler = (radians(75), 0, radians(-10))
    move(scene.camera, (-0.9, -3.3, 1.6), (-0.3, -3.4, 1.6))
    lamp = bpy.data.objects["Light"]
    lamp.location, lamp.data.energy, lamp.data.shadow_soft_size = (-2, -2, 3.5), 120, 0.5
    scene.frame_end = frames
    scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 6, 0, False
    scene.view_settings.view_transform = "Standard"
    scene.render.filepath = str(Path("plate/plate.####.png").resolve())


set_up(bpy.context.scene, *map(int, sys.argv[sys.argv.index("--") + 1:]))
add_room()
add_torch()
bpy.ops.export_scene.gltf(filepath="shot.glb", export_cameras=True)
bpy.ops.render.render(animation=True)
