"""The light and the shadow that holdouts catch."""
import numpy as np
import pytest
from PIL import Image

from gltf_files import gltf, save_gltf
from harness import (STILL, centroid, decode_srgb, fulmen, light_frame, light_frames,
                     mean_of_instants, mismatch, png_frame, read_png, render, shrunk, stage,
                     world_grid, write_scene)
from light_scenes import FLAT, MID_GREY, WALL, caught, lamp, layers, on_wall, point_light

X, Y = world_grid()
LAMP = [-3, 1, 2]
# From the upper left, at 45 degrees to the wall.
SUN = {"direction": [-1, 0, 1], "color": [0.8, 0.6, 0.4], "ambient": [0.2, 0.2, 0.2]}
IN_SUN = np.array(SUN["color"]) * np.sqrt(0.5)
SUNS_SHARE = IN_SUN / (IN_SUN + 0.2)
ROCK = {**STILL, "mesh": "sphere", "blend": "opaque", "size": 3, "position": [-5, 0, 5]}


def write_plate():
    pixels = np.random.default_rng(1).integers(20, 200, (200, 200, 3), dtype=np.uint8)
    Image.fromarray(pixels).save("plate.png")
    return decode_srgb(pixels / 255)


def shadow_of(scene):
    return layers(scene, "shadow")[0][..., :3]


def test_light_falls_off_by_the_cosine_over_the_squared_distance():
    light = caught(on_wall(lamp(LAMP, 3, color=[1, 0.5, 0])))
    assert light == pytest.approx(3 * point_light(LAMP, X, Y)[..., None] * [1, 0.5, 0], rel=0.02)


def test_light_takes_the_plates_colour_and_the_exposure():
    plate = write_plate()
    scene = on_wall(lamp(LAMP), plate="plate.png", exposure=1,
                    holdouts={"wall": {**WALL, "catch_light": 3}})
    wanted = 6 * plate * point_light(LAMP, X, Y)[..., None]
    assert layers(scene, "light")[0][..., :3] == pytest.approx(wanted, rel=0.03)


def test_a_bolt_lights_a_catcher_as_it_lights_a_card():
    bolt = {"arc": {"type": "arc", "from": [-5, 0, 3], "to": [5, 2, 3], "duration": 1}}
    card = {**STILL, "mesh": "plane", "size": 40, "lit": True}
    scene = on_wall(lightning=bolt)
    on_card = layers({**on_wall(card, lightning=bolt, holdouts={}),
                      "light": {"color": "black", "ambient": "black"}}, "a", 3)[0][..., :3]
    assert on_card.max() > 0.01 and mismatch(caught(scene, 3), on_card) < 0.01


def test_a_ball_is_lit_by_its_smooth_normals():
    ball = {"shape": "sphere", "size": 16, "catch": True}
    light = caught(on_wall(lamp([1000, 0, 0], 1e6), holdouts={"ball": ball}))[..., 0]
    inside = np.hypot(X, Y) < 7.5
    assert np.abs(light - np.maximum(X / 8, 0))[inside].max() < 0.03


def test_light_does_not_pass_through_the_set():
    bench = {"shape": "cube", "size": [4, 4, 0.01], "position": [0, 0, 2], "catch": True}
    light = caught(on_wall(lamp([0, 0, 4]), holdouts={"wall": WALL, "bench": bench}))[..., 0]
    reach = np.maximum(np.abs(X), np.abs(Y))
    assert light[(reach > 2.1) & (reach < 3.7)].max() == 0
    assert light[reach > 4.3] == pytest.approx(point_light([0, 0, 4], X, Y)[reach > 4.3], rel=0.02)
    assert light[reach < 1.9] == pytest.approx(point_light([0, 0, 2], X, Y)[reach < 1.9], rel=0.03)


def test_sparks_that_lie_on_a_thin_bench_do_not_light_the_floor_below():
    sparks = lamp([0, 0, 2.05], 0.001, 0.02, burst=1000, shape={"type": "box", "size": [3, 3, 0]})
    bench = {"shape": "plane", "size": 6, "position": [0, 0, 2], "catch": True}
    light = caught(on_wall(sparks, holdouts={"wall": WALL, "bench": bench}))[..., 0]
    reach = np.maximum(np.abs(X), np.abs(Y))
    assert light[reach < 1].min() > 0.02 and light[reach > 3.1].max() == 0


