"""The camera may stand inside an effect, and what is out of view gives nothing."""
import numpy as np
import pytest
from pytest import approx

from harness import STILL, light_frame, light_frames, mean_of_instants, misplaced, stage

PASSING = {**STILL, "start": -0.1, "direction": [0, 0, 1], "spread": 0, "speed": 40, "size": 0.05}
LOOKS = {
    "dot": {},
    "stretched": {"facing": "velocity"},
    "card": {"mesh": "plane", "angle": [0, 60, 0], "blend": "over"},
    "smoke": {"sprite": "smoke", "blend": "over"},
    "cube": {"mesh": "cube", "blend": "opaque"},
    "trail": {"trail": 0.05},
}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("shutter", [0, 0.5])
def test_what_passes_beside_the_lens_is_not_seen(look, shutter):
    sparks = [{**PASSING, **LOOKS[look], "position": [4, 0.5, z]} for z in (5.7, 5.99, 6.2)]
    assert not light_frame(stage(*sparks, fps=24, shutter=shutter, camera={})).any()


@pytest.mark.parametrize("look", LOOKS)
def test_what_grazes_the_lens_is_the_mean_of_its_instants(look, draw):
    scene = stage({**PASSING, **LOOKS[look], "position": [0.1, 0.04, 3.9], "speed": 20,
                   "start": -0.2}, shutter=0.5)
    # A mesh that is smeared so far is drawn as a ball.
    allowed = 0.25 if look == "cube" else 0.15
    assert misplaced(draw(scene, 2), mean_of_instants(scene, 2, count=256)) < allowed


def test_stretched_sparks_round_the_camera_draw_no_bars():
    sparks = {"rate": 3000, "start": -1, "speed": {"min": 5, "max": 20}, "size": 0.03,
              "facing": "velocity"}
    scene = stage(sparks, fps=24, shutter=0.5, camera={})
    light = light_frames(scene, "1-24")[..., 0].mean(axis=(1, 2))
    assert light.max() < 2 * np.median(light)


def test_puff_thins_away_as_the_camera_reaches_it():
    puff = {**STILL, "sprite": "smoke", "blend": "over", "size": 4}
    camera = {"position": {"keys": {0: [0, 0, 2], 2: [0, 0, -0.5]}}, "look_at": [0, 0, -9]}
    alpha = light_frames(stage(puff, camera=camera, duration=2), "1-20")[:, 100, 100, 3]
    assert alpha[0] > 0.5 and alpha[-1] == 0 and np.abs(np.diff(alpha)).max() < 0.25


def test_card_that_reaches_behind_the_camera_blurs_like_any_other():
    carpet = {**STILL, "start": -1, "sprite": "ring", "facing": "world", "angle": [-90, 0, 0],
              "size": 16, "position": [0, -1, 9]}
    camera = {"position": {"keys": {0: [0, 0, 14], 1: [0, 0, 4]}}, "look_at": [0, 0, -20]}
    scene = stage(carpet, camera=camera, shutter=0.5)
    assert misplaced(light_frame(scene, 6), mean_of_instants(scene, 6)) < 0.05


@pytest.mark.parametrize("scale", [1e-4, 1e4])
def test_scene_of_any_scale_is_drawn_alike(scale):
    def sized(unit):
        return stage({**STILL, "size": 4 * unit, "position": [unit, 0, 0]},
                     {**STILL, "size": 2 * unit, "mesh": "cube", "blend": "opaque"},
                     camera={"position": [0, 0, 10 * unit]})
    assert light_frame(sized(scale)) == approx(light_frame(sized(1)), abs=0.01)


def test_cube_that_the_camera_passes_through_hides_a_sprite_until_then(draw):
    camera = {"position": {"keys": {0: [0, 0, 2], 1: [0, 0, -2]}}, "look_at": [0, 0, -30]}
    cube = {**STILL, **LOOKS["cube"], "size": 0.1, "position": [0, 0, -0.1], "color": "black"}
    scene = stage(cube, {**STILL, "position": [0, 0, -1]}, camera=camera, shutter=0.5)
    assert draw(scene, 6) == approx(mean_of_instants(scene, 6), abs=0.08)
