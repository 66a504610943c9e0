"""`fulmen test`: rendering, judging and accepting golden images."""
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from harness import STILL, fulmen, stage, write_scene
from pictures import NOISE

SPRAY = {"rate": 2000, "start": -1, "speed": {"min": 1, "max": 6}, "size": 0.2, "intensity": 2,
         "color": "#ffb060"}
SPARK = {**STILL, "size": 0.1, "position": [8, 8, 0]}
SCENE = stage(SPRAY, SPARK, duration=0.3, bloom={"strength": 0.5}, tonemap="neutral", lightning={
    "bolt": {"type": "arc", "from": [-8, 8, 0], "to": [-7, -8, 0], "start": -1, "duration": 9}})
# A speck in front of the bolt's lower end.
NICK = "holdouts.nick={shape: sphere, size: 0.5, position: [-6.3, -7.1, 1]}"


def run(*arguments, status=0, **options):
    return fulmen("test", "s.json", "--golden", "golden", *arguments, status=status, **options)


def goldens():
    return {path.name: path.read_bytes() for path in Path("golden/s").iterdir()}


@pytest.fixture
def accepted():
    write_scene(SCENE, "s.json")
    run("--update")
    return goldens()


def test_a_missing_golden_fails_and_is_not_made():
    write_scene(SCENE, "s.json")
    Path("tmp").mkdir()
    result = run(status=1, env={**os.environ, "TMPDIR": "tmp"})
    assert "no golden image yet; --update writes golden/s/s.0001.png" in result.stdout
    assert "--update" in result.stderr
    assert not Path("golden").exists() and not os.listdir("tmp")


def test_another_cpu_and_the_other_rasteriser_pass(accepted):
    assert sorted(accepted) == ["s.0001.png", "s.0002.png", "s.0003.png"]
    assert "3 passed" in run(env={**os.environ, "GALLIUM_OVERRIDE_CPU_CAPS": "sse2"}).stderr
    assert "3 passed" in run("--rasteriser=quads").stderr


@pytest.mark.parametrize("loss", ["emitters.b.intensity=0", NICK, "bloom.strength=0.45"])
def test_a_small_loss_fails_every_frame(accepted, loss):
    assert "0 passed, 3 failed" in run("--set", loss, "--actual=kept", status=1).stderr
    assert goldens() == accepted
    run("--set", loss, "--update")
    assert "3 passed" in fulmen("compare", "golden", "kept").stderr


def test_an_update_leaves_what_passes(accepted):
    run("--set", "bloom.strength=0.5001", "--update")
    assert goldens() == accepted


def test_a_shorter_scene_fails_until_it_is_accepted(accepted):
    Path("golden/s/notes.png").write_text("not a frame")
    run("--frames=1-2", "--update")
    assert "s.0003.png: missing" in run("--set", "duration=0.2", status=1).stdout
    run("--set", "duration=0.2", "--update")
    assert sorted(goldens()) == ["notes.png", "s.0001.png", "s.0002.png"]


def test_a_bad_scene_is_reported_beside_the_good_one(accepted):
    write_scene("sede: 3", "bad.yaml")
    result = run("bad.yaml", "--report=r.xml", "--report=r.html", "--json", status=2)
    assert "bad.yaml:1:1: error" in result.stderr
    assert [json.loads(line)["verdict"] for line in result.stdout.splitlines()] == [
        "error", "passed", "passed", "passed"]
    suite = ElementTree.parse("r.xml").find("testsuite")
    assert (suite.get("errors"), suite.get("failures")) == ("1", "0")


def test_exr_goldens_and_variations():
    write_scene(SCENE, "s.json")
    options = "--exr", "--frames=2", "--seed=1-2"
    run(*options, "--update")
    assert len(list(Path("golden").glob("s_*/s_*.0002.exr"))) == 2
    run(*options)
    run(*options, "--set", "emitters.b.intensity=0", status=1)


def test_a_report_never_replaces_the_scene():
    scene = Path(write_scene(stage(STILL)))
    before = scene.read_text()
    result = fulmen("test", scene, "--golden=golden", "--report", scene, status=2)
    assert "would overwrite the scene file" in result.stderr and scene.read_text() == before


@pytest.mark.parametrize("options", [[], ["--background=#203040"], ["--alpha=premultiplied"],
                                     ["--alpha=linear"], ["--set=dither=false"]])
def test_8_and_16_bits_of_one_frame_agree(options):
    write_scene(SCENE, "s.json")
    run(*options, "--update")
    run(*options, "--depth=16")
    run(*options, "--depth=16", "--set=emitters.a.intensity=1.5", status=1)


@pytest.mark.parametrize("backdrop", ["background=#406080", "plate=plate.png"])
def test_over_a_backdrop_only_real_changes_fail(backdrop):
    Image.fromarray(NOISE[..., :3] // 2).resize(SCENE["size"]).save("plate.png")
    write_scene(SCENE, "s.json")
    run("--set", backdrop, "--update")
    run("--set", backdrop, "--rasteriser=quads",
        env={**os.environ, "GALLIUM_OVERRIDE_CPU_CAPS": "sse2"})
    for loss in "emitters.b.intensity=0", "bloom.strength=0.45":
        assert "0 passed" in run("--set", backdrop, "--set", loss, status=1).stderr


def test_exr_goldens_may_hold_layers():
    write_scene(SCENE, "s.json")
    options = "--exr", "--frames=2"
    run(*options, "--layers=all", "--update")
    run(*options, "--layers=all", "--rasteriser=quads")
    assert "the layer 'bolt' is missing" in run(*options, "--layers=a,b", status=1).stdout
