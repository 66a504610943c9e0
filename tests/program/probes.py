"""Reads a keyed value back from the pictures that it makes."""
import numpy as np

from harness import STILL, centroid, fulmen, light_frames, soft_sprite_light, stage, write_scene

RIDER = {**STILL, "lifetime": "forever", "attach": True}


def places_in(scene, frames="1-10", *arguments):
    return np.array([centroid(frame[..., 0]) for frame in light_frames(scene, frames, *arguments)])


def places(position, frames="1-10", *arguments, **fields):
    """The x and y of a position in each frame."""
    return places_in(stage({**RIDER, "follow": position}, **fields), frames, *arguments)


def levels(number, frames="1-10", *arguments, **fields):
    """A number in each frame, as the intensity of an effect."""
    write_scene(stage({**STILL, "lifetime": "forever", "size": 4}), "lamp.json")
    scene = stage(effects={"lamp": {"file": "lamp.json", "attach": True, "intensity": number}},
                  **fields)
    return light_frames(scene, frames, *arguments)[..., 0].sum(axis=(1, 2)) / soft_sprite_light(4)


def refusal(scene):
    return fulmen("check", write_scene(scene), status=2).stderr
