"""The light of a block of gas that stands still, against formulas."""
import json
from pathlib import Path

import numpy as np
import pytest

from harness import (SIDE, STILL, depth_layer, float_layer, light_frame, light_frames,
                     mean_of_instants, mismatch, render, shrunk, stage, write_scene)

FLAT = {"projection": "orthographic", "height": 20, "position": [0, 0, 10]}
DARK = {"color": "black", "ambient": "black"}
MIDDLE = np.s_[SIDE // 2 - 4:SIDE // 2 + 4, SIDE // 2 - 4:SIDE // 2 + 4]
RASTERISERS = pytest.mark.parametrize("rasteriser", ["tiles", "quads"])


def block(depth=1, heat=0, position=(0, 0, 0), gas=None, **look):
    """8 wide and high and 4 thick, with an optical depth from front to back."""
    source = {"position": position, "shape": {"type": "box", "size": [8, 8, 4]}, "smoke": 1,
              "heat": heat, "noise": 0}
    return {"position": position, "size": 16, "cells": 48, "length": 4, "start": -0.1,
            "buoyancy": 0, "turbulence": 0, "vorticity": 0, "fade": 0, "cooling": 0,
            "collide": False, "sources": {"a": source},
            "look": {"density": depth / 14, "detail": 0, "crust": 0, **look}, **(gas or {})}


def shot(gas, *emitters, **fields):
    return stage(*emitters, **{"gas": {"cloud": gas}, "camera": FLAT, "light": DARK, **fields})


def middle(scene, *arguments):
    return light_frame(scene, 1, *arguments)[MIDDLE].mean(axis=(0, 1))


def card(z, **fields):
    return {**STILL, "position": [0, 0, z], "size": 3, "sprite": "square", "color": "red", **fields}


def left_of(depth, z):
    """The share of the light from a place in the block that gets out of its front."""
    return np.exp(-depth * np.clip((2 - z) / 4, 0, 1))


@pytest.mark.parametrize("depth", [0.1, 1, 3])
@pytest.mark.parametrize("cells", [32, 64])
def test_smoke_hides_by_the_law_of_beer_and_lambert(depth, cells):
    alpha = middle(shot(block(depth, gas={"cells": cells})))[3]
    assert -np.log(1 - alpha) == pytest.approx(depth, rel=0.03)


def test_a_camera_inside_sees_only_what_is_ahead():
    camera = {"position": [0, 0, -1], "look_at": [0, 0, -9], "fov": 40}
    alpha = middle(shot(block(2), camera=camera))[3]
    assert -np.log(1 - alpha) == pytest.approx(0.5, rel=0.06)


def test_thin_smoke_scatters_its_colour_of_the_sun_and_the_ambient_light():
    light = {"direction": [1, 0, 0], "color": [1, 0, 0], "ambient": [0, 1, 0]}
    seen = middle(shot(block(0.01, color=[0.5, 0.25, 1], forward=0), light=light))
    assert seen[:3] / seen[3] == pytest.approx([0.5, 0.25, 0], abs=0.015)


@pytest.mark.parametrize("forward", [0.3, 0.7])
def test_smoke_scatters_forwards(forward):
    def from_side(z):
        light = {**DARK, "direction": [0, 0, z], "color": "white"}
        return middle(shot(block(0.01, forward=forward), light=light))[0]

    def phase(cosine):
        return 0.55 + 0.45 * (1 - forward ** 2) / (1 + forward ** 2 - 2 * forward * cosine) ** 1.5
    assert from_side(-1) / from_side(1) == pytest.approx(phase(1) / phase(-1), rel=0.02)


@pytest.mark.parametrize("direction", [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [1, 0.3, 0]])
def test_sunlight_dies_away_through_smoke(direction):
    light = {**DARK, "direction": direction, "color": "white"}

    def in_front_of(z):
        wall = {"shape": "plane", "size": 20, "position": [0, 0, z]}
        gas = block(1.5, color=[0.005] * 3, gas={"cells": 96})
        return light_frame(shot(gas, light=light, holdouts={"a": wall}))
    # The block's soft faces let more light through, so this takes its middle only.
    red = (in_front_of(-1) - in_front_of(-0.4))[..., 0]
    x, y = (int(side) * 20 for side in direction[:2])
    near, far = red[100 - y, 100 + x], red[100 + y, 100 - x]
    assert np.log(near / far) == pytest.approx(1.5 * np.linalg.norm(direction), rel=0.04)


def test_thick_smoke_sees_less_of_the_ambient_light():
    def lit(depth):
        seen = middle(shot(block(depth, color="white"), light={**DARK, "ambient": "white"}))
        return seen[0] / seen[3]
    assert 1 > lit(0.1) > 0.95 and 0.6 > lit(10) > 0.15


def thin_fire(heat, **look):
    """Its cool skin hides nothing."""
    return middle(shot(block(0.01, heat, color="black", **look)))[:3]


@pytest.mark.parametrize("kelvins", [2000, 4000])
def test_fire_has_the_colour_of_a_black_body(kelvins):
    wanted = light_frame(stage({**STILL, "size": 9, "temperature": kelvins}))[100, 100, :3]
    seen = thin_fire(1, temperature=kelvins)
    assert seen / seen.max() == pytest.approx(wanted / wanted.max(), abs=0.04)


def test_fire_brightens_steeply_and_grows_yellower_with_heat():
    warm, hot, hotter = (thin_fire(heat) for heat in (0.2, 0.75, 1.1))
    assert warm.max() == 0
    assert hotter[0] / hot[0] > (1.1 / 0.75) ** 3
    assert hotter[1] / hotter[0] > 1.2 * hot[1] / hot[0]


def test_a_crust_darkens_thick_fire_and_not_thin():
    def left(depth):
        bare, crusted = (middle(shot(block(depth, 1, color="black", crust=crust)))[0]
                         for crust in (0, 1))
        return crusted / bare
    assert left(60) < 0.75 and left(0.1) > 0.98


def test_veils_gather_smoke_into_its_skin():
    def edge_and_middle(veils):
        row = light_frame(shot(block(1, veils=veils)))[SIDE // 2, :, 3]
        return row.max(), row[SIDE // 2]
    plain, veiled = edge_and_middle(0), edge_and_middle(1)
    assert plain[0] == pytest.approx(plain[1], rel=0.02)
    assert veiled[0] > 2 * veiled[1] > 0.1 and veiled[1] < 0.6 * plain[1]


def test_detail_moves_with_the_flow():
    gas = block(3, detail=2, gas={"wind": [5, 0, 0], "renewal": 5})
    gas["sources"]["a"]["duration"] = 0.01
    scene = shot(gas, light={})
    plain = shot({**gas, "look": {**gas["look"], "detail": 0}}, light={})
    first, later = (light_frames(scene, "1,3") - light_frames(plain, "1,3"))[:, 75:125, :, 0]
    assert first[:, 80:120].std() > 0.002
    carried, standing = (np.corrcoef(first[:, 80:120].ravel(), later[:, x:x + 40].ravel())[0, 1]
                         for x in (90, 80))
    assert carried > 0.9 and standing < 0.5


def test_fire_lights_a_lit_particle_less_from_afar():
    def lit_at(x, **look):
        particle = card(0, position=[x, 0, 0], size=1, color="white", lit=True)
        scene = shot(block(0.3, 1, **look), particle, camera={**FLAT, "height": 100})
        return light_frame(scene)[100, 100 + 2 * x, 0]
    assert lit_at(20) / lit_at(40) == pytest.approx(4, rel=0.15)
    assert lit_at(20, flash=0) == 0


def test_fire_lights_the_smoke_round_it():
    gas = block(2, color="white")
    gas["sources"]["b"] = {"shape": {"type": "sphere", "radius": 1}, "heat": 1, "noise": 0}
    red = light_frame(shot(gas))[100, :, 0]
    gas["look"]["glow"] = 0
    assert light_frame(shot(gas))[100, 120, 0] < 1e-6
    assert red[120] > 1.5 * red[135] > 1e-4


def test_a_bolt_lights_the_side_that_it_is_on():
    arc = {"type": "arc", "from": [6, -2, 0], "to": [6, 2, 0], "branches": 0}
    red = light_frame(shot(block(4, color="white"), lightning={"arc": arc}))[100, :, 0]
    assert red[135] > 4 * red[65] > 0


@RASTERISERS
@pytest.mark.parametrize("z", [5, 1, -0.7, -5])
@pytest.mark.parametrize("form", [{}, {"blend": "over"}, {"blend": "opaque", "mesh": "plane"}],
                         ids=["add", "over", "mesh"])
def test_a_particle_is_dimmed_by_the_smoke_in_front_of_it(z, form, rasteriser):
    particle = card(z, **form)
    if "mesh" in form:
        del particle["sprite"]
    gas = block(2, color="lime", shadow=0)
    scene = shot(gas, particle, light={**DARK, "ambient": "white"})
    seen = middle(scene, "--rasteriser", rasteriser)
    smoke = 1 - left_of(2, z if form else -9)
    assert seen == pytest.approx([left_of(2, z), smoke, 0, 1 if form else smoke], abs=0.04)


@RASTERISERS
@pytest.mark.parametrize("z", [5, 1, -0.7, -2.2, -5])
def test_a_holdout_hides_only_the_gas_behind_it(z, rasteriser):
    wall = {"shape": "plane", "position": [-10, 0, z], "size": 20}
    scene = shot(block(2), holdouts={"wall": wall})
    alpha = light_frame(scene, 1, "--rasteriser", rasteriser)[..., 3]
    assert alpha[100, [99, 100]] == pytest.approx([1 - left_of(2, z), 1 - left_of(2, -9)], abs=0.04)


@RASTERISERS
@pytest.mark.parametrize("z", [-6.3, 1.1, 1.9, 2.2])
def test_fire_does_not_shine_through_the_wall_that_holds_it(z, rasteriser):
    gas = block(6, heat=1, position=[0, 0, z - 2.1], detail=1, gas={"collide": True})
    gas["position"] = [0, 0, -2]
    scene = shot(gas, holdouts={"wall": {"shape": "plane", "position": [-10, 0, z], "size": 20}})
    red = light_frame(scene, 1, "--rasteriser", rasteriser)[..., 0]
    assert red[:, :SIDE // 2 - 7].max() < 0.0001 * red[:, SIDE // 2:].max()


@pytest.mark.parametrize("tilt", [0, 20, 45])
@pytest.mark.parametrize("shift", [0, 0.11, 0.23])
def test_fire_keeps_evenly_to_its_side_of_a_wall_that_is_seen_edge_on(tilt, shift):
    gas = block(20, heat=1, detail=1.5, gas={"collide": True})
    across = np.array([np.cos(np.radians(tilt)), np.sin(np.radians(tilt)), 0])
    gas["sources"]["a"].update(position=list((shift - 4.3) * across), rotation=tilt)
    wall = {"shape": "cube", "size": [0.001, 20, 20], "position": list(shift * across),
            "rotation": tilt}
    alpha = light_frame(shot(gas, holdouts={"wall": wall}))[..., 3]
    y, x = (np.indices(alpha.shape) + 0.5 - SIDE / 2) * 20 / SIDE
    beyond, along = x * across[0] - y * across[1] - shift, x * across[1] + y * across[0]
    assert alpha[beyond > 0.05].max() < 0.01
    assert alpha[(np.abs(beyond + 0.65) < 0.05) & (np.abs(along) < 2)].min() > 0.8


def test_smoke_before_a_wall_takes_no_light_from_the_fire_behind_it():
    gas = block(2, heat=1, position=[0, 0, -1], glow=0)
    gas["sources"]["b"] = {"position": [0, 0, 3], "shape": {"type": "box", "size": [8, 8, 1]},
                           "smoke": 0.5, "heat": 0, "noise": 0}
    wall = {"shape": "plane", "position": [-10, 0, 1.7], "size": 20}
    hidden, seen = light_frame(shot(gas, holdouts={"wall": wall}))[100, [85, 115]]
    assert hidden[3] == pytest.approx(1 - np.exp(-0.25), abs=0.03) and hidden[0] < 0.002 * seen[0]


@pytest.mark.parametrize("z", [6, 0, -6])
def test_two_gases_mix_by_depth(z):
    gases = {"a": block(1, color="red", shadow=0),
             "b": block(1, position=[0, 0, z], color="lime", shadow=0)}
    seen = middle(stage(gas=gases, camera=FLAT, light={**DARK, "ambient": "white"}))
    front, back, both = 1 - np.exp(-1), np.exp(-1) - np.exp(-2), 1 - np.exp(-2)
    wanted = {6: [back, front], 0: [both / 2] * 2, -6: [front, back]}[z]
    assert seen == pytest.approx([*wanted, 0, both], abs=0.025)


@pytest.mark.parametrize("order, z, left", [(1, 5, np.exp(-2)), (-1, -5, 1)])
def test_order_comes_before_depth(order, z, left):
    assert middle(shot(block(2, gas={"order": order}), card(z)))[0] == pytest.approx(left, abs=0.01)


def test_layers_add_up_to_the_picture():
    scene = shot(block(2), card(0, blend="over", opacity=0.6), light={"ambient": "white"})
    scene["gas"]["other"] = block(1, position=[3, 2, 1], color="blue")
    parts = sum(float_layer(scene, name) for name in ("cloud", "other", "a"))
    assert np.abs(parts - light_frame(scene)).max() < 0.005


def test_its_depth_is_that_of_what_shows():
    mean = 1 / 3 - np.exp(-3) / (1 - np.exp(-3))
    assert depth_layer(shot(block(3)))[100, 100] == pytest.approx(8 + 4 * mean, abs=0.05)


def test_its_motion_and_normals():
    camera = {**FLAT, "position": {"keys": {-1: [-5, 0, 10], 1: [5, 0, 10]}},
              "look_at": {"keys": {-1: [-5, 0, 0], 1: [5, 0, 0]}}}
    scene = shot(block(30), camera=camera)
    assert float_layer(scene, "motion")[100, 100, :2] == pytest.approx([-5, 0], abs=0.1)
    normals = float_layer(scene, "normal")
    assert normals[100, 139, 0] > 0.5 and normals[60, 100, 1] > 0.5
    assert normals[100, 100, :2] == pytest.approx([0, 0], abs=0.05)


@RASTERISERS
def test_what_a_holdout_all_but_hides_has_no_wild_motion(rasteriser):
    camera = {**FLAT, "position": {"keys": {-1: [-5, 0, 10], 1: [5, 0, 10]}},
              "look_at": {"keys": {-1: [-5, 0, 0], 1: [5, 0, 0]}}}
    # It slants through the face of the gas, so that every faint share of that is in front of it.
    wall = {"shape": "plane", "size": 30, "position": [0, 0, 2.3], "rotation": [3, 5, 0]}
    motion = float_layer(shot(block(3), camera=camera, holdouts={"wall": wall}), "motion", 1,
                         "--rasteriser", rasteriser)
    shown = motion[motion[..., 3] > 0, :2]
    assert len(shown) > 1000 and np.abs(shown - [-5, 0]).max() < 0.5


@pytest.mark.parametrize("shutter", [0, 0.5])
def test_the_stagger_of_its_rays_shows_no_mesh(shutter):
    # A thin, dense sheet of fire, which rays with other steps see very differently.
    gas = block(60, heat=1, gas={"cells": 64})
    gas["sources"]["a"]["shape"]["size"] = [8, 8, 0.3]
    inside = light_frame(shot(gas, shutter=shutter))[80:120, 80:120, 0]
    steps = max(np.abs(np.diff(inside, axis=axis)).max() for axis in (0, 1))
    assert inside.min() > 0.01 and steps < 0.005 * inside.mean()


def test_a_placed_effect_scales_turns_and_tints_it():
    write_scene(shot(block(1, color="red")), "inner.json")
    effect = {"file": "inner.json", "scale": 0.5, "rotation": [0, 90, 0], "hue": 120,
              "intensity": 3}
    seen = middle(stage(effects={"one": effect}, camera=FLAT, light={**DARK, "ambient": "white"}))
    turned = middle(shot(block(1, color="red"), camera={**FLAT, "position": [-10, 0, 0]},
                         light={**DARK, "ambient": "white"}))
    assert seen == pytest.approx([0, 3 * turned[0], 0, 1 - np.exp(-2)], abs=0.02)


def test_a_moving_camera_blurs_it():
    camera = {"position": [0, 0, 10], "fov": 90,
              "look_at": {"keys": {0: [-4, 0, 0], 0.2: [4, 0, 0]}}}
    scene = shot(block(3), camera=camera, shutter=0.5, light={})
    wanted = mean_of_instants(scene, 2, 8)
    assert mismatch(light_frame(scene, 2), wanted) < 0.25 * mismatch(
        light_frame({**scene, "shutter": 0}, 2), wanted)


def test_its_edge_spreads_over_the_circle_of_confusion():
    def edge_width(aperture):
        camera = {"position": [0, 0, 20], "fov": 60, "aperture": aperture, "focus_distance": 10}
        alpha = light_frame(shot(block(3), camera=camera))[100, 100:, 3]
        return ((alpha > 0.03) & (alpha < 0.92)).sum()
    assert edge_width(2.5) - edge_width(0) == pytest.approx(13, abs=4)


def test_six_way_layers_hold_the_light_from_each_side():
    gas = block(3, color="red")
    gas["sources"]["b"] = {"position": [2, 2, 1], "shape": {"type": "sphere", "radius": 1},
                           "heat": 1, "noise": 0}
    scene = shot(gas, card(5, blend="over"))
    positive, negative = (float_layer(scene, f"six_way_{side}")
                          for side in ("positive", "negative"))
    assert 0 <= min(positive.min(), negative.min()) and max(positive.max(), negative.max()) <= 1
    assert positive[100, 100, 3] == pytest.approx(1 - np.exp(-3), abs=0.01)
    assert positive[120, 135, 0] > 3 * positive[120, 65, 0]
    assert negative[120, 65, 0] == pytest.approx(positive[120, 134, 0], rel=0.05)
    assert positive[65, 80, 1] > 3 * positive[135, 80, 1]
    assert negative[135, 80, 1] > 3 * negative[65, 80, 1]
    assert negative[120, 80, 2] > 1.3 * positive[120, 80, 2]
    assert negative[80, 120, 3] > 0.1 > 10 * negative[135, 65, 3]
    # Empty pixels beside the gas have its light, so filtering leaves no fringe.
    assert positive[120, 52, 3] == 0 and positive[120, 52, 0] < 0.5 * positive[120, 148, 0]


@pytest.mark.parametrize("name", ["{layer}.png", "{layer}.exr"])
def test_sheets_of_data_do_not_say_that_they_are_premultiplied(name):
    render(shot(block(3)), "--frames=1-2", "--layers=six_way_positive,motion", "--sheet", name,
           "--alpha=premultiplied")
    said = [json.loads(Path(f"{layer}.json").read_text())["meta"]["premultipliedAlpha"]
            for layer in ("full", "six_way_positive", "motion")]
    assert said == [True, False, False]


def test_six_way_layers_need_a_gas():
    result = render(stage(STILL), "--layers=six_way_negative", "-o", "{layer}.#.png", status=2)
    assert "'six_way_negative' shows only gas" in result.stderr


def test_detail_is_renewed_at_an_even_pace():
    scene = shot(block(3, detail=1, gas={"renewal": 0.25}), light={}, fps=24)
    changes = np.abs(np.diff(light_frames(scene, "5-10")[..., 0], axis=0)).mean(axis=(1, 2))
    assert 0 < changes.max() < 1.35 * changes.min()


BURNER = {"position": [0, 0.9, 0], "shape": {"type": "sphere", "radius": 0.5}, "fuel": 1,
          "smoke": 1}
PLUME = {"position": [0, 3, 0], "size": [4, 6, 4], "cells": 40, "sources": {"a": BURNER}}
BURNING = stage(camera={"position": [0, 3, 9], "look_at": [0, 3, 0], "fov": 45}, shutter=0.5,
                fps=24, gas={"plume": PLUME})


@pytest.mark.parametrize("times", [4, 20])
def test_a_small_frame_is_a_large_one_shrunk(times):
    large = light_frame({**BURNING, "size": [400, 400]}, 20)
    small = light_frame({**BURNING, "size": [400 // times] * 2}, 20)
    assert mismatch(small, shrunk(large, times)) < 0.07


def test_the_flow_blurs_it():
    gas = block(3, gas={"wind": [30, 0, 0], "size": [32, 16, 16], "cells": 96, "start": 0})
    gas["sources"]["a"].update(position=[-4, 0, 0], duration=0.01)
    scene = shot(gas, shutter=0.5, light={})
    wanted = mean_of_instants(scene, 2, 8)
    assert mismatch(light_frame(scene, 2), wanted) < 0.35 * mismatch(
        light_frame({**scene, "shutter": 0}, 2), wanted)


def test_a_lone_frame_among_other_things_has_the_same_bytes():
    scene = {**BURNING, "emitters": {"a": card(0, position=[0, 3, 0], blend="over", size=1)},
             "holdouts": {"post": {"shape": "cube", "position": [0.5, 2, 1.5]}}}
    render(scene, "--frames=8-14", "-o", "all.##.exr")
    render(scene, "--frames=12", "--threads=1", "-o", "lone.##.exr")
    with open("all.12.exr", "rb") as in_sequence, open("lone.12.exr", "rb") as lone:
        assert in_sequence.read() == lone.read()


@pytest.mark.parametrize("scale, away", [(1000, 0), (0.001, 0), (1, 3000)])
def test_scale_and_place_change_nothing(scale, away):
    write_scene({**BURNING, "emitters": {"a": card(0, position=[0, 2, 0], size=1)}}, "inner.json")

    def placed(scale, away):
        camera = {"position": [away, 3 * scale, 9 * scale], "look_at": [away, 3 * scale, 0]}
        effect = {"file": "inner.json", "scale": scale, "position": [away, 0, 0]}
        return light_frame(stage(effects={"one": effect}, camera=camera, shutter=0.5), 9)
    assert mismatch(placed(scale, away), placed(1, 0)) < 0.005


def test_no_rays_show_as_a_pattern_in_thick_fire():
    gas = {**PLUME, "look": {"density": 6, "detail": 0}}
    scene = {**BURNING, "gas": {"plume": gas}, "size": [360, 360], "shutter": 0}
    red = light_frame(scene, 20)[..., 0]
    blocks = red.reshape(180, 2, 180, 2)
    assert np.abs(np.diff(np.diff(blocks, axis=1), axis=3)).sum() < 0.03 * red.sum()
