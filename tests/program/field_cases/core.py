from pathlib import Path

import numpy as np
from PIL import Image

from field_cases import FADE, SPRAY, SWEEP, of_emitter, scene
from gltf_files import crane, save_gltf
from harness import write_scene


def of_effect(base, changes, *emitters):
    return (scene(*emitters, effects={"e": {"file": "spray.json", **base}}),
            {f"effects.e.{field}": value for field, value in changes.items()})


def of_camera(base, changes):
    return scene(camera=base), {f"camera.{field}": value for field, value in changes.items()}


# A scene, and for each field another value. Most scenes already use the features that they try,
# because another value costs no new shader.
CASES = [
    (scene({**SPRAY, "intensity": 4}, bloom={"strength": 1}), {
        "size": [48, 48], "fps": 3, "duration": 0.75, "first_frame": 7, "seed": 1, "loop": True,
        "shutter": 1, "background": "navy", "plate": "noise.png", "matte": "noise.png",
        "exposure": 1, "tonemap": "aces", "dither": True, "bloom.strength": 2, "bloom.radius": 0.9,
        "bloom.threshold": 1, "bloom.tint": "red", "time_scale": 0.5,
        "time": {"keys": {0: 1, 1: 0}}}),
    (scene({**SPRAY, "intensity": 4}, matte="noise.png"), {"matte_channel": "alpha"}),
    (scene({**SPRAY, "mesh": "cube", "lit": True, "blend": "opaque"},
           holdouts={"a": {"shape": "cube", "size": 3}}), {
        "antialias": False, "light.direction": [1, 0, 0], "light.color": "red",
        "light.ambient": "red", "holdouts.a.shape": "sphere", "holdouts.a.position": [2, 0, 0],
        "holdouts.a.rotation": 45, "holdouts.a.size": 5}),
    (scene({**SPRAY, "kind": "calm", "follow": "here"}, points={"here": [1, 0, 0]},
           particles={"calm": {"intensity": 1}, "fierce": {"intensity": 2}}), {
        "points.here": [3, 0, 0], "particles.calm.intensity": 2, "emitters.a.kind": "fierce",
        "emitters.a.follow": [0, 2, 0]}),

    of_camera({}, {"projection": "orthographic", "position": [3, 0, 9], "look_at": [1, 0, 0],
                   "up": [1, 1, 0], "roll": 30, "fov": 70, "file": "shot.chan"}),
    of_camera({"focal_length": 20, "aperture": 1}, {
        "focal_length": 30, "sensor_width": 24, "sensor_height": 12, "aperture": 2,
        "focus_distance": 4}),
    of_camera({"projection": "orthographic"}, {"height": 12}),
    of_camera({"file": "turned.chan", "rotation_order": "xyz"}, {"rotation_order": "zxy"}),
    of_camera({"file": "lens.chan", "program": "blender"}, {"program": "nuke"}),
    of_camera({"file": "shot.glb", "node": "lens"}, {"node": "far", "time_offset": 0.2}),

    of_emitter({"burst": 3, "every": 0.3, "duration": 5, "position": SWEEP, "rotation": 20,
                "spread": 40, "inherit_velocity": 0.5}, {
        "rate": 20, "burst": 5, "every": 0.2, "repeats": 2, "per_distance": 3, "start": -0.9,
        "delay": 0.1, "duration": 0.6, "position": [0, 1, 0], "rotation": 70,
        "direction": [1, 0, 0], "space": "world", "spread": 80, "speed": 2, "inherit_velocity": -1,
        "lifetime": 0.5, "attach": True}),
    of_emitter({"duration": 0.4}, {"loop": True}),
    of_emitter({"parent": "b", "start": 0, "duration": 0.3},
               {"parent": "c", "trigger": "birth", "inherit_color": True}, SPRAY, SPRAY),
    of_emitter({"shape": {"type": "ring", "radius": 2, "thickness": 2}}, {
        "shape.radius": 4, "shape.thickness": 5, "shape.surface": True}),
    of_emitter({"shape": {"type": "cone"}}, {"shape.type": "sphere", "shape.height": 4}),
    of_emitter({"shape": {"type": "mesh", "file": "cube", "size": 3}},
               {"shape.size": 6, "shape.file": "sphere"}),

    of_emitter({"gravity": [0, -9, 0], "drag": 0.5, "wind": [1, 0, 0], "polynomial": [1, 0, 0],
                "orbit": {"speed": 40}, "turbulence": {"strength": 1}, "ease": "out_sine",
                "floor": {"position": [0, -1, 0]}}, {
        "gravity": [0, -3, 0], "drag": 2, "wind": [-1, 0, 0], "polynomial": [0, 2, 0],
        "orbit.speed": 120, "orbit.axis": [0, 0, 1], "turbulence.strength": 2,
        "turbulence.size": 3, "turbulence.speed": 2, "turbulence.octaves": 1,
        "floor.position": [0, -2, 0], "floor.normal": [1, 2, 0], "floor.bounce": 0.9,
        "floor.friction": 0.9, "ease": "in_sine", "reverse": True}),
    of_emitter({"forces": {"a": {"type": "vortex", "strength": 20},
                           "b": {"type": "curl", "strength": 3}}}, {
        "step": 0.3, "forces.a.type": "attractor", "forces.a.position": [2, 0, 0],
        "forces.a.axis": [0, 0, 1], "forces.a.strength": 40, "forces.a.radius": 3,
        "forces.b.size": 3, "forces.b.speed": 3}),

    of_emitter({"size_over_life": FADE, "color_end": "red", "color_over_life": {0: "tan", 1: "red"},
                "color_scatter": 0.2, "temperature": 5000, "temperature_over_life": FADE,
                "intensity_over_life": FADE, "opacity_over_life": FADE, "twinkle": {"amount": 0.4},
                "trail": {"length": 0.5}, "orbit": 400}, {
        "size": 3, "size_over_life": {0: 1, 1: 2}, "color": "blue", "color_end": "lime",
        "color_over_life": {0: "blue", 1: "red"}, "color_scatter": 1, "temperature": 2000,
        "temperature_over_life": {0: 0.3, 1: 1}, "intensity": 2, "opacity": 0.5,
        "intensity_over_life": {0: 0, 1: 2}, "opacity_over_life": {0: 0, 1: 1},
        "twinkle.amount": 1, "twinkle.rate": 3, "trail.length": 0.1, "trail.style": "line",
        "trail.width": 2, "trail.opacity": 0.2, "trail.segments": 1}),
    of_emitter({"image": "noise.png", "alpha_map": "noise.png", "angle": 10, "spin": 30, "size": 4,
                "flipbook": {"columns": 2, "rows": 2}, "facing": "velocity"}, {
        "image": "other.png", "alpha_map": "other.png", "angle": 60, "spin": 200, "stretch": 1,
        "flipbook.columns": 4, "flipbook.rows": 4, "flipbook.frames": 2, "flipbook.rate": 9,
        "flipbook.blend": False, "flipbook.random_start": True}),
    of_emitter({}, {"sprite": "disc", "facing": "velocity", "mesh": "cube", "blend": "over"}),
    of_emitter({}, {"order": 1}, {**SPRAY, "blend": "over", "size": 6, "position": [0, 0, 3]}),
    of_emitter({"mesh": "cube", "blend": "opaque"}, {"lit": True}),

    of_effect({"position": SWEEP, "start": -0.5}, {
        "file": "other.json", "set": {"emitters.a.size": 3}, "seed": 1, "position": [0, 2, 0],
        "rotation": 60, "scale": 2, "attach": True, "start": -0.2, "time_scale": 0.3,
        "time": {"keys": {0: 2, 1: 0}}, "duration": 0.1, "hue": 180, "intensity": 2,
        "at": [[-3, 0, 0], [3, 0, 0]], "copies": 2}),
    of_effect({"file": None, "preset": "streaks", "start": -1}, {"preset": "tesla"}),
    of_effect({}, {"order": 1}, {**SPRAY, "blend": "over", "size": 6, "position": [0, 0, 3]}),
    of_effect({"parent": "a"}, {"parent": "b", "trigger": "birth"}, SPRAY, SPRAY),
    of_effect({"copies": 3, "shape": {"type": "ring", "radius": 2, "thickness": 2}}, {
        "shape.radius": 4, "shape.thickness": 5, "shape.surface": True}),
    of_effect({"copies": 3, "shape": {"type": "cone"}},
              {"shape.type": "sphere", "shape.height": 4}),
    of_effect({"copies": 3, "shape": {"type": "mesh", "file": "cube", "size": 3}},
              {"shape.size": 6, "shape.file": "sphere"}),
]


def write_files():
    for seed, name in enumerate(["noise.png", "other.png"]):
        Image.fromarray(np.random.default_rng(seed).integers(256, size=(8, 8, 3), dtype=np.uint8)
                        ).resize((64, 48), Image.NEAREST).save(name)
    write_scene(scene(), "spray.json")
    write_scene(scene({**SPRAY, "size": 3}), "other.json")
    Path("shot.chan").write_text("1 0 0 14 0 0 0\n")
    Path("lens.chan").write_text("1 0 0 14 0 0 0 40\n")
    Path("turned.chan").write_text("1 0 0 14 10 10 40\n5 2 0 14 10 10 40\n")
    document, data = crane()
    document["nodes"].append({"name": "far", "camera": 0, "translation": [0, 0, 14]})
    save_gltf(document, data)
