"""Particles meet the holdouts: against formulas, against `floor`, and in hard cases."""
import numpy as np
import pytest
from pytest import approx

from gltf_files import puppet, save_gltf
from harness import (STILL, centroid, fulmen, light_frame, light_frames, mean_of_instants,
                     misplaced, mismatch, soft_sprite_light, stage, world_grid, write_scene)
from probes import places_in, refusal
from test_memory import measures_memory, peak_megabytes

X, Y = world_grid()
FLAT = {"projection": "orthographic", "height": 20, "position": [0, 0, 30]}
GROUND = {"shape": "plane", "rotation": [-90, 0, 0], "size": 200}
DROP = {**STILL, "size": 0.4, "position": [0, 5, 0], "gravity": [0, -10, 0]}
BALL = {**DROP, "direction": [1, 0, 0], "spread": 0, "speed": 3}
DART = {**BALL, "gravity": [0, 0, 0], "position": [-5, 0, 0]}
SPRAY = {"rate": 400, "lifetime": 2, "size": 0.2, "position": [0, 3, 0], "gravity": [0, -10, 0],
         "speed": {"min": 1, "max": 6}}
POINT = {"radius": 0}
STIRRINGS = [{"turbulence": 3}, {"orbit": {"speed": 200, "axis": [1, 2, 3]}},
             {"polynomial": [1, 1, 1]}, {"forces": {"a": {"type": "attractor", "strength": 30}}},
             {"forces": {"a": {"type": "curl", "strength": 4}}},
             {"attach": True, "follow": {"keys": {0: [0, 0, 0], 2: [2, 1, 0]}},
              "rotation": {"keys": {0: 0, 2: 90}}}]


def shot(*emitters, **holdouts):
    return stage(*emitters, camera=FLAT, duration=4, holdouts=holdouts or {"ground": GROUND})


def wall(x, **fields):
    """It is seen edge on, so it hides nothing."""
    return {"shape": "plane", "rotation": [0, 90, 0], "size": 100, "position": x, **fields}


def moving(start, end, seconds=1):
    return {"keys": {0: start, seconds: end}}


def track(scene, frames):
    return places_in(scene, frames)


def place(scene, seconds):
    return track(scene, round(10 * seconds) + 1)[0]


def test_a_ball_bounces_as_the_formula_says():
    scene = shot({**BALL, "collide": {"bounce": 0.6, "friction": 0.25}})
    falls = np.sqrt(2 * 4.8 / 10)
    after = 1.5 - falls
    assert place(scene, 1.5) == approx(
        [3 * falls + 2.25 * after, 0.2 + 6 * falls * after - 5 * after ** 2], abs=0.005)


@pytest.mark.parametrize("fields", [{}, {"drag": 0.7, "wind": [-1, 0, 0]}, {"ease": "out_quad"},
                                    {"reverse": True},
                                    {"forces": {"a": {"type": "attractor", "strength": 3}}}])
@pytest.mark.parametrize("bounce", [0, 0.5])
def test_a_plane_acts_as_a_floor_does(fields, bounce):
    ball, numbers = {**BALL, "lifetime": 4, "speed": 2, **fields}, {"bounce": bounce}
    # On a floor, the least push keeps a particle sliding.
    numbers["friction"] = 0 if {"wind", "forces"} & set(fields) else 0.2
    on_floor = shot({**ball, "floor": {"position": [0, 0.2, 0], **numbers}})
    assert track(shot({**ball, "collide": numbers}), "2-38x4") == approx(
        track(on_floor, "2-38x4"), abs=0.08 if "forces" in fields else 0.02)


@pytest.mark.parametrize("fields", STIRRINGS)
def test_paths_are_unchanged_until_they_meet_something(fields):
    spray = {**SPRAY, "rate": 30, "size": 1, "gravity": [0, -1, 0], "speed": 1, **fields}
    far = {**GROUND, "position": [0, -90, 0]}
    assert mismatch(light_frame(shot({**spray, "collide": True}, far=far), 14),
                    light_frame(shot(spray, far=far), 14)) < 0.02


def share_kept(spray, room):
    """Each particle leaves a mark in front of where it is after a second."""
    marks = {**STILL, "parent": "a", "position": [0, 0, 15], "size": 0.5}
    spray = {"burst": 300, "lifetime": 1, "intensity": 0, **spray}
    red = light_frame(shot(spray, marks, room=room), 12)[..., 0]
    return red[np.hypot(X, Y) < 3].sum() / 300 / soft_sprite_light(0.5)


