"""Meshes and holdouts: their outlines, their depth, and how sprites meet them."""
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from harness import PIXELS_PER_UNIT, SIDE, STILL, light_frame, mismatch, stage, world_grid

X, Y = world_grid()
MIDDLE = SIDE // 2
FLAT = {"projection": "orthographic", "height": 20}
RED, GREEN, BLUE = [1, 0, 0], [0, 1, 0], [0, 0, 1]
CUBE = {**STILL, "mesh": "cube", "blend": "opaque", "size": 4}
PANE = {**STILL, "sprite": "square", "size": 12}


def area(frame, channel=0):
    return frame[..., channel].sum() / PIXELS_PER_UNIT ** 2


@pytest.mark.parametrize("blend", ["add", "over", "opaque"])
@pytest.mark.parametrize("angle", [[0, 0, 0], [0, 45, 0], [100, 200, 20], [-50, 20, 140]])
def test_cube_outline(blend, angle):
    x, y, _ = np.radians(angle)
    sight = np.abs([np.sin(y), np.sin(x) * np.cos(y), np.cos(x) * np.cos(y)])
    frame = light_frame(stage({**CUBE, "blend": blend, "angle": angle, "size": [2, 4, 6]},
                              camera=FLAT))
    assert area(frame) == approx(sight @ [24, 12, 8], rel=0.005)
    assert (frame[..., 0].max(), frame[..., 3].max()) == approx((1, float(blend != "add")))


def test_cube_in_perspective_shows_its_side():
    frame = light_frame(stage({**CUBE, "position": [5, 0, 0]}))
    near, far = 10 / 8, 10 / 12
    assert area(frame) == approx((4 * near) ** 2 + 3 * (near - far) * 2 * (near + far), rel=0.005)


@pytest.mark.parametrize("antialias, levels", [(False, 2), (True, 9)])
def test_antialias_smooths_edges(antialias, levels):
    frame = light_frame(stage({**CUBE, "angle": 17}, antialias=antialias))
    assert len(np.unique(frame[..., 3].round(4))) == levels


@pytest.mark.parametrize("mesh, outline", [("cube", 1), ("sphere", np.pi / 4)])
def test_tiny_mesh_keeps_its_light(mesh, outline):
    frame = light_frame(stage({**CUBE, "mesh": mesh, "size": 0.02}))
    assert area(frame) == approx(outline * 0.02 ** 2, rel=0.04)


@pytest.mark.parametrize("light", [[0, 0, 1], [1, 0, 1], [0, 1, 0], [1, 0, -1]])
def test_lit_sphere_is_as_bright_when_tiny(light):
    sun = {"direction": light, "color": RED, "ambient": [0, 0, 0]}
    large, tiny = (area(light_frame(stage({**CUBE, "mesh": "sphere", "size": size, "lit": True},
                                          camera=FLAT, light=sun))) / size ** 2
                   for size in (10, 0.05))
    assert tiny == approx(large, abs=0.02)


def test_intersecting_cubes_share_the_picture_by_depth():
    frame = light_frame(stage({**CUBE, "color": RED, "size": 8, "angle": [0, 20, 0]},
                              {**CUBE, "color": BLUE, "size": 8, "angle": [0, -20, 0]},
                              camera=FLAT))
    assert frame[MIDDLE, [MIDDLE - 10, MIDDLE + 10], :3] == approx(np.array([RED, BLUE]))


@pytest.mark.parametrize("fields", [{"shutter": 0.2}, {"camera": FLAT}])
def test_leaving_out_hidden_cubes_does_not_show(fields):
    crowd = {**CUBE, "burst": 30_000, "start": -1, "size": 0.5, "speed": {"min": 1, "max": 5},
             "angle": {"min": [0, 0, 0], "max": [90, 90, 90]}, "color_scatter": 1}
    culled, whole = (light_frame(stage(crowd, antialias=False, **fields), 1, "--rasteriser", name)
                     for name in ("tiles", "quads"))
    assert whole[MIDDLE, MIDDLE, 3] == 1 and mismatch(culled, whole) < 1e-3


def test_lit_sphere_follows_lamberts_law():
    scene = stage({**CUBE, "mesh": "sphere", "size": 16, "lit": True}, camera=FLAT,
                  light={"direction": [1, 0, 0], "color": RED, "ambient": [0.1, 0, 0]})
    red = light_frame(scene)[..., 0]
    inside = (np.hypot(X, Y) < 7) & (abs(X) > 2)
    assert red[inside] == approx(0.1 + np.maximum(X[inside] / 8, 0), abs=0.03)


def test_lit_cube_shades_each_face():
    scene = stage({**CUBE, "angle": [0, 45, 0], "lit": True}, camera=FLAT,
                  light={"direction": [0.6, 0, 0.8], "color": RED, "ambient": [0, 0, 0]})
    faces = light_frame(scene)[MIDDLE, [MIDDLE - 10, MIDDLE + 10], 0]
    assert faces == approx(np.array([0.2, 1.4]) / np.sqrt(2), abs=1e-3)


@pytest.mark.parametrize("blend", ["over", "opaque"])
@pytest.mark.parametrize("turn", [0, 180])
def test_open_mesh_file_shows_from_both_sides(blend, turn):
    Path("leaf.obj").write_text("v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n")
    frame = light_frame(stage({**CUBE, "mesh": "leaf.obj", "angle": [0, turn, 0], "blend": blend}))
    assert area(frame) == approx(16, rel=0.005)


