"""A frame is the mean of the instants in its shutter, which only a cut ends early."""
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from harness import (STILL, light_frame, light_frames, mean_of_instants, misplaced,
                     soft_sprite_light, stage)

PAN = {"look_at": {"keys": {0: [-15, 0, 0], 1: [15, 0, 0]}}, "fov": 40}
SHAKE = {"position": {"keys": {0.47: [0, 0, 10], 0.5: [2, 1, 10], 0.53: [-1, 2, 10]},
                      "ease": "in_out_expo"}}
ZOOM = {"fov": {"keys": {0.4: 90, 0.6: 20}}}
STEADY = {"rate": 0, "writhe": 0, "flicker": 0}
SWEEPING = {"keys": {0: [-20, 5, 0], 1: [20, 5, 0]}}
DART = {**STILL, "speed": 4, "spread": 0, "size": 0.1}
BLADE = {**STILL, "size": [12, 0.5, 0.5], "spin": 720}
FLASH = {**STILL, "start": 0.48, "lifetime": 0.06, "size": 8, "size_over_life": {0: 0.1, 1: 1},
         "intensity_over_life": {0: 30, 0.2: 1, 1: 0}}
MOVING = {
    "trail under a pan": stage({**DART, "trail": 0.4}, camera=PAN),
    "fast short trail": stage({**DART, "speed": 60, "start": 0.45, "trail": 0.02, "opacity": 0.1}),
    "even trail": stage({**DART, "speed": 15, "trail": {"length": 0.1, "style": "line"}}),
    "arc under a pan": stage(camera=PAN, lightning={"bolt": {"type": "arc", **STEADY}}),
    "sweeping arc": stage(lightning={"bolt": {"type": "arc", **STEADY, "from": SWEEPING}}),
    "snapping arc": stage(lightning={"bolt": {"type": "arc", "rate": 30, "flicker": 0}}),
    "ribbon": stage(camera=PAN, lightning={"bolt": {"type": "ribbon", "duration": 1}}),
    "spinning card": stage({**BLADE, "sprite": "square"}),
    "spinning opaque card": stage({**BLADE, "sprite": "square", "blend": "opaque"}),
    "fast propeller": stage({**BLADE, "mesh": "cube", "blend": "opaque", "spin": 6000}),
    "brief flash": stage(FLASH),
    "brief covering flash": stage({**FLASH, "blend": "over"}),
    "brief mesh": stage({**FLASH, "mesh": "cube"}),
    "twinkle": stage({**STILL, "size": 5, "twinkle": {"amount": 1, "rate": 17}}),
    "opaque streak": stage({**DART, "speed": 80, "start": 0.45, "size": 2, "blend": "opaque"}),
    "shaken camera": stage({**STILL, "size": 0.5}, camera=SHAKE),
    "crash zoom": stage({**STILL, "sprite": "square", "size": 3}, camera=ZOOM),
}


@pytest.mark.parametrize("name", MOVING)
def test_blur_is_the_mean_of_instants(draw, name):
    scene = {**MOVING[name], "shutter": 0.5}
    assert misplaced(draw(scene, 6), mean_of_instants(scene, 6)) < 0.1


def test_pieces_of_one_card_do_not_cover_each_other(draw):
    scene = stage({**BLADE, "size": 6, "sprite": "square", "blend": "over"}, shutter=0.5)
    assert draw(scene, 6)[100, 100] == approx(1, abs=1e-3)


def test_pieces_keep_their_place_among_sprites_of_equal_depth(draw):
    card = {**STILL, "sprite": "square", "blend": "over", "size": 6}
    scene = stage({**card, "spin": 720, "color": [1, 0, 0]}, {**card, "color": [0, 1, 0]},
                  shutter=0.5)
    assert draw(scene, 6)[100, 100] == approx([0, 1, 0, 1], abs=1e-3)


@pytest.mark.parametrize("shutter", [0.5, 4])
@pytest.mark.parametrize("look", [{}, {"mesh": "cube", "blend": "opaque", "size": 4}])
def test_what_is_born_at_time_zero_is_whole(shutter, look):
    scene = stage({**STILL, **look})
    blurred = light_frames({**scene, "shutter": shutter}, "1-2")
    assert blurred == approx(light_frames(scene, "1-2"), abs=0.01)


def test_arc_is_whole_in_the_first_frame():
    scene = stage(lightning={"bolt": {"type": "arc", **STEADY}})
    blurred = light_frame({**scene, "shutter": 0.5})
    assert blurred.sum() == approx(light_frame(scene).sum(), rel=0.01)


def test_later_births_get_their_share_of_the_shutter():
    light = light_frame(stage({**STILL, "start": 0.1}, shutter=0.5), 2)[..., 0].sum()
    assert light == approx(soft_sprite_light(1) / 2, rel=0.02)


@pytest.mark.parametrize("blend", ["add", "over"])
def test_life_as_long_as_the_loop_has_no_seam(blend):
    frames = light_frames(stage({**STILL, "lifetime": 1, "size": 5, "blend": blend}, loop=True,
                                shutter=0.5), "1-2")
    assert frames[0] == approx(frames[1], abs=1e-3)


HERE, THERE = [0, 0, 10], [8, 0, 6]
CUTS = {
    "held keys": {"position": {"keys": {0: HERE, 0.5: THERE}, "ease": "hold"}},
    "within the shutter": {"position": {"keys": {0: HERE, 0.51: THERE}, "ease": "hold"}},
    "a millisecond": {"position": {"keys": {0.499: HERE, 0.5: THERE}}},
    "one frame": {"position": {"keys": {0.4: HERE, 0.5: THERE}}},
    "the lens": {"fov": {"keys": {0: 60, 0.5: 30}, "ease": "hold"}},
    "a file": {"file": "cut.chan", "fov": 60},
}


@pytest.mark.parametrize("name", CUTS)
def test_cut_is_clean(name):
    rows = (f"{n} {8 * (n > 5)} 0 10 0 {40 * (n > 5)} 0\n" for n in range(1, 11))
    Path("cut.chan").write_text("".join(rows))
    dots = {**STILL, "burst": 40, "size": 0.5, "shape": {"type": "box", "size": 6}}
    scene = stage(dots, {**STILL, "mesh": "cube", "blend": "opaque", "position": [0, 0, 2]},
                  lightning={"bolt": {"type": "arc", **STEADY}}, camera=CUTS[name],
                  holdouts={"post": {"shape": "cube", "position": [1, 1, 4]}})
    sharp = light_frames(scene, "5-6")
    assert misplaced(sharp[0], sharp[1]) > 0.3 or name == "within the shutter"
    for blurred, wanted in zip(light_frames({**scene, "shutter": 0.5}, "5-6"), sharp):
        assert misplaced(blurred, wanted) < 0.02


def test_fast_pan_in_a_camera_file_is_no_cut():
    Path("pan.chan").write_text("".join(f"{n} 0 0 10 0 {15 * (n - 6)} 0\n" for n in range(1, 11)))
    scene = stage({**STILL, "size": 0.3}, camera={"file": "pan.chan", "fov": 90}, shutter=0.5)
    lit = np.flatnonzero(light_frame(scene, 6)[100, :, 0])
    assert [lit[0], lit[-1]] == approx([92, 107], abs=1)
