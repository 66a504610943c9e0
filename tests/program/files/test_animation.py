"""Holdouts and points play glTF files, and are held to poses that are worked out here."""
from pathlib import Path

import numpy as np
import pytest

from gltf_files import ARM, ARM_FACES, on_cart, posed_puppet, puppet, save_gltf
from harness import (STILL, centroid, fulmen, light_frame, light_frames, mean_of_instants,
                     mismatch, shrunk, stage, write_scene)

FOG = {**STILL, "position": [0, 0, -40], "size": 120, "sprite": "square"}
WALL = {**STILL, "position": [0, 0, -30], "size": 45, "mesh": "cube", "blend": "opaque"}
RASTERISERS = ["--rasteriser=tiles", "--rasteriser=quads"]
TIP = {"file": "shot.glb", "node": "Tip"}


@pytest.fixture(autouse=True)
def shot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_gltf(*puppet())


def posed(time, *names):
    """An OBJ file of the puppet at a time."""
    parts = posed_puppet(time)
    lines = []
    for index, name in enumerate(names or parts):
        lines += ["v %f %f %f" % tuple(point) for point in parts[name]]
        lines += ["f %d %d %d" % tuple(np.add(face, 1 + index * len(ARM))) for face in ARM_FACES]
    Path("posed.obj").write_text("\n".join(lines) + "\n")
    return "posed.obj"


def behind(holdout, emitter=FOG, **fields):
    return stage(emitter, holdouts={"a": holdout}, **fields)


def hole(scene, frame=1, *arguments):
    alpha = 1 - light_frame(scene, frame, *arguments)[..., 0]
    assert alpha.sum() > 100
    return alpha


def complaint(scene, status=2):
    result = fulmen("check", write_scene(scene), status=status)
    return result.stderr + result.stdout


@pytest.mark.parametrize("rasteriser", RASTERISERS)
@pytest.mark.parametrize("emitter", [FOG, WALL], ids=["sprite", "mesh"])
def test_nodes_skins_and_morphs_play(rasteriser, emitter):
    for frame, time in (1, 0), (7, 0.6), (20, 1):
        assert mismatch(hole(behind("shot.glb", emitter), frame, rasteriser),
                        hole(behind(posed(time), emitter), 1, rasteriser)) < 0.005


@pytest.mark.parametrize("node, name", [("Arm", "Arm"), ("Cart", "Cart"), (5, "Post")])
def test_node_takes_one_part_which_the_holdout_places(node, name):
    place = {"position": [1, -1, 0], "rotation": 20, "size": [0.9, 1.2, 1]}
    assert mismatch(hole(behind({"shape": "shot.glb", "node": node, **place}), 5),
                    hole(behind({"shape": posed(0.4, name), **place}))) < 0.005


@pytest.mark.parametrize("left_out, kept", [("Arm", ["Cart", "Post"]), (["Cart", 5], ["Arm"])])
def test_except_leaves_parts_out(left_out, kept):
    assert mismatch(hole(behind({"shape": "shot.glb", "except": left_out}), 5),
                    hole(behind(posed(0.4, *kept)))) < 0.005


def test_another_except_makes_frames_stale():
    fulmen("render", write_scene(behind({"shape": "shot.glb", "except": "Arm"})), "--frames=1",
           "-o", "a.png")
    for left_out, status in ("Arm", 0), ("Post", 1):
        fulmen("verify", "scene.json", "--frames=1", "-o", "a.png",
               f"--set=holdouts.a.except={left_out}", status=status)


@pytest.mark.parametrize("rasteriser", RASTERISERS)
@pytest.mark.parametrize("node", ["Arm", "Cart"])
def test_blur_is_the_mean_of_the_instants(rasteriser, node):
    scene = behind({"shape": "shot.glb", "node": node}, fps=2, shutter=0.5)
    wanted = shrunk(1 - mean_of_instants(scene, 2)[..., :1], 4)

    def miss(shutter):
        return mismatch(shrunk(hole({**scene, "shutter": shutter}, 2, rasteriser), 4), wanted)
    assert miss(0.5) < 0.04 and miss(0) > 0.12


@pytest.mark.parametrize("rasteriser", RASTERISERS)
@pytest.mark.parametrize("shutter", [0, 0.5])
def test_a_frame_is_the_same_alone(rasteriser, shutter):
    scene = behind({"shape": "shot.glb", "node": "Arm"}, fps=3, duration=2, shutter=shutter)
    frames = light_frames(scene, "1-6", rasteriser, "--threads=1")
    assert not np.array_equal(frames[1], frames[2])
    for frame in 3, 4, 6:
        assert np.array_equal(frames[frame - 1], light_frame(scene, frame, rasteriser))


