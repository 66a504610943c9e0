"""The layers `motion` and `normal`, against formulas."""
import json
from pathlib import Path

import numpy as np
import pytest

from harness import (PIXELS_PER_UNIT, SIDE, STILL, float_layer, fulmen, light_frame, read_png,
                     render, stage, world_grid)
from pictures import tool

MIDDLE = SIDE // 2
FLAT = {"projection": "orthographic", "height": 20}
# It passes the origin in frame 5, at one unit a frame.
DART = {
    **STILL, "position": [-3.2, -2.4, 0], "direction": [4, 3, 0], "spread": 0, "speed": 10, "size":
    3}
DART_MOTION = np.array([0.8, 0.6]) * PIXELS_PER_UNIT
FIGURES = {
    "glow": {},
    "disc": {"sprite": "disc", "blend": "over"},
    "smoke": {"sprite": "smoke", "blend": "over"},
    "square": {"sprite": "square", "blend": "opaque"},
    "star": {"sprite": "star", "color": "red"},
    "box": {"mesh": "cube", "blend": "opaque", "size": 0.3},
    "cube": {"mesh": "cube", "blend": "opaque"},
    "glass": {"mesh": "sphere", "blend": "over", "opacity": 0.5, "lit": True},
    "trail": {"trail": 0.3},
    "strip": {"trail": {"length": 0.3, "sprite": "band"}}, }


@pytest.fixture(params=["tiles", "quads"])
def layer(request):
    return lambda scene, name, number=1: float_layer(scene, name, number, "--rasteriser", request.
                                                     param)


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("shutter", [0, 0.5])
def test_every_figure_gives_its_motion_in_pixels_a_frame(figure, shutter, layer):
    scene = stage({**DART, **FIGURES[figure]}, camera=FLAT, shutter=shutter)
    motion = layer(scene, "motion", 5)
    shown = light_frame(scene, 5).max(axis=2) > 0.02
    assert shown.sum() >= 8
    assert np.abs(motion[shown, :2] - DART_MOTION).max() < 0.05
    assert (motion[shown, 3] == 1).all() and not motion[0, -1].any()


def test_shaders_give_the_same_motion(kernels):
    motion = float_layer(stage({**DART, "sprite": "smoke", "trail": 0.2}), "motion", 5)
    assert motion[MIDDLE, MIDDLE, :2] == pytest.approx(DART_MOTION, abs=0.05)


@pytest.mark.parametrize("look", [{"sprite": "square"}, {"mesh": "cube", "blend": "opaque"}])
def test_motion_holds_spin_and_growth(look, layer):
    scene = stage(
        {
            **STILL, **look, "size": 8, "lifetime": 1, "spin": [0, 0, 90], "size_over_life": {
                0: 0.5, 1: 1.5}}, camera=FLAT)
    x, y = (axis * PIXELS_PER_UNIT for axis in world_grid())
    turn, growth = np.radians(9), 0.1
    wanted = np.dstack([growth * x - turn * y, growth * y + turn * x])
    inside = np.hypot(x, y) < 35
    assert np.abs(layer(scene, "motion", 6)[inside, :2] - wanted[inside]).max() < 0.1


@pytest.mark.parametrize(
    "look", [{"sprite": "square"}, {"mesh": "cube", "size": [8, 8, 0.01], "blend": "opaque"}])
@pytest.mark.parametrize("shutter", [0, 0.5])
def test_motion_holds_the_cameras(look, shutter, layer):
    camera = {"fov": 90, "position": {"keys": {0: [-1, 0, 12], 1: [1, 0, 8]}},
              "look_at": {"keys": {0: [-1, 0, 0], 1: [1, 0, 0]}}}
    x, y = (axis * PIXELS_PER_UNIT for axis in world_grid())
    wanted = np.dstack([0.04 * x - 0.2 * PIXELS_PER_UNIT, 0.04 * y])
    inside = np.hypot(x, y) < 30
    motion = layer(stage({**STILL, "size": 8, **look}, camera=camera, shutter=shutter), "motion", 6)
    assert np.abs(motion[inside, :2] - wanted[inside]).max() < 0.1


@pytest.mark.parametrize("scale, number", [(0.5, 9), (0, 1), (-1, 5)])
def test_motion_follows_the_clock(scale, number):
    dart = DART if scale > 0 else {**DART, "start": -0.4 if scale == 0 else -0.8}
    motion = float_layer(stage(dart, time_scale=scale, shutter=0.5), "motion", number)
    assert motion[MIDDLE, MIDDLE] == pytest.approx([*(scale * DART_MOTION), 0, 1], abs=0.05)


def test_what_is_born_at_time_0_has_its_whole_motion():
    motion = float_layer(stage({**DART, "position": [0, 0, 0]}, shutter=0.5), "motion")
    assert motion[MIDDLE, MIDDLE, :2] == pytest.approx(DART_MOTION, abs=0.05)


def test_a_bolt_moves_with_its_effect():
    Path("arc.json").write_text(json.dumps({"lightning": {"arc": {
        "type": "arc", "from": [0, 4, 0], "to": [0, -4, 0], "width": 0.3}}}))
    scene = stage(camera=FLAT, effects={"e": {"file": "arc.json", "attach": True,
                                              "position": {"keys": {0: [-4, 0, 0], 1: [6, 0, 0]}}}})
    motion = float_layer(scene, "motion", 5)
    assert np.median(motion[motion[..., 3] > 0, 0]) == pytest.approx(PIXELS_PER_UNIT, abs=1)


