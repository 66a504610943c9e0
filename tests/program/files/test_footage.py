"""Plates and mattes: their size, their time and their names."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import (STILL, decode_srgb, fulmen, light_frame, light_frames, render, stage,
                     write_scene)
from jobs import events
from pictures import plate_light, tool

WALL = {**STILL, "sprite": "square", "size": 1000, "start": -50}


def shrunk(picture, width, height):
    """By exact areas: enlarged to a common multiple, and then averaged."""
    rows = picture.repeat(height, 0).reshape(height, -1, *picture.shape[1:]).mean(1)
    return rows.repeat(width, 1).reshape(height, width, -1, *picture.shape[2:]).mean(2)


@pytest.mark.parametrize("size", [(30, 20), (7, 9), (119, 79), (120, 11), (1, 1)])
def test_a_large_plate_and_matte_shrink_by_area(size):
    stored = np.random.default_rng(4).integers(0, 256, (80, 120, 4), np.uint8)
    Image.fromarray(stored).save("clear.png")
    Image.fromarray(stored[..., :3]).save("opaque.png")
    Image.fromarray(stored[..., 0]).save("matte.png")
    light, alpha = decode_srgb(stored[..., :3] / 255), stored[..., 3:] / 255
    np.testing.assert_allclose(plate_light("clear.png", size),
                               shrunk(np.dstack([light * alpha, alpha]), *size), atol=0.002)
    np.testing.assert_allclose(plate_light("opaque.png", size)[..., :3], shrunk(light, *size),
                               atol=0.002)
    seen = light_frame(stage(WALL, size=list(size), matte="matte.png"))[..., 0]
    np.testing.assert_allclose(seen, 1 - shrunk(stored[..., 0] / 255, *size), atol=0.005)


def test_wires_keep_their_light_when_only_one_side_shrinks():
    wires = np.zeros((4, 640), np.uint8)
    wires[:, ::16] = 255
    Image.fromarray(wires).save("wires.png")
    tool("oiiotool wires.png -d half -o wires.exr")
    for name in "wires.png", "wires.exr":
        assert plate_light(name, (40, 30))[..., 0] == pytest.approx(1 / 16, abs=1e-4)


def files_shown(rate, frames, role="plate", **fields):
    """Which of ten files, numbered from 1001 at 10 fps, each frame shows."""
    for index in range(10):
        Image.new("L", (4, 4), 20 * index).save(f"f.{1001 + index}.png")
    scene = stage(*[WALL] * (role == "matte"), size=[4, 4], first_frame=1001, **fields)
    seen = light_frames({**scene, role: "f.####.png"}, frames, *rate)[:, 2, 2, 0]
    levels = np.arange(10) * 20 / 255
    choices = decode_srgb(levels) if role == "plate" else 1 - levels
    return [1001 + abs(choices - value).argmin() for value in seen]


@pytest.mark.parametrize("role", ["plate", "matte"])
def test_footage_keeps_time_at_another_frame_rate(role):
    assert files_shown(["--fps=20"], "1001-1005", role) == [1001, 1001, 1002, 1002, 1003]
    assert files_shown(["--fps=5"], "1001-1005", role) == [1001, 1003, 1005, 1007, 1009]
    assert files_shown(["--fps=30"], "1001-1005", role) == [1001, 1001, 1002, 1002, 1002]


def test_the_last_frames_need_no_file_past_the_scenes_end():
    assert files_shown(["--fps=40"], "1038-1040") == [1010] * 3


def test_a_changed_file_makes_stale_the_frames_that_show_it():
    files_shown(["--fps=20"], "1001")
    arguments = "scene.json", "--fps=20", "-o", "out/#.png"
    fulmen("render", *arguments)
    Image.new("L", (4, 4), 255).save("f.1002.png")
    assert fulmen("verify", *arguments, status=1).stdout.split() == [
        "stale", "out/1003.png", "stale", "out/1004.png"]


@pytest.mark.parametrize("name", ["take #2.png", "#1 of #2.png", "50%d.png", "cost$F.png"])
def test_a_file_that_exists_is_a_still_whatever_its_name(name):
    Image.new("L", (8, 8), 255).save(name)
    assert plate_light(name) == pytest.approx(1)
    result = render(stage(plate=name), "--frames=1", "-o", name.replace("#", r"\#").replace(
        "%", r"\%").replace("$", r"\$"), status=2)
    assert "would overwrite the plate" in result.stderr


def test_the_name_of_a_sequence_can_escape_a_mark():
    Image.new("L", (8, 8), 255).save("take #2.0001.png")
    assert plate_light(r"take \#2.####.png") == pytest.approx(1)
    assert "put a backslash" in render(stage(plate="take #2.####.png"), status=2).stderr


def test_an_output_name_can_escape_a_mark():
    render(stage(size=[4, 4]), "--frames=7", "-o", r"take \#2.png", "-o", r"a.##.\%04d.png",
           "--sheet", r"sheet\#1.png")
    assert sorted(path.name for path in Path().glob("*.png")) == [
        "a.07.%04d.png", "sheet#1.png", "take #2.png"]


def test_set_fps_states_the_rate_of_the_footage():
    assert files_shown(["--set=fps=30"], "1001-1004") == [1001, 1002, 1003, 1004]
    assert files_shown(["--fps=10", "--set=fps=30"], "1001-1003") == [1001, 1004, 1007]


def test_a_file_that_is_missing_at_another_rate_is_explained():
    files_shown([], "1001")
    message = fulmen("render", "scene.json", "--fps=5", "--frames=1001-1010", status=2).stderr
    assert "frame 1006 is missing: no file f.1011.png" in message
    assert "numbered at 10 fps" in message and "frames are 1001-1005" in message


@pytest.mark.parametrize("role", ["plate", "matte"])
def test_footage_of_another_shape_gets_one_warning(role):
    for number in 1, 2:
        Image.new("L", (160, 90)).save(f"f.{number}.png")
    scene = stage(size=[160, 90], duration=0.2, **{role: "f.#.png"})
    assert render(scene, "--size=33x19").stderr == ""
    result = render(scene, "--size=64x64", "--json")
    warning, = events(result, "warning")
    assert f"the {role} f.#.png" in warning["message"] and "64x36" in warning["message"]
    assert result.stderr == f"fulmen: warning: {warning['message']}\n"


def hidden_by_matte(frames, **fields):
    scene = stage(WALL, size=[4, 4], duration=0.3, matte="m.#.png", **fields)
    return [round(1 - seen) for seen in light_frames(scene, frames)[:, 2, 2, 0]]


def test_a_black_opaque_frame_follows_the_rest_of_its_matte():
    for number, alpha in (1, 255), (2, 255), (3, 0):
        Image.new("RGBA", (4, 4), (0, 0, 0, alpha)).save(f"m.{number}.png")
    assert hidden_by_matte("1-3") == [1, 1, 0] and hidden_by_matte("1") == [1]
    assert hidden_by_matte("1-3", matte_channel="grey") == [0, 0, 0]
    assert hidden_by_matte("2") == [1]
    fulmen("render", "scene.json", "--frames=2", "-o", "f.png")
    Image.new("RGBA", (4, 4), "white").save("m.3.png")
    assert fulmen("verify", "scene.json", "--frames=2", "-o", "f.png", status=1).stdout == (
        "stale f.png\n")
    assert hidden_by_matte("1-3") == [0, 0, 1]
    assert hidden_by_matte("1-3", matte_channel="alpha") == [1, 1, 1]


@pytest.mark.parametrize("plate, cause", [
    ("none.#.png", "frame 1 is missing"), ("short.#.png", "frame 2 is missing"),
    ("empty.png", "the file is empty"), ("folder", "is a folder"), ("text.png", "not a PNG"),
    ("film.mp4", "is no video file")])
def test_check_warns_of_a_plate_that_cannot_be_rendered(plate, cause):
    Image.new("L", (4, 4)).save("short.1.png")
    Path("empty.png").touch()
    Path("folder").mkdir()
    for name in "text.png", "film.mp4":
        Path(name).write_text("no picture")
    result = fulmen("check", write_scene(stage(plate=plate)))
    assert result.stderr.startswith("scene.json: warning: ") and cause in result.stderr
    assert "with warnings" in result.stdout
    assert cause in render(stage(plate=plate), status=2).stderr
    assert fulmen("check", write_scene(stage(plate="short.1.png"))).stderr == ""
