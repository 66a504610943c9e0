"""Effects that move, and particles that are attached or live forever."""
import numpy as np
import pytest

from harness import (STILL, centroid, light_frame, light_frames, mean_of_instants, mismatch,
                     misplaced, soft_sprite_light, stage, world_grid)
from samples import SAMPLES, SPRAY, effect, keys, placed, turned

GLIDE = keys((0, [-6, -2, 0]), (0.4, [0, 3, 0]), (1, [6, 0, 0]), path="smooth")
TURN = keys((0, [0, 0, 0]), (1, [0, 0, 180]))
MOVING = {"position": GLIDE, "rotation": keys((0, [0, 0, 0]), (1, [40, 90, 200])),
          "scale": keys((0, 0.6), (1, 1.4))}
GLOW = {**STILL, "lifetime": "forever"}
SPRAY = {**SPRAY, "position": [0, 0, 0]}
each_sample = pytest.mark.parametrize("scene", SAMPLES.values(), ids=SAMPLES)


@pytest.mark.parametrize("fields", [
    {}, {"rate": 5000, "size": 0.1}, {"rate": 0, "per_distance": 4},
    {"attach": True, "trail": 0.3}, {"attach": True, "facing": "velocity", "stretch": 0.2}],
    ids=str)
def test_a_moving_effect_is_a_moving_emitter(fields):
    emitter = {**SPRAY, **fields}
    wanted = light_frame(stage({**emitter, "position": GLIDE}, shutter=0.5), 8)
    attach = emitter.pop("attach", False)
    shot = placed(stage(emitter, shutter=0.5), position=GLIDE, attach=attach)
    assert misplaced(light_frame(shot, 8), wanted) < 0.02


def test_particles_inherit_the_velocity_of_their_effect():
    """At 0.5 s it is at x = -6 and moves at 8 a second, and an arm of 2 swings at 2 pi."""
    thrown = {**STILL, "start": 0.5, "inherit_velocity": 0.5, "position": [2, 0, 0]}
    shot = placed(stage(thrown), position=keys((0, [-8, 0, 0]), (1, [0, 0, 0]), ease="in_quad"),
                  rotation=TURN)
    assert centroid(light_frame(shot, 26)[..., 0]) == pytest.approx([2 - 2 * np.pi, 2], abs=0.01)


def test_an_effect_that_jumps_gives_no_speed():
    jump = keys((0, [-4, 0, 0]), (0.5, [4, 0, 0]), ease="hold")
    emitter = {**SPRAY, "rate": 1000, "speed": 0, "inherit_velocity": 1}
    light = light_frame(placed(stage(emitter), position=jump), 8)
    assert mismatch(light, light_frame(stage({**emitter, "position": jump}), 8)) < 0.003


def test_a_turning_effect_is_a_turning_emitter():
    emitter = {**SPRAY, "shape": {"type": "line", "size": [6, 0, 0]}, "spread": 0}
    wanted = light_frame(stage({**emitter, "rotation": TURN}), 8)
    assert mismatch(light_frame(placed(stage(emitter), rotation=TURN), 8), wanted) < 0.01


@each_sample
def test_an_attached_effect_stands_where_its_keys_are(scene):
    scene = {**scene, "shutter": 0, "emitters": {
        name: {field: value for field, value in emitter.items()
               if field not in ("trail", "facing", "stretch", "inherit_velocity")}
        for name, emitter in scene.get("emitters", {}).items()}}
    standing = placed(scene, position=[0, 3, 0], rotation=[16, 36, 80], scale=0.92)
    assert mismatch(light_frame(placed(scene, **MOVING, attach=True), 5),
                    light_frame(standing, 5)) < 0.01


def test_an_attached_emitter_carries_and_turns_its_meshes():
    brick = {**GLOW, "mesh": "cube", "blend": "opaque", "lit": True, "size": [3, 1, 1]}
    carried = {**brick, "position": GLIDE, "rotation": TURN, "attach": True,
               "speed": 5, "direction": [1, 0, 0], "spread": 0}
    place = turned([0, 0, 72], [2, 0, 0]) + [0, 3, 0]
    wanted = light_frame(stage({**brick, "position": list(place), "angle": [0, 0, 72]}))
    assert mismatch(light_frame(stage(carried), 5), wanted) < 0.01


