"""Small glTF files: each maker gives a document and its data, which save_gltf writes."""
import base64
import json
import struct
from pathlib import Path

import numpy as np

from harness import write_scene


def shift(*offset):
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def quaternion(axis, degrees):
    half = np.radians(degrees) / 2
    return [np.sin(half) * (axis == name) for name in "xyz"] + [np.cos(half)]


def crane(interpolation="LINEAR"):
    """A camera on an arm on a scaled base. In a second the arm swings by 40 and slides by 4."""
    slide = [[0, 0, 0], [4, 0, 0]]
    if interpolation == "CUBICSPLINE":
        slide = [[0, 0, 0], slide[0], [0, 8, 0], [0, 0, 0], slide[1], [0, 0, 0]]
    arrays = [np.float32(a) for a in ([[0], [1]], [quaternion("y", 0), quaternion("y", 40)], slide)]
    starts = np.cumsum([0] + [array.nbytes for array in arrays]).tolist()
    document = {
        "asset": {"version": "2.0"},
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}}],
        "nodes": [{"name": "lens", "camera": 0, "translation": [0, 0, 5],
                   "rotation": quaternion("x", -5)},
                  {"children": [0]},
                  {"children": [1],
                   "matrix": (shift(0, 1, 0) @ np.diag([2, 2, 2, 1])).T.ravel().tolist()}],
        "buffers": [{"byteLength": starts[-1]}],
        "bufferViews": [{"buffer": 0, "byteLength": starts[-1]}],
        "accessors": [{"bufferView": 0, "byteOffset": start, "componentType": 5126,
                       "count": len(array), "type": shape}
                      for array, start, shape in zip(arrays, starts, ["SCALAR", "VEC4", "VEC3"])],
        "animations": [{"samplers": [{"input": 0, "output": 1},
                                     {"input": 0, "output": 2, "interpolation": interpolation}],
                        "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}},
                                     {"sampler": 1,
                                      "target": {"node": 1, "path": "translation"}}]}],
    }
    return document, b"".join(array.tobytes() for array in arrays)


def gltf(corners, nodes, roots=(0,)):
    """A mesh of triangles, which the nodes may use as mesh 0."""
    data = np.float32(corners).tobytes()
    return {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(roots)}],
            "nodes": nodes, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(corners),
                           "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data)}]}, data


def pointer_to(path):
    return {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": path}}}


def save_gltf(document, data, packing="glb", name="shot"):
    if packing == "glb":
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(data), b"BIN") + data
        Path(f"{name}.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
        return f"{name}.glb"
    Path("the keys.bin").write_bytes(data)
    inline = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    document["buffers"][0]["uri"] = inline if packing == "inline" else "the%20keys.bin"
    return write_scene(document, f"{name}.gltf")


ARM = np.array([(x, y, z) for x in range(5) for y, z in ((-0.5, 0), (0.5, 0), (0, 0.8))])
ARM_FACES = [face for ring in range(0, 12, 3) for a, b in ((0, 1), (1, 2), (2, 0))
             for face in ((ring + a, ring + b, ring + b + 3),
                          (ring + a, ring + b + 3, ring + a + 3))]
ELBOW_SHARE = np.clip((ARM[:, 0] - 1) / 2, 0, 1)
MORPHS = [np.outer(ARM[:, 0] == 0, [0, -2, 0]), np.outer(ARM[:, 0] == 4, [1.5, 0, 0])]


def puppet(generator="a test"):
    """Three copies of ARM. In a second, Arm bends by 90 at Elbow and goes from one morph target to
    the other, Cart slides by 8 and spins by 170 about Y with Tip on it, and Post stands still."""
    document = {"asset": {"version": "2.0", "generator": generator}, "accessors": []}
    data = bytearray()

    def add(values, shape, dtype=np.float32):
        array = np.array(values, dtype)
        document["accessors"].append({
            "bufferView": 0, "byteOffset": len(data), "count": len(array), "type": shape,
            "componentType": 5126 if dtype == np.float32 else 5123})
        data.extend(array.tobytes())
        return len(document["accessors"]) - 1

    plain = {"attributes": {"POSITION": add(ARM, "VEC3")},
             "indices": add(np.ravel(ARM_FACES), "SCALAR", np.uint16)}
    skinned = {**plain, "targets": [{"POSITION": add(morph, "VEC3")} for morph in MORPHS],
               "attributes": {**plain["attributes"],
                              "JOINTS_0": add([[0, 1, 0, 0]] * len(ARM), "VEC4", np.uint16),
                              "WEIGHTS_0": add([[1 - w, w, 0, 0] for w in ELBOW_SHARE], "VEC4")}}
    moves = [(0, "weights", add([1, 0, 0, 1], "SCALAR")),
             (2, "rotation", add([quaternion("z", 0), quaternion("z", 90)], "VEC4")),
             (3, "translation", add([[-4, -5, 0], [4, -5, 0]], "VEC3")),
             (3, "rotation", add([quaternion("y", 0), quaternion("y", 170)], "VEC4"))]
    times = add([0, 1], "SCALAR")
    document.update(
        scene=0, scenes=[{"nodes": [0, 1, 3, 5, 6]}],
        nodes=[{"name": "Arm", "mesh": 1, "skin": 0, "translation": [50, 0, 0]},
               {"name": "Shoulder", "children": [2], "translation": [0, 1, 0]},
               {"name": "Elbow", "translation": [2, 0, 0]},
               {"name": "Cart", "mesh": 0, "children": [4]},
               {"name": "Tip", "translation": [2, 1, 0]},
               {"name": "Post", "mesh": 0, "translation": [-8, 6, 0]},
               {"name": "Lens", "camera": 0, "translation": [0, 0, 10]}],
        cameras=[{"type": "perspective", "perspective": {"yfov": np.pi / 2, "znear": 0.1}}],
        meshes=[{"primitives": [plain]}, {"primitives": [skinned]}],
        skins=[{"joints": [1, 2], "inverseBindMatrices":
                add([np.eye(4).ravel(), shift(-2, 0, 0).T.ravel()], "MAT4")}],
        animations=[{"samplers": [{"input": times, "output": output} for _, _, output in moves],
                     "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                                  for i, (node, path, _) in enumerate(moves)]}],
        buffers=[{"byteLength": len(data)}], bufferViews=[{"buffer": 0, "byteLength": len(data)}])
    return document, bytes(data)


def turned(points, first, second, degrees):
    points = np.array(points, float)
    angle = np.radians(degrees)
    a, b = points[..., first].copy(), points[..., second].copy()
    points[..., first] = a * np.cos(angle) - b * np.sin(angle)
    points[..., second] = a * np.sin(angle) + b * np.cos(angle)
    return points


def on_cart(points, time):
    return turned(points, 2, 0, 170 * time) + [8 * time - 4, -5, 0]


def posed_puppet(time):
    """The vertices of each of its parts."""
    arm = ARM + (1 - time) * MORPHS[0] + time * MORPHS[1]
    bent = turned(arm - [2, 0, 0], 0, 1, 90 * time) + [2, 0, 0]
    return {"Arm": arm + (bent - arm) * ELBOW_SHARE[:, None] + [0, 1, 0],
            "Cart": on_cart(ARM, time), "Post": ARM + [-8, 6, 0]}
