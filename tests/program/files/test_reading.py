"""Pictures that other programs wrote are read as those programs read them."""
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import STILL, decode_srgb, fulmen, stage, write_scene
from pictures import NOISE, assert_same, plate_light, refusal, tool

SIZE = NOISE.shape[1::-1]


def save_as_pillow_reads_it(path):
    Image.open(path).convert("RGBA").save("plain.png")
    return "plain.png"


@pytest.mark.parametrize("mode, options", [
    ("1", {}), ("L", {}), ("LA", {}), ("RGB", {}), ("P", {}), ("P", {"bits": 4}),
    ("L", {"transparency": 100}), ("RGB", {"transparency": tuple(NOISE[3, 3, :3])})])
def test_kinds_of_png(mode, options):
    source = Image.fromarray(NOISE)
    (source.quantize(16) if mode == "P" else source.convert(mode)).save("kind.png", **options)
    assert_same(save_as_pillow_reads_it("kind.png"), "kind.png")


def test_interlaced_png_and_tga():
    Image.fromarray(NOISE).save("plain.png")
    tool("ffmpeg -i plain.png -flags +ildct interlaced.png plain.tga")
    assert Image.open("interlaced.png").info["interlace"] == 1
    assert_same("plain.png", "interlaced.png")
    assert_same("plain.png", "plain.tga")


@pytest.mark.parametrize("pixel", ["rgb24", "rgba", "rgb48be", "rgba64be"])
def test_png_with_every_filter(pixel):
    """Interlaced files are read by libpng, and the others by our own code."""
    Path("noise.raw").write_bytes(np.random.default_rng(3).bytes(45 * 37 * 8))
    filters = ["none", "sub", "up", "avg", "paeth", "mixed"]
    tool(f"ffmpeg -f rawvideo -s 45x37 -pix_fmt rgba64le -i noise.raw -pix_fmt {pixel} first.png")
    tool("ffmpeg -i first.png -flags +ildct interlaced.png " +
         " ".join(f"-pred {name} {name}.png" for name in filters))
    for name in filters:
        assert_same("interlaced.png", f"{name}.png", levels=0.001)


def test_16_bit_png():
    Image.fromarray(NOISE[..., 0]).save("plain.png")
    Image.fromarray(NOISE[..., 0].astype(np.uint16) * 256 + 128).save("deep.png")
    assert_same("plain.png", "deep.png", levels=0.5)


@pytest.mark.parametrize("mode, options", [
    ("RGB", {}), ("RGB", {"subsampling": 0, "progressive": True}), ("L", {}), ("CMYK", {})])
def test_kinds_of_jpeg(mode, options):
    Image.fromarray(NOISE[..., :3]).convert(mode).save("photo.jpg", **options)
    assert_same(save_as_pillow_reads_it("photo.jpg"), "photo.jpg", levels=1)


@pytest.mark.parametrize("mode, options", [
    ("RGB", {"quality": 60}), ("RGBA", {"quality": 60}), ("RGBA", {"lossless": True})])
def test_kinds_of_webp(mode, options):
    Image.fromarray(NOISE).convert(mode).save("kind.webp", **options)
    assert_same(save_as_pillow_reads_it("kind.webp"), "kind.webp")


def test_an_animated_webp_is_refused():
    frames = [Image.new("RGB", (8, 8), colour) for colour in ("red", "blue")]
    frames[0].save("film.webp", save_all=True, append_images=frames[1:])
    assert "animated" in refusal("film.webp")


@pytest.mark.parametrize("mode, compression", [
    ("1", "group4"), ("L", "raw"), ("LA", "tiff_lzw"), ("P", "packbits"), ("RGB", "jpeg"),
    ("RGB", "tiff_adobe_deflate"), ("RGBA", "tiff_lzw"), ("CMYK", "raw"), ("YCbCr", "jpeg")])
def test_kinds_of_tiff(mode, compression):
    source = Image.fromarray(NOISE if "A" in mode else NOISE[..., :3]).convert(mode)
    if mode == "CMYK":
        source = Image.frombytes(mode, SIZE, NOISE.tobytes())
    source.save("kind.tif", compression=compression)
    assert_same(save_as_pillow_reads_it("kind.tif"), "kind.tif", levels=1)


