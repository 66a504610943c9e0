#!/usr/bin/env python3
"""Times each particle feature against plain dots, and shows how cost grows with the job.

A time is the CPU time (user and system) of one frame of a sequence, on one thread and with a warm
shader cache. Frames are 960x540 with no bloom, and are not encoded.
"""
import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, NamedTuple

from PIL import Image

Fields = dict[str, Any]

STAGE = {"size": [960, 540], "duration": 10, "shutter": 0, "bloom": 0}
BLUR = {"shutter": 0.5}
SWEEP = {"keys": {0: [-3, 0, 0], 5: [0, 1, 0], 10: [3, 0, 0]}, "path": "smooth"}
FALLING = {"gravity": [0, -9.8, 0], "floor": {"position": [0, -1, 0]}}
PULLED = {"forces": {"pull": "attractor"}}
SHAPED = {"size": 0.06}  # large enough not to be drawn as a dot
FADE = {0: 0, 0.1: 1, 0.7: 1, 1: 0}


def dots(count: float, **fields: Any) -> Fields:
    """An emitter that has `count` particles alive."""
    return {"rate": count, "start": -3, "speed": {"min": 1, "max": 3}, "size": 0.01, **fields}


def scene_of(emitter: Fields, **fields: Any) -> Fields:
    return {**STAGE, "emitters": {"a": emitter}, **fields}


def plain(scene: Fields | None = None, **fields: Any) -> Callable[[int], Fields]:
    return lambda count: scene_of(dots(count, **fields), **scene or {})


def family(parents: float, parent: Fields, **child: Any) -> Callable[[int], Fields]:
    """Parents are this share of the count; the children make up about the whole of it."""
    return lambda count: {**STAGE, "emitters": {
        "a": dots(count * parents, **parent), "b": {"parent": "a", "size": 0.01, **child}}}


