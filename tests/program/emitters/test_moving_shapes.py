"""An emitter's mesh plays its file, and is held to poses that are worked out here."""
import numpy as np
import pytest
from pytest import approx

from gltf_files import ARM_FACES, posed_puppet, puppet, save_gltf
from harness import (STILL, centroid, fulmen, light_frame, light_frames, mismatch, shrunk, stage,
                     write_scene)

FLAT = {"projection": "orthographic", "height": 20}
DUST = {**STILL, "burst": 8000, "size": 0.3}


@pytest.fixture(autouse=True)
def shot(scratch_folder):
    save_gltf(*puppet())


def part(node, **fields):
    return {"type": "mesh", "file": "shot.glb", "node": node, **fields}


def middle(node, time):
    """The mean over the triangles, by the areas that they have at time 0."""
    def triangles(at):
        return posed_puppet(at)[node][np.array(ARM_FACES)]
    return np.average(triangles(time).mean(axis=1), axis=0,
                      weights=np.linalg.norm(normals(triangles(0)), axis=1))[:2]


def normals(corners):
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def seen(emitter, frame, **fields):
    return centroid(light_frame(stage(emitter, camera=FLAT, duration=3, **fields), frame)[..., 0])


@pytest.mark.parametrize("node", ["Arm", "Cart", "Post"])
def test_births_are_where_the_skin_is(node):
    assert seen({**DUST, "start": 0.63, "shape": part(node)}, 12) == approx(middle(node, 0.63),
                                                                            abs=0.04)


@pytest.mark.parametrize("node", ["Arm", "Cart"])
@pytest.mark.parametrize("pace", [1, 0.5])
def test_they_inherit_its_velocity_in_the_footages_time(node, pace):
    dust = {**DUST, "start": 0.51 * pace, "shape": part(node), "inherit_velocity": 1}
    velocity = (middle(node, 0.52) - middle(node, 0.5)) / 0.02
    assert seen(dust, 10, time_scale=pace) == approx(middle(node, 0.51) + 0.39 * velocity, abs=0.07)


def test_outward_turns_with_the_skin():
    dust = {**DUST, "speed": 2, "direction": "outward"}
    start = {**dust, "shape": part("Cart", time_offset=1.5), "start": -1}
    corners = posed_puppet(0.5)["Cart"][np.array(ARM_FACES)]
    lines = ["v %f %f %f" % tuple(point) for point in corners.reshape(-1, 3)]
    write_scene("\n".join(lines + [f"f {i} {i + 1} {i + 2}" for i in range(1, len(lines), 3)]),
                "cart.obj")
    frozen = {**start, "shape": {"type": "mesh", "file": "cart.obj"}}
    pictures = [shrunk(light_frame(stage(emitter, camera=FLAT)), 8) for emitter in (start, frozen)]
    assert mismatch(*pictures) < 0.03


def test_a_sweep_takes_each_place_at_its_turn():
    sweep = {"direction": [1, 0, 0], "duration": 1}
    dust = {**DUST, "lifetime": 0.03, "shape": part("Cart"), "sweep": sweep}
    # Halfway along the cart, halfway through its journey.
    assert seen(dust, 6) == approx([0.3, -5], abs=0.25)


@pytest.mark.parametrize("kernels", ["native", "gl"])
def test_a_lone_frame_keeps_its_bytes(kernels, monkeypatch):
    monkeypatch.setenv("FULMEN_KERNELS", kernels)
    dust = {"rate": 900, "size": 0.2, "shape": {"type": "mesh", "file": "shot.glb"},
            "inherit_velocity": 0.5, "forces": {"a": "vortex"}}
    scene = stage(dust, camera=FLAT)
    assert (light_frame(scene, 9) == light_frames(scene, "1-9")[-1]).all()


def test_it_plays_with_no_warning():
    assert fulmen("check", write_scene(stage({**DUST, "shape": part("Arm")}))).stderr == ""
