"""Where particles go, and how they change on the way, against computed values."""
import numpy as np
import pytest
from pytest import approx

from harness import (SIDE, STILL, centroid, light_frame, light_frames, soft_sprite_light, stage,
                     world_grid)

X, Y = world_grid()
FLAT = {"projection": "orthographic", "height": 20}
DART = {**STILL, "direction": [1, 0, 0], "spread": 0, "speed": 4}
BALL = {**DART, "speed": 2, "position": [0, 5, 0], "gravity": [0, -10, 0]}
NO_FORCE = {"forces": {"none": {"type": "attractor", "strength": 0}}}


def picture(emitter, seconds, **fields):
    return light_frame(stage(emitter, camera=FLAT, **fields), round(10 * seconds) + 1)


def place(emitter, seconds, **fields):
    return centroid(picture(emitter, seconds, **fields)[..., 0])


def integrate(derivative, state, seconds, steps=4000):
    state, h = np.array(state, dtype=float), seconds / steps
    for _ in range(steps):
        state = state + h * derivative(state + h / 2 * derivative(state))
    return state


@pytest.mark.parametrize("stepping", [{}, NO_FORCE])
@pytest.mark.parametrize("drag", [0, 1e-4, 0.2, 3])
def test_gravity_drag_and_wind(drag, stepping):
    gravity, wind = np.array([0, -4]), np.array([-1, 2])
    wanted = integrate(lambda s: np.r_[s[2:], gravity - drag * (s[2:] - wind)],
                       [0, 0, *(wind + [4, 0])], 1.2)
    emitter = {**DART, **stepping, "gravity": [0, -4, 0], "drag": drag, "wind": [-1, 2, 0]}
    assert place(emitter, 1.2) == approx(wanted[:2], abs=0.003)


def test_motion_is_as_exact_after_an_hour():
    def frame(start):
        path = {"keys": {start: [-8, 0, 0], start + 0.2: [8, 0, 0]}}
        spray = {"rate": 3000, "start": start, "position": path, "speed": 9, "size": 0.4}
        return light_frame(stage(spray), 10 * start + 4)
    assert frame(3600) == approx(frame(0), abs=2e-3)


def test_orbit_turns_about_the_emitter():
    emitter = {**DART, "position": [1, 1, 0], "orbit": {"speed": 90, "axis": [0, 0, 1]}}
    assert place(emitter, 1) == approx([1, 5], abs=0.003)


@pytest.mark.parametrize("fields, progress", [
    ({"ease": "out_cubic"}, 1 - 0.7 ** 3),
    ({"ease": "in_out_sine"}, (1 - np.cos(0.3 * np.pi)) / 2),
    ({"ease": "in_back"}, 2.70158 * 0.3 ** 3 - 1.70158 * 0.3 ** 2),
    ({"ease": "out_bounce"}, 7.5625 * 0.3 ** 2),
    ({"reverse": True}, 0.7),
])
def test_eased_and_reversed_progress(fields, progress):
    assert place({**DART, "lifetime": 2, **fields}, 0.6) == approx([8 * progress, 0], abs=0.003)


def test_polynomial_terms_have_their_own_directions():
    red = picture({**STILL, "burst": 50_000, "size": 0.01, "polynomial": [1, 0.5, 0.25]}, 2)[..., 0]
    assert ((X ** 2 + Y ** 2) * red).sum() / red.sum() == approx(3 * 4 * 2 / 3, rel=0.02)


@pytest.mark.parametrize("stepping", [{}, NO_FORCE])
@pytest.mark.parametrize("seconds, wanted",
                         [(0.5, [1, 3.75]), (1.5, [2.5, 1.25]), (2.2, [3.1, 0.3])])
def test_bounces(stepping, seconds, wanted):
    ball = {**BALL, **stepping, "floor": {"bounce": 0.5, "friction": 0.5}}
    assert place(ball, seconds) == approx(wanted, abs=0.005)


def test_bounce_with_drag_on_a_tilted_floor():
    normal, state = np.array([0.6, 0.8]), np.array([0.0, 5, 2, 0])
    for _ in range(15_000):
        state = integrate(lambda s: np.r_[s[2:], [0, -10] - 0.7 * s[2:]], state, 1e-4, 1)
        if state[:2] @ normal < 0 and state[2:] @ normal < 0:
            state[2:] -= 1.8 * (state[2:] @ normal) * normal
    ball = {**BALL, "drag": 0.7, "floor": {"normal": [3, 4, 0], "bounce": 0.8, "friction": 0}}
    assert place(ball, 1.5) == approx(state[:2], abs=0.01)


