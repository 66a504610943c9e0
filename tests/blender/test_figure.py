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


def on_cube(cube, frames=9):
    return stage({**STILL, "follow": "cube", "attach": True}, fps=24, duration=frames / 24,
                 camera=CAMERA, points={"cube": cube})


@pytest.mark.parametrize("fields", [{"file": "handle.fbx"}, {"file": "handle-midway.fbx"},
                                    {"file": "handle-unknown.fbx", "time_offset": 5 / 24}])
def test_an_action_with_a_key_before_the_shot_keeps_its_frames(fields):
    scene = on_cube({**fields, "node": "Cube"})
    wanted = light_frame(on_cube(json.loads(Path("cube.json").read_text())), 4)
    assert wanted.sum() > 1 and mismatch(light_frame(scene, 4), wanted) < 0.02
    is_guessed = fields["file"] == "handle.fbx"
    assert ("warning" in fulmen("check", write_scene(scene)).stderr) == is_guessed


@pytest.mark.parametrize("scene, words", [
    (on_cube({"file": "handle-unknown.fbx", "node": "Cube"}), "14 frames where the scene has 9"),
    (on_cube({"file": "handle.fbx", "node": "Cube"}), "exported on that frame, as is assumed"),
    (on_cube({"file": "handle.fbx", "node": "Cube"}, 6), "0.208333 if the file was exported"),
    ({**on_cube([0, 0, 0]), "holdouts": {"a": "handle-midway.fbx"}}, "begin on different frames")])
def test_an_action_whose_start_is_in_doubt_gets_a_warning(scene, words):
    assert words in fulmen("check", write_scene(scene)).stderr
