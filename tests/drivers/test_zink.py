"""A second OpenGL driver, zink on Vulkan's software device, draws the same pictures."""
import os
from pathlib import Path

import numpy as np
import pytest

from harness import ROOT, fulmen, mismatch

LAVAPIPE = ":".join(map(str, Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")))
ZINK = {**os.environ, "GALLIUM_DRIVER": "zink", "LIBGL_ALWAYS_SOFTWARE": "1",
        "VK_ICD_FILENAMES": LAVAPIPE}
IN_A_SHOT = ["--set", "shutter=0.5", "--set", "camera.roll={keys: {0: 0, 1: 20}}", "--set",
             "holdouts={ground: {shape: plane, rotation: [-90, 0, 0], size: 90,"
             " position: [0, -1, 0]}}"]


def frame(preset, *options, **settings):
    result = fulmen("render", preset, "--size=160x96", "--frames=19", "--quiet", "-o", "-",
                    "--format=raw", "--depth=32", *options, text=False, **settings)
    return np.frombuffer(result.stdout, np.float32).astype(float)


def test_zink_is_the_driver_in_use():
    assert "zink" in fulmen("devices", env=ZINK).stdout


@pytest.mark.parametrize("rasteriser", ["tiles", "quads"])
@pytest.mark.parametrize("preset", sorted(ROOT.glob("scenes/*.yaml")), ids=lambda path: path.stem)
def test_presets_agree(preset, rasteriser):
    assert mismatch(frame(preset, "--rasteriser", rasteriser, env=ZINK), frame(preset)) < 0.002


@pytest.mark.parametrize("rasteriser", ["tiles", "quads"])
@pytest.mark.parametrize("name", ["explosion", "tesla", "confetti"])
def test_shots_agree(name, rasteriser):
    preset = ROOT / f"scenes/{name}.yaml"
    on_zink = frame(preset, *IN_A_SHOT, "--rasteriser", rasteriser, env=ZINK)
    assert mismatch(on_zink, frame(preset, *IN_A_SHOT)) < 0.002