def test_sparks_that_crowd_against_a_bench_do_not_light_the_floor_below():
    # Their spread reaches well through it, though none of them does.
    lying = lamp([0, 0, 2.05], 0.001, 0.02, burst=1000, shape={"type": "box", "size": [6, 6, 0]})
    above = lamp([0, 0, 2.55], 0.001, 0.02, burst=150, shape={"type": "box", "size": [6, 6, 1]})
    bench = {"shape": "plane", "size": 12, "position": [0, 0, 2], "catch": True}
    light = caught(on_wall(lying, above, holdouts={"wall": WALL, "bench": bench}))[..., 0]
    reach = np.maximum(np.abs(X), np.abs(Y))
    assert light[reach < 1].min() > 0.005 and light[(reach > 6.1) & (reach < 8)].max() == 0


def test_a_lamp_behind_a_catcher_gives_it_nothing():
    assert caught(on_wall(lamp([0, 0, -0.5], size=0.8))).max() == 0


def test_a_wide_light_casts_a_soft_shadow():
    def penumbra(size):
        lid = {"shape": "plane", "size": 40, "position": [-20, 0, 5]}
        scene = on_wall(lamp([0, 0, 10], size=size), holdouts={"wall": WALL, "lid": lid})
        share = caught(scene)[100, 101:, 0] / point_light([0, 0, 10], X, Y)[100, 101:]
        return np.count_nonzero(share < 0.9)
    assert penumbra(0.1) <= 1 and 5 < penumbra(5) < 25


def covered(scene):
    """The share of each pixel that the holdouts hide of a white sheet behind them."""
    sheet = {**STILL, "sprite": "square", "size": 400, "position": [0, 0, -5]}
    return 1 - layers({**scene, "emitters": {"a": sheet}}, "effect", 2)[0][..., 0]


SLIDING = {"keys": {0: [-6, 0, 0], 0.2: [6, 1, 0]}}
VIEWS = {"still": ({}, {}), "moving holdout": ({"position": SLIDING}, {}),
         "moving camera": ({}, {"position": {"keys": {0: [-3, 0, 10], 0.2: [3, 0, 10]}}}),
         "defocus": ({}, {"aperture": 1.5, "focus_distance": 5})}


@pytest.mark.parametrize("rasteriser", ["tiles", "quads"])
@pytest.mark.parametrize("view", VIEWS)
def test_edges_are_the_holdouts_own(view, rasteriser):
    motion, lens = VIEWS[view]
    card = {"shape": "plane", "size": 7, "rotation": 25, "catch": True, **motion}
    scene = stage(lamp([0, 0, 1000], 1e6), holdouts={"card": card}, shutter=0.5,
                  camera={"position": [0, 0, 10], "fov": 90, **lens})
    light = caught(scene, 2, "--rasteriser", rasteriser)[..., 0]
    assert np.abs(light - covered(scene)).max() < 0.02


@pytest.mark.parametrize("size", [200, 720])
def test_a_thin_catcher_shows_and_a_holdout_in_front_hides(size):
    rod = {"shape": "cube", "size": [0.04, 30, 0.04], "rotation": 20, "position": [0, 0, 1]}
    sun = lamp([0, 0, 1000], 1e6)
    alone = on_wall(sun, holdouts={"rod": {**rod, "catch": True}}, size=[size, size])
    share = covered(alone)
    assert share.max() > 0.2 and np.abs(caught(alone)[..., 0] - share).max() < 0.02
    low_sun = lamp([1000, 0, 1000], 2 ** 1.5 * 1e6)
    hidden = on_wall(low_sun, holdouts={"rod": rod, "wall": WALL}, size=[size, size])
    assert np.abs(caught(hidden)[..., 0] - (1 - share))[share > 0].max() < 0.03


