"""`preview --guides` draws each thing where the camera sees it."""
import numpy as np
import pytest
from PIL import Image

from harness import SIDE, fulmen, read_png, stage, world_grid, write_scene

UNSEEN = {"burst": 1, "size": 0}
YELLOW, GREEN, PINK, ORANGE, CYAN = ((1, 0.92, 0.2), (0.3, 1, 0.45), (1, 0.4, 0.9), (1, 0.6, 0.2),
                                     (0.2, 0.9, 1))


def cell(scene, *arguments):
    fulmen("preview", write_scene(scene), "--frames=6", "-o", "sheet.png", *arguments)
    return read_png("sheet.png")[4:4 + SIDE, 4:4 + SIDE, :3]


def inked(scene, color):
    """The places on the plane z = 0 that have a colour, however faintly."""
    picture = cell(scene, "--guides")
    brightest = picture.max(axis=2, keepdims=True)
    found = (np.abs(picture / brightest - color).max(axis=2) < 0.1) & (brightest[..., 0] > 0.35)
    return np.stack([axis[found] for axis in world_grid()], axis=1)


def assert_drawn(places, wanted):
    for place in wanted:
        assert np.linalg.norm(places - place, axis=1).min() < 0.13, place


def circle(centre, radius):
    return [np.add(centre, radius * np.array([np.cos(angle), np.sin(angle)])) for angle in range(6)]


def test_points_and_paths():
    scene = stage(UNSEEN, points={"wand": {"keys": {0: [-8, 2, 0], 1: [0, 6, 0]}}},
                  paths={"hook": {"points": [[2, -2, 0], [8, -2, 0], [8, -8, 0]]}})
    assert_drawn(inked(scene, YELLOW), [[-4, 4], [-4.3, 4], [-4, 3.7]])
    assert_drawn(inked(scene, ORANGE), [[3, -2], [7, -2], [8, -7]])


def test_holdouts_show_their_creases_and_outlines():
    scene = stage(UNSEEN, camera={"projection": "orthographic", "height": 20}, holdouts={
        "box": {"shape": "cube", "size": [6, 4, 1], "position": [-5, 5, 0]},
        "ball": {"shape": "sphere", "size": 8, "position": [4, -5, 0]}})
    places = inked(scene, PINK)
    assert_drawn(places, [[-8, 5], [-2, 4], [-5, 7], [-5, 3], *circle([4, -5], 4)])
    # No diagonals, and no facets.
    for centre in [-6.5, 4], [-6.5, 6], [2.5, -6.5]:
        assert np.linalg.norm(places - centre, axis=1).min() > 0.5


def test_shapes_inside_effects_are_placed_and_retimed():
    ring = {**UNSEEN, "shape": {"type": "disc", "radius": 1}, "rotation": [90, 0, 0],
            "position": {"keys": {0: [0, 0, 0], 1: [8, 0, 0]}}}
    effect = {"file": write_scene(stage(ring), "ring.json"), "scale": 2, "rotation": [0, 0, 90],
              "time_scale": 0.5, "at": [[-5, 1, 0], [5, -9, 0]]}
    scene = stage(effects={"e": effect})
    assert_drawn(inked(scene, GREEN), circle([-5, 5], 2) + circle([5, -5], 2))
    assert_drawn(inked(scene, CYAN), [[-5.4, 1], [4.6, -9]])


@pytest.mark.parametrize("level", [0, 255])
def test_the_ground_shows_over_any_plate_and_leaves_the_sky_alone(level):
    Image.new("RGB", (SIDE, SIDE), (level,) * 3).save("plate.png")
    scene = stage({**UNSEEN, "position": [0, 0, 20]}, plate="plate.png",
                  camera={"position": [0, 3, 10], "look_at": [0, 3, 0], "fov": 90})
    change = np.abs(cell(scene, "--guides") - cell(scene)).max(axis=2)
    assert change[:SIDE // 2].max() == 0
    # The X axis lies 3 units below the lens.
    assert change[129:131, 20:180].max(axis=0).min() > 0.2


@pytest.mark.parametrize("camera", [{"position": [0, 0, 10]}, {"position": [10, 0, 0]},
                                    {"projection": "orthographic", "height": 20}])
def test_an_upright_grid_stands_in_for_a_ground_that_is_edge_on(camera):
    scene = stage({**UNSEEN, "position": [20, 0, 20]}, camera=camera)
    change = np.abs(cell(scene, "--guides") - cell(scene)).max(axis=2)
    for half in change[10:90], change[110:170]:
        assert (half[:, 5:-5].min(axis=1) > 0.02).any() and (half.min(axis=0) > 0.02).sum() > 3


def test_odd_names_and_a_camera_inside_things_do_no_harm():
    points = {"täst\t火" + "x" * 180: [0, 0, 0], "far": [1e6, 0, 9.99999], "behind": [0, 0, 30]}
    scene = stage({**UNSEEN, "shape": {"type": "sphere", "radius": 10}}, points=points,
                  holdouts={"room": {"shape": "cube", "size": [20, 20, 20]}})
    assert_drawn(inked(scene, PINK), [[5, 5], [-5, -5]])
    fulmen("preview", write_scene(scene), "--guides", "--size=3x2", "-o", "sheet.png")


def test_a_gas_shows_its_box_and_sources():
    source = {"position": [1, -3, 0], "shape": {"type": "sphere", "radius": 2}, "smoke": 0}
    scene = stage(gas={"a": {"size": [12, 14, 0.01], "cells": 8, "sources": {"b": source}}})
    assert_drawn(inked(scene, (1, 0.35, 0.25)), [[6, 2], [-6, 2], [3, -7], *circle([1, -3], 2)])


def test_the_name_of_a_mesh_shape_is_on_the_mesh():
    write_scene("v 4 4 0\nv 5 4 0\nv 4 5 0\nf 1 2 3\n", "far.obj")
    places = inked(stage({**UNSEEN, "shape": {"type": "mesh", "file": "far.obj"}}), GREEN)
    assert (places[:, 0] > 5.2).any()
    assert not ((places[:, 0] > 0.6) & (places[:, 1] < 2)).any()
