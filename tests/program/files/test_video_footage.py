"""Plates and mattes that are video files."""
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import (STILL, decode_srgb, encode_srgb, fulmen, light_frame, light_frames, read_png,
                     render, stage, write_scene)
from pictures import plate_light, tool

COUNT = 100
H264 = "-c:v libx264 -pix_fmt yuv420p -crf 10 -x264-params bframes=3:b-adapt=0:scenecut=0:keyint="
PRORES = "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le"
WALL = {**STILL, "sprite": "square", "size": 1000, "start": -50}
COLOUR = np.array([200, 90, 40])


def encode(frames, name, options):
    frames = np.asarray(frames, np.uint8)
    _, height, width, channels = frames.shape
    pixels = {1: "gray", 3: "rgb24", 4: "rgba"}[channels]
    subprocess.run(f"ffmpeg -v error -y -f rawvideo -pix_fmt {pixels} -s {width}x{height} -r 10 "
                   f"-i - -sws_flags accurate_rnd {options} {name}".split(),
                   input=frames.tobytes(), check=True)
    return name


def counter(name="count.mp4", options=H264 + "12"):
    """Each frame shows its index in binary, as eight stripes."""
    bits = np.arange(COUNT)[:, None] >> np.arange(8) & 1
    return encode((255 * bits).repeat(8, 1)[:, None, :, None].repeat(16, 1), name, options)


def over(plate, **fields):
    return stage(**{"size": [64, 16], "duration": COUNT / 10, "plate": plate, **fields})


def indices(frames):
    return list((np.asarray(frames)[:, 8, 4::8, 0] > 0.5) @ (1 << np.arange(8)))


@pytest.mark.parametrize("name, options", [
    ("long.mp4", H264 + "250"), ("open.mkv", H264 + "12:open-gop=1"), ("bare.avi", H264 + "12"),
    ("late.mp4", H264 + "12 -output_ts_offset 7.33"), ("late.ts", H264 + "12:open-gop=1"),
    ("uneven.mkv", H264 + "12 -vf setpts=N+3*floor(N/7) -vsync passthrough"),
    ("vp9.webm", "-pix_fmt yuv420p -g 30 -cpu-used 5"), ("prores.mov", PRORES)])
def test_every_frame_is_exact_from_any_start(name, options):
    scene = over(counter(name, options))
    whole = light_frames(scene, f"1-{COUNT}", "--threads=4")
    assert indices(whole) == list(range(COUNT))
    assert (light_frames(scene, "36,37,100", "--threads=1") == whole[[35, 36, 99]]).all()


def test_an_edit_list_cuts_frames():
    tool(f"ffmpeg -ss 1.7 -i {counter()} -c copy cut.mp4")
    assert indices(light_frames(over("cut.mp4"), "1,2,83")) == [17, 18, 99]
    assert "has 83 frames" in render(over("cut.mp4"), "--frames=84", status=2).stderr


def test_a_shard_costs_one_decode():
    scene = over(counter(), first_frame=1001)
    Path("bin").mkdir()
    Path("bin/ffmpeg").write_text(f'#!/bin/sh\necho >> starts\nexec {shutil.which("ffmpeg")} "$@"')
    Path("bin/ffmpeg").chmod(0o755)
    render(scene, "--shard=2/7", "--threads=4", "-o", "f.#.png",
           env={**os.environ, "PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"})
    wanted = list(range(1, COUNT, 7))
    assert indices([read_png(f"f.{1001 + index}.png") for index in wanted]) == wanted
    assert Path("starts").read_text() == "\n"


def test_another_rate_shows_the_nearest_frame():
    scene = over(counter())
    assert indices(light_frames(scene, "1-6", "--fps=20")) == [0, 0, 1, 1, 2, 2]
    assert indices(light_frames(scene, "1-3", "--fps=5")) == [0, 2, 4]


def flat(name, options, size=(16, 16)):
    return encode([np.broadcast_to(COLOUR, (size[1], size[0], 3))], name, options)


@pytest.mark.parametrize("options, size", [
    ("-pix_fmt yuv420p", (16, 16)),
    ("-pix_fmt yuv420p -vf scale=out_color_matrix=bt709", (1280, 16)),
    ("-pix_fmt yuv420p -vf scale=out_color_matrix=bt709 -colorspace bt709 -color_trc bt709",
     (16, 16)),
    ("-pix_fmt yuvj420p -colorspace smpte170m", (1280, 16)),
    ("-pix_fmt yuv422p10le -vf scale=out_color_matrix=bt2020 -colorspace bt2020nc", (16, 16)),
    ("-c:v png", (16, 16))])