def test_the_pattern_blurs_with_the_camera():
    lid = {"shape": "cube", "size": [1, 1, 0.1], "position": [0, 0, 20]}
    scene = stage(lamp([0, 0, 24], 500), holdouts={"wall": WALL, "lid": lid}, shutter=0.5,
                  camera={"position": {"keys": {0: [-2, 0, 10], 0.2: [2, 0, 10]}}, "fov": 90,
                          "look_at": {"keys": {0: [-2, 0, 0], 0.2: [2, 0, 0]}}})
    blurred, wanted = light_frame(scene, 2), mean_of_instants(scene, 2, 8)
    sharp = light_frame({**scene, "shutter": 0}, 2)
    assert mismatch(blurred, wanted) < mismatch(sharp, wanted) / 3


def test_a_solid_takes_the_sun_and_leaves_the_ambient_light():
    shadow = shadow_of(on_wall(ROCK, light=SUN))
    assert shadow[100, 100] == pytest.approx(1 - SUNS_SHARE, abs=0.01)
    assert shadow[np.hypot(X, Y) > 3.2].min() == 1
    area = ((1 - shadow[..., 0]) / SUNS_SHARE[0]).sum() / 100
    assert area == pytest.approx(np.pi * 1.5 ** 2 * np.sqrt(2), rel=0.1)
    half = shadow_of(on_wall(ROCK, light=SUN, holdouts={"wall": {**WALL, "catch_shadow": 0.5}}))
    assert 1 - half == pytest.approx((1 - shadow) / 2, abs=1e-5)


@pytest.mark.parametrize("depth", [0.3, 1.5])
def test_smoke_shades_by_beers_law(depth):
    count, size = 40000, 0.05
    cloud = {**STILL, "burst": count, "sprite": "disc", "blend": "over", "size": size,
             "opacity": depth * 36 / (count * np.pi * size ** 2 / 4), "position": [0, 0, 4],
             "shape": {"type": "box", "size": [6, 6, 3]}}
    shadow = shadow_of(on_wall(cloud, light={"direction": [0, 0, 1], "ambient": "black"}))
    assert -np.log(shadow[80:120, 80:120]).mean() == pytest.approx(depth, rel=0.06)


def test_what_casts_no_shadow():
    below = {**ROCK, "position": [5, 0, -5]}
    glow = {**STILL, "size": 3, "position": [-5, 0, 5]}
    assert shadow_of(on_wall(below, glow, light=SUN)).min() == 1


def test_a_shadow_stops_at_the_first_holdout_but_a_roof_does_not_put_it_out():
    def with_plane(position):
        plane = {"shape": "plane", "size": 4, "position": position}
        rock = {**ROCK, "size": 1, "position": [-6, 0, 6]}
        scene = on_wall(rock, light=SUN, holdouts={"wall": WALL, "plane": plane})
        return shadow_of(scene)[100, 100]
    assert with_plane([-3, 0, 3]) == pytest.approx(1, abs=1e-3)
    assert with_plane([-9, 0, 9]) == pytest.approx(1 - SUNS_SHARE, abs=0.02)


@pytest.mark.parametrize("shades, left", [(True, 1), (False, 1 - SUNS_SHARE)])
def test_with_shadows_a_catcher_in_the_shade_of_the_set_has_no_sun_to_lose(shades, left):
    roof = {"shape": "plane", "size": 4, "position": [-9, 0, 9], "shades": shades}
    rocks = [{**ROCK, "size": 1, "position": [-6, y, 6]} for y in (0, 5)]
    shadow = shadow_of(on_wall(*rocks, light={**SUN, "shadows": True},
                               holdouts={"wall": WALL, "roof": roof}))
    assert shadow[100, 100] == pytest.approx(left, abs=0.02)
    assert shadow[50, 100] == pytest.approx(1 - SUNS_SHARE, abs=0.02)


@pytest.mark.parametrize("count, size", [(30, 1.5), (30000, 0.1)])
def test_smoke_under_a_slab_does_not_shade_its_top(count, size):
    smoke = {**STILL, "burst": count, "size": size, "blend": "over", "position": [0, 0, 2.5],
             "shape": {"type": "box", "size": [6, 6, 4.9]}}
    slab = {"shape": "cube", "size": [18, 18, 0.05], "position": [0, 0, 5], "catch": True}
    assert shadow_of(on_wall(smoke, light=SUN, holdouts={"slab": slab})).min() > 0.995


