"""Sprites and their blending against the formulas, on both rasterisers."""
import numpy as np
import pytest
from PIL import Image
from pytest import approx

from harness import (PIXELS_PER_UNIT, SIDE, STILL, centroid, decode_srgb, light_frame, light_frames,
                     soft_sprite_light, stage, world_grid)

X, Y = world_grid()
MIDDLE = SIDE // 2
RED, GREEN, BLUE = [1, 0, 0], [0, 1, 0], [0, 0, 1]
PANE = {**STILL, "sprite": "square", "size": 4}


@pytest.fixture(params=["tiles", "quads"])
def draw(request):
    return lambda scene, number=1: light_frame(scene, number, "--rasteriser", request.param)


def area_of(width, height):
    return width * height * PIXELS_PER_UNIT ** 2


def save_image(name, rows):
    Image.fromarray(np.array(rows, np.uint8)).save(name)
    return name


def test_soft_profile(draw):
    frame = draw(stage({**STILL, "size": 8, "position": [1.03, -2.01, 0], "color": [1, 0.5, 0.25],
                        "intensity": 3, "opacity": 0.5}))
    profile = np.maximum(1 - ((X - 1.03) ** 2 + (Y + 2.01) ** 2) / 16, 0) ** 2
    assert frame == approx(profile[..., None] * [1.5, 0.75, 0.375, 0], abs=1e-4)


@pytest.mark.parametrize("sprite, share",
                         [("soft", np.pi / 12), ("disc", np.pi / 4), ("square", 1)])
def test_every_size_keeps_its_light(draw, sprite, share):
    sizes = [0.003, 0.05, 0.15, 0.27, 0.33, 0.45, 0.7, 1.2]
    row = [{**STILL, "sprite": sprite, "size": size, "position": [2.5 * i - 8.737, 0.013 * i, 0]}
           for i, size in enumerate(sizes)]
    sums = draw(stage(*row))[..., 0].reshape(SIDE, len(sizes), -1).sum(axis=(0, 2))
    assert sums == approx([share * area_of(size, size) for size in sizes], rel=0.04)


def test_disc_is_flat_with_a_smooth_edge(draw):
    red = draw(stage({**STILL, "sprite": "disc", "size": 8}))[..., 0]
    distance = np.hypot(X, Y)
    assert red[distance < 3.9] == approx(1) and not red[distance > 4.1].any()
    assert ((red > 0.2) & (red < 0.8)).sum() > 100


def test_over_is_sorted_across_emitters(draw):
    veil = {**PANE, "blend": "over", "opacity": 0.5}
    frame = draw(stage({**veil, "color": RED, "position": [0, 0, 1]},
                       {**veil, "color": GREEN, "position": [0, 0, -1]},
                       {**STILL, "size": 400, "color": BLUE}))
    assert frame[MIDDLE, MIDDLE] == approx([0.5, 0.25, 0.5, 0.75], abs=1e-4)


def test_opaque_sprite_hides_all_within_its_outline(draw):
    frame = draw(stage({**STILL, "size": 8, "blend": "opaque", "color": RED},
                       {**PANE, "size": 30, "color": GREEN, "position": [0, 0, -1]}))
    inside = np.hypot(X, Y) < 3.8
    assert frame[inside][:, [1, 3]] == approx(np.tile([0, 1], (inside.sum(), 1)), abs=1e-5)
    assert frame[5, 5] == approx([0, 1, 0, 0])


def test_order_overrides_depth(draw):
    card = {**PANE, "blend": "over"}
    frame = draw(stage({**card, "color": RED, "position": [0, 0, -3], "order": 1},
                       {**card, "color": GREEN},
                       {**STILL, "mesh": "cube", "blend": "opaque", "position": [0, 0, 3]}))
    assert frame[MIDDLE, MIDDLE] == approx([1, 0, 0, 1])


def test_a_million_sprites_in_one_tile():
    pile = {**STILL, "burst": 1_000_000, "sprite": "disc", "size": 0.6, "intensity": 2 ** -20}
    assert light_frame(stage(pile))[MIDDLE, MIDDLE, 0] == approx(1e6 / 2 ** 20, rel=1e-4)


def test_long_lists_keep_their_order():
    veil = {**STILL, "burst": 70_000, "sprite": "disc", "size": 0.6, "blend": "over",
            "opacity": 1e-5}
    frame = light_frame(stage({**veil, "color": RED, "position": [0, 0, 0.01]},
                              {**veil, "color": BLUE}))
    kept = (1 - 1e-5) ** 70_000
    assert frame[MIDDLE, MIDDLE, [0, 2]] == approx([1 - kept, kept * (1 - kept)], rel=0.01)


