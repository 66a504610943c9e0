"""A build for this very CPU draws the same bits as the usual one."""
import os

from harness import ROOT, fulmen
from jobs import make


def test_march_native_changes_no_bit(tmp_path):
    make("-s", f"-j{os.cpu_count()}", "-C", ROOT, f"BUILD={tmp_path}", "CFLAGS=-O2 -march=native")
    own_checkpoints = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    for preset in "debris", "plume", "tesla", "welding":
        job = ["render", ROOT / f"scenes/{preset}.yaml", "--size=160x96", "--frames=9", "--quiet",
               "--format=raw", "--depth=32", "-o", "-"]
        usual = fulmen(*job, text=False).stdout
        native = fulmen(*job, text=False, executable=tmp_path / "fulmen", env=own_checkpoints)
        assert any(usual) and native.stdout == usual, preset
