"""Peak memory follows the job, and what saves it leaves the picture alone."""
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from harness import FULMEN, STILL, centroid, light_frame, mismatch, stage, write_scene

measures_memory = pytest.mark.skipif("ASAN_OPTIONS" in os.environ,
                                     reason="the sanitizer keeps freed memory")


def peak_megabytes(scene, *arguments):
    """Through a fresh interpreter, as a child's peak starts at that of its parent."""
    measure = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
               "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    command = [FULMEN, "render", write_scene(scene), "--quiet", "--threads=2", "--frames=1-2"]
    kilobytes = subprocess.check_output([sys.executable, "-c", measure, *command, *arguments])
    return int(kilobytes) / 1024


def rings(width, height):
    rows, columns = np.ogrid[:height, :width]
    distance = np.abs(rows - height // 2) + np.abs(columns - width // 2)
    level = (distance * 1024 // width).astype(np.uint8)
    return Image.fromarray(np.dstack([level, ~level, level // 2]))


def sprites(count, side):
    rings(side, side).save("0.png", compress_level=1)
    for i in range(1, count):
        os.link("0.png", f"{i}.png")
    return stage(*({**STILL, "image": f"{i}.png", "size": 18} for i in range(count)),
                 size=[256, 256])


@measures_memory
def test_large_sprites_in_a_small_frame():
    assert peak_megabytes(sprites(6, 4096), "-o", "f.#.png") < 1200


def test_sprites_that_lose_their_finest_level_look_the_same():
    scene = sprites(5, 2048)
    alone = stage(scene["emitters"]["a"], size=scene["size"])
    assert mismatch(light_frame(scene), 5 * light_frame(alone)) < 1e-3


def shaped_like(path, burst):
    return stage({**STILL, "burst": burst, "size": 0.2,
                  "shape": {"type": "image", "file": path, "size": 16}})


@measures_memory
def test_photograph_as_a_shape():
    rings(6000, 4000).save("photograph.jpg")
    assert peak_megabytes(shaped_like("photograph.jpg", 1000), "-o", "f.#.png") < 1000


def test_shape_of_very_many_pixels_keeps_its_place_and_colours():
    picture = np.zeros((2, 4, 4), np.uint8)
    picture[0, 1:] = [255, 0, 0, 255]
    picture[1, :2] = [0, 255, 0, 255]
    Image.fromarray(picture).resize((4000, 2000), Image.NEAREST).save("large.png", compress_level=1)
    frame = light_frame(shaped_like("large.png", 20000))
    assert centroid(frame[..., 0]) == approx([2, 2], abs=0.1)
    assert centroid(frame[..., 1]) == approx([-4, -2], abs=0.1)
    assert frame[..., 0].sum() / frame[..., 1].sum() == approx(1.5, rel=0.05)


@measures_memory
def test_a_hundred_layers():
    emitters = {f"e{i}": {**STILL, "position": [i % 10 - 5, i // 10 - 5, 0]} for i in range(100)}
    scene = {**stage(size=[1920, 1080]), "emitters": emitters}
    assert peak_megabytes(scene, "--layers=all", "-o", "f.#.exr") < 800


@measures_memory
def test_the_largest_gas_full_of_fire():
    everywhere = {"shape": {"type": "box", "size": 5.8}, "fuel": 0.3, "smoke": 0.3}
    scene = {"camera": {"position": [0, 0, 12]}, "holdouts": {"ball": {"shape": "sphere"}},
             "gas": {"fire": {"size": 6, "cells": 256, "sources": {"all": everywhere}}}}
    assert peak_megabytes(scene, "--frames=1-3", "--gas-cache=off", "-o", "f.#.png") < 2000
