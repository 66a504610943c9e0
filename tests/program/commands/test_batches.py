"""Many scenes, variations, collisions and resuming."""
import json
import os
from pathlib import Path

import pytest
from PIL import Image

from harness import STILL, fulmen, render, stage, write_scene
from jobs import SPRAY, events, files, sprite_scene


def test_a_batch_equals_single_runs_and_outlasts_a_bad_scene():
    cubes = stage({**STILL, "mesh": "cube", "size": 5}, size=[30, 50], duration=0.3)
    names = write_scene(SPRAY, "a.json"), write_scene("sead: 1", "b.yaml"), write_scene(cubes)
    result = fulmen("render", *names, "none.yaml", "-o", "batch/", "--json", status=2)
    assert [event["scene"] for event in events(result, "error")] == ["b.yaml", "none.yaml"]
    assert "b.yaml:1:1: error:" in result.stderr
    for name in "a.json", "scene.json":
        fulmen("render", name, "-o", "single/")
    assert files("batch") == files("single") and len(files("batch")) == 9


def test_shots_that_are_drawn_ahead_are_reported_and_written_in_turn():
    Path("3").write_text("in the way of a folder")
    result = fulmen("render", write_scene(SPRAY), "--seed=1-12", "--frames=2-3", "--threads=4",
                    "-o", "{seed}/#.png", "--json", status=4)
    seen = [json.loads(line) for line in result.stdout.splitlines()]
    shots = [event["shot"] for event in seen]
    assert shots == sorted(shots, key=shots.index) and len(set(shots)) == 12
    assert len(events(result, "error")) == 1
    for seed in 2, 4, 12:
        render(SPRAY, f"--seed={seed}", "--frames=3", "-o", "alone.png")
        assert Path("alone.png").read_bytes() == Path(f"{seed}/3.png").read_bytes()


def test_variations_are_named_and_equal_their_overrides():
    render(SPRAY, "--frames=3", "--seed=1-2", "--vary", "emitters.a.color='#f00', [0, 0.5, 1]",
           "-o", "v/{seed}/{color}.png", "-o", "w/")
    assert list(files("v")) == ["1/0_0.5_1.png", "1/f00.png", "2/0_0.5_1.png", "2/f00.png"]
    assert len(set(files("v").values())) == 4
    render(SPRAY, "--frames=3", "--seed=2", "--set", "emitters.a.color=[0, 0.5, 1]", "-o", "f.png")
    assert Path("f.png").read_bytes() == files("v")["2/0_0.5_1.png"]
    assert Path("f.png").read_bytes() == files("w")["scene_2_0_0.5_1.0003.png"]


def test_shards_share_out_variations_evenly():
    shares = [fulmen("verify", write_scene(SPRAY), "--seed=1-5", "--frames=1-2",
                     f"--shard={shard}/4", status=1).stdout.splitlines() for shard in (1, 2, 3, 4)]
    assert list(map(len, shares)) == [3, 3, 2, 2] and len(set(sum(shares, []))) == 10


@pytest.mark.parametrize("arguments, message", [
    ("a.json b/a.json", "rename one"),
    ("a.json b/b.json -o f.####.png", "put {name}"),
    ("a.json --seed 1-2 -o f.####.png", "put {shot}"),
    ("a.json -o b/f.####.png -o link/../b/./f.%04d.png", "two outputs"),
    ("a.json -o b/f.####.png -o link/f.000#.png", "two outputs"),
    ("a.json --frames 1-11 -o f1#.png -o f#.png", "f11.png"),
    ("a.json --sheet a.png", "scene file"),
    ("a.json --frames 1 -o scene-link.png", "scene file"),
    ("sprited.json -o sprite.png", "asset"),
    ("a.json sprited.json --frames 1 -o {name}.jpg -o sprite.png", "sprite.png"),
    ("a.json --frames 1 --set plate=b/p.#.png -o link/p.#.png", "plate"),
    ("a.json --frames 1 --set matte=b/p.#.png -o b/p.2.png", "matte"),
    ("a.json --frames 1 --set plate=linked.#.png -o b/p.#.png", "plate"),
])
def test_collisions_are_refused_before_anything_is_written(arguments, message):
    os.mkdir("b")
    os.symlink("b", "link")
    os.symlink("b/p.1.png", "linked.1.png")
    os.symlink("a.json", "scene-link.png")
    for name in "a.json", "b/a.json", "b/b.json":
        write_scene(SPRAY, name)
    write_scene(sprite_scene(), "sprited.json")
    Image.new("RGB", (4, 4)).save("b/p.1.png")
    before = files()
    assert message in fulmen("render", *arguments.split(), status=2).stderr
    assert files() == before


