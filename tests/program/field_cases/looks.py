"""Sweeps, strips, flares, and the shapes that come from paths and clouds."""
from pathlib import Path

import numpy as np
from PIL import Image

from field_cases import FADE, SPRAY, of_emitter, scene

SHEET = {"rate": 0, "burst": 150, "start": -0.3, "lifetime": 2, "size": 1,
         "shape": {"type": "box", "size": [16, 10, 0]}}
PATHS = {"wedge": {"points": [[0, 0, 0], [9, 0, 0], [0, 6, 0]], "closed": True},
         "rule": {"points": [[-8, -3, 0], [0, -3, 0]]}}
ALONG = {"type": "path", "along": "wedge"}


def strip_changes(block):
    changes = {"sprite": "wisps", "image": "stripes.png", "tile": 1, "scroll": 0.7, "twist": 200,
               "spin": 200, "width_along": FADE, "color_along": {0: "red", 1: "blue"},
               "opacity_along": {0: 0.2, 1: 1}}
    return {f"{block}.{field}": value for field, value in changes.items()}


def under(block, **changes):
    return {f"{block}.{field}": value for field, value in changes.items()}


CASES = [
    of_emitter({**SHEET, "sweep": {"ragged": 0.3}},
               under("sweep", duration=2, direction=[0, 1, 0], ragged=1, size=9, scatter=0.8)),
    of_emitter({**SHEET, "sweep": {"direction": "outward"}}, {"sweep.from": [6, 0, 0]}),
    of_emitter({**SHEET, "sweep": {"hold": 0.1}},
               under("sweep.hold", duration=1, color="red", intensity=0.2, opacity=0.1, size=0.5)),
    of_emitter({"trail": {"length": 1, "sprite": "plasma", "width": 2}}, strip_changes("trail")),
    of_emitter({"beam": {"to": [9, 0, 0], "sprite": "plasma", "twist": 100}},
               {**strip_changes("beam"), "beam.to": [0, 9, 0], "beam.from": [-9, 0, 0],
                "beam.segments": 1}),
    of_emitter({"flare": {"ghost_intensity": 5}},
               under("flare", intensity=3, glare=2, streak=0, streak_color="red", angle=45,
                     ghosts=2, ghost_size=0.6, ghost_intensity=0)),
    of_emitter({"facing": "upright", "sprite": "square"}, {"axis": [1, 1, 0]}),
    of_emitter({"shape": {"type": "image", "file": "stripes.png", "size": 9}},
               {"tint_by_shape": False}),
    (scene({**SPRAY, "shape": ALONG}, paths=PATHS),
     under("emitters.a.shape", along="rule", fill=True)),
    (scene(effects={"b": {"file": "spray.json", "copies": 3, "shape": ALONG}}, paths=PATHS),
     under("effects.b.shape", along="rule", fill=True)),
]


def write_files():
    stripes = np.full((8, 8, 3), 255, np.uint8)
    stripes[:, ::2, 1:] = 0
    Image.fromarray(stripes).save(Path("stripes.png"))
