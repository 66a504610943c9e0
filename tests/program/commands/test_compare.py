"""`fulmen compare` and its reports, on pictures that are computed here."""
import base64
import io
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from harness import ROOT, encode_srgb, fulmen, read_png

Y, X = np.mgrid[:96, :128]
GLOW = 0.06 * np.exp(-((X - 50) ** 2 + (Y - 48) ** 2) / 500)
BOLT = 1.0 * ((X == 50) & (Y > 10) & (Y < 86))
SPARK = 0.05 * ((X == 110) & (Y == 20))
WHOLE = GLOW + BOLT + SPARK


def save(path, levels):
    Path(path).parent.mkdir(exist_ok=True, parents=True)
    Image.fromarray(np.uint8(levels)).save(path, "PNG")
    return path


def white_light(path, light, nudge=0):
    """White light that covers nothing, which cannot be seen over white."""
    alpha = np.rint(encode_srgb(light) * 255 + nudge).clip(0, 255)
    return save(path, np.dstack([np.full(X.shape + (3,), 255), alpha]))


def black_cover(path, coverage):
    """Smoke, which cannot be seen over black."""
    return save(path, np.dstack([np.zeros(X.shape + (3,)), 255 * coverage]))


def exr(path, light):
    """Light with no coverage, by way of a file of raw floats."""
    Path("light.pfm").write_bytes(
        b"PF\n128 96\n-1.0\n" + light[::-1].repeat(3).astype("<f4").tobytes())
    subprocess.run(f"oiiotool light.pfm --ch R,G,B,A=0.0 -d float -o {path}".split(), check=True)
    return path


def difference(expected, actual, *options, status):
    result = fulmen("compare", expected, actual, "--json", *options, status=status)
    return json.loads(result.stdout)["difference"]


def test_rounding_passes():
    nudge = np.random.default_rng(1).uniform(-0.2, 0.2, X.shape)
    measured = difference(white_light("a.png", WHOLE), white_light("b.png", WHOLE, nudge), status=0)
    assert measured["largest"] == pytest.approx(1)


def test_colour_that_cannot_be_seen_passes():
    faint = [save(f"{color}.png", np.full((8, 8, 4), [color, 255, 255, 0])) for color in (0, 255)]
    assert difference(*faint, status=0)["content"] == 0


@pytest.mark.parametrize("write, extension", [(white_light, "png"), (exr, "exr")])
@pytest.mark.parametrize("damaged, measure", [
    (WHOLE - SPARK, "spots"), (WHOLE - BOLT * (abs(Y - 40) < 2), "spots"),
    (WHOLE - GLOW / 10, "light")])
def test_small_losses_fail_either_way_round(write, extension, damaged, measure):
    files = write(f"a.{extension}", WHOLE), write(f"b.{extension}", damaged)
    for pair in files, files[::-1]:
        assert f"(--{measure} " in fulmen("compare", *pair, status=1).stdout


def test_the_measures_are_as_computed():
    files = white_light("a.png", WHOLE), white_light("b.png", WHOLE - SPARK)
    measured = difference(*files, status=1)
    assert (measured["spots"], measured["x"], measured["y"]) == (1, 110, 20)
    assert measured["largest"] == pytest.approx(np.rint(255 * encode_srgb(0.05)))
    assert measured["content"] == (read_png("a.png")[..., 3] > 0).sum()


def test_what_shows_only_over_white_fails():
    files = black_cover("a.png", SPARK * 4), black_cover("b.png", SPARK * 0)
    measured = difference(*files, status=1)
    assert measured["largest"] == pytest.approx(51)


def test_one_pixel_of_a_hard_edge_may_flip_but_the_shape_may_not_move():
    square = 1.0 * ((abs(X - 60) < 30) & (abs(Y - 50) < 30))
    black_cover("a.png", square)
    flipped = black_cover("b.png", square + ((X == 90) & (Y == 50)))
    assert difference("a.png", flipped, status=0)["edges"] == pytest.approx(100 / (59 * 59 + 1))
    moved = black_cover("c.png", np.roll(square, 1, axis=1))
    assert "(--edges " in fulmen("compare", "a.png", moved, status=1).stdout


def test_a_spark_lost_in_a_crowd_fails():
    crowd = 0.5 * (X % 3 == 0) * (Y % 3 == 0)
    spark = 0.2 * np.isin(X, (31, 32)) * np.isin(Y, (31, 32))
    files = white_light("a.png", crowd + spark + 0.01), white_light("b.png", crowd + 0.01)
    assert difference(*files, status=1)["spots"] == 1


