"""Lens flares, and sprites that turn about one axis."""
import numpy as np
import pytest
from pytest import approx

from harness import (STILL, centroid, depth_layer, light_frame, light_frames, mean_of_instants,
                     mismatch, misplaced, render, shrunk, stage, world_grid)

X, Y = world_grid()
LAMP = {**STILL, "position": [5, 3, 0], "size": 1, "intensity": 1e-4, "flare": 1e4}


def only(**fields):
    return {**LAMP, "flare": {"intensity": 1e4, "glare": 0, "streak": 0, "ghosts": 0, **fields}}


def test_the_glare_and_the_streak_have_their_sizes(draw):
    glare = draw(stage(only(glare=0.3)))[..., 0]
    assert centroid(glare) == approx([5, 3], abs=0.05)
    assert np.hypot(X - 5, Y - 3)[glare > 0].max() == approx(3, abs=0.15)
    streak = draw(stage(only(streak=0.4, angle=90, streak_color="lime")))
    assert [Y[streak[..., 1] > 0].min(), Y[streak[..., 1] > 0].max()] == approx([-1, 7], abs=0.15)
    assert abs(X[streak[..., 1] > 0] - 5).max() < 0.6 and streak[..., [0, 2, 3]].max() < 2e-4


def test_ghosts_lie_on_the_line_through_the_centre():
    lit = light_frame(stage(only(ghosts=12, ghost_size=0.05)))[..., 1] > 1e-3
    assert abs(3 * X - 5 * Y)[lit].max() / np.hypot(3, 5) < 0.6
    assert X[lit].min() < -4 and X[lit].max() > 2


def test_a_holdout_dims_all_of_it_and_cuts_none(draw):
    def behind(edge, z=0.5):
        wall = {"shape": "plane", "size": 20, "position": [edge - 10, 0, z]}
        camera = {"projection": "orthographic", "height": 20}
        return draw(stage({**LAMP, "size": 0.8}, holdouts={"wall": wall}, camera=camera))[..., 0]
    free = light_frame(stage(LAMP))[..., 0]
    for edge in 4.5, 4.85, 5, 5.1, 5.5:
        disc = np.maximum(1 - ((X - 5) ** 2 + (Y - 3) ** 2) / 0.16, 0) ** 2
        share = (disc * np.clip((X - edge) * 10 + 0.5, 0, 1)).sum() / disc.sum()
        assert behind(edge) == approx(free * share, abs=2e-4, rel=0.03)
    assert behind(9, z=-0.5) == approx(free, abs=2e-4)


def test_it_fades_as_it_leaves_the_frame_and_is_gone_behind_the_camera():
    leaving = {**only(ghosts=9), "position": {"keys": {0: [9.5, 0, 0], 1: [12.5, 0, 0]}},
               "attach": True}
    peaks = light_frames(stage(leaving), "1-11")[..., 1].max(axis=(1, 2))
    assert (np.diff(peaks) < 0.02 * peaks[0]).all()
    assert np.diff(peaks).min() > -0.25 * peaks[0] and peaks[-1] == 0
    assert not light_frame(stage({**LAMP, "position": [0, 0, 11]})).any()


def test_it_is_the_same_at_any_size_and_scale():
    frame = light_frame(stage(LAMP))
    assert mismatch(frame, shrunk(light_frame(stage(LAMP, size=[600, 600])), 3)) < 0.01
    far = stage({**LAMP, "position": [5e3, 3e3, 0], "size": 1e3},
                camera={"position": [0, 0, 1e4], "fov": 90})
    assert mismatch(frame, light_frame(far)) < 1e-3


def test_a_frame_is_the_mean_of_its_instants():
    dart = {**LAMP, "position": [-15, -10, 0], "direction": [3, 2.5, 0], "spread": 0, "speed": 45}
    scene = stage(dart, shutter=0.5,
                  holdouts={"post": {"shape": "plane", "size": [1, 30, 1], "position": [2, 0, 1]}})
    for number in 4, 6:
        assert misplaced(light_frame(scene, number), mean_of_instants(scene, number)) < 0.08


def test_it_has_no_depth():
    assert (depth_layer(stage(LAMP)) == depth_layer(stage({**LAMP, "flare": 0}))).all()


@pytest.mark.parametrize("fields, words", [({"mesh": "cube"}, "cannot go with a `mesh`"),
                                           ({"burst": 5000}, "lens flares at once")])
def test_mistakes(fields, words):
    assert words in render(stage({**LAMP, **fields}), "-o", "a.png", status=2).stderr


@pytest.mark.parametrize("eye, axis, area", [
    ([10, 0, 0], [0, 1, 0], 1), ([6, 8, 0], [0, 1, 0], 0.6), ([0, 6, 8], [0, 0, 1], 0.6),
    ([0, 6, 8], [1, 0, 0], 1)])
def test_an_upright_sprite_turns_about_its_axis_alone(draw, kernels, eye, axis, area):
    card = {**STILL, "sprite": "square", "size": [2, 8], "facing": "upright", "axis": axis}
    camera = {"projection": "orthographic", "height": 20, "position": eye}
    red = draw(stage(card, camera=camera))[..., 0]
    assert red.sum() == approx(1600 * area, rel=0.01)
    across = Y if axis[0] else X
    assert abs(across[red > 0.5]).max() == approx(0.95, abs=0.01)