def test_the_nearer_cover_decides_and_a_holdout_hides(layer):
    wall = {
        **STILL, "sprite": "square", "blend": "opaque", "size": [20, 20, 1], "position":
        [-10, 0, 1]}
    scene = stage({**DART, "sprite": "disc", "blend": "over", "size": 8}, wall, camera=FLAT,
                  holdouts={"lid": {"shape": "cube", "position": [0, 7, 5], "size": [30, 10, 1]}})
    motion = layer(scene, "motion", 5)
    assert motion[MIDDLE, MIDDLE + 10] == pytest.approx([*DART_MOTION, 0, 1], abs=0.05)
    assert list(motion[MIDDLE, MIDDLE - 10]) == [0, 0, 0, 1]
    assert not motion[MIDDLE - 30, MIDDLE + 10].any()


def test_asking_for_motion_leaves_the_picture_alone():
    scene = stage({**DART, "burst": 30, "spread": 90, "sprite": "smoke", "blend": "over"})
    render(scene, "--frames=3-5", "--depth=32", "--layers=motion,normal", "-o", "{layer}.#.raw")
    assert (np.fromfile("full.5.raw", np.float32) == light_frame(scene, 5).ravel()).all()
    assert (np.fromfile("motion.5.raw", np.float32) == float_layer(scene, "motion",
                                                                   5).ravel()).all()


@pytest.mark.parametrize("look", [{"sprite": "disc"}, {"sprite": "square", "angle": 30},
                                  {"mesh": "sphere", "blend": "opaque", "lit": True}])
def test_a_sprite_has_the_normals_of_a_ball(look, layer):
    normal = layer(stage({**STILL, "size": 12, **look}, camera=FLAT), "normal")
    x, y = (axis / 6 for axis in world_grid())
    inside = np.hypot(x, y) < 0.9
    wanted = np.dstack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))])
    assert np.abs(normal[inside, :3] - wanted[inside]).max() < 0.04
    assert list(normal[0, 0]) == [0, 0, 1, 0]


@pytest.mark.parametrize("look",
                         [{"mesh": "plane"}, {"mesh": "cube"}, {"mesh": "cube", "size": 0.35}])
def test_a_face_has_its_own_normal(look, layer):
    scene = stage({**STILL, "size": 6, "blend": "opaque", "angle": [0, 20, 0], **look}, camera=FLAT)
    turn = np.radians(20)
    assert layer(scene, "normal")[MIDDLE, MIDDLE, :3] == pytest.approx(
        [np.sin(turn), 0, np.cos(turn)], abs=0.01)


def test_the_normals_of_smoke_say_how_the_sun_shades_it():
    puff = {**STILL, "size": 14, "sprite": "smoke", "blend": "over", "lit": True, "angle": 50}
    normal = float_layer(stage(puff), "normal")
    for axis, direction in enumerate(np.eye(3)[:2]):
        lit, other = (light_frame(stage(puff, light={"direction": list(side * direction)}))
                      for side in (1, -1))
        thick = lit[..., 3] > 0.5
        assert np.corrcoef((lit - other)[thick, 0], normal[thick, axis])[0, 1] > 0.9


def levels_of(path):
    rows = tool(f"oiiotool --no-autopremult --dumpdata {path}").decode().splitlines()[1:]
    return np.array([row.split(":")[1].split()[:4] for row in rows],
                    dtype=float).reshape(SIDE, SIDE, 4)


def test_a_png_holds_motion_as_a_share_of_the_picture():
    render(stage(DART), "--frames=5", "--layers=motion,normal", "-o", "{layer}.png")
    motion = (levels_of("motion.png") / 65535 - 0.5) * SIDE
    assert motion[MIDDLE, MIDDLE, :2] == pytest.approx(DART_MOTION, abs=0.02)
    assert motion[0, 0, :2] == pytest.approx(0, abs=0.01)
    assert list(read_png("normal.png")[0, 0] * 255) == [128, 128, 255, 255]


@pytest.mark.parametrize("name", ["{layer}.#.jpg", "{layer}.mov"])
def test_coarse_formats_refuse_motion(name):
    assert "needs an EXR or PNG" in render(stage(DART), "--layers=motion", "-o", name,
                                           status=2).stderr


def test_a_sheet_moves_each_cell_to_the_next():
    arguments = ["--frames=1-7x2", "--layers=motion,normal", "--sheet", "{layer}.png"]
    render(stage(DART, camera=FLAT), *arguments)
    reach = json.loads(Path("motion.json").read_text())["meta"]["vectorRange"]
    description = json.loads(Path("full.json").read_text())
    assert description["meta"]["frameRate"] == 5
    assert [cell["duration"] for cell in description["frames"].values()] == [200] * 4
    sheet = read_png("motion.png")
    # Beyond the outline too.
    assert np.abs((2 * sheet[..., :2] - 1) * reach * SIDE - 2 * DART_MOTION).max() < 0.15
    assert sheet[..., 0].max() == 1 and (sheet[..., 3] == 1).all()
    assert "vectorRange" not in Path("normal.json").read_text()
    fulmen("verify", "scene.json", *arguments)


def test_an_element_keeps_the_name_of_a_layer():
    render({**stage(), "emitters": {"motion": STILL}}, "--frames=1", "--layers=all", "-o",
           "{layer}.png")
    assert (read_png("motion.png") == read_png("full.png")).all()
    assert not Path("normal.png").exists()
