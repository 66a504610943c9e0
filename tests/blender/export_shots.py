"""Run inside Blender: exports cameras and meshes into the current folder.

shots.json then says where Blender itself sees three markers through each camera.
"""
import json
from pathlib import Path

import addon_utils
import bpy
from bpy_extras.object_utils import world_to_camera_view


def add_object(name, data=None, **properties):
    added = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(added)
    for key, value in properties.items():
        setattr(added, key, value)
    return added


def add_markers():
    """Small cubes on a turned and scaled parent, one of them mirrored, and a mesh of nothing."""
    stand = add_object("Stand", location=(0.2, 0.4, 0.1), rotation_euler=(0.2, 0.1, 0.3),
                       scale=(0.5, 0.5, 0.5))
    add_object("Nothing", bpy.data.meshes.new("Nothing"))
    markers = []
    for place, mirror in ((2, 0, 1), 1), ((-2.4, 1, 0), -1), ((0, -2, -1.6), 1):
        bpy.ops.mesh.primitive_cube_add(size=0.3, location=place)
        markers.append(bpy.context.object)
        markers[-1].parent = stand
        markers[-1].scale.x = mirror
    return markers


def add_camera(first, zoom, lens):
    """A camera on a swinging arm, which moves through nine frames."""
    arm = add_object("Arm", location=(0, 0, 0.2))
    camera = add_object("Camera", bpy.data.cameras.new("Lens"), parent=arm)
    for key, value in lens.items():
        setattr(camera.data, key, value)
    for frame, way in (first, -1), (first + 8, 1):
        arm.rotation_euler = (0, 0, 0.5 * way)
        camera.location = (0.3 * way, -12, 1)
        camera.rotation_euler = (1.5, 0.2 * way, 0.03)
        arm.keyframe_insert("rotation_euler", frame=frame)
        camera.keyframe_insert("location", frame=frame)
        camera.keyframe_insert("rotation_euler", frame=frame)
        if zoom:
            camera.data.lens = 45 + 15 * way
            camera.data.keyframe_insert("lens", frame=frame)
    return camera


def export_shot(name, size=(320, 180), first=1, fps_base=1, zoom=False, **lens):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    addon_utils.enable("io_anim_nuke_chan")
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.fps_base = fps_base
    scene.frame_end, scene.frame_start = first + 8, first
    markers = add_markers()
    camera = bpy.context.view_layer.objects.active = add_camera(first, zoom, lens)
    bpy.ops.export.export_chan(filepath=f"{name}.chan")
    bpy.ops.export_scene.gltf(filepath=f"{name}.glb", export_cameras=True)
    pixels = []
    for frame in range(first, first + 9):
        scene.frame_set(frame)
        places = [marker.matrix_world.translation for marker in markers]
        seen = [world_to_camera_view(scene, camera, place) for place in places]
        pixels.append([(u * size[0], (1 - v) * size[1]) for u, v, _ in seen])
    return {"size": size, "first_frame": first, "fps": 24 / fps_base, "pixels": pixels,
            "markers": [(x, z, -y) for x, y, z in places]}


def export_meshes():
    fbx = bpy.ops.export_scene.fbx
    fbx(filepath="default.fbx")
    fbx(filepath="z-up.fbx", axis_up="Z", axis_forward="Y")
    fbx(filepath="x-down.fbx", axis_up="-X", axis_forward="Z")
    fbx(filepath="metres.fbx", apply_scale_options="FBX_SCALE_ALL")
    # With no folder in the path, the exporter writes the .bin into the root.
    bpy.ops.export_scene.gltf(filepath=str(Path("separate.gltf").resolve()),
                              export_format="GLTF_SEPARATE")
    bpy.ops.wm.obj_export(filepath="default.obj")
    bpy.ops.export_mesh.stl(filepath="y-up.stl", axis_up="Y", axis_forward="-Z", ascii=True)
    bpy.ops.export_mesh.ply(filepath="y-up.ply", axis_up="Y", axis_forward="-Z")


shots = {
    "zoom": export_shot("zoom", zoom=True),
    "super35": export_shot("super35", sensor_width=24.89, lens=35),
    "portrait": export_shot("portrait", size=(180, 320)),
    "vertical": export_shot("vertical", sensor_fit="VERTICAL"),
    "flat": export_shot("flat", type="ORTHO", ortho_scale=7),
    "late": export_shot("late", first=1001),
    "ntsc": export_shot("ntsc", first=1001, fps_base=1.001),
    "plain": export_shot("plain"),
}
export_meshes()
Path("shots.json").write_text(json.dumps(shots))
