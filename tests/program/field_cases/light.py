"""Thrown light, caught light and shadows."""
from field_cases import SPRAY, scene

SMOKE = {**SPRAY, "blend": "over", "lit": True, "position": [0, 0, 3]}
SPARKS = {**SPRAY, "intensity": 20, "position": [3, 0, 3]}
WALL = {"shape": "plane", "size": 40}

CASES = [
    (scene(SMOKE, SPARKS, holdouts={"a": WALL}),
     {"emitters.b.flash": 1, "light.shadows": True, "holdouts.a.catch": True}),
    (scene(SMOKE, {**SPARKS, "flash": 1}, holdouts={"a": {**WALL, "catch": True}},
           light={"shadows": True}),
     {"light.density": 5, "light.forward": 1, "holdouts.a.catch_light": 3,
      "holdouts.a.catch_shadow": 0.2}),
    (scene(SMOKE, holdouts={"a": {"shape": "cube", "size": 3, "position": [-2, 4, 5]}},
           light={"shadows": True}),
     {"holdouts.a.shades": False}),
]
