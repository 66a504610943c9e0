"""`lit` particles that shadow each other."""
import numpy as np
import pytest

from harness import STILL, light_frame, light_frames, mismatch, shrunk, stage, world_grid
from light_scenes import FLAT, MIST, brightness, lamp, layers, sun

X, Y = world_grid()


def fog(extinction, size, count=60000, **fields):
    """A box of specks, whose optical depth is `extinction` for each unit."""
    speck = min(size) / 20
    opacity = extinction * np.prod(size) / (count * np.pi * speck ** 2 / 4)
    return {**STILL, "burst": count, "sprite": "disc", "size": speck, "opacity": opacity,
            "blend": "over", "lit": True, "shape": {"type": "box", "size": size}, **fields}


def probe(position):
    return {**STILL, "sprite": "disc", "size": 0.5, "position": position, "lit": True, "order": 1}


@pytest.mark.parametrize("count, density", [(10000, 1), (60000, 1), (250000, 0.5)])
def test_the_sun_fades_through_fog_by_beers_law(count, density):
    scene = stage(fog(0.3, [10, 4, 2], count), camera=FLAT, light=sun([-1, 0, 0], density=density))
    along = shrunk(brightness(scene)[90:110, 55:145], 10).mean(axis=(0, 2))
    assert -np.log(along) == pytest.approx(0.3 * density * (np.arange(9) + 1), rel=0.1, abs=0.12)


@pytest.mark.parametrize("blocker, left", [
    (fog(0.5, [2, 4, 6]), np.exp(-1)),
    ({**STILL, "mesh": "sphere", "size": 6, "blend": "opaque"}, 0)])
def test_particles_that_cover_keep_the_sun_from_gas(blocker, left):
    # Dark smoke scatters little light a second time.
    mist = {**MIST, "look": {**MIST["look"], "color": [0.01] * 3}}
    scene = stage({**blocker, "position": [-15, 3, 0]}, gas={"mist": mist}, camera=FLAT)
    light = {"direction": [-1, 0, 0], "ambient": "black"}
    shaded, plain = (light_frame({**scene, "light": {**light, "shadows": on}})[:, 60:140, 0]
                     .mean(axis=1) for on in (True, False))
    assert shaded[65:75].sum() / plain[65:75].sum() == pytest.approx(left, abs=0.06)
    assert shaded[120:140] == pytest.approx(plain[120:140], rel=1e-3)


def test_two_small_clouds_far_apart_each_keep_their_shading():
    near = fog(2, [1, 1, 1], 3000)
    scene = stage(near, {**near, "position": [40, 30, -20]}, camera={**FLAT, "height": 2},
                  light=sun([-1, 0, 0]))
    along = brightness(scene)[80:120, 60:140].mean(axis=0)
    assert -np.log(along) == pytest.approx(2 * (X[0, 60:140] / 10 + 0.5), abs=0.3)


@pytest.mark.parametrize("rasteriser", ["tiles", "quads"])
@pytest.mark.parametrize("receiver", [{"mesh": "cube", "size": [30, 30, 0.1]},
                                      {"mesh": "plane", "size": 30}], ids=["mesh", "card"])
def test_one_emitter_shades_another(receiver, rasteriser):
    rock = {**STILL, "mesh": "sphere", "blend": "opaque", "size": 3, "position": [-5, 0, 5]}
    scene = stage({**STILL, "lit": True, "blend": "over", **receiver}, rock, camera=FLAT,
                  light=sun([-1, 0, 1]))
    ground = layers(scene, "a", 1, "--rasteriser", rasteriser)[0][..., 0]
    assert ground[100, 100] < 0.03
    assert ground[(np.abs(Y) > 3) | (X > 4)] == pytest.approx(np.sqrt(0.5), rel=0.01)


@pytest.mark.parametrize("mesh", ["cube", "sphere"])
def test_a_lone_solid_does_not_shade_itself(mesh):
    solid = {**STILL, "mesh": mesh, "blend": "opaque", "lit": True, "size": 8,
             "angle": [20, 30, 40]}
    shaded, plain = (light_frame(stage(solid, lamp([6, 0, 6], 20), light={"shadows": shadows}))
                     for shadows in (True, False))
    assert np.abs(shaded - plain)[:, :150].max() < 0.03


