"""Nested maps in an effect's `set` do what dotted paths do."""
import numpy as np
import pytest

from harness import light_frame, stage
from samples import FALLING, SPRAY, effect

KEYS = {"keys": {0: 1, 1: 3}}


def shot(changes):
    inner = stage({**FALLING, "shape": "sphere"}, {**SPRAY, "position": "tip"},
                  points={"tip": [-4, 0, 0], "other": [0, 0, 0]},
                  effects={"deep": effect(stage(SPRAY, SPRAY), set={"emitters.b.size": 2})})
    return stage(effects={"e": effect(inner, set=changes)})


@pytest.mark.parametrize("nested, dotted", [
    ({"emitters": {"a": {"rate": 9}}}, {"emitters.a.rate": 9}),
    ({"emitters.a": {"floor": {"bounce": 0.1}, "shape": {"radius": 3}}},
     {"emitters.a.floor.bounce": 0.1, "emitters.a.shape.radius": 3}),
    ({"emitters": {"a": {"speed": KEYS}, "b": None, "c": SPRAY}},
     {"emitters.a.speed": KEYS, "emitters.b": None, "emitters.c": SPRAY}),
    ({"points": {"tip": [4, 4, 0]}}, {"points.tip": [4, 4, 0]}),
    ({"effects": {"deep": {"scale": 2, "emitters": {"a": {"rate": 9}}}}},
     {"effects.deep.scale": 2, "effects.deep.emitters.a.rate": 9}),
    ({"effects": {"deep": {"set": {"emitters.a.rate": 9}}}}, {"effects.deep.emitters.a.rate": 9})])
def test_nested_maps_merge(nested, dotted):
    picture = light_frame(shot(nested), 6)
    assert np.array_equal(picture, light_frame(shot(dotted), 6))
    assert not np.array_equal(picture, light_frame(shot({}), 6))


@pytest.mark.parametrize("path", ["emitters.a", "effects.deep.emitters.a"])
def test_the_command_line_replaces(path):
    picture = light_frame(shot({}), 6, "--set", f"effects.e.{path}={{rate: 9}}")
    assert np.array_equal(picture, light_frame(shot({path: {}, f"{path}.rate": 9}), 6))
    assert not np.array_equal(picture, light_frame(shot({path: {"rate": 9}}), 6))
