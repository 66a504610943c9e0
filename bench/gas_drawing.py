#!/usr/bin/env python3
"""Times the drawing of gas alone, by what is in the shot.

Time stands still in each scene, so the gas is simulated once, and each frame lights and draws it
again. A time is the CPU time (user and system) of one more frame, with a warm shader cache, less
that of an empty frame. Frames have no bloom, and are not encoded.
"""
import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Fields = dict[str, Any]

BURNER = {"position": [0, 0.7, 0], "shape": {"type": "sphere", "radius": 0.5}, "fuel": 1,
          "smoke": 1}
PLUME = {"position": [0, 3, 0], "size": [4, 6, 4], "cells": 128, "start": -1.5,
         "sources": {"a": BURNER}}
STAGE = {"duration": 10, "time_scale": 0, "bloom": 0,
         "camera": {"position": [0, 3, 10], "look_at": [0, 3, 0]}}
GROUND = {"ground": {"shape": "plane", "rotation": [-90, 0, 0], "size": 50}}
SPARKS = {"sparks": {"rate": 2000, "start": -2, "position": [0, 3, 0], "speed": 2, "size": 0.03}}
ARC = {"arc": {"type": "arc", "start": -1, "from": [-3, 4, 0], "to": [3, 4, 0]}}


def plume(look: Fields | None = None, **fields: Any) -> Fields:
    return {**STAGE, "gas": {"plume": {**PLUME, "look": look or {}}}, **fields}


SCENES = {
    "plume": plume(),
    "no detail": plume({"detail": 0}),
    "quality 0.5": plume({"quality": 0.5}),
    "quality 2": plume({"quality": 2}),
    "ground": plume(holdouts=GROUND),
    "sparks": plume(emitters=SPARKS),
    "bolt": plume(lightning=ARC),
    "camera inside": plume(camera={"position": [0, 4, 1], "look_at": [0, 3, 0]}),
    "64x36": plume(size=[64, 36]),
}


def cpu_seconds(fulmen: str, scene: Path, frames: int) -> float:
    command = [fulmen, "render", str(scene), "--quiet", "--threads=1", f"--frames=1-{frames}",
               "--format=raw", "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{scene} failed")
    return usage.ru_utime + usage.ru_stime


def frame_milliseconds(fulmen: str, fields: Fields, frames: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, "scene.json")
        scene.write_text(json.dumps(fields))
        cpu_seconds(fulmen, scene, 1)  # fills the caches
        more = cpu_seconds(fulmen, scene, 1 + frames) - cpu_seconds(fulmen, scene, 1)
        return 1000 * more / frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fulmen")
    parser.add_argument("--frames", type=int, default=20)
    options = parser.parse_args()
    print("| Shot | CPU ms a frame | Times the first |\n| --- | --- | --- |")
    first = None
    for name, fields in SCENES.items():
        empty = {key: value for key, value in fields.items() if key != "gas"}
        cost = (frame_milliseconds(options.fulmen, fields, options.frames) -
                frame_milliseconds(options.fulmen, empty, options.frames))
        first = first or cost
        print(f"| {name} | {cost:.0f} | {cost / first:.2f} |", flush=True)


if __name__ == "__main__":
    main()
