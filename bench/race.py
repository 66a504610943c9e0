#!/usr/bin/env python3
"""Times fulmen beside three.js on the same scenes, from scene file to PNG files on disk.

Needs node, npm and chromium. three.js runs on the same driver, and its browser's start is not
counted. fulmen is timed as a whole process with default options. Most scenes switch off motion blur
and the antialiasing of meshes, which the peer lacks; --blur puts both back. Exits 1 below --mean
(geometric) or --each.
"""
import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEER = HERE.parent / "build/threejs"


def install_peer() -> None:
    shutil.copytree(HERE / "threejs", PEER, dirs_exist_ok=True)
    shutil.copy(HERE / "scenes/puff.png", PEER)
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=PEER, check=True)


def describe(folder: Path, frames: int, seconds: float) -> str:
    sizes = [file.stat().st_size for file in folder.glob("*.png")]
    if len(sizes) != frames:
        sys.exit(f"{folder.name} wrote {len(sizes)} frames of {frames}")
    return f"{folder.name} {seconds / frames * 1e3:6.1f} ms {statistics.mean(sizes) / 1e6:4.1f} MB"


def race(fulmen: str, scene: str, frames: int, size: str, settings: list[str]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "fulmen"), Path(scratch, "three.js")
        start = time.perf_counter()
        subprocess.run([fulmen, "render", HERE / "scenes" / f"{scene}.yaml", "--quiet", "--size",
                        size, "--frames", f"1-{frames}", "-o", ours / "f.####.png", *settings],
                       check=True)
        our_seconds = time.perf_counter() - start
        command = ["node", "render.js", scene, str(frames), str(theirs), size]
        their_seconds = float(json.loads(subprocess.check_output(command, cwd=PEER))["seconds"])
        print(f"{scene:9} {describe(ours, frames, our_seconds)}   "
              f"{describe(theirs, frames, their_seconds)}   {their_seconds / our_seconds:5.2f}x",
              flush=True)
    return their_seconds / our_seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fulmen")
    parser.add_argument("scenes", nargs="*", help="names from bench/scenes",
                        default=["bolt", "sparks", "million", "smoke", "debris", "puffs", "streaks",
                                 "trails"])
    parser.add_argument("--blur", action="store_true")
    parser.add_argument("--frames", type=int, default=48)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--mean", type=float, default=0)
    parser.add_argument("--each", type=float, default=0)
    options = parser.parse_intermixed_args()
    install_peer()
    settings = ["--set", "shutter=null", "--set", "antialias=null"] if options.blur else []
    ratios = [race(options.fulmen, scene, options.frames, options.size, settings)
              for scene in options.scenes]
    mean = statistics.geometric_mean(ratios)
    print(f"geometric mean {mean:.2f}x, worst {min(ratios):.2f}x")
    return int(mean < options.mean or min(ratios) < options.each)


if __name__ == "__main__":
    sys.exit(main())
