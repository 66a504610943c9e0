"""What must hold for any scene."""
import numpy as np
import pytest
from PIL import Image

from harness import light_frame, light_frames, mismatch, render
from random_scenes import IMAGE, random_scene, seeds


def layer(name, like):
    return np.fromfile(f"{name}.raw", np.float32).reshape(like.shape)[..., :3]


@pytest.mark.parametrize("seed", seeds(5))
def test_random_scene(seed):
    noise = np.random.default_rng(0).integers(256, size=(9, 14, 4), dtype=np.uint8)
    Image.fromarray(noise).save(IMAGE)
    scene = random_scene(seed)
    sequence = light_frames(scene, "1-12", "--rasteriser=tiles", "--threads=1")
    assert np.isfinite(sequence).all() and sequence.min() >= 0 and sequence[..., 3].max() < 1.0001
    for number in (5, 12):
        alone = light_frame(scene, number, "--rasteriser=tiles")
        assert np.array_equal(alone, sequence[number - 1])

    picture = sequence[7]
    assert mismatch(light_frame(scene, 8, "--rasteriser=quads"), picture) < 1e-3

    render(scene, "--frames=8", "--layers=all", "--depth=32", "-o", "{layer}.raw")
    layers = [layer(name, picture) for name in [*scene["emitters"], *scene["lightning"], "glow"]]
    assert mismatch(sum(layers), picture[..., :3]) < 1e-3