@pytest.mark.parametrize("fields", [{"speed": 1e5}, {"speed": 300, "drag": 5}, *STIRRINGS])
@pytest.mark.parametrize("shape", ["cube", "sphere"])
def test_nothing_leaves_a_closed_room(fields, shape):
    spray = {"size": 0.3, "speed": 40, "gravity": [0, -30, 0], **fields,
             "collide": {"bounce": {"min": 0, "max": 1}, "friction": {"min": 0, "max": 0.3},
                         "radius": {"pick": [0, 0.1]}}}
    room = {"shape": shape, "size": 3, "rotation": [10, 20, 30]}
    assert share_kept(spray, room) == approx(1, abs=0.002)


@pytest.mark.parametrize("motion", [
    {"position": {"keys": {0: [0, 0, 0], 0.1: [0, 0, 0], 0.11: [6, 3, 0], 0.5: [0, 0, 0]}}},
    {"rotation": moving([0, 0, 0], [900, 2000, 4000])},
    {"size": {"keys": {0: 3, 0.3: [6, 0.5, 2], 0.6: 1}}}])
def test_nothing_leaves_a_room_that_moves(motion):
    spray = {"size": 0.1, "speed": 5, "gravity": [0, -100, 0],
             "collide": {"bounce": {"min": 0, "max": 0.9}, "radius": {"pick": [0, 0.05]}}}
    room = {"shape": "cube", "size": 3, **motion}
    assert share_kept(spray, room) == approx(1, abs=0.002)


def test_a_paddle_knocks_a_ball_on():
    paddle = wall(moving([-5.2, 0, 0], [4.8, 0, 0], 2))
    scene = shot({**STILL, "size": 0.4, "collide": {"bounce": 0.5}}, paddle=paddle)
    assert place(scene, 1.8) == approx([0.8 * 7.5, 0], abs=0.01)


def test_a_thin_paddle_of_any_speed_misses_nothing():
    paddle = wall({"keys": {0.3: [-9, 0, 0], 0.301: [9, 0, 0]}})
    cloud = {**STILL, "burst": 200, "size": 0.1, "shape": {"type": "sphere", "radius": 5},
             "collide": {"bounce": 0, **POINT}}
    assert light_frame(shot(cloud, paddle=paddle), 5)[X < 8.9].max() == 0


def test_a_tray_carries_what_lies_on_it():
    tray = {**GROUND, "size": 4,
            "position": {"keys": {1: [0, 0, 0], 3: [3, 2, 0]}, "ease": "in_out_sine"}}
    scene = shot({**DROP, "position": [0.5, 1, 0], "collide": {"bounce": 0}}, tray=tray)
    assert track(scene, "21,36") == approx(np.array([[2, 1.2], [3.5, 2.2]]), abs=0.01)


def test_a_ball_rests_whole_and_still():
    scene = shot({**BALL, "speed": 1, "turbulence": 0.5, "collide": {"bounce": 0.3}})
    scene["camera"] = {**FLAT, "position": [0, 10, 30], "look_at": [0, 0, 0]}
    frames = light_frames({**scene, "shutter": 0.5}, "1,36-40")[..., 0]
    assert (frames[2:] == frames[1]).all()
    assert frames[1].sum() == approx(frames[0].sum(), rel=0.1)


@pytest.mark.parametrize("degrees, slides", [(15, False), (40, True)])
def test_friction_holds_on_a_gentle_slope(degrees, slides):
    slope = {**GROUND, "rotation": [-90, 0, degrees]}
    ball = {**DROP, "position": [0, 1, 0], "collide": {"bounce": 0}}
    places = track(shot(ball, slope=slope), "30,40")
    assert (places[0, 0] - places[1, 0] > 0.3) if slides else (places[0] == places[1]).all()


def test_turbulence_leaves_a_slider_alone_until_it_falls():
    bench = {"shape": "cube", "size": [4, 1, 40], "position": [0, -0.5, 0]}
    slider = {**BALL, "position": [-1.5, 0.2, 0], "collide": {"bounce": 0, "friction": 0}}
    calm, stirred = (track(shot({**slider, "turbulence": eddies}, bench=bench), "1-22")
                     for eddies in (0, {"strength": 1, "size": 300, "speed": 0}))
    assert stirred[:12] == approx(calm[:12], abs=0.03)
    strays = np.linalg.norm(stirred - calm, axis=1)
    # It drifts by about 1 a second from there, and does not jump to where it would have drifted.
    assert strays[-1] > 0.3 and np.abs(np.diff(strays)).max() < 0.25