def faults(*arguments):
    return fulmen("verify", "scene.json", *arguments, status=1).stdout.splitlines()


@pytest.mark.parametrize("extension", ["png", "exr", "jpg", "tga", "hdr"])
def test_resume_redoes_only_what_is_at_fault(extension):
    output = "-o", f"f/#.{extension}"
    render(SPRAY, *output)
    whole = files("f")
    missing, cut, misplaced = (Path(f"f/{number}.{extension}") for number in (2, 3, 5))
    missing.rename(misplaced)
    cut.write_bytes(cut.read_bytes()[:-20])
    assert faults(*output) == [f"missing {missing}", f"broken {cut}", f"stale {misplaced}"]
    result = render(SPRAY, *output, "--skip-existing", "--json")
    assert sorted(event["frame"] for event in events(result, "file")) == [2, 3, 5]
    assert files("f") == whole and fulmen("verify", "scene.json", *output).stdout == ""


def test_what_makes_a_frame_stale():
    render(sprite_scene(), "-o", "f.png")
    for change in "--seed=1", "--depth=16", "--alpha=linear", "--smallest", "--size=8x8":
        assert faults("-o", "f.png", change) == ["stale f.png"]
    write_scene("# a comment\n" + Path("scene.json").read_text())
    no_driver = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "/none.json"}
    for command in "verify", "render":
        fulmen(command, "scene.json", "-o", "f.png", "--depth=8", "--skip-existing", env=no_driver)
    sprite_scene("red")
    assert faults("-o", "f.png") == ["stale f.png"]


def test_a_changed_plate_makes_only_its_frame_stale():
    for number in range(1, 7):
        Image.new("RGB", (4, 4), "grey").save(f"p{number}.png")
    render({**SPRAY, "plate": "p#.png"}, "-o", "#.png")
    Image.new("RGB", (4, 4), "red").save("p4.png")
    assert faults("-o", "#.png") == ["stale 4.png"]


def test_a_missing_sheet_is_made_without_rewriting_frames():
    outputs = "-o", "f/", "--sheet", "s.png", "--skip-existing", "--json"
    render(SPRAY, *outputs)
    assert events(render(SPRAY, *outputs), "frame") == []
    os.remove("s.json")
    assert [event["path"] for event in events(render(SPRAY, *outputs), "file")] == ["s.png"]


def test_a_sheet_is_current_only_with_its_own_description():
    render(SPRAY, "--sheet", "other.png", "--columns=3")
    render(SPRAY, "--sheet", "s.png")
    own = Path("s.json").read_text()
    for text, fault in ("", "broken"), (own[:-9], "broken"), ("{}", "stale"), (
            Path("other.json").read_text().replace("other", "s"), "stale"):
        Path("s.json").write_text(text)
        assert faults("--sheet", "s.png") == [f"{fault} s.json"]
        render(SPRAY, "--sheet", "s.png", "--skip-existing")
        assert Path("s.json").read_text() == own
    Path("s.json").write_text(json.dumps(json.loads(own)))
    fulmen("verify", "scene.json", "--sheet", "s.png")


def test_leftovers_are_reported_and_kept():
    render(SPRAY, "-o", "f/##.png")
    assert render(SPRAY, "-o", "f/##.png", "--frames=2").stderr == ""
    result = render({**SPRAY, "duration": 0.4}, "-o", "f/##.png", "--json")
    assert [event["path"] for event in events(result, "leftover")] == ["f/05.png", "f/06.png"]
    assert "f/05.png and 1 more are left over" in result.stderr and len(files("f")) == 6