def test_size_per_axis_and_angle(draw):
    red = draw(stage({**PANE, "size": [8, 2], "angle": 30}))[..., 0]
    along = X * np.cos(np.pi / 6) + Y * np.sin(np.pi / 6)
    across = Y * np.cos(np.pi / 6) - X * np.sin(np.pi / 6)
    assert red[(abs(along) < 3.9) & (abs(across) < 0.9)] == approx(1)
    assert red.sum() == approx(area_of(8, 2), rel=0.002)


def test_spin_turns_degrees_a_second(draw):
    spun = draw(stage({**PANE, "size": [8, 2], "angle": 10, "spin": 40}), 6)
    assert spun == approx(draw(stage({**PANE, "size": [8, 2], "angle": 30})), abs=1e-3)


def test_hairline_oval_keeps_its_light(draw):
    red = draw(stage({**STILL, "size": [9, 0.01], "angle": 17}))[..., 0]
    assert red.sum() == approx(np.pi / 12 * area_of(9, 0.01), rel=0.02)


def test_stretch_adds_travel_to_the_length(draw):
    dart = {**PANE, "size": 1, "direction": [1, 0, 0], "spread": 0, "speed": 10,
            "facing": "velocity", "stretch": 0.5}
    red = draw(stage(dart))[..., 0]
    assert (red[MIDDLE].sum(), red[:, MIDDLE].sum()) == approx((60, 10), rel=0.01)


def test_world_facing_sprite_is_in_perspective(draw):
    ground = {**PANE, "size": 8, "facing": "world", "angle": [90, 0, 0], "position": [0, -3, 0]}
    red = draw(stage(ground))[..., 0]
    near, far = 10 / 6, 10 / 14
    assert red.sum() == approx(area_of(8 * (near + far) / 2, 3 * (near - far)), rel=0.005)


def test_floor_sprite_that_passes_under_the_camera(draw):
    ground = {**PANE, "size": 100, "facing": "world", "angle": [90, 0, 0], "position": [0, -3, 20]}
    red = draw(stage(ground))[..., 0]
    horizon = -3 * 10 / 40
    assert red[Y < horizon - 0.2] == approx(1) and not red[Y > horizon + 0.2].any()


def test_image_is_upright_with_no_dark_edge(draw):
    clear = [0, 255, 0, 0]
    image = save_image("i.png", [[[255, 0, 0, 255], clear], [clear, [0, 0, 255, 255]]])
    frame = draw(stage({**STILL, "size": 8, "image": image, "blend": "over"}))
    assert frame[MIDDLE - 30, MIDDLE - 30] == approx([1, 0, 0, 1])
    assert frame[MIDDLE + 30, MIDDLE + 30] == approx([0, 0, 1, 1])
    assert frame[..., 0] + frame[..., 2] == approx(frame[..., 3], abs=1e-3)
    assert not frame[..., 1].any()


@pytest.mark.parametrize("size", [0.02, 0.4, 1.3])
def test_small_image_averages_its_texels(draw, size):
    checks = np.indices((63, 63)).sum(axis=0) % 2 * 255
    red = draw(stage({**STILL, "size": size, "image": save_image("i.png", checks),
                      "position": [0.03, 0.02, 0]}))[..., 0]
    assert red.sum() == approx(area_of(size, size) / 2, rel=0.02)
    assert red.max() < 0.52


def test_alpha_map_masks(draw):
    frame = draw(stage({**STILL, "size": 4, "alpha_map": save_image("m.png", [[51]]),
                        "blend": "over"}))
    assert frame[MIDDLE, MIDDLE] == approx([0.2] * 4, abs=1e-3)


@pytest.mark.parametrize("flipbook, number, wanted", [
    ({"blend": False}, 5, GREEN),
    ({"blend": True}, 3, [0.6, 0.4, 0]),
    ({"blend": False, "rate": 10}, 6, BLUE),
    ({"blend": True, "rate": 5}, 6, [0.5, 0, 0.5]),
])
def test_flipbook(draw, flipbook, number, wanted):
    image = save_image("i.png", np.array([[RED, GREEN, BLUE]]) * 255)
    scene = stage({**STILL, "lifetime": 1, "image": image, "flipbook": {"columns": 3, **flipbook}})
    assert draw(scene, number)[MIDDLE, MIDDLE, :3] == approx(wanted, abs=1e-3)


@pytest.mark.parametrize("sprite", ["smoke", "flame", "star", "ring"])
def test_built_in_sprite_fits_its_circle_and_keeps_its_light_when_tiny(draw, sprite):
    large, tiny = (draw(stage({**STILL, "sprite": sprite, "size": size, "blend": "over"}))[..., 3]
                   for size in (16, 0.16))
    assert large[np.hypot(X, Y) > 8.15].max() < 0.002 < 0.5 < large.max()
    assert tiny.sum() * 100 ** 2 == approx(large.sum(), rel=0.02)


