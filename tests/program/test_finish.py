"""Bloom, tone curves and the alpha encodings, against their definitions."""
import numpy as np
import pytest
from PIL import Image
from pytest import approx

from harness import (SIDE, STILL, decode_srgb, encode_srgb, light_frame, png_frame, read_png,
                     render, stage)

WALL = {**STILL, "sprite": "square", "size": 100}
LAMP = {**STILL, "size": 0.3, "intensity": 100}
CODE = 1 / 255
MIXED = stage({**STILL, "size": 14, "color": [0.2, 0.3, 0.4], "opacity": 0.8, "blend": "over"},
              {**STILL, "size": 6, "color": [2, 0.8, 0.1], "position": [4, 3, 1]},
              bloom={"strength": 0.6, "radius": 0.7})


def glow_of(scene, **bloom):
    return light_frame({**scene, "bloom": bloom}) - light_frame({**scene, "bloom": {"strength": 0}})


def distances(shape):
    rows, columns = np.indices(shape[:2]) + 0.5
    return np.hypot(rows - shape[0] / 2, columns - shape[1] / 2) / shape[0]


@pytest.mark.parametrize("height", [90, 270, 540, 1080])
def test_glow_is_the_five_gaussians_at_every_size(height):
    scene = stage({**LAMP, "size": 0.01}, size=[2 * height, height])
    glow = glow_of(scene, strength=6, radius=0.7)
    source = light_frame(scene)[..., 0].sum()
    sigmas, weights = np.array([4, 14, 39, 102, 252]) / 1080, [0.88, 1.04, 1.2, 1.36, 1.52]
    for radius in 0.05, 0.1, 0.2, 0.45:
        wanted = weights @ (1 - np.exp(-radius ** 2 / (2 * sigmas ** 2)))
        assert glow[distances(glow.shape) < radius][:, 0].sum() / source == approx(wanted, rel=0.05)
    assert not glow[..., 3].any()


def test_radius_moves_the_glow_outwards():
    def far_share(radius):
        glow = glow_of(stage(LAMP), strength=1, radius=radius)[..., 0]
        return 1 - glow[distances(glow.shape) < 0.1].sum() / light_frame(stage(LAMP))[..., 0].sum()
    shares = [far_share(radius) for radius in (0, 0.3, 0.7, 1)]
    assert shares == sorted(shares) and shares[0] < 0.05 and shares[2] > 0.15


def test_glow_is_centred_wherever_its_source_falls():
    for x in 0, 0.013, 0.031:
        scene = stage({**LAMP, "size": 0.01, "position": [x, 0, 0]}, size=[720, 720])
        profile = glow_of(scene, strength=1, radius=0)[..., 0].sum(axis=0)
        assert profile @ (np.arange(720) + 0.5) / profile.sum() == approx(360 + 36 * x, abs=0.1)


def test_threshold_tint_and_exposure():
    scene = stage({**WALL, "size": 2, "intensity": 2}, exposure=1)
    sums = glow_of(scene, strength=0.5, radius=0, threshold=3, tint=[1, 0.5, 0]).sum(axis=(0, 1))
    assert sums == approx(np.array([1, 0.5, 0, 0]) * 0.5 * (4 - 3) * 400, rel=0.01)


