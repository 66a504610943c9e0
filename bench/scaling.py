#!/usr/bin/env python3
"""Measures how fulmen's cost changes with the job, as ratios of wall time within one run."""
import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple

import numpy as np
from PIL import Image

SCENES = Path(__file__).resolve().parent / "scenes"
RACED = ["bolt", "sparks", "million", "smoke", "debris"]
SEQUENCE = ["--frames", "1-48"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: list[str]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def measure_in_turn(commands: list[list[str]], repeats: int) -> list[Cost]:
    """The median time and the peak memory of each, after one run that warms the shader cache.
    They take turns, because the speed of a shared machine drifts."""
    rounds = [[cost_of(command) for command in commands] for _ in range(repeats + 1)]
    return [Cost(statistics.median(cost.seconds for cost in costs),
                 max(cost.megabytes for cost in costs)) for costs in zip(*rounds[1:])]


def measure(command: list[str], repeats: int) -> Cost:
    return measure_in_turn([command], repeats)[0]


def report(what: str, cost: Cost, base: Cost) -> None:
    print(f"{what:48} {cost.seconds / base.seconds:5.2f}x   {cost.seconds:6.3f} s against "
          f"{base.seconds:6.3f} s   {cost.megabytes:4.0f} MB against {base.megabytes:4.0f} MB",
          flush=True)


def write_bolts(folder: Path, count: int) -> Path:
    places = [12 * (i + 0.5) / count - 6 for i in range(count)]
    bolts = {f"b{i}": {"from": [x, 3.5, 0], "to": [x, -3.5, 0], "type": "arc", "duration": 9,
                       "branches": 6} for i, x in enumerate(places)}
    path = folder / f"bolts{count}.json"
    path.write_text(json.dumps({"lightning": bolts}))
    return path


def write_photograph(path: Path) -> None:
    """Detail at several scales and some grain, which pack about as a photograph does."""
    random = np.random.default_rng(1)
    picture = 120 + random.normal(0, 1.5, (1080, 1920, 3))
    for columns, strength, channels in (8, 40, 3), (64, 15, 1), (400, 6, 1):
        noise = random.normal(0, strength, (channels, columns * 9 // 16, columns)).astype("f4")
        picture += np.dstack([Image.fromarray(plane).resize((1920, 1080)) for plane in noise])
    Image.fromarray(picture.clip(0, 255).astype("u1")).save(path)


def report_passes(render: Callable[..., Cost], fulmen: str, folder: Path) -> None:
    shot = [SCENES / "bolt.yaml", *SEQUENCE, f"--set=plate={folder}/still.png"]
    plain = render(*shot)
    haze = ("{rate: 25, start: -2, lifetime: 2, position: [0, -3, 0], spread: 20, speed: 3, "
            "size: 3, blend: distort}")
    report("bolt over a plate, with haze / without",
           render(*shot, f"--set=emitters.haze={haze}"), plain)
    subprocess.run([fulmen, "render", SCENES / "debris.yaml", "--quiet", "--frames=1",
                    "--layers=depth", "-o", folder / "depth.####.exr"], check=True)
    for frame in range(2, 49):
        os.link(folder / "depth.0001.exr", folder / f"depth.{frame:04}.exr")
    report("the same, with a depth pass / without",
           render(*shot, f"--set=depth_pass={folder}/depth.####.exr"), plain)
    smoke = [SCENES / "smoke.yaml", "--frames=1-12"]
    report("smoke as exr, with motion and normal / alone",
           render(*smoke, "--layers=motion,normal", kind="exr"), render(*smoke, kind="exr"))


def report_files(render: Callable[..., Cost], fulmen: str, folder: Path) -> None:
    bolt, still = SCENES / "bolt.yaml", folder / "still.png"
    plain = render(bolt, *SEQUENCE)
    for kind in "exr", "jpg":
        report(f"bolt as {kind} / as png", render(bolt, *SEQUENCE, kind=kind), plain)
    write_photograph(still)
    report("bolt over a still plate / alone",
           render(bolt, *SEQUENCE, f"--set=plate={still}"), plain)
    backdrop = folder / "backdrop.json"
    backdrop.write_text(json.dumps({"size": [1920, 1080], "plate": str(still)}))
    for kind in "png", "jpg", "exr":
        subprocess.run([fulmen, "render", backdrop, "--quiet", "--frames=1",
                        "-o", folder / f"plate.####.{kind}"], check=True)
        for frame in range(2, 49):
            os.link(folder / f"plate.0001.{kind}", folder / f"plate.{frame:04}.{kind}")
        report(f"bolt over {kind} plates / alone",
               render(bolt, *SEQUENCE, f"--set=plate={folder}/plate.####.{kind}"), plain)
    report_passes(render, fulmen, folder)
    storm = [SCENES.parents[1] / "scenes/storm.yaml", "--size=1920x1080", "--frames=1-8"]
    report("storm as exr with all layers / as png",
           render(*storm, "--layers=all", kind="exr", repeats=1), render(*storm))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fulmen")
    parser.add_argument("context", help="bench/context.c, built")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        def render(scene: Path, *arguments: str, repeats: int = 3, kind: str = "png") -> Cost:
            return measure([options.fulmen, "render", str(scene), "--quiet", "-o",
                            f"{tempfile.mkdtemp(dir=scratch)}/f.####.{kind}", *arguments], repeats)

        for name in RACED:
            report(f"{name}, one 256x256 frame / a bare context",
                   render(SCENES / f"{name}.yaml", "--size=256x256", "--frames=1", repeats=15),
                   measure([options.context], 15))
        million, sparks, few = SCENES / "million.yaml", SCENES / "sparks.yaml", "--frames=1-8"
        base = render(million, few)
        report("ten million particles / one million",
               render(million, few, "--set", "emitters.fountain.rate=5000000", repeats=1), base)
        report("million from frame 100,000 / from frame 1",
               render(million, "--frames=100000-100007"), base)
        report("sparks with the default shutter / with none",
               render(sparks, *SEQUENCE, "--set", "shutter=0.5"), render(sparks, *SEQUENCE))
        many, one = (write_bolts(Path(scratch), count) for count in (50, 1))
        for frames in "1", "1-48":
            report(f"50 branched bolts / one, frames {frames}",
                   render(many, "--frames", frames), render(one, "--frames", frames))
        report_files(render, options.fulmen, Path(scratch))


if __name__ == "__main__":
    main()
