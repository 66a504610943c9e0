"""What must hold for any scene that is placed."""
import numpy as np
import pytest
from PIL import Image

from harness import light_frame, light_frames, mismatch
from random_scenes import IMAGE, Dice, random_scene, seeds
from samples import placed


@pytest.mark.parametrize("seed", seeds(4))
def test_random_effect(seed):
    Image.radial_gradient("L").resize((14, 9)).save(IMAGE)
    scene = random_scene(seed)
    own = {**scene, "camera": {"fov": 70}} if scene.get("loop") else scene
    assert mismatch(light_frame(placed(own), 8), light_frame(own, 8)) < 1e-3

    dice = Dice(seed)
    fields = dice.some(0.5, position=dice.triple(-3, 3), rotation=dice.triple(-180, 180),
                       scale=dice.scalar(0.3, 2), start={"min": -1, "max": 0.3}, duration=0.7,
                       intensity=dice.scalar(0, 3), hue=100, copies=3, attach=True)
    fields |= dice.choice([{}, {"time_scale": dice.number(-1, 2)()},
                           {"time": dice.keyed(dice.number(0, 1.5))}])
    shot = {**placed(scene, **fields), **dice.some(0.3, loop=True)}
    sequence = light_frames(shot, "1-12", "--threads=1")
    assert np.isfinite(sequence).all() and sequence.min() >= 0 and sequence[..., 3].max() < 1.0001
    for number in 5, 12:
        assert np.array_equal(light_frame(shot, number), sequence[number - 1])
