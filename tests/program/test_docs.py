"""Checks every YAML block of the manual, and runs each page's shell blocks in order.

A YAML block that starts with `# NAME.yaml` is saved under that name. A block after a line
`<!-- not run: REASON -->` is passed over, and so is a page that says `<!-- run by FILE -->`.
"""
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

from harness import FULMEN, ROOT, STILL, fulmen, read_png, stage, write_scene
from pictures import assert_same, tool

BLOCK = re.compile(r"^(<!-- not run: [^\n]+ -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])

# Raw frames keep their size, since the program that reads them is told it.
SHRINKER = """#!/bin/sh
case " $* " in
*" raw "* | *"=raw "*) ;;
" render "* | " verify "* | " test "* | " preview "*) set -- "$@" --size 64x36 ;;
esac
exec "$FULMEN" "$@"
"""


def examples(page):
    return [(language, text) for passed_over, language, text in BLOCK.findall(page.read_text())
            if not passed_over and language in ("yaml", "sh")]


# Strong colours, which the wrong matrix shifts by 10 levels or more.
FOOTAGE_COLOR, EFFECT_COLOR = (40, 200, 70), (220, 50, 90)
# From Y, Cb and Cr in video range, less their zeros, to RGB.
BT709 = np.array([[1.1644, 0, 1.7927], [1.1644, -0.2132, -0.5329], [1.1644, 2.1124, 0]])
BT601 = np.array([[1.1644, 0, 1.596], [1.1644, -0.3918, -0.813], [1.1644, 2.0172, 0]])
ZEROS = np.array([16, 128, 128])


def write_footage(tags):
    samples = np.rint(np.linalg.solve(BT709, FOOTAGE_COLOR) + ZEROS).astype(np.uint8)
    Path("footage.yuv").write_bytes(samples.repeat([64 * 36, 32 * 18, 32 * 18]).tobytes() * 24)
    tool(f"ffmpeg -f rawvideo -pixel_format yuv420p -video_size 64x36 -framerate 24 -i footage.yuv "
         f"-vf setparams={tags} -crf 1 footage.mp4")


def furnish_folder(footage_tags="range=tv"):
    for folder in "scenes", "scripts":
        shutil.copytree(ROOT / folder, folder)
    Path("build").mkdir()
    Path("build/fulmen").write_text(SHRINKER)
    Path("build/fulmen").chmod(0o755)
    write_footage(footage_tags)
    tool("ffmpeg -i footage.mp4 -frames:v 1 background.png")


def check_scene(text):
    named = re.match(r"# (\S+\.yaml)\b", text)
    path = Path(named[1] if named else "example.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    fulmen("check", path)


def run_commands(text):
    path = f"{Path('build').resolve()}:{os.environ['PATH']}"
    result = subprocess.run(["bash", "-euo", "pipefail", "-c", text], stdin=subprocess.DEVNULL,
                            env={**os.environ, "PATH": path, "FULMEN": FULMEN},
                            capture_output=True, timeout=900)
    assert result.returncode == 0, f"{text}\n{result.stderr.decode()[-2000:]}"


@pytest.mark.parametrize("page", [page for page in PAGES
                                  if examples(page) and "<!-- run by" not in page.read_text()],
                         ids=lambda page: page.name)
def test_examples_work(page):
    furnish_folder()
    for language, text in examples(page):
        (check_scene if language == "yaml" else run_commands)(text)


def colors_at_the_sides(video):
    """Decoded here as a player of HD video would, once the file's tags are seen to agree."""
    stream = json.loads(tool(f"ffprobe -of json -show_streams {video}"))["streams"][0]
    is_rgb = stream["pix_fmt"] == "bgra"
    assert is_rgb or (stream["color_space"], stream["color_primaries"], stream["color_range"]) == (
        "bt709", "bt709", "tv")
    planes = tool(f"ffmpeg -i {video} -frames:v 1 -f rawvideo -pix_fmt {stream['pix_fmt']} -")
    width, height = stream["width"], stream["height"]
    samples = np.frombuffer(planes, np.uint8)
    if is_rgb:
        pixels = samples.reshape(height, width, 4)[0, [2, -2]]
        return pixels[:, 2::-1] * (pixels[:, 3:] / 255)
    luma = samples[:width * height].reshape(height, width)[0, [2, -2]]
    chroma = samples[width * height:].reshape(2, height // 2, width // 2)[:, 0, [1, -1]]
    return (np.vstack([luma, chroma]).T - ZEROS) @ BT709.T


@pytest.mark.parametrize("footage_tags", [
    "range=tv", "range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"],
    ids=["untagged", "tagged"])
@pytest.mark.parametrize("name, backdrops", [
    ("batch.md", dict.fromkeys(["piped.mp4", "lossless.mkv", "farm.mp4"], (0, 0, 0))),
    ("compositing.md", dict.fromkeys(["over-plate.mp4", "shot.mp4"], FOOTAGE_COLOR)),
    ("tutorial.md", {"shot.mp4": FOOTAGE_COLOR})])
def test_ffmpeg_recipes_keep_colours(name, backdrops, footage_tags):
    """The page's scene keeps its frame numbers, but becomes a flat colour on the left."""
    furnish_folder(footage_tags)
    swatch = {**STILL, "sprite": "square", "size": 40, "position": [-20, 0, 0], "blend": "over",
              "color": "#" + bytes(EFFECT_COLOR).hex()}
    for language, text in examples(ROOT / "docs" / name):
        if language == "yaml":
            first_frame = yaml.safe_load(text).get("first_frame", 1)
            write_scene(stage(swatch, first_frame=first_frame, fps=24, duration=0.2),
                        text.split()[1])
        elif "ffmpeg " in text or "over-plate.mp4" in text:
            run_commands(text)
    assert {path.name for path in Path().glob("*.m??")} == {"footage.mp4", *backdrops}
    if "over-plate.mp4" in backdrops and "bt709" not in footage_tags:
        # fulmen takes so small a video with no tags as BT.601.
        backdrops = {**backdrops, "over-plate.mp4": BT601 @ np.linalg.solve(BT709, FOOTAGE_COLOR)}
    for video, backdrop in backdrops.items():
        np.testing.assert_allclose(colors_at_the_sides(video), [EFFECT_COLOR, backdrop], atol=3.5,
                                   err_msg=video)


def test_the_recipe_for_a_plate_keeps_its_brightness():
    furnish_folder()
    luma = np.tile(np.arange(60, 188, 2, dtype=np.uint8), 36)
    Path("ramp.yuv").write_bytes((luma.tobytes() + bytes([128]) * (2 * 32 * 18)) * 12)
    tool("ffmpeg -y -f rawvideo -pixel_format yuv420p -video_size 64x36 -framerate 24 -i ramp.yuv "
         "-qp 0 footage.mp4")
    (_, scene), (_, recipe), *_ = examples(ROOT / "docs/compositing.md")
    check_scene(scene)
    run_commands(recipe.replace("over-plate.mp4", "plate.####.png --set emitters.sparks.rate=0"))
    levels = read_png("plate.1001.png")[..., :3] * 255
    assert levels.mean() == pytest.approx((luma.mean() - 16) * 255 / 219, abs=0.25)


def test_the_oiiotool_recipes_agree_with_a_plate():
    furnish_folder()
    Image.new("RGB", (64, 36), (40, 120, 70)).save("background.png")
    glow = {**STILL, "size": 15, "color": "#806030"}
    write_scene(stage(glow, size=[64, 36], first_frame=1001, plate="background.png"), "sparks.yaml")
    fulmen("render", "sparks.yaml", "--frames=1006", "-o", "direct.png")
    for _, text in examples(ROOT / "docs/compositing.md"):
        if "oiiotool " in text:
            run_commands(text)
    for name in "shot.png", "shot-acescg.exr":
        assert_same("direct.png", name, levels=1.5)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_every_option_of_render_is_documented():
    pages = "".join(page.read_text() for page in PAGES)
    options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", fulmen("help", "render").stdout, re.MULTILINE)
    assert len(options) > 20
    assert [option for option in options if option not in pages] == []
