"""Where frames go: names, streams, layers, sheets, previews and progress."""
import json
import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import (STILL, decode_srgb, fulmen, light_frame, read_png, render, stage, write_scene)
from jobs import ENDLESS, SPRAY, events, files, running


def test_default_name_and_a_line_for_each_frame():
    result = fulmen("render", write_scene(SPRAY, "take#2.json"))
    assert list(files("out")) == [f"take#2/take#2.{n:04}.png" for n in range(1, 7)]
    assert result.stderr.splitlines()[:6] == [f"take#2: frame {n} ({n}/6)" for n in range(1, 7)]
    assert result.stdout == ""


def test_bytes_do_not_depend_on_how_a_frame_is_asked_for():
    render(SPRAY, "-o", "all/f.####.png", "-o", "other/f.$F4.png", "--threads", 8)
    for shard in 1, 2, 3, 4:
        render(SPRAY, "-o", "shards/f.@@@@.png", f"--shard={shard}/4", "--threads", 1)
        assert len(files("shards")) == [2, 4, 5, 6][shard - 1]
    render(SPRAY, "-o", "lone.png", "--frames", 4)
    whole = files("all")
    assert whole == files("other") == files("shards") and len(set(whole.values())) == 6
    assert Path("lone.png").read_bytes() == whole["f.0004.png"]


def test_a_loop_repeats_byte_for_byte():
    render({**SPRAY, "loop": True}, "--frames", "1,7", "-o", "#.png")
    assert Path("1.png").read_bytes() == Path("7.png").read_bytes()


def test_overrides_equal_an_edited_scene():
    render(SPRAY, "-o", "a/#.png", "--size", "20x10", "--fps", "5", "--seed", "-4",
           "--background", "#203040", "--set", "emitters.a.size=3")
    edited = {**SPRAY, "size": [20, 10], "fps": 5, "seed": -4, "background": "#203040",
              "emitters": {"a": {**SPRAY["emitters"]["a"], "size": 3}}}
    fulmen("render", "-", "-o", "b/#.png", input=json.dumps(edited))
    assert files("a") == files("b") and len(files("a")) == 3


def test_stream_holds_the_files_in_order():
    result = render(SPRAY, "--frames=1-40", "--threads=8", "-o", "-", "-o", "f/", text=False)
    assert len(files("f")) == 40 and result.stdout == b"".join(files("f").values())


@pytest.mark.parametrize("depth, sample", [(8, np.uint8), (16, np.uint16)])
def test_raw_stream(depth, sample):
    render(SPRAY, "--frames=2", "-o", "f.png", "--alpha=premultiplied")
    result = render(SPRAY, "--frames=1-2", "-o", "-", "--format=raw", f"--depth={depth}",
                    "--alpha=premultiplied", text=False)
    frames = np.frombuffer(result.stdout, sample).reshape(2, 32, 48, 4) / np.iinfo(sample).max
    assert frames[1].any() and np.abs(frames[1] - read_png("f.png")).max() <= 0.51 / 255


