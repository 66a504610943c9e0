"""The cells of a sprite sheet fade towards their edges, if anything reaches one."""
from pathlib import Path

import numpy as np
import pytest

from harness import STILL, fulmen, read_png, render, stage
from pictures import plate_light

SIDE = 40
INSIDE = stage({**STILL, "size": 16, "color": "orange"}, size=[SIDE, SIDE], duration=0.2)
# Only the second frame reaches the edge.
GROWING = {**INSIDE, "emitters": {**INSIDE["emitters"], "b": {**STILL, "size": 60, "start": 0.05}}}


def cells(scene, name, *arguments):
    render(scene, "--sheet", name, "--columns=1", *arguments)
    return plate_light(name, (SIDE, 2 * SIDE))[..., :3].reshape(2, SIDE, SIDE, 3)


@pytest.mark.parametrize("name, option", [
    ("s.png", "--alpha=display"), ("s.png", "--alpha=linear"), ("s.png", "--alpha=premultiplied"),
    ("s.png", "--depth=16"), ("s.exr", "--depth=16"), ("s.exr", "--depth=32")])
def test_all_cells_fade_smoothly_if_one_reaches_the_edge(name, option):
    cut, faded = cells(GROWING, name, option, "--sheet-fade=0"), cells(GROWING, name, option)
    assert cut[1, 0].min() > 0.2 and not cut[0, 0].any()
    assert not faded[:, [0, -1]].any() and not faded[:, :, [0, -1]].any()
    assert (faded[:, 6:-6, 6:-6] == cut[:, 6:-6, 6:-6]).all()
    assert faded[0].sum() < cut[0].sum()
    shares = faded[1, :7, 20, 0] / cut[1, :7, 20, 0]
    # Half of an encoded value is 0.22 of its light, but a plate's alpha is a share of light.
    has_display_alpha = name == "s.png" and option in ("--alpha=display", "--depth=16")
    assert shares[3] == pytest.approx(0.5 if has_display_alpha else 0.22, abs=0.03)
    assert (np.diff(shares) > 0).all()


@pytest.mark.parametrize("scene", [INSIDE, {**GROWING, "background": "blue"}])
@pytest.mark.parametrize("name", ["s.png", "s.exr", "s.jpg"])
def test_what_stays_inside_or_has_a_backdrop_is_left_alone(scene, name):
    whole = cells(scene, name, "--sheet-fade=0")
    assert (cells(scene, name) == whole).all()
    assert cells(scene, name, "--sheet-fade=40").sum() < 0.95 * whole.sum()


def test_the_effect_layer_fades_and_depth_does_not():
    render({**GROWING, "background": "blue"}, "--sheet={layer}.png", "--layers=effect,depth")
    assert not read_png("effect.png")[0, :, 3].any()
    assert read_png("depth.png")[0, :, 3].all() and read_png("full.png")[0, :, 3].all()


def test_another_fade_makes_a_sheet_stale():
    render(GROWING, "--sheet=s.png")
    fulmen("verify", "scene.json", "--sheet=s.png")
    fulmen("verify", "scene.json", "--sheet=s.png", "--sheet-fade=0", status=1)


def alphas(*arguments, **fields):
    """Of the colour and the six-way sheet, for smoke whose base lies just inside the cell."""
    source = {"position": [0, 1, 0], "shape": {"type": "sphere", "radius": 0.7}}
    scene = {"size": [SIDE, SIDE], "duration": 0.04, **fields,
             "camera": {"projection": "orthographic", "height": 6, "position": [0, 3, 10],
                        "look_at": [0, 3, 0]},
             "gas": {"a": {"position": [0, 3, 0], "size": [4, 6, 4], "cells": 32, "start": -0.5,
                           "sources": {"a": source}}}}
    render(scene, "--sheet={layer}.png", "--layers=six_way_positive", *arguments)
    return [read_png(f"{name}.png")[..., 3] for name in ("full", "six_way_positive")]


def test_a_faint_glow_at_the_edge_ends_and_leaves_what_is_solid():
    cut, _ = alphas("--alpha=linear", "--sheet-fade=0", bloom=2)
    colour, six_way = alphas("--alpha=linear", bloom=2)
    assert cut[-1].any() and not colour[-1].any()
    assert cut[-4].max() > 0.8 and np.abs(colour - cut).max() <= 2 * cut[-1].max() + 0.01
    assert np.abs(colour - six_way)[cut > 0.8].max() < 0.05


@pytest.mark.parametrize("alpha", ["linear", "premultiplied"])
def test_six_way_coverage_fades_as_the_colour_sheets_does(alpha):
    colour, six_way = alphas(f"--alpha={alpha}", "--sheet-fade=30", bloom=0)
    assert colour.max() > 0.8 and np.abs(colour - six_way).max() < 0.02


def test_a_layer_fades_with_the_others_and_is_made_again_with_them():
    arguments = "--sheet={layer}.png", "--layers=a", "--columns=1"
    scene = {**GROWING, "emitters": {**GROWING["emitters"], "a": {**STILL, "size": 16}}}
    render(scene, *arguments, "--sheet-fade=0")
    cut = read_png("a.png")
    render(scene, *arguments)
    faded = read_png("a.png")
    assert not cut[:SIDE, 0, 3].any() and faded[:SIDE, :, 3].sum() < cut[:SIDE, :, 3].sum()
    Path("a.png").unlink()
    render(scene, *arguments, "--skip-existing")
    assert (read_png("a.png") == faded).all()
