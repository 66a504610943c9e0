"""A point seen through an imported camera lands where it is computed to be."""
import json
import re
from pathlib import Path

import numpy as np
import pytest

from gltf_files import crane, pointer_to, quaternion, save_gltf, shift
from harness import PIXELS_PER_UNIT, SIDE, STILL, centroid, fulmen, light_frame, stage, write_scene

POINT = np.array([1.0, 0.5, -1.0])
CHAN = "1 0 0 10 0 0 0 40\n5 3 2 9 -12 20 25 50\n"


def turn(axis, degrees):
    i, j = ("xyz".index(axis) + 1) % 3, ("xyz".index(axis) + 2) % 3
    matrix = np.eye(4)
    matrix[i, i] = matrix[j, j] = np.cos(np.radians(degrees))
    matrix[j, i] = np.sin(np.radians(degrees))
    matrix[i, j] = -matrix[j, i]
    return matrix


def assert_lands(camera, frame, placement, fov, *arguments, **fields):
    scene = stage({**STILL, "position": list(POINT), "size": 0.3}, camera=camera, **fields)
    eye = np.linalg.inv(placement) @ np.append(POINT, 1)
    wanted = eye[:2] / -eye[2] / np.tan(np.radians(fov) / 2) * SIDE / 2
    got = centroid(light_frame(scene, frame, *arguments)[..., 0]) * PIXELS_PER_UNIT
    assert np.abs(got - wanted).max() < 0.1


def complaint(camera):
    message = fulmen("check", write_scene(stage(camera=camera)), status=2).stderr
    assert re.match(r"scene\.json:\d+:\d+: error: ", message)
    return message


def chan_placement(order):
    angles = {"x": -12, "y": 20, "z": 25}
    return np.linalg.multi_dot([shift(3, 2, 9)] + [turn(a, angles[a]) for a in reversed(order)])


@pytest.mark.parametrize("order", ["xyz", "zxy"])
def test_chan_in_both_rotation_orders(order):
    Path("shot.chan").write_text(CHAN)
    camera = {"file": "shot.chan", "rotation_order": order.upper(), "fov": "file"}
    assert_lands(camera, 5, chan_placement(order), 50)


def test_chan_keeps_its_timing_at_another_frame_rate():
    Path("shot.chan").write_text("1001 0 0 10 0 0 0\n1005 4 0 10 0 0 40\n")
    assert_lands({"file": "shot.chan", "fov": 30}, 1003, shift(1, 0, 10) @ turn("z", 10), 30,
                 "--fps=20", first_frame=1001)


@pytest.mark.parametrize("content", [
    CHAN.replace("\n", "\r\n").replace(" ", "\t").encode("utf-8-sig"),
    ("# camera\r\r" + CHAN.replace("\n", " \r").replace("50", "5e1")).encode("utf-16"),
])
def test_chan_as_people_save_it(content):
    Path("shot.chan").write_bytes(content)
    camera = {"file": "shot.chan", "rotation_order": "zxy", "fov": "file"}
    assert_lands(camera, 5, chan_placement("zxy"), 50)


@pytest.mark.parametrize("content, cause", [
    ("", "no frames"),
    (CHAN, "shot.chan:2: the file does not say in which order"),
    ("1 0 0 1,5 0 0 0\n", "'1,5' is not a number in range; write decimals with a point"),
    ("1 0 0 1 0 0\n", "not 6 numbers"),
    ("2 0 0 1 0 0 0\n1 0 0 1 0 0 0\n", "shot.chan:2: frame 1 follows frame 2"),
    ("1001 0 0 1 0 0 0\n1002 0 0 1 0 0 0\n", "set `first_frame` to 1001"),
])
def test_chan_mistakes_are_named(content, cause):
    Path("shot.chan").write_text(content)
    assert cause in complaint({"file": "shot.chan"})


def angle_of(sensor, focal_length):
    return np.degrees(2 * np.arctan(sensor / 2 / focal_length))