def test_ball_comes_to_rest_and_stays():
    ball = {**BALL, "floor": {"bounce": 0.5, "friction": 0.5}}
    assert place(ball, 60) == approx([2 + 4 / 3, 0], abs=0.01)


def test_turbulence_moves_at_about_its_strength_and_keeps_the_density():
    speck = {**STILL, "burst": 200_000, "size": 0.01, "shape": {"type": "box", "size": 16}}
    calm = picture(speck, 0.1)[..., 0]
    stirred = picture({**speck, "turbulence": {"strength": 1, "size": 4}}, 0.1)[..., 0]
    assert stirred[50:150, 50:150].sum() == approx(calm[50:150, 50:150].sum(), rel=0.01)
    one = {**STILL, "turbulence": {"strength": 2, "octaves": 1}}
    distances = [np.hypot(*place(one, 1, seed=seed)) for seed in range(8)]
    assert np.sqrt(np.mean(np.square(distances))) == approx(2 * np.sqrt(2 / 3), rel=0.35)


@pytest.mark.parametrize("kind, turn",
                         [("attractor", -np.eye(2)), ("vortex", np.array([[0, -1], [1, 0]]))])
def test_force_follows_its_law(kind, turn):
    def derivative(s):
        distance = np.hypot(*s[:2])
        return np.r_[s[2:], turn @ s[:2] / distance * 12 / (1 + (distance / 2) ** 2)]
    force = {"type": kind, "strength": 12, "radius": 2,
             **({"axis": [0, 0, 1]} if kind == "vortex" else {})}
    emitter = {**DART, "speed": 2, "position": [0, 3, 0], "forces": {"f": force}}
    assert place(emitter, 2) == approx(integrate(derivative, [0, 3, 2, 0], 2)[:2], abs=0.01)


def test_lorenz_flow():
    def derivative(s):
        return np.array([10 * (s[1] - s[0]), s[0] * (28 - s[2]) - s[1], s[0] * s[1] - 8 / 3 * s[2]])
    x, _, z = integrate(derivative, [5, 0, 25], 1.5) / 5
    emitter = {**STILL, "position": [1, 0, 0], "forces": {"f": {"type": "lorenz", "size": 10}}}
    assert place(emitter, 1.5) == approx([x, z - 5], abs=0.02)


def test_curl_flow_keeps_a_cloud_even():
    speck = {**STILL, "burst": 200_000, "size": 0.01, "shape": {"type": "box", "size": 16}}
    calm = picture(speck, 0.5)[..., 0]
    stirred = picture({**speck, "forces": {"f": {"type": "curl", "strength": 3, "size": 3}}},
                      0.5)[..., 0]
    assert stirred[50:150, 50:150].sum() == approx(calm[50:150, 50:150].sum(), rel=0.02)
    assert stirred[:17].sum() > 0 == calm[:17].sum()


def test_a_long_life_of_steps_is_not_cut_short():
    emitter = {**DART, **NO_FORCE, "speed": 0.05, "step": 0.001}
    assert place(emitter, 90) == approx([4.5, 0], abs=0.02)


@pytest.mark.parametrize("fields, wanted", [
    ({"opacity_over_life": {0: 1, 0.2: 1, 1: 0}}, [0.75] * 3),
    ({"intensity_over_life": {"keys": {0: 0, 1: 10}, "ease": "in_quad"}}, [1.6] * 3),
    ({"size_over_life": {0: 1, 1: 6}}, [9] * 3),
    ({"size_over_life": {0: [1, 1], 1: [6, 1]}}, [3] * 3),
    ({"color": [1, 0, 0], "color_end": [0, 0, 0]}, [0.6, 0, 0]),
    ({"color_over_life": {0: [1, 0, 0], 0.5: [0, 1, 0], 1: [0, 0, 1]}}, [0.2, 0.8, 0]),
])
def test_over_life(fields, wanted):
    sums = picture({**STILL, "lifetime": 1, **fields}, 0.4).sum(axis=(0, 1))
    assert sums[:3] / soft_sprite_light(1) == approx(wanted, rel=3e-3)


