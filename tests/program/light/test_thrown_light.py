"""The light that emitters throw."""
import numpy as np
import pytest

from harness import (PIXELS_PER_UNIT, STILL, light_frame, light_frames, mismatch, stage, world_grid,
                     write_scene)
from light_scenes import FLAT, NIGHT, SCREEN, caught, lamp, layers, on_wall, point_light

X, Y = world_grid()


def test_a_lamp_lights_a_card_by_the_cosine_over_the_squared_distance():
    scene = stage(lamp([-3, 1, 2], 5), SCREEN, camera=FLAT, light=NIGHT)
    shown = layers(scene, "b")[0][..., 0]
    assert shown == pytest.approx(5 * point_light([-3, 1, 2], X, Y), rel=0.02)


@pytest.mark.parametrize("rasteriser", ["tiles", "quads"])
def test_a_lamp_lights_a_mesh(rasteriser):
    slab = {**STILL, "mesh": "cube", "size": [30, 30, 2], "position": [0, 0, -1], "lit": True}
    scene = stage(lamp([2, 0, 3], 4), slab, camera=FLAT, light=NIGHT)
    shown = layers(scene, "b", 1, "--rasteriser", rasteriser)[0][..., 0]
    assert shown == pytest.approx(4 * point_light([2, 0, 3], X, Y), rel=0.02)


def test_a_lamp_out_of_view_lights_smoke_by_the_inverse_square():
    def gain(distance, **fields):
        puff = {**STILL, "sprite": "disc", "size": 4, "lit": True}
        scene = stage(lamp([distance, 0, 0], 900, **fields), puff, camera=FLAT, light=NIGHT)
        return light_frame(scene)[100, 100, 0]
    assert [gain(30), gain(60), gain(30, flash=0.5), gain(30, flash=0)] == pytest.approx(
        [1, 0.25, 0.5, 0], rel=0.01)


FLYING = {"burst": 1, "lifetime": 1, "speed": 6, "direction": [1, 0, 0], "spread": 0, "size": 1}
LOOKS = {
    "soft": {**STILL, "size": 3, "color": [1, 0.5, 0.1], "opacity": 0.5},
    "square": {**STILL, "size": [3, 1], "sprite": "square"},
    "picture": {**STILL, "size": 4, "sprite": "star"},
    "over life": {**FLYING, "size_over_life": {0: 1, 1: 4}, "intensity_over_life": {0: 3, 1: 0},
                  "temperature": 2000},
    "within the shutter": {**FLYING, "start": 0.29, "lifetime": 0.02, "size": 3,
                           "intensity_over_life": {0: 10, 0.2: 1, 1: 0}},
    "stretched": {**FLYING, "facing": "velocity", "stretch": 0.5},
    "ribbon": {**FLYING, "size": 0.2, "trail": {"length": 0.25, "width": 4}},
    "line": {**FLYING, "size": 0.2, "trail": {"length": 0.25, "width": 3, "style": "line"}},
    "strip": {**FLYING, "size": 0.2, "trail": {"length": 0.25, "width": 4, "sprite": "band"}},
    "beam": {**STILL, "beam": {"to": [5, 3, 0], "width_along": {0: 1, 1: 0.2}}},
    "ball": {**STILL, "mesh": "sphere", "size": 3, "blend": "opaque"},
    "held": {"burst": 200, "size": 0.2, "shape": {"type": "box", "size": [8, 8, 0]}, "speed": 0,
             "sweep": {"duration": 0.6, "hold": {"duration": 0, "size": 0.1}}},
    "shader": {"burst": 20000, "lifetime": 1, "size": {"min": 0.01, "max": 0.1}, "speed": 3},
}


def thrown_and_shown(scene):
    """The power on a far wall, and what a ball of the light in the picture would give."""
    wall = {"shape": "plane", "size": 100, "position": [0, 0, -200], "catch": True}
    light, effect = layers({**scene, "holdouts": {"wall": wall}, "shutter": 0.5}, "light,effect", 4)
    return (light[100, 100, :3] / 0.18 * 200 ** 2,
            effect[..., :3].sum(axis=(0, 1)) / PIXELS_PER_UNIT ** 2 / np.pi)