@pytest.mark.parametrize("option, start", [("-o-", b"\x89PNG"), ("--json", b'{"ev')])
def test_closed_pipe_ends_the_whole_batch(option, start):
    with running("render", write_scene(SPRAY), "-q", option, "--seed=1-3", *ENDLESS,
                 stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(4) == start
        process.stdout.close()
        assert process.wait(120) == 4
        assert process.stderr.read().count(b"standard output") == 1


def on_a_terminal(*arguments):
    master, terminal = pty.openpty()
    with running(*arguments, stdout=terminal, stderr=terminal,
                 env={**os.environ, "TERM": "xterm"}) as process:
        status = process.wait(120)
    shown = b""
    while not shown.endswith(b"\n"):
        shown += os.read(master, 65536)
    os.close(master)
    os.close(terminal)
    return status, shown


def test_terminal_gets_a_bar_and_no_pictures():
    status, shown = on_a_terminal("render", write_scene(SPRAY))
    assert status == 0 and b"#] 6/6  0:00 left" in shown and shown.count(b"\n") == 1
    status, shown = on_a_terminal("render", "scene.json", "-o", "-")
    assert status == 2 and b"terminal" in shown and b"PNG" not in shown


def test_layers_as_files_add_up():
    scene = stage({**STILL, "size": 6, "color": [0.3, 0, 0]},
                  {**STILL, "size": 4, "intensity": 0.2}, bloom={"strength": 0.5})
    render(scene, "--frames=1", "--layers=all", "--alpha=premultiplied", "-o", "l/{layer}.png")
    assert list(files("l")) == ["a.png", "b.png", "depth.png", "full.png", "glow.png"]
    light = {name: decode_srgb(read_png(f"l/{name}.png")[..., :3])
             for name in ("a", "b", "glow", "full")}
    assert all(layer.any() for layer in light.values())
    assert np.abs(light["a"] + light["b"] + light["glow"] - light["full"]).max() < 0.01
    depth = read_png("l/depth.png")
    assert depth[100, 100, 0] == pytest.approx(1 / 11, abs=1 / 255) and depth[0, 0, 0] == 0


def test_sheet_holds_the_frames():
    render(SPRAY, "--sheet", "sheet.png", "--columns", 3, "--sheet-fade=0", "-o", "#.png")
    sheet = read_png("sheet.png")
    cells = json.loads(Path("sheet.json").read_text())["frames"]
    boxes = [cell["frame"] for cell in (cells.values() if isinstance(cells, dict) else cells)]
    assert len(boxes) == 6
    for number, box in enumerate(boxes, 1):
        cell = sheet[box["y"]:box["y"] + box["h"], box["x"]:box["x"] + box["w"]]
        assert (cell[..., 3] == read_png(f"{number}.png")[..., 3]).all()


def test_preview_samples_the_whole_scene():
    ramp = stage({**STILL, "sprite": "square", "size": 100, "lifetime": 4,
                  "opacity_over_life": {"0": 0, "1": 1}}, size=[1920, 120], duration=4)
    result = fulmen("preview", write_scene(ramp), "--cells", 4, "--background=black", "--json")
    frames = [event["frame"] for event in events(result, "frame")]
    assert frames == [6, 16, 26, 36]
    sheet = read_png("out/scene.preview.png")
    assert sheet.shape == (4 + 2 * (60 + 24), 4 + 2 * (960 + 4), 4)
    for index, frame in enumerate(frames):
        left, top = 4 + index % 2 * 964, 4 + index // 2 * 84
        assert decode_srgb(sheet[top + 30, left + 480, 0]) == pytest.approx((frame - 1) / 40, 0.02)
        assert sheet[top + 60:top + 80, left:left + 100, 0].max() > 0.8, "no caption"


def test_each_frame_gets_its_own_plate_and_matte():
    for number in 1, 2:
        Image.new("RGB", (8, 8), (0, 0, 100 * number)).save(f"plate.{number:02}.png")
        Image.new("L", (8, 8), 255 * (number - 1)).save(f"matte.{number:02}.png")
    wall = {**STILL, "sprite": "square", "size": 100, "color": [0.5, 0, 0]}
    scene = stage(wall, size=[8, 8], duration=0.2, plate="plate.##.png", matte="matte.%02d.png")
    render(scene, "-o", "#.png")
    assert read_png("1.png")[4, 4] * 255 == pytest.approx([188, 0, 100, 255], abs=1)
    assert read_png("2.png")[4, 4] * 255 == pytest.approx([0, 0, 200, 255], abs=1)
    still = light_frame({**scene, "plate": "plate.02.png", "matte": "matte.02.png"}, 9)
    assert still[4, 4, :3] == pytest.approx([0, 0, float(decode_srgb(200 / 255))], abs=1e-3)

    result = render(scene, "--frames=1-3", "-o", "long/", status=2)
    assert "plate.03.png" in result.stderr and not Path("long").exists()


@pytest.mark.parametrize("mode, pixel, hidden", [
    ("L", 102, 0.4), ("LA", (102, 153), 0.24), ("RGBA", (0, 0, 0, 153), 0.6), ("RGB", 0, 0)])
def test_a_matte_hides_by_its_stored_grey_or_else_its_alpha(mode, pixel, hidden):
    Image.new(mode, (8, 8), pixel).save("matte.png")
    wall = {**STILL, "sprite": "square", "size": 100}
    frame = light_frame(stage(wall, size=[8, 8], matte="matte.png"))
    assert frame[4, 4, 0] == pytest.approx(1 - hidden, abs=0.005)


def test_a_name_from_the_scene_stays_inside_the_output_folder():
    render(stage(size=[8, 8], emitters={"..": STILL}), "--frames=1", "--layers=..",
           "-o", "passes/{layer}/f.png")
    assert Path("passes/__/f.png").exists() and not Path("f.png").exists()


def test_json_reports_each_stroke_once_with_its_nearest_frame():
    strike = {"from": [0, 5, 0], "to": [2, -5, 0], "start": 0.12, "duration": 0.4, "strokes": 3}
    result = render({**SPRAY, "duration": 1, "lightning": {"hit": strike}}, "--json")
    strokes = events(result, "stroke")
    assert len(strokes) == 3 and strokes[0]["strength"] == 1
    for stroke in strokes:
        assert stroke["bolt"] == "hit" and stroke["position"] == pytest.approx([2, -5, 0], abs=1e-3)
        assert 0.12 <= stroke["time"] <= 0.52 and stroke["frame"] == round(stroke["time"] * 10) + 1
    assert [event["done"] for event in events(result, "frame")] == list(range(1, 11))
    assert sorted(event["path"] for event in events(result, "file")) == [
        f"out/{path}" for path in files("out")]
