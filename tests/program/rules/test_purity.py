"""A frame is a pure function of the scene, the seed and its time."""
import numpy as np
import pytest
from pytest import approx

from harness import light_frame, light_frames, mismatch, stage

SMALL = {"size": [64, 64], "shutter": 0.5}
SWIRL = {"forces": {"pull": {"type": "attractor", "strength": 9}, "flow": "curl"}}
FLOOR = {"gravity": [0, -20, 0], "floor": {"position": [0, -3, 0], "bounce": 0.7}}
SPRAY = {"rate": 40, "start": -1, "speed": {"min": 2, "max": 6}, "size": 0.8,
         "lifetime": {"min": 0.4, "max": 1.3}}
STEPPED = {**SPRAY, **SWIRL, **FLOOR}
PULSE = {"keys": {0: 0, 0.2: 90, 0.4: 0, 0.7: 0, 0.8: 300, 1: 0}}
CIRCUIT = {"keys": {0: [-4, 0, 0], 0.3: [0, 4, 0], 0.6: [4, 0, 0], 1: [-4, 0, 0]}}
ARC = {"type": "arc", "from": [-6, 5, 0], "to": [5, -2, 0], "intensity": 0}


def child(parent, trigger, **fields):
    emitter = {**STEPPED, "parent": parent, "trigger": trigger, "start": 0, **fields}
    return emitter if "rate" in fields else {**emitter, "rate": 0}


SCENES = {
    "streams": stage({**STEPPED, "rate": PULSE, "burst": 7, "every": 0.35},
                     {**STEPPED, "duration": 0.3, "delay": 0.15, "loop": True}),
    "long lives": stage({**STEPPED, "start": -6, "rate": 10, "lifetime": 1e9, "step": 0.004}),
    "trails": stage({**STEPPED, "trail": 0.4, "blend": "over", "facing": "velocity"}),
    "births and deaths": stage(STEPPED, child("a", "death", burst=2),
                               child("b", "birth", rate=20, duration=1.5, lifetime=0.2)),
    "lives and bounces": stage({**STEPPED, "rate": 5}, child("a", "life", rate=9),
                               child("b", "bounce", burst=2)),
    "loop": stage(STEPPED, child("a", "death", burst=2), loop=True),
    "bolt": stage(child("arc", "channel", burst=9), lightning={"arc": ARC}),
}


@pytest.mark.parametrize("name", SCENES)
def test_frame_is_the_same_however_it_is_reached(name):
    scene = {**SCENES[name], **SMALL}
    # In a loop, time runs backwards from frame 10 to 11.
    sequence = light_frames(scene, "1-16", "--threads=1")
    assert sequence[8].any() and mismatch(sequence[8], sequence[9]) > 0.01
    assert np.array_equal(light_frames(scene, "1-16", "--threads=5"), sequence)
    assert np.array_equal(light_frames(scene, "2-16x7", "--threads=1"), sequence[1::7])
    for number in (6, 12, 15):
        assert np.array_equal(light_frame(scene, number), sequence[number - 1]), number


def test_elements_leave_each_other_as_they_were():
    def red(emitters, **fields):
        return light_frame(stage(**SMALL, **fields) | {"emitters": emitters}, 8)[..., 0]
    pair = {"m": {**STEPPED, "color": "red"}, "n": child("m", "death", burst=2, color="red")}
    others = {"a": {**STEPPED, "color": "blue"}, "z": child("m", "death", burst=3, color="blue")}
    alone = red(pair)
    assert alone.any()
    assert np.array_equal(red(dict(reversed(pair.items()))), alone)
    assert np.array_equal(red({**others, **pair}, lightning={"arc": ARC}), alone)


def test_ways_of_spawning_leave_each_other_as_they_were():
    def picture(**fields):
        return light_frame(stage({**STEPPED, "start": 0, **fields}, **SMALL), 4)
    assert picture(burst=9) == approx(picture() + picture(burst=9, rate=0), abs=1e-5)


@pytest.mark.parametrize("name", ["births and deaths", "lives and bounces", "streams", "bolt"])
def test_frame_rate_changes_only_when_frames_are_taken(name):
    slow = light_frame({**SCENES[name], **SMALL}, 10)
    fast = light_frame({**SCENES[name], **SMALL, "fps": 30, "shutter": 1.5}, 28)
    assert mismatch(slow, fast) < 1e-3


def test_image_size_changes_only_the_sampling():
    scene = {**SCENES["lives and bounces"], **SMALL}
    small = light_frame({**scene, "size": [128, 128]}, 10)
    large = light_frame({**scene, "size": [384, 384]}, 10)
    assert mismatch(small, large.reshape(128, 3, 128, 3, 4).mean(axis=(1, 3))) < 0.04


# Long, soft fades, so that a picture changes little in a thousandth of a second.
GENTLE = {"size": 2, "opacity_over_life": {0: 0, 0.3: 1, 1: 0}, "speed": 2, "lifetime": 1.7}
LOOPS = {
    "rate": [{**GENTLE, "rate": 23.7, "start": 0.31}],
    "bursts": [{**GENTLE, "burst": 5, "every": 0.3}],
    "spells": [{**GENTLE, "rate": 50, "duration": 0.2, "delay": 0.17, "loop": True}],
    "keys": [{**GENTLE, "rate": PULSE, "per_distance": 1, "position": CIRCUIT, "start": 0.45}],
    "turbulence": [{**GENTLE, "rate": 20, "turbulence": {"strength": 2, "size": 5}}],
    "forces": [{**GENTLE, "rate": 20, "forces": {
        "pull": {"type": "attractor", "position": CIRCUIT}, "flow": {"type": "curl", "size": 4}}}],
    "sub-emitters": [{**GENTLE, "rate": 3}, {**GENTLE, "parent": "a", "trigger": "life", "rate": 4},
                     {**GENTLE, "parent": "b", "burst": 2}],
    "bolts": [{**GENTLE, "parent": "storm", "burst": 3},
              {**GENTLE, "parent": "arc", "trigger": "channel", "rate": 9, "duration": 0.5}],
}


@pytest.mark.parametrize("name", LOOPS)
def test_loop_closes_without_a_seam(name):
    bolts = {"arc": ARC, "storm": {**ARC, "type": "strike", "rate": 3}} if name == "bolts" else {}
    scene = stage(*LOOPS[name], size=[64, 64], fps=1000, loop=True, lightning=bolts)
    first, _, before, last, again, after = light_frames(scene, "1-2,999-1002")
    assert first.any() and np.array_equal(first, again)
    # Steps of time are even, so a seam would stand out in the second difference.
    step = np.abs(after - first).sum()
    assert np.abs((first - last) - (last - before)).sum() < 0.2 * step
