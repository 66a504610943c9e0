"""Gas among the scene's other features, its checkpoints, and its mistakes."""
import json
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from gltf_files import puppet, save_gltf
from harness import FULMEN, fulmen, light_frame, light_frames, mismatch, render, stage, write_scene

VENT = {"position": [0, -5, 0], "shape": {"type": "sphere", "radius": 1.5}}
PLUME = {"size": [12, 18, 12], "cells": 32, "sources": {"vent": {**VENT, "fuel": 1}}}
CAMERA = {"projection": "orthographic", "height": 20, "position": [0, 0, 30]}
WALL = {"burst": 1, "speed": 0, "lifetime": 9, "position": [0, 0, -40], "size": 50,
        "sprite": "square"}
PIXELS = 64
STILL_AIR = {"buoyancy": 0, "turbulence": 0, "vorticity": 0}


def shot(gas=PLUME, **fields):
    return stage(**{"size": [PIXELS, PIXELS], "camera": CAMERA, "duration": 2,
                    **({"gas": {"g": gas}} if gas else {}), **fields})


def placed(inner=None, outer=None, **fields):
    file = write_scene(inner or shot(), "inner.json")
    return shot(None, effects={"e": {"file": file, **fields}}, **outer or {})


def cover_at(frame, x, y):
    return frame[int((10 - y) / 20 * PIXELS), int((10 + x) / 20 * PIXELS), 3]


def checkpoints(folder):
    return sorted(Path(folder).rglob("*.gas"))


def test_a_frame_is_the_same_alone_and_at_any_rate():
    sequence = light_frames(shot(), "1-12", "--threads=3")
    assert sequence[0, ..., :3].sum() > 10, "what begins at time 0 is in the first frame"
    assert (light_frame(shot(), 12, "--threads=1") == sequence[11]).all()
    assert mismatch(light_frame(shot(), 78, "--fps=70"), sequence[11]) < 1e-4


def test_slow_motion_moves_evenly_across_steps():
    frames = light_frames(shot({**PLUME, "cells": 64}, time_scale=0.05), "200-218")
    light = frames[..., 0].sum(axis=(1, 2))
    trend = np.polyval(np.polyfit(range(len(light)), light, 1), range(len(light)))
    assert np.abs(light / trend - 1).max() < 0.02, "the fire's light beats with the steps"
    changes = [mismatch(*pair) for pair in zip(frames, frames[1:])]
    assert 0 < max(changes) < 2 * min(changes)


def test_a_thin_jet_reaches_nearly_as_far_as_with_short_steps():
    nozzle = {"position": [-7, 0, 0], "shape": {"type": "sphere", "radius": 0.4},
              "velocity": [45, 0, 0]}
    jet = {**STILL_AIR, "size": [26, 8, 8], "cells": 96, "sources": {"nozzle": nozzle}}

    def reach(**fields):
        return np.count_nonzero(light_frame(shot({**jet, **fields}), 5)[..., 3].max(axis=0) > 0.1)
    assert 20 < reach(step=1 / 192) < 1.2 * reach()


def test_checkpoints_go_where_they_are_told_and_change_nothing(monkeypatch):
    scene = shot({**PLUME, "cells": 48})
    wanted = light_frame(scene, 12)
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("home"))
    monkeypatch.setenv("MESA_SHADER_CACHE_DIR", os.environ.get("MESA_SHADER_CACHE_DIR",
                                                               str(Path.home() / ".cache")))
    monkeypatch.delenv("FULMEN_GAS_CACHE")
    light_frame(scene, 12, "--gas-cache=off")
    assert not checkpoints(".")
    assert (light_frame(scene, 12) == wanted).all()
    assert len(checkpoints("home/fulmen/gas")) == 2
    assert (light_frame(scene, 12) == wanted).all()
    monkeypatch.setenv("FULMEN_GAS_CACHE", "farm")
    light_frame(scene, 12)
    light_frame(scene, 12, "--gas-cache=mine", "--gas-cache-size=1")
    assert len(checkpoints("farm")) == 2
    assert sum(file.stat().st_size for file in checkpoints("mine")) <= 1e6


def test_shards_share_a_folder_at_once():
    scene = shot({**PLUME, "cells": 48})
    render(scene, "--frames=11-13", "-o", "alone/#.png")
    shards = [subprocess.Popen([FULMEN, "render", "scene.json", "-q", "--frames=11-13",
                                f"--shard={i}/3",
                                "--gas-cache=farm", "-o", "shared/#.png"]) for i in (1, 2, 3)]
    assert [shard.wait() for shard in shards] == [0, 0, 0]
    for file in Path("alone").iterdir():
        assert file.read_bytes() == (Path("shared") / file.name).read_bytes()
    assert sorted(Path("farm").iterdir()) == checkpoints("farm")


def test_a_cache_that_cannot_be_written_only_warns():
    Path("taken").write_text("")
    result = render(shot({**PLUME, "cells": 48}), "--frames=12", "--gas-cache=taken/gas", "-o",
                    "a.png")
    assert result.stderr.count("without checkpoints") == 1


