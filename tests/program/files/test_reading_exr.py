"""EXR files as renderers and compositors write them, against what oiiotool reads from them."""
import ctypes
import ctypes.util

import numpy as np
import pytest

from pictures import assert_same, plate_light, refusal, tool

GRAIN = "--pattern noise:type=uniform:max=3"
RGBA = "R=0.5,G=0.25,B=0.125,A=1.0"


def assert_read_as(path, selection=""):
    tool(f"oiiotool {path} {selection} -d float --compression none --scanline -o plain.exr")
    assert_same("plain.exr", path)


def assert_plate_is(path, selection, size=(45, 37)):
    tool(f"oiiotool {path} {selection} -d float --compression none --scanline -o plain.exr")
    expected = plate_light("plain.exr", size)
    assert expected.std() > 0.1
    np.testing.assert_allclose(plate_light(path, size), expected, rtol=1e-3, atol=1e-4)


def named(prefix, colour=RGBA):
    return ",".join(f"{prefix}.{channel}" for channel in colour.split(","))


def constant(channels):
    return f"--pattern constant 8x8 1 --ch {channels} -d half"


@pytest.mark.parametrize("change, plain", [
    ("--compression rle --ch R,G,B", "--ch R,G,B,A=1.0"), ("--ch Y=R", "--ch R,G=R,B=R,A=1.0"),
    ("--ch mask=R", "--ch R,G=R,B=R,A=1.0"),
    ("--crop 30x50+5+-7", "--crop 30x50+5+-7 --croptofull"),
    ("--fullsize 20x20+9+3", "--cut 20x20+9+3")])
def test_channels_and_windows(change, plain):
    tool(f"oiiotool {GRAIN} 45x37 4 -d half -o source.exr")
    tool(f"oiiotool source.exr -d float {change} -o kind.exr")
    tool(f"oiiotool source.exr {plain} -d float --compression none -o plain.exr")
    assert_same("plain.exr", "kind.exr")


# A last chunk of one row is too small to pack, so it is stored raw.
@pytest.mark.parametrize("layout", ["45x33 4", "45x97 3", "45x37 4 --tile 16 16"])
@pytest.mark.parametrize("compression", [
    "rle", "zips", "zip", "piz", "pxr24", "b44", "b44a", "dwaa", "dwab"])
def test_every_compression(compression, layout):
    tool(f"oiiotool {GRAIN} {layout} -d half --compression {compression} -o packed.exr")
    assert_read_as("packed.exr")


@pytest.mark.parametrize("compression", ["b44", "dwaa"])
@pytest.mark.parametrize("change, selection", [
    ("-d float", ""), ("--ch Y=R", ""), ("--ch mask=R", ""), ("--ch A", ""),
    ("--crop 30x50+5+-7", ""), ("--ch R,G,B,A,Z=B -d Z=float", "--ch R,G,B,A"),
    ("--ch R,G,B,A,Depth.Z=B,Diffuse.R=G,Diffuse.G=B,Diffuse.B=R", "--ch R,G,B,A"),
    ("--ch v.Combined.R=R,v.Combined.G=G,v.Combined.B=B,a.Z=R,v.Emit.R=G,v.Emit.G=B,v.Emit.B=R",
     "--ch R=v.Combined.R,G=v.Combined.G,B=v.Combined.B")])
def test_lossy_files_of_every_shape(compression, change, selection):
    tool(f"oiiotool {GRAIN} 45x37 4 -d half {change} --compression {compression} -o lossy.exr")
    assert_plate_is("lossy.exr", selection)


@pytest.mark.parametrize("names", ["R G B", "red green blue"])
def test_a_dwa_picture_after_another_colour_layer(names):
    """As Blender writes a file with the AO pass."""
    picture = [f"v.Combined.{name}" for name in names.split()]
    tool(f"oiiotool {GRAIN} 45x37 3 -d half --ch v.AO.R=B,v.AO.G=R,v.AO.B=G,"
         + "{}=R,{}=G,{}=B --compression dwaa -o passes.exr".format(*picture))
    assert_plate_is("passes.exr", "--ch R={},G={},B={}".format(*picture))


def test_luminance_with_subsampled_chroma():
    library = ctypes.CDLL(ctypes.util.find_library("OpenEXR"))
    library.ImfNewHeader.restype = library.ImfOpenOutputFile.restype = ctypes.c_void_p
    header = ctypes.c_void_p(library.ImfNewHeader())
    library.ImfHeaderSetDataWindow(header, 0, 0, 7, 7)
    library.ImfHeaderSetDisplayWindow(header, 0, 0, 7, 7)
    luminance_and_chroma = 0x30
    file = ctypes.c_void_p(library.ImfOpenOutputFile(b"yc.exr", header, luminance_and_chroma))
    pixels = np.full((8, 8, 4), [0.5, 0.25, 0.125, 1], np.float16)
    library.ImfOutputSetFrameBuffer(file, pixels.ctypes, ctypes.c_size_t(1), ctypes.c_size_t(8))
    library.ImfOutputWritePixels(file, 8)
    library.ImfCloseOutputFile(file)
    np.testing.assert_allclose(plate_light("yc.exr"), pixels, atol=0.01)


BLUE = "R=0.0,G=0.0,B=1.0"


@pytest.mark.parametrize("channels", [
    f"{RGBA},Z=9.0,{named('beauty', BLUE)}",
    f"{named('View.AO', BLUE)},{named('View.Combined')},View.Depth.Z=5.0",
    f"{named('fire')},depth.Z=5.0,N.X=1.0,N.Y=1.0,N.Z=1.0",
    "rgba.red=0.5,rgba.green=0.25,rgba.blue=0.125,rgba.alpha=1.0"])
def test_the_picture_is_found_among_layers(channels):
    tool(f"oiiotool {constant(channels)} -o layers.exr")
    assert plate_light("layers.exr")[4, 4] == pytest.approx([0.5, 0.25, 0.125, 1])


@pytest.mark.parametrize("compression", ["zip", "dwaa"])
@pytest.mark.parametrize("first, name", [("Z=5.0", "depth"), (BLUE, "diffuse")])
def test_the_picture_is_found_in_a_later_part(first, name, compression):
    tool(f"oiiotool {constant(first)} --attrib oiio:subimagename {name} {constant(RGBA)} "
         f"--attrib oiio:subimagename beauty --siappend --compression {compression} -o parts.exr")
    assert plate_light("parts.exr")[4, 4] == pytest.approx([0.5, 0.25, 0.125, 1], abs=0.01)


def test_layers_that_do_not_tell_are_named_with_a_way_out():
    tool(f"oiiotool {constant(named('fire') + ',' + named('ice', BLUE))} -o IN.exr")
    message = refusal("IN.exr")
    assert "(fire, ice)" in message
    tool(message.split("with: ")[1].replace("LAYER", "ice"))
    assert plate_light("OUT.exr")[4, 4] == pytest.approx([0, 0, 1, 1])


def test_a_deep_file_is_refused_with_a_way_out():
    tool(f"oiiotool {constant(RGBA + ',Z=3.0')} --deepen -o IN.exr")
    tool(refusal("IN.exr").split("with: ")[1])
    assert plate_light("OUT.exr")[4, 4] == pytest.approx([0.5, 0.25, 0.125, 1])
