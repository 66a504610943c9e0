"""The shadow that the set casts on `lit` particles and on gas."""
import numpy as np
import pytest

from gltf_files import ARM_FACES, posed_puppet, puppet, save_gltf
from harness import (STAGE, STILL, fulmen, light_frame, light_frames, mismatch, stage,
                     world_grid, write_scene)
from light_scenes import FLAT, MIST, SCREEN, SPECKS, brightness, lamp, sun

X, Y = world_grid()
LEVEL = [-90, 0, 0]
# It is above the picture. Under the sun below, its shadow is where |x + y / 2 - 4| < 3.
ROOF = {"shape": "plane", "rotation": LEVEL, "size": [6, 40, 1], "position": [-2, 12, 0]}
SLANTING = [-1, 2, 0]
FROM_SHAFT = np.abs(X + Y / 2 - 4) - 3


def shot(*emitters, towards=SLANTING, **fields):
    """The particles cast no shadows of their own."""
    return stage(*emitters, **{"camera": FLAT, "light": sun(towards, density=0),
                               "holdouts": {"roof": ROOF}, **fields})


def sunlit(scene, number=1, *arguments, faintest=0.02):
    """The share of the sun that the set leaves to each pixel; not a number where there is none."""
    open_set = {name: {**holdout, "shades": False} for name, holdout in scene["holdouts"].items()}
    shaded, plain = (light_frame(each, number, *arguments)[..., 0]
                     for each in (scene, {**scene, "holdouts": open_set}))
    return shaded / np.where(plain > faintest * plain.max(), plain, np.nan)


def assert_shadow(shares, outside, blur):
    """`outside` is how far each pixel is from the shadow, and below 0 within it."""
    assert np.nanmax(shares[outside < -blur]) < 0.01
    assert np.nanmin(shares[outside > blur]) > 0.99
    assert np.nanmean(shares[np.abs(outside) < blur]) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("specks", [
    {}, {"burst": 30000, "size": 0.2}, {"blend": "add"}, {"mesh": "cube", "size": 0.2},
    {"burst": 3000, "size": 0.1, "start": -1, "speed": 0.3, "trail": 1, "blend": "add"}])
def test_a_roof_casts_a_shaft_of_shade_through_particles(specks):
    assert_shadow(sunlit(shot({**SPECKS, **specks}, towards=[-1, 2, 0.3])), FROM_SHAFT, 0.6)


@pytest.mark.parametrize("rasteriser", ["tiles", "quads"])
@pytest.mark.parametrize("screen", [SCREEN, {**STILL, "sprite": "square", "facing": "world",
                                             "size": 40, "lit": True}])
def test_a_surface_shows_a_smooth_round_shadow_of_a_ball(screen, rasteriser):
    ball = {"shape": "sphere", "size": 8, "position": [-30, 0, 30]}
    shares = sunlit(shot(screen, towards=[-1, 0, 1], holdouts={"ball": ball}), 1,
                    "--rasteriser", rasteriser)
    assert_shadow(shares, np.hypot(X / np.sqrt(2), Y) - 4, 0.3)
    assert (1 - shares).sum() / 100 == pytest.approx(np.pi * 16 * np.sqrt(2), rel=0.02)


def test_a_straight_edge_has_no_steps():
    scene = shot(SCREEN, towards=[-1, 2, 0.5], size=[200, 1000],
                 holdouts={"roof": {**ROOF, "size": [60, 40, 1], "position": [-36, 12, 0]}})
    # The edge runs through the middle, two rows down for each column.
    edges = (1 - sunlit(scene)[400:600]).sum(axis=1) - np.arange(200) / 2
    assert np.ptp(edges) < 1.5


@pytest.mark.parametrize("cells", [32, 64])
def test_a_roof_casts_a_shaft_of_shade_through_gas(cells):
    assert_shadow(sunlit(shot(gas={"mist": {**MIST, "cells": cells}})), FROM_SHAFT, 48 / cells)


@pytest.mark.parametrize("contents, blur", [({"gas": {"mist": MIST}}, 1.2),
                                            ({"emitters": {"a": SPECKS}}, 0.7)])
def test_a_placed_effect_is_shaded_where_it_stands(contents, blur):
    effect = {"file": write_scene(contents, "inner.json"), "position": [3, -1, 0], "scale": 1.2,
              "rotation": [0, 0, 70]}
    assert_shadow(sunlit(shot(effects={"placed": effect})), FROM_SHAFT, blur)


def test_nothing_changes_without_shadows_and_ambient_light_stays():
    plain = shot(SPECKS, gas={"mist": MIST}, light={"direction": SLANTING})
    assert np.nanmin(sunlit(plain)) == 1
    dim = shot(SPECKS, light=sun(SLANTING, density=0, ambient=[0.25] * 3))
    assert np.nanmean(sunlit(dim)[FROM_SHAFT < -1]) == pytest.approx(0.2, abs=1e-3)


