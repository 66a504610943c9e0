"""Copies of an effect at places, in shapes and at events."""
import os
from pathlib import Path

import numpy as np
import pytest

from harness import (STILL, centroid, light_frame, light_frames, mismatch, render,
                     soft_sprite_light, stage, world_grid)
from samples import FALLING, SAMPLES, SPRAY, STRIKE, effect, keys, placed

# With nothing random in it, every take is the same.
DART = {"burst": 1, "direction": [1, 1, 0], "spread": 0, "speed": 4, "lifetime": 0.45, "size": 1,
        "color": "lime"}


def test_a_copy_at_each_place():
    places = [[-5, 0, 0], keys((0, [0, 0, 0]), (1, [0, 5, 0])), "there"]
    points = {"there": [3, -4, 0]}
    dart = {**DART, "burst": 0, "rate": 10}
    shot = stage(points=points, effects={"e": effect(stage(dart), at=places, position=[1, 0, 0])})
    darts = [{**dart, "follow": name, "position": [1, 0, 0]} for name in "abc"]
    wanted = stage(*darts, points={"a": places[0], "b": places[1], "c": points["there"]})
    assert mismatch(light_frame(shot, 8), light_frame(wanted, 8)) < 0.002


def test_the_first_copy_is_the_files_own_take_and_the_others_differ():
    scene = stage({**SPRAY, "position": [0, 0, 0], "speed": {"min": 1, "max": 3}},
                  camera={"projection": "orthographic", "height": 20})
    own = light_frame(scene, 8)[:, 50:150]
    both = light_frame(placed(scene, at=[[-5, 0, 0], [5, 0, 0]]), 8)
    assert mismatch(both[:, :100], own) < 0.002 and mismatch(both[:, 100:], own) > 0.3


def test_scattered_copies_fill_their_shape_and_draw_their_own_starts():
    dot = stage({**STILL, "size": 0.5})
    shot = placed(dot, copies=400, shape={"type": "box", "size": [12, 6, 0]}, position=[2, 1, 0],
                  start={"min": 0, "max": 1})
    half, whole = light_frames(shot, "6,11")[..., 0]
    assert whole.sum() == pytest.approx(400 * soft_sprite_light(0.5), rel=0.02)
    assert half.sum() / whole.sum() == pytest.approx(0.5, abs=0.08)
    assert centroid(whole) == pytest.approx([2, 1], abs=0.5)
    for axis, middle, edge in zip(world_grid(), (2, 1), (12, 6)):
        variance = ((axis - middle) ** 2 * whole).sum() / whole.sum()
        assert variance == pytest.approx(edge ** 2 / 12, rel=0.15)


STORM = {**STRIKE, "start": 0, "rate": 5, "strokes": 1, "region": [8, 0, 0], "intensity": 0}
PARENTS = {"impact": stage(lightning={"a": STORM}),
           **dict.fromkeys(["birth", "bounce", "death"], stage({**FALLING, "rate": 9, "size": 0}))}


@pytest.mark.parametrize("loop", [False, True])
@pytest.mark.parametrize("trigger", PARENTS)
def test_copies_at_events_are_where_a_sub_emitter_would_be(trigger, loop):
    scene = {**PARENTS[trigger], "shutter": 0.5, "duration": 2, "loop": loop}
    emitters = {**scene.get("emitters", {}), "z": {**DART, "parent": "a", "trigger": trigger}}
    by_hand = {**scene, "emitters": emitters}
    darts = effect(stage(DART), parent="a", trigger=trigger)
    frames = "2,13" if loop else "13"
    wanted = light_frames(by_hand, frames)
    assert wanted[0].sum() > 10
    assert mismatch(light_frames({**scene, "effects": {"z": darts}}, frames), wanted) < 0.005


@pytest.mark.parametrize("trigger", PARENTS)
def test_copies_at_the_events_of_a_sibling(trigger):
    scene = PARENTS[trigger]
    place = {"position": keys((0, [-2, 1, 0]), (2, [3, 2, 0])), "start": -0.4, "scale": 0.5,
             "time_scale": 1.5}
    shot = stage(effects={"sky": effect(scene, **place),
                          "z": effect(stage(DART), parent="sky.a", trigger=trigger)})
    child = {**DART, "parent": "a", "trigger": trigger, "size": 2, "speed": 4 * 2 / 1.5,
             "lifetime": 0.45 * 1.5}
    by_hand = {**scene, "emitters": {**scene.get("emitters", {}), "z": child}}
    wanted = light_frame(placed(by_hand, **place), 8)
    assert wanted.sum() > 10 and mismatch(light_frame(shot, 8), wanted) < 0.005


def test_a_copy_shows_from_its_event_on_what_its_scene_has_under_way():
    early = stage({**DART, "start": -0.2}, {**DART, "start": -1, "lifetime": 2, "speed": 1})
    cue = {**STILL, "size": 0, "start": 0.53}
    shot = stage(cue, effects={"e": effect(early, parent="a", trigger="birth")})
    before, after = light_frames(shot, "6-7")
    assert before.sum() == 0
    assert mismatch(after, light_frame(placed(early, start=0.53), 7)) < 0.002


def crowd(copies):
    strike = SAMPLES["strike"]
    emitters = [SAMPLES[name]["emitters"]["a"] for name in ("forces", "meshes", "strike")]
    scene = stage(*emitters, lightning=strike["lightning"], size=[64, 64], shutter=0.5)
    return placed(scene, copies=copies, scale=0.4,
                  shape={"type": "disc", "radius": 6}, start={"min": -0.2, "max": 0},
                  time_scale={"min": 0.8, "max": 1.2})


@pytest.mark.parametrize("kernels", ["native", "gl"])
def test_a_hundred_copies_compile_no_more_programs_than_one(kernels):
    def programs(copies):
        folder = Path(str(copies))
        folder.mkdir()
        # Tiles choose their programs by how much is drawn, whoever draws it.
        render(crowd(copies), "--frames=5", "--rasteriser=quads", "-o", "frame.png",
               env={**os.environ, "FULMEN_DUMP_SHADERS": str(folder), "FULMEN_KERNELS": kernels})
        return len(list(folder.iterdir()))

    assert 0 < programs(100) <= programs(1)


def test_a_frame_of_copies_has_the_same_bytes_alone_and_in_a_sequence():
    shot = crowd(4)
    shot["emitters"] = {"seeds": {**SPRAY, "rate": 6, "lifetime": 0.2}}
    shot["effects"]["set_off"] = effect(SAMPLES["forces"], parent="seeds", duration=0.3)
    shot["effects"]["rewound"] = effect(SAMPLES["forces"], time=keys((0, 0), (0.5, 1), (1, 0.2)),
                                        position=keys((0, [0, 0, 0]), (1, [4, 0, 0])))
    shot["effects"]["looping"] = effect({**SAMPLES["forces"], "loop": True, "duration": 0.3})
    sequence = light_frames(shot, "1-10", "--threads=1")
    for number in 4, 7, 10:
        assert np.array_equal(light_frame(shot, number), sequence[number - 1])
