import os
from pathlib import Path

import pytest

from harness import light_frame

# Each case here is another input to a parser, so none can stand for the rest.
READER_TESTS = {"commands", "data", "files", "test_degenerate.py", "test_meshes.py",
                "test_paths.py", "test_scene_files.py"}


def pytest_collection_modifyitems(config, items):
    """With FULMEN_FEW_CASES set, keeps the first and the last case of each test."""
    if not os.environ.get("FULMEN_FEW_CASES"):
        return
    cases = {}
    for item in items:
        cases.setdefault((item.path, item.originalname), []).append(item)
    dropped = {item for (path, _), group in cases.items() for item in group[1:-1]
               if path.relative_to(Path(__file__).parent).parts[0] not in READER_TESTS}
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Every test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["tiles", "quads"])
def draw(request):
    """Gives a frame's light, with each rasteriser in turn."""
    return lambda scene, number=1: light_frame(scene, number, "--rasteriser", request.param)


@pytest.fixture(params=["native", "gl"])
def kernels(request, monkeypatch):
    """Evaluates particles as machine code, and then as shaders."""
    monkeypatch.setenv("FULMEN_KERNELS", request.param)