@pytest.mark.parametrize("fields, order, width, height", [
    ({"program": "blender"}, "xyz", 36, 24),
    ({"program": "Nuke"}, "zxy", 24.576, 18.672),
    ({"program": "blender", "sensor_width": 30, "rotation_order": "yzx"}, "yzx", 30, 24),
    ({"sensor_width": 20, "sensor_height": 15, "rotation_order": "zxy"}, "zxy", 20, 15),
])
def test_chan_zooms_on_the_sensor_that_the_scene_names(fields, order, width, height):
    Path("shot.chan").write_text(f"1 0 0 10 0 0 0 {angle_of(height, 50)}\n"
                                 f"5 3 2 9 -12 20 25 {angle_of(height, 20)}\n")
    camera = {"file": "shot.chan", **fields}
    # The picture is square, so its height spans the sensor's width too.
    assert_lands(camera, 1, shift(0, 0, 10), angle_of(width, 50))
    assert_lands(camera, 5, chan_placement(order), angle_of(width, 20))


@pytest.mark.parametrize("size, program, pixels_a_unit", [
    ([320, 180], "blender", 320 / 7.2), ([180, 320], "blender", 320 / 7.2),
    ([180, 320], "nuke", 180 / 4.8 * 18.672 / 24.576),
])
def test_chan_fits_the_sensor_to_the_picture_as_its_program_does(size, program, pixels_a_unit):
    Path("shot.chan").write_text(f"1 0 0 10 0 0 0 {angle_of(24, 50)}\n")
    scene = stage({**STILL, "position": [1, 0, 0], "size": 0.1}, size=size,
                  camera={"file": "shot.chan", "program": program})
    columns = light_frame(scene)[..., 0].sum(axis=0)
    column = columns @ (np.arange(size[0]) + 0.5) / columns.sum()
    assert column == pytest.approx(size[0] / 2 + pixels_a_unit, abs=0.1)


def test_chan_asks_for_its_sensor_only_if_its_angle_is_used():
    Path("lens.chan").write_text("1 0 0 10 0 0 0 40\n")
    Path("bare.chan").write_text("1 0 0 10 0 0 0\n")
    for fields in {}, {"rotation_order": "xyz"}, {"sensor_width": 30}, {"sensor_height": 20}:
        message = complaint({"file": "lens.chan", **fields})
        assert all(f"`{fix}`" in message for fix in ("program: nuke", "sensor_width", "fov: file"))
    assert "sensor" not in complaint({"file": "lens.chan", "progam": "nuke"})
    assert_lands({"file": "bare.chan"}, 1, shift(0, 0, 10), 40)
    assert_lands({"file": "lens.chan", "fov": 60}, 1, shift(0, 0, 10), 60)
    assert_lands({"file": "lens.chan", "focal_length": 18}, 1, shift(0, 0, 10), 90)
    assert_lands({"file": "lens.chan", "projection": "orthographic", "height": 22}, 1,
                 shift(0, 0, 10), 90)
    assert "holds no field of view" in complaint({"file": "bare.chan", "fov": "file"})
    assert "'sensor_height' only" in complaint({"file": "bare.chan", "sensor_height": 20})
    assert "'fov' only" in complaint({"fov": "file"})


@pytest.mark.parametrize("interpolation, packing, slide", [
    ("LINEAR", "glb", [1, 0, 0]), ("STEP", "inline", [0, 0, 0]),
    ("CUBICSPLINE", "beside", [0.625, 1.125, 0]),
])
def test_gltf_hierarchy_and_animation(interpolation, packing, slide):
    camera = {"file": save_gltf(*crane(interpolation), packing), "time_offset": 0.05}
    arm = shift(*slide) @ turn("y", 10) @ shift(0, 0, 5) @ turn("x", -5)
    assert_lands(camera, 3, shift(0, 1, 0) @ np.diag([2, 2, 2, 1]) @ arm, np.degrees(0.8))


