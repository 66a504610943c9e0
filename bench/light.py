#!/usr/bin/env python3
"""Times caught light and shadow, and shadows on the effect, against frames without them."""
import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from scaling import measure_in_turn, report, write_photograph

Fields = dict[str, Any]

MOST_FOR_CATCHING = 1.5
MOST_FOR_SET_SHADE = 1.3
TIP = [0.3, 1.0, 0.2]
CAMERA = {"position": {"keys": {0: [2, 2.2, 5], 2: [1, 2.2, 5.4]}}, "look_at": [0, 0.9, 0],
          "fov": 40}
GROUND = {"ground": {"shape": "plane", "rotation": [-90, 0, 0], "size": 50}}
WORKSHOP = {
    **GROUND, "wall": {"shape": "plane", "size": [12, 6, 1], "position": [0, 3, -2]},
    "bench": {"shape": "cube", "size": [2, 0.06, 0.9], "position": [0, 0.8, 0]},
    **{f"leg{i}": {"shape": "cube", "size": [0.06, 0.8, 0.06], "position": [x, 0.4, z]}
       for i, (x, z) in enumerate([(-0.9, 0.4), (0.9, 0.4), (-0.9, -0.4), (0.9, -0.4)])}}
PLUME = {"duration": 2, "gas": {"plume": {
    "position": [0, 1.5, 0], "size": 3, "start": -1,
    "sources": {"a": {"position": [-0.8, 0.3, 0.3], "smoke": 1,
                      "shape": {"type": "sphere", "radius": 0.3}}}}}}
BOULDER = {"boulder": {"shape": "boulder.obj", "position": [-1.9, 0.5, 0.8]}}


def write_boulder(path: Path) -> None:
    """A lumpy ball of 100,000 triangles."""
    rows, columns = 201, 250
    down, around = np.meshgrid(np.linspace(0, np.pi, rows),
                               np.arange(columns) * 2 * np.pi / columns, indexing="ij")
    radius = 0.6 + 0.04 * np.sin(9 * down) * np.sin(7 * around)
    normals = np.dstack([np.sin(down) * np.cos(around), np.cos(down),
                         np.sin(down) * np.sin(around)])
    lines = [f"v {x} {y} {z}" for x, y, z in (normals * radius[..., None]).reshape(-1, 3)]
    lines += [f"vn {x} {y} {z}" for x, y, z in normals.reshape(-1, 3)]
    for first in range((rows - 1) * columns):
        beside = first - first % columns + (first + 1) % columns
        corners = first, beside, beside + columns, first + columns
        lines.append("f " + " ".join(f"{corner + 1}//{corner + 1}" for corner in corners))
    path.write_text("\n".join(lines))


def welding(holdouts: Fields, sparks: int, catch: bool) -> Fields:
    """The arc and the sparks light the smoke, whether or not the set catches anything."""
    source = {"position": TIP, "start": -3}
    return {
        "duration": 2, "plate": "plate.png", "camera": CAMERA,
        "holdouts": {name: {**holdout, "catch": catch} for name, holdout in holdouts.items()},
        "emitters": {
            "arc": {**source, "burst": 1, "lifetime": "forever", "speed": 0, "size": 0.06,
                    "intensity": 3000, "color": "#9bf", "flash": 1},
            "sparks": {**source, "rate": sparks, "speed": {"min": 1, "max": 3}, "spread": 70,
                       "gravity": [0, -6, 0], "floor": {"bounce": 0.3}, "size": 0.004,
                       "temperature": 2200, "intensity": 1e5 / sparks, "flash": 20},
            "smoke": {**source, "rate": 30, "lifetime": 3, "speed": 0.5, "spread": 15,
                      "sprite": "smoke", "blend": "over", "lit": True, "size": 0.6, "opacity": 0.3,
                      "size_over_life": {0: 0.2, 1: 1.5},
                      "opacity_over_life": {0: 0, 0.1: 1, 1: 0}}}}


def ink(shadows: bool) -> Fields:
    return {"duration": 2, "background": "white", "bloom": 0, "light": {"shadows": shadows},
            "emitters": {"ink": {"burst": 1000000, "start": -1, "lifetime": 4, "size": 0.01,
                                 "speed": {"min": 0.5, "max": 1}, "turbulence": 1, "opacity": 0.2,
                                 "blend": "over", "lit": True}}}


def in_the_workshop(effect: Fields, shades: bool) -> Fields:
    """The sun comes over the boulder."""
    return {**effect, "camera": CAMERA, "light": {"direction": [-2, 1, 0.7], "shadows": True},
            "holdouts": {name: {**holdout, "shades": shades}
                         for name, holdout in (WORKSHOP | BOULDER).items()}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fulmen")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_photograph(folder / "plate.png")
        write_boulder(folder / "boulder.obj")

        def ratio(what: str, scenes: list[Fields], frames: str) -> float:
            commands = []
            for number, scene in enumerate(scenes):
                path = folder / f"scene{number}.json"
                path.write_text(json.dumps(scene))
                commands.append([options.fulmen, "render", str(path), "--size=1920x1080", "--quiet",
                                 "--frames", frames, "-o", f"{scratch}/frame.####.png"])
            costs = measure_in_turn(commands, options.repeats)
            report(what, *costs)
            return costs[0].seconds / costs[1].seconds

        worst = max(ratio(f"catch: {what}, {sparks:,} sparks",
                          [welding(holdouts, sparks, catch) for catch in (True, False)], "1-24")
                    for what, holdouts, sparks in [
                        ("a ground", GROUND, 5000), ("a workshop", WORKSHOP, 5000),
                        ("100,000 triangles", WORKSHOP | BOULDER, 100000)])
        ratio("shadows: a million points", [ink(True), ink(False)], "1-8")
        shading = max(ratio(f"shade of 100,000 triangles: {what}",
                            [in_the_workshop(effect, shades) for shades in (True, False)], frames)
                      for what, effect, frames in [("welding", welding({}, 5000, False), "1-24"),
                                                   ("gas", PLUME, "1-12"),
                                                   ("a million points", ink(True), "1-8")])
    if shading > MOST_FOR_SET_SHADE:
        raise SystemExit(f"the set's shade costs more than {MOST_FOR_SET_SHADE} times the frame")
    if worst > MOST_FOR_CATCHING:
        raise SystemExit(f"catching costs more than {MOST_FOR_CATCHING} times the frame without it")


if __name__ == "__main__":
    main()
