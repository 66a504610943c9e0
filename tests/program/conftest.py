import pytest

from harness import light_frame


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
