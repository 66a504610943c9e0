"""A holdout hides what is behind it and nothing else."""
import numpy as np
import pytest
from pytest import approx

from harness import (SIDE, STILL, light_frame, light_frames, mean_of_instants, misplaced, shrunk,
                     soft_sprite_light, stage)

MIDDLE = SIDE // 2
GROUND = {"ground": {"shape": "plane", "rotation": [-90, 0, 0], "size": 100}}
RAISED = {"position": [0, 3, 10], "fov": 60}
DESCENDING = {"position": {"keys": {0: [-2, 6, 12], 1: [2, 1, 8]}}, "fov": 60}
FLAT = {"projection": "orthographic", "position": [0, 3, 10], "height": 12}
SORTS = {"sprite": {}, "smoke": {"sprite": "smoke", "blend": "over"},
         "cube": {"mesh": "cube", "blend": "opaque"},
         "glass": {"mesh": "cube", "blend": "over", "opacity": 0.5}}


def wall_at(z, x=0):
    return {"wall": {"shape": "plane", "position": [x, 0, z], "size": 100}}


def share_on_ground(draw, emitter, camera=RAISED, **fields):
    bare, grounded = (draw(stage(emitter, camera=camera, holdouts=holdouts, **fields), 6)
                      for holdouts in ({}, GROUND))
    return grounded[..., 0].sum() / bare[..., 0].sum()


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("order", [-1, 0, 1])
def test_order_does_not_matter(draw, sort, order):
    thing = {**STILL, **SORTS[sort], "size": 3, "order": order}
    assert draw(stage(thing, holdouts=wall_at(-20))) == approx(draw(stage(thing)), abs=1e-3)
    assert not draw(stage(thing, holdouts=wall_at(5))).any()


def test_hidden_smoke_does_not_dim_a_lower_order_in_front(draw):
    scene = stage({**STILL, "position": [0, 0, 0], "order": -1},
                  {**STILL, "position": [0, 0, -8], "size": 9, "blend": "over"},
                  holdouts=wall_at(-3))
    assert draw(scene)[..., 0].sum() == approx(soft_sprite_light(1), rel=0.01)


@pytest.mark.parametrize("camera", [RAISED, FLAT, DESCENDING], ids=["still", "flat", "moving"])
@pytest.mark.parametrize("antialias", [True, False])
def test_ring_lies_on_the_ground(draw, camera, antialias):
    ring = {**STILL, "size": 8, "sprite": "ring", "facing": "world", "angle": [-90, 0, 0]}
    assert share_on_ground(draw, ring, camera, shutter=0.5, antialias=antialias) > 0.98
    sunk = {**ring, "position": [0, -0.5, 0]}
    assert share_on_ground(draw, sunk, camera, shutter=0.5, antialias=antialias) < 0.01


@pytest.mark.parametrize("size", [0.01, 0.1, 0.3])
def test_resting_sparks_keep_their_light_and_buried_ones_do_not(draw, size):
    sparks = {**STILL, "burst": 200, "size": size, "shape": {"type": "disc", "radius": 4}}
    assert share_on_ground(draw, sparks) > 0.85
    assert share_on_ground(draw, {**sparks, "position": [0, -0.3, 0]}) < 0.01


@pytest.mark.parametrize("ground", ["holdout", "mesh"])
def test_smoke_fades_into_the_ground(draw, ground):
    puff = {**STILL, "size": 6, "blend": "over"}
    slab = {**STILL, "mesh": "cube", "blend": "opaque", "color": "black", "size": [90, 1, 90],
            "position": [0, -0.5, 0]}
    scene = (stage(puff, slab, camera=RAISED) if ground == "mesh"
             else stage(puff, camera=RAISED, holdouts=GROUND))
    column = draw(scene)[:, MIDDLE, 0]
    assert column[MIDDLE - 1] > 0.95 and column[MIDDLE + 30] < 0.01
    assert np.abs(np.diff(column)).max() < 0.1


def test_glow_does_not_leak_through_the_rim_of_a_ball(draw):
    ball = {"ball": {"shape": "sphere", "size": 2}}
    glow = {**STILL, "sprite": "square", "size": 12, "position": [3, 0, -3]}
    solid = {**STILL, "mesh": "sphere", "blend": "opaque", "size": 2, "lit": True, "order": 1,
             "color": "black"}
    assert draw(stage(glow, holdouts=ball))[..., 0] == approx(draw(stage(glow, solid))[..., 0],
                                                              abs=0.01)


def test_sprite_between_two_holdouts_has_a_clean_edge(draw):
    pane = {**STILL, "burst": 4, "sprite": "square", "size": 9, "blend": "over"}
    post = {"post": {"shape": "cube", "position": [0, 0, 3], "rotation": [0, 0, 20]}}
    assert draw(stage(pane, holdouts={**post, **wall_at(-5)})) == approx(
        draw(stage(pane, holdouts=post)), abs=0.01)


