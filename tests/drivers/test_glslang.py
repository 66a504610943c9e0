"""Khronos' reference compiler takes the shaders too, so they do not lean on Mesa's leniency."""
import os
import subprocess

from harness import ROOT, STILL, fulmen, stage, write_scene

MESH = {**STILL, "mesh": "cube", "lit": True, "size": 3}
SHOT = stage({**MESH, "blend": "opaque"}, {**MESH, "blend": "over", "opacity": 0.5, "size": 5},
             {**MESH, "mesh": "plane", "blend": "over", "spin": 900, "trail": 0.2},
             {**STILL, "blend": "distort", "size": 9},
             lightning={"bolt": {"type": "ribbon", "duration": 1}}, shutter=0.5,
             holdouts={"post": {"shape": "cube", "position": [1, 0, 4]}},
             camera={"look_at": {"keys": {0: [-9, 0, 0], 0.2: [9, 0, 0]}}, "aperture": 0.1})


def test_every_shader_compiles(tmp_path):
    dumped = tmp_path / "shaders"
    dumped.mkdir()
    scenes = [*ROOT.glob("scenes/*.yaml"), write_scene(SHOT, tmp_path / "shot.json")]
    for rasteriser in "tiles", "quads":
        for scene in scenes:
            layers = "--layers=" + ("depth,motion,normal" if scene == scenes[-1] else "depth")
            fulmen("render", scene, "--size=96x64", "--frames=2,22", layers, "--quiet",
                   "--rasteriser", rasteriser, "-o", tmp_path / "f.####.exr",
                   env={**os.environ, "FULMEN_DUMP_SHADERS": str(dumped), "FULMEN_KERNELS": "gl"})
    stages = {path.name for path in ROOT.glob("shaders/*/*")
              if path.suffix in (".comp", ".vert", ".frag")}
    assert {path.name.split("-", 1)[1] for path in dumped.iterdir()} == stages
    for path in dumped.iterdir():
        result = subprocess.run(["glslangValidator", path], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
