"""Beams and trails with pictures, against the pictures that they should show."""
import numpy as np
import pytest
from PIL import Image
from pytest import approx

from harness import (STILL, decode_srgb, depth_layer, light_frame, mean_of_instants, mismatch,
                     misplaced, render, shrunk, stage, world_grid, write_scene)

X, Y = world_grid()
ENDS = {"from": [-8, 0, 0], "to": [8, 0, 0]}
INSIDE = (abs(X) < 7.9) & (abs(Y) < 0.9)
# Half a turn of radius 6 in a second.
CIRCLING = {**STILL, "size": 2, "shape": {"type": "ring", "radius": 6}, "rotation": [90, 0, 0],
            "orbit": {"speed": 180, "axis": [0, 0, 1]}}


def beam(particle=None, **fields):
    return {**STILL, "size": 2, **(particle or {}), "beam": {**ENDS, **fields}}


@pytest.fixture(autouse=True)
def pictures(scratch_folder):
    ramps = np.zeros((64, 256, 3), np.uint8)
    ramps[..., 0] = np.arange(256)
    ramps[:32, :, 1] = 255
    Image.fromarray(ramps).save("ramps.png")
    Image.fromarray(np.uint8(np.indices((16, 64)).sum(axis=0) // 8 % 2 * 255)).save("bars.png")


def test_a_band_is_an_exact_rectangle(draw, kernels):
    frame = draw(stage(beam({"color": [1, 0.5, 2]}, sprite="band")))
    assert frame == approx(((abs(X) < 8) & (abs(Y) < 1))[..., None] * [1, 0.5, 2, 0], abs=2e-3)


@pytest.mark.parametrize("fields, place", [
    ({}, (X + 8) / 16), ({"tile": 4}, (X + 8) / 4 % 1),
    ({"tile": 8, "scroll": 0.5}, ((X + 8) / 8 - 0.25) % 1)], ids=["stretched", "tiled", "scrolled"])
def test_the_picture_stands_upright_along_a_beam(draw, fields, place):
    frame = draw(stage(beam(image="ramps.png", **fields)), 6)
    assert frame[INSIDE][:, 0] == approx(decode_srgb(place[INSIDE]), abs=0.01)
    assert frame[INSIDE & (abs(Y) > 0.1)][:, 1] == approx(Y[INSIDE & (abs(Y) > 0.1)] > 0, abs=0.01)


def test_a_trail_ends_its_picture_at_the_particle(kernels):
    dart = {**STILL, "position": [-8, 0, 0], "direction": [1, 0, 0], "spread": 0, "speed": 20,
            "size": 0.001}
    for tile, length in (0, 8), (4, 4):
        trail = {"length": 0.4, "width": 2000, "style": "line", "image": "ramps.png", "tile": tile}
        frame = light_frame(stage({**dart, "trail": trail}), 7)
        behind = INSIDE & (abs(X) < 3.9)
        assert frame[behind][:, 0] == approx(decode_srgb((X[behind] - 4) / length % 1), abs=0.01)
        assert frame[abs(X) > 4.1].max() < 1e-3


def test_width_colour_and_twist_along_it(kernels):
    along = (X[0] + 8) / 16
    frame = light_frame(stage(beam(sprite="band", segments=128, twist=270, width_along={0: 1, 1: 3},
                                   color_along={0: [1, 0, 0], 1: [1, 1, 0]},
                                   opacity_along={0: 1, 1: 0.5})))
    light = 20 * (1 + 2 * along) * abs(np.cos(along * 1.5 * np.pi)) * (1 - along / 2)
    assert frame.sum(axis=0)[20:180, 0] == approx(light[20:180], abs=0.2)
    assert frame.sum(axis=0)[20:180, 1] == approx((light * along)[20:180], abs=0.2)


@pytest.mark.parametrize("blend", ["add", "over"])
def test_joints_have_no_gaps_and_no_doubled_light(draw, blend):
    trail = {"length": 1.5, "style": "line", "sprite": "band", "width": 2000, "segments": 23}
    veil = {**CIRCLING, "size": 0.001, "blend": blend, "opacity": 0.5, "trail": trail}
    frame = draw(stage(veil), 20)
    middle = frame[abs(np.hypot(X, Y) - 6) < 0.8][:, 0]
    assert middle.max() < 0.503 and (middle > 0.497).mean() == approx(0.75, abs=0.005)
    assert frame[..., 0].sum() == approx(0.5 * 20 * 60 * 1.5 * np.pi, rel=0.005)


def test_the_picture_keeps_its_pace_in_perspective():
    # From beside the camera into the distance; the middle of the picture is at z = 0.
    frame = light_frame(stage(beam(image="ramps.png", segments=3, to=[4, 0, -20],
                                   **{"from": [4, 0, 20]})))
    z = 10 - 40 / X[0, 120:]
    assert frame[100, 120:, 0] == approx(decode_srgb((20 - z) / 40), abs=0.01)


def test_a_beam_to_the_horizon_begins_sharply():
    frame = light_frame(stage(beam(sprite="band", to=[0, 0, -1e6])))
    assert frame[100, 19:80, 0] == approx([0] + [1] * 60, abs=0.02)


@pytest.mark.parametrize("emitter", [
    beam(image="bars.png", tile=8, scroll=4),
    beam(image="bars.png", to={"keys": {0: [8, -30, 0], 1: [8, 30, 0]}}),
    beam(sprite="wisps", twist=360, spin=1000),
    {**CIRCLING, "orbit": {"speed": 500, "axis": [0, 0, 1]},
     "trail": {"length": 0.3, "image": "bars.png", "tile": 10, "scroll": -1}},
    {**CIRCLING, "start": 0.48, "trail": {"length": 0.04, "sprite": "band"}}],
    ids=["scroll", "swing", "spin", "trail", "newborn"])
def test_a_frame_is_the_mean_of_its_instants(emitter):
    scene = stage(emitter, shutter=0.5)
    assert mismatch(shrunk(light_frame(scene, 6), 2), shrunk(mean_of_instants(scene, 6), 2)) < 0.07


def test_a_moving_camera_blurs_it():
    camera = {"position": {"keys": {0: [0, -20, 10], 1: [0, 20, 10]}}, "fov": 90,
              "look_at": {"keys": {0: [0, -20, 0], 1: [0, 20, 0]}}}
    scene = stage(beam(image="bars.png"), shutter=0.5, camera=camera)
    assert mismatch(light_frame(scene, 6), mean_of_instants(scene, 6)) < 0.05


@pytest.mark.parametrize("size", [3, 0.1])
def test_a_small_frame_is_a_large_one_shrunk(size):
    scene = stage(beam({"size": size}, image="bars.png", tile=3, to=[7, 5, -4], twist=200))
    large = light_frame({**scene, "size": [800, 800]})
    assert mismatch(light_frame(scene), shrunk(large, 4)) < 0.07


def test_defocus_spreads_it_and_keeps_its_light():
    scene = stage(beam({"size": 0.2}, sprite="band"))
    camera = {**scene["camera"], "aperture": 2, "focus_distance": 5}
    red = light_frame({**scene, "camera": camera})[..., 0]
    assert red.sum() == approx(320, rel=0.02)
    # A disc of radius 1 has a variance of a quarter along each axis.
    assert (red * Y ** 2).sum() / red.sum() == approx(0.25, rel=0.05)


def test_it_sorts_and_meets_holdouts(draw):
    slanting = beam({"blend": "over", "color": [1, 0, 0], "size": 1}, sprite="band",
                    to=[8, 0, -8], **{"from": [-8, 0, 8]})
    pane = {**STILL, "sprite": "square", "size": 30, "blend": "over", "color": [0, 1, 0]}
    flat = {"projection": "orthographic", "height": 20, "position": [0, 0, 20]}
    wall = {"wall": {"shape": "plane", "size": 30}}
    for hider in stage(slanting, pane), stage(slanting, holdouts=wall):
        row = draw({**hider, "camera": flat})[100, :, 0]
        assert row[22:97] == approx(1, abs=1e-3) and not row[106:].any()
    depths = depth_layer(stage(slanting, camera=flat))
    assert depths[100, 30:170] == approx(20 + X[0, 30:170], abs=0.02)


def test_a_beam_starts_at_its_particle_and_scales_with_its_effect():
    own = {**STILL, "size": 4, "position": [-16, 0, 0],
           "beam": {"to": "end", "image": "bars.png", "tile": 10}}
    write_scene(stage(own, points={"end": [16, 0, 0]}), "inner.json")
    placed = stage(effects={"one": {"file": "inner.json", "scale": 0.5}})
    assert misplaced(light_frame(placed), light_frame(stage(beam(image="bars.png", tile=5)))) < 1e-3


def test_a_sprites_image_stays_off_its_trail():
    dart = {**STILL, "speed": 8, "spread": 0, "trail": 1}
    plain = light_frame(stage(dart), 9)
    pictured = light_frame(stage({**dart, "image": "bars.png"}), 9)
    assert pictured[50:] == approx(plain[50:], abs=1e-4) and plain[50:].any()


@pytest.mark.parametrize("emitter, words", [
    ({**STILL, "beam": {"tile": 2}}, "a beam needs `to`"),
    (beam({"trail": 1}), "only applies without `beam`"),
    (beam(sprite="plasma", image="bars.png"), "only applies without `image`"),
    (beam(image="none.png"), "none.png")])
def test_mistakes(emitter, words):
    assert words in render(stage(emitter), "-o", "a.png", status=2).stderr