def test_a_long_simulation_reports_and_stops_with_no_frame():
    command = [FULMEN, "render", write_scene(shot(duration=9000)), "--json", "--frames=90000", "-o",
               "a.png"]
    with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        events = map(json.loads, process.stdout)
        event = next(event for event in events if event["event"] == "simulating")
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
    assert event["gas"] == "g" and 0 < event["done"] < event["total"]
    assert not Path("a.png").exists()


def test_a_placed_gas_obeys_its_effect():
    wanted = light_frame(shot(), 11)
    assert mismatch(light_frame(placed(start=0.5, time_scale=2), 11), wanted) < 1e-3
    backwards = light_frames(placed(start=1.5, time_scale=-1), "1-6")
    assert mismatch(backwards[5], wanted) < 1e-3
    far = {"camera": {**CAMERA, "height": 60, "position": [100, 0, 90], "look_at": [100, 0, 0]}}
    assert mismatch(light_frame(placed(outer=far, scale=3, position=[100, 0, 0]), 11),
                    wanted) < 0.02


@pytest.mark.parametrize("seed", range(3))
def test_warm_smoke_rises_in_a_column_and_spreads_under_a_lid(seed):
    def width(**fields):
        frame = light_frame(shot({**PLUME, "sources": {"vent": VENT}}, seed=seed, **fields), 31)
        return np.ptp(np.nonzero(frame[32:40, :, 3].max(axis=0) > 0.05))
    assert width(holdouts={"lid": {"shape": "cube", "size": [7, 1, 7]}}) > 1.3 * width()


def test_a_placed_gas_meets_the_outer_set():
    lid = {"lid": {"shape": "cube", "position": [0, -1, 0], "size": [6, 1, 6]}}
    wanted = light_frame(shot(holdouts=lid), 11)
    assert mismatch(wanted, light_frame(shot(), 11)) > 0.3
    outer = {"holdouts": {"lid": {"shape": "cube", "position": [50, -2, 0], "size": [12, 2, 12]}},
             "camera": {**CAMERA, "height": 40, "position": [50, 0, 60], "look_at": [50, 0, 0]}}
    assert mismatch(light_frame(placed(outer=outer, scale=2, position=[50, 0, 0]), 11),
                    wanted) < 0.02


@pytest.mark.parametrize("loop", [False, True])
def test_an_effects_duration_puts_the_fire_out(loop):
    steady = {**PLUME, "cells": 20, "sources": {"vent": {**VENT, "fuel": 1, "noise": 0}}}
    scene = placed(shot(steady, loop=loop, duration=1), duration=1.5)
    frames = light_frames(scene, "14,31")
    burning, out = (frames[..., 0] - frames[..., 2]).max(axis=(1, 2))  # smoke is grey
    assert burning > 0.2 and out < 0.02 and frames[1, ..., 3].max() > 0.2


@pytest.mark.parametrize("inside", [False, True])
def test_a_loop_has_no_seam(inside):
    scene = shot({**PLUME, "cells": 24}, loop=True, duration=1.5, fps=24)
    frames = light_frames(placed(scene, {"fps": 24}) if inside else scene, "33-39")
    assert (light_frame(scene, 1) == light_frame(scene, 37)).all()
    changes = [mismatch(*pair) for pair in zip(frames, frames[1:])]
    assert 0 < max(changes) < 1.7 * min(changes)


def test_a_fast_source_leaves_an_unbroken_trail():
    comet = {"position": {"keys": {0: [-5, 0, 0], 0.1: [5, 0, 0]}}, "inherit_velocity": 0,
             "noise": 0, "smoke": 3}
    frame = light_frame(shot({**PLUME, **STILL_AIR, "size": 20, "sources": {"comet": comet}}), 3)
    assert min(cover_at(frame, x, 0) for x in np.linspace(-4.5, 4.5, 20)) > 0.5
    assert cover_at(frame, 0, 3) == 0


def trail_scene(**fields):
    shell = {"burst": 1, "position": [-5, -4, 0], "direction": [1, 2, 0], "spread": 0,
             "speed": 5 ** 0.5 * 10,
             "gravity": [0, -40, 0], "lifetime": 0.8, "size": 0}
    source = {"emitter": "shell", "radius": 0.8, "inherit_velocity": 0, "noise": 0, "smoke": 3}
    return shot({**PLUME, **STILL_AIR, "size": 20, "sources": {"trail": source}},
                emitters={"shell": shell}, **fields)


def test_particles_leave_gas_along_their_paths(kernels):
    frames = light_frames(trail_scene(), "1-11")
    for age in np.linspace(0.05, 0.75, 15):
        assert cover_at(frames[10], -5 + 10 * age, -4 + 20 * age - 20 * age ** 2) > 0.5
    assert cover_at(frames[10], 0, -3) == 0 and cover_at(frames[3], 2, 0.2) == 0
    assert (light_frame(trail_scene(), 11) == frames[10]).all()
    assert mismatch(light_frame(trail_scene(time=1)), frames[10]) < 0.02
    assert mismatch(light_frame(placed(trail_scene(), time_scale=0.5), 21), frames[10]) < 0.02


