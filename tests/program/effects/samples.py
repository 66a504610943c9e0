"""Small scenes that between them have every sort of element, and a way to place them."""
import json
import zlib

import numpy as np

from harness import STILL, stage, write_scene

SPRAY = {"rate": 40, "lifetime": 0.8, "speed": {"min": 2, "max": 6}, "spread": 50, "size": 0.6,
         "position": [1, 0.5, 0], "color": [1, 0.4, 0.1]}
FALLING = {**SPRAY, "gravity": [0, -25, 0], "floor": {"position": [0, -1, 0], "bounce": 0.6}}
TUMBLING = {"angle": {"min": [0, 0, 0], "max": [360, 360, 360]}, "spin": [90, 200, 0]}
BOLT = {"from": [-2, 4, 0], "to": [2, -3, 1], "width": 0.3, "color": [0.2, 0.4, 1], "duration": 2}
STRIKE = {**BOLT, "start": 0.2, "duration": 1, "strokes": 3, "afterglow": 0.5, "intensity": 2,
          "flicker": 0}

SAMPLES = {
    "air": stage({**SPRAY, "wind": [3, 0, 1], "drag": 1, "orbit": 90, "polynomial": [1, 1, 0],
                  "turbulence": {"strength": 1, "size": 2}, "facing": "velocity", "stretch": 0.2}),
    "floor": stage({**FALLING, "color": "white", "temperature": 2500, "trail": 0.2}),
    "forces": stage({**SPRAY, "forces": {
        "pull": {"type": "attractor", "position": [-3, 0, 0], "strength": 30, "radius": 3},
        "whirl": {"type": "vortex", "strength": 10}, "air": {"type": "curl", "size": 2}}}),
    "meshes": stage({**SPRAY, **TUMBLING, "rate": 12, "mesh": "cube", "blend": "opaque",
                     "size": [0.6, 1, 1.6]}),
    "cards": stage({**SPRAY, **TUMBLING, "rate": 12, "mesh": "plane", "blend": "over",
                    "size": 1.5, "shape": {"type": "disc", "radius": 2}}),
    "children": stage({**FALLING, "rate": 10},
                      {**SPRAY, "parent": "a", "trigger": "bounce", "rate": 0, "burst": 3},
                      {**SPRAY, "parent": "a", "trigger": "life", "inherit_velocity": 0.5}),
    "strike": stage({**FALLING, "parent": "hit", "rate": 0, "burst": 20},
                    lightning={"hit": STRIKE}),
    "arc": stage(lightning={"arc": {**BOLT, "type": "arc", "flicker": 0}}),
    "ribbon": stage(lightning={"band": {**BOLT, "type": "ribbon"}}),
    "flash": stage({**STILL, "position": [3, 0, 0], "size": 5, "lit": True, "sprite": "smoke"},
                   {**STILL, "position": [-3, 0, 0], "size": 3, "lit": True, "mesh": "sphere"},
                   lightning={"hit": {**STRIKE, "width": 0.02, "flash": 30}},
                   light={"color": "black", "ambient": "black"}),
}
SAMPLES = {name: {**scene, "shutter": 0.5, "duration": 2} for name, scene in SAMPLES.items()}


def effect(scene, **fields):
    """Saves a scene, and gives the entry that places it."""
    name = f"{zlib.crc32(json.dumps(scene).encode())}.json"
    return {"file": write_scene(scene, name), **fields}


def placed(scene, **fields):
    """The scene's own picture, with its elements moved into an effect named `e`."""
    outer = {name: value for name, value in scene.items()
             if name not in ("emitters", "lightning", "effects", "loop", "time", "time_scale")}
    return {**outer, "effects": {"e": effect(scene, **fields)}}


def keys(*pairs, **fields):
    return {"keys": dict(pairs), **fields}


def turned(degrees, vector):
    """About X, then Y, then Z."""
    vector = np.array(vector, float)
    for axis, angle in enumerate(np.radians(degrees)):
        a, b = (axis + 1) % 3, (axis + 2) % 3
        vector[[a, b]] = (vector[a] * np.cos(angle) - vector[b] * np.sin(angle),
                          vector[a] * np.sin(angle) + vector[b] * np.cos(angle))
    return vector
