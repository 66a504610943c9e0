"""Meshes that are seen through, lit by flashes, or far away."""
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from harness import SIDE, STILL, depth_layer, light_frame, stage

MIDDLE = SIDE // 2
CUBE = {**STILL, "mesh": "cube", "blend": "opaque", "size": 3}
GLASS = {**CUBE, "blend": "over", "opacity": 0.5}
RED, GREEN, BLUE = [1, 0, 0], [0, 1, 0], [0, 0, 1]
DARK = {"color": "black", "ambient": "black"}


def write_quads(*quads):
    """Each is four corners."""
    lines = [f"v {x} {y} {z}" for quad in quads for x, y, z in quad]
    lines += [f"f {i + 1} {i + 2} {i + 3} {i + 4}" for i in range(0, 4 * len(quads), 4)]
    Path("mesh.obj").write_text("\n".join(lines) + "\n")
    return {**CUBE, "mesh": "mesh.obj", "size": 1}


def square(z, lean=0):
    return [(-2, -2, z - lean), (2, -2, z - lean), (2, 2, z + lean), (-2, 2, z + lean)]


@pytest.mark.parametrize("distance", [150, 1e5])
def test_orthographic_camera_has_no_far_plane(distance):
    camera = {"projection": "orthographic", "height": 6, "position": [0, 0, distance]}
    assert light_frame(stage(CUBE, camera=camera))[..., 0].mean() == approx(0.25, abs=0.002)


@pytest.mark.parametrize("blend", ["add", "over"])
def test_open_mesh_shows_its_back(blend):
    sheet = {**write_quads(square(0)[::-1]), "blend": blend, "opacity": 0.5}
    assert light_frame(stage(sheet))[MIDDLE, MIDDLE, 0] == approx(0.5)


def test_tube_is_open_though_its_sides_balance():
    walls = write_quads(square(1), square(-1)[::-1])
    assert light_frame(stage({**walls, "blend": "add"}))[MIDDLE, MIDDLE, 0] == approx(2)


@pytest.mark.parametrize("opacity", [1, 0.6])
def test_near_faces_cover_far_ones_whatever_their_place_in_the_file(opacity):
    def picture(*quads):
        mesh = {**write_quads(*quads), "blend": "over", "opacity": opacity, "lit": True}
        return light_frame(stage(mesh))[MIDDLE, MIDDLE, 0]
    near, far = square(1), square(-3, lean=2)
    wanted = picture(near) + (1 - opacity) * picture(far)
    assert abs(picture(near) - picture(far)) > 0.1
    assert [picture(near, far), picture(far, near)] == approx([wanted] * 2, rel=1e-3)


@pytest.mark.parametrize("look", [{"mesh": "cube"}, {}, {"sprite": "square"}, {"sprite": "disc"}])
def test_opaque_particles_fade_away_and_not_to_black(draw, look):
    fading = {**STILL, **look, "blend": "opaque", "size": 6, "opacity": 0.25}
    assert draw(stage(fading))[MIDDLE, MIDDLE] == approx(0.25, abs=0.01)


@pytest.mark.parametrize("camera", [{}, {"projection": "orthographic", "height": 20}])
def test_sprite_between_two_translucent_meshes(draw, camera):
    scene = stage({**GLASS, "color": RED, "position": [0, 0, 3]},
                  {**STILL, "sprite": "square", "blend": "over", "opacity": 0.5, "color": GREEN},
                  {**GLASS, "color": BLUE, "position": [0, 0, -3]}, camera=camera)
    assert draw(scene)[MIDDLE, MIDDLE] == approx([0.5, 0.25, 0.125, 0.875], abs=1e-3)


def test_crossing_translucent_meshes_change_places_where_they_cross():
    slab = {**GLASS, "size": [8, 4, 0.01]}
    frame = light_frame(stage({**slab, "color": RED, "angle": [0, 30, 0]},
                              {**slab, "color": BLUE, "angle": [0, -30, 0]}))
    assert frame[MIDDLE, [MIDDLE - 15, MIDDLE + 15], :3] == approx(
        np.array([[0.5, 0, 0.25], [0.25, 0, 0.5]]), abs=1e-3)


@pytest.mark.parametrize("count", [2, 7])
def test_translucent_meshes_in_one_place_all_count(count):
    frame = light_frame(stage({**GLASS, "burst": count, "opacity": 0.2}))
    assert frame[MIDDLE, MIDDLE] == approx(1 - 0.8 ** count, abs=1e-3)


@pytest.mark.parametrize("look", [{"size": [18, 18, 0.1]}, {"mesh": "plane", "size": 18}])
def test_bolt_leaves_a_pool_of_light(draw, look):
    slab = {**CUBE, **look, "position": [0, 0, -0.5], "lit": True}
    arc = {"type": "arc", "from": [-6, 5, 3], "to": [-6, 5, 0], "branches": 0}
    red = draw(stage(slab, light=DARK, lightning={"arc": arc}), 3)[..., 0]
    assert red[62, 55] > 5 * red[MIDDLE, MIDDLE] > 15 * red[170, 170] > 0


def test_every_strand_gives_light():
    def lit_by(strands):
        arc = {"type": "arc", "from": [-30, 3, 0], "to": [-30, -3, 0], "flicker": 0,
               "strands": strands}
        scene = stage({**STILL, "lit": True}, light=DARK, lightning={"arc": arc})
        return light_frame(scene, 3).sum()
    assert lit_by(100) / lit_by(10) == approx(10, rel=0.05)


@pytest.mark.parametrize("glint", [{"sprite": "star"}, {}, {"mesh": "cube", "size": 1}])
def test_added_light_has_a_depth_only_where_nothing_covers(glint):
    glint = {**STILL, "size": 4, "position": [0, 0, 5], "intensity": 8, **glint}
    assert depth_layer(stage(CUBE, glint))[95:105, 95:105] == approx(8.5, abs=0.01)
    assert depth_layer(stage(glint))[MIDDLE, MIDDLE] == approx(5, abs=0.51)


def test_slanted_card_has_a_depth_for_each_pixel():
    card = {**STILL, "mesh": "plane", "blend": "over", "size": 10, "angle": [0, 45, 0]}
    depths = depth_layer(stage(card, camera={"projection": "orthographic", "height": 20}))
    assert depths[MIDDLE, [80, 120]] == approx([8.05, 12.05], abs=0.01)


def test_long_arc_lights_a_strip_of_the_floor():
    slab = {**CUBE, "size": [18, 18, 0.1], "lit": True}
    arc = {"type": "arc", "from": [-6, 0, 0.6], "to": [6, 0, 0.6], "branches": 0, "writhe": 0,
           "jaggedness": 0, "flicker": 0}
    strip = light_frame(stage(slab, light=DARK, lightning={"arc": arc}))[MIDDLE + 9, 50:150, 0]
    assert strip.min() > 0.5 * strip.max() > 0
