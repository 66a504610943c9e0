"""A message blames the right file, and says what to do."""
import re
from pathlib import Path

import pytest
from PIL import Image

from harness import fulmen, render, write_scene
from jobs import SPRAY
from pictures import tool


@pytest.mark.parametrize("arguments, advice", [
    ("test --golden g --layers all", "add --exr"),
    ("render --sheet s.exr --layers all", "a sheet holds one layer"),
    ("check --set emitters.a.sprite=tex/s.png", "write `image` in place of `sprite`"),
    ("check --set emitters.a.texture=s.png", "did you mean 'image'?"),
    ("check --set holdouts.h=set.blend", "export it from Blender"),
    ("check --set holdouts.h=cut.stl", "damaged, cut short"),
    ("check --set holdouts.h=cut.obj", "damaged, cut short")])
def test_a_mistake_comes_with_advice(arguments, advice):
    Path("set.blend").write_text("BLENDER-v304")
    Path("cut.stl").write_bytes(bytes(80) + b"\x09\0\0\0" + bytes(70))
    Path("cut.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2 30")
    assert advice in fulmen(*arguments.split(), write_scene(SPRAY), status=2).stderr


def test_verify_names_a_sheets_lost_json():
    render(SPRAY, "--sheet", "s.png")
    Path("s.json").unlink()
    assert fulmen("verify", "scene.json", "--sheet", "s.png", status=1).stdout == "missing s.json\n"


def test_compare_leads_with_the_file_that_it_cannot_read():
    Image.new("L", (4, 4)).save("good.png")
    Path("bad.png").touch()
    for pair in ("bad.png", "good.png"), ("good.png", "bad.png"):
        assert fulmen("compare", *pair, status=1).stdout.startswith("bad.png: unreadable")


def test_a_measure_is_not_rounded_to_its_limit():
    for name, level in ("a", 0.5), ("b", 0.52):
        tool(f"oiiotool --pattern checker:color1=0,0,0,0:color2={level},{level},{level},1 32x32 4 "
             f"-o {name}.exr")

    def change(limit):
        message = fulmen("compare", "a.exr", "b.exr", f"--light={limit}", status=1).stdout
        return float(re.search(r"light changed by ([\d.]+)%", message)[1])
    exact = float(re.search(r'"light":([\d.]+)',
                            fulmen("compare", "a.exr", "b.exr", "--json", status=1).stdout)[1])
    limit = exact - 1e-5
    assert change(limit) == pytest.approx(exact, abs=1e-5) and change(limit) > limit


@pytest.mark.parametrize("element, advice", [
    ("lightning.b={start: 1011}", "`start` is in seconds, and frame 1011 is at 0.4"),
    ("emitters.b={rate: 5, start: 3}", "give it an earlier `start`"),
    ("gas.b={size: 2, start: 3, sources: {a: {fuel: 1}}}", "give it an earlier `start`"),
    ("gas.g={size: 2, sources: {b: {start: 3}}}", "give it an earlier `start`")])
def test_what_starts_after_the_shot_gets_a_warning(element, advice):
    scene = write_scene({**SPRAY, "fps": 25, "first_frame": 1001, "duration": 1})
    message = fulmen("check", scene, "--set", element).stderr
    assert "'b' begins at" in message and advice in message
    assert "begins at" not in fulmen("check", scene, "--set", element, "--set=duration=1100").stderr
