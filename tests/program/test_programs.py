"""Which shaders a scene compiles, and that particles are the same with and without them."""
import os
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pytest

from harness import ROOT, STILL, fulmen, mismatch, render, stage

SPARKS = {"rate": 300, "speed": {"min": 2, "max": 6}, "size": 0.3, "gravity": [0, -3, 0],
          "drag": 0.5, "turbulence": 1, "trail": 0.1, "color": "#ff8040", "blend": "over"}


def programs(scene, *arguments):
    folder = mkdtemp(dir=".")
    render(scene, "--frames=6", "-o", "f.png", *arguments,
           env={**os.environ, "FULMEN_DUMP_SHADERS": folder})
    return {path.name for path in Path(folder).iterdir()}


def kinds(names):
    return {name.split("-", 1)[1] for name in names}


def test_only_a_large_emitter_has_a_shader():
    assert "particles.comp" not in kinds(programs(stage(SPARKS)))
    assert "particles.comp" in kinds(programs(stage({**STILL, "burst": 50000, "size": 0.01})))


@pytest.mark.parametrize("rate", [300, 30000])
def test_changing_numbers_compiles_nothing(rate):
    scene = stage({**SPARKS, "rate": rate}, shutter=0.5, bloom={"strength": 1},
                  lightning={"arc": {"type": "arc"}})
    changes = ["seed=5", "shutter=0.4", "exposure=1", "bloom.radius=0.2", "bloom.threshold=0.5",
               "camera.fov=80", "emitters.a.drag=0.7", "emitters.a.color=[0, 1, 0]",
               "emitters.a.speed.max=7", "emitters.a.trail=0.12", "lightning.arc.width=0.1"]
    assert programs(scene, *(f"--set={change}" for change in changes)) <= programs(scene)


def frames(preset, kernels):
    result = fulmen("render", preset, "--size=160x90", "--frames=7,19", "--quiet", "-o", "-",
                    "--format=raw", "--depth=32", "--threads=1", text=False,
                    env={**os.environ, "FULMEN_KERNELS": kernels})
    return np.frombuffer(result.stdout, np.float32).astype(float)


@pytest.mark.parametrize("preset", sorted(ROOT.glob("scenes/*.yaml")), ids=lambda path: path.stem)
def test_native_kernels_agree_with_shaders(preset):
    native = frames(preset, "native")
    assert np.ptp(native) > 0
    assert mismatch(native, frames(preset, "gl")) < 0.002