@pytest.mark.parametrize("fields, chromaticity", [
    ({"temperature": 2856}, [0.4476, 0.4074]),  # CIE illuminant A
    ({"temperature": 10_000, "temperature_over_life": {0: 1, 1: 0}}, [0.3221, 0.3318]),  # 6000 K
])
def test_black_body(fields, chromaticity):
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722],
                       [0.0193, 0.1192, 0.9505]])
    xyz = to_xyz @ picture({**STILL, "lifetime": 1, **fields}, 0.4)[SIDE // 2, SIDE // 2, :3]
    assert xyz[:2] / xyz.sum() == approx(chromaticity, abs=0.003)


def test_twinkle_swings_about_the_mean():
    star = {**STILL, "twinkle": {"amount": 0.5, "rate": 2.5}}
    levels = np.array([picture(star, t / 10)[...,
                                             0].sum() for t in range(4)]) / soft_sprite_light(1)
    assert (levels.mean(), levels.std()) == approx((1, 0.5 / np.sqrt(2)), rel=3e-3)


def test_color_scatter_is_a_unit_vector():
    tint = picture({**STILL, "color_scatter": 1}, 0).sum(axis=(0, 1))[:3] / soft_sprite_light(1)
    assert np.linalg.norm(2 * tint - 1) == approx(1, rel=0.01)


def test_elastic_ball_is_still_bouncing_after_a_hundred_hops():
    ball = {**BALL, "speed": 0, "lifetime": 1e9, "floor": {"bounce": 1}}
    assert place(ball, 200) == approx([0, 5], abs=0.01)


def test_flow_does_not_lift_what_has_landed():
    dust = {**BALL, "position": [0, 0, 0], "floor": {"bounce": 0}, "forces": {"f": "curl"}}
    assert [place(dust, 3, seed=seed)[1] for seed in range(3)] == approx([0] * 3, abs=0.003)


@pytest.mark.parametrize("push", [{"turbulence": 0.5}, {"polynomial": [0.5, 0.2, 0]},
                                  {"orbit": {"speed": 20, "axis": [0, 0, 1]}}])
def test_pushed_particles_land_and_splash_on_the_floor(push):
    dust = {**STILL, "burst": 200, "position": [0, 3, 0], "speed": 1, "size": 0.2,
            "gravity": [0, -4, 0], "floor": {}, **push}
    splashes = {**STILL, "parent": "a", "trigger": "bounce", "size": 0.2}
    light = light_frame(stage(dust, splashes, duration=11), 101)[..., 0]
    assert light[98:102].sum() == approx(light.sum(), rel=0.001)


def test_turbulence_lifts_what_is_not_bound_for_the_floor():
    mist = {**STILL, "burst": 200, "shape": {"type": "disc", "radius": 4}, "size": 0.2,
            "floor": {}, "turbulence": 1}
    light = light_frame(stage(mist, duration=3), 21)[..., 0]
    assert light[:96].sum() > 0.2 * light.sum()


def test_turbulence_keeps_its_pace():
    mote = stage({**STILL, "lifetime": 1000, "turbulence": 0.05}, duration=700)

    def pace(first):
        frames = light_frames(mote, f"{first}-{first + 40}")
        return np.hypot(*np.diff([centroid(frame[..., 0]) for frame in frames], axis=0).T).mean()
    assert max(pace(601), pace(6001)) < 2 * pace(31)


@pytest.mark.parametrize("strength, radius", [(50, 0.2), (500, 0.2), (200, 0.02), (5000, 1)])
def test_attractor_keeps_what_falls_in(strength, radius):
    swarm = {**STILL, "burst": 500, "size": 0.3, "shape": {"type": "sphere", "radius": 2},
             "forces": {"pull": {"type": "attractor", "strength": strength, "radius": radius}}}
    scene = stage(swarm, duration=6, camera={"projection": "orthographic", "height": 20})
    light = light_frame(scene, 51)[..., 0]
    distance = np.hypot(X, Y)
    assert light[distance < 2.5].sum() == approx(500 * soft_sprite_light(0.3), rel=0.03)
    # Nor do they sink to the middle.
    assert light[distance > 0.7].sum() > 0.45 * light.sum()


def test_narrow_spread_has_its_width():
    beam = {**STILL, "burst": 2000, "start": -1, "spread": 0.01, "speed": 20000, "size": 0.1,
            "position": [0, -20000, 0]}
    columns = np.flatnonzero(light_frame(stage(beam))[..., 0].sum(axis=0))
    assert np.ptp(columns) == approx(SIDE * 2000 * np.radians(0.01), abs=8)