@pytest.mark.parametrize("style, share", [("line", 1), ("ribbon", 1 / 3)])
def test_trail_follows_the_path(draw, style, share):
    comet = {**STILL, "size": 0.001, "position": [-8, 0, 0], "direction": [1, 0, 0], "spread": 0,
             "speed": 20, "trail": {"length": 0.5, "width": 2000, "style": style}}
    red = draw(stage(comet), 8)[..., 0]
    # The profile across a line, (1 - r^2)^2.5, has the area 5 pi / 16.
    assert red.sum() == approx(share * area_of(10, 5 * np.pi / 16), rel=0.03)
    assert centroid(red) == approx([1 if style == "line" else 3.5, 0], abs=0.1)


def test_covering_trail_shows_no_joints(draw):
    comet = {**STILL, "size": 0.001, "position": [-8, 0.05, 0], "direction": [1, 0, 0], "spread": 0,
             "speed": 20, "blend": "over", "opacity": 0.8,
             "trail": {"length": 0.8, "width": 500, "style": "line", "segments": 5}}
    assert draw(stage(comet), 9)[MIDDLE - 1, 30:170, 3] == approx(0.8, abs=0.005)


def test_lit_sprite_takes_the_scenes_light(draw):
    scene = stage({**PANE, "lit": True},
                  {**PANE, "lit": True, "facing": "world", "position": [6, 0, 0]},
                  light={"direction": [0, 0.8, 0.6], "color": RED, "ambient": [0, 0.25, 0]})
    frame = draw(scene)
    assert frame[MIDDLE, [MIDDLE, MIDDLE + 60],
                 :3] == approx(np.array([[1, 0.25, 0], [0.6, 0.25, 0]]))


def test_orthographic_units_are_pixels(draw):
    frame = draw(stage({**PANE, "size": [20, 10], "position": [30, 45, -50]},
                       camera={"projection": "orthographic"}))
    wanted = np.zeros((SIDE, SIDE))
    wanted[50:60, 120:140] = 1
    assert frame[..., 0] == approx(wanted, abs=1e-3)


def test_perspective_shrinks_with_depth(draw):
    red = draw(stage({**STILL, "size": 4, "position": [4, 2, -10]}))[..., 0]
    assert (red.sum(), *centroid(red)) == approx((soft_sprite_light(2), 2, 1), rel=1e-3)


@pytest.mark.parametrize("shutter", [0, 0.5])
def test_flipbook_that_plays_once_shows_each_cell(shutter):
    cells = np.kron(np.arange(1, 17).reshape(4, 4) * 15, np.ones((8, 8)))
    Image.fromarray(cells.astype(np.uint8)).save("cells.png")
    card = {**STILL, "size": 8, "lifetime": "16/24", "image": "cells.png",
            "flipbook": {"columns": 4, "rows": 4, "blend": False}}
    shown = light_frames(stage(card, fps=24, shutter=shutter), "1-16")[:, 100, 100, 0]
    assert shown == approx(decode_srgb(np.arange(1, 17) * 15 / 255), abs=0.002)


@pytest.mark.parametrize("pixels, size, wanted", [
    ((16, 64), 10, [25, 100]), ((64, 32), 10, [100, 50]), ((16, 64), [10, 10], [100, 100])])
def test_one_size_is_the_longer_side_of_an_image(pixels, size, wanted):
    Image.new("L", pixels, 255).save("oblong.png")
    drawn = light_frame(stage({**STILL, "size": size, "image": "oblong.png"}))[..., 0] > 0.4
    assert [drawn.any(axis=0).sum(), drawn.any(axis=1).sum()] == approx(wanted, abs=1)


@pytest.mark.parametrize("shutter", [0, 0.5])
@pytest.mark.parametrize("size", [1, 9, 60])
def test_grey_image_looks_as_it_does_beside_a_coloured_one(draw, shutter, size):
    noise = np.random.default_rng(0).integers(256, size=(21, 34, 2), dtype=np.uint8)
    Image.fromarray(noise).save("grey.png")
    Image.new("RGB", (2, 2), "red").save("red.png")
    card = {**STILL, "image": "grey.png", "size": size, "angle": 30, "speed": 9, "blend": "over"}
    unseen = {**STILL, "image": "red.png", "position": [0, 0, 50]}
    assert draw(stage(card, shutter=shutter), 2) == approx(
        draw(stage(card, unseen, shutter=shutter), 2), abs=0.004)


def test_bright_light_shows_faintly_through_thick_smoke(draw):
    smoke = {**STILL, "burst": 12, "sprite": "square", "size": 9, "blend": "over",
             "opacity": 0.5, "color": "black"}
    lamp = {**STILL, "sprite": "square", "size": 9, "intensity": 1000, "position": [0, 0, -1]}
    assert draw(stage(smoke, lamp))[MIDDLE, MIDDLE, 0] == approx(1000 / 2 ** 12, rel=1e-3)
