"""A picture means what its tags say: colour space, orientation and pixel aspect."""
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

import icc
from harness import ROOT, STILL, decode_srgb, encode_srgb, fulmen, light_frame, render, stage
from pictures import NOISE, add_png_chunk, assert_same, plate_light, refusal, tool

AP0 = "0.7347,0.2653,0,1,0.0001,-0.077,0.32168,0.33767"
AP1 = "0.713,0.293,0.165,0.83,0.128,0.044,0.32168,0.33767"
# The published matrices from linear Rec. 709, with Bradford's adaptation to the white of ACES.
TO_AP0 = [[0.4396, 0.3830, 0.1774], [0.0898, 0.8134, 0.0968], [0.0175, 0.1115, 0.8709]]
TO_AP1 = [[0.6131, 0.3395, 0.0474], [0.0702, 0.9164, 0.0135], [0.0206, 0.1096, 0.8698]]
TO_XYZ = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
FROM_P3 = np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]])
FROM_ADOBE = np.array([[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]])
ORANGE = np.array([0.8, 0.3, 0.1])
STORED = (200, 120, 60)
EXTENSIONS = ["png", "jpg", "tif", "webp"]


def save(image, path, **options):
    """As nearly lossless as the format allows."""
    image.save(path, **{"jpg": {"quality": 100, "subsampling": 0},
                        "webp": {"lossless": True}}.get(path.split(".")[1], {}), **options)
    return path


def stored_values(path):
    return np.array(Image.open(path).convert("RGB").getpixel((4, 4))) / 255


def tagged_exr(colour, chromaticities):
    tool(f"oiiotool --pattern constant:color={','.join(map(str, colour))} 8x8 3 -d float "
         f"--attrib:type=float[8] chromaticities {chromaticities} -o tagged.exr")
    return "tagged.exr"


@pytest.mark.parametrize("chromaticities, matrix", [
    (AP0, TO_AP0), (AP1, TO_AP1), ("1,0,0,1,0,0,0.333333,0.333333", TO_XYZ)])
def test_exr_chromaticities(chromaticities, matrix):
    light = plate_light(tagged_exr(matrix @ ORANGE, chromaticities))
    assert light[4, 4, :3] == pytest.approx(ORANGE, abs=0.001)


def test_tags_apply_to_sprites_and_to_compare():
    card = {**STILL, "size": 8, "image": tagged_exr(TO_AP0 @ ORANGE, AP0)}
    assert light_frame(stage(card))[100, 100, :3] == pytest.approx(ORANGE, abs=0.002)
    tool("oiiotool --pattern constant:color=0.8,0.3,0.1 8x8 3 -d float -o plain.exr")
    assert_same("plain.exr", "tagged.exr", levels=0.2)
    fulmen("compare", "plain.exr", tagged_exr(ORANGE, AP0), status=1)


def test_chromaticities_of_no_colour_space_are_refused():
    assert "chromaticities" in refusal(tagged_exr(ORANGE, "0.3,0.3,0.3,0.3,0.3,0.3,0.3,0"))


@pytest.mark.parametrize("space, chromaticities, matrix", [
    ("acescg", AP1, TO_AP1), ("aces2065-1", AP0, TO_AP0)])
def test_exr_is_written_in_aces(space, chromaticities, matrix):
    scene = stage({**STILL, "sprite": "square", "size": 99, "color": list(ORANGE)}, size=[4, 4])
    options = "--frames=1", "--layers=a,depth", "--depth=32"
    render(scene, *options, "-o", "aces.exr", f"--color-space={space}")
    header = tool("oiiotool --info -v aces.exr").decode()
    assert f"chromaticities: {chromaticities.replace(',', ', ')}" in header
    dump = tool("oiiotool aces.exr --ch R,G,B,Z,a.R,a.G,a.B -o picked.exr --dumpdata picked.exr")
    values = np.array(dump.decode().split(":")[-1].split(), float)
    assert values == pytest.approx([*matrix @ ORANGE, 10, *matrix @ ORANGE], abs=0.001)
    render(scene, *options, "-o", "plain.exr")
    assert_same("plain.exr", "aces.exr")
    result = fulmen("verify", "scene.json", *options, "-o", "aces.exr", status=1)
    assert result.stdout == "stale aces.exr\n"
    assert "needs an EXR" in render(scene, f"--color-space={space}", status=2).stderr