def test_an_animated_mesh_gives_gas_where_it_is():
    save_gltf(*puppet(), name="puppet")
    source = {"shape": {"type": "mesh", "file": "puppet.glb"}, "noise": 0, "smoke": 50,
              "inherit_velocity": 0}
    gas = {**PLUME, **STILL_AIR, "size": 30, "cells": 64, "fade": 1000, "sources": {"a": source}}
    for frame in 2, 9:
        cover = light_frame(shot(gas), frame)[..., 3] > 0.5
        solid = light_frame(shot(None, holdouts={"a": {"shape": "puppet.glb"}},
                                 emitters={"b": WALL}), frame)[..., 0] < 0.5
        assert solid.any() and cover[solid].mean() > 0.95 and cover.sum() < 5 * solid.sum()


@pytest.mark.parametrize("gas, words", [
    ({**PLUME, "size": 9, "cells": 300}, "up to `cells: 256`"),
    ({**PLUME, "position": {"keys": {0: [0, 0, 0], 1: [1, 0, 0]}}}, "move the source"),
    ({**PLUME, "sources": {"a": {"temperature": 1}}}, "heat"),
    ({**PLUME, "cells": 9000}, "512"),
    ({**PLUME, "start": -1e6}, "steps from its `start`"),
    ({"size": 4}, "sources"),
    ({"sources": PLUME["sources"]}, "size"),
    ({**PLUME, "size": [4, 0, 4]}, "size"),
    ({**PLUME, "sources": {"a": {"emitter": "spraks"}}}, "did you mean 'sparks'"),
    ({**PLUME, "sources": {"a": {"emitter": "sparks"}}}, "the limit for a source of gas"),
    ({**PLUME, "sources": {"a": {"radius": 1}}}, "with an `emitter`"),
    ({**PLUME, "sources": {"a": {"shape": {"type": "sphere", "radius": {"min": 1, "max": 2}}}}},
     "random"),
])
def test_mistakes_are_named(gas, words):
    scene = shot(gas, emitters={"sparks": {"burst": 200000}})
    assert words in fulmen("check", write_scene(scene), status=2).stderr


@pytest.mark.parametrize("scene, words", [
    (shot({**PLUME, "position": [40, 0, 0]}), "outside the box"),
    (shot({**PLUME, "position": [6.5, 0, 0]}), "thins out at once"),
    (shot({**PLUME, "start": 5}), "after the shot ends"),
    (shot({**PLUME, "sources": {"a": {"start": -3, "duration": 1}}}), "is over before"),
    (shot(holdouts={"a": {"shape": "cube", "size": 14}}), "inside the holdout 'a'"),
    (shot(holdouts={"a": {"shape": "sphere", "size": 14}}), "inside the holdout 'a'"),
])
def test_gas_that_cannot_show_is_warned_of(scene, words):
    assert words in fulmen("check", write_scene(scene)).stderr
    assert not fulmen("check", write_scene(shot())).stderr


def test_a_room_round_a_gas_is_no_mistake():
    room = {"shape": "cube", "size": 300, "shades": False}
    assert not fulmen("check", write_scene(shot(holdouts={"room": room}))).stderr


def test_a_gas_is_an_element():
    assert json.loads(fulmen("check", write_scene(placed()), "--json").stdout)["gas"] == ["e.g"]
    assert "an emitter is named 'g' too" in fulmen("check", write_scene(shot(emitters={"g": {}})),
                                                   status=2).stderr


POOL = {"position": [0, -9, 0], "shape": {"type": "disc", "radius": 2.5}, "fuel": 1}
BALL = {"position": [0, -5, 0], "size": 4}


@pytest.mark.parametrize("source, holdout", [
    (POOL, None),
    *[({**POOL, "position": [0, y, 0]},
       {"shape": "plane", "position": [0, y, 0], "rotation": [-90, 0, 0], "size": 50})
      for y in (-6, -6.1, -6.2)],
    ({"position": BALL["position"], "shape": {"type": "mesh", "file": "sphere", "size": 4},
      "fuel": 1}, {"shape": "sphere", **BALL})])
def test_a_source_on_a_surface_burns_about_as_it_does_in_the_open(source, holdout):
    gas = {**PLUME, "cells": 64, "sources": {"a": source}}
    in_the_open = {**gas, "sources": {"a": {**source, "position": [0, -5, 0]}}}
    on_surface = shot(gas, holdouts={"a": holdout}) if holdout else shot({**gas, "floor": True})
    wanted, seen = (light_frames(scene, "12-30x6")[..., 0].sum()
                    for scene in (shot(in_the_open), on_surface))
    assert 0.5 * wanted < seen < 2 * wanted
