#!/usr/bin/env python3
"""Races fulmen's gas against Blender's solver on one fire, as ratios of wall time within one run.

A ball burns for 48 frames in a box that has 128 cells along its height. Blender bakes it with its
adaptive domain and draws nothing, and its start does not count. fulmen is timed as a whole
process, with warm shaders and no checkpoint to start from.
"""
import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from scaling import measure

FRAMES = 48
BOX_CENTRE, BOX_SIZE = (0, 3, 0), (4, 6, 4)
BALL_CENTRE, BALL_RADIUS = (0, 0.7, 0), 0.5

# Blender's Z is up.
BAKE = """
import time
import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)


def as_fluid(role):
    modifier = bpy.context.object.modifiers.new(role, "FLUID")
    modifier.fluid_type = role
    return modifier


bpy.ops.mesh.primitive_uv_sphere_add(radius={radius}, location=({ball[0]}, {ball[2]}, {ball[1]}))
ball = as_fluid("FLOW").flow_settings
ball.flow_type, ball.flow_behavior = "BOTH", "INFLOW"
bpy.ops.mesh.primitive_cube_add(size=1, location=({box[0]}, {box[2]}, {box[1]}))
bpy.context.object.scale = {size[0]}, {size[2]}, {size[1]}
box = as_fluid("DOMAIN").domain_settings
box.resolution_max, box.use_adaptive_domain = {cells}, True
box.cache_type, box.cache_directory, box.cache_frame_end = "ALL", {folder!r}, {frames}
began = time.perf_counter()
bpy.ops.fluid.bake_all()
print("baked in", time.perf_counter() - began)
"""


def blender_seconds(folder: Path, cells: int) -> float:
    script = BAKE.format(radius=BALL_RADIUS, ball=BALL_CENTRE, box=BOX_CENTRE, size=BOX_SIZE,
                         cells=cells, folder=str(folder / "baked"), frames=FRAMES)
    output = subprocess.check_output(["blender", "--background", "--factory-startup",
                                      "--python-exit-code", "1", "--python-expr", script],
                                     text=True)
    return float(output.split("baked in")[1].split()[0])


def write_scene(folder: Path, cells: int) -> Path:
    ball = {"position": BALL_CENTRE, "shape": {"type": "sphere", "radius": BALL_RADIUS},
            "fuel": 1, "smoke": 1}
    gas = {"position": BOX_CENTRE, "size": BOX_SIZE, "cells": cells, "sources": {"ball": ball}}
    path = folder / "fire.json"
    path.write_text(json.dumps({"duration": FRAMES / 24, "gas": {"fire": gas},
                                "camera": {"position": [0, 3, 10], "look_at": BOX_CENTRE}}))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fulmen")
    parser.add_argument("--cells", type=int, default=128)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    os.environ["FULMEN_GAS_CACHE"] = "off"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        render = [arguments.fulmen, "render", str(write_scene(folder, arguments.cells)), "--quiet",
                  "-o", f"{folder}/frames/####.png"]
        last = [f"--frames={FRAMES}"]
        runs = {"48 frames at 64x36": ["--size=64x36"],
                "48 frames at 1920x1080": [],
                "the last frame alone": last,
                "the same from a checkpoint": [*last, f"--gas-cache={folder}/checkpoints"]}
        blender = blender_seconds(folder, arguments.cells)
        print(f"{'Blender, simulating only':28} {blender:6.2f} s")
        for what, options in runs.items():
            cost = measure(render + options, arguments.repeats)
            print(f"{what:28} {cost.seconds:6.2f} s {blender / cost.seconds:6.1f}x as fast "
                  f"{cost.megabytes:6.0f} MB", flush=True)


if __name__ == "__main__":
    main()