def test_an_aces_plate_comes_through_with_colours_that_rec709_lacks():
    plate = tagged_exr([0.02, 0.9, 0.01], AP1)
    render(stage(size=[8, 8], plate=plate), "--frames=1", "--color-space=acescg", "-o", "f.exr")
    values = tool("oiiotool --dumpdata f.exr").decode().split(":")[-1].split()
    assert np.array(values, float) == pytest.approx([0.02, 0.9, 0.01, 1], abs=0.001)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_icc_curves_and_primaries(extension):
    gammas = [1.75, 2, 2.5]
    path = save(Image.new("RGB", (8, 8), STORED), f"p3.{extension}",
                icc_profile=icc.with_matrix(icc.DISPLAY_P3, gammas))
    expected = FROM_P3 @ stored_values(path) ** gammas
    assert plate_light(path)[4, 4, :3] == pytest.approx(expected, abs=0.001)


def test_icc_profile_on_floats():
    Image.new("F", (8, 8), 2.0).save("light.tif", icc_profile=icc.grey(1))
    assert plate_light("light.tif")[4, 4] == pytest.approx([2, 2, 2, 1], abs=0.002)


def test_grey_icc_profile_on_16_bits():
    Image.fromarray(np.full((8, 8), 20000, np.uint16)).save("grey.png", icc_profile=icc.grey(1.5))
    assert plate_light("grey.png")[4, 4, :3] == pytest.approx((20000 / 65535) ** 1.5, abs=1e-4)


def test_icc_profile_made_of_tables():
    swapped = icc.with_table(b"RGB ", lambda red, green, blue: (blue, red, green))
    Image.new("RGBA", (8, 8), (*STORED, 102)).save("scan.png", icc_profile=swapped)
    expected = np.array([60, 200, 120, 255]) / 255 * 0.4
    assert plate_light("scan.png")[4, 4] == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("extension", ["jpg", "tif"])
def test_a_printers_profile(extension):
    def printed(cyan, magenta, yellow, black):
        return np.array([1 - cyan, (1 - magenta) * (1 - cyan / 2), 1 - yellow]) * (1 - black)
    path = save(Image.new("CMYK", (8, 8), (255, 0, 0, 0)), f"print.{extension}",
                icc_profile=icc.with_table(b"CMYK", printed))
    assert plate_light(path)[4, 4] == pytest.approx([0, 0.5, 1, 1], abs=0.01)


def test_ways_of_saying_srgb_change_nothing():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for name in "plain", "gamma":
        Image.fromarray(NOISE).save(f"{name}.png")
    Image.fromarray(NOISE).save("profile.png", icc_profile=profile)
    add_png_chunk("gamma.png", b"gAMA", struct.pack(">I", 45455))
    add_png_chunk("gamma.png", b"cHRM",
                  struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000))
    for name in "profile.png", "gamma.png":
        assert_same("plain.png", name, levels=0)


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp"])
def test_a_damaged_profile_is_refused(extension):
    path = save(Image.new("RGB", (8, 8)), f"f.{extension}",
                icc_profile=icc.with_matrix(icc.SRGB, [2] * 3)[:150])
    assert "profile is damaged" in refusal(path)