def test_light_scatters_forwards_and_keeps_its_mean():
    angles = np.linspace(0, np.pi, 13)
    scenes = (stage(probe([0, 0, 0]), camera=FLAT,
                    light=sun([np.sin(angle), 0, -np.cos(angle)], forward=0.5)) for angle in angles)
    gains = [light_frame(scene)[100, 100, 0] for scene in scenes]
    phase = 0.64 / (1.36 - 1.2 * np.cos(angles)) ** 1.5
    assert gains == pytest.approx(0.5 + 0.5 * phase, rel=1e-3)


def test_backlit_smoke_has_a_bright_rim():
    ball = {**fog(1, [6.4, 6.4, 6.4], 30000), "shape": {"type": "sphere", "radius": 4}}
    scenes = (stage(ball, camera=FLAT, light=sun([0, 0, z], forward=0.4)) for z in (1, -1))
    front, back = (light_frame(scene)[..., 0] for scene in scenes)
    radius = np.hypot(X, Y)
    rim, middle = (radius > 3.6) & (radius < 3.9), radius < 1
    assert back[rim].mean() > 10 * back[middle].mean() and back[rim].mean() > 2 * front[rim].mean()


def test_smoke_dims_thrown_and_ambient_light():
    """They fall as 1 / (1 + depth / 2)^2, which starts as Beer's law does."""
    ball = {**fog(0.5, [6.45, 6.45, 6.45], 30000), "shape": {"type": "sphere", "radius": 4}}
    through = 1 / (1 + 0.5 * 4 / 2) ** 2

    def light_at(x, *lamps, **fields):
        scene = stage(probe([x, 0, 0]), ball, *lamps, camera=FLAT,
                      light=sun([0, 1, 0], color="black", **fields))
        return layers(scene, "a")[0][100, 100 + 10 * x, 0]
    assert light_at(6, lamp([0, 0, 0], 36)) == pytest.approx(through, rel=0.25)
    assert light_at(6, lamp([6, 6, 0], 36)) == pytest.approx(1, rel=0.1)
    assert light_at(0, ambient="white") == pytest.approx(through, rel=0.25)


def test_the_camera_moves_no_shadow():
    scene = stage(fog(0.5, [6, 6, 6], 9000), camera=FLAT, light=sun([-1, 1, 0.3], ambient="grey"))
    turned = {**scene, "camera": {**FLAT, "roll": 90, "position": [0, 0, 14]}}
    still, other = light_frame(scene), light_frame(turned)
    assert min(mismatch(np.rot90(still, turns), other) for turns in (1, 3)) < 1e-3


def test_a_growing_cloud_does_not_flicker():
    """One that swells evenly, with the camera drawing back to match, looks the same throughout."""
    cloud = {**STILL, "burst": 400, "sprite": "disc", "blend": "over", "lit": True, "opacity": 0.2,
             "speed": {"min": 0, "max": 5}, "lifetime": 10, "start": -1, "size": 1,
             "size_over_life": {0: 0, 1: 10}}
    scene = stage(cloud, size=[48, 48], light=sun([-1, 1, 0], ambient="grey"), duration=3,
                  camera={**FLAT, "position": [0, 0, 50], "height": {"keys": {0: 12, 3: 48}}})
    frames = light_frames(scene, "1-30")
    assert max(mismatch(frame, frames[0]) for frame in frames) < 1e-3


def test_shadows_come_with_the_first_smoke_and_go_with_the_last():
    puff = {**STILL, "sprite": "disc", "blend": "over", "size": 4, "position": [0, 5, 0],
            "start": 0.25, "lifetime": 0.2}
    frames = light_frames(stage(probe([0, 0, 0]), puff, camera=FLAT, light=sun([0, 1, 0])), "2-7")
    assert frames[:, 100, 100, 0] == pytest.approx([1, 1, 0, 0, 1, 1], abs=0.01)