@pytest.mark.parametrize("shutter", [0, 0.5])
@pytest.mark.parametrize("by", ["emitter", "effect"])
def test_a_trail_is_the_way_travelled(by, shutter):
    """A quarter of a circle, whose centroid is known."""
    trail = {"length": 0.5, "style": "line", "segments": 24}
    bead = {**GLOW, "size": 0.4, "trail": trail}
    if by == "effect":
        shot = placed(stage({**bead, "position": [5, 0, 0]}), rotation=TURN, attach=True)
    else:
        shot = stage({**bead, "direction": [1, 0, 0], "spread": 0, "speed": 500, "drag": 100,
                      "rotation": TURN, "attach": True})
    light = light_frame({**shot, "shutter": shutter}, 9)[..., 0]
    radii = np.hypot(*world_grid())
    assert light[abs(radii - 5) > 0.35].sum() < 1e-3 * light.sum()
    reach = 5 * np.sin(np.pi / 4) / (np.pi / 4)
    assert centroid(light) == pytest.approx(turned([0, 0, 99], [reach, 0, 0])[:2], abs=0.15)


@pytest.mark.parametrize("attach", [False, True])
@each_sample
def test_a_frame_of_a_moving_effect_is_the_mean_of_its_instants(scene, attach):
    shot = {**placed(scene, **MOVING, attach=attach), "size": [96, 96]}
    # A strike's light is that of the whole time between frames, so here it only glows.
    number = 9 if "hit" in scene.get("lightning", {}) else 6
    assert misplaced(light_frame(shot, number), mean_of_instants(shot, number, 16)) < 0.1


@pytest.mark.parametrize("attach", [False, True])
@pytest.mark.parametrize("name", ["floor", "cards", "children"])
def test_shaders_and_native_kernels_agree(name, attach, monkeypatch):
    shot = placed(SAMPLES[name], **MOVING, attach=attach, hue=40, time_scale=1.2)
    frames = []
    for kernels in "gl", "native":
        monkeypatch.setenv("FULMEN_KERNELS", kernels)
        frames.append(light_frame(shot, 6))
    assert frames[0].sum() > 10 and mismatch(*frames) < 0.002


@pytest.mark.parametrize("blend", ["add", "over"])
@pytest.mark.parametrize("inner_loops, outer_loops", [(False, False), (True, False), (False, True),
                                                      (True, True)])
def test_what_lives_forever_is_there_once_in_every_frame(inner_loops, outer_loops, blend):
    inner = stage({**GLOW, "size": 3, "blend": blend}, loop=inner_loops, duration=0.3, shutter=1)
    shot = {**placed(inner), "loop": outer_loops, "duration": 1}
    for scene in inner, shot, {**placed(shot), "duration": 2}:
        light = light_frames(scene, "1-12,9000")[..., 0].sum(axis=(1, 2))
        assert light == pytest.approx(soft_sprite_light(3), rel=0.01)


def test_a_glow_stays_on_its_point_in_a_loop():
    points = {"wand": keys((0, [-4, 0, 0]), (0.5, [4, 2, 0]), (1, [-4, 0, 0]))}
    inner = stage({**GLOW, "follow": "wand", "attach": True}, points=points, loop=True)
    shot = stage(effects={"e": effect(inner, start=-30.1)})
    for number, place in (1, [-2.4, 0.4]), (5, [4, 2]), (20, [-4, 0]):
        assert centroid(light_frame(shot, number)[..., 0]) == pytest.approx(place, abs=0.01)


def test_what_lives_forever_follows_the_keys_of_its_look(kernels):
    def glow(value):
        return stage({**STILL, "lifetime": "forever", "color": value([1, 0, 0], [0, 0, 1]),
                      "size": value(1, 5), "intensity": value(0, 4), "opacity": value(1, 0.5)})
    keyed = glow(lambda first, last: {"keys": {0: first, 1: last}})
    halfway = glow(lambda first, last: ((np.array(first) + last) / 2).tolist())
    assert mismatch(light_frame(keyed, 6), light_frame(halfway)) < 1e-4
