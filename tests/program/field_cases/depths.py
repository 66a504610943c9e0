"""Distortion and the depth pass."""
import numpy as np

from pictures import write_exr

from . import SPRAY, scene


def write_files():
    write_exr("near.exr", Z=np.full((48, 64), 10.0), other=1)
    write_exr("far.exr", Z=np.full((48, 64), 30.0))


CASES = [
    (scene({**SPRAY, "rate": 60, "speed": 9}, depth_pass="near.exr"), {
        "depth_pass.file": "far.exr", "depth_pass.channel": "other", "depth_pass.measure":
        "inverse", "depth_pass.scale": 2}),
    (scene({"rate": 12, "start": -1, "blend": "distort", "size": 20, "intensity": 3},
           plate="noise.png"), {"emitters.a.ripples": 0}), ]