def test_gltf_with_two_cameras_needs_a_choice():
    document, data = crane()
    document["cameras"].append({"type": "orthographic", "orthographic": {"xmag": 5, "ymag": 5}})
    document["nodes"].append({"name": "flat", "camera": 1, "translation": [0, 0, 4]})
    path = save_gltf(document, data)
    assert "0 ('lens'), 3 ('flat')" in complaint({"file": path})
    assert_lands({"file": path, "node": "flat"}, 1, shift(0, 0, 4), 90)


def crane_placement(share):
    arm = shift(4 * share, 0, 0) @ turn("y", 40 * share) @ shift(0, 0, 5) @ turn("x", -5)
    return shift(0, 1, 0) @ np.diag([2, 2, 2, 1]) @ arm


def add_accessor(document, data, array, shape, **fields):
    document["accessors"].append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126,
                                  "count": len(array), "type": shape, **fields})
    data += array.tobytes()
    document["buffers"][0]["byteLength"] = document["bufferViews"][0]["byteLength"] = len(data)
    return len(document["accessors"]) - 1, data


def test_gltf_cameras_are_chosen_by_number_and_a_name_comes_first():
    document, data = crane()
    document["nodes"] = [{}, *({"camera": 0, "translation": [x, 0, 10]} for x in (0, 2))]
    del document["animations"]
    path = save_gltf(document, data)
    for fields in {}, {"node": 0}, {"node": 3}, {"node": 1.5}:
        assert complaint({"file": path, **fields}).endswith("its cameras: 1, 2\n")
    assert_lands({"file": path, "node": 2}, 1, shift(2, 0, 10), np.degrees(0.8))
    document["nodes"][1]["name"] = "2"
    assert_lands({"file": save_gltf(document, data), "node": "2"}, 1, shift(0, 0, 10),
                 np.degrees(0.8))


def test_gltf_indices_may_be_written_as_reals():
    document, data = crane()
    path = save_gltf(json.loads(json.dumps(document), parse_int=float), data)
    assert_lands({"file": path}, 3, crane_placement(0.2), np.degrees(0.8))


def test_gltf_rotations_may_be_stored_as_integers():
    document, data = crane()
    keys = np.int16(np.round(32767 * np.array([quaternion("y", 0), quaternion("y", 40)]) * -1))
    document["animations"][0]["samplers"][0]["output"], data = add_accessor(
        document, data, keys, "VEC4", componentType=5122, normalized=True)
    assert_lands({"file": save_gltf(document, data)}, 3, crane_placement(0.2), np.degrees(0.8))


@pytest.mark.parametrize("generator, fields, first_frame, share", [
    ("Khronos glTF Blender I/O", {}, 1, 0.3), ("Khronos glTF Blender I/O", {}, 2, 0.3),
    ("Khronos glTF Blender I/O", {"time_offset": 0.1}, 1, 0.3),
    ("Khronos glTF Blender I/O", {"time_offset": 0}, 1, 0.2), ("another", {}, 1, 0.2),
])
def test_gltf_from_blender_keeps_its_frame_numbers(generator, fields, first_frame, share):
    document, data = crane()
    document["asset"]["generator"] = generator
    assert_lands({"file": save_gltf(document, data), **fields}, 3, crane_placement(share),
                 np.degrees(0.8), first_frame=first_frame)


@pytest.mark.parametrize("written_fps", [24, 24000 / 1001])
def test_gltf_from_blender_keeps_its_frames_at_an_ntsc_rate(written_fps):
    document, data = crane()
    document["asset"]["generator"] = "Khronos glTF Blender I/O"
    data = np.float32([1001 / written_fps, 1011 / written_fps]).tobytes() + data[8:]
    assert_lands({"file": save_gltf(document, data)}, 1003, crane_placement(0.2), np.degrees(0.8),
                 fps=23.976, first_frame=1001)


