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


def save_gltf(document, data, packing="glb"):
    if packing == "glb":
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(data), b"BIN") + data
        Path("shot.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
        return "shot.glb"
    Path("the keys.bin").write_bytes(data)
    inline = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    document["buffers"][0]["uri"] = inline if packing == "inline" else "the%20keys.bin"
    return write_scene(document, "shot.gltf")
