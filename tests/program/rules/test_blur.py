"""Motion blur against the mean of many instants, and depth of field against the thin lens."""
import numpy as np
import pytest
from pytest import approx

from harness import PIXELS_PER_UNIT, SIDE, STILL, centroid, light_frame, stage, world_grid

X, Y = world_grid()
DART = {**STILL, "start": -0.1, "position": [-3, -4, 0], "direction": [3, 4, 0], "spread": 0,
        "speed": 50}
LOOKS = {
    "soft": {},
    "speck": {"size": 0.02},
    "disc": {"sprite": "disc"},
    "square": {"sprite": "square", "size": 2},
    "oval": {"size": [3, 1]},
    "star": {"sprite": "star", "size": 3},
    "cube": {"mesh": "cube", "blend": "opaque", "size": 2},
    "glass": {"mesh": "cube", "blend": "over", "size": 2, "opacity": 0.5},
}
FLAT = {"projection": "orthographic", "height": 20}


def moments(red):
    middle = centroid(red)
    x, y = X - middle[0], Y - middle[1]
    return np.array([(term * red).sum() for term in (x * x, y * y, x * y)]) / red.sum()


@pytest.mark.parametrize("rasteriser", ["tiles", "quads"])
@pytest.mark.parametrize("look", LOOKS)
def test_streak_keeps_its_light_and_is_smooth(look, rasteriser):
    sharp, blurred = (light_frame(stage({**DART, **LOOKS[look]}, shutter=shutter, camera=FLAT), 1,
                                  "--rasteriser", rasteriser)[..., 0] for shutter in (0, 1))
    assert blurred.sum() == approx(sharp.sum(), rel=0.02)
    assert centroid(blurred) == approx(centroid(sharp), abs=0.02)
    assert moments(blurred) - moments(sharp) == approx(np.array([9, 16, 12]) / 12, rel=0.06)
    on_axis = blurred[SIDE // 2 - 4 * np.arange(-2, 3), SIDE // 2 + 3 * np.arange(-2, 3)]
    assert on_axis.min() > 0.85 * on_axis.max()


@pytest.mark.parametrize("degrees", [180, 720])
def test_streak_follows_a_curve(degrees):
    rim = {"type": "disc", "radius": 6, "surface": True}
    spark = {**STILL, "start": -1, "size": 0.4, "shape": rim, "rotation": [90, 0, 0],
             "orbit": {"speed": 10 * degrees, "axis": [0, 0, 1]}}
    sharp, blurred = (light_frame(stage(spark, shutter=shutter))[..., 0] for shutter in (0, 1))
    assert blurred[abs(np.hypot(X, Y) - 6) < 0.35].sum() == approx(sharp.sum(), rel=0.02)
    assert np.hypot(*centroid(blurred)) == approx(12 / np.pi if degrees == 180 else 0, abs=0.05)


@pytest.mark.parametrize("look", ["soft", "cube"])
def test_camera_motion_blurs(look):
    def red(shutter):
        track = {"keys": {-1: [-40, 0, 10], 1: [40, 0, 10]}}
        aim = {"keys": {-1: [-40, 0, 0], 1: [40, 0, 0]}}
        scene = stage({**STILL, **LOOKS[look], "start": -1}, shutter=shutter,
                      camera={**FLAT, "position": track, "look_at": aim})
        return light_frame(scene)[..., 0]
    assert moments(red(1)) - moments(red(0)) == approx([16 / 12, 0, 0], abs=0.03)


@pytest.mark.parametrize("look", ["soft", "cube"])
def test_life_shorter_than_the_shutter_gives_its_share(look):
    flash = {**STILL, **LOOKS[look], "lifetime": 0.025, "start": 0.1}
    whole, part = (light_frame(stage(flash, shutter=shutter), 2)[..., 0].sum()
                   for shutter in (0, 1))
    assert part == approx(whole / 4, rel=0.03)


@pytest.mark.parametrize("look", LOOKS)
def test_defocus_spreads_by_the_circle_of_confusion(look):
    def red(focus):
        camera = {"position": [0, 0, 100], "fov": 2 * np.degrees(np.arctan(0.1)), "aperture": 1.5,
                  "focus_distance": focus}
        return light_frame(stage({**STILL, **LOOKS[look]}, camera=camera))[..., 0]
    sharp, blurred = red(100), red(50)
    radius = 0.75
    assert blurred.sum() == approx(sharp.sum(), rel=0.02)
    assert (moments(blurred) - moments(sharp))[:2] == approx([radius ** 2 / 4] * 2, rel=0.25)


def test_point_out_of_focus_is_an_even_disc():
    camera = {"position": [0, 0, 10], "fov": 90, "aperture": 4, "focus_distance": 5}
    red = light_frame(stage({**STILL, "size": 0.1, "sprite": "disc"}, camera=camera))[..., 0]
    assert red[np.hypot(X, Y) < 1.8] == approx((0.05 / 2) ** 2, rel=0.01)
    assert (red > red.max() / 2).sum() == approx(np.pi * (2 * PIXELS_PER_UNIT) ** 2, rel=0.03)


def test_camera_cut_does_not_smear():
    def picture(position):
        camera = {"position": position, "fov": 90}
        return light_frame(stage({**STILL, "position": [3, 0, 3]}, shutter=1, camera=camera), 6)
    cut = {"keys": {0: [0, 0, 10], 0.5: [6, 0, 10]}, "ease": "hold"}
    assert picture(cut) == approx(picture([6, 0, 10]), abs=1e-3)
