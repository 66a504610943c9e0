"""Signals, failing writes and rival runs leave whole frames and a clear status."""
import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from harness import FULMEN, fulmen, render, write_scene
from jobs import ENDLESS, SPRAY, files, running, wait_until


def assert_all_are_whole(folder):
    """Requires files named by their number alone, and nothing else."""
    numbers = [name.removesuffix(".png") for name in os.listdir(folder)]
    fulmen("verify", "scene.json", "-o", f"{folder}/#.png", "--frames", ",".join(numbers))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_only_whole_frames(number):
    with running("render", write_scene(SPRAY), "-q", "-o", "f/#.png", "-o", "f/film.mp4", *ENDLESS,
                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        wait_until(Path("f/20.png").exists)
        process.send_signal(number)
        assert process.wait(60) == -number
    assert_all_are_whole("f")


def test_a_signal_ends_a_run_whose_reader_has_stalled():
    with running("render", write_scene(SPRAY), "-q", "-o", "-", "--format=raw", "--size=256x256",
                 *ENDLESS, stdout=subprocess.PIPE) as process:
        process.stdout.read(1)
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM


def test_a_full_disk_keeps_the_earlier_frames():
    render(SPRAY, "-o", "f/#.png", "--frames=1-2")
    os.symlink("/dev/full", "f/3.png")
    result = render(SPRAY, "-o", "f/#.png", *ENDLESS, status=4)
    assert "f/3.png: No space left on device" in result.stderr
    os.remove("f/3.png")
    assert_all_are_whole("f")


def test_a_write_that_fails_halfway_keeps_the_old_frame():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    render(SPRAY, "--frames=1", "-o", "f/a.raw")
    before = files("f")
    result = render(SPRAY, "--frames=1", "-o", "f/a.raw", "--size=256x256", status=4,
                    preexec_fn=limit_files, env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"})
    assert "File too large" in result.stderr and files("f") == before


@pytest.mark.parametrize("output", ["-o=locked/#.png", "-o=locked/a.mp4", "--sheet=locked/a.png"])
def test_a_read_only_folder(output):
    os.mkdir("locked", 0o555)
    # Root pays no heed to permissions until it gives up that privilege.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    result = subprocess.run([*unprivileged, FULMEN, "render", write_scene(SPRAY), output],
                            capture_output=True, text=True)
    assert result.returncode == 4 and "Permission denied" in result.stderr
    assert os.listdir("locked") == []


def test_a_broken_plate_ends_the_shot():
    for number in 1, 2:
        Image.new("RGB", (4, 4)).save(f"p{number}.png")
    Path("p2.png").write_bytes(Path("p2.png").read_bytes()[:40])
    result = render({**SPRAY, "plate": "p#.png"}, "--frames=1-2", "-o", "#.png", status=2)
    assert "p2.png" in result.stderr and not Path("2.png").exists()


def test_two_runs_on_one_folder_leave_whole_frames():
    command = "render", write_scene(SPRAY), "-q", "--frames=1-60", "-o"
    with running(*command, "f/#.png") as one, running(*command, "f/#.png") as two:
        assert (one.wait(120), two.wait(120)) == (0, 0)
    assert len(os.listdir("f")) == 60
    assert_all_are_whole("f")


def test_opengl_out_of_memory_fails_only_that_shot():
    # The sanitizer needs all of the address space, so it is asked to refuse large blocks instead.
    sanitized = b"__asan_init" in Path(FULMEN).read_bytes()
    options = os.environ.get("ASAN_OPTIONS", "") + ":max_allocation_size_mb=300"

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (1500 << 20, 1500 << 20))

    result = render(SPRAY, "--vary=size=[8,8],[8000,8000],[9,9]", "-o", "f/{size}.png",
                    "--frames=1", "--device=cpu", "--threads=1", "--rasteriser=quads", status=3,
                    preexec_fn=None if sanitized else limit_memory,
                    env={**os.environ, "ASAN_OPTIONS": options})
    assert "out of memory" in result.stderr and list(files("f")) == ["8_8.png", "9_9.png"]
