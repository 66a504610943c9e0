"""What fulmen says about data that would not do what its user meant."""
from pathlib import Path

import pytest

from harness import STILL, centroid, fulmen, light_frame, stage, write_scene
from probes import refusal

WIGGLE = {"wiggle": 0.5}
TRACK = {"file": "track.csv", "columns": ["x", "y"]}


def warnings(scene):
    return fulmen("check", write_scene(scene)).stderr


@pytest.mark.parametrize("fields, name, advice", [
    ({"intensity": WIGGLE}, "intensity", "`lifetime: forever`"),
    ({"position": WIGGLE}, "position", "`attach: true`"),
    ({"speed": WIGGLE, "lifetime": "forever", "attach": True}, "speed", "it, keep emitting"),
    ({"shape": {"type": "disc", "radius": WIGGLE}}, "shape.radius", "`rate`"),
    ({"size": WIGGLE, "every": 0.1, "repeats": 1}, "size", "`lifetime: forever`"),
])
def test_data_on_a_single_burst_gets_a_warning(fields, name, advice):
    said = warnings(stage({**STILL, **fields}))
    assert f"warning: '{name}' is read at birth" in said and advice in said


@pytest.mark.parametrize("fields", [
    {"intensity": {"keys": {0: 1, 1: 2}}},
    {"intensity": WIGGLE, "lifetime": "forever"},
    {"follow": WIGGLE, "attach": True},
    {"beam": {"to": WIGGLE}},
    {"forces": {"f": {"type": "attractor", "position": WIGGLE}}},
    {"size": WIGGLE, "rate": 5},
    {"size": WIGGLE, "every": 0.1},
    {"size": WIGGLE, "duration": 0.1, "loop": True},
    {"size": WIGGLE, "shape": "box", "sweep": 1},
])
def test_data_that_is_followed_gets_none(fields):
    assert warnings(stage({**STILL, **fields})) == ""
