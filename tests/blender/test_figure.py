"""An animated export hides what Blender's own vertices hide, frame for frame."""
import json
from pathlib import Path

import pytest

from harness import STILL, fulmen, light_frame, mismatch, stage, write_scene

EXPORT_SCRIPT = "export_figure.py"
FILES = ["figure.glb", "figure.fbx", "one-take.fbx"]
CAMERA = {"position": [2, 1, 6], "fov": 55}


def hole(shape, frame):
    fog = {**STILL, "position": [-2, -1, -6], "size": 60, "sprite": "square"}
    return 1 - light_frame(stage(fog, fps=24, camera=CAMERA, holdouts={"a": shape}), frame)[..., 0]


@pytest.mark.parametrize("frame", [1, 4, 9])
@pytest.mark.parametrize("file", FILES)
def test_figure_is_where_blender_has_it(file, frame):
    wanted = hole(f"figure-{frame}.obj", 1)
    assert wanted.sum() > 1000
    assert mismatch(hole(file, frame), wanted) < 0.01


@pytest.mark.parametrize("file", FILES)
def test_point_follows_what_a_bone_carries(file):
    for frame, place in json.loads(Path("tip.json").read_text()).items():
        pictures = [light_frame(stage({**STILL, "follow": "tip", "attach": True}, fps=24,
                                      camera=CAMERA, points={"tip": tip}), frame)
                    for tip in ({"file": file, "node": "Torch"}, place)]
        assert mismatch(*pictures) < 0.02


@pytest.mark.parametrize("file", [*FILES, "renamed.fbx"])
def test_only_takes_that_leave_a_doubt_give_a_warning(file):
    result = fulmen("check", write_scene(stage(STILL, fps=24, holdouts={"a": file})))
    assert ("several takes" in result.stderr) == (file == "renamed.fbx")
