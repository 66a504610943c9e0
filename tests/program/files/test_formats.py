"""Every output format, read back by programs that we did not write."""
import json
import os
import shutil
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from harness import STILL, decode_srgb, encode_srgb, fulmen, light_frame, read_png, render, stage
from pictures import tool

WIDTH, HEIGHT = 97, 75
SPARK = {**STILL, "size": 9, "color": [0.8, 0.3, 0.1], "position": [-2, 2, 1]}
SMOKE = {**STILL, "size": 14, "color": [0.05, 0.3, 0.2], "blend": "over", "opacity": 0.8,
         "speed": 20, "spread": 0, "direction": [1, 0, 0]}
SCENE = stage(SPARK, SMOKE, size=[WIDTH, HEIGHT], fps="24000/1001", duration=0.2,
              bloom={"strength": 0.1})
FRAMES = 5
LEVEL = 1 / 255


def ffmpeg_frames(arguments, deep=False):
    pixel, sample = ("rgba64le", "<u2") if deep else ("rgba", "u1")
    raw = tool(f"ffmpeg -v error {arguments} -vsync passthrough -sws_flags "
               f"accurate_rnd+full_chroma_int -pix_fmt {pixel} -f rawvideo -")
    return np.frombuffer(raw, sample).reshape(-1, HEIGHT, WIDTH, 4) / np.iinfo(sample).max


def oiio_pixels(arguments):
    """The result of an oiiotool command line."""
    tool(f"oiiotool {arguments} -d float -o pixels.tif")
    dump = tool("oiiotool --dumpdata pixels.tif").decode().splitlines()
    values = [line.split(":")[1].split() for line in dump if "Pixel (" in line]
    return np.array(values, float).reshape(HEIGHT, WIDTH, -1)


def probe(path):
    return json.loads(tool(f"ffprobe -v error -count_frames -show_streams -of json {path}"))[
        "streams"][0]


def over(picture, backdrop):
    return picture[..., :3] * picture[..., 3:] + backdrop * (1 - picture[..., 3:])


def first_frame(*arguments):
    render(SCENE, "--frames=1", *arguments)


@pytest.mark.parametrize("options, depth, error", [
    ([], 32, LEVEL), (["--smallest"], 32, LEVEL), (["--depth=16"], 64, LEVEL / 16),
    (["--depth=16", "--smallest"], 64, LEVEL / 16)])
def test_png(options, depth, error):
    first_frame("-o", "f.png", *options)
    report = tool("pngcheck -v f.png").decode()
    assert f"{depth}-bit RGB+alpha" in report and "sRGB" in report
    assert "gAMA" not in report and "tIME" not in report
    expected = encode_srgb(light_frame(SCENE)[..., :3])
    assert abs(over(ffmpeg_frames("-i f.png", depth == 64)[0], 0) - expected).max() < 1.1 * error


def test_png_sizes_against_libpng_defaults():
    render(SCENE, "--frames=1", "--size=640x360", "-o", "quick.png")
    render(SCENE, "--frames=1", "--size=640x360", "-o", "small.png", "--smallest")
    tool("oiiotool --no-autopremult quick.png -o libpng.png")
    assert (read_png("small.png") == read_png("quick.png")).all()
    size = {name: os.path.getsize(f"{name}.png") for name in ("quick", "small", "libpng")}
    assert size["small"] < size["libpng"] and size["quick"] < 1.6 * size["libpng"]


@pytest.mark.parametrize("options, kind, error", [
    ([], "half", 1e-3), (["--smallest"], "half", 1e-3), (["--depth=32"], "float", 1e-6)])
def test_exr(options, kind, error):
    first_frame("-o", "f.exr", *options)
    header = tool("oiiotool --info -v f.exr").decode()
    assert f"4 channel, {kind} openexr" in header and "framesPerSecond: 24000/1001" in header
    assert "chromaticities: 0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329" in header
    np.testing.assert_allclose(oiio_pixels("f.exr"), light_frame(SCENE), rtol=error, atol=1e-7)


@pytest.mark.parametrize("depth", [16, 32])
@pytest.mark.parametrize("width", [1, 64, 1001, 16384])
def test_sparse_grey_and_noisy_exr_layers_are_those_of_the_smallest_file(width, depth):
    spots = {**STILL, "burst": 9, "size": 3,
             "position": {"min": [-width / 4, -9, 0], "max": [width / 4, 9, 0]}}
    grain = {**spots, "burst": 3 * width, "size": 2, "color": {"min": [0, 0, 0], "max": [1, 1, 1]}}
    scene = stage(spots, grain, {**STILL, "start": 0.5}, size=[width, 37])
    for name, options in ("quick", []), ("small", ["--smallest"]):
        render(scene, "--frames=1", "--layers=all", f"--depth={depth}", *options,
               "-o", f"{name}.exr")
    tool("oiiotool quick.exr small.exr --fail 0 --diff")