def test_a_slider_falls_off_the_edge():
    bench = {"shape": "cube", "size": [4, 1, 4], "position": [0, -0.5, 0]}
    scene = shot({**BALL, "position": [-1, 0.2, 0], "collide": {"bounce": 0, "friction": 0}},
                 bench=bench)
    # It falls for a second, less up to 1/24 s before it finds the edge.
    assert track(scene, "9,21") == approx(np.array([[1.4, 0.2], [5, -4.6]]), abs=0.25)


def test_a_groove_gathers_what_falls_into_it():
    sides = {name: {**GROUND, "rotation": [-90, 0, degrees]}
             for name, degrees in (("left", -60), ("right", 60))}
    scene = shot({**BALL, "speed": 1, "position": [0, 2, 0], "collide": {"bounce": 0.3}}, **sides)
    places = track(scene, "35,40")
    assert places[0] == approx([0, 0.4], abs=0.02) and (places[0] == places[1]).all()


def test_what_is_trodden_on_stays_on_the_ground():
    heights = {0: 3, 1: 3, 1.5: 0.5, 2: 0.5, 2.5: 5}
    foot = {"shape": "cube", "position": {"keys": {t: [0, y, 0] for t, y in heights.items()}}}
    scene = shot({**DROP, "position": [0.1, 1, 0], "collide": {"bounce": 0}}, ground=GROUND,
                 foot=foot)
    assert place(scene, 3.5) == approx([0.1, 0.2], abs=0.02)


def test_a_stuck_particle_turns_with_its_holdout():
    board = wall([0, 0, 0], rotation={"keys": {2: [0, 90, 0], 3: [0, 90, 90]}})
    dart = {**DART, "position": [-3, 4, 0], "collide": {"on_hit": "stick"}}
    assert track(shot(dart, board=board), "16,33") == approx(
        np.array([[-0.2, 4], [-4, -0.2]]), abs=0.01)


@pytest.mark.parametrize("on_hit, trigger", [("kill", "death"), ("kill", "bounce"),
                                             ("bounce", "bounce"), ("stick", "bounce")])
@pytest.mark.parametrize("lifetime", [9, "forever"])
def test_a_hit_sets_off_sub_emitters(on_hit, trigger, lifetime):
    dart = {**DART, "speed": 4, "color": "red", "lifetime": lifetime, "collide": {"on_hit": on_hit}}
    child = {**DART, "position": [0, 0, 0], "direction": [0, 1, 0], "color": [0, 1, 0],
             "parent": "a", "trigger": trigger}
    before, after = light_frames(shot(dart, child, wall=wall([0, 0, 0])), "12,21")
    assert before[..., 0].max() > 0 and before[..., 1].max() == 0
    assert centroid(after[..., 1]) == approx([-0.2, 3 * 0.8], abs=0.01)
    assert (after[..., 0].max() == 0) == (on_hit == "kill")


def test_a_hit_sets_off_an_effect():
    write_scene(stage({**STILL, "color": [0, 1, 0]}), "mark.json")
    scene = shot({**BALL, "color": "red", "collide": {"on_hit": "kill"}})
    scene["effects"] = {"mark": {"file": "mark.json", "parent": "a", "position": [0, 1, 0]}}
    assert centroid(light_frame(scene, 15)[..., 1]) == approx([3 * np.sqrt(0.96), 1.2], abs=0.01)


def test_holdouts_can_be_chosen():
    shelves = {name: {**GROUND, "position": [0, y, 0]} for name, y in zip("abc", (2, 0, -3))}
    shelves["a"]["solid"] = False

    def height(**fields):
        return place(shot({**DROP, "collide": {"bounce": 0, **fields}}, **shelves), 2)[1]
    assert [height(), height(holdouts=["c"])] == approx([0.2, -2.8], abs=0.01)


def test_a_floor_lies_under_the_set():
    bench = {"shape": "cube", "size": [4, 1, 4]}
    ball = {**BALL, "position": [0, 1, 0], "collide": {"bounce": 0, "friction": 0},
            "floor": {"position": [0, -4, 0], "bounce": 0, "friction": 1}}
    places = track(shot(ball, bench=bench), "6,30,40")
    assert places[:, 1] == approx([0.7, -4, -4], abs=0.01) and (places[1] == places[2]).all()


