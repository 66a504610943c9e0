"""Runs the built program on small scenes and measures its pictures."""
import json
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
FULMEN = os.environ.get("FULMEN", str(ROOT / "build/fulmen"))
os.environ["FULMEN_GL_DEBUG"] = "1"
os.environ["FULMEN_GAS_CACHE"] = "off"

SIDE = 200
# From 10 units away, 90 degrees span 20 units of the plane z = 0.
PIXELS_PER_UNIT = SIDE / 20
STAGE = {"size": [SIDE, SIDE], "fps": 10, "duration": 1, "shutter": 0, "tonemap": "none",
         "bloom": {"strength": 0}, "camera": {"position": [0, 0, 10], "fov": 90}}
STILL = {"burst": 1, "speed": 0, "lifetime": 100, "size": 1}


def stage(*emitters, **fields):
    """A scene with no glow, blur or tone curve; the emitters are named a, b, c and so on."""
    named = {chr(ord("a") + i): emitter for i, emitter in enumerate(emitters)}
    return {**STAGE, **({"emitters": named} if named else {}), **fields}


def write_scene(scene, name="scene.json"):
    Path(name).write_text(scene if isinstance(scene, str) else json.dumps(scene, indent=1))
    return name


def fulmen(*arguments, status=0, **options):
    """Runs the program and requires an exit status. Output is text unless text=False."""
    options = {"text": True, "timeout": 300, **options}
    result = subprocess.run([FULMEN, *map(str, arguments)], capture_output=True, **options)
    assert result.returncode == status, f"exit {result.returncode}: {result.stderr}"
    return result


def render(scene, *arguments, **options):
    return fulmen("render", write_scene(scene), "--quiet", *arguments, **options)


def read_png(path):
    """The stored 8-bit RGBA values, 0 to 1."""
    return np.asarray(Image.open(path).convert("RGBA"), dtype=float) / 255


def png_frame(scene, number=1, *arguments):
    render(scene, f"--frames={number}", "-o", "frame.png", *arguments)
    return read_png("frame.png")


def light_frames(scene, frames, *arguments):
    """Frames as linear, premultiplied RGBA floats with no tone curve."""
    result = render(scene, f"--frames={frames}", "-o", "-", "--format", "raw", "--depth", "32",
                    *arguments, text=False)
    width, height = scene["size"]
    return np.frombuffer(result.stdout, np.float32).reshape(-1, height, width, 4).astype(float)


def light_frame(scene, number=1, *arguments):
    return light_frames(scene, number, *arguments)[0]


def mismatch(picture, other):
    """The summed difference, as a share of what the two pictures hold."""
    return np.abs(picture - other).sum() / max(np.abs(picture + other).sum() / 2, 1e-6)


def decode_srgb(encoded):
    encoded = np.asarray(encoded, dtype=float)
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def encode_srgb(light):
    light = np.clip(light, 0, 1)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def world_grid():
    """The x and y of each pixel's centre on the stage's plane z = 0."""
    steps = (np.arange(SIDE) + 0.5 - SIDE / 2) / PIXELS_PER_UNIT
    return np.meshgrid(steps, -steps)


def centroid(channel):
    """Where a channel's light is centred on that plane."""
    assert channel.sum() > 0, "the frame is empty"
    return np.array([(axis * channel).sum() for axis in world_grid()]) / channel.sum()


def soft_sprite_light(size):
    """The sum over all pixels of one soft sprite on that plane."""
    return np.pi * (size * PIXELS_PER_UNIT / 2) ** 2 / 3


def mean_of_instants(scene, number, count=32):
    """What a frame should be with `shutter: 0.5`: the mean of some sharp instants."""
    middle = 1 + (number - 1) * 4 * count
    return light_frames({**scene, "shutter": 0}, f"{middle - count + 1}-{middle + count - 1}x2",
                        "--fps", scene["fps"] * 4 * count).mean(axis=0)


def shrunk(picture, times):
    height, width = picture.shape[:2]
    return picture.reshape(height // times, times, width // times, times, -1).mean(axis=(1, 3))


def misplaced(picture, wanted, least=0):
    """The share of the wanted light and coverage that is missing, extra or elsewhere, in blocks of
    8 pixels. A frame whose mean is under `least` is judged as if it held that much."""
    picture, wanted = shrunk(picture, 8), shrunk(wanted, 8)
    assert least > 0 or wanted.sum() > 0, "the reference is empty"
    return np.abs(picture - wanted).sum() / max(wanted.sum(), least * wanted.size)


def float_layer(scene, name, number=1, *arguments):
    render(scene, f"--frames={number}", f"--layers={name}", "--depth=32", "-o", "{layer}.raw",
           *arguments)
    return np.fromfile(f"{name}.raw", np.float32).reshape(*scene["size"][::-1], 4)


def depth_layer(scene, number=1):
    return float_layer(scene, "depth", number)[..., 0]
