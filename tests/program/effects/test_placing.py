"""Every sort of element obeys the fields of the effect that holds it."""
import json

import numpy as np
import pytest
from PIL import Image

from harness import (SIDE, STILL, fulmen, light_frame, light_frames, mismatch, render, stage,
                     write_scene)
from samples import SAMPLES, SPRAY, STRIKE, effect, placed, turned

FRAME = 6
each_sample = pytest.mark.parametrize("scene", SAMPLES.values(), ids=SAMPLES)
OUTER = {"position": [3, -20, 7], "rotation": [25, -70, 130], "scale": 3.5}
INNER = {"position": [-1, 2, 0.5], "rotation": [100, 20, -40], "scale": 0.1}


def moved(point, *placements):
    for placement in placements:
        point = turned(placement["rotation"], point) * placement["scale"] + placement["position"]
    return point


@each_sample
def test_nested_effects_seen_by_a_camera_placed_alike_look_as_they_did(scene):
    eye, aim, above = (moved(point, INNER, OUTER) for point in ([0, 0, 10], [0, 0, 0], [0, 1, 0]))
    camera = {"position": list(eye), "look_at": list(aim), "up": list(above - aim), "fov": 90}
    inner = placed(scene, **INNER, start=0.4, time_scale=2)
    shot = {**placed(inner, **OUTER, start=-0.5, time_scale=0.5), "camera": camera}
    wanted = light_frame(scene, FRAME)
    assert wanted.sum() > 10
    assert mismatch(light_frame(shot, FRAME + 3), wanted) < 0.01


@each_sample
def test_seed_and_hue(scene):
    wanted = light_frame(scene, FRAME, "--seed=7")[..., [2, 0, 1, 3]]
    shot = placed(placed(scene, seed=7, hue=200), hue=-80)
    assert mismatch(light_frame(shot, FRAME), wanted) < 0.002


def test_hue_turns_pictures():
    Image.fromarray(np.uint8([[[255, 0, 0], [40, 200, 0]]] * 2)).save("leaf.png")
    scene = stage({**STILL, "image": "leaf.png", "size": 4},
                  {**STILL, "beam": {"from": [-8, 5, 0], "to": [8, 5, 0], "image": "leaf.png"}})
    lower = effect(scene, position=[0, -7, 0])
    shot = stage(effects={"plain": lower, "turned": effect(scene, hue=120)})
    wanted = light_frame(scene)[..., [2, 0, 1, 3]] + light_frame(stage(effects={"plain": lower}))
    assert mismatch(light_frame(shot), wanted) < 0.002


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "flash"])
def test_intensity_multiplies_light_and_not_coverage(name):
    shot = placed(placed(SAMPLES[name], intensity=6), intensity={"keys": {0: 0, 1: 1}})
    wanted = light_frame(SAMPLES[name], FRAME) * [3, 3, 3, 1]
    assert mismatch(light_frame(shot, FRAME), wanted) < 0.002


def test_a_placed_bolt_lights_the_particles_of_its_holder():
    scene = SAMPLES["flash"]
    bolt = effect(stage(lightning=scene["lightning"]), intensity=2)
    shot = {**scene, "lightning": {}, "effects": {"e": bolt}}
    wanted = 2 * light_frame(scene, FRAME)[..., :3]
    assert mismatch(light_frame(shot, FRAME)[..., :3], wanted) < 0.002


def test_duration_ends_births_and_what_is_alive_lives_on():
    child = {**SPRAY, "parent": "a", "rate": 0, "burst": 2}
    storm = {**STRIKE, "start": 0, "rate": 8}
    endless = stage(SPRAY, child, lightning={"storm": storm})
    ended = stage({**SPRAY, "duration": 0.33}, child, lightning={"storm": {**storm, "end": 0.33}})
    frames = light_frames(placed(placed(endless), duration=0.33), "3,6,12")
    for frame, wanted in zip(frames, light_frames(ended, "3,6,12")):
        assert wanted.sum() > 1 and mismatch(frame, wanted) < 0.002


@pytest.mark.parametrize("order, seen", [(0, [1, 0, 0]), (-3, [0, 0, 1]), (-2, [1, 0, 0])])
def test_order_is_added_to_that_of_each_element(order, seen):
    card = {**STILL, "sprite": "square", "size": 4, "blend": "over"}
    near = stage({**card, "color": "red", "position": [0, 0, 2], "order": 1})
    shot = stage({**card, "color": "blue"},
                 effects={"e": effect(placed(near, order=1), order=order)})
    assert light_frame(shot)[SIDE // 2, SIDE // 2, :3] == pytest.approx(seen, abs=1e-3)


def test_layers_add_up():
    inner = stage(SPRAY, {**SPRAY, "blend": "over", "size": 2}, lightning={"hit": STRIKE})
    shot = stage(SPRAY, effects={"left": effect(inner, position=[-2, 0, 0], copies=2),
                                 "right": effect(placed(inner), hue=90)})
    render(shot, f"--frames={FRAME}", "--layers=all,left,right.e", "--depth=32",
           "-o", "{layer}.raw")

    def light(*names):
        return sum(np.fromfile(f"{name}.raw", np.float32).reshape(SIDE, SIDE, 4)[..., :3]
                   for name in names)

    for name in "left", "right.e":
        assert min(light(f"{name}.{part}").sum() for part in ("a", "b", "hit")) > 1
        assert mismatch(light(f"{name}.a", f"{name}.b", f"{name}.hit"), light(name)) < 1e-4
    assert mismatch(light("a", "left", "right.e"), light_frame(shot, FRAME)[..., :3]) < 1e-4


def strokes(scene):
    lines = fulmen("render", write_scene(scene), "--json", "--size=16x16", "-o", "#.png").stdout
    return sorted((event for event in map(json.loads, lines.splitlines())
                   if event["event"] == "stroke"), key=lambda event: event["time"])


@pytest.mark.parametrize("clock, outside", [
    ({"start": 0.5, "time_scale": 0.5}, lambda time: 0.5 + 2 * time),
    ({"time": {"keys": {0: 1.5, 3: 0}}}, lambda time: 3 - 2 * time)], ids=["slowed", "reversed"])
def test_strokes_are_told_in_the_time_and_space_of_the_frame(clock, outside):
    scene = stage(lightning={"hit": STRIKE}, duration=3)
    wanted = sorted(outside(stroke["time"]) for stroke in strokes(scene))
    told = strokes(placed(placed(scene, **INNER), **OUTER, **clock))
    assert len(told) == 3 and [stroke["time"] for stroke in told] == pytest.approx(wanted)
    for stroke in told:
        assert (stroke["bolt"], stroke["frame"]) == ("e.e.hit", 1 + round(stroke["time"] * 10))
        assert stroke["position"] == pytest.approx(moved(STRIKE["to"], INNER, OUTER), abs=1e-4)


def test_the_thunderstorm_strikes_the_ground():
    told = strokes(stage(effects={"s": "thunderstorm"}))
    assert told and [stroke["position"][1] for stroke in told] == pytest.approx([0] * len(told),
                                                                                abs=1e-4)


def test_a_flash_of_many_strokes_begins_one_copy_as_the_help_says():
    scene = stage(lightning={"hit": {**STRIKE, "intensity": 0}},
                  effects={"e": effect(stage(STILL), parent="hit")})
    one = light_frame(stage({**STILL, "position": STRIKE["to"]}))
    assert mismatch(light_frame(scene, 10)[..., :3], one[..., :3]) < 0.01
    assert "once for each flash" in " ".join(fulmen("help", "trigger").stdout.split())