@pytest.mark.parametrize("depth", [0, 0.02, -0.02])
@pytest.mark.parametrize("holdout", [GROUND, {"shape": "cube", "size": [40, 2, 40],
                                              "position": [0, -1, 0]}])
def test_a_weld_throws_every_spark_upwards(holdout, depth):
    sparks = {**SPRAY, "position": [0, -depth, 0], "speed": 4, "collide": {"bounce": 0.8}}
    seen = light_frame(shot(sparks, bench=holdout), 8)[..., 0]
    free = light_frame(shot({**sparks, "collide": False}, far={**GROUND, "size": 0}), 8)[..., 0]
    assert seen[Y < -0.1].max() == 0 and seen.sum() == approx(free.sum(), rel=0.03)


def test_sparks_come_out_of_their_torch():
    path = moving([-3, 0, 0], [3, 0, 0])
    torch = {"shape": "cube", "size": [0.3, 4, 0.3], "position": path}
    sparks = {**SPRAY, "follow": path, "position": [0, -1.9, 0], "size": 0.1,
              "direction": [0, -1, 0], "spread": 40, "collide": True}
    assert light_frame(shot(sparks, torch=torch), 6)[..., 0].sum() == approx(
        light_frame(shot({**sparks, "collide": False}, torch=torch), 6)[..., 0].sum(), rel=0.06)


@pytest.mark.parametrize("bench", [GROUND, {"shape": "cube", "size": [40, 0.5, 40],
                                            "position": [0, -0.25, 0]}])
def test_sparks_come_out_of_a_torch_that_dips_into_the_bench(bench):
    path = moving([-1, 0, 0], [1, 0, 0])
    torch = {"shape": "cube", "size": [0.4, 6, 0.4], "rotation": [0, 0, -25],
             "position": moving([0.2, 2.6, 0], [2.2, 2.6, 0])}
    sparks = {**SPRAY, "follow": path, "position": [0, -0.02, 0], "size": 0.1, "speed": 5,
              "collide": {"bounce": 0.8}}
    red = light_frame(shot(sparks, bench=bench, torch=torch), 9)[..., 0]
    assert red[Y < -0.1].max() == 0 and red.sum() > 0.8 * 320 * soft_sprite_light(0.1)


@pytest.mark.parametrize("tilt", [0, 15])
@pytest.mark.parametrize("piece, thickness", [({"mesh": "cube", "size": [5, 0.6, 2]}, 0.6),
                                              ({"mesh": "cube", "size": 2}, 2)])
def test_a_piece_topples_onto_a_flat_side(piece, thickness, tilt):
    piece = {**DROP, **piece, "blend": "opaque", "angle": [10, 0, 60], "spin": [30, 0, 50],
             "collide": {"bounce": 0.3, "friction": 0.5}}
    shown = light_frame(shot(piece, slope={**GROUND, "rotation": [-90, 0, tilt]}), 35)[..., 3] > 0.5
    heights = (Y * np.cos(np.radians(tilt)) - X * np.sin(np.radians(tilt)))[shown]
    assert [heights.min(), heights.max()] == approx([0, thickness], abs=0.1)


def test_a_card_lies_flat_and_shows_whole():
    card = {**DROP, "mesh": "plane", "size": 4, "angle": [-20, 30, 10], "collide": True}
    above = {**FLAT, "position": [0, 30, 0.01], "look_at": [0, 0, 0]}
    assert light_frame({**shot(card), "camera": above}, 40)[..., 0].sum() == approx(1600, rel=0.02)


def test_a_skinned_arm_lifts_what_is_stuck_to_it():
    save_gltf(*puppet())
    dart = {**DART, "position": [3.5, 3, 0.01], "direction": [0, -1, 0], "speed": 100,
            "start": -0.5, "size": 0.2, "collide": {"on_hit": "stick"}}
    scene = shot(dart, arm={"shape": "shot.glb", "node": "Arm"})
    # Its end, at 3 to 4, is stretched to 5.5 and turned up about (2, 1).
    scene["camera"] = {**FLAT, "position": [0, 0, -30], "look_at": [0, 0, 0]}
    assert track(scene, "1,12") * [-1, 1] == approx(np.array([[3.5, 1.6], [1.4, 3.25]]), abs=0.06)


@pytest.mark.parametrize("trail", [0, 0.2])
def test_blur_follows_the_bounce(trail):
    dart = {**DART, "speed": 60, "size": 0.6, "direction": [1, -1, 0], "position": [-4.3, 4.5, 0],
            "collide": {"bounce": 1, "friction": 0}, **({"trail": trail} if trail else {})}
    scene = {**shot(dart), "shutter": 0.5}
    assert misplaced(light_frame(scene, 2), mean_of_instants(scene, 2)) < (0.15 if trail else 0.05)


