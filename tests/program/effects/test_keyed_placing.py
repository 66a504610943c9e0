"""Keys at a loop's seam, a scale that reaches 0, and a single place."""
import numpy as np
import pytest

from harness import STILL, centroid, light_frame, light_frames, mismatch, stage
from samples import SPRAY, effect, keys, placed

CORNERS = [-6, 0, 0], [0, 6, 0], [6, 0, 0], [0, -6, 0], [-6, 0, 0]
RING = keys(*zip(range(5), CORNERS), path="smooth")
GLOW = {**STILL, "lifetime": "forever"}


def places(scene, frames):
    return np.array([centroid(frame[..., 0]) for frame in light_frames(scene, frames)])


@pytest.mark.parametrize("carried", ["emitter", "effect", "camera"])
def test_a_smooth_ring_is_as_round_at_the_seam_as_opposite(carried):
    fields = {"points": {"p": RING}, "loop": True, "duration": 4}
    scene = {
        "emitter": stage({**GLOW, "follow": "p", "attach": True}, **fields),
        "effect": stage(effects={"e": effect(stage(GLOW), position="p", attach=True)}, **fields),
        "camera": stage(GLOW, **fields, camera={
            "projection": "orthographic", "height": 20, "position": RING,
            "look_at": keys(*((i, [x, y, -1]) for i, (x, y, _) in enumerate(CORNERS)),
                            path="smooth")})}[carried]
    after, before_opposite, after_opposite, before = places(scene, "4,18,24,38")
    np.testing.assert_allclose([after, before], [-after_opposite, -before_opposite], atol=0.02)


def test_the_ring_stays_open_where_the_same_file_does_not_loop():
    inner = stage({**GLOW, "follow": RING, "attach": True}, loop=True, duration=4)
    unseen = effect(inner, intensity=0)
    both = stage(effects={"a": unseen, "b": effect(inner, set={"loop": False})})
    wanted = places({**inner, "loop": False}, "4")
    np.testing.assert_allclose(places(both, "4"), wanted, atol=0.02)
    assert np.abs(places(inner, "4") - wanted).max() > 0.3


@pytest.mark.parametrize("shutter", [0, 0.5])
def test_a_scale_may_start_and_end_at_nothing(shutter):
    scene = stage({**SPRAY, "start": -1}, duration=2, shutter=shutter)
    frames, wanted = (light_frames(placed(scene, scale=keys((0.1, least), (0.6, 1), (1, least))),
                                   "1,7,13") for least in (0, 1e-4))
    assert np.isfinite(frames).all() and frames[0].sum() < 1e-3 and frames[2].sum() > 1
    assert mismatch(frames, wanted) < 0.01


@pytest.mark.parametrize("place", [[3, 2, 0], [3, 2], "p", keys((0, [3, 2, 0]))])
def test_one_place_needs_no_list(place):
    scene = {**placed(stage(STILL), at=place), "points": {"p": [3, 2, 0]}}
    assert centroid(light_frame(scene)[..., 0]) == pytest.approx([3, 2], abs=0.02)