def busy_shot(**fields):
    smoke = {**STILL, "burst": 20, "sprite": "smoke", "blend": "over", "lit": True, "size": 3,
             "speed": 3, "position": [-2, 0, 4]}
    sparks = {"rate": 3000, "start": -1, "speed": 5, "size": 0.05, "intensity": 20, "flash": 1,
              "position": [3, 0, 3], "color": "orange"}
    box = {"shape": "cube", "size": 3, "position": SLIDING, "rotation": [20, 30, 0], "catch": True}
    return stage(smoke, sparks, holdouts={"wall": WALL, "box": box}, shutter=0.5, bloom=0.5,
                 light={**SUN, "shadows": True}, **fields)


def test_the_layers_add_up_to_the_picture():
    plate = write_plate()
    scene = busy_shot(plate="plate.png")
    full, light, shadow, effect = layers(scene, "full,light,shadow,effect", 2)
    assert light[..., :3].max() > 0.05 and shadow[..., :3].min() < 0.7
    assert light[..., 3].max() == 0 and shadow[..., 3].min() == 1
    wanted = effect[..., :3] + (1 - effect[..., 3:]) * (plate * shadow[..., :3] + light[..., :3])
    assert full[..., :3] == pytest.approx(wanted, abs=1e-4)


def test_bright_light_nears_white_gently_and_its_layer_does_too():
    plate = write_plate()
    scene = on_wall(lamp([0, 0, 11], 1000), plate="plate.png", tonemap="neutral",
                    camera={"position": [0, 0, 10], "fov": 90})
    render(scene, "--frames=1", "--layers=full,light", "-o", "{layer}.png")
    full, light = (decode_srgb(read_png(f"{name}.png")[..., :3]) for name in ("full", "light"))
    assert 0.9 < full.max() < 1 and full == pytest.approx(plate + light, abs=0.015)


def test_with_no_backdrop_the_shadow_covers_and_the_light_adds():
    scene = on_wall(ROCK, lamp([5, 5, 2]), light={**SUN, "color": "white"})
    full, light, shadow, effect = layers(scene, "full,light,shadow,effect")
    clear = effect.max(axis=2) == 0
    assert full[..., 3][clear] == pytest.approx(1 - shadow[..., 1][clear], abs=1e-6)
    assert full[..., :3][clear] == pytest.approx(light[..., :3][clear], abs=1e-6)
    assert png_frame(scene)[100, 100, 3] > 0.4
    over_white = light_frame({**scene, "background": "white"})
    assert over_white[..., :3][clear] == pytest.approx((shadow + light)[..., :3][clear], abs=1e-6)


def test_a_matte_hides_both():
    Image.fromarray(np.where(Y > 0, 255, 0).astype(np.uint8)).save("matte.png")
    scene = on_wall(ROCK, lamp(LAMP), light=SUN)
    light, shadow = layers(scene, "light,shadow")
    hidden = layers({**scene, "matte": "matte.png"}, "light,shadow")
    assert hidden[0][:100].max() == 0 and hidden[1][:100].min() == 1
    assert (hidden[0][100:] == light[100:]).all() and (hidden[1][100:] == shadow[100:]).all()


def test_a_lone_frame_has_the_same_bytes_on_any_threads():
    scene = busy_shot(size=[720, 400], background="grey")
    in_sequence = light_frames(scene, "1-3", "--threads=1")[2]
    assert (in_sequence == light_frame(scene, 3, "--threads=4")).all()


def test_a_small_frame_is_a_large_one_shrunk():
    small, large = (layers(busy_shot(size=[side, side]), "light,shadow", 2) for side in (200, 800))
    assert mismatch(small[0], shrunk(large[0], 4)) < 0.05
    assert mismatch(1 - small[1], 1 - shrunk(large[1], 4)) < 0.05


def test_without_a_catcher_the_layers_change_nothing():
    light, shadow = layers(stage(ROCK, lamp(LAMP)), "light,shadow")
    assert light.max() == 0 and shadow.min() == 1


def test_a_catchers_settings_need_catch():
    scene = write_scene(stage(STILL, holdouts={"a": {"shape": "cube", "catch_light": MID_GREY}}))
    assert "with `catch`" in fulmen("check", scene, status=2).stderr


