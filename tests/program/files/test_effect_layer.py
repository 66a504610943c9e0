"""The layer `effect`: the whole picture without any backdrop."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import STILL, light_frame, read_png, render, stage

SMOKE = {**STILL, "size": 6, "blend": "over", "intensity": 3}
SCENE = stage(SMOKE, size=[48, 48], bloom={"strength": 0.5})


def layer_files(scene, layers):
    render(scene, "--frames=1", "--layers", layers, "--depth=32", "-o", layers + "/{layer}.raw")
    return {path.stem: np.fromfile(path, np.float32).reshape(48, 48, 4)
            for path in Path(layers).iterdir()}


@pytest.mark.parametrize("backdrop", [{"plate": "plate.png"}, {"background": "blue"}])
def test_it_is_the_picture_of_the_scene_with_no_backdrop(backdrop):
    Image.new("RGB", (48, 48), "teal").save("plate.png")
    render({**SCENE, **backdrop}, "--frames=1", "--layers=effect", "-o", "review.mp4",
           "-o", "{layer}.png")
    render(SCENE, "--frames=1", "-o", "clean.png")
    assert (read_png("effect.png") == read_png("clean.png")).all()
    assert read_png("full.png")[..., 3].min() == 1 > read_png("effect.png")[..., 3].min()
    assert Path("review.mp4").stat().st_size > 0


def test_all_leaves_it_out_and_adds_up_to_it():
    scene = {**SCENE, "background": "blue"}
    parts = layer_files(scene, "all")
    assert set(parts) == {"full", "a", "glow", "depth"}
    effect = layer_files(scene, "all,effect")["effect"]
    assert (effect == light_frame(SCENE)).all()
    np.testing.assert_allclose(effect, parts["a"] + parts["glow"], atol=1e-4)


def test_an_emitter_of_that_name_keeps_it():
    scene = {**SCENE, "emitters": {"effect": SMOKE}}
    parts = layer_files(scene, "all")
    assert (layer_files(scene, "effect")["effect"] == parts["effect"]).all()
    assert parts["glow"].any()
    np.testing.assert_allclose(parts["full"], parts["effect"] + parts["glow"], atol=1e-4)
