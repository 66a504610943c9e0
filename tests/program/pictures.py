"""Makes picture files as other programs write them, and finds out how they are read."""
import json
import shlex
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from harness import SIDE, fulmen, light_frame, stage

NOISE = np.random.default_rng(2).integers(0, 256, (37, 45, 4), dtype=np.uint8)


def tool(command):
    return subprocess.run(shlex.split(command), check=True, capture_output=True).stdout


def assert_same(expected, actual, levels=0.01):
    """The two files show the same picture, to within so many 8-bit levels."""
    result = fulmen("compare", expected, actual, "--json")
    assert json.loads(result.stdout)["difference"]["largest"] <= levels


def refusal(path):
    """Why a file cannot be read. The message must name it."""
    message = fulmen("compare", path, path, status=1).stdout
    assert f"cannot read {path}: " in message
    return message


def plate_light(path, size=(8, 8), *arguments):
    """The linear, premultiplied light of a file, as a plate."""
    return light_frame(stage(size=list(size), plate=str(path)), 1, *arguments)


def add_png_chunk(path, kind, data):
    file = Path(path).read_bytes()
    chunk = struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    end_of_header = 33
    Path(path).write_bytes(file[:end_of_header] + chunk + file[end_of_header:])


def write_exr(path, **channels):
    """32-bit channels, from arrays and numbers. With no array it has the stage's size."""
    shape = next((np.shape(values) for values in channels.values() if np.ndim(values)),
                 (SIDE, SIDE))
    for number, values in enumerate(channels.values()):
        Image.fromarray(np.broadcast_to(values,
                                        shape).astype(np.float32)).save(f"channel{number}.tif")
    joined = " ".join(f"channel{number}.tif" + " --chappend" * bool(number)
                      for number in range(len(channels)))
    tool(f"oiiotool {joined} --chnames '{','.join(channels)}' -d float -o {path}")
