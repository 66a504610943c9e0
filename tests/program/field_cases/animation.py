from field_cases import SPRAY, scene
from gltf_files import puppet, save_gltf

CASES = [
    (scene({**SPRAY, "position": [0, 0, -2], "size": 30}, holdouts={"a": {"shape": "puppet.glb"}}),
     {"holdouts.a.node": "Post", "holdouts.a.except": "Arm", "holdouts.a.time_offset": 0.5}),
    (scene(effects={"e": {"file": "spray.json", "copies": 3,
                          "shape": {"type": "mesh", "file": "puppet.glb", "size": 2}}}),
     {"effects.e.shape.node": "Post", "effects.e.shape.except": "Arm"}),
    (scene(effects={"e": {"file": "spray.json", "copies": 3,
                          "shape": {"type": "mesh", "file": "puppet.glb", "node": 0, "size": 2}}}),
     {"effects.e.shape.time_offset": 0.8}),
]


def write_files():
    save_gltf(*puppet(), name="puppet")
