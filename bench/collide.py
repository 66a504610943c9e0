#!/usr/bin/env python3
"""Measures 100,000 sparks that collide with 100,000 triangles against the same sparks on a `floor`,
as ratios of wall time within one run. Both shots have the set, at 1080p with default settings."""
import argparse
import json
import struct
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from scaling import measure_in_turn, report

SIDE = 224  # squares along an edge of the ground, each of two triangles
SPARKS = {"rate": 50_000, "start": -2, "lifetime": 2, "position": [0, 1.5, 0], "size": 0.012,
          "speed": {"min": 1, "max": 5}, "gravity": [0, -9.8, 0], "temperature": 2200,
          "intensity": 4}
BOUNCE = {"bounce": 0.4, "friction": 0.2}
FLOOR = {**BOUNCE, "position": [0, 0.12, 0]}  # on the hilltops, so that its sparks show too
ROCKING = {"keys": {time / 2: [2 * (-1) ** time, 8 * time, 0] for time in range(-4, 9)},
           "ease": "in_out_sine"}


def write_ground(path: Path, heaves: bool) -> None:
    """A bumpy ground 12 across. If it heaves, a morph target turns its hills into hollows."""
    x, z = (axis.ravel() for axis in np.meshgrid(*[np.linspace(-6, 6, SIDE + 1)] * 2))
    y = 0.1 * np.sin(2 * x) * np.cos(1.7 * z) + 0.01 * np.sin(11 * x + 7 * z)
    first = (np.arange(SIDE)[:, None] * (SIDE + 1) + np.arange(SIDE)).reshape(-1, 1)
    times = np.arange(9) / 2
    arrays = [np.stack([x, y, z], 1).astype("f4"),
              (first + [0, SIDE + 1, 1, 1, SIDE + 1, SIDE + 2]).astype("u4").ravel(),
              np.stack([0 * x, -2 * y, 0 * z], 1).astype("f4"),
              times.astype("f4"), (np.arange(9) % 2).astype("f4")]
    starts = np.cumsum([0] + [array.nbytes for array in arrays]).tolist()
    primitive: dict[str, Any] = {"attributes": {"POSITION": 0}, "indices": 1}
    document: dict[str, Any] = {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive]}], "buffers": [{"byteLength": starts[-1]}],
        "bufferViews": [{"buffer": 0, "byteLength": starts[-1]}],
        "accessors": [{"bufferView": 0, "byteOffset": start, "count": len(array),
                       "componentType": 5126 if array.dtype == "f4" else 5125,
                       "type": "VEC3" if array.ndim == 2 else "SCALAR"}
                      for array, start in zip(arrays, starts)]}
    if heaves:
        primitive["targets"] = [{"POSITION": 2}]
        document["animations"] = [{"samplers": [{"input": 3, "output": 4}], "channels": [
            {"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", starts[-1], b"BIN") + b"".join(a.tobytes() for a in arrays)
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def write_shots(folder: Path) -> dict[str, list[Path]]:
    """For each case, the shot with a floor and the shot with collisions."""
    write_ground(folder / "still.glb", False)
    write_ground(folder / "heaving.glb", True)
    sets = {"still": {"shape": "still.glb"},
            "moving": {"shape": "still.glb", "rotation": ROCKING},
            "bending": {"shape": "heaving.glb", "time_offset": 2}}
    cases = {f"{name} set": (ground, SPARKS) for name, ground in sets.items()}
    cases["turbulence"] = sets["still"], {**SPARKS, "turbulence": {"strength": 0.2, "size": 0.7}}
    shots: dict[str, list[Path]] = {name: [] for name in cases}
    for name, (ground, sparks) in cases.items():
        for field, numbers in ("floor", FLOOR), ("collide", BOUNCE):
            shots[name].append(folder / f"{name}-{field}.json")
            shots[name][-1].write_text(json.dumps({
                "camera": {"position": [0, 3, 7], "look_at": [0, 0.3, 0]},
                "holdouts": {"ground": ground},
                "emitters": {"sparks": {**sparks, field: numbers}}}))
    return shots


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fulmen")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, shots in write_shots(Path(folder)).items():
            for what, frames in ("48 frames", "1-48"), ("a lone frame", "24"):
                floor, collide = measure_in_turn(
                    [[options.fulmen, "render", str(shot), "-q", "--frames", frames, "-o",
                      f"{folder}/####.png"] for shot in shots], options.repeats)
                report(f"collide / floor, {name}, {what}", collide, floor)


if __name__ == "__main__":
    main()