def test_an_effect_meets_the_outer_set_in_the_frames_time():
    write_scene(stage({**STILL, "size": 0.2, "collide": {"bounce": 0.5}}), "dot.json")
    scene = shot(paddle=wall(moving([-5.2, 0, 0], [4.8, 0, 0], 2)))
    for clock in ({"time_scale": 0.25}, {"time_scale": 3}, {"time": moving(0, 1, 4)}):
        scene["effects"] = {"dot": {"file": "dot.json", "scale": 2, "rotation": [20, 30, 40],
                                    "position": [0, 2, 0], "start": 0.3, **clock}}
        assert place(scene, 1.8) == approx([0.8 * 7.5, 2], abs=0.01)


@pytest.mark.parametrize("attach", [False, True])
def test_a_moving_effect_keeps_to_the_ground(attach):
    child = {**DROP, "position": [0, 1, 0], "parent": "a", "trigger": "bounce",
             "collide": {"bounce": 0}}
    parent = {**DROP, "position": [0, 0, 0], "start": 0.5, "collide": {"bounce": 0}}
    write_scene(stage(parent, child), "drop.json")
    scene = shot()
    scene["effects"] = {"drop": {"file": "drop.json", "attach": attach,
                                 "position": moving([-4, 4, 0], [4, 0, 0], 4)}}
    assert track(scene, "31,36") == approx(
        np.array([[2, 0.2], [3, 0.2]] if attach else [[-3, 0.2]] * 2), abs=0.02)


def test_a_loop_has_no_seam():
    tray = {**GROUND, "position": {"keys": {0: [0, 0, 0], 0.5: [0, 1, 0], 1: [0, 0, 0]}}}
    spray = {**SPRAY, "rate": 50, "size": 0.6, "collide": True}
    looped = {**shot(spray, tray=tray), "loop": True, "duration": 1, "fps": 100}
    last, first, second = light_frames(looped, "100-102")
    assert mismatch(last, first) < 1.5 * mismatch(first, second)


@pytest.mark.parametrize("kernels", ["native", "gl"])
def test_a_lone_frame_keeps_its_bytes(kernels, monkeypatch):
    monkeypatch.setenv("FULMEN_KERNELS", kernels)
    save_gltf(*puppet())
    sparks = {**SPRAY, "position": [2, 5, 0.3], "trail": 0.3, "turbulence": 0.5, "collide": True}
    chips = {"parent": "a", "trigger": "bounce", "burst": 2, "size": 0.2, "lifetime": 0.4,
             "gravity": [0, -10, 0], "inherit_velocity": 0.5, "collide": {"on_hit": "kill"}}
    smoke = {"parent": "b", "trigger": "life", "rate": 10, "size": 0.2, "lifetime": 0.5}
    scene = {**shot(sparks, chips, smoke, ground=GROUND, puppet={"shape": "shot.glb"}),
             "shutter": 0.5}
    frames = light_frames(scene, "1-14", "--threads=3")
    for number in 9, 14:
        assert (light_frame(scene, number, "--threads=1") == frames[number - 1]).all()


@measures_memory
def test_memory_does_not_grow_with_the_shot():
    tray = {**GROUND, "rotation": moving([-90, 0, 0], [-90, 9000, 0], 100)}
    spray = {**SPRAY, "rate": 5000, "lifetime": 1, "size": 0.01, "collide": True}
    scene = {**shot(spray, tray=tray), "size": [32, 32], "duration": 100}
    short, long = (peak_megabytes(scene, f"--frames=1-{count}", "-o", "f.#.png")
                   for count in (30, 200))
    assert long < short + 12


def test_mistakes_are_named():
    assert "did you mean 'ground'" in refusal(shot({**DROP, "collide": {"holdouts": ["grund"]}}))
    assert "are 'ground'" in refusal(shot({**DROP, "collide": {"holdouts": ["Table"]}}))
    assert "`reverse`" in refusal(shot({**DROP, "reverse": True, "collide": {"on_hit": "kill"}}))
    assert "the limit is 2 million" in refusal(shot({**DROP, "burst": 3e6, "collide": True}))
    bare = write_scene(stage({**DROP, "collide": True}))
    assert "no solid `holdouts`" in fulmen("check", bare).stderr
