"""Keys from smooth noise."""
import numpy as np
import pytest
from numpy.testing import assert_allclose

from harness import STILL, fulmen, light_frame, stage, write_scene
from probes import RIDER, levels, places, places_in, refusal

WIGGLE = {"wiggle": 3, "frequency": 3}


def roughness(path):
    return np.abs(np.diff(path, 2, axis=0)).mean()


def test_it_strays_smoothly_within_its_amount():
    path = places({"wiggle": [3, 1, 0], "about": [2, -1, 0], "frequency": 1.5}, "1-100")
    strayed = (path - [2, -1]) / [3, 1]
    assert np.abs(strayed).max() <= 1 and strayed.std(axis=0).min() > 0.2
    assert abs(np.corrcoef(strayed.T)[0, 1]) < 0.7 and roughness(strayed) < 0.06


def test_frequency_and_octaves_make_it_rougher():
    slow, fast, layered = (roughness(places({"wiggle": [3, 3, 0], "frequency": 1, **more}, "1-30"))
                           for more in ({}, {"frequency": 4}, {"octaves": 4}))
    assert fast > 3 * slow and layered > 2 * slow


def test_it_follows_the_seed_and_the_field_but_not_the_frame_rate():
    path = places(WIGGLE)
    assert_allclose(places(WIGGLE, "1-28x3", "--fps=30", duration=7), path, atol=1e-3)
    others = [places(WIGGLE, seed=1), places({**WIGGLE, "seed": 1}),
              places_in(stage(emitters={"other": {**RIDER, "follow": WIGGLE}}))]
    assert all(np.abs(other - path).max() > 0.5 for other in others)


def test_emitters_of_one_kind_wiggle_apart():
    scene = stage({"kind": "fly", "color": [1, 0, 0]}, {"kind": "fly", "color": [0, 1, 0]},
                  particles={"fly": {**RIDER, "follow": WIGGLE}})
    frame = light_frame(scene, 4)
    assert np.abs(frame[..., 0] - frame[..., 1]).max() > 0.5


def test_it_rides_on_keys_and_on_later_points():
    flat = {"wiggle": [1, 1, 0]}
    points = {"p": {**flat, "about": "q"}, "q": {"keys": {"0": [-4, 0], "1": [6, 0]}}}
    assert_allclose(places("p", points=points) - places("p", points={"p": flat}),
                    [[n - 4, 0] for n in range(10)], atol=0.01)
    assert "depends on itself" in refusal(stage(points={**points, "q": {**flat, "about": "p"}}))


def test_the_amount_may_be_keyed_and_the_range_is_kept():
    found = levels({"wiggle": {"keys": {"0.5": 0, "0.6": 5}}, "frequency": 9}, "1-30")
    assert_allclose(found[:6], 1, atol=0.02)
    assert found.min() == 0 and found.max() > 2


@pytest.mark.parametrize("fields", [{}, {"time_scale": 0.4}])
def test_a_loop_has_no_seam(fields):
    path = places({**WIGGLE, "frequency": 2.3}, "191-211", "--fps=200", loop=True, **fields)
    assert 0 < np.abs(np.diff(path, axis=0)).max() < 0.15


def test_it_goes_on_past_the_end_and_inside_effects():
    assert roughness(places(WIGGLE, "2001-2010")) > 0.05
    inner = write_scene(stage({**RIDER, "follow": WIGGLE}), "inner.json")
    late = places(WIGGLE, "20001-20010", duration=2001)
    assert roughness(late) > 0.05
    effects = {"dark": {"file": inner, "intensity": 0}, "late": {"file": inner, "start": -2000}}
    assert_allclose(places_in(stage(effects=effects)), late, atol=0.01)


def test_limits():
    too_fast = {**WIGGLE, "frequency": 600, "octaves": 2}
    assert "limit of 1000 times" in refusal(stage(exposure=too_fast))
    assert "limit of 20 million" in refusal(stage(exposure=WIGGLE, duration=900000))
    assert "'wiggle' is missing" in refusal(stage({**STILL, "speed": {"about": 2}}))


@pytest.mark.parametrize("form, field", [("table", "pixels"), ("sound", "band"),
                                         ("wiggle", "octaves")])
def test_help_and_the_schema_describe_each_form(form, field):
    assert field in fulmen("help", form).stdout
    assert f"{form}.{field}" in fulmen("help", field).stdout
    assert f'"#/definitions/{form}"' in fulmen("schema").stdout
