"""What Blender exports lands, to a fifth of a pixel, where Blender itself sees it."""
import json
from pathlib import Path

import numpy as np
import pytest

from harness import STILL, light_frames, mismatch, stage

EXPORT_SCRIPT = "export_shots.py"


def read_shot(name):
    return json.loads(Path("shots.json").read_text())[name]


def film(shot, camera, *emitters):
    scene = stage(*emitters, camera=camera,
                  **{field: shot[field] for field in ("size", "first_frame", "fps")})
    return light_frames(scene, f"{shot['first_frame']}-{shot['first_frame'] + 8}")[..., 0]


def assert_markers_land(shot, frames):
    rows, columns = np.indices(frames.shape[1:]) + 0.5
    assert len(frames) == len(shot["pixels"])
    for frame, pixels in zip(frames, shot["pixels"]):
        for x, y in pixels:
            near = frame * (np.hypot(columns - x, rows - y) < 8)
            assert near.sum() > 1, f"nothing shows at {x}, {y}"
            centre = np.array([(near * columns).sum(), (near * rows).sum()]) / near.sum()
            assert centre == pytest.approx([x, y], abs=0.2)


@pytest.mark.parametrize("camera", [
    {"file": "plain.chan", "program": "blender"},
    {"file": "plain.chan", "rotation_order": "xyz", "sensor_width": 36, "sensor_height": 24},
    {"file": "zoom.chan", "program": "blender"},
    {"file": "super35.chan", "program": "blender", "sensor_width": 24.89},
    {"file": "portrait.chan", "program": "blender"},
    {"file": "vertical.chan", "program": "blender", "fov": "file"},
    {"file": "ntsc.chan", "program": "blender"},
    *({"file": f"{name}.glb"}
      for name in ("plain", "super35", "portrait", "vertical", "flat", "late", "ntsc")),
    {"file": "plain.glb", "time_offset": "1/24"},
], ids=lambda camera: "-".join(map(str, camera.values())))
def test_cameras(camera):
    shot = read_shot(Path(camera["file"]).stem)
    dots = [{**STILL, "size": 0.2, "position": marker} for marker in shot["markers"]]
    assert_markers_land(shot, film(shot, camera, *dots))


MESHES = ["default.fbx", "z-up.fbx", "x-down.fbx", "metres.fbx", "separate.gltf", "y-up.stl"]


def film_mesh(name, **fields):
    return film(read_shot("plain"), {"file": "plain.glb"},
                {**STILL, "blend": "opaque", "mesh": name, **fields})


@pytest.mark.parametrize("mesh", [*MESHES, "default.obj", "y-up.ply"])
def test_meshes(mesh):
    assert_markers_land(read_shot("plain"), film_mesh(mesh))


# Not PLY, into which Blender writes the mirrored cube inside out.
@pytest.mark.parametrize("mesh", MESHES)
def test_faces_are_turned_the_same_way_in_each_format(mesh):
    assert mismatch(film_mesh(mesh, lit=True), film_mesh("default.obj", lit=True)) < 0.02
