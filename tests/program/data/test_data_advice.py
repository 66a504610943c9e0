"""What fulmen says about data that would not do what its user meant."""
from pathlib import Path

import pytest

from harness import STILL, centroid, fulmen, light_frame, stage, write_scene
from probes import refusal

WIGGLE = {"wiggle": 0.5}
TRACK = {"file": "track.csv", "columns": ["x", "y"]}


def warnings(scene):
    return fulmen("check", write_scene(scene)).stderr


@pytest.mark.parametrize("fields, name, advice", [
    ({"intensity": WIGGLE}, "intensity", "`lifetime: forever`"),
    ({"position": WIGGLE}, "position", "`attach: true`"),
    ({"speed": WIGGLE, "lifetime": "forever", "attach": True}, "speed", "it, keep emitting"),
    ({"shape": {"type": "disc", "radius": WIGGLE}}, "shape.radius", "`rate`"),
    ({"size": WIGGLE, "every": 0.1, "repeats": 1}, "size", "`lifetime: forever`"),
])
def test_data_on_a_single_burst_gets_a_warning(fields, name, advice):
    said = warnings(stage({**STILL, **fields}))
    assert f"warning: '{name}' is read at birth" in said and advice in said


@pytest.mark.parametrize("fields", [
    {"intensity": {"keys": {0: 1, 1: 2}}},
    {"intensity": WIGGLE, "lifetime": "forever"},
    {"follow": WIGGLE, "attach": True},
    {"beam": {"to": WIGGLE}},
    {"forces": {"f": {"type": "attractor", "position": WIGGLE}}},
    {"size": WIGGLE, "rate": 5},
    {"size": WIGGLE, "every": 0.1},
    {"size": WIGGLE, "duration": 0.1, "loop": True},
    {"size": WIGGLE, "shape": "box", "sweep": 1},
])
def test_data_that_is_followed_gets_none(fields):
    assert warnings(stage({**STILL, **fields})) == ""


@pytest.mark.parametrize("header, settings, warns", [
    ("X (px),Y (px)", {}, True), ("x,y\npixels,pixels", {}, True), ("x (m),y (m)", {}, False),
    ("X (px),Y (px)", {"pixels": "top_left"}, False), ("X (px),Y (px)", {"scale": 0.01}, False)])
def test_pixels_that_are_read_as_units_get_a_warning(header, settings, warns):
    Path("track.csv").write_text(f"{header}\n150,50\n150,60\n")
    said = warnings(stage(points={"p": {**TRACK, **settings}}))
    assert ("add `pixels: top_left`" in said) == warns


def test_the_advice_for_a_track_in_a_placed_scene_works():
    Path("track.csv").write_text("x,y\n150,50\n")
    track = {**TRACK, "pixels": "top_left"}
    inner = write_scene(stage({**STILL, "follow": "wand"}, points={"wand": track}), "inner.json")

    def placed(**fields):
        return stage(points={"w": track}, effects={"e": {"file": inner, **fields}})

    assert "as its `position`, with `attach: true`" in refusal(placed())
    said = refusal(placed(set={"points.wand": "w"}))
    assert "point 'wand' must be" in said and "make this one [0, 0, 0]" in said
    advised = placed(set={"points.wand": [0, 0, 0]}, position="w", attach=True)
    assert centroid(light_frame(advised)[..., 0]) == pytest.approx([5, 5], abs=0.05)


@pytest.mark.parametrize("scene, advice", [
    (stage({**STILL, "beam": {"to": [1, 0], "width": 2}}), "the emitter's `size`"),
    (stage({**STILL, "ribbon": {"length": 1}}), "did you mean 'trail'"),
    (stage(camera={"shake": 1}), "`position: {wiggle:"),
    (stage(camera={"wiggle": 1}), "`position: {wiggle:"),
    (stage({**STILL, "shape": "box", "sweep": {"direction": "left"}}), "left is [-1, 0, 0]"),
    (stage({**STILL, "shape": "logo"}, paths={"logo": {"points": [[0, 0], [1, 1]]}}),
     "{type: path, along: logo}"),
    (stage({**STILL, "flare": {"intensity": {"keys": {0: 1}}}}), "the emitter's `intensity`"),
    (stage({**STILL, "flare": {"intensity": {"file": "a.wav", "max": 1}}}),
     "the emitter's `intensity`"),
    (stage({**STILL, "flare": WIGGLE}), "the emitter's `intensity`"),
    (stage({"burst": "all"}), "needs a `shape` of points"),
])
def test_a_guess_leads_to_the_right_field(scene, advice):
    assert advice in refusal(scene)


def test_burst_all_is_one_particle_for_each_point():
    Path("cloud.csv").write_text("x,y,z\n-3,0,0\n0,2,0\n4,0,0\n")
    cloud = {**STILL, "shape": {"type": "points", "file": "cloud.csv"}}
    counted = light_frame(stage({**cloud, "burst": 3}))
    assert counted.any() and (light_frame(stage({**cloud, "burst": "all"})) == counted).all()
