"""One triangle, saved in each format's own units and axes, gives one picture."""
import json
import re
from pathlib import Path

import numpy as np
import pytest

from gltf_files import gltf, pointer_to, save_gltf
from harness import STILL, fulmen, light_frame, mismatch, render, stage, write_scene

# In metres with Y up. It leans, so that a wrong axis or a wrong side shows.
TRIANGLE = np.array([[-4, -3, 0], [5, -1, 2], [1, 6, -3]], dtype=float)
Z_UP = TRIANGLE[:, [0, 2, 1]] * [1, -1, 1]


def numbers(array, separator=" "):
    return separator.join(f"{number:.9g}" for number in np.ravel(array))


def obj(corners, heading=""):
    return heading + "".join(f"v {numbers(corner)}\n" for corner in corners) + "f 1 2 3\n"


def picture(path, **fields):
    # Births set off along the normals, which shows those and the side that is the front.
    spray = {"burst": 50, "start": -1, "lifetime": 9, "size": 1, "speed": 3, "direction": "outward",
             "shape": {"type": "mesh", "file": path, **fields}}
    solid = {**STILL, "mesh": path, "lit": True, "blend": "opaque", **fields}
    return light_frame(stage(solid, spray))


def assert_is_the_triangle(path, **fields):
    wanted = picture(write_scene(obj(TRIANGLE), "wanted.obj"))
    assert wanted.any() and mismatch(picture(path, **fields), wanted) < 0.002


def complaint(path):
    message = fulmen("check", write_scene(stage({**STILL, "mesh": path})), status=2).stderr
    assert re.match(rf"scene\.json:\d+:\d+: error: cannot read the mesh '{path}': ", message)
    return message


def fbx(corners, **settings):
    properties = "".join(
        f'  P: "{name}", "{"double" if name == "UnitScaleFactor" else "int"}", "", "", {value}\n'
        for name, value in settings.items())
    return write_scene(f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: 7400
}}
GlobalSettings: {{
 Properties70: {{
{properties} }}
}}
Objects: {{
 Geometry: 1, "Geometry::", "Mesh" {{
  Vertices: *9 {{
   a: {numbers(corners, ",")}
  }}
  PolygonVertexIndex: *3 {{
   a: 0,1,-3
  }}
 }}
 Model: 2, "Model::triangle", "Mesh" {{
  Version: 232
 }}
}}
Connections: {{
 C: "OO",2,0
 C: "OO",1,2
}}
""", "mesh.fbx")


@pytest.mark.parametrize("corners, settings", [
    (TRIANGLE * 100, {}),
    (TRIANGLE, {"UnitScaleFactor": 100}),
    (Z_UP / 0.0254, {"UnitScaleFactor": 2.54, "UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1}),
])
def test_fbx(corners, settings):
    assert_is_the_triangle(fbx(corners, **settings))


def test_collada():
    assert_is_the_triangle(write_scene(f"""<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
 <source id="s"><float_array id="f" count="9">{numbers(Z_UP * 100)}</float_array>
  <technique_common><accessor source="#f" count="3" stride="3">
   <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
  </accessor></technique_common></source>
 <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
 <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="all"><node><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#all"/></scene></COLLADA>""", "mesh.dae"))


@pytest.mark.parametrize("unit, metres", [("", 0.001), ('unit="inch"', 0.0254)])
def test_amf(unit, metres):
    vertices = "".join(f"<vertex><coordinates><x>{x}</x><y>{y}</y><z>{z}</z></coordinates></vertex>"
                       for x, y, z in Z_UP / metres)
    assert_is_the_triangle(write_scene(
        f'<?xml version="1.0"?>\n<amf {unit}><object id="1"><mesh><vertices>{vertices}</vertices>'
        "<volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object>"
        "</amf>", "mesh.amf"))


EMPTY_SOLID = "solid empty\nendsolid empty\n"


def test_stl_with_empty_solids_and_no_normals():
    vertices = "".join(f"vertex {numbers(corner)}\n" for corner in TRIANGLE)
    solid = f"solid one\nfacet normal 0 0 0\nouter loop\n{vertices}endloop\nendfacet\nendsolid\n"
    assert_is_the_triangle(write_scene(EMPTY_SOLID + solid + EMPTY_SOLID, "mesh.stl"))