def test_matrix_and_range_follow_the_tags(options, size):
    seen = plate_light(flat("flat.mov", options + " -qp 0", size))
    assert abs(encode_srgb(seen[..., :3]) * 255 - COLOUR).max() < 1.6
    assert abs(seen[..., 3] - 1).max() < 1e-5


def test_curve_and_primaries_follow_the_tags():
    seen = plate_light(flat("wide.mkv", "-c:v ffv1 -color_trc linear -color_primaries bt2020"))
    to_rec709 = [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
    np.testing.assert_allclose(seen[0, 0, :3], to_rec709 @ (COLOUR / 255), atol=0.002)


@pytest.mark.parametrize("name, options", [
    ("a.mov", PRORES), ("a.webm", "-pix_fmt yuva420p -lossless 1")])
def test_alpha_in_a_plate_and_a_matte(name, options):
    frames = np.zeros((10, 16, 16, 4))
    frames[..., 3] = np.linspace(255, 0, 10).round()[:, None, None]
    matted = light_frames(stage(WALL, size=[16, 16], matte=encode(frames, name, options)), "1-10")
    np.testing.assert_allclose(matted[..., 0], 1 - frames[..., 3] / 255, atol=0.005)
    frames[..., :3] = COLOUR
    seen = light_frame(stage(size=[16, 16], plate=encode(frames, name, options)), 4)
    np.testing.assert_allclose(seen[0, 0], np.append(decode_srgb(COLOUR / 255), 1) * 2 / 3,
                               atol=0.01)


def test_a_deep_matte_reaches_white():
    matte = encode(np.full((1, 16, 16, 1), 255), "m.mkv", "-c:v ffv1 -pix_fmt yuv422p10le")
    assert light_frame(stage(WALL, size=[16, 16], matte=matte)).max() < 1e-5


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_it_is_turned_upright(degrees):
    encode(np.random.default_rng(1).integers(0, 256, (1, 16, 32, 3)), "a.mov", "-c:v png")
    tool(f"ffmpeg -i a.mov -c copy -metadata:s:v rotate={degrees} turned.mov")
    tool("ffmpeg -i turned.mov upright.png")
    size = Image.open("upright.png").size
    assert (plate_light("turned.mov", size) == plate_light("upright.png", size)).all()
    assert (plate_light("turned.mov", size) != plate_light("a.mov", size)).any()


def test_check_tells_of_length_and_rate():
    assert not fulmen("check", write_scene(over(counter()))).stderr
    warnings = fulmen("check", write_scene(over("count.mp4", fps=25))).stderr
    assert "--set fps=10" in warnings and "the plate for frame 101 is missing" in warnings
    assert "frame 0 is missing" in render(over("count.mp4"), "--frames=0", status=2).stderr


def test_resuming_follows_the_frame_and_the_file():
    scene = over(counter(), duration=0.3)

    def written():
        lines = render(scene, "-o", "f.#.png", "--skip-existing", "--json").stdout.splitlines()
        return sum(json.loads(line)["event"] == "file" for line in lines)
    assert [written(), written()] == [3, 0]
    counter(options=H264 + "5")
    assert written() == 3


def test_what_is_refused():
    def refusal(plate, *arguments):
        return render(over(plate), "--frames=1", *arguments, status=2).stderr
    assert "would overwrite the plate" in refusal(counter(), "-o", "count.mp4")
    assert "programs on PATH" in render(over("count.mp4"), status=2, env={"PATH": "."}).stderr
    for curve in "smpte2084", "arib-std-b67":
        assert "PQ, HLG" in refusal(flat("hdr.mp4", "-color_trc " + curve))
    Path("list.mp4").write_text("ffconcat version 1.0\nfile count.mp4\n")
    assert "is no video file" in refusal("list.mp4")
    tool("ffmpeg -f lavfi -i sine=d=0.1 sound.mp4")
    assert "holds no video" in refusal("sound.mp4")


def test_a_frame_that_cannot_be_decoded_is_not_passed_over():
    file = Path(counter("a.mov", "-c:v png")).read_bytes().split(b"\x89PNG")
    Path("a.mov").write_bytes(b"\x89PNG".join(file[:5]) + b"none" + b"\x89PNG".join(file[5:]))
    refusal = render(over("a.mov"), "--frames=1-8", "-o", "f.#.png", status=2).stderr
    assert "frame 5 of its 100 cannot be decoded" in refusal


@pytest.mark.parametrize("name", ["-y.mp4", "take:1 of 2.MP4"])
def test_a_name_is_only_a_name(name):
    Path(counter()).rename(name)
    assert indices(light_frames(over(name), 6)) == [5]