@pytest.mark.parametrize("color", ["white", "orange"])
def test_exr_size_against_openexrs_own_zip(color):
    cloud = {**STILL, "burst": 300, "size": {"min": 0.2, "max": 4}, "color": color,
             "position": {"min": [-9, -6, 0], "max": [9, 6, 0]}}
    render(stage(cloud, size=[640, 360], bloom=0.1), "--frames=1", "-o", "quick.exr")
    tool("oiiotool quick.exr --compression zip -o openexr.exr")
    assert os.path.getsize("quick.exr") < 1.3 * os.path.getsize("openexr.exr")


def test_exr_layers_keep_their_names_and_add_up():
    long_name = "long" * 15
    scene = {**SCENE, "emitters": {"hot-spark": SPARK, long_name: SMOKE}}
    render(scene, "--frames=1", "-o", "f.exr", "--layers=all,glow,depth", "--depth=32")
    layers = [oiio_pixels(f"f.exr --ch {name}.R,{name}.G,{name}.B")
              for name in ("hot-spark", long_name, "glow")]
    assert all(layer.max() > 0.001 for layer in layers)
    np.testing.assert_allclose(sum(layers), oiio_pixels("f.exr --ch R,G,B"), atol=1e-4)
    assert oiio_pixels("f.exr --ch Z").max() == pytest.approx(10, abs=0.01)


def test_jpeg_tga_and_hdr():
    first_frame(*(f"--output=f.{extension}" for extension in ("png", "JPEG", "tga", "hdr")))
    png = read_png("f.png")
    assert abs(ffmpeg_frames("-i f.tga")[0] - png).max() < LEVEL / 2
    assert abs(read_png("f.JPEG")[..., :3] - over(png, 0)).mean() < LEVEL
    light = light_frame(SCENE)[..., :3]
    assert (abs(oiio_pixels("f.hdr") - light) <= light.max(2, keepdims=True) / 100 + 1e-7).all()
    first_frame("-o", "rough.jpg", "--quality=20")
    assert os.path.getsize("rough.jpg") < os.path.getsize("f.JPEG") * 0.7


@pytest.mark.parametrize("name, level", [("black", 0), ("gray", 128 / 255), ("white", 1)])
def test_ffmpeg_overlay(name, level):
    first_frame("-o", "f.png")
    Image.new("RGB", (WIDTH, HEIGHT), name).save("backdrop.png")
    picture = ffmpeg_frames("-i backdrop.png -i f.png -filter_complex overlay=format=rgb")[0]
    light = light_frame(SCENE)
    on_black = encode_srgb(light[..., :3])
    on_white = encode_srgb(light[..., :3] + 1 - light[..., 3:])
    alpha = (1 - on_white + on_black).max(axis=2, keepdims=True)
    assert abs(picture[..., :3] - (on_black + level * (1 - alpha))).max() < 3 * LEVEL


@pytest.mark.parametrize("level", [0, 0.18, 1])
def test_oiiotool_over(level):
    first_frame("-o", "f.exr", "-o", "f.png", "--alpha=linear")
    backdrop = f"--pattern constant:color={level},{level},{level},1 {WIDTH}x{HEIGHT} 4 --over"
    light = light_frame(SCENE)
    assert abs(oiio_pixels(f"f.exr {backdrop}")[..., :3]
               - (light[..., :3] + level * (1 - light[..., 3:]))).max() < 1e-3
    alpha = light.max(axis=2, keepdims=True)
    from_png = oiio_pixels(
        f"--no-autopremult f.png --colorconvert:unpremult=0 sRGB linear --premult {backdrop}")
    assert abs(from_png[..., :3] - (light[..., :3] + level * (1 - alpha))).max() < 3 * LEVEL


def test_a_premultiplied_png_is_compared_by_its_light():
    for name, emitters in ("two", [SPARK, SMOKE]), ("one", [{**SPARK, "intensity": 0}, SMOKE]):
        render(stage(*emitters), "--frames=1", "--alpha=premultiplied", "-o", f"{name}.png")
    report = json.loads(fulmen("compare", "two.png", "one.png", "--json", status=1).stdout)
    brightest = (read_png("two.png") - read_png("one.png")).max()
    assert report["difference"]["largest"] == pytest.approx(255 * brightest)


@pytest.mark.parametrize("extension, codec, has_alpha, error", [
    ("mov", "prores", True, 0.5), ("webm", "vp9", True, 2), ("apng", "apng", True, 0.01),
    ("mp4", "h264", False, 2), ("gif", "gif", False, 2)])
def test_video(extension, codec, has_alpha, error):
    render(SCENE, "-o", f"v.{extension}", "-o", "f.#.png")
    stream = probe(f"v.{extension}")
    assert (stream["codec_name"], int(stream["nb_read_frames"])) == (codec, FRAMES)
    if codec != "gif":
        assert Fraction(stream["r_frame_rate"]) == Fraction(24000, 1001)
    if codec not in ("gif", "apng"):
        assert [stream[f"color_{tag}"] for tag in ("space", "primaries", "transfer")] == [
            "bt709", "bt709", "iec61966-2-1"]
    # ffmpeg's own VP9 decoder drops alpha.
    decoder = "-c:v libvpx-vp9" if codec == "vp9" else ""
    video = ffmpeg_frames(f"{decoder} -i v.{extension} -vf crop={WIDTH}:{HEIGHT}:0:0:exact=1")
    frames = np.array([read_png(f"f.{number}.png") for number in range(1, FRAMES + 1)])
    for backdrop in 0, 1:
        expected = over(frames, backdrop if has_alpha else 0)
        assert abs(over(video, backdrop) - expected).mean() < error * LEVEL


