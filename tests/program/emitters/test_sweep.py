"""Sweeps and dissolves, against when each place should emit."""
import numpy as np
import pytest
from PIL import Image
from pytest import approx

from harness import (SIDE, STILL, centroid, fulmen, light_frame, light_frames, mean_of_instants,
                     mismatch, misplaced, render, soft_sprite_light, stage, world_grid, write_scene)

X, Y = world_grid()
BAR = {**STILL, "burst": 4000, "size": 0.3, "shape": {"type": "box", "size": [16, 2, 0]},
       "sweep": {"direction": [1, 0, 0], "duration": 1}}
RISE = {"direction": [0, 1, 0], "spread": 0, "speed": 10}
HELD = {**BAR, **RISE, "lifetime": 0.4, "color": [1, 0, 0],
        "sweep": {"duration": 1, "hold": {"duration": 0.5, "color": [0, 0, 1]}}}


def count(channel):
    return channel.sum() / soft_sprite_light(0.3)


def test_a_burst_crosses_at_an_even_pace(kernels):
    for frame, share in zip(light_frames(stage(BAR), "3,6,9"), (0.2, 0.5, 0.8)):
        assert count(frame[..., 0]) == approx(4000 * share, abs=100)
        assert X[frame[..., 0] > 0].max() == approx(16 * share - 8 + 0.1, abs=0.12)


def test_it_ends_with_the_particles_that_it_would_have_had_without():
    plain = {key: value for key, value in BAR.items() if key != "sweep"}
    assert light_frame(stage(BAR), 12) == approx(light_frame(stage(plain), 12), abs=1e-4)


def test_a_rate_begins_and_ends_later_at_each_place():
    band = {**BAR, "burst": 0, "rate": 20000, "duration": 0.25, "lifetime": 0.05}
    lit = X[light_frame(stage(band), 8)[..., 0] > 0]
    assert [lit.min(), lit.max()] == approx([16 * 0.4 - 8, 16 * 0.7 - 8], abs=0.35)


def test_outward_from_a_point(kernels):
    sheet = {**BAR, "rotation": [90, 0, 0], "shape": {"type": "disc", "radius": 6},
             "sweep": {"direction": "outward", "from": [2, 0, 0]}}
    red = light_frame(stage(sheet), 4)[..., 0]
    assert np.hypot(X - 2, Y)[red > 0].max() == approx(0.3 * 8 + 0.15, abs=0.2)


def test_emitters_share_a_ragged_edge_at_any_scale(kernels):
    def torn(scale):
        sheet = {**BAR, "burst": 6000, "size": 0.8 * scale, "sweep": {"ragged": 0.4},
                 "shape": {"type": "box", "size": [16 * scale, 8 * scale, 0]}}
        return light_frame(stage({**sheet, "color": [1, 0, 0]}, {**sheet, "color": [0, 1, 0]},
                                 camera={"position": [0, 0, 10 * scale], "fov": 90}), 6)
    frame = torn(1)
    edges = (frame[65:135, :, :2] > 0.5).sum(axis=1)
    assert edges[:, 0].std() > 6 and np.corrcoef(edges.T)[0, 1] > 0.9
    assert mismatch(torn(50), frame) < 0.01


def test_a_dissolve_stands_solid_until_its_turn(kernels):
    whole, halfway, gone = light_frames(stage(HELD), "1,11,21")
    inside = (abs(X) < 7.8) & (abs(Y) < 0.8)
    assert whole[inside][:, 2:].min() > 0.93 and not whole[..., 0].any()
    assert whole[..., 3].sum() == approx(3200, rel=0.15)
    assert halfway[inside & (X > 0.3)][:, 2].min() > 0.93 and not halfway[X < -0.3][:, 2:].any()
    # Those in flight left between 0 and 0.4 s ago.
    assert centroid(halfway[..., 0]) == approx([-3.2, 2], abs=0.15)
    assert not gone.any()


def test_with_reverse_it_assembles_and_stays(kernels):
    gathering = {**HELD, "reverse": True, "lifetime": {"min": 0.2, "max": 0.5},
                 "sweep": {"hold": {"color": [0, 0, 1]}}}
    halfway, late = light_frames(stage(gathering), "11,3001")
    assert X[halfway[..., 3] > 0.5].max() == approx(0, abs=0.2)
    assert X[halfway[..., 0] > 0].min() > -0.3 and centroid(halfway[..., 0])[1] > 1
    assert mismatch(late, light_frame(stage(HELD))) < 1e-4


def test_an_image_stands_in_its_own_colours_and_burns_in_others():
    Image.fromarray(np.array([[[0, 255, 0], [0, 0, 255]]], np.uint8)).save("flag.png")
    flag = {**HELD, "shape": {"type": "image", "file": "flag.png", "size": 8},
            "tint_by_shape": False, "sweep": {"hold": 0.2}}
    before, during = light_frames(stage(flag), "1,6")
    assert before[100, [80, 120], :3] == approx(np.array([[0, 1, 0], [0, 0, 1]]), abs=0.05)
    assert count(during[..., 0]) > 500