@pytest.mark.parametrize("generator, fields, time", [
    ("a test", {}, 0.3),
    ("Blender", {}, 0.4),
    ("Blender", {"first_frame": 1001}, 0.3),
    ("Blender", {"camera": {"file": "./shot.glb", "time_offset": 0.5}}, 0.8),
    ("a test", {"time_scale": 0.5}, 0.3),
])
def test_holdouts_and_points_share_the_files_clock(generator, fields, time):
    save_gltf(*puppet(generator))
    frame = fields.get("first_frame", 1) + 3
    assert mismatch(hole(behind("shot.glb", **fields), frame), hole(behind(posed(time)))) < 0.005
    rider = stage({**STILL, "follow": "tip", "attach": True}, points={"tip": TIP}, **fields)
    x, y, z = on_cart([2, 1, 0], time)
    assert centroid(light_frame(rider, frame)[..., 0]) == pytest.approx(
        np.array([x, y]) * 10 / (10 - z), abs=0.05)


def test_own_time_offset_comes_first():
    scene = behind({"shape": "shot.glb", "time_offset": 0.2},
                   camera={"file": "shot.glb", "time_offset": 0.5})
    assert mismatch(hole(scene), hole(behind(posed(0.2)))) < 0.005


@pytest.mark.parametrize("frame", [3, 6, 7, 10])
def test_rotation_follows_a_node_past_a_quarter_turn(frame):
    follower = {"shape": posed(0, "Post"), "size": 0.5, "position": {**TIP, "offset": [0, 3, 0]},
                "rotation": TIP}
    time = (frame - 1) / 10
    plain = {**follower, "position": on_cart([2, 4, 0], time).tolist(),
             "rotation": [0, 170 * time, 0]}
    blurred = {"shutter": 0.02}
    pictures = [1 - light_frame(behind(holdout, **blurred), frame)[..., 0]
                for holdout in (follower, plain)]
    assert pictures[1].sum() > 3 and mismatch(*pictures) < 0.1


def test_guides_show_the_pose():
    def guides(shape):
        fulmen("preview", write_scene(behind(shape, {**STILL, "size": 0})), "--guides",
               "--frames=7", "--cells=1", "-o", "guides.png")
        return Path("guides.png").read_bytes()
    assert guides({"shape": "shot.glb", "node": "Arm"}) != guides(
        {"shape": "shot.glb", "node": "Arm", "time_offset": -0.6})


@pytest.mark.parametrize("fields, words", [
    ({"holdouts": {"a": {"shape": "shot.glb", "node": "Leg"}}}, "'Arm', 'Shoulder', 'Elbow'"),
    ({"holdouts": {"a": {"shape": "shot.glb", "node": "Tip"}}}, "no triangles in or under"),
    ({"holdouts": {"a": {"shape": "shot.glb", "except": ["Arm", "Leg"]}}}, "no node 'Leg'"),
    ({"holdouts": {"a": {"shape": "shot.glb", "except": [["Arm"]]}}}, "a list of them"),
    ({"holdouts": {"a": {"shape": "shot.glb", "node": 5, "except": 5}}}, "no triangles are left"),
    ({"holdouts": {"a": {"shape": "cube", "node": "Tip"}}}, "glTF or FBX"),
    ({"points": {"a": {**TIP, "node": "Top"}}}, "no node 'Top'"),
    ({"points": {"a": {**TIP, "file": "gone.glb"}}}, "cannot open"),
    ({"points": {"a": {**TIP, "file": "shot.obj"}}}, "must end in"),
    ({"exposure": TIP}, "only a position or a rotation"),
])
def test_mistakes_are_located(fields, words):
    message = complaint(stage(FOG, **fields))
    assert words in message and "scene.json:" in message


def test_what_stands_still_says_so():
    assert "stands still" not in complaint(behind("shot.glb"), 0)
    assert "none of the scene's frames" in complaint(
        behind({"shape": "shot.glb", "time_offset": 9}), 0)
    assert "stands still" not in complaint(
        behind({"shape": "shot.glb", "node": "Post", "time_offset": 9}), 0)
    assert "stands still here" in complaint(
        stage({**STILL, "mesh": "shot.glb"}), 0)
    document, data = puppet()
    document["animations"][0]["samplers"][1]["interpolation"] = "WOBBLY"
    save_gltf(document, data)
    assert "stands still, because" in complaint(behind("shot.glb"), 0)