def test_png_gamma_and_primaries():
    Image.new("RGBA", (8, 8), (*STORED, 51)).save("linear.png")
    add_png_chunk("linear.png", b"gAMA", struct.pack(">I", 100000))
    light = np.array(STORED) / 255
    assert plate_light("linear.png")[4, 4] == pytest.approx([*light * 0.2, 0.2], abs=1e-4)
    levels = np.rint(encode_srgb(light) * 255).astype(int)
    Image.new("RGBA", (8, 8), (*levels, 51)).save("plain.png")
    assert_same("plain.png", "linear.png", levels=0.1)

    add_png_chunk("plain.png", b"cHRM",
                  struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000))
    expected = FROM_P3 @ decode_srgb(levels / 255) * 0.2
    assert plate_light("plain.png")[4, 4, :3] == pytest.approx(expected, abs=2e-4)


def test_a_matte_is_a_share_whatever_its_colour_tags():
    Image.new("L", (8, 8), 102).save("matte.png", icc_profile=icc.grey(3))
    wall = {**STILL, "sprite": "square", "size": 100}
    frame = light_frame(stage(wall, size=[8, 8], matte="matte.png"))
    assert frame[4, 4, 0] == pytest.approx(0.6, abs=0.005)


def test_a_camera_set_to_adobe_rgb():
    def directory(*entries):
        return struct.pack("<H", len(entries)) + b"".join(
            struct.pack("<HHII", *entry) for entry in entries) + bytes(4)
    exif = (b"Exif\0\0II*\0\x08\0\0\0" + directory((0x8769, 4, 1, 26))
            + directory((0xa001, 3, 1, 0xffff), (0xa005, 4, 1, 56))
            + directory((1, 2, 4, int.from_bytes(b"R03", "little"))))
    path = save(Image.new("RGB", (8, 8), STORED), "camera.jpg", exif=exif)
    expected = FROM_ADOBE @ stored_values(path) ** 2.2
    assert plate_light(path)[4, 4, :3] == pytest.approx(expected, abs=0.001)


def test_radiance_header():
    tool("oiiotool --pattern constant:color=0.5,0.25,0.125 8x8 3 -o light.hdr")
    lines = b"\nPRIMARIES= 0.68 0.32 0.265 0.69 0.15 0.06 0.3127 0.329\nPIXASPECT=0.5\n"
    Path("light.hdr").write_bytes(Path("light.hdr").read_bytes().replace(b"\n", lines, 1))
    colour = ",".join(map(str, FROM_P3 @ [0.5, 0.25, 0.125]))
    tool(f"oiiotool --pattern constant:color={colour} 16x8 3 -d float -o plain.exr")
    assert_same("plain.exr", "light.hdr", levels=0.1)


