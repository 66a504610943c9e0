"""A small scene and helpers for the tests of whole runs."""
import contextlib
import json
import os
import subprocess
import time
from pathlib import Path

from PIL import Image

from harness import FULMEN, STILL, stage

SPRAY = stage({"rate": 100, "start": -1, "speed": {"min": 2, "max": 8}, "size": 1.5},
              size=[48, 32], duration=0.6)
ENDLESS = ["--frames", "1-1000000"]


def sprite_scene(colour="white"):
    Image.new("RGB", (4, 4), colour).save("sprite.png")
    return stage({**STILL, "size": 8, "image": "sprite.png"}, size=[16, 16], duration=0.1)


def files(folder="."):
    """The bytes of every file under a folder, hidden ones too, by relative path."""
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in sorted(Path(folder).rglob("*")) if path.is_file()}


def events(result, kind):
    return [event for event in map(json.loads, result.stdout.splitlines())
            if event["event"] == kind]


def make(*arguments):
    """Runs make without the settings of the make that runs the tests."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    subprocess.run(["make", *arguments], env=inherited, check=True)


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)


@contextlib.contextmanager
def running(*arguments, **options):
    with subprocess.Popen([FULMEN, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()