@pytest.mark.parametrize("interpolation, keys, yfov", [
    ("LINEAR", [0.8, 0.4], 0.7), ("STEP", [0.8, 0.4], 0.8),
    ("CUBICSPLINE", [0, 0.8, 1, 0, 0.4, 0], 0.8 - 0.4 * 0.15625 + 0.140625),
])
def test_gltf_lens_and_nodes_animated_by_pointer(interpolation, keys, yfov):
    document, data = crane()
    output, data = add_accessor(document, data, np.float32(keys), "SCALAR")
    animation = document["animations"][0]
    animation["samplers"].append({"input": 0, "output": output, "interpolation": interpolation})
    animation["channels"][1]["target"] = pointer_to("/nodes/1/translation")
    animation["channels"].append({"sampler": 2,
                                  "target": pointer_to("/cameras/0/perspective/yfov")})
    camera = {"file": save_gltf(document, data), "time_offset": 0.05}
    assert_lands(camera, 3, crane_placement(0.25), np.degrees(yfov))


def test_gltf_orthographic_height_steps_on_its_frame():
    document, data = crane()
    times, data = add_accessor(document, data, np.float32([0, 0.3]), "SCALAR")
    heights, data = add_accessor(document, data, np.float32([2, 5]), "SCALAR")
    document["cameras"] = [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1}}]
    document["nodes"] = [{"camera": 0, "translation": [0, 0, 4]}]
    document["animations"] = [{
        "samplers": [{"input": times, "output": heights, "interpolation": "STEP"}],
        "channels": [{"sampler": 0, "target": pointer_to("/cameras/0/orthographic/ymag")}]}]
    camera = {"file": save_gltf(document, data)}
    assert_lands(camera, 3, shift(0, 0, 1), 90)
    assert_lands(camera, 4, shift(0, 0, 4), 90)


@pytest.mark.parametrize("path, value, cause", [
    (["nodes", 0, "children"], [2], "lies in a cycle"),
    (["nodes", 2, "children"], [0, 1], "node 0 has two parents"),
    (["nodes", 2, "children"], [1.5], "node 2 has a child that is no node"),
    (["nodes", 2, "children"], [7], "node 2 has a child that is no node"),
    (["nodes", 0, "translation"], [0, 5], "node 0: its translation must be 3 numbers"),
    (["nodes", 0, "rotation"], ["0", 0, 0, 1], "node 0: its rotation must be 4 numbers"),
    (["nodes", 0, "camera"], 1, "holds no camera"),
    (["cameras", 0, "perspective", "yfov"], 40, "yfov must be above 0 and below pi"),
    (["accessors", 1, "type"], "VEC3", "/nodes/1/rotation: an animation lacks its accessor"),
    (["accessors", 1, "count"], 1, "2 times but 1 values"),
    (["accessors", 0, "count"], 10 ** 12, "must have 1 to"),
    (["accessors", 2, "byteOffset"], 44, "cut short"),
    (["accessors", 2, "sparse"], {}, "compressed or sparse"),
    (["animations", 0, "samplers", 0, "interpolation"], "BEZIER", "unknown interpolation"),
    (["animations", 0, "channels", 0, "sampler"], 9, "lacks its accessor"),
])
def test_broken_gltf_is_named(path, value, cause):
    document, data = crane()
    owner = document
    for step in path[:-1]:
        owner = owner[step]
    owner[path[-1]] = value
    message = complaint({"file": save_gltf(document, data)})
    assert "shot.glb: " in message and cause in message


def test_what_is_not_gltf_is_named():
    assert "not glTF" in complaint({"file": write_scene("hello", "shot.gltf")})
    path = Path(save_gltf(*crane()))
    path.write_bytes(path.read_bytes()[:100])
    assert "cut short" in complaint({"file": path.name})


def test_a_gltf_camera_may_lie_only_so_deep():
    document, data = crane()
    document["nodes"] += [{"children": [i]} for i in range(2, 40)]
    assert "more than 32 nodes deep" in complaint({"file": save_gltf(document, data)})