def test_a_depth_pass_hides_the_catcher_only_where_it_is_in_front():
    card = {**STILL, "sprite": "square", "blend": "opaque", "size": 40}
    footage = on_wall({**card, "position": [0, 0, 0.1]}, {**card, "position": [20, 0, 4]},
                      holdouts={})
    render(footage, "--frames=1", "--layers=depth", "-o", "depth.exr")
    scene = on_wall(lamp([0, 0, 1000], 1e6), depth_pass="depth.exr")
    light = caught(scene)[..., 0]
    assert light[:, :98].min() > 0.99 and light[:, 102:].max() == 0


@pytest.mark.parametrize("packing", [{}, {"node": 0}], ids=["whole", "part"])
def test_a_files_own_normals_shade_it(packing):
    corners = np.float32([[-9, -9, 0], [9, -9, 0], [0, 9, 0]])
    document, data = gltf(corners, [{"mesh": 0}])
    data += np.float32([[0.6, 0, 0.8]] * 3).tobytes()
    document["bufferViews"][0]["byteLength"] = document["buffers"][0]["byteLength"] = len(data)
    document["accessors"].append({**document["accessors"][0], "byteOffset": corners.nbytes})
    document["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = 1
    holdouts = {"a": {"shape": save_gltf(document, data), "catch": True, **packing}}
    light = caught(on_wall(lamp([600, 0, 800], 1e6), holdouts=holdouts))
    assert light[100, 100] == pytest.approx(1, abs=0.01)


def test_a_crease_is_as_blurred_as_the_instants_make_it():
    fold = {"shape": "cube", "size": 12, "rotation": [0, 45, 0], "position": [0, 0, -6],
            "catch": True}
    scene = on_wall(lamp([1000, 0, 1000], 2e6), holdouts={"fold": fold}, shutter=0.5,
                    camera={**FLAT, "position": {"keys": {0: [-1, 0, 10], 0.2: [1, 0, 10]}},
                            "look_at": {"keys": {0: [-1, 0, 0], 0.2: [1, 0, 0]}}})
    error = np.abs(light_frame(scene, 2) - mean_of_instants(scene, 2, 8))[80:120, 80:120]
    assert error.max() < 0.15 * MID_GREY


def test_gas_lights_and_shades_a_catcher():
    burner = {"position": [-3, 0, 3], "shape": {"type": "sphere", "radius": 1},
              "fuel": 1, "smoke": 1}
    gas = {"fire": {"position": [-3, 1, 3], "size": [5, 6, 5], "cells": 24,
                    "sources": {"a": burner}}}
    light, shadow = layers(on_wall(gas=gas, light=SUN), "light,shadow", 6)
    assert centroid(light[..., 0] ** 4)[0] == pytest.approx(-3, abs=0.5)
    assert centroid(1 - shadow[..., 0])[0] == pytest.approx(0, abs=0.5)


EXTREMES = [{"size": [1, 1]}, {"size": [3, 70]}, {"size": [1400, 1400]}, {"antialias": "false"},
            {"emitters.a.size": 1e9}, {"emitters.a.size": 1e-30}, {"emitters.a.size": 0},
            {"emitters.a.speed": 1e9, "emitters.b.speed": 1e9}, {"emitters.a.speed": 0},
            {"emitters.b.intensity": 1e30, "emitters.b.size": 1e9, "emitters.b.flash": 1e6},
            {"emitters.b.speed": 0, "emitters.b.position": [0, 0, 0]},
            {"holdouts.box.size": 0}, {"holdouts.wall.size": [1e9, 1e9, 0]},
            {"holdouts.box.size": 50}, {"light.direction": [0, -1, 0]},
            {"light.color": "black", "light.ambient": "black"}, {"camera.aperture": 50},
            {"camera.position": [0, 5, 0]}, {"exposure": 40}]


@pytest.mark.parametrize("changes", EXTREMES, ids=str)
def test_extremes_give_numbers(changes):
    scene = busy_shot(size=changes.get("size", [64, 48]))
    settings = [f"--set={name}={value}" for name, value in changes.items()]
    full, light, shadow = layers(scene, "full,light,shadow", 2, *settings)
    assert np.isfinite(full).all() and np.isfinite(light).all()
    assert light.min() >= 0 and shadow.min() >= 0 and shadow.max() <= 1
