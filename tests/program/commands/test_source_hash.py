"""Frames count as current only for a build of the same source."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import FULMEN, ROOT, render
from jobs import SPRAY, make


def checkout(folder):
    for part in "src", "shaders", "scenes", "scripts":
        shutil.copytree(ROOT / part, f"{folder}/{part}")
    shutil.copy(ROOT / "Makefile", folder)
    return folder


def source_hash(folder, *arguments):
    make("-C", folder, "BUILD=build", "build/source_hash.c", *arguments)
    return re.search(r'"([0-9a-f]{64})"', Path(f"{folder}/build/source_hash.c").read_text())[1]


def test_the_hash_follows_the_source_and_nothing_else():
    first = source_hash(checkout("one"))
    assert source_hash(checkout("else where"), "CFLAGS=-O0", "LC_ALL=en_US.UTF-8") == first
    hashes = {first}
    for pattern in "shaders/*/*.glsl", "src/render/*.c", "src/effect/*/*.h":
        with next(Path("one").glob(pattern)).open("a") as file:
            file.write("\n")
        os.utime("one/build/source_hash.c", (0, os.stat(file.name).st_mtime - 1))
        hashes.add(source_hash("one"))
    assert len(hashes) == 4


def test_frames_of_another_build_are_stale():
    render(SPRAY, "--frames=1", "-o", "f.png")
    own = re.search(r'"(\w+)"', (Path(FULMEN).parent / "source_hash.c").read_text())[1].encode()
    Path("other").write_bytes(Path(FULMEN).read_bytes().replace(own, own[::-1]))
    Path("other").chmod(0o755)
    result = subprocess.run("./other verify scene.json --frames=1 -o f.png".split(),
                            capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "stale f.png\n")
