"""Emitters of `blend: distort`."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import (PIXELS_PER_UNIT, SIDE, STILL, float_layer, fulmen, light_frame, light_frames,
                     mismatch, render, shrunk, stage, world_grid, write_scene)
from pictures import tool

FLAT = {"projection": "orthographic", "height": 20}
HAZE = {**STILL, "size": 16, "blend": "distort", "intensity": 2}
DOTS = {**STILL, "burst": 150, "size": 0.8, "shape": {"type": "box", "size": [12, 12, 0]}}


@pytest.fixture(autouse=True)
def plate(scratch_folder):
    rows, columns = np.indices((SIDE, SIDE))
    waves = [np.sin(columns / 2), np.sin(rows / 2), np.sin((rows + columns) / 5)]
    Image.fromarray((128 + 100 * np.dstack(waves)).astype("u1")).save("plate.png")


def bent(picture, offsets):
    """As a compositor bends it: each pixel shows the one that its offset points to."""
    rows, columns = np.indices(picture.shape[:2])
    x, y = np.clip(columns + offsets[..., 0], 0,
                   SIDE - 1.001), np.clip(rows - offsets[..., 1], 0, SIDE - 1.001)
    left, top = x.astype(int), y.astype(int)
    right, down = (x - left)[..., None], (y - top)[..., None]
    return ((picture[top, left] * (1 - right) + picture[top, left + 1] * right) * (1 - down) +
            (picture[top + 1, left] * (1 - right) + picture[top + 1, left + 1] * right) * down)


def test_a_lens_bends_outwards_by_its_profile(draw, kernels):
    offsets = float_layer(stage({**HAZE, "ripples": 0}), "distortion")
    x, y = (axis / 8 for axis in world_grid())
    amount = 2 * 0.08 * 8 * PIXELS_PER_UNIT * np.maximum(1 - x * x - y * y, 0) ** 2
    assert np.abs(offsets[..., :2] - np.dstack([amount * x, amount * y])).max() < 0.02
    assert not draw(stage(HAZE)).any()


@pytest.mark.parametrize("name", ["plate.png", "plate.exr"])
@pytest.mark.parametrize(
    "look", [{}, {"sprite": "ring"}, {"sprite": "smoke"}, {"size": 3, "trail": 0.5, "speed": 9}])
def test_the_plate_bends_as_the_layer_says(name, look, draw):
    tool("oiiotool plate.png -o plate.exr")
    scene, plain = stage({**HAZE, **look}, plate=name), light_frame(stage(plate=name))
    picture = draw(scene, 6)
    assert np.abs(picture - plain).max() > 0.05
    assert np.abs(picture - bent(plain, float_layer(scene, "distortion", 6))).max() < 0.006


@pytest.mark.parametrize("backdrop", [{"plate": "plate.png"}, {"background": "grey"}, {}])
def test_caught_light_bends_with_the_plate(backdrop):
    lamp = {**STILL, "position": [0, 0, 2], "size": 0.2, "intensity": 3000, "flash": 1}
    holdouts = {"wall": {"shape": "plane", "size": 40, "position": [0, 0, -2], "catch": True},
                "box": {"shape": "cube", "position": [1.5, 1, 0], "size": 1}}
    scene = stage(lamp, HAZE, holdouts=holdouts, **backdrop)
    under = light_frame(stage(**backdrop)) * float_layer(scene, "shadow")
    under += float_layer(scene, "light")
    wanted = bent(under, float_layer(scene, "distortion")) + float_layer(scene, "effect")
    light = float_layer(scene, "light")
    assert np.abs(bent(light, float_layer(scene, "distortion")) - light).max() > 0.02
    assert np.abs(light_frame(scene) - wanted)[..., :3].max() < 0.002


@pytest.mark.parametrize("look",
                         [{}, {"blend": "over"}, {"mesh": "cube", "blend": "opaque"}, {"order": 2}])
def test_only_what_is_behind_it_bends(look, draw):
    offsets = float_layer(stage({**DOTS, "burst": 0}, HAZE, camera=FLAT), "distortion")
    for z in (-3, 3):
        dots = {**DOTS, **look, "position": [0, 0, z]}
        plain = draw(stage(dots, camera=FLAT))
        assert mismatch(bent(plain, offsets), plain) > 0.1
        wanted = bent(plain, offsets) if z < 0 else plain
        assert mismatch(draw(stage(dots, HAZE, camera=FLAT)), wanted) < 0.002


def test_what_is_in_front_leaves_no_hole_in_what_bends(draw):
    wall = {
        **STILL, "sprite": "square", "size": 30, "blend": "opaque", "color": "red", "position":
        [0, 0, -3]}
    dots = {**DOTS, "sprite": "disc", "blend": "opaque", "color": "blue", "position": [0, 0, 3]}
    assert np.abs(
        draw(stage(wall, dots, HAZE, camera=FLAT)) -
        draw(stage(wall, dots, camera=FLAT))).max() < 0.01


@pytest.mark.parametrize(
    "cover",
    [{"holdouts": {"wall": {"shape": "cube", "position": [-10, 0, 2], "size": [20, 30, 1]}}}, {
        "matte": "left.png"}])
def test_the_set_hides_it(cover, draw):
    Image.fromarray(np.tile(np.arange(SIDE) < SIDE // 2, (SIDE, 1))).save("left.png")
    change = np.abs(
        draw(stage(HAZE, camera=FLAT, plate="plate.png", **cover)) - draw(stage(plate="plate.png")))
    assert change[:, :SIDE // 2].max() == 0 and change[:, SIDE // 2:].max() > 0.1


def test_a_small_frame_bends_as_a_large_one_does():
    scene = stage({**HAZE, "burst": 5, "speed": 3, "size": 10}, shutter=0.5)
    large = shrunk(float_layer({**scene, "size": [2 * SIDE] * 2}, "distortion", 4), 2)
    assert mismatch(large[..., :2] / 2, float_layer(scene, "distortion", 4)[..., :2]) < 0.05


def test_haze_shimmers_and_any_frame_stands_alone():
    scene = stage(HAZE, {**DOTS, "speed": 3}, plate="plate.png", shutter=0.5,
                  holdouts={"ball": {"shape": "sphere", "size": 4}})
    frames = light_frames(scene, "1-5")
    assert (frames[3] == light_frame(scene, 4, "--threads=1")).all()
    first, later = (float_layer(stage(HAZE), "distortion", number)[..., :2] for number in (1, 3))
    assert np.abs(first - later).max() > 1


def test_the_layers_add_up_to_the_bent_effect():
    scene = stage(HAZE, {**DOTS, "position": [0, 0, -2]},
                  {**DOTS, "position": [0, 0, 2], "blend": "over"})
    render(scene, "--frames=1", "--layers=all", "--depth=32", "-o", "{layer}.raw")
    layers = {path.stem: np.fromfile(path, np.float32) for path in Path().glob("*.raw")}
    assert set(layers) == {"full", "b", "c", "glow", "depth", "distortion"}
    assert mismatch(layers["b"] + layers["c"], layers["full"]) < 0.01


@pytest.mark.parametrize("fields, words", [({"mesh": "cube"}, "use a sprite"),
                                           ({"lit": True}, "gives no light"),
                                           ({"flash": 1}, "gives no light"),
                                           ({"blend": "add", "ripples": 2}, "blend: distort")])
def test_what_cannot_distort_is_refused(fields, words):
    assert words in fulmen("check", write_scene(stage({**HAZE, **fields})), status=2).stderr


def test_a_plate_of_another_size_bends_alike():
    tool("oiiotool plate.png --resize 120x120 -o small.png")
    scene, plain = stage(HAZE, plate="small.png"), light_frame(stage(plate="small.png"))
    wanted = bent(plain, float_layer(scene, "distortion"))
    assert mismatch(light_frame(scene), wanted) < mismatch(plain, wanted) / 3