def test_it_stands_as_opaque_as_its_image_and_its_hold_say(kernels):
    Image.fromarray(np.array([[[255] * 4, [255, 255, 255, 102]]], np.uint8)).save("pane.png")
    pane = {**BAR, "burst": 10000, "lifetime": 0,
            "shape": {"type": "image", "file": "pane.png", "size": 16},
            "sweep": {"hold": {"duration": 2, "opacity": {"keys": {0: 1, 1: 0}}}}}
    for frame, opacity in zip(light_frames(stage(pane), "1,6"), (1, 0.5)):
        sides = frame[70:130, 30:90, 3].mean(), frame[70:130, 110:170, 3].mean()
        assert sides == approx((opacity, 0.4 * opacity), abs=0.04)


@pytest.mark.parametrize("more", [
    {}, {"reverse": True}, {"trail": 0.1}, {"trail": {"length": 0.1, "sprite": "band"}},
    {"forces": {"pull": {"type": "attractor", "strength": 20}}}, {"mesh": "cube", "size": 1}],
    ids=["plain", "reverse", "trail", "strip", "forces", "mesh"])
def test_a_frame_is_the_mean_of_its_instants(more):
    sweep = {"duration": 0.3, "hold": {"duration": 0.05, "size": 0.6}}
    scene = stage({**HELD, "burst": 14, "speed": 25, "lifetime": 0.2, "size": 0.6, "sweep": sweep,
                   "shape": {"type": "line", "size": 18}, **more}, shutter=0.5)
    frames = light_frames(scene, "1-5")
    for number in (3, 4):
        assert misplaced(frames[number - 1], mean_of_instants(scene, number)) < 0.07
    assert (frames[3] == light_frame(scene, 4)).all()


@pytest.mark.parametrize("trigger, front", [("birth", 0), ("death", -6.4)])
def test_children_follow_the_sweep(trigger, front, kernels):
    child = {**STILL, "parent": "a", "trigger": trigger, "size": 0.3, "lifetime": 0.1,
             "color": [0, 1, 0]}
    lit = X[light_frame(stage(HELD, child), 11)[..., 1] > 0]
    assert [lit.min(), lit.max()] == approx([front - 1.6, front], abs=0.25)


def test_a_sub_emitter_sweeps_from_its_event():
    parent = {**STILL, "lifetime": 0.3, "opacity": 0}
    child = {**BAR, "parent": "a", "lifetime": 0.1}
    assert centroid(light_frame(stage(parent, child), 12)[..., 0]) == approx([4, 0], abs=0.15)


def test_a_loop_closes():
    scene = stage(HELD, loop=True, duration=1.2)
    first, again = light_frames(scene, "2,14")
    assert mismatch(first, again) < 1e-3 and count(first[..., 0]) > 500


def test_a_placed_effect_lasts_until_the_sweep_is_over():
    write_scene(stage(HELD), "inner.json")
    placed = stage(effects={"one": {"file": "inner.json", "start": 1}}, duration=4)
    assert mismatch(light_frame(placed, 28), light_frame(stage(HELD), 18)) < 1e-3


def test_births_follow_a_moving_emitter_or_effect():
    brief, rising = {**BAR, "lifetime": 0.1}, {"position": {"keys": {0: [0, 0, 0], 1: [0, 8, 0]}}}
    placed = {"one": {"file": write_scene(stage(brief), "inner.json"), **rising}}
    for scene in stage({**brief, **rising}), stage(effects=placed):
        assert centroid(light_frame(scene, 7)[..., 0]) == approx([0.8, 4.4], abs=0.15)


def test_the_waiting_count_against_the_limit():
    flood = {"rate": 5e7, "lifetime": 0.1, "shape": "box", "sweep": 10}
    refusal = fulmen("check", write_scene(stage(flood, duration=20)), status=2).stderr
    assert "the limit is" in refusal


@pytest.mark.parametrize("fields, words", [
    ({"shape": "point", "sweep": 2}, "only applies with a `shape` to cross"),
    ({"sweep": {"hold": "forever"}}, "forever only with `reverse`"),
    ({"sweep": {"from": [1, 0, 0]}}, "only applies with `direction: outward`"),
    ({"sweep": {"direction": [0, 0, 0]}}, "cannot be zero")])
def test_mistakes(fields, words):
    assert words in render(stage({**BAR, **fields}), "-o", "a.png", status=2).stderr


def test_the_first_frame_is_whole_with_motion_blur():
    assert light_frame(stage(HELD, shutter=0.5))[SIDE // 2, SIDE // 2, 3] > 0.93
