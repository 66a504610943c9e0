"""The rules of docs/picture.md on random shots. The slow, plain way is the reference."""
import pytest
from PIL import Image

from harness import light_frame, mean_of_instants, misplaced, shrunk
from random_scenes import IMAGE, seeds
from random_shots import Shot

FRAME = 10
pytestmark = pytest.mark.parametrize("seed", seeds(24))


@pytest.fixture(autouse=True)
def sprite_image(scratch_folder):
    blob = Image.radial_gradient("L").point(lambda grey: max(255 - 1.5 * grey, 0))
    blob.resize((32, 24)).save(IMAGE)


def error(picture, wanted):
    return misplaced(picture, wanted, least=0.004)


def test_frame_is_the_mean_of_its_instants(seed):
    scene = Shot(seed).scene
    assert error(light_frame(scene, FRAME), mean_of_instants(scene, FRAME)) < 0.1


def test_small_frame_is_a_large_one_shrunk(seed):
    scene = Shot(seed).scene
    large = light_frame({**scene, "size": [288, 192]}, FRAME)
    assert error(light_frame(scene, FRAME), shrunk(large, 3)) < 0.12


def test_space_has_no_preferred_scale_or_place(seed):
    moved = Shot(seed, scale=[0.001, 0.03, 70, 3000][seed % 4], offset=(40, -25, 60)).scene
    assert error(light_frame(moved, FRAME), light_frame(Shot(seed).scene, FRAME)) < 0.02


def test_holdout_hides_what_is_behind_it_and_nothing_else(seed):
    shot = Shot(seed)
    scene = {**shot.scene, "holdouts": {}}
    # A box round the camera hides everything outside it.
    if shot.camera_type == "outside":
        hood = {"shape": "cube", "size": 0.02, "position": scene["camera"]["position"]}
        assert light_frame({**scene, "holdouts": {"hood": hood}}, FRAME).max() < 0.02
    room = {"shape": "cube", "size": 300, "shades": False}
    in_room = light_frame({**scene, "holdouts": {"room": room}}, FRAME)
    assert error(in_room, light_frame(scene, FRAME)) < 0.05