def exif_with(orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    return exif


@pytest.mark.parametrize("extension, mode", [(each, "RGB") for each in EXTENSIONS] + [("tif", "P")])
def test_every_orientation(extension, mode):
    source = Image.fromarray(NOISE[..., :3]).convert(mode)
    stored = Image.open(save(source, f"stored.{extension}")).convert("RGB")
    for orientation in range(1, 9):
        stored.info["exif"] = exif_with(orientation).tobytes()
        Image.fromarray(np.asarray(ImageOps.exif_transpose(stored.copy()))).save("upright.png")
        turned = save(source, f"turned.{extension}", exif=exif_with(orientation))
        assert_same("upright.png", turned, levels=1)


def test_plates_mattes_and_sprites_stand_upright():
    left_half = Image.fromarray(np.repeat([[255] * 16 + [0] * 16], 32, axis=0).astype(np.uint8))
    path = save(left_half, "turned.jpg", exif=exif_with(6))
    wall = {**STILL, "sprite": "square", "size": 100}
    for scene, top_and_bottom in [(stage(plate=path), [1, 0]), (stage(wall, matte=path), [0, 1]),
                                  (stage({**STILL, "size": 20, "image": path}), [1, 0]),
                                  (stage({**wall, "size": 20, "alpha_map": path}), [1, 0])]:
        assert light_frame(scene)[[50, 150], 150, 0] == pytest.approx(top_and_bottom, abs=0.02)


@pytest.mark.parametrize("extension", ["png", "jpg", "tif"])
@pytest.mark.parametrize("density, repeats, orientation", [
    ((100, 200), (1, 2), 1), ((300, 100), (3, 1), 1), ((100, 200), (2, 1), 5)])
def test_pixel_aspect(extension, density, repeats, orientation):
    source = Image.fromarray(NOISE[..., :3])
    stored = np.asarray(Image.open(save(source, f"stored.{extension}")))
    upright = stored.swapaxes(0, 1) if orientation == 5 else stored
    Image.fromarray(upright.repeat(repeats[0], 0).repeat(repeats[1], 1)).save("square.png")
    path = save(source, f"squeezed.{extension}", dpi=density, exif=exif_with(orientation))
    assert_same("square.png", path, levels=1)


def test_an_anamorphic_exr_is_wide_but_as_a_plate_fills_the_frame():
    tool("oiiotool --pattern checker:width=1:height=1 8x8 3 -d half -o square.exr "
         "--attrib:type=float PixelAspectRatio 2 -o wide.exr")
    assert "the size is 16x8, not 8x8" in fulmen("compare", "square.exr", "wide.exr",
                                                 status=1).stdout
    assert (plate_light("wide.exr") == plate_light("square.exr")).all()
    tool("oiiotool square.exr --attrib:type=float PixelAspectRatio 9999 -o absurd.exr")
    assert "pixel aspect of 9999, 79992x8 is past the limit" in refusal("absurd.exr")


def test_an_rgb_profile_left_on_a_grey_png_is_not_damage():
    Image.new("L", (8, 8), 90).save("plain.png")
    Image.new("L", (8, 8), 90).save("left.png", icc_profile=icc.with_matrix(icc.SRGB, [2] * 3))
    assert_same("plain.png", "left.png")


def test_the_manual_tags_an_acescg_sequence():
    colour = [0.5, 0.25, 0.125]
    stored = ",".join(map(str, np.dot(TO_AP1, colour)))
    tool(f"oiiotool --pattern constant:color={stored} 8x8 3 -d half -o plate.0001.exr")
    tool(next(line for line in (ROOT / "docs/formats.md").read_text().splitlines()
              if "--attrib colorInteropID" in line))
    assert plate_light("tagged.####.exr")[4, 4, :3] == pytest.approx(colour, abs=0.001)


@pytest.mark.parametrize("name, matrix", [
    ("lin_ap0_scene", np.linalg.inv(TO_AP0)), ("lin_p3d65_scene", FROM_P3),
    ("lin_adobergb_scene", FROM_ADOBE), ("lin_rec709_scene", np.eye(3)),
    ("lin_rec2020_scene", [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083],
                           [-0.0182, -0.1006, 1.1187]]), ("unknown", np.linalg.inv(TO_AP1))])
def test_an_interop_id_comes_before_chromaticities(name, matrix):
    tool(f"oiiotool --pattern constant:color=0.5,0.375,0.25 8x8 3 --attrib colorInteropID {name} "
         f"--attrib:type=float[8] chromaticities {AP1} -o f.exr")
    assert plate_light("f.exr")[4, 4, :3] == pytest.approx(np.dot(matrix, [0.5, 0.375, 0.25]),
                                                           abs=0.001)


def test_png_colour_codes():
    def coded(*codes):
        Image.new("RGB", (8, 8), STORED).save("f.png")
        add_png_chunk("f.png", b"gAMA", struct.pack(">I", 50000))
        add_png_chunk("f.png", b"cICP", bytes(codes))
        return "f.png"
    stored = np.array(STORED) / 255
    for codes, light in [((12, 13, 0, 1), FROM_P3 @ decode_srgb(stored)), ((1, 8, 0, 1), stored),
                         ((1, 1, 0, 1), stored ** 2), ((2, 2, 0, 1), stored ** 2)]:
        assert plate_light(coded(*codes))[4, 4, :3] == pytest.approx(light, abs=0.001)
    for codes in (9, 16, 0, 1), (9, 18, 0, 1), (1, 13, 0, 0):
        assert "PQ, HLG or video range" in refusal(coded(*codes))
