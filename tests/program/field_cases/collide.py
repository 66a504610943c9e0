from field_cases import SPRAY, scene
from gltf_files import puppet, save_gltf

HOLDOUTS = {"a": {"shape": "plane", "rotation": [-90, 0, 0], "size": 50, "position": [0, -1, 0]},
            "b": {"shape": "plane", "position": [0, 0, -90]}}
FIRE = {"cells": 16, "start": -1, "size": [8, 12, 8], "wind": [3, 0, 0],
        "sources": {"a": {"position": [0, -2, 0], "shape": "sphere", "fuel": 1}}}


def case(name, base, changes, **fields):
    return (scene({**SPRAY, "gravity": [0, -9, 0], name: base}, **fields),
            {f"emitters.a.{name}.{field}": value for field, value in changes.items()})


CASES = [
    case("collide", True, {"on_hit": "kill", "bounce": 1, "friction": 1, "radius": 0,
                           "holdouts": ["b"], "enabled": False}, holdouts=HOLDOUTS),
    (scene({**SPRAY, "collide": True}, holdouts=HOLDOUTS), {"holdouts.a.solid": False}),
    case("ride", "fire", {"gas": "wind", "strength": 0.2, "lag": 50},
         gas={"fire": FIRE, "wind": {**FIRE, "wind": [-3, 0, 0]}}),
    case("shape", {"type": "mesh", "file": "puppet.glb"},
         {"node": "Post", "except": "Arm", "time_offset": 0.8}),
]


def write_files():
    save_gltf(*puppet(), name="puppet")