@pytest.mark.parametrize("width", [30, 1e6])
@pytest.mark.parametrize("towards", [[0, 1, 0], [1, 1, 0.3], [-1, 0.06, 0.2]])
def test_what_lies_on_the_ground_stays_lit(towards, width):
    flat = {"shape": {"type": "box", "size": [12, 0, 12]}}
    scene = shot({**SPECKS, **flat, "burst": 500, "size": 0.1},
                 {**SPECKS, **flat, "burst": 9, "size": 3, "sprite": "soft"},
                 {**SCREEN, "size": 4, "angle": LEVEL},
                 towards=towards, camera={"position": [0, 6, 12], "fov": 60},
                 holdouts={"ground": {"shape": "plane", "rotation": LEVEL, "size": width}})
    assert np.nanmin(sunlit(scene)) > 0.999


def test_gas_on_the_ground_stays_lit():
    ground = {"shape": "plane", "rotation": LEVEL, "size": 1e4, "position": [0, -3.1, 0]}
    scene = shot(gas={"mist": MIST}, camera={"position": [0, 6, 18]}, holdouts={"ground": ground})
    # Where the ground cuts the gas to a sliver, a little of what it hides shows.
    assert np.nanmin(sunlit(scene, faintest=0.5)) > 0.95


@pytest.mark.parametrize("contents", [
    {"gas": {"mist": MIST}},
    {"emitters": {"a": {**SPECKS, "size": 0.05, "position": [0, 0.03, 0],
                        "shape": {"type": "box", "size": [8, 0, 8]}}}}])
def test_no_light_leaks_through_a_thin_sheet(contents):
    sheet = {**ROOF, "size": 100, "position": [0, 0.1, 0]}
    scene = shot(towards=[1, 1, 0], camera={"position": [0, -5, 12]}, holdouts={"sheet": sheet},
                 **contents)
    assert np.nanmax(sunlit(scene, faintest=0.5)) < 0.05


def test_a_far_wall_casts_as_sharp_a_shadow_beside_a_huge_ground():
    holdouts = {"roof": {**ROOF, "position": [-5002, 10012, 0]},
                "ground": {"shape": "plane", "rotation": LEVEL, "size": 1e6,
                           "position": [0, -11, 0]}}
    far_away = {**SPECKS, "burst": 100, "position": [0, 0, -3000]}
    scene = shot(SPECKS, {**far_away, "opacity": 1e-4}, holdouts=holdouts, camera=STAGE["camera"])
    assert_shadow(sunlit(scene), FROM_SHAFT, 0.6)


@pytest.mark.parametrize("mover", ["puff", "roof"])
def test_a_puff_darkens_evenly_as_an_edge_crosses_it(mover):
    def path(name, first, last):
        return {"keys": {0: first, 1: last}} if mover == name else first
    puff = {**STILL, "size": 4, "lit": True, "attach": True,
            "position": path("puff", [-2, 0, 0], [4, 0, 0])}
    roof = {**ROOF, "position": path("roof", [-2, 12, 0], [-8, 12, 0])}
    scene = shot(puff, holdouts={"roof": roof}, fps=40, size=[40, 40])
    light = light_frames(scene, "1-40")[..., 0].sum(axis=(1, 2))
    light /= light[0]
    assert light[20] == pytest.approx(0.5, abs=0.06) and light[-1] < 1e-4
    assert np.diff(light).max() < 0.01 and np.diff(light).min() > -0.13


def test_a_speck_keeps_its_light_as_the_camera_nears_and_others_come():
    speck = {**STILL, "sprite": "disc", "size": 2, "lit": True, "position": [1.3, 0, 0]}
    others = {**SPECKS, "burst": 0, "rate": 20, "opacity": 1e-6, "speed": 20}
    camera = {"position": {"keys": {0: [1.3, 0, 200], 1: [1.3, 0, 10]}}, "look_at": [1.3, 0, 0],
              "fov": {"keys": {0: 4, 1: 30}}}
    middles = light_frames(shot(speck, others, camera=camera, fps=20), "1-20")[:, 100, 100, 0]
    assert 0.1 < middles.min() and np.ptp(middles) < 0.04


@pytest.mark.parametrize("node", ["Arm", "Cart"])
def test_a_holdout_that_bends_or_is_carried_casts_its_shadow_as_it_stands(node):
    save_gltf(*puppet())
    holdout = {"shape": "shot.glb", "node": node, "position": [0, 0, 200]}
    shares = sunlit(shot(SCREEN, towards=[0, 0, 1], holdouts={"puppet": holdout}), 7)
    covered = np.zeros(X.shape, bool)
    for corners in posed_puppet(0.6)[node][np.array(ARM_FACES)]:
        sides = np.array([(b[0] - a[0]) * (Y - a[1]) - (b[1] - a[1]) * (X - a[0])
                          for a, b in zip(corners, np.roll(corners, 1, axis=0))])
        covered |= (sides > 0).all(axis=0) | (sides < 0).all(axis=0)
    assert mismatch(1 - shares, covered) < 0.25
    assert (1 - shares).sum() == pytest.approx(covered.sum(), rel=0.06)


NIGHT = {"color": "black", "ambient": "black", "shadows": True, "density": 0}
FOGS = pytest.mark.parametrize("fog", [
    {"gas": {"mist": {**MIST, "cells": 128}}},
    {"emitters": {"fog": {**SPECKS, "shape": {"type": "box", "size": [16, 16, 2]}}}}],
    ids=["gas", "particles"])


