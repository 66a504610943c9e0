"""--watch renders again when any file that the scene depends on changes or arrives."""
import contextlib
import os
from pathlib import Path

import pytest
from PIL import Image

from gltf_files import crane, gltf, save_gltf
from harness import STILL, stage, write_scene
from jobs import running, sprite_scene, wait_until

TINY = {"size": [16, 16], "duration": 0.1}
TRIANGLE = [[0, 0, 0], [4, 0, 0], [0, 4, 0]]


def log():
    return Path("log").read_text()


def wait_for_round(count):
    wait_until(lambda: log().count("waiting for a change") >= count)


@contextlib.contextmanager
def watching(scene):
    with open("log", "w") as messages, running("render", write_scene(scene), "-o", "f.png",
                                               "--watch", stderr=messages) as process:
        wait_for_round(1)
        yield
        assert process.poll() is None


def shows(colour):
    return Path("f.png").exists() and Image.open("f.png").getpixel((8, 8))[:3] == colour


def test_renames_mistakes_and_assets():
    def save(scene):
        os.rename(write_scene(scene, "draft"), "scene.json")

    scene = sprite_scene()
    with watching(scene):
        assert shows((255, 255, 255))
        save("sead: 1")
        wait_until(lambda: "did you mean 'seed'" in log())
        scene["emitters"]["a"]["color"] = "yellow"
        save(scene)
        wait_until(lambda: shows((255, 255, 0)))
        sprite_scene("cyan")
        wait_until(lambda: shows((0, 255, 0)))


@pytest.mark.parametrize("fields, name", [
    ({"plate": "p#.png"}, "p1.png"), ({"plate": "p#.png"}, "p#.png"), ({"plate": "p.png"}, "p.png"),
    ({"plate": "new/p#.png"}, "new/p1.png"),
    ({"emitters": {"a": {**STILL, "size": 8, "image": "new/s.png"}}}, "new/s.png")])
def test_a_missing_picture_arrives(fields, name):
    with watching(stage(**TINY, **fields)):
        assert "error" in log() and not Path("f.png").exists()
        Path(name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (4, 4), "red").save(name)
        wait_until(lambda: shows((255, 0, 0)))


def with_mesh():
    return stage({**STILL, "mesh": save_gltf(*gltf(TRIANGLE, [{"mesh": 0}]), "beside")}, **TINY)


def with_camera():
    return stage(STILL, camera={"file": save_gltf(*crane(), "beside")}, **TINY)


@pytest.mark.parametrize("make_scene", [with_mesh, with_camera])
def test_the_side_file_of_a_gltf_arrives_and_changes(make_scene):
    scene = make_scene()
    side_file = Path("the keys.bin").rename("aside")
    with watching(scene):
        assert "keys.bin" in log() and not Path("f.png").exists()
        side_file = side_file.rename("the keys.bin")
        wait_for_round(2)
        first = Path("f.png").read_bytes()
        side_file.write_bytes(side_file.read_bytes() + bytes(4))
        wait_until(lambda: Path("f.png").read_bytes() != first)


def test_an_inner_file_and_its_assets_arrive_and_change():
    with watching(stage(effects={"e": {"file": "lib/in.json"}}, **TINY)):
        assert "lib/in.json" in log()
        Path("lib").mkdir()
        write_scene(stage({**STILL, "image": "s.png"}), "lib/in.json")
        wait_until(lambda: "lib/s.png" in log())
        Image.new("RGB", (4, 4), "red").save("lib/s.png")
        wait_until(Path("f.png").exists)
        write_scene("sead: 1", "lib/in.json")
        wait_until(lambda: "did you mean 'seed'" in log())