@pytest.mark.parametrize("packing", ["glb", "inline", "beside"])
def test_gltf_with_reals_for_indices_and_an_animation_by_pointer(packing):
    document, data = gltf(TRIANGLE - [2, 0, 0],
                          [{"children": [1], "translation": [2, 0, 0]}, {"mesh": 0}])
    document["animations"] = [{"samplers": [], "channels": [
        {"sampler": 0, "target": pointer_to("/cameras/0/perspective/yfov")}]}]
    document = json.loads(json.dumps(document), parse_int=float)
    assert_is_the_triangle(save_gltf(document, data, packing))


def test_a_small_model_keeps_its_small_offsets():
    nodes = [{"mesh": 0, "translation": [0.002, 0, 0]}]
    assert_is_the_triangle(save_gltf(*gltf((TRIANGLE - [2, 0, 0]) / 1000, nodes)), size=1000)


def test_a_mirrored_part_keeps_its_front():
    mirrored = (TRIANGLE * [-1, 1, 1])[[0, 2, 1]]
    assert_is_the_triangle(save_gltf(*gltf(mirrored, [{"mesh": 0, "scale": [-1, 1, 1]}])))


def test_broken_files_are_named():
    assert "no triangles" in complaint(write_scene(EMPTY_SOLID, "mesh.stl"))
    assert "UnitScaleFactor" in complaint(fbx(TRIANGLE, UnitScaleFactor=-1))
    assert "UpAxis" in complaint(fbx(TRIANGLE, UpAxis=2))
    assert "UpAxis" in complaint(fbx(TRIANGLE, UpAxis=1, FrontAxis=-1))
    assert "out of range" in complaint(fbx(TRIANGLE, UnitScaleFactor=1e12))
    path = save_gltf(*gltf(TRIANGLE, [{"mesh": 0}]), "beside")
    Path("the keys.bin").unlink()
    assert "keys.bin" in complaint(path)


def test_a_cut_fbx_is_named(monkeypatch):
    monkeypatch.setenv("LSAN_OPTIONS", "detect_leaks=0")  # assimp's parser leaks when it gives up
    Path("mesh.fbx").write_text(Path(fbx(TRIANGLE, UpAxis=1)).read_text()[:250])
    assert "FBX" in complaint("mesh.fbx")


def test_limits():
    crowd = gltf(np.zeros((3000, 3)), [{"mesh": 0}] * 2001, range(2001))
    assert "limit of 2 million triangles" in complaint(save_gltf(*crowd))
    tower = [{"children": [i + 1]} for i in range(100000)] + [{"mesh": 0}]
    assert "more than 500 nodes deep" in complaint(save_gltf(*gltf(TRIANGLE, tower)))
    path = save_gltf(*gltf(TRIANGLE, [{"mesh": 0}]), "beside")
    with open("the keys.bin", "r+b") as buffer:
        buffer.truncate(257 << 20)
    assert "keys.bin' passes the limit of 256 MB" in complaint(path)


def side_file_of_gltf():
    return save_gltf(*gltf(TRIANGLE, [{"mesh": 0}]), "beside"), Path("the keys.bin")


def side_file_of_obj():
    Path("paint.mtl").write_text("newmtl red\nKd 1 0 0\n")
    return write_scene(obj(TRIANGLE, "mtllib paint.mtl\n"), "mesh.obj"), Path("paint.mtl")


@pytest.mark.parametrize("save", [side_file_of_gltf, side_file_of_obj])
def test_a_side_file_counts_by_content(save):
    path, side_file = save()
    scene = stage({**STILL, "mesh": path})
    render(scene, "--frames=1", "-o", "frame.png")
    fulmen("verify", "scene.json", "--frames=1", "-o", "frame.png")
    side_file.write_bytes(side_file.read_bytes() + b"    ")
    fulmen("verify", "scene.json", "--frames=1", "-o", "frame.png", status=1)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_binary_ply_may_start_with_a_line_feed(line_end):
    header = ["ply", "format binary_little_endian 1.0", "element vertex 3", "property float x",
              "property float y", "property float z", "element face 1",
              "property list uchar int vertex_indices", "end_header", ""]
    face = b"\3" + np.arange(3, dtype="<i4").tobytes()
    data = b"\n" + TRIANGLE.astype("<f4").tobytes()[1:] + face
    Path("feed.ply").write_bytes(line_end.join(header).encode() + data)
    Path("plain.obj").write_text(obj(TRIANGLE))
    assert mismatch(picture("feed.ply"), picture("plain.obj")) < 1e-3