def test_source_outside_the_frame_glows_in():
    outside = light_frame(stage({**LAMP, "position": [10.6, 0, 0]}, bloom={"strength": 1}))
    inside = light_frame(stage({**LAMP, "position": [2.6, 0, 0]}, bloom={"strength": 1}))
    assert outside[SIDE // 2, -40:, 0] == approx(inside[SIDE // 2, -120:-80, 0], rel=0.1)


def toned(tonemap, color):
    return png_frame(stage({**WALL, "color": color}, tonemap=tonemap, background="black"))[0, 0, :3]


def test_none_clips_and_neutral_leaves_the_low_range():
    assert toned("none", [0.5, 2, 0.01]) == approx(encode_srgb(np.array([0.5, 1, 0.01])),
                                                   abs=0.6 * CODE)
    low = np.array([0.74, 0.2, 0.002])
    assert toned("neutral", list(low)) == approx(encode_srgb(low), abs=0.6 * CODE)


@pytest.mark.parametrize("tonemap, mid_grey", [("neutral", 0.18), ("aces", 0.213), ("agx", 0.2145)])
def test_curve_rises_to_white(tonemap, mid_grey):
    assert decode_srgb(toned(tonemap, [0.18] * 3)) == approx([mid_grey] * 3, abs=0.005)
    steps = np.array([toned(tonemap, [level, level / 4, level / 20]) for level in (0, 0.5, 2, 4,
                                                                                   1e4)])
    assert (np.diff(steps, axis=0) >= 0).all() and (np.diff(steps.sum(axis=1)) > 0).all()
    assert not steps[0].any() and steps[-1].min() > 0.98


def test_background_goes_under_the_tone_mapped_light():
    assert png_frame(stage(STILL, tonemap="aces", background="white")).min() == 1


def test_display_alpha_is_right_over_black_and_white():
    light, stored = light_frame(MIXED), png_frame(MIXED)
    color, alpha = stored[..., :3], stored[..., 3:]
    on_black, on_white = encode_srgb(light[..., :3]), encode_srgb(light[..., :3] + 1 - light[...,
                                                                                             3:])
    assert color * alpha == approx(on_black, abs=1.05 * CODE)
    assert alpha[..., 0] == approx((1 - on_white + on_black).max(axis=2), abs=1.05 * CODE)


def test_linear_and_premultiplied_alpha():
    light = np.minimum(light_frame(MIXED), 1)
    stored = png_frame(MIXED, 1, "--alpha", "linear")
    assert stored[..., 3] == approx(light.max(axis=2), abs=1.05 * CODE)
    assert encode_srgb(decode_srgb(stored[..., :3]) * stored[..., 3:]) == approx(
        encode_srgb(light[..., :3]), abs=CODE)
    stored = png_frame(MIXED, 1, "--alpha", "premultiplied")
    assert stored == approx(np.dstack([encode_srgb(light[..., :3]), light[..., 3]]), abs=0.6 * CODE)


def test_dither_keeps_the_mean_and_changes_with_the_frame():
    level = 100.3 * CODE
    scene = stage({**WALL, "size": 16, "intensity": float(decode_srgb(level))}, dither=True)
    first, second = png_frame(scene, 1), png_frame(scene, 2)
    assert first[30:170, 30:170, 3].mean() == approx(level, abs=0.05 * CODE)
    assert not first[:10].any() and (first != second).any()


def test_plate_goes_under_and_matte_hides_before_bloom():
    Image.fromarray(np.full((4, 4, 3), 128, np.uint8)).save("plate.png")
    Image.fromarray(np.repeat(np.array([[0, 255]], np.uint8), SIDE // 2, axis=1)).save("matte.png")
    veil = {**WALL, "color": [1, 0, 0], "opacity": 0.5, "blend": "over"}
    frame = light_frame(stage(veil, plate="plate.png", matte="matte.png"))
    grey = float(decode_srgb(128 / 255))
    assert frame[9, [9, -9]] == approx(np.array([[0.5 + grey / 2, grey / 2, grey / 2, 1],
                                                 [grey] * 3 + [1]]), abs=1e-4)
    hidden = stage({**LAMP, "position": [5, 0, 0]}, matte="matte.png", bloom={"strength": 1})
    assert not light_frame(hidden).any()


@pytest.mark.parametrize("channels", [3, 4])
def test_plate_comes_through_unchanged(channels):
    plate = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE, channels), np.uint8)
    plate[..., 3:] = 255
    plate[0, 0, 3:] = 0
    Image.fromarray(plate).save("plate.png")
    frame = png_frame(stage(plate="plate.png", tonemap="aces"))
    assert ((frame[1:, :, :3] * 255).round() == plate[1:, :, :3]).all()


def test_small_plate_is_stretched_smoothly():
    plate = np.random.default_rng(1).integers(0, 256, (7, 23, 3), np.uint8)
    Image.fromarray(plate).save("plate.png")
    wanted = np.dstack([Image.fromarray(channel).resize((SIDE, SIDE), Image.BILINEAR)
                        for channel in np.moveaxis(plate, 2, 0).astype(np.float32) / 255])
    assert light_frame(stage(plate="plate.png"))[..., :3] == approx(decode_srgb(wanted), abs=1e-4)


def test_threads_that_share_a_frame_change_no_bit():
    noise = np.random.default_rng(1).integers(0, 256, (70, 90, 3), np.uint8)
    Image.fromarray(noise).save("noise.png")
    scene = {**MIXED, "size": [901, 803], "plate": "noise.png", "matte": "noise.png"}
    assert (light_frame(scene, 1, "--threads=1") == light_frame(scene, 1, "--threads=5")).all()


def test_layer_keeps_nothing_of_earlier_frames():
    scene = stage({**STILL, "position": [-9, 0, 0], "speed": 20, "direction": [1, 0, 0],
                   "spread": 0})
    for name, frames in ("all", "1-9"), ("last", "9"):
        render(scene, f"--frames={frames}", "--threads=1", "--layers=a",
               "-o", name + ".{layer}.#.png")
    assert read_png("last.a.9.png").any()
    assert (read_png("all.a.9.png") == read_png("last.a.9.png")).all()


@pytest.mark.parametrize("size", [[1, 1], [3, 7], [101, 50], [16384, 2]])
def test_odd_sizes_are_filled_to_their_edges(size):
    frame = light_frame(stage({**WALL, "size": 1e6}, size=size))
    assert frame[..., 0] == approx(1, abs=1e-3)
