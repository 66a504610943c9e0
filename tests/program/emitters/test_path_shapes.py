"""Paths and clouds of points as shapes, for particles and for copies of effects."""
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from harness import (STILL, centroid, light_frame, render, soft_sprite_light, stage, world_grid,
                     write_scene)

X, Y = world_grid()
PATHS = {"ell": {"points": [[-6, 6, 0], [-6, -6, 0], [-2, -6, 0]]},
         "wedge": {"points": [[0, 0, 0], [9, 0, 0], [0, 6, 0]], "closed": True}}
DUST = {**STILL, "size": 0.3}
GRID = [(x, y) for x in range(-6, 7, 2) for y in range(-4, 5, 2)]


def scattered(shape, count, as_effect):
    if not as_effect:
        return light_frame(stage({**DUST, "burst": count, "shape": shape}, paths=PATHS))
    write_scene(stage(DUST), "dot.json")
    return light_frame(stage(effects={"a": {"file": "dot.json", "copies": count, "shape": shape}},
                             paths=PATHS))


@pytest.mark.parametrize("as_effect", [False, True])
def test_births_are_even_along_a_path_and_inside_it(as_effect, kernels):
    line = scattered({"type": "path", "along": "ell"}, 3000, as_effect)[..., 0]
    assert centroid(line) == approx([-5.5, -1.5], abs=0.2)
    assert np.minimum(abs(X + 6), abs(Y + 6))[line > 0].max() < 0.2
    inside = scattered({"type": "path", "along": "wedge", "fill": True}, 3000, as_effect)[..., 0]
    assert centroid(inside) == approx([3, 2], abs=0.12)
    assert (X / 9 + Y / 6)[inside > 0].max() < 1.04 and inside[70:95, 105:125].mean() > 1


@pytest.mark.parametrize("as_effect", [False, True])
def test_each_point_shows_once_in_its_colour(as_effect, kernels):
    header = ["ply", "format ascii 1.0", f"element vertex {len(GRID)}",
              *(f"property float {name}" for name in "xyz"),
              *(f"property uchar {name}" for name in ("red", "green", "blue")), "end_header"]
    Path("grid.ply").write_text("\n".join(
        header + [f"{x / 2} {y / 2} 0 255 {255 * (x > 0)} 0" for x, y in GRID]) + "\n")
    frame = scattered({"type": "points", "file": "grid.ply", "size": 2}, len(GRID), as_effect)
    for x, y in GRID:
        light = frame[np.hypot(X - x, Y - y) < 0.5].sum(axis=0) / soft_sprite_light(0.3)
        assert light[:3] == approx([1, 1, 1] if as_effect else [1, x > 0, 0], abs=0.03)


def test_a_standing_fill_is_solid_with_a_straight_edge():
    title = {**DUST, "burst": 5000, "shape": {"type": "path", "along": "wedge", "fill": True},
             "sweep": {"hold": 1}}
    alpha = light_frame(stage(title, paths=PATHS))[..., 3]
    assert alpha[(X > 0.1) & (Y > 0.1) & (X / 9 + Y / 6 < 0.98)].min() > 0.97
    assert not alpha[X / 9 + Y / 6 > 1.05].any() and alpha[100, 110:170].std() < 0.04


@pytest.mark.parametrize("shape, words", [
    ({"type": "path", "along": "ell", "fill": True}, "has no inside to fill"),
    ({"type": "path", "along": "elk"}, "ell"), ({"type": "path"}, "'along' is missing"),
    ({"type": "points", "file": "none.ply"}, "none.ply")])
def test_mistakes(shape, words):
    scene = stage({**DUST, "shape": shape}, paths=PATHS)
    assert words in render(scene, "-o", "a.png", status=2).stderr


def logo(body, **fields):
    Path("logo.svg").write_text(f"<svg>{body}</svg>")
    shape = {"type": "path", "along": "logo", "fill": True}
    return stage({**DUST, "burst": 20000, "shape": shape, **fields},
                 paths={"logo": {"file": "logo.svg", "width": 16}})


def color_at(frame, x, y):
    light = frame[np.hypot(X - x, Y - y) < 0.5][:, :3].mean(axis=0)
    return light / max(light.max(), 1e-9)


PLATE = '<rect x="-8" y="-4" width="16" height="8" fill="%s"/>'
BAR = '<path d="M-6 0h6" stroke="#f00" stroke-width="3"/>'


@pytest.mark.parametrize("fields", [{}, {"sweep": {"hold": 1}}])
def test_a_drawing_of_strokes_is_filled_to_their_width(fields):
    frame = light_frame(logo('<path d="M0 0h16" stroke="#231f20" stroke-width="4"/>', **fields))
    assert color_at(frame, 7, 1.4) == approx([1, 1, 1]) and frame[..., 0].max() > 0.9
    assert abs(Y[frame[..., 0] > 0.1]).max() == approx(2, abs=0.2)


@pytest.mark.parametrize("fields", [{}, {"sweep": {"hold": 1}}])
def test_particles_take_the_colour_on_top(fields, kernels):
    frame = light_frame(logo(PLATE % "blue" + BAR, **fields))
    assert color_at(frame, -3, 0) == approx([1, 0, 0])
    assert color_at(frame, 3, 0) == approx([0, 0, 1])


def test_a_drawings_colours_can_be_left_out():
    frame = light_frame(logo(PLATE % "blue" + BAR, tint_by_shape=False))
    assert color_at(frame, -3, 0) == approx([1, 1, 1])


@pytest.mark.parametrize("paint, color", [
    ("rgb(100%, 50%, 0%)", [1, 0.214, 0]), ("rgba(0 255 128 / 1)", [0, 1, 0.216]),
    ("hsl(180deg, 100%, 50%)", [0, 1, 1]), ("#FF00FFff", [1, 0, 1]), ("url(#b)", [1, 0, 1 / 3])])
def test_ways_to_write_a_colour(paint, color):
    gradients = ('<linearGradient id="a"><stop offset="50%" stop-color="red"/><stop offset="1" '
                 'style="stop-color:blue"/></linearGradient><linearGradient id="b" href="#a"/>')
    assert color_at(light_frame(logo(gradients + PLATE % paint)), 0, 0) == approx(color, abs=0.01)


def test_strokes_too_tangled_to_fill_can_still_be_followed():
    net = "".join(f'<path d="M0 {i}h400M{i} 0v400"/>' for i in range(0, 400, 2))
    scene = logo(f'<g stroke="red">{net}</g>', burst=10)
    assert "cannot fill the path 'logo'" in render(scene, "-o", "a.png", status=2).stderr
    assert light_frame(logo(f'<g stroke="red">{net}</g>', burst=10,
                            shape={"type": "path", "along": "logo"})).any()