@pytest.mark.parametrize("extension", ["mov", "webm", "mp4"])
def test_video_keeps_a_strong_colour(extension):
    render(stage(size=[WIDTH, HEIGHT], duration=0.1, background="#20d040"), "-o", f"v.{extension}")
    video = ffmpeg_frames(f"-i v.{extension} -vf crop={WIDTH}:{HEIGHT}:0:0:exact=1")
    assert video[0, 30, 40, :3] == pytest.approx(np.array([0x20, 0xd0, 0x40]) / 255, abs=2 * LEVEL)


@pytest.mark.parametrize("rate, duration, frames", [(100, 0.1, 10), (120, 0.5, 25), (999, 0.04, 2)])
def test_a_gif_keeps_its_length_at_any_frame_rate(rate, duration, frames):
    render({**SCENE, "fps": rate, "duration": duration}, "-o", "v.gif")
    gif = Image.open("v.gif")
    delays = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(delays) == pytest.approx(frames, abs=1) and min(delays) >= 10
    assert sum(delays) == pytest.approx(1000 * duration, abs=20)


def test_a_video_may_have_any_name():
    name = "-x: 100% 'é'.mp4"
    render(SCENE, f"--output={name}")
    assert sorted(os.listdir()) == [name, "scene.json"]
    os.rename(name, "v.mp4")
    assert int(probe("v.mp4")["nb_read_frames"]) == FRAMES


@pytest.mark.parametrize("script, message", [
    (None, "needs the ffmpeg program"), ("echo no such encoder >&2; exit 1", "no such encoder"),
    (f"{shutil.which('cat')} >&3; exit 7", "code 7")])
def test_a_missing_or_failing_ffmpeg_leaves_the_old_file(script, message):
    Path("bin").mkdir()
    if script:
        Path("bin/ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        Path("bin/ffmpeg").chmod(0o755)
    Path("v.mov").write_text("old")
    result = render(SCENE, "-o", "v.mov", status=4, env={**os.environ, "PATH": "bin"})
    assert message in result.stderr
    assert sorted(os.listdir()) == ["bin", "scene.json", "v.mov"]
    assert Path("v.mov").read_text() == "old"


@pytest.mark.parametrize("extension", ["png", "exr", "jpg", "mov", "webm", "mp4", "gif", "apng"])
def test_a_full_disk(extension):
    Path(f"f.{extension}").symlink_to("/dev/full")
    result = render(SCENE, "--frames=1", "-o", f"f.{extension}", status=4)
    assert "No space left on device" in result.stderr


def test_sprite_sheet():
    render({**SCENE, "bloom": {"strength": 0}}, "--sheet=art/s.png", "--columns=3", "-o", "f.#.png",
           "--sheet-fade=0")
    sheet = read_png("art/s.png")
    description = json.loads(Path("art/s.json").read_text())
    assert description["meta"]["image"] == "s.png"
    assert description["meta"]["size"] == {"w": 3 * WIDTH, "h": 2 * HEIGHT}
    assert sheet.shape == (2 * HEIGHT, 3 * WIDTH, 4)
    assert len(description["animations"]["s"]) == FRAMES
    for index, name in enumerate(description["animations"]["s"]):
        x, y = index % 3 * WIDTH, index // 3 * HEIGHT
        assert description["frames"][name]["frame"] == {"x": x, "y": y, "w": WIDTH, "h": HEIGHT}
        cell, frame = sheet[y:y + HEIGHT, x:x + WIDTH], read_png(f"f.{index + 1}.png")
        assert (over(cell, 0.5) == over(frame, 0.5)).all()


def test_a_sheet_has_no_dark_texels_for_a_mipmap_to_mix_in():
    render(stage({**STILL, "size": 5, "sprite": "square", "blend": "opaque", "color": "#ff8000"},
                 duration=0.1), "--sheet=s.png")
    sheet = read_png("s.png")
    assert sheet[0, 0, 3] == 0
    assert abs(decode_srgb(sheet[..., :3]) - [1, 0.216, 0]).max() < 0.01


def test_what_a_format_cannot_hold_is_refused():
    assert "8 or 16" in render(SCENE, "-o", "f.#.png", "--depth=32", status=2).stderr
    assert "choose from png" in render(SCENE, "-o", "f.#.tif", status=2).stderr
    assert "too large" in render(SCENE, "--sheet=s.png", "--size=8000x8000", status=2).stderr
    assert os.listdir() == ["scene.json"]
