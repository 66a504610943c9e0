"""Follows docs/tutorial-set.md with a small plate, and reads the depth pass that Blender writes."""
from pathlib import Path

import yaml

from harness import ROOT, STILL, float_layer, light_frame, mismatch
from pictures import tool
from test_docs import check_scene, examples, furnish_folder, run_commands

EXPORT_SCRIPT = "export_depth.py"


def test_the_tutorial_lights_the_bench_and_bounces_on_it():
    furnish_folder()
    for language, text in examples(ROOT / "docs/tutorial-set.md"):
        (check_scene if language == "yaml" else run_commands)(text.replace("-- 960", "-- 64"))
    assert Path("review.mp4").exists() and len(list(Path("exr").iterdir())) == 5 * 48
    scene = {**yaml.safe_load(Path("weld.yaml").read_text()), "size": [320, 180]}
    light = float_layer(scene, "light", 24)[..., :3]
    on_bench, under_bench = light[70:75, 130:180].mean(), light[105:115, 170:200].mean()
    assert on_bench > 0.05 and under_bench < on_bench / 10
    sparks = float_layer(scene, "sparks", 24)[..., 0]
    del scene["emitters"]["sparks"]["collide"]
    assert sparks[66:78].sum() > 1.5 * float_layer(scene, "sparks", 24)[66:78, :, 0].sum()


def test_blenders_depth_pass_hides_as_its_meshes_do():
    fog = {**STILL, "burst": 3000, "size": 0.3, "shape": {"type": "box", "size": [4, 4, 4]}}
    scene = {"size": [640, 360], "bloom": 0, "camera": {"file": "depth.glb"},
             "emitters": {"a": fog}}
    wanted = light_frame({**scene, "holdouts": {"set": {"shape": "depth.glb"}}})
    assert mismatch(light_frame(scene), wanted) > 0.2
    for name in "layers0001.exr", "alone0001.exr":
        found = light_frame({**scene, "depth_pass": name})
        assert mismatch(found, wanted) < 0.03


def test_blenders_depth_is_along_the_cameras_axis():
    tool("oiiotool layers0001.exr --ch ViewLayer.Depth.Z --cut 1x1+0+0 -o corner.exr")
    assert abs(float(tool("oiiotool --dumpdata corner.exr").split()[-1]) - 20) < 0.01
