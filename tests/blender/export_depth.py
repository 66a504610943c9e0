"""Run inside Blender: exports its first scene with a wall 20 from the camera, and its depth."""
from pathlib import Path

import bpy

scene = bpy.context.scene
bpy.data.objects["Cube"].scale = (1.5, 1.5, 1)
bpy.ops.mesh.primitive_plane_add(size=100, location=(0, 0, -20))
bpy.context.object.parent = scene.camera
scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.use_denoising = 1, False
scene.render.resolution_x, scene.render.resolution_y = 640, 360
scene.view_layers[0].use_pass_z = scene.view_layers[0].use_pass_normal = True
scene.use_nodes = True
output = scene.node_tree.nodes.new("CompositorNodeOutputFile")
output.base_path, output.file_slots[0].path = str(Path.cwd()), "alone"
output.format.file_format, output.format.color_depth = "OPEN_EXR", "16"
scene.node_tree.links.new(scene.node_tree.nodes["Render Layers"].outputs["Depth"], output.inputs[0])
scene.render.image_settings.file_format = "OPEN_EXR_MULTILAYER"
scene.render.filepath = str(Path("layers").resolve())
scene.frame_end = 1
bpy.ops.render.render(animation=True)
bpy.ops.export_scene.gltf(filepath="depth.glb", export_cameras=True)
