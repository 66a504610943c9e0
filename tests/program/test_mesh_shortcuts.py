"""What makes meshes quick does not show: the tile rasteriser's own triangles, the faces and detail
that are left out, and the samples that each part of the picture takes."""
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from harness import SIDE, STILL, depth_layer, light_frame, mismatch, shrunk, stage

MIDDLE = SIDE // 2
FLAT = {"projection": "orthographic", "height": 20}
SOLID = {**STILL, "mesh": "mesh.obj", "blend": "opaque"}


def write_grids(*grids):
    """Each is an array of points by row and column."""
    points, faces = [], []
    for grid in grids:
        at = np.arange(grid.size // 3).reshape(grid.shape[:2]) + len(points) + 1
        corners = np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], -1)
        faces += [f"f {a} {b} {c} {d}" for a, b, c, d in corners.reshape(-1, 4)]
        points += [f"v {x} {y} {z}" for x, y, z in grid.reshape(-1, 3).round(6) + 0]
    Path("mesh.obj").write_text("\n".join(points + faces) + "\n")


def ring(steps, thickness=0.2):
    """A closed torus in XY, counter-clockwise from outside."""
    along, around = np.meshgrid(*[np.linspace(0, 2 * np.pi, steps + 1)] * 2)
    radius = 0.5 + thickness * np.cos(around)
    return np.stack([radius * np.cos(along), radius * np.sin(along),
                     thickness * np.sin(around)], -1)


ARC = {"arc": {"type": "arc", "from": [-6, 5, 3], "to": [6, 5, 0], "branches": 0}}
SWARM = {**SOLID, "burst": 40, "start": -0.5, "spread": 180, "speed": {"min": 0, "max": 14},
         "size": {"min": 0.5, "max": 4}, "spin": [100, 50, 0], "lit": True, "color_scatter": 1}
HAZE = {**STILL, "burst": 20, "shape": {"type": "box", "size": 9}, "size": 5, "blend": "over",
        "opacity": 0.4}
GLASS = {"blend": "over", "opacity": 0.4}
SHOTS = {
    "blur": stage(SWARM, shutter=0.5),
    "flat": stage(SWARM, HAZE, camera=FLAT, antialias=False),
    "defocus": stage({**SWARM, "mesh": "sphere"}, camera={"aperture": 0.4, "fov": 90}),
    "inside": stage(SWARM, camera={"position": [0, 0.1, 0.5], "fov": 90}),
    "flash": stage(SWARM, {**SWARM, "mesh": "cube"}, lightning=ARC),
    "glass": stage({**SWARM, **GLASS}, {**SWARM, "mesh": "cube", "burst": 9}, HAZE, shutter=0.2),
    "glow": stage({**SWARM, "blend": "add"}),
    "set": stage(SWARM, HAZE, shutter=0.5,
                 camera={"position": {"keys": {0: [0, 3, 10], 1: [3, 2, 9]}}, "fov": 90},
                 holdouts={"ring": {"shape": "mesh.obj", "size": 9},
                           "ground": {"shape": "plane", "rotation": [-90, 0, 0], "size": 99}}),
}


@pytest.mark.parametrize("shot", SHOTS)
def test_rasterisers_agree(shot):
    write_grids(ring(12))
    tiles, quads = (light_frame(SHOTS[shot], 2, "--rasteriser", name)
                    for name in ("tiles", "quads"))
    assert quads[..., 0].mean() > 0.02 and mismatch(tiles, quads) < 1e-3


@pytest.mark.parametrize("antialias", [False, True])
@pytest.mark.parametrize("steps", [2, 20, 50])
def test_triangles_that_meet_on_samples_leave_no_gap_and_no_overlap(draw, antialias, steps):
    x, y = np.meshgrid(*[np.linspace(-5, 5, steps + 1) + 0.05] * 2)
    write_grids(np.stack([x, y, 0 * x], -1))
    red = draw(stage({**SOLID, "blend": "add"}, camera=FLAT, antialias=antialias))[..., 0]
    assert red[51:149, 51:149] == approx(1) and red.sum() == approx(100 * 100)


def test_a_part_that_is_wound_the_other_way_shows_its_near_side():
    write_grids(ring(16) * 2, ring(16)[::-1] / 2)
    depths = depth_layer(stage({**SOLID, "size": 4}, camera=FLAT))
    assert depths[MIDDLE, [MIDDLE + 40, MIDDLE + 10]] == approx([8.4, 9.6], abs=0.1)


def test_camera_inside_an_opaque_mesh_file_sees_its_walls(draw):
    write_grids(ring(16))
    frame = draw(stage({**SOLID, "size": 20, "position": [10, 0, 10]}))
    assert frame[..., 3] == approx(1)


@pytest.mark.parametrize("thickness", [0.2, 0.004], ids=["fat", "wire"])
@pytest.mark.parametrize("look", [{"lit": True}, GLASS], ids=["lit", "glass"])
def test_small_detailed_mesh_is_a_large_one_shrunk(thickness, look):
    write_grids(ring(90, thickness))
    scene = stage({**SOLID, **look, "size": 2, "angle": [50, 20, 0]}, camera={**FLAT, "height": 4})
    small = light_frame({**scene, "size": [40, 40]})
    large = shrunk(light_frame({**scene, "size": [640, 640]}), 16)
    assert small.sum() == approx(large.sum(), rel=0.1 if thickness < 0.1 else 0.02)
    assert mismatch(shrunk(small, 4), shrunk(large, 4)) < (0.35 if thickness < 0.1 else 0.03)


def test_only_the_part_of_the_picture_with_a_fast_mesh_takes_more_samples(draw):
    cube = {**STILL, "mesh": "cube", "blend": "opaque", "size": 3}
    still = {**cube, "angle": 17, "position": [-7, 7, 0]}
    fast = {**cube, "position": [2, -7, 0], "direction": [1, 0, 0], "spread": 0, "speed": 50}
    alpha = draw(stage(still, fast, camera=FLAT, shutter=0.5), 2)[..., 3].round(4)
    assert len(np.unique(alpha[:MIDDLE])) == 9 and len(np.unique(alpha[MIDDLE:])) > 16
