"""Particles go with a gas."""
import numpy as np
from pytest import approx

from harness import SIDE, STILL, centroid, light_frame, light_frames, render, stage, world_grid
from probes import refusal

X, Y = world_grid()
FLAT = {"projection": "orthographic", "height": 20}
FIRE = {"cells": 24, "size": [8, 16, 8], "sources": {
    "logs": {"position": [0, -6, 0], "shape": {"type": "sphere", "radius": 1}, "fuel": 1}}}
EMBERS = {"rate": 100, "speed": 0, "lifetime": 9, "size": 0.3, "position": [0, -6, 0],
          "shape": {"type": "sphere", "radius": 0.6}, "ride": "fire"}


def shot(*emitters, **fire):
    return stage(*emitters, camera=FLAT, duration=2, gas={"fire": {**FIRE, **fire}})


def layer(scene, name, frame):
    render(scene, f"--frames={frame}", f"--layers={name}", "--depth=32", "-o", "{layer}.raw")
    return np.fromfile(f"{name}.raw", np.float32).reshape(SIDE, SIDE, 4)


def test_outside_the_gas_there_is_its_wind():
    ember = {**STILL, "position": [-9, 9, 0], "ride": {"gas": "fire", "strength": 0.5},
             "gravity": [0, -2, 0]}
    place = centroid(layer(shot(ember, wind=[3, 0, 0]), "a", 11)[..., 0])
    assert place == approx([-7.5, 8], abs=0.01)


def test_embers_go_up_with_the_fire():
    scene = shot({**EMBERS, "rate": 0, "burst": 300, "start": 0.5})
    early, late = (centroid(layer(scene, "a", frame)[..., 0])[1] for frame in (6, 20))
    smoke = layer(scene, "fire", 20)[..., 3]
    assert early == approx(-6, abs=0.1) and -4 < late < Y[smoke > 0.02].max()


def test_a_lone_frame_keeps_its_bytes():
    scene = {**shot({**EMBERS, "collide": True}), "shutter": 0.5,
             "holdouts": {"lid": {"shape": "cube", "position": [0, -3, 0], "size": [2, 0.3, 2]}}}
    assert np.array_equal(light_frame(scene, 15, "--threads=1"), light_frames(scene, "1-15")[-1])


def test_mistakes_are_named():
    assert "did you mean 'fire'" in refusal(shot({**EMBERS, "ride": "fier"}))
    assert "`reverse`" in refusal(shot({**EMBERS, "reverse": True}))
    fed = shot(EMBERS, {"parent": "a", "burst": 1}, sources={"sparks": {"emitter": "b", "fuel": 1}})
    assert "depends on its particles" in refusal(fed)