def test_a_faint_local_shift_fails_on_a_busy_picture():
    plate = np.dstack([100 + X, 100 + Y, 100 + X % 7, 255 + 0 * X])
    patch = np.dstack([3 * ((X // 16 == 2) & (Y // 16 == 2))] * 3 + [0 * X])
    assert difference(save("a.png", plate), save("b.png", plate + patch), status=1)["patch"] == 3
    difference("a.png", "b.png", "--patch", 3, "--light", 3, status=0)


WIDE_Y, WIDE_X = np.mgrid[:360, :640]
SPARKS = sum(0.5 * np.exp(-((WIDE_X - x) ** 2 + (WIDE_Y - y) ** 2) / 2.5)
             for x, y in np.random.default_rng(5).uniform(20, 340, (12, 2)))
GRAIN = np.random.default_rng(6).uniform(0, 0.05, WIDE_X.shape)
BACKDROPS = {"black": 0 * WIDE_X, "grey": 0.18 + 0 * WIDE_X, "plate": 0.05 + WIDE_X / 3000 + GRAIN}


def over_backdrop(path, backdrop, light):
    return save(path, np.rint(255 * encode_srgb(BACKDROPS[backdrop] + light)))


@pytest.mark.parametrize("backdrop", BACKDROPS)
def test_a_backdrop_does_not_hide_dimmer_sparks(backdrop):
    whole = over_backdrop("a.png", backdrop, SPARKS)
    for share in 0.75, 0.92:
        dimmer = over_backdrop("b.png", backdrop, share * SPARKS)
        for pair in (whole, dimmer), (dimmer, whole):
            assert "(--light " in fulmen("compare", *pair, status=1).stdout
    difference(whole, over_backdrop("b.png", backdrop, 0.998 * SPARKS), status=0)


@pytest.mark.parametrize("backdrop", BACKDROPS)
def test_a_backdrop_does_not_hide_a_moved_edge(backdrop):
    square = 1.0 * ((abs(WIDE_X - 60) < 15) & (abs(WIDE_Y - 50) < 15))
    over_backdrop("a.png", backdrop, square)
    moved = over_backdrop("b.png", backdrop, np.roll(square, 1, axis=1))
    assert "(--edges " in fulmen("compare", "a.png", moved, status=1).stdout
    flipped = over_backdrop("c.png", backdrop, square + ((WIDE_X == 75) & (WIDE_Y == 50)))
    difference("a.png", flipped, status=0)


def test_a_flat_background_measures_as_no_background_does():
    measured = [difference(write("a.png", SPARKS), write("b.png", 0.97 * SPARKS), status=1)["light"]
                for write in (lambda path, light: over_backdrop(path, "black", light),
                              lambda path, light: save(path, np.dstack(
                                  [255 + 0 * light] * 3 + [np.rint(255 * encode_srgb(light))])))]
    assert measured[0] == pytest.approx(measured[1], rel=0.25)


def layered(path, channels):
    subprocess.run(f"oiiotool {exr('source.exr', WHOLE)} --ch R,G,B,A,{channels} -o {path}".split(),
                   check=True)
    return path


@pytest.mark.parametrize("channels, complaint", [
    ("Z=5.0,move.X=-2.0", "the layer 'glow' is missing"),
    ("glow.R=R,glow.G=G,glow.B=B,move.X=-2.0", "the layer 'Z' is missing"),
    ("glow.R=R,glow.G=G,glow.B=B,Z=5.0,move.X=-2.0,id=1.0", "the layer 'id' is new"),
    ("glow.R=R,glow.G=G,glow.B=0.0,Z=5.0,move.X=-2.0", "the layer 'glow' differs: something"),
    ("glow.R=R,glow.G=G,glow.B=B,Z=5.2,move.X=-2.0", "the layer 'Z' differs"),
    ("glow.R=R,glow.G=G,glow.B=B,Z=5.0,move.X=2.0", "the layer 'move.X' differs"),
    ("glow.R=R,glow.G=G,glow.B=B,Z=5.001,move.X=-2.001", "")])
def test_every_layer_of_an_exr_is_compared(channels, complaint):
    expected = layered("a.exr", "glow.R=R,glow.G=G,glow.B=B,Z=5.0,move.X=-2.0")
    result = fulmen("compare", expected, layered("b.exr", channels), status=bool(complaint))
    assert complaint in result.stdout and result.stdout.count("the layer") == bool(complaint)


def test_light_above_white_counts_in_an_exr():
    difference(exr("a.exr", BOLT * 20), exr("b.exr", BOLT * 20.01), status=0)
    difference("a.exr", exr("c.exr", BOLT * 15), status=1)


def test_a_pixel_that_is_no_number_fails():
    broken = exr("b.exr", np.where(SPARK > 0, np.nan, WHOLE))
    assert difference(exr("a.exr", WHOLE), broken, "--report", "r.html", status=1)["spots"] == 1
    difference(broken, broken, status=1)


def test_tolerances_are_options():
    files = white_light("a.png", WHOLE), white_light("b.png", WHOLE - SPARK)
    difference(*files, "--spots", 1, status=0)
    difference(*files, "--tolerance", 64, status=0)
    fulmen("compare", *files, "--tolerance", -1, status=2)


def damaged_folders():
    for name in "same", "lost", "cut", "small", "deep/changed":
        white_light(f"a/{name}.png", WHOLE)
    for name in "same", "new":
        white_light(f"b/{name}.png", WHOLE)
    white_light("b/deep/changed.png", GLOW + BOLT)
    Path("b/cut.png").write_bytes(Path("a/cut.png").read_bytes()[:-5])
    save("b/small.png", np.zeros((4, 4, 4)))
    Path("b/notes.txt").write_text("no picture")
    Path("b/deep/loop").symlink_to("..")
    return {"cut.png": "unreadable", "deep/changed.png": "different", "lost.png": "missing",
            "new.png": "extra", "same.png": "passed", "small.png": "resized"}


def page_data(path):
    return json.loads(re.search(r'json">(.*?)</script>', Path(path).read_text(), re.S)[1])


def test_folders_and_their_reports():
    verdicts = damaged_folders()
    reports = [f"--report=reports/r.{extension}" for extension in ("json", "xml", "html")]
    assert "1 passed, 5 failed" in fulmen("compare", "a", "b", *reports, status=1).stderr
    for report in json.loads(Path("reports/r.json").read_text()), page_data("reports/r.html"):
        assert {frame["name"]: frame["verdict"] for frame in report["frames"]} == verdicts
    suite = ElementTree.parse("reports/r.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("7", "5")
    assert {case.get("name"): case[0].get("type", case[0].tag) if len(case) else "passed"
            for case in suite} == {**verdicts, "b/notes.txt": "skipped"}


def test_what_a_folder_comparison_skips_is_named():
    for name in "a/f.png", "b/f.png", "a/.hidden.png", "a/film.mov", "b/deep/f.raw":
        white_light(name, WHOLE)
    skipped = ["a/.hidden.png", "a/film.mov", "b/deep/f.raw"]
    result = fulmen("compare", "a", "b", "--quiet", "--report=r.json", "--report=r.html")
    assert re.findall(r"warning: (\S+) was not compared", result.stderr) == skipped
    for report in json.loads(Path("r.json").read_text()), page_data("r.html"):
        assert report["skipped"] == skipped
    for name in "a/scan.TIF", "a/photo.webp":
        Image.new("RGB", (4, 4)).save(name)
    assert "1 passed, 2 failed" in fulmen("compare", "a", "b", status=1).stderr


def test_the_page_holds_its_pictures():
    files = white_light("a.png", WHOLE), white_light("b.png", WHOLE - SPARK)
    fulmen("compare", *files, "--report", "r.html", status=1)
    pictures = {role: read_png(io.BytesIO(base64.b64decode(png)))
                for role, png in page_data("r.html")["frames"][0]["pictures"].items()}
    assert (pictures["expected"][..., 3] == read_png("a.png")[..., 3]).all()
    assert (pictures["actual"][..., 3] == read_png("b.png")[..., 3]).all()
    assert ((pictures["difference"][..., 0] == 1) == (SPARK > 0)).all()


def test_the_documented_workflow_runs_the_documented_test():
    page = (ROOT / "docs/golden-tests.md").read_text()
    command = re.search(r"- run: (fulmen test .*)", page)[1]
    assert f"```sh\n{command}\n```" in page


def test_names_stay_text():
    name = "<!--<script>&amp;\"' @REPORT@ é.png"
    white_light(f"a/{name}", WHOLE)
    white_light(os.fsdecode(b"a/\x01\xff.png"), WHOLE)
    fulmen("compare", "a", "b", "--report=r.json", "--report=r.xml", "--report=r.html", status=1,
           text=False)
    assert json.loads(Path("r.json").read_text())["frames"][1]["name"] == name
    assert ElementTree.parse("r.xml").find("testsuite")[1].get("name") == name
    assert page_data("r.html")["frames"][1]["name"] == name
    assert "<!--" not in Path("r.html").read_text()


def test_nothing_to_compare_is_bad_usage():
    Path("empty").mkdir()
    image = white_light("a.png", WHOLE)
    assert "no images" in fulmen("compare", "empty", "empty", status=2).stderr
    assert "neither" in fulmen("compare", "x", "y", status=2).stderr
    assert "both be" in fulmen("compare", image, "empty", status=2).stderr
    assert ".html" in fulmen("compare", image, image, "--report", "r.txt", status=2).stderr
    assert "missing" in fulmen("compare", image, "absent.png", status=1).stdout