def test_sprites_respect_the_depth_of_meshes(draw):
    veil = {**PANE, "blend": "over", "opacity": 0.5}
    frame = draw(stage({**CUBE, "color": RED, "size": 4.1},
                       {**veil, "color": GREEN, "position": [0, 0, -5]},
                       {**veil, "color": BLUE, "position": [0, 0, 5]}, camera=FLAT))
    inside, edge, outside = frame[MIDDLE, [MIDDLE, MIDDLE + 20, MIDDLE + 30]]
    assert inside == approx([0.5, 0, 0.5, 1])
    assert outside == approx([0, 0.25, 0.5, 0.75])
    assert edge == approx((inside + outside) / 2)


def test_translucent_mesh_sorts_with_sprites(draw):
    frame = draw(stage({**CUBE, "color": RED, "blend": "over", "opacity": 0.5},
                       {**PANE, "color": GREEN, "position": [0, 0, -5]},
                       {**PANE, "color": BLUE, "position": [0, 0, 5], "blend": "over",
                        "opacity": 0.5}))
    assert frame[MIDDLE, MIDDLE + 3] == approx([0.25, 0.25, 0.5, 0.75])


@pytest.mark.parametrize("blend, wanted",
                         [("add", [0.5, 0.5, 0.5, 1]), ("over", [0.5, 0.25, 0.25, 1])])
def test_sprite_between_a_translucent_mesh_and_an_opaque_one(draw, blend, wanted):
    frame = draw(stage({**CUBE, "color": RED, "blend": blend, "opacity": 0.5,
                        "position": [0, 0, 4]},
                       {**PANE, "color": GREEN, "blend": "over", "opacity": 0.5},
                       {**CUBE, "color": BLUE, "position": [0, 0, -4]},
                       {**PANE, "blend": "over", "position": [0, 0, -8]}))
    assert frame[MIDDLE, MIDDLE + 3] == approx(wanted)


def test_translucent_meshes_sort_among_themselves():
    glass = {**CUBE, "blend": "over", "opacity": 0.5, "size": 2}
    frame = light_frame(stage({**glass, "color": RED, "position": [0, 0, 3]},
                              {**glass, "color": BLUE}))
    assert frame[MIDDLE, MIDDLE + 3] == approx([0.5, 0, 0.25, 0.75])


@pytest.mark.parametrize("shape, hidden", [("plane", 16), ("box", 16), ("sphere", 4 * np.pi)])
def test_holdout_hides_and_stays_clear(draw, shape, hidden):
    scene = stage({**PANE, "blend": "over", "position": [0, 0, -5], "color": RED},
                  {**CUBE, "size": 1, "position": [0, 0, -3], "color": BLUE},
                  {**PANE, "size": 1, "position": [0, 0, 5], "color": GREEN},
                  holdouts={"thing": {"shape": shape, "size": 4}}, camera=FLAT)
    frame = draw(scene)
    assert 144 - area(frame, 0) == approx(hidden, rel=0.03)
    assert frame[..., 3] == approx(frame[..., 0], abs=1e-5)
    assert [area(frame, 1), area(frame, 2)] == approx([1, 0], abs=1e-3)


def test_tilted_sprite_is_cut_where_it_enters_a_holdout(draw):
    scene = stage({**PANE, "facing": "world", "angle": [0, 45, 0]},
                  holdouts={"wall": {"shape": "plane", "size": 100}})
    row = draw(scene)[MIDDLE, :, 0]
    assert row[MIDDLE - 30:MIDDLE - 1] == approx(1) and not row[MIDDLE + 1:].any()


def test_ground_holdout_that_passes_under_the_camera(draw):
    ground = {"shape": "plane", "size": 1000, "rotation": [-90, 0, 0], "position": [0, -2, 0]}
    red = draw(stage({**PANE, "size": 30, "facing": "world"}, holdouts={"ground": ground}))[..., 0]
    assert red[Y > -2] == approx(1, abs=0.01) and not red[Y < -2.1].any()


def test_holdout_hides_before_bloom():
    scene = stage({**STILL, "intensity": 100, "position": [0, 0, -1]}, bloom={"strength": 1},
                  holdouts={"wall": {"shape": "plane", "size": 4}})
    assert not light_frame(scene).any()


@pytest.mark.parametrize("camera", [{"fov": 40}, {**FLAT, "height": 7}], ids=["lens", "flat"])
@pytest.mark.parametrize("shutter", [0, 0.5])
@pytest.mark.parametrize("look", [{}, {"lit": True}, {"blend": "over", "opacity": 0.5}])
def test_small_cubes_look_like_a_cube_from_a_file(draw, camera, shutter, look):
    corners = [f"v {i % 2 - 0.5} {i // 2 % 2 - 0.5} {i // 4 - 0.5}" for i in range(8)]
    faces = ["f 1 3 4 2", "f 5 6 8 7", "f 1 2 6 5", "f 3 7 8 4", "f 1 5 7 3", "f 2 4 8 6"]
    Path("cube.obj").write_text("\n".join(corners + faces) + "\n")
    debris = {**CUBE, **look, "burst": 60, "start": -0.5, "speed": {"min": 1, "max": 6},
              "size": [0.15, 0.1, 0.12], "angle": {"min": [0, 0, 0], "max": [360, 360, 360]},
              "spin": [100, 50, 0]}
    cubes, meshes = (draw(stage({**debris, "mesh": mesh}, camera=camera, shutter=shutter,
                                size=[400, 400])) for mesh in ("cube", "cube.obj"))
    assert cubes.sum() == approx(meshes.sum(), rel=0.03)
    assert mismatch(cubes, meshes) < 0.12
