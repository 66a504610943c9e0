import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def exports(request, tmp_path_factory):
    """The folder in which Blender has run the module's EXPORT_SCRIPT."""
    folder = tmp_path_factory.mktemp("exports")
    subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1",
                    "--python", Path(__file__).with_name(request.module.EXPORT_SCRIPT)],
                   cwd=folder, check=True, timeout=300)
    return folder


@pytest.fixture(autouse=True)
def beside_the_exports(exports, monkeypatch):
    monkeypatch.chdir(exports)