FEATURES: dict[str, Callable[[int], Fields]] = {
    "dots": plain(),
    "bursts": lambda count: scene_of(dots(0, burst=count // 10, every=0.1)),
    "keyed rate": lambda count: scene_of(
        dots(count, rate={"keys": {-3: count * 0.9, 3: count * 1.1}, "ease": "in_out_sine"})),
    "per distance": lambda count: scene_of(
        dots(0, per_distance=count, position={"keys": {-3: [-3, 0, 0], 7: [7, 0, 0]}})),
    "moving emitter": plain(position=SWEEP, rotation={"keys": {0: 0, 10: 90}}, inherit_velocity=1),
    "scene loop": plain({"loop": True}),
    "box": plain(shape="box"),
    "sphere": plain(shape="sphere", direction="outward"),
    "ring": plain(shape={"type": "ring", "thickness": 0.3}),
    "mesh shape": plain(shape={"type": "mesh", "file": "sphere"}),
    "image shape": plain(shape={"type": "image", "file": "image.png"}),
    "gravity, drag, wind": plain(gravity=[0, -2, 0], drag=1, wind=[1, 0, 0]),
    "orbit": plain(orbit=90),
    "polynomial": plain(polynomial=[1, 0.5, 0.2]),
    "ease, reverse": plain(ease="out_cubic", reverse=True),
    "turbulence": plain(turbulence=0.5),
    "floor": plain(**FALLING),
    "floor, drag": plain(**FALLING, drag=1),
    "attractor": plain(**PULLED),
    "attractor, floor": plain(**PULLED, **FALLING),
    "curl": plain(forces={"flow": "curl"}),
    "lorenz": plain(forces={"flow": {"type": "lorenz", "size": 6}}),
    "over life": plain(opacity_over_life=FADE, size_over_life={0: 0.5, 1: 1},
                       color_over_life={0: "red", 1: "blue"}),
    "temperature": plain(temperature=3000, temperature_over_life={0: 1, 1: 0.4}),
    "twinkle": plain(twinkle=0.5),
    "large dots": plain(**SHAPED),
    "disc": plain(**SHAPED, sprite="disc"),
    "square": plain(**SHAPED, sprite="square", spin=90),
    "smoke": plain(**SHAPED, sprite="smoke", lit=True),
    "flipbook": plain(**SHAPED, image="image.png", flipbook={"columns": 4, "rows": 4}),
    "stretched": plain(facing="velocity"),
    "plane": plain(**SHAPED, mesh="plane", spin=[90, 50, 0]),
    "over": plain(blend="over"),
    "cube": plain(**SHAPED, mesh="cube", spin=[90, 50, 0], blend="opaque", lit=True),
    "trail": plain(trail={"length": 0.1, "segments": 8}),
    "trail, floor": plain(trail={"length": 0.1, "segments": 8}, **FALLING),
    "trail, attractor": plain(trail={"length": 0.5, "segments": 8}, **PULLED),
    "at birth": family(0.1, {}, trigger="birth", burst=10),
    "at death": family(0.1, {}, trigger="death", burst=10),
    "at death, brief": family(0.1, {}, trigger="death", burst=100, lifetime=0.1),
    "at bounce": family(0.1, FALLING, trigger="bounce", burst=40, lifetime=0.2),
    "along life": family(0.01, {}, trigger="life", rate=100),
    "along life, stepped": family(0.01, PULLED, trigger="life", rate=100, **PULLED),
    "after an event": family(0.001, {"start": -12}, trigger="birth", rate=100, duration=10),
    "blur": plain(BLUR),
    "blur, floor": plain(BLUR, **FALLING),
    "blur, turbulence": plain(BLUR, turbulence=2),
    "blur, attractor": plain(BLUR, **PULLED),
    "blur, square": plain(BLUR, **SHAPED, sprite="square"),
    "defocus": plain({"camera": {"aperture": 0.2}}),
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(fulmen: str, scene: Fields, frames: str) -> Cost:
    Path("scene.json").write_text(json.dumps(scene))
    command = [fulmen, "render", "scene.json", "--quiet", "--threads=1", f"--frames={frames}",
               "--format=raw", "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the render failed")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def frame_seconds(fulmen: str, scene: Fields, frames: int) -> float:
    """The first run fills the shader cache, and the second is the cost of starting."""
    _, first, sequence = (run(fulmen, scene, f"1-{last}").seconds for last in (1, 1, 1 + frames))
    return (sequence - first) / frames


def time_features(fulmen: str, names: list[str], many: int) -> None:
    print(f"{'':22}{1000:>19,}{many:>19,}")
    plain_times: list[float] = []
    for name in dict.fromkeys(["dots", *names]):
        build = FEATURES[name]
        times = [frame_seconds(fulmen, build(1000), 48), frame_seconds(fulmen, build(many), 3)]
        plain_times = plain_times or times
        print(f"{name:22}" + "".join(f"{own * 1e3:9.1f} ms{own / base:6.1f}x"
                                     for own, base in zip(times, plain_times)), flush=True)


def wander(keys: int) -> Fields:
    return {"keys": {10 * i / keys: [3 * math.sin(i / 50), 2 * math.sin(i / 31), 0]
                     for i in range(keys)}, "path": "smooth"}


def crowd(emitters: int, **fields: Any) -> Fields:
    return {**STAGE, "emitters": {f"e{i}": dots(10, **fields) for i in range(emitters)}}


def write_rock(name: str, around: int, rings: int) -> None:
    """A lumpy ball of 2 * around * rings triangles, with flat faces."""
    lines = []
    for ring in range(rings + 2):
        for step in range(around):
            down, along = math.pi * ring / (rings + 1), 2 * math.pi * step / around
            wide = round(math.sin(down), 9)
            x, y, z = wide * math.cos(along), math.cos(down), wide * math.sin(along)
            radius = 0.5 + 0.08 * math.sin(5 * x + 1) * math.cos(4 * y) + 0.06 * math.sin(7 * z)
            lines.append(f"v {x * radius} {y * radius} {z * radius}")
    for ring in range(rings + 1):
        for step in range(around):
            a, b = (ring * around + k % around + 1 for k in (step, step + 1))
            lines += [f"f {a} {b} {b + around}"] * (ring > 0)
            lines += [f"f {a} {b + around} {a + around}"] * (ring < rings)
    Path(name).write_text("\n".join(lines) + "\n")


ROCKS = {"rock12.obj": (3, 2), "rock200.obj": (10, 10), "rock20000.obj": (100, 100)}
TUMBLING = {"blend": "opaque", "lit": True, "spin": {"min": [-100] * 3, "max": [100] * 3}}
GROUND = {"ground": {"shape": "plane", "rotation": [-90, 0, 0], "position": [0, -1, 0], "size": 50}}
MOVING = {**BLUR, "camera": {"position": {"keys": {0: [-2, 0, 10], 2: [2, 1, 9]}}}}


def solids(count: int, mesh: str, size: float, **fields: Any) -> Fields:
    return scene_of(dots(count, **{**TUMBLING, "mesh": mesh, "size": size, **fields}), **BLUR)


MESHES = {
    "large cubes": solids(1500, "cube", 0.3),
    "glass cubes": solids(200, "cube", 0.4, blend="over", opacity=0.5),
    "cubes, trails": solids(500, "cube", 0.3, trail={"length": 0.1, "width": 0.1}),
    "spheres": solids(1500, "sphere", 0.3),
    "12 triangles, small": solids(10_000, "rock12.obj", 0.1),
    "200 triangles, small": solids(5000, "rock200.obj", 0.1),
    "200 triangles, large": solids(500, "rock200.obj", 0.5),
    "20,000 triangles, small": solids(100, "rock20000.obj", 0.2),
    "20,000 triangles, large": solids(10, "rock20000.obj", 2),
    "no set": scene_of(dots(2000), **MOVING),
    "ground": scene_of(dots(2000), **MOVING, holdouts=GROUND),
    "ground and rock": scene_of(dots(2000), **MOVING,
                                holdouts={**GROUND, "rock": {"shape": "rock20000.obj", "size": 4}}),
}


def time_meshes(fulmen: str, names: list[str]) -> None:
    for name, shape in ROCKS.items():
        write_rock(name, *shape)
    for name in names:
        print(f"{name:24}{frame_seconds(fulmen, MESHES[name], 6) * 1e3:9.1f} ms", flush=True)


class Growth(NamedTuple):
    sizes: tuple[int, int]
    job: Callable[[int], tuple[Fields, str]]


LASTING = dots(0, burst=20_000, start=0, speed=0.1, lifetime=100, **PULLED)
GROWTHS = {
    "stepped frames": Growth((48, 480), lambda n: (scene_of(LASTING), f"1-{n}")),
    "stepped family frames": Growth((48, 480), lambda n: (
        family(0.01, PULLED, burst=20, lifetime=5, **PULLED)(20_000), f"200-{199 + n}")),
    "frames": Growth((48, 480), lambda n: (scene_of(dots(20_000, blend="over")), f"1-{n}")),
    "frame number": Growth((1, 100_000), lambda n: (scene_of(dots(300_000, **PULLED)), str(n))),
    "emitters": Growth((1000, 10_000), lambda n: (crowd(n), "1-4")),
    "keys": Growth((10_000, 100_000), lambda n: (
        scene_of(dots(10_000, position=wander(n), per_distance=10)), "1-4")),
    "emitters and their keys": Growth((300, 3000), lambda n: (
        {**crowd(n, follow="path", per_distance=1), "points": {"path": wander(n)}}, "1-4")),
}


def time_growth(fulmen: str, names: list[str]) -> None:
    for name in names:
        sizes, job = GROWTHS[name]
        _, *costs = (run(fulmen, *job(size)) for size in (sizes[0], *sizes))
        print(f"{name:24}" + "".join(f"{size:10,}:{cost.seconds:6.2f} s{cost.megabytes:6.0f} MB"
                                     for size, cost in zip(sizes, costs)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fulmen", type=os.path.abspath)
    parser.add_argument("names", nargs="*", help="the rows to time; all by default")
    parser.add_argument("--many", type=int, default=1_000_000, help="the larger particle count")
    parser.add_argument("--growth", action="store_true",
                        help="time whole runs at two sizes, in place of the features")
    parser.add_argument("--meshes", action="store_true",
                        help="time blurred meshes and holdouts, in place of the features")
    options = parser.parse_intermixed_args()
    rows = list(GROWTHS if options.growth else MESHES if options.meshes else FEATURES)
    for name in set(options.names) - set(rows):
        parser.error(f"no row is named '{name}'")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Image.radial_gradient("L").save("image.png")
        if options.growth:
            time_growth(options.fulmen, options.names or rows)
        elif options.meshes:
            time_meshes(options.fulmen, options.names or rows)
        else:
            time_features(options.fulmen, options.names or rows, options.many)


if __name__ == "__main__":
    main()