@pytest.mark.parametrize("layout", [
    "", "--tile 16 16", "--planarconfig separate", "--planarconfig separate --tile 32 16",
    "--attrib tiff:bigtiff 1", "--attrib tiff:RowsPerStrip 5"])
@pytest.mark.parametrize("sample", ["uint16", "half", "float"])
def test_deep_tiff_keeps_its_precision(sample, layout):
    is_whole = sample == "uint16"
    plain = "plain.png" if is_whole else "plain.exr"
    tool(f"oiiotool --pattern noise:type=uniform:max={1 if is_whole else 9} 45x37 3 -d {sample} "
         f"--colorconvert sRGB sRGB --attrib tiff:half 1 -o {plain} {layout} -o deep.tif")
    assert sample in tool("oiiotool --info deep.tif").decode()
    assert_same(plain, "deep.tif")


def test_big_endian_tiff():
    samples = NOISE[..., 0].astype(np.uint16) * 256 + NOISE[..., 1]
    Image.fromarray(samples).save("plain.png")
    Image.frombytes("I;16B", SIZE, samples.astype(">u2").tobytes()).save("big.tif")
    assert Path("big.tif").read_bytes().startswith(b"MM")
    assert_same("plain.png", "big.tif")


@pytest.mark.parametrize("options, light", [
    ("-d uint8", decode_srgb(0.4) / 2), ("-d uint16", decode_srgb(0.4) / 2), ("-d float", 0.2),
    ("-d uint16 --attrib oiio:UnassociatedAlpha 1", decode_srgb(0.2) / 2),
    ("-d float --attrib oiio:UnassociatedAlpha 1", 0.1)])
def test_tiff_says_whether_its_alpha_is_premultiplied(options, light):
    tool(f"oiiotool --pattern constant:color=0.2,0.2,0.2,0.5 8x8 4 {options} -o clear.tif")
    assert plate_light("clear.tif")[4, 4] == pytest.approx([light] * 3 + [0.5], abs=0.003)


def test_a_tiffs_unnamed_extra_channel_is_not_alpha():
    Image.frombytes("RGBX", SIZE, NOISE.tobytes()).save("selection.tif", tiffinfo={338: 0})
    Image.fromarray(NOISE[..., :3]).save("plain.png")
    assert_same("plain.png", "selection.tif")


def test_a_tiff_of_signed_words_is_refused():
    Image.new("I", (8, 8), -5).save("heights.tif")
    assert "32-bit" in refusal("heights.tif")


def test_radiance_hdr():
    tool("oiiotool --pattern noise:type=uniform:max=3 45x37 3 -o light.hdr")
    tool("oiiotool light.hdr -d float -o plain.exr")
    assert_same("plain.exr", "light.hdr")


def whole_file(name):
    options = "--compression dwaa" if "dwa" in name else ""
    tool(f"oiiotool --pattern noise:type=uniform 45x37 3 {options} -o {name}")
    return Path(name).read_bytes()


NAMES = ["f.png", "f.exr", "dwa.exr", "f.jpg", "f.tga", "f.hdr", "f.tif", "f.webp"]


@pytest.mark.parametrize("name", NAMES)
def test_a_cut_file_is_refused(name):
    whole = whole_file(name)
    for length in 0, 3, 30, len(whole) // 2, len(whole) * 7 // 10:
        Path(name).write_bytes(whole[:length])
        refusal(name)