def test_what_a_pan_carries_along_behind_a_holdout_stays_hidden(draw):
    camera = {"look_at": {"keys": {0: [-40, 0, 0], 1: [40, 0, 0]}}, "fov": 60}
    post = {"post": {"shape": "cube", "position": [0, 0, 2], "size": [2, 9, 0.1]}}
    scene = stage({**STILL, "size": 1.2}, camera=camera, shutter=0.5, holdouts=post)
    assert draw(scene, 6).sum() < 0.01 * draw({**scene, "holdouts": {}}, 6).sum()


def test_moving_holdout_blurs_over_thick_smoke(draw):
    smoke = {**STILL, "burst": 20, "sprite": "square", "size": 30, "blend": "over", "opacity": 0.5}
    door = {"shape": "plane", "size": 6, "position": {"keys": {0: [-20, 0, 3], 1: [20, 0, 3]}}}
    scene = stage(smoke, shutter=0.5, holdouts={"door": door})
    assert misplaced(draw(scene, 6), mean_of_instants(scene, 6)) < 0.01


def test_bolt_ends_where_it_enters_the_ground(draw):
    arc = {"type": "arc", "from": [0, 3, 0], "to": [0, -3, 0], "branches": 0}
    rows = draw(stage(camera=RAISED, holdouts=GROUND, lightning={"arc": arc}))[..., 0].sum(axis=1)
    assert rows[60:MIDDLE - 12].min() > 0 and not rows[MIDDLE + 20:].any()


@pytest.mark.parametrize("sort", ["holdouts", "meshes"])
def test_what_is_behind_a_sprite_does_not_change_what_passes_in_front(draw, sort):
    def scene(*boxes):
        moves = [{"keys": {0: [x - speed / 2, 0, z], 1: [x + speed / 2, 0, z]}}
                 for x, z, speed in boxes]
        if sort == "holdouts":
            return stage(lamp, shutter=0.5, holdouts={
                f"box{i}": {"shape": "cube", "position": move} for i, move in enumerate(moves)})
        return stage(lamp, *({**STILL, "mesh": "cube", "blend": "opaque", "color": "black",
                              "position": [x - speed / 2, 0, z], "direction": [1, 0, 0],
                              "spread": 0, "speed": speed} for x, z, speed in boxes), shutter=0.5)
    lamp = {**STILL, "sprite": "square", "size": 8}
    passing = [(-0.9, 2, 30), (0, 3.5, 30), (0.9, 5, 30)]
    with_wall = draw(scene(*passing, (0, -2, 0)), 6)[..., 0]
    assert with_wall == approx(draw(scene(*passing), 6)[..., 0], abs=0.1)


def test_frame_larger_than_a_storage_block_is_whole():
    cube = {**STILL, "mesh": "cube", "blend": "opaque", "size": 6, "lit": True}
    scene = stage(cube, {**STILL, "size": 30, "blend": "over", "opacity": 0.5}, camera=RAISED,
                  holdouts=GROUND, antialias=False, bloom={"strength": 0.5})
    large = light_frame({**scene, "size": [3200, 3200]})
    assert misplaced(shrunk(large, 16), light_frame(scene)) < 0.03


def test_set_is_not_reused_when_the_camera_sets_off_after_its_last_sample():
    camera = {"position": {"keys": {0.524: [0, 3, 10], 0.6: [0, 3, 3]}}, "fov": 60}
    ball = {"ball": {"shape": "sphere", "size": 3, "position": [0, 0.2, 0]}}
    scene = stage({**STILL, "size": 9, "blend": "over"}, camera=camera, shutter=0.5,
                  holdouts={**GROUND, **ball})
    assert np.array_equal(light_frames(scene, "5-6", "--threads=1")[1], light_frame(scene, 6))


def test_set_is_the_same_whatever_earlier_frames_needed_of_it():
    sparks = {**STILL, "burst": 12, "size": 1.5, "spread": 180, "speed": 6}
    ball = {"ball": {"shape": "sphere", "size": 5}}
    scene = stage(sparks, camera=RAISED, holdouts={**GROUND, **ball})
    sequence = light_frames(scene, "1-9", "--threads=1")
    assert 0 < sequence[8].sum() < 0.9 * light_frame({**scene, "holdouts": {}}, 9).sum()
    assert np.array_equal(sequence[8], light_frame(scene, 9))


def test_camera_inside_a_closed_holdout_sees_nothing_beyond_it(draw):
    room = {"room": {"shape": "sphere", "size": 8, "position": [0, 0, 9]}}
    assert not draw(stage({**STILL, "size": 30}, holdouts=room)).any()


def test_a_ground_that_the_camera_lies_in_hides_nothing(draw):
    scene = stage({**STILL, "size": 18}, shutter=0.5, camera={"roll": {"keys": {0: 0, 1: 20}}})
    assert misplaced(draw({**scene, "holdouts": GROUND}, 8), draw(scene, 8)) < 0.01


@pytest.mark.parametrize("size", [1e3, 1e5])
def test_a_vast_ground_hides_what_is_under_it(size):
    ground = {"ground": {**GROUND["ground"], "size": size}}
    light = [light_frame(stage({**STILL, "position": [0, y, 0], "size": 0.4}, holdouts=ground,
                               camera={"position": [0, 1.7, 10]}))[..., 0].sum()
             for y in (0.4, -0.4)]
    assert light[0] > 10 and light[1] == 0