@pytest.mark.parametrize("look", LOOKS)
def test_it_is_the_light_that_the_particles_show(look):
    thrown, shown = thrown_and_shown(stage({**LOOKS[look], "flash": 1}, camera=FLAT))
    assert shown.max() > 0.01 and thrown == pytest.approx(shown, rel=0.06, abs=1e-3)


@pytest.mark.parametrize("count, size", [(5, 2), (300, 2), (20000, 0.5)])
def test_particles_that_cover_hide_each_others_light(count, size):
    ball = {**STILL, "burst": count, "size": size, "blend": "over", "flash": 1,
            "shape": {"type": "sphere", "radius": 3}}
    thrown, shown = thrown_and_shown(stage(ball, camera=FLAT))
    assert thrown == pytest.approx(shown, rel=0.2)


def test_a_placed_effect_throws_its_own_hue_and_intensity():
    inner = write_scene({"emitters": {"a": {**LOOKS["soft"], "flash": 1}}}, "inner.json")
    placed = {"file": inner, "hue": 140, "intensity": 3, "scale": 0.5, "position": [2, 0, 0]}
    thrown, shown = thrown_and_shown(stage(camera=FLAT, effects={"one": placed}))
    assert thrown == pytest.approx(shown, rel=0.02)


def swarm(count, position, power, radius, **fields):
    return lamp(position, power / count, 0.01, burst=count,
                shape={"type": "sphere", "radius": radius}, **fields)


def test_torches_far_apart_stay_where_they_are():
    places = [[-8, 0, 1], [-3, 0, 1], [2, 0, 1], [8, 5, 1], [8, -5, 1]]
    powers = [1, 0.02, 1, 0.3, 3]
    light = caught(on_wall(*(swarm(3000, *pair, 0.15) for pair in zip(places, powers))))[..., 0]
    wanted = sum(power * point_light(place, X, Y) for place, power in zip(places, powers))
    assert light == pytest.approx(wanted, rel=0.06)


def test_a_bright_arc_keeps_its_place_among_faint_sparks():
    sparks = swarm(100000, [0, 0, 6], 1, 4)
    arc = caught(on_wall(sparks, lamp([1, 1, 0.7], 2))) - caught(on_wall(sparks))
    assert mismatch(arc[..., 0], 2 * point_light([1, 1, 0.7], X, Y)) < 0.04


def test_a_swarm_shines_as_its_particles_do():
    ring = {**swarm(20000, [0, 0, 3], 1, 1), "shape": {"type": "ring", "radius": 6, "thickness": 0},
            "rotation": [90, 0, 0]}
    turns = np.linspace(0, 2 * np.pi, 90, endpoint=False)
    wanted = np.mean([point_light([6 * np.cos(a), 6 * np.sin(a), 3], X, Y) for a in turns], axis=0)
    assert mismatch(caught(on_wall(ring))[..., 0], wanted) < 0.06


@pytest.mark.parametrize("count", [24, 2000])
def test_the_light_of_moving_sparks_never_jumps(count):
    """A jump would stay as large when the frames are closer together."""
    sparks = {**swarm(count, [0, 0, 7], 10, 2), "speed": {"min": 1, "max": 4}, "sprite": "soft",
              "color": {"pick": ["red", "white"]}, "drag": 1}
    screen = {**SCREEN, "blend": "over", "order": 1}

    def changes(start, seconds):
        scene = stage(sparks, screen, camera=FLAT, light=NIGHT, size=[24, 24], fps=100, duration=2,
                      time={"keys": {0: start, 1: start + seconds}})
        frames = light_frames(scene, "1-101")[..., 1]
        return np.abs(np.diff(frames, axis=0)).max(axis=(1, 2)) / frames.max()
    coarse = changes(0, 1)
    assert 0 < coarse.max() < 0.04
    assert changes(coarse.argmax() / 100, 0.01).max() < coarse.max() / 10
