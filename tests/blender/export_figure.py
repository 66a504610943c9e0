"""Run inside Blender: exports a skinned, shape-keyed figure and a prop that one bone carries.

Each frame's OBJ file, and tip.json, then say where Blender itself has them.
"""
import json
import sys
from pathlib import Path

import bpy

RINGS = int(sys.argv[-1]) if "--" in sys.argv else 12


def key(owner, path, first, last):
    for frame, value in (1, first), (9, last):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def add_rig():
    bpy.ops.object.armature_add(location=(0.5, 0, -1), enter_editmode=True)
    rig = bpy.context.object
    upper = rig.data.edit_bones.new("Upper")
    upper.head, upper.tail, upper.parent = (0, 0, 1), (0, 0, 2), rig.data.edit_bones[0]
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.pose.bones["Upper"].rotation_mode = "XYZ"
    key(rig.pose.bones["Upper"], "rotation_euler", (0, 0, 0), (0.4, 0.3, 1.3))
    key(rig, "location", (0.5, 0, -1), (-0.5, 0.5, -1))
    return rig


def add_body(rig):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=2 * RINGS, ring_count=RINGS, location=(0, 0, 1))
    body = bpy.context.object
    body.name, body.parent, body.scale = "Body", rig, (0.4, 0.4, 1.3)
    body.modifiers.new("Skin", "ARMATURE").object = rig
    lower, upper = (body.vertex_groups.new(name=name) for name in ("Bone", "Upper"))
    body.shape_key_add()
    belly, hat = body.shape_key_add(name="Belly"), body.shape_key_add(name="Hat")
    for vertex in body.data.vertices:
        share = min(max(vertex.co.z + 0.5, 0), 1)
        lower.add([vertex.index], 1 - share, "REPLACE")
        upper.add([vertex.index], share, "REPLACE")
        belly.data[vertex.index].co.x *= 2 if vertex.co.z < 0 else 1
        hat.data[vertex.index].co.z *= 1.4 if vertex.co.z > 0.5 else 1
    key(belly, "value", 0, 1)
    key(hat, "value", 1, 0.2)


def add_props(rig):
    bpy.ops.mesh.primitive_cube_add(size=0.6)
    key(bpy.context.object, "location", (-2, 0, -1), (2, 1, -2))
    key(bpy.context.object, "rotation_euler", (0, 0, 0), (1, 0.5, 2))
    bpy.ops.mesh.primitive_cone_add(radius1=0.2, depth=0.6, location=(0.2, 0.6, 0))
    torch = bpy.context.object
    torch.name, torch.parent, torch.parent_type, torch.parent_bone = "Torch", rig, "BONE", "Upper"
    return torch


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_end = 9
armature = add_rig()
add_body(armature)
tip = add_props(armature)
scene.frame_set(1)
bpy.ops.export_scene.gltf(filepath="figure.glb")
bpy.ops.export_scene.fbx(filepath="figure.fbx")
bpy.ops.export_scene.fbx(filepath="one-take.fbx", bake_anim_use_all_actions=False,
                         bake_anim_use_nla_strips=False)
armature.animation_data.action.name = "Wave"
bpy.ops.export_scene.fbx(filepath="renamed.fbx")
places = {}
for number in 1, 4, 9:
    scene.frame_set(number)
    bpy.ops.wm.obj_export(filepath=f"figure-{number}.obj", export_materials=False)
    x, y, z = tip.matrix_world.translation
    places[number] = (x, z, -y)
Path("tip.json").write_text(json.dumps(places))

# A key before the shot, in a file that is exported on the first frame and in one that is not.
armature.animation_data.action.name = armature.name + "Action"
cube = bpy.data.objects["Cube"]
cube.location = (-3, 1, 1)
cube.keyframe_insert("location", frame=-4)
for number, name in (1, "handle"), (4, "handle-midway"), (-4, "handle-unknown"):
    scene.frame_set(number)
    bpy.ops.export_scene.fbx(filepath=f"{name}.fbx")
scene.frame_set(4)
x, y, z = cube.matrix_world.translation
Path("cube.json").write_text(json.dumps((x, z, -y)))