def warning(camera, *arguments, **fields):
    message = fulmen("check", write_scene(stage(camera=camera, **fields)), *arguments).stderr
    assert not message or re.match(r"scene\.json:\d+:\d+: warning: ", message)
    return message


def test_a_chan_that_ends_early_gets_a_warning():
    Path("shot.chan").write_text("1 0 0 9 0 0 0\n5 1 0 9 0 0 0\n")
    assert "holds frames 1-5, but the scene has 1-10" in warning({"file": "shot.chan"})
    assert "holds frames 1-5" in fulmen("render", "scene.json", "-q", "--frames=1").stderr
    assert warning({"file": "shot.chan"}, duration=0.5) == ""


def test_a_chan_follows_set_fps_only_if_set_names_it():
    Path("shot.chan").write_text("1 0 0 10 0 0 0\n41 40 0 10 0 0 0\n")
    camera = {"file": "shot.chan", "fov": 60}
    assert_lands(camera, 3, shift(1, 0, 10), 60, "--set=fps=20")
    assert_lands({}, 3, shift(2, 0, 10), 60, "--set=fps=20", f"--set=camera={json.dumps(camera)}")
    assert "stays at the scene file's 10 fps" in warning(camera, "--set=fps=20", plate="#.png")


def crane_from_blender(first_time, last_time):
    document, data = crane()
    document["asset"]["generator"] = "Khronos glTF Blender I/O"
    return {"file": save_gltf(document, np.float32([first_time, last_time]).tobytes() + data[8:])}


def test_a_gltf_camera_that_misses_the_scene_is_an_error():
    camera = crane_from_blender(100.1, 101.1)
    assert "from frame 1001 to 1011" in complaint(camera)
    assert warning(camera, first_frame=1001) == ""
    assert "Blender's `fps`" in fulmen("check", "scene.json", "--set=fps=12", status=2).stderr
    assert "stands still" in warning({**camera, "time_offset": 0})


def test_a_gltf_camera_that_never_moves_fits_any_scene():
    document, data = crane()
    document["animations"][0]["channels"] = document["animations"][0]["channels"][1:]
    data = np.float32([50, 51]).tobytes() + data[8:-12] + bytes(12)
    assert warning({"file": save_gltf(document, data)}) == ""


def test_a_gltf_from_blender_that_was_renumbered_plays_from_its_start():
    camera = crane_from_blender(0, 1)
    assert "plays from Blender's frame 0" in warning(camera, first_frame=1001)
    assert_lands(camera, 1003, crane_placement(0.2), np.degrees(0.8), first_frame=1001)


def test_a_gltf_from_blender_at_another_rate_gets_a_warning():
    camera = crane_from_blender(1 / 24, 20 / 24)
    for fields in {}, {"time_offset": 0.04}:
        message = warning({**camera, **fields}, fps=25)
        assert "keys at 24 fps" in message and "between its frames" in message
    assert warning(camera, fps=24) == ""
    assert_lands(camera, 5, crane_placement(4 / 19), np.degrees(0.8), "--set=fps=24")


def test_a_wrong_rate_that_misses_the_scene_is_named():
    write_scene({"fps": 24, "first_frame": 1001, "camera": crane_from_blender(961 / 25, 992 / 25)})
    message = fulmen("check", "scene.json", status=2).stderr
    assert "keys at 25 fps, on Blender's frames 961 to 992" in message
    assert "time_offset" not in message


def test_a_gltf_from_blenders_frame_1_plays_from_there_when_renumbered():
    camera = crane_from_blender(0.1, 1.1)
    assert warning(camera, first_frame=1001, duration=1.1) == ""
    assert "plays from Blender's frame 1" in warning(camera, first_frame=1001, duration=2)
    assert_lands(camera, 1003, crane_placement(0.2), np.degrees(0.8), first_frame=1001)
