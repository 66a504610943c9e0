"""A depth pass hides what the holdouts that it was made from hide."""
import numpy as np
import pytest

from harness import (SIDE, STILL, fulmen, light_frame, light_frames, mismatch, render, shrunk,
                     stage, world_grid, write_scene)
from pictures import write_exr

FLAT = {"projection": "orthographic", "height": 20, "position": [0, 0, 10]}
CLOUD = {**STILL, "burst": 120, "shape": {"type": "box", "size": [14, 14, 8]}, "size": 1.2}
WALL = {"wall": {"shape": "plane", "position": [-10, 0, 0], "size": [20, 60, 1]}}


def wall_depth(sky=1e10):
    return np.where(world_grid()[0] < 0, 10.0, sky)


def clear_of_the_edge(picture):
    return np.delete(picture, np.s_[SIDE // 2 - 2:SIDE // 2 + 2], axis=1)


@pytest.mark.parametrize(
    "look",
    [{}, {"blend": "over", "order": 3}, {"mesh": "cube", "blend": "opaque", "angle": [20, 30, 0]}, {
        "mesh": "sphere", "blend": "over", "opacity": 0.5, "lit": True}])
@pytest.mark.parametrize("camera", [{}, {"camera": FLAT}])
def test_it_hides_as_a_holdout_does(look, camera, draw):
    write_exr("z.exr", Z=wall_depth())
    scene = stage({**CLOUD, **look}, **camera)
    wanted = clear_of_the_edge(draw({**scene, "holdouts": WALL}))
    assert mismatch(clear_of_the_edge(draw(scene)), wanted) > 0.03
    assert mismatch(clear_of_the_edge(draw({**scene, "depth_pass": "z.exr"})), wanted) < 0.004


def radial():
    x, y = world_grid()
    return wall_depth() * np.sqrt(x * x + y * y + 100) / 10


@pytest.mark.parametrize("channels, settings",
                         [({
                             "ViewLayer.Combined.R": 1, "ViewLayer.Depth.Z": wall_depth(),
                             "ViewLayer.Normal.Z": 1, "ViewLayer.Denoising Depth.Z": 1}, {}),
                          ({"R": wall_depth(), "G": wall_depth(), "B": wall_depth()}, {}),
                          ({"Z": wall_depth(0), "R": 1}, {}), ({"Z": wall_depth(np.inf)}, {}),
                          ({"Z": wall_depth(np.nan)}, {}),
                          ({"depth.Z": 1 / wall_depth(np.inf)}, {"measure": "inverse"}),
                          ({"Z": radial()}, {"measure": "radial"}),
                          ({"Z": 100 * wall_depth()}, {"scale": 0.01}),
                          ({"Z": 1, "far": wall_depth()}, {"channel": "far"})])
def test_each_way_of_writing_it_gives_one_picture(channels, settings):
    write_exr("plain.exr", Z=wall_depth())
    write_exr("z.exr", **channels)
    scene = stage({**CLOUD, "position": [0, 0, -1]})
    assert mismatch(light_frame({**scene, "depth_pass": {"file": "z.exr", **settings}}),
                    light_frame({**scene, "depth_pass": "plain.exr"})) < 1e-4


def test_what_lies_on_a_slanted_surface_shows(draw):
    camera = {"position": [0, 3, 10], "look_at": [0, 3, 0], "fov": 90}
    drop = np.maximum(-world_grid()[1], 1e-9)
    write_exr("z.exr", Z=np.minimum(30 / drop, 65504).astype(np.float16))
    marks = {
        **STILL, "burst": 60, "shape": {"type": "box", "size": [10, 0, 10]}, "mesh": "plane",
        "angle": [-90, 0, 0]}
    scene = stage(marks, camera=camera)
    assert mismatch(draw({**scene, "depth_pass": "z.exr"}), draw(scene)) < 0.01
    assert draw(stage({**marks, "position": [0, -0.6, 0]}, camera=camera,
                      depth_pass="z.exr")).max() == 0


def test_a_small_frame_keeps_thin_things():
    write_exr("z.exr", Z=np.where(np.indices((SIDE, SIDE))[1] % 4 == 0, 5.0, 0))
    scene = stage({**STILL, "sprite": "square", "size": 40}, depth_pass="z.exr")
    small = light_frame({**scene, "size": [SIDE // 4] * 2})
    assert np.abs(small - shrunk(light_frame(scene), 4))[:, 1:-1].max() < 0.02


def test_a_sequence_gives_each_frame_its_file_and_resuming_knows():
    for number, depth in enumerate([5.0, 15.0, 5.0], 1):
        write_exr(f"z.{number}.exr", Z=depth)
    scene = stage(STILL, depth_pass="z.#.exr", duration=0.3)
    assert [light_frame(scene, number).max() > 0 for number in (1, 2, 3)] == [False, True, False]
    render(scene, "-o", "f.#.png")
    write_exr("z.3.exr", Z=15.0)
    result = fulmen("verify", "scene.json", "-o", "f.#.png", status=1)
    assert "f.3.png" in result.stdout + result.stderr


def test_one_file_serves_a_still_camera_and_then_a_zoom():
    write_exr("z.exr", Z=11.0)
    camera = {"position": [0, 0, 10], "fov": {"keys": {0.25: 60, 0.5: 100}}}
    scene = stage({**CLOUD, "speed": 2}, camera=camera,
                  depth_pass={"file": "z.exr", "measure": "radial"})
    frames = light_frames(scene, "1-6", "--threads", "1")
    for number in 2, 6:
        assert np.array_equal(frames[number - 1], light_frame(scene, number))


@pytest.mark.parametrize("given, words", [
    ("two.exr", "does not say which channel is the depth (it has a.Depth.Z, b.Depth.Z)"),
    ({"file": "two.exr", "channel": "Z"}, "no channel 'Z'"), ("z.png", "must be an EXR"),
    ("beauty.exr", "colours and no depth"),
    ("z.#.exr", "depth pass for frame 1")])
def test_what_cannot_be_read_is_named(given, words):
    write_exr("two.exr", **{"a.Depth.Z": 1, "b.Depth.Z": 2})
    write_exr("beauty.exr", R=0.5, G=0.2, B=0.1, A=1)
    render(stage(), "--frames=1", "-o", "z.png")
    assert words in render(stage(STILL, depth_pass=given), "-o", "f.#.png", status=2).stderr


def test_settings_need_a_file():
    assert "needs a `file`" in fulmen("check", write_scene(stage(depth_pass={"scale": 2})),
                                      status=2).stderr