@pytest.mark.parametrize("name", NAMES)
def test_a_broken_sprite_is_reported_at_its_place(name):
    whole = whole_file(name)
    Path(name).write_bytes(whole[:len(whole) // 2])
    write_scene(f"emitters:\n  a:\n    image: {name}\n", "s.yaml")
    assert f"s.yaml:3:12: error: cannot read {name}: " in fulmen("check", "s.yaml", status=2).stderr


@pytest.mark.parametrize("name", NAMES)
def test_damaged_bytes_end_in_a_verdict(name):
    whole = np.frombuffer(whole_file(name), np.uint8)
    random = np.random.default_rng(3)
    Path("damaged").mkdir()
    for number in range(40):
        damaged = whole.copy()
        damaged[random.integers(len(whole), size=3)] = random.integers(256, size=3)
        Path(f"damaged/{number}.{name}").write_bytes(damaged[:len(whole) * (number > 0)].tobytes())
    assert len(fulmen("compare", "damaged", "damaged", "--json", status=1).stdout.split("\n")) == 41


@pytest.mark.parametrize("size", [(16385, 1), (8193, 8192), (2 ** 31 - 1, 2 ** 31 - 1)])
def test_a_png_past_the_limit_is_refused_by_its_header(size):
    Image.fromarray(NOISE).save("small.png")
    file = Path("small.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", *size) + file[24:29]
    Path("huge.png").write_bytes(
        file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:])
    assert "past the limit" in refusal("huge.png")


def replace_bytes(path, old, new):
    file = Path(path).read_bytes()
    assert old in file
    Path(path).write_bytes(file.replace(old, new))


@pytest.mark.parametrize("name, layout", [("huge.jpg", ">HH"), ("huge.webp", "<HH")])
def test_a_photograph_past_the_limit_is_refused_by_its_header(name, layout):
    Image.new("RGB", (99, 99)).save(name)
    replace_bytes(name, struct.pack(layout, 99, 99), struct.pack(layout, 9000, 9000))
    assert "9000x9000 is past the limit" in refusal(name)


@pytest.mark.parametrize("tags, old, message", [
    ((256, 257), 48, "49152x49152 is past the limit"), ((322, 323), 64, "limit of 1024 MB")])
def test_a_tiff_past_the_limits_is_refused_by_its_header(tags, old, message):
    tool("oiiotool --pattern constant 48x48 3 -d uint8 --tile 64 64 -o huge.tif")
    for tag in tags:
        replace_bytes("huge.tif", *(struct.pack("<HHII", tag, 3, 1, n) for n in (old, 49152)))
    assert message in refusal("huge.tif")


def test_a_jpeg_of_endless_scans_is_refused():
    Image.new("L", (8, 8)).save("slow.jpg", progressive=True)
    file = Path("slow.jpg").read_bytes()
    last_scan = file[file.rindex(b"\xff\xda"):-2]
    Path("slow.jpg").write_bytes(file[:-2] + last_scan * 200 + file[-2:])
    assert "limit of 100 scans" in refusal("slow.jpg")


def test_content_decides_and_not_the_name():
    Image.fromarray(NOISE).save("sprite.png", "TIFF")
    fulmen("check", write_scene(stage({**STILL, "image": "sprite.png"})))
    Path("text.png").write_text("a note, and no picture")
    assert "not a PNG, EXR, JPEG, TIFF, WebP" in refusal("text.png")


@pytest.mark.parametrize("name, options", [
    ("f.jpg", {}), ("f.jpg", {"progressive": True}), ("f.tif", {"compression": "jpeg"})])
def test_jpeg_data_that_is_out_of_step_is_refused(name, options):
    Image.fromarray(np.tile(NOISE[..., :3], (12, 12, 1))).save(name, **options)
    file = Path(name).read_bytes()
    middle = file.index(b"\xff\xda") + 50
    Path(name).write_bytes(file[:middle] + bytes(1000) + file[middle + 1000:])
    assert "Corrupt JPEG data" in refusal(name)


@pytest.mark.parametrize("marker, stray", [
    (b"\xff\xd9", bytes(range(20))), (b"\xff\xd9", bytes(4000)), (b"\xff\xda", bytes(range(200)))],
    ids=["a few", "padding", "before the pixels"])
def test_stray_bytes_in_a_jpeg_do_no_harm(marker, stray):
    Image.fromarray(NOISE[..., :3]).save("clean.jpg")
    Path("stray.jpg").write_bytes(Path("clean.jpg").read_bytes().replace(marker, stray + marker))
    assert_same("clean.jpg", "stray.jpg")


def test_a_lab_tiff_is_refused():
    Image.new("LAB", (8, 8)).save("lab.tif")
    assert "Lab colour is not read; save it as RGB" in refusal("lab.tif")