def past_set(fog, lights, holdout, **fields):
    """The share of thrown light that a holdout leaves to each pixel."""
    emitters = {**fog.get("emitters", {}), **lights.get("emitters", {})}
    scene = stage(**{"camera": FLAT, "light": NIGHT, **fog, **lights, "emitters": emitters,
                     **fields})
    plain = light_frame(scene)[..., 0]
    shaded = light_frame({**scene, "holdouts": {"a": holdout}})[..., 0]
    return shaded / np.where(plain > 1e-3, plain, np.nan)


@FOGS
@pytest.mark.parametrize("lights", [
    {"emitters": {"lamp": lamp([-15, 0, 0], 100)}},
    {"lightning": {"bolt": {"type": "arc", "from": [-15, 0, -1], "to": [-15, 0, 1], "start": -1,
                            "duration": 9, "flash": 300}}}], ids=["lamp", "bolt"])
def test_a_wall_keeps_thrown_light_from_what_is_behind_it(lights, fog):
    # Its top is level with the light. Thrown light takes no notice of `shades`.
    wall = {"shape": "plane", "rotation": [0, 90, 0], "size": 40, "position": [-11, -20, 0],
            "shades": False}
    shares = past_set(fog, lights, wall)
    assert np.nanmean(shares[Y < -3]) < 0.02 and np.nanmean(shares[Y > 3]) > 0.98


@FOGS
def test_each_lamp_has_its_own_shadow(fog):
    lamps = {"red": lamp([-15, 0, 0], 100, color="red"),
             "blue": lamp([15, 0, 0], 100, color="blue")}
    wall = {"shape": "plane", "rotation": [0, 90, 0], "size": 40}
    scene = stage(**{**fog, "emitters": {**fog.get("emitters", {}), **lamps}}, camera=FLAT,
                  light=NIGHT, holdouts={"wall": wall})
    picture = light_frame(scene)
    left, right = (picture[side].mean(axis=0) for side in (X < -1.5, X > 1.5))
    assert left[2] < 0.01 * left[0] and right[0] < 0.01 * right[2]


def test_thrown_light_reaches_what_lies_on_the_ground():
    specks = {**SPECKS, "size": 0.1, "position": [0, 0.06, 0],
              "shape": {"type": "box", "size": [12, 0, 12]}}
    cloud = {**SPECKS, "burst": 3000, "lit": False, "color": "black", "opacity": 1e-3,
             "shape": {"type": "box", "size": 12}}
    shares = past_set({"emitters": {"specks": specks, "cloud": cloud}},
                      {"emitters": {"lamp": lamp([-20, 8, 0], 400)}},
                      {"shape": "plane", "rotation": LEVEL, "size": 100},
                      camera={"position": [0, 8, 16]})
    assert np.nanmean(shares) == pytest.approx(1, abs=0.03)


def busy_shot(scale=1, shift=0):
    def place(*point):
        return [scale * value + shift for value in point]
    roof = {**ROOF, "size": [6 * scale, 40 * scale, 1],
            "position": {"keys": {0: place(-2, 12, 0), 1: place(-6, 12, 0)}}}
    contents = {"gas": {"mist": {**MIST, "cells": 24}},
                "emitters": {"a": {**SPECKS, "burst": 300, "size": 1.5, "speed": 2},
                             "b": lamp([-2, 13, 0], 50)}}
    effect = {"file": write_scene(contents, "inner.json"), "position": place(0, 0, 0),
              "scale": scale}
    camera = {"position": {"keys": {0: place(0, 0, 20), 1: place(5, 0, 16)}},
              "look_at": place(0, 0, 0), "fov": 60}
    return shot(effects={"placed": effect}, holdouts={"roof": roof}, camera=camera, shutter=0.5,
                size=[80, 80])


def test_a_lone_frame_has_the_bytes_that_it_has_in_a_sequence():
    in_sequence = light_frames(busy_shot(), "1-5", "--threads=2")[4]
    assert np.array_equal(light_frame(busy_shot(), 5, "--threads=1"), in_sequence)


@pytest.mark.parametrize("scale, shift", [(1e-3, 0), (700, 0), (1, 2000)])
def test_scale_and_place_change_nothing(scale, shift):
    assert mismatch(light_frame(busy_shot(scale, shift), 3), light_frame(busy_shot(), 3)) < 0.003


@pytest.mark.parametrize("room, warns", [({}, True), ({"shades": False}, False),
                                         ({"size": 5, "position": [0, 8, 0]}, False)])
def test_a_closed_room_is_dark_with_a_warning_unless_it_does_not_shade(room, warns):
    scene = shot(SPECKS, camera=STAGE["camera"],
                 holdouts={"room": {"shape": "cube", "size": 50, **room}})
    said = fulmen("render", write_scene(scene), "--frames=1", "-o", "frame.png").stderr
    assert ("holdout 'room' keeps the sun" in said and "shades: false" in said) == warns
    assert (brightness(scene).max() == 0) == warns
