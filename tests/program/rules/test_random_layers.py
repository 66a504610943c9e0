"""The layers of vectors keep the rules too, on random shots."""
import numpy as np
import pytest

from harness import float_layer, light_frame, mismatch
from random_scenes import seeds
from random_shots import Shot
from test_random_shots import FRAME, error, sprite_image  # noqa: F401

pytestmark = pytest.mark.parametrize("seed", seeds(6))


def shots(seed):
    """The same shot with a haze in it, as it is and at another scale and place."""
    for shot in Shot(seed), Shot(seed, scale=[0.001, 3000][seed % 2], offset=(40, -25, 60)):
        shot.scene["emitters"]["haze"] = {**shot.births(), "size": 3 * shot.scale,
                                          "blend": "distort"}
        del shot.scene["emitters"]["haze"]["color"]
        yield shot.scene


@pytest.mark.parametrize("name", ["motion", "normal", "distortion"])
def test_vectors_have_no_preferred_scale_or_place(seed, name):
    plain, moved = (float_layer(scene, name, FRAME) for scene in shots(seed))
    assert np.isfinite(plain).all() and np.abs(plain[..., :2]).max() > 0
    both = (plain[..., 3] > 0) & (moved[..., 3] > 0)
    assert mismatch(plain[both, :2], moved[both, :2]) < 0.05


def test_nor_has_what_a_haze_bends(seed):
    plain, moved = (light_frame(scene, FRAME) for scene in shots(seed))
    assert error(moved, plain) < 0.02
