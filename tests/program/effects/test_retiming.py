"""Time that slows, stops, jumps, runs backwards or loops."""
import numpy as np
import pytest
from PIL import Image, ImageDraw

from harness import light_frame, light_frames, mean_of_instants, mismatch, misplaced, stage
from samples import FALLING, SAMPLES, SPRAY, STRIKE, effect, keys, placed

FRAME = 6
ORBITING = {"position": keys((0, [-8, 0, 8]), (1, [8, 3, 8])), "fov": 90}
CLOCKS = {
    "slow": {"time_scale": 0.7},
    "fast": {"time_scale": 2.5},
    "ramp": {"time": keys((0, 0), (0.49, 0.5), (0.6, 1.2))},
    "eased": {"time": keys((0.3, 0.2), (0.7, 1.4), ease="in_out_cubic")},
    "frozen": {"time": keys((0, 0), (0.3, 0.6), (1, 0.6))},
    "jump": {"time": keys((0, 0.4), (0.51, 0.9), ease="hold")},
    "reversed": {"time": keys((0, 1.5), (1, 0))},
    "turning": {"time": keys((0, 0), (0.5, 0.9), (1, 0))},
}
MIXED = stage({**FALLING, "trail": 0.15}, SAMPLES["meshes"]["emitters"]["a"],
              SAMPLES["forces"]["emitters"]["a"],
              {**SPRAY, "parent": "a", "trigger": "bounce", "rate": 0, "burst": 2},
              lightning=SAMPLES["arc"]["lightning"], shutter=0.5, size=[96, 96], camera=ORBITING)


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_a_retimed_frame_is_the_mean_of_its_instants(clock):
    frame = light_frame({**MIXED, **clock}, FRAME)
    assert misplaced(frame, mean_of_instants({**MIXED, **clock}, FRAME)) < 0.08
    assert mismatch(light_frame(placed(MIXED, **clock), FRAME), frame) < 0.002


@pytest.mark.parametrize("scene", SAMPLES.values(), ids=SAMPLES)
def test_slow_motion_is_a_higher_frame_rate_and_reverse_is_its_frames_backwards(scene):
    wanted = light_frame(scene, 21, "--fps=40")
    assert mismatch(light_frame({**scene, "time_scale": 0.25}, 21), wanted) < 0.002
    assert misplaced(light_frame(placed(scene, time_scale=-0.25, start=3), 11), wanted) < 0.01


def test_a_frozen_moment_is_sharp_and_stays():
    scene = {**MIXED, "camera": {"position": [0, 0, 10], "fov": 90}}
    wanted = light_frame({**scene, "shutter": 0}, 7)
    for frame in light_frames({**scene, **CLOCKS["frozen"]}, "5,9"):
        assert mismatch(frame, wanted) < 0.01


def test_a_leader_steps_down_in_extreme_slow_motion():
    strike = {**STRIKE, "from": [0, 8, 0], "to": [0, -8, 0], "start": 0, "leader": 0.02,
              "branches": 0, "sheath": 0}
    shot = stage(lightning={"hit": strike}, time_scale=0.004, duration=6)
    frames = light_frames(shot, "2-50,60")[..., 2]
    tips = np.array([np.flatnonzero(frame.max(axis=1) > 1e-3)[-1] for frame in frames[:-1]])
    advances = np.diff(tips)
    assert tips[0] < 60 and tips[-1] > 170 and advances.min() >= -1
    assert (advances > 1).sum() >= 8 and (advances == 0).sum() >= 8
    assert frames[-1].sum() > 10 * frames[-2].sum()


def test_no_branch_of_a_leader_lights_before_the_limb_that_it_grows_from():
    shot = stage(effects={"e": {"preset": "bolt", "position": [0, -12, 0], "scale": 2,
                                "set": {"lightning.hit.sheath": 0, "lightning.hit.width": 0.01}}},
                 time_scale=0.004, duration=5, size=[400, 400])
    for lit in light_frames(shot, "8-40")[..., 2] > 1e-4:
        picture = Image.fromarray(lit.astype(np.uint8)).copy()
        ImageDraw.floodfill(picture, tuple(map(int, np.argwhere(lit)[0][::-1])), 0)
        assert picture.getbbox() is None


# These neither appear nor vanish at once, so any jump is a seam.
SOFT = {**SPRAY, "opacity_over_life": {0: 0, 0.5: 1, 1: 0}}
LOOPING = stage({**SOFT, "turbulence": 1}, {**SOFT, "parent": "a", "rate": 0, "burst": 1},
                loop=True, size=[96, 96], shutter=0.5)
ONCE = stage({**SOFT, "rate": 0, "burst": 30, "lifetime": 1.4}, size=[96, 96], shutter=0.5)


@pytest.mark.parametrize("inner, fields", [
    (LOOPING, {}), ({**LOOPING, "duration": 0.7}, {}),
    ({**LOOPING, "lightning": SAMPLES["arc"]["lightning"]}, {"start": 0.37, "time_scale": 2}),
    (LOOPING, {"position": keys((0, [0, 0, 0]), (1, [5, 0, 0]), (2, [0, 0, 0]))}),
    (ONCE, {"start": 1.5}), (ONCE, {"copies": 3, "start": {"min": 0, "max": 2}}),
    ({**ONCE, "emitters": {"a": SOFT}}, {"time_scale": 0.6})],
    ids=["fits", "does not fit", "shifted", "moving", "once", "copies", "endless"])
def test_a_loop_of_effects_has_no_seam(inner, fields):
    """In a scene that holds it and does not loop, time runs on through the seam."""
    loop = {**placed(inner, **fields), "loop": True, "duration": 2}
    # A thousandth of a second apart, on either side of it.
    near = stage(size=[96, 96], fps=1000, effects={"e": effect(loop, start=-1.9985)})
    before, last, first, after = light_frames(near, "1-4")
    assert last.sum() > 10
    assert mismatch(last, first) < 2 * max(mismatch(before, last), mismatch(first, after))
    assert mismatch(light_frames({**placed(loop), "duration": 6}, "43,60"),
                    light_frames(loop, "3,20")) < 0.002


def test_a_loop_repeats_a_burst_from_before_an_effects_time_0():
    early = {**ONCE["emitters"]["a"], "start": -0.25}
    loop = {"loop": True, "duration": 2}
    shot = {**placed(placed({**ONCE, "emitters": {"a": early}})), **loop}
    wanted = light_frames({**ONCE, "emitters": {"a": early}, **loop}, "1,6,20")
    for frame, alike in zip(light_frames(shot, "1,6,20"), wanted):
        assert alike.sum() > 1 and mismatch(frame, alike) < 0.002
